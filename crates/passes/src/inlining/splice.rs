//! Putting a copy of a callee's body in the place of a call.

use burnish_analysis::{Place, Role, Site, Traits};
use burnish_ir::shape::*;
use burnish_ir::*;

use super::decide::{nodes_copied, obstacle_in_body};
use crate::context::Context;
use crate::rewrite::statements::Destination;

/// A longer body is not made into an expression, which would nest once for each `if`.
const MOST_BRANCHES: usize = 16;

/// Whether a body has only expressions, `return`s and such `if`s as a conditional operator can stand for.
pub fn is_expression(callee: &Function) -> bool {
    /// The statements after an `if` that has a `return` move into its arms, so at most one arm may reach them.
    fn fits(code: &Function, block: BlockId, is_followed: bool, budget: &mut usize) -> bool {
        code[block].iter().enumerate().all(|(index, &stmt)| match code[stmt] {
            Stmt::Expr(_) | Stmt::Return(_) => true,
            Stmt::If { then, otherwise, .. } if *budget > 0 => {
                *budget -= 1;
                let is_followed = is_followed || index + 1 < code[block].len();
                let goes_on = |arm: BlockId| is_followed && !ends_abruptly(code, &code[arm]);
                !(goes_on(then) && goes_on(otherwise) && has_return(code, stmt))
                    && [then, otherwise].into_iter().all(|arm| fits(code, arm, goes_on(arm), budget))
            }
            _ => false,
        })
    }
    fits(callee, callee.body, false, &mut { MOST_BRANCHES })
}

fn has_return(code: &Function, stmt: StmtId) -> bool {
    any_stmt_in(code, stmt, &|stmt| matches!(stmt, Stmt::Return(_)))
}

pub fn in_place(cx: &mut Context<'_>, call: ExprId, callee: FuncId, place: Place) {
    let (mut items, body) = instantiate(cx, call, callee, place);
    items.push(expression_of(cx, &body));
    cx.replace_with_sequence(call, items);
}

fn expression_of(cx: &mut Context<'_>, stmts: &[StmtId]) -> ExprId {
    let mut items = Vec::new();
    for (index, &stmt) in stmts.iter().enumerate() {
        let returns = has_return(cx.function(), stmt);
        items.push(match cx[stmt] {
            Stmt::Expr(expr) | Stmt::Return(Some(expr)) => expr,
            Stmt::If { test, then, otherwise } => {
                let [then, otherwise] = [then, otherwise].map(|arm| {
                    let goes_on = returns && !ends_abruptly(cx.function(), &cx[arm]);
                    let stmts = [&cx[arm][..], if goes_on { &stmts[index + 1..] } else { &[] }].concat();
                    expression_of(cx, &stmts)
                });
                cx.expr(Expr::Conditional { test, then, otherwise })
            }
            _ => cx.expr(Expr::UNDEFINED),
        });
        if returns {
            return cx.sequence(items);
        }
    }
    items.push(cx.expr(Expr::UNDEFINED));
    cx.sequence(items)
}

pub fn as_statements(
    cx: &mut Context<'_>,
    call: ExprId,
    callee: FuncId,
    place: Place,
    destination: Destination,
    out: &mut Vec<StmtId>,
) {
    let copy = instantiate(cx, call, callee, place);
    deliver(cx, copy, destination, out);
}

/// Like [`as_statements`], for code that no call names: a constructor, or the initializer of a field.
pub fn on_receiver(
    cx: &mut Context<'_>,
    (new, callee): (ExprId, FuncId),
    (receiver, args): (SymbolId, Vec<ExprId>),
    place: Place,
    destination: Destination,
    out: &mut Vec<StmtId>,
) {
    let copy = copy_body(cx, (new, callee), (Some(receiver), args), false, place);
    deliver(cx, copy, destination, out);
}

fn deliver(
    cx: &mut Context<'_>,
    (bindings, mut stmts): (Vec<ExprId>, Vec<StmtId>),
    destination: Destination,
    out: &mut Vec<StmtId>,
) {
    out.extend(bindings.into_iter().map(|binding| cx.expr_stmt(binding)));
    if !ends_abruptly(cx.function(), &stmts) {
        stmts.push(cx.stmt(Stmt::Return(None)));
    }
    let (label, body) = (cx.label(), cx.block(stmts));
    if !matches!(destination, Destination::Return) {
        redirect_returns(cx, body, label, destination);
    }
    out.push(cx.stmt(Stmt::Block { label: Some(label), body }));
}

fn declared_variable(cx: &Context<'_>, stmt: StmtId) -> Option<(Name, FuncId)> {
    let Stmt::Function(name, function) = cx[stmt] else { return None };
    (cx.symbol(name.symbol()?).kind == SymbolKind::Var).then_some((name, function))
}

