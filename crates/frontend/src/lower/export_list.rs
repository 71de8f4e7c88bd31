//! Gives Node the CommonJS exports and re-exports whose own patterns are not kept.

use burnish_ir::*;
use oxc::ast::ast;
use oxc::span::GetSpan;

use super::Lowerer;
use super::bind::reexports::{inner_reexports, reexported};
use super::literal::string;

impl<'a> Lowerer<'a> {
    /// Puts `0 && this.__exportStar(require("a"))` before each statement that has such a call as a part. The statement
    /// then sets the completion value anew.
    pub(super) fn list_reexports(&mut self, statements: &[ast::Statement<'a>]) {
        let at = Span::default();
        for statement in statements.iter().filter(|it| !matches!(it, ast::Statement::VariableDeclaration(_))) {
            for source in inner_reexports(statement).into_iter().filter_map(reexported) {
                let (args, key) = (vec![self.expr(source)], Key::Name(self.bound.atoms.intern("__exportStar")));
                let function = self.function_mut();
                let callee = Callee::Method(Member { object: function.add_expr(Expr::This { early: false }, at), key });
                let call = Expr::Call(Box::new(Call { callee, args, annotations: Annotations::empty() }));
                let call = function.add_expr(call, at);
                let call = function.add_expr(Expr::Kept(call), at);
                let never = function.add_expr(Expr::Literal(Value::Number(0.0)), at);
                let list = function.add_expr(Expr::Logical(LogicalOp::And, never, call), at);
                let (body, stmt) = (function.body, function.add_stmt(Stmt::Expr(list), at));
                let is_earlier = |&&it: &&StmtId| function.stmt_span(it).start < statement.span().start;
                let position = function[body].iter().take_while(is_earlier).count();
                function[body].insert(position, stmt);
            }
        }
    }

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
