//! The `burnish` command: its flags, and all that it does with files around [`burnish_core::compile`].
//!
//! The native binary and the npm package both run this code. Each [installs](system::install) its own
//! [`System`](system::System), and spreads the jobs over its own kind of thread:
//!
//! 1. [`Args::read`] parses the flags.
//! 2. [`Run::start`] decides what is read and written, as a list of [`Job`]s. Under `--together` it also analyses them.
//! 3. [`Compiler::run`] turns each job into an [`Outcome`]. Both can be serialized, to cross between threads.
//! 4. [`Run::finish`] reports on them all.

mod args;
mod file_kind;
mod job;
mod maps;
mod paths;
mod plan;
pub mod profiles;
pub mod report;
mod run;
pub mod system;
mod text;
mod together;
mod tsconfig;
mod walk;
mod write;

pub use args::Args;
pub use file_kind::output_name;
pub use job::{Compiler, Outcome};
pub use plan::Job;
pub use run::Run;
