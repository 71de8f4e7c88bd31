//! Writes a random program from a seed, by expanding the templates in `grammar/`.
//!
//! What the programs contain is decided there and not here; `grammar/README.md` explains the notation.

mod expand;
mod grammar;
mod template;

pub use grammar::Grammar;

use crate::program::Program;

/// Whether a template has marked the program as holding something that QuickJS lacks or gets wrong.
pub fn needs_node(program: &Program) -> bool {
    program.text.contains("/* Node */")
}
