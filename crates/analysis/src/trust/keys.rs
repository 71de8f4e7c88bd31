//! The names of properties, and the constants that a computed string is made of.

use std::ops::Index;

use burnish_ir::{Atom, Atoms, Id, IdVec, JsString, define_id};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::conversions::Intent;
use super::graph::{Graph, Node, Operand, Use};
use super::marks::Flags;
use super::members;
use crate::scopes::is_numeric;

/// A string that takes more definitions than this to work out is not constant.
const MAX_DEFINITIONS: usize = 96;
/// An array literal of up to this many elements keeps them apart.
const MOST_POSITIONS: usize = 4;
/// No member of a built-in has a longer name.
const LONGEST_NAME: usize = 32;

define_id! {
    /// The name of a property. The program's atoms come first.
    pub NameId;
    DefinitionId;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Name(NameId),
    /// Any number, boolean, `null` or `undefined`. For a collection, any of its elements.
    Index,
    /// The element at this position of a short array literal.
    At(u8),
    /// The keys of a map, and the pairs that iterating over it gives. The entries of an instance of a subclass of
    /// `Array` are its elements.
    Key,
    Entry,
    /// A name that is not known, but that no member of a built-in has.
    Other,
    /// A key of which nothing is known.
    Any,
}

impl Field {
    /// Whether the field is `constructor`, `__proto__` or `prototype`. By the contract, an unknown key is none of
    /// these.
    pub fn leads_to_builtin(self) -> bool {
        [Atom::CONSTRUCTOR, Atom::PROTO, Atom::PROTOTYPE].into_iter().any(|name| self == Self::Name(name.into()))
    }

    pub fn at(position: usize) -> Self {
        if position < MOST_POSITIONS { Self::At(position as u8) } else { Self::Index }
    }
}

/// The program's atoms, and the names that occur in it only as strings.
pub struct Names<'a> {
    atoms: &'a Atoms,
    extra: Vec<Box<str>>,
    extra_ids: FxHashMap<Box<str>, NameId>,
    /// The cached answers of [`Self::is_standard_key`].
    standard_keys: IdVec<NameId, Option<bool>>,
}

impl From<Atom> for NameId {
    fn from(atom: Atom) -> Self {
        Self::new(atom.index())
    }
}

impl<'a> Names<'a> {
    pub fn new(atoms: &'a Atoms) -> Self {
        Self { atoms, extra: Vec::new(), extra_ids: FxHashMap::default(), standard_keys: IdVec::default() }
    }

    /// A cached [`members::is_standard_key`].
    pub fn is_standard_key(&mut self, name: NameId) -> bool {
        self.standard_keys.grow_to(name.index() + 1);
        let is_standard_key = self.standard_keys[name].unwrap_or_else(|| members::is_standard_key(&self[name]));
        *self.standard_keys[name].insert(is_standard_key)
    }

    /// The standard key that a string spells, if any. No string spells a well-known symbol.
    pub fn member_spelt(&mut self, text: &JsString) -> Option<NameId> {
        let mut bytes = [0; LONGEST_NAME];
        let bytes = bytes.get_mut(..text.len())?;
        for (byte, &unit) in bytes.iter_mut().zip(text.units()) {
            *byte = u8::try_from(unit).ok()?;
        }
        let name =
            std::str::from_utf8(bytes).ok().filter(|name| members::is_standard_key(name) && !name.starts_with('@'))?;
        Some(self.intern(name))
    }

    pub fn field(&self, name: NameId) -> Field {
        if is_numeric(&self[name]) { Field::Index } else { Field::Name(name) }
    }

    pub fn intern(&mut self, text: &str) -> NameId {
        if let Some(name) = self.atoms.find(text).map(NameId::from).or_else(|| self.extra_ids.get(text).copied()) {
            return name;
        }
        let name = NameId::new(self.atoms.count() + self.extra.len());
        self.extra.push(text.into());
        self.extra_ids.insert(text.into(), name);
        name
    }
}

impl Index<NameId> for Names<'_> {
    type Output = str;

    fn index(&self, name: NameId) -> &str {
        self.atoms.text_at(name.index()).unwrap_or_else(|| &self.extra[name.index() - self.atoms.count()])
    }
}

/// The operands that each node is assigned or summed from, for finding constant strings. A node that has none here may
/// hold anything.
#[derive(Default)]
pub struct Definitions<'a> {
    last: IdVec<Node, Option<DefinitionId>>,
    items: IdVec<DefinitionId, Definition<'a>>,
}

struct Definition<'a> {
    value: Operand<'a>,
    /// The value is an operand of `+`, rather than one alternative.
    is_term: bool,
    previous: Option<DefinitionId>,
}

