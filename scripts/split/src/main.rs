//! Cuts the page's module into a core and the chunks that `chunks.txt` lists, so that a link loads what it needs.
//!
//! A chunk holds what can be reached only through its doors. It shares the core's memory and table, and fills the
//! table's slots for those doors as it is instantiated. Code that two chunks use, and the core does not, is in both.

mod doors;
mod surgery;

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Result, bail};
use doors::Doors;
use walrus::Module;
use walrus::passes::gc;

fn main() -> Result<()> {
    let [_, whole, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: flipwise-split MODULE FOLDER");
    };
    let read = || Module::from_file(whole);
    let write = |mut module: Module, name: &str| module.emit_wasm_file(Path::new(folder).join(name));
    let doors = Doors::find(&read()?, include_str!("../chunks.txt"))?;

    let mut core = read()?;
    surgery::keep_core(&mut core, &doors)?;
    gc::run(&mut core);
    let in_core: BTreeSet<usize> = core.funcs.iter().map(|function| function.id().index()).collect();

    let mut borrowed = BTreeSet::new();
    for name in doors.chunks() {
        let mut chunk = read()?;
        surgery::keep_chunk(&mut chunk, &doors, name, &in_core)?;
        gc::run(&mut chunk);
        borrowed.extend(chunk.imports.iter().map(|import| import.name.clone()));
        write(chunk, &format!("{name}.wasm"))?;
    }

    let mut core = read()?;
    surgery::keep_core(&mut core, &doors)?;
    surgery::lend(&mut core, &borrowed);
    gc::run(&mut core);
    write(core, "core.wasm")
}
