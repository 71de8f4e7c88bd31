//! `field-promotion`: a field that a loop reads and changes is read from a local, which each store keeps up to date.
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

use burnish_analysis::{Effect, Effects};
use burnish_ir::shape::*;
use burnish_ir::*;

use super::invariants::Invariants;
use crate::context::Context;

const LARGEST_LOOP: u32 = 2500;
const MOST_FIELDS: usize = 12;
const MOST_RELOADS: usize = 3;

/// A field of the object in a variable, or of `this`.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Path {
    holder: Option<SymbolId>,
    key: Key,
}

/// What a loop does with one field.
struct Survey {
    path: Path,
    /// The alias class of the field, as the effect of reading it.
    alias_class: Effect,
    accesses: Vec<ExprId>,
    /// The statements after which the field must be reloaded.
    reloads: Vec<(BlockId, StmtId)>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !cx.facts.knows_heap {
        return;
    }
    let flow = cx.flow();
    cx.rewrite_stmts(|cx, stmt, _| {
        let Stmt::Loop(Loop { init, .. }) = cx[stmt] else { return None };
        if !cx[init].is_empty() || !stmt_is_within(cx.function(), stmt, LARGEST_LOOP) {
            return None;
        }
        let mut loads = Vec::new();
        for (path, access) in candidates(cx, &Invariants::of(cx, &flow, stmt, flow.start_of(stmt)?, &[])?, stmt) {
            let alias_class = cx.model().own(access).flags & Effect::READS_HEAP;
            let mut survey = Survey { path, alias_class, accesses: Vec::new(), reloads: Vec::new() };
            if survey.stmt(cx, stmt, None).is_some()
                && survey.pays(cx)
                && cx.rewrite(access, "kept {} in a local through a loop")
            {
                loads.push(survey.promote(cx, access));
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

impl Survey {
    /// Whether some step of an expression, other than an access by the path, may change the field.
    fn may_clobber(&self, cx: &Context<'_>, root: ExprId) -> bool {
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

    /// Collects the accesses and reloads of a statement. `branch` is its block, if not every trip runs it. Returns
    /// `None` if the loop does not qualify.
    fn stmt(&mut self, cx: &Context<'_>, id: StmtId, branch: Option<BlockId>) -> Option<()> {
        let stmt = &cx[id];
        let Effects { flags, .. } = cx.model().own_stmt(id);
        if matches!(stmt, Stmt::Try(_)) || flags.stale_reads().intersects(self.alias_class) {
            return None;
        }
        if expr_of(cx.function(), id).is_some_and(|expr| self.may_clobber(cx, expr)) {
            self.reloads.push((branch?, id));
            return Some(());
        }
        let is_branch = branch.is_some() || matches!(stmt, Stmt::If { .. } | Stmt::Switch(_));
        let mut qualifies = !matches!(stmt, Stmt::Loop(each) if !cx[each.init].is_empty());
        stmt.parts(&mut |part| match part {
            Part::Expr(root) => {
                qualifies &= !self.may_clobber(cx, *root);
                cx.function().walk(Part::Expr(root), &mut |part| match *part {
                    Part::Expr(&expr) if path_of(cx, expr) == Some(self.path) => self.accesses.push(expr),
                    _ => {}
                });
            }
            Part::Block(&block) if !cx.model().is_exit(block) => {
                let branch = is_branch.then_some(block);
                qualifies = qualifies && cx[block].iter().all(|&inner| self.stmt(cx, inner, branch).is_some());
            }
            _ => {}
        });
        if qualifies { Some(()) } else { None }
    }

    /// Whether promotion saves time. It makes each store slower by about half of what it saves on a load.
    fn pays(&self, cx: &Context<'_>) -> bool {
        let loads = self.accesses.iter().filter(|&&access| matches!(cx[access], Expr::Member(_))).count();
        self.reloads.len() <= MOST_RELOADS.min(loads) && 2 * loads > self.accesses.len() - loads
    }

    /// Returns the statement that must come before the loop.
    fn promote(&self, cx: &mut Context<'_>, sample: ExprId) -> StmtId {
        let (Key::Name(name) | Key::Private(name)) = self.path.key else { unreachable!("a path has a name") };
        let holder = cx[cx[sample].member().expect("an access has a member").object].clone();
        let local = cx.temporary(name);
        let member = |cx: &mut Context<'_>| Member { object: cx.expr(holder.clone()), key: self.path.key };
        let load = |cx: &mut Context<'_>| {
            let load = Expr::Member(member(cx));
            let load = cx.expr(load);
            cx.prove(load, Proved::PLAIN);
            cx.store_stmt(local, load)
        };
        for &access in self.accesses.iter().rev() {
            use_local(cx, access, local);
        }
        for &(block, after) in &self.reloads {
            let index = cx[block].iter().position(|&stmt| stmt == after).expect("the survey found it there");
            let reload = load(cx);
            cx[block].insert(index + 1, reload);
        }
        load(cx)
    }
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
