//! The least of a function of λ that is smooth but for a jump wherever λ rounds to another size.

use crate::algorithms::ga::action::rounding_to;

/// A step into an interval that shows which way the function slopes at its end.
const INWARD: f64 = 1e-4;
const MOST_PARABOLAS: usize = 12;

/// A λ and its value.
pub(crate) type Point = (f64, f64);

pub(crate) fn lower(a: Point, b: Point) -> Point {
    if (b.1, b.0) < (a.1, a.0) { b } else { a }
}

/// The search for the least of `value`, which it asks once at most for each λ.
pub(crate) struct SizeSearch<F> {
    n: usize,
    value: F,
    known: Vec<Point>,
}

impl<F: AsyncFnMut(f64) -> f64> SizeSearch<F> {
    pub(crate) fn new(n: usize, value: F) -> Self {
        Self { n, value, known: Vec::new() }
    }

    /// Goes downhill from a size, in steps that double while they help. Returns the best size and λ there.
    pub(crate) async fn descend(&mut self, mut size: usize) -> (usize, Point) {
        let (mut step, mut is_growing) = (1, false);
        let (side, beside) = loop {
            let side = usize::from(self.end(size, 1).await.1 < self.end(size, 0).await.1);
            let others = [size.saturating_sub(step).max(1), (size + step).min(self.n)];
            let beside = [self.end(others[0], side).await.1, self.end(others[1], side).await.1];
            let towards = usize::from(beside[1] < beside[0]);
            if beside[towards] < self.end(size, side).await.1 {
                (size, step, is_growing) = (others[towards], step << u8::from(is_growing), true);
            } else if step > 1 {
                (step, is_growing) = (step / 2, false);
            } else {
                break (side, beside);
            }
        };
        let (end, other_end) = (self.end(size, side).await, self.end(size, 1 - side).await);
        let mut best = (size, self.within(size).await);
        // If the ends differ far more than the sizes do, the same end is the best λ of each neighbour too. Next to n
        // that does not hold, since a few unflipped bits decide.
        let is_clear = best.1 == end
            && size + 8 <= self.n
            && other_end.1 - end.1 > 4.0 * (beside[0] + beside[1] - 2.0 * end.1);
        for other in (size - 1).max(1)..=(size + 1).min(self.n) {
            let found = if is_clear { best.1 } else { self.within(other).await };
            best = if found.1 < best.1.1 { (other, found) } else { best };
        }
        best
    }

    async fn at(&mut self, lambda: f64) -> Point {
        if let Some(&known) = self.known.iter().find(|known| known.0 == lambda) {
            return known;
        }
        self.known.push((lambda, (self.value)(lambda).await));
        self.known[self.known.len() - 1]
    }

    /// The lower end of a size's interval for the side 0, and the upper one for 1.
    async fn end(&mut self, size: usize, side: usize) -> Point {
        self.at(rounding_to(size, self.n)[side]).await
    }

    /// The best λ of a size. It lies inside the interval if the function falls inward from its better end.
    async fn within(&mut self, size: usize) -> Point {
        let (mut low, mut high) = (self.end(size, 0).await, self.end(size, 1).await);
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
