//! The constraints of the analysis, and the [`Rules`] by which the solver applies them.

use burnish_ir::{Atom, Id, JsString, Program, Span};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calls::{CallId, Calls, SignatureId};
use super::conversions::Conversions;
use super::keys::{Definitions, Field, NameId, Names};
use super::marks::{Flags, Holders, Marks};
use super::objects::{Access, ItemId, Kind, Objects, Source};
use super::standard::Changes;
use crate::builtins::Builtin;
pub use crate::solver::Node;
use crate::solver::{self, Rules, ValueSet};

/// A node with more objects and names than this overflows: they all escape, and it holds an unknown value.
const MOST_ITEMS: usize = 48;
/// A node also overflows with more plain objects and collections than this. Each costs an edge for every access to the
/// node.
const MOST_RECORDS: u8 = 12;

/// The value of an expression. Most need no node.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Node(Node),
    Item(ItemId),
    Nullish,
    /// A number, a BigInt or a boolean.
    Number,
    Text(&'a JsString),
    /// A property key that is written as a name.
    Name(NameId),
    /// A key whose field is known.
    Field(Field),
    /// A key of the form `Symbol.iterator`, which unlike other computed keys cannot be `undefined`.
    Symbol(Node),
    /// See [`Flags::UNKNOWN`].
    Unknown,
}

/// A constraint on a node: something that is done with each of its values. A variant that *gives* something adds that
/// to the node that it names.
#[derive(Clone, Copy)]
pub enum Use {
    Flow(Node),
    /// A flow of all but the built-ins that are followed or guessed.
    FlowOwn(Node),
    /// Like `FlowOwn`, but also without the built-ins that have escaped.
    FlowOthers(Node),
    /// A flow of all but the file's functions.
    FlowData(Node),
    /// A flow of the built-ins that are followed, and of the file's objects other than arrays.
    FlowUnlessArray(Node),
    /// A flow of objects and names alone.
    FlowItems(Node),
    /// The flow of an argument, in which a built-in goes to a copy of the callee instead.
    Pass {
        to: Node,
        call: CallId,
        callee: ItemId,
    },
    Escape,
    /// Like `Escape`, for the file's own objects only.
    EscapeOwn,
    /// The value may become a hook of the given object: a method that is called implicitly, such as `toString`. Such
    /// calls are not followed, so a function or an unknown value here makes that object escape.
    Hook(ItemId),
    /// Like `Hook`, for all objects of the given node.
    HookAll(Node),
    /// The value gains a hook. If it is a built-in, it escapes with those that inherit from it.
    Expose,
    /// Gives the built-ins that are, or inherit from, the value.
    Heirs(Node),
    /// The value is frozen, sealed or made non-extensible.
    Lock,
    /// The given object inherits from the value.
    Inherit(ItemId),
    Access(Field, Access),
    /// A store of the given node's values under a name that is [`Source::Listed`].
    CopyMember(NameId, Node),
    /// The value is the key of an access to the objects of the given node.
    Key(Node, Access),
    /// Gives the value's keys.
    Keys(Node),
    /// Gives the value's prototype.
    Parent(Node),
    /// Like `Parent`, but only a prototype that the file has set, and not the standard one.
    ExplicitParent(Node),
    /// A flow of a prototype, in which a built-in is only guessed.
    Ancestor(Node),
    /// The value gets the objects of the given node as its prototype.
    SetParent(Node),
    /// Like `SetParent`, but only if the value is one of the file's own objects.
    SetParentOfOwn(Node),
    /// The value gets the properties of the objects of the given node, as by `Object.assign`.
    Extend(Node),
    /// Gives what iterating over the value yields.
    Iterate(Node),
    /// Gives what iterating yields at one position, for an array pattern.
    Unpack(Field, Node),
    /// Gives the value and, if it is an array, its elements, for `concat` and `flatMap`.
    Flatten(Node),
    /// The value's elements may change places.
    Shuffle,
    /// The value is an operand of the `+` whose result is the given node. With the flag, the other operand may be `""`.
    Term(Node, bool),
    Call(CallId),
    /// The value is an argument of a call of unknown code.
    PassToUnknown(CallId),
    /// The value may be given to unknown code as its `this`.
    UnknownThis(CallId),
    /// The value is passed to unknown code beside the built-ins of the given node, and so may name their members.
    NameMembers(Node),
}

