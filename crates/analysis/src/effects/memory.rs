//! For each load, the last step before it that may have changed what it reads.
//!
//! Two loads of one property of one object give the same value if one dominates the other and both have the same
//! version. A join of paths makes a new version too, so no version outlives a write on any path.

use burnish_ir::shape::ends_abruptly;
use burnish_ir::*;

use super::{Effect, EffectModel};

/// How many earlier writes are searched for each load. The next older one is assumed to clobber it.
const LOOK_BACK: usize = 32;

struct Versions<'a> {
    model: EffectModel<'a>,
    /// For each write on the path to this point: the reads that it invalidates, and the version that it starts.
    writes: Vec<(Effect, u32)>,
    stamps: u32,
    of: IdVec<ExprId, u32>,
}

impl EffectModel<'_> {
    /// The version of the heap that each member expression sees.
    pub fn heap_versions(self) -> IdVec<ExprId, u32> {
        let of = IdVec::filled(0, self.function.expr_count());
        let mut versions = Versions { model: self, writes: Vec::new(), stamps: 0, of };
        versions.block(self.function.body);
        versions.of
    }
}

impl Versions<'_> {
    fn invalidate(&mut self, stale: Effect) {
        if !stale.is_empty() {
            self.stamps += 1;
            self.writes.push((stale, self.stamps));
        }
    }

    fn block(&mut self, block: BlockId) {
        let code = self.model.function;
        code[block].iter().for_each(|&stmt| self.stmt(stmt));
        // The disposer of a `using` declaration may run any code.
        if shape::disposes(code, block) {
            self.invalidate(Effect::READS_HEAP);
        }
    }

    /// Walks one arm of a branch. Returns the reads that it invalidates for the code directly after the branch.
    fn arm(&mut self, block: BlockId) -> Effect {
        let (code, before) = (self.model.function, self.writes.len());
        self.block(block);
        let stale = self.writes.drain(before..).map(|(stale, _)| stale).collect();
        if ends_abruptly(code, &code[block]) { Effect::empty() } else { stale }
    }

    fn stmt(&mut self, id: StmtId) {
        let (model, stmt) = (self.model, &self.model.function[id]);
        let whole = || model.of_non_exiting_paths(id).flags.stale_reads();
        match stmt {
            &Stmt::If { test, then, otherwise } => {
                self.expr(test);
                let stale = self.arm(then) | self.arm(otherwise);
                self.invalidate(stale);
            }
            Stmt::Switch(switch)
                if switch.cases.iter().filter_map(|case| case.test).all(|test| model.can_drop(test)) =>
            {
                self.expr(switch.subject);
                let (before, mut falls) = (self.writes.len(), Effect::empty());
                for case in &switch.cases {
                    self.invalidate(falls);
                    case.test.into_iter().for_each(|test| self.expr(test));
                    falls |= self.arm(case.body);
                    if ends_abruptly(model.function, &model.function[case.body]) {
                        falls = Effect::empty();
                    }
                    self.writes.truncate(before);
                }
                self.invalidate(whole());
            }
            &Stmt::Block { label, body } => {
                self.block(body);
                label.into_iter().for_each(|_| self.invalidate(whole()));
            }
            Stmt::Loop(_) | Stmt::ForEach(_) | Stmt::Switch(_) | Stmt::Try(_) | Stmt::With { .. } => {
                // Jumps may join the start of each part, and the end. A loop's test is joined where the loop starts.
                let stale = whole();
                stmt.parts(&mut |part| self.part(part, stale));
                self.invalidate(stale);
            }
            _ => {
                let stale = model.own_stmt(id).flags.stale_reads();
                stmt.parts(&mut |part| self.part(part, stale));
                self.invalidate(stale);
            }
        }
    }

    fn part(&mut self, part: Part<'_>, stale: Effect) {
        self.invalidate(stale);
        match part {
            Part::Expr(&expr) => self.expr(expr),
            Part::Block(&block) => self.block(block),
            _ => {}
        }
    }

    fn expr(&mut self, id: ExprId) {
        let (model, expr) = (self.model, &self.model.function[id]);
        let (own, operands) = (model.own(id).flags, model.operands(id));
        for operand in &operands {
            self.invalidate(operand.before.flags.stale_reads());
            self.expr(operand.expr);
        }
        let mut seen = 0;
        expr.parts(&mut |part| {
            seen += usize::from(matches!(part, Part::Expr(_)));
            if seen > operands.len() {
                self.part(part, own.stale_reads());
            }
        });
        if matches!(expr, Expr::Member(_)) && own.intersects(Effect::READS_HEAP) {
            let mut recent = self.writes.iter().rev().enumerate();
            let last = recent.find(|&(age, (stale, _))| age == LOOK_BACK || stale.intersects(own));
            self.of[id] = last.map_or(0, |(_, &(_, stamp))| stamp);
        }
        self.invalidate(own.stale_reads());
    }
}
