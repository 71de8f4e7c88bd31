//! Which members can be renamed, and to what.

use std::collections::{BTreeMap, BTreeSet};

use burnish_ir::*;
use rustc_hash::FxHashSet;

use super::hierarchy::Family;
use super::uses::{Definition, MemberDefinition, MemberUses, Receiver};
use crate::builtins::host;
use crate::effects::Facts;

/// Every new name ends with this, so that no key of ordinary data hides it. It is a suffix because dictionaries use
/// such a character as a prefix, as in `cache["$" + key]`.
const SUFFIX: char = '$';

/// The new name of each member that can be renamed. Names are given in the order of the source, which compresses better
/// than an order by frequency.
pub fn short_names(
    program: &Program,
    facts: &Facts,
    uses: &MemberUses<'_>,
    unspelled: &BTreeSet<String>,
) -> BTreeMap<String, String> {
    let mut names: Vec<&String> = unspelled.iter().filter(|name| can_rename(program, facts, uses, name)).collect();
    names.sort_by_cached_key(|&name| uses.definitions[name].iter().map(|it| it.code.start(program)).min());
    let is_free = |short: &String| {
        program.atoms.find(short).is_none() && !uses.definitions.contains_key(short) && !uses.has_string(short)
    };
    let stems = (0..).map(short_name).filter(|stem| !stem.starts_with(['$', '_']));
    let mut candidates = stems.map(|stem| format!("{stem}{SUFFIX}")).filter(is_free).peekable();
    let (mut shared, mut renamed) = (Vec::<(String, FxHashSet<Family>)>::new(), BTreeMap::new());
    for name in names {
        let families = families_of(uses, name);
        if let Some(own) = &families
            && let Some((short, taken)) = shared.iter_mut().find(|(_, taken)| taken.is_disjoint(own))
        {
            taken.extend(own);
            renamed.insert(name.clone(), short.clone());
        } else if let Some(short) = candidates.next_if(|short| short.len() < name.len()) {
            shared.extend(families.map(|families| (short.clone(), families)));
            renamed.insert(name.clone(), short);
        }
    }
    renamed
}

/// The class families that define `name`, or `None` if it cannot share a short name. Two names can share one if no
/// object has both, and no code asks for either where it may be missing. A proxy may seem to have any two.
fn families_of(uses: &MemberUses<'_>, name: &str) -> Option<FxHashSet<Family>> {
    uses.reads_of(name).filter(|reads| reads.plain_calls == reads.count && !uses.may_make_proxies())?;
    uses.definitions[name].iter().map(|definition| uses.hierarchy.family_of(definition.side?)).collect()
}

/// Whether every use of the member `name` can be renamed with it. Data that the application is given may have any keys,
/// but holds no functions. So a call may be on any object, and any other read must be on one that has the member.
fn can_rename(program: &Program, facts: &Facts, uses: &MemberUses<'_>, name: &str) -> bool {
    let (Some(reads), definitions) = (uses.reads_of(name), &uses.definitions[name]) else { return false };
    let has_member = |&receiver: &Receiver| {
        let mut holders = definitions.iter().filter_map(|definition| definition.side);
        uses.side_of(receiver).is_some_and(|reader| holders.any(|holder| uses.hierarchy.inherits(reader, holder)))
    };
    // A method's `name` is its key, and whoever loads the method can read that. A sloppy one has `arguments.callee`.
    let can_load_itself = |definition: &Definition| match definition.code {
        MemberDefinition::Entry(.., method) => {
            let function = &program.functions[method];
            function.arguments.is_some() && !function.is(FunctionFlags::STRICT)
        }
        _ => false,
    };
    let hides_name = facts.assumptions.no_function_names
        || (reads.loads.is_empty() && !definitions.iter().any(can_load_itself))
        || definitions.iter().all(|definition| definition.is_accessor);
    !host::has(name)
        && !reads.is_fixed
        && hides_name
        && reads.loads.iter().all(has_member)
        && !definitions.iter().any(|definition| definition.is_named_by_string())
}
