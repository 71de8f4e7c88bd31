//! The words that symbols can be printed as: the program's own names, and invented ones.

use burnish_ir::{Atom, Atoms, LEADING_LETTERS, short_name};
use oxc::syntax::identifier::is_identifier_name;
use oxc::syntax::keyword::is_reserved_keyword;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Word {
    Atom(Atom),
    /// A text that is not among the atoms.
    Invented(u32),
}

pub struct Words<'a> {
    atoms: &'a Atoms,
    invented: Vec<String>,
    short: Vec<Word>,
    next_short: usize,
    suffixed: FxHashMap<Atom, Suffixed>,
}

#[derive(Default)]
struct Suffixed {
    words: Vec<Word>,
    last_number: usize,
}

/// Whether a binding can have this name wherever it stands: in strict code, generators and async functions too.
pub fn is_valid_binding(text: &str) -> bool {
    is_identifier_name(text) && !is_reserved_keyword(text) && !matches!(text, "arguments" | "eval")
}

/// Whether output can make up a binding of this name, without hiding a constant that it prints.
pub fn is_safe_binding(text: &str) -> bool {
    is_valid_binding(text) && !matches!(text, "undefined" | "NaN" | "Infinity")
}

impl<'a> Words<'a> {
    /// How many short names have one character.
    pub const SINGLE_LETTERS: usize = LEADING_LETTERS;

    pub fn new(atoms: &'a Atoms) -> Self {
        Self { atoms, invented: Vec::new(), short: Vec::new(), next_short: 0, suffixed: FxHashMap::default() }
    }

    pub fn text(&self, word: Word) -> &str {
        match word {
            Word::Atom(atom) => &self.atoms[atom],
            Word::Invented(index) => &self.invented[index as usize],
        }
    }

    /// A number for use in tables, below [`Self::count`].
    pub fn index(&self, word: Word) -> usize {
        match word {
            Word::Atom(atom) => atom.index(),
            Word::Invented(index) => self.atoms.count() + index as usize,
        }
    }

    pub fn count(&self) -> usize {
        self.atoms.count() + self.invented.len()
    }

    fn invent(&mut self, text: String) -> Word {
        self.invented.push(text);
        Word::Invented(self.invented.len() as u32 - 1)
    }

    /// One of the usable names, shortest first.
    pub fn short(&mut self, rank: usize) -> Word {
        while self.short.len() <= rank {
            let text = short_name(self.next_short);
            self.next_short += 1;
            if is_safe_binding(&text) && !has_number_suffix(&text) {
                let word = self.atoms.find(&text).map_or_else(|| self.invent(text), Word::Atom);
                self.short.push(word);
            }
        }
        self.short[rank]
    }

    /// One of the names like `base_1` that the program does not have, in order.
    pub fn suffixed(&mut self, base: Atom, rank: usize) -> Word {
        let mut made = self.suffixed.remove(&base).unwrap_or_default();
        while made.words.len() <= rank {
            made.last_number += 1;
            let text = format!("{}_{}", &self.atoms[base], made.last_number);
            if self.atoms.find(&text).is_none() {
                made.words.push(self.invent(text));
            }
        }
        let word = made.words[rank];
        self.suffixed.insert(base, made);
        word
    }

    /// A name like `base_1` that has not been handed out before.
    pub fn unique(&mut self, base: Atom) -> Word {
        self.suffixed(base, self.suffixed.get(&base).map_or(0, |made| made.words.len()))
    }
}

/// Whether `text` has the form that is kept for suffixed names.
fn has_number_suffix(text: &str) -> bool {
    let stem = text.trim_end_matches(|character: char| character.is_ascii_digit());
    stem.len() < text.len() && stem.ends_with('_')
}
