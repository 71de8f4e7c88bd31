//! A quick pass over the tokens that estimates, from above, how deep their tree is.
//!
//! It does not recurse and accepts any text. Like every tokenizer without a parser, it tells a regular expression
//! from a division, and JSX from a comparison, by the token before.

mod text;

use memchr::{memchr_iter, memchr3_iter};
use oxc::syntax::identifier::is_irregular_whitespace;
use oxc::syntax::line_terminator::is_line_terminator;

use super::depth::{Depth, Tier};
use super::{LINKS_PER_LEVEL as LEVEL, MAX_CHAIN, MAX_NESTING, MAX_REREAD_BYTES, MAX_REREADS_PER_BYTE};
use crate::Language;

/// The depth of `source` in links, or the offset at which it passes the limits.
pub fn depth(source: &str, language: Language) -> Result<u32, usize> {
    let mut scanner = Scanner {
        text: source.as_bytes(),
        at: 0,
        has_jsx: matches!(language, Language::Jsx | Language::Tsx),
        has_types: matches!(language, Language::TypeScript | Language::Tsx),
        group: Group::default(),
        outer: Vec::new(),
        last: Last::Operator,
        is_on_new_line: true,
        deepest: 0,
    };
    if source.starts_with("#!") {
        scanner.skip_line();
    }
    let mut reread_budget = MAX_REREAD_BYTES + source.len() as u64 * MAX_REREADS_PER_BYTE;
    while scanner.at < source.len() {
        let start = scanner.at;
        match scanner.group.bracket {
            Bracket::Template => scanner.template_text(),
            Bracket::JsxChildren => scanner.jsx_text(),
            _ => scanner.token(),
        }
        reread_budget = reread_budget.saturating_sub((scanner.at - start) as u64 * u64::from(scanner.group.guesses()));
        if scanner.deepest > MAX_CHAIN || scanner.outer.len() > MAX_NESTING as usize || reread_budget == 0 {
            return Err(start);
        }
    }
    while !scanner.outer.is_empty() && scanner.deepest <= MAX_CHAIN {
        scanner.close();
    }
    let depth = scanner.deepest.max(scanner.group.depth.total());
    if depth > MAX_CHAIN { Err(source.len()) } else { Ok(depth) }
}

struct Scanner<'s> {
    text: &'s [u8],
    at: usize,
    has_jsx: bool,
    has_types: bool,
    group: Group,
    outer: Vec<Group>,
    last: Last,
    is_on_new_line: bool,
    deepest: u32,
}

/// The code between a pair of brackets.
#[derive(Default)]
struct Group {
    bracket: Bracket,
    depth: Depth,
    /// How many `do` wait for their `while`.
    open_loops: u32,
    /// How many `?` wait for their `:`.
    open_conditionals: u32,
    /// How many `<` may wait for their `>`.
    open_angles: u32,
    /// The highest value of `open_angles` in this statement.
    most_angles: u32,
    /// The parser may be trying to read this as the parameters of an arrow.
    may_be_parameters: bool,
    /// The scan is in a default value of such parameters, where the parser's attempt covers any expression.
    is_in_default: bool,
    outer_guesses: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Bracket {
    #[default]
    Plain,
    /// Braces, or the parentheses that end a `do`. A statement can follow either without a semicolon.
    Brace,
    /// The parentheses after `if`, `for`, `while` or `with`.
    Head,
    Template,
    JsxTag,
    JsxClosingTag,
    JsxChildren,
}

/// What the previous token was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    /// Anything that an operand can follow.
    Operator,
    Operand,
    Dot,
    /// `if`, `for`, `while` or `with`.
    HeadKeyword,
    /// The `while` of a `do`.
    TailKeyword,
    Semicolon,
    Brace,
}

impl Group {
    /// How many speculative parses may cover the code here. After each, the parser may backtrack and read it again.
    fn guesses(&self) -> u32 {
        self.outer_guesses + self.open_angles + u32::from(self.is_in_default)
    }
}

