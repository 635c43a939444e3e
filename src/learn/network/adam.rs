//! Adam (Kingma and Ba, 2015), with its usual constants.

use super::perceptron::Perceptron;

const MEAN_DECAY: f64 = 0.9;
const SQUARE_DECAY: f64 = 0.999;
const EPSILON: f32 = 1e-8;
/// A smaller moment becomes 0. Those of an idle unit would sink into subnormal numbers, which are very slow.
const NEGLIGIBLE: f32 = 1e-30;

pub(crate) struct Adam {
    means: Perceptron,
    squares: Perceptron,
    /// Each decay, to the power of the steps so far.
    decayed: [f64; 2],
}

impl Adam {
    pub(crate) fn new(widths: &[usize]) -> Self {
        Self { means: Perceptron::zeros(widths), squares: Perceptron::zeros(widths), decayed: [1.0; 2] }
    }

    pub(crate) fn step(&mut self, network: &mut Perceptron, gradient: &Perceptron, size: f64) {
        self.decayed = [self.decayed[0] * MEAN_DECAY, self.decayed[1] * SQUARE_DECAY];
        let size = (size / (1.0 - self.decayed[0])) as f32;
        let correction = (1.0 / (1.0 - self.decayed[1])) as f32;
        for (depth, layer) in network.layers.iter_mut().enumerate() {
            let moments = self.means.layers[depth].entries_mut().iter_mut();
            let moments = moments.zip(self.squares.layers[depth].entries_mut());
            let weights = layer.entries_mut().iter_mut().zip(gradient.layers[depth].entries());
            for ((weight, &slope), (mean, square)) in weights.zip(moments) {
                *mean = average(*mean, slope, MEAN_DECAY);
                *square = average(*square, slope * slope, SQUARE_DECAY);
                *weight -= size * *mean / ((*square * correction).sqrt() + EPSILON);
            }
        }
    }
}

#[inline(always)]
fn average(old: f32, new: f32, decay: f64) -> f32 {
    let average = decay as f32 * old + (1.0 - decay) as f32 * new;
    if average.abs() > NEGLIGIBLE { average } else { 0.0 }
}
