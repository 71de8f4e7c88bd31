//! The format that instrumented programs write: one JSON object for each run of each file.

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value as Json;

use super::ProfileError;

/// The field that holds the version.
pub const MARK: &str = "burnishProfile";
/// The version of the format. It must change whenever the function keys or the profile points do.
pub const VERSION: u64 = 1;

#[derive(Deserialize)]
#[serde(expecting = "the record of a run")]
struct Run {
    functions: FxHashMap<String, Record>,
}

/// What one function did. The lists follow its [`super::points::Points`], and are all empty if it never ran.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, expecting = "the record of a function")]
pub struct Record {
    /// The function could not be instrumented.
    pub uncounted: bool,
    pub counts: Vec<u64>,
    pub types: Vec<u8>,
    pub calls: Vec<Edge>,
    pub catches: Vec<Edge>,
}

/// The number of a call or a handler, the key of the function that it ran or that threw, and how often.
pub type Edge = (usize, String, u64);

pub fn merge(document: Json, functions: &mut FxHashMap<String, Record>) -> Result<(), ProfileError> {
    if document[MARK] != VERSION {
        return Err(ProfileError::Version(document[MARK].to_string()));
    }
    for (key, record) in Run::deserialize(document)?.functions {
        functions.entry(key).or_default().absorb(record);
    }
    Ok(())
}

impl Record {
    fn absorb(&mut self, other: Self) {
        self.uncounted |= other.uncounted;
        if other.counts.is_empty() {
            return;
        }
        // The same text has other points under another `--define`. The later run wins.
        if (self.counts.len(), self.types.len()) != (other.counts.len(), other.types.len()) {
            *self = other;
            return;
        }
        self.counts.iter_mut().zip(other.counts).for_each(|(sum, count)| *sum = sum.saturating_add(count));
        self.types.iter_mut().zip(other.types).for_each(|(all, seen)| *all |= seen);
        self.calls.extend(other.calls);
        self.catches.extend(other.catches);
    }
}
