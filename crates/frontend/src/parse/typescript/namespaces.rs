//! Compiles namespaces, enums and `import a = b.c` aliases.
//!
//! ```text
//! namespace N { export let a = 1; a++ }      var N; (function (_N) { _N.a = 1; _N.a++ })(N || (N = {}))
//! enum E { A, B = "b" }                      var E; (function (_E) { _E[_E.A = 0] = "A"; _E.B = "b" })(E || (E = {}))
//! ```

use burnish_ir::Edition;
use oxc::allocator::{ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::semantic::SymbolId;
use oxc::span::GetSpan;
use rustc_hash::FxHashSet;

use super::Context;
use super::constant::Constant;
use crate::Diagnostic;
use crate::parse::build::{Builder, expression, statement, statements};
use crate::parse::redirect::{Redirect, assign_to_properties};

type Statements<'a> = ArenaVec<'a, Statement<'a>>;

pub fn compile<'a>(context: &Context<'a, '_>, program: &mut Program<'a>, used: &FxHashSet<SymbolId>) {
    let (builder, declarations) = (context.builder, &context.declarations);
    let mut compiler = Compiler { context, used, declared: FxHashSet::default(), block_scoped: Vec::new() };
    compiler.list(&mut program.body, Place::File);
    if !declarations.blocks.is_empty() {
        let place = |identifier: &IdentifierReference<'a>| {
            let owner = declarations.owner(identifier)?;
            Some(builder.member(builder.identifier(owner.object), identifier.name.as_str()))
        };
        Redirect { builder, hides_receiver: false, place }.visit_program(program);
    }
}

/// Where a declaration stands.
#[derive(Clone, Copy, PartialEq)]
enum Place<'a> {
    File,
    Function,
    Block,
    Case,
    /// In the namespace whose object this variable holds.
    Namespace(&'a str),
}

struct Compiler<'a, 'c> {
    context: &'c Context<'a, 'c>,
    used: &'c FxHashSet<SymbolId>,
    /// The namespaces and enums whose variable an earlier block declared.
    declared: FxHashSet<SymbolId>,
    /// The variables that the open blocks have yet to declare, for a target with no `let`.
    block_scoped: Vec<&'a str>,
}

impl<'a> VisitMut<'a> for Compiler<'a, '_> {
    fn visit_statements(&mut self, statements: &mut Statements<'a>) {
        let (builder, outer) = (self.context.builder, self.block_scoped.len());
        self.list(statements, Place::Block);
        // In ES5, only the parameter of a `catch` is scoped to a block.
        for name in self.block_scoped.drain(outer..) {
            *statements =
                statements!(builder, "try { throw void 0 } catch ($0) { $1 }", name, statements.take_in(builder));
        }
    }

    fn visit_function_body(&mut self, body: &mut FunctionBody<'a>) {
        self.list(&mut body.statements, Place::Function);
    }

    fn visit_switch_case(&mut self, case: &mut SwitchCase<'a>) {
        case.test.iter_mut().for_each(|test| self.visit_expression(test));
        self.list(&mut case.consequent, Place::Case);
    }
}

