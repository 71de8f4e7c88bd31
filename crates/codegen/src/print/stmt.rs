//! Statements, labels, and the braces that can be left out.

use burnish_ir::*;

use super::Printer;
use super::declaration::keyword;
use super::expr::Precedence;
use crate::names::is_safe_binding;

impl<'a> Printer<'a> {
    pub fn statements(&mut self, mut stmts: &[StmtId], is_outermost: bool) {
        while let [first, rest @ ..] = stmts {
            if self.hoisted_store(*first, is_outermost).is_some() {
                stmts = rest;
                continue;
            }
            self.legal_comments_before(self.function.stmt_span(*first));
            self.out.new_line();
            let (group, rest) = stmts.split_at(self.group_length(stmts));
            self.group(group);
            stmts = rest;
        }
    }

    /// How many statements at the start of `stmts` are printed as one: a declaration of several names, or a `for`
    /// with what goes in its head.
    fn group_length(&self, stmts: &[StmtId]) -> usize {
        let (first, is_terse) = (stmts[0], self.is_terse());
        let is_exported = self.is_exported(first);
        let (length, fits_head) = match (self.declarator(first), &self.function[first]) {
            (Some(item), _) if !self.is_movable(item) => return 1,
            (Some(item), _) => {
                let length = if is_terse { self.declarator_run(stmts, item.kind, is_exported) } else { 1 };
                (length, item.kind == DeclareKind::Var && !is_exported && (is_terse || item.value.is_some()))
            }
            (None, Stmt::Expr(expr)) => match self.function[*expr] {
                _ if self.id == self.program.top_level => return 1,
                Expr::Assign { target: Target::Name(Name::Local(_)), .. } => (1, true),
                _ => (1, is_terse),
            },
            _ => return 1,
        };
        let has_room = |next: &Loop| {
            !next.body_first && self.function[next.init].is_empty() && (is_terse || next.update.is_some())
        };
        let next = stmts.get(length).map(|&next| &self.function[next]);
        length
            + usize::from(
                fits_head && !self.context.verbatim && matches!(next, Some(Stmt::Loop(next)) if has_room(next)),
            )
    }

    fn group(&mut self, group: &[StmtId]) {
        let [head @ .., last] = group else { return };
        self.out.mark(self.function.stmt_span(group[0]));
        self.export_prefix(group[0]);
        if let Stmt::Loop(repeat) = &self.function[*last] {
            let head = if head.is_empty() { &self.function[repeat.init] } else { head };
            self.breakable(repeat.label, true, |this| this.repeat(repeat, head));
        } else if let Some(item) = self.declarator(*last) {
            self.declaration(item.kind, group);
            self.out.semicolon();
        } else {
            self.stmt(*last);
        }
    }

    fn stmt(&mut self, id: StmtId) {
        match &self.function[id] {
            Stmt::Expr(expr) => self.expression_statement(*expr),
            Stmt::Declare { .. } | Stmt::Loop(_) => {
                let Some((name, class)) = self.class_declaration(id) else {
                    unreachable!("loops and other declarations are printed as groups")
                };
                self.class(class, Some(self.names.text(name)), None);
            }
            Stmt::Function(name, function) => self.keyword_function(*function, |this| this.declared_name(*name)),
            Stmt::Block { label, body } => self.nested(|this| {
                label.iter().for_each(|&label| this.label(label));
                this.braced(*body);
            }),
            Stmt::If { test, then, otherwise } => self.branches(*test, *then, *otherwise),
            Stmt::ForEach(each) => self.breakable(each.label, true, |this| this.for_each(id, each)),
            Stmt::Switch(switch) => self.breakable(switch.label, false, |this| this.switch(switch)),
            Stmt::Try(attempt) => self.attempt(attempt),
            Stmt::With { object, body } => {
                self.header("with", *object);
                self.clause(*body);
            }
            Stmt::Break(label) => self.jump("break", *label, self.context.innermost_breakable),
            Stmt::Continue(label) => self.jump("continue", *label, self.context.innermost_loop),
            Stmt::Return(value) => self.simple("return", *value),
            Stmt::Throw(value) => self.simple("throw", Some(*value)),
            Stmt::Debugger => self.simple("debugger", None),
            Stmt::Module(item) => self.module_item(item),
        }
    }

