//! Passes that make classes, their methods and their instances cheaper.

pub mod devirtualization;
pub mod simplification;
