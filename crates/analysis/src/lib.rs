//! The effect model and the analyses that sharpen it.

pub mod builtins;
pub mod trust;
