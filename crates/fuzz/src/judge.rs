//! Decides whether one program is miscompiled under one set of flags, and how.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use anyhow::Result;
use burnish_core::catalog::FACT_ASSERTIONS;
use burnish_core::{Diagnostic, Options, Output};

use crate::engine::{Behaviour, Engine};
use crate::flags::Setup;
use crate::program::Program;

/// The compiler under test. It is a parameter so that the tests can put in one with a known fault.
pub type Compiler = fn(&str, &Options) -> Result<Output, Vec<Diagnostic>>;

/// Output may have this many bytes for each byte of the source, plus [`SPARE_BYTES`].
const MOST_BYTES_PER_BYTE: usize = 20;
const SPARE_BYTES: usize = 16 << 10;

#[derive(Clone, Debug)]
pub enum Symptom {
    /// A refusal, an internal fault or a panic, with its message.
    NoOutput(String),
    /// Two compilations gave different bytes.
    Unstable,
    /// The output has this many bytes, which is out of proportion to the source.
    Overgrown(usize),
    WrongCode {
        expected: Behaviour,
        actual: Behaviour,
    },
}

/// Compiles the program. An error, a panic or oversized output gives a symptom.
pub fn compile(compiler: Compiler, program: &Program, setup: &Setup) -> Result<Output, Symptom> {
    let profiling = setup.profile.map(|kind| kind.profiling(program)).unwrap_or_default();
    let options =
        Options { goal: Some(program.goal), optimizer: setup.optimizer.clone(), profiling, ..Options::default() };
    match panic::catch_unwind(AssertUnwindSafe(|| compiler(&program.text, &options))) {
        Ok(Ok(output)) if output.code.len() > program.text.len() * MOST_BYTES_PER_BYTE + SPARE_BYTES => {
            if !setup.optimizer.runs(&FACT_ASSERTIONS) {
                return Err(Symptom::Overgrown(output.code.len()));
            }
            // Assertions make code several times as long, so the limit is on the same output without them.
            let mut plain = setup.clone();
            plain.optimizer.disable.push(FACT_ASSERTIONS.id.into());
            compile(compiler, program, &plain).map(|_| output)
        }
        Ok(Ok(output)) => Ok(output),
        Ok(Err(errors)) => {
            Err(Symptom::NoOutput(errors.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")))
        }
        Err(payload) => {
            let message =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
            Err(Symptom::NoOutput(format!("panic: {}", message.unwrap_or("no message"))))
        }
    }
}

pub struct Judge<'a> {
    pub compiler: Compiler,
    pub engine: &'a mut dyn Engine,
}

impl Judge<'_> {
    /// What is wrong, if anything. A program that does not end by itself proves nothing.
    pub fn symptom(&mut self, program: &Program, setup: &Setup) -> Result<Option<Symptom>> {
        let code = match compile(self.compiler, program, setup) {
            Ok(output) => output.code,
            Err(symptom) => return Ok(Some(symptom)),
        };
        if !compile(self.compiler, program, setup).is_ok_and(|again| again.code == code) {
            return Ok(Some(Symptom::Unstable));
        }
        let expected = self.engine.run(program)?;
        if expected == Behaviour::Exhausted {
            return Ok(None);
        }
        let actual = self.engine.run(&program.with_text(code))?;
        let is_wrong = actual != expected && !self.engine.excuses(program, &expected, &actual)?;
        Ok(is_wrong.then_some(Symptom::WrongCode { expected, actual }))
    }
}

impl Symptom {
    /// Whether two symptoms may have one cause. Numbers in a message are ignored: they change as the program shrinks.
    pub fn resembles(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::NoOutput(ours), Self::NoOutput(theirs)) => gist(ours).eq(gist(theirs)),
            (Self::Unstable, Self::Unstable)
            | (Self::Overgrown(_), Self::Overgrown(_))
            | (Self::WrongCode { .. }, Self::WrongCode { .. }) => true,
            _ => false,
        }
    }
}

fn gist(message: &str) -> impl Iterator<Item = char> {
    const LETTERS: usize = 60;
    message.chars().filter(|c| c.is_alphabetic()).take(LETTERS)
}

impl fmt::Display for Symptom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoOutput(message) => write!(out, "no output: {message}"),
            Self::Unstable => write!(out, "two compilations give different bytes"),
            Self::Overgrown(bytes) => write!(out, "the output grows to {bytes} bytes"),
            Self::WrongCode { expected, actual } => match expected.first_difference(actual) {
                Some((line, source, output)) => {
                    write!(out, "wrong code, at line {line} of what it shows\n  source: {source}\n  output: {output}")
                }
                None => write!(out, "wrong code, in the line endings of what it shows"),
            },
        }
    }
}