    fn expression_statement(&mut self, expr: ExprId) {
        self.statement_start = self.out.position();
        let looks_like_directive = matches!(self.unwrapped(expr), Expr::Literal(Value::String(_)));
        self.parenthesized_if(looks_like_directive, |this| this.expr(expr, Precedence::Comma));
        self.out.semicolon();
    }

    fn simple(&mut self, keyword: &str, value: Option<ExprId>) {
        self.out.word(keyword);
        if let Some(value) = value {
            self.out.space();
            self.expr(value, Precedence::Comma);
        }
        self.out.semicolon();
    }

    fn header(&mut self, keyword: &str, value: ExprId) {
        self.out.keyword(keyword);
        self.out.push("(");
        self.expr(value, Precedence::Comma);
        self.out.push(")");
    }

    fn braced(&mut self, block: BlockId) {
        let stmts = &self.function[block];
        self.out.open();
        self.hoisted_stores(stmts, false);
        self.statements(stmts, false);
        self.out.close();
    }

    /// Prints the body of a loop or a branch.
    fn clause(&mut self, block: BlockId) {
        self.clause_with(block, self.needs_braces(block));
    }

    fn clause_with(&mut self, block: BlockId, braces: bool) {
        self.out.space();
        let stmts = &self.function[block];
        if braces {
            self.braced(block);
        } else if stmts.is_empty() {
            self.out.push(";");
        } else {
            self.group(stmts);
        }
    }

    fn needs_braces(&self, block: BlockId) -> bool {
        let stmts = &self.function[block];
        let Some(&first) = stmts.first() else { return !self.out.compact };
        match self.function[first] {
            Stmt::Return(_) | Stmt::Throw(_) | Stmt::Break(_) | Stmt::Continue(_) => stmts.len() > 1,
            Stmt::Function(..) => true,
            Stmt::Declare { kind, .. } if kind != DeclareKind::Var => true,
            // Node recognizes the loop that re-exports a module only if it has no added braces.
            _ => !(self.out.compact || self.context.verbatim) || self.group_length(stmts) < stmts.len(),
        }
    }

    /// Whether an `else` after this body would be taken by an `if` inside it.
    fn would_take_else(&self, mut block: BlockId) -> bool {
        while !self.needs_braces(block) {
            block = match self.function[block].last().map(|&last| &self.function[last]) {
                Some(Stmt::If { otherwise, .. }) if self.function[*otherwise].is_empty() => return true,
                Some(
                    Stmt::If { otherwise: body, .. }
                    | Stmt::With { body, .. }
                    | Stmt::Loop(Loop { body, body_first: false, .. }),
                ) => *body,
                Some(Stmt::ForEach(each)) => each.body,
                _ => break,
            };
        }
        false
    }

    fn branches(&mut self, mut test: ExprId, mut then: BlockId, mut otherwise: BlockId) {
        // In readable code, all arms of an `if` with an `else` have braces.
        let all_braced = !self.out.compact && !self.function[otherwise].is_empty();
        loop {
            self.header("if", test);
            let rest = &self.function[otherwise];
            let braces = all_braced || self.needs_braces(then) || (!rest.is_empty() && self.would_take_else(then));
            self.clause_with(then, braces);
            if rest.is_empty() {
                return;
            }
            self.out.flush_semicolon();
            self.out.space();
            self.out.word("else");
            match (&self.function[rest[0]], rest.len()) {
                (&Stmt::If { test: next, then: first, otherwise: second }, 1) => {
                    self.out.space();
                    self.out.mark(self.function.stmt_span(rest[0]));
                    (test, then, otherwise) = (next, first, second);
                }
                _ => return self.clause_with(otherwise, all_braced || self.needs_braces(otherwise)),
            }
        }
    }

    fn breakable(&mut self, label: LabelId, is_loop: bool, print: impl FnOnce(&mut Self)) {
        self.nested(|this| {
            this.label(label);
            this.context.innermost_breakable = Some(label);
            if is_loop {
                this.context.innermost_loop = Some(label);
            }
            print(this);
        });
    }

    fn label(&mut self, label: LabelId) {
        if self.survey.named_labels.contains(&(self.id, label)) {
            self.labels.insert((self.id, label), self.context.label_depth);
            self.label_name(self.context.label_depth);
            self.context.label_depth += 1;
            self.out.push(":");
            self.out.space();
        }
    }

