//! Passes that reshape branches and jumps.

pub mod block_ordering;
pub mod jump_threading;
mod jumps;
pub mod simplification;
pub mod tail_duplication;