/// A piece of code, and the function that it is in.
#[derive(Clone, Copy)]
pub struct Site {
    pub span: Span,
    pub function: SignatureId,
}

#[derive(Default)]
pub struct Values {
    flags: Flags,
    /// The flags that the uses have not seen yet.
    new_flags: Flags,
    /// The followed and the guessed built-ins, and then those of each that the uses have not seen.
    holders: Option<Box<[Holders; 4]>>,
    items: SmallVec<[ItemId; 4]>,
    /// How many of the items count toward [`MOST_RECORDS`].
    records: u8,
    /// How many of the items the uses have seen.
    seen: u8,
    escapes: bool,
}

impl Values {
    fn marks(&self) -> Marks {
        let [followed, guessed, ..] = self.holders.as_deref().copied().unwrap_or_default();
        Marks { flags: self.flags, followed, guessed }
    }

    fn new_marks(&self) -> Marks {
        let [.., followed, guessed] = self.holders.as_deref().copied().unwrap_or_default();
        Marks { flags: self.new_flags, followed, guessed }
    }
}

impl ValueSet for Values {
    /// Marks, and the start and end of a run of items.
    type Batch = (Marks, u8, u8);

    fn old(&self) -> Option<Self::Batch> {
        let marks = self.marks() - self.new_marks();
        (self.seen > 0 || !marks.is_empty()).then_some((marks, 0, self.seen))
    }

    fn take_new(&mut self) -> Self::Batch {
        let batch = (self.new_marks(), self.seen, self.items.len() as u8);
        (self.new_flags, self.seen) = (Flags::empty(), batch.2);
        self.holders.iter_mut().for_each(|sets| sets[2..].fill(Holders::NONE));
        batch
    }
}

pub struct Graph<'a> {
    pub program: &'a Program,
    pub names: Names<'a>,
    pub definitions: Definitions<'a>,
    pub objects: Objects,
    pub calls: Calls<'a>,
    /// The members of built-ins that tests are taken to find. `None` if none may be.
    pub presumed: Option<Vec<(Builtin, Atom)>>,
    pub changes: Changes,
    pub conversions: Conversions,
    /// The nodes that get a guess from the kind of a value, as `[].constructor` does, or for want of a receiver.
    pub tentative: Vec<Node>,
    pub global_object: Node,
    /// What code that is not followed may give.
    pub anything: Node,
    /// The value of each global.
    pub globals: FxHashMap<Atom, Node>,
    /// For each dynamic name, the values of the variables that it may find.
    pub dynamic_names: FxHashMap<Atom, Node>,
    /// All that a handler may catch.
    pub thrown: Node,
    /// The objects of all `with` statements.
    pub scopes: Node,
    /// The results of `+` that have not been searched for the keys that they may spell.
    pub sums: Vec<Node>,
    /// The code that the current constraint comes from.
    pub at: Site,
    nodes: solver::Graph<Values, (Use, Site)>,
}

impl From<Node> for Operand<'_> {
    fn from(node: Node) -> Self {
        Self::Node(node)
    }
}

impl From<ItemId> for Operand<'_> {
    fn from(item: ItemId) -> Self {
        Self::Item(item)
    }
}

impl<'a> Graph<'a> {
    /// A graph with a node for each symbol.
    pub fn new(program: &'a Program) -> Self {
        let mut nodes = solver::Graph::new(program.symbols.len(), 0);
        let [global_object, anything, thrown, scopes, escaped_prototypes, receivers] =
            [(); 6].map(|()| nodes.push(Values::default()));
        let mut graph = Self {
            global_object,
            anything,
            globals: FxHashMap::default(),
            dynamic_names: FxHashMap::default(),
            program,
            names: Names::new(&program.atoms),
            definitions: Definitions::default(),
            objects: Objects::default(),
            calls: Calls::default(),
            presumed: None,
            changes: Changes::new(escaped_prototypes, receivers),
            conversions: Conversions::default(),
            tentative: Vec::new(),
            thrown,
            scopes,
            sums: Vec::new(),
            at: Site { span: Span::default(), function: SignatureId::new(0) },
            nodes,
        };
        graph.add_marks(global_object, Builtin::GLOBAL_OBJECT);
        [anything, thrown].into_iter().for_each(|node| graph.add_marks(node, Flags::ANYTHING));
        graph.escape(thrown);
        graph
    }

