use super::{append, compact};

#[track_caller]
fn assert_all_give(policy: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(compact(text).as_deref(), Ok(policy), "{text:?}");
    }
}

#[test]
fn files_from_spreadsheets_and_editors() {
    assert_all_give(
        "1,0.5,0.125",
        &[
            "state,action\n0,1\n1,0.5\n2,0.125\n",
            "0,1\n1,0.5\n2,0.125",
            "0,1\r\n1,0.5\r\n2,0.125\r\n",
            "0,1\r1,0.5\r2,0.125\r",
            "State;Rate\n0;1,000\n1;0,500\n2;0,125\n",
            "sep=;\ns;theta\n0;1\n1;0,5\n2;1,25E-01\n",
            "s\taction\n0\t1\n1\t0,5\n2\t0.125\n",
            "s   action\n 0   1\n 1   0.5\n 2   0.125\n",
            "My policy for n = 3, second try\n,\n\nstate,action\n\n2,0.125\n,\n0,1\n1,0.5\n\n",
            "My policy,\n0,1\n1,0.5\n2,0.125\n",
            "\"state\",\"action\"\n\"0\",\"1\"\n\"1\",\"0,5\"\n\"2\",\"0,125\"\n",
            "s,β\n0,1\n1,0.5\n2,0.125\n",
            "rate,ones\n1,0\n0.5,1\n0.125,2\n",
            "s,1/(s+1) or so\n0,1\n1,0.5\n2,0.125\n",
            "s,p(s),T(s)\n0,1,9\n1,0.5,7\n2,0.125,3\n3,#N/A,0\n",
            ",,\n,0.0,100%\n,1.0,50%\n,2.0,12.5 %\n",
            "state,rate (%)\n0,100\n1,50\n2,12.5\n",
            "rate,remark\n1,bold\n0.5,\n0.125,\n",
            "state,action\n-,per bit\n0,1\n1,0.5\n2,0.125\n",
            "```csv\n0,1\n1,0.5\n2,0.125\n```\n",
            "Rate\n1\n0,5\n0,125\n",
            "| s | θ |\n|---|---|\n| 0 | 1 |\n| 1 | 0.5 |\n| 2 | 0.125 |\n",
        ],
    );
}

#[test]
fn files_from_numpy_pandas_and_r() {
    assert_all_give(
        "1,0.5,0.125",
        &[
            "1.000e+00\n5.000e-01\n1.250e-01\nnan\n",
            "1.0 0.5 0.125\n",
            "0.000 1.000\n1.000 0.500\n2.000 0.125\n",
            "# state,action,value\n0.0e+00,1.0e+00,9\n1.0e+00,5.0e-01,7\n2.0e+00,1.25e-01,3\n",
            "# rate state\n1,0\n0.5,1\n0.125,2\n",
            "# n=3, p=best\n0,1\n1,0.5\n2,0.125\n",
            ",0\n0,1.0\n1,0.5\n2,0.125\n",
            "Mine,\n,0\n0,1.0\n1,0.5\n2,0.125\n",
            "0\n1.0\n0.5\n0.125\n",
            "state,0\n0,1.0\n1,0.5\n2,0.125\n",
            ",rate\n0,1.0\n1,0.5\n2,0.125\n3,\n",
            ",0,1\n0,0,1.0\n1,1,0.5\n2,2,0.125\n",
            "0,1\n0,1.0\n1,0.5\n2,0.125\n",
            ",state,time,action\n0,0,9.5,1\n1,1,7,0.5\n2,2,3,0.125\n3,3,0,\n",
            "\"\",\"state\",\"action\"\n\"1\",0,1\n\"2\",1,0.5\n\"3\",2,0.125\n\"4\",3,NA\n",
            "\"\",\"x\"\n\"1\",1\n\"2\",0.5\n\"3\",0.125\n",
            "\"\";\"V1\";\"V2\"\n\"1\";0;1\n\"2\";1;0,5\n\"3\";2;0,125\n",
            "   state   rate\n0      0  1.000\n1      1  0.500\n2      2  0.125\n",
            "\"s\" \"rate\"\n\"1\" 0 1\n\"2\" 1 0.5\n\"3\" 2 0.125\n",
        ],
    );
    assert_all_give(
        ",0.5,0.25",
        &["NaN\n0.5\n0.25\nNaN\n", "rate\n\"\"\n0.5\n0.25\n", "name,state,action\n,0,\n,1,0.5\n,2,0.25\n"],
    );
}

