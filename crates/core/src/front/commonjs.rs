//! Turns `import` and `export` into `require` and `exports`, for TypeScript that compiles to CommonJS.
//!
//! Imports stay live by being read from the required object at each use, and exported variables by living on
//! `exports`. The forms written are those in which Node finds a CommonJS module's named exports.

use oxc::allocator::{ArenaBox, ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc::span::SPAN;
use rustc_hash::FxHashMap;

use super::build::{Builder, expression, statement};
use super::helpers::{AS_NAMESPACE, EXPORT_STAR, WITH_DEFAULT};
use super::redirect::{Redirect, assign_to_properties, symbol_of};
use crate::{TsConfig, TsModule};

/// `is_es_module` marks the exports as having come from `export`, so that importers do not wrap them in a default.
pub fn convert<'a>(builder: &Builder<'a>, program: &mut Program<'a>, config: &TsConfig, is_es_module: bool) {
    let mut converter = Converter {
        builder,
        scoping: SemanticBuilder::new().build(program).semantic.into_scoping(),
        interop: config.es_module_interop != Some(false),
        places: FxHashMap::default(),
        listed: FxHashMap::default(),
        reserved: Vec::new(),
        hoisted: Vec::new(),
        body: builder.list([]),
    };
    converter.scan(program);
    for statement in program.body.take_in(builder) {
        converter.statement(statement);
    }
    converter.export_nested_variables();
    if is_es_module {
        program.body.push(statement!(builder, "Object.defineProperty(exports, '__esModule', { value: true })"));
    }
    let reserve = |name| statement!(builder, "$0 = void 0", exported(builder, name));
    program.body.extend(converter.reserved.iter().rev().copied().map(reserve));
    program.body.extend(converter.hoisted.drain(..).chain(converter.body.drain(..)));

    let place = |identifier: &IdentifierReference<'a>| {
        let &(object, name) = converter.places.get(&symbol_of(&converter.scoping, identifier)?)?;
        Some(builder.member(builder.identifier(object), name))
    };
    Redirect { builder, hides_receiver: true, place }.visit_program(program);
    if config.module == Some(TsModule::CommonJs) {
        converter.visit_program(program);
    }
}

struct Converter<'a, 'b> {
    builder: &'b Builder<'a>,
    scoping: Scoping,
    interop: bool,
    /// The object and property that stand for each imported or exported variable.
    places: FxHashMap<SymbolId, (&'a str, &'a str)>,
    /// The public names that `export { ... }` gives to each symbol.
    listed: FxHashMap<SymbolId, Vec<&'a str>>,
    /// Names that exist from the start, so that `export *` leaves them alone.
    reserved: Vec<&'a str>,
    /// Exports of functions, which an import cycle may call before the module has run.
    hoisted: Vec<Statement<'a>>,
    body: ArenaVec<'a, Statement<'a>>,
}

fn exported<'a>(builder: &Builder<'a>, name: &'a str) -> Expression<'a> {
    builder.member(builder.identifier("exports"), name)
}

