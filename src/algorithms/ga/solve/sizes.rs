//! The least of a function of λ that is smooth but for a jump wherever λ rounds to another size.

use crate::algorithms::ga::action::rounding_to;

/// A step into an interval that shows which way the function slopes at its end.
const INWARD: f64 = 1e-4;
const MOST_PARABOLAS: usize = 12;

/// A λ and its value.
pub type Point = (f64, f64);

pub fn lower(a: Point, b: Point) -> Point {
    if (b.1, b.0) < (a.1, a.0) { b } else { a }
}

/// The search for the least of `value`, which it asks once at most for each λ.
pub struct SizeSearch<F> {
    n: usize,
    value: F,
    known: Vec<Point>,
}

impl<F: AsyncFnMut(f64) -> f64> SizeSearch<F> {
    pub fn new(n: usize, value: F) -> Self {
        Self { n, value, known: Vec::new() }
    }

    /// Goes downhill from a size, in steps that double while they help. Returns the size that it ends at, and the
    /// best λ there or next to it.
    pub async fn descend(&mut self, mut size: usize) -> (usize, Point) {
        let (mut best, mut step) = (self.better_end(size).await, 1);
        while step > 0 {
            let before = size;
            for other in [size.saturating_sub(step).max(1), (size + step).min(self.n)] {
                let end = self.better_end(other).await;
                if end.1 < best.1 {
                    (size, best) = (other, end);
                    break;
                }
            }
            step = if size == before { step / 2 } else { 2 * step };
        }
        for other in (size - 1).max(1)..=(size + 1).min(self.n) {
            best = lower(best, self.within(other).await);
        }
        (size, best)
    }

    async fn at(&mut self, lambda: f64) -> Point {
        if let Some(&known) = self.known.iter().find(|known| known.0 == lambda) {
            return known;
        }
        self.known.push((lambda, (self.value)(lambda).await));
        self.known[self.known.len() - 1]
    }

    async fn better_end(&mut self, size: usize) -> Point {
        let [low, high] = rounding_to(size, self.n);
        lower(self.at(low).await, self.at(high).await)
    }

    /// The best λ of a size. It lies inside the interval if the function falls inward from its better end.
    async fn within(&mut self, size: usize) -> Point {
        let [low, high] = rounding_to(size, self.n);
        let (mut low, mut high) = (self.at(low).await, self.at(high).await);
        let end = lower(low, high);
        if low.0 == high.0 || !(low.1.is_finite() && high.1.is_finite()) {
            return end;
        }
        let mut best = self.at(if end == low { low.0 + INWARD } else { high.0 - INWARD }).await;
        if best.1 >= end.1 {
            return end;
        }
        for _ in 0..MOST_PARABOLAS {
            let (falls, rises) = ((low.1 - best.1) / (best.0 - low.0), (high.1 - best.1) / (high.0 - best.0));
            let vertex = (low.0 + best.0) / 2.0 + (high.0 - low.0) / 2.0 * falls / (falls + rises);
            if (vertex - best.0).abs() < INWARD / 10.0 || vertex.is_nan() {
                break;
            }
            let mut other = self.at(vertex).await;
            if other.1 < best.1 {
                std::mem::swap(&mut best, &mut other);
            }
            *(if other.0 < best.0 { &mut low } else { &mut high }) = other;
        }
        best
    }
}
