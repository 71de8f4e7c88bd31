//! The methods of strings and numbers, and regular expressions.

use burnish_ir::*;

use super::Step;
use crate::builtins::{Builtin, Operation, Search};
use crate::heap::calls::CallId;
use crate::heap::graph::*;

impl Heap<'_> {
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
                let characters = self.primitives(Kinds::STRING);
                self.returns_new(call, Shape::Iterator, characters);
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
        let found = self.primitives(if is_regexp { Kinds::STRING | Kinds::UNDEFINED } else { Kinds::STRING });
        match search {
            Search::Split => {
                self.converts_arguments(call, 1);
                self.returns_new(call, Shape::Array(0), found);
            }
            Search::Replace => {
                let replacement = self.argument(call, 1);
                self.add_use(replacement, Use::Native(Step::Replace));
                self.returns_kinds(call, Kinds::STRING);
            }
            Search::Position => self.returns_kinds(call, Kinds::INT32),
            Search::Match => self.returns_match(call),
            // The result counts as a standard iterator, since its prototype leads to that of all iterators.
            Search::MatchAll => {
                let found = self.match_array(call);
                self.returns_new(call, Shape::Iterator, found);
            }
        }
    }

    /// Models the second argument of `replace`. A function is called with the match, its groups, its position and more.
    /// Anything else becomes a string.
    pub(super) fn replace_by(&mut self, replacement: Item) {
        let value = self.node_of(replacement);
        let outcome = if self.kinds_of(replacement) == Kinds::FUNCTION {
            let (text, this) = (self.primitives(Kinds::STRING), self.primitives(Kinds::UNDEFINED));
            let call = self.call_site(vec![text], Some(self.unknown()));
            self.add_use(value, Use::Call { call, this });
            self.calls[call].result
        } else {
            value
        };
        self.add_use(outcome, Use::Convert);
    }

    fn returns_match(&mut self, call: CallId) {
        let found = self.match_array(call);
        self.returns(call, found);
        self.returns_kinds(call, Kinds::NULL);
    }

    /// The array of a match. Its `index` and `groups` are not modelled, like any name that an array is asked for.
    fn match_array(&mut self, call: CallId) -> Node {
        let array = self.made(call, Shape::Array(1));
        let (whole, groups) = (self.primitives(Kinds::STRING), self.primitives(Kinds::STRING | Kinds::UNDEFINED));
        let first = self.slot(array, Field::Index(0)).values;
        self.flow(whole, first);
        self.append(array, groups);
        self.objects[array].node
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
        if operation == Operation::Test { self.returns_kinds(call, Kinds::BOOLEAN) } else { self.returns_match(call) }
    }
}
