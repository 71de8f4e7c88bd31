//! Steps that several passes share.

mod build;
pub mod calls;
pub mod discard;
pub mod expose;
pub mod hoisting;
pub mod statements;
