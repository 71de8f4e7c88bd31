//! The part of `dead-code-elimination` that looks at the whole file: functions that only unused functions use.
//!
//! Counting references never frees a cycle. So such functions are emptied, after which their counts are zero.

use burnish_analysis::Traits;
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    for id in unreachable(cx) {
        let function = &cx.program().functions[id];
        let is_empty = function[function.body].is_empty() && function.params.is_empty();
        if !is_empty && cx.enter(id) && cx.rewrite(id, "removed {}, which only unused code uses") {
            let function = cx.function_mut();
            let body = function.body;
            function[body].clear();
            (function.params, function.rest) = (Vec::new(), None);
        }
    }
}

/// The outermost functions that are kept in a variable which no reachable code reads.
fn unreachable(cx: &Context<'_>) -> Vec<FuncId> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let mut reached = IdVec::filled(false, program.functions.len());
    let mut waiting = Vec::new();
    let mut work = vec![program.top_level];
    while let Some(id) = work.pop() {
        if std::mem::replace(&mut reached[id], true) {
            continue;
        }
        let census = bindings.census(id);
        work.extend(
            census
                .uses
                .iter()
                .filter(|entry| entry.reads > 0)
                .filter_map(|entry| bindings.function_in(program, entry.symbol)),
        );
        for child in &census.children {
            let is_shut_in = |holder| {
                program.symbols[holder].pins.is_empty()
                    && bindings.only_definition(program, holder).is_some_and(|store| !store.leaks)
            };
            if bindings.holder(program, child.function).is_some_and(is_shut_in) { &mut waiting } else { &mut work }
                .push(child.function);
        }
    }
    waiting.retain(|&id| !reached[id] && !bindings.deep_traits(id).contains(Traits::KEPT));
    waiting
}
