//! Turns `import` and `export` into `require` and `exports`, for TypeScript that compiles to CommonJS.
//!
//! Imports stay live by being read from the required object at each use, and exported variables by living on
//! `exports`. The forms written are those in which Node finds a CommonJS module's named exports.

use oxc::allocator::{ArenaBox, ArenaVec, TakeIn};
use oxc::ast::ast::*;
use oxc::ast_visit::{VisitMut, walk_mut};
use oxc::semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc::span::SPAN;
use rustc_hash::{FxHashMap, FxHashSet};

use super::build::{Builder, expression, statement};
use super::helpers::{AS_NAMESPACE, EXPORT_STAR, WITH_DEFAULT};
use super::redirect::{Redirect, assign_to_properties, symbol_of};
use crate::TsConfig;

/// `is_es_module` marks the exports as having come from `export`, so that importers do not wrap them in a default.
pub fn convert<'a>(builder: &Builder<'a>, program: &mut Program<'a>, config: &TsConfig, is_es_module: bool) {
    let mut converter = Converter {
        builder,
        scoping: SemanticBuilder::new().build(program).semantic.into_scoping(),
        loader: Loader::new(builder, config),
        places: FxHashMap::default(),
        listed: FxHashMap::default(),
        default: builder.fresh_name("default"),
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
    program.body.extend(converter.reserved.iter().copied().map(reserve));
    program.body.extend(converter.hoisted.drain(..).chain(converter.body.drain(..)));

    let place = |identifier: &IdentifierReference<'a>| {
        let &(object, name) = converter.places.get(&symbol_of(&converter.scoping, identifier)?)?;
        Some(builder.member(builder.identifier(object), name))
    };
    Redirect { builder, hides_receiver: true, place }.visit_program(program);
}

/// Makes each `import()` a `require` in a later microtask.
pub fn lower_dynamic_imports<'a>(builder: &Builder<'a>, program: &mut Program<'a>, config: &TsConfig) {
    Loader::new(builder, config).visit_program(program);
}

struct Converter<'a, 'b> {
    builder: &'b Builder<'a>,
    scoping: Scoping,
    loader: Loader<'a, 'b>,
    /// The object and property that stand for each imported or exported variable.
    places: FxHashMap<SymbolId, (&'a str, &'a str)>,
    /// The public names that `export { ... }` gives to each symbol.
    listed: FxHashMap<SymbolId, Vec<&'a str>>,
    /// The variable for a default export that has no name.
    default: &'a str,
    /// Names that exist from the start, so that `export *` leaves them alone.
    reserved: Vec<&'a str>,
    /// Exports of functions, which an import cycle may call before the module has run.
    hoisted: Vec<Statement<'a>>,
    body: ArenaVec<'a, Statement<'a>>,
}

fn exported<'a>(builder: &Builder<'a>, name: &'a str) -> Expression<'a> {
    builder.member(builder.identifier("exports"), name)
}

fn getter<'a>(builder: &Builder<'a>, name: &'a str, value: Expression<'a>) -> Statement<'a> {
    let template = "Object.defineProperty(exports, $0, { enumerable: true, get: function () { return $1; } })";
    statement!(builder, template, builder.string(name), value)
}

fn declared<'a, 'd>(declaration: &'d Declaration<'a>) -> Vec<&'d BindingIdentifier<'a>> {
    match declaration {
        Declaration::VariableDeclaration(it) => {
            it.declarations.iter().flat_map(|declarator| declarator.id.get_binding_identifiers()).collect()
        }
        _ => Vec::from_iter(declaration.id()),
    }
}

