//! From a refused link to a message, and to the one value that is at fault.

use crate::experiment::Experiment;
use crate::link::{Kind, Link, LinkError, Setting};
use crate::web::widgets::message::{Message, Removal};

/// `setting` is that of the key in `error`, if the key applies.
pub(crate) fn explain(error: &LinkError, link: &Link, setting: Option<&Setting>) -> Message {
    let key = &error.key;
    let removal = match setting.filter(|setting| matches!(setting.kind, Kind::Many(_))) {
        Some(setting) => value_at_fault(error, link, setting).map(Removal::Value),
        None => link.get(key).map(|_| Removal::Key),
    };
    Message { key: Some(key.clone()), text: error.to_string(), removal }
}

fn value_at_fault(error: &LinkError, link: &Link, setting: &Setting) -> Option<String> {
    let values = setting.values(link);
    let fails_alone = |value: &&str| {
        let mut trial = link.clone();
        trial.set(setting.key, value);
        values.len() == 1 || Experiment::read(&trial).is_err_and(|other| other.key == error.key)
    };
    // Some faults are found only by running, and those name the value.
    let named =
        || values.iter().copied().filter(|value| error.message.contains(value)).max_by_key(|it| it.len());
    values.iter().copied().find(fails_alone).or_else(named).map(str::to_owned)
}
