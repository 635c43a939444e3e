//! Policy tables as spreadsheets save them.

use crate::*;

#[test]
fn a_table_is_graded_like_the_same_expression() {
    let both = results("n=3&policy=1/2^s&table=1,0.5,0.25");
    assert_eq!(
        (&both[2]["name"], &both[2]["time_from_state"]),
        (&"table".into(), &both[1]["time_from_state"])
    );
    assert_eq!(results("n=3&policy=1/2^s&table=distance,rate%0A1,0.25%0A2,0.5%0A3,1"), both);
    assert_eq!(results("n=3&policy=1/2^s&table=[1, 0.5, 0.25]"), both);
    assert_eq!(results("n=3&policy=1/2^s&table=s,p%0A0,1%0A1,0.5%0A2,0.25"), both);
}

#[test]
fn a_table_must_fit_its_problem() {
    for (link, words) in [
        ("n=3&table=1,,0.5", "state 1 is missing"),
        ("n=3&table=1,0.5", "state 2 is missing"),
        ("n=2&table=1,0.5,0.5,0.5", "beyond n = 2"),
        ("n=2&table=1,1.5", "state 1 has 1.5"),
        ("n=2&table=distance,,0.5,0.5,1", "distance 3, beyond n = 2"),
        ("n=3&table=distance,,0.5,1", "distance 3 is missing"),
        ("problem=jump:2&n=3&table=fitness,1,0.5,0.5", "list them by state"),
        ("n=1&table=a:1;a:0.5", "given twice"),
    ] {
        assert!(refusal(link).message.contains(words), "{link}");
    }
    // Both ends of TwoMax are optimal, so they need no action.
    assert!(results("problem=custom:max(s,n-s)&n=3&table=,0.3,0.3")[1]["expected_time"].is_number());
}
