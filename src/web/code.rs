//! The program arrives in chunks: first those that the link needs, and after its first figure the others.
//!
//! scripts/split/chunks.txt says what is in each. A call into a chunk that is not here yet would trap, so a link
//! waits for what it [`needs`], and the user's input for [`WHOLE`].

use std::cell::RefCell;

use js_sys::Function;
use wasm_bindgen::prelude::*;
use web_sys::Worker;

use super::app::update;
use super::dom::when;
use super::route;
use crate::experiment::learning::LEARNER;
use crate::experiment::{
    PROBLEM, {self},
};
use crate::link::{Link, is_page_key};

pub const WHOLE: &[&str] = &["bits", "others", "peak", "watch", "backup", "beat", "play", "rest"];

/// All that `bits` and `peak` can run by themselves.
const BITS_KEYS: [&str; 9] =
    ["problem", "n", "mutation", "lambda", "actions", "policy", "runs", "starts", "seed"];
const PEAK_KEYS: [&str; 6] = ["problem", "bias", "steps", "learner", "repeats", "seed"];
const PEAK_LEARNERS: [&str; 3] = ["qbea", "q-learning", "edo"];

#[derive(Default)]
struct Code {
    worker_url: String,
    /// Fetches a chunk by name, links it into the page, and promises its module.
    load: Function,
    /// The chunks asked for, each with its module once it is here.
    chunks: Vec<(&'static str, Option<JsValue>)>,
}

thread_local! {
    static CODE: RefCell<Code> = RefCell::default();
}

pub fn set_source(worker_url: String, load: Function) {
    CODE.set(Code { worker_url, load, chunks: Vec::new() });
}

/// The chunks that it takes to read, run and show a link, whether or not its values are good.
pub fn needs(link: &Link) -> Vec<&'static str> {
    // A dotted key belongs to another figure, which might be made to run anything.
    let keeps_to = |keys: &[&str]| {
        link.pairs().all(|(key, _)| keys.contains(&key) || is_page_key(key) && !key.contains('.'))
    };
    let view = route::view_of(link);
    let is_usual = |learner: &str| PEAK_LEARNERS.contains(&learner);
    match (view.demo.is_some(), experiment::is_peak(link)) {
        (true, _) => vec![view.name, if view.name == "play" { "peak" } else { "bits" }],
        (_, false) if keeps_to(&BITS_KEYS) && link.get(PROBLEM.key).is_some() => vec!["bits", "others"],
        (_, false) if keeps_to(&BITS_KEYS) => vec!["bits"],
        (_, true) if keeps_to(&PEAK_KEYS) && link.values(LEARNER.key).all(is_usual) => vec!["peak"],
        _ => WHOLE.to_vec(),
    }
}

pub fn is_ready(names: &[&str]) -> bool {
    let is_here = |name| CODE.with_borrow(|code| code.chunks.iter().any(|it| it.0 == name && it.1.is_some()));
    names.iter().copied().all(is_here)
}

/// Asks for those of the chunks that are not on their way, and says whether all are here.
pub fn request(names: &[&'static str]) -> bool {
    CODE.with_borrow_mut(|code| {
        for &name in names {
            if code.chunks.iter().all(|chunk| chunk.0 != name) {
                code.chunks.push((name, None));
                let promise = code.load.call1(&JsValue::NULL, &name.into()).unwrap_throw();
                when(promise.unchecked_ref(), Box::new(move |module| arrive(name, module)));
            }
        }
    });
    is_ready(names)
}

/// A chunk that could not be had is forgotten, so that the next request tries again.
fn arrive(name: &'static str, module: Option<JsValue>) {
    CODE.with_borrow_mut(|code| {
        code.chunks.retain(|chunk| chunk.0 != name);
        code.chunks.extend(module.is_some().then(|| (name, module.clone())));
    });
    update(&mut |app| app.welcome(module.as_ref()));
}

/// A new worker with all the code that the page has. Orders may follow at once: they queue behind it.
pub fn start_worker() -> Option<Worker> {
    CODE.with_borrow(|code| {
        let (worker, core) = (Worker::new(&code.worker_url).ok()?, wasm_bindgen::module());
        let modules = [&core].into_iter().chain(code.chunks.iter().flat_map(|chunk| &chunk.1));
        modules.for_each(|module| worker.post_message(module).unwrap_throw());
        Some(worker)
    })
}
