//! How many rounds a file gets.
//!
//! A round costs as much as the file is large, and the first makes nearly all the rewrites that a library allows. So only
//! a small file is simplified until nothing changes. A larger one goes on while its rounds earn their cost.

use crate::Level;

/// The most nodes of a file that takes no time to speak of, however many rounds it has.
const SMALL_FILE: u64 = 4000;
/// A round that made a rewrite for every so many nodes earns another analysis of the heap, or else a follow-up.
const NODES_PER_REWRITE_FOR_HEAP: u64 = 100;
const NODES_PER_REWRITE_FOR_FOLLOW_UP: u64 = 500;
/// A full round is also earned by one that removed one in so many functions, as in a bundle that uses little of its libraries. With fewer callers
/// left, more can be proved of the other functions.
const FUNCTIONS_PER_REMOVAL: u64 = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Round {
    /// The whole file is analysed first.
    Full,
    /// Only the functions that have changed, or that use something which has, are looked at again.
    FollowUp,
}

/// What the rounds so far have come to.
pub struct Progress {
    pub rounds: usize,
    pub nodes: u64,
    /// Whether the last round changed anything, and by how many rewrites.
    pub changed: bool,
    pub rewrites: u64,
    pub knows_heap: bool,
    /// How many functions there were before it, and after.
    pub functions: [u64; 2],
}

pub fn next_round(level: Level, progress: Progress) -> Option<Round> {
    let Progress { rounds, nodes, changed, rewrites, knows_heap, functions: [before, after] } = progress;
    let has_shrunk = before.saturating_sub(after) * FUNCTIONS_PER_REMOVAL >= before;
    let most_rounds = match level {
        Level::O0 | Level::O1 => 2,
        Level::O2 => 3,
        Level::Os => 5,
        Level::O3 => 12,
    };
    if rounds == most_rounds {
        None
    } else if nodes <= SMALL_FILE {
        (changed || rounds == 1).then_some(Round::Full)
    } else if has_shrunk || (knows_heap && rewrites * NODES_PER_REWRITE_FOR_HEAP >= nodes) {
        Some(Round::Full)
    } else {
        // At -O2, the stage of reshaping starts with a follow-up of its own.
        (level != Level::O2 && rewrites * NODES_PER_REWRITE_FOR_FOLLOW_UP >= nodes).then_some(Round::FollowUp)
    }
}
