//! The constraint graph, and the solver that moves values along it until nothing changes.

use std::collections::VecDeque;

use burnish_ir::{Atom, Id, IdVec, JsString, Program, Span, SymbolId, define_id};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calls::{CallId, Calls, SignatureId};
use super::conversions::Conversions;
use super::keys::{Definitions, Field, NameId, Names};
use super::marks::{Flags, Holders, Marks};
use super::objects::{Access, ItemId, Kind, Objects, Source};
use super::standard::Damage;
use crate::builtins::Builtin;

/// A node with more objects and names than this overflows: they all escape, and it holds an unknown value.
const MOST_ITEMS: usize = 48;
/// So does one with more objects than this that are no functions. Each costs an edge for every access to the node.
const MOST_RECORDS: u8 = 12;

define_id! {
    /// A set of values: a variable, a property, or the result of an expression.
    pub Node;
    UseId;
}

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
    /// A key that is written as `Symbol.iterator` is, and so is not `undefined`.
    Symbol(Node),
    /// See [`Flags::UNKNOWN`].
    Unknown,
}

/// Something that is done with each value of a node.
#[derive(Clone, Copy)]
pub enum Use {
    Flow(Node),
    /// A flow of all but the built-ins that are followed or guessed.
    FlowOwn(Node),
    /// The same, without those that have escaped.
    FlowOthers(Node),
    /// A flow of all but the file's functions.
    FlowData(Node),
    /// A flow of objects and names alone.
    FlowItems(Node),
    /// The flow of an argument, in which a built-in goes to a copy of the callee instead.
    Pass {
        to: Node,
        call: CallId,
        callee: ItemId,
    },
    Escape,
    /// The same for the file's own objects only.
    EscapeOwn,
    /// A function or an unknown value here makes that object escape.
    Spoil(ItemId),
    /// The same for all objects of that node.
    SpoilAll(Node),
    /// The value gains a method that the language calls unasked.
    Expose,
    /// Gives the built-ins that are, or inherit from, the value.
    Heirs(Node),
    Lock,
    /// That object inherits from the value.
    Inherit(ItemId),
    Access(Field, Access),
    /// A store of that node's values under a name that is [`Source::Listed`].
    CopyMember(NameId, Node),
    /// The value is the key of an access to the objects of that node.
    Key(Node, Access),
    /// Gives the value's keys.
    Keys(Node),
    /// Gives the value's prototype.
    Parent(Node),
    /// The same, but only one that the file has given it.
    Adopted(Node),
    /// A flow of a prototype, in which a built-in is only guessed.
    Ancestor(Node),
    /// The value gets the objects of that node as its prototype.
    Adopt(Node),
    /// The same, if it is one of the file's own.
    AdoptOwn(Node),
    /// The value gets the properties of the objects of that node.
    Extend(Node),
    Iterate(Node),
    /// Gives the item at a position.
    Unpack(Field, Node),
    Flatten(Node),
    Shuffle,
    /// The value is an operand of `+`. With the flag, the other one may be empty.
    Term(Node, bool),
    Call(CallId),
    /// The value is an argument of a call of unknown code.
    HandOut(CallId),
    /// The value may be given to such code as its `this`.
    Receive(CallId),
    /// The value is an argument of such a call, beside the built-ins of that node.
    Describe(Node),
}

/// A piece of code, and the function that it is in.
#[derive(Clone, Copy)]
pub struct Site {
    pub span: Span,
    pub function: SignatureId,
}

#[derive(Default)]
struct NodeState {
    flags: Flags,
    /// Those of the flags that the uses have not seen.
    new_flags: Flags,
    /// The followed and the guessed built-ins, and then those of each that the uses have not seen.
    holders: Option<Box<[Holders; 4]>>,
    items: SmallVec<[ItemId; 4]>,
    /// How many of the items count toward [`MOST_RECORDS`].
    records: u8,
    /// How many of the items the uses have seen.
    seen: u8,
    last_use: Option<UseId>,
    is_queued: bool,
    escapes: bool,
}

