//! Functions and arrows.

use burnish_ir::{Edition, FuncId, FunctionFlags, FunctionKind, FunctionName, Stmt};
use oxc::ast::ast;
use oxc::span::GetSpan;

use super::bind::Bound;
use super::{Context, Lowerer, span};

impl<'a> Lowerer<'a> {
    /// Runs `fill` with `id` as the function being lowered.
    pub(super) fn inside(
        &mut self,
        id: FuncId,
        kind: FunctionKind,
        name: FunctionName,
        fill: impl FnOnce(&mut Self),
    ) -> FuncId {
        let this_is_early = match kind {
            FunctionKind::Arrow => self.context.this_is_early,
            _ => kind == FunctionKind::DerivedConstructor,
        };
        let outer = std::mem::replace(&mut self.context, Context::new(id, this_is_early));
        let function = self.function_mut();
        (function.kind, function.name) = (kind, name);
        fill(self);
        self.context = outer;
        id
    }

    /// `name` is what the function is called if it does not say.
    pub(super) fn function(&mut self, it: &ast::Function<'a>, kind: FunctionKind, name: FunctionName) -> FuncId {
        match (it.r#async, it.generator) {
            (true, true) => self.newest.note(Edition::Es2018, "an async generator", it.span),
            (true, false) => self.newest.note(Edition::Es2017, "an async function", it.span),
            (false, true) => self.newest.note(Edition::Es2015, "a generator", it.span),
            (false, false) => {}
        }
        let name = it.id.as_ref().map_or(name, |id| FunctionName::Known(self.bound.declaration(id).atom));
        self.inside(Bound::function(&it.scope_id), kind, name, |this| {
            let flags = &mut this.function_mut().flags;
            flags.set(FunctionFlags::ASYNC, it.r#async);
            flags.set(FunctionFlags::GENERATOR, it.generator);
            flags.set(FunctionFlags::EAGER, it.pife);
            flags.set(FunctionFlags::NO_SIDE_EFFECTS, it.pure);
            this.params(&it.params);
            match &it.body {
                Some(body) => this.function_body(&body.directives, &body.statements),
                None => this.unsupported(it.span),
            }
        })
    }

    pub(super) fn arrow(&mut self, it: &ast::ArrowFunctionExpression<'a>, name: FunctionName) -> FuncId {
        if it.r#async {
            self.newest.note(Edition::Es2017, "an async function", it.span);
        }
        self.inside(Bound::function(&it.scope_id), FunctionKind::Arrow, name, |this| {
            let flags = &mut this.function_mut().flags;
            flags.set(FunctionFlags::ASYNC, it.r#async);
            flags.set(FunctionFlags::EAGER, it.pife);
            flags.set(FunctionFlags::NO_SIDE_EFFECTS, it.pure);
            this.params(&it.params);
            match &it.body {
                ast::ArrowFunctionBody::FunctionBody(body) => this.function_body(&body.directives, &body.statements),
                value => this.returning(value.to_expression(), super::expr::ANONYMOUS),
            }
        })
    }

    fn params(&mut self, params: &ast::FormalParameters<'a>) {
        let param = |param: &ast::FormalParameter<'a>| {
            if param.initializer.is_some() {
                self.newest.note(Edition::Es2015, "a default parameter", param.span);
            }
            self.binding_with(&param.pattern, param.initializer.as_deref())
        };
        self.function_mut().params = params.items.iter().map(param).collect();
        if let Some(rest) = &params.rest {
            self.newest.note(Edition::Es2015, "a rest parameter", rest.span);
            self.function_mut().rest = Some(self.binding(&rest.rest.argument));
        }
    }

    pub(super) fn function_body(&mut self, directives: &[ast::Directive<'a>], statements: &[ast::Statement<'a>]) {
        let written = |it: &ast::Directive<'a>| match it.expression.raw {
            Some(raw) => raw.to_string(),
            None => format!("\"{}\"", it.directive),
        };
        let stmts = self.stmts(statements);
        let function = self.function_mut();
        function.directives = directives.iter().map(written).collect();
        let body = function.body;
        function[body] = stmts;
    }

    /// Makes the body one `return` of `value`.
    pub(super) fn returning(&mut self, value: &ast::Expression<'a>, name: FunctionName) {
        let result = self.named_expr(value, name);
        let function = self.function_mut();
        let (body, stmt) = (function.body, function.add_stmt(Stmt::Return(Some(result)), span(value.span())));
        function[body] = vec![stmt];
    }
}
