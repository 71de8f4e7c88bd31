//! Everything that the command tells its user, as text.

mod diagnostics;
mod findings;
mod page;
mod remarks;
mod tables;

pub(crate) use diagnostics::warning;
pub use diagnostics::{diagnostics, error, primary_span};
pub use findings::{Findings, Section};
pub use page::page;
pub use remarks::located_remarks;
pub(crate) use remarks::remarks;
pub(crate) use tables::{FileStats, PassTotal, pass_list, stats_table};

use crate::system::{Stream, system};

/// Prints to standard error. A failure to do so cannot be reported, and is ignored.
pub fn print(text: &str) {
    let _ = system().print(Stream::Stderr, text.as_bytes());
}
