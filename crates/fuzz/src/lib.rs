//! Finds wrong code: writes random programs, compares what they do before and after compilation, and takes each
//! failure down to a few lines and one rewrite.

pub mod campaign;
pub mod engine;
pub mod flags;
pub mod generator;
pub mod judge;
pub mod profiles;
pub mod program;
pub mod reduce;
pub mod survey;
