//! Part of `spread-lowering`: an array literal that is spread is replaced by its elements.
//!
//! ```js
//! draw(...[x, y], color)   →   draw(x, y, color)
//! ```
//!
//! The literal must have no holes.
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
