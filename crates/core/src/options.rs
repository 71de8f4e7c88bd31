//! What a caller can ask of [`crate::compile`].

use std::sync::Arc;

use burnish_ir::{Edition, Goal};
use burnish_passes::Settings;

use crate::{FileEdits, Profile, TsConfig};

/// The default compiles JavaScript at -O2, with no map.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Shown in diagnostics and in development JSX. Nothing is read from it.
    pub file_name: String,
    pub language: Language,
    /// With `None`, a file with module syntax is a module and any other is a script.
    pub goal: Option<Goal>,
    pub tsconfig: TsConfig,
    /// Dotted names, and the expressions that replace reads of them.
    pub defines: Vec<(String, String)>,
    /// The newest syntax that the compiler may add. Newer syntax in the input is not lowered.
    pub target: Option<Edition>,
    pub legal_comments: LegalComments,
    /// Whether to shorten names and print compactly at any level, as [`crate::Level::Os`] does.
    pub minify: bool,
    /// Whether to make [`crate::Output::source_map`].
    pub source_map: bool,
    /// Whether that map also describes the source's functions, and the calls of them that were inlined.
    pub scopes: bool,
    pub optimizer: Settings,
    pub profiling: Profiling,
    /// No pass runs, and the output reports each breach of [`Settings::assumptions`] that it sees.
    pub check_assumptions: bool,
    /// For one file of several; see [`crate::Verdict::pass_to`].
    pub edits: FileEdits,
    /// How many threads may work on a large file. With fewer than two, none is started. The output is the same.
    pub threads: usize,
}

/// Whether to record a profile, or to optimize by one.
#[derive(Clone, Debug, Default)]
pub enum Profiling {
    #[default]
    Off,
    /// The output counts what it does. No pass runs.
    Generate,
    Use(Arc<Profile>),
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

/// Where licence and copyright comments go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LegalComments {
    #[default]
    Inline,
    EndOfFile,
    /// Into [`crate::Output::legal_comments`].
    External,
    None,
}
