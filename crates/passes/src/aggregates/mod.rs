//! Passes that take objects and arrays apart, or make them more cheaply.

pub mod construction;
pub mod destructuring;
pub mod records;
pub mod scalars;
