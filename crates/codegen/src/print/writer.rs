//! The text being built: layout, the spaces that keep tokens apart, and mappings to the source.

use burnish_ir::{Atom, Span};
use oxc::syntax::identifier::is_identifier_part;

use crate::{Boundary, Mapping, Printed, Style};

/// Deeper code is not indented further, which keeps the output linear in the size of the program.
const MAX_INDENT: usize = 100;

pub struct Writer<'a> {
    pub compact: bool,
    pub code: String,
    pub source: &'a str,
    mappings: Option<Vec<Mapping>>,
    functions: Vec<(u32, Boundary)>,
    /// Where the latest call started.
    call_start: usize,
    pub depth: usize,
    /// In compact code a semicolon waits, because a closing brace makes it needless.
    owes_semicolon: bool,
    /// Where the latest regular expression ended. A word there would be taken for its flags.
    pub regexp_end: usize,
}

impl<'a> Writer<'a> {
    pub fn new(source: &'a str, style: &Style) -> Self {
        Self {
            compact: style.compact,
            code: String::with_capacity(source.len()),
            source,
            mappings: style.mappings.then(Vec::new),
            functions: Vec::new(),
            call_start: usize::MAX,
            depth: 0,
            owes_semicolon: false,
            regexp_end: usize::MAX,
        }
    }

    /// An empty writer in the same style, with no mappings.
    pub fn apart(&self, capacity: usize) -> Self {
        let code = String::with_capacity(capacity);
        Self { code, mappings: None, functions: Vec::new(), owes_semicolon: false, regexp_end: usize::MAX, ..*self }
    }

    pub fn finish(self) -> Printed {
        let (mappings, functions) = (self.mappings.unwrap_or_default(), self.functions);
        Printed { code: self.code, legal_comments: None, mappings, functions }
    }

    pub fn position(&self) -> usize {
        self.code.len()
    }

