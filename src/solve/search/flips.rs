//! The best of all flip counts, on a smooth landscape.

use super::costs::{Candidate, Costs};
use super::scan::Scan;

/// Each scanned count is about this many times as far from 0, or from n, as the last.
const GROWTH: f64 = 1.5;

/// The odd and the even counts to scan: every one near either end, and fewer towards the middle.
pub(crate) fn scans(n: usize) -> [Scan; 2] {
    [1, 2].map(|first: usize| {
        let last = n - (n - first) % 2;
        let grow = |&distance: &usize| Some((distance + 2).max((distance as f64 * GROWTH) as usize & !1));
        let distances: Vec<usize> = std::iter::successors(Some(0), grow)
            .take_while(|distance| first + distance < last - distance.min(&last))
            .collect();
        let counts = distances
            .iter()
            .map(|distance| first + distance)
            .chain(distances.iter().rev().map(|distance| last - distance));
        Scan::new(counts.map(|count| count as f64).collect())
    })
}

pub(crate) fn best(scans: &mut [Scan; 2], last: f64, costs: &mut dyn Costs) -> Candidate {
    let mut best = Candidate::of(last, costs).first(costs);
    for scan in scans {
        for bracket in scan.brackets(best.action, costs) {
            if !bracket.may_beat(best.cost) {
                continue;
            }
            // Narrow the bracket around the cheapest count so far, in steps of two.
            let (mut low, mut high, mut least) =
                (bracket.low, bracket.high, Candidate::of(bracket.action, costs));
            while least.action - low > 2.0 || high - least.action > 2.0 {
                let far = if least.action - low > high - least.action { low } else { high };
                let action = least.action + 2.0 * ((far - least.action) * 0.2).round();
                let mut other = Candidate::of(action, costs);
                if other.cost < least.cost {
                    std::mem::swap(&mut least, &mut other);
                }
                *(if other.action < least.action { &mut low } else { &mut high }) = other.action;
            }
            best.improve(least, costs);
        }
    }
    best
}