pub fn redirect_returns(cx: &mut Context<'_>, block: BlockId, label: LabelId, destination: Destination) {
    let mut stmts = Vec::new();
    for stmt in cx.take_block(block) {
        if let Stmt::Return(value) = cx[stmt] {
            let value = value.unwrap_or_else(|| cx.expr(Expr::UNDEFINED));
            stmts.push(destination.deliver(cx, value));
            cx[stmt] = Stmt::Break(label);
        }
        let mut inner = Vec::new();
        blocks_of(&cx[stmt], |block| inner.push(block));
        inner.into_iter().for_each(|block| redirect_returns(cx, block, label, destination));
        stmts.push(stmt);
    }
    cx[block] = stmts;
}

/// Copies the function that a call or a getter runs. Returns the steps that set up its variables, and its statements.
pub fn instantiate(cx: &mut Context<'_>, call: ExprId, id: FuncId, place: Place) -> (Vec<ExprId>, Vec<StmtId>) {
    let (args, is_named) = match &cx[call] {
        Expr::Call(call) => (call.args.clone(), cx.model().callee(&call.callee).is_some()),
        _ => (Vec::new(), false),
    };
    let (lookup, receiver) = evaluate_callee(cx, call, is_named);
    let (stores, stmts) = copy_body(cx, (call, id), (receiver, args), is_named, place);
    ([lookup, stores].concat(), stmts)
}

fn copy_body(
    cx: &mut Context<'_>,
    (call, id): (ExprId, FuncId),
    (receiver, mut args): (Option<SymbolId>, Vec<ExprId>),
    is_named: bool,
    place: Place,
) -> (Vec<ExprId>, Vec<StmtId>) {
    let callee = &cx.program().functions[id];
    let rest = callee.rest.clone().map(|target| Element { target, default: None });
    let (params, body, is_arrow) = (callee.params.clone(), callee.body, callee.kind == FunctionKind::Arrow);
    // A variable that may be read before it is set must not keep its value from the last trip.
    let stale = cx.bindings().census(id).uses.iter().filter(|entry| !entry.foreign && entry.early && place.loops > 0);
    let stale: Vec<SymbolId> =
        stale.map(|entry| entry.symbol).filter(|&symbol| cx.symbol(symbol).kind == SymbolKind::Var).collect();

    let callbacks: Vec<usize> =
        (0..params.len().min(args.len())).filter(|&at| is_small_callback(cx, &params[at], args[at], place)).collect();

    let shared = shared_variables(cx, id, &args);

    let nodes = nodes_copied(cx, id);
    if nodes == 0 || cx.called_once.contains(&id) {
        cx.credit_move(id);
    }
    cx.spend(place, nodes);

    let share = cx.function().runs(call).share_of(cx.program().functions[id].calls).unwrap_or(1.0);
    let inlined = InlinedCall { site: cx.span_of(call), callee: cx.program().functions[id].span };
    let mut copier = Copier::new(cx, id);
    (copier.share, copier.inlines) = (share, Some(inlined));
    (copier.receiver, copier.forgets_initialization) = (receiver.filter(|_| !is_arrow), !is_named);
    shared.iter().for_each(|&(_, param, variable)| copier.substitute(param, variable));
    let mut params: Vec<Element> = params.into_iter().map(|param| copier.element(param)).collect();
    let rest = rest.map(|rest| copier.element(rest));
    let stale: Vec<SymbolId> = stale.into_iter().map(|symbol| copier.symbol(symbol)).collect();
    let mut stmts = copier.stmts(body);

    for at in callbacks {
        paste_callback(cx, &stmts, &params[at], args[at], place);
    }
    for &(at, ..) in shared.iter().rev() {
        params.remove(at);
        args.remove(at);
    }
    let mut stores = bind(cx, params, rest, args);
    for symbol in stale {
        let undefined = cx.expr(Expr::UNDEFINED);
        stores.push(cx.store(symbol, undefined));
    }
    // A declaration at the top of a function is a store to a variable, made before all else.
    stmts.sort_by_key(|&stmt| declared_variable(cx, stmt).is_none());
    for &stmt in &stmts {
        let Some((name, function)) = declared_variable(cx, stmt) else { break };
        let value = cx.expr(Expr::Function(function));
        cx[stmt] = Stmt::Expr(cx.assign(Target::Name(name), value));
    }
    (stores, stmts)
}

/// The parameters that the caller's own variable can replace, since nothing changes either until the call is over. Each
/// is given as its position, the parameter and the variable. Other passes would need another sweep to find these.
fn shared_variables(cx: &Context<'_>, id: FuncId, args: &[ExprId]) -> Vec<(usize, SymbolId, SymbolId)> {
    let callee = &cx.program().functions[id];
    if callee.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) || !callee.has_simple_params() {
        return Vec::new();
    }
    let stores_nothing = |&&arg: &&ExprId| matches!(cx[arg], Expr::Literal(_) | Expr::Name(_));
    let first = args.len() - args.iter().rev().take_while(stores_nothing).count();
    let shared = |(at, (param, &arg)): (usize, (&Element, &ExprId))| {
        let (Expr::Name(Name::Local(local)), param) = (&cx[arg], param.target.symbol()?) else { return None };
        let is_fixed = cx.usage(param).writes == 1 && cx.model_of(id).is_private(param);
        (is_fixed && !local.early && cx.model().is_private(local.symbol)).then_some((at, param, local.symbol))
    };
    callee.params.iter().zip(args).enumerate().skip(first).filter_map(shared).collect()
}

