//! The best of all flip counts, on a smooth landscape.

use super::scan::Scan;
use super::{Costs, Pick};

/// Each scanned count is about this many times as far from 0, or from n, as the last.
const GROWTH: f64 = 1.5;

/// The odd and the even counts to scan: every one near either end, and fewer towards the middle.
pub fn scans(n: usize) -> [Scan; 2] {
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

pub fn best(scans: &mut [Scan; 2], last: f64, costs: &mut dyn Costs) -> Pick {
    let mut best = Pick::of(last, costs).first(costs);
    for scan in scans {
        for dip in scan.dips(best.action, costs) {
            if !dip.may_beat(best.cost) {
                continue;
            }
            // Narrow the bracket around the cheapest count so far, in steps of two.
            let (mut low, mut high, mut bottom) = (dip.low, dip.high, Pick::of(dip.action, costs));
            while bottom.action - low > 2.0 || high - bottom.action > 2.0 {
                let far = if bottom.action - low > high - bottom.action { low } else { high };
                let action = bottom.action + 2.0 * ((far - bottom.action) * 0.2).round();
                let mut other = Pick::of(action, costs);
                if other.cost < bottom.cost {
                    std::mem::swap(&mut bottom, &mut other);
                }
                *(if other.action < bottom.action { &mut low } else { &mut high }) = other.action;
            }
            best.improve(bottom, costs);
        }
    }
    best
}
