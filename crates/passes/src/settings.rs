//! What the optimizer is asked to do, and what it reports back.

use std::time::Duration;

use burnish_analysis::members::Members;
use burnish_analysis::{Assumptions, HeapLimits};
use burnish_ir::Span;

use crate::catalog::{Pass, Properties, TREE_SHAKING, TS_TYPEOF_ELIMINATION};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub level: Level,
    pub tune: Tune,
    pub ts_typeof: bool,
    pub assumptions: Assumptions,
    /// The methods and accessors that `whole-program` does not cover.
    pub keep_names: Vec<String>,
    /// When this is one file of several, what `whole-program` proves about the members of them all.
    pub members: Option<Members>,
    /// Trust no built-in, for code that runs where other files replace them.
    pub no_builtins: bool,
    /// Leave every call a call, so that a stack trace has the frames that it has in the source.
    pub keep_frames: bool,
    /// At -O2, let only the code that is likely to be hot grow.
    pub keep_size: bool,
    /// Present if the file is a bundle of Metro's, whose modules are to be linked.
    pub linking: Option<Linking>,
    /// Overrides the level's limits, to test the heap analysis.
    pub heap_limits: Option<HeapLimits>,
    /// Ids of passes to run whatever the level. At a level that has a pass anyway, only that level's steps run.
    pub enable: Vec<String>,
    /// Ids of passes never to run. This wins over `enable`.
    pub disable: Vec<String>,
    /// Stop optimizing after this many rewrites.
    pub fuel: Option<u64>,
    /// Whether to collect [`Report::remarks`].
    pub remarks: bool,
    /// Measures [`PassStats::time`], by giving the time since any fixed moment. WebAssembly has no clock of its own.
    pub clock: Option<fn() -> Duration>,
}

#[derive(Clone, Debug, Default)]
pub struct Linking {
    /// Code outside the bundle may load any of its modules, and not only those whose ids it is given.
    pub is_shared: bool,
    /// The ids of the modules that are only to be linked, and not optimized.
    pub excluded: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Level {
    O0,
    O1,
    #[default]
    O2,
    O3,
    Os,
}

/// The engine whose costs decide which rewrites pay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tune {
    /// Only the rewrites that are slower on none of the engines.
    #[default]
    Generic,
    V8,
    Jitless,
    QuickJs,
    Hermes,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// One entry for each pass that was scheduled, in the order of the catalog.
    pub passes: Vec<PassStats>,
    /// In the order in which they were made.
    pub remarks: Vec<Remark>,
    /// What was asked for and could not be done. An empty span stands for the whole file.
    pub warnings: Vec<(Span, String)>,
}

#[derive(Clone, Debug)]
pub struct PassStats {
    pub id: &'static str,
    pub rewrites: u64,
    pub time: Duration,
}

/// A rewrite that was made, or a likely one that was not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remark {
    pub pass: &'static str,
    /// Those of the step that made it.
    pub properties: Properties,
    pub applied: bool,
    pub span: Span,
    pub message: String,
}

/// A failure inside the optimizer. The program must not be used after one.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The id of the pass that was running, if one was.
    pub pass: Option<&'static str>,
    pub message: String,
}

impl Settings {
    /// Whether a pass runs: by the level or because it is asked for, unless it is ruled out.
    pub fn runs(&self, pass: &Pass) -> bool {
        let is_implied =
            (*pass == TS_TYPEOF_ELIMINATION && self.ts_typeof) || (*pass == TREE_SHAKING && self.linking.is_some());
        let is_wanted = pass.levels.contains(&self.level)
            || (is_implied && self.level != Level::O0)
            || self.enable.iter().any(|id| id == pass.id);
        is_wanted && !self.disables(pass)
    }

    pub fn disables(&self, pass: &Pass) -> bool {
        self.disable.iter().any(|id| id == pass.id)
    }
}
