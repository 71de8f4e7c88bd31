//! Interned names of variables and properties.

use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// A name. Two atoms of one program are equal exactly when their texts are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom(u32);

/// The names of one program.
#[derive(Clone, Debug)]
pub struct Atoms(IndexSet<Box<str>, FxBuildHasher>);

macro_rules! well_known {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum WellKnown { $($name,)* }

        impl Atom {
            $(pub const $name: Atom = Atom(WellKnown::$name as u32);)*
        }

        impl Default for Atoms {
            fn default() -> Self {
                Self([$($text,)*].into_iter().map(Box::from).collect())
            }
        }
    };
}

well_known! {
    EMPTY = "",
    ARGUMENTS = "arguments",
    CONSTRUCTOR = "constructor",
    DEFAULT = "default",
    EVAL = "eval",
    LENGTH = "length",
    NAME = "name",
    PROTO = "__proto__",
    PROTOTYPE = "prototype",
}

impl Atom {
    /// A small number, unique within the program, for use in tables.
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl Atoms {
    pub fn intern(&mut self, text: &str) -> Atom {
        self.find(text).unwrap_or_else(|| Atom(self.0.insert_full(text.into()).0 as u32))
    }

    /// The atom for `text`, if the program has that name anywhere.
    pub fn find(&self, text: &str) -> Option<Atom> {
        self.0.get_index_of(text).map(|index| Atom(index as u32))
    }

    /// The text of the atom with this [`Atom::index`].
    pub fn text_at(&self, index: usize) -> Option<&str> {
        self.0.get_index(index).map(AsRef::as_ref)
    }

    /// One more than the highest [`Atom::index`].
    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// The characters of short names, commonest in JavaScript first so that they compress well. Digits cannot lead.
const ALPHABET: &[u8] = b"etnrisoaulcfdphmgvybxw_ESTACkMIRDPONLjFBzUV$HWqGKJYXZQ0123456789";
pub const LEADING_LETTERS: usize = ALPHABET.len() - 10;

/// The short name with this number. Some are reserved words.
pub fn short_name(number: usize) -> String {
    let mut text = String::from(ALPHABET[number % LEADING_LETTERS] as char);
    let mut rest = number / LEADING_LETTERS;
    while rest > 0 {
        text.push(ALPHABET[(rest - 1) % ALPHABET.len()] as char);
        rest = (rest - 1) / ALPHABET.len();
    }
    text
}

impl Index<Atom> for Atoms {
    type Output = str;

    fn index(&self, atom: Atom) -> &str {
        &self.0[atom.index()]
    }
}
