//! Makes the plain functions: a copy of each method, constructor and initializer, and a factory for each class.

use std::collections::BTreeMap;

use burnish_analysis::{Constructor, DispatchKind, InstanceClassId};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::plan::{Layer, Plan, callees, can_simplify_params, needs_simple_params, super_call};
use super::{Callable, Names};
use crate::context::Context;
use crate::rewrite::build::append_parameter;
use crate::rewrite::queries::is_simple_parameter;
use crate::signatures::rewriter::{add_receiver, split_parameter};

fn layers_of(cx: &Context<'_>, plan: &Plan<'_>, class: InstanceClassId) -> Vec<Layer> {
    Layer::all_of(cx.program(), &plan.dispatches.classes[class].maker).expect("it was planned so")
}

pub fn name_all(cx: &mut Context<'_>, plan: &Plan<'_>) -> Names {
    let mut names = Names::default();
    let methods = plan.sites().flat_map(|dispatch| {
        let key = cx.program().functions[dispatch.function][dispatch.site.expr].member().map(|member| member.key);
        let name = if let (Some(Key::Name(name)), false) = (key, matches!(dispatch.form, DispatchKind::Forwarded(_))) {
            Some(name)
        } else {
            None
        };
        callees(&dispatch.form).into_iter().map(move |callee| (callee, name))
    });
    let constructors =
        plan.classes().flat_map(|(class, _)| layers_of(cx, plan, class)).flat_map(|it| it.code().collect::<Vec<_>>());
    for (id, name) in methods.chain(constructors.map(|code| (code, None))).collect::<Vec<_>>() {
        names.functions.entry(id).or_insert_with(|| {
            let owner = cx.bindings().info(id).parent.expect("it was planned so");
            let name = name.unwrap_or_else(|| cx.intern("init"));
            let takes_receiver = cx.bindings().uses_receiver(cx.program(), id);
            Callable { variable: cx.variable_of(owner, name), takes_receiver }
        });
    }
    for (class, home) in plan.classes() {
        let name = match &plan.dispatches.classes[class].maker {
            &Constructor::Function(function) => cx.program().functions[function].name,
            Constructor::Class(lineage) => match &cx.program().functions[lineage[0].0][lineage[0].1] {
                Expr::Class(class) => class.name,
                _ => unreachable!("it is a class"),
            },
        };
        let name = if let FunctionName::Known(name) = name { &cx.program().atoms[name] } else { "" };
        let name = format!("make{}", name.replace(|letter: char| !letter.is_ascii_alphanumeric(), ""));
        let name = cx.intern(&name);
        names.factories.insert(class, cx.variable_of(home, name));
    }
    names
}

pub fn make_all(cx: &mut Context<'_>, plan: &Plan<'_>, names: &Names, tag: Atom) {
    let mut by_owner: BTreeMap<FuncId, Vec<(FuncId, Callable)>> = BTreeMap::new();
    names
        .functions
        .iter()
        .for_each(|(&id, &it)| by_owner.entry(cx.symbol(it.variable).owner).or_default().push((id, it)));
    let mut copies = Vec::new();
    for (owner, mut functions) in by_owner {
        functions.sort_unstable_by_key(|entry| entry.0);
        cx.enter(owner);
        copies.extend(functions.into_iter().map(|(id, callable)| (id, declare_copy(cx, id, callable.variable))));
    }
    let mut parents = FxHashMap::default();
    for (class, _) in plan.classes() {
        let layers = std::rc::Rc::<[Layer]>::from(layers_of(cx, plan, class));
        parents.extend(layers.iter().enumerate().filter_map(|(at, it)| Some((it.constructor?, (layers.clone(), at)))));
    }
    for (original, copy) in copies {
        cx.enter(copy);
        if let Some((call, (layers, at))) = super_call(cx.function()).zip(parents.get(&original)) {
            replace_super_call(cx, call, &layers[*at..], names);
        }
        if cx.bindings().info(copy).parent.is_some_and(|owner| needs_simple_params(cx.program(), copy, owner)) {
            if can_simplify_params(cx, original) {
                simplify_params(cx);
            } else {
                cx.function_mut().flags -= FunctionFlags::STRICT;
            }
        }
        cx.commit();
        if names.functions[&original].takes_receiver {
            add_receiver(cx);
        }
        let is_function = cx.program().functions[original].kind != FunctionKind::FieldInitializer;
        if plan.loses_all_runs(original) && is_function && cx.enter(original) {
            let body = cx.function().body;
            cx.take_block(body);
        }
    }
    let tagged = plan.tagged();
    for (class, home) in plan.classes() {
        let tag = tagged.contains(&class).then(|| (tag, Value::from(class.index() as f64)));
        let entries = tag.into_iter().chain(plan.dispatches.classes[class].defaults.iter().cloned()).collect();
        declare_factory(cx, plan, (class, home), entries, names);
    }
}

fn declare(cx: &mut Context<'_>, variable: SymbolId, function: FuncId) {
    let declaration = cx.stmt(Stmt::Function(Name::initialized(variable), function));
    cx.prepend(vec![declaration]);
}

fn declare_copy(cx: &mut Context<'_>, id: FuncId, variable: SymbolId) -> FuncId {
    let (owner, span) = (cx.id(), cx.program().functions[id].span);
    cx.at(span);
    let copy = Copier::new(cx, owner).function(id);
    let function = &mut cx.annotate().functions[copy];
    (function.kind, function.name, function.own_name) = (FunctionKind::Plain, FunctionName::Unobserved, None);
    declare(cx, variable, copy);
    copy
}

