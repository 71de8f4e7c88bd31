//! Property keys, member access, calls and optional chains.

use burnish_ir::*;
use oxc::syntax::identifier::is_identifier_name;

use super::Printer;
use super::expr::Precedence;
use super::requests::Disguise;

/// The most digits that an integer can have and surely be the same key as a number and as a string.
const MAX_INDEX_DIGITS: usize = 15;

/// Where a key is defined, which decides the names that have a special meaning outside brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyPlace {
    Plain,
    ObjectValue,
    ClassMember,
    StaticClassMember,
}

impl KeyPlace {
    fn reserves(self, text: &str) -> bool {
        match self {
            Self::Plain => false,
            Self::ObjectValue => text == "__proto__",
            // V8 takes the key `"#constructor"` for the private name, which is forbidden.
            Self::ClassMember => matches!(text, "constructor" | "#constructor"),
            Self::StaticClassMember => matches!(text, "constructor" | "#constructor" | "prototype"),
        }
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_index(text: &str) -> bool {
    (1..=MAX_INDEX_DIGITS).contains(&text.len()) && is_digits(text) && (text == "0" || !text.starts_with('0'))
}

impl<'a> Printer<'a> {
    /// Whether `text` can be a property name without quotes. ES5 engines know fewer letters.
    pub fn is_bare_key(&self, text: &str) -> bool {
        is_identifier_name(text) && (text.is_ascii() || (self.allows(Edition::Es2015) && !self.ascii_only))
    }

    pub fn is_shorthand(&self, key: Key, name: Name) -> bool {
        self.allows(Edition::Es2015)
            && !self.function.is(FunctionFlags::VERBATIM)
            && matches!(key, Key::Name(key) if self.program.atoms[key] == *self.names.text(name))
    }

    pub fn private_name(&mut self, name: Atom) {
        self.out.push("#");
        self.out.push(&self.program.atoms[name]);
    }

    /// Prints the key in a definition or a pattern.
    pub fn key(&mut self, key: Key, place: KeyPlace) {
        match key {
            Key::Name(name) => self.text_key(&self.program.atoms[name], place),
            Key::Private(name) => self.private_name(name),
            Key::Computed(key) => match self.function[key].literal() {
                Some(Value::String(text)) => match text.to_utf8() {
                    Some(text) => self.text_key(&text, place),
                    None => self.string(text),
                },
                Some(&Value::Number(f64::INFINITY)) => self.out.word("Infinity"),
                Some(&Value::Number(number)) if number >= 0.0 => self.magnitude(number.abs()),
                _ => self.bracketed(|this| this.expr(key, Precedence::Assign)),
            },
        }
    }

    /// An index keeps its quotes among CommonJS exports, since Node stops at a number.
    pub fn text_key(&mut self, text: &str, place: KeyPlace) {
        if place.reserves(text) {
            self.bracketed(|this| this.quoted_text(text));
        } else if self.is_bare_key(text) || (is_index(text) && self.context.kept.is_none()) {
            self.out.word(text);
        } else {
            self.quoted_text(text);
        }
    }

    fn bracketed(&mut self, print: impl FnOnce(&mut Self)) {
        self.out.push("[");
        print(self);
        self.out.push("]");
    }

    /// Prints a member, and returns the source span of its last token that could be located.
    pub fn member(&mut self, member: &Member, whole: Span) -> Span {
        let start = self.out.position();
        self.object_of_member(member.object);
        // In `1.x` the dot would be part of the number.
        let is_integer = matches!(self.unwrapped(member.object), Expr::Literal(Value::Number(_)))
            && self.out.code[start..].rsplit([' ', '/', '\n']).next().is_some_and(is_digits);
        let dot = if is_integer { ".." } else { "." };
        self.access(member.key, dot, self.function.expr_span(member.object), whole)
    }

    fn object_of_member(&mut self, object: ExprId) {
        // `let[0]` would start a declaration.
        let is_let = matches!(self.unwrapped(object), Expr::Name(name) if self.names.text(*name) == "let");
        self.parenthesized_if(is_let, |this| this.expr(object, Precedence::Call));
    }

    /// Prints `.key` or `[key]` after the object at `previous`.
    fn access(&mut self, key: Key, dot: &str, previous: Span, whole: Span) -> Span {
        match key {
            Key::Name(name) => self.text_access(&self.program.atoms[name], dot, previous, whole),
            Key::Private(name) => {
                self.out.push(dot);
                let found = self.out.mark_token(&self.program.atoms[name], previous, whole);
                self.private_name(name);
                found
            }
            Key::Computed(key) => {
                let key_span = self.function.expr_span(key);
                if let Some(Value::String(text)) = self.function[key].literal()
                    && let Some(text) = text.to_utf8().filter(|_| !self.context.verbatim)
                {
                    self.text_access(&text, dot, previous, whole);
                } else {
                    self.out.mark_token("[", previous, whole);
                    self.bracketed(|this| this.expr(key, Precedence::Comma));
                }
                key_span
            }
        }
    }

    pub fn text_access(&mut self, text: &str, dot: &str, previous: Span, whole: Span) -> Span {
        if self.is_bare_key(text) {
            self.out.push(dot);
            let found = self.out.mark_token(text, previous, whole);
            self.out.push(text);
            return found;
        }
        let found = self.out.mark_token("[", previous, whole);
        self.bracketed(|this| if is_index(text) { this.out.push(text) } else { this.quoted_text(text) });
        found
    }

    pub fn call(&mut self, id: ExprId, call: &Call, level: Precedence) {
        let (span, disguise) = (self.function.expr_span(id), self.disguise(id));
        // Without parentheses, an annotation would be read as belonging to an outer call.
        let is_misread = level == Precedence::Call && self.is_annotated(call.annotations);
        self.parenthesized_if(is_misread || self.would_reexport(id, call), |this| {
            this.annotate(call.annotations);
            this.out.mark_call(span);
            let mut callee = span;
            match disguise.callee {
                true => this.detached(|this| callee = this.callee(&call.callee, span)),
                false => callee = this.callee(&call.callee, span),
            }
            this.out.mark_token("(", callee, span);
            this.arguments(&call.args, span, disguise, this.would_define_export(id, call));
        });
    }

    /// Prints the arguments of the call at `call`. The one at index `parenthesized` gets parentheses of its own.
    fn arguments(&mut self, args: &[ExprId], call: Span, disguise: Disguise, parenthesized: Option<usize>) {
        self.parenthesized_if(true, |this| {
            this.separated(args.iter().enumerate(), |this, (index, &arg)| {
                this.argument_hints(call, index);
                if index == 0 && disguise.argument {
                    this.bracketed(|this| this.expr(arg, Precedence::Assign));
                    this.out.push("[0]");
                } else {
                    this.parenthesized_if(parenthesized == Some(index), |this| this.expr(arg, Precedence::Assign));
                }
            });
        });
    }

    /// Prints a callee, and returns the source span of its last token that could be located.
    fn callee(&mut self, callee: &Callee, whole: Span) -> Span {
        match callee {
            Callee::Value(value) => {
                if self.would_be_reference(*value) {
                    self.detached(|this| this.expr(*value, Precedence::Assign));
                } else {
                    self.expr(*value, Precedence::Call);
                }
                return self.function.expr_span(*value);
            }
            Callee::Method(member) => return self.member(member, whole),
            Callee::Dynamic(name) => self.name(Name::Dynamic(*name), whole),
            Callee::Eval => self.out.word("eval"),
            Callee::Super => self.out.word("super"),
            Callee::Chain(chain) => self.parenthesized_if(true, |this| this.chain(chain, whole)),
        }
        Span::default()
    }

    /// Whether calling this expression as it is printed might pass a receiver, or be a direct `eval`.
    fn would_be_reference(&self, id: ExprId) -> bool {
        match &self.function[id] {
            Expr::Member(_) | Expr::Chain(_) | Expr::Name(Name::Dynamic(_)) => true,
            Expr::Name(name) => self.names.text(*name) == "eval",
            Expr::Kept(inner) => self.would_be_reference(*inner),
            Expr::Function(_) | Expr::Class(_) => self.is_printed_as_member(id),
            _ => false,
        }
    }

    pub fn chain(&mut self, chain: &Chain, whole: Span) {
        let mut previous = match (&chain.head, chain.links.first()) {
            (Callee::Value(object), Some(Link { step: Step::Member(_), .. })) => {
                self.expr(*object, Precedence::Call);
                self.function.expr_span(*object)
            }
            (head, _) => self.callee(head, whole),
        };
        for link in &chain.links {
            if link.optional {
                self.out.push("?.");
            }
            match &link.step {
                Step::Member(key) => _ = self.access(*key, if link.optional { "" } else { "." }, previous, link.span),
                Step::Call(args) => {
                    self.out.mark_token("(", previous, link.span);
                    self.arguments(args, link.span, Disguise::default(), None);
                }
            }
            previous = link.span;
        }
    }

    pub fn construct(&mut self, id: ExprId, new: &New, level: Precedence) {
        let is_continued = level == Precedence::Call;
        self.parenthesized_if(is_continued && self.is_annotated(new.annotations), |this| {
            this.annotate(new.annotations);
            this.out.keyword("new");
            let starts_with_call = this.starts_with_call(new.callee);
            this.parenthesized_if(starts_with_call, |this| this.expr(new.callee, Precedence::Call));
            if is_continued || !new.args.is_empty() || !this.is_terse() {
                this.arguments(&new.args, this.function.expr_span(id), this.disguise(id), None);
            }
        });
    }

    /// Whether `new` before this expression would take the arguments of a call in it for its own.
    fn starts_with_call(&self, id: ExprId) -> bool {
        match self.unwrapped(id) {
            Expr::Call(_) | Expr::Import(_) => true,
            Expr::Member(member) => self.starts_with_call(member.object),
            Expr::Tagged(tagged) => match &tagged.callee {
                Callee::Value(inner) | Callee::Method(Member { object: inner, .. }) => self.starts_with_call(*inner),
                _ => false,
            },
            _ => false,
        }
    }

    pub fn tagged(&mut self, tagged: &Tagged, span: Span) {
        let callee = self.callee(&tagged.callee, span);
        self.out.mark_token("`", callee, span);
        self.template_parts(&tagged.raw_strings, &tagged.substitutions, |this, raw| this.out.push(raw));
    }

    pub fn import_call(&mut self, id: ExprId, import: &ImportCall) {
        self.out.word(match import.phase {
            None => "import",
            Some(ImportPhase::Source) => "import.source",
            Some(ImportPhase::Defer) => "import.defer",
        });
        let args: Vec<_> = std::iter::once(import.specifier).chain(import.options).collect();
        self.arguments(&args, self.function.expr_span(id), self.disguise(id), None);
    }
}
