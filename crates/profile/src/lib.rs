//! Profiles: reading and merging them, and writing what they say on the tree. [`probes`] instruments a program.
//!
//! A profile describes the code as it was written, so it serves every level and tuning. `docs/profiles.md` gives the
//! format.

mod apply;
mod coverage;
mod estimate;
mod format;
mod keys;
mod points;
pub mod probes;

use std::fmt;

use burnish_ir::Span;
use rustc_hash::FxHashMap;
use serde_json::{Deserializer, Value as Json};

pub use self::apply::{ProfileMatch, apply};
use self::coverage::Script;
pub use self::estimate::estimate;
use self::format::{Record, VERSION};

/// How often functions, statements and branches run, where that is known. Each comes before those in it.
pub type Counts = Vec<(Span, Option<f32>)>;

/// Any number of runs, of any number of files.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    functions: FxHashMap<String, Record>,
    coverage: Vec<Script>,
}

/// Why a text is not a profile.
#[derive(Debug, PartialEq, Eq)]
pub enum ProfileError {
    Empty,
    /// It is not JSON, or a field is not what it should be.
    Damaged(String),
    Version(String),
    /// Coverage that says only whether code ran.
    NoCounts,
    /// Coverage that counts only calls.
    NoBlocks,
    Unknown,
}

impl Profile {
    /// Adds the runs in a text: what an instrumented program wrote, or V8's block coverage.
    pub fn add(&mut self, text: &str) -> Result<(), ProfileError> {
        let mut documents = Deserializer::from_str(text).into_iter::<Json>().peekable();
        documents.peek().ok_or(ProfileError::Empty)?;
        for document in documents {
            match document? {
                own if own.get(format::MARK).is_some() => format::merge(own, &mut self.functions)?,
                other => self.coverage.extend(coverage::read(other)?),
            }
        }
        Ok(())
    }
}

impl From<serde_json::Error> for ProfileError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl fmt::Display for ProfileError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "it is empty"),
            Self::Damaged(cause) => write!(out, "it is damaged, or no profile: {cause}"),
            Self::Version(found) => {
                write!(out, "it has version {found} of the format, and this compiler reads version {VERSION}")
            }
            Self::NoCounts => write!(out, "this coverage has no counts; record V8's precise block coverage"),
            Self::NoBlocks => write!(
                out,
                "this coverage counts calls but not blocks; record it with `detailed: true`, or with NODE_V8_COVERAGE"
            ),
            Self::Unknown => write!(out, "it is JSON, but neither a burnish profile nor V8 block coverage"),
        }
    }
}

impl std::error::Error for ProfileError {}
