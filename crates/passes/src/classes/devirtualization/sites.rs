//! Rewrites the calls, the `new`s and the tests by `instanceof`.

use burnish_analysis::{Dispatch, DispatchKind, InstanceClassId};
use burnish_ir::*;

use super::plan::Plan;
use super::{Callable, Names};
use crate::context::Context;
use crate::rewrite::build::Held;

/// Whether the new form of a site may keep a value in a variable.
pub fn needs_variables(code: &Function, dispatch: &Dispatch) -> bool {
    match dispatch.form {
        DispatchKind::Direct(_) => {
            code[dispatch.site.expr].member().is_some_and(|member| may_be_missing(code, member.object))
        }
        DispatchKind::Virtual(_) | DispatchKind::Mixed(_) | DispatchKind::Instanceof(_) => true,
        DispatchKind::Named(_) | DispatchKind::Forwarded(_) | DispatchKind::New(_) => false,
    }
}

fn may_be_missing(code: &Function, receiver: ExprId) -> bool {
    !matches!(code[receiver], Expr::Super) && code.type_of(receiver).may_be(Kinds::NULLISH)
}

pub fn rewrite_all(cx: &mut Context<'_>, plan: &Plan<'_>, names: &Names, tag: Atom) {
    let edits = plan.sites().map(|dispatch| ((dispatch.function, dispatch.site.expr), &dispatch.form)).collect();
    cx.edit_each(edits, |cx, expr, form| {
        // What a setter returns is not the value of its store.
        if let Expr::Assign { .. } = cx[expr] {
            cx.function_mut().forget_type(expr);
        }
        let (facts, ty) = (cx.function().heap_facts(expr), cx.type_of(expr));
        let (subject, mut args, annotations) = match cx[expr].clone() {
            Expr::Call(call) if let Callee::Method(member) = call.callee => {
                (member.object, call.args, call.annotations)
            }
            Expr::New(new) => (new.callee, new.args, new.annotations),
            Expr::Member(member) => (member.object, Vec::new(), Annotations::empty()),
            Expr::Assign { target: Target::Member(member), value, .. } => {
                (member.object, vec![value], Annotations::empty())
            }
            Expr::Binary(_, left, right) => (left, vec![right], Annotations::empty()),
            _ => unreachable!("no other expression is a site"),
        };
        let mut steps = Vec::new();
        let value = match *form {
            &DispatchKind::Direct(callee) => {
                let receiver = checked_receiver(cx, subject, tag, &mut steps);
                call_directly(cx, names.functions[&callee], receiver, args)
            }
            &DispatchKind::Named(callee) => call_directly(cx, names.functions[&callee], subject, args),
            DispatchKind::Forwarded(callee) => {
                steps.push(subject);
                let receiver = args.remove(0);
                names.functions[callee].call(cx, receiver, args)
            }
            DispatchKind::Virtual(cases) => {
                let receiver = cx.hold(subject, &mut steps);
                steps.push(load_tag(cx, receiver, tag));
                let args: Vec<Held> = args.into_iter().map(|arg| cx.hold(arg, &mut steps)).collect();
                let cases: Vec<_> = cases.chunk_by(|a, b| a.1 == b.1).map(|group| group[group.len() - 1]).collect();
                choose(cx, names, &cases, (receiver.present(), &args), tag)
            }
            DispatchKind::Mixed(cases) => {
                let (receiver, key) = (cx.hold(subject, &mut steps), cx[expr].member().expect("it is a load").key);
                let load = cx.plain_load(receiver.present(), key);
                cases.iter().fold(load, |otherwise, &(class, getter)| {
                    let class_tag = load_tag(cx, receiver, tag);
                    let (test, object) =
                        (cx.binary(BinaryOp::StrictEq, class_tag, class.index() as f64), cx.again(receiver.present()));
                    let then = names.functions[&getter].call(cx, object, Vec::new());
                    cx.expr(Expr::Conditional { test, then, otherwise })
                })
            }
            DispatchKind::New(class) => {
                steps.push(subject);
                let factory = Callee::Value(cx.read(names.factories[class]));
                cx.call(factory, args)
            }
            DispatchKind::Instanceof(classes) => {
                let tested = cx.hold(subject, &mut steps);
                steps.append(&mut args);
                test_class(cx, tested, classes, tag)
            }
        };
        let is_singleton =
            matches!(*form, &DispatchKind::New(class) if plan.dispatches.classes[class].has_one_instance);
        if let Expr::Call(call) = &mut cx[value] {
            // Once its factory is inlined, the analysis sees that there is only one such literal.
            call.annotations = if is_singleton { annotations | Annotations::MEANT_TO_INLINE } else { annotations };
        }
        cx.function_mut().set_type(value, ty);
        cx.function_mut()
            .set_heap_facts(value, HeapFacts { writes: facts.writes, ..HeapFacts::default() }.with_value_of(facts));
        steps.push(value);
        cx.replace_with_sequence(expr, steps);
    });
}

