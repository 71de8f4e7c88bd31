//! Passes that only make the output shorter.

pub mod arrows;
pub mod member_renaming;
