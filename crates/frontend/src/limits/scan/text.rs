//! The parts of a file in which brackets and quotes do not mean what they do in code.

use super::*;

impl Scanner<'_> {
    pub(super) fn string(&mut self, quote: u8) {
        self.at += 1;
        loop {
            match self.rest() {
                [b'\\', b'\r', b'\n', ..] => self.at += 3,
                [b'\\', ..] => self.at += 2,
                [byte, ..] if *byte != quote && *byte != b'\n' => self.at += 1,
                _ => break,
            }
        }
        self.at += 1;
        self.last = Last::Operand;
    }

    pub(super) fn template_text(&mut self) {
        match self.rest() {
            [b'\\', ..] => self.at += 2,
            [b'$', b'{', ..] => self.open(2, Bracket::Plain),
            [b'`', ..] => {
                self.at += 1;
                self.close();
            }
            _ => self.at += 1,
        }
    }

    /// Skips a regular expression and counts its depth. Groups nest, and so do classes under the flag `v`.
    pub(super) fn regexp(&mut self) {
        let start = self.at;
        let (mut is_in_class, mut groups, mut classes, mut deepest) = (false, 0u32, 0u32, 0);
        self.at += 1;
        loop {
            match self.rest() {
                [b'\\', ..] => self.at += 1,
                [b'[', ..] => (is_in_class, classes) = (true, classes + 1),
                [b']', ..] => (is_in_class, classes) = (false, classes.saturating_sub(1)),
                [b'(', ..] if !is_in_class => groups += 1,
                [b')', ..] if !is_in_class => groups = groups.saturating_sub(1),
                [b'/', ..] if !is_in_class => break,
                [] | [b'\n' | b'\r', ..] => break,
                _ => {}
            }
            deepest = deepest.max(groups + classes);
            self.at += 1;
        }
        // After `}` this may have been a division, and then any byte of it may be an operator.
        let as_code = if self.last == Last::Brace { (self.at - start) as u32 } else { 0 };
        self.group.depth.enclose(deepest.saturating_mul(LEVEL).max(as_code).min(MAX_CHAIN + 1));
        self.add(Tier::Operand, 0);
        self.at += 1;
        self.last = Last::Operand;
    }

    /// Whether the `<` here starts `<T,>`, `<T = U>` or `<T extends U>`, which TSX does not read as a tag.
    pub(super) fn starts_type_parameters(&self) -> bool {
        let rest = self.rest()[1..].trim_ascii_start();
        let name = rest.iter().take_while(|&&byte| is_word_byte(byte)).count();
        let after = rest[name..].trim_ascii_start();
        self.has_types && (matches!(after, [b',' | b'=', ..]) || after.starts_with(b"extends "))
    }

    pub(super) fn jsx_tag_token(&mut self) {
        match self.rest() {
            [b'{', ..] => self.open(1, Bracket::Plain),
            [b'<', ..] => self.open(1, Bracket::JsxTag),
            [quote @ (b'"' | b'\''), text @ ..] => {
                self.at += text.iter().position(|byte| byte == quote).unwrap_or(text.len()) + 2;
            }
            [b'>', ..] if self.group.bracket == Bracket::JsxTag => {
                self.at += 1;
                self.group.bracket = Bracket::JsxChildren;
            }
            [b'>', ..] => {
                self.at += 1;
                self.close();
            }
            [first, ..] => {
                self.at += 1;
                match first {
                    b'/' => self.group.bracket = Bracket::JsxClosingTag,
                    b'.' => self.add(Tier::Operand, 1),
                    _ => {}
                }
            }
            [] => {}
        }
    }

    pub(super) fn jsx_text(&mut self) {
        match self.rest() {
            [b'{', ..] => self.open(1, Bracket::Plain),
            [b'<', rest @ ..] if rest.trim_ascii_start().starts_with(b"/") => {
                self.at += 1;
                self.group.bracket = Bracket::JsxClosingTag;
            }
            [b'<', ..] => self.open(1, Bracket::JsxTag),
            // JSX text cannot hold `>` or `}`, so the tag was the start of a type such as `<T>(x: T) => T`.
            [b'>' | b'}', ..] => self.close(),
            _ => self.at += 1,
        }
    }
}
