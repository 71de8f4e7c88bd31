//! Part of `array-method-lowering`: an array that is made from a length and a function is filled by a loop.
//!
//! ```js
//! row = Array.from({ length: n }, (_, i) => i * i);   →   row = [];
//!                                                         for (i = 0; i <= n - 1; i++) row[row.length] = i * i;
//! ```
//!
//! **Sound** because the literal has no iterator and no elements, and the callback cannot see the array while it grows.
//!
//! **Pays** by a call for each element.

use burnish_analysis::Site;
use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::method_call;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::will_inline;
use crate::context::Context;
use crate::iteration::hot_sites;
use crate::rewrite::statements::{Destination, Expansion};

#[derive(Clone, Copy)]
struct Plan {
    /// The literal that has the length.
    source: ExprId,
    arity: usize,
}

pub fn run(cx: &mut Context<'_>) {
    let planned =
        hot_sites(cx).filter_map(|site| Some((site.expr, Expansion { plan: plan(cx, site)?, stores_last: true })));
    let pending: FxHashMap<_, _> = planned.collect();
    cx.expand(pending, "turned {} into a loop", expand);
}

fn length_in(code: &Function, source: ExprId) -> Option<ExprId> {
    let Expr::Object(properties) = &code[source] else { return None };
    if let [Property::Value(Key::Name(Atom::LENGTH), length)] = properties[..] { Some(length) } else { None }
}

fn plan(cx: &Context<'_>, site: Site) -> Option<Plan> {
    let (class, name, &[source, callback]) = method_call(cx.function(), site.expr)? else { return None };
    let (model, trust) = (cx.model(), &cx.facts.trust);
    let is_standard = model.builtin(class) == Some(Builtin::ARRAY)
        && model.property(Builtin::ARRAY, name)?.path() == "Array.from"
        && model.can_name_builtin("Array")
        && trust.is_intact(Builtin::OBJECT_PROTOTYPE, "@@iterator")
        && trust.inherits_intact(Builtin::ARRAY_PROTOTYPE, "0");
    if !is_standard {
        return None;
    }
    let function = model.callee(&Callee::Value(callback)).filter(|&id| cx.bindings().is_live(id))?;
    let qualifies =
        cx.type_of(length_in(cx.function(), source)?).is(Kinds::NUMBER) && will_inline(cx, site, callback, function);
    qualifies.then(|| Plan { source, arity: cx.program().functions[function].params.len() })
}

fn expand(cx: &mut Context<'_>, call: ExprId, plan: Plan, destination: Destination, out: &mut Vec<StmtId>) {
    let callback = method_call(cx.function(), call).expect("planned for a method call").2[1];
    let length = length_in(cx.function(), plan.source).expect("planned for such a literal");
    let last = cx.binary(BinaryOp::Sub, length, 1.0);
    let last = cx.hold_in(last, out);
    out.extend(cx.check_for(Builtin::ARRAY, "from").map(|check| cx.expr_stmt(check)));
    let (result, label, index) = (cx.new_array(call, out), cx.label(), cx.named_temporary("i"));
    let args = [cx.expr(Expr::UNDEFINED), cx.read(index)].into_iter().take(plan.arity).collect();
    let item = cx.expr(Expr::Call(Box::new(Call {
        callee: Callee::Value(callback),
        args,
        annotations: Annotations::MEANT_TO_INLINE,
    })));
    let (zero, test) = (cx.literal(0.0), Expr::Binary(BinaryOp::Le, cx.read(index), cx.again(last)));
    let (test, body) = (cx.expr(test), vec![cx.append_stmt(result, item)]);
    out.push(cx.store_stmt(index, zero));
    out.push(cx.stepping_loop(label, test, (index, UpdateOp::Increment), body));
    let value = cx.again(result);
    out.push(destination.deliver(cx, value));
}
