//! Decides, as tsc does, whether a file is a module, and whether that is an ES module or CommonJS.

use burnish_ir::Goal;
use oxc::ast::AstKind;
use oxc::ast::ast::*;
use oxc::ast_visit::Visit;

use super::modules;
use crate::{JsxMode, ModuleDetection, Options, TsConfig, TsModule};

/// The goal of a file whose caller named none, given the one that its syntax alone would have in JavaScript.
pub fn goal(program: &Program, by_syntax: Goal, options: &Options) -> Goal {
    let config = &options.tsconfig;
    let wants_commonjs =
        config.module == Some(TsModule::CommonJs) || config.follows_node() && config.in_commonjs_package;
    if !program.source_type.is_typescript() {
        // JavaScript keeps its module syntax, so a file that is written as CommonJS has to `require` the runtime.
        let imports_runtime =
            || !wants_commonjs && tags_make_module(program, config) && !Contents::of(program).has_commonjs_name;
        return if by_syntax == Goal::Script && imports_runtime() { Goal::Module } else { by_syntax };
    }
    let has = |test: fn(&Statement) -> bool| program.body.iter().any(test);
    let needs_commonjs = has(|it| matches!(it, Statement::TSExportAssignment(_)))
        || has(modules::requires_a_value) && !has(modules::is_es_module_code);
    match by_syntax == Goal::Module || is_module(program, options) {
        true if needs_commonjs || wants_commonjs => Goal::CommonJs,
        true => Goal::Module,
        false => Goal::Script,
    }
}

pub fn has_module_syntax(program: &Program) -> bool {
    program.body.iter().any(|it| it.is_module_declaration() || modules::is_import_require(it))
}

/// Whether tsc takes the file for a module. `program` must still have its JSX.
pub fn is_module(program: &Program, options: &Options) -> bool {
    let config = &options.tsconfig;
    has_module_syntax(program)
        || match config.module_detection() {
            ModuleDetection::Force => true,
            ModuleDetection::Legacy => false,
            ModuleDetection::BySyntax => {
                is_cts(options)
                    || config.follows_node() && !config.in_commonjs_package
                    || tags_make_module(program, config)
            }
        }
}

/// Whether `import()` becomes a call of `require`.
pub fn lowers_dynamic_import(goal: Goal, options: &Options) -> bool {
    match options.tsconfig.module {
        Some(TsModule::CommonJs) => goal != Goal::Module,
        Some(TsModule::Es) | None => goal == Goal::CommonJs && is_cts(options),
        Some(TsModule::Node | TsModule::Preserve | TsModule::Loader) => false,
    }
}

/// Whether the file is a `.cts` under a tsconfig.json. With none, the extension says only how the file is run.
fn is_cts(options: &Options) -> bool {
    !options.tsconfig.is_absent && options.file_name.to_ascii_lowercase().ends_with(".cts")
}

/// Under the automatic runtime, a tag counts as an import.
fn tags_make_module(program: &Program, config: &TsConfig) -> bool {
    program.source_type.is_jsx()
        && matches!(config.jsx, Some(JsxMode::Automatic | JsxMode::Development))
        && config.module_detection() != ModuleDetection::Legacy
        && Contents::of(program).has_tag
}

#[derive(Default)]
struct Contents {
    has_tag: bool,
    has_commonjs_name: bool,
}

impl Contents {
    fn of(program: &Program) -> Self {
        let mut contents = Self::default();
        contents.visit_program(program);
        contents
    }
}

impl<'a> Visit<'a> for Contents {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            AstKind::JSXElement(_) | AstKind::JSXFragment(_) => self.has_tag = true,
            AstKind::IdentifierReference(it) => {
                self.has_commonjs_name |= matches!(it.name.as_str(), "require" | "module" | "exports");
            }
            _ => {}
        }
    }
}
