//! Finding, reading and writing the properties of abstract objects.

use burnish_ir::*;
use smallvec::SmallVec;

use super::calls::KEPT_ARGUMENTS;
use super::graph::*;
use super::values::Constant;
use crate::builtins::Builtin;
use crate::effects::{EffectModel, is_inherited};
use crate::scopes::{is_constructor, is_numeric};

/// An index that no array tracks separately, so a store to it stands for one under any number.
pub const FAR_INDEX: Field = Field::Index(u8::MAX);

/// The properties that functions have or inherit, beside those of all objects.
const OF_FUNCTIONS: [&str; 8] = ["apply", "arguments", "bind", "call", "caller", "length", "name", "prototype"];

/// Where a property may be found.
#[derive(Default)]
pub struct Lookup {
    pub slots: SmallVec<[Slot; 3]>,
    /// What a load gives beside the contents of the slots.
    pub also: Kinds,
    /// A built-in, or the outside world, that a load may also give.
    pub standard: Option<Node>,
    /// The access may not be plain: it may fail a private name's check, or meet a standard accessor or a read-only
    /// property.
    pub is_uncertain: bool,
    /// An object on the way may refuse a store.
    pub is_locked: bool,
}

impl Lookup {
    pub fn has_accessor(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_accessor())
    }

    fn always_runs_setter(&self) -> bool {
        let [before @ .., last] = &self.slots[..] else { return false };
        last.definite && last.setter.is_some() && before.iter().all(|slot| !slot.mutated)
    }

    /// Whether a load gives just what the slots hold, or `also`.
    pub fn is_data(&self) -> bool {
        !self.has_accessor() && self.standard.is_none() && !self.is_uncertain
    }

    /// Whether a store surely makes or changes an own data property.
    pub fn takes_stores(&self) -> bool {
        !self.has_accessor()
            && !self.is_uncertain
            && !self.is_locked
            && self.slots.iter().all(|it| !it.may_be_read_only)
    }
}

