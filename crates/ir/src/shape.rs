//! Questions about the shape of code, which need no analysis.

use crate::*;

/// Whether control never runs off the end of these statements.
pub fn ends_abruptly(code: &Function, stmts: &[StmtId]) -> bool {
    stmts
        .iter()
        .rev()
        .find(|&&stmt| !matches!(code[stmt], Stmt::Function(..)))
        .is_some_and(|&last| is_abrupt(code, last))
}

pub fn is_abrupt(code: &Function, stmt: StmtId) -> bool {
    let block = |block: BlockId| ends_abruptly(code, &code[block]);
    match &code[stmt] {
        &Stmt::If { then, otherwise, .. } => block(then) && block(otherwise),
        &Stmt::Block { label, body } => block(body) && label.is_none_or(|label| !jumps_to(code, body, label)),
        &Stmt::Loop(Loop { label, test: None, body, .. }) => {
            !any_stmt(code, body, &|stmt| matches!(stmt, Stmt::Break(to) if *to == label))
        }
        Stmt::Switch(switch) => {
            switch.cases.iter().any(|case| case.test.is_none())
                && switch.cases.last().is_some_and(|last| block(last.body))
                && !switch.cases.iter().any(|case| jumps_to(code, case.body, switch.label))
        }
        Stmt::Try(attempt) => block(attempt.body) && attempt.handler.as_ref().is_none_or(|handler| block(handler.body)),
        stmt => stmt.is_jump(),
    }
}

/// Visits the blocks that a statement holds directly.
pub fn blocks_of(stmt: &Stmt, mut visit: impl FnMut(BlockId)) {
    stmt.parts(&mut |part| {
        if let Part::Block(&block) = part {
            visit(block);
        }
    });
}

/// Whether a statement in this block, at any depth, passes the test.
pub fn any_stmt(code: &Function, block: BlockId, test: &impl Fn(&Stmt) -> bool) -> bool {
    code[block].iter().any(|&stmt| any_stmt_in(code, stmt, test))
}

/// Whether this statement, or one in it, passes the test.
pub fn any_stmt_in(code: &Function, stmt: StmtId, test: &impl Fn(&Stmt) -> bool) -> bool {
    let mut found = test(&code[stmt]);
    blocks_of(&code[stmt], |block| found = found || any_stmt(code, block, test));
    found
}

pub fn is_same_jump(a: &Stmt, b: &Stmt) -> bool {
    match (a, b) {
        (Stmt::Break(a), Stmt::Break(b)) | (Stmt::Continue(a), Stmt::Continue(b)) => a == b,
        (Stmt::Return(None), Stmt::Return(None)) => true,
        _ => false,
    }
}

/// Whether this is a loop with no loop in it, that has at most `limit` nodes and can be copied.
pub fn is_small_inner_loop(code: &Function, stmt: StmtId, limit: u32) -> bool {
    let Stmt::Loop(Loop { body, .. }) = code[stmt] else { return false };
    copyable_size(code, stmt, limit).is_some()
        && !any_stmt(code, body, &|stmt| matches!(stmt, Stmt::Loop(_) | Stmt::ForEach(_)))
}

pub fn jumps_to(code: &Function, block: BlockId, label: LabelId) -> bool {
    any_stmt(code, block, &|stmt| matches!(stmt, Stmt::Break(to) | Stmt::Continue(to) if *to == label))
}

/// The statements in a block at any depth, outer ones first.
pub fn all_stmts(code: &Function, block: BlockId, found: &mut Vec<StmtId>) {
    for &stmt in &code[block] {
        found.push(stmt);
        blocks_of(&code[stmt], |block| all_stmts(code, block, found));
    }
}

/// The expressions in a statement, each before its operands.
pub fn all_exprs(code: &Function, stmt: StmtId) -> Vec<ExprId> {
    let mut found = Vec::new();
    code.walk_stmt(stmt, &mut |part| {
        if let Part::Expr(&expr) = *part {
            found.push(expr);
        }
    });
    found
}

/// How deep the statements in a statement nest.
pub fn depth_of(code: &Function, stmt: StmtId) -> usize {
    let mut deepest = 0;
    blocks_of(&code[stmt], |block| {
        deepest = code[block].iter().fold(deepest, |deepest, &inner| deepest.max(depth_of(code, inner)))
    });
    deepest + 1
}

pub fn declares(code: &Function, stmts: &[StmtId]) -> bool {
    stmts.iter().any(|&stmt| code[stmt].declares())
}

/// Whether this block has a `using` declaration, and so runs a disposer as it is left.
pub fn disposes(code: &Function, block: BlockId) -> bool {
    code[block]
        .iter()
        .any(|&stmt| matches!(code[stmt], Stmt::Declare { kind: DeclareKind::Using | DeclareKind::AwaitUsing, .. }))
}

/// The number of nodes in a statement, if that is at most `limit` and the statement can be copied within its function.
pub fn copyable_size(code: &Function, stmt: StmtId, limit: u32) -> Option<u32> {
    let mut measure = Measure { code, left: limit, copyable: true };
    (measure.stmt(stmt) && measure.copyable).then(|| limit - measure.left)
}

