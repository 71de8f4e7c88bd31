//! Passes over objects and arrays that are made by literals.

pub mod construction;
pub mod destructuring;
pub mod literal_search;
pub mod params;
pub mod scalar_replacement;
pub mod spreads;
