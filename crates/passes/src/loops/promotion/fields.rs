//! Part of `scalar-promotion`: a field that a loop reads and changes is read from a local, which each store keeps up to
//! date.
//!
//! ```js
//! while (s.at < end) {                    t = s.at;
//!   sum += data[s.at++];             →    while (t < end) {
//!   if (rare) skip(s);                      sum += data[(u = t++, s.at = t, u)];
//! }                                         if (rare) { skip(s); t = s.at; }
//!                                         }
//! ```
//!
//! **Sound** because the field can be read before the loop without harm, every store still goes to the object, and the
//! local is reloaded after each statement that may write the field in any other way, such as through an alias.
//!
//! **Pays** by a load at each use, if those statements are few and all in branches.

use burnish_analysis::Effect;
use burnish_ir::shape::*;
use burnish_ir::*;

use super::{Memory, Survey, is_plain_loop};
use crate::context::Context;
use crate::loops::invariants::Invariants;

const LARGEST_LOOP: u32 = 2500;
const MOST_FIELDS: usize = 12;
const MOST_RELOADS: usize = 3;

/// A field of the object in a variable, or of `this`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Path {
    holder: Option<SymbolId>,
    key: Key,
}

struct Field {
    path: Path,
    /// Its alias class, as the effect of reading it.
    alias_class: Effect,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_stmts(|cx, stmt, _| {
        if !is_plain_loop(cx, stmt, LARGEST_LOOP) {
            return None;
        }
        let mut loads = Vec::new();
        for (path, access) in candidates(cx, &Invariants::of(cx, &flow, stmt, flow.start_of(stmt)?, &[])?, stmt) {
            let alias_class = cx.model().own(access).flags & Effect::READS_HEAP;
            let Some(survey) = Survey::of(cx, stmt, &mut Field { path, alias_class }) else { continue };
            let accesses: Vec<_> = survey.exprs.iter().copied().filter(|&it| path_of(cx, it) == Some(path)).collect();
            if pays(cx, &survey, &accesses) && cx.rewrite(access, "kept {} in a local through a loop") {
                loads.push(promote(cx, &survey, &accesses, access));
            }
        }
        loads.push(stmt);
        Some(loads)
    });
}

fn path_of(cx: &Context<'_>, access: ExprId) -> Option<Path> {
    let &Member { object, key: key @ (Key::Name(_) | Key::Private(_)) } = cx[access].member()? else { return None };
    let is_simple = match cx[access] {
        Expr::Call(_) | Expr::Assign { op: AssignOp::Logical(_), .. } => false,
        _ => cx.function().is_proved(access, Proved::PLAIN) && key != Key::Name(Atom::LENGTH),
    };
    let holder = cx[object].symbol();
    (is_simple && (holder.is_some() || matches!(cx[object], Expr::This { .. }))).then_some(Path { holder, key })
}

/// The fields of objects that stay the same through the loop, each with an access that reads it.
fn candidates(cx: &Context<'_>, invariants: &Invariants<'_>, stmt: StmtId) -> Vec<(Path, ExprId)> {
    let mut found: Vec<(Path, ExprId)> = Vec::new();
    for access in all_exprs(cx.function(), stmt) {
        if let Some(path) = path_of(cx, access)
            && !invariants.has(access)
            && found.len() < MOST_FIELDS
            && found.iter().all(|entry| entry.0 != path)
            && invariants.can_load_early(access)
        {
            found.push((path, access));
        }
    }
    found
}

impl Memory for Field {
    fn is_barrier(&mut self, cx: &Context<'_>, stmt: StmtId) -> Option<bool> {
        let clobbers = cx.model().own_stmt(stmt).flags.stale_reads().intersects(self.alias_class);
        let qualifies = !clobbers && !matches!(cx[stmt], Stmt::Try(_));
        qualifies.then(|| expr_of(cx.function(), stmt).is_some_and(|expr| self.is_reached_by(cx, expr)))
    }

    /// Only writes count, since the object is always up to date.
    fn is_reached_by(&self, cx: &Context<'_>, root: ExprId) -> bool {
        let mut clobbers = false;
        cx.function().walk(Part::Expr(&root), &mut |part| {
            if let Part::Expr(&expr) = *part {
                let own = cx.model().own(expr).flags;
                let is_ours = path_of(cx, expr) == Some(self.path) && !own.runs_unknown_code();
                clobbers |= !is_ours && own.stale_reads().intersects(self.alias_class);
            }
        });
        clobbers
    }

    fn can_skip(&self, cx: &Context<'_>, block: BlockId) -> bool {
        cx.model().is_exit(block)
    }
}

/// Whether promotion saves time. It makes each store slower by about half of what it saves on a load.
fn pays(cx: &Context<'_>, survey: &Survey, accesses: &[ExprId]) -> bool {
    let loads = accesses.iter().filter(|&&access| matches!(cx[access], Expr::Member(_))).count();
    survey.barriers.len() <= MOST_RELOADS.min(loads) && 2 * loads > accesses.len() - loads
}

/// Promotes the field that `sample` accesses. Returns the statement that must come before the loop.
fn promote(cx: &mut Context<'_>, survey: &Survey, accesses: &[ExprId], sample: ExprId) -> StmtId {
    let &Member { object, key } = cx[sample].member().expect("an access has a member");
    let (Key::Name(name) | Key::Private(name)) = key else { unreachable!("a path has a name") };
    let (holder, local) = (cx[object].clone(), cx.temporary(name));
    let load = |cx: &mut Context<'_>| {
        let object = cx.expr(holder.clone());
        let load = cx.expr(Expr::Member(Member { object, key }));
        cx.prove(load, Proved::PLAIN);
        cx.store_stmt(local, load)
    };
    accesses.iter().rev().for_each(|&access| use_local(cx, access, local));
    survey.synchronize(cx, |cx, barrier| vec![barrier, load(cx)]);
    load(cx)
}

/// `o.f += v` becomes `o.f = t += v`, and `o.f++` becomes `(u = t++, o.f = t, u)`.
fn use_local(cx: &mut Context<'_>, access: ExprId, local: SymbolId) {
    let variable = Target::Name(Name::initialized(local));
    match cx[access].clone() {
        Expr::Assign { op, target, value } => {
            let value = cx.expr(Expr::Assign { op, target: variable, value });
            cx[access] = Expr::Assign { op: AssignOp::Plain, target, value };
        }
        Expr::Update { op, prefix, target } => {
            let (update, value) = (cx.expr(Expr::Update { op, prefix, target: variable }), cx.read(local));
            cx[access] = Expr::Assign { op: AssignOp::Plain, target, value };
            let (result, store) = (cx.temporary_for(update), cx.detach(access));
            let steps = vec![cx.store(result, update), store, cx.read(result)];
            cx.replace_with_sequence(access, steps);
        }
        _ => cx[access] = Expr::Name(Name::initialized(local)),
    }
}
