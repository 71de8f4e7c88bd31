//! Statements and declarations.

use burnish_ir::{
    BlockId, Case, DeclareKind, Edition, Element, ForEach, ForEachKind, FunctionKind, Handler, LabelId, Loop, Stmt,
    StmtId, Switch, Target, Try,
};
use oxc::ast::ast::{self, Statement};
use oxc::span::GetSpan;
use rustc_hash::FxHashMap;

use super::expr::ANONYMOUS;
use super::{Lowerer, span};

/// Where `break` and `continue` go from the statement being lowered.
#[derive(Default)]
pub struct Jumps<'a> {
    /// A label cannot be redefined inside its statement, so the latest entry for a name is the one in force.
    named: FxHashMap<&'a str, LabelId>,
    /// The label that the source gave to the loop or `switch` that is about to be lowered.
    pending: Option<LabelId>,
    break_to: Option<LabelId>,
    continue_to: Option<LabelId>,
}

impl<'a> Lowerer<'a> {
    pub(super) fn stmts(&mut self, statements: &[Statement<'a>]) -> Vec<StmtId> {
        let mut out = Vec::with_capacity(statements.len());
        statements.iter().for_each(|statement| self.stmt(statement, &mut out));
        out
    }

    pub(super) fn emit(&mut self, stmt: Stmt, at: oxc::span::Span, out: &mut Vec<StmtId>) {
        out.push(self.function_mut().add_stmt(stmt, span(at)));
    }

    fn block(&mut self, statements: &[Statement<'a>]) -> BlockId {
        let stmts = self.stmts(statements);
        self.function_mut().add_block(stmts)
    }

    /// The body of a compound statement, with or without braces.
    fn body(&mut self, statement: &Statement<'a>) -> BlockId {
        match statement {
            Statement::BlockStatement(block) => self.block(&block.body),
            _ => self.block(std::slice::from_ref(statement)),
        }
    }

    fn stmt(&mut self, statement: &Statement<'a>, out: &mut Vec<StmtId>) {
        let stmt = match statement {
            Statement::EmptyStatement(_) => return,
            Statement::ExpressionStatement(it) => Stmt::Expr(self.expr(&it.expression)),
            Statement::BlockStatement(it) => Stmt::Block { label: None, body: self.block(&it.body) },
            Statement::IfStatement(it) => Stmt::If {
                test: self.expr(&it.test),
                then: self.body(&it.consequent),
                otherwise: match &it.alternate {
                    Some(alternate) => self.body(alternate),
                    None => self.block(&[]),
                },
            },
            Statement::ForStatement(it) => self.for_loop(it),
            Statement::WhileStatement(it) => self.while_loop(&it.test, &it.body, false),
            Statement::DoWhileStatement(it) => self.while_loop(&it.test, &it.body, true),
            Statement::ForInStatement(it) => self.for_each(ForEachKind::In, &it.left, &it.right, &it.body, out),
            Statement::ForOfStatement(it) => {
                let kind = self.for_of_kind(it);
                self.for_each(kind, &it.left, &it.right, &it.body, out)
            }
            Statement::SwitchStatement(it) => self.switch(it),
            Statement::TryStatement(it) => self.attempt(it),
            Statement::WithStatement(it) => Stmt::With { object: self.expr(&it.object), body: self.body(&it.body) },
            Statement::LabeledStatement(it) => return self.labelled(it, out),
            Statement::BreakStatement(it) => Stmt::Break(self.jump(it.label.as_ref(), self.context.jumps.break_to)),
            Statement::ContinueStatement(it) => {
                Stmt::Continue(self.jump(it.label.as_ref(), self.context.jumps.continue_to))
            }
            Statement::ReturnStatement(it) => Stmt::Return(it.argument.as_ref().map(|value| self.expr(value))),
            Statement::ThrowStatement(it) => Stmt::Throw(self.expr(&it.argument)),
            Statement::DebuggerStatement(_) => Stmt::Debugger,
            _ if let Some(declaration) = statement.as_declaration() => return self.declaration(declaration, out),
            _ => return self.module_item(statement.to_module_declaration(), out),
        };
        self.emit(stmt, statement.span(), out);
    }

    pub(super) fn declaration(&mut self, declaration: &ast::Declaration<'a>, out: &mut Vec<StmtId>) {
        match declaration {
            ast::Declaration::VariableDeclaration(it) => self.variables(it, out),
            ast::Declaration::FunctionDeclaration(it) if let Some(id) = &it.id => self.declare_function(it, id, out),
            ast::Declaration::ClassDeclaration(it) => self.declare_class(it, out),
            _ => self.unsupported(declaration.span()),
        }
    }

    pub(super) fn declare_function(
        &mut self,
        it: &ast::Function<'a>,
        id: &ast::BindingIdentifier<'a>,
        out: &mut Vec<StmtId>,
    ) {
        let function = self.function(it, FunctionKind::Plain, ANONYMOUS);
        self.emit(Stmt::Function(self.bound.declaration(id).name, function), it.span, out);
    }

    pub(super) fn declare_class(&mut self, class: &ast::Class<'a>, out: &mut Vec<StmtId>) {
        let target = Target::Name(self.bound.outer_name(class).name);
        let value = self.class(class, ANONYMOUS);
        let value = Some(self.add(value, class.span));
        self.emit(Stmt::Declare { kind: DeclareKind::Class, target, value }, class.span, out);
    }

    fn variables(&mut self, declaration: &ast::VariableDeclaration<'a>, out: &mut Vec<StmtId>) {
        let kind = self.declare_kind(declaration);
        for declarator in &declaration.declarations {
            let Element { target, default: value } = self.binding_with(&declarator.id, declarator.init.as_ref());
            self.emit(Stmt::Declare { kind, target, value }, declarator.span, out);
        }
    }

    fn declare_kind(&mut self, declaration: &ast::VariableDeclaration<'a>) -> DeclareKind {
        let (kind, edition, what) = match declaration.kind {
            ast::VariableDeclarationKind::Var => return DeclareKind::Var,
            ast::VariableDeclarationKind::Let => (DeclareKind::Let, Edition::Es2015, "`let`"),
            ast::VariableDeclarationKind::Const => (DeclareKind::Const, Edition::Es2015, "`const`"),
            ast::VariableDeclarationKind::Using => (DeclareKind::Using, Edition::Es2026, "`using`"),
            ast::VariableDeclarationKind::AwaitUsing => (DeclareKind::AwaitUsing, Edition::Es2026, "`await using`"),
        };
        self.newest.note(edition, what, declaration.span);
        kind
    }

    fn labelled(&mut self, labelled: &ast::LabeledStatement<'a>, out: &mut Vec<StmtId>) {
        let label = self.function_mut().add_label();
        let mut innermost = labelled;
        loop {
            self.context.jumps.named.insert(innermost.label.name.as_str(), label);
            let Statement::LabeledStatement(inner) = &innermost.body else { break };
            innermost = inner;
        }
        match &innermost.body {
            // Nothing can jump to this label, and a block would change the scope of the function.
            body @ Statement::FunctionDeclaration(_) => self.stmt(body, out),
            body if body.is_iteration_statement() || matches!(body, Statement::SwitchStatement(_)) => {
                self.context.jumps.pending = Some(label);
                self.stmt(body, out);
            }
            body => {
                let body = self.body(body);
                self.emit(Stmt::Block { label: Some(label), body }, labelled.span, out);
            }
        }
    }

    /// The label of the loop or `switch` whose lowering starts now.
    fn own_label(&mut self) -> LabelId {
        self.context.jumps.pending.take().unwrap_or_else(|| self.function_mut().add_label())
    }

    fn jump(&self, name: Option<&ast::LabelIdentifier<'a>>, innermost: Option<LabelId>) -> LabelId {
        let label = name.map_or(innermost, |label| self.context.jumps.named.get(label.name.as_str()).copied());
        label.expect("a jump with no target is a syntax error")
    }

    fn loop_body(&mut self, label: LabelId, body: &Statement<'a>) -> BlockId {
        let jumps = &mut self.context.jumps;
        let outer = (jumps.break_to.replace(label), jumps.continue_to.replace(label));
        let body = self.body(body);
        (self.context.jumps.break_to, self.context.jumps.continue_to) = outer;
        body
    }

    fn while_loop(&mut self, test: &ast::Expression<'a>, body: &Statement<'a>, body_first: bool) -> Stmt {
        let label = self.own_label();
        let (init, test) = (self.block(&[]), Some(self.expr(test)));
        Stmt::Loop(Loop { label, init, test, update: None, body: self.loop_body(label, body), body_first })
    }

    fn for_loop(&mut self, it: &ast::ForStatement<'a>) -> Stmt {
        let label = self.own_label();
        let mut init = Vec::new();
        match &it.init {
            Some(ast::ForStatementInit::VariableDeclaration(declaration)) => self.variables(declaration, &mut init),
            Some(other) => {
                let expr = self.expr(other.to_expression());
                self.emit(Stmt::Expr(expr), other.span(), &mut init);
            }
            None => {}
        }
        Stmt::Loop(Loop {
            label,
            init: self.function_mut().add_block(init),
            test: it.test.as_ref().map(|test| self.expr(test)),
            update: it.update.as_ref().map(|update| self.expr(update)),
            body: self.loop_body(label, &it.body),
            body_first: false,
        })
    }

    fn for_of_kind(&mut self, it: &ast::ForOfStatement<'a>) -> ForEachKind {
        if it.r#await {
            self.newest.note(Edition::Es2018, "`for await`", it.span);
            self.note_await(it.span);
            ForEachKind::AwaitOf
        } else {
            self.newest.note(Edition::Es2015, "a `for`-`of` loop", it.span);
            ForEachKind::Of
        }
    }

    fn for_each(
        &mut self,
        kind: ForEachKind,
        left: &ast::ForStatementLeft<'a>,
        subject: &ast::Expression<'a>,
        body: &Statement<'a>,
        out: &mut Vec<StmtId>,
    ) -> Stmt {
        let label = self.own_label();
        let (declares, target) = match left {
            ast::ForStatementLeft::VariableDeclaration(declaration) => {
                // The initializer in `for (var x = 1 in o)` runs before the loop.
                if declaration.has_init() {
                    self.variables(declaration, out);
                }
                (Some(self.declare_kind(declaration)), self.binding(&declaration.declarations[0].id))
            }
            _ => (None, self.target(left.to_assignment_target())),
        };
        let (subject, body) = (self.expr(subject), self.loop_body(label, body));
        Stmt::ForEach(Box::new(ForEach { label, kind, declares, target, subject, body }))
    }

    fn switch(&mut self, switch: &ast::SwitchStatement<'a>) -> Stmt {
        let label = self.own_label();
        let subject = self.expr(&switch.discriminant);
        let outer = self.context.jumps.break_to.replace(label);
        let case = |case: &ast::SwitchCase<'a>| Case {
            test: case.test.as_ref().map(|test| self.expr(test)),
            body: self.block(&case.consequent),
        };
        let cases = switch.cases.iter().map(case).collect();
        self.context.jumps.break_to = outer;
        Stmt::Switch(Box::new(Switch { label, subject, cases }))
    }

    fn attempt(&mut self, it: &ast::TryStatement<'a>) -> Stmt {
        let body = self.block(&it.block.body);
        let handler = it.handler.as_ref().map(|clause| {
            if clause.param.is_none() {
                self.newest.note(Edition::Es2019, "`catch` without a binding", clause.span);
            }
            let target = clause.param.as_ref().map(|param| self.binding(&param.pattern));
            Handler { target, body: self.block(&clause.body.body) }
        });
        let finalizer = it.finalizer.as_ref().map(|finalizer| self.block(&finalizer.body));
        Stmt::Try(Box::new(Try { body, handler, finalizer }))
    }
}
