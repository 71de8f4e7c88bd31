//! The methods of strings and numbers, and regular expressions.

use burnish_ir::*;

use super::Step;
use crate::builtins::{Builtin, Operation, Returns, Search};
use crate::heap::calls::CallId;
use crate::heap::graph::*;

impl<'a> Heap<'a> {
    pub fn call_on_primitives(&mut self, call: CallId, field: Field, kinds: Kinds) {
        let prototypes = [(Kinds::STRING, Builtin::STRING_PROTOTYPE), (Kinds::NUMBER, Builtin::NUMBER_PROTOTYPE)];
        let name = if let Field::Name(name) = field { &self.program.atoms[name] } else { "" };
        let mut left = kinds & (Kinds::ANY - Kinds::NULLISH);
        for (own, prototype) in prototypes.into_iter().filter(|&(own, _)| kinds.intersects(own)) {
            let method = self.facts.trust.member(prototype, name);
            if let Some(Operation::Search(search)) = method.map(Builtin::operation) {
                let pattern = self.argument(call, 0);
                self.add_use(pattern, Use::Native(Step::Search(call, search)));
                left -= own;
            } else if own == Kinds::STRING && field == Field::Symbol(WellKnown::Iterator) && self.standards.strings {
                let characters = self.uninherited_text();
                self.returns_new(call, Shape::Iterator, characters);
                left -= own;
            } else if let Some(operation @ (Operation::Character | Operation::CodePoint)) =
                method.map(Builtin::operation)
            {
                self.converts_arguments(call, 0);
                let is_total = method.and_then(Builtin::call_model).is_some_and(|it| it.returns == Returns::String);
                self.returns_kinds(call, if is_total { Kinds::empty() } else { Kinds::UNDEFINED });
                let found = if operation == Operation::Character {
                    self.uninherited_text()
                } else {
                    self.primitives(Kinds::INT32)
                };
                self.returns(call, found);
                left -= own;
            } else if method.and_then(Builtin::call_model).is_some_and(|model| self.call_simple(call, model)) {
                left -= own;
            }
        }
        // A call on `null` or `undefined` fails, and so leaves the other receivers with their one callee.
        if !Kinds::NULLISH.contains(kinds) {
            self.add_unknown(self.calls[call].callees);
        }
        if !left.is_empty() {
            self.call_outside(call, self.unknown());
        }
    }

    /// A search in a string for one pattern. Any object but a regular expression could take the call over.
    pub(super) fn search(&mut self, call: CallId, search: Search, pattern: Item) {
        let is_regexp = matches!(pattern, Item::Object(object) if self.objects[object].shape == Shape::RegExp);
        // A method that makes a regular expression of a string depends on their prototype too.
        let is_text = !matches!(pattern, Item::Object(_))
            && (matches!(search, Search::Split | Search::Replace) || self.facts.trust.regexp_is_intact());
        if !is_regexp && !is_text {
            return self.call_outside(call, self.unknown());
        }
        let literal = if let Item::Object(regexp) = pattern { self.regexp_literal(regexp) } else { None };
        match search {
            Search::Split => {
                let is_empty = matches!(pattern, Item::Constant(it) if self.constants.value(it) == Some(&"".into()));
                let has_groups = is_regexp && literal.is_none_or(|literal| literal.pattern.contains('('));
                let parts = if has_groups { Kinds::STRING | Kinds::UNDEFINED } else { Kinds::STRING };
                let found = if is_empty { self.uninherited_text() } else { self.primitives(parts) };
                self.converts_arguments(call, 1);
                self.returns_new(call, Shape::Array(0), found);
            }
            Search::Replace => {
                let replacement = self.argument(call, 1);
                self.add_use(replacement, Use::Native(Step::Replace(literal.map_or(0, least_groups))));
                self.returns_kinds(call, Kinds::STRING);
            }
            Search::Position => self.returns_kinds(call, Kinds::INT32),
            Search::Match if literal.is_some_and(|literal| literal.flags.contains('g')) => {
                let strings = self.primitives(Kinds::STRING);
                self.returns_new(call, Shape::Array(0), strings);
                self.returns_kinds(call, Kinds::NULL);
            }
            Search::Match => self.returns_match(call, literal),
            // The result counts as a standard iterator, since its prototype leads to that of all iterators.
            Search::MatchAll => {
                let found = self.match_array(call, literal);
                self.returns_new(call, Shape::Iterator, found);
            }
        }
    }