/// Whether an expression has at most `limit` nodes, and can be copied within its function.
pub fn is_copyable(code: &Function, expr: ExprId, limit: u32) -> bool {
    let mut measure = Measure { code, left: limit, copyable: true };
    measure.part(Part::Expr(&expr)) && measure.copyable
}

/// Whether an expression has at most `limit` nodes.
pub fn is_within(code: &Function, expr: ExprId, limit: u32) -> bool {
    Measure { code, left: limit, copyable: true }.part(Part::Expr(&expr))
}

pub fn stmt_is_within(code: &Function, stmt: StmtId, limit: u32) -> bool {
    Measure { code, left: limit, copyable: true }.stmt(stmt)
}

/// Counts nodes, and stops as soon as there are too many.
struct Measure<'f> {
    code: &'f Function,
    left: u32,
    copyable: bool,
}

impl Measure<'_> {
    fn count(&mut self) -> bool {
        self.left.checked_sub(1).inspect(|&left| self.left = left).is_some()
    }

    fn stmt(&mut self, stmt: StmtId) -> bool {
        let mut fits = self.count();
        self.copyable &= !self.code[stmt].declares();
        self.code[stmt].parts(&mut |part| fits = fits && self.part(part));
        fits
    }

    fn part(&mut self, part: Part<'_>) -> bool {
        match part {
            Part::Expr(&expr) => {
                let mut fits = self.count();
                self.copyable &=
                    !matches!(self.code[expr], Expr::Tagged(_) | Expr::Import(_) | Expr::Kept(_) | Expr::Class(_));
                self.code[expr].parts(&mut |part| fits = fits && self.part(part));
                fits
            }
            Part::Block(&block) => self.code[block].iter().all(|&stmt| self.stmt(stmt)),
            Part::Function(_) | Part::Name(_, Access::Initialize) | Part::Implicit(_) => {
                self.copyable = false;
                true
            }
            Part::Name(..) | Part::Label(_) => true,
        }
    }
}

/// The variable and the value of `x = value`.
pub fn store_in(code: &Function, expr: ExprId) -> Option<(Local, ExprId)> {
    match code[expr] {
        Expr::Assign { op: AssignOp::Plain, target: Target::Name(Name::Local(local)), value } => Some((local, value)),
        _ => None,
    }
}

/// The expression of an expression statement.
pub fn expr_of(code: &Function, stmt: StmtId) -> Option<ExprId> {
    if let Stmt::Expr(expr) = code[stmt] { Some(expr) } else { None }
}

/// The receiver, the name and the arguments of `receiver.name(arguments)`. `super` is no value, and so no receiver.
pub fn method_call(code: &Function, expr: ExprId) -> Option<(ExprId, Atom, &[ExprId])> {
    let Expr::Call(call) = &code[expr] else { return None };
    let Callee::Method(Member { object, key: Key::Name(name) }) = call.callee else { return None };
    (!has_spread(code, &call.args) && !matches!(code[object], Expr::Super)).then_some((object, name, &call.args))
}

pub fn has_spread(code: &Function, items: &[ExprId]) -> bool {
    items.iter().any(|&item| matches!(code[item], Expr::Spread(_)))
}

/// The elements of an array literal with no spread and no hole.
pub fn dense_elements(code: &Function, expr: ExprId) -> Option<&[ExprId]> {
    let Expr::Array(items) = &code[expr] else { return None };
    items.iter().all(|&item| !matches!(code[item], Expr::Spread(_) | Expr::Hole)).then_some(items)
}

/// The expressions that can give the value of this one: itself, or those at the ends of its branches and sequences.
pub fn outcomes(code: &Function, expr: ExprId, found: &mut Vec<ExprId>) {
    match &code[expr] {
        &Expr::Conditional { then, otherwise, .. } => {
            [then, otherwise].into_iter().for_each(|arm| outcomes(code, arm, found))
        }
        Expr::Sequence(items) => items.last().into_iter().for_each(|&last| outcomes(code, last, found)),
        _ => found.push(expr),
    }
}

/// Whether an expression is a function or class that gets its name from the variable that it is stored in.
/// Anywhere else, output needs extra code to give it that name.
pub fn is_named_by_place(program: &Program, expr: &Expr) -> bool {
    let (name, own_name) = match expr {
        Expr::Function(function) => (program.functions[*function].name, program.functions[*function].own_name),
        Expr::Class(class) => (class.name, class.own_name),
        _ => return false,
    };
    own_name.is_none() && !matches!(name, FunctionName::Unobserved | FunctionName::Known(Atom::EMPTY))
}

/// About how many characters a literal takes.
pub fn literal_length(value: &Value) -> usize {
    match value {
        Value::Undefined => "void 0".len(),
        Value::Boolean(_) => "!0".len(),
        Value::String(text) => text.len() + 2,
        Value::Number(number) if number.fract() == 0.0 => value.to_js_string().len().min(format!("{number:e}").len()),
        _ => value.to_js_string().len(),
    }
}