#[test]
fn json_and_printed_lists() {
    assert_all_give(
        "1,0.5,0.125",
        &[
            "[1.0, 0.5, 0.125, NaN]",
            "[1.    0.5\n 0.125]\n",
            "[[0, 1], [1, 0.5], [2, 0.125], [3, null]]",
            r#"{"0": 1.0, "1": 0.5, "2": 0.125}"#,
            r#"{"policy": [1.0, 0.5, 0.125]}"#,
            r#"[{"state": 1, "rate": 0.5}, {"state": 0, "rate": 1}, {"state": 2, "rate": 0.125}]"#,
            r#"{"state": {"0": 2, "1": 1, "2": 0}, "action": {"0": 0.125, "1": 0.5, "2": 1.0}}"#,
        ],
    );
}

#[test]
fn a_table_keeps_the_number_by_which_it_lists() {
    let files = ["distance,rate\n1,0.5\n2,1\n", "# n-s p\n2 1\n1 0.5\n", ",zeros,rate\n0,2,1\n1,1,0.5\n"];
    assert_all_give("distance,,0.5,1", &files);
    assert_all_give("fitness,1,0.5", &["fitness,rate\n0,1\n1,0.5\n"]);
}

#[test]
fn a_faulty_file_is_refused_with_the_line() {
    for (text, words) in [
        ("0,1\n1,0.5\n1,0.25\n", "line 3: state 1 is given twice"),
        ("0,1\r\n1,0.5\r\n1,0.25\r\n", "line 3: state 1 is given twice"),
        ("# mine\n0,1\n\n\n1,half", "line 5: the action “half”"),
        ("state,action\n0,half\n1,0.5\n", "line 2: the action “half”"),
        ("0,1\n1.5,0.5\n", "line 2: the state"),
        ("0,1\n999999999999,0.5\n", "below 100001"),
        ("0;1,000\n1;2\n", "ambiguous"),
        ("0,0,5\n1,0,25\n", "more than two columns"),
        ("0,1\n1,0,25\n", "line 2"),
        ("state,action\n1,0,5\n0,1,0\n", "line 2: it has more than the 2 columns"),
        ("rate\nabout 1\n0.5\n", "line 2: the action “about 1”"),
        ("rate\n1\n#DIV/0!\n0.5\n", "line 3: the action “#DIV/0!”"),
        ("state,action\n0,\n1,\n2,\n", "no action"),
        ("nothing here", "no row"),
        ("iteration,rate\n0,1\n1,0.5\n", "the column “iteration”"),
        ("x,y\n0,1\n1,0.5\n", "the column “x”"),
        (",gap,rate\n0,2,1\n1,1,0.5\n", "the column “gap”"),
        ("0\n3\n1\n", "a heading or an action"),
        ("[1, half]", "item 2: the action “half”"),
        (r#"{"link": "v=1&n=3"}"#, "saved results"),
    ] {
        let message = compact(text).expect_err(text);
        assert!(message.contains(words), "{text:?}: {message}");
    }
}

#[test]
fn policies_keep_names_of_their_own() {
    assert_all_give("a b:1;a b (2):0.5", &["name,s,p\na:b,0,1\na;b,0,0.5\n"]);
    let once = append(None, "mine.csv", "[1, 0.5]").unwrap();
    assert_eq!(append(Some(&once), "mine.txt", "[1, 1]").unwrap(), "mine:1,0.5;mine (2):1,1");
}

#[test]
fn a_small_file_cannot_make_a_huge_table() {
    let keys: Vec<String> = (0..3000).map(|key| format!("\"{key}\": 1")).collect();
    let text = format!("[{{{}}}{}]", keys.join(","), ",{}".repeat(3000));
    assert!(compact(&text).unwrap_err().contains("at most 8000000 cells"));
}
