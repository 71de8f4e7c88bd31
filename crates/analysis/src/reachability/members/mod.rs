//! What `--assume whole-program` shows about *members*: the methods and accessors of classes, and the functions that
//! are stored on a constructor or its prototype.
//!
//! Under that assumption, a member is reached in only three ways:
//!
//! - The application reads it by name, as in `shape.area()`. [`uses`] finds those reads in the code that is reachable.
//! - A computed key names it. The application then [spells](spelling) the name somewhere.
//! - The language or the host looks it up, as they do `toString` and `handleEvent`.
//!
//! Which names are spelled is decided once, on the source, so no rewrite can change it.

mod definitions;
mod hierarchy;
mod renaming;
mod resolution;
mod spelling;
mod uses;

use std::collections::BTreeSet;

use burnish_ir::*;

use crate::effects::Facts;
pub use crate::effects::Members;
use crate::reachability;
pub use resolution::{calls_by_name, only_called};
pub(crate) use uses::{MemberDefinition, MemberUses};

impl Members {
    /// `kept` are the names that the user protects.
    pub fn of(program: &Program, facts: &Facts, kept: &[String]) -> Self {
        Self::with_uses(program, facts, kept).0
    }

    /// Like [`Self::of`], for a program that stands for several files, each of which is then compiled alone.
    pub fn of_files(program: &Program, facts: &Facts, kept: &[String]) -> Self {
        let (members, uses) = Self::with_uses(program, facts, kept);
        let read_elsewhere = members.unspelled.iter().filter(|name| uses.is_read(name)).cloned().collect();
        Self { read_elsewhere, own_methods: BTreeSet::new(), ..members }
    }

    fn with_uses<'a>(program: &'a Program, facts: &'a Facts, kept: &[String]) -> (Self, MemberUses<'a>) {
        let mut uses = MemberUses::of_source(program, facts, kept);
        reachability::mark(program, facts, Some(&mut uses));
        let unspelled: BTreeSet<String> = uses.unspelled_names().map(String::from).collect();
        let members = Self {
            read_elsewhere: BTreeSet::new(),
            short_names: renaming::short_names(program, facts, &uses, &unspelled),
            own_methods: unspelled.iter().filter(|name| uses.is_own_method(name)).cloned().collect(),
            unspelled,
        };
        (members, uses)
    }
}
