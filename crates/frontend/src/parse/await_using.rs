//! The early error for `await using` where `await` is not allowed, which oxc does not report.

use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::ScopeFlags;

use crate::Diagnostic;

pub fn misplaced(program: &Program) -> Vec<Diagnostic> {
    let mut finder = Finder { may_await: program.source_type.is_module(), errors: Vec::new() };
    if may_occur_in(program.source_text) {
        finder.visit_program(program);
    }
    finder.errors
}

/// Spares nearly every file the walk. Only space and comments can come between the two words.
fn may_occur_in(source: &str) -> bool {
    let follows_await = |(offset, _)| {
        let before = source[..offset].trim_end_matches(|it: char| it.is_whitespace() || it == '\u{FEFF}');
        before.ends_with("await") || before.ends_with("*/")
    };
    source.contains("await") && source.match_indices("using").any(follows_await)
}

struct Finder {
    may_await: bool,
    errors: Vec<Diagnostic>,
}

impl<'a> Visit<'a> for Finder {
    fn visit_variable_declaration(&mut self, declaration: &VariableDeclaration<'a>) {
        if declaration.kind.is_await() && !self.may_await {
            let error = Diagnostic::error("`await using` is only for async functions and the top level of modules");
            self.errors.push(error.with_label(declaration.span));
        }
        walk::walk_variable_declaration(self, declaration);
    }

    fn visit_function(&mut self, function: &Function<'a>, flags: ScopeFlags) {
        let outer = std::mem::replace(&mut self.may_await, function.r#async);
        walk::walk_function(self, function, flags);
        self.may_await = outer;
    }

    fn visit_arrow_function_expression(&mut self, arrow: &ArrowFunctionExpression<'a>) {
        let outer = std::mem::replace(&mut self.may_await, arrow.r#async);
        walk::walk_arrow_function_expression(self, arrow);
        self.may_await = outer;
    }
}
