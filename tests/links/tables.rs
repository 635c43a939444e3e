//! Policy tables as spreadsheets save them.

use crate::*;
use flipwise::experiment::bits::table::compact;

#[test]
fn every_spelling_gives_the_clean_files_policy() {
    for text in [
        "state,action\n0,1\n1,0.5\n2,0.125\n",
        "0,1\n1,0.5\n2,0.125",
        "\u{feff}0,1\r\n1,0.5\r\n2,0.125\r\n",
        "0,1\r1,0.5\r2,0.125\r",
        "State;Rate\n0;1,000\n1;0,500\n2;0,125\n",
        "sep=;\ns;theta\n0;1\n1;0,5\n2;1,25E-01\n",
        "s\taction\n0\t1\n1\t0,5\n2\t0.125\n",
        "s   action\n 0   1\n 1   0.5\n 2   0.125\n",
        "My policy for n = 3, second try\n,\n\nstate,action\n\n2,0.125\n,\n0,1\n1,0.5\n\n",
        "\"state\",\"action\"\n\"0\",\"1\"\n\"1\",\"0,5\"\n\"2\",\"0,125\"\n",
        "rate,ones\n1,0\n0.5,1\n0.125,2\n",
        ",state,time,action\n0,0,9.5,1\n1,1,7,0.5\n2,2,3,0.125\n3,3,0,\n",
        ",,\n,0.0,100%\n,1.0,50%\n,2.0,12.5 %\n",
    ] {
        assert_eq!(compact(text.as_bytes()).as_deref(), Ok("1,0.5,0.125"), "{text:?}");
    }
}

#[test]
fn a_faulty_file_is_refused_with_the_line() {
    for (text, words) in [
        ("0,1\n1,0.5\n1,0.25\n", "line 3: state 1 is given twice"),
        ("0,1\n1,half\n", "line 2: the action “half”"),
        ("state,action\n0,half\n1,0.5\n", "line 2: the action “half”"),
        ("0,1\n1.5,0.5\n", "line 2: the state"),
        ("0,1\n999999999999,0.5\n", "below 100001"),
        ("0;1,000\n1;2\n", "ambiguous"),
        ("0,0,5\n1,0,25\n", "more than two columns"),
        ("0,1\n1,0,25\n", "line 2"),
        ("nothing here", "no row"),
    ] {
        let message = compact(text.as_bytes()).unwrap_err();
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn a_table_is_graded_like_the_same_expression() {
    let both = results("n=3&policy=1/2^s&table=1,0.5,0.25");
    assert_eq!(
        (&both[2]["name"], &both[2]["time_from_state"]),
        (&"table".into(), &both[1]["time_from_state"])
    );
    assert_eq!(results("n=3&policy=1/2^s&table=s,p%0A0,1%0A1,0.5%0A2,0.25"), both);
}

#[test]
fn a_table_must_fit_its_problem() {
    for (link, words) in [
        ("n=3&table=1,,0.5", "state 1 is missing"),
        ("n=3&table=1,0.5", "state 2 is missing"),
        ("n=2&table=1,0.5,0.5,0.5", "beyond n = 2"),
        ("n=2&table=1,1.5", "state 1 has 1.5"),
        ("n=1&table=a:1;a:0.5", "given twice"),
    ] {
        assert!(refusal(link).message.contains(words), "{link}");
    }
    // Both ends of TwoMax are optimal, so they need no action.
    assert!(results("problem=custom:max(s,n-s)&n=3&table=,0.3,0.3")[1]["expected_time"].is_number());
}
