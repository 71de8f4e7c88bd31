//! How much work a file and its functions get. That never depends on the size of the file.
//!
//! At -O3, and at -Os under `whole-program`, the file is analysed and simplified until nothing changes. At the other
//! levels, the analyses run again only if the last round achieved enough: they cost as much as the file is large, and
//! the first round makes nearly all the rewrites that a library allows. At -O2, a function likewise gets another sweep
//! of the passes only if it is likely to be hot, or if the last sweep achieved enough.
//!
//! Under [`Settings::keep_size`], -O2 also spares the code that is not likely to be hot the two rewrites that make a
//! compressed bundle larger: inlining, and `let-to-var`, after which a file mixes three kinds of declaration.

use super::schedule::Step;
use crate::context::Context;
use crate::{Level, Properties, Settings};

/// Give a function another sweep if the last one made at least one rewrite for this many of its nodes.
const NODES_PER_REWRITE_IN_SWEEP: u64 = 20;
/// At -O2, run a follow-up round if the last round made at least one rewrite for this many nodes.
const NODES_PER_REWRITE_IN_ROUND: u64 = 8;
/// Run the heap analysis again if the last round made at least one enabling rewrite for this many nodes.
const NODES_PER_ENABLING_REWRITE: u64 = 700;
/// Also run a full round if the last one removed one in this many functions or nodes, as in a bundle that uses little
/// of its libraries. With fewer callers left, more can be proved of the other functions.
const FUNCTIONS_PER_REMOVAL: u64 = 5;
const NODES_PER_REMOVAL: u64 = 12;
/// See [`only_defines`].
const DEFINITIONS_OF_A_MODULE: usize = 32;
/// A function gets all sweeps if more than one in this many of its expressions is in a loop, or hot.
const NODES_PER_REPEATED: usize = 5;

/// At -O2, whether the current function is mostly a list of definitions, as the top level of a library is. Its flow
/// graph is large, and nearly all of its code runs once, so it gets one sweep in each round and nothing more.
pub fn only_defines(cx: &Context<'_>, level: Level) -> bool {
    cx.census().children.len() >= DEFINITIONS_OF_A_MODULE && Sweeps::of(cx, level) == Sweeps::One
}

/// How long the passes go on with one function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sweeps {
    /// Until nothing changes.
    All,
    /// One sweep, and then only the passes that clean up, unless that sweep [achieved enough](is_worth_more_sweeps).
    One,
}

impl Sweeps {
    /// What the current function gets.
    pub fn of(cx: &Context<'_>, level: Level) -> Self {
        let sites = &cx.census().outline.exprs;
        let repeated = || sites.iter().filter(|site| site.place.loops > 0 || site.place.is_hot()).count();
        if level != Level::O2 || repeated() * NODES_PER_REPEATED > sites.len() { Self::All } else { Self::One }
    }
}

/// Whether a first sweep that made so many rewrites earns the current function all the others.
pub fn is_worth_more_sweeps(cx: &Context<'_>, rewrites: u64) -> bool {
    !cx.costs.keeps_size
        && !only_defines(cx, Level::O2)
        && rewrites * NODES_PER_REWRITE_IN_SWEEP >= cx.census().size.into()
}

/// Whether a step runs on the current function under [`Settings::keep_size`].
pub fn is_due_at_same_size(cx: &Context<'_>, step: &Step) -> bool {
    (!step.has(Properties::ONLY_HOT) || cx.has_hot_code())
        && (!step.has(Properties::ONLY_REPEATED) || cx.has_repeated_code())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// The whole file is analysed first.
    Full,
    /// Only the functions that have changed, or that use something which has, are looked at again.
    FollowUp,
    /// Only the functions that the passes on the whole file have just changed are simplified. This round is the last.
    Tidy,
}

pub struct Effort {
    level: Level,
    nodes: u64,
    /// Every round is a full one.
    is_thorough: bool,
    /// See [`Self::needs_types`].
    needs_types: bool,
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
        let sizes: Vec<u64> = cx.functions().into_iter().map(|id| cx.bindings().census(id).size.into()).collect();
        Self {
            rewrites: cx.log.rewrites(),
            enabling: cx.enabling_rewrites,
            functions: sizes.iter().filter(|&&size| size > 0).count() as u64,
            nodes: sizes.iter().sum(),
        }
    }
}

impl Effort {
    pub fn new(cx: &Context<'_>, settings: &Settings) -> Self {
        let before @ Progress { nodes, .. } = Progress::of(cx);
        let wants_every_byte = settings.level == Level::Os && settings.assumptions.whole_program;
        let is_thorough = settings.level == Level::O3 || wants_every_byte;
        Self { level: settings.level, nodes, is_thorough, needs_types: !cx.costs.keeps_size, rounds: 0, before }
    }

    /// Whether the next full round infers types across functions. Few rewrites that keep the size need them, so
    /// otherwise only constants are found.
    pub fn needs_types(&self) -> bool {
        self.needs_types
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
            return changed.then_some(Round::Tidy);
        }
        if self.is_thorough {
            return (changed || self.rounds == 1).then_some(Round::Full);
        }
        let now = Progress::of(cx);
        let before = std::mem::replace(&mut self.before, now);
        let has_shrunk = before.functions.saturating_sub(now.functions) * FUNCTIONS_PER_REMOVAL >= before.functions
            || before.nodes.saturating_sub(now.nodes) * NODES_PER_REMOVAL >= before.nodes;
        let has_enabled = (now.enabling - before.enabling) * NODES_PER_ENABLING_REWRITE >= self.nodes;
        let has_many_rewrites = (now.rewrites - before.rewrites) * NODES_PER_REWRITE_IN_ROUND >= now.nodes;
        self.needs_types = !cx.costs.keeps_size || has_many_rewrites;
        if has_shrunk || (cx.costs.keeps_size && has_many_rewrites) || (has_enabled && cx.facts.knows_heap) {
            return Some(Round::Full);
        }
        let round = if self.level != Level::O2 || has_many_rewrites { Round::FollowUp } else { Round::Tidy };
        (changed && !cx.costs.keeps_size).then_some(round)
    }
}
