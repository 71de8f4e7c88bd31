//! Drops the checks that a module is loaded, or that its exports are defined, where an earlier one in the same function
//! dominates them.
//!
//! After a `require` has given exports, its module is either loaded for good or being loaded by a caller, which cannot
//! go on until this function returns or waits. A variable that is stored once stays defined.

use burnish_analysis::Bindings;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::ModuleId;
use super::uses::{Check, Edit};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Module(ModuleId),
    Variable(SymbolId),
}

pub fn prune(program: &Program, bindings: &Bindings, id: FuncId, edits: &mut [(ExprId, Edit)]) {
    let code = &program.functions[id];
    // A call may have two edits. Its read comes first, and is the one that is indexed here.
    let positions: FxHashMap<_, _> = edits.iter().enumerate().rev().map(|(index, edit)| (edit.0, index)).collect();
    // `require(…).name` needs one check for both steps.
    for index in 0..edits.len() {
        if let (expr, Edit::Read { check: Check::Defined, .. }) = edits[index]
            && let Some(&object) = code[expr].member().and_then(|member| positions.get(&member.object))
            && let Edit::Load { check, is_certain, .. } = &mut edits[object].1
        {
            (*check, *is_certain) = (Check::Defined, true);
            *check_in(&mut edits[index].1) = Check::Nothing;
        }
    }
    Walk { program, bindings, code, edits, positions, passed: Vec::new() }.block(code.body);
}

fn check_in(edit: &mut Edit) -> &mut Check {
    match edit {
        Edit::Load { check, .. } | Edit::Read { check, .. } => check,
        _ => unreachable!("only loads and reads are pruned"),
    }
}

struct Walk<'a> {
    program: &'a Program,
    bindings: &'a Bindings,
    code: &'a Function,
    edits: &'a mut [(ExprId, Edit)],
    positions: FxHashMap<ExprId, usize>,
    /// What every path to here has checked.
    passed: Vec<Subject>,
}

impl Walk<'_> {
    /// Walks code that may be skipped or cut short.
    fn branch(&mut self, part: Part<'_>) {
        let outer = self.passed.len();
        self.part(part);
        self.passed.truncate(outer);
    }

    fn part(&mut self, part: Part<'_>) {
        match part {
            Part::Expr(&expr) => self.expr(expr),
            Part::Block(&block) => self.block(block),
            _ => {}
        }
    }

    fn block(&mut self, block: BlockId) {
        let code = self.code;
        for stmt in code[block].iter().map(|&stmt| &code[stmt]) {
            match stmt {
                Stmt::Expr(_)
                | Stmt::Return(_)
                | Stmt::Throw(_)
                | Stmt::Block { label: None, .. }
                | Stmt::Declare { target: Target::Name(_), .. } => stmt.parts(&mut |part| self.part(part)),
                Stmt::If { test, then, otherwise } => self.choice(*test, [Part::Block(then), Part::Block(otherwise)]),
                _ => stmt.parts(&mut |part| self.branch(part)),
            }
        }
    }

    fn choice<'p>(&mut self, test: ExprId, arms: impl IntoIterator<Item = Part<'p>>) {
        self.expr(test);
        arms.into_iter().for_each(|arm| self.branch(arm));
    }

    fn expr(&mut self, id: ExprId) {
        let expr = &self.code[id];
        match expr {
            Expr::Logical(_, left, right) => self.choice(*left, [Part::Expr(right)]),
            Expr::Conditional { test, then, otherwise } => {
                self.choice(*test, [Part::Expr(then), Part::Expr(otherwise)])
            }
            Expr::Call(call) if !matches!(call.callee, Callee::Chain(_)) => {
                call.callee.parts(&mut |part| self.part(part));
                self.check(id);
                call.args.iter().for_each(|&arg| self.expr(arg));
            }
            Expr::Member(_)
            | Expr::New(_)
            | Expr::Array(_)
            | Expr::Object(_)
            | Expr::Template(_)
            | Expr::Unary(..)
            | Expr::Binary(..)
            | Expr::Sequence(_)
            | Expr::Assign { op: AssignOp::Plain, target: Target::Name(_) | Target::Member(_), .. } => {
                expr.parts(&mut |part| self.part(part));
                self.check(id);
            }
            _ => expr.parts(&mut |part| self.branch(part)),
        }
    }

    fn check(&mut self, id: ExprId) {
        let Some(edit) = self.positions.get(&id).map(|&index| &mut self.edits[index].1) else { return };
        let (subject, proves) = match *edit {
            Edit::Load { module, is_certain, .. } if !self.code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) => {
                (Subject::Module(module), is_certain)
            }
            Edit::Read { check: Check::Defined, .. } => {
                let variable = self.code[id].member().and_then(|member| self.code[member.object].symbol());
                let Some(variable) = variable.filter(|&it| self.bindings.is_stable(self.program, it)) else { return };
                (Subject::Variable(variable), true)
            }
            _ => return,
        };
        if self.passed.contains(&subject) {
            *check_in(edit) = Check::Nothing;
        } else if proves {
            self.passed.push(subject);
        }
    }
}
