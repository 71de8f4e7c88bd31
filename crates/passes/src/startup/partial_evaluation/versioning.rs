//! A script that sets up its classes through its own extensions of built-ins is kept in two versions.
//!
//! ```js
//! (function () {                       if ((Object.getOwnPropertyDescriptor(Object, "mix") || …).writable)
//!   Object.mix = function (…) { … };     (function () { Object.mix = …; Disc.prototype.area = …; … })();
//!   Object.mix(Disc.prototype, …);   → else
//! })();                                  (function () { Object.mix = …; Object.mix(Disc.prototype, …); … })();
//! ```
//!
//! The script must be one call of a function with no parameters. The second version stays out of the tree until all
//! other passes have run, so they optimize the first as if the premises were certain.
//!
//! **Sound** because the test runs no code, nothing runs between it and the function, and the versions share nothing.
//!
//! **Pays** because the classes would otherwise escape. It doubles the size, so it is done only for set-up work.

use burnish_analysis::Traits;
use burnish_analysis::builtins::Builtin;
use burnish_analysis::interpreter::Premise;
use burnish_ir::*;

use crate::context::{Context, Fallback};

/// The built-ins through which the test names and inspects the others.
const REFLECTION: [&str; 2] = ["Object.getOwnPropertyDescriptor", "Object.isExtensible"];

/// If all that the script does is to call one function: that function, and any operator before the call.
fn only_call(cx: &Context<'_>) -> Option<(FuncId, Option<UnaryOp>)> {
    let code = &cx.program().functions[cx.program().top_level];
    let &[only] = &code[code.body][..] else { return None };
    let whole = shape::expr_of(code, only)?;
    let (operator, expr) = if let Expr::Unary(op, operand) = code[whole] { (Some(op), operand) } else { (None, whole) };
    let Expr::Call(call) = &code[expr] else { return None };
    let (&Callee::Value(callee), []) = (&call.callee, &call.args[..]) else { return None };
    if let Expr::Function(function) = code[callee] { Some((function, operator)) } else { None }
}

/// Whether the current function is the whole script, and can have a second version.
pub fn is_possible(cx: &Context<'_>) -> bool {
    let (program, function) = (cx.program(), cx.function());
    let is_extended = |holder| !cx.facts.trust.is_untouched(holder);
    [Builtin::OBJECT, Builtin::OBJECT_PROTOTYPE, Builtin::FUNCTION_PROTOTYPE].into_iter().any(is_extended)
        && only_call(cx).is_some_and(|(callee, _)| callee == cx.id())
        && program.goal == Goal::Script
        && program.functions[program.top_level].pinned_vars.is_empty()
        && function.params.is_empty()
        && function.own_name.is_none()
        && !function.is(FunctionFlags::GENERATOR)
        && !cx.bindings().deep_traits(cx.id()).contains(Traits::KEPT)
        && cx.linked.is_none()
        && cx.facts.members.is_none()
        && REFLECTION.into_iter().all(|path| cx.model().can_name_builtin(path))
}

pub fn can_test(cx: &Context<'_>, premises: &[Premise]) -> bool {
    let holder = |&(Premise::Lacks(holder, _) | Premise::TakesStore(holder, _)): &Premise| holder;
    premises.iter().all(|premise| cx.model().can_name_builtin(holder(premise).path()))
}

/// Lets the current function rely on `premises` from now on.
pub fn assume(cx: &mut Context<'_>, premises: &[Premise]) {
    if let Some((id, operator)) = only_call(cx).filter(|_| cx.fallback.is_none() && !premises.is_empty()) {
        let top_level = cx.program().top_level;
        cx.switch_to(top_level);
        let function = Copier::new(cx, top_level).function(id);
        cx.enter(id);
        cx.fallback = Some(Fallback { function, operator, premises: Vec::new() });
    }
    if let Some(fallback) = &mut cx.fallback {
        let added: Vec<_> = premises.iter().filter(|it| !fallback.premises.contains(it)).cloned().collect();
        fallback.premises.extend(added);
    }
}

/// Puts the script behind the test of its premises.
pub fn add_fallback(cx: &mut Context<'_>) {
    let Some(Fallback { function, operator, premises }) = cx.fallback.take() else { return };
    cx.at(Span::default());
    let tests: Vec<ExprId> = premises.iter().map(|premise| test(cx, premise)).collect();
    let all = cx.all_of(tests);
    let body = cx.function().body;
    let (then, callee) = (cx.take_block(body), Callee::Value(cx.expr(Expr::Function(function))));
    let call = cx.call(callee, Vec::new());
    let value = operator.map_or(call, |op| cx.expr(Expr::Unary(op, call)));
    let otherwise = vec![cx.expr_stmt(value)];
    let choice = cx.if_stmt(all, then, otherwise);
    cx[body].push(choice);
}

fn test(cx: &mut Context<'_>, premise: &Premise) -> ExprId {
    let (Premise::Lacks(holder, key) | Premise::TakesStore(holder, key)) = premise;
    let [describe, is_extensible] = REFLECTION;
    let args = vec![cx.builtin_at(holder.path()), cx.literal(key.as_str())];
    let descriptor = cx.call_builtin(describe, args);
    if let Premise::Lacks(..) = premise {
        return cx.not(descriptor);
    }
    let (key, args) = (Key::Name(cx.intern("writable")), vec![cx.builtin_at(holder.path())]);
    let otherwise = Expr::Object(vec![Property::Value(key, cx.call_builtin(is_extensible, args))]);
    let otherwise = cx.expr(otherwise);
    let object = cx.expr(Expr::Logical(LogicalOp::Or, descriptor, otherwise));
    cx.expr(Expr::Member(Member { object, key }))
}
