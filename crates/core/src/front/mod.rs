//! The front end: source text in, a checked tree of plain JavaScript out.

mod syntax;

use std::path::Path;

use burnish_ir::Goal;
use oxc::allocator::Allocator;
use oxc::ast::ast::Program;
use oxc::transformer::{TransformOptions, Transformer};

use crate::{Diagnostic, Language, Options};

pub struct Parsed<'a> {
    /// Plain JavaScript with its parentheses. Nodes that the source does not have carry empty spans.
    pub program: Program<'a>,
    pub goal: Goal,
    pub warnings: Vec<Diagnostic>,
}

/// Parses a file, reports its early errors, and compiles its TypeScript and JSX away.
pub fn parse<'a>(allocator: &'a Allocator, source: &'a str, options: &Options) -> Result<Parsed<'a>, Vec<Diagnostic>> {
    let (mut program, goal) = syntax::parse(allocator, source, options)?;
    let scoping = syntax::check(&program)?;
    if options.language != Language::JavaScript {
        let mut transform = TransformOptions::default();
        transform.jsx.display_name_plugin = false;
        let transformer = Transformer::new(allocator, Path::new(&options.file_name), &transform);
        let diagnostics = transformer.build_with_scoping(scoping, &mut program).diagnostics;
        if diagnostics.has_errors() {
            return Err(diagnostics.into_vec());
        }
    }
    Ok(Parsed { program, goal, warnings: Vec::new() })
}