    pub fn global(&mut self, name: Atom) -> Node {
        self.globals.get(&name).copied().unwrap_or_else(|| {
            let value = self.load(self.global_object, Operand::Name(name.into()));
            self.globals.insert(name, value);
            value
        })
    }

    pub fn dynamic_name(&mut self, name: Atom) -> Node {
        *self.dynamic_names.entry(name).or_insert_with(|| self.nodes.push(Values::default()))
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(Values::default())
    }

    /// A new node that starts with these marks.
    pub fn marked(&mut self, marks: impl Into<Marks>) -> Node {
        let node = self.node();
        self.add_marks(node, marks);
        node
    }

    /// A node that holds the values of an operand.
    pub fn node_of(&mut self, value: impl Into<Operand<'a>>) -> Node {
        match value.into() {
            Operand::Node(node) => node,
            value => {
                let node = self.node();
                self.flow(value, node);
                node
            }
        }
    }

    pub fn marks(&self, node: Node) -> Marks {
        self.nodes[node].marks()
    }

    pub fn items(&self, node: Node) -> &[ItemId] {
        &self.nodes[node].items
    }

    pub fn flow(&mut self, from: impl Into<Operand<'a>>, to: Node) {
        match from.into() {
            Operand::Node(from) if from == to => {}
            Operand::Node(from) | Operand::Symbol(from) => self.add_use(from, Use::Flow(to)),
            Operand::Item(item) => self.add_item(to, item),
            Operand::Nullish => {}
            Operand::Number | Operand::Field(_) => self.add_marks(to, Flags::NUMBER),
            Operand::Unknown => self.add_marks(to, Flags::UNKNOWN),
            Operand::Name(name) => self.add_name(to, name, Source::Written),
            Operand::Text(text) => match self.names.member_spelt(text) {
                Some(name) => self.add_name(to, name, Source::Written),
                None => self.add_marks(to, Flags::OTHER_NAME),
            },
        }
    }

    /// Adds the string or the symbol that is this key.
    pub fn add_name(&mut self, node: Node, name: NameId, source: Source) {
        if let Some(&(_, flag)) = Flags::KEYS.iter().find(|(key, _)| *key == &self.names[name]) {
            self.add_marks(node, flag);
        } else if self.names.is_standard_key(name) {
            let item = self.singleton(Kind::Name(name, source));
            self.add_item(node, item);
        } else {
            self.add_marks(node, Flags::OTHER_NAME);
        }
    }

    /// Notes that a value goes where it is not followed.
    pub fn escape(&mut self, value: impl Into<Operand<'a>>) {
        match value.into() {
            Operand::Node(node) if !std::mem::replace(&mut self.nodes[node].escapes, true) => {
                self.add_use(node, Use::Escape)
            }
            Operand::Item(item) => self.escape_item(item),
            _ => {}
        }
    }

    /// A new node, for what a use of a value gives.
    pub fn derived(&mut self, value: impl Into<Operand<'a>>, action: impl FnOnce(Node) -> Use) -> Node {
        let result = self.node();
        self.apply(value, action(result));
        result
    }

    pub fn apply(&mut self, value: impl Into<Operand<'a>>, action: Use) {
        let value = value.into();
        if !matches!(value, Operand::Nullish) {
            let node = self.node_of(value);
            self.add_use(node, action);
        }
    }

    pub fn add_use(&mut self, node: Node, action: Use) {
        self.nodes.add_use(node, (action, self.at));
    }

    pub fn add_marks(&mut self, node: Node, marks: impl Into<Marks>) {
        let state = &mut self.nodes[node];
        let new = marks.into() - state.marks();
        if new.is_empty() {
            return;
        }
        state.flags |= new.flags;
        state.new_flags |= new.flags;
        if !new.holders().is_empty() {
            let sets = state.holders.get_or_insert_default();
            sets.iter_mut()
                .zip([new.followed, new.guessed, new.followed, new.guessed])
                .for_each(|(set, new)| *set |= new);
        }
        if new.flags.contains(Flags::OVERFLOW) {
            state.seen = 0;
            std::mem::take(&mut state.items).into_iter().for_each(|item| self.escape_item(item));
            // Propagate an overflow first, since until then the node's successors would do work in vain.
            return self.nodes.enqueue_first(node);
        }
        self.nodes.enqueue(node);
    }

