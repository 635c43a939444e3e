//! The arithmetic of expressions.

use super::Expr;

#[test]
fn operators_and_functions_mean_what_they_do_on_paper() {
    for (text, value) in [
        ("1/(s+1)", 0.25),
        ("2+3*4", 14.0),
        ("n-s-1", 4.0),
        ("n/2/2", 2.0),
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2**-1*3", 1.5),
        ("1E-1 × N − .3", 0.5),
        ("if(s < n/2, 1, 1/0)", 1.0),
        ("(s>=3) + (s!=3) + (s==3) + (s+1<=3)", 2.0),
        ("max(min(s, n), 2) + mod(n, s)", 5.0),
        ("log2(n) + log10(100) + ln(e) + sqrt(9)", 9.0),
        ("floor(2.5) + ceil(2.5) + round(2.5) + abs(-1)", 9.0),
        ("min(n, 5, s) + max(0, 1, 2, s)", 6.0),
        ("max(0,5-s)", 2.0),
        ("1/(2n)", 0.0625),
        ("1/(2(s+2)-n)", 0.5),
        ("(s+1)(s-1) - 2s^2", -10.0),
        ("n log₂ n", 24.0),
        ("en/e + 2ns", 56.0),
        ("1/n²", 1.0 / 64.0),
        ("2n⁻¹", 0.25),
        ("1/√(2n) + 2√4", 4.25),
        ("12.5 % * n", 1.0),
        ("2,5%", 0.025),
        ("-1 000,5", -1000.5),
        ("1,000,000.5", 1_000_000.5),
        ("1.000.000", 1e6),
        ("1,250E-01", 0.125),
    ] {
        assert_eq!(Expr::parse(text, &["n", "s"]).unwrap().value(&[8.0, 3.0]), value, "{text}");
    }
}

#[test]
fn conditions_mean_what_they_do_in_mathematics() {
    for (text, holds_in) in [
        ("1<s<4", vec![2, 3]),
        ("4 ≥ s > 1", vec![2, 3, 4]),
        ("1 ≤ s ≠ 3 < 4", vec![1, 2, 4, 5]),
        ("(1<s)<4", vec![0, 1, 2, 3, 4, 5]),
        ("s<1 or s>2 and s<4", vec![0, 3]),
        ("not s<4 AND not(s=5)", vec![4]),
        ("s>=4 && sqrt(s-4)<1 || s==0", vec![0, 4]),
    ] {
        let expr = Expr::parse(text, &["s"]).unwrap();
        let values: Vec<f64> = (0..6).map(|s| expr.value(&[f64::from(s)])).collect();
        assert_eq!(values, (0..6).map(|s| f64::from(holds_in.contains(&s))).collect::<Vec<_>>(), "{text}");
    }
}

#[test]
fn an_undefined_part_is_never_hidden() {
    for text in ["min(1, 0/0)", "sqrt(-1) < 2", "if(ln(-1), 1, 2)", "not 0/0", "1 and 0/0", "2<1<0/0"] {
        assert!(Expr::parse(text, &[]).unwrap().value(&[]).is_nan(), "{text}");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, words) in [
        ("1/(n+1", "“)”"),
        ("n 2", "operator"),
        ("1/2n", "ambiguous; use brackets"),
        ("1/2(n+1)", "ambiguous"),
        ("1/n ln n", "ambiguous"),
        ("2^3n", "ambiguous"),
        ("√2n", "ambiguous"),
        ("5%n", "ambiguous"),
        ("n%5", "mod("),
        ("1,500", "write 1500 or 1.500"),
        ("1/1,000", "thousands as 1000"),
        ("1/1.000", "divide by 1000 or by 1"),
        ("max(1,000)", "thousands as 1000"),
        ("min(0,5,1/n)", "decimals as 0.5"),
        ("0.1e", "not a number"),
        ("sqr(n)", "did you mean “sqrt”"),
        ("1/", "a number or a name"),
        ("0,5/n", "decimals as 0.5"),
        ("min(1)", "takes 2"),
        ("1.2.3", "not a number"),
        ("x", "it may use n"),
    ] {
        let message = Expr::parse(text, &["n"]).unwrap_err();
        assert!(message.contains(words), "{message}");
    }
}
