//! Compiles TypeScript to JavaScript that behaves as tsc's output for the one file does.
//!
//! Classes go first, since decorator metadata reads types. Types are then erased, which shows what names are used as
//! values, and that decides which imports and aliases stay.

mod class;
mod constant;
mod declarations;
mod definitions;
mod erase;
mod extensions;
mod format;
mod metadata_imports;
mod modules;
mod namespaces;
mod types;

use burnish_ir::{Edition, Goal};
use oxc::ast::ast::*;
use oxc::span::{GetSpan, SPAN, SourceType};

use self::declarations::Declarations;
use self::definitions::Definitions;
pub use self::format::{goal, is_module};
use super::build::Builder;
use super::{commonjs, syntax};
use crate::{Diagnostic, Options, TsConfig, TsModule};

/// What the steps share.
struct Context<'a, 'c> {
    builder: &'c Builder<'a>,
    config: &'c TsConfig,
    declarations: Declarations<'a>,
    /// Empty unless decorator metadata is emitted.
    definitions: Definitions<'a>,
}

impl Context<'_, '_> {
    /// Whether the target of tsconfig.json or `--target` is from before static blocks and class fields.
    fn predates_fields(&self) -> bool {
        self.config.lowers_fields() || !self.builder.allows(Edition::Es2022)
    }
}

/// `is_module` is what [`is_module`] said before JSX was compiled.
pub fn compile<'a>(
    builder: &Builder<'a>,
    program: &mut Program<'a>,
    goal: Goal,
    is_module: bool,
    options: &Options,
) -> Result<(), Vec<Diagnostic>> {
    let config = &options.tsconfig;
    if format::has_module_syntax(program) && config.module == Some(TsModule::Loader) {
        let error =
            Diagnostic::error("`module` in tsconfig.json asks for AMD, UMD or SystemJS, which is not supported");
        return Err(vec![error.with_help("Set it to `esnext` or `commonjs`")]);
    }
    if goal != Goal::Module && (is_module || config.is_always_strict()) && !program.has_use_strict_directive() {
        let text = StringLiteral::new(SPAN, "use strict", None, builder);
        program.directives.insert(0, Directive::new(SPAN, text, "use strict", builder));
    }

    let scoping = syntax::check(program)?;
    let emits_metadata = config.emit_decorator_metadata == Some(true);
    let declarations = Declarations::collect(builder, program, scoping);
    let definitions = if emits_metadata { Definitions::collect(builder, program) } else { Definitions::default() };
    let context = Context { builder, config, declarations, definitions };
    class::compile(&context, program);
    erase::erase(&context, program);
    let used = modules::used_as_values(&context, program);
    namespaces::compile(&context, program, &used);
    let assigns_exports = modules::compile(&context, program, goal, &used);
    if emits_metadata && goal == Goal::Module && !config.is_verbatim() && config.preserve_value_imports != Some(true) {
        metadata_imports::read_from_namespaces(&context, program);
    }
    extensions::rewrite(&context, program);

    program.source_type = program.source_type.with_javascript(true);
    match goal {
        Goal::CommonJs => {
            program.source_type = SourceType::mjs();
            commonjs::convert(builder, program, config, is_module && !assigns_exports);
            program.source_type = SourceType::cjs();
        }
        Goal::Script => {
            if let Some(statement) = program.body.iter().find(|it| it.is_module_declaration()) {
                builder.report(Diagnostic::error("a script cannot import or export").with_label(statement.span()));
            }
        }
        Goal::Module => {}
    }
    if format::lowers_dynamic_import(goal, options) {
        commonjs::lower_dynamic_imports(builder, program, config);
    }
    Ok(())
}
