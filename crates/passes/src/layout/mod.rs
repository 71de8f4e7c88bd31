//! `layout-specialization`: an object or an array is represented in the way that suits the engine.

pub mod array_filling;
pub mod arrays;
pub mod holes;
