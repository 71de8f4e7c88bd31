//! Withdraws the parser's complaints about redeclared functions where the language allows the redeclaration.
//!
//! oxc takes a function declared in a block to be declared around the block too, and any function to clash with a
//! later `var` in any block. So it rejects `{ function f() {} } let f` and `function f() {} if (x) { var f }`.

use std::cell::Cell;

use oxc::ast::AstKind;
use oxc::ast::ast::{Program, Statement};
use oxc::ast_visit::Visit;
use oxc::span::GetSpan;
use oxc::syntax::scope::{ScopeFlags, ScopeId};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Diagnostic;

/// Keeps the errors that are real.
pub fn drop_false_ones(program: &Program, errors: &mut Vec<Diagnostic>) {
    let mut finder = Finder { is_module: program.source_type.is_module(), ..Finder::default() };
    finder.visit_program(program);
    errors.retain(|error| {
        let earlier = error.labels.first().filter(|_| error.message.ends_with("has already been declared"));
        let function = earlier.and_then(|label| finder.functions.get(&(label.offset() as usize)));
        function.is_none_or(|function| finder.clashes.contains(function))
    });
}

/// A name, and the number of the function or program that declares it.
type Declared<'a> = (&'a str, usize);

#[derive(Default)]
struct Finder<'a> {
    is_module: bool,
    scopes: Vec<Scope<'a>>,
    scope_count: usize,
    /// Function declarations, by the offset of their names.
    functions: FxHashMap<usize, Declared<'a>>,
    /// The offsets of functions that are a whole arm of an `if`, and so have a scope to themselves.
    arms: FxHashSet<u32>,
    clashes: FxHashSet<Declared<'a>>,
}

#[derive(Default)]
struct Scope<'a> {
    owner: usize,
    holds_vars: bool,
    is_strict: bool,
    /// The lexical names, each with whether a plain function may declare it again.
    lexical: FxHashMap<&'a str, bool>,
    /// The `var`s declared in it or hoisted through it.
    vars: FxHashSet<&'a str>,
}

impl<'a> Finder<'a> {
    fn declare_var(&mut self, name: &'a str) {
        for scope in self.scopes.iter_mut().rev() {
            if scope.lexical.contains_key(name) {
                self.clashes.insert((name, scope.owner));
            }
            if !scope.vars.insert(name) || scope.holds_vars {
                break;
            }
        }
    }

    fn declare_lexical(&mut self, name: &'a str, is_plain_function: bool) {
        let Some(scope) = self.scopes.last_mut() else { return };
        let repeatable = is_plain_function && !scope.is_strict;
        let is_repeated = scope.lexical.insert(name, repeatable).is_some_and(|earlier| !(earlier && repeatable));
        if is_repeated || scope.vars.contains(name) {
            self.clashes.insert((name, scope.owner));
        }
    }
}

impl<'a> Visit<'a> for Finder<'a> {
    fn enter_scope(&mut self, flags: ScopeFlags, _id: &Cell<Option<ScopeId>>) {
        self.scope_count += 1;
        let outer = self.scopes.last();
        let owner = outer.filter(|_| !flags.is_var()).map_or(self.scope_count, |outer| outer.owner);
        let is_strict = flags.is_strict_mode() || outer.is_some_and(|outer| outer.is_strict);
        self.scopes.push(Scope { owner, holds_vars: flags.is_var(), is_strict, ..Scope::default() });
    }

    fn leave_scope(&mut self) {
        self.scopes.pop();
    }

    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::IfStatement(branch) => {
                let arms = [Some(&branch.consequent), branch.alternate.as_ref()].into_iter().flatten();
                self.arms.extend(
                    arms.filter(|arm| matches!(arm, Statement::FunctionDeclaration(_))).map(|arm| arm.span().start),
                );
            }
            AstKind::VariableDeclaration(declaration) => {
                for id in declaration.declarations.iter().flat_map(|one| one.id.get_binding_identifiers()) {
                    if declaration.kind.is_var() {
                        self.declare_var(id.name.as_str());
                    } else {
                        self.declare_lexical(id.name.as_str(), false);
                    }
                }
            }
            AstKind::Class(class) if class.is_declaration() => {
                class.id.iter().for_each(|id| self.declare_lexical(id.name.as_str(), false));
            }
            AstKind::ImportDeclaration(import) => {
                let specifiers = import.specifiers.iter().flatten();
                specifiers.for_each(|specifier| self.declare_lexical(specifier.local().name.as_str(), false));
            }
            AstKind::Function(function) if function.is_declaration() => {
                let (Some(id), Some(scope)) = (&function.id, self.scopes.last()) else { return };
                let name = id.name.as_str();
                self.functions.insert(id.span.start as usize, (name, scope.owner));
                if self.arms.contains(&function.span.start) {
                    return;
                }
                if scope.holds_vars && !(self.is_module && self.scopes.len() == 1) {
                    self.declare_var(name);
                } else {
                    self.declare_lexical(name, !function.generator && !function.r#async);
                }
            }
            _ => {}
        }
    }
}
