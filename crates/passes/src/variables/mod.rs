//! Passes that change how variables are declared, captured and stored.

pub mod closure_hoisting;
pub mod closure_isolation;
pub mod let_to_var;
pub mod slot_sharing;
pub mod trip_scopes;
pub mod verbatim;