    pub fn add_item(&mut self, node: Node, item: ItemId) {
        self.add_items(node, &[item]);
    }

    /// `items` must have no duplicates.
    fn add_items(&mut self, node: Node, items: &[ItemId]) {
        let state = &mut self.nodes[node];
        if state.flags.contains(Flags::OVERFLOW) {
            return items.iter().for_each(|&item| self.escape_item(item));
        }
        let count = state.items.len();
        for &item in items {
            // A fold has no early exit, so the search can be vectorized.
            if !state.items[..count].iter().fold(false, |is_held, &held| is_held | (held == item)) {
                state.items.push(item);
                state.records += u8::from(matches!(self.objects.items[item].kind, Kind::Plain | Kind::Collection(_)));
            }
        }
        if state.items.len() > MOST_ITEMS || state.records > MOST_RECORDS {
            self.add_marks(node, Flags::OVERFLOW | Flags::UNKNOWN);
        } else if state.items.len() > count {
            self.nodes.enqueue(node);
        }
    }

    /// Promotes the guess at each tentative node to a followed built-in, if the node holds nothing else. Returns
    /// whether that leaves work to do.
    fn confirm_guesses(&mut self) -> bool {
        for node in std::mem::take(&mut self.tentative) {
            let marks = self.marks(node);
            if marks.flags.is_empty() && self.items(node).is_empty() {
                self.add_marks(node, Marks::followed(marks.guessed));
            }
        }
        self.nodes.has_new_values()
    }

    fn use_marks(&mut self, from: Node, action: Use, marks: Marks) {
        let is_unknown = marks.flags.contains(Flags::UNKNOWN);
        if let Use::Access(field, access) = action
            && marks.followed.has(Builtin::GLOBAL_OBJECT)
        {
            self.changes.global_accesses.push((from, field, access));
        }
        match action {
            Use::Flow(to) | Use::FlowData(to) => self.add_marks(to, marks),
            Use::FlowUnlessArray(to) => self.add_marks(to, Marks::followed(marks.followed)),
            Use::FlowOwn(to) | Use::ExplicitParent(to) => self.add_marks(to, marks.flags),
            Use::Flatten(to) => {
                self.add_marks(to, marks);
                self.load_from_marks((marks.flags & Flags::UNKNOWN).into(), Field::Index, to);
            }
            Use::Ancestor(to) => {
                self.add_marks(to, marks - Marks::followed(marks.followed));
                self.guess(to, marks.followed);
            }
            Use::Heirs(to) => self.add_marks(to, Marks::guessed(marks.followed.with_heirs())),
            Use::UnknownThis(call) => self.pass_as_unknown_this(marks, call),
            Use::Expose => self.expose_heirs(marks.followed),
            Use::Lock => self.lock_builtins(marks.followed),
            Use::Pass { to, call, callee } => self.pass_marks(marks, from, to, call, callee),
            Use::Escape => self.escape_builtins(marks),
            Use::Hook(object) | Use::Inherit(object) if is_unknown => self.escape_item(object),
            Use::HookAll(objects) if is_unknown => self.add_hook(objects),
            Use::EscapeOwn | Use::Hook(_) | Use::HookAll(_) | Use::Inherit(_) => {}
            Use::FlowItems(_) | Use::SetParentOfOwn(_) | Use::Shuffle | Use::NameMembers(_) => {}
            Use::Access(field, Access::Load(result)) => self.load_from_marks(marks, field, result),
            Use::Access(field, Access::Store(value)) => self.store_in_marks(marks, field, value),
            Use::CopyMember(name, value) => self.store_in_marks(marks.without_vague_guess(), Field::Name(name), value),
            Use::FlowOthers(to) => self.add_marks(to, marks.flags - Flags::ESCAPED),
            Use::Key(object, access) => self.use_marks_as_key(marks, object, access),
            Use::Keys(result) if is_unknown || !marks.followed.is_empty() => self.add_marks(result, Flags::UNKNOWN),
            Use::Keys(_) => {}
            Use::Iterate(result) | Use::Unpack(_, result) => {
                self.load_from_marks(marks.flags.into(), Field::Index, result)
            }
            Use::Parent(result) => self.parent_of_marks(marks, result),
            Use::SetParent(parent) => self.set_parent_of_marks(marks, parent),
            Use::Extend(sources) => self.extend_marks(marks, sources),
            Use::Term(sum, may_be_whole) => {
                let is_numeric = marks == Flags::NUMBER.into();
                self.add_marks(sum, if is_numeric { Flags::NUMBER } else { Flags::UNKNOWN });
                self.add_marks(sum, if may_be_whole { marks.flags & Flags::ANY_KEY } else { Flags::empty() });
            }
            Use::Call(call) => self.call_marks(marks, call),
            Use::PassToUnknown(call) => self.pass_to_unknown(marks, call),
        }
    }

