//! `destructuring`: a pattern over a literal becomes plain stores.
//!
//! ```js
//! [a, b] = [b, a + b];             →   t = [b, a + b]; a = t[0]; b = t[1];    // and `t` is then scalarized
//! ({ x, y = 1 } = { x: n });       →   t = { x: n }; x = t.x; u = t.y; y = u === void 0 ? 1 : u;
//! ```
//!
//! With the heap analysis, this also covers object patterns over any value, flat array patterns over a non-escaping
//! array, and the patterns of loop heads and of parameters. The only rest element that it takes is that of such an
//! array pattern, if the array has no holes.
//!
//! **Sound** because the literal is still built first and each item is then read, defaulted and stored in the same
//! order. An array is read by index, or sliced, only if the file leaves array iteration alone, and nothing else can
//! reach it.
//!
//! **Pays** many times over: an iterator, its results and the literal itself all go.

use burnish_analysis::{Role, Stored};
use burnish_ir::shape::{dense_elements, outcomes};
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::build::Held;
use crate::rewrite::queries::has_plain_parameters;
use crate::signatures::rewriter::split_parameter;

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    if cx.facts.knows_heap {
        unpack(cx);
    }
    for site in cx.sites().filter(|site| site.role == Role::Unused && site.place.is_open()) {
        if let Expr::Assign { op: AssignOp::Plain, target, value } = &cx[site.expr]
            && let Some(items) = items_of(cx, target, *value)
            && let value = *value
            && cx.rewrite(site.expr, "replaced a pattern by plain stores")
        {
            let mut stores = Vec::new();
            let source = cx.hold(value, &mut stores);
            for (item, element) in items {
                let value = read_item(cx, source, item);
                let given = cx.temporary_for(value);
                stores.extend([cx.store(given, value), cx.assign_element(element, given)]);
            }
            cx.replace_with_sequence(site.expr, stores);
        }
    }
}

enum Item {
    Index(usize),
    Property(Atom),
    PastTheEnd,
    /// The elements from this position on.
    Rest(usize),
}

fn read_item(cx: &mut Context<'_>, source: Held, item: Item) -> ExprId {
    let key = match item {
        Item::Index(index) => Key::Computed(cx.literal(index as f64)),
        Item::Property(name) => Key::Name(name),
        Item::PastTheEnd => return cx.expr(Expr::UNDEFINED),
        Item::Rest(start) => {
            let start = cx.literal(start as f64);
            return cx.call_method(source, "slice", vec![start]);
        }
    };
    let object = cx.again(source);
    cx.expr(Expr::Member(Member { object, key }))
}

fn items_of(cx: &Context<'_>, target: &Target, value: ExprId) -> Option<Vec<(Item, Element)>> {
    let mut sources = Vec::new();
    match target {
        // Nothing may run between the reads, since an iterator that has passed the end stays there.
        Target::Array(pattern)
            if pattern.rest.as_ref().is_none_or(|rest| {
                rest.symbol().is_some()
                    && cx.function().is_proved(value, Proved::DENSE)
                    && cx.model().can_call_array_method("slice")
            }) && cx.model().is_non_escaping_array(value)
                && !matches!(cx[value], Expr::Array(_))
                && is_flat(cx, pattern) =>
        {
            let elements = pattern.elements.iter().enumerate();
            let rest = pattern
                .rest
                .clone()
                .map(|target| (Item::Rest(pattern.elements.len()), Element { target, default: None }));
            Some(
                elements
                    .filter_map(|(index, element)| Some((Item::Index(index), element.clone()?)))
                    .chain(rest)
                    .collect(),
            )
        }
        Target::Array(pattern) if pattern.rest.is_none() && cx.facts.trust.array_iteration_is_intact() => {
            outcomes(cx.function(), value, &mut sources);
            let lengths: Vec<usize> = sources
                .into_iter()
                .map(|source| Some(dense_elements(cx.function(), source)?.len()))
                .collect::<Option<_>>()?;
            let item = |index: usize| match lengths.iter().filter(|&&length| index < length).count() {
                0 => Some(Item::PastTheEnd),
                count => (count == lengths.len()).then_some(Item::Index(index)),
            };
            let elements =
                pattern.elements.iter().enumerate().filter_map(|(index, element)| Some((index, element.clone()?)));
            elements.map(|(index, element)| Some((item(index)?, element))).collect()
        }
        Target::Object(pattern)
            if pattern.rest.is_none()
                && !pattern.properties.is_empty()
                && (cx.facts.knows_heap || holds_literal(cx, value)) =>
        {
            // A member as the target is worked out before the property is read.
            let item = |(key, element): &(Key, Element)| match (*key, &element.target) {
                (Key::Name(name), Target::Name(_) | Target::Object(_) | Target::Array(_)) => {
                    Some((Item::Property(name), element.clone()))
                }
                _ => None,
            };
            pattern.properties.iter().map(item).collect()
        }
        _ => None,
    }
}

