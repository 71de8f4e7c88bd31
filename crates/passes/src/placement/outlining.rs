//! Part of `code-placement`: a long stretch of a hot function that the profile never saw run becomes a function of its
//! own.
//!
//! ```js
//! function at(list, i) {                               var cold = function (list, i) { …long report… };
//!   if (i >= list.length) { …long report… }       →    function at(list, i) {
//!   return list[i];                                      if (i >= list.length) cold(list, i);
//! }                                                      return list[i];
//!                                                      }
//! ```
//!
//! **Sound** because the stretch gets the values of the variables that it reads, which nothing else can change
//! meanwhile, and stores to none that is read afterwards. It leaves only by its end, or only by `return` and `throw`.
//!
//! **Pays** because a JIT inlines only small functions, and because an interpreter sets up every local on every call.

use burnish_analysis::{BlockKind, BlockSite, Traits, Within};
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::hoisting::{Hoisted, Homes};
use crate::rewrite::stretches::{Survey, make_function, stays_within};

/// A call takes the place of the stretch, so a shorter one is not worth moving.
const FEWEST_NODES: u32 = 40;
/// A larger statement stays, though what is in it may move.
const MOST_NODES: u32 = 2000;
const MOST_PARAMETERS: usize = 8;
/// The hot function must be called this often for each call of the one around it, which makes the new closure.
const FEWEST_CALLS_PER_CLOSURE: f32 = 10.0;

pub fn run(cx: &mut Context<'_>) {
    let Some(hot) = cx.hints().map(|hints| hints.hot) else { return };
    let (homes, mut hoisted) = (Homes::new(cx), Hoisted::default());
    let calls = |cx: &Context<'_>, id: FuncId| cx.program().functions[id].calls.get().unwrap_or(0.0);
    for id in cx.functions() {
        let is_anchored = Traits::ANCHORED_NAME | Traits::KEPT | Traits::UNIQUE_SITE;
        let can_give = calls(cx, id) >= hot
            && cx.enter(id)
            && cx.is_open()
            && !cx.function().is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
            && !cx.census().traits.intersects(is_anchored);
        let is_home = |&home: &FuncId| {
            Some(home) == cx.bindings().info(id).parent && calls(cx, home) * FEWEST_CALLS_PER_CLOSURE <= calls(cx, id)
        };
        if let Some(home) = can_give.then(|| homes.around(cx, id).find(is_home)).flatten() {
            outline_all(cx, home, &mut hoisted);
        }
    }
    hoisted.store(cx);
}

/// Outer blocks first, so that each stretch is as long as it can be.
fn outline_all(cx: &mut Context<'_>, home: FuncId, hoisted: &mut Hoisted) {
    let (outline, mut gone) = (cx.census().outline.clone(), IdVec::filled(false, cx.function().block_count()));
    for &site in outline.blocks.iter().rev() {
        let plan = if gone[site.block] { None } else { Plan::of(cx, site, home) };
        if let Some(plan) = plan.filter(|plan| cx.rewrite(plan.stmts[0], "moved cold code into a function of its own"))
        {
            let mut note = |part: &Part<'_>| {
                if let Part::Block(&block) = *part {
                    gone[block] = true;
                }
            };
            plan.stmts.iter().for_each(|&stmt| cx.function().walk_stmt(stmt, &mut note));
            plan.carry_out(cx, site.block, home, hoisted);
        }
    }
}

struct Plan {
    start: usize,
    stmts: Vec<StmtId>,
    passed: Vec<SymbolId>,
    passes_this: bool,
    /// The function is over when the stretch is.
    exits: bool,
}

