//! Loads from built-ins and from unknown values, and the stores that may change a built-in.

use burnish_ir::{Atom, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::CallId;
use super::graph::{Graph, Node, Operand, Site, Use};
use super::keys::{Field, NameId};
use super::marks::{CONSTRUCTORS, Flags, Holders, Marks, NAMESPACES, PROTOTYPES};
use super::members::{self, REGEXP_STATICS};
use super::natives::is_reflective;
use super::objects::{Access, ItemId, Kind, Source};
use crate::builtins::{Builtin, Operation};

/// What the file may do to built-ins.
pub struct Changes {
    /// The built-ins on which each property may be written. [`Field::Any`] stands for any change at all.
    pub written: FxHashMap<Field, Holders>,
    /// The stores that may change all of a built-in.
    pub losses: Vec<(Span, Builtin)>,
    /// The accesses to a node that may be the global object.
    pub global_accesses: Vec<(Node, Field, Access)>,
    pub reads_regexp_statics: bool,
    /// A standard function may gain a `call` or an `apply` of its own.
    pub writes_on_functions: bool,
    pub has_escaped_functions: bool,
    /// The built-ins that have gone where they are not followed.
    pub escaped: Holders,
    /// The `prototype`s of the escaped built-ins. That of an unknown value may be any of them.
    escaped_prototypes: Node,
    /// The built-ins that unknown code is given as `this`, and that have not escaped.
    pub receivers: Node,
    /// The names of members that are written on an unknown value, which may be any escaped built-in.
    writes_on_unknown: FxHashSet<NameId>,
    /// Lists of arguments for `Function`, whose text is not read.
    pub spread_texts: Vec<(Node, Site)>,
}

impl Changes {
    pub fn new(escaped_prototypes: Node, receivers: Node) -> Self {
        Self {
            written: FxHashMap::default(),
            losses: Vec::new(),
            global_accesses: Vec::new(),
            reads_regexp_statics: false,
            writes_on_functions: false,
            has_escaped_functions: false,
            escaped: Holders::NONE,
            escaped_prototypes,
            receivers,
            writes_on_unknown: FxHashSet::default(),
            spread_texts: Vec::new(),
        }
    }
}

fn constructor_of(holder: Builtin) -> Option<Builtin> {
    holder.chain().find_map(|it| it.member("constructor"))
}

impl<'a> Graph<'a> {
    /// Adds what an object of this kind inherits from the standard prototypes.
    pub fn inherit_standard(&mut self, kind: Kind, field: Field, to: Node) {
        self.inherit_installed(field, to);
        let Field::Name(name) = field else { return };
        let is_holder = matches!(kind, Kind::Holder(_));
        if !self.names.is_standard_key(name)
            || name == Atom::PROTOTYPE.into()
            || (is_holder && name == Atom::CONSTRUCTOR.into())
        {
            let may_have_more = !matches!(kind, Kind::Plain | Kind::Function(_) | Kind::Holder(_));
            let more = if matches!(kind, Kind::Native(_)) { Flags::of_unknown(field) } else { Flags::UNKNOWN };
            return self.add_marks(to, if may_have_more { more } else { Flags::empty() });
        }
        let name = &self.names[name];
        match kind.prototype().chain().find_map(|holder| members::find(holder, name)) {
            Some(members::Member::Holder(class)) => self.guess(to, Holders::of(class)),
            Some(member) => self.add_member(member, true, to),
            None if matches!(kind, Kind::Plain | Kind::Holder(_)) => {}
            None => self.add_marks(to, Flags::UNKNOWN),
        }
    }

    /// Notes that `node` may hold one of these built-ins. The guess is followed only if the node turns out to hold
    /// nothing else, since code that asks all sorts of values for their prototype is not about to change one.
    pub fn guess(&mut self, node: Node, holders: Holders) {
        if !holders.is_empty() {
            self.add_marks(node, Marks::guessed(holders));
            self.tentative.push(node);
        }
    }

    fn add_member(&mut self, member: members::Member, is_followed: bool, to: Node) {
        match member {
            members::Member::Holder(holder) if is_followed => self.add_marks(to, holder),
            members::Member::Holder(holder) => self.add_marks(to, Marks::guessed(Holders::of(holder))),
            members::Member::Native(native) if is_followed || is_reflective(native) => {
                let item = self.singleton(Kind::Native(native));
                self.add_item(to, item);
            }
            members::Member::Symbol(name) => {
                let name = self.names.intern(name);
                self.add_name(to, name, Source::Written);
            }
            members::Member::Native(_) | members::Member::Other => self.add_marks(to, Flags::UNKNOWN),
        }
    }

    pub fn load_from_marks(&mut self, objects: Marks, field: Field, result: Node) {
        if field == Field::Name(Atom::PROTO.into()) {
            return self.parent_of_marks(objects, result);
        }
        if let Field::Name(name) = field
            && self.names.is_standard_key(name)
        {
            self.changes.reads_regexp_statics |= REGEXP_STATICS.contains(&&self.names[name]);
            self.guess_member(objects, name, result);
        }
        if objects.flags.contains(Flags::UNKNOWN) {
            self.add_marks(result, Flags::of_unknown(field));
            if let Field::Name(name) = field {
                self.conversions.loads.insert(result, name);
            }
        } else if objects.flags.intersects(Flags::NUMBER | Flags::OTHER_NAME | Flags::ANY_KEY)
            && field != Field::Name(Atom::CONSTRUCTOR.into())
        {
            self.add_marks(
                result,
                if field == Field::Name(Atom::LENGTH.into()) { Flags::NUMBER } else { Flags::UNKNOWN },
            );
        }
        if field == Field::Any && objects.followed.has(Builtin::GLOBAL_OBJECT) {
            self.add_marks(result, Marks::guessed(Holders::ALL - *PROTOTYPES));
        }
        objects.followed.iter().for_each(|holder| self.load_from_holder(holder, field, result));
    }

    /// Adds the built-ins that a load of the name `id` may give, other than from a built-in that is followed.
    fn guess_member(&mut self, objects: Marks, id: NameId, result: Node) {
        let is_text = objects.flags.intersects(Flags::OTHER_NAME | Flags::ANY_KEY);
        if is_text {
            self.inherit_standard(Kind::Name(id, Source::Written), Field::Name(id), result);
        }
        let name = self.names[id].to_owned();
        if name == "constructor" {
            let of_numbers = ["Number", "Boolean", "BigInt"].into_iter().filter_map(Builtin::global).map(Holders::of);
            let of_numbers = of_numbers.collect::<Holders>().when(objects.flags.contains(Flags::NUMBER));
            self.guess(
                result,
                of_numbers | objects.guessed.iter().filter_map(constructor_of).map(Holders::of).collect(),
            );
            self.add_marks(result, Marks::guessed(CONSTRUCTORS.when(objects.flags.contains(Flags::UNKNOWN))));
        } else if name == "prototype" && objects.flags.contains(Flags::ESCAPED) {
            self.flow(self.changes.escaped_prototypes, result);
        }
        // The name alone says what an unknown value is, if it has a `Math` or a `getPrototypeOf`.
        let named = [Builtin::GLOBAL_OBJECT, Builtin::OBJECT].map(Holders::of).into_iter().collect::<Holders>();
        let named = named.when(objects.flags.contains(Flags::UNKNOWN) && name != "prototype");
        for holder in ((objects.guessed | named) & members::holders_of(&name)).iter() {
            let identifies_holder = |member: &members::Member| {
                !members::is_alias(&name) && !matches!(member, members::Member::Native(Operation::Eval))
            };
            let member =
                members::find(holder, &name).filter(|member| objects.guessed.has(holder) || identifies_holder(member));
            member.into_iter().for_each(|member| self.add_member(member, false, result));
        }
    }

    fn load_from_holder(&mut self, holder: Builtin, field: Field, result: Node) {
        let stored = self.singleton(Kind::Holder(holder));
        self.access_item(stored, field, Access::Load(result));
        let name = if let Field::Name(name) = field { &self.names[name] } else { "" };
        self.changes.reads_regexp_statics |= holder == Builtin::REGEXP && (field == Field::Any || name == "input");
        match members::find(holder, name) {
            Some(member) => self.add_member(member, true, result),
            None if name == "constructor" => {
                constructor_of(holder).into_iter().for_each(|class| self.add_marks(result, class))
            }
            // An index or an inherited member adds no unknown value, since the holder's heirs would all get it too.
            None if field == Field::Index || holder == Builtin::OBJECT_PROTOTYPE => {}
            None if holder.chain().any(|it| members::find(it, name).is_some()) => {}
            None => self.add_marks(result, Flags::UNKNOWN),
        }
    }

    pub fn parent_of_marks(&mut self, objects: Marks, result: Node) {
        let of_kinds = |flags: Flags, prototype: Builtin| Holders::of(prototype).when(objects.flags.intersects(flags));
        let primitives = of_kinds(Flags::OTHER_NAME | Flags::ANY_KEY, Builtin::STRING_PROTOTYPE)
            | [Builtin::NUMBER_PROTOTYPE, Builtin::BOOLEAN_PROTOTYPE, Builtin::BIGINT_PROTOTYPE]
                .into_iter()
                .map(|prototype| of_kinds(Flags::NUMBER, prototype))
                .collect();
        let parents = |holders: Holders| holders.iter().filter_map(Builtin::parent).map(Holders::of).collect();
        self.guess(result, primitives | parents(objects.holders()));
        if objects.flags.contains(Flags::UNKNOWN) {
            // Hosts have error classes and typed arrays of their own.
            let classes = Holders::of(Builtin::ERROR) | Holders::of(Builtin::TYPED_ARRAY);
            self.add_marks(result, Marks::guessed(*PROTOTYPES | classes) | Flags::UNKNOWN.into());
        }
    }

    pub fn store_in_marks(&mut self, objects: Marks, field: Field, value: Node) {
        if objects.flags.contains(Flags::UNKNOWN) || !objects.holders().is_empty() {
            self.escape(value);
        }
        if let (Field::Name(name), true) = (field, objects.flags.contains(Flags::UNKNOWN)) {
            self.conversions.stores.entry(name).or_default().push(value);
        }
        if !objects.followed.is_empty() {
            let is_parent = field == Field::Name(Atom::PROTO.into());
            self.write(objects.followed, if is_parent { Field::Any } else { field }, value);
            // An implicit call of a method is not followed, so a prototype that gains one escapes with its heirs.
            if field == Field::Any
                || is_parent
                || matches!(field, Field::Name(name) if members::is_hook(&self.names[name]))
            {
                let prototypes = self.marked(Marks::followed(objects.followed & *PROTOTYPES));
                self.add_use(value, Use::HookAll(prototypes));
            }
        }
        if let Field::Name(name) = field
            && self.names.is_standard_key(name)
        {
            let may_hit_escaped = objects.flags.contains(Flags::ESCAPED) && self.changes.writes_on_unknown.insert(name);
            self.write_member(objects.guessed | self.changes.escaped.when(may_hit_escaped), name);
        }
    }

    /// Records a store to `name` on those of `holders` that have such a member.
    fn write_member(&mut self, holders: Holders, name: NameId) {
        if !holders.is_empty() {
            let holders = holders & members::writable_holders_of(&self.names[name]);
            self.write_unknown(holders, Field::Name(name));
        }
    }

    pub fn write_unknown(&mut self, holders: Holders, field: Field) {
        if !(holders - self.changes.written.get(&field).copied().unwrap_or_default()).is_empty() {
            let value = self.marked(Flags::ANYTHING);
            self.write(holders, field, value);
        }
    }

    fn write(&mut self, holders: Holders, field: Field, value: Node) {
        let written = self.changes.written.entry(field).or_default();
        let new = holders - *written;
        *written |= holders;
        if field == Field::Any {
            self.changes.losses.extend(new.iter().map(|holder| (self.at.span, holder)));
        }
        for holder in holders.iter() {
            let stored = self.singleton(Kind::Holder(holder));
            self.access_item(stored, field, Access::Store(value));
        }
        if holders.meets(*PROTOTYPES) {
            self.install(if field == Field::Other { Field::Any } else { field }, value);
        }
    }

    /// Code of the file's own may be run on these built-ins and their heirs, by a call that is not followed.
    pub fn expose_heirs(&mut self, holders: Holders) {
        if !holders.is_empty() {
            self.escape_builtins(Marks::followed(holders.with_heirs()));
        }
    }

    /// Notes a store on a standard function.
    pub fn write_on_function(&mut self, field: Field) {
        let name = if let Field::Name(name) = field { &self.names[name] } else { "" };
        self.changes.writes_on_functions |= field == Field::Any || matches!(name, "apply" | "call" | "__proto__");
    }

    /// Checks whether a store on an unknown value or on a constructor may give a standard function its own `call` or
    /// `apply`.
    pub fn check_writes_on_functions(&mut self) {
        for name in ["apply", "call"].map(|name| self.names.intern(name)) {
            let written = |field| self.changes.written.get(&field).is_some_and(|holders| holders.meets(*CONSTRUCTORS));
            let may_hit_escaped = self.changes.has_escaped_functions && self.changes.writes_on_unknown.contains(&name);
            self.changes.writes_on_functions |= may_hit_escaped || written(Field::Name(name)) || written(Field::Any);
        }
    }

    /// Lets the objects of a node escape because they gain a hook: code that is run with no call in sight.
    pub fn add_hook(&mut self, objects: Node) {
        self.add_use(objects, Use::EscapeOwn);
        self.add_use(objects, Use::Expose);
    }

    /// Freezing a constructor or the global object changes nothing that is relied on.
    pub fn lock_builtins(&mut self, holders: Holders) {
        self.write_unknown(holders & (*PROTOTYPES | *NAMESPACES), Field::Any);
    }

    pub fn set_parent_of_marks(&mut self, objects: Marks, parent: Node) {
        if objects.flags.contains(Flags::UNKNOWN) || !objects.holders().is_empty() {
            self.add_use(parent, Use::EscapeOwn);
        }
        self.write_unknown(objects.followed, Field::Any);
        self.expose_heirs(objects.followed);
    }

    /// `Object.assign`.
    pub fn extend_marks(&mut self, objects: Marks, sources: Node) {
        if objects.flags.contains(Flags::UNKNOWN) || !objects.holders().is_empty() {
            let (targets, keys) = (self.marked(objects), self.derived(sources, Use::Keys));
            let values = self.load_field(sources, Field::Any);
            self.add_use(keys, Use::Key(targets, Access::Store(values)));
        }
    }

    pub fn escape_builtins(&mut self, marks: Marks) {
        let new = marks.followed - self.changes.escaped;
        if new.is_empty() {
            return;
        }
        self.changes.escaped |= new;
        self.changes.reads_regexp_statics |= new.has(Builtin::REGEXP);
        self.add_marks(self.changes.escaped_prototypes, Marks::guessed(new.members("prototype")));
        let mut names: Vec<NameId> = self.changes.writes_on_unknown.iter().copied().collect();
        names.sort_unstable();
        names.into_iter().for_each(|name| self.write_member(new, name));
    }

    /// Models passing built-ins to unknown code. That may be a test's `spyOn(Math, "floor")`, so the members that the
    /// other arguments name lose their trust. `Math` and its like have no other use as an argument, and lose all of it.
    pub fn pass_to_unknown(&mut self, marks: Marks, call: CallId) {
        if marks.holders().is_empty() {
            return;
        }
        self.escape_builtins(marks);
        self.write_unknown(marks.followed & *NAMESPACES, Field::Any);
        for argument in self.all_arguments(call) {
            // The callee may also add a property to a prototype, under any constant string that it is given.
            let constants = Some(self.definitions.constants_in(argument)).filter(|it| !it.is_open && !it.is_joined);
            for text in constants.into_iter().flat_map(|it| it.texts) {
                let name = self.names.intern(&String::from_utf16_lossy(text.units()));
                self.write_unknown(marks.followed & *PROTOTYPES, self.names.field(name));
            }
            let named = if matches!(argument, Operand::Text(_)) { marks.holders() } else { marks.followed };
            if !named.is_empty() {
                let holders = self.marked(Marks::guessed(named));
                self.apply(argument, Use::NameMembers(holders));
            }
        }
    }

    /// Like [`Self::pass_to_unknown`], for a receiver. The global object is a usual receiver, so it does not escape,
    /// and is only guessed to be `this` in the functions that unknown code may call.
    pub fn pass_as_unknown_this(&mut self, marks: Marks, call: CallId) {
        let global = Holders::of(Builtin::GLOBAL_OBJECT);
        self.add_marks(self.changes.receivers, Marks::guessed(marks.holders() & global));
        self.pass_to_unknown(marks - Marks::followed(global), call);
    }

    /// Distrusts the members of `holders` that an argument of unknown code names. `item` may be a name, a list of
    /// names, or an object with names as its keys.
    pub fn name_members(&mut self, item: ItemId, holders: Node) {
        match self.kind(item) {
            Kind::Name(name, _) => self.write_member(self.marks(holders).guessed, name),
            Kind::Plain if self.calls.first_time(item, holders) => {
                let keys = self.derived(item, Use::Keys);
                self.add_use(keys, Use::NameMembers(holders));
            }
            Kind::Collection(_) if self.calls.first_time(item, holders) => {
                let names = self.slot(item, Field::Index);
                self.add_use(names, Use::NameMembers(holders));
            }
            _ => {}
        }
    }
}
