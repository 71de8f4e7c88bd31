//! Passes that choose how an object is represented, where the heap analysis has found all of its accesses.

pub mod arrays;
pub mod holes;
pub mod singletons;
