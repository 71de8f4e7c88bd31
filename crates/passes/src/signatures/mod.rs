//! Passes that change what a function takes or returns. Each only decides on a change, which [`rewriter`] then makes to
//! the function and all of its calls.

pub mod dead_params;
pub mod rewriter;
pub mod scalarization;
pub mod specialization;
