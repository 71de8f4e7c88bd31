//! The places in one function that a profile describes. Instrumenting and reading both go by these lists, which
//! depend on nothing but the function's own code.

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{BlockKind, BlockSite, Outline, Place, Site, Within};
use burnish_ir::shape::{blocks_of, ends_abruptly, store_in};
use burnish_ir::*;
use rustc_hash::FxHashMap;

/// The bits by which types are recorded: a number, a string, and anything else.
pub const TYPE_BITS: [(u8, Kinds); 3] =
    [(1, Kinds::NUMBER), (2, Kinds::STRING), (4, Kinds::ANY.difference(Kinds::NUMBER).difference(Kinds::STRING))];

#[derive(Default)]
pub struct Points {
    /// The points that have a counter. An `else`, and the code after an early exit, get their counts by subtraction.
    /// Other code runs as often as the code before it.
    pub counted: Vec<Counted>,
    /// The variables whose types are recorded, each with the statement that stores to it. A parameter has none.
    pub typed: Vec<(SymbolId, Option<(StmtId, Place)>)>,
    pub calls: Vec<Site>,
    /// Each `try` that has a handler, with the handler's body.
    pub handlers: Vec<(StmtId, BlockId, Place)>,
}

#[derive(Clone, Copy)]
pub enum Counted {
    Entry,
    Stmt(StmtId, Place),
    Expr(ExprId, Place),
}

impl Points {
    pub fn of(program: &Program, id: FuncId, outline: &Outline) -> Self {
        let code = &program.functions[id];
        let mut finder = Finder {
            code,
            points: Self { counted: vec![Counted::Entry], ..Self::default() },
            operands: operands(program, code, outline),
            jumps: IdVec::filled(false, code.block_count()),
        };
        let params = code.params.iter().filter_map(|param| param.target.symbol());
        finder.points.typed =
            params.filter(|param| finder.operands.contains_key(param)).map(|param| (param, None)).collect();
        let calls = holds_calls(code, outline);
        outline
            .exprs
            .iter()
            .filter(|site| !site.place.within.contains(Within::KEPT))
            .for_each(|&it| finder.expr(it, &calls));
        outline.blocks.iter().filter(|site| site.kind != BlockKind::LoopInit).for_each(|&site| finder.block(site));
        finder.points
    }
}

/// Whether a statement is an `if` with no `else`, whose end is reached only when its test fails.
pub fn is_early_exit(code: &Function, stmt: StmtId) -> bool {
    let Stmt::If { then, otherwise, .. } = code[stmt] else { return false };
    code[otherwise].is_empty() && ends_abruptly(code, &code[then])
}

/// For each expression, whether it is or holds a call.
pub fn holds_calls(code: &Function, outline: &Outline) -> IdVec<ExprId, bool> {
    let mut calls = IdVec::filled(false, code.expr_count());
    for &Site { expr, .. } in &outline.exprs {
        let mut found =
            matches!(code[expr], Expr::Call(_) | Expr::New(_) | Expr::Chain(_) | Expr::Await(_) | Expr::Yield { .. });
        code[expr].parts(&mut |part| found |= matches!(part, Part::Expr(&operand) if calls[operand]));
        calls[expr] = found;
    }
    calls
}

/// The variables whose use depends on whether they are numbers or strings, each with whether it is an operand of
/// `typeof` or of a template.
fn operands(program: &Program, code: &Function, outline: &Outline) -> FxHashMap<SymbolId, bool> {
    let mut found = FxHashMap::default();
    let is_of_strings = |name: Atom| Builtin::STRING_PROTOTYPE.member(&program.atoms[name]).is_some();
    for site in &outline.exprs {
        let expr = &code[site.expr];
        let mut note = |operands: &[ExprId], is_asked: bool| {
            let symbols = operands.iter().filter_map(|&operand| code[operand].symbol());
            symbols.for_each(|symbol| *found.entry(symbol).or_default() |= is_asked);
        };
        match (expr, expr.member()) {
            (&Expr::Binary(op, left, right), _) if !op.is_equality() => note(&[left, right], false),
            (&Expr::Unary(op, operand), _) if op != UnaryOp::Not => note(&[operand], op == UnaryOp::Typeof),
            (Expr::Template(template), _) => note(&template.substitutions, true),
            (_, Some(&Member { object, key: Key::Name(name) })) if is_of_strings(name) => note(&[object], false),
            _ => {}
        }
    }
    found
}

