//! Runs a program and records all its observable behaviour as a transcript.

mod command;
mod hermes;
mod node;
mod quickjs;
mod server;

use anyhow::Result;
pub use command::External;
pub use hermes::Hermes;
pub use node::Node;
pub use quickjs::QuickJs;

use crate::program::Program;

/// The outside code that programs call, and that watches them. All built-in engines run the same text.
const HOST: &str = include_str!("host.js");

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// The program ended, having shown these lines.
    Transcript(String),
    /// The program ran out of time, stack or memory, which the contract does not preserve.
    Exhausted,
}

pub trait Engine {
    /// Runs the program in a fresh global scope. An error means that the engine itself could not be used.
    fn run(&mut self, program: &Program) -> Result<Behaviour>;

    /// The number of the first line of `shown`, this engine's transcript of `source`, that differs from standard
    /// behaviour. Only an engine that is known to depart from the standard overrides this.
    fn departure(&mut self, _source: &Program, _shown: &Behaviour) -> Result<Option<usize>> {
        Ok(None)
    }

    /// Whether a mismatch may be the engine's fault: the transcripts first differ at or after the line where the engine
    /// departs from the standard on `source`.
    fn excuses(&mut self, source: &Program, expected: &Behaviour, actual: &Behaviour) -> Result<bool> {
        let Some((line, ..)) = expected.first_difference(actual) else { return Ok(false) };
        Ok(self.departure(source, expected)?.is_some_and(|departure| departure <= line))
    }
}

impl Behaviour {
    /// The host has no transcript to give for a program that hit one of the engine's limits.
    fn from_host(transcript: Option<String>) -> Self {
        transcript.map_or(Self::Exhausted, Self::Transcript)
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        match self {
            Self::Transcript(text) => text.lines(),
            Self::Exhausted => "(runs out of time, stack or memory)".lines(),
        }
    }

    /// The first line on which the two differ: its number from 1, and each one's text.
    pub fn first_difference<'a>(&'a self, other: &'a Self) -> Option<(usize, &'a str, &'a str)> {
        const END: &str = "(nothing more)";
        let count = self.lines().count().max(other.lines().count());
        let padded = |behaviour: &'a Self| behaviour.lines().chain(std::iter::repeat(END));
        let pairs = (1..=count).zip(padded(self).zip(padded(other)));
        pairs.map(|(line, (ours, theirs))| (line, ours, theirs)).find(|(_, ours, theirs)| ours != theirs)
    }
}