impl Heap<'_> {
    pub fn field_named(&self, name: Atom) -> Field {
        if is_numeric(&self.program.atoms[name]) { Field::Element } else { Field::Name(name) }
    }

    pub fn field_spelt(&mut self, text: &str) -> Field {
        match self.program.atoms.find(text) {
            Some(name) => self.field_named(name),
            None if is_numeric(text) => Field::Element,
            None => {
                let constant = self.intern(Constant::Value(text.into()));
                self.constants.spellings.entry(constant).or_insert_with(|| text.into());
                Field::Text(constant)
            }
        }
    }

    pub fn field_of(&self, key: Key) -> Field {
        match key {
            Key::Name(name) => self.field_named(name),
            Key::Private(name) => Field::Private(name),
            Key::Computed(_) => Field::Any,
        }
    }

    /// The field that a member of a class or a literal surely has, in a function's code.
    pub fn declared_field(&self, function: FuncId, key: Key) -> Option<Field> {
        let Key::Computed(key) = key else { return Some(self.field_of(key)) };
        let model = EffectModel::new(self.program, self.facts, function);
        let Expr::Member(Member { object, key: Key::Name(name) }) = model.function[key] else { return None };
        (model.builtin(object) == Some(Builtin::SYMBOL) && &self.program.atoms[name] == "iterator")
            .then_some(Field::Symbol(WellKnown::Iterator))
    }

    /// Gives a new literal a getter or a setter.
    pub fn define_accessor(&mut self, object: ObjectId, field: Field, accessor: FuncId) {
        let (function, kind) = (self.state(accessor).object, self.program.functions[accessor].kind);
        self.objects[object].marks |= Marks::HAS_ACCESSOR;
        let slot = self.slot(object, field);
        slot.definite = true;
        *if kind == FunctionKind::Getter { &mut slot.getter } else { &mut slot.setter } = Some(function);
    }

    pub fn spelling(&self, field: Field) -> &str {
        match field {
            Field::Name(name) => &self.program.atoms[name],
            Field::Text(text) => &self.constants.spellings[&text],
            _ => "",
        }
    }

    /// The fields that a key may name.
    pub fn fields_for(&mut self, key: Item) -> SmallVec<[Field; 2]> {
        let Item::Constant(constant) = key else {
            let (kinds, texts) = (self.kinds_of(key), Kinds::STRING | Kinds::SYMBOL | Kinds::ANY_OBJECT);
            let fields = [(Field::Any, texts), (Field::Element, Kinds::ANY - texts)];
            return fields.into_iter().filter(|&(_, keys)| kinds.intersects(keys)).map(|(field, _)| field).collect();
        };
        if let Some(&known) = self.constants.fields.get(&constant) {
            return SmallVec::from_elem(known, 1);
        }
        let field = match self.constants.get(constant).clone() {
            Constant::Symbol(symbol) => Field::Symbol(symbol),
            Constant::Unique(_) => Field::Unique(constant),
            Constant::UninheritedText => Field::Any,
            Constant::Value(Value::String(text)) => text.to_utf8().map_or(Field::Any, |text| self.field_spelt(&text)),
            Constant::Value(number) => index_field(&number),
        };
        self.constants.fields.insert(constant, field);
        SmallVec::from_elem(field, 1)
    }

    pub fn use_key(&mut self, object: Node, keyed: Keyed, key: Item) {
        if let Item::Object(key) = key {
            self.add_use(self.objects[key].node, Use::Convert);
        }
        // A BigInt may spell a name that no number does.
        let is_number = Kinds::NUMBER.contains(self.kinds_of(key));
        let is_followed = matches!(keyed, Keyed::Load(_) | Keyed::Store(_) | Keyed::Call(_));
        for field in self.fields_for(key) {
            let field = if is_followed && self.is_uninherited_text(key) { Field::Uninherited } else { field };
            let action = match keyed {
                Keyed::Load(result) => Use::Load { field, start: None, result },
                Keyed::LoadFor(receiver, result) => Use::LoadFor { field, receiver, result },
                Keyed::Store(value) if field == Field::Element && is_number => Use::Store { field: FAR_INDEX, value },
                Keyed::Store(value) => Use::Store { field, value },
                Keyed::Describe(descriptor) => Use::Describe(field, descriptor),
                Keyed::Owns(result) => Use::Owns(field, result),
                Keyed::Delete => Use::Delete(field),
                Keyed::Call(call) => Use::Method { call, field, start: None },
            };
            self.add_use(object, action);
        }
    }

    /// Looks `field` up on `object`, or from `start` for `super`. `None` if that is not modelled, so that the object
    /// must escape.
    pub fn lookup(&mut self, object: ObjectId, start: Option<ObjectId>, field: Field) -> Option<Lookup> {
        let (may_inherit, field) = if field == Field::Uninherited { (false, Field::Any) } else { (true, field) };
        let mut lookup = Lookup { is_locked: self.is_marked(object, Marks::LOCKED), ..Lookup::default() };
        let (shape, is_size) = (self.objects[object].shape, self.spelling(field) == "size");
        let has_chain = matches!(shape, Shape::Plain | Shape::Instance | Shape::Class(_) | Shape::Function(_));
        match (shape, field) {
            // Private names are not inherited: a prototype lacks its instances' methods, and a class its parent's
            // members.
            (Shape::Plain, Field::Private(_)) if self.is_marked(object, Marks::OF_CLASS) => return None,
            (Shape::Class(_), Field::Private(_)) if !self.slot(object, field).definite => return None,
            (Shape::Class(_), Field::Name(Atom::NAME)) if start.is_none() && self.has_standard_name(object) => {
                (lookup.also, lookup.is_uncertain) = (Kinds::STRING, true)
            }
            (_, Field::Index(_)) if has_chain => return self.lookup(object, start, Field::Element),
            (_, field) if has_chain && !matches!(field, Field::Any | Field::Key) => {
                return self.lookup_in_chain(start.unwrap_or(object), field, lookup);
            }
            _ if start.is_some() => return None,
            (Shape::Array(_) | Shape::Arguments, Field::Name(Atom::LENGTH)) => lookup.also = Kinds::NUMBER,
            _ if !shape.is_standard() && !self.inherits_standard(shape, field) => return None,
            (Shape::TypedArray, Field::Name(Atom::LENGTH)) => lookup.also = Kinds::NUMBER,
            (Shape::RegExp, _) if self.spelling(field) == "lastIndex" => lookup.also = Kinds::NUMBER,
            (Shape::RegExp, _) if matches!(self.spelling(field), "source" | "flags") => {
                (lookup.also, lookup.is_uncertain) = (Kinds::STRING | Kinds::UNDEFINED, true)
            }
            (Shape::Map | Shape::Set, _) if is_size => lookup.also = Kinds::NUMBER,
            (Shape::Array(known), Field::Index(index)) if index < known => {
                lookup.slots.push(self.observe(object, field))
            }
            (Shape::Arguments, Field::Index(index)) if index < KEPT_ARGUMENTS => {
                lookup.slots.push(self.observe(object, field))
            }
            (Shape::Array(_) | Shape::Arguments, Field::Index(_) | Field::Element) => {
                lookup.slots.push(Slot { mutated: true, ..self.observe(object, Field::Element) });
                lookup.also = Kinds::UNDEFINED;
            }
            // No prototype has an accessor that would get the array, and whatever else the key finds is standard.
            (Shape::Array(_), Field::Any) => {
                lookup.slots.push(Slot { mutated: true, ..self.observe(object, Field::Element) });
                // The only object that an array holds under a name is the `groups` of a match.
                let groups = self.field_spelt("groups");
                if self.slots.get(&(object, groups)).is_some_and(|it| it.definite) {
                    lookup.slots.push(self.observe(object, groups));
                }
                (lookup.standard, lookup.is_uncertain) = (Some(self.unknown()), true);
            }
            (Shape::TypedArray, Field::Index(_) | Field::Element) => lookup.also = Kinds::NUMBER | Kinds::UNDEFINED,
            (Shape::Array(_) | Shape::TypedArray | Shape::Map | Shape::Set, Field::Symbol(WellKnown::Iterator)) => {
                (lookup.standard, lookup.also) = (Some(self.protocol(WellKnown::Iterator)), Kinds::UNDEFINED)
            }
            (Shape::Iterator, Field::Symbol(WellKnown::Iterator)) => {
                lookup.standard = Some(self.standard(Shape::Identity))
            }
            (Shape::Array(_), Field::Name(_)) if self.slots.get(&(object, field)).is_some_and(|it| it.definite) => {
                lookup.slots.push(self.observe(object, field))
            }
            // No prototype has an accessor, and the array has no such property of its own, or it would have escaped.
            (Shape::Array(_), Field::Name(_) | Field::Text(_)) if self.spelling(field) != "__proto__" => {
                lookup.standard = Some(self.standard_member(Builtin::ARRAY_PROTOTYPE, field))
            }
            (Shape::Iterator, Field::Name(_) | Field::Text(_)) if self.spelling(field) == "return" => {
                lookup.also = Kinds::UNDEFINED
            }
            (Shape::Builtin(holder), _) => lookup.standard = Some(self.standard_member(holder, field)),
            (Shape::Protocol(_) | Shape::Identity | Shape::Inherited(..), _) => {
                lookup.standard = Some(self.function_member(field).unwrap_or(self.unknown()))
            }
            // The key may be that of something which every object inherits.
            (Shape::Plain, Field::Any) if self.objects[object].prototype.is_none() && self.list(object) => {
                lookup.slots.push(Slot { mutated: true, ..*self.slot(object, Field::Any) });
                let inherits = may_inherit && !self.is_marked(object, Marks::NULL_PROTOTYPE);
                lookup.standard = inherits.then(|| self.standard(Shape::ObjectMember));
                lookup.also = Kinds::UNDEFINED;
            }
            _ => return None,
        }
        Some(lookup)
    }

    pub fn observe(&mut self, object: ObjectId, field: Field) -> Slot {
        let slot = self.slot(object, field);
        slot.observed = true;
        *slot
    }

    /// Notes that code goes through the keys of an object. Returns whether it has no accessor, and so runs no code.
    pub fn list(&mut self, object: ObjectId) -> bool {
        self.objects[object].marks |= Marks::LISTED;
        !self.is_marked(object, Marks::HAS_ACCESSOR)
    }

    fn lookup_in_chain(&mut self, start: ObjectId, field: Field, mut lookup: Lookup) -> Option<Lookup> {
        let mut next = Some(start);
        while let Some(holder) = next {
            let shape = self.objects[holder].shape;
            if shape.is_standard() {
                return self.lookup_in_iterators(field, lookup).filter(|_| self.inherits_standard(shape, field));
            }
            if matches!(shape, Shape::Function(_) | Shape::Class(_)) && !self.prepare_function_slot(holder, field) {
                return None;
            }
            let slot = self.observe(holder, field);
            // An inherited property changed when the object was given its prototype.
            let has_changed = !slot.definite && self.is_marked(holder, Marks::PROTOTYPE_SET);
            lookup.slots.push(Slot { mutated: slot.mutated || has_changed, ..slot });
            lookup.is_locked |= self.is_marked(holder, Marks::LOCKED);
            if slot.definite {
                return Some(lookup);
            }
            self.objects[holder].marks |= Marks::PROTOTYPE_OBSERVED;
            next = self.objects[holder].prototype;
            if self.is_marked(holder, Marks::NULL_PROTOTYPE) && !matches!(field, Field::Private(_)) {
                return Some(Lookup { also: Kinds::UNDEFINED, ..lookup });
            }
        }
        if let Some(shape) = self.inherited_collection(start) {
            return self.lookup_in_collections(shape, field, lookup);
        }
        match field {
            _ if !self.inherits_standard(self.objects[start].shape, field) => return None,
            Field::Private(_) => lookup.is_uncertain = true,
            // Outside code may have given functions more methods.
            _ if self.objects[start].shape.kinds() == Kinds::FUNCTION => {
                lookup.standard = Some(self.function_member(field)?)
            }
            _ if self.spelling(field) == "hasOwnProperty" => {
                lookup.standard = Some(self.standard_member(Builtin::OBJECT_PROTOTYPE, field))
            }
            Field::Name(Atom::PROTO) => return None,
            _ if is_inherited(self.spelling(field)) => lookup.standard = Some(self.unknown()),
            _ => lookup.also = Kinds::UNDEFINED,
        }
        Some(lookup)
    }

    /// Whether a class has the `name` that the language gave it. That is read-only, so only a member can replace it.
    fn has_standard_name(&mut self, class: ObjectId) -> bool {
        let slot = self.observe(class, Field::Name(Atom::NAME));
        self.add_use(slot.values, Use::EscapeIfAny(class));
        !slot.definite
    }

    /// Sets up what a function or class has from the start. Returns `false` if that is not modelled.
    fn prepare_function_slot(&mut self, holder: ObjectId, field: Field) -> bool {
        let is_definite = self.slot(holder, field).definite;
        match (self.objects[holder].shape, field) {
            (Shape::Function(function), Field::Name(Atom::PROTOTYPE)) if !is_definite => {
                let is_modelled = is_constructor(&self.program.functions[function]);
                if is_modelled {
                    self.supply_prototype(holder);
                }
                is_modelled
            }
            (_, Field::Name(Atom::NAME | Atom::LENGTH | Atom::PROTOTYPE | Atom::ARGUMENTS)) => is_definite,
            _ => is_definite || self.spelling(field) != "caller",
        }
    }

    /// What a function inherits, if that is modelled.
    fn function_member(&mut self, field: Field) -> Option<Node> {
        match (field, self.spelling(field)) {
            (Field::Symbol(WellKnown::HasInstance), _) => Some(self.protocol(WellKnown::HasInstance)),
            (_, "apply" | "bind" | "call") => Some(self.standard_member(Builtin::FUNCTION_PROTOTYPE, field)),
            (_, name) if is_inherited(name) || OF_FUNCTIONS.contains(&name) => None,
            _ => Some(self.unknown()),
        }
    }

    /// Ends a look-up at the prototype of all iterators, which has no `next`, `return` or `throw`.
    fn lookup_in_iterators(&mut self, field: Field, mut lookup: Lookup) -> Option<Lookup> {
        match self.spelling(field) {
            _ if field == Field::Symbol(WellKnown::Iterator) => lookup.standard = Some(self.standard(Shape::Identity)),
            "next" | "return" | "throw" => lookup.also = Kinds::UNDEFINED,
            _ if field == Field::Element => lookup.also = Kinds::UNDEFINED,
            "__proto__" => return None,
            // This is an accessor, but it does not leak its receiver.
            "constructor" => (lookup.standard, lookup.is_uncertain) = (Some(self.unknown()), true),
            _ if !matches!(field, Field::Name(_) | Field::Text(_)) => return None,
            _ => lookup.standard = Some(self.unknown()),
        }
        Some(lookup)
    }

    /// A property of a built-in. One that is newer than ES5 may be missing.
    pub fn standard_member(&mut self, holder: Builtin, field: Field) -> Node {
        let name = self.spelling(field).to_owned();
        let symbol = match (holder.path(), &*name) {
            ("Symbol", "iterator") => Some(WellKnown::Iterator),
            ("Symbol", "hasInstance") => Some(WellKnown::HasInstance),
            _ => None,
        };
        if let Some(symbol) = symbol {
            let constant = self.intern(Constant::Symbol(symbol));
            return self.node_of(Item::Constant(constant));
        }
        if let Some(number) = holder.number(&name) {
            let value = self.literal(&number.value.into());
            return self.or_missing(value, number.may_be_missing);
        }
        let trust = &self.facts.trust;
        let inherited = || {
            let is_forwarder =
                holder.is_function() && matches!(&*name, "apply" | "call") && !self.standards.may_replace_forwarders;
            trust.member(Builtin::FUNCTION_PROTOTYPE, &name).filter(|_| is_forwarder)
        };
        let iterators = || {
            let is_iterator = holder == Builtin::GLOBAL_OBJECT && name == "Iterator" && trust.is_intact(holder, &name);
            is_iterator.then_some(const { Builtin::at("%Iterator%") })
        };
        match trust.member(holder, &name).or_else(inherited).or_else(iterators) {
            Some(member) if member == Builtin::GLOBAL_OBJECT => self.unknown(),
            Some(member) => {
                let value = self.builtin(member);
                self.or_missing(value, member.may_be_missing())
            }
            None => self.unknown(),
        }
    }

    fn or_missing(&mut self, value: Node, may_be_missing: bool) -> Node {
        let missing = self.primitives(Kinds::UNDEFINED);
        if may_be_missing { self.union([value, missing]) } else { value }
    }

    pub fn load(&mut self, object: ObjectId, start: Option<ObjectId>, field: Field, result: Node) {
        self.load_for(object, start, field, self.objects[object].node, result);
    }

    fn load_for(&mut self, object: ObjectId, start: Option<ObjectId>, field: Field, receiver: Node, result: Node) {
        let Some(lookup) = self.lookup(object, start, field) else {
            start.into_iter().chain([object]).for_each(|object| self.escape(object));
            if receiver != self.objects[object].node {
                self.add_use(receiver, Use::Escape);
            }
            return self.add_unknown(result);
        };
        self.add(result, Item::Primitives(lookup.also));
        lookup.standard.into_iter().for_each(|standard| self.flow(standard, result));
        for slot in lookup.slots {
            self.add_use(slot.values, Use::Flow(result, Kinds::ANY));
            if let Some(getter) = slot.getter {
                let value = self.invoke(self.objects[getter].node, receiver, Vec::new());
                self.flow(value, result);
            } else if slot.setter.is_some() {
                self.add(result, Item::Primitives(Kinds::UNDEFINED));
            }
        }
    }

    fn store(&mut self, object: ObjectId, field: Field, value: Node) {
        if let Field::Any | Field::Uninherited = field {
            let keys = if field == Field::Any { self.primitives(Kinds::STRING) } else { self.uninherited_text() };
            return self.store_entry(object, keys, value);
        }
        let is_followed = field != Field::Symbol(WellKnown::HasInstance) && !self.is_inherited_getter(object, field);
        let lookup = self.lookup(object, None, field).filter(|_| is_followed);
        let field = match (self.objects[object].shape, field, lookup) {
            (Shape::Array(_), Field::Name(Atom::LENGTH), _) => {
                self.add_use(value, Use::Convert);
                return self.shuffle(object, true);
            }
            (Shape::Array(known), Field::Index(index), _) if index < known => {
                self.interrupt(object);
                field
            }
            (Shape::Array(_), Field::Index(_) | Field::Element, _) => {
                self.shuffle(object, true);
                Field::Element
            }
            (Shape::RegExp, _, Some(Lookup { is_uncertain: false, .. })) => {
                let others = self.filtered(value, Kinds::ANY - Kinds::NUMBER);
                self.add_use(others, Use::Escape);
                return self.add_use(others, Use::EscapeIfAny(object));
            }
            (Shape::TypedArray, Field::Index(_), _) => return self.add_use(value, Use::Convert),
            (Shape::TypedArray, Field::Element, _) => {
                // Under a key such as `true`, it keeps a value as any object does.
                let unconverted = self.filtered(value, Kinds::ANY - Kinds::NUMBER - Kinds::UNDEFINED);
                return self.add_use(unconverted, Use::EscapeIfAny(object));
            }
            (Shape::Plain | Shape::Instance | Shape::Class(_) | Shape::Function(_), _, Some(lookup)) => {
                for setter in lookup.slots.iter().filter_map(|slot| slot.setter) {
                    self.invoke(self.objects[setter].node, self.objects[object].node, vec![value]);
                }
                // An instance that could come to hide its accessor would escape.
                if self.objects[object].shape == Shape::Instance && lookup.always_runs_setter() {
                    return;
                }
                if matches!(field, Field::Index(_)) { Field::Element } else { field }
            }
            _ => {
                self.escape(object);
                return self.add_use(value, Use::Escape);
            }
        };
        let slot = self.slot(object, field);
        (slot.mutated, slot.is_untimed) = (true, true);
        let values = slot.values;
        self.flow(value, values);
    }

    /// Notes that a property may lack an attribute. If it may be read-only and is inherited, `object` escapes, since a
    /// store to an inheriting object may already have been taken to make an own property.
    pub fn protect(&mut self, object: ObjectId, field: Field, is_read_only: bool) {
        let slot = self.slot(object, field);
        (slot.may_be_special, slot.may_be_read_only) = (true, slot.may_be_read_only || is_read_only);
        let is_missed = is_read_only && slot.observed;
        // Only functions inherit from a function, and they have a `prototype` of their own.
        let is_shadowed =
            field == Field::Name(Atom::PROTOTYPE) && matches!(self.objects[object].shape, Shape::Function(_));
        if is_missed && !is_shadowed && self.is_marked(object, Marks::INHERITED) {
            self.escape(object);
        }
    }

    fn lock(&mut self, object: ObjectId) {
        self.objects[object].marks |= Marks::LOCKED | Marks::LISTED;
        let is_modelled = matches!(self.objects[object].shape, Shape::Plain | Shape::Instance);
        if !is_modelled || self.is_marked(object, Marks::INHERITED) {
            self.escape(object);
        }
    }

    /// After this, any element of an array may be at any position.
    pub fn shuffle(&mut self, array: ObjectId, leaves_holes: bool) {
        let Shape::Array(known) = self.objects[array].shape else { return };
        let elements = self.elements(array);
        if leaves_holes {
            self.add(elements, Item::Primitives(HOLE));
        }
        if self.first_time(Once::Shuffled, array, array) {
            for index in 0..known {
                let slot = self.slot(array, Field::Index(index));
                slot.mutated = true;
                let position = slot.values;
                self.flow(elements, position);
            }
        }
    }

    /// A node that holds a hole if `array` may shrink, for code that relies on a length that it read earlier.
    pub fn vacated(&mut self, array: ObjectId) -> Node {
        self.slot(array, Field::Key).values
    }

    /// Other code runs while the array is being worked on. If that makes it shrink, the work may leave holes.
    pub fn interrupt(&mut self, array: ObjectId) {
        if matches!(self.objects[array].shape, Shape::Array(_)) {
            let (vacated, elements) = (self.vacated(array), self.elements(array));
            self.flow(vacated, elements);
        }
    }

    /// The array may lose elements from either end, which leaves no hole.
    pub fn shrink(&mut self, array: ObjectId) {
        let Shape::Array(known) = self.objects[array].shape else { return };
        self.shuffle(array, false);
        let positions = (0..known).map(Field::Index).chain([Field::Key]);
        for field in positions {
            let values = self.slot(array, field).values;
            self.add(values, Item::Primitives(if field == Field::Key { HOLE } else { Kinds::UNDEFINED }));
        }
    }

    pub fn append(&mut self, array: ObjectId, value: Node) {
        let elements = self.elements(array);
        self.flow(value, elements);
    }

    pub fn access(&mut self, object: Node, field: Field, other: Node, stores: bool) {
        self.add_use(
            object,
            if stores { Use::Store { field, value: other } } else { Use::Load { field, start: None, result: other } },
        );
    }

    pub fn access_primitives(&mut self, action: Use, kinds: Kinds) {
        let has_properties = kinds.intersects(Kinds::ANY - Kinds::NULLISH);
        let is_string = (kinds - Kinds::NULLISH) == Kinds::STRING;
        match action {
            Use::Load { field: Field::Name(Atom::LENGTH), start: None, result } if is_string => {
                self.add(result, Item::Primitives(Kinds::INT32))
            }
            Use::Store { value, .. } | Use::Define { value, .. } | Use::StoreWithin(value) | Use::Append(value)
                if has_properties && !self.standards.primitives =>
            {
                self.add_use(value, Use::Escape)
            }
            Use::Load { result, start: None, .. }
            | Use::LoadWithin(result)
            | Use::Argument(_, result)
            | Use::Iterate(_, result)
                if has_properties && !self.standards.strings =>
            {
                self.add_unknown(result)
            }
            Use::Load { field: Field::Index(_) | Field::Element, start: None, result }
            | Use::LoadWithin(result)
            | Use::Argument(_, result)
                if has_properties =>
            {
                self.add(result, Item::Primitives(Kinds::UNDEFINED));
                if kinds.contains(Kinds::STRING) {
                    self.add_characters(result);
                }
            }
            Use::Load { result, start, .. } if has_properties || start.is_some() => {
                start.into_iter().for_each(|start| self.escape(start));
                self.add_unknown(result);
            }
            Use::Iterate(position, result) if is_string => {
                self.add(result, Item::Primitives(position.map_or(Kinds::empty(), |_| Kinds::UNDEFINED)));
                self.add_characters(result);
            }
            Use::Iterate(_, result) if has_properties => self.add_unknown(result),
            Use::Flatten(result) => self.add(result, Item::Primitives(kinds - HOLE)),
            Use::SpreadInto(copy) if kinds.contains(Kinds::STRING) => {
                let elements = self.elements(copy);
                self.add(elements, Item::Primitives(Kinds::STRING));
            }
            Use::Enumerate(result) => self.add(result, Item::Primitives(kinds & Kinds::STRING)),
            Use::Keys(_, result) if has_properties => self.add(result, Item::Primitives(Kinds::STRING)),
            Use::Owns(_, result) => self.add(result, Item::Primitives(Kinds::BOOLEAN)),
            Use::Delegate(outer, result) if is_string && self.standards.strings => {
                let items = self.elements(outer);
                self.add_characters(items);
                self.add(result, Item::Primitives(Kinds::UNDEFINED));
            }
            Use::Delegate(outer, result) | Use::Drain(outer, result) if has_properties => {
                self.drain(self.outside, outer, result)
            }
            _ => {}
        }
    }

    pub fn access_object(&mut self, action: Use, object: ObjectId) {
        match (action, self.objects[object].shape) {
            (Use::Define { .. }, Shape::Instance) => {}
            (Use::Store { field, .. } | Use::Define { field, .. } | Use::Describe(field, _), _) => {
                self.note_write(object, field)
            }
            (Use::StoreWithin(_), _) | (Use::Append(_), Shape::Array(_)) => self.note_write(object, Field::Element),
            _ => {}
        }
        match (action, self.objects[object].shape) {
            (Use::Load { field, start, result }, _) => self.load(object, start, field, result),
            (Use::LoadFor { field, receiver, result }, _) => self.load_for(object, None, field, receiver, result),
            (Use::LoadWithin(result) | Use::Flatten(result), Shape::Array(_)) => {
                let sources = [self.elements(object), self.vacated(object)];
                sources.into_iter().for_each(|source| self.add_use(source, Use::Flow(result, Kinds::ANY)));
            }
            (Use::LoadWithin(result), Shape::TypedArray) => self.add(result, Item::Primitives(Kinds::NUMBER)),
            (Use::LoadWithin(result), _) => self.load(object, None, Field::Element, result),
            (Use::Flatten(result), _) => self.add(result, Item::Object(object)),
            (Use::Argument(index, result), _) => self.listed_argument(object, index, result),
            (Use::Define { is_last: false, .. }, Shape::Instance) => {}
            (Use::Define { field, value, .. }, Shape::Instance) => {
                let values = self.slot(object, field).values;
                self.flow(value, values);
            }
            (Use::Store { field, value } | Use::Define { field, value, .. }, _) => self.store(object, field, value),
            (Use::StoreWithin(value), Shape::Array(_)) => {
                self.shuffle(object, false);
                self.interrupt(object);
                self.append(object, value);
            }
            (Use::StoreWithin(value), _) => self.store(object, Field::Element, value),
            (Use::Append(value), Shape::Array(_)) => self.append(object, value),
            (Use::Append(value), _) => {
                self.note_write(object, Field::Any);
                self.store(object, Field::Any, value);
            }
            (Use::Describe(field, descriptor), _) => {
                self.describe(object, if let Field::Index(_) = field { Field::Element } else { field }, descriptor)
            }
            (Use::Lock, _) => self.lock(object),
            (Use::List, _) => {
                self.inspect(object);
                self.list_inherited(object);
            }
            (Use::Keys(inherits, result), _) => self.list_keys(object, inherits, result),
            (Use::Owns(field, result), _) => self.owns(object, field, result),
            (Use::Delete(Field::Any), _) => self.delete_entry(object),
            (Use::Delete(field), _) => self.delete(object, field),
            (Use::Delegate(outer, result), _) => self.delegate_to(object, outer, result),
            (Use::Drain(outer, result), _) => self.drain(object, outer, result),
            (Use::Receive(method, result), _) => self.receive(object, method, result),
            (Use::Convert, _) => self.convert(object),
            (Use::Serialize, _) => self.serialize(object),
            (Use::Iterate(position, result), _) => self.iterate(object, position, result),
            (Use::SpreadInto(copy), _) => self.copy(object, copy),
            (Use::Enumerate(result), _) => self.enumerate(object, result),
            _ => unreachable!("the solver applies the other uses"),
        }
    }

    /// Notes that code tests which properties `object` has or inherits. A function that is no constructor escapes,
    /// since such a test could tell it from a plain function.
    pub fn inspect(&mut self, object: ObjectId) {
        self.objects[object].marks |= Marks::PROTOTYPE_OBSERVED;
        if matches!(self.objects[object].shape, Shape::Function(id) if !is_constructor(&self.program.functions[id])) {
            self.escape(object);
        }
    }

    fn list_inherited(&mut self, object: ObjectId) {
        let mut next = Some(object);
        while let Some(holder) = next {
            self.objects[holder].marks |= Marks::LISTED | Marks::PROTOTYPE_OBSERVED;
            next = self.objects[holder].prototype;
        }
    }
}

/// The field that a number names.
pub fn index_field(number: &Value) -> Field {
    number.as_int32().and_then(|index| u8::try_from(index).ok()).map_or(Field::Element, Field::Index)
}
