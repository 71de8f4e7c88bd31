//! Passes that flatten the code which sets up modules and classes when a file loads.

pub mod partial_evaluation;
pub mod wrappers;
