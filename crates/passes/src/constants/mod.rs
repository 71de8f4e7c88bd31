//! Passes that put values in place of the code that computes them.

pub mod folding;
pub mod peephole;
pub mod propagation;
pub mod pure_eval;
pub mod typeof_elimination;
