//! Which property a key can name.
//!
//! A key matters only if all of its values are known, so this looks backwards from the key to its definitions.

use std::ops::Index;

use burnish_ir::{Atom, Atoms, Id, IdVec, JsString, define_id};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::{Graph, Node, Operand};
use super::marks::Marks;

/// A key that takes more definitions than this to work out is unknown.
const MAX_DEFINITIONS: usize = 96;

define_id! {
    /// The name of a property. The program's atoms come first.
    pub NameId;
    DefinitionId;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Field {
    Name(NameId),
    /// Some number.
    Index,
    Unknown,
}

/// The program's atoms, and the names that it has only as strings.
pub struct Names<'a> {
    atoms: &'a Atoms,
    extra: Vec<Box<str>>,
    extra_ids: FxHashMap<Box<str>, NameId>,
}

impl From<Atom> for NameId {
    fn from(atom: Atom) -> Self {
        Self::new(atom.index())
    }
}

impl<'a> Names<'a> {
    pub fn new(atoms: &'a Atoms) -> Self {
        Self { atoms, extra: Vec::new(), extra_ids: FxHashMap::default() }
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

/// Whether a name is taken for an index. It need not be exact, as long as loads and stores agree.
pub fn is_numeric(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit() || first == '-') || matches!(name, "NaN" | "Infinity")
}

/// The values that some nodes are made of. A node that has none here may hold anything.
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
pub struct Ingredients<'a> {
    pub texts: SmallVec<[&'a JsString; 2]>,
    names: SmallVec<[NameId; 2]>,
    has_numbers: bool,
    has_null: bool,
    has_undefined: bool,
    /// Some string is joined to something, so the value is not one of `texts`.
    pub is_joined: bool,
    /// Not all of it is constant.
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

    pub fn ingredients(&self, value: Operand<'a>) -> Ingredients<'a> {
        let mut found = Ingredients::default();
        let mut pending: SmallVec<[_; 8]> = SmallVec::from_elem((value, false), 1);
        let mut seen = SmallVec::<[_; 8]>::new();
        let mut steps = 0..MAX_DEFINITIONS;
        while let Some((value, in_sum)) = pending.pop().filter(|_| !found.is_open) {
            match value {
                Operand::Node(node) if seen.contains(&(node, in_sum)) => {}
                Operand::Node(node) => {
                    seen.push((node, in_sum));
                    // A variable may be read before its first store.
                    found.has_undefined = true;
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
                Operand::Name(name) => found.names.push(name),
                Operand::Number => found.has_numbers = true,
                Operand::Nullish if in_sum => found.has_numbers = true,
                Operand::Nullish => (found.has_null, found.has_undefined) = (true, true),
                Operand::Object(_) | Operand::Arguments(_) | Operand::Unknown => found.is_open = true,
            }
        }
        found
    }
}

impl<'a> Graph<'a> {
    /// The properties that `key` may name.
    pub fn fields(&mut self, key: Operand<'a>) -> SmallVec<[Field; 2]> {
        if let Operand::Name(name) = key {
            return SmallVec::from_elem(self.field(name), 1);
        }
        let mut key = self.definitions.ingredients(key);
        if key.is_open || key.is_joined {
            return SmallVec::from_elem(Field::Unknown, 1);
        }
        key.names.extend(key.has_null.then(|| self.names.intern("null")));
        key.names.extend(key.has_undefined.then(|| self.names.intern("undefined")));
        key.names.extend(key.texts.iter().map(|text| self.names.intern(&String::from_utf16_lossy(text.units()))));
        key.names.sort_unstable();
        key.names.dedup();
        key.names.iter().map(|&name| self.field(name)).chain(key.has_numbers.then_some(Field::Index)).collect()
    }

    /// The keys that lead to built-ins and that a sum of constants may spell.
    pub fn keys_spelt_by(&self, sum: Node) -> Marks {
        let sum = self.definitions.ingredients(sum.into());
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
        Marks::KEYS.into_iter().map(|(key, mark)| mark.when(!sum.is_open && spelt(key))).collect()
    }

    pub fn field(&self, name: NameId) -> Field {
        if is_numeric(&self.names[name]) { Field::Index } else { Field::Name(name) }
    }

    /// A node for one of two values.
    pub fn either(&mut self, a: Operand<'a>, b: Operand<'a>) -> Operand<'a> {
        let node = self.node();
        self.assign(node, a);
        self.assign(node, b);
        node.into()
    }

    /// Gives a variable one more value, in such a way that it can still be a known key.
    pub fn assign(&mut self, variable: Node, value: Operand<'a>) {
        self.definitions.add_alternative(variable, value);
        self.flow(value, variable);
    }

    /// The result of `a + b`.
    pub fn sum(&mut self, a: Operand<'a>, b: Operand<'a>) -> Operand<'a> {
        let node = self.node();
        self.add_marks(node, Marks::UNKNOWN);
        for (term, other) in [(a, b), (b, a)] {
            self.definitions.add_term(node, term);
            let may_be_empty = match other {
                Operand::Text(text) => text.is_empty(),
                _ => !matches!(other, Operand::Number),
            };
            if may_be_empty {
                self.filter(term, Marks::ANY_KEY, node);
            }
        }
        self.sums.push(node);
        node.into()
    }
}
