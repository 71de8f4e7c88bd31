//! `reflection-folding`: start-up code that asks an object for its keys gets the answer, and its loop is written out.
//!
//! ```js
//! for (const key of Object.getOwnPropertyNames(api))          Object.defineProperty(view, "parse", { get: () => api.parse });
//!   Object.defineProperty(view, key, { get: () => api[key] });  →  Object.defineProperty(view, "print", { get: () => api.print });
//! ```
//!
//! **Sound** because the heap analysis follows start-up code in order, and has seen each of those keys come.
//!
//! **Pays** through that analysis, which then follows each property apart. Bundlers import a CommonJS module so.

use burnish_analysis::{Answer, Place, Traits};
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::setup::defines_properties;
use crate::context::Context;

/// The most nodes that the copies of a loop's body may have together, and that one of them may have.
const LARGEST_RESULT: usize = 12_000;
const LARGEST_BODY: u32 = 100;
/// A longer list is written out only for the sake of its loop.
const MOST_KEYS_IN_PLACE: usize = 2;

pub fn run(cx: &mut Context<'_>) {
    let mut answers = std::mem::take(&mut cx.heap_report.answers);
    answers.sort_by_key(|answer| answer.0);
    for group in answers.chunk_by(|a, b| a.0 == b.0) {
        if !cx.enter(group[0].0) || !cx.has_open_blocks() {
            continue;
        }
        let answers: FxHashMap<ExprId, &Answer> = group.iter().map(|(_, expr, answer)| (*expr, answer)).collect();
        let mut has_copies = false;
        cx.rewrite_stmts(|cx, stmt, place| {
            let Stmt::ForEach(each) = &cx[stmt] else { return None };
            let Answer::Keys(keys) = answers.get(&each.subject)? else { return None };
            unroll(cx, stmt, place, keys).inspect(|_| has_copies = true)
        });
        // The rest of the report knows nothing of the copies.
        if has_copies {
            cx.heap_report = Default::default();
        }
        cx.commit();
        for site in cx.sites() {
            answers.get(&site.expr).into_iter().for_each(|answer| _ = fold(cx, site.expr, answer));
        }
    }
}

/// Whether a loop goes through an object's keys to define properties, and so is better left whole until they are known.
pub fn mirrors_keys(cx: &Context<'_>, each: &ForEach) -> bool {
    lists_keys(cx, cx.id(), each.subject)
        && cx[each.body].iter().all(|&stmt| stmt_is_within(cx.function(), stmt, LARGEST_BODY))
        && (cx[each.body].iter().flat_map(|&stmt| all_exprs(cx.function(), stmt)))
            .any(|expr| defines_properties(cx, cx.id(), expr))
}

pub fn lists_keys(cx: &Context<'_>, id: FuncId, expr: ExprId) -> bool {
    let model = cx.model_of(id);
    matches!(&model.function[expr], Expr::Call(call) if model.builtin_callee(&call.callee, Type::ANY)
        .is_some_and(|builtin| matches!(builtin.path(), "Object.keys" | "Object.getOwnPropertyNames")))
}

/// What must still run of a call whose result is known.
fn operands(cx: &mut Context<'_>, call: ExprId) -> Vec<ExprId> {
    let mut operands = Vec::new();
    cx[call].parts(&mut |part| operands.extend(if let Part::Expr(&operand) = part { Some(operand) } else { None }));
    operands.into_iter().flat_map(|operand| cx.residue(operand)).collect()
}

fn fold(cx: &mut Context<'_>, call: ExprId, answer: &Answer) -> Option<()> {
    let is_short = !matches!(answer, Answer::Keys(keys) if keys.len() > MOST_KEYS_IN_PLACE);
    (is_short && cx.rewrite(call, "answered {} from what start-up has done by then")).then(|| {
        let mut steps = operands(cx, call);
        let value = match answer {
            Answer::Keys(keys) => Expr::Array(keys.iter().map(|key| cx.literal(key.clone())).collect()),
            &Answer::Owns(owns) => Expr::Literal(owns.into()),
        };
        steps.push(cx.expr(value));
        cx.replace_with_sequence(call, steps);
    })
}

fn unroll(cx: &mut Context<'_>, stmt: StmtId, place: Place, keys: &[Value]) -> Option<Vec<StmtId>> {
    let Stmt::ForEach(each) = cx[stmt].clone() else { return None };
    let key = each.target.symbol().filter(|_| cx.has_plain_head(&each) && mirrors_keys(cx, &each))?;
    let (code, mut size) = (cx.function(), 0);
    let is_copyable = |expr: ExprId| match code[expr] {
        Expr::Function(inner) => {
            !cx.bindings().deep_traits(inner).intersects(Traits::UNIQUE_SITE | Traits::KEPT | Traits::ANCHORED_NAME)
        }
        _ => !matches!(code[expr], Expr::Tagged(_) | Expr::Import(_) | Expr::Kept(_) | Expr::Class(_)),
    };
    for expr in all_exprs(code, stmt) {
        is_copyable(expr).then_some(())?;
        size += if let Expr::Function(inner) = code[expr] { cx.deep_size(inner) } else { 1 };
    }
    let is_in_the_way = |inner: &Stmt| {
        inner.declares()
            || matches!(inner, Stmt::Break(label) if *label == each.label)
            || matches!(inner, Stmt::ForEach(_) | Stmt::Try(_))
    };
    let fits = size as usize * keys.len() <= LARGEST_RESULT && !any_stmt(code, each.body, &is_in_the_way);
    (fits
        && cx.can_delete_block(each.body)
        && cx.rewrite_by_copying(stmt, (place, size * keys.len() as u32), "wrote out a loop over keys that are known"))
    .then_some(())?;
    let mut stmts: Vec<StmtId> = operands(cx, each.subject).into_iter().map(|step| cx.expr_stmt(step)).collect();
    let (id, nothing) = (cx.id(), cx.expr(Expr::UNDEFINED));
    cx[stmt] = Stmt::ForEach(Box::new(ForEach { subject: nothing, ..*each }));
    for value in keys {
        let own = each.declares.filter(|&kind| kind != DeclareKind::Var).map(|_| {
            let symbol = cx.symbol(key).clone();
            cx.annotate().symbols.push(symbol)
        });
        let mut copier = Copier::new(cx, id);
        own.into_iter().for_each(|own| copier.substitute(key, own));
        let copy = copier.stmt(stmt);
        let (Stmt::ForEach(copy), value) = (cx[copy].clone(), cx.literal(value.clone())) else {
            unreachable!("it is a copy")
        };
        stmts.push(cx.trip(&copy, value));
    }
    Some(stmts)
}