/// Whether an argument is a function, written in place, that the callee only calls and that could be inlined there.
fn is_small_callback(cx: &Context<'_>, param: &Element, arg: ExprId, place: Place) -> bool {
    let (&Expr::Function(callback), Some(symbol)) = (&cx[arg], param.target.symbol()) else { return false };
    let (usage, function) = (cx.usage(symbol), &cx.program().functions[callback]);
    let site = Site { expr: arg, role: Role::Value, place: place.repeated() };
    let limit = cx.costs.inline_in_loop.max(if usage.calls == 1 { cx.costs.inline_sole_in_loop } else { 0 });
    usage.reads == usage.calls
        && usage.writes == 1
        && !usage.is_captured()
        && cx.bindings().is_live(callback)
        && cx.bindings().census(callback).children.is_empty()
        && cx.bindings().census(callback).size * usage.calls <= limit.min(cx.room(place))
        && !cx.bindings().census(callback).traits.contains(Traits::UNIQUE_SITE)
        && function.own_name.is_none()
        && !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
        && obstacle_in_body(cx, site, callback, false).is_none()
}

/// Puts a copy of the callback at each call of its parameter. There it is plainly in the scope of all that it captures,
/// which could not be proved once it is stored in a variable.
fn paste_callback(cx: &mut Context<'_>, stmts: &[StmtId], param: &Element, arg: ExprId, place: Place) {
    let (id, Expr::Function(callback)) = (cx.id(), cx[arg].clone()) else { unreachable!("a callback is a function") };
    for expr in stmts.iter().flat_map(|&stmt| all_exprs(cx.function(), stmt)).collect::<Vec<_>>() {
        if let Expr::Call(call) = &cx[expr]
            && let Callee::Value(callee) = call.callee
            && cx[callee].symbol() == param.target.symbol()
        {
            cx.spend(place, cx.deep_size(callback));
            let copy = Copier::new(cx, id).function(callback);
            cx.replace(callee, Expr::Function(copy));
        }
    }
}

/// The steps of evaluating the callee that must still run, and the variable that then holds the receiver.
fn evaluate_callee(cx: &mut Context<'_>, call: ExprId, is_named: bool) -> (Vec<ExprId>, Option<SymbolId>) {
    let Some(&Member { object, key }) = cx[call].member() else {
        let Expr::Call(call) = &cx[call] else { unreachable!("only calls and getters are inlined") };
        let (Callee::Value(callee), false) = (&call.callee, is_named) else { return (Vec::new(), None) };
        return (vec![*callee], None);
    };
    let (name, may_be_missing) = (cx.intern("self"), cx.type_of(object).may_be(Kinds::NULLISH));
    let (receiver, ty, facts) = (cx.temporary(name), cx.type_of(object), cx.function().heap_facts(object));
    let mut steps = vec![cx.store(receiver, object)];
    if may_be_missing {
        // This fails as the look-up would have. No object that the heap analysis follows has an accessor at an index.
        let key = if matches!(cx[call], Expr::Call(_)) { key } else { Key::Computed(cx.literal(0.0)) };
        let check = Member { object: cx.read(receiver), key };
        cx.function_mut().set_type(check.object, ty);
        cx.function_mut().set_heap_facts(check.object, HeapFacts::default().with_value_of(facts));
        let check = cx.expr(Expr::Member(check));
        cx.function_mut()
            .set_heap_facts(check, HeapFacts { proved: Proved::PLAIN | Proved::CONSTANT, ..HeapFacts::default() });
        steps.push(check);
    }
    (steps, Some(receiver))
}

/// The stores that bind `args` to `params`. All arguments run before any default or pattern does.
fn bind(cx: &mut Context<'_>, mut params: Vec<Element>, rest: Option<Element>, mut args: Vec<ExprId>) -> Vec<ExprId> {
    let mut extra = args.split_off(params.len().min(args.len()));
    args.resize_with(params.len(), || cx.expr(Expr::UNDEFINED));
    if let Some(rest) = rest {
        params.push(rest);
        args.push(cx.expr(Expr::Array(std::mem::take(&mut extra))));
    }
    let (mut stores, mut later) = (Vec::new(), Vec::new());
    for (param, arg) in params.into_iter().zip(args) {
        if let Element { target: target @ Target::Name(_), default: None } = param {
            stores.push(cx.assign(target, arg));
        } else {
            let given = cx.temporary_for(arg);
            stores.push(cx.store(given, arg));
            later.push(cx.assign_element(param, given));
        }
    }
    [stores, extra, later].concat()
}
