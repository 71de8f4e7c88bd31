//! Compiles TypeScript to JavaScript that behaves as tsc's output for the one file does.
//!
//! Classes go first, since decorator metadata reads types. Types are then erased, which shows what names are used as
//! values, and that decides which imports and aliases stay.

mod class;
mod constant;
mod declarations;
mod erase;
mod extensions;
mod modules;
mod namespaces;

use burnish_ir::Goal;
use oxc::ast::ast::*;
use oxc::span::{GetSpan, SPAN, SourceType};

use super::build::Builder;
use super::{commonjs, syntax};
use crate::{Diagnostic, ModuleDetection, TsConfig, TsModule};
use declarations::Declarations;

/// What the steps share.
struct Context<'a, 'c> {
    builder: &'c Builder<'a>,
    config: &'c TsConfig,
    declarations: Declarations<'a>,
}

/// The goal of a file whose caller named none, given the one that its syntax alone would have in JavaScript.
pub fn goal(program: &Program, by_syntax: Goal, config: &TsConfig) -> Goal {
    if !program.source_type.is_typescript() {
        return by_syntax;
    }
    let has = |test: fn(&Statement) -> bool| program.body.iter().any(test);
    let needs_commonjs = has(|it| matches!(it, Statement::TSExportAssignment(_)))
        || has(modules::requires_a_value) && !has(modules::is_es_module_code);
    let forced = config.module_detection.map_or(config.follows_node(), |it| it == ModuleDetection::Force);
    let wants_commonjs =
        config.module == Some(TsModule::CommonJs) || config.follows_node() && config.in_commonjs_package;
    let is_module = by_syntax == Goal::Module || forced || has(modules::is_import_require);
    match is_module {
        true if needs_commonjs || wants_commonjs => Goal::CommonJs,
        true => Goal::Module,
        false => Goal::Script,
    }
}

pub fn compile<'a>(
    builder: &Builder<'a>,
    program: &mut Program<'a>,
    goal: Goal,
    config: &TsConfig,
) -> Result<(), Vec<Diagnostic>> {
    let has_module_syntax = program.body.iter().any(|it| it.is_module_declaration() || modules::is_import_require(it));
    if has_module_syntax && config.module == Some(TsModule::Loader) {
        let error =
            Diagnostic::error("`module` in tsconfig.json asks for AMD, UMD or SystemJS, which is not supported");
        return Err(vec![error.with_help("Set it to `esnext` or `commonjs`")]);
    }
    if goal != Goal::Module && (has_module_syntax || config.is_always_strict()) && !program.has_use_strict_directive() {
        let text = StringLiteral::new(SPAN, "use strict", None, builder);
        program.directives.insert(0, Directive::new(SPAN, text, "use strict", builder));
    }

    let scoping = syntax::check(program)?;
    let context = Context { builder, config, declarations: Declarations::collect(builder, program, scoping, config) };
    class::compile(&context, program);
    erase::erase(&context, program);
    let used = modules::used_as_values(&context, program);
    namespaces::compile(&context, program, &used);
    let assigns_exports = modules::compile(&context, program, goal, &used);
    extensions::rewrite(&context, program);

    program.source_type = program.source_type.with_javascript(true);
    match goal {
        Goal::CommonJs => {
            program.source_type = SourceType::mjs();
            commonjs::convert(builder, program, config, has_module_syntax && !assigns_exports);
            program.source_type = SourceType::cjs();
        }
        Goal::Script => {
            if let Some(statement) = program.body.iter().find(|it| it.is_module_declaration()) {
                builder.report(Diagnostic::error("a script cannot import or export").with_label(statement.span()));
            }
        }
        Goal::Module => {}
    }
    Ok(())
}
