//! What the analysis knows of each standard property, by the name of its key.

use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::{CONSTRUCTORS, Holders};
use crate::builtins::{Builtin, Operation, UNLISTED, Usage};

/// The names under which hosts put the global object on itself.
const GLOBAL_ALIASES: [&str; 7] = ["frames", "global", "globalThis", "parent", "self", "top", "window"];

/// What `RegExp` keeps of the last match, apart from `input`. Little else has these names.
#[rustfmt::skip]
pub const REGEXP_STATICS: [&str; 18] = [
    "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9", "$_", "$&", "$+", "$`", "$'",
    "lastMatch", "lastParen", "leftContext", "rightContext",
];

/// All that the methods of regular expressions and strings look up on a regular expression.
#[rustfmt::skip]
pub const REGEXP_MEMBERS: [&str; 18] = [
    "constructor", "dotAll", "exec", "flags", "global", "hasIndices", "ignoreCase", "multiline", "source", "sticky",
    "test", "unicode", "unicodeSets", "@@match", "@@matchAll", "@@replace", "@@search", "@@split",
];

/// The keys that are well-known symbols.
#[rustfmt::skip]
const SYMBOLS: [&str; 15] = [
    "@@asyncDispose", "@@asyncIterator", "@@dispose", "@@hasInstance", "@@isConcatSpreadable", "@@iterator", "@@match",
    "@@matchAll", "@@replace", "@@search", "@@species", "@@split", "@@toPrimitive", "@@toStringTag", "@@unscopables",
];

/// The members that analyses rely on and that the table of built-ins does not list, since they are not called by name.
const NOT_ENUMERATED: [(&str, &[&str]); 11] = [
    ("RegExp.prototype", &REGEXP_MEMBERS),
    ("RegExp", &["input"]),
    ("Function.prototype", &["@@hasInstance"]),
    ("String.prototype", &["@@iterator"]),
    ("Map.prototype", &["size"]),
    ("Set.prototype", &["size"]),
    ("%TypedArray%.prototype", &["@@iterator", "length"]),
    ("%Iterator%.prototype", &["@@iterator"]),
    ("Error", &["prepareStackTrace", "stackTraceLimit"]),
    ("Error.prototype", &["message", "name"]),
    ("Object.prototype", &["toLocaleString"]),
];

#[derive(Clone, Copy)]
pub enum Member {
    Holder(Builtin),
    Native(Operation),
    /// The well-known symbol that is this key.
    Symbol(&'static str),
    /// A value that is not followed.
    Other,
}

/// The built-ins that have a member of one name, and what it is on each.
type Namesakes = (Holders, Vec<(Builtin, Member)>);

static MEMBERS: LazyLock<FxHashMap<&str, Namesakes>> = LazyLock::new(|| {
    let mut members = FxHashMap::<&str, Namesakes>::default();
    // The first entry for a holder and a name is the one that is found.
    let mut add = |holder: Builtin, name: &'static str, member: Member| {
        let (holders, entries) = members.entry(name).or_default();
        *holders |= Holders::of(holder);
        entries.push((holder, member));
    };
    for (holder, names, native) in UNLISTED {
        names.iter().for_each(|name| add(Builtin::at(holder), name, Member::Native(*native)));
    }
    for (holder, name, member) in Builtin::properties() {
        let only_looks = member.call_model().is_some_and(|model| {
            !model.writes_heap && model.receiver == Usage::Ignores && !model.allocates && model.rest != Usage::Anything
        });
        let plain = Member::Native(match member.operation() {
            Operation::Unknown if only_looks => Operation::Inspect,
            operation => operation,
        });
        add(holder, name, if Holders::of(member).is_empty() { plain } else { Member::Holder(member) });
    }
    GLOBAL_ALIASES.iter().for_each(|name| add(Builtin::GLOBAL_OBJECT, name, Member::Holder(Builtin::GLOBAL_OBJECT)));
    add(Builtin::GLOBAL_OBJECT, "Iterator", Member::Holder(Builtin::at("%Iterator%")));
    // Array iterators stand for generators, whose prototype is `Object.getPrototypeOf(function* () {}).prototype`.
    add(Builtin::FUNCTION_PROTOTYPE, "prototype", Member::Holder(Builtin::ARRAY_ITERATOR_PROTOTYPE));
    CONSTRUCTORS.iter().for_each(|class| add(class, "@@species", Member::Holder(class)));
    SYMBOLS.iter().for_each(|key| add(Builtin::SYMBOL, &key["@@".len()..], Member::Symbol(key)));
    for (holder, names) in NOT_ENUMERATED {
        names.iter().for_each(|name| add(Builtin::at(holder), name, Member::Other));
    }
    for name in SYMBOLS.into_iter().chain(REGEXP_STATICS).chain(["__proto__"]) {
        members.entry(name).or_default();
    }
    members
});

/// An own member of a built-in.
pub fn find(holder: Builtin, name: &str) -> Option<Member> {
    MEMBERS.get(name)?.1.iter().find(|entry| entry.0 == holder).map(|entry| entry.1)
}

/// The built-ins that have a member of this name.
pub fn holders_of(name: &str) -> Holders {
    MEMBERS.get(name).map_or(Holders::NONE, |entry| entry.0)
}

/// The built-ins on which a store to the member `name` can change what the file relies on.
pub fn writable_holders_of(name: &str) -> Holders {
    let fixed = Holders::of(Builtin::SYMBOL).when(matches!(find(Builtin::SYMBOL, name), Some(Member::Symbol(_))));
    holders_of(name).when(name != "prototype" && !is_alias(name)) - fixed
}

/// Whether `name` is a key that matters on some built-in: a member, a well-known symbol or `__proto__`.
pub fn is_standard_key(name: &str) -> bool {
    MEMBERS.contains_key(name)
}

/// Whether some standard key starts with `text`, or ends with it if `is_start` is false.
pub fn may_be_part_of_name(text: &str, is_start: bool) -> bool {
    static PARTS: LazyLock<FxHashSet<(&str, bool)>> = LazyLock::new(|| {
        let parts = |name: &&'static str| (0..=name.len()).map(|at| name.split_at(at)).collect::<Vec<_>>();
        MEMBERS.keys().flat_map(parts).flat_map(|(start, end)| [(start, true), (end, false)]).collect()
    });
    PARTS.contains(&(text, is_start))
}

pub fn is_alias(name: &str) -> bool {
    GLOBAL_ALIASES.contains(&name)
}

/// Whether the language or a standard method calls what is under this key, with no call in the file's text.
pub fn is_hook(name: &str) -> bool {
    name.starts_with("@@") || matches!(name, "join" | "toJSON" | "toLocaleString" | "toString" | "valueOf")
}
