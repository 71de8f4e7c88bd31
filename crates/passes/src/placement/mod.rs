//! Passes that use a profile to decide where code stands, and when an engine compiles it.

pub mod eager_marks;
pub mod outlining;
