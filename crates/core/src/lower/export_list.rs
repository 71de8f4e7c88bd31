//! Gives Node the names of CommonJS exports whose own patterns are not kept.

use burnish_ir::{AssignOp, Expr, Key, Member, Name, Span, Stmt, Target, Value};
use oxc::ast::ast;

use super::Lowerer;
use super::literal::string;

impl Lowerer<'_> {
    /// Starts the file with `0 ? (exports.a = 0, exports.b = 0) : value`, where the value is the completion so far.
    pub(super) fn list_exports(&mut self, directives: &[ast::Directive<'_>]) {
        let mut names = std::mem::take(&mut self.bound.listed_exports);
        names.sort_unstable();
        names.dedup();
        if names.is_empty() {
            return;
        }
        let (exports, at) = (self.bound.atoms.intern("exports"), Span::default());
        let function = self.function_mut();
        let never = function.add_expr(Expr::Literal(Value::Number(0.0)), at);
        let store = |name| {
            let object = function.add_expr(Expr::Name(Name::Global(exports)), at);
            let target = Target::Member(Member { object, key: Key::Name(name) });
            let value = function.add_expr(Expr::Literal(Value::Number(0.0)), at);
            let store = function.add_expr(Expr::Assign { op: AssignOp::Plain, target, value }, at);
            function.add_expr(Expr::Kept(store), at)
        };
        let stores: Vec<_> = names.into_iter().map(store).collect();
        let stores = if let [only] = stores[..] { only } else { function.add_expr(Expr::Sequence(stores), at) };
        let completion = directives.last().map_or(Value::Undefined, |it| Value::String(string(&it.expression)));
        let otherwise = function.add_expr(Expr::Literal(completion), at);
        let list = function.add_expr(Expr::Conditional { test: never, then: stores, otherwise }, at);
        let (body, stmt) = (function.body, function.add_stmt(Stmt::Expr(list), at));
        function[body].insert(0, stmt);
    }
}
