//! Loads and stores.

use burnish_ir::{Atom, Id};

use super::calls::{Call, Receiver};
use super::graph::{Graph, Node, Operand, SiteId, Use};
use super::keys::{Field, NameId};
use super::marks::Marks;
use super::natives::Native;
use crate::builtins::Builtin;

/// The names under which hosts put the global object on itself.
const GLOBAL_ALIASES: [&str; 7] = ["frames", "global", "globalThis", "parent", "self", "top", "window"];

/// What `RegExp` keeps of the last match, apart from `input`. Little else has these names.
#[rustfmt::skip]
const REGEXP_STATICS: [&str; 18] = [
    "$1", "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9", "$_", "$&", "$+", "$`", "$'",
    "lastMatch", "lastParen", "leftContext", "rightContext",
];

/// Well-known symbols whose names, as keys, mean little else. Libraries read them from aliases of `Symbol`.
const SYMBOL_NAMES: [&str; 7] =
    ["asyncIterator", "hasInstance", "isConcatSpreadable", "iterator", "toPrimitive", "toStringTag", "unscopables"];

#[derive(Clone, Copy)]
pub enum Access {
    /// Reads into this node.
    Load(Node),
    /// Writes or deletes. The node has what is followed of the new value.
    Store(Option<Node>),
}

/// All properties of one name, and the global variable too.
#[derive(Clone, Copy)]
pub struct Property {
    pub values: Node,
    /// The built-ins on which a method of this name is called.
    pub receivers: Node,
    /// What a load gives depends on its object as well.
    depends_on_object: bool,
    is_regexp_static: bool,
    /// As a key, it is a well-known symbol or what the file stores under this name.
    is_symbol: bool,
}

/// The built-in, or the modelled function, that is in a property of `holder`.
pub fn member(holder: Builtin, name: &str) -> Marks {
    if holder == Builtin::GLOBAL_OBJECT && GLOBAL_ALIASES.contains(&name) {
        return Marks::holder(holder);
    }
    let native = Native::in_holder(holder, name).map_or(Marks::NONE, Marks::native);
    match (holder, name) {
        (Builtin::GLOBAL_OBJECT, "Iterator") => Marks::holder(const { Builtin::at("%Iterator%") }),
        _ => holder.member(name).map_or(Marks::NONE, Marks::holder) | native,
    }
}

/// What an unknown key may find in `holder`.
fn any_member(holder: Builtin) -> Marks {
    if holder == Builtin::GLOBAL_OBJECT {
        return Marks::holders_where(|it| Builtin::global(it.path()).is_some()) | Marks::native(Native::Eval);
    }
    member(holder, "prototype") | Native::all_in(holder)
}

impl<'a> Graph<'a> {
    pub fn property(&mut self, name: NameId) -> Property {
        self.properties.grow_to(name.index() + 1);
        if let Some(property) = self.properties[name] {
            return property;
        }
        let (values, receivers) = (self.node(), self.node());
        let text = &self.names[name];
        let property = Property {
            values,
            receivers,
            depends_on_object: matches!(text, "prototype" | "input")
                || Native::depends_on_holder(text)
                || !member(Builtin::GLOBAL_OBJECT, text).is_empty(),
            is_regexp_static: REGEXP_STATICS.contains(&text),
            is_symbol: SYMBOL_NAMES.contains(&text),
        };
        let inherited = match text {
            "constructor" => Marks::ANY_CONSTRUCTOR,
            "__proto__" => Marks::ANY_PARENT,
            _ => Native::anywhere(text).map_or(Marks::NONE, Marks::native),
        };
        self.add_marks(values, inherited);
        if property.is_symbol {
            let symbol = self.names.intern(&format!("@@{}", &self.names[name]));
            self.definitions.add_alternative(values, Operand::Name(symbol));
        }
        *self.properties[name].insert(property)
    }

    /// The value of `object[key]`.
    pub fn load(&mut self, object: Operand<'a>, key: Operand<'a>) -> Node {
        if let Operand::Name(name) = key
            && let Field::Name(name) = self.field(name)
            && let Property { values, depends_on_object: false, is_regexp_static: false, .. } = self.property(name)
        {
            return values;
        }
        let result = self.node();
        self.access(object.node(), key, Access::Load(result));
        result
    }

    pub fn load_named(&mut self, object: Operand<'a>, name: &str) -> Node {
        let name = self.names.intern(name);
        self.load(object, Operand::Name(name))
    }