impl Plan {
    /// The plan for the end of a block, from the first statement that never ran.
    fn of(cx: &Context<'_>, site: BlockSite, home: FuncId) -> Option<Self> {
        let (code, all) = (cx.function(), &cx[site.block]);
        let start = all.iter().position(|&stmt| cx.runs_of_stmt(stmt) == Some(0.0))?;
        let ends_in_jump = matches!(code[*all.last()?], Stmt::Break(_) | Stmt::Continue(_));
        let stmts = all[start..all.len() - usize::from(ends_in_jump)].to_vec();
        let is_cold = |&stmt: &StmtId| {
            cx.runs_of_stmt(stmt).is_none_or(|runs| runs == 0.0) && stmt_is_within(code, stmt, MOST_NODES)
        };
        if site.kind == BlockKind::LoopInit || !stmts.iter().all(is_cold) || disposes(code, site.block) {
            return None;
        }
        let survey = Survey::of(code, &stmts);
        let exits = ends_abruptly(code, &stmts);
        let has_private_names = cx.census().traits.contains(Traits::PRIVATE_NAME);
        if survey.size < FEWEST_NODES || survey.is_tied || has_private_names || !stays_within(code, &stmts, exits) {
            return None;
        }

        let is_last_code =
            exits && !site.place.within.contains(Within::TRY) && !cx.census().traits.contains(Traits::CLEANUP);
        let mut passed = Vec::new();
        for &(symbol, reads, writes, is_early) in &survey.uses {
            let (Symbol { owner, kind, .. }, usage) = (cx.symbol(symbol), cx.usage(symbol));
            let is_variable = matches!(kind, SymbolKind::Var | SymbolKind::Parameter);
            if *owner != cx.id() {
                if *owner == home && !cx.bindings().is_function_wide(cx.program(), symbol) {
                    return None;
                }
            } else if matches!(kind, SymbolKind::Arguments | SymbolKind::OwnName) {
                // `arguments` cannot be a parameter's name, and a store to a function's own name is ignored.
                return None;
            } else if !cx.model().is_private(symbol) {
                if writes > 0 || is_early || !cx.bindings().is_stable(cx.program(), symbol) {
                    return None;
                }
                passed.push(symbol);
            } else if (reads, writes) != (usage.reads, usage.writes) || is_early {
                let can_pass = (is_variable || !is_early) && (writes == 0 || (is_variable && is_last_code));
                if !can_pass {
                    return None;
                }
                passed.push(symbol);
            }
        }
        (passed.len() <= MOST_PARAMETERS).then_some(Self { start, stmts, passed, passes_this: survey.uses_this, exits })
    }

    fn carry_out(self, cx: &mut Context<'_>, block: BlockId, home: FuncId, hoisted: &mut Hoisted) {
        let (from, function, name) = (cx.id(), cx.new_function(FunctionKind::Plain), cx.intern("cold"));
        let (strictness, receiver) = (cx.function().flags & FunctionFlags::STRICT, cx.intern("self"));
        let mut editor = Editor::new(cx.annotate(), function);
        let receiver = self.passes_this.then(|| editor.temporary(receiver));
        let mut copier = Copier::new(&mut editor, from);
        copier.receiver = receiver;
        let stmts = self.stmts.iter().map(|&stmt| copier.stmt(stmt)).collect();
        let params: Vec<SymbolId> = self.passed.iter().map(|&symbol| copier.symbol(symbol)).chain(receiver).collect();
        make_function(&mut editor, params, strictness, stmts);

        let variable = hoisted.add(cx, home, name, move |cx| cx.expr(Expr::Function(function)));
        let this = self.passes_this.then_some(Expr::This { early: false });
        let args = self.passed.iter().map(|&symbol| Expr::Name(Name::initialized(symbol))).chain(this);
        let (args, callee) = (args.map(|arg| cx.expr(arg)).collect(), cx.read(variable));
        let call = cx.call(Callee::Value(callee), args);
        let call = cx.stmt(if self.exits { Stmt::Return(Some(call)) } else { Stmt::Expr(call) });
        cx[block].splice(self.start..self.start + self.stmts.len(), [call]);
    }
}
