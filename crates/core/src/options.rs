//! What a caller can ask of [`crate::compile`].

use std::sync::Arc;

use burnish_frontend::ExportPatterns;
use burnish_ir::{Edition, Goal};
use burnish_passes::Settings;

use crate::{FileEdits, Language, LegalComments, Level, Profile, SourceMap, TsConfig};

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
    /// Whether to shorten names and print compactly at any level, as [`Level::Os`] does.
    pub minify: bool,
    /// Whether to make [`crate::Output::source_map`].
    pub source_map: bool,
    /// Whether that map also describes the source's functions, and the calls of them that were inlined.
    pub scopes: bool,
    pub optimizer: Settings,
    pub profiling: Profiling,
    /// No pass runs, and the output reports each breach of [`Settings::assumptions`] that it sees.
    pub check_assumptions: bool,
    /// The map of an earlier tool, through which those reports give their places.
    pub input_map: Option<Arc<SourceMap>>,
    /// For one file of several; see [`crate::Verdict::pass_to`].
    pub edits: FileEdits,
    /// How many threads may work on a large file. With fewer than two, none is started. The output is the same.
    pub threads: usize,
}

impl Options {
    pub(crate) fn for_frontend(&self) -> burnish_frontend::Options {
        let export_patterns = match self.optimizer.level {
            _ if self.optimizer.linking.is_some() => ExportPatterns::Ignored,
            Level::O3 => ExportPatterns::Listed,
            _ => ExportPatterns::Kept,
        };
        burnish_frontend::Options {
            file_name: self.file_name.clone(),
            language: self.language,
            goal: self.goal,
            tsconfig: self.tsconfig.clone(),
            defines: self.defines.clone(),
            target: self.target,
            export_patterns,
        }
    }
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
