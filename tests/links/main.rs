//! What users bring: links, expressions, policy tables and saved files, good and bad.

mod command_line;
mod docs;
mod ga;
mod reading;
mod reference;
mod refusals;
mod rules;
mod saved;
mod seeded;
mod tables;

use flipwise::experiment::Experiment;
use flipwise::link::LinkError;
use serde_json::Value;

fn results(link: &str) -> Value {
    let json =
        Experiment::parse(link).unwrap_or_else(|error| panic!("{link}: {error}")).run().unwrap().to_json();
    serde_json::from_str::<Value>(&json).unwrap()["results"].take()
}

fn refusal(link: &str) -> LinkError {
    Experiment::parse(link).err().unwrap_or_else(|| panic!("{link} is accepted"))
}
