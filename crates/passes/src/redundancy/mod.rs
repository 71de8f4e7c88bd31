//! Passes that compute a value once and reuse it.

pub mod constants;
pub mod cse;
pub mod lookups;
