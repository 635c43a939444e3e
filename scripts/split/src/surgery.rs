//! Turns a copy of the uncut module into the core, or into one chunk. Garbage collection then does the cutting.

use std::collections::BTreeSet;

use anyhow::{Context, Result};
use walrus::ir::Value;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, FunctionBuilder, FunctionId, FunctionKind, GlobalKind,
    ImportedFunction, Module, TableId,
};

use crate::doors::{Door, Doors};

pub fn keep_core(module: &mut Module, doors: &Doors) -> Result<()> {
    let own = doors.table.iter().copied().zip(1..).filter(|&(_, slot)| doors.at(slot).is_none());
    let table = fill_table(module, doors, own)?;
    doors.all.iter().filter(|door| door.is_called).for_each(|door| forward(module, table, door));
    Ok(())
}

/// `in_core` lists the functions that the chunk may borrow.
pub fn keep_chunk(module: &mut Module, doors: &Doors, chunk: &str, in_core: &BTreeSet<usize>) -> Result<()> {
    let (own, others): (Vec<&Door>, Vec<&Door>) = doors.all.iter().partition(|door| door.chunk == chunk);
    let table = fill_table(module, doors, own.iter().map(|door| (door.function, door.slot)))?;
    others.iter().filter(|door| door.is_called).for_each(|door| forward(module, table, door));

    // The core alone starts, holds the data, and talks to JavaScript.
    module.start = None;
    module.exports = Default::default();
    module.imports = Default::default();
    module.data = Default::default();
    for (name, item) in items(module) {
        let imports = &mut module.imports;
        match item {
            ExportItem::Function(id) => {
                let function = module.funcs.get_mut(id);
                let is_own = own.iter().any(|door| door.is_called && door.function == id.index());
                if matches!(function.kind, FunctionKind::Import(_))
                    || in_core.contains(&id.index()) && !is_own
                {
                    let import = imports.add("core", &name, id);
                    function.kind = FunctionKind::Import(ImportedFunction { import, ty: function.ty() });
                }
            }
            ExportItem::Global(id) => {
                module.globals.get_mut(id).kind = GlobalKind::Import(imports.add("core", &name, id));
            }
            ExportItem::Memory(id) => {
                let memory = module.memories.get_mut(id);
                memory.data_segments.clear();
                memory.import = Some(imports.add("core", &name, id));
            }
            ExportItem::Table(id) => module.tables.get_mut(id).import = Some(imports.add("core", &name, id)),
            ExportItem::Tag(_) => unreachable!("panics abort"),
        }
    }
    Ok(())
}

/// Exports what the chunks import.
pub fn lend(core: &mut Module, borrowed: &BTreeSet<String>) {
    for (name, item) in items(core).into_iter().filter(|(name, _)| borrowed.contains(name)) {
        core.exports.add(&name, item);
    }
}

/// All that can be lent, by names that are the same in every copy.
fn items(module: &Module) -> Vec<(String, ExportItem)> {
    let all = (module.memories.iter().map(|memory| memory.id().into()))
        .chain(module.tables.iter().map(|table| table.id().into()))
        .chain(module.globals.iter().map(|global| global.id().into()))
        .chain(module.funcs.iter().map(|function| function.id().into()));
    all.enumerate().map(|(index, item)| (format!("{index:x}"), item)).collect()
}

/// Replaces the table's content by these functions, each with its slot.
fn fill_table(
    module: &mut Module,
    doors: &Doors,
    entries: impl Iterator<Item = (usize, usize)>,
) -> Result<TableId> {
    let id = module.tables.main_function_table()?.context("there is no table of functions")?;
    let (table, size) = (module.tables.get_mut(id), doors.slots() as u64);
    (table.initial, table.maximum) = (size, Some(size));
    table.elem_segments.clear();
    module.elements = Default::default();
    let functions: Vec<FunctionId> = module.funcs.iter().map(|function| function.id()).collect();
    for run in entries.collect::<Vec<_>>().chunk_by(|before, after| before.1 + 1 == after.1) {
        let place = ElementKind::Active { table: id, offset: ConstExpr::Value(Value::I32(run[0].1 as i32)) };
        let items = ElementItems::Functions(run.iter().map(|&(function, _)| functions[function]).collect());
        table.elem_segments.insert(module.elements.add(place, items));
    }
    Ok(id)
}

/// Replaces the body of another chunk's door by a call through its slot.
fn forward(module: &mut Module, table: TableId, door: &Door) {
    let function = module.funcs.iter_mut().nth(door.function).expect("every copy has the same functions");
    let (signature, arguments) =
        (module.types.get(function.ty()).clone(), &function.kind.unwrap_local().args);
    let mut builder = FunctionBuilder::new(&mut module.types, signature.params(), signature.results());
    let mut body = builder.func_body();
    for &argument in arguments {
        body.local_get(argument);
    }
    body.i32_const(door.slot as i32).call_indirect(signature.id(), table);
    function.kind = FunctionKind::Local(builder.local_func(arguments.clone()));
}
