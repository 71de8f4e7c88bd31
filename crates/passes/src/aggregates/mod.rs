//! Passes that take objects and arrays apart, or make them more cheaply.

pub mod chains;
pub mod construction;
pub mod destructuring;
pub mod literal_search;
pub mod object_spreads;
pub mod records;
pub mod scalars;
pub mod spreads;