    /// Appends text that cannot run into what came before.
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.code.push_str(text);
    }

    /// Appends a keyword, an identifier or a number.
    #[inline]
    pub fn word(&mut self, text: &str) {
        self.before_word();
        self.code.push_str(text);
    }

    #[inline]
    pub fn before_word(&mut self) {
        let continues = |&byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..);
        if self.code.as_bytes().last().is_some_and(continues) || self.regexp_end == self.code.len() {
            self.separate();
        }
    }

    /// Appends a word that something follows.
    #[inline]
    pub fn keyword(&mut self, text: &str) {
        self.word(text);
        self.space();
    }

    /// Appends an operator, apart from any characters with which it would form another token or an HTML comment.
    pub fn operator(&mut self, text: &str) {
        match (self.code.as_bytes(), text.as_bytes()) {
            (_, [b'a'..=b'z', ..]) => self.before_word(),
            ([.., b'+'], [b'+', ..])
            | ([.., b'-'], [b'-', ..])
            | ([.., b'<', b'!'], b"--")
            | ([.., b'-', b'-'], [b'>', ..]) => self.separate(),
            _ => {}
        }
        self.push(text);
    }

    /// Appends punctuation that has a space on each side in readable code.
    #[inline]
    pub fn spaced(&mut self, text: &str) {
        self.space();
        self.push(text);
        self.space();
    }

    /// Appends a space that is needed, and keeps any mapping with the token after it.
    pub fn separate(&mut self) {
        if let Some([.., last]) = self.mappings.as_deref_mut()
            && last.generated as usize == self.code.len()
        {
            last.generated += 1;
        }
        self.code.push(' ');
    }

    #[inline]
    pub fn space(&mut self) {
        if !self.compact {
            self.code.push(' ');
        }
    }

    #[inline]
    pub fn comma(&mut self) {
        self.code.push(',');
        self.space();
    }

    #[inline]
    pub fn semicolon(&mut self) {
        if self.compact {
            self.owes_semicolon = true;
        } else {
            self.code.push(';');
        }
    }

    #[inline]
    pub fn flush_semicolon(&mut self) {
        if std::mem::take(&mut self.owes_semicolon) {
            self.code.push(';');
        }
    }

    /// Moves to where the next statement or member goes.
    #[inline]
    pub fn new_line(&mut self) {
        self.flush_semicolon();
        if !self.compact {
            self.end_line();
            self.code.extend(std::iter::repeat_n("  ", self.depth.min(MAX_INDENT)));
        }
    }

    /// Ends the line in any style, unless it is empty.
    pub fn end_line(&mut self) {
        if !self.code.is_empty() && !self.code.ends_with('\n') {
            self.code.push('\n');
        }
    }

    pub fn indent(&mut self) {
        self.depth += 1;
    }

    pub fn outdent(&mut self) {
        self.depth -= 1;
    }

    /// Opens braces around lines.
    pub fn open(&mut self) {
        self.code.push('{');
        self.indent();
    }

    pub fn close(&mut self) {
        self.outdent();
        self.owes_semicolon = false;
        if !self.code.ends_with('{') {
            self.new_line();
        }
        self.code.push('}');
    }

    /// Maps what comes next to the start of `span`.
    #[inline]
    pub fn mark(&mut self, span: Span) {
        self.mark_named(span, None);
    }

    #[inline]
    pub fn mark_named(&mut self, span: Span, name: Option<Atom>) {
        if let Some(mappings) = &mut self.mappings
            && !span.is_empty()
        {
            let generated = self.code.len() as u32;
            let is_other_frame = |call: &Mapping| call.original.inlined != span.inlined;
            if self.call_start == self.code.len() && mappings.last().is_some_and(is_other_frame) {
                return;
            }
            mappings.pop_if(|last| last.generated == generated);
            mappings.push(Mapping { generated, original: span, name, is_inner: false });
        }
    }

    /// Maps the start of a call. An engine reports `f(x)` at `f`, so this mark stays if `f` is an argument that was
    /// written in another function.
    #[inline]
    pub fn mark_call(&mut self, span: Span) {
        self.call_start = usize::MAX;
        if !span.is_empty() {
            self.mark(span);
            self.call_start = self.code.len();
        }
    }

    #[inline]
    pub fn mark_boundary(&mut self, boundary: Boundary) {
        if self.mappings.is_some() {
            self.functions.push((self.code.len() as u32, boundary));
        }
    }

    /// The identifier that the source reads or assigns to at `span`, if mappings are wanted.
    #[inline]
    pub fn variable_at(&self, span: Span) -> Option<&'a str> {
        self.mappings.as_ref()?;
        let text = self.source.get(span.start as usize..span.end as usize)?;
        let (name, rest) = text.split_at(text.find(|character| !is_identifier_part(character)).unwrap_or(text.len()));
        (!name.is_empty() && (rest.is_empty() || rest.trim_start().starts_with('='))).then_some(name)
    }

    /// Maps what comes next, which starts with `token`, to where the source has that token after `previous`, or else
    /// to `whole`. Engines report property names, brackets and operators, for which the tree has no spans.
    #[inline]
    pub fn mark_token(&mut self, token: &str, previous: Span, whole: Span) -> Span {
        if self.mappings.is_none() {
            return whole;
        }
        // An operand that inlining brought from another function says nothing of where this token is.
        let found = (previous.inlined == whole.inlined).then(|| self.find_token(token, previous));
        let span = found.flatten().unwrap_or(whole);
        self.mark(span);
        if let Some([.., last]) = self.mappings.as_deref_mut() {
            last.is_inner |= last.original == whole && last.generated as usize == self.code.len();
        }
        span
    }

    fn find_token(&self, token: &str, previous: Span) -> Option<Span> {
        let mut rest = self.source.get(previous.end as usize..).filter(|_| !previous.is_empty())?;
        loop {
            rest = rest.trim_start();
            rest = if let Some(comment) = rest.strip_prefix("/*") {
                comment.split_once("*/")?.1
            } else if let Some(comment) = rest.strip_prefix("//") {
                comment.split_once('\n')?.1
            } else if rest.starts_with(token) {
                let start = (self.source.len() - rest.len()) as u32;
                return Some(Span { start, end: start + token.len() as u32, ..previous });
            } else {
                rest.strip_prefix([')', ']', '.', '?', '!', '#'])?
            };
        }
    }
}
