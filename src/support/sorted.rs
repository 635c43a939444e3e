//! Lookups in ascending lists.

/// The index of the entry of `ascending` that is nearest to `value`.
pub(crate) fn nearest(ascending: &[f64], value: f64) -> usize {
    let above = ascending.partition_point(|&entry| entry < value);
    if above == ascending.len() || above > 0 && value - ascending[above - 1] < ascending[above] - value {
        above - 1
    } else {
        above
    }
}
