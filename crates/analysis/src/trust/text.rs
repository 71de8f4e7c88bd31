//! Text that the file turns into code with `Function` or `eval`.
//!
//! The text is not parsed. Unless it only asks for the global object, it must have no word that leads to a built-in.

use super::calls::Call;
use super::conversions::Intent;
use super::graph::{Graph, Operand};
use super::keys::Field;
use super::marks::{Flags, Holders, Marks};
use super::members;
use super::objects::Kind;
use crate::builtins::Builtin;
use crate::builtins::Operation;

/// The characters with which code can spell a name indirectly, as in `x["proto" + "type"]`.
const INDIRECT_SPELLINGS: [char; 5] = ['\\', '"', '\'', '`', '['];
/// The words that may lead to a built-in, beside the names of standard globals.
const LEADING_WORDS: [&str; 4] = ["__proto__", "constructor", "prototype", "this"];
/// Text with none of these can neither store nor call.
const ACTIONS: [&str; 6] = ["=", "(", "`", "++", "--", "delete"];

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_$".contains(character)
}

fn is_just(text: &str, words: &[&str]) -> bool {
    text.trim().trim_end_matches(';').split_whitespace().eq(words.iter().copied())
}

/// The constant parts of some text, each on a line.
struct Text {
    lines: String,
    /// The parts are concatenated, so the words of the whole are not known.
    is_joined: bool,
}

impl<'a> Graph<'a> {
    /// `eval(text)`. The variables that a direct one can reach are pinned, and have escaped.
    pub fn evaluate(&mut self, call: Call<'a>) {
        self.call(Operand::Unknown, call);
        self.stringify(self.argument(call, 0), Intent::Plain);
        match self.constant_text(&[self.argument(call, 0)]) {
            Some(text) if is_just(&text.lines, &["this"]) => self.add_marks(call.result, Builtin::GLOBAL_OBJECT),
            Some(text) => self.run(&text),
            None => {}
        }
    }

    /// `Function(...parameters, body)`. If the callee is only guessed to be `Function`, the text counts only if it has
    /// a `=`.
    pub fn compile_function(&mut self, call: Call<'a>, is_followed: bool) {
        if let Some(rest) = call.rest.filter(|_| is_followed) {
            self.changes.spread_texts.push((rest, self.at));
        }
        let pieces = self.positional(call).to_vec();
        if let Some(&strings @ Operand::Item(_)) = pieces.first().filter(|_| is_followed) {
            let texts = self.load_field(strings, Field::Index);
            self.changes.spread_texts.push((texts, self.at));
        }
        match self.constant_text(&pieces) {
            Some(text) if is_just(&text.lines, &["return", "this"]) => {
                let function = self.singleton(Kind::Native(Operation::ReturnThis));
                return self.flow(function, call.result);
            }
            Some(text) if is_followed || text.lines.contains('=') => self.run(&text),
            _ => {}
        }
        self.add_marks(call.result, Flags::UNKNOWN);
    }

    /// Handles the text that reaches `Function` in an array, as by a spread, and so is not read. If all of it is
    /// constant, it may do anything.
    pub fn check_spread_texts(&mut self) {
        for (texts, at) in std::mem::take(&mut self.changes.spread_texts) {
            self.at = at;
            let flags = self.marks(texts).flags;
            self.write_unknown(
                Holders::ALL.when(flags.contains(Flags::OTHER_NAME) && !flags.contains(Flags::UNKNOWN)),
                Field::Any,
            );
        }
    }

    fn constant_text(&mut self, pieces: &[Operand<'a>]) -> Option<Text> {
        let mut pieces: Vec<_> = pieces.iter().map(|&piece| self.definitions.constants_in(piece)).collect();
        pieces.retain(|piece| !piece.is_open);
        let texts = pieces.iter().flat_map(|piece| &piece.texts);
        let lines = texts.map(|text| String::from_utf16_lossy(text.units()) + "\n").collect();
        (!pieces.is_empty()).then(|| Text { lines, is_joined: pieces.iter().any(|piece| piece.is_joined) })
    }

    /// Models running the text. Any word may be a global variable that it writes, or a member of a built-in that it is
    /// given.
    fn run(&mut self, Text { lines, is_joined }: &Text) {
        let words = || lines.split(|character| !is_in_word(character)).filter(|word| !word.is_empty());
        let leads = |word: &str| LEADING_WORDS.contains(&word) || members::find(Builtin::GLOBAL_OBJECT, word).is_some();
        let may_reach = *is_joined || lines.contains(INDIRECT_SPELLINGS) || words().any(leads);
        if !ACTIONS.iter().any(|action| lines.contains(action)) {
            return self.escape_builtins(Marks::followed(Holders::ALL.when(may_reach)));
        }
        self.write_unknown(Holders::ALL.when(may_reach), Field::Any);
        for word in words() {
            let key = Operand::Name(self.names.intern(word));
            [self.global_object, self.anything].into_iter().for_each(|object| self.store(object, key, self.anything));
        }
    }
}
