//! Whether two pieces of code are the same, so that one can stand for both.

use burnish_ir::*;

use super::Compactor;

/// Code that nests deeper than this is taken to differ.
const MAX_DEPTH: u8 = 16;

#[derive(Clone, Copy)]
struct Comparer<'f> {
    code: &'f Function,
    depth: u8,
}

impl Compactor<'_> {
    pub fn is_same_expr(&self, first: ExprId, second: ExprId) -> bool {
        Comparer { code: self.function, depth: 0 }.expr(first, second)
    }

    pub fn is_same_stmt(&self, first: StmtId, second: StmtId) -> bool {
        Comparer { code: self.function, depth: 0 }.stmt(first, second)
    }

    pub fn is_same_block(&self, first: BlockId, second: BlockId) -> bool {
        Comparer { code: self.function, depth: 0 }.block(first, second)
    }
}

/// A dynamic name may mean something else in each block.
fn is_same_name(first: Name, second: Name) -> bool {
    match (first, second) {
        (Name::Local(first), Name::Local(second)) => first.symbol == second.symbol,
        (Name::Global(first), Name::Global(second)) => first == second,
        _ => false,
    }
}

fn all_pairs<T>(first: &[T], second: &[T], test: impl Fn(&T, &T) -> bool) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(first, second)| test(first, second))
}

impl Comparer<'_> {
    fn block(self, first: BlockId, second: BlockId) -> bool {
        let inner = Self { depth: self.depth + 1, ..self };
        self.depth < MAX_DEPTH && all_pairs(&self.code[first], &self.code[second], |&a, &b| inner.stmt(a, b))
    }

    fn stmt(self, first: StmtId, second: StmtId) -> bool {
        match (&self.code[first], &self.code[second]) {
            (&Stmt::Expr(a), &Stmt::Expr(b))
            | (&Stmt::Throw(a), &Stmt::Throw(b))
            | (&Stmt::Return(Some(a)), &Stmt::Return(Some(b))) => self.expr(a, b),
            (&Stmt::If { test: a, then, otherwise }, &Stmt::If { test: b, then: also, otherwise: or_else }) => {
                self.expr(a, b) && self.block(then, also) && self.block(otherwise, or_else)
            }
            (first, second) => shape::is_same_jump(first, second),
        }
    }

    /// Functions, classes and tagged templates have an identity of their own, and never match.
    fn expr(self, first: ExprId, second: ExprId) -> bool {
        if self.depth == MAX_DEPTH {
            return false;
        }
        let this = Self { depth: self.depth + 1, ..self };
        match (&self.code[first], &self.code[second]) {
            (Expr::Literal(a), Expr::Literal(b)) => a == b,
            (&Expr::Name(a), &Expr::Name(b)) | (&Expr::TypeofName(a), &Expr::TypeofName(b)) => is_same_name(a, b),
            (Expr::This { .. }, Expr::This { .. }) => true,
            (Expr::Member(a), Expr::Member(b)) => this.member(a, b),
            (Expr::Array(a), Expr::Array(b)) | (Expr::Sequence(a), Expr::Sequence(b)) => this.list(a, b),
            (Expr::Object(a), Expr::Object(b)) => all_pairs(a, b, |a, b| match (*a, *b) {
                (Property::Value(key, a), Property::Value(other, b)) => this.key(key, other) && this.expr(a, b),
                _ => false,
            }),
            (Expr::Call(a), Expr::Call(b)) => this.callee(&a.callee, &b.callee) && this.list(&a.args, &b.args),
            (Expr::New(a), Expr::New(b)) => this.expr(a.callee, b.callee) && this.list(&a.args, &b.args),
            (&Expr::Unary(op, a), &Expr::Unary(other, b)) => op == other && this.expr(a, b),
            (&Expr::Binary(op, a, c), &Expr::Binary(other, b, d)) => op == other && this.list(&[a, c], &[b, d]),
            (&Expr::Logical(op, a, c), &Expr::Logical(other, b, d)) => op == other && this.list(&[a, c], &[b, d]),
            (
                &Expr::Conditional { test: a, then: c, otherwise: e },
                &Expr::Conditional { test: b, then: d, otherwise: f },
            ) => this.list(&[a, c, e], &[b, d, f]),
            (Expr::Assign { op, target, value: a }, Expr::Assign { op: other, target: to, value: b }) => {
                op == other && this.target(target, to) && this.expr(*a, *b)
            }
            (Expr::Update { op, prefix, target }, Expr::Update { op: other, prefix: also, target: to }) => {
                (op, prefix) == (other, also) && this.target(target, to)
            }
            _ => false,
        }
    }

    fn list(self, first: &[ExprId], second: &[ExprId]) -> bool {
        all_pairs(first, second, |&a, &b| self.expr(a, b))
    }

    fn key(self, first: Key, second: Key) -> bool {
        match (first, second) {
            (Key::Computed(a), Key::Computed(b)) => self.expr(a, b),
            _ => first == second,
        }
    }

    fn member(self, first: &Member, second: &Member) -> bool {
        self.key(first.key, second.key) && self.expr(first.object, second.object)
    }

    fn callee(self, first: &Callee, second: &Callee) -> bool {
        match (first, second) {
            (&Callee::Value(a), &Callee::Value(b)) => self.expr(a, b),
            (Callee::Method(a), Callee::Method(b)) => self.member(a, b),
            _ => false,
        }
    }

    fn target(self, first: &Target, second: &Target) -> bool {
        match (first, second) {
            (&Target::Name(a), &Target::Name(b)) => is_same_name(a, b),
            (Target::Member(a), Target::Member(b)) => self.member(a, b),
            _ => false,
        }
    }
}
