//! The best of a product of sets in one state.
//!
//! A screening that looks far ahead drops the hopeless mutations. One that looks only a little ahead drops most actions
//! of the others. What is left is computed.

use super::bound::LeastCosts;
use super::screening::{Product, Screening};
use super::values::{Values, may_win};
use crate::algorithms::ga::action::Action;
use crate::algorithms::ga::process::Ga;
use crate::support::numbers::Numbers;
use crate::support::task::Meter;

/// The screenings are for states with these shares more zeros.
const FAR: f64 = 0.4;
const NEAR: f64 = 0.06;
/// A screening is renewed once savings have grown or shrunk by this factor.
const MOST_GROWTH: f64 = 1.3;

pub(crate) struct ProductSearch {
    product: Product,
    far: Screening,
    near: Screening,
    /// The index of the best action in the last state.
    last: usize,
}

impl ProductSearch {
    pub(crate) fn new(ga: &Ga, sets: &[Numbers]) -> Self {
        Self {
            product: Product::new(ga, sets),
            far: Screening::default(),
            near: Screening::default(),
            last: 0,
        }
    }

    /// The best action and its price.
    pub(crate) async fn best(
        &mut self,
        values: &mut Values,
        least: &LeastCosts,
        state: usize,
        meter: &Meter,
    ) -> (Action, f64) {
        let mut price = values.price(state, self.product.actions[self.last]);
        for (index, &action) in self.product.actions.iter().enumerate() {
            if price.is_finite() {
                break;
            }
            (self.last, price) = (index, values.price(state, action));
            meter.tick(0.0, values.law.take_work()).await;
        }
        if price.is_infinite() {
            return (self.product.actions[0], price);
        }
        self.renew_screenings(values.ga.n, least, state, price, meter).await;
        let (near, crossovers, first) = (&self.near, self.product.crossovers, self.last);
        let mut growth = near.growth(least, state, price);
        // The likeliest winner comes first. Then actions that share their mutation follow each other.
        let likeliest = (0..near.yields.len()).max_by(|&a, &b| near.yields[a].total_cmp(&near.yields[b]));
        for at in likeliest.into_iter().chain((0..near.yields.len()).filter(|&at| Some(at) != likeliest)) {
            if !may_win(near.yields[at] * growth) {
                continue;
            }
            let index = near.mutations[at / crossovers] * crossovers + at % crossovers;
            let action = self.product.actions[index];
            if index != first && (near.states.len() == 1 || may_win(values.rough_yield(state, action, price)))
            {
                let other = values.price(state, action);
                if (other, index) < (price, self.last) {
                    (self.last, price, growth) = (index, other, near.growth(least, state, other));
                }
            }
            meter.tick(0.0, values.law.take_work()).await;
        }
        (self.product.actions[self.last], price)
    }

    async fn renew_screenings(
        &mut self,
        n: usize,
        least: &LeastCosts,
        state: usize,
        price: f64,
        meter: &Meter,
    ) {
        let ahead = |share: f64| state.saturating_sub(((n - state) as f64 * share) as usize)..state + 1;
        let growth = |screening: &Screening| screening.growth(least, state, price);
        let holds = |screening: &Screening| {
            screening.states.contains(&state)
                && (1.0 / MOST_GROWTH..=MOST_GROWTH).contains(&growth(screening))
        };
        let crossovers = self.product.crossovers;
        if !holds(&self.far) {
            let all = (0..self.product.actions.len() / crossovers).collect();
            self.far = self.product.screen(all, ahead(FAR), least, price, meter).await;
        }
        let far_growth = growth(&self.far);
        let is_open = |&mutation: &usize| {
            self.far.yields[mutation * crossovers..][..crossovers]
                .iter()
                .any(|bound| may_win(bound * far_growth))
        };
        let open: Vec<usize> = self.far.mutations.iter().copied().filter(is_open).collect();
        if !holds(&self.near)
            || open.iter().any(|mutation| self.near.mutations.binary_search(mutation).is_err())
        {
            self.near = self.product.screen(open, ahead(NEAR), least, price, meter).await;
        }
    }
}
