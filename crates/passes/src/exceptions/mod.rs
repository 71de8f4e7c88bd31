//! Passes over `try` and `throw`.

pub mod catch_removal;
pub mod throw_to_jump;
