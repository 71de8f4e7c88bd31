//! Which members can be renamed, and to what.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use burnish_ir::*;

use super::host;
use super::uses::{MemberUses, Receiver};
use crate::Facts;

/// Every new name ends with this, so that no key of ordinary data hides it. Dictionaries put such a mark before their keys.
const SUFFIX: char = '$';

/// The names that are read most get the shortest.
pub fn short_names(
    program: &Program,
    facts: &Facts,
    uses: &MemberUses<'_>,
    unspelled: &BTreeSet<String>,
) -> BTreeMap<String, String> {
    let mut names: Vec<&String> = unspelled.iter().filter(|name| can_rename(facts, uses, name)).collect();
    names.sort_by_key(|name| Reverse(uses.reads_of(name).map_or(0, |reads| reads.count)));
    let is_free = |short: &String| {
        program.atoms.find(short).is_none() && !uses.definitions.contains_key(short) && !uses.has_string(short)
    };
    let stems = (0..).map(short_name).filter(|stem| !stem.starts_with(['$', '_']));
    let mut candidates = stems.map(|stem| format!("{stem}{SUFFIX}")).filter(is_free).peekable();
    let shorten = |name: &String| Some((name.clone(), candidates.next_if(|short| short.len() < name.len())?));
    names.into_iter().filter_map(shorten).collect()
}

/// Data that the application is given may have any keys, but holds no functions. So a call may be on any object, and any
/// other read must be on one that has the member.
fn can_rename(facts: &Facts, uses: &MemberUses<'_>, name: &str) -> bool {
    let (Some(reads), definitions) = (uses.reads_of(name), &uses.definitions[name]) else { return false };
    let has_member = |&receiver: &Receiver| {
        let mut holders = definitions.iter().filter_map(|definition| definition.side);
        uses.side_of(receiver).is_some_and(|reader| holders.any(|holder| uses.hierarchy.inherits(reader, holder)))
    };
    // A method's `name` is its key, and whoever loads the method can read that.
    let hides_name = facts.assumptions.no_function_names
        || reads.loads.is_empty()
        || definitions.iter().all(|definition| definition.is_accessor);
    !host::has(name)
        && !reads.is_fixed
        && hides_name
        && reads.loads.iter().all(has_member)
        && !definitions.iter().any(|definition| definition.is_named_by_string())
}
