//! Passes that change what a function takes or returns, together with all of its calls.

pub mod arguments;
pub mod forwarding;
pub mod params;
pub mod results;
pub mod specialization;
