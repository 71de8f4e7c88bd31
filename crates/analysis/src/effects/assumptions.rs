//! What the user promises beyond the contract, and what follows from that for the names of members.

use std::collections::{BTreeMap, BTreeSet};

use crate::builtins::host;

/// The promises of `--assume`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Assumptions {
    /// Once an object of the file's classes has been outside, nothing redefines its methods or gives it accessors.
    pub sealed_classes: bool,
    /// Reading a property has no effect, other than to throw.
    pub pure_getters: bool,
    /// No code depends on the `name` of a function or class.
    pub no_function_names: bool,
    /// Only this code, the language and the host use the methods and accessors of its classes: see [`crate::members`].
    pub whole_program: bool,
}

/// What `whole-program` shows about the names of members. It holds only text,
/// so that it can be found for all the files of an application and then given to each.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
pub struct Members {
    /// The names of members that are neither spelled nor listed by the user.
    pub unspelled: BTreeSet<String>,
    /// The `unspelled` names that other files of the application read.
    pub read_elsewhere: BTreeSet<String>,
    /// A shorter name for each `unspelled` name that is never looked up on another object.
    pub short_names: BTreeMap<String, String>,
    /// The `unspelled` names whose look-ups only ever find the application's own methods.
    pub own_methods: BTreeSet<String>,
}

impl Members {
    /// Whether code may find a member of this name only by reading that name.
    pub fn is_private(&self, name: &str, is_accessor: bool) -> bool {
        self.unspelled.contains(name) && !host::seeks(name, is_accessor) && !host::uses_override(name)
    }

    /// Whether a rewrite may rely on every call by this name finding the application's own method.
    pub fn must_be_found(&self, name: &str) -> bool {
        self.short_names.contains_key(name) || self.own_methods.contains(name)
    }
}
