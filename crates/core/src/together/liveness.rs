//! What the merged program shows: the definitions that no reachable code needs, the exported functions that are only
//! called, and under `whole-program` the uses of methods.

use burnish_analysis::{Facts, Unreachable};
use burnish_ir::*;
use burnish_passes::{Members, Settings};
use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::merge::Merged;
use super::verdict::{Definitions, Verdict};
use super::{File, FileId, LiveImports};

/// Analyses the merged program, adds the results to `verdicts`, and returns the imports that reachable code reads.
pub fn find(
    files: &IdVec<FileId, File<'_>>,
    programs: IdVec<FileId, Option<Program>>,
    graph: &Graph<'_>,
    settings: &Settings,
    verdicts: &mut IdVec<FileId, Verdict>,
) -> LiveImports {
    let kept = kept_names(files, &programs, graph, settings);
    let exported = |(id, program): (FileId, &Option<Program>)| -> Vec<_> {
        program.iter().flat_map(|program| &program.exports).map(|&(_, symbol)| (id, symbol)).collect()
    };
    let exported: Vec<_> = programs.iter().flat_map(exported).collect();
    let Some(mut merged) = Merged::joining(programs, graph) else { return LiveImports::default() };
    // Short names for methods avoid the program's atoms, so the kept names are added to those.
    kept.iter().for_each(|name| _ = merged.program.atoms.intern(name));

    let mut facts = burnish_passes::analyse(&mut merged.program, settings);
    if settings.assumptions.whole_program {
        let mut members = Members::of_files(&merged.program, &facts, &kept);
        // Fuel is counted for each file, so one might rename its methods and another not.
        members.short_names.retain(|_, _| settings.fuel.is_none());
        verdicts.values_mut().for_each(|verdict| verdict.members = Some(members.clone()));
        facts.members = Some(Members::of(&merged.program, &facts, &kept));
    }
    for binding in exported.into_iter().filter(|&(id, _)| graph.is_edited(id)) {
        if let Some(function) = facts.bindings.function_in(&merged.program, merged.symbol(binding))
            && facts.bindings.is_only_called(&merged.program, function)
        {
            verdicts[binding.0].edits.only_called.push(merged.origin_of_function(function).1.index());
        }
    }
    remove_unreachable(&mut merged, &facts, graph, verdicts);

    let named = named_symbols(&merged);
    let imports =
        files.ids().flat_map(|id| graph.bound_imports(id).map(move |(symbol, binding)| (id, symbol, binding)));
    let live = imports.filter(|&(id, _, binding)| named.contains(&(id, merged.symbol(binding))));
    let live = live.map(|(id, symbol, _)| (id, symbol)).collect();
    parallel::discard((merged, facts));
    live
}

/// The member names that must be kept: those that the user lists, those of the needed exports, which a namespace object
/// may show, and all that an uncompiled file mentions.
fn kept_names(
    files: &IdVec<FileId, File<'_>>,
    programs: &IdVec<FileId, Option<Program>>,
    graph: &Graph<'_>,
    settings: &Settings,
) -> Vec<String> {
    let mut kept = settings.keep_names.clone();
    kept.extend(graph.needed_names().filter_map(JsString::to_utf8));
    for (id, file) in files.iter() {
        match &programs[id] {
            Some(_) if file.is_compiled => {}
            Some(Program { atoms, .. }) => {
                kept.extend((0..atoms.count()).filter_map(|it| atoms.text_at(it)).map(String::from))
            }
            None => {
                let is_in_word = |unit: char| unit.is_alphanumeric() || matches!(unit, '_' | '$');
                kept.extend(
                    file.source.split(|unit| !is_in_word(unit)).collect::<FxHashSet<_>>().into_iter().map(String::from),
                );
            }
        }
    }
    kept
}

/// Removes unreachable definitions from the merged program, and lists them in the verdicts of the edited files. A file
/// that is not edited has no bound import, so what is unreachable in it concerns no other.
fn remove_unreachable(merged: &mut Merged, facts: &Facts, graph: &Graph<'_>, verdicts: &mut IdVec<FileId, Verdict>) {
    let Unreachable { stmts, methods, values } = Unreachable::of(&merged.program, facts);
    let is_edited = |&(file, ..): &(FileId, FuncId, usize)| graph.is_edited(file);
    let mut all = Definitions::default();
    for (id, _, stmt) in stmts {
        all.stmts.insert((id.index(), stmt.index()));
        if let Some((file, function, stmt)) = merged.origin_of_stmt(id, stmt).filter(is_edited) {
            verdicts[file].edits.dead.stmts.insert((function.index(), stmt));
        }
    }
    for (id, _, value) in values {
        all.values.insert((id.index(), value.index()));
        if let Some((file, function, value)) = merged.origin_of_expr(id, value).filter(is_edited) {
            verdicts[file].edits.dead.values.insert((function.index(), value));
        }
    }
    for (.., method) in methods {
        all.methods.insert(method.index());
        let (file, method) = merged.origin_of_function(method);
        verdicts[file].edits.dead.methods.extend(graph.is_edited(file).then_some(method.index()));
    }
    all.remove_from(&mut merged.program);
}

/// The variables that the code of each file names.
fn named_symbols(merged: &Merged) -> FxHashSet<(FileId, SymbolId)> {
    let (program, mut named) = (&merged.program, FxHashSet::default());
    let top = &program.functions[program.top_level];
    for &stmt in &top[top.body] {
        let Some((file, ..)) = merged.origin_of_stmt(program.top_level, stmt) else { continue };
        let mut functions = Vec::new();
        let mut visit = |part: &Part<'_>, functions: &mut Vec<FuncId>| match *part {
            Part::Function(&inner) => functions.push(inner),
            Part::Name(&Name::Local(Local { symbol, .. }), _) if program.symbols[symbol].owner == program.top_level => {
                named.insert((file, symbol));
            }
            _ => {}
        };
        top.walk_stmt(stmt, &mut |part| visit(part, &mut functions));
        while let Some(id) = functions.pop() {
            program.functions[id].walk_all(&mut |part| visit(part, &mut functions));
        }
    }
    named
}
