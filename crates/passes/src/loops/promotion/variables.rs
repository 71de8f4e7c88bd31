//! Part of `scalar-promotion`: a captured variable is kept in a local through a loop, and stored back where it can be
//! seen.
//!
//! ```js
//! for (…) {                              t = seed;
//!   seed = (seed * 75) & 0xffff;         for (…) {
//!   if (rare) report();             →      t = (t * 75) & 0xffff;
//! }                                        if (rare) { seed = t; report(); t = seed; }
//!                                        }
//!                                        seed = t;
//! ```
//!
//! **Sound** because the effect model names every statement that can run other code, suspend, throw or leave the
//! loop. The variable is brought up to date before each of those, and read again after it.
//!
//! **Pays** if those statements are all in branches, since a captured variable lives in memory and a local in a
//! register.

use burnish_analysis::{Effect, Effects};
use burnish_ir::*;

use super::{Memory, Survey, is_plain_loop};
use crate::context::Context;

const LARGEST_LOOP: u32 = 600;
const MOST_VARIABLES: usize = 6;
const MOST_BARRIERS: usize = 4;

/// A captured variable, the local that stands for it, and whether the loop changes it.
type Promoted = (SymbolId, SymbolId, bool);

/// All captured variables. Any other code can observe them.
#[derive(Default)]
struct Captured {
    /// The labels met so far. A jump to any other leaves the loop.
    labels: Vec<LabelId>,
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() {
        return;
    }
    cx.rewrite_stmts(|cx, stmt, _| {
        if !is_plain_loop(cx, stmt, LARGEST_LOOP) {
            return None;
        }
        let survey = Survey::of(cx, stmt, &mut Captured::default()).filter(|it| it.barriers.len() <= MOST_BARRIERS)?;
        let accesses = accesses(cx, &survey);
        let mut promoted: Vec<Promoted> = Vec::new();
        for symbol in candidates(cx, stmt, &accesses) {
            if cx.rewrite(stmt, "kept a captured variable in a local through a loop") {
                let name = cx.symbol(symbol).name;
                let is_written = accesses.iter().any(|&(_, local, access)| local.symbol == symbol && access.writes());
                promoted.push((symbol, cx.temporary(name), is_written));
            }
        }
        if promoted.is_empty() {
            return None;
        }
        for (expr, ..) in accesses {
            cx[expr].parts_mut(&mut |part| {
                if let PartMut::Name(Name::Local(local), _) = part {
                    local.symbol =
                        promoted.iter().find(|entry| entry.0 == local.symbol).map_or(local.symbol, |entry| entry.1);
                }
            });
        }
        let surround = |cx: &mut Context<'_>, it| [store_back(cx, &promoted), vec![it], load(cx, &promoted)].concat();
        survey.synchronize(cx, surround);
        Some([load(cx, &promoted), vec![stmt], store_back(cx, &promoted)].concat())
    });
}

fn copy(cx: &mut Context<'_>, from: SymbolId, to: SymbolId) -> StmtId {
    let value = cx.read(from);
    cx.store_stmt(to, value)
}

fn load(cx: &mut Context<'_>, promoted: &[Promoted]) -> Vec<StmtId> {
    promoted.iter().map(|&(captured, local, _)| copy(cx, captured, local)).collect()
}

fn store_back(cx: &mut Context<'_>, promoted: &[Promoted]) -> Vec<StmtId> {
    promoted.iter().filter(|entry| entry.2).map(|&(captured, local, _)| copy(cx, local, captured)).collect()
}

/// The captured variables that change, and that are assigned before the loop starts.
fn candidates(cx: &Context<'_>, stmt: StmtId, accesses: &[(ExprId, Local, Access)]) -> Vec<SymbolId> {
    let mut symbols: Vec<SymbolId> = accesses.iter().map(|&(_, local, _)| local.symbol).collect();
    symbols.sort_unstable();
    symbols.dedup();
    cx.function().walk_stmt(stmt, &mut |part| {
        if let Part::Name(&Name::Local(local), access) = *part
            && (local.early || access == Access::Initialize)
        {
            symbols.retain(|&symbol| symbol != local.symbol);
        }
    });
    symbols.retain(|&symbol| {
        let Symbol { kind, pins, .. } = *cx.symbol(symbol);
        let is_assignable = matches!(kind, SymbolKind::Var | SymbolKind::Let | SymbolKind::Parameter);
        let changes = is_assignable && !cx.bindings().is_stable(cx.program(), symbol);
        // A variable that is too new to have been counted, such as an inner loop's local, only seems to be captured.
        cx.usage(symbol).is_captured() && cx.bindings().counts(symbol) && changes && !pins.contains(Pins::WRITTEN)
    });
    symbols.truncate(MOST_VARIABLES);
    symbols
}

fn is_observer(effects: &Effects) -> bool {
    effects.flags.intersects(Effect::THROWS | Effect::READS_CAPTURED | Effect::WRITES_CAPTURED)
}

impl Memory for Captured {
    fn is_barrier(&mut self, cx: &Context<'_>, stmt: StmtId) -> Option<bool> {
        self.labels.extend(cx[stmt].label());
        match &cx[stmt] {
            Stmt::Break(label) | Stmt::Continue(label) => Some(!self.labels.contains(label)),
            Stmt::Return(_) | Stmt::Throw(_) => Some(true),
            Stmt::Expr(_) => Some(is_observer(&cx.model().of_stmt(stmt))),
            Stmt::Block { .. } | Stmt::If { .. } | Stmt::Loop(_) | Stmt::Switch(_) => Some(false),
            _ => None,
        }
    }

    fn is_reached_by(&self, cx: &Context<'_>, root: ExprId) -> bool {
        is_observer(&cx.model().of(root))
    }
}

fn accesses(cx: &Context<'_>, survey: &Survey) -> Vec<(ExprId, Local, Access)> {
    let mut accesses = Vec::new();
    for &expr in &survey.exprs {
        cx[expr].parts(&mut |part| {
            if let Part::Name(&Name::Local(local), access) = part {
                accesses.push((expr, local, access));
            }
        });
    }
    accesses
}
