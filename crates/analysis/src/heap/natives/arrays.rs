//! The methods of arrays and typed arrays.

use burnish_ir::*;

use super::Step;
use crate::heap::calls::CallId;
use crate::heap::graph::*;

impl Heap<'_> {
    pub fn call_on_array(&mut self, call: CallId, name: &str, array: ObjectId) -> bool {
        let (elements, this) = (self.elements(array), self.objects[array].node);
        let (all, first) = (self.arguments_from(call, 0), self.argument(call, 0));
        if matches!(name, "fill" | "sort" | "toSorted" | "toSpliced" | "with") {
            self.interrupt(array);
        }
        match name {
            "push" | "unshift" => {
                if name == "unshift" {
                    self.shuffle(array, false);
                }
                self.append(array, all);
                self.returns_kinds(call, Kinds::NUMBER);
            }
            "pop" | "shift" | "at" => {
                if name == "at" {
                    self.converts_arguments(call, 0)
                } else {
                    self.shrink(array)
                }
                self.returns(call, elements);
                self.returns_kinds(call, Kinds::UNDEFINED);
            }
            "slice" | "splice" => {
                for position in 0..2 {
                    let bound = self.argument(call, position);
                    self.add_use(bound, Use::Convert);
                    self.add_use(bound, Use::Native(Step::Interrupt(array)));
                }
                if name == "splice" {
                    let added = self.arguments_from(call, 2);
                    self.shrink(array);
                    self.append(array, added);
                }
                self.returns_new(call, Shape::Array(0), elements);
            }
            "reverse" | "fill" => {
                self.shuffle(array, false);
                if name == "fill" {
                    self.append(array, first);
                    self.converts_arguments(call, 1);
                }
                self.returns(call, this);
            }
            "sort" | "toSorted" if self.count(call).is_some() => {
                let (items, undefined) = (self.filtered(elements, Kinds::ANY), self.primitives(Kinds::UNDEFINED));
                let order = self.invoke(first, undefined, vec![items, items]);
                self.add_use(order, Use::Convert);
                if self.count(call) == Some(0) || self.may_be_missing(call, 0) {
                    self.add_use(items, Use::Convert);
                }
                if name == "toSorted" {
                    self.returns_new(call, Shape::Array(0), items);
                } else {
                    self.shuffle(array, false);
                    self.returns(call, this);
                }
            }
            "includes" | "indexOf" | "lastIndexOf" => {
                self.converts_arguments(call, 1);
                self.returns_kinds(call, if name == "includes" { Kinds::BOOLEAN } else { Kinds::NUMBER });
            }
            "join" => {
                [all, elements].into_iter().for_each(|node| self.add_use(node, Use::Convert));
                self.returns_kinds(call, Kinds::STRING);
            }
            "flat" if self.count(call) == Some(0) => {
                let flat = self.node();
                self.add_use(elements, Use::Flatten(flat));
                self.returns_new(call, Shape::Array(0), flat);
            }
            "concat" => {
                let result = self.returns_new(call, Shape::Array(0), elements);
                self.add_use(all, Use::Native(Step::Concatenate(result)));
            }
            "toReversed" | "with" | "toSpliced" => {
                let (items, bounds) = (self.filtered(elements, Kinds::ANY), if name == "with" { 1 } else { 2 });
                for position in 0..bounds {
                    let bound = self.argument(call, position);
                    self.add_use(bound, Use::Convert);
                }
                let added = if name == "with" { self.argument(call, 1) } else { self.arguments_from(call, 2) };
                let result = self.returns_new(call, Shape::Array(0), items);
                self.append(result, added);
            }
            "keys" | "values" => {
                let items =
                    if name == "keys" { self.primitives(Kinds::NUMBER) } else { self.filtered(elements, Kinds::ANY) };
                self.returns_new(call, Shape::Iterator, items);
            }
            "entries" => {
                let indices = self.primitives(Kinds::NUMBER);
                let pairs = self.entries_of(array, indices, elements);
                self.returns_new(call, Shape::Iterator, pairs);
            }
            _ => return false,
        }
        true
    }

    pub(super) fn call_back_from_array(&mut self, call: CallId, name: &str, array: ObjectId) -> bool {
        let is_reduction = matches!(name, "reduce" | "reduceRight");
        let skips_holes = is_reduction || matches!(name, "forEach" | "map" | "filter" | "flatMap" | "some" | "every");
        let Some(count) = self
            .count(call)
            .filter(|_| skips_holes || matches!(name, "find" | "findLast" | "findIndex" | "findLastIndex"))
        else {
            return false;
        };
        let (elements, callback, second) = (self.elements(array), self.argument(call, 0), self.argument(call, 1));
        let (index, undefined) = (self.primitives(Kinds::NUMBER), self.primitives(Kinds::UNDEFINED));
        // The callback may shrink the array, and the searches then read past its end.
        let items = self.filtered(elements, Kinds::ANY);
        if !skips_holes {
            self.flow(undefined, items);
        }
        let mut args = vec![items, index, self.objects[array].node];
        if is_reduction {
            let total = self.union([if count > 1 { second } else { items }]);
            args.insert(0, total);
            let next = self.invoke(callback, undefined, args);
            self.flow(next, total);
            self.returns(call, total);
            return true;
        }
        let outcome = self.invoke(callback, second, args);
        match name {
            "forEach" => self.returns_kinds(call, Kinds::UNDEFINED),
            "some" | "every" => self.returns_kinds(call, Kinds::BOOLEAN),
            "findIndex" | "findLastIndex" => self.returns_kinds(call, Kinds::NUMBER),
            "find" | "findLast" => self.returns(call, items),
            "filter" => _ = self.returns_new(call, Shape::Array(0), items),
            "map" => {
                let mapped = self.returns_new(call, Shape::Array(0), outcome);
                let (holes, kept) = ([self.filtered(elements, HOLE), self.vacated(array)], self.elements(mapped));
                holes.into_iter().for_each(|holes| self.flow(holes, kept));
            }
            _ => {
                let flat = self.node();
                self.add_use(outcome, Use::Flatten(flat));
                self.returns_new(call, Shape::Array(0), flat);
            }
        }
        true
    }

    pub(super) fn call_on_typed_array(&mut self, call: CallId, name: &str, array: ObjectId) -> bool {
        match name {
            "fill" | "subarray" | "slice" => {
                self.converts_arguments(call, 0);
                self.returns(call, self.objects[array].node);
            }
            "set" => {
                let (source, read) = (self.argument(call, 0), self.node());
                [Field::Name(Atom::LENGTH), Field::Element]
                    .into_iter()
                    .for_each(|field| self.access(source, field, read, false));
                self.add_use(read, Use::Convert);
                self.converts_arguments(call, 1);
                self.returns_kinds(call, Kinds::UNDEFINED);
            }
            _ => return false,
        }
        true
    }

    /// Adds one argument of `concat` to its result. No object of the file's own asks to be spread, or it would have
    /// escaped.
    pub(super) fn concatenate(&mut self, result: ObjectId, item: Item) {
        let added = match item {
            Item::Object(object) if object == self.outside => {
                let either = [self.unknown(), self.primitives(HOLE)];
                self.union(either)
            }
            Item::Object(object) if matches!(self.objects[object].shape, Shape::Array(_)) => self.elements(object),
            Item::Object(object) if !self.inherits_all(object, &["@@isConcatSpreadable"]) => {
                return [object, result].into_iter().for_each(|it| self.escape(it));
            }
            Item::Object(object) => {
                // A dictionary may ask to be spread.
                if self.objects[object].shape == Shape::Plain {
                    let entries = self.entries(object);
                    self.add_use(entries, Use::EscapeIfAny(result));
                }
                self.objects[object].node
            }
            item => self.node_of(item),
        };
        self.append(result, added);
    }
}
