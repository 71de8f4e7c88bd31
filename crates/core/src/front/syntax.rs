//! Parsing, deciding whether a file is a script or a module, and finding its early errors.

use burnish_ir::Goal;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::parser::{ParseOptions, Parser, ParserReturn};
use oxc::semantic::{Scoping, SemanticBuilder};
use oxc::span::SourceType;

use crate::{Diagnostic, Language, Options};

pub fn parse<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    options: &Options,
) -> Result<(Program<'a>, Goal), Vec<Diagnostic>> {
    let parse_as = |goal| parse_as(allocator, source, options.language, goal);
    let (parsed, goal) = match options.goal {
        Some(goal) => (parse_as(goal), goal),
        None => parse_as_either(source, parse_as),
    };
    if parsed.diagnostics.has_errors() {
        return Err(parsed.diagnostics.into_vec());
    }
    Ok((parsed.program, goal))
}

/// Reports the early errors that need to know about scopes.
pub fn check(program: &Program) -> Result<Scoping, Vec<Diagnostic>> {
    let built = SemanticBuilder::new_compiler().with_enum_eval(program.source_type.is_typescript()).build(program);
    if built.diagnostics.has_errors() {
        return Err(built.diagnostics.into_vec());
    }
    Ok(built.semantic.into_scoping())
}

/// A file is a script unless it has module syntax, or parses only as a module, as one with top-level `await` does.
fn parse_as_either<'a>(source: &str, parse_as: impl Fn(Goal) -> ParserReturn<'a>) -> (ParserReturn<'a>, Goal) {
    if looks_like_module(source) {
        let module = parse_as(Goal::Module);
        if module.module_record.has_module_syntax {
            return (module, Goal::Module);
        }
    }
    let script = parse_as(Goal::Script);
    let has_module_syntax = script.module_record.has_module_syntax;
    if has_module_syntax || script.diagnostics.has_errors() {
        let module = parse_as(Goal::Module);
        if has_module_syntax || module.module_record.has_module_syntax || !module.diagnostics.has_errors() {
            return (module, Goal::Module);
        }
    }
    (script, Goal::Script)
}

/// Picks the goal to try first, so that few files are parsed twice. It never decides the result.
fn looks_like_module(source: &str) -> bool {
    source.starts_with("import") || ["\nimport ", "\nexport ", "export{"].iter().any(|text| source.contains(text))
}

fn parse_as<'a>(allocator: &'a Allocator, source: &'a str, language: Language, goal: Goal) -> ParserReturn<'a> {
    let source_type = match goal {
        Goal::Script => SourceType::script(),
        Goal::Module => SourceType::mjs(),
        Goal::CommonJs => SourceType::cjs(),
    };
    let source_type = source_type
        .with_typescript(matches!(language, Language::TypeScript | Language::Tsx))
        .with_jsx(matches!(language, Language::Jsx | Language::Tsx));
    let options = ParseOptions {
        parse_regular_expression: true,
        allow_return_outside_function: goal != Goal::Module,
        ..ParseOptions::default()
    };
    Parser::new(allocator, source, source_type).with_options(options).parse()
}
