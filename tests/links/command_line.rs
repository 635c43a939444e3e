//! The `flipwise` program.

use crate::*;
use std::path::PathBuf;
use std::process::{Command, Output};

pub fn flipwise(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_flipwise")).args(arguments).output().unwrap()
}

/// An empty folder for one test.
pub fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        std::fs::remove_dir_all(&folder).unwrap();
    }
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn json(arguments: &[&str]) -> Value {
    let output = flipwise(arguments);
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn run_prints_the_documented_json() {
    let report = json(&[
        "run",
        "https://example.org/#n=9&policy=1/(s+1)&runs=20&learner=q-learning&budget=5000&repeats=3",
    ]);
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(json(&["run", report["link"].as_str().unwrap()]), report);
    let results = report["results"].as_array().unwrap();
    assert_eq!(
        results.iter().map(|result| &result["name"]).collect::<Vec<_>>(),
        ["exact", "1/(s+1)", "q-learning"]
    );
    assert_eq!(results[1]["policy"].as_array().unwrap().len(), 9);
    assert_eq!((&results[1]["policy"][3], &results[1]["time_from_state"][9]), (&0.25.into(), &0.0.into()));
    assert_eq!(
        (&results[2]["simulated"]["runs"], &results[2]["repeats"][2]["samples"]),
        (&20.into(), &5000.into())
    );
}

#[test]
fn bad_input_exits_with_status_two_and_names_the_cause() {
    for (arguments, words) in
        [(&["run", "n=0"][..], "n: "), (&["run", "n=3", "--policy-file", "no-such.csv"], "no-such.csv: ")]
    {
        let output = flipwise(arguments);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8(output.stderr).unwrap().contains(words));
    }
}

#[test]
fn a_policy_file_travels_in_the_link() {
    let file = folder("policy-file").join("policy.csv");
    std::fs::write(&file, "s;rate\n1;0,5\n0;1\n").unwrap();
    let report = json(&["run", "n=2", "--policy-file", file.to_str().unwrap()]);
    assert_eq!(
        (&report["link"], &report["results"][1]["expected_time"]),
        (&"v=2&n=2&table=1,0.5".into(), &2.25.into())
    );
}

#[test]
fn the_exported_policy_figure_loads_as_the_same_policies() {
    let out = folder("export");
    let link = "n=12&policy=1/(s+1)&policy=one-fifth";
    let arguments = ["run", link, "--out", out.to_str().unwrap()];
    assert!(flipwise(&arguments).stdout.is_empty());
    let report = json(&["run", link, "--policy-file", out.join("policy.csv").to_str().unwrap()]);
    for index in 0..2 {
        assert_eq!(report["results"][index + 3]["policy"], report["results"][index]["policy"]);
    }
    assert_eq!(report["results"][3]["name"], "table Optimum");
    // Nothing is overwritten.
    assert_eq!(flipwise(&arguments).status.code(), Some(2));
}

#[test]
fn policies_whose_names_differ_only_at_the_end_load_again() {
    let (out, start) = (folder("long-names"), "0+".repeat(40));
    let link = format!("n=3&policy={start}0.2&policy={start}0.3&policy=1/20");
    assert!(flipwise(&["run", &link, "--out", out.to_str().unwrap()]).status.success());
    let report = json(&["run", "n=3", "--policy-file", out.join("policy.csv").to_str().unwrap()]);
    assert_eq!(
        [2, 3, 4].map(|index| report["results"][index]["policy"][0].as_f64().unwrap()),
        [0.2, 0.3, 0.05]
    );
    assert_eq!(report["results"][4]["name"], "table 1/20");
}

#[test]
fn several_policy_files_take_their_own_names() {
    let files = ["mine.csv", "yours.json"].map(|name| folder(name).join(name));
    std::fs::write(&files[0], "0,1\n1,0.5\n").unwrap();
    std::fs::write(&files[1], "[1, 0.25]").unwrap();
    let [mine, yours] = files.each_ref().map(|file| file.to_str().unwrap());
    let report = json(&["run", "n=2&table=1,1", "--policy-file", mine, "--policy-file", yours]);
    assert_eq!(report["link"], "v=2&n=2&table=1,1;mine:1,0.5;yours:1,0.25");
}

#[test]
fn a_saved_file_opens_whatever_its_name() {
    let file = folder("saved-name").join("n=6&policy=0.1.json");
    let saved = flipwise(&["run", "n=6&unit=evaluations", "--json"]).stdout;
    std::fs::write(&file, &saved).unwrap();
    assert_eq!(json(&["run", file.to_str().unwrap()])["link"], "v=2&n=6&unit=evaluations");
}

#[test]
fn a_folder_that_cannot_be_written_is_refused_before_any_work() {
    let file = folder("blocked").join("file");
    std::fs::write(&file, "").unwrap();
    // Only a job finds this policy's fault, so a message on the folder shows that none has run.
    for out in [file.clone(), file.join("below")] {
        let output = flipwise(&["run", "n=30000&policy=if(s==12347,2,1/n)", "--out", out.to_str().unwrap()]);
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(out.to_str().unwrap()));
    }
}

#[test]
fn files_are_read_by_their_byte_order_mark() {
    let (folder, saved) = (folder("encodings"), String::from_utf8(flipwise(&["run", "n=2"]).stdout).unwrap());
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let files = [("saved.json", saved.as_str()), ("policy.txt", "s\tθ\r\n0\t1\r\n1\t0.5\r\n")].map(
            |(name, text)| {
                std::fs::write(folder.join(name), encode(&format!("\u{feff}{text}"))).unwrap();
                folder.join(name).to_str().unwrap().to_owned()
            },
        );
        assert_eq!(
            json(&["run", &files[0], "--policy-file", &files[1]])["results"][1]["expected_time"],
            2.25
        );
    }
}

#[test]
fn means_and_medians_in_a_policy_figure_do_not_load_as_policies() {
    let out = folder("means");
    let link = "n=3&mutation=flips&policy=one-fifth&policy=mix:1,3&policy=1&table=mean:2@1,1@1|2@1,1@1";
    assert!(flipwise(&["run", link, "--out", out.to_str().unwrap()]).status.success());
    let report =
        json(&["run", "n=3&mutation=flips", "--policy-file", out.join("policy.csv").to_str().unwrap()]);
    assert_eq!(report["link"], "v=2&n=3&mutation=flips&table=Optimum:3,2,1;1:1,1,1");
}
