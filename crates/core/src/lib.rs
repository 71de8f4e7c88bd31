//! An optimizing compiler for JavaScript and TypeScript whose output behaves exactly as its input does.

pub mod front;
mod options;
mod source_map;
mod tsconfig;

pub use burnish_ir::{Edition, Goal, Span};
pub use burnish_passes::{Level, PASSES, Pass, PassStats, Remark, Report, Settings, Tune};
pub use options::*;
pub use oxc::diagnostics::{OxcDiagnostic as Diagnostic, Severity};
pub use source_map::*;
pub use tsconfig::*;

#[derive(Clone, Debug, Default)]
pub struct Output {
    pub code: String,
    /// The text of the legal comments, under [`LegalComments::External`].
    pub legal_comments: Option<String>,
    /// From `code` to the input, under [`Options::source_map`]. Nothing in `code` points to it yet.
    pub source_map: Option<SourceMap>,
    pub warnings: Vec<Diagnostic>,
    pub report: Report,
}

/// Compiles one file. It does no input or output.
pub fn compile(_source: &str, _options: &Options) -> Result<Output, Vec<Diagnostic>> {
    Err(vec![Diagnostic::error("the compiler has no front end yet")])
}
