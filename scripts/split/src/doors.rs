//! The ways into each chunk, found by the names of functions.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use regex_lite::Regex;
use walrus::ir::{Value, Visitor, dfs_in_order};
use walrus::{ConstExpr, ElementItems, ElementKind, Function, FunctionId, Module};

/// A function that other code reaches through a slot of the table.
pub struct Door {
    pub chunk: &'static str,
    /// Its index in the uncut module.
    pub function: usize,
    pub slot: usize,
    /// Whether it is called by name, so that its callers must be sent through the table.
    pub is_called: bool,
}

pub struct Doors {
    pub all: Vec<Door>,
    /// The function in each slot of the uncut table, from slot 1.
    pub table: Vec<usize>,
}

impl Doors {
    /// Each line of `list` holds a chunk, `call` or `pointer`, and a pattern. The first that fits a function wins.
    pub fn find(module: &Module, list: &'static str) -> Result<Self> {
        let mut doors = Self { all: Vec::new(), table: table(module)? };
        let crate_hash = Regex::new(r"\[[0-9a-f]+\]")?;
        let functions: Vec<&Function> = module.funcs.iter().collect();
        let names: Vec<_> =
            functions.iter().map(|f| crate_hash.replace_all(f.name.as_deref().unwrap_or(""), "")).collect();
        let mut free_slots = doors.table.len() + 1..;
        for line in list.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            let (chunk, rest) = line.split_once(' ').context(line)?;
            let (kind, pattern) = rest.trim().split_once(' ').context(line)?;
            let (pattern, is_called) = (Regex::new(pattern.trim())?, kind == "call");
            let fits = |function: &usize| pattern.is_match(&names[*function]);
            let found: Vec<(usize, usize)> = match is_called {
                true => (0..names.len()).filter(fits).zip(&mut free_slots).collect(),
                false => doors.table.iter().copied().zip(1..).filter(|pair| fits(&pair.0)).collect(),
            };
            ensure!(!found.is_empty(), "no function fits “{line}”; was it renamed, or inlined?");
            for (function, slot) in found {
                if doors.at(slot).is_none() && (is_called || !may_have_twins(functions[function])) {
                    doors.all.push(Door { chunk, function, slot, is_called });
                }
            }
        }
        Ok(doors)
    }

    pub fn chunks(&self) -> BTreeSet<&'static str> {
        self.all.iter().map(|door| door.chunk).collect()
    }

    pub fn at(&self, slot: usize) -> Option<&Door> {
        self.all.iter().find(|door| door.slot == slot)
    }

    pub fn slots(&self) -> usize {
        1 + self.all.iter().map(|door| door.slot).fold(self.table.len(), usize::max)
    }
}

/// The compiler merges functions that are alike under the name of one, so the name of a short function that calls
/// nothing says little about who needs it. Those stay in the core.
fn may_have_twins(function: &Function) -> bool {
    struct Calls(bool);

    impl Visitor<'_> for Calls {
        fn visit_function_id(&mut self, _: &FunctionId) {
            self.0 = true;
        }
    }

    let (code, mut calls) = (function.kind.unwrap_local(), Calls(false));
    dfs_in_order(&mut calls, code, code.entry_block());
    !calls.0 && code.size() < 100
}

fn table(module: &Module) -> Result<Vec<usize>> {
    let segments: Vec<_> = module.elements.iter().map(|segment| (&segment.kind, &segment.items)).collect();
    match segments[..] {
        [
            (
                ElementKind::Active { offset: ConstExpr::Value(Value::I32(1)), .. },
                ElementItems::Functions(all),
            ),
        ] => Ok(all.iter().map(|function| function.index()).collect()),
        _ => bail!("the linker should fill the table with one segment, from slot 1"),
    }
}