    /// Models the second argument of `replace`. A function is called with the match, its groups, its position and more.
    /// Anything else becomes a string.
    pub(super) fn replace_by(&mut self, replacement: Item, groups: u8) {
        let value = self.node_of(replacement);
        let outcome = if self.kinds_of(replacement) == Kinds::FUNCTION {
            let (text, this) = (self.primitives(Kinds::STRING), self.primitives(Kinds::UNDEFINED));
            let group = self.primitives(Kinds::STRING | Kinds::UNDEFINED);
            let args = [text].into_iter().chain(std::iter::repeat_n(group, groups.into())).collect();
            let call = self.call_site(args, Some(self.unknown()));
            self.add_use(value, Use::Call { call, this });
            self.calls[call].result
        } else {
            value
        };
        self.add_use(outcome, Use::Convert);
    }

    fn returns_match(&mut self, call: CallId, literal: Option<&RegExp>) {
        let found = self.match_array(call, literal);
        self.returns(call, found);
        self.returns_kinds(call, Kinds::NULL);
    }

    /// The array of a match. Its `index` and `groups` are known if the pattern is a `literal`.
    fn match_array(&mut self, call: CallId, literal: Option<&RegExp>) -> Node {
        let array = self.made(call, Shape::Array(1));
        let (whole, groups) = (self.primitives(Kinds::STRING), self.primitives(Kinds::STRING | Kinds::UNDEFINED));
        let first = self.slot(array, Field::Index(0)).values;
        self.flow(whole, first);
        self.append(array, groups);
        let index = literal.map_or(self.unknown(), |_| self.primitives(Kinds::INT32));
        let named = literal.filter(|it| has_named_group(it)).map_or(self.unknown(), |_| {
            let (named, keys) = (self.made(call, Shape::Plain), self.primitives(Kinds::STRING));
            self.objects[named].marks |= Marks::NULL_PROTOTYPE;
            self.store_entry(named, keys, groups);
            self.objects[named].node
        });
        for (name, value) in [("index", index), ("groups", named)] {
            let field = self.field_spelt(name);
            let slot = self.slot(array, field);
            slot.definite = true;
            let values = slot.values;
            self.flow(value, values);
        }
        self.objects[array].node
    }

    /// The literal that made a regular expression.
    fn regexp_literal(&self, regexp: ObjectId) -> Option<&'a RegExp> {
        let Cause::Code(context, Subject::Expr(expr)) = self.causes[self.objects[regexp].made_by] else { return None };
        if let Expr::RegExp(literal) = &self.program.functions[self.contexts[context].function][expr] {
            Some(literal)
        } else {
            None
        }
    }

    /// A node that holds a new regular expression.
    pub fn new_regexp(&mut self) -> Node {
        let regexp = if self.facts.trust.regexp_is_intact() { self.allocate(Shape::RegExp) } else { self.outside };
        self.objects[regexp].node
    }

    /// `regexp.test(text)` or `regexp.exec(text)`.
    pub(super) fn match_by_regexp(&mut self, call: CallId, regexp: ObjectId, operation: Operation) {
        self.converts_arguments(call, 0);
        self.note_write(regexp, Field::Element);
        if operation == Operation::Test {
            self.returns_kinds(call, Kinds::BOOLEAN)
        } else {
            self.returns_match(call, self.regexp_literal(regexp))
        }
    }
}

/// The rest of the pattern after each parenthesis that opens a group or an assertion.
fn after_parentheses(regexp: &RegExp) -> Vec<&str> {
    let (mut found, mut is_in_class, mut letters) = (Vec::new(), false, regexp.pattern.chars());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '[' | ']' => is_in_class = letter == '[',
            '(' if !is_in_class => found.push(letters.as_str()),
            _ => {}
        }
    }
    found
}

fn starts_with_name(group: &str) -> bool {
    group.strip_prefix("?<").is_some_and(|name| !name.starts_with(['=', '!']))
}

fn has_named_group(regexp: &RegExp) -> bool {
    after_parentheses(regexp).into_iter().any(starts_with_name)
}

/// The number of capturing groups, or the most that fits.
fn least_groups(regexp: &RegExp) -> u8 {
    let captures = after_parentheses(regexp).into_iter().filter(|it| !it.starts_with('?') || starts_with_name(it));
    captures.count().try_into().unwrap_or(u8::MAX)
}
