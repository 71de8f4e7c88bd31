//! Passes that compute a value once and reuse it.

pub mod builtin_caching;
pub mod cse;
pub mod regex_hoisting;
