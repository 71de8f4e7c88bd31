//! `constant-folding`: an operation whose result is known becomes that result.
//!
//! ```js
//! 60 * 60 + `${1}px`   →   "36001px"
//! (x & 15) < 16        →   true
//! options?.["size"]    →   options.size      // if options is never nullish
//! ```
//!
//! **Sound** because the evaluator follows the specification exactly and gives up where an operation throws or engines
//! may differ, and because the operands that the effect model says must run are kept.
//!
//! **Pays** always, except that -Os keeps an expression that is shorter than its value.

use burnish_analysis::{Role, Site};
use burnish_ir::shape::literal_length;
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    for site in cx.sites() {
        match cx[site.expr] {
            Expr::Literal(_) => {}
            Expr::Name(_) if site.role != Role::Test => {}
            Expr::Template(_) => fold_template(cx, site.expr),
            Expr::Chain(_) => fold_chain(cx, site.expr),
            _ => {
                join_strings(cx, site.expr);
                name_key(cx, site.expr);
                fold(cx, site);
            }
        }
    }
}

fn fold(cx: &mut Context<'_>, Site { expr, role, .. }: Site) {
    let by_type = || {
        // Variables are left to `propagation`, and these operators to `peephole-algebraic`.
        let is_ours = match cx[expr] {
            Expr::Name(_) => role == Role::Test,
            Expr::Logical(..) | Expr::Conditional { .. } | Expr::Sequence(_) => false,
            _ => role != Role::Unused,
        };
        let ty = is_ours.then(|| cx.type_of(expr))?;
        let known = if role == Role::Test { ty.truthiness().map(Value::from) } else { ty.constant() };
        known.filter(|_| cx.can_trim(expr))
    };
    if let Some(value) = evaluate(cx, expr) {
        if cx.rewrite(expr, "folded {}") {
            cx.replace(expr, Expr::Literal(value));
        }
    } else if let Some(value) = by_type()
        && cx.rewrite(expr, "folded {}")
    {
        cx.fold_to(expr, value);
    }
}

fn evaluate(cx: &Context<'_>, expr: ExprId) -> Option<Value> {
    match cx[expr] {
        Expr::Unary(op, operand) => Value::unary(op, cx[operand].literal()?),
        Expr::Binary(op, left, right) => {
            let (left, right) = (cx[left].literal()?, cx[right].literal()?);
            let written = || literal_length(left) + op.text().len() + literal_length(right);
            Value::binary(op, left, right).filter(|value| !cx.costs.for_size || literal_length(value) <= written())
        }
        _ => None,
    }
}

/// `x + "a" + "b"` becomes `x + "ab"`.
fn join_strings(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Binary(BinaryOp::Add, inner, last) = cx[expr] else { return None };
    let Expr::Binary(BinaryOp::Add, first, middle) = cx[inner] else { return None };
    let text = cx[middle].literal().filter(|value| matches!(value, Value::String(_)))?;
    let joined = Value::binary(BinaryOp::Add, text, cx[last].literal()?)?;
    cx.rewrite(expr, "joined the strings in {}").then(|| {
        cx.replace(middle, Expr::Literal(joined));
        cx[expr] = Expr::Binary(BinaryOp::Add, first, middle);
    })
}

fn fold_template(cx: &mut Context<'_>, expr: ExprId) {
    let Expr::Template(template) = &cx[expr] else { return };
    let constant = |item: ExprId| cx[item].literal().filter(|value| !value.is_huge());
    if !template.substitutions.is_empty() && template.substitutions.iter().all(|&item| constant(item).is_none()) {
        return;
    }
    let mut strings = vec![template.strings[0].units().to_vec()];
    let mut substitutions = Vec::new();
    for (&item, after) in template.substitutions.iter().zip(&template.strings[1..]) {
        let text = constant(item).map(Value::to_js_string);
        if text.is_none() {
            substitutions.push(item);
            strings.push(Vec::new());
        }
        let last = strings.last_mut().expect("a template starts with a string");
        last.extend(text.unwrap_or_default().units().iter().chain(after.units()));
    }
    let mut strings: Vec<JsString> = strings.into_iter().map(JsString::from).collect();
    if cx.rewrite(expr, "folded the constants in a template") {
        cx[expr] = if substitutions.is_empty() {
            Expr::Literal(Value::String(strings.remove(0)))
        } else {
            Expr::Template(Box::new(Template { strings, substitutions }))
        };
    }
}

/// `o["name"]` becomes `o.name`.
fn name_key(cx: &mut Context<'_>, expr: ExprId) {
    let Some(&Member { key: Key::Computed(key), .. }) = cx[expr].member() else { return };
    let Expr::Literal(Value::String(text)) = &cx[key] else { return };
    // A string key may name data. Written as `o.name`, it would be renamed along with the methods of that name.
    if let Some(text) = text.to_utf8()
        && !cx.facts.members.as_ref().is_some_and(|members| members.short_names.contains_key(&text))
        && cx.rewrite(expr, "named the key of {}")
    {
        let key = Key::Name(cx.intern(&text));
        cx[expr].member_mut().expect("matched above").key = key;
    }
}

/// Resolves the first `?.` of a chain, if its head is always nullish or never is.
fn fold_chain(cx: &mut Context<'_>, expr: ExprId) {
    let Expr::Chain(chain) = &cx[expr] else { return };
    let Callee::Value(head) = chain.head else { return };
    let (links, ty) = (chain.links.clone(), cx.type_of(head));
    if ty.is(Kinds::NULLISH)
        && !cx.model().holds_kept(Part::Expr(&expr))
        && cx.rewrite(expr, "ended a chain on a nullish value")
    {
        let mut items = cx.side_effects(head);
        items.push(cx.expr(Expr::UNDEFINED));
        cx.replace_with_sequence(expr, items);
    } else if !ty.may_be(Kinds::NULLISH) && cx.rewrite(expr, "dropped a needless `?.`") {
        let certain = 1 + links[1..].iter().take_while(|link| !link.optional).count();
        let mut head = Callee::Value(head);
        for link in &links[..certain] {
            cx.at(link.span);
            head = match &link.step {
                &Step::Member(key) => Callee::Method(Member { object: value_of(cx, head), key }),
                Step::Call(args) => Callee::Value(cx.call(head, args.clone())),
            };
        }
        let links = links[certain..].to_vec();
        if !matches!(links.first(), Some(Link { step: Step::Call(_), .. })) {
            head = Callee::Value(value_of(cx, head));
        }
        match head {
            Callee::Value(value) if links.is_empty() => cx.replace_with(expr, value),
            head => cx[expr] = Expr::Chain(Box::new(Chain { head, links })),
        }
    }
}

fn value_of(cx: &mut Context<'_>, callee: Callee) -> ExprId {
    match callee {
        Callee::Value(value) => value,
        Callee::Method(member) => cx.expr(Expr::Member(member)),
        _ => unreachable!("links make only values and members"),
    }
}
