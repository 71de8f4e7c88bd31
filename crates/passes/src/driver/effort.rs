//! How much work a file gets.
//!
//! At -O3, and at -Os under `whole-program`, every file is simplified until nothing changes, so that what code gains
//! does not depend on what shares its bundle. The other levels do that only for a small file: a round costs as much as
//! the file is large, and the first makes nearly all the rewrites that a library allows. A larger file gets another
//! round only if the last one achieved enough.
//!
//! Under [`Settings::keep_size`], -O2 also spares the code that is not likely to be hot the two rewrites that make a
//! compressed bundle larger: inlining, and `let-to-var`, after which a file mixes three kinds of declaration.

use crate::context::Context;
use crate::{Level, Pass, Properties, Settings};

/// A file of up to this many nodes compiles quickly, however many rounds it has.
const SMALL_FILE: u64 = 4000;
/// Run a follow-up round if the last round made at least one rewrite for this many nodes.
const NODES_PER_REWRITE: u64 = 500;
/// Run the heap analysis again if the last round made at least one enabling rewrite for this many nodes.
const NODES_PER_ENABLING_REWRITE: u64 = 700;
/// Also run a full round if the last one removed one in this many functions or nodes, as in a bundle that uses little
/// of its libraries. With fewer callers left, more can be proved of the other functions.
const FUNCTIONS_PER_REMOVAL: u64 = 5;
const NODES_PER_REMOVAL: u64 = 12;
/// A function is worth full effort if more than one in this many of its expressions is in a loop, or hot.
const NODES_PER_REPEATED: usize = 5;

/// At -O2, a large file gives full effort only to the functions whose code may well run often.
pub fn is_worth_full_effort(cx: &Context<'_>, level: Level, is_thorough: bool) -> bool {
    let sites = &cx.census().outline.exprs;
    let repeated = || sites.iter().filter(|site| site.place.loops > 0 || site.place.is_hot()).count();
    level != Level::O2 || is_thorough || repeated() * NODES_PER_REPEATED > sites.len()
}

/// Whether a pass runs on a function that is not worth full effort.
pub fn is_due_in_quick_sweep(pass: &Pass, is_first_sweep: bool, has_only_small_changes: bool) -> bool {
    pass.has(Properties::CLEANS_UP)
        || (is_first_sweep && !(has_only_small_changes && pass.has(Properties::NEEDS_NEW_CODE)))
}

/// Whether a pass runs on the current function under [`Settings::keep_size`].
pub fn is_due_at_same_size(cx: &Context<'_>, pass: &Pass) -> bool {
    (!pass.has(Properties::ONLY_HOT) || cx.has_hot_code())
        && (!pass.has(Properties::ONLY_REPEATED) || cx.has_repeated_code())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// The whole file is analysed first.
    Full,
    /// Only the functions that have changed, or that use something which has, are looked at again.
    FollowUp,
}

pub struct Effort {
    level: Level,
    nodes: u64,
    is_thorough: bool,
    rounds: usize,
    before: Progress,
}

#[derive(Clone, Copy)]
struct Progress {
    rewrites: u64,
    /// The rewrites that may let the heap analysis prove more: those that remove helpers, iterators and objects, or
    /// that copy or remove functions.
    enabling: u64,
    /// The number of functions that are not empty.
    functions: u64,
    nodes: u64,
}

impl Progress {
    fn of(cx: &Context<'_>) -> Self {
        let is_enabling = |id: &str| {
            Pass::named(id)
                .is_some_and(|pass| !pass.has(Properties::APPLIES_FACTS) && !pass.levels.contains(&Level::O2))
        };
        let active = || cx.log.passes().iter().filter(|stats| stats.rewrites > 0);
        let sizes: Vec<u64> = cx.functions().into_iter().map(|id| cx.bindings().census(id).size.into()).collect();
        Self {
            rewrites: active().map(|stats| stats.rewrites).sum(),
            enabling: active().filter(|stats| is_enabling(stats.id)).map(|stats| stats.rewrites).sum(),
            functions: sizes.iter().filter(|&&size| size > 0).count() as u64,
            nodes: sizes.iter().sum(),
        }
    }
}

impl Effort {
    pub fn new(cx: &Context<'_>, settings: &Settings) -> Self {
        let before @ Progress { nodes, .. } = Progress::of(cx);
        let wants_every_byte = settings.level == Level::Os && settings.assumptions.whole_program;
        let is_thorough = nodes <= SMALL_FILE || settings.level == Level::O3 || wants_every_byte;
        Self { level: settings.level, nodes, is_thorough, rounds: 0, before }
    }

    /// Whether the file gets rounds until nothing changes.
    pub fn is_thorough(&self) -> bool {
        self.is_thorough
    }

    /// The kind of round to run next, if any. `changed` says whether the last one changed anything.
    pub fn next_round(&mut self, cx: &Context<'_>, changed: bool) -> Option<Round> {
        let most_rounds = match self.level {
            Level::O0 | Level::O1 => 2,
            Level::O2 => 3,
            Level::Os => 5,
            Level::O3 => 12,
        };
        self.rounds += 1;
        if self.rounds == most_rounds {
            return None;
        }
        if self.is_thorough() {
            return (changed || self.rounds == 1).then_some(Round::Full);
        }
        let now = Progress::of(cx);
        let before = std::mem::replace(&mut self.before, now);
        let has_shrunk = before.functions.saturating_sub(now.functions) * FUNCTIONS_PER_REMOVAL >= before.functions
            || before.nodes.saturating_sub(now.nodes) * NODES_PER_REMOVAL >= before.nodes;
        let has_enabled = (now.enabling - before.enabling) * NODES_PER_ENABLING_REWRITE >= self.nodes;
        if has_shrunk || (has_enabled && cx.facts.knows_heap) {
            return Some(Round::Full);
        }
        let has_many_rewrites = (now.rewrites - before.rewrites) * NODES_PER_REWRITE >= self.nodes;
        (has_many_rewrites && self.level != Level::O2).then_some(Round::FollowUp)
    }
}
