//! Files that users saved. Each must open, and its `v=1` link must still give its numbers, to the last digit.

use crate::command_line::json;
use crate::*;
use std::fs;

#[test]
fn saved_files_give_their_own_results_again() {
    let mut count = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/links/saved")).unwrap() {
        let path = entry.unwrap().path();
        let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
        let mut again = json(&["run", path.to_str().unwrap()]);
        again["version"] = saved["version"].clone();
        assert!(again == saved, "{} has changed", path.display());
        count += 1;
    }
    assert_eq!(count, 6);
}
