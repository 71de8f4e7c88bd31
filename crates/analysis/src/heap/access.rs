//! Reading, writing, converting and iterating over abstract objects.

use burnish_ir::*;
use smallvec::SmallVec;

use super::graph::*;
use crate::effects::is_inherited;

/// The steps that are taken once for each object.
const CONVERTED: u8 = 0;
const SERIALIZED: u8 = 1;
const SHUFFLED: u8 = 2;
const COPIED: u8 = 3;

/// Where a property may be found.
#[derive(Default)]
pub struct Lookup {
    pub slots: SmallVec<[Slot; 3]>,
    /// What a load gives beside the contents of the slots.
    pub also: Kinds,
    /// It may give something of the outside world's, or fail a private name's check.
    pub is_uncertain: bool,
}

impl Lookup {
    pub fn has_accessor(&self) -> bool {
        self.slots.iter().any(|slot| slot.getter.is_some() || slot.setter.is_some())
    }
}

impl Heap<'_> {
    pub fn field_named(&self, name: Atom) -> Field {
        let text = &self.program.atoms[name];
        let is_numeric = text.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let from_other = matches!(text, "NaN" | "Infinity" | "undefined" | "null" | "true" | "false");
        if is_numeric || from_other { Field::Element } else { Field::Name(name) }
    }

    /// `None` if the access is not modelled, so that the object must escape.
    pub fn lookup(&mut self, object: ObjectId, start: Option<ObjectId>, field: Field) -> Option<Lookup> {
        let mut lookup = Lookup::default();
        let is_named = |name: &str| matches!(field, Field::Name(atom) if &self.program.atoms[atom] == name);
        match (self.objects[object].shape, field) {
            (Shape::Array(_) | Shape::TypedArray, Field::Name(Atom::LENGTH)) if start.is_none() => {
                lookup.also = Kinds::NUMBER
            }
            (Shape::Map | Shape::Set, _) if is_named("size") && start.is_none() => lookup.also = Kinds::NUMBER,
            (Shape::Plain | Shape::Instance(_) | Shape::Class(_), Field::Index(_)) => {
                return self.lookup(object, start, Field::Element);
            }
            (
                Shape::Plain | Shape::Instance(_) | Shape::Class(_),
                Field::Name(_) | Field::Private(_) | Field::Element,
            ) => {
                return self.lookup_in_chain(object, start.unwrap_or(object), field);
            }
            _ if start.is_some() => return None,
            (Shape::Array(known), Field::Index(index)) if index < known => lookup.slots.push(*self.slot(object, field)),
            (Shape::Array(_), Field::Index(_) | Field::Element) => {
                lookup.slots.push(Slot { mutated: true, ..*self.slot(object, Field::Element) });
                lookup.also = Kinds::UNDEFINED;
            }
            (Shape::TypedArray, Field::Index(_) | Field::Element) => lookup.also = Kinds::NUMBER | Kinds::UNDEFINED,
            // The key may be that of something which every object inherits.
            (Shape::Plain, Field::Any) => {
                lookup.slots.push(*self.slot(object, Field::Any));
                lookup.is_uncertain = true;
            }
            _ => return None,
        }
        Some(lookup)
    }

    fn lookup_in_chain(&mut self, object: ObjectId, start: ObjectId, field: Field) -> Option<Lookup> {
        let mut lookup = Lookup::default();
        let mut next = Some(start);
        while let Some(holder) = next {
            let slot = *self.slot(holder, field);
            lookup.slots.push(slot);
            if slot.definite {
                return Some(lookup);
            }
            // Every class has these of its own.
            if matches!((self.objects[holder].shape, field), (Shape::Class(_), Field::Name(Atom::NAME | Atom::LENGTH)))
            {
                return None;
            }
            next = self.objects[holder].prototype;
        }
        match field {
            _ if matches!(self.objects[object].shape, Shape::Class(_))
                || matches!(self.objects[start].shape, Shape::Class(_)) =>
            {
                return None;
            }
            Field::Name(name) if is_inherited(&self.program.atoms[name]) => return None,
            Field::Private(_) => lookup.is_uncertain = true,
            _ => lookup.also = Kinds::UNDEFINED,
        }
        Some(lookup)
    }

    pub fn load(&mut self, object: ObjectId, start: Option<ObjectId>, field: Field, result: Node) {
        let Some(lookup) = self.lookup(object, start, field) else {
            start.into_iter().chain([object]).for_each(|object| self.escape(object));
            return self.add_unknown(result);
        };
        self.add(result, Item::Primitives(lookup.also));
        if lookup.is_uncertain && field == Field::Any {
            self.add_unknown(result);
        }
        for slot in lookup.slots {
            self.add_use(slot.values, Use::Flow(result, Kinds::ANY));
            if let Some(getter) = slot.getter {
                let value = self.invoke(self.objects[getter].node, self.objects[object].node, Vec::new());
                self.flow(value, result);
            } else if slot.setter.is_some() {
                self.add(result, Item::Primitives(Kinds::UNDEFINED));
            }
        }
    }

    fn store(&mut self, object: ObjectId, field: Field, value: Node) {
        let lookup = self.lookup(object, None, field).filter(|_| field != Field::Any);
        let field = match (self.objects[object].shape, field, lookup) {
            (Shape::Array(_), Field::Name(Atom::LENGTH), _) => {
                self.add_use(value, Use::Convert);
                return self.shuffle(object, true);
            }
            (Shape::Array(known), Field::Index(index), _) if index < known => field,
            (Shape::Array(_), _, Some(_)) => {
                self.shuffle(object, true);
                Field::Element
            }
            (Shape::TypedArray, Field::Index(_), _) => return self.add_use(value, Use::Convert),
            (Shape::TypedArray, Field::Element, _) => {
                // Under a key such as `true`, it keeps a value as any object does.
                let unconverted = self.filtered(value, Kinds::ANY - Kinds::NUMBER - Kinds::UNDEFINED);
                return self.add_use(unconverted, Use::Spoil(object));
            }
            (Shape::Plain | Shape::Instance(_) | Shape::Class(_), _, Some(lookup)) => {
                for setter in lookup.slots.iter().filter_map(|slot| slot.setter) {
                    self.invoke(self.objects[setter].node, self.objects[object].node, vec![value]);
                }
                if matches!(field, Field::Index(_)) { Field::Element } else { field }
            }
            _ => {
                self.escape(object);
                return self.add_use(value, Use::Escape);
            }
        };
        let slot = self.slot(object, field);
        slot.mutated = true;
        let values = slot.values;
        self.flow(value, values);
    }

    /// After this, any element of an array may be at any position.
    pub fn shuffle(&mut self, array: ObjectId, leaves_holes: bool) {
        let Shape::Array(known) = self.objects[array].shape else { return };
        let elements = self.elements(array);
        if leaves_holes {
            self.add(elements, Item::Primitives(HOLE));
        }
        if self.first_time(SHUFFLED, array, array) {
            for index in 0..known {
                let slot = self.slot(array, Field::Index(index));
                slot.mutated = true;
                let position = slot.values;
                self.flow(elements, position);
            }
        }
    }

    pub fn append(&mut self, array: ObjectId, value: Node) {
        let elements = self.elements(array);
        self.flow(value, elements);
    }

    pub fn access_primitives(&mut self, action: Use, kinds: Kinds) {
        let has_properties = kinds.intersects(Kinds::ANY - Kinds::NULLISH);
        let is_string = (kinds - Kinds::NULLISH) == Kinds::STRING;
        match action {
            Use::Load { field: Field::Name(Atom::LENGTH), start: None, result } if is_string => {
                self.add(result, Item::Primitives(Kinds::INT32))
            }
            Use::Load { field: Field::Index(_) | Field::Element, start: None, result } if is_string => {
                self.add(result, Item::Primitives(Kinds::STRING | Kinds::UNDEFINED));
            }
            Use::Load { result, start, .. } if has_properties || start.is_some() => {
                start.into_iter().for_each(|start| self.escape(start));
                self.add_unknown(result);
            }
            Use::Key { object, other, stores } => {
                let strings = Kinds::STRING | Kinds::SYMBOL;
                for (field, _) in [(Field::Any, strings), (Field::Element, !strings)]
                    .into_iter()
                    .filter(|&(_, keys)| kinds.intersects(keys))
                {
                    self.access(object, field, other, stores);
                }
            }
            Use::Iterate(position, result) if has_properties => {
                if is_string {
                    self.add(
                        result,
                        Item::Primitives(Kinds::STRING | position.map_or(Kinds::empty(), |_| Kinds::UNDEFINED)),
                    );
                } else {
                    self.add_unknown(result);
                }
            }
            Use::Flatten(result) => self.add(result, Item::Primitives(kinds - HOLE)),
            Use::SpreadInto(copy) if kinds.contains(Kinds::STRING) => {
                let elements = self.elements(copy);
                self.add(elements, Item::Primitives(Kinds::STRING));
            }
            Use::Enumerate(result) => self.add(result, Item::Primitives(kinds & Kinds::STRING)),
            _ => {}
        }
    }

    pub fn access(&mut self, object: Node, field: Field, other: Node, stores: bool) {
        self.add_use(
            object,
            if stores { Use::Store { field, value: other } } else { Use::Load { field, start: None, result: other } },
        );
    }

    pub fn access_object(&mut self, action: Use, object: ObjectId) {
        let shape = self.objects[object].shape;
        match (action, shape) {
            (Use::Load { field, start, result }, _) => self.load(object, start, field, result),
            (Use::Define { field, value }, Shape::Instance(_)) => {
                let values = self.slot(object, field).values;
                self.flow(value, values);
            }
            (Use::Store { field, value } | Use::Define { field, value }, _) => self.store(object, field, value),
            (Use::Append(value), Shape::Array(_)) => self.append(object, value),
            (Use::Append(value), _) => self.store(object, Field::Any, value),
            (Use::Key { object: holder, other, stores }, _) => {
                self.convert(object);
                self.access(holder, Field::Any, other, stores);
            }
            (Use::Convert, _) => self.convert(object),
            (Use::Serialize, _) => self.serialize(object),
            (Use::Iterate(position, result), _) => self.iterate(object, position, result),
            (Use::Flatten(result), Shape::Array(_)) => {
                let elements = self.elements(object);
                self.add_use(elements, Use::Flow(result, Kinds::ANY));
            }
            (Use::Flatten(result), _) => self.add(result, Item::Object(object)),
            (Use::SpreadInto(copy), Shape::Plain | Shape::Instance(_)) => self.copy(object, copy),
            (Use::SpreadInto(copy), _) => [object, copy].into_iter().for_each(|object| self.escape(object)),
            (Use::Enumerate(result), Shape::Plain | Shape::Instance(_)) => {
                let all = self.slot(object, Field::Any).values;
                self.flow(all, result);
            }
            (Use::Enumerate(result), _) => {
                self.escape(object);
                self.add_unknown(result);
            }
            (Use::Instanceof(_), Shape::Class(_)) => {}
            (Use::Instanceof(left), _) => {
                self.escape(object);
                self.add_use(left, Use::Escape);
            }
            _ => unreachable!("the solver applies the other uses"),
        }
    }

    fn copy(&mut self, object: ObjectId, copy: ObjectId) {
        if self.first_time(COPIED, object, copy) {
            self.objects[object].copies.push(copy);
            for field in self.objects[object]
                .fields
                .clone()
                .into_iter()
                .filter(|field| matches!(field, Field::Name(_) | Field::Element))
            {
                let (from, to) = (self.slot(object, field).values, self.slot(copy, field).values);
                self.flow(from, to);
            }
        }
    }

    /// Calls a method of the object if it has one, and returns the result. The standard one must be harmless.
    fn call_if_present(&mut self, object: ObjectId, name: &str, args: Vec<Node>) -> Option<Node> {
        let (field, callee) = (Field::Name(self.program.atoms.find(name)?), self.node());
        let mut next = Some(object);
        while let Some(holder) = next {
            let slot = *self.slot(holder, field);
            self.flow(slot.values, callee);
            slot.getter.into_iter().for_each(|_| self.escape(object));
            next = self.objects[holder].prototype;
        }
        Some(self.invoke(callee, self.objects[object].node, args))
    }

    fn convert(&mut self, object: ObjectId) {
        if !self.first_time(CONVERTED, object, object) {
            return;
        }
        match self.objects[object].shape {
            Shape::Plain | Shape::Instance(_) => {
                ["valueOf", "toString"].into_iter().for_each(|name| _ = self.call_if_present(object, name, Vec::new()))
            }
            Shape::Array(_) => {
                let elements = self.elements(object);
                self.add_use(elements, Use::Convert);
            }
            // The text of a function can be run elsewhere.
            _ => self.escape(object),
        }
    }

    fn serialize(&mut self, object: ObjectId) {
        if !self.first_time(SERIALIZED, object, object) {
            return;
        }
        let contents = match self.objects[object].shape {
            Shape::Plain | Shape::Instance(_) => {
                let key = self.primitives(Kinds::STRING);
                self.call_if_present(object, "toJSON", vec![key])
                    .into_iter()
                    .for_each(|result| self.add_use(result, Use::Serialize));
                self.slot(object, Field::Any).values
            }
            Shape::Array(_) => self.elements(object),
            _ => return self.escape(object),
        };
        self.add_use(contents, Use::Serialize);
    }

    fn iterate(&mut self, object: ObjectId, position: Option<u8>, result: Node) {
        let items = match (self.objects[object].shape, position) {
            (Shape::Array(_), Some(index)) => return self.load(object, None, Field::Index(index), result),
            (Shape::Array(_) | Shape::Set | Shape::Iterator, _) => self.elements(object),
            (Shape::TypedArray, _) => self.primitives(Kinds::NUMBER),
            (Shape::Map, _) => {
                let (keys, values) = (self.slot(object, Field::Key).values, self.elements(object));
                self.entries_of(object, keys, values)
            }
            _ => {
                self.escape(object);
                self.unknown()
            }
        };
        self.add_use(items, Use::Flow(result, Kinds::ANY));
        self.add(result, Item::Primitives(position.map_or(Kinds::empty(), |_| Kinds::UNDEFINED)));
    }

    /// A place that holds the pairs that iterating over a collection gives. They are kept with the collection.
    pub fn entries_of(&mut self, collection: ObjectId, keys: Node, values: Node) -> Node {
        let is_new = !self.slots.contains_key(&(collection, Field::Any));
        let pairs = self.slot(collection, Field::Any).values;
        if is_new {
            let pair = self.tuple(&[keys, values]);
            self.add(pairs, Item::Object(pair));
        }
        pairs
    }

    pub fn tuple(&mut self, items: &[Node]) -> ObjectId {
        let tuple = self.allocate(Shape::Array(items.len() as u8));
        for (index, &item) in (0..).zip(items) {
            let position = self.slot(tuple, Field::Index(index)).values;
            self.add_use(item, Use::Flow(position, Kinds::ANY));
        }
        tuple
    }
}
