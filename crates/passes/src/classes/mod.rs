//! Passes that make classes, their methods and their instances cheaper.

pub mod definitions;
pub mod devirtualization;
pub mod instance_literals;
pub mod private_names;
pub mod simplification;
pub mod twins;
pub mod weak_fields;