    /// What iterating over `object` or enumerating its properties gives. A built-in gives nothing.
    pub fn contents(&mut self, object: Operand<'a>) -> Operand<'a> {
        let Some(object) = object.node() else { return Operand::Other };
        let result = self.node();
        self.add_use(object, Use::Load(Field::Index, result));
        result.into()
    }

    /// Does `object[key] = value`.
    pub fn store(&mut self, object: Operand<'a>, key: Operand<'a>, value: Operand<'a>) {
        if let Operand::Name(name) = key
            && let Property { values, is_symbol: true, .. } = self.property(name)
        {
            self.definitions.add_alternative(values, value);
        }
        let value = self.source(value);
        self.access(object.node(), key, Access::Store(value));
    }

    /// Puts `value` among the contents of `container`, without writing to any property.
    pub fn keep(&mut self, container: Operand<'a>, value: Operand<'a>) {
        if let (Some(container), Some(value)) = (container.node(), self.source(value)) {
            self.add_use(container, Use::Store(Field::Index, value));
        }
    }

    /// A new object that contains these values.
    pub fn container(&mut self, values: &[Operand<'a>]) -> Node {
        let container = self.allocate(None);
        for &value in values {
            self.keep(container.into(), value);
        }
        container
    }

    /// Notes that some object inherits from `parent`.
    pub fn inherit_from(&mut self, parent: Operand<'a>) {
        let parents = self.property(Atom::PROTO.into()).values;
        if let Some(parent) = parent.node() {
            self.add_use(parent, Use::FlowMarks(parents));
        }
    }

    pub fn access(&mut self, object: Option<Node>, key: Operand<'a>, access: Access) {
        if let (Some(postponed), Operand::Node(key)) = (&mut self.postponed, key) {
            return postponed.push((object, key, access));
        }
        for field in self.fields(key) {
            match (access, field, key) {
                (Access::Load(result), Field::Unknown, Operand::Node(key)) => {
                    self.add_use(key, Use::KeyOf { object, result });
                    self.load_by_marked_key(object, self.keys_spelt_by(key), result);
                    self.load_into(object, field, result);
                }
                (Access::Load(result), ..) => self.load_into(object, field, result),
                (Access::Store(value), ..) => self.store_field(object, field, value),
            }
        }
    }

    fn load_into(&mut self, object: Option<Node>, field: Field, result: Node) {
        if let Field::Name(name) = field {
            let property = self.property(name);
            self.reads_regexp_statics |= property.is_regexp_static;
            self.flow(property.values, result);
            if !property.depends_on_object {
                return;
            }
        }
        if let Some(object) = object {
            self.add_use(object, Use::Load(field, result));
        }
    }

    fn store_field(&mut self, object: Option<Node>, field: Field, value: Option<Node>) {
        self.writes.extend(object.map(|object| (object, field)));
        let Some(value) = value else { return };
        if let Some(object) = object {
            self.add_use(object, Use::Store(field, value));
        }
        if is_prototype(field) {
            self.inherit_from(value.into());
        } else if let Field::Name(name) = field {
            let values = self.property(name).values;
            if object == Some(self.global_object) { self.flow(value, values) } else { self.mix(value, values) }
        }
    }

    pub fn load_from_builtins(&mut self, objects: Marks, field: Field, result: Node) {
        let mut found = Marks::NONE;
        for holder in objects.holders() {
            found = match field {
                Field::Name(name) => found | member(holder, &self.names[name]),
                Field::Index => found,
                Field::Unknown => found | any_member(holder),
            };
        }
        if is_prototype(field) && objects.meets(Marks::ANY_CONSTRUCTOR) {
            found = found | Marks::ANY_PROTOTYPE;
        }
        self.add_marks(result, found);
        if field == Field::Unknown || matches!(field, Field::Name(name) if &self.names[name] == "input") {
            self.reads_regexp_statics |= objects.meets(Marks::ANY_CONSTRUCTOR | Marks::holder(Builtin::REGEXP));
        }
    }

    pub fn load_by_marked_key(&mut self, object: Option<Node>, keys: Marks, result: Node) {
        for (key, _) in Marks::KEYS.into_iter().filter(|&(_, mark)| keys.meets(mark)) {
            let name = self.names.intern(key);
            self.load_into(object, Field::Name(name), result);
        }
    }

    pub fn load_from_site(&mut self, site: SiteId, field: Field, result: Node) {
        if is_prototype(field) || !matches!(field, Field::Name(_)) {
            let place = self.place_in(site, field);
            self.flow(place, result);
        }
    }

    pub fn store_in_site(&mut self, site: SiteId, field: Field, value: Node) {
        let place = self.place_in(site, field);
        self.mix(value, place);
    }

    /// A function that is stored on a built-in can be called as a method of one.
    pub fn store_in_builtins(&mut self, objects: Marks, field: Field, value: Node) {
        if !objects.meets(Marks::OBJECTS) || field == Field::Index {
            return;
        }
        let receivers = match field {
            Field::Name(name) => self.property(name).receivers,
            _ => self.constant(objects & Marks::OBJECTS),
        };
        self.call(value.into(), Call { receiver: Receiver::Given(Some(receivers)), ..Call::PLAIN });
    }

    fn place_in(&mut self, site: SiteId, field: Field) -> Node {
        let known = if is_prototype(field) { self.sites[site].prototype } else { self.sites[site].contents };
        let place = known.unwrap_or_else(|| self.node());
        let site = &mut self.sites[site];
        *(if is_prototype(field) { &mut site.prototype } else { &mut site.contents }).insert(place)
    }
}

fn is_prototype(field: Field) -> bool {
    field == Field::Name(Atom::PROTOTYPE.into())
}
