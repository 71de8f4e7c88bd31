//! `weak-map-fields`: a `WeakMap` or `WeakSet` whose keys are all non-escaping objects becomes a field of those
//! objects.
//!
//! ```js
//! var items = new WeakMap();
//! items.set(this, []);        this["#items"] = [];
//! items.has(this);       →    this["#items"] !== void 0;
//! items.get(this);            this["#items"];
//! ```
//!
//! **Sound** because the collection is made once and only used through its variable, and the heap analysis proves that
//! each key is an ordinary non-escaping object whose properties nothing lists, copies, freezes or inherits. The field
//! has a name that the file does not mention, and no stored value is `undefined`.
//!
//! **Pays** by a call and a look-up in a hash table at each use. Transpilers write private fields this way.

use burnish_analysis::{Role, Site};
use burnish_ir::shape::method_call;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::queries::{assigned_variable, is_weak_collection};

/// A function that is given such a collection is inlined if it is no larger than this.
const LARGEST_HELPER: u32 = 100;

#[derive(Clone, Copy)]
enum Operation {
    Get,
    Has,
    Put,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.knows_heap || ["WeakMap", "WeakSet"].into_iter().all(|name| cx.program().atoms.find(name).is_none()) {
        return;
    }
    let collection = |code: &Function, expr| {
        assigned_variable(code, method_call(code, expr)?.0).filter(|&it| is_weak_collection(cx, it))
    };
    let mut found: Vec<_> = cx.gather(collection).into_iter().collect();
    found.sort_unstable_by_key(|&(symbol, _)| symbol);
    let plan = |(symbol, calls): (SymbolId, Vec<(FuncId, ExprId)>)| {
        let operations: Option<Vec<_>> = calls.iter().map(|&call| Some((call, operation(cx, call)?))).collect();
        Some((symbol, operations.filter(|all| all.len() == cx.usage(symbol).reads as usize)?))
    };
    let plans: Vec<_> = found.into_iter().filter_map(plan).collect();
    let mut edits = Vec::new();
    for (symbol, operations) in plans {
        if cx.rewrite(symbol, "turned {} into a field of its keys") {
            let field = unmentioned_name(cx, symbol);
            cx.facts.renamed_fields(std::iter::empty());
            edits.extend(operations.into_iter().map(|(call, operation)| (call, (operation, field))));
        }
    }
    // One call may be an operand of another. Each keeps its id when replaced, so the order of the edits does not
    // matter.
    cx.edit_each(edits, |cx, call, &(operation, field)| {
        let args = method_call(cx.function(), call).expect("gathered so").2.to_vec();
        let member = Member { object: args[0], key: Key::Name(field) };
        let replacement = match operation {
            Operation::Get => Expr::Member(member),
            Operation::Has => Expr::Binary(BinaryOp::StrictNe, cx.expr(Expr::Member(member)), cx.expr(Expr::UNDEFINED)),
            Operation::Put => {
                let value = args.get(1).copied().unwrap_or_else(|| cx.literal(true));
                Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), value }
            }
        };
        cx.replace(call, replacement);
    });
}

/// Whether a call passes a weak collection to a small helper, which hides its uses from this pass until it is inlined.
pub fn is_worth_inlining(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    let passes_one =
        |call: &Call| call.args.iter().filter_map(|&arg| cx[arg].symbol()).any(|symbol| is_weak_collection(cx, symbol));
    cx.facts.knows_heap
        && cx.bindings().census(callee).size <= LARGEST_HELPER
        && matches!(&cx[site.expr], Expr::Call(call) if passes_one(call))
}

fn operation(cx: &Context<'_>, (caller, call): (FuncId, ExprId)) -> Option<Operation> {
    let code = &cx.program().functions[caller];
    let (_, name, args) = method_call(code, call).filter(|(.., args)| !shape::has_spread(code, args))?;
    let is_unused =
        || cx.bindings().census(caller).outline.exprs.iter().any(|site| site.expr == call && site.role == Role::Unused);
    let operation = match (&cx.program().atoms[name], args) {
        ("get", [_]) => Operation::Get,
        ("has", [_]) => Operation::Has,
        ("add", [_]) if is_unused() => Operation::Put,
        ("set", &[_, value]) if is_unused() && !code.type_of(value).may_be(Kinds::UNDEFINED) => Operation::Put,
        _ => return None,
    };
    (code.is_proved(args[0], Proved::NOT_ENUMERATED) && code.type_of(args[0]).is(Kinds::OBJECT)).then_some(operation)
}

fn unmentioned_name(cx: &mut Context<'_>, symbol: SymbolId) -> Atom {
    let stem = cx.program().atoms[cx.symbol(symbol).name].to_owned();
    let texts = cx.gather(|code, expr| {
        if let Expr::Literal(Value::String(text)) = &code[expr] {
            text.to_utf8().filter(|text| text.starts_with('#'))
        } else {
            None
        }
    });
    let mut names = (1..).map(|marks| format!("{}{stem}", "#".repeat(marks)));
    let name = names
        .find(|name| cx.program().atoms.find(name).is_none() && !texts.contains_key(name))
        .expect("there are always more");
    cx.intern(&name)
}
