//! The arithmetic of expressions.

use flipwise::support::expr::Expr;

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
    ] {
        assert_eq!(Expr::parse(text, &["n", "s"]).unwrap().value(&[8.0, 3.0]), value, "{text}");
    }
}

#[test]
fn an_undefined_part_is_never_hidden() {
    for text in ["min(1, 0/0)", "sqrt(-1) < 2", "if(ln(-1), 1, 2)"] {
        assert!(Expr::parse(text, &[]).unwrap().value(&[]).is_nan(), "{text}");
    }
}

#[test]
fn mistakes_are_named() {
    for (text, words) in [
        ("1/(n+1", "“)”"),
        ("2n", "operator"),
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
