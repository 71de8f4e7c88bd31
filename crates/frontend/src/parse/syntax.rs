//! Parsing, deciding whether a file is a script or a module, and finding its early errors.

use burnish_ir::Goal;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::parser::{ParseOptions, Parser, ParserReturn};
use oxc::semantic::{Scoping, SemanticBuilder, Stats};
use oxc::span::SourceType;

use super::{await_using, redeclarations, repair, typescript};
use crate::{Diagnostic, Language, Options};

/// Roughly how much source there is to each scope, symbol and reference in code that is not minified.
const BYTES_PER_SCOPE_SYMBOL_REFERENCE: [u32; 3] = [128, 64, 16];

pub fn parse<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    options: &Options,
) -> Result<(Program<'a>, Goal), Vec<Diagnostic>> {
    let parse_as = |goal| parse_as(allocator, source, options, goal);
    let (parsed, goal) = match options.goal {
        Some(goal) => (parse_as(goal), goal),
        None => {
            let (parsed, goal) = parse_as_either(source, parse_as);
            match typescript::goal(&parsed.program, goal, options) {
                Goal::CommonJs => (explain_commonjs(parse_as(Goal::CommonJs)), Goal::CommonJs),
                required if required != goal => (parse_as(required), required),
                _ => (parsed, goal),
            }
        }
    };
    if parsed.diagnostics.has_errors() {
        return Err(parsed.diagnostics.into_iter().map(reword).collect());
    }
    Ok((parsed.program, goal))
}

fn explain_commonjs(mut parsed: ParserReturn) -> ParserReturn {
    let note = "This file is CommonJS, because of `module` in tsconfig.json, `export =` or `import = require`";
    parsed.diagnostics = parsed.diagnostics.into_iter().map(|error| error.with_note(note)).collect();
    parsed
}

/// Replaces advice that is meant for those who call the parser with advice for our users.
fn reword(error: Diagnostic) -> Diagnostic {
    match error.message.as_ref() {
        "Unexpected JSX expression" => {
            error.with_help("Name the file .jsx or .tsx, or give `--language jsx` or `--language tsx`")
        }
        "Cannot assign to this expression" => error.with_help("Only a variable or a property can be assigned to"),
        _ => error,
    }
}

/// Reports the early errors that need to know about scopes.
pub fn check(program: &Program) -> Result<Scoping, Vec<Diagnostic>> {
    // A guess at the sizes of its tables saves oxc a walk to count them.
    let [scopes, symbols, references] = BYTES_PER_SCOPE_SYMBOL_REFERENCE.map(|bytes| program.span.size() / bytes);
    let built = SemanticBuilder::new_compiler().with_stats(Stats::new(0, scopes, symbols, references)).build(program);
    if built.diagnostics.has_errors() {
        let mut errors = built.diagnostics.into_vec();
        if !program.source_type.is_typescript() {
            redeclarations::drop_false_ones(program, &mut errors);
        }
        if !errors.is_empty() {
            return Err(errors);
        }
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

fn parse_as<'a>(allocator: &'a Allocator, source: &'a str, options: &Options, goal: Goal) -> ParserReturn<'a> {
    let language = options.language;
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
        // A file that is only taken for a script may well be CommonJS.
        allow_return_outside_function: goal == Goal::Script && options.goal.is_none(),
        ..ParseOptions::default()
    };
    let mut parsed = repair::parse(allocator, source, |allocator, text| {
        Parser::new(allocator, text, source_type).with_options(options)
    });
    parsed.diagnostics.extend(await_using::misplaced(&parsed.program));
    parsed
}
