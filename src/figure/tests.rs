use super::format::{count, fixed, number, percent};

#[test]
fn numbers_read_as_people_write_them() {
    let cases = [
        (412.034_187, "412.03"),
        (125_010.0, "125,010"),
        (-1234.56, "−1,234.6"),
        (0.02, "0.02"),
        (0.0, "0"),
        (1.125_899_9e15, "1.1259×10¹⁵"),
        (1e-6, "10⁻⁶"),
        (f64::INFINITY, "∞"),
        (f64::NAN, "–"),
    ];
    for (value, text) in cases {
        assert_eq!(number(value), text);
    }
}

#[test]
fn a_value_that_rounds_to_zero_has_no_sign() {
    assert_eq!(fixed(-0.001, 2), "0.00");
    assert_eq!(fixed(-0.01, 2), "−0.01");
}

#[test]
fn one_of_a_thing_is_singular() {
    assert_eq!([1, 0, 2000].map(|steps| count(steps, "step")), ["1 step", "0 steps", "2,000 steps"]);
}

#[test]
fn only_finite_percentages_get_a_sign() {
    assert_eq!(percent(0.075_61), "7.56%");
    assert_eq!(percent(f64::INFINITY), "∞");
}
