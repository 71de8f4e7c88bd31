//! The calls whose method is known by its name alone.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::uses::{Definition, MemberDefinition, MemberUses};
use crate::effects::Facts;
use crate::heap::{Dispatch, DispatchKind, Dispatches};
use crate::reachability;

/// The call sites of each method that is the only definition of its name, and is used only as in `x.name()`.
pub fn calls_by_name(program: &Program, facts: &Facts) -> Dispatches {
    let mut found = Dispatches::default();
    let Some(members) = facts.members.as_ref().filter(|members| !members.own_methods.is_empty()) else { return found };
    let mut uses = MemberUses::with_known(program, facts, members);
    reachability::mark(program, facts, Some(&mut uses));
    let resolve = |name: &String| {
        let (atom, reads) = (program.atoms.find(name)?, uses.reads_of(name)?);
        let [only] = &uses.definitions.get(name)?[..] else { return None };
        let is_only_called = reads.plain_calls == reads.count && !reads.is_fixed && !uses.is_data_name(atom);
        is_only_called.then_some((atom, function_of(program, only)?))
    };
    let methods: FxHashMap<Atom, FuncId> = members.own_methods.iter().filter_map(resolve).collect();
    for function in facts.bindings.nested(program.top_level) {
        for &site in &facts.bindings.census(function).outline.exprs {
            if let Expr::Call(call) = &program.functions[function][site.expr]
                && let Callee::Method(Member { key: Key::Name(name), .. }) = call.callee
                && let Some(&method) = methods.get(&name)
            {
                found.sites.push(Dispatch { function, site, form: DispatchKind::Named(method) });
                found.runs.entry(method).or_default().push((function, site.expr));
            }
        }
    }
    found
}

/// The methods that no code gets as a value, since every read of their names is a call.
pub fn only_called(program: &Program, facts: &Facts) -> Vec<FuncId> {
    let Some(members) = facts.members.as_ref().filter(|it| !it.own_methods.is_empty()) else { return Vec::new() };
    let mut uses = MemberUses::with_known(program, facts, members);
    reachability::mark(program, facts, Some(&mut uses));
    let is_only_called = |name: &str| {
        members.is_private(name, false) && uses.reads_of(name).is_some_and(|it| it.loads.is_empty() && !it.is_fixed)
    };
    let cannot_name_itself = |&id: &FuncId| {
        let function = &program.functions[id];
        function.own_name.is_none_or(|name| facts.bindings.usage(name).reads == 0)
            && (function.arguments.is_none() || function.is(FunctionFlags::STRICT))
    };
    let definitions = uses.definitions.iter().filter(|(name, _)| is_only_called(name)).flat_map(|(_, all)| all);
    definitions
        .filter(|it| !it.is_accessor)
        .filter_map(|it| function_of(program, it))
        .filter(cannot_name_itself)
        .collect()
}

/// The function that is written in a definition. `None` if it comes from a variable, as in `C.prototype.m = f`.
fn function_of(program: &Program, definition: &Definition) -> Option<FuncId> {
    let written_at =
        |id: FuncId, value: ExprId| if let Expr::Function(it) = program.functions[id][value] { Some(it) } else { None };
    match definition.code {
        MemberDefinition::Entry(.., method) => Some(method),
        MemberDefinition::Value(id, _, value) => written_at(id, value),
        MemberDefinition::Stmt(id, _, stmt) => {
            let code = &program.functions[id];
            let Expr::Assign { value, .. } = code[shape::expr_of(code, stmt)?] else { return None };
            written_at(id, value)
        }
    }
}
