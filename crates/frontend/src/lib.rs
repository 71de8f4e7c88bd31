//! From source text to our tree.
//!
//! [`stack_for`] checks that the text is within the limits. `parse` then makes oxc's tree of plain JavaScript, with
//! TypeScript and JSX compiled away, and `lower` binds its names and builds our tree from it.

mod limits;
mod lower;
mod parse;
mod tsconfig;

use std::sync::LazyLock;

use burnish_ir::parallel::{has_workers, join};
use burnish_ir::{Edition, Goal, Program};
use oxc::allocator::Allocator;

pub use limits::stack_for;
pub use lower::ExportPatterns;
pub use oxc::diagnostics::{OxcDiagnostic as Diagnostic, Severity};
pub use tsconfig::*;

/// The options of `burnish_core::Options` that decide how a file is read.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub file_name: String,
    pub language: Language,
    pub goal: Option<Goal>,
    pub tsconfig: TsConfig,
    pub defines: Vec<(String, String)>,
    pub target: Option<Edition>,
    pub export_patterns: ExportPatterns,
}

/// The syntax of the input. The output is always JavaScript.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    JavaScript,
    Jsx,
    TypeScript,
    Tsx,
}

/// Gives the tree and the warnings, or else the errors. oxc's tree is freed on return, before the optimizer needs the
/// memory.
pub fn read(source: &str, options: &Options) -> Result<(Program, Vec<Diagnostic>), Vec<Diagnostic>> {
    if options.language != Language::JavaScript || !has_workers() {
        return lower_parsed(&Allocator::default(), source, options, parse::parse, || Ok(()));
    }
    // oxc's tree cannot be shared, so another thread parses the file again to look for early errors.
    let early_errors = LazyLock::new(|| parse::parse(&Allocator::default(), source, options).map(drop));
    let lower =
        || lower_parsed(&Allocator::default(), source, options, parse::parse_unchecked, || early_errors.clone());
    join(lower, || _ = LazyLock::force(&early_errors)).0
}

/// Parses, binds and lowers. `check` gives the early errors; binding tolerates those, so it is called only afterwards.
fn lower_parsed<'a>(
    allocator: &'a Allocator,
    source: &'a str,
    options: &Options,
    parse: fn(&'a Allocator, &'a str, &Options) -> Result<parse::Parsed<'a>, Vec<Diagnostic>>,
    check: impl FnOnce() -> Result<(), Vec<Diagnostic>>,
) -> Result<(Program, Vec<Diagnostic>), Vec<Diagnostic>> {
    let parse::Parsed { mut program, goal, mut warnings } = parse(allocator, source, options)?;
    let bound = lower::bind(allocator, &mut program, goal, options);
    check()?;
    Ok((lower::lower(&program, bound?, goal, options, &mut warnings)?, warnings))
}
