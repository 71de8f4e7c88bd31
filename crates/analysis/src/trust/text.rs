//! Text that the file turns into code with `Function` or `eval`.
//!
//! The text is not parsed. Unless it only asks for the global object, it must have no word that leads to a built-in.

use super::access::member;
use super::calls::Call;
use super::graph::{Graph, Operand};
use super::marks::Marks;
use super::natives::Native;
use crate::builtins::Builtin;

/// What can spell a name without showing it.
const DISGUISES: [char; 5] = ['\\', '"', '\'', '`', '['];
const LEADING_WORDS: [&str; 4] = ["__proto__", "constructor", "prototype", "this"];

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

fn is_just(text: &str, words: &[&str]) -> bool {
    text.trim().trim_end_matches(';').split_whitespace().eq(words.iter().copied())
}

impl<'a> Graph<'a> {
    /// `eval(text)`. A direct one can reach variables, so it may do no more than read one.
    pub fn evaluate(&mut self, call: Call<'a>, is_direct: bool) {
        self.call_unknown(call);
        match self.constant_text(&[self.argument(call, 0)]) {
            Some(text) if !is_direct && is_just(&text, &["this"]) => self.give(call, self.global_object),
            Some(text) if !is_direct || text.trim().chars().all(is_in_word) => self.run(&text),
            _ => self.damage.is_total |= is_direct,
        }
    }

    /// `Function(...parameters, body)`.
    pub fn compile_function(&mut self, call: Call<'a>) {
        // Text that comes in an array is not followed.
        self.damage.is_total |= call.has_spread;
        let pieces = self.positional(call).to_vec();
        match self.constant_text(&pieces) {
            Some(text) if is_just(&text, &["return", "this"]) => {
                let function = self.constant(Marks::native(Native::ReturnThis));
                self.give(call, function);
            }
            Some(text) => self.run(&text),
            None => {}
        }
    }

    /// The constant parts of a text, each on a line, if there are any.
    fn constant_text(&mut self, pieces: &[Operand<'a>]) -> Option<String> {
        let mut pieces: Vec<_> = pieces.iter().map(|&piece| self.definitions.ingredients(piece)).collect();
        pieces.retain(|piece| !piece.is_open);
        // The words of a joined text are unknown.
        self.damage.is_total |= pieces.iter().any(|piece| piece.is_joined);
        let texts = pieces.iter().flat_map(|piece| &piece.texts);
        (!pieces.is_empty()).then(|| texts.map(|text| String::from_utf16_lossy(text.units()) + "\n").collect())
    }

    /// Any word may be a global variable that the text writes.
    fn run(&mut self, text: &str) {
        self.spend(text.len());
        self.damage.is_total |= text.contains(DISGUISES);
        for word in text.split(|character| !is_in_word(character)).filter(|word| !word.is_empty()) {
            self.damage.is_total |= LEADING_WORDS.contains(&word) || !member(Builtin::GLOBAL_OBJECT, word).is_empty();
            let name = self.names.intern(word);
            self.store(self.global_object.into(), Operand::Name(name), Operand::Unknown);
        }
    }
}