fn is_flat(cx: &Context<'_>, pattern: &ArrayPattern) -> bool {
    let is_plain = |element: &Element| {
        element.target.symbol().is_some() && element.default.is_none_or(|default| cx[default].literal().is_some())
    };
    pattern.elements.iter().flatten().next().is_some() && pattern.elements.iter().flatten().all(is_plain)
}

/// Moves the patterns of parameters and of loop heads into assignments, where they can be lowered.
fn unpack(cx: &mut Context<'_>) {
    let (id, function) = (cx.id(), cx.function());
    let is_pattern = |target: &Target| matches!(target, Target::Array(_) | Target::Object(_));
    // Test runners read the patterns from a function's text, to learn which fixtures it wants.
    let is_unread = function.is(FunctionFlags::NON_ESCAPING) || cx.bindings().is_only_called(cx.program(), id);
    let can_move = is_unread
        && !function.is(FunctionFlags::GENERATOR)
        && function.arguments.is_none()
        && function.params.iter().all(|param| param.default.is_none());
    if can_move
        && function.params.iter().any(|param| is_pattern(&param.target))
        && has_plain_parameters(cx, id)
        && cx.rewrite(id, "moved the patterns of {} into its body")
    {
        let mut stores = Vec::new();
        for position in 0..cx.function().params.len() {
            if is_pattern(&cx.function().params[position].target) {
                let name = cx.intern("given");
                let (old, given) = split_parameter(cx, position, name, 1);
                cx.function_mut().params[position].default = old.default;
                stores.push(assign_stmt(cx, old.target, given[0]));
            }
        }
        cx.prepend(stores);
    }
    cx.rewrite_stmts(|cx, stmt, _| {
        let Stmt::ForEach(each) = &cx[stmt] else { return None };
        let ForEach { target, body, .. } =
            (each.declares.is_none() && is_pattern(&each.target)).then(|| (**each).clone())?;
        cx.rewrite(stmt, "moved a pattern into its loop").then(|| {
            let name = cx.intern("item");
            let item = cx.temporary(name);
            let stmts = [vec![assign_stmt(cx, target, item)], cx.unwrap_block(body)].concat();
            let body = cx.block(stmts);
            if let Stmt::ForEach(each) = &mut cx[stmt] {
                (each.target, each.body) = (Target::Name(Name::initialized(item)), body);
            }
            vec![stmt]
        })
    });
    cx.commit();
}

fn assign_stmt(cx: &mut Context<'_>, target: Target, given: SymbolId) -> StmtId {
    let store = cx.assign_element(Element { target, default: None }, given);
    cx.expr_stmt(store)
}

/// Whether the value is an object literal, or a variable that is given one. Only the profit depends on this.
fn holds_literal(cx: &Context<'_>, value: ExprId) -> bool {
    let private = cx[value].symbol().filter(|&symbol| cx.model().is_private(symbol));
    let stored = private.and_then(|symbol| cx.bindings().only_definition(cx.program(), symbol));
    let mut sources = Vec::new();
    outcomes(
        cx.function(),
        if let Some(Stored::Expr(stored)) = stored.map(|store| store.stores) { stored } else { value },
        &mut sources,
    );
    sources.into_iter().all(|source| matches!(cx[source], Expr::Object(_)))
}
