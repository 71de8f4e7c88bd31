//! Part of `spread-lowering`: a literal that is spread is replaced by its contents.
//!
//! ```js
//! draw(...[x, y], color)   →   draw(x, y, color)
//! { id, ...{ x, y } }      →   { id, x, y }
//! ```
//!
//! An array must have no holes, and an object only named values.
//!
//! **Sound** because it is done only where the file leaves array iteration alone, and the elements are evaluated
//! in the same order.
//!
//! **Pays** by an array and an iterator. Inlining leaves this shape where a function forwards its rest parameter.

use burnish_ir::shape::dense_elements;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::queries::{list_mut, list_of};

/// A call with very many arguments needs as many registers.
const LONGEST: usize = 32;

pub fn run(cx: &mut Context<'_>) {
    for site in cx.sites() {
        let Some(items) =
            list_of(&cx[site.expr]).filter(|items| items.iter().any(|&item| spread_literal(cx, item).is_some()))
        else {
            continue;
        };
        let items = items.to_vec();
        if cx.facts.trust.array_iteration_is_intact() && cx.rewrite(site.expr, "flattened a spread in {}") {
            let flat = items.into_iter().flat_map(|item| flatten(cx, item)).collect();
            *list_mut(&mut cx[site.expr]) = flat;
        }
    }
}

pub fn in_objects(cx: &mut Context<'_>) {
    for site in cx.sites() {
        let Expr::Object(properties) = &cx[site.expr] else { continue };
        let is_named = |property: &Property| matches!(property, Property::Value(Key::Name(_), _));
        let contents = |property: &Property| match *property {
            Property::Spread(source) if let Expr::Object(inner) = &cx[source] => {
                inner.iter().all(is_named).then_some(inner)
            }
            _ => None,
        };
        if properties.iter().any(|it| contents(it).is_some()) {
            let flat = properties.iter().flat_map(|it| contents(it).map_or(std::slice::from_ref(it), |inner| inner));
            let flat = Expr::Object(flat.copied().collect());
            if cx.rewrite(site.expr, "flattened a spread in {}") {
                cx[site.expr] = flat;
            }
        }
    }
}

/// For `...(a, b, [c, d])`, the steps before the literal and its elements.
fn spread_literal<'c>(cx: &'c Context<'_>, item: ExprId) -> Option<(&'c [ExprId], &'c [ExprId])> {
    let Expr::Spread(operand) = &cx[item] else { return None };
    let steps = if let Expr::Sequence(steps) = &cx[*operand] { &steps[..] } else { std::slice::from_ref(operand) };
    let (&literal, before) = steps.split_last()?;
    let elements = dense_elements(cx.function(), literal)?;
    (elements.len() <= LONGEST && (before.is_empty() || !elements.is_empty())).then_some((before, elements))
}

fn flatten(cx: &mut Context<'_>, item: ExprId) -> Vec<ExprId> {
    let Some((before, elements)) = spread_literal(cx, item) else { return vec![item] };
    let (before, mut elements) = (before.to_vec(), elements.to_vec());
    if let Some(first) = elements.first_mut() {
        *first = cx.sequence([before, vec![*first]].concat());
    }
    elements
}
