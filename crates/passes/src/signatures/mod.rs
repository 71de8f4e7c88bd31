//! Passes that change what a function takes or returns. Each only decides on a change, which [`rewriter`] then makes to
//! the function and all of its calls.

pub mod arguments;
pub mod dead_params;
pub mod forwarding;
pub mod params;
pub mod results;
pub mod rewriter;
pub mod specialization;
