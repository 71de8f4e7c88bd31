//! Part of `class-simplification`: a `defineProperty` that does the same as a store becomes a store. Of two stores in a
//! row to one field of `this`, the later takes the place of the earlier.
//!
//! ```js
//! if ("x" in this) Object.defineProperty(this, "x", { value: void 0, writable: true, … });
//! else this.x = void 0;                                                      →   this.x = x;
//! this.x = x;
//! ```
//!
//! A constructor's definition with other attributes becomes a store too, if no code can observe them, and
//! `hasOwnProperty` of a field that is always there becomes `true`. That undoes Babel's loose private fields.
//!
//! **Sound** because the heap analysis proves an ordinary, non-escaping object with no accessor or special attribute in
//! the way, and that it is not frozen, sealed or made non-extensible. A value moves up to an earlier store only over
//! other such stores, which read no property, and the keys keep their order.
//!
//! **Pays** by a test or a call for each field of each object, and because the constructor then only stores its
//! arguments.

use burnish_analysis::{Effect, PlainReflection, Role, Site, Traits};
use burnish_ir::shape::expr_of;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::queries::assigned_variable;

/// How many stores in a row are compared.
const LONGEST_RUN: usize = 64;
/// The largest function that is inlined because it calls `hasOwnProperty` with a key that its caller passes.
const LARGEST_CHECK: u32 = 30;

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.knows_heap {
        return;
    }
    for site in cx.sites().filter(|site| site.role == Role::Unused) {
        if let Expr::Conditional { test, then, otherwise } = cx[site.expr]
            && is_choice_of_spelling(cx, test, without_literal(cx, then), without_literal(cx, otherwise))
            && cx.rewrite(site.expr, "turned the definition of a property into a store")
        {
            cx.replace_with(site.expr, otherwise);
        }
    }
    cx.rewrite_stmts(|cx, stmt, _| {
        let Stmt::If { test, then, otherwise } = cx[stmt] else { return None };
        let (&[define], &[store]) = (&cx[then][..], &cx[otherwise][..]) else { return None };
        let is_choice =
            is_choice_of_spelling(cx, test, expr_of(cx.function(), define)?, expr_of(cx.function(), store)?);
        (is_choice && cx.rewrite(stmt, "turned the definition of a property into a store")).then(|| vec![store])
    });
    cx.commit();
    if cx.census().traits.contains(Traits::RECEIVER) {
        cx.rewrite_blocks(|cx, _, stmts, out| stmts.iter().for_each(|&stmt| push_or_merge(cx, stmt, out)));
    }
}

/// Turns into plain accesses the property definitions and own-property tests that the heap analysis has listed.
pub fn lower_reflection(cx: &mut Context<'_>) {
    let found = std::mem::take(&mut cx.heap_report.summary.reflection);
    let edits = cx.edits;
    cx.edit_each(found.into_iter().map(|(id, call, plain)| ((id, call), plain)).collect(), |cx, call, plain| {
        let (PlainReflection::Store { object, name, .. } | PlainReflection::Owned { object, name }) = plain;
        let Some(&Member { object: callee, .. }) =
            cx[call].member().filter(|_| !cx.model().holds_kept(Part::Expr(&call)))
        else {
            return;
        };
        if !cx.rewrite(call, "turned {} into a plain access") {
            return;
        }
        let member = Member { object: *object, key: Key::Name(cx.intern(name)) };
        let steps = match *plain {
            PlainReflection::Store { value, .. } => vec![callee, cx.assign(Target::Member(member), value)],
            // The load fails where the call would have.
            PlainReflection::Owned { .. } => vec![callee, cx.expr(Expr::Member(member)), cx.literal(true)],
        };
        cx.prove(steps[1], Proved::PLAIN);
        cx.replace_with_sequence(call, steps);
    });
    // The rest of the heap report is stale: it has these objects as reflected on, and lacks the new fields.
    if cx.commit() || cx.edits != edits {
        cx.facts.renamed_fields(std::iter::empty());
        cx.heap_report = Default::default();
    }
}

/// Whether a small callee calls `hasOwnProperty` with a key that this call passes as a constant string.
pub fn is_worth_inlining(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    let (Expr::Call(call), model, census) = (&cx[site.expr], cx.model_of(callee), cx.bindings().census(callee)) else {
        return false;
    };
    let is_constant = |key: ExprId| {
        let at = model
            .function
            .params
            .iter()
            .position(|param| param.target.symbol().is_some_and(|it| model.function[key].symbol() == Some(it)));
        at.and_then(|at| call.args.get(at))
            .is_some_and(|&arg| matches!(cx.model().constant(arg), Some(Value::String(_))))
    };
    let asks = |inner: &Site| {
        let Some((method, _, &[_, key])) = shape::method_call(model.function, inner.expr) else { return false };
        let name = model.function[method].member().map(|member| member.key);
        let is_named_so = matches!(name, Some(Key::Name(name)) if &cx.program().atoms[name] == "hasOwnProperty");
        (is_named_so || model.builtin(method).is_some_and(|it| it.path().ends_with(".hasOwnProperty")))
            && is_constant(key)
    };
    census.size <= LARGEST_CHECK && cx.facts.knows_heap && census.outline.exprs.iter().any(asks)
}

