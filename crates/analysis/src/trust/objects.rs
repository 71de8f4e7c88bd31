//! The file's own objects: one abstract object for each allocation site, with a node for each property.
//!
//! An object that escapes is still followed. What it holds escapes too, and its properties may then hold anything.

use burnish_ir::{Atom, FuncId, FunctionFlags, IdVec, define_id};
use rustc_hash::FxHashMap;

use super::calls::{CallId, SignatureId};
use super::graph::{Graph, Node, Operand, Use};
use super::keys::{Field, NameId};
use super::marks::{Flags, Holders, Marks};
use crate::builtins::{Builtin, Operation};

/// The methods that the language calls implicitly. Those calls are not followed, so an object with one escapes.
const HOOKS: [&str; 5] = ["toJSON", "toLocaleString", "toString", "valueOf", "@@toPrimitive"];

define_id! {
    /// An element of a points-to set: an abstract object, or the name of a built-in's member.
    pub ItemId;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Name(NameId, Source),
    /// An object that is made by a literal, by `new` or by `Object.create`, or is a function's `prototype`.
    Plain,
    /// An array, a map, a set or an iterator, with this prototype. All that it holds counts as its elements.
    Collection(Builtin),
    RegExp,
    /// A function or a class.
    Function(SignatureId),
    /// What this call of `bind` gives.
    Bound(CallId),
    Native(Operation),
    /// The properties that the file stores on this built-in.
    Holder(Builtin),
}

/// How the file gets a name as a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Source {
    /// The name stands in the code, as in `"push"`.
    Written,
    /// The name comes from listing the keys of one of the file's objects, as `for`-`in` does.
    Listed,
}

#[derive(Clone, Copy)]
pub enum Access {
    /// Reads into this node.
    Load(Node),
    /// Writes the values of this node, or deletes.
    Store(Node),
}

pub struct Item {
    pub kind: Kind,
    pub has_escaped: bool,
    /// How many leading elements of an array have a node of their own.
    pub positions: u8,
    fields: Vec<(Field, Node)>,
    /// The objects that it inherits from, or has been given the properties of.
    pub parent: Option<Node>,
    /// The object has a parent in place of the standard prototype of its kind.
    pub is_derived: bool,
    heirs: Vec<ItemId>,
    /// What a load under an unknown key gives, and what a store under one has put there.
    all: Option<Node>,
    any: Option<Node>,
    keys: Option<Node>,
}

#[derive(Default)]
pub struct Objects {
    pub items: IdVec<ItemId, Item>,
    /// The objects that have escaped, and whose contents have yet to.
    pub escaping: Vec<ItemId>,
    slots: FxHashMap<(ItemId, Field), Node>,
    /// The items of the kinds that have only one.
    singletons: FxHashMap<Kind, ItemId>,
    /// What the file stores on any standard prototype, for all objects to inherit.
    installed: FxHashMap<Field, Node>,
}

impl Kind {
    /// The standard object that an item of this kind inherits from.
    pub fn prototype(self) -> Builtin {
        match self {
            Self::Name(..) => Builtin::STRING_PROTOTYPE,
            Self::Plain => Builtin::OBJECT_PROTOTYPE,
            Self::Collection(prototype) => prototype,
            Self::RegExp => Builtin::REGEXP_PROTOTYPE,
            Self::Function(_) | Self::Bound(_) | Self::Native(_) => Builtin::FUNCTION_PROTOTYPE,
            Self::Holder(holder) => holder.parent().unwrap_or(holder),
        }
    }
}

impl<'a> Graph<'a> {
    pub fn allocate(&mut self, kind: Kind) -> ItemId {
        self.objects.items.push(Item {
            kind,
            has_escaped: false,
            positions: 0,
            fields: Vec::new(),
            parent: None,
            is_derived: false,
            heirs: Vec::new(),
            all: None,
            any: None,
            keys: None,
        })
    }

    pub fn singleton(&mut self, kind: Kind) -> ItemId {
        self.objects.singletons.get(&kind).copied().unwrap_or_else(|| {
            let item = self.allocate(kind);
            self.objects.singletons.insert(kind, item);
            item
        })
    }