impl<'a> Converter<'a, '_> {
    /// Settles the order of the keys of `exports`: first the names of values as they are exported, then of functions.
    fn scan(&mut self, program: &Program<'a>) {
        let declarations = program.body.iter().filter_map(|statement| match statement {
            Statement::ExportDeclaration(export) => match &export.declaration {
                Declaration::FunctionDeclaration(function) => function.id.as_ref(),
                _ => None,
            },
            Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                ExportDefaultDeclarationKind::FunctionDeclaration(function) => function.id.as_ref(),
                _ => None,
            },
            Statement::FunctionDeclaration(function) => function.id.as_ref(),
            _ => None,
        });
        let functions: FxHashSet<&str> = declarations.map(|id| id.name.as_str()).collect();
        let mut exported_functions = Vec::new();
        for statement in &program.body {
            match statement {
                Statement::ExportNamedDeclaration(export) => {
                    for specifier in &export.specifiers {
                        let (local, public) = (specifier.local.name().as_str(), specifier.exported.name().as_str());
                        if functions.contains(local) {
                            exported_functions.push((local, true, public));
                        } else if let Some(symbol) = self.scoping.get_root_binding(local.into()) {
                            self.reserved.push(public);
                            self.listed.entry(symbol).or_default().push(public);
                        }
                    }
                }
                Statement::ExportFromDeclaration(export) => {
                    self.reserved.extend(export.specifiers.iter().map(|it| it.exported.name().as_str()));
                }
                Statement::ExportAllDeclaration(export) => {
                    self.reserved.extend(export.exported.iter().map(|it| it.name().as_str()));
                }
                Statement::ExportDeclaration(export) => match &export.declaration {
                    Declaration::FunctionDeclaration(function) => {
                        let name = function.name().expect("a declaration has a name").as_str();
                        exported_functions.push((name, false, name));
                    }
                    declaration => self.reserved.extend(declared(declaration).iter().map(|id| id.name.as_str())),
                },
                Statement::ExportDefaultDeclaration(export) => {
                    if let ExportDefaultDeclarationKind::FunctionDeclaration(function) = &export.declaration {
                        let local = function.name().map_or(self.default, |it| it.as_str());
                        exported_functions.push((local, false, "default"));
                    }
                }
                _ => {}
            }
        }
        // All the names of one function stand together, and that of its declaration is the first.
        let first: FxHashMap<&str, usize> =
            exported_functions.iter().enumerate().rev().map(|(index, &(local, ..))| (local, index)).collect();
        exported_functions.sort_by_key(|&(local, is_listed, _)| (first[local], is_listed));
        for (local, _, public) in exported_functions {
            self.export_function(public, local);
        }
    }

    fn export_function(&mut self, public: &'a str, local: &'a str) {
        let builder = self.builder;
        self.hoisted.push(match self.scoping.get_root_binding(local.into()) {
            Some(symbol) if self.is_reassigned(symbol) => getter(builder, public, builder.identifier(local)),
            _ => statement!(builder, "$0 = $1", exported(builder, public), local),
        });
    }

    fn is_reassigned(&self, symbol: SymbolId) -> bool {
        self.scoping.symbol_is_mutated(symbol) || !self.scoping.symbol_redeclarations(symbol).is_empty()
    }

    fn statement(&mut self, statement: Statement<'a>) {
        let builder = self.builder;
        match statement {
            Statement::ImportDeclaration(import) => self.import(&import),
            Statement::ExportNamedDeclaration(_) => {}
            Statement::ExportFromDeclaration(export) => {
                let (object, required) = (builder.fresh_name("module"), self.loader.require(&export.source));
                self.body.push(builder.constant(object, required));
                for specifier in &export.specifiers {
                    let name = specifier.local.name().as_str();
                    let mut object = builder.identifier(object);
                    if name == "default" && self.loader.interop {
                        let wrapped = builder.fresh_name("module");
                        let value = expression!(builder, "$0($1)", builder.helper(WITH_DEFAULT), object);
                        self.body.push(builder.constant(wrapped, value));
                        object = builder.identifier(wrapped);
                    }
                    self.export_live(specifier.exported.name().as_str(), builder.member(object, name));
                }
            }
            Statement::ExportAllDeclaration(export) => {
                let required = self.loader.require(&export.source);
                match &export.exported {
                    Some(name) => self.export_value(name.name().as_str(), self.loader.as_namespace(required)),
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
        let required = self.loader.require(&import.source);
        let Some(specifiers) = &import.specifiers else { return self.body.push(builder.evaluate(required)) };
        let imported = |specifier: &ImportDeclarationSpecifier<'a>| match specifier {
            ImportDeclarationSpecifier::ImportSpecifier(it) => Some(it.imported.name().as_str()),
            ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => Some("default"),
            ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => None,
        };
        let namespace = specifiers.iter().find(|it| imported(it).is_none()).map(|it| it.local().name.as_str());
        let defaults = specifiers.iter().filter(|it| imported(it) == Some("default")).count();
        let value = if self.loader.interop && defaults == specifiers.len() {
            expression!(builder, "$0($1)", builder.helper(WITH_DEFAULT), required)
        } else if namespace.is_some() || defaults > 0 {
            self.loader.as_namespace(required)
        } else {
            required
        };
        let object = namespace.unwrap_or_else(|| builder.fresh_name("module"));
        self.body.push(builder.constant(object, value));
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
        let name = || BindingIdentifier::new(SPAN, self.default, builder);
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
        if !is_function {
            self.export_value(public.unwrap_or(name), self.builder.identifier(name));
        }
    }

    /// Keeps a declaration, followed by the exports that lists make of its names.
    fn declaration(&mut self, declaration: Declaration<'a>) {
        let ids = declared(&declaration).into_iter();
        let ids: Vec<_> = ids.filter_map(|id| Some((id.symbol_id.get()?, id.name.as_str()))).collect();
        self.body.push(declaration.into());
        for (symbol, name) in ids {
            for public in self.listed.remove(&symbol).unwrap_or_default() {
                if self.is_reassigned(symbol) {
                    self.export_live(public, self.builder.identifier(name));
                } else {
                    self.export_value(public, self.builder.identifier(name));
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
            self.hoisted
                .extend(names.into_iter().map(|name| getter(self.builder, name, self.builder.identifier(variable))));
        }
    }

    fn export_value(&mut self, name: &'a str, value: Expression<'a>) {
        self.body.push(statement!(self.builder, "$0 = $1", exported(self.builder, name), value));
    }

    fn export_live(&mut self, name: &'a str, value: Expression<'a>) {
        self.body.push(getter(self.builder, name, value));
    }
}

/// Writes the calls that load a module.
struct Loader<'a, 'b> {
    builder: &'b Builder<'a>,
    interop: bool,
}

impl<'a, 'b> Loader<'a, 'b> {
    fn new(builder: &'b Builder<'a>, config: &TsConfig) -> Self {
        Self { builder, interop: config.es_module_interop != Some(false) }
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

impl<'a> VisitMut<'a> for Loader<'a, '_> {
    fn visit_expression(&mut self, expression: &mut Expression<'a>) {
        walk_mut::walk_expression(self, expression);
        let (builder, Expression::ImportExpression(import)) = (self.builder, &mut *expression) else { return };
        *expression = if let Expression::StringLiteral(specifier) = &import.source {
            let load = self.as_namespace(self.require(specifier));
            expression!(builder, "Promise.resolve().then(function () { return $0; })", load)
        } else {
            let load = self.as_namespace(expression!(builder, "require(path)"));
            let path = import.source.take_in(builder);
            expression!(builder, "Promise.resolve(''.concat($0)).then(function (path) { return $1; })", path, load)
        };
    }
}