    fn label_name(&mut self, depth: usize) {
        let short = self.out.compact.then(|| short_name(depth)).filter(|name| is_safe_binding(name));
        self.out.word(&short.unwrap_or_else(|| format!("label{}", depth + 1)));
    }

    fn jump(&mut self, keyword: &str, label: LabelId, innermost: Option<LabelId>) {
        self.out.word(keyword);
        if innermost != Some(label) {
            self.label_name(self.labels[&(self.id, label)]);
        }
        self.out.semicolon();
    }

    fn repeat(&mut self, repeat: &Loop, head: &[StmtId]) {
        match repeat.test {
            Some(test) if repeat.body_first => {
                self.out.word("do");
                self.clause_with(repeat.body, !self.out.compact || self.needs_braces(repeat.body));
                self.out.flush_semicolon();
                self.out.space();
                self.header("while", test);
                return self.out.semicolon();
            }
            Some(test) if head.is_empty() && repeat.update.is_none() && !self.is_terse() => self.header("while", test),
            _ => {
                self.out.keyword("for");
                self.out.push("(");
                self.loop_head(head);
                for clause in [repeat.test, repeat.update] {
                    self.out.push(";");
                    if let Some(expr) = clause {
                        self.out.space();
                        self.expr(expr, Precedence::Comma);
                    }
                }
                self.out.push(")");
            }
        }
        self.clause(repeat.body);
    }

    fn loop_head(&mut self, head: &[StmtId]) {
        let Some(&first) = head.first() else { return };
        let forbade_in = std::mem::replace(&mut self.context.forbids_in, true);
        match (self.declarator(first), &self.function[first]) {
            (Some(item), _) => self.declaration(item.kind, head),
            (None, Stmt::Expr(expr)) => self.expr(*expr, Precedence::Comma),
            _ => unreachable!("the head of a loop is an expression or declarations"),
        }
        self.context.forbids_in = forbade_in;
    }

    fn for_each(&mut self, id: StmtId, each: &'a ForEach) {
        self.out.keyword(if each.kind == ForEachKind::AwaitOf { "for await" } else { "for" });
        self.out.push("(");
        match each.declares.or_else(|| self.must_declare(id, &each.target).then_some(DeclareKind::Var)) {
            Some(kind) => {
                self.out.keyword(keyword(kind));
                self.binding(&each.target);
            }
            None => {
                let is_keyword = |name| matches!(self.names.text(name), "let" | "async" | "using");
                let is_misread = matches!(each.target, Target::Name(name) if is_keyword(name));
                self.parenthesized_if(is_misread, |this| this.target(&each.target, Span::default()));
            }
        }
        self.out.space();
        self.out.keyword(if each.kind == ForEachKind::In { "in" } else { "of" });
        self.expr(each.subject, if each.kind == ForEachKind::In { Precedence::Comma } else { Precedence::Assign });
        self.out.push(")");
        self.clause(each.body);
    }

    fn switch(&mut self, switch: &Switch) {
        self.header("switch", switch.subject);
        self.out.space();
        self.out.open();
        self.hoisting_case(&switch.cases);
        for case in &switch.cases {
            self.out.new_line();
            match case.test {
                Some(test) => {
                    self.out.keyword("case");
                    self.expr(test, Precedence::Comma);
                }
                None => self.out.word("default"),
            }
            self.out.push(":");
            match self.function[case.body][..] {
                [only] if matches!(self.function[only], Stmt::Block { .. }) => {
                    self.out.space();
                    self.group(&[only]);
                }
                ref stmts => {
                    self.out.indent();
                    self.statements(stmts, false);
                    self.out.outdent();
                }
            }
        }
        self.out.close();
    }

    fn attempt(&mut self, attempt: &'a Try) {
        self.out.keyword("try");
        self.braced(attempt.body);
        if let Some(handler) = &attempt.handler {
            self.out.spaced("catch");
            if let Some(target) = &handler.target {
                self.parenthesized_if(true, |this| this.binding(target));
                self.out.space();
            } else if !self.allows(Edition::Es2019) {
                self.parenthesized_if(true, |this| this.out.word(this.names.spare()));
                self.out.space();
            }
            self.braced(handler.body);
        }
        if let Some(finalizer) = attempt.finalizer {
            self.out.spaced("finally");
            self.braced(finalizer);
        }
    }
}