    pub fn kind(&self, item: ItemId) -> Kind {
        self.objects.items[item].kind
    }

    pub fn is_callable(&self, item: ItemId) -> bool {
        matches!(self.kind(item), Kind::Function(_) | Kind::Bound(_))
    }

    /// All that a load of a property may give, inherited or not.
    pub fn slot(&mut self, item: ItemId, field: Field) -> Node {
        if let Some(&known) = self.objects.slots.get(&(item, field)) {
            return known;
        }
        let slot = self.add_slot(item, field);
        let Item { kind, parent, is_derived, .. } = self.objects.items[item];
        if let (Kind::Function(signature), Field::Name(name)) = (kind, field)
            && name == Atom::PROTOTYPE.into()
        {
            let is_generator = |id: FuncId| self.program.functions[id].is(FunctionFlags::GENERATOR);
            let makes_generators = self.calls.signatures[signature].function.is_some_and(is_generator);
            let prototype = self.allocate(if makes_generators {
                Kind::Collection(Builtin::ARRAY_ITERATOR_PROTOTYPE)
            } else {
                Kind::Plain
            });
            self.define(prototype, Field::Name(Atom::CONSTRUCTOR.into()), item.into());
            self.add_item(slot, prototype);
            return slot;
        }
        parent.into_iter().for_each(|parent| self.add_use(parent, Use::Access(field, Access::Load(slot))));
        if !is_derived {
            self.inherit_standard(kind, field, slot);
        }
        slot
    }

    /// Adds what the file installs under a key on any standard prototype.
    pub fn inherit_installed(&mut self, field: Field, to: Node) {
        for key in [field, Field::Any] {
            self.objects.installed.get(&key).copied().into_iter().for_each(|values| self.flow(values, to));
        }
    }

    /// Lets all objects inherit these values.
    pub fn install(&mut self, field: Field, value: Node) {
        let installed = self.objects.installed.get(&field).copied().unwrap_or_else(|| {
            let installed = self.node();
            self.objects.installed.insert(field, installed);
            let fields = self.objects.items.values().flat_map(|item| &item.fields);
            let slots: Vec<Node> = fields.filter(|it| it.0 == field || field == Field::Any).map(|it| it.1).collect();
            slots.into_iter().for_each(|slot| self.flow(installed, slot));
            installed
        });
        self.flow(if field == Field::Any { Operand::Unknown } else { value.into() }, installed);
    }

    /// Gives an object a property from the start, which hides any that it would inherit.
    pub fn define(&mut self, item: ItemId, field: Field, value: Operand<'a>) {
        let slot = self.objects.slots.get(&(item, field)).copied().unwrap_or_else(|| self.add_slot(item, field));
        self.flow(value, slot);
    }

    fn add_slot(&mut self, item: ItemId, field: Field) -> Node {
        let slot = self.node();
        self.objects.slots.insert((item, field), slot);
        self.objects.items[item].fields.push((field, slot));
        let Item { all, any, keys, has_escaped, .. } = self.objects.items[item];
        all.into_iter().filter(|_| !field.leads_to_builtin()).for_each(|all| self.flow(slot, all));
        any.into_iter().filter(|_| !field.leads_to_builtin()).for_each(|any| self.flow(any, slot));
        keys.into_iter().for_each(|keys| self.add_key(keys, field));
        if has_escaped {
            self.escape_slot(field, slot);
        } else if matches!(field, Field::Name(name) if HOOKS.contains(&&self.names[name])) {
            self.add_use(slot, Use::Hook(item));
        }
        slot
    }

    /// The properties that an unknown key may name.
    fn plain_slots(&self, item: ItemId) -> Vec<Node> {
        self.objects.items[item]
            .fields
            .iter()
            .filter(|(field, _)| !field.leads_to_builtin())
            .map(|&(_, slot)| slot)
            .collect()
    }

