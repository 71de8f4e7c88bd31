//! Takes a failure down to a few lines and one rewrite.

mod blame;
mod edits;

use std::fmt;

use anyhow::Result;
pub use blame::Blame;

use crate::flags::Flags;
use crate::judge::{Judge, Symptom};
use crate::program::Program;

pub struct Reduction {
    pub program: Program,
    pub flags: Flags,
    pub symptom: Symptom,
    pub blame: Blame,
}

/// Returns `None` if the program compiles correctly. `progress` is called with each smaller program that fails.
pub fn reduce(
    judge: &mut Judge,
    program: &Program,
    flags: &Flags,
    progress: impl Fn(&Program),
) -> Result<Option<Reduction>> {
    let setup = flags.setup();
    let Some(mut symptom) = judge.symptom(program, &setup)? else { return Ok(None) };
    // If the original is fine with no rewrites, smaller programs must be too. That keeps the search from sliding into
    // what the contract leaves free, such as printing a function's text.
    let unoptimized = setup.with_fuel(0);
    let needs_rewrites = judge.symptom(program, &unoptimized)?.is_none();
    let program = shrink(program, |candidate| {
        let found = judge.symptom(candidate, &setup)?.filter(|found| found.resembles(&symptom));
        let Some(found) = found else { return Ok(false) };
        if needs_rewrites && judge.symptom(candidate, &unoptimized)?.is_some() {
            return Ok(false);
        }
        symptom = found;
        progress(candidate);
        Ok(true)
    })?;
    let blame = blame::find(judge, &program, &setup, &symptom)?;
    Ok(Some(Reduction { program, flags: flags.clone(), symptom, blame }))
}

/// Edits the program, the largest cut first, until no single edit leaves it valid and `interesting`.
pub fn shrink(program: &Program, mut interesting: impl FnMut(&Program) -> Result<bool>) -> Result<Program> {
    let mut program = program.clone();
    loop {
        let length = program.text.len();
        let mut pending = edits::list(&program);
        while let Some(edit) = pending.pop() {
            let candidate = program.with_text(edit.apply(&program.text));
            if candidate.is_valid() && interesting(&candidate)? {
                program = candidate;
                pending.retain_mut(|other| other.follow(&edit));
            }
        }
        if program.text.len() == length {
            return Ok(program);
        }
    }
}

impl fmt::Display for Reduction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}: {}", self.flags, self.symptom)?;
        writeln!(out, "--- reduced program (.{})\n{}", self.program.extension(), self.program.text.trim())?;
        write!(out, "{}", self.blame)
    }
}
