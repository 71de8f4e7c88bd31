//! The optimization passes, and the schedule that runs them.
//!
//! A pass is a function of a `Context`. It asks the effect model what code may do, calls `Context::rewrite` before
//! each change, and edits through the context, which drops the facts that the change outdates.

mod aggregates;
mod arrows;
mod budget;
mod classes;
mod commoning;
mod constants;
mod context;
mod control;
mod costs;
mod dead_code;
mod devirtualization;
mod driver;
mod effort;
mod exceptions;
mod glue;
mod guards;
mod heap;
mod heat;
mod inlining;
mod iteration;
mod layout;
mod linking;
mod log;
mod loops;
mod lowering;
mod member_renaming;
mod partial_evaluation;
mod placement;
mod private_names;
mod rewrite;
mod schedule;
mod settings;
mod sinking;
mod trip_scopes;
mod variables;
mod verbatim;

pub use burnish_analysis::members::Members;
pub use burnish_analysis::{Assumptions, HeapLimits};
pub use driver::{analyse, find_members, optimize};
pub use schedule::{PASSES, Pass};
pub use settings::*;
pub use verbatim::keep_text;
