//! Passes over loops.

pub mod fields;
pub mod fusion;
mod invariants;
pub mod licm;
pub mod promotion;
pub mod unrolling;
pub mod unswitching;
pub mod versioning;
