//! Functions of every kind, and their bodies.

use burnish_ir::*;

use super::expr::Precedence;
use super::member::KeyPlace;
use super::naming::Position;
use super::{Context, Printer};
use crate::Boundary;

fn is_use_strict(directive: &str) -> bool {
    matches!(directive, "\"use strict\"" | "'use strict'")
}

impl<'a> Printer<'a> {
    /// Runs `print` with `id` as the current function.
    fn inside(&mut self, id: FuncId, print: impl FnOnce(&mut Self)) {
        let outer = (self.id, self.function, self.context);
        (self.id, self.function) = (id, &self.program.functions[id]);
        let verbatim = self.function.is(FunctionFlags::VERBATIM);
        self.context = Context { strict: self.context.strict, verbatim, ..Context::default() };
        self.out.mark_boundary(Boundary::Start(self.function.span));
        print(self);
        self.out.mark_boundary(Boundary::End);
        (self.id, self.function, self.context) = outer;
    }

    pub fn function_expression(&mut self, id: FuncId, own_name: Option<&str>, level: Precedence) {
        let function = &self.program.functions[id];
        let is_arrow = function.kind == FunctionKind::Arrow;
        let is_misread = if is_arrow { level > Precedence::Assign } else { self.keyword_would_declare() };
        self.parenthesized_if(is_misread || function.is(FunctionFlags::EAGER), |this| match is_arrow {
            true => this.arrow(id),
            false => this.keyword_function(id, |this| own_name.into_iter().for_each(|name| this.out.word(name))),
        });
    }

    /// Prints a function that starts with `function`.
    pub fn keyword_function(&mut self, id: FuncId, name: impl FnOnce(&mut Self)) {
        let function = &self.program.functions[id];
        self.function_start(function);
        self.out.keyword(if function.is(FunctionFlags::GENERATOR) { "function*" } else { "function" });
        name(self);
        self.parameters_and_body(id);
    }

    pub fn method(&mut self, key: Key, place: KeyPlace, id: FuncId) {
        let function = &self.program.functions[id];
        self.function_start(function);
        match function.kind {
            FunctionKind::Getter => self.out.keyword("get"),
            FunctionKind::Setter => self.out.keyword("set"),
            _ if function.is(FunctionFlags::GENERATOR) => self.out.push("*"),
            _ => {}
        }
        match function.kind {
            FunctionKind::Constructor | FunctionKind::DerivedConstructor => self.out.word("constructor"),
            _ => self.key(key, place),
        }
        self.out.mark(function.span);
        self.parameters_and_body(id);
    }

    fn function_start(&mut self, function: &Function) {
        self.annotate_function(function);
        self.out.mark(function.span);
        if function.is(FunctionFlags::ASYNC) {
            self.out.keyword("async");
        }
    }

    fn parameters_and_body(&mut self, id: FuncId) {
        self.inside(id, |this| {
            this.parameters(this.function);
            this.out.space();
            this.braced_body();
        });
    }

    fn arrow(&mut self, id: FuncId) {
        self.function_start(&self.program.functions[id]);
        let forbids_in = self.context.forbids_in;
        // Node takes `a` for an export in `module.exports = { a: x => x }`, and not if `x` is in parentheses.
        let drops_parentheses = match self.context.verbatim {
            true => self.out.source.as_bytes().get(self.program.functions[id].span.start as usize) != Some(&b'('),
            false => self.out.compact,
        };
        self.inside(id, |this| {
            match &this.function.params[..] {
                [only] if drops_parentheses && this.function.has_simple_params() => this.binding(&only.target),
                _ => this.parameters(this.function),
            }
            this.out.spaced("=>");
            // oxc, which bundlers read our output with, carries the rule of a `for` head into the braces as well.
            this.context.forbids_in = forbids_in;
            let Some(value) = this.lone_result() else { return this.braced_body() };
            this.arrow_body_start = this.out.position();
            this.expr(value, Precedence::Assign);
        });
    }

    /// Prints the value of a class field.
    pub fn field_value(&mut self, id: FuncId, position: Position<'a>) {
        self.inside(id, |this| match this.lone_result() {
            Some(value) => this.expr_at(value, Precedence::Assign, position),
            None => {
                this.out.push("(()");
                this.out.spaced("=>");
                this.braced_body();
                this.out.push(")()");
            }
        });
    }

    pub fn static_block(&mut self, id: FuncId) {
        self.inside(id, Self::braced_body);
    }

    /// The value that the current function returns, if its body needs to say nothing else.
    fn lone_result(&self) -> Option<ExprId> {
        let [only] = self.function[self.function.body][..] else { return None };
        let Stmt::Return(value) = self.function[only] else { return None };
        let is_bare = self.survey.functions[self.id].undeclared.is_empty()
            && !self.turns_strict()
            && self.function.directives.iter().all(|directive| is_use_strict(directive));
        value.filter(|_| is_bare)
    }

    fn turns_strict(&self) -> bool {
        self.function.is(FunctionFlags::STRICT) && !self.context.strict
    }

    pub fn braced_body(&mut self) {
        if self.defer_body() {
            return;
        }
        self.out.open();
        self.body();
        self.out.close();
    }

    /// Prints the directives and statements of the current function.
    pub fn body(&mut self) {
        let function = self.function;
        let turns_strict = self.turns_strict();
        if turns_strict && !function.directives.iter().any(|directive| is_use_strict(directive)) {
            self.directive("\"use strict\"");
        }
        for directive in function.directives.iter().filter(|directive| turns_strict || !is_use_strict(directive)) {
            self.directive(directive);
        }
        self.context.strict |= turns_strict;
        self.outermost_statements();
    }

    fn directive(&mut self, text: &str) {
        self.out.new_line();
        self.out.push(text);
        self.out.semicolon();
    }
}
