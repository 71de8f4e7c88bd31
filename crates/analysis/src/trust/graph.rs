//! The places that values flow between, and the solver that moves them until nothing changes.

use std::collections::VecDeque;

use burnish_ir::{FuncId, Id, IdVec, JsString, Program, SymbolId, define_id};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::access::{Access, Property};
use super::calls::{Call, CallId, Signature};
use super::keys::{Definitions, Field, NameId, Names};
use super::marks::Marks;
use crate::builtins::Builtin;

/// How far the analysis goes.
#[derive(Clone, Copy)]
struct Reach {
    /// How many sites a node can hold.
    sites: usize,
    /// How many times, at least, a value is followed through a place that mixes it with others: see [`Use::Mix`].
    mixings: usize,
}

/// A program of up to this many expressions is small.
const SMALL_PROGRAM: usize = 5000;
const SMALL_REACH: Reach = Reach { sites: 256, mixings: usize::MAX };
/// With more, every value of a real bundle seems to reach every store.
const LARGE_REACH: Reach = Reach { sites: 16, mixings: 2 };
/// The solver's budget is this many steps for each expression, and the spare ones.
const STEPS_PER_EXPRESSION: usize = 64;
const SPARE_STEPS: usize = 1 << 20;
/// The budget for all rounds after [`Graph::solve`].
const FURTHER_STEPS: usize = 1 << 18;

define_id! {
    /// A place that holds values: a variable, all properties of one name, or the result of an expression.
    pub Node;
    /// All objects that one piece of code creates.
    pub SiteId;
    UseId;
}

/// What the analysis knows of the value of an expression.
#[derive(Clone, Copy)]
pub enum Operand<'a> {
    Node(Node),
    Nullish,
    Number,
    Text(&'a JsString),
    /// A property key that is written as a name, or a symbol.
    Name(NameId),
    /// Some other value, which is not a built-in.
    Other,
}

pub struct Site {
    pub callable: Option<Callable>,
    /// Its elements, and the values of all its properties.
    pub contents: Option<Node>,
    /// Its `prototype`. One place for all of these would mix every class with each built-in that one inherits from.
    pub prototype: Option<Node>,
}

#[derive(Clone, Copy)]
pub enum Callable {
    Function(FuncId),
    /// The result of `bind`, which had the receiver and leading arguments of this call.
    Bound(Node, CallId),
    /// A derived class with the default constructor.
    Derived {
        parent: Node,
        instance: Node,
    },
    /// A function made from constant text, which returns this. Without it, the text may do anything to its arguments.
    Text(Option<Node>),
}

/// Something that is done with each value of a node.
#[derive(Clone, Copy)]
pub enum Use {
    Flow(Node),
    /// A flow into a property, into a container or out of a function, after which a value may turn up where it
    /// never goes in fact. It waits for the solver's next round.
    Mix(Node),
    /// A flow of marks without sites.
    FlowMarks(Node),
    Load(Field, Node),
    Store(Field, Node),
    /// The node is the unknown key of a load from `object`.
    KeyOf {
        object: Option<Node>,
        result: Node,
    },
    Call(CallId),
}

#[derive(Default)]
struct NodeState {
    marks: Marks,
    sites: SmallVec<[SiteId; 4]>,
    last_use: Option<UseId>,
}

pub struct Graph<'a> {
    pub program: &'a Program,
    pub names: Names<'a>,
    pub definitions: Definitions<'a>,
    pub properties: IdVec<NameId, Option<Property>>,
    pub sites: IdVec<SiteId, Site>,
    pub calls: IdVec<CallId, Call>,
    /// The arguments of all calls.
    pub arguments: Vec<Operand<'a>>,
    pub signatures: IdVec<FuncId, Signature>,
    /// Calls wait for the solver, since a callee may not be scanned yet, and one call can lead to others without end.
    pub waiting_calls: VecDeque<(Node, CallId)>,
    pub global_object: Node,
    /// The objects that dynamic names are looked up in.
    pub scopes: Node,
    /// The values that `next` sends to generators.
    pub sent: Node,
    /// Accesses whose keys cannot be worked out until the whole program is scanned. It is `None` from then on.
    pub postponed: Option<Vec<(Option<Node>, Node, Access)>>,
    /// The object literals all of whose keys are written as names.
    pub keys_of_literals: FxHashMap<Node, &'a [burnish_ir::Property]>,
    pub writes: Vec<(Node, Field)>,
    pub locks: Vec<Node>,
    /// The words of constant texts that become code with effects.
    pub evaluated_words: FxHashSet<NameId>,
    pub reads_regexp_statics: bool,
    pub gave_up: bool,
    reach: Reach,
    steps_left: usize,
    nodes: IdVec<Node, NodeState>,
    uses: IdVec<UseId, (Use, Option<UseId>)>,
    constants: FxHashMap<Marks, Node>,
    /// Values on their way to a node. A node holds only those that its uses have seen, so each sees each once.
    arriving_marks: Vec<(Node, Marks)>,
    arriving_sites: VecDeque<(Node, SiteId)>,
    /// Values that set out in the next round.
    mixed_marks: Vec<(Node, Marks)>,
    mixed_sites: VecDeque<(Node, SiteId)>,
}

