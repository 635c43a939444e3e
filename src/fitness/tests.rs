use super::Problem;

fn read(text: &str, n: usize) -> Result<String, String> {
    Ok(Problem::parse(text, n)?.name)
}

#[test]
fn a_name_may_be_written_as_people_do() {
    for text in ["leading-ones", "Leading Ones", "leading_ones", " LeadingOnes "] {
        assert_eq!(read(text, 9).unwrap(), "LeadingOnes");
    }
    assert_eq!(read("One-Max", 9).unwrap(), "OneMax");
}

#[test]
fn the_gap_of_jump_may_follow_n() {
    assert_eq!(read("jump:n/5", 50).unwrap(), "Jump 10");
    assert_eq!(read("jump:0.1*n", 30).unwrap(), "Jump 3");
    assert_eq!(read("jump:n/5", 52).unwrap(), "Jump 10");
    assert!(read("jump:2.5", 52).unwrap_err().contains("must be a whole number"));
    assert!(read("jump:n+1", 5).unwrap_err().contains("from 1 to n = 5"));
}

#[test]
fn an_unknown_name_gets_the_nearest() {
    assert!(read("onemx", 9).unwrap_err().contains("did you mean “onemax”"));
    assert!(read("jmup:3", 9).unwrap_err().contains("did you mean “jump”"));
}

#[test]
fn a_missing_or_needless_argument_is_named() {
    assert_eq!(read("jump", 9).unwrap_err(), "jump needs an argument, as in jump:2");
    assert_eq!(read("onemax:3", 9).unwrap_err(), "onemax takes no argument");
}

#[test]
fn every_example_has_a_name() {
    let names: Vec<String> = Problem::examples().map(|example| example.1).collect();
    for name in ["OneMax", "LeadingOnes", "Jump 3", "TwoMax", "Trap", "Cliff 3"] {
        assert!(names.contains(&name.into()), "{name}");
    }
}
