//! What a pass must know of a stretch of statements before it moves them into a function of their own.

use burnish_ir::shape::{all_stmts, any_stmt_in, blocks_of};
use burnish_ir::*;

/// What a stretch holds.
#[derive(Default)]
pub struct Survey {
    /// Each variable with its reads and writes, and whether any may come before the first store.
    pub uses: Vec<(SymbolId, u32, u32, bool)>,
    pub size: u32,
    pub uses_this: bool,
    /// The stretch cannot leave its function: it suspends, makes a closure or a class, or uses `super`, `new.target` or the like.
    pub is_tied: bool,
}

impl Survey {
    pub fn of(code: &Function, stmts: &[StmtId]) -> Self {
        let awaits = |stmt: &Stmt| match stmt {
            Stmt::ForEach(each) => each.kind == ForEachKind::AwaitOf || each.declares == Some(DeclareKind::AwaitUsing),
            _ => matches!(stmt, Stmt::Declare { kind: DeclareKind::AwaitUsing, .. }),
        };
        let mut survey = Self { is_tied: stmts.iter().any(|&it| any_stmt_in(code, it, &awaits)), ..Self::default() };
        stmts.iter().for_each(|&stmt| code.walk_stmt(stmt, &mut |part| survey.note(code, part)));
        survey
    }

    pub fn note(&mut self, code: &Function, part: &Part<'_>) {
        match *part {
            Part::Expr(&expr) => {
                self.size += 1;
                self.uses_this |= matches!(code[expr], Expr::This { .. });
                self.is_tied |= match &code[expr] {
                    Expr::This { early } => *early,
                    Expr::NewTarget | Expr::Super | Expr::Class(_) | Expr::Await(_) | Expr::Yield { .. } => true,
                    Expr::Call(call) => matches!(call.callee, Callee::Super),
                    _ => false,
                };
            }
            Part::Name(&Name::Local(Local { symbol, early }), access) => {
                let index = self.uses.iter().position(|entry| entry.0 == symbol).unwrap_or_else(|| {
                    self.uses.push((symbol, 0, 0, false));
                    self.uses.len() - 1
                });
                let (_, reads, writes, is_early) = &mut self.uses[index];
                *reads += u32::from(access.reads());
                *writes += u32::from(access.writes());
                *is_early |= early && access.reads();
            }
            Part::Function(_) | Part::Implicit(_) => self.is_tied = true,
            _ => {}
        }
    }
}

/// Whether no jump leaves `stmts`, other than a `return` if `may_return`.
pub fn stays_within(code: &Function, stmts: &[StmtId], may_return: bool) -> bool {
    let mut all = stmts.to_vec();
    stmts.iter().for_each(|&stmt| blocks_of(&code[stmt], |block| all_stmts(code, block, &mut all)));
    let labels: Vec<LabelId> = all.iter().filter_map(|&stmt| code[stmt].label()).collect();
    all.iter().all(|&stmt| match code[stmt] {
        Stmt::Break(label) | Stmt::Continue(label) => labels.contains(&label),
        Stmt::Return(_) => may_return,
        _ => true,
    })
}

/// Completes a new function, whose `params` are variables of its own so far.
pub fn make_function(editor: &mut Editor<'_>, params: Vec<SymbolId>, flags: FunctionFlags, stmts: Vec<StmtId>) {
    params.iter().for_each(|&param| editor.symbol_mut(param).kind = SymbolKind::Parameter);
    let code = editor.function_mut();
    let element = |param| Element { target: Target::Name(Name::initialized(param)), default: None };
    (code.params, code.flags) = (params.into_iter().map(element).collect(), flags);
    let body = code.body;
    code[body] = stmts;
}