    /// What a load under an unknown key gives.
    fn all(&mut self, item: ItemId) -> Node {
        self.objects.items[item].all.unwrap_or_else(|| {
            self.slot(item, Field::Index);
            let all = self.node();
            self.objects.items[item].all = Some(all);
            self.plain_slots(item).into_iter().for_each(|slot| self.flow(slot, all));
            let parent = self.objects.items[item].parent;
            parent.into_iter().for_each(|parent| self.add_use(parent, Use::Access(Field::Any, Access::Load(all))));
            all
        })
    }

    /// What stores under unknown keys have put in an object.
    fn any(&mut self, item: ItemId) -> Node {
        self.objects.items[item].any.unwrap_or_else(|| {
            self.slot(item, Field::Index);
            let any = self.node();
            self.objects.items[item].any = Some(any);
            self.plain_slots(item).into_iter().for_each(|slot| self.flow(any, slot));
            self.objects.items[item].keys.into_iter().for_each(|keys| self.add_marks(keys, Flags::UNKNOWN));
            self.add_use(any, Use::Hook(item));
            any
        })
    }

    pub fn access_item(&mut self, item: ItemId, field: Field, access: Access) {
        let kind = self.kind(item);
        let is_collection = matches!(kind, Kind::Collection(_));
        if let (Kind::Native(_), Access::Store(value)) = (kind, access) {
            self.write_on_function(field);
            self.escape(value);
            // One item stands for many functions, and all of them would seem to have an unknown `call`.
            if !matches!(field, Field::Name(name) if self.names.is_standard_key(name)) {
                let any = self.any(item);
                return self.add_use(value, Use::FlowItems(any));
            }
        }
        match (kind, field, access) {
            (Kind::Name(..), _, Access::Load(result)) => self.load_from_marks(Flags::OTHER_NAME.into(), field, result),
            (Kind::Name(..), ..) => {}
            (_, Field::At(position), Access::Load(_)) if position >= self.objects.items[item].positions => {
                self.access_item(item, Field::Index, access)
            }
            (Kind::Collection(Builtin::SET_PROTOTYPE), Field::Key, _) => self.access_item(item, Field::Index, access),
            (_, Field::Index | Field::At(_), Access::Store(value)) => {
                self.shuffle(item);
                let elements = self.slot(item, Field::Index);
                self.flow(value, elements);
            }
            (_, Field::Name(name), Access::Load(result)) if name == Atom::PROTO.into() => {
                self.parent_of_item(item, true, result)
            }
            (_, Field::Name(name), Access::Store(parent)) if name == Atom::PROTO.into() => {
                self.inherit(item, parent.into())
            }
            (_, Field::Name(name), Access::Load(result)) if is_collection && name == Atom::LENGTH.into() => {
                self.add_marks(result, Flags::NUMBER)
            }
            // The file's own properties of a collection count as elements, and its standard methods as none.
            (Kind::Collection(_), Field::Any | Field::Other, _) => self.access_item(item, Field::Index, access),
            (Kind::Collection(_), Field::Name(name), Access::Load(result)) if !self.names.is_standard_key(name) => {
                self.access_item(item, Field::Index, access);
                self.add_marks(result, Flags::UNKNOWN);
            }
            (Kind::Collection(_), Field::Name(name), Access::Store(value)) => {
                let key = if self.names.is_standard_key(name) { field } else { Field::Index };
                let slot = self.slot(item, key);
                self.flow(value, slot);
                self.add_use(value, Use::Hook(item));
                // Methods such as `map` ask `constructor` for the class of their results.
                if name == Atom::CONSTRUCTOR.into() {
                    self.escape_item(item);
                }
            }
            (_, Field::Any | Field::Other, Access::Load(result)) => {
                let all = self.all(item);
                self.flow(all, result);
            }
            (_, Field::Any | Field::Other, Access::Store(value)) => {
                let any = self.any(item);
                self.flow(value, any);
            }
            (_, _, Access::Load(result)) => {
                let slot = self.slot(item, field);
                self.flow(slot, result);
                self.tentative.extend((field == Field::Name(Atom::CONSTRUCTOR.into())).then_some(result));
            }
            (_, _, Access::Store(value)) => {
                let slot = self.slot(item, field);
                self.flow(value, slot);
            }
        }
    }