impl<'s> Scanner<'s> {
    fn rest(&self) -> &'s [u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn add(&mut self, tier: Tier, links: u32) {
        self.deepest = self.deepest.max(self.group.depth.add(tier, links));
    }

    /// Counts an operator that is `length` bytes long.
    fn operator(&mut self, length: usize, tier: Tier, links: u32) {
        self.at += length;
        self.add(tier, links);
        self.last = Last::Operator;
    }

    fn open(&mut self, length: usize, bracket: Bracket) {
        let may_be_parameters = match self.rest() {
            [b'(', ..] => self.last == Last::Operator || self.text[..self.at].trim_ascii_end().ends_with(b"async"),
            _ => self.last == Last::Operator && self.group.may_be_parameters && !self.group.is_in_default,
        };
        let inner = Group { bracket, may_be_parameters, outer_guesses: self.group.guesses(), ..Group::default() };
        self.outer.push(std::mem::replace(&mut self.group, inner));
        self.at += length;
        self.last = Last::Operator;
    }

    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        let inner = std::mem::replace(&mut self.group, outer);
        let depth = inner.depth.total() + LEVEL;
        self.group.depth.enclose(depth);
        self.deepest = self.deepest.max(depth);
        self.last = match inner.bracket {
            Bracket::Head => Last::Operator,
            Bracket::Brace => Last::Brace,
            _ => Last::Operand,
        };
    }

    fn end_statement(&mut self) {
        // Inside a `do` the statement goes on, and so do those around it.
        self.add(if self.group.open_loops == 0 { Tier::List } else { Tier::Statement }, 0);
        (self.group.open_conditionals, self.group.open_angles, self.group.most_angles) = (0, 0, 0);
    }

    fn token(&mut self) {
        match self.rest() {
            [b' ' | b'\t' | 0x0B | 0x0C, more @ ..] => self.at += 1 + more.iter().take_while(|&&it| it == b' ').count(),
            [b'\n' | b'\r', more @ ..] => {
                self.at += 1 + more.iter().take_while(|byte| byte.is_ascii_whitespace()).count();
                self.is_on_new_line = true;
            }
            [b'/', b'/', ..] | [b'<', b'!', b'-', b'-', ..] => self.skip_line(),
            [b'-', b'-', b'>', ..] if self.is_on_new_line => self.skip_line(),
            [b'/', b'*', body @ ..] => {
                let length =
                    memchr_iter(b'/', body).find(|&at| body[..at].ends_with(b"*")).map_or(body.len(), |at| at - 1);
                self.is_on_new_line |= body[..length].contains(&b'\n');
                self.at += length + 4;
            }
            rest @ [0x80..=0xFF, ..] if let Some(space) = wide_space(rest) => {
                self.is_on_new_line |= is_line_end(rest);
                self.at += space.len_utf8();
            }
            _ => {
                match self.group.bracket {
                    Bracket::JsxTag | Bracket::JsxClosingTag => self.jsx_tag_token(),
                    _ => self.code_token(),
                }
                self.is_on_new_line = false;
            }
        }
    }

    fn skip_line(&mut self) {
        let rest = self.rest();
        let end = memchr3_iter(b'\n', b'\r', 0xE2, rest).find(|&at| is_line_end(&rest[at..]));
        self.at += end.unwrap_or(rest.len());
    }

    fn code_token(&mut self) {
        let rest = self.rest();
        if is_word_byte(rest[0]) {
            return self.word();
        }
        if self.last == Last::Semicolon {
            self.end_statement();
        }
        let follows_operand = self.last == Last::Operand;
        match rest {
            [b';', ..] => {
                self.operator(1, Tier::Statement, 0);
                self.last = Last::Semicolon;
            }
            [b',', ..] => self.operator(1, Tier::Comma, 0),
            [b'(', ..] if self.last == Last::HeadKeyword => self.open(1, Bracket::Head),
            [b'(', ..] if self.last == Last::TailKeyword => self.open(1, Bracket::Brace),
            [b'{', ..] => self.open(1, Bracket::Brace),
            [first @ (b'(' | b'[' | b'`'), ..] => {
                self.add(Tier::Operand, u32::from(self.last != Last::Operator));
                self.open(1, if *first == b'`' { Bracket::Template } else { Bracket::Plain });
            }
            [b')' | b']' | b'}', ..] => {
                self.at += 1;
                self.close();
            }
            [quote @ (b'"' | b'\''), ..] => self.string(*quote),
            [b'.', b'.', b'.', ..] => self.operator(3, Tier::Assignment, 1),
            [b'.', ..] | [b'?', b'.', ..=b'/' | b':'.., ..] => {
                self.operator(if rest[0] == b'.' { 1 } else { 2 }, Tier::Operand, 1);
                self.last = Last::Dot;
            }
            [b'/', ..] if !follows_operand => self.regexp(),
            [b'<', ..] if self.has_jsx && !follows_operand && !self.starts_type_parameters() => {
                self.open(1, Bracket::JsxTag);
            }
            _ => self.operator_token(rest),
        }
    }

    fn operator_token(&mut self, rest: &[u8]) {
        let follows_operand = self.last == Last::Operand;
        match rest {
            [b'=' | b'!', b'=', b'=', ..] => self.value_only_operator(3, Tier::Binary, 1),
            [b'=' | b'!' | b'<', b'=', ..] | [b'&', b'&', ..] | [b'|', b'|', ..] | [b'?', b'?', ..] => {
                self.value_only_operator(2, Tier::Binary, 1);
            }
            [b'=', b'>', ..]
                if self.text[..self.at].trim_ascii_end().last().is_some_and(|&byte| is_word_byte(byte)) =>
            {
                self.value_only_operator(2, Tier::Assignment, LEVEL);
            }
            [b'=', b'>', ..] => self.operator(2, Tier::Assignment, LEVEL),
            [b'=', ..] => {
                self.group.is_in_default = self.group.may_be_parameters;
                self.operator(1, Tier::Assignment, LEVEL);
            }
            [b'?', ..] => {
                self.group.open_conditionals += 1;
                self.operator(1, Tier::Assignment, LEVEL);
            }
            [b':', ..] if self.group.open_conditionals > 0 => {
                self.group.open_conditionals -= 1;
                self.operator(1, Tier::Assignment, 0);
            }
            [b':', ..] => self.value_only_operator(1, Tier::Assignment, LEVEL),
            [b'*', b'*', ..] => self.operator(2, Tier::Binary, LEVEL),
            [b'<', b'<', b'=', ..] | [b'>', b'>', b'=', ..] if self.group.open_angles == 0 => {
                self.operator(3, Tier::Assignment, LEVEL);
            }
            [b'>', b'=', ..] if self.group.open_angles == 0 => self.operator(2, Tier::Binary, 1),
            [b'<', b'<', ..] if follows_operand => self.operator(2, Tier::Binary, 1),
            [b'<', ..] if self.has_types => self.open_angle(),
            [b'>', ..] => {
                self.group.open_angles = self.group.open_angles.saturating_sub(1);
                self.operator(1, Tier::Binary, 1);
            }
            [b'+', b'+', ..] | [b'-', b'-', ..] if follows_operand && !self.is_on_new_line => self.at += 2,
            [b'!', ..] if follows_operand && !self.is_on_new_line => {
                self.at += 1;
                self.add(Tier::Operand, 1);
            }
            [b'+' | b'-', ..] if matches!(self.last, Last::Operand | Last::Brace) => self.operator(1, Tier::Binary, 1),
            [b'+' | b'-' | b'!' | b'~' | b'@', ..] => self.operator(1, Tier::Operand, LEVEL),
            _ => self.operator(1, Tier::Binary, 1),
        }
    }

    /// Counts an operator that cannot occur in a type, which shows that each `<` before it was a comparison.
    fn value_only_operator(&mut self, length: usize, tier: Tier, links: u32) {
        self.group.open_angles = 0;
        self.operator(length, tier, links);
    }

    /// In TypeScript any `<` may open type arguments, and the parser recurses to find out.
    fn open_angle(&mut self) {
        let group = &mut self.group;
        group.open_angles += 1;
        if group.open_angles > group.most_angles {
            group.most_angles = group.open_angles;
            self.deepest = self.deepest.max(group.depth.raise(Tier::Comma, LEVEL));
        }
        let is_cast = self.last != Last::Operand;
        self.operator(1, Tier::Binary, if is_cast { LEVEL } else { 1 });
    }

    fn word(&mut self) {
        let start = self.at;
        self.skip_word();
        let word = &self.text[start..self.at];
        if word[0].is_ascii_digit() && self.rest().starts_with(b".") {
            self.at += 1;
            self.skip_word();
        }
        if self.last == Last::Dot {
            self.last = Last::Operand;
            return;
        }
        let ends_loop = word == b"while" && self.group.open_loops > 0 && self.last != Last::Operator;
        self.start_word(word, ends_loop);
        match word {
            _ if ends_loop => {
                self.add(Tier::Statement, 0);
                self.group.open_loops -= 1;
                self.last = Last::TailKeyword;
            }
            b"if" | b"for" | b"while" | b"with" | b"do" => {
                // The colons since the statement began were labels, which stay open as long as it does.
                let labels = self.group.depth.take(Tier::Assignment);
                self.operator(0, Tier::Statement, LEVEL + labels);
                self.group.open_loops += u32::from(word == b"do");
                self.last = if word == b"do" { Last::Operator } else { Last::HeadKeyword };
            }
            b"await" if self.last == Last::HeadKeyword => {}
            b"else" | b"return" | b"throw" | b"case" | b"default" => self.operator(0, Tier::Statement, 0),
            b"yield" | b"extends" => self.operator(0, Tier::Assignment, LEVEL),
            b"in" | b"instanceof" => self.operator(0, Tier::Binary, 1),
            b"of" | b"as" | b"satisfies" | b"is" if self.last == Last::Operand => self.operator(0, Tier::Binary, LEVEL),
            b"new" | b"typeof" | b"void" | b"delete" | b"await" | b"class" => self.operator(0, Tier::Operand, LEVEL),
            b"keyof" | b"readonly" | b"unique" | b"infer" if self.has_types => self.operator(0, Tier::Operand, LEVEL),
            _ => self.last = Last::Operand,
        }
    }

    fn skip_word(&mut self) {
        self.at += self.rest().iter().take_while(|&&byte| IS_ASCII_WORD_BYTE[usize::from(byte)]).count();
        while let rest @ [byte, ..] = self.rest()
            && is_word_byte(*byte)
            && (byte.is_ascii() || wide_space(rest).is_none())
        {
            self.at += 1;
        }
    }

    /// Ends the statement before `word`, unless the word continues it.
    fn start_word(&mut self, word: &[u8], ends_loop: bool) {
        let may_end = match self.last {
            Last::Semicolon | Last::Brace => true,
            Last::Operand => self.is_on_new_line,
            Last::Operator | Last::Dot | Last::HeadKeyword | Last::TailKeyword => false,
        };
        let is_infix = || matches!(word, b"in" | b"instanceof" | b"as" | b"satisfies" | b"extends" | b"implements");
        let continues = || {
            ends_loop || matches!(word, b"else" | b"catch" | b"finally") || (self.last != Last::Semicolon && is_infix())
        };
        if may_end && !continues() {
            self.end_statement();
        }
    }
}

/// Part of a name or a number.
const fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'#' | b'\\' | 0x80..)
}

static IS_ASCII_WORD_BYTE: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0);
    while byte < 0x80 {
        table[byte as usize] = is_word_byte(byte);
        byte += 1;
    }
    table
};

fn is_line_end(rest: &[u8]) -> bool {
    matches!(rest, [b'\n' | b'\r', ..] | [0xE2, 0x80, 0xA8 | 0xA9, ..])
}

/// The white space or line end beyond ASCII with which `rest` starts.
fn wide_space(rest: &[u8]) -> Option<char> {
    let first = rest[..rest.len().min(3)].utf8_chunks().next()?.valid().chars().next()?;
    (is_irregular_whitespace(first) || is_line_terminator(first)).then_some(first)
}
