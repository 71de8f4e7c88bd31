//! Loads, stores, and the receivers of method calls.

use burnish_ir::{Atom, FuncId, Id};

use super::graph::{Graph, Node, Operand, Use};
use super::keys::{Field, NameId, is_numeric};
use super::marks::{CONSTRUCTORS, Marks, PROTOTYPES, TYPED_ARRAY};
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

/// What the language calls unasked on an object that has not escaped, and the property that brings any such methods.
const HOOKS: [&str; 6] = ["__proto__", "toLocaleString", "toString", "valueOf", "@@hasInstance", "@@toPrimitive"];
/// On the prototypes of all objects and functions, these also change what a descriptor or a forwarded call means.
const ROOT_HOOKS: [&str; 4] = ["apply", "call", "get", "set"];
/// The methods that all objects or functions inherit and that change their receiver or hand it on.
const REVEALING_METHODS: [&str; 4] = ["__defineGetter__", "__defineSetter__", "bind", "valueOf"];
/// The methods that do neither, even on a prototype.
const DISCREET_METHODS: [&str; 5] = ["apply", "call", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable"];
/// The methods of strings and arrays that only search them, as in a list of forbidden keys.
pub const SEARCHES: [&str; 2] = ["includes", "indexOf"];

#[derive(Clone, Copy)]
pub enum Access {
    /// Reads into this node.
    Load(Node),
    /// Writes or deletes. The node has the new value, if that may be a function.
    Store(Option<Node>),
    /// Passes the object to the method under the key.
    Receive,
}

/// What is followed of a standard property of `holder`.
pub fn member(holder: Builtin, name: &str) -> Marks {
    match (holder, name) {
        (Builtin::GLOBAL_OBJECT, _) if GLOBAL_ALIASES.contains(&name) => Marks::holder(holder),
        (Builtin::GLOBAL_OBJECT, "Iterator") => Marks::holder(const { Builtin::at("%Iterator%") }),
        (_, "@@species") => Marks::holder(holder) & *CONSTRUCTORS,
        _ => Native::in_holder(holder, name).map_or_else(|| Marks::holder(holder).members(name), Marks::native),
    }
}

/// What an unknown key may find in `holder`.
fn any_member(holder: Builtin) -> Marks {
    let this = Marks::holder(holder);
    match holder {
        Builtin::GLOBAL_OBJECT => Marks::holders_where(|_| true) | Native::all_in(holder),
        _ => (this & *CONSTRUCTORS) | this.members("prototype") | this.members("constructor") | Native::all_in(holder),
    }
}

impl<'a> Graph<'a> {
    /// The value of `object[key]`.
    pub fn load(&mut self, object: Operand<'a>, key: Operand<'a>) -> Operand<'a> {
        self.reveal(object);
        if matches!(key, Operand::Name(name) if !self.is_telling(name)) {
            return Operand::Unknown;
        }
        let result = self.node();
        self.access(object, key, Access::Load(result));
        result.into()
    }

    fn is_telling(&mut self, name: NameId) -> bool {
        self.telling_names.grow_to(name.index() + 1);
        *self.telling_names[name].get_or_insert_with(|| {
            let name = &self.names[name];
            self.damage.reads_regexp_statics |= REGEXP_STATICS.contains(&name);
            matches!(name, "__proto__" | "apply" | "call" | "constructor" | "input" | "prototype" | "@@species")
                || name == "getOwnPropertyDescriptors"
                || is_numeric(name)
                || Native::is_named(name)
                || !member(Builtin::GLOBAL_OBJECT, name).is_empty()
        })
    }

    /// Does `object[key] = value`.
    pub fn store(&mut self, object: Operand<'a>, key: Operand<'a>, value: Operand<'a>) {
        self.escape(value);
        let function = if let Operand::Unknown = value { Some(self.unknown) } else { value.node() };
        self.access(object, key, Access::Store(function));
    }

    pub fn access(&mut self, object: Operand<'a>, key: Operand<'a>, access: Access) {
        self.reveal(object);
        if object.node().is_none() && !matches!(access, Access::Load(_)) {
            return self.escape(if let Access::Receive = access { object } else { Operand::Unknown });
        }
        if let (Some(postponed), Operand::Node(key)) = (&mut self.postponed, key) {
            return postponed.push((object, key, access));
        }
        let object = object.node().unwrap_or(self.unknown);
        for field in self.fields(key) {
            match (access, field, key) {
                (Access::Load(result), Field::Unknown, Operand::Node(key)) => {
                    self.add_use(key, Use::KeyOf { object, result });
                    self.add_use(object, Use::Load(field, result));
                }
                (Access::Load(result), Field::Name(name), _) if !self.is_telling(name) => {
                    self.add_marks(result, Marks::UNKNOWN);
                }
                (Access::Load(result), ..) => self.add_use(object, Use::Load(field, result)),
                (Access::Store(value), ..) => self.add_use(object, Use::Store(field, value)),
                (Access::Receive, ..) => self.add_use(object, Use::Receive(field)),
            }
        }
    }

    /// `call` or `apply`, if that is the field's name.
    pub fn forwarder(&self, field: Field) -> Option<Native> {
        match self.name_of(field) {
            "call" => Some(Native::Call),
            "apply" => Some(Native::Apply),
            _ => None,
        }
    }

    /// It is empty for an index or an unknown key.
    fn name_of(&self, field: Field) -> &str {
        if let Field::Name(name) = field { &self.names[name] } else { "" }
    }

    pub fn load_from_marks(&mut self, objects: Marks, field: Field, result: Node) {
        let name = self.name_of(field);
        let may_be_static = field == Field::Unknown || name == "input";
        let keys = objects & Marks::ANY_KEY;
        let found = match (field, name, self.forwarder(field)) {
            (Field::Index, ..) => Marks::UNKNOWN | keys,
            (Field::Unknown, ..) => Marks::UNKNOWN | keys | objects.holders().map(any_member).collect(),
            (_, "constructor", _) => Marks::UNKNOWN | *CONSTRUCTORS,
            (_, "__proto__", _) => return self.load_parent(objects, result),
            (.., Some(forwarder)) => {
                let functions = objects & (Marks::NATIVES | *CONSTRUCTORS);
                let others = objects - functions;
                Marks::native(forwarder).when(!functions.is_empty()) | Marks::UNKNOWN.when(!others.is_empty())
            }
            _ => {
                let members = objects.holders().map(|holder| member(holder, name));
                let members = members.map(|found| if found.is_empty() { Marks::UNKNOWN } else { found });
                // A host need not have the global object under all of its aliases.
                let is_open = !(objects - Marks::HOLDERS).is_empty() || GLOBAL_ALIASES.contains(&name);
                Marks::UNKNOWN.when(is_open) | members.collect()
            }
        };
        let asks_for_prototype = match field {
            Field::Unknown => objects.has(Builtin::OBJECT),
            _ => name == "getOwnPropertyDescriptors",
        };
        let is_loose = name == "prototype" && objects.meets(Marks::UNKNOWN);
        self.damage.escape(Marks::PROTOTYPE_KEY.when(asks_for_prototype));
        self.damage.reads_regexp_statics |= may_be_static && objects.has(Builtin::REGEXP);
        if !found.meets(Marks::UNKNOWN) {
            self.damage.rely_on(objects, field, Some(result));
        }
        self.add_marks(result, found);
        if is_loose {
            self.flow(self.loose_prototypes, result);
        }
    }

    /// Hosts have error classes and typed arrays of their own, and the constructors of generators extend `Function`.
    fn load_parent(&mut self, objects: Marks, result: Node) {
        let function = Marks::holder(Builtin::FUNCTION) & objects;
        let classes = Marks::holder(Builtin::ERROR) | Marks::holder(TYPED_ARRAY) | function;
        self.add_marks(result, Marks::UNKNOWN | *PROTOTYPES | classes);
        self.filter(self.superclasses.into(), Marks::HOLDERS, result);
    }

    pub fn load_from_function(&mut self, function: FuncId, field: Field, result: Node) {
        if let Some(forwarder) = self.forwarder(field) {
            return self.add_marks(result, Marks::native(forwarder));
        }
        // The function is the `constructor` of its `prototype`.
        if field == Field::Unknown || field == Field::Name(Atom::PROTOTYPE.into()) {
            self.escape_function(function);
        }
        self.load_from_marks(Marks::UNKNOWN, field, result);
    }

    pub fn load_by_marked_key(&mut self, object: Node, keys: Marks, result: Node) {
        for (key, _) in Marks::KEYS.into_iter().filter(|&(_, mark)| keys.meets(mark)) {
            let name = self.names.intern(key);
            self.add_use(object, Use::Load(Field::Name(name), result));
        }
    }

    pub fn store_in_marks(&mut self, objects: Marks, field: Field, value: Option<Node>) {
        let holders = objects & Marks::HOLDERS;
        self.damage.escape(objects & (Marks::NATIVES | Marks::ANY_KEY));
        if holders.is_empty() {
            return;
        }
        let name = self.name_of(field);
        let is_root = holders.has(Builtin::OBJECT_PROTOTYPE) || holders.has(Builtin::FUNCTION_PROTOTYPE);
        let is_hook = HOOKS.contains(&name)
            || (is_root && ROOT_HOOKS.contains(&name))
            || (name == "join" && holders.has(Builtin::ARRAY_PROTOTYPE));
        if field == Field::Unknown || is_hook {
            return self.damage.escape(holders);
        }
        self.damage.written.add(field, holders);
        if let Some(value) = value {
            let holders = self.constant(holders);
            self.add_use(value, Use::Install(field, holders));
        }
    }

    /// Static functions and those of the host keep their receiver to themselves, unless the file supplies them.
    pub fn pass_marks_as_receiver(&mut self, objects: Marks, field: Field) {
        let objects = objects - Marks::UNKNOWN - Marks::ESCAPED_FUNCTION;
        if objects.is_empty() {
            return;
        }
        let name = self.name_of(field);
        let kept = match field {
            _ if DISCREET_METHODS.contains(&name) => objects,
            Field::Name(_) if !REVEALING_METHODS.contains(&name) => objects - *PROTOTYPES,
            _ => Marks::NONE,
        } - Marks::ANY_KEY.when(!SEARCHES.contains(&name));
        self.damage.escape(objects - kept);
        self.damage.rely_on(kept, field, None);
    }
}