    /// The value of `object[key]`.
    pub fn load(&mut self, object: impl Into<Operand<'a>>, key: Operand<'a>) -> Node {
        let result = self.node();
        self.access(object.into(), key, Access::Load(result));
        result
    }

    pub fn load_field(&mut self, object: impl Into<Operand<'a>>, field: Field) -> Node {
        self.derived(object, |result| Use::Access(field, Access::Load(result)))
    }

    pub fn load_named(&mut self, object: impl Into<Operand<'a>>, name: &str) -> Node {
        let name = self.names.intern(name);
        self.load_field(object, Field::Name(name))
    }

    /// Does `object[key] = value`.
    pub fn store(&mut self, object: impl Into<Operand<'a>>, key: Operand<'a>, value: impl Into<Operand<'a>>) {
        let value = self.node_of(value);
        self.access(object.into(), key, Access::Store(value));
    }

    pub fn access(&mut self, object: Operand<'a>, key: Operand<'a>, access: Access) {
        let field = match key {
            Operand::Name(name) => self.names.field(name),
            Operand::Text(text) => {
                let name = self.names.intern(&String::from_utf16_lossy(text.units()));
                self.names.field(name)
            }
            Operand::Number | Operand::Nullish => Field::Index,
            Operand::Field(field) => field,
            Operand::Unknown => Field::Any,
            Operand::Symbol(key) => {
                let object = self.node_of(object);
                return self.add_use(key, Use::Key(object, access));
            }
            Operand::Node(_) | Operand::Item(_) => {
                let object = self.node_of(object);
                self.apply(key, Use::Key(object, access));
                // Any computed key may be `undefined`, which is not followed.
                return self.add_use(object, Use::Access(Field::Index, access));
            }
        };
        self.apply(object, Use::Access(field, access));
    }

    pub fn use_item_as_key(&mut self, key: ItemId, object: Node, access: Access) {
        match self.kind(key) {
            Kind::Name(name, Source::Listed) if let Access::Store(value) = access => {
                self.add_use(object, Use::CopyMember(name, value))
            }
            Kind::Name(name, _) => self.add_use(object, Use::Access(Field::Name(name), access)),
            kind => {
                self.add_use(object, Use::Access(Field::Any, access));
                // An array of one string is that string as a key.
                if matches!(kind, Kind::Collection(_)) && self.calls.first_time(key, object) {
                    let elements = self.slot(key, Field::Index);
                    self.add_use(elements, Use::Key(object, access));
                }
            }
        }
    }

    pub fn use_marks_as_key(&mut self, marks: Marks, object: Node, access: Access) {
        if marks.flags.contains(Flags::UNKNOWN) || !marks.followed.is_empty() {
            self.add_use(object, Use::Access(Field::Any, access));
        } else if marks.flags.contains(Flags::OTHER_NAME) {
            self.add_use(object, Use::Access(Field::Other, access));
        }
        for (key, _) in Flags::KEYS.into_iter().filter(|&(_, flag)| marks.flags.contains(flag)) {
            let name = self.names.intern(key);
            self.add_use(object, Use::Access(Field::Name(name), access));
        }
    }

    /// Lets an object find the properties of another.
    pub fn inherit(&mut self, item: ItemId, parent: Operand<'a>) {
        match self.kind(item) {
            Kind::Name(..) => return,
            Kind::Native(_) => self.write_on_function(Field::Any),
            _ => {}
        }
        let parents = self.objects.items[item].parent.unwrap_or_else(|| {
            let parents = self.node();
            self.objects.items[item].parent = Some(parents);
            let Item { all, keys, has_escaped, ref fields, .. } = self.objects.items[item];
            let is_own = |field: Field| field == Field::Name(Atom::PROTOTYPE.into());
            for (field, slot) in fields
                .iter()
                .copied()
                .filter(|it| !is_own(it.0))
                .chain(all.map(|all| (Field::Any, all)))
                .collect::<Vec<_>>()
            {
                self.add_use(parents, Use::Access(field, Access::Load(slot)));
            }
            keys.into_iter().for_each(|keys| self.add_use(parents, Use::Keys(keys)));
            self.add_use(parents, if has_escaped { Use::EscapeOwn } else { Use::Inherit(item) });
            parents
        });
        self.flow(parent, parents);
    }

