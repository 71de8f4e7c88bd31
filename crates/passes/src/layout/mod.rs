//! Passes that choose how an object or an array is represented.

pub mod array_filling;
pub mod arrays;
pub mod holes;
pub mod singletons;
