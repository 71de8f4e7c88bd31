//! Everything that the command tells its user, as text.

mod diagnostics;
mod page;
mod remarks;
mod tables;

use std::io::{self, Write};

pub use diagnostics::{diagnostics, error, warning};
pub use page::{Section, page};
pub use remarks::remarks;
pub use tables::{FileStats, pass_list, stats_table};

/// Prints to standard error. If that fails there is nowhere left to say so, and the exit status still tells.
pub fn print(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}