/// The constants that a value is made of.
#[derive(Default)]
pub struct Constants<'a> {
    pub texts: SmallVec<[&'a JsString; 2]>,
    /// One of the strings is an operand of `+`, so the value need not be one of `texts`.
    pub is_joined: bool,
    /// Some part of the value is not constant.
    pub is_open: bool,
}

impl<'a> Definitions<'a> {
    pub fn add_alternative(&mut self, node: Node, value: Operand<'a>) {
        self.add(node, value, false);
    }

    pub fn add_term(&mut self, node: Node, value: Operand<'a>) {
        self.add(node, value, true);
    }

    fn add(&mut self, node: Node, value: Operand<'a>, is_term: bool) {
        self.last.grow_to(node.index() + 1);
        self.last[node] = Some(self.items.push(Definition { value, is_term, previous: self.last[node] }));
    }

    pub fn constants_in(&self, value: Operand<'a>) -> Constants<'a> {
        let mut found = Constants::default();
        let mut pending: SmallVec<[_; 8]> = SmallVec::from_elem((value, false), 1);
        let mut seen = SmallVec::<[_; 8]>::new();
        let mut steps = 0..MAX_DEFINITIONS;
        while let Some((value, in_sum)) = pending.pop().filter(|_| !found.is_open) {
            match value {
                Operand::Node(node) if seen.contains(&(node, in_sum)) => {}
                Operand::Node(node) => {
                    seen.push((node, in_sum));
                    let last = self.last.get(node).copied().flatten();
                    let mut all = std::iter::successors(last, |&id| self.items[id].previous).map(|id| &self.items[id]);
                    let is_complete = all.all(|definition| {
                        pending.push((definition.value, in_sum || definition.is_term));
                        steps.next().is_some()
                    });
                    found.is_open = last.is_none() || !is_complete;
                }
                Operand::Text(text) => {
                    found.texts.push(text);
                    found.is_joined |= in_sum;
                }
                Operand::Number | Operand::Nullish => {}
                _ => found.is_open = true,
            }
        }
        found
    }
}

impl<'a> Graph<'a> {
    /// Which of `constructor`, `__proto__` and `prototype` a sum of constants may spell, as `"proto" + "type"` does.
    pub fn keys_spelt_by(&self, sum: Node) -> Flags {
        let sum = self.definitions.constants_in(sum.into());
        let spelt = |key: &str| {
            let pieces = sum.texts.iter().filter(|text| text.len() <= key.len()).filter_map(|text| text.to_utf8());
            // Bit `n` says that the pieces can make the first `n` characters.
            let mut ends = 1_u32;
            for start in 0..key.len() {
                if ends >> start & 1 == 1 {
                    let fitting = pieces.clone().filter(|piece| key[start..].starts_with(piece));
                    ends = fitting.fold(ends, |ends, piece| ends | 1 << (start + piece.len()));
                }
            }
            ends >> key.len() == 1
        };
        Flags::KEYS.into_iter().filter(|(key, _)| !sum.is_open && spelt(key)).map(|(_, flag)| flag).collect()
    }

    /// A node for one of two values.
    pub fn either(&mut self, a: Operand<'a>, b: Operand<'a>) -> Operand<'a> {
        let node = self.node();
        self.assign(node, a);
        self.assign(node, b);
        node.into()
    }

    /// Gives a variable one more value, in such a way that it can still be constant text.
    pub fn assign(&mut self, variable: Node, value: Operand<'a>) {
        self.definitions.add_alternative(variable, value);
        self.flow(value, variable);
    }

    /// The result of `a + b`.
    pub fn sum(&mut self, a: Operand<'a>, b: Operand<'a>) -> Operand<'a> {
        let node = self.node();
        let rules_out = |term: Operand<'a>, is_start: bool| {
            matches!(term, Operand::Text(text) if text.len() > LONGEST_NAME
                || !members::may_be_part_of_name(&String::from_utf16_lossy(text.units()), is_start))
        };
        // A key such as `"on" + type` names no member.
        let is_other = rules_out(a, true) || rules_out(b, false);
        for (term, other) in [(a, b), (b, a)] {
            self.definitions.add_term(node, term);
            let may_be_whole = match other {
                Operand::Text(text) => text.is_empty(),
                _ => !matches!(other, Operand::Number),
            };
            match term {
                Operand::Number | Operand::Nullish => self.add_marks(node, Flags::NUMBER),
                Operand::Text(_) if is_other => self.add_marks(node, Flags::OTHER_NAME),
                _ if is_other => {}
                _ => self.apply(term, Use::Term(node, may_be_whole)),
            }
            // A `+` with a number is taken to be arithmetic, and not a way to read a function's text.
            if !matches!(other, Operand::Number) {
                self.stringify(term, Intent::beside(other));
            }
        }
        self.sums.extend((!is_other).then_some(node));
        node.into()
    }
}
