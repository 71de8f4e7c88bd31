//! Text that the file turns into code with `Function` or `eval`.
//!
//! The text is not parsed. If it can only read, its value is whatever its words can reach. If it can do more, it
//! must not have a word that leads to a built-in.

use super::access::member;
use super::calls::Call;
use super::graph::{Callable, Graph, Node, Operand};
use super::marks::Marks;
use crate::builtins::Builtin;

/// What starts a call, a store or a disguised name.
const ACTIVE_TOKENS: [&str; 8] = ["(", "`", "=", "++", "--", "\\", "[", "delete"];

enum Text {
    /// It comes from outside the file, at least in part.
    Open,
    /// It is joined from constants, so its words are unknown.
    Joined,
    Constant(String),
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && !"_$".contains(character)).filter(|it| !it.is_empty())
}

impl<'a> Graph<'a> {
    /// `eval(text)`.
    pub fn evaluate(&mut self, call: Call, is_direct: bool) {
        self.give(call, self.argument(call, 0));
        match self.text(&[self.argument(call, 0)]) {
            Text::Open => self.gave_up |= is_direct,
            Text::Joined => self.gave_up = true,
            Text::Constant(text) => match self.run(&text) {
                Some(value) => self.give(call, value),
                None => self.gave_up |= is_direct,
            },
        }
    }

    /// `Function(...parameters, body)`.
    pub fn compile_function(&mut self, call: Call) {
        match self.text(&self.all_arguments(call)) {
            Text::Open => {}
            Text::Joined => self.gave_up = true,
            Text::Constant(text) => {
                let value = self.run(&text);
                let function = self.allocate(Some(Callable::Text(value)));
                self.give(call, function);
            }
        }
    }

    /// Whether some text with effects has a word that leads to a built-in. The graph must be solved.
    pub fn text_reaches_builtins(&mut self) -> bool {
        self.evaluated_words.clone().into_iter().any(|word| {
            let values = self.property(word).values;
            let word = &self.names[word];
            word == "this"
                || !member(Builtin::GLOBAL_OBJECT, word).is_empty()
                || Builtin::global(word).is_some()
                || self.marks(values).meets(Marks::OBJECTS)
        })
    }

    fn text(&self, pieces: &[Operand<'a>]) -> Text {
        let pieces: Vec<_> = pieces.iter().map(|&piece| self.definitions.ingredients(piece)).collect();
        if pieces.iter().any(|piece| piece.is_open) {
            return Text::Open;
        }
        if pieces.iter().any(|piece| piece.is_joined) {
            return Text::Joined;
        }
        let texts = pieces.iter().flat_map(|piece| &piece.texts);
        Text::Constant(texts.map(|text| String::from_utf16_lossy(text.units()) + "\n").collect())
    }

    /// The value of a text that can only read, or else `None`.
    fn run(&mut self, text: &str) -> Option<Node> {
        if ACTIVE_TOKENS.iter().any(|token| text.contains(token)) {
            self.gave_up |= text.contains("\\u");
            self.evaluated_words.extend(words(text).map(|word| self.names.intern(word)));
            return None;
        }
        // Each word may be a variable, or a member of the one before.
        let (value, mut previous) = (self.node(), self.scopes);
        for word in words(text) {
            let object = self.either(previous.into(), self.scopes.into());
            previous = if word == "this" { self.global_object } else { self.load_named(object, word) };
            self.flow(previous, value);
        }
        Some(value)
    }
}
