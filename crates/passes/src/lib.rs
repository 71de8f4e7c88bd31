//! The optimization passes, and the schedule that runs them.

mod schedule;
mod settings;

pub use schedule::{PASSES, Pass, optimize};
pub use settings::*;
