//! Parsing: source text in, a checked tree of plain JavaScript out.
//!
//! JavaScript is only parsed and checked. JSX and TypeScript are then rewritten to behave as tsc's output for a single
//! file does.

mod await_using;
mod build;
mod commonjs;
mod helpers;
mod jsx;
mod redeclarations;
mod redirect;
mod repair;
mod syntax;
mod typescript;

use burnish_ir::Goal;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;

use self::build::Builder;
use crate::{Diagnostic, Language, Options};

pub struct Parsed<'a> {
    /// Plain JavaScript with its parentheses. Nodes that the source does not have carry empty spans.
    pub program: Program<'a>,
    pub goal: Goal,
    pub warnings: Vec<Diagnostic>,
}

/// Parses plain JavaScript, which may still have the early errors that depend on scopes.
pub fn parse_unchecked<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    options: &Options,
) -> Result<Parsed<'a>, Vec<Diagnostic>> {
    let (program, goal) = syntax::parse(allocator, source, options)?;
    Ok(Parsed { program, goal, warnings: Vec::new() })
}

/// Parses a file, reports its early errors, and compiles its TypeScript and JSX away.
pub fn parse<'a>(allocator: &'a Allocator, source: &'a str, options: &Options) -> Result<Parsed<'a>, Vec<Diagnostic>> {
    let (mut program, goal) = syntax::parse(allocator, source, options)?;
    if options.language == Language::JavaScript {
        syntax::check(&program)?;
    } else {
        let builder = Builder::new(allocator, &program, goal == Goal::Script, options.target);
        let is_module = typescript::is_module(&program, options);
        // JSX goes first, so that the names it uses are bound and counted like any others.
        if program.source_type.is_jsx() {
            jsx::compile(&builder, &mut program, goal, options);
        }
        if program.source_type.is_typescript() {
            typescript::compile(&builder, &mut program, goal, is_module, options)?;
        } else {
            syntax::check(&program)?;
        }
        builder.declare_helpers(&mut program);
        builder.finish()?;
    }
    Ok(Parsed { program, goal, warnings: Vec::new() })
}