/// A load of the class tag. On `null` or `undefined` it throws, as the look-up of a method would have.
fn load_tag(cx: &mut Context<'_>, object: Held, tag: Atom) -> ExprId {
    let load = cx.plain_load(object, Key::Name(tag));
    cx.prove(load, Proved::CONSTANT);
    load
}

fn checked_receiver(cx: &mut Context<'_>, receiver: ExprId, tag: Atom, steps: &mut Vec<ExprId>) -> ExprId {
    if !may_be_missing(cx.function(), receiver) {
        return receiver;
    }
    let held = cx.hold(receiver, steps);
    steps.push(load_tag(cx, held, tag));
    cx.again(held.present())
}

fn call_directly(cx: &mut Context<'_>, callee: Callable, receiver: ExprId, args: Vec<ExprId>) -> ExprId {
    if let Expr::Super = cx[receiver] {
        let owner = cx.bindings().receiver_owner(cx.program(), cx.id());
        let early = cx.program().functions[owner].kind == FunctionKind::DerivedConstructor;
        cx.replace(receiver, Expr::This { early });
    }
    callee.call(cx, receiver, args)
}

/// A binary search on the tag. Each case pairs a callee with the last class that dispatches to it.
fn choose(
    cx: &mut Context<'_>,
    names: &Names,
    cases: &[(InstanceClassId, FuncId)],
    (receiver, args): (Held, &[Held]),
    tag: Atom,
) -> ExprId {
    if let [(_, callee)] = cases {
        let (receiver, args) = (cx.again(receiver), args.iter().map(|&arg| cx.again(arg)).collect());
        return names.functions[callee].call(cx, receiver, args);
    }
    let (low, high) = cases.split_at(cases.len() / 2);
    let class = load_tag(cx, receiver, tag);
    cx.function_mut().set_type(class, Type::of(Kinds::INT32));
    let test = cx.binary(BinaryOp::Le, class, low[low.len() - 1].0.index() as f64);
    let [then, otherwise] = [low, high].map(|cases| choose(cx, names, cases, (receiver, args), tag));
    cx.expr(Expr::Conditional { test, then, otherwise })
}

/// `instanceof`, as a test that the tag is in the range of `classes`. An object with no tag fails both comparisons.
fn test_class(cx: &mut Context<'_>, tested: Held, classes: &[InstanceClassId], tag: Atom) -> ExprId {
    let (first, last) =
        classes.iter().fold((usize::MAX, 0), |(low, high), it| (low.min(it.index()), high.max(it.index())));
    let mut tests = Vec::new();
    if !tested.ty.is(Kinds::ANY_OBJECT | Kinds::NULL) {
        tests.push(if tested.ty.is(Kinds::ANY_OBJECT | Kinds::NULLISH) {
            cx.compare(tested.symbol, BinaryOp::StrictNe, Value::Undefined)
        } else {
            cx.has_typeof(tested.symbol, "object")
        });
    }
    if tested.ty.may_be(Kinds::NULL) {
        tests.push(cx.compare(tested.symbol, BinaryOp::StrictNe, Value::Null));
    }
    let object =
        Held { ty: Type::of(Kinds::OBJECT), facts: HeapFacts { kinds: Kinds::OBJECT, ..tested.facts }, ..tested };
    let bounds =
        if first == last { &[(BinaryOp::StrictEq, first)][..] } else { &[(BinaryOp::Ge, first), (BinaryOp::Le, last)] };
    for &(op, bound) in bounds {
        let class = load_tag(cx, object, tag);
        cx.function_mut().set_type(class, Type::of(Kinds::INT32 | Kinds::UNDEFINED));
        tests.push(cx.binary(op, class, bound as f64));
    }
    cx.all_of(tests)
}
