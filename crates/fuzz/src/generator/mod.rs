//! Writes a random program from a seed, by expanding the templates in `grammar/`.
//!
//! What the programs contain is decided there and not here; `grammar/README.md` explains the notation.

mod es5;
mod expand;
mod grammar;
mod template;

use burnish_core::Goal;
use fastrand::Rng;
pub use grammar::Grammar;

use crate::program::Program;

const MODULE_PERCENT: u8 = 30;
const ES5_PERCENT: u8 = 15;
/// Most scripts hold something that ES5 has no stand-in for, so several are tried.
const ES5_ATTEMPTS: usize = 30;

impl Grammar {
    /// The same seed always gives the same program.
    pub fn generate(&self, seed: u64) -> Program {
        let mut rng = Rng::with_seed(seed);
        let draw = rng.u8(..100);
        if draw < MODULE_PERCENT {
            return self.expand(Goal::Module, rng);
        }
        let attempts = if draw < MODULE_PERCENT + ES5_PERCENT { ES5_ATTEMPTS } else { 0 };
        let es5 = (0..attempts).find_map(|_| es5::rewrite(&self.expand(Goal::Script, rng.fork())));
        es5.unwrap_or_else(|| self.expand(Goal::Script, rng))
    }
}

/// Whether a template has marked the program as holding something that QuickJS lacks or gets wrong.
pub fn needs_node(program: &Program) -> bool {
    program.text.contains("/* Node */")
}
