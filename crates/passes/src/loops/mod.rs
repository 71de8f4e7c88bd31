//! Passes over loops.

pub mod counters;
pub mod fusion;
pub mod idioms;
mod invariants;
pub mod licm;
pub mod promotion;
pub mod unrolling;
pub mod unswitching;
