//! `dead-member-elimination`: a field that no code reads is not made.
//!
//! ```js
//! job = { id: 1, note: "spare" };        job = { id: 1 };
//! job.started = now();              →    now();
//! run(job.id);                           run(job.id);
//! ```
//!
//! This covers the properties of literals, the fields of classes with no parent, and stores. Names that the language
//! looks up itself, such as `value`, `then` and `toJSON`, always stay.
//!
//! **Sound** because the heap analysis has seen all that is done to the object: nothing loads the field, tests for it
//! or enumerates the keys, and no accessor has its name. The side effects of the value are kept.
//!
//! **Pays** by the stores, and in size, also by the functions that only such fields held.

use burnish_analysis::Traits;
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    let unread = std::mem::take(&mut cx.heap_report.unread);
    for group in unread.chunk_by(|a, b| a.0 == b.0) {
        if !cx.enter(group[0].0) || cx.census().traits.contains(Traits::KEPT) {
            continue;
        }
        for &(_, expr, name) in group {
            match cx[expr] {
                Expr::Assign { target: Target::Member(member), value, .. } => drop_store(cx, expr, member, value),
                Expr::Object(_) => drop_property(cx, expr, Key::Name(name)),
                Expr::Class(_) => drop_field(cx, expr, Key::Name(name)),
                _ => {}
            }
        }
    }
}

fn drop_store(cx: &mut Context<'_>, store: ExprId, member: Member, value: ExprId) {
    if cx.function().is_proved(store, Proved::PLAIN)
        && cx.rewrite(store, "removed a store to a field that nothing reads")
    {
        let (object, body) = (member.object, &cx[cx.function().body]);
        let statement = body.iter().position(|&stmt| shape::expr_of(cx.function(), stmt) == Some(store));
        let calls_super = |&stmt: &StmtId| {
            shape::expr_of(cx.function(), stmt)
                .is_some_and(|it| matches!(&cx[it], Expr::Call(call) if matches!(call.callee, Callee::Super)))
        };
        let is_bound_this =
            matches!(cx[object], Expr::This { .. }) && statement.is_some_and(|at| body[..at].iter().any(calls_super));
        cx.replace_with_sequence(store, if is_bound_this { vec![value] } else { vec![object, value] });
    }
}

fn drop_property(cx: &mut Context<'_>, literal: ExprId, key: Key) {
    let Expr::Object(properties) = &cx[literal] else { return };
    let can_go = |property: &Property| match *property {
        Property::Value(own, value) => own == key && cx.can_delete(value),
        Property::Method(own, method) => own == key && !cx.model().holds_kept(Part::Function(&method)),
        _ => false,
    };
    if let Some(index) = properties.iter().position(can_go)
        && cx.rewrite(literal, "removed a property that nothing reads")
        && let Expr::Object(properties) = &mut cx[literal]
    {
        properties.remove(index);
    }
}

fn drop_field(cx: &mut Context<'_>, class: ExprId, key: Key) {
    let Expr::Class(definition) = &cx[class] else { return };
    let can_drop = |initializer: FuncId| {
        let code = &cx.program().functions[initializer];
        let is_droppable =
            |value| cx.model_of(initializer).can_drop(value) && !cx.model().holds_kept(Part::Function(&initializer));
        matches!(code[code.body][..], [only] if matches!(code[only], Stmt::Return(Some(value)) if is_droppable(value)))
    };
    let can_go = |member: &ClassMember| {
        !member.is_static
            && matches!(member.kind, ClassMemberKind::Field(own, value) if own == key && value.is_none_or(can_drop))
    };
    if let Some(index) = definition.members.iter().position(can_go)
        && cx.rewrite(class, "removed a field that nothing reads")
        && let Expr::Class(definition) = &mut cx[class]
    {
        definition.members.remove(index);
    }
}