impl Operand<'_> {
    pub fn node(self) -> Option<Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }
}

impl From<Node> for Operand<'_> {
    fn from(node: Node) -> Self {
        Self::Node(node)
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
        let size = program.functions.values().map(|function| function.expr_count()).sum::<usize>();
        let reach = if size <= SMALL_PROGRAM { SMALL_REACH } else { LARGE_REACH };
        let mut nodes = IdVec::default();
        nodes.grow_to(program.symbols.len());
        let mut graph = Self {
            program,
            names: Names::new(&program.atoms),
            definitions: Definitions::default(),
            properties: IdVec::default(),
            sites: IdVec::default(),
            calls: IdVec::default(),
            arguments: Vec::new(),
            signatures: IdVec::filled(Signature::default(), program.functions.len()),
            waiting_calls: VecDeque::new(),
            global_object: nodes.push(NodeState::default()),
            scopes: nodes.push(NodeState::default()),
            sent: nodes.push(NodeState::default()),
            postponed: Some(Vec::new()),
            keys_of_literals: FxHashMap::default(),
            writes: Vec::new(),
            locks: Vec::new(),
            evaluated_words: FxHashSet::default(),
            reads_regexp_statics: false,
            gave_up: false,
            reach,
            steps_left: size * STEPS_PER_EXPRESSION + SPARE_STEPS,
            nodes,
            uses: IdVec::default(),
            constants: FxHashMap::default(),
            arriving_marks: Vec::new(),
            arriving_sites: VecDeque::new(),
            mixed_marks: Vec::new(),
            mixed_sites: VecDeque::new(),
        };
        graph.add_marks(graph.global_object, Marks::holder(Builtin::GLOBAL_OBJECT));
        graph.flow(graph.global_object, graph.scopes);
        graph
    }

    pub fn marks(&self, node: Node) -> Marks {
        self.nodes[node].marks
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(NodeState::default())
    }

    /// A node that holds these marks and nothing else.
    pub fn constant(&mut self, marks: Marks) -> Node {
        let nodes = &mut self.nodes;
        *self.constants.entry(marks).or_insert_with(|| nodes.push(NodeState { marks, ..NodeState::default() }))
    }

    /// A node that holds a new site and nothing else.
    pub fn allocate(&mut self, callable: Option<Callable>) -> Node {
        let site = self.sites.push(Site { callable, contents: None, prototype: None });
        self.nodes.push(NodeState { sites: SmallVec::from_elem(site, 1), ..NodeState::default() })
    }

    /// The node for whatever is followed of this value, if anything is.
    pub fn source(&mut self, value: Operand<'_>) -> Option<Node> {
        match value {
            Operand::Node(node) => Some(node),
            Operand::Text(text) => {
                let (_, mark) = Marks::KEYS.into_iter().find(|(key, _)| key.len() == text.len() && text == *key)?;
                Some(self.constant(mark))
            }
            _ => None,
        }
    }

    pub fn flow(&mut self, from: impl Into<Operand<'a>>, to: Node) {
        if let Some(from) = self.source(from.into()).filter(|&from| from != to) {
            self.add_use(from, Use::Flow(to));
        }
    }

    pub fn mix(&mut self, from: Node, to: Node) {
        if from != to {
            self.add_use(from, Use::Mix(to));
        }
    }

    pub fn add_marks(&mut self, node: Node, marks: Marks) {
        if !(marks - self.marks(node)).is_empty() {
            self.arriving_marks.push((node, marks));
        }
    }

    fn add_site(&mut self, node: Node, site: SiteId) {
        if self.nodes[node].sites.len() < self.reach.sites {
            self.arriving_sites.push_back((node, site));
        }
    }

    pub fn add_use(&mut self, node: Node, action: Use) {
        let state = &mut self.nodes[node];
        state.last_use = Some(self.uses.push((action, state.last_use)));
        let (marks, site_count) = (state.marks, state.sites.len());
        if !marks.is_empty() {
            self.use_marks(action, marks);
        }
        for index in 0..site_count {
            self.use_site(action, self.nodes[node].sites[index]);
        }
    }

    /// Follows values as far as they are followed in any case.
    pub fn solve(&mut self) {
        for (object, key, access) in self.postponed.take().unwrap_or_default() {
            self.access(object, key.into(), access);
        }
        self.settle();
        for _ in 0..self.reach.mixings {
            if !self.next_round() {
                break;
            }
        }
        self.steps_left = FURTHER_STEPS;
    }

    /// Follows the values that wait at a mixing step. It is false if none do, or if the budget runs out.
    pub fn next_round(&mut self) -> bool {
        if self.gave_up || (self.mixed_marks.is_empty() && self.mixed_sites.is_empty()) {
            return false;
        }
        self.arriving_marks.append(&mut self.mixed_marks);
        self.arriving_sites.append(&mut self.mixed_sites);
        self.settle();
        self.steps_left > 0
    }

    /// How many of the nodes that are stored to may hold a built-in. It also pays for reading the results of a round.
    pub fn count_patches(&mut self) -> usize {
        self.steps_left = self.steps_left.saturating_sub(self.writes.len() + self.evaluated_words.len());
        let objects = self.writes.iter().map(|&(object, _)| object).chain(self.locks.iter().copied());
        objects.filter(|&object| self.marks(object).meets(Marks::OBJECTS)).collect::<FxHashSet<_>>().len()
    }

    fn settle(&mut self) {
        while !self.gave_up {
            if let Some((callee, call)) = self.waiting_calls.pop_front() {
                self.add_use(callee, Use::Call(call));
            } else if let Some((node, marks)) = self.arriving_marks.pop() {
                self.receive_marks(node, marks);
            } else if let Some((node, site)) = self.arriving_sites.pop_front() {
                self.receive_site(node, site);
            } else {
                break;
            }
        }
    }

    fn receive_marks(&mut self, node: Node, marks: Marks) {
        let state = &mut self.nodes[node];
        let new = marks - state.marks;
        if !new.is_empty() {
            state.marks = state.marks | new;
            self.for_each_use(node, |graph, action| graph.use_marks(action, new));
        }
    }

    fn receive_site(&mut self, node: Node, site: SiteId) {
        let sites = &mut self.nodes[node].sites;
        if sites.len() < self.reach.sites && !sites.contains(&site) {
            sites.push(site);
            self.for_each_use(node, |graph, action| graph.use_site(action, site));
        }
    }

    /// Uses that are added meanwhile are not visited, since `add_use` has shown them the node's values.
    fn for_each_use(&mut self, node: Node, mut visit: impl FnMut(&mut Self, Use)) {
        let mut next = self.nodes[node].last_use;
        while let Some(id) = next {
            let action;
            (action, next) = self.uses[id];
            visit(self, action);
        }
    }

    fn use_marks(&mut self, action: Use, marks: Marks) {
        match action {
            _ if !self.step() => {}
            Use::Flow(to) | Use::FlowMarks(to) => self.add_marks(to, marks),
            Use::Mix(to) if (marks - self.marks(to)).is_empty() => {}
            Use::Mix(to) => self.mixed_marks.push((to, marks)),
            Use::Load(field, result) => self.load_from_builtins(marks, field, result),
            Use::Store(field, value) => self.store_in_builtins(marks, field, value),
            Use::KeyOf { object, result } => self.load_by_marked_key(object, marks, result),
            Use::Call(call) => self.call_builtins(marks, call),
        }
    }

    fn use_site(&mut self, action: Use, site: SiteId) {
        match action {
            _ if !self.step() => {}
            Use::Flow(to) => self.add_site(to, site),
            Use::Mix(to) => self.mixed_sites.push_back((to, site)),
            Use::Load(field, result) => self.load_from_site(site, field, result),
            Use::Store(field, value) => self.store_in_site(site, field, value),
            Use::FlowMarks(_) | Use::KeyOf { .. } => {}
            Use::Call(call) => self.call_site(site, call),
        }
    }

    /// Pays for one step, and says whether the analysis goes on.
    fn step(&mut self) -> bool {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.gave_up |= self.steps_left == 0;
        !self.gave_up
    }
}
