//! Drops the imports and exports that name only types, and compiles `import a = require()` and `export =`.

use burnish_ir::{Edition, Goal};
use oxc::allocator::TakeIn;
use oxc::ast::ast::*;
use oxc::ast_visit::{Visit, walk};
use oxc::semantic::{Scoping, SymbolId};
use oxc::span::{SPAN, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Context;
use super::declarations::Entity;
use crate::parse::build::{expression, statement, statements};
use crate::parse::redirect::symbol_of;
use crate::{Diagnostic, TsModule, UnusedImports};

pub fn is_import_require(statement: &Statement) -> bool {
    import_require(statement).is_some()
}

pub fn requires_a_value(statement: &Statement) -> bool {
    let is_type = matches!(statement, Statement::TSImportEqualsDeclaration(import) if import.import_kind.is_type());
    !is_type && is_import_require(statement)
}

/// Whether the statement is an `import` or `export` of JavaScript's own, and not marked as being for types.
pub fn is_es_module_code(statement: &Statement) -> bool {
    match statement {
        Statement::ImportDeclaration(import) => import.import_kind.is_value(),
        Statement::ExportDeclaration(export) => !export.declaration.is_type() && !is_import_require(statement),
        Statement::ExportAllDeclaration(export) => export.export_kind.is_value(),
        Statement::ExportFromDeclaration(export) => export.export_kind.is_value(),
        Statement::ExportNamedDeclaration(export) => export.export_kind.is_value(),
        Statement::ExportDefaultDeclaration(_) => true,
        _ => false,
    }
}

fn import_require<'a, 's>(statement: &'s Statement<'a>) -> Option<(&'s BindingIdentifier<'a>, &'s StringLiteral<'a>)> {
    let declaration = match statement {
        Statement::ExportDeclaration(export) => &export.declaration,
        _ => statement.as_declaration()?,
    };
    let Declaration::TSImportEqualsDeclaration(import) = declaration else { return None };
    let TSModuleReference::ExternalModuleReference(module) = &import.module_reference else { return None };
    Some((&import.id, &module.expression))
}

/// The symbols that a program without types still needs. An alias needs its target only if it is needed itself.
pub fn used_as_values<'a>(context: &Context<'a, '_>, program: &Program<'a>) -> FxHashSet<SymbolId> {
    let scoping = &context.declarations.scoping;
    let mut uses = Uses { context, scoping, used: FxHashSet::default(), targets: FxHashMap::default() };
    uses.visit_program(program);
    let mut pending: Vec<SymbolId> = uses.targets.keys().copied().filter(|alias| uses.used.contains(alias)).collect();
    while let Some(alias) = pending.pop() {
        if let Some(target) = uses.targets.remove(&alias) {
            uses.used.insert(target);
            pending.push(target);
        }
    }
    uses.used
}

struct Uses<'a, 'c> {
    context: &'c Context<'a, 'c>,
    scoping: &'c Scoping,
    used: FxHashSet<SymbolId>,
    /// The first name in the path that each alias stands for.
    targets: FxHashMap<SymbolId, SymbolId>,
}

impl<'a> Visit<'a> for Uses<'a, '_> {
    fn visit_identifier_reference(&mut self, identifier: &IdentifierReference<'a>) {
        if self.context.declarations.owner(identifier).is_none() {
            self.used.extend(symbol_of(self.scoping, identifier));
        }
    }

    fn visit_export_specifier(&mut self, specifier: &ExportSpecifier<'a>) {
        if specifier.export_kind.is_value() {
            walk::walk_export_specifier(self, specifier);
        }
    }

    fn visit_export_declaration(&mut self, export: &ExportDeclaration<'a>) {
        if let Declaration::TSImportEqualsDeclaration(alias) = &export.declaration {
            self.used.insert(alias.id.symbol_id());
        }
        walk::walk_export_declaration(self, export);
    }

    fn visit_ts_import_equals_declaration(&mut self, alias: &TSImportEqualsDeclaration<'a>) {
        let symbol = alias.id.symbol_id();
        let is_global =
            self.context.builder.is_script && self.scoping.symbol_scope_id(symbol) == self.scoping.root_scope_id();
        if is_global || self.context.config.is_verbatim() {
            self.used.insert(symbol);
        }
        let first = match &alias.module_reference {
            TSModuleReference::IdentifierReference(identifier) => Some(&**identifier),
            TSModuleReference::QualifiedName(path) => path.left.get_identifier_reference(),
            TSModuleReference::ExternalModuleReference(_) => None,
        };
        self.targets.extend(first.and_then(|first| symbol_of(self.scoping, first)).map(|target| (symbol, target)));
    }
}

