//! The places that values flow between, and the solver that moves them until nothing changes.

use burnish_ir::{FuncId, FunctionFlags, Id, IdVec, JsString, Program, Property, Span, SymbolId, define_id};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::access::Access;
use super::calls::{Call, CallId, Signature};
use super::escape::Damage;
use super::keys::{Definitions, Field, NameId, Names};
use super::marks::Marks;
use super::natives::Native;
use crate::builtins::Builtin;

/// Further functions that reach a node escape, and are unknown values there.
const MAX_FUNCTIONS: usize = 16;
/// The solver's budget is this many steps for each expression, and the spare ones.
const STEPS_PER_EXPRESSION: usize = 16;
const SPARE_STEPS: usize = 1 << 16;

define_id! {
    /// A place that holds values: a variable, or the result of an expression.
    pub Node;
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
    /// The object that this literal has just made.
    Object(&'a [Property]),
    /// The `arguments` of this function, where it is the list that `apply` is given.
    Arguments(FuncId),
    /// See [`Marks::UNKNOWN`].
    Unknown,
}

/// Something that is done with each value of a node.
#[derive(Clone, Copy)]
pub enum Use {
    Flow(Node),
    /// A flow in which a built-in turns out to be some other object.
    FlowOwn(Node),
    /// A flow of just the marks that the second node, a constant, has.
    Filter(Node, Node),
    Escape,
    EscapeFunctions,
    Load(Field, Node),
    Store(Field, Option<Node>),
    /// The value is stored on the built-ins that the node, a constant, has.
    Install(Field, Node),
    /// The value is the receiver of a call of its own property.
    Receive(Field),
    /// The value is the unknown key of a load from `object`.
    KeyOf {
        object: Node,
        result: Node,
    },
    Call(CallId),
}

#[derive(Default)]
struct NodeState {
    marks: Marks,
    functions: SmallVec<[FuncId; 4]>,
    last_use: Option<UseId>,
    escapes: bool,
}

/// Work for the solver. A node holds only the values that its uses have seen, so each sees each once.
enum Task {
    Marks(Node, Marks),
    Function(Node, FuncId),
    Use(Node, Use, Span),
}

pub struct Graph<'a> {
    pub program: &'a Program,
    pub names: Names<'a>,
    pub definitions: Definitions<'a>,
    /// Whether a load of each name can give more than an unknown value.
    pub telling_names: IdVec<NameId, Option<bool>>,
    pub calls: IdVec<CallId, Call<'a>>,
    /// The arguments of all calls.
    pub arguments: Vec<Operand<'a>>,
    pub signatures: IdVec<FuncId, Signature>,
    pub global_object: Node,
    pub unknown: Node,
    /// The `prototype`s of the constructors that have escaped, which that of an unknown value may be.
    pub loose_prototypes: Node,
    /// What classes extend.
    pub superclasses: Node,
    /// Accesses whose keys cannot be worked out until the whole program is scanned. It is `None` from then on.
    pub postponed: Option<Vec<(Operand<'a>, Node, Access)>>,
    /// The results of `+`.
    pub sums: Vec<Node>,
    /// The file has a `new.target`.
    pub sees_new_target: bool,
    /// The code on whose account the analysis is working, and that at which all trust was lost.
    pub at: Span,
    pub lost_at: Option<Span>,
    pub damage: Damage,
    steps_left: usize,
    nodes: IdVec<Node, NodeState>,
    uses: IdVec<UseId, (Use, Span, Option<UseId>)>,
    constants: FxHashMap<Marks, Node>,
    tasks: Vec<Task>,
}

impl Operand<'_> {
    pub fn node(self) -> Option<Node> {
        if let Self::Node(node) = self { Some(node) } else { None }
    }

    /// What is followed of a value that has no node.
    pub fn marks(self) -> Marks {
        match self {
            Self::Node(_) | Self::Nullish => Marks::NONE,
            Self::Text(text) => {
                let keys = Marks::KEYS.into_iter().map(|(key, mark)| mark.when(key.len() == text.len() && text == key));
                Marks::UNKNOWN | keys.collect()
            }
            _ => Marks::UNKNOWN,
        }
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
        let mut nodes = IdVec::default();
        nodes.grow_to(program.symbols.len());
        let mut holding = |marks| nodes.push(NodeState { marks, ..NodeState::default() });
        Self {
            program,
            names: Names::new(&program.atoms),
            definitions: Definitions::default(),
            telling_names: IdVec::default(),
            calls: IdVec::default(),
            arguments: Vec::new(),
            signatures: IdVec::filled(Signature::default(), program.functions.len()),
            global_object: holding(Marks::holder(Builtin::GLOBAL_OBJECT)),
            unknown: holding(Marks::UNKNOWN),
            loose_prototypes: holding(Marks::NONE),
            superclasses: holding(Marks::NONE),
            postponed: Some(Vec::new()),
            sums: Vec::new(),
            at: Span::default(),
            lost_at: None,
            sees_new_target: false,
            damage: Damage::default(),
            steps_left: size * STEPS_PER_EXPRESSION + SPARE_STEPS,
            nodes,
            uses: IdVec::default(),
            constants: FxHashMap::default(),
            tasks: Vec::new(),
        }
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(NodeState::default())
    }

    /// A node that holds these marks and nothing else.
    pub fn constant(&mut self, marks: Marks) -> Node {
        let nodes = &mut self.nodes;
        *self.constants.entry(marks).or_insert_with(|| nodes.push(NodeState { marks, ..NodeState::default() }))
    }

    /// A node that holds this function and nothing else.
    pub fn closure(&mut self, function: FuncId) -> Node {
        let node = self.nodes.push(NodeState { functions: SmallVec::from_elem(function, 1), ..NodeState::default() });
        *self.signatures[function].closure.insert(node)
    }

    pub fn flow(&mut self, from: impl Into<Operand<'a>>, to: Node) {
        match from.into() {
            Operand::Node(from) => self.add_use(from, Use::Flow(to)),
            value => {
                self.reveal(value);
                self.add_marks(to, value.marks());
            }
        }
    }

    /// Lets just these marks flow.
    pub fn filter(&mut self, from: Operand<'a>, marks: Marks, to: Node) {
        match from {
            Operand::Node(from) => {
                let marks = self.constant(marks);
                self.add_use(from, Use::Filter(to, marks));
            }
            value => {
                self.reveal(value);
                self.add_marks(to, value.marks() & marks);
            }
        }
    }

    /// Notes that a value goes where it is not followed.
    pub fn escape(&mut self, value: impl Into<Operand<'a>>) {
        match value.into() {
            Operand::Node(node) if std::mem::replace(&mut self.nodes[node].escapes, true) => {}
            Operand::Node(node) => self.add_use(node, Use::Escape),
            value => {
                self.reveal(value);
                self.damage.escape(value.marks());
            }
        }
    }

    /// Notes that code may look into a value. An `arguments` holds what the parameters do, and in sloppy code the function.
    pub fn reveal(&mut self, value: Operand<'a>) {
        if let Operand::Arguments(function) = value {
            let signature = self.signatures[function].clone();
            let callee = signature.closure.filter(|_| !self.program.functions[function].is(FunctionFlags::STRICT));
            signature.params.into_iter().chain(callee).for_each(|node| self.escape(node));
        }
    }

    pub fn add_marks(&mut self, node: Node, marks: Marks) {
        self.damage.keys_in_use = self.damage.keys_in_use | (marks & Marks::ANY_KEY);
        let state = &mut self.nodes[node];
        if state.last_use.is_none() {
            state.marks = state.marks | marks;
        } else if !(marks - state.marks).is_empty() {
            self.tasks.push(Task::Marks(node, marks));
        }
    }

    /// A use waits for the solver if the node has values, since a callee may not be scanned yet, and since one use
    /// can lead to others without end.
    pub fn add_use(&mut self, node: Node, action: Use) {
        let state = &mut self.nodes[node];
        if state.marks.is_empty() && state.functions.is_empty() {
            state.last_use = Some(self.uses.push((action, self.at, state.last_use)));
        } else {
            self.tasks.push(Task::Use(node, action, self.at));
        }
    }

    /// Runs until nothing changes, or until nothing is left to trust.
    pub fn solve(&mut self) {
        for sum in std::mem::take(&mut self.sums) {
            self.add_marks(sum, self.keys_spelt_by(sum));
        }
        for (object, key, access) in self.postponed.take().unwrap_or_default() {
            self.access(object, key.into(), access);
        }
        while !self.damage.is_total {
            match self.tasks.pop() {
                Some(Task::Marks(node, marks)) => self.receive_marks(node, marks),
                Some(Task::Function(node, function)) => self.receive_function(node, function),
                Some(Task::Use(node, action, at)) => {
                    self.at = at;
                    self.start_use(node, action);
                }
                None if self.review_prototypes() || self.review_lookups() || self.review_keys() => {}
                None => break,
            }
            self.note_loss();
        }
    }

    pub fn note_loss(&mut self) {
        self.lost_at = self.lost_at.or(self.damage.is_total.then_some(self.at));
    }

    /// Takes steps from the budget. Without them the analysis cannot finish, and so trusts nothing.
    pub fn spend(&mut self, steps: usize) {
        self.steps_left = self.steps_left.saturating_sub(steps);
        self.damage.is_total |= self.steps_left == 0;
    }

    fn review_prototypes(&mut self) -> bool {
        let new = self.damage.escaped.members("prototype") - self.nodes[self.loose_prototypes].marks;
        self.add_marks(self.loose_prototypes, new);
        !new.is_empty()
    }

    fn start_use(&mut self, node: Node, action: Use) {
        let state = &mut self.nodes[node];
        state.last_use = Some(self.uses.push((action, self.at, state.last_use)));
        let (marks, function_count) = (state.marks, state.functions.len());
        if !marks.is_empty() {
            self.use_marks(action, marks);
        }
        for index in 0..function_count {
            self.use_function(action, self.nodes[node].functions[index]);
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

    fn receive_function(&mut self, node: Node, function: FuncId) {
        let functions = &mut self.nodes[node].functions;
        if functions.contains(&function) {
            return;
        }
        if functions.len() < MAX_FUNCTIONS {
            functions.push(function);
            self.for_each_use(node, |graph, action| graph.use_function(action, function));
        } else {
            self.escape_function(function);
            self.add_marks(node, Marks::UNKNOWN);
        }
    }

    fn for_each_use(&mut self, node: Node, mut visit: impl FnMut(&mut Self, Use)) {
        let mut next = self.nodes[node].last_use;
        while let Some(id) = next {
            let action;
            (action, self.at, next) = self.uses[id];
            visit(self, action);
            self.note_loss();
        }
    }

    fn use_marks(&mut self, action: Use, marks: Marks) {
        self.spend(1);
        match action {
            Use::Flow(to) => self.add_marks(to, marks),
            Use::Filter(to, filter) => self.add_marks(to, marks & self.nodes[filter].marks),
            Use::Escape => self.damage.escape(marks),
            Use::EscapeFunctions => {}
            Use::FlowOwn(to) => self.add_marks(to, Marks::UNKNOWN | (marks - Marks::HOLDERS - Marks::NATIVES)),
            Use::Load(field, result) => self.load_from_marks(marks, field, result),
            Use::Store(field, value) => self.store_in_marks(marks, field, value),
            Use::Install(field, holders) => {
                // No other native, and no constructor, has a use for its receiver.
                let forwarders = Marks::native(Native::Call) | Marks::native(Native::Apply);
                let may_receive = marks.meets(Marks::UNKNOWN | forwarders | Marks::native(Native::ReturnThis));
                self.damage.methods.add(field, self.nodes[holders].marks.when(may_receive));
            }
            Use::Receive(field) => self.pass_marks_as_receiver(marks, field),
            Use::KeyOf { object, result } => self.load_by_marked_key(object, marks, result),
            Use::Call(call) => self.call_marks(marks, self.calls[call]),
        }
    }

    fn use_function(&mut self, action: Use, function: FuncId) {
        self.spend(1);
        match action {
            Use::Flow(to) | Use::FlowOwn(to) => self.tasks.push(Task::Function(to, function)),
            Use::Filter(..) | Use::KeyOf { .. } => {}
            Use::Load(field, result) => self.load_from_function(function, field, result),
            Use::Install(field, holders) => {
                let has_this = self.signatures[function].this.is_some();
                self.damage.methods.add(field, self.nodes[holders].marks.when(has_this));
            }
            Use::Receive(field) if self.forwarder(field).is_some() => {}
            Use::Escape | Use::EscapeFunctions | Use::Store(..) | Use::Receive(_) => self.escape_function(function),
            Use::Call(call) => self.enter(function, self.calls[call]),
        }
    }
}
