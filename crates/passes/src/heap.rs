//! `heap-analysis` runs the analysis of that name, and reports each root cause of an escape as a remark. Two steps act
//! at once on its results.
//!
//! Part of `constant-folding`: a value or a test that is the same wherever it runs becomes a literal. This covers the
//! members of enums, namespaces, and frozen or unchanged objects.
//!
//! ```js
//! (function (Speed) { Speed[Speed.Fast = 2] = "Fast"; })(Speed ||= {});
//! if (order.speed === Speed.Fast) hurry();                                →   if (order.speed === 2) hurry();
//! ```
//!
//! Part of `dead-member-elimination`: a function that nothing calls, and that outside code cannot reach, loses its body
//! but keeps its parameters. A method or an accessor of a class goes altogether if no code even looks it up.
//!
//! **Sound** because the analysis has seen every store that can reach such a value and every call of such a function,
//! and because the side effects of a replaced expression are kept.
//!
//! **Pays** by the loads, by the branches that then go, and by the size of the code.

use burnish_analysis::{CodePiece, Escape, EscapeCause, Location, Role, Traits};
use burnish_ir::shape::literal_length;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::constants::propagation::is_worth_repeating;
use crate::context::Context;
use crate::context::log::Subject;

/// A longer constant is not written out at each use.
const LONGEST_LITERAL: usize = 24;

/// Runs the heap analysis. It rewrites nothing, but counts as one rewrite, so that `--opt-fuel` can turn it off.
pub fn analyse(cx: &mut Context<'_>) {
    let (top_level, wants_escapes) = (cx.id(), cx.log.wants_remarks());
    cx.heap_report = Default::default();
    if cx.rewrite(top_level, "analysed the heap") {
        let mut report = cx.analyse(|facts, program| facts.analyse_heap(program, wants_escapes));
        cx.touched.append(&mut report.changed_functions);
        cx.log.forget_misses();
        for &(span, holder) in &cx.facts.trust.losses {
            cx.log
                .missed(span, || format!("this may change any property of `{holder:?}`, so none of them is optimized"));
        }
        report.escapes.iter().for_each(|escape| explain(cx, escape));
        cx.called_once =
            report.summary.callers.iter().filter(|(_, sites)| sites.len() == 1).map(|(&id, _)| id).collect();
        (cx.heap_report, cx.edits_at_report) = (report, cx.edits);
    }
}

fn explain(cx: &mut Context<'_>, &Escape { exit, object, others }: &Escape) {
    let subject = |(function, piece): Location| match piece {
        CodePiece::Expr(expr) => Subject::Expr(expr),
        CodePiece::Stmt(stmt) => match cx.program().functions[function][stmt] {
            Stmt::Function(_, declared) => Subject::Function(declared),
            _ => Subject::Stmt(stmt),
        },
        CodePiece::Entry => Subject::Function(function),
    };
    let describe = |location: Location| subject(location).describe_in("{}", cx.program(), location.0);
    let span = |location: Location| subject(location).span(cx.program(), location.0);
    let (at, cause) = match exit {
        EscapeCause::At(exit) => (exit, format!("{} {}", describe(exit), reason(cx, exit))),
        EscapeCause::Visible => (object, "other files can reach it, through an export or a global".into()),
        EscapeCause::Overflowed => (object, "it meets too many other objects in one variable or field".into()),
    };
    let company = if others == 0 { String::new() } else { format!(", and {others} more with it") };
    let message = format!("{} escapes{company}: {cause}", describe(object));
    cx.log.missed(span(at), || message);
}

/// What a piece of code does that the analysis cannot follow.
fn reason(cx: &Context<'_>, (function, piece): Location) -> &'static str {
    let code = &cx.program().functions[function];
    let is_computed = |key: Option<Key>| matches!(key, Some(Key::Computed(_)));
    match piece {
        CodePiece::Expr(expr) => match &code[expr] {
            Expr::Call(_) | Expr::New(_) | Expr::Chain(_) | Expr::Tagged(_) => "may hand it to code that is not known",
            Expr::Class(class) if class.extends.is_some() => "extends what is not known to be one class of this file",
            Expr::Class(_) => "has a member that is not modelled, such as a computed or a decorated one",
            Expr::Object(properties) if properties.iter().any(|it| is_computed(it.key())) => {
                "has a key that may be any string, where a `Map` would be followed"
            }
            other if is_computed(other.member().map(|member| member.key)) => {
                "has an unknown object, or a key that may be any string"
            }
            Expr::Array(_) => "is made in a file that may change how arrays work, or spreads an unknown value",
            Expr::Assign { .. } => "stores it where other code can reach it",
            _ => "uses it in a way that is not modelled",
        },
        CodePiece::Stmt(_) | CodePiece::Entry => "hands it to code that is not known",
    }
}

pub fn fold_constants(cx: &mut Context<'_>) {
    let constants = std::mem::take(&mut cx.heap_report.constants);
    for group in constants.chunk_by(|a, b| a.0 == b.0) {
        if !cx.enter(group[0].0) {
            continue;
        }
        let values: FxHashMap<ExprId, &Value> = group.iter().map(|(_, expr, value)| (*expr, value)).collect();
        for site in cx.sites().filter(|site| site.role != Role::Unused) {
            let is_computed = matches!(
                cx[site.expr],
                Expr::Name(_)
                    | Expr::TypeofName(_)
                    | Expr::Member(_)
                    | Expr::Call(_)
                    | Expr::Unary(..)
                    | Expr::Binary(..)
            );
            let pays = |value: &Value| match cx[site.expr].symbol() {
                Some(symbol) if cx.costs.for_size => is_worth_repeating(cx, symbol, value),
                _ => literal_length(value) <= LONGEST_LITERAL,
            };
            if let Some(&value) = values.get(&site.expr).filter(|value| is_computed && pays(value))
                && cx.rewrite(site.expr, "replaced {} by the one value that it has")
            {
                cx.fold_to(site.expr, value.clone());
            }
        }
    }
}

pub fn empty_dead_functions(cx: &mut Context<'_>) {
    for id in std::mem::take(&mut cx.heap_report.never_called) {
        if !cx.enter(id) || cx[cx.function().body].is_empty() {
            continue;
        }
        let is_free =
            cx.is_open() && cx.function().pinned_vars.is_empty() && !cx.function().is(FunctionFlags::ISOLATED);
        if is_free
            && !cx.bindings().deep_traits(id).contains(Traits::KEPT)
            && cx.rewrite(id, "emptied {}, which nothing calls")
        {
            let body = cx.function().body;
            cx.take_block(body);
        }
    }
    let unused_methods = std::mem::take(&mut cx.heap_report.summary.unused_methods);
    for group in unused_methods.chunk_by(|a, b| a.0 == b.0) {
        if cx.enter(group[0].0) {
            group.iter().for_each(|&(_, class, method)| remove_method(cx, class, method));
        }
    }
}

fn remove_method(cx: &mut Context<'_>, class: ExprId, method: FuncId) {
    if cx.bindings().is_live(method)
        && !cx.bindings().deep_traits(method).contains(Traits::KEPT)
        && matches!(cx[class], Expr::Class(_))
        && cx.rewrite(method, "removed {}, which nothing looks for")
        && let Expr::Class(class) = &mut cx[class]
    {
        class.members.retain(|member| member.code() != Some(method));
    }
}
