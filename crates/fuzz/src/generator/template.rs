//! Reads one template: JavaScript text with holes, names and scopes marked in it.

use anyhow::{Context, Result, ensure};
use bitflags::{Flags, bitflags};

bitflags! {
    /// What holds at a place in the program. Bodies set these, and alternatives ask for them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Place: u32 {
        const FN = 1;
        const ARROW = 1 << 1;
        const INIT = 1 << 2;
        const RETURNS = 1 << 3;
        const ARGS = 1 << 4;
        const GEN = 1 << 5;
        const ASYNC = 1 << 6;
        const LOOP = 1 << 7;
        const LOOPED = 1 << 8;
        const DEEP = 1 << 9;
        const SWITCH = 1 << 10;
        const TRY = 1 << 11;
        const STRICT = 1 << 12;
        const MIXED = 1 << 13;
        const CLOSED = 1 << 14;
        const PAREN = 1 << 15;
        const BLOCK = 1 << 16;
        const TOP = 1 << 17;
        const MODULE = 1 << 18;
    }

    /// What a variable holds.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Kind: u32 {
        const NUM = 1;
        const INT = 1 << 1;
        const STR = 1 << 2;
        const BOOL = 1 << 3;
        const ANY = 1 << 4;
        const UNK = 1 << 5;
        const OBJ = 1 << 6;
        const ARR = 1 << 7;
        const FN = 1 << 8;
        const GEN = 1 << 9;
        const ERR = 1 << 10;
        const LABEL = 1 << 11;
        const LOOP = 1 << 12;
        const CTOR = 1 << 13;
        const VEC = 1 << 14;
    }
}

#[derive(Debug)]
pub enum Part {
    Text(String),
    /// `@rule`
    Rule(usize),
    /// `@*rule`: repeats until the program is long enough.
    Fill(usize),
    /// `@(one|other)`
    Choice(Vec<Vec<Part>>),
    /// `$name`, `$name:kind` or `$name::kind`
    Name(String, Option<Declaration>),
    /// `@let(name, template)`: writes nothing, and makes `$name` stand for the text.
    Capture(String, Vec<Part>),
    /// `@.kind`, or `@=kind` for one that may be assigned.
    Variable {
        kind: Kind,
        writable: bool,
    },
    /// `{ ... }` or `@place,place{ ... }`
    Body(Place, Vec<Part>),
    /// The end of a statement, where the variables that it declared come into use.
    Reveal,
}

#[derive(Clone, Copy, Debug)]
pub struct Declaration {
    pub kind: Kind,
    pub writable: bool,
    /// Whether the variable belongs to the next marked body, as parameters, loop variables and labels do.
    pub parameter: bool,
}

/// The flag with this name, which grammars write in lower case.
pub fn named<F: Flags>(word: &str) -> Result<F> {
    F::from_name(&word.to_uppercase()).with_context(|| format!("unknown word `{word}`"))
}

pub fn parse(text: &str, rule_names: &[&str]) -> Result<Vec<Part>> {
    let mut reader = Reader { rest: text, rule_names };
    let parts = reader.parts(false)?;
    ensure!(reader.rest.is_empty(), "unmatched `}}`");
    Ok(parts)
}

struct Reader<'a> {
    rest: &'a str,
    rule_names: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, prefix: &str) -> Result<()> {
        ensure!(self.eat(prefix), "expected `{prefix}` before `{}`", self.rest);
        Ok(())
    }

    fn word(&mut self) -> &'a str {
        let end = self.rest.find(|c| !is_word(c)).unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(end);
        self.rest = rest;
        word
    }

    /// Reads up to a `}`, or in a choice up to a `|` or `)` that is not JavaScript's own.
    fn parts(&mut self, in_choice: bool) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        let mut open_parentheses = 0;
        while let Some(next) = self.rest.chars().next() {
            if self.eat(" || ") {
                push_text(&mut parts, " || ");
                continue;
            }
            if next == '}' || (in_choice && open_parentheses == 0 && matches!(next, '|' | ')')) {
                break;
            }
            let (text, rest) = self.rest.split_at(next.len_utf8());
            self.rest = rest;
            match next {
                '@' => parts.push(self.hole()?),
                '{' => parts.push(self.body(Place::empty())?),
                '$' if self.rest.starts_with(is_word) => parts.push(self.name()?),
                _ => push_text(&mut parts, text),
            }
            match next {
                '(' => open_parentheses += 1,
                ')' => open_parentheses -= 1,
                ';' | '\n' => parts.push(Part::Reveal),
                _ => {}
            }
        }
        Ok(parts)
    }

    fn body(&mut self, place: Place) -> Result<Part> {
        let parts = self.parts(false)?;
        self.expect("}")?;
        Ok(Part::Body(place, parts))
    }

    fn name(&mut self) -> Result<Part> {
        let key = self.word().to_owned();
        let parameter = self.eat("::");
        let declares =
            parameter || (self.rest.strip_prefix(':').is_some_and(|rest| rest.starts_with(is_word)) && self.eat(":"));
        if !declares {
            return Ok(Part::Name(key, None));
        }
        let kind = named(self.word())?;
        Ok(Part::Name(key, Some(Declaration { kind, writable: self.eat("*"), parameter })))
    }

    fn hole(&mut self) -> Result<Part> {
        if self.eat("(") {
            let mut options = vec![self.parts(true)?];
            while self.eat("|") {
                options.push(self.parts(true)?);
            }
            self.expect(")")?;
            return Ok(Part::Choice(options));
        }
        if self.eat("let(") {
            let key = self.word().to_owned();
            self.expect(", ")?;
            let parts = self.parts(true)?;
            self.expect(")")?;
            return Ok(Part::Capture(key, parts));
        }
        if self.eat("*") {
            return Ok(Part::Fill(self.rule()?));
        }
        let writable = self.eat("=");
        if writable || self.eat(".") {
            return Ok(Part::Variable { kind: named(self.word())?, writable });
        }
        match self.rest.split_once('{') {
            Some((words, rest)) if words.chars().all(|c| is_word(c) || c == ',') => {
                self.rest = rest;
                self.body(words.split(',').map(named::<Place>).collect::<Result<_>>()?)
            }
            _ => Ok(Part::Rule(self.rule()?)),
        }
    }

    fn rule(&mut self) -> Result<usize> {
        let word = self.word();
        self.rule_names.iter().position(|name| *name == word).with_context(|| format!("unknown rule `{word}`"))
    }
}

fn is_word(c: char) -> bool {
    c.is_ascii_lowercase() || c == '_'
}

fn push_text(parts: &mut Vec<Part>, text: &str) {
    match parts.last_mut() {
        Some(Part::Text(last)) => last.push_str(text),
        _ => parts.push(Part::Text(text.to_owned())),
    }
}
