//! Reads the source text as Node does when it looks for the exports of a CommonJS file.
//!
//! Node rejects spellings that the tree does not record, and that output would tidy into a match: an escape in an
//! identifier, white space outside Latin-1, quotes round `enumerable`, or a comma after the last argument.

use oxc::span::Span;
use oxc::syntax::identifier::{is_identifier_part, is_identifier_start};

/// The text that is still to be read.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'s>(&'s str);

fn is_blank(character: char) -> bool {
    matches!(character, '\t'..='\r' | ' ' | '\u{a0}')
}

impl<'s> Tokens<'s> {
    /// The text from the start of a node, or `None` for a node that the source does not have.
    pub fn at(source: &'s str, node: Span) -> Option<Self> {
        let (before, rest) = source.split_at_checked(node.start as usize).filter(|_| !node.is_empty())?;
        // Node takes a word after a dot for the name of a member, even if the dot is that of a spread.
        let is_joined = |last: char| last == '.' || !(last.is_ascii() || is_blank(last));
        Some(Self(if before.trim_start_matches('\u{feff}').ends_with(is_joined) { "" } else { rest }))
    }

    fn skip_blanks(&mut self) {
        loop {
            let text = self.0.trim_start_matches(is_blank);
            self.0 = match text.split_at_checked(2) {
                Some(("//", comment)) => comment.trim_start_matches(|it| it != '\n' && it != '\r'),
                Some(("/*", comment)) => comment.split_once("*/").map_or("", |(_, rest)| rest),
                _ => return self.0 = text,
            };
        }
    }

    /// Takes all of `tokens`, which are separated by spaces, or else none.
    fn take(&mut self, tokens: &str) -> bool {
        let taken = tokens.split(' ').try_fold(*self, |mut rest, token| {
            rest.skip_blanks();
            rest.0.strip_prefix(token).map(Self)
        });
        taken.map(|rest| *self = rest).is_some()
    }

    fn take_word(&mut self) -> bool {
        self.skip_blanks();
        let rest = self.0.trim_start_matches(is_identifier_part);
        let is_word = self.0.starts_with(is_identifier_start) && !rest.starts_with('\\');
        is_word.then(|| self.0 = rest).is_some()
    }

    fn take_string(&mut self) -> bool {
        self.skip_blanks();
        let mut characters = self.0.chars();
        let Some(quote @ ('"' | '\'')) = characters.next() else { return false };
        while let Some(next) = characters.next().filter(|&it| it != quote) {
            if next == '\\' {
                characters.next();
            }
        }
        self.0 = characters.as_str();
        true
    }

    fn take_exports(&mut self) -> bool {
        self.take("exports") || self.take("module . exports")
    }

    /// Takes `.a` or `["a"]`.
    fn take_key(&mut self) -> bool {
        if self.take(".") { self.take_word() } else { self.take("[") && self.take_string() && self.take("]") }
    }

    /// `exports.a =` or `module.exports =`.
    pub fn is_store(mut self) -> bool {
        self.take("module . exports =") || (self.take_exports() && self.take_key() && self.take("="))
    }

    /// Takes `require("a")`.
    pub fn take_require(&mut self) -> bool {
        self.take("require (") && self.take_string() && self.take(")")
    }

    /// Takes `...a` or `...require("a")`.
    pub fn take_spread(&mut self) -> bool {
        let is_tight = self.take("...") && self.0.starts_with(is_identifier_start);
        is_tight && if { *self }.take("require (") { self.take_require() } else { self.take_word() }
    }

    /// Takes `Object.defineProperty(exports, "a"`.
    pub fn take_definition(&mut self) -> bool {
        self.take("Object . defineProperty (") && self.take_exports() && self.take(",") && self.take_string()
    }

    /// Whether the rest of a definition has a value, or a getter that returns a variable or its property.
    pub fn is_accepted_descriptor(mut self) -> bool {
        let is_literal = self.take(", {");
        self.take("enumerable : true ,");
        is_literal && (self.take("value :") || self.is_last_getter())
    }

    fn is_last_getter(mut self) -> bool {
        if self.take("get : function") {
            self.take_word();
        } else if !self.take("get") {
            return false;
        }
        let returns_word = self.take("( ) { return") && self.take_word();
        let mut after_key = self;
        let mut rest = if after_key.take_key() { after_key } else { self };
        rest.take(";");
        returns_word && (rest.take("} } )") || rest.take("} , } )"))
    }

    /// How many names Node takes from an object literal.
    pub fn count_keys(mut self) -> usize {
        let mut count = 0;
        let mut goes_on = self.take("{");
        while goes_on {
            if { self }.take("...") {
                goes_on = self.take_spread() && self.take(",");
                continue;
            }
            let is_word = self.take_word();
            let has_value = (is_word || self.take_string()) && self.take(":");
            if !(if has_value { self.take_word() } else { is_word }) {
                break;
            }
            count += 1;
            goes_on = (!has_value || self.0.starts_with(',')) && self.take(",");
        }
        count
    }
}