    /// A new object that inherits from these values, and from nothing else.
    pub fn derive(&mut self, parent: impl Into<Operand<'a>>) -> ItemId {
        let item = self.allocate(Kind::Plain);
        self.objects.items[item].is_derived = true;
        self.inherit(item, parent.into());
        item
    }

    /// An heir escapes with its parent, since it would be the receiver of any accessor there.
    pub fn add_heir(&mut self, parent: ItemId, heir: ItemId) {
        if self.objects.items[parent].has_escaped {
            self.escape_item(heir)
        } else {
            self.objects.items[parent].heirs.push(heir)
        }
    }

    pub fn parent_of_item(&mut self, item: ItemId, with_standard: bool, result: Node) {
        // It may yet be given a parent.
        self.inherit(item, Operand::Nullish);
        let Item { kind, parent, is_derived, .. } = self.objects.items[item];
        parent.into_iter().for_each(|parent| self.add_use(parent, Use::Ancestor(result)));
        if !is_derived && with_standard {
            self.guess(result, Holders::of(kind.prototype()));
        }
    }

    pub fn keys_of(&mut self, item: ItemId, result: Node) {
        let keys = self.objects.items[item].keys.unwrap_or_else(|| {
            let keys = self.node();
            self.objects.items[item].keys = Some(keys);
            let Item { parent, any, has_escaped, ref fields, .. } = self.objects.items[item];
            fields.clone().into_iter().for_each(|(field, _)| self.add_key(keys, field));
            parent.into_iter().for_each(|parent| self.add_use(parent, Use::Keys(keys)));
            self.flow(if has_escaped || any.is_some() { Operand::Unknown } else { Operand::Nullish }, keys);
            keys
        });
        self.flow(keys, result);
    }

    fn add_key(&mut self, keys: Node, field: Field) {
        match field {
            Field::Name(name) if !field.leads_to_builtin() => self.add_name(keys, name, Source::Listed),
            _ => self.add_marks(keys, Flags::OTHER_NAME),
        }
    }

    pub fn escape_item(&mut self, item: ItemId) {
        let info = &mut self.objects.items[item];
        self.changes.has_escaped_functions |= matches!(info.kind, Kind::Native(_));
        let is_own = !matches!(info.kind, Kind::Name(..) | Kind::Native(_) | Kind::Holder(_) | Kind::RegExp);
        if is_own && !std::mem::replace(&mut info.has_escaped, true) {
            self.objects.escaping.push(item);
        }
    }

    /// Lets all that can be reached from an escaped object escape too.
    pub fn escape_contents(&mut self, item: ItemId) {
        let Item { kind, parent, keys, ref mut heirs, ref fields, .. } = self.objects.items[item];
        let (heirs, fields) = (std::mem::take(heirs), fields.clone());
        fields.into_iter().for_each(|(field, slot)| self.escape_slot(field, slot));
        heirs.into_iter().for_each(|heir| self.escape_item(heir));
        parent.into_iter().for_each(|parent| self.add_use(parent, Use::EscapeOwn));
        keys.into_iter().for_each(|keys| self.add_marks(keys, Flags::UNKNOWN));
        match kind {
            Kind::Function(signature) => self.call_from_outside(signature),
            Kind::Bound(call) => self.call_bound_from_outside(call),
            _ => {}
        }
    }

    fn escape_slot(&mut self, field: Field, slot: Node) {
        if let Field::Name(name) = field {
            self.conversions.stores.entry(name).or_default().push(slot);
        }
        self.escape(slot);
        self.add_marks(slot, Flags::of_unknown(field));
    }
}