impl NodeState {
    fn marks(&self) -> Marks {
        let [followed, guessed, ..] = self.holders.as_deref().copied().unwrap_or_default();
        Marks { flags: self.flags, followed, guessed }
    }

    fn new_marks(&self) -> Marks {
        let [.., followed, guessed] = self.holders.as_deref().copied().unwrap_or_default();
        Marks { flags: self.new_flags, followed, guessed }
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
    pub damage: Damage,
    pub conversions: Conversions,
    /// The nodes that get a guess from the kind of a value, as `[].constructor` does, or for want of a receiver.
    pub tentative: Vec<Node>,
    pub global_object: Node,
    /// What code that is not followed may give.
    pub anything: Node,
    /// What each global gives, and what the variables hold that each dynamic name may find.
    globals: FxHashMap<Atom, Node>,
    pub dynamic_names: FxHashMap<Atom, Node>,
    /// All that a handler may catch.
    pub thrown: Node,
    /// The objects of all `with` statements.
    pub scopes: Node,
    /// The results of `+` that have not been searched for the keys that they may spell.
    pub sums: Vec<Node>,
    /// The code on whose account the solver is working.
    pub at: Site,
    nodes: IdVec<Node, NodeState>,
    uses: IdVec<UseId, (Use, Site, Option<UseId>)>,
    /// The nodes with values that their uses have not seen. First in, first out, so that an overflow is found early.
    queue: VecDeque<Node>,
    /// Uses that came after a node's other uses had seen these marks, and this many items.
    late_uses: Vec<(Node, UseId, Marks, u8)>,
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

impl From<SymbolId> for Node {
    fn from(symbol: SymbolId) -> Self {
        Self::new(symbol.index())
    }
}

impl<'a> Graph<'a> {
    /// A graph with a node for each symbol.
    pub fn new(program: &'a Program) -> Self {
        let mut nodes = IdVec::default();
        nodes.grow_to(program.symbols.len());
        let [global_object, anything, thrown, scopes, escaped_prototypes, receivers] =
            [(); 6].map(|()| nodes.push(NodeState::default()));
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
            damage: Damage::new(escaped_prototypes, receivers),
            conversions: Conversions::default(),
            tentative: Vec::new(),
            thrown,
            scopes,
            sums: Vec::new(),
            at: Site { span: Span::default(), function: SignatureId::new(0) },
            nodes,
            uses: IdVec::default(),
            queue: VecDeque::new(),
            late_uses: Vec::new(),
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
        *self.dynamic_names.entry(name).or_insert_with(|| self.nodes.push(NodeState::default()))
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(NodeState::default())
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
        } else if self.names.is_telling(name) {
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
        let state = &mut self.nodes[node];
        let id = self.uses.push((action, self.at, state.last_use));
        state.last_use = Some(id);
        let seen = state.marks() - state.new_marks();
        if state.seen > 0 || !seen.is_empty() {
            self.late_uses.push((node, id, seen, state.seen));
        }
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
            // Until the nodes after it hear of this, they would do work in vain.
            self.nodes[node].is_queued = true;
            return self.queue.push_front(node);
        }
        self.enqueue(node);
    }

    pub fn add_item(&mut self, node: Node, item: ItemId) {
        self.add_items(node, &[item]);
    }

    /// The items are distinct.
    fn add_items(&mut self, node: Node, items: &[ItemId]) {
        let state = &mut self.nodes[node];
        if state.flags.contains(Flags::OVERFLOW) {
            return items.iter().for_each(|&item| self.escape_item(item));
        }
        let count = state.items.len();
        for &item in items {
            // With no early exit, the search is done several items at a time.
            if !state.items[..count].iter().fold(false, |is_held, &held| is_held | (held == item)) {
                state.items.push(item);
                state.records += u8::from(matches!(self.objects.items[item].kind, Kind::Plain | Kind::Collection(_)));
            }
        }
        if state.items.len() > MOST_ITEMS || state.records > MOST_RECORDS {
            self.add_marks(node, Flags::OVERFLOW | Flags::UNKNOWN);
        } else if state.items.len() > count {
            self.enqueue(node);
        }
    }

    fn enqueue(&mut self, node: Node) {
        if !std::mem::replace(&mut self.nodes[node].is_queued, true) {
            self.queue.push_back(node);
        }
    }

    pub fn solve(&mut self) {
        loop {
            if let Some(item) = self.objects.escaping.pop() {
                self.release(item);
            } else if let Some(sum) = self.sums.pop() {
                self.add_marks(sum, self.keys_spelt_by(sum));
            } else if let Some((node, id, marks, count)) = self.late_uses.pop() {
                let items: SmallVec<[ItemId; 8]> = self.nodes[node].items.iter().take(count.into()).copied().collect();
                self.run_use(node, id, marks, &items);
            } else if let Some(node) = self.queue.pop_front() {
                self.propagate(node);
            } else if !self.confirm_guesses() {
                return;
            }
        }
    }

    /// A guess is followed from here on if the node turns out to hold nothing else. Returns whether there was one.
    fn confirm_guesses(&mut self) -> bool {
        for node in std::mem::take(&mut self.tentative) {
            let marks = self.marks(node);
            if marks.flags.is_empty() && self.items(node).is_empty() {
                self.add_marks(node, Marks::followed(marks.guessed));
            }
        }
        !self.queue.is_empty()
    }

    fn propagate(&mut self, node: Node) {
        let state = &mut self.nodes[node];
        let (marks, mut next) = (state.new_marks(), state.last_use);
        let items: SmallVec<[ItemId; 8]> = SmallVec::from_slice(&state.items[state.seen.into()..]);
        (state.new_flags, state.seen, state.is_queued) = (Flags::empty(), state.items.len() as u8, false);
        state.holders.iter_mut().for_each(|sets| sets[2..].fill(Holders::NONE));
        while let Some(id) = next {
            next = self.uses[id].2;
            self.run_use(node, id, marks, &items);
        }
    }

    fn run_use(&mut self, node: Node, id: UseId, marks: Marks, items: &[ItemId]) {
        let action;
        (action, self.at, _) = self.uses[id];
        if !marks.is_empty() {
            self.use_marks(node, action, marks);
        }
        match action {
            // This is most of the solver's work.
            Use::Flow(to) | Use::FlowOwn(to) => self.add_items(to, items),
            _ => items.iter().for_each(|&item| self.use_item(action, item)),
        }
    }

    fn use_marks(&mut self, from: Node, action: Use, marks: Marks) {
        let is_unknown = marks.flags.contains(Flags::UNKNOWN);
        match action {
            Use::Flow(to) | Use::FlowData(to) => self.add_marks(to, marks),
            Use::FlowOwn(to) | Use::Adopted(to) => self.add_marks(to, marks.flags),
            Use::Flatten(to) => {
                self.add_marks(to, marks);
                self.load_from_marks((marks.flags & Flags::UNKNOWN).into(), Field::Index, to);
            }
            Use::Ancestor(to) => {
                self.add_marks(to, marks - Marks::followed(marks.followed));
                self.guess(to, marks.followed);
            }
            Use::Heirs(to) => self.add_marks(to, Marks::guessed(marks.followed.with_heirs())),
            Use::Receive(call) => self.receive_marks(marks, call),
            Use::Expose => self.expose_heirs(marks.followed),
            Use::Lock => self.lock_builtins(marks.followed),
            Use::Pass { to, call, callee } => self.pass_marks(marks, from, to, call, callee),
            Use::Escape => self.escape_builtins(marks),
            Use::Spoil(object) | Use::Inherit(object) if is_unknown => self.escape_item(object),
            Use::SpoilAll(objects) if is_unknown => self.spoil(objects),
            Use::EscapeOwn | Use::Spoil(_) | Use::SpoilAll(_) | Use::Inherit(_) => {}
            Use::FlowItems(_) | Use::AdoptOwn(_) | Use::Shuffle | Use::Describe(_) => {}
            Use::Access(field, Access::Load(result)) => self.load_from_marks(marks, field, result),
            Use::Access(field, Access::Store(value)) => self.store_in_marks(marks, field, value),
            Use::CopyMember(name, value) => self.store_in_marks(marks.less_vague(), Field::Name(name), value),
            Use::FlowOthers(to) => self.add_marks(to, marks.flags - Flags::ESCAPED),
            Use::Key(object, access) => self.use_marks_as_key(marks, object, access),
            Use::Keys(result) if is_unknown || !marks.followed.is_empty() => self.add_marks(result, Flags::UNKNOWN),
            Use::Keys(_) => {}
            Use::Iterate(result) | Use::Unpack(_, result) => {
                self.load_from_marks(marks.flags.into(), Field::Index, result)
            }
            Use::Parent(result) => self.parent_of_marks(marks, result),
            Use::Adopt(parent) => self.adopt_marks(marks, parent),
            Use::Extend(sources) => self.extend_marks(marks, sources),
            Use::Term(sum, may_be_whole) => {
                let is_numeric = marks == Flags::NUMBER.into();
                self.add_marks(sum, if is_numeric { Flags::NUMBER } else { Flags::UNKNOWN });
                self.add_marks(sum, if may_be_whole { marks.flags & Flags::ANY_KEY } else { Flags::empty() });
            }
            Use::Call(call) => self.call_marks(marks, call),
            Use::HandOut(call) => self.hand_out_marks(marks, call),
        }
    }

    fn use_item(&mut self, action: Use, item: ItemId) {
        match action {
            Use::Flow(to) | Use::FlowOwn(to) | Use::FlowOthers(to) | Use::FlowItems(to) | Use::Ancestor(to) => {
                self.add_item(to, item)
            }
            Use::FlowData(_) if self.is_callable(item) => {}
            Use::FlowData(to) => self.add_item(to, item),
            Use::Pass { to, call, callee } => self.pass_item(item, to, call, callee),
            Use::Flatten(to) => self.flatten(item, to),
            Use::Shuffle => self.shuffle(item),
            Use::Adopted(result) => self.parent_of_item(item, false, result),
            Use::Escape | Use::EscapeOwn | Use::HandOut(_) | Use::Receive(_) => self.escape_item(item),
            Use::Spoil(object) if self.is_callable(item) => self.escape_item(object),
            Use::SpoilAll(objects) if self.is_callable(item) => self.spoil(objects),
            Use::Spoil(_) | Use::SpoilAll(_) | Use::Expose | Use::Heirs(_) | Use::Lock => {}
            Use::Inherit(heir) => self.add_heir(item, heir),
            Use::Access(field, access) => self.access_item(item, field, access),
            Use::CopyMember(name, value) => self.access_item(item, Field::Name(name), Access::Store(value)),
            Use::Key(object, access) => self.use_item_as_key(item, object, access),
            Use::Keys(result) => self.keys_of(item, result),
            Use::Parent(result) => self.parent_of_item(item, true, result),
            Use::Adopt(parent) | Use::AdoptOwn(parent) | Use::Extend(parent) => self.inherit(item, parent.into()),
            Use::Iterate(result) => self.iterate(item, Field::Index, result),
            Use::Unpack(position, result) => self.iterate(item, position, result),
            Use::Term(sum, _) => self.add_marks(sum, Flags::UNKNOWN),
            Use::Call(call) => self.call_item(item, call),
            Use::Describe(holders) => self.name_members(item, holders),
        }
    }
}
