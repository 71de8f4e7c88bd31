//! Passes that make classes, their methods and their instances cheaper.

pub mod definitions;
pub mod devirtualization;
pub mod private_names;
pub mod simplification;