struct Finder<'a> {
    code: &'a Function,
    points: Points,
    operands: FxHashMap<SymbolId, bool>,
    /// For each block so far, whether there is a jump in it.
    jumps: IdVec<BlockId, bool>,
}

impl Finder<'_> {
    /// An arm with no call in it is not worth its counter.
    fn expr(&mut self, site: Site, calls: &IdVec<ExprId, bool>) {
        let arms = match self.code[site.expr] {
            Expr::Conditional { then, otherwise, .. } => [Some(then), Some(otherwise)],
            Expr::Logical(_, _, right) => [Some(right), None],
            Expr::Call(_) => return self.points.calls.push(site),
            _ => return,
        };
        let arms = arms.into_iter().flatten().filter(|&arm| calls[arm]);
        self.points.counted.extend(arms.map(|arm| Counted::Expr(arm, site.place)));
    }

    fn block(&mut self, BlockSite { block, kind, place }: BlockSite) {
        let (code, mut may_have_left) = (self.code, false);
        // Adding a statement to such a block could change a script's completion value.
        let is_closed = place.within.contains(Within::COMPLETION);
        let is_outermost = kind == BlockKind::Body && code.kind == FunctionKind::TopLevel;
        for &stmt in &code[block] {
            if may_have_left && !is_closed && !is_outermost {
                self.points.counted.push(Counted::Stmt(stmt, place));
            }
            may_have_left = code[stmt].is_jump();
            blocks_of(&code[stmt], |inner| may_have_left |= self.jumps[inner]);
            self.jumps[block] |= may_have_left;
            may_have_left &= !is_early_exit(code, stmt);
            self.branches(stmt, place, is_closed || is_outermost);
            let stored = self.opaque_store(stmt).filter(|_| !is_closed && !is_outermost);
            self.points.typed.extend(stored.map(|symbol| (symbol, Some((stmt, place)))));
        }
    }

    fn branches(&mut self, stmt: StmtId, place: Place, may_complete: bool) {
        let arms = match &self.code[stmt] {
            &Stmt::If { then, otherwise, .. } => vec![if self.code[then].is_empty() { otherwise } else { then }],
            &Stmt::Loop(Loop { test: Some(test), body, .. }) if self.code[body].is_empty() => {
                return self.points.counted.push(Counted::Expr(test, place));
            }
            &Stmt::Loop(Loop { body, .. }) => vec![body],
            Stmt::ForEach(each) => vec![each.body],
            Stmt::Switch(switch) if !may_complete => switch.cases.iter().map(|case| case.body).collect(),
            Stmt::Try(attempt) if let Some(handler) = &attempt.handler => {
                self.points.handlers.push((stmt, handler.body, place));
                vec![handler.body]
            }
            _ => return,
        };
        let firsts = arms.into_iter().filter_map(|arm| self.code[arm].first());
        self.points.counted.extend(firsts.map(|&first| Counted::Stmt(first, place)));
    }

    /// The variable that `stmt` stores to, if the code does not show the value's type and also asks for that type:
    /// `x = f(); typeof x`.
    fn opaque_store(&self, stmt: StmtId) -> Option<SymbolId> {
        let (symbol, value) = match &self.code[stmt] {
            Stmt::Declare { target, value, .. } => (target.symbol()?, (*value)?),
            &Stmt::Expr(expr) => store_in(self.code, expr).map(|(local, value)| (local.symbol, value))?,
            _ => return None,
        };
        let is_opaque = matches!(self.code[value], Expr::Call(_) | Expr::Member(_) | Expr::Conditional { .. });
        (is_opaque && self.operands.get(&symbol) == Some(&true)).then_some(symbol)
    }
}