    fn use_item(&mut self, action: Use, item: ItemId) {
        match action {
            Use::Flow(to) | Use::FlowOwn(to) | Use::FlowOthers(to) | Use::FlowItems(to) | Use::Ancestor(to) => {
                self.add_item(to, item)
            }
            Use::FlowData(_) if self.is_callable(item) => {}
            Use::FlowUnlessArray(_) if self.kind(item) == Kind::Collection(Builtin::ARRAY_PROTOTYPE) => {}
            Use::FlowData(to) | Use::FlowUnlessArray(to) => self.add_item(to, item),
            Use::Pass { to, call, callee } => self.pass_item(item, to, call, callee),
            Use::Flatten(to) => self.flatten(item, to),
            Use::Shuffle => self.shuffle(item),
            Use::ExplicitParent(result) => self.parent_of_item(item, false, result),
            Use::Escape | Use::EscapeOwn | Use::PassToUnknown(_) | Use::UnknownThis(_) => self.escape_item(item),
            Use::Hook(object) if self.is_callable(item) => self.escape_item(object),
            Use::HookAll(objects) if self.is_callable(item) => self.add_hook(objects),
            Use::Hook(_) | Use::HookAll(_) | Use::Expose | Use::Heirs(_) | Use::Lock => {}
            Use::Inherit(heir) => self.add_heir(item, heir),
            Use::Access(field, access) => self.access_item(item, field, access),
            Use::CopyMember(name, value) => self.access_item(item, Field::Name(name), Access::Store(value)),
            Use::Key(object, access) => self.use_item_as_key(item, object, access),
            Use::Keys(result) => self.keys_of(item, result),
            Use::Parent(result) => self.parent_of_item(item, true, result),
            Use::SetParent(parent) | Use::SetParentOfOwn(parent) | Use::Extend(parent) => {
                self.inherit(item, parent.into())
            }
            Use::Iterate(result) => self.iterate(item, Field::Index, result),
            Use::Unpack(position, result) => self.iterate(item, position, result),
            Use::Term(sum, _) => self.add_marks(sum, Flags::UNKNOWN),
            Use::Call(call) => self.call_item(item, call),
            Use::NameMembers(holders) => self.name_members(item, holders),
        }
    }
}

impl Rules for Graph<'_> {
    type Set = Values;
    type Use = (Use, Site);

    fn graph(&mut self) -> &mut solver::Graph<Values, Self::Use> {
        &mut self.nodes
    }

    fn apply_batch(&mut self, node: Node, (action, site): Self::Use, (marks, start, end): (Marks, u8, u8)) {
        // The items are gone if the node has overflowed since.
        let items = self.nodes[node].items.get(start.into()..end.into()).unwrap_or_default();
        let items: SmallVec<[ItemId; 8]> = SmallVec::from_slice(items);
        self.at = site;
        if !marks.is_empty() {
            self.use_marks(node, action, marks);
        }
        match action {
            // This is most of the work.
            Use::Flow(to) | Use::FlowOwn(to) => self.add_items(to, &items),
            _ => items.iter().for_each(|&item| self.use_item(action, item)),
        }
    }

    fn urgent_step(&mut self) -> bool {
        if let Some(item) = self.objects.escaping.pop() {
            self.escape_contents(item);
        } else if let Some(sum) = self.sums.pop() {
            self.add_marks(sum, self.keys_spelt_by(sum));
        } else {
            return false;
        }
        true
    }

    fn deferred_step(&mut self) -> bool {
        self.confirm_guesses()
    }
}