/// Moves defaults and patterns into the body.
fn simplify_params(cx: &mut Context<'_>) {
    let mut stmts = Vec::new();
    for at in 0..cx.function().params.len() {
        if !is_simple_parameter(&cx.function().params[at]) {
            let name = cx.intern("given");
            let (old, given) = split_parameter(cx, at, name, 1);
            let store = cx.assign_element(old, given[0]);
            stmts.push(cx.expr_stmt(store));
        }
    }
    cx.prepend(stmts);
}

/// Makes an expression for the new object, each time that it is called.
type Receiver<'r> = &'r dyn Fn(&mut Context<'_>) -> ExprId;

fn define_fields(cx: &mut Context<'_>, layer: &Layer, object: Receiver<'_>, names: &Names, steps: &mut Vec<ExprId>) {
    for &(name, initializer) in &layer.fields {
        let value = match initializer {
            Some(code) => {
                let receiver = object(cx);
                names.functions[&code].call(cx, receiver, Vec::new())
            }
            None => cx.expr(Expr::UNDEFINED),
        };
        let target = Target::Member(Member { object: object(cx), key: Key::Name(name) });
        let store = cx.assign(target, value);
        cx.prove(store, Proved::PLAIN);
        steps.push(store);
    }
}

/// The steps by which the language constructs the first of `layers`. An explicit derived constructor runs its parents'
/// layers and defines its fields itself, at its call of `super`.
fn construct(
    cx: &mut Context<'_>,
    layers: &[Layer],
    object: Receiver<'_>,
    (args, rest): (&[SymbolId], Option<SymbolId>),
    names: &Names,
) -> Vec<ExprId> {
    let ([layer, parents @ ..], mut steps) = (layers, Vec::new()) else { return Vec::new() };
    if layer.constructor.is_none() {
        steps = construct(cx, parents, object, (args, rest), names);
    }
    if layer.constructor.is_none() || parents.is_empty() {
        define_fields(cx, layer, object, names, &mut steps);
    }
    if let Some(constructor) = layer.constructor {
        let (receiver, mut args) = (object(cx), args.iter().map(|&arg| cx.read(arg)).collect::<Vec<_>>());
        args.extend(rest.map(|rest| Expr::Spread(cx.read(rest))).map(|spread| cx.expr(spread)));
        steps.push(names.functions[&constructor].call(cx, receiver, args));
    }
    steps
}

fn replace_super_call(cx: &mut Context<'_>, call: ExprId, layers: &[Layer], names: &Names) {
    let (Expr::Call(given), span, mut steps) = (cx[call].clone(), cx.span_of(call), Vec::new()) else {
        unreachable!("it is a call")
    };
    cx.at(span);
    let args: Vec<SymbolId> = given.args.into_iter().map(|arg| cx.hold(arg, &mut steps).symbol).collect();
    let this = |cx: &mut Context<'_>| cx.expr(Expr::This { early: false });
    steps.extend(construct(cx, &layers[1..], &this, (&args, None), names));
    define_fields(cx, &layers[0], &this, names, &mut steps);
    cx.replace_with_sequence(call, steps);
}

fn declare_factory(
    cx: &mut Context<'_>,
    plan: &Plan<'_>,
    (class, home): (InstanceClassId, FuncId),
    entries: Vec<(Atom, Value)>,
    names: &Names,
) {
    let (layers, described) = (layers_of(cx, plan, class), &plan.dispatches.classes[class]);
    let span = match &described.maker {
        &Constructor::Function(function) => cx.program().functions[function].span,
        Constructor::Class(lineage) => cx.program().functions[lineage[0].0].expr_span(lineage[0].1),
    };
    let constructor = layers.iter().find_map(|layer| layer.constructor).map(|code| &cx.program().functions[code]);
    let (count, has_rest) = constructor.map_or((0, false), |code| (code.params.len(), code.rest.is_some()));
    let factory = cx.new_function(FunctionKind::Plain);
    let flags = cx.program().functions[home].flags & FunctionFlags::STRICT;
    cx.annotate().functions[factory].flags = flags;
    cx.enter(home);
    cx.at(span);
    declare(cx, names.factories[&class], factory);
    cx.enter(factory);
    let name = cx.intern("arg");
    let params: Vec<SymbolId> = (0..count).map(|_| append_parameter(cx, name)).collect();
    let rest = has_rest.then(|| append_parameter(cx, name));
    if has_rest {
        cx.function_mut().rest = cx.function_mut().params.pop().map(|last| last.target);
    }
    let literal = Expr::Object(
        entries.into_iter().map(|(name, value)| Property::Value(Key::Name(name), cx.literal(value))).collect(),
    );
    let (literal, object) = (cx.expr(literal), cx.named_temporary("self"));
    cx.prove(literal, Proved::NON_ESCAPING | Proved::NOT_ENUMERATED);
    let mut steps = vec![cx.store(object, literal)];
    steps.extend(construct(cx, &layers, &|cx| cx.read(object), (&params, rest), names));
    let mut stmts: Vec<StmtId> = steps.into_iter().map(|step| cx.expr_stmt(step)).collect();
    let result = cx.read(object);
    stmts.push(cx.stmt(Stmt::Return(Some(result))));
    cx.prepend(stmts);
}