/// Returns whether the file has an `export =`.
pub fn compile<'a>(
    context: &Context<'a, '_>,
    program: &mut Program<'a>,
    goal: Goal,
    used: &FxHashSet<SymbolId>,
) -> bool {
    let builder = context.builder;
    let mut assigned = None;
    let mut require = None;
    for mut statement in program.body.take_in(builder) {
        if let Some((id, source)) = import_require(&statement) {
            if used.contains(&id.symbol_id()) {
                let require = *require.get_or_insert_with(|| declare_require(context, program, goal, source.span));
                let name = id.name.as_str();
                let source = super::extensions::rewritten(context, source);
                program.body.push(builder.constant(name, expression!(builder, "$0($1)", require, source)));
                if statement.is_module_declaration() {
                    // Unlike other exports of CommonJS, this one has no key until it runs.
                    let template = if goal == Goal::CommonJs { "exports.$0 = $0" } else { "export { $0 }" };
                    program.body.push(statement!(builder, template, name));
                }
            }
        } else if let Statement::TSExportAssignment(export) = statement {
            if goal != Goal::CommonJs {
                let error = Diagnostic::error("`export =` is only for CommonJS").with_label(export.span);
                builder.report(error.with_help("Write `export default`, or name the file .cts"));
            }
            assigned = Some(expression!(builder, "module.exports = $0", export.unbox().expression));
        } else if drop_types(context, &mut statement, used) {
            program.body.push(statement);
        }
    }
    // An ES module whose imports and exports were all erased gets `export {}`, so that it stays a module.
    if goal == Goal::Module && !program.body.iter().any(Statement::is_module_declaration) {
        program.body.push(Statement::new_export_named_declaration(SPAN, [], ImportOrExportKind::Value, builder));
    }
    let assigns_exports = assigned.is_some();
    program.body.extend(assigned.map(|assignment| builder.evaluate(assignment)));
    assigns_exports
}

/// An ES module has no `require` of its own, unless a bundler is to supply it.
fn declare_require<'a>(context: &Context<'a, '_>, program: &mut Program<'a>, goal: Goal, span: Span) -> &'a str {
    let builder = context.builder;
    if goal != Goal::Module || context.config.module == Some(TsModule::Preserve) {
        return "require";
    }
    let construct = "`import = require()` in an ES module uses `import.meta`, so it";
    builder.require(Edition::Es2020, construct, span, "Write an `import` declaration");
    let (create, require) = (builder.fresh_name("createRequire"), builder.fresh_name("require"));
    let template = "import { createRequire as $0 } from 'module'; const $1 = $0(import.meta.url)";
    program.body.extend(statements!(builder, template, create, require));
    require
}

/// Takes the types out of an import or export list, and returns whether the statement stays.
fn drop_types(context: &Context, statement: &mut Statement, used: &FxHashSet<SymbolId>) -> bool {
    let config = context.config;
    match statement {
        Statement::ImportDeclaration(import) => {
            let Some(specifiers) = &mut import.specifiers else { return true };
            let keeps_unused = config.is_verbatim() || config.preserve_value_imports == Some(true);
            specifiers.retain(|specifier| {
                let is_type =
                    matches!(specifier, ImportDeclarationSpecifier::ImportSpecifier(it) if it.import_kind.is_type());
                let symbol = specifier.local().symbol_id();
                // An imported type may share its name with a value declared here.
                let is_shadowed = context.declarations.defined.contains(&symbol);
                !is_type && !is_shadowed && (keeps_unused || used.contains(&symbol))
            });
            if !specifiers.is_empty() {
                return true;
            }
            (import.specifiers, import.phase) = (None, None);
            config.is_verbatim() || config.imports_not_used_as_values == Some(UnusedImports::Preserve)
        }
        Statement::ExportFromDeclaration(export) => {
            export.specifiers.retain(|specifier| specifier.export_kind.is_value());
            config.is_verbatim() || !export.specifiers.is_empty()
        }
        Statement::ExportNamedDeclaration(export) if !export.span.is_empty() => {
            export
                .specifiers
                .retain(|specifier| specifier.export_kind.is_value() && is_bound(context, &specifier.local));
            !export.specifiers.is_empty()
        }
        _ => true,
    }
}

/// Whether the compiled file has a variable of this name to export.
fn is_bound(context: &Context, local: &ModuleExportName) -> bool {
    let declarations = &context.declarations;
    let Some(symbol) = declarations.scoping.get_root_binding(local.name().into()) else { return false };
    let flags = declarations.scoping.symbol_flags(symbol);
    declarations.defined.contains(&symbol)
        || match declarations.entity(symbol) {
            _ if flags.is_variable() => !flags.is_ambient(),
            entity if flags.is_import() => declarations.is_value(entity),
            Entity::Container(container) => declarations.containers[container].is_emitted,
            _ => false,
        }
}