impl<'a> Converter<'a, '_> {
    fn scan(&mut self, program: &Program<'a>) {
        for statement in &program.body {
            let Statement::ExportNamedDeclaration(export) = statement else { continue };
            for specifier in &export.specifiers {
                if let Some(symbol) = self.scoping.get_root_binding(specifier.local.name().into()) {
                    self.listed.entry(symbol).or_default().push(specifier.exported.name().as_str());
                }
            }
        }
    }

    fn statement(&mut self, statement: Statement<'a>) {
        let builder = self.builder;
        match statement {
            Statement::ImportDeclaration(import) => self.import(&import),
            Statement::ExportNamedDeclaration(_) => {}
            Statement::ExportFromDeclaration(export) => {
                let (object, required) = (builder.fresh_name("module"), self.require(&export.source));
                self.body.push(statement!(builder, "const $0 = $1", object, required));
                for specifier in &export.specifiers {
                    let name = specifier.local.name().as_str();
                    let mut object = builder.identifier(object);
                    if name == "default" && self.interop {
                        let wrapped = builder.fresh_name("module");
                        self.body.push(statement!(
                            builder,
                            "const $0 = $1($2)",
                            wrapped,
                            builder.helper(WITH_DEFAULT),
                            object
                        ));
                        object = builder.identifier(wrapped);
                    }
                    self.export_live(specifier.exported.name().as_str(), builder.member(object, name));
                }
            }
            Statement::ExportAllDeclaration(export) => {
                let required = self.require(&export.source);
                match &export.exported {
                    Some(name) => self.export_value(name.name().as_str(), self.as_namespace(required)),
                    None => {
                        self.body.push(statement!(builder, "$0($1, exports)", builder.helper(EXPORT_STAR), required))
                    }
                }
            }
            Statement::ExportDeclaration(export) => match export.unbox().declaration {
                Declaration::VariableDeclaration(mut variables) => self.export_variables(&mut variables),
                declaration => self.export_declaration(declaration, None),
            },
            Statement::ExportDefaultDeclaration(export) => self.export_default(export.unbox().declaration),
            statement if statement.is_declaration() => self.declaration(statement.into_declaration()),
            statement => self.body.push(statement),
        }
    }

    fn import(&mut self, import: &ImportDeclaration<'a>) {
        let builder = self.builder;
        let required = self.require(&import.source);
        let Some(specifiers) = &import.specifiers else { return self.body.push(builder.evaluate(required)) };
        let imported = |specifier: &ImportDeclarationSpecifier<'a>| match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().as_str()),
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
        };
        let namespace = specifiers.iter().find(|it| imported(it).is_none()).map(|it| it.local().name.as_str());
        let defaults = specifiers.iter().filter(|it| imported(it) == Some("default")).count();
        let value = if self.interop && defaults == specifiers.len() {
            expression!(builder, "$0($1)", builder.helper(WITH_DEFAULT), required)
        } else if namespace.is_some() || defaults > 0 {
            self.as_namespace(required)
        } else {
            required
        };
        let object = namespace.unwrap_or_else(|| builder.fresh_name("module"));
        self.body.push(statement!(builder, "const $0 = $1", object, value));
        for specifier in specifiers {
            let symbol = specifier.local().symbol_id();
            self.places.extend(imported(specifier).map(|name| (symbol, (object, name))));
            for public in self.listed.remove(&symbol).unwrap_or_default() {
                match imported(specifier) {
                    Some(name) => self.export_live(public, builder.member(builder.identifier(object), name)),
                    None => self.export_value(public, builder.identifier(object)),
                }
            }
        }
    }

    fn export_variables(&mut self, variables: &mut VariableDeclaration<'a>) {
        let builder = self.builder;
        for declarator in &mut variables.declarations {
            for id in declarator.id.get_binding_identifiers() {
                let name = id.name.as_str();
                self.places.insert(id.symbol_id(), ("exports", name));
                self.reserved.push(name);
                for public in self.listed.remove(&id.symbol_id()).unwrap_or_default() {
                    self.export_live(public, exported(builder, name));
                }
            }
            if let Some(name) = declarator.id.get_identifier_name() {
                declarator.init =
                    declarator.init.take().map(|value| builder.named(&builder.string(name.as_str()), value));
            }
        }
        self.body.extend(assign_to_properties(builder, variables, "exports"));
    }

    fn export_default(&mut self, value: ExportDefaultDeclarationKind<'a>) {
        let builder = self.builder;
        let name = || BindingIdentifier::new(SPAN, builder.fresh_name("default"), builder);
        match value {
            ExportDefaultDeclarationKind::FunctionDeclaration(mut function) => {
                function.id.get_or_insert_with(name);
                self.export_declaration(Declaration::FunctionDeclaration(function), Some("default"));
            }
            ExportDefaultDeclarationKind::ClassDeclaration(mut class) => {
                class.id.get_or_insert_with(name);
                self.export_declaration(Declaration::ClassDeclaration(class), Some("default"));
            }
            value => self.body.push(statement!(builder, "exports.default = $0", value.into_expression())),
        }
    }

    /// Exports a function or class, under its own name unless `public` is given.
    fn export_declaration(&mut self, declaration: Declaration<'a>, public: Option<&'a str>) {
        let name = declaration.id().expect("functions and classes here have names").name.as_str();
        let is_function = matches!(declaration, Declaration::FunctionDeclaration(_));
        self.declaration(declaration);
        let assignment = statement!(self.builder, "$0 = $1", exported(self.builder, public.unwrap_or(name)), name);
        if is_function {
            self.hoisted.push(assignment);
        } else {
            self.reserved.extend(public.is_none().then_some(name));
            self.body.push(assignment);
        }
    }

    /// Keeps a declaration, followed by the exports that lists make of its names.
    fn declaration(&mut self, declaration: Declaration<'a>) {
        let builder = self.builder;
        let ids = match &declaration {
            Declaration::VariableDeclaration(it) => {
                it.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers()).collect()
            }
            _ => Vec::from_iter(declaration.id()),
        };
        let ids: Vec<_> = ids.into_iter().filter_map(|id| Some((id.symbol_id.get()?, id.name.as_str()))).collect();
        let is_function = matches!(declaration, Declaration::FunctionDeclaration(_));
        self.body.push(declaration.into());
        for (symbol, name) in ids {
            for public in self.listed.remove(&symbol).unwrap_or_default() {
                if self.scoping.symbol_is_mutated(symbol) || !self.scoping.symbol_redeclarations(symbol).is_empty() {
                    self.export_live(public, builder.identifier(name));
                } else if is_function {
                    self.hoisted.push(statement!(builder, "$0 = $1", exported(builder, public), name));
                } else {
                    self.export_value(public, builder.identifier(name));
                }
            }
        }
    }

    /// What is still listed was declared by a `var` inside a block or a loop.
    fn export_nested_variables(&mut self) {
        let mut listed: Vec<_> = self.listed.drain().collect();
        listed.sort_unstable();
        for (symbol, names) in listed {
            let variable = self.builder.text(self.scoping.symbol_name(symbol));
            names.into_iter().for_each(|name| self.export_live(name, self.builder.identifier(variable)));
        }
    }

    fn export_value(&mut self, name: &'a str, value: Expression<'a>) {
        self.reserved.push(name);
        self.body.push(statement!(self.builder, "$0 = $1", exported(self.builder, name), value));
    }

    fn export_live(&mut self, name: &'a str, value: Expression<'a>) {
        self.reserved.push(name);
        let template = "Object.defineProperty(exports, $0, { enumerable: true, get: function () { return $1; } })";
        self.body.push(statement!(self.builder, template, self.builder.string(name), value));
    }

    fn require(&self, specifier: &StringLiteral<'a>) -> Expression<'a> {
        let specifier = ArenaBox::new_in(self.builder.copy(specifier), self.builder);
        expression!(self.builder, "require($0)", Expression::StringLiteral(specifier))
    }

    fn as_namespace(&self, required: Expression<'a>) -> Expression<'a> {
        if self.interop {
            expression!(self.builder, "$0($1)", self.builder.helper(AS_NAMESPACE), required)
        } else {
            required
        }
    }
}

/// Under `"module": "commonjs"`, `import()` is a `require` in a later microtask.
impl<'a> VisitMut<'a> for Converter<'a, '_> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        walk_mut::walk_expression(self, expression);
        let (builder, Expression::ImportExpression(import)) = (self.builder, &mut *expression) else { return };
        *expression = if let Expression::StringLiteral(specifier) = &import.source {
            expression!(builder, "Promise.resolve().then(() => $0)", self.as_namespace(self.require(specifier)))
        } else {
            let load = self.as_namespace(expression!(builder, "require(path)"));
            expression!(builder, "Promise.resolve(`${$0}`).then((path) => $1)", import.source.take_in(builder), load)
        };
    }
}