/// `x` for `(x, literal)`, and otherwise `expr` itself. The value of `expr` must be unused.
fn without_literal(cx: &Context<'_>, expr: ExprId) -> ExprId {
    match cx[expr] {
        Expr::Sequence(ref items) if items.len() == 2 && cx[items[1]].literal().is_some() => items[0],
        _ => expr,
    }
}

fn is_same(code: &Function, a: ExprId, b: ExprId) -> bool {
    match (&code[a], &code[b]) {
        (Expr::Literal(a), Expr::Literal(b)) => a == b,
        (Expr::This { early: false }, Expr::This { early: false }) => true,
        _ => assigned_variable(code, a).is_some_and(|symbol| assigned_variable(code, b) == Some(symbol)),
    }
}

/// Whether the parts form `key in object ? Object.defineProperty(object, key, { value, … }) : object[key] = value`.
fn is_choice_of_spelling(cx: &Context<'_>, test: ExprId, define: ExprId, store: ExprId) -> bool {
    let code = cx.function();
    let (&Expr::Binary(BinaryOp::In, key, object), Expr::Call(call)) = (&code[test], &code[define]) else {
        return false;
    };
    let Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), value } = code[store] else { return false };
    let &[holder, defined, descriptor] = &call.args[..] else { return false };
    let names_key = match (member.key, code[key].literal()) {
        (Key::Name(name), Some(Value::String(text))) => text == &cx.program().atoms[name],
        (Key::Computed(other), Some(_)) => is_same(code, key, other),
        _ => false,
    };
    code.is_proved(define, Proved::ASSIGNABLE)
        && names_key
        && [(object, holder), (object, member.object), (key, defined)].into_iter().all(|(a, b)| is_same(code, a, b))
        && ordinary_value(cx, descriptor).is_some_and(|given| is_same(code, given, value))
}

/// The value of a descriptor that grants all three attributes.
fn ordinary_value(cx: &Context<'_>, descriptor: ExprId) -> Option<ExprId> {
    let Expr::Object(properties) = &cx[descriptor] else { return None };
    let field = |wanted: &str| {
        properties.iter().find_map(|property| match *property {
            Property::Value(Key::Name(name), value) if &cx.program().atoms[name] == wanted => Some(value),
            _ => None,
        })
    };
    let grants = |name| field(name).is_some_and(|value| cx[value].literal() == Some(&true.into()));
    field("value")
        .filter(|_| properties.len() == 4 && ["enumerable", "configurable", "writable"].into_iter().all(grants))
}

/// The key and the value of `this.key = value`, if that only stores.
fn own_store(cx: &Context<'_>, stmt: StmtId) -> Option<(Atom, ExprId)> {
    let store = expr_of(cx.function(), stmt).filter(|&store| cx.function().is_proved(store, Proved::PLAIN))?;
    let Expr::Assign { op: AssignOp::Plain, target: Target::Member(Member { object, key: Key::Name(name) }), value } =
        cx[store]
    else {
        return None;
    };
    let is_inert = cx.model().of(value).can_drop() && !may_read_a_field(cx, value);
    (matches!(cx[object], Expr::This { early: false }) && cx.type_of(object).is(Kinds::OBJECT) && is_inert)
        .then_some((name, value))
}

/// Whether `value` may load a field. The effect model alone will not do: it leaves out the loads of fields that never
/// change once initialized, and the stores being merged are what initializes them.
fn may_read_a_field(cx: &Context<'_>, value: ExprId) -> bool {
    let mut found = cx.model().of(value).flags.intersects(Effect::READS_HEAP);
    cx.function().walk(Part::Expr(&value), &mut |part| {
        let Part::Expr(&expr) = *part else { return };
        found |= match &cx[expr] {
            Expr::New(new) => !new.args.is_empty() || cx.model().builtin(new.callee).is_none(),
            Expr::Binary(op, ..) => *op == BinaryOp::In,
            Expr::Literal(_) | Expr::Name(_) | Expr::Array(_) | Expr::Object(_) | Expr::Function(_) => false,
            Expr::Unary(..) | Expr::Logical(..) | Expr::Conditional { .. } => false,
            _ => true,
        };
    });
    found
}

fn push_or_merge(cx: &mut Context<'_>, stmt: StmtId, out: &mut Vec<StmtId>) {
    let earlier = own_store(cx, stmt).and_then(|(key, value)| {
        let mut run = out.iter().rev().take(LONGEST_RUN).map_while(|&before| own_store(cx, before).zip(Some(before)));
        run.find(|&((other, _), _)| other == key).map(|((_, old), before)| (before, old, value))
    });
    match earlier.filter(|&(_, old, _)| cx.can_delete(old)) {
        Some((before, ..)) if cx.rewrite(stmt, "stored a field's value where the field is made") => {
            let position = out.iter().rposition(|&other| other == before).expect("found above");
            out[position] = stmt;
        }
        _ => out.push(stmt),
    }
}
