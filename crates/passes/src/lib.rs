//! The optimization passes, and the driver that runs them.
//!
//! A pass is a function of a `Context`. It asks the effect model what code may do, calls `Context::rewrite` before
//! each change, and edits through the context, which drops the facts that the change outdates.
//!
//! [`catalog`] lists the passes, and `driver/schedule.rs` says when each runs.

// The driver, and what all passes share.
pub mod catalog;
mod context;
mod driver;
mod rewrite;
mod settings;

// The passes, by what they transform.
mod aggregates;
mod classes;
mod constants;
mod control;
mod dead_code;
mod exceptions;
mod guards;
mod heap;
mod inlining;
mod iteration;
mod layout;
mod linking;
mod loops;
mod placement;
mod redundancy;
mod signatures;
mod size;
mod startup;
mod tuning;
mod variables;

pub use burnish_analysis::members::Members;
pub use burnish_analysis::{Assumptions, HeapLimits};
pub use catalog::{PASSES, Pass, Properties};
pub use driver::{analyse, find_members, optimize};
pub use settings::*;
pub use variables::verbatim::keep_text;