impl<'a> Compiler<'a, '_> {
    fn list(&mut self, statements: &mut Statements<'a>, place: Place<'a>) {
        let builder = self.context.builder;
        let can_export = matches!(place, Place::File | Place::Namespace(_));
        if !can_export && !statements.iter().filter_map(Statement::as_declaration).any(is_compiled_here) {
            return walk_mut::walk_statements(self, statements);
        }
        for mut statement in statements.take_in(builder) {
            match (&mut statement, place) {
                (Statement::ExportDeclaration(export), _) if is_compiled_here(&export.declaration) => {
                    self.declaration(export.declaration.take_in(builder), place, true, statements);
                }
                (it, _) if it.as_declaration().is_some_and(is_compiled_here) => {
                    self.declaration(statement.into_declaration(), place, false, statements);
                }
                (it, Place::Namespace(object)) if it.is_module_declaration() => {
                    self.visit_statement(it);
                    export_from_namespace(builder, statement, object, statements);
                }
                (it, _) => {
                    self.visit_statement(it);
                    statements.push(statement);
                }
            }
        }
    }

    fn declaration(
        &mut self,
        declaration: Declaration<'a>,
        place: Place<'a>,
        exported: bool,
        out: &mut Statements<'a>,
    ) {
        match declaration {
            Declaration::TSNamespaceDeclaration(mut namespace) => self.namespace(&mut namespace, place, exported, out),
            Declaration::TSEnumDeclaration(mut declaration) => {
                let object = self.context.declarations.blocks[&declaration.body.scope_id()].object;
                let body = self.enum_members(&mut declaration.body, object);
                let filler = expression!(self.context.builder, "function ($0) { $1 }", object, body);
                self.fill_object(&declaration.id, filler, place, exported, out);
            }
            Declaration::TSImportEqualsDeclaration(alias) => out.extend(self.alias(&alias, place, exported)),
            _ => unreachable!("only these three are compiled here"),
        }
    }

    fn namespace(
        &mut self,
        it: &mut TSNamespaceDeclaration<'a>,
        place: Place<'a>,
        exported: bool,
        out: &mut Statements<'a>,
    ) {
        let builder = self.context.builder;
        let object = self.context.declarations.blocks[&it.scope_id()].object;
        let (mut body, mut directives) = (builder.list([]), builder.list([]));
        match &mut it.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.namespace(inner, Place::Namespace(object), true, &mut body);
            }
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                (body, directives) = (block.body.take_in(builder), block.directives.take_in(builder));
                self.list(&mut body, Place::Namespace(object));
            }
        }
        let mut filler = expression!(builder, "function ($0) { $1 }", object, body);
        if let Expression::FunctionExpression(function) = &mut filler
            && let Some(body) = &mut function.body
        {
            body.directives = directives;
        }
        self.fill_object(&it.id, filler, place, exported, out);
    }

    /// Declares the variable, unless something that it merges with did, and calls `filler` with its object.
    fn fill_object(
        &mut self,
        id: &BindingIdentifier<'a>,
        filler: Expression<'a>,
        place: Place<'a>,
        exported: bool,
        out: &mut Statements<'a>,
    ) {
        let (builder, name) = (self.context.builder, id.name.as_str());
        if !self.context.declarations.defined.contains(&id.symbol_id()) && self.declared.insert(id.symbol_id()) {
            match place {
                Place::File if exported => out.push(statement!(builder, "export var $0", name)),
                Place::File => out.push(statement!(builder, "var $0", name)),
                _ if builder.allows(Edition::Es2015) => out.push(statement!(builder, "let $0", name)),
                Place::Function | Place::Namespace(_) => out.push(statement!(builder, "var $0", name)),
                Place::Block => self.block_scoped.push(name),
                Place::Case => builder.require(
                    Edition::Es2015,
                    "an enum directly in a `case`",
                    id.span,
                    "Put braces around the case's statements",
                ),
            }
        }
        out.push(match place {
            Place::Namespace(owner) if exported => {
                statement!(builder, "$0($1 = $2.$1 || ($2.$1 = {}))", filler, name, owner)
            }
            _ => statement!(builder, "$0($1 || ($1 = {}))", filler, name),
        });
    }

    fn enum_members(&mut self, body: &mut TSEnumBody<'a>, object: &'a str) -> Statements<'a> {
        let builder = self.context.builder;
        let mut statements = builder.list([]);
        let mut previous = None;
        for mut member in body.members.take_in(builder) {
            let constant = self.context.declarations.enum_member(body, &member);
            let key = match &member.id {
                TSEnumMemberName::String(key) | TSEnumMemberName::ComputedString(key) => {
                    Expression::StringLiteral(builder.copy(key))
                }
                name => builder.string(name.static_name().as_str()),
            };
            let place = builder.index(builder.identifier(object), builder.copy(&key));
            let mut value = constant.and_then(|it| it.to_literal(builder)).or(member.initializer.take());
            value.iter_mut().for_each(|value| self.visit_expression(value));
            let value =
                value.or(previous.map(|previous| expression!(builder, "$0 + 1", previous))).unwrap_or_else(|| {
                    builder.report(Diagnostic::error("a member after a string needs a value").with_label(member.span));
                    builder.undefined()
                });
            let is_string = constant.is_some_and(Constant::is_string);
            statements.push(if is_string {
                statement!(builder, "$0 = $1", &place, value)
            } else {
                statement!(builder, "$0[$1 = $2] = $3", object, &place, value, key)
            });
            previous = (!is_string).then_some(place);
        }
        statements
    }

    fn alias(&self, alias: &TSImportEqualsDeclaration<'a>, place: Place<'a>, exported: bool) -> Option<Statement<'a>> {
        let (builder, name) = (self.context.builder, alias.id.name.as_str());
        let value = match &alias.module_reference {
            TSModuleReference::IdentifierReference(identifier) => Expression::Identifier(builder.copy(identifier)),
            TSModuleReference::QualifiedName(path) => {
                builder.member(path_as_value(builder, &path.left), path.right.name.as_str())
            }
            TSModuleReference::ExternalModuleReference(_) => unreachable!("these are compiled with imports"),
        };
        self.used.contains(&alias.id.symbol_id()).then(|| match place {
            Place::Namespace(owner) if exported => statement!(builder, "$0.$1 = $2", owner, name, value),
            _ if exported => statement!(builder, "export var $0 = $1", name, value),
            _ => statement!(builder, "var $0 = $1", name, value),
        })
    }
}

pub fn path_as_value<'a>(builder: &Builder<'a>, path: &TSTypeName<'a>) -> Expression<'a> {
    match path {
        TSTypeName::IdentifierReference(identifier) => Expression::Identifier(builder.copy(identifier)),
        TSTypeName::QualifiedName(path) => builder.member(path_as_value(builder, &path.left), path.right.name.as_str()),
        TSTypeName::ThisExpression(this) => Expression::new_this_expression(this.span, builder),
    }
}

fn is_compiled_here(declaration: &Declaration) -> bool {
    match declaration {
        Declaration::TSNamespaceDeclaration(_) | Declaration::TSEnumDeclaration(_) => true,
        Declaration::TSImportEqualsDeclaration(alias) => !alias.module_reference.is_external(),
        _ => false,
    }
}

fn export_from_namespace<'a>(builder: &Builder<'a>, export: Statement<'a>, object: &'a str, out: &mut Statements<'a>) {
    let publish = |name: &'a str| statement!(builder, "$0.$1 = $1", object, name);
    match export {
        Statement::ExportDeclaration(export) => match export.unbox().declaration {
            Declaration::VariableDeclaration(mut variables) => {
                out.extend(assign_to_properties(builder, &mut variables, object));
            }
            declaration => {
                let name = declaration.id().map(|id| id.name.as_str());
                out.push(declaration.into());
                out.extend(name.map(publish));
            }
        },
        // An exported class with decorators has become a variable and `export { name }`.
        Statement::ExportNamedDeclaration(export) if export.span.is_empty() => {
            out.extend(export.specifiers.iter().map(|specifier| publish(specifier.local.name().as_str())));
        }
        _ => builder.report(Diagnostic::error("a namespace can only export declarations").with_label(export.span())),
    }
}
