//! Which objects each expression may give, over the whole file, and which of them outside code can reach.
//!
//! All objects from one piece of code are one abstract object, and all instances of one class are another. Values
//! move along inclusion edges, fields are kept by name for each object, and calls are connected as callees are found.
//!
//! One object stands for the outside world. Anything that is not modelled hands its operands to it: they *escape*,
//! with all that they hold, and from then on count as that object. So an object that has not escaped is known
//! completely, with its prototype, its fields and everything that is ever done to it.
//!
//! The results are written on the nodes of the tree as [`HeapFacts`], where the effect model reads them.

mod access;
mod annotate;
mod calls;
mod classes;
mod graph;
mod natives;
mod scan;

use burnish_ir::*;

use crate::builtins::Builtin;
use crate::census::Traits;
use crate::facts::Facts;

/// The analysis takes these as they are specified.
const FOUNDATIONS: [Builtin; 8] = [
    Builtin::OBJECT_PROTOTYPE,
    Builtin::FUNCTION_PROTOTYPE,
    Builtin::ARRAY,
    Builtin::ARRAY_PROTOTYPE,
    Builtin::ARRAY_ITERATOR_PROTOTYPE,
    Builtin::ITERATOR_PROTOTYPE,
    Builtin::STRING_PROTOTYPE,
    Builtin::NUMBER_PROTOTYPE,
];

/// It cannot follow a name that is looked up at run time, or a change to one of its foundations.
pub(crate) fn applies(program: &Program, facts: &Facts) -> bool {
    FOUNDATIONS.into_iter().all(|holder| facts.trust.is_untouched(holder))
        && !facts.bindings.deep_traits(program.top_level).contains(Traits::DYNAMIC_SCOPE)
}

/// Returns the functions about whose code something was proved.
pub(crate) fn analyse(program: &mut Program, facts: &Facts) -> Vec<FuncId> {
    let functions: Vec<FuncId> = facts.bindings.nested(program.top_level).collect();
    let mut heap = graph::Heap::new(program, facts, &functions);
    let scanned = scan::scan(&mut heap, &functions);
    if !heap.solve() {
        return Vec::new();
    }
    let findings: Vec<_> = functions.iter().map(|&id| annotate::findings(&mut heap, &scanned, id)).collect();
    let record = |(&id, findings): (&FuncId, Vec<annotate::Finding>)| {
        let function = &mut program.functions[id];
        function.flags -= FunctionFlags::COPIED;
        findings.iter().fold(false, |news, finding| finding.record(function) | news).then_some(id)
    };
    functions.iter().zip(findings).filter_map(record).collect()
}
