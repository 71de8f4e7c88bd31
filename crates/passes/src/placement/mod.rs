//! `code-placement`: a profile decides where code stands, and when an engine compiles it.

pub mod eager_marks;
pub mod outlining;
