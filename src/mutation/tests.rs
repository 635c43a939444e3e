use super::{FlipLaw, Operator, Score};

const RATE_OPERATORS: [Operator; 3] = [Operator::Standard, Operator::Resampling, Operator::Shift];

/// By adding up all 2ⁿ ways to flip.
fn enumerated(operator: Operator, n: usize, rate: f64) -> Vec<f64> {
    let mut chances = vec![0.0; n + 1];
    for mask in 0..1_u32 << n {
        let chance: f64 = (0..n).map(|bit| if mask >> bit & 1 == 1 { rate } else { 1.0 - rate }).product();
        chances[mask.count_ones() as usize] += chance;
    }
    if operator != Operator::Standard {
        let none = std::mem::take(&mut chances[0]);
        chances[1] += if operator == Operator::Shift { none } else { 0.0 };
    }
    let total: f64 = chances.iter().sum();
    chances.iter().map(|chance| chance / total).collect()
}

#[test]
fn the_law_of_the_number_of_flips_is_that_of_all_masks() {
    for operator in RATE_OPERATORS {
        for (n, rate) in [(1, 0.3), (7, 1e-9), (12, 0.01), (12, 0.4), (9, 0.999), (5, 1.0)] {
            let counts = FlipLaw::counts(operator, n, rate);
            for (flips, expected) in enumerated(operator, n, rate).into_iter().enumerate() {
                let chance = counts.iter().find(|count| count.0 == flips).map_or(0.0, |count| count.1);
                assert!((chance - expected).abs() <= 1e-12 * expected + 1e-19, "{operator:?}, {n}, {rate}");
            }
        }
    }
}

#[test]
fn rate_zero_and_flip_counts_are_certain() {
    let counts = |operator, action| FlipLaw::counts(operator, 10, action);
    assert_eq!(RATE_OPERATORS.map(|operator| counts(operator, 0.0)), [[(0, 1.0)], [(1, 1.0)], [(1, 1.0)]]);
    assert_eq!(counts(Operator::Flips, 4.0), [(4, 1.0)]);
}

#[test]
fn the_score_is_the_slope_of_the_log_chance_in_the_log_odds() {
    let (n, step) = (10, 1e-5);
    for operator in RATE_OPERATORS {
        for log_odds in [-4.0, -1.5, 0.3] {
            let rate = |shift: f64| 1.0 / (1.0 + libm::exp(-log_odds - shift));
            let (low, high) = (enumerated(operator, n, rate(-step)), enumerated(operator, n, rate(step)));
            for flips in usize::from(operator != Operator::Standard)..=n {
                let slope = libm::log(high[flips] / low[flips]) / (2.0 * step);
                assert!((Score::new(operator, n, rate(0.0)).of(flips) - slope).abs() < 1e-7, "{operator:?}");
            }
        }
    }
}
