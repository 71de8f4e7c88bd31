//! Runs a program and writes down all that it lets other code see.

mod command;
mod node;
mod quickjs;

use anyhow::Result;
pub use command::External;
pub use node::Node;
pub use quickjs::QuickJs;

use crate::program::Program;

/// The outside code that programs call, and that watches them. Both built-in engines run the same text.
const HOST: &str = include_str!("host.js");

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It ended, having shown these lines.
    Transcript(String),
    /// It ran out of time, stack or memory, which the contract does not preserve.
    Exhausted,
}

pub trait Engine {
    /// Runs the program in a fresh global scope. An error means that the engine itself could not be used.
    fn run(&mut self, program: &Program) -> Result<Behaviour>;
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
