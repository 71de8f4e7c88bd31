//! Queries and edits that several passes share.

pub mod build;
pub mod calls;
pub mod discard;
pub mod expose;
pub mod hoisting;
pub mod queries;
pub mod statements;
pub mod static_code;
pub mod stretches;
