//! The constraint graph: abstract objects, their fields, and the constraint nodes that hold points-to sets.

use std::sync::Arc;

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::calls::{CallId, CallSite};
use super::captured::{CapturedRead, CapturedReadId};
use super::classes::Classes;
use super::contexts::{Context, ContextId, ContextKey, FunctionState};
use super::instances::InstanceKey;
use super::plan::Plan;
use super::standard::Standards;
pub use super::uses::{Keyed, Use};
use super::values::{COMMON_TESTS, ConstantId, Constants, TestId};
use super::writes::Writes;
use crate::builtins::Builtin;
use crate::effects::Facts;
use crate::flow::{Flow, NodeId, Test};
pub use crate::solver::Node;
use crate::solver::{Graph, ValueSet};

/// Constraint nodes to reserve for each node of the tree, since growing the vector would take longer than filling it.
const CONSTRAINT_NODES_PER_TREE_NODE: usize = 6;

define_id! {
    pub ObjectId;
    pub ClassId;
    pub CauseId;
}

/// Among the elements of an array, this kind stands for a hole.
pub const HOLE: Kinds = Kinds::UNASSIGNED;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Any primitive, and any object that outside code can reach.
    Outside,
    Builtin(Builtin),
    /// A standard method whose key is this symbol.
    Protocol(WellKnown),
    /// The `Symbol.iterator` method of iterators, which gives its receiver.
    Identity,
    /// A standard method of `Map` if the flag is set, or else of `Set`, as a [subclass](super::subclasses) inherits it.
    Inherited(Atom, bool),
    /// Anything that a plain object inherits: see [`tables`](super::tables).
    ObjectMember,
    Function(FuncId),
    Class(ClassId),
    /// Made by a literal or by `Object.create`, or the prototype of a class or a function.
    Plain,
    /// Made by `new`.
    Instance,
    /// An array, with the number of leading elements that also have a [`Field::Index`] of their own.
    Array(u8),
    Arguments,
    TypedArray,
    Map,
    Set,
    WeakMap,
    WeakSet,
    RegExp,
    /// A standard iterator over a collection. Its elements are what it gives.
    Iterator,
    Generator,
    /// What this call of `bind` has made of this function.
    Bound(CallId, FuncId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WellKnown {
    Iterator,
    HasInstance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Name(Atom),
    /// A name that is no atom of the program, and occurs only as this string constant.
    Text(ConstantId),
    Symbol(WellKnown),
    /// A symbol that the file makes once.
    Unique(ConstantId),
    Private(Atom),
    Index(u8),
    /// All properties whose keys can come from a number, a boolean, `null` or `undefined`.
    Element,
    /// The keys of a map. For an array, see [`Heap::vacated`], and for a plain object, [`Heap::entries`].
    Key,
    /// A key that may be any string or symbol.
    Any,
    /// Like `Any`, but the key names nothing that a plain object inherits. A dictionary's slot for it holds its keys.
    Uninherited,
}

/// What is known of one field of one abstract object.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub values: Node,
    /// Whenever code looks for the property, it is there.
    pub definite: bool,
    /// The property may change after other code can reach the object.
    pub mutated: bool,
    /// Code has looked the property up.
    pub observed: bool,
    pub may_be_read_only: bool,
    /// Its attributes may differ from those that a store gives.
    pub may_be_special: bool,
    /// The property is stored to or defined at a time that is not known.
    pub is_untimed: bool,
    /// The value that start-up code last stored over an earlier one.
    pub latest: Option<Node>,
    /// How many class fields and untimed calls of `Object.defineProperty` define the property.
    pub definitions: u8,
    pub getter: Option<ObjectId>,
    pub setter: Option<ObjectId>,
}

impl Slot {
    pub fn is_accessor(&self) -> bool {
        self.getter.or(self.setter).is_some()
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Marks: u16 {
        /// The abstract object is a singleton: it stands for one object at run time.
        const UNIQUE = 1;
        /// Code has enumerated its keys, or used an unknown key.
        const LISTED = 1 << 1;
        /// Code has depended on its prototype, as a look-up of a missing property does.
        const PROTOTYPE_OBSERVED = 1 << 2;
        /// Another object inherits from it.
        const INHERITED = 1 << 3;
        /// It may be frozen, sealed or not extensible.
        const LOCKED = 1 << 4;
        /// Outside code can reach it, but is assumed to leave its methods alone.
        const PUBLISHED = 1 << 5;
        /// A modelled class, or its prototype or instance.
        const OF_CLASS = 1 << 6;
        /// A literal with a spread or an unknown key in it, so that the order of its keys is not known.
        const SPREAD_INTO = 1 << 7;
        const HAS_ACCESSOR = 1 << 8;
        /// Its prototype is `null`.
        const NULL_PROTOTYPE = 1 << 9;
        /// It was given its prototype after it was made.
        const PROTOTYPE_SET = 1 << 10;
        /// Made by a literal, and so with the standard prototype.
        const LITERAL = 1 << 11;
        /// It is stored to, or deleted from, under an unknown key.
        const DICTIONARY = 1 << 12;
        /// An instance for which its methods have contexts of their own. See [`instances`](super::instances).
        const CONTAINER = 1 << 13;
        /// Code does more with the object than pass it on, compare it, and load, store or call its properties by name.
        /// For an array: code may tell a hole in it from `undefined`.
        const EXAMINED = 1 << 14;
        /// An array that is stored to at indices in no particular order. Only costs depend on this.
        const SCATTERED = 1 << 15;
    }
}

pub struct Object {
    pub shape: Shape,
    pub escaped: bool,
    pub marks: Marks,
    /// The node that holds just this object.
    pub node: Node,
    /// `None` for the standard prototype of its shape.
    pub prototype: Option<ObjectId>,
    /// The objects that escape when this one does.
    pub escapes_with: Vec<ObjectId>,
    /// The objects into which this one is spread, and which so get each of its fields.
    pub copies: Vec<ObjectId>,
    pub fields: Vec<Field>,
    /// See [`Heap::keys_of`].
    pub keys: Option<Node>,
    pub made_by: CauseId,
    pub escaped_by: CauseId,
    /// The nodes whose points-to sets have this object.
    pub(super) holders: Vec<Node>,
}

/// The code or event to which a constraint, a write or an escape is attributed.
#[derive(Clone, Copy, Debug)]
pub enum Cause {
    /// Outside code, or the language at a time that is not known.
    Outside,
    Code(ContextId, Subject),
    /// This object has escaped.
    EscapeOf(ObjectId),
    /// A limit was exceeded, such as that on the size of a points-to set.
    Overflow,
}

/// A piece of a function's code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Subject {
    Expr(ExprId),
    Stmt(StmtId),
    Entry,
}

/// One member of a points-to set.
#[derive(Clone, Copy, Debug)]
pub enum Item {
    /// Any values of these kinds.
    Primitives(Kinds),
    Constant(ConstantId),
    Object(ObjectId),
}

/// A points-to set.
#[derive(Clone, Default)]
pub struct Values {
    /// The set has every value of these kinds.
    pub primitives: Kinds,
    pub constants: SmallVec<[ConstantId; 2]>,
    pub objects: SmallVec<[ObjectId; 2]>,
}

/// A constraint node's points-to set.
#[derive(Default)]
pub struct Contents {
    pub values: Values,
    /// The values that the node's uses have been given.
    seen: Extent,
}

/// What a points-to set held at some time: these kinds, and so many constants and objects.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Extent {
    pub primitives: Kinds,
    pub constants: u16,
    pub objects: u16,
}

impl ValueSet for Contents {
    /// The values that came between two times.
    type Batch = (Extent, Extent);

    fn old(&self) -> Option<Self::Batch> {
        (self.seen != Extent::default()).then_some((Extent::default(), self.seen))
    }

    fn take_new(&mut self) -> Self::Batch {
        let (constants, objects) = (self.constants.len() as u16, self.objects.len() as u16);
        let now = Extent { primitives: self.primitives, constants, objects };
        (std::mem::replace(&mut self.seen, now), now)
    }
}

impl std::ops::Deref for Contents {
    type Target = Values;

    fn deref(&self) -> &Values {
        &self.values
    }
}

/// The state of one run of the analysis. The sibling modules each add the methods for their part of the language.
pub struct Heap<'a> {
    // Inputs.
    pub program: &'a Program,
    pub facts: &'a Facts,
    pub flows: &'a IdVec<FuncId, Option<Arc<Flow>>>,
    pub plans: &'a IdVec<FuncId, Plan>,
    pub standards: Standards,

    // The constraint graph.
    pub nodes: Graph<Contents, (Use, CauseId)>,
    pub constants: Constants,
    pub tests: IdVec<TestId, &'a Test>,
    /// All that may be thrown out of the top level.
    pub thrown: Node,
    kinds: FxHashMap<u16, Node>,

    // Abstract objects.
    pub objects: IdVec<ObjectId, Object>,
    pub slots: FxHashMap<(ObjectId, Field), Slot>,
    pub outside: ObjectId,
    builtins: FxHashMap<Shape, ObjectId>,
    pub classes: Classes,
    /// The instances of each class or function that have each prototype, with where each is made.
    pub instances: FxHashMap<(ObjectId, ObjectId), Vec<(InstanceKey, ObjectId)>>,
    /// For each object literal of the source, how many objects its copies have made, and the last of those.
    pub literals: FxHashMap<(Span, Vec<Atom>), (usize, ObjectId)>,

    // Functions, contexts and calls.
    pub calls: IdVec<CallId, CallSite>,
    pub functions: IdVec<FuncId, Option<FunctionState>>,
    pub contexts: IdVec<ContextId, Context>,
    pub contexts_by_key: FxHashMap<(ContextKey, FuncId), ContextId>,

    // Reads of captured variables.
    pub captured_reads: IdVec<CapturedReadId, CapturedRead>,
    pub filtered_reads: Vec<CapturedReadId>,
    /// Whether the call graph or `filtered_reads` has grown since those reads were last checked.
    pub should_recheck_reads: bool,

    // Start-up order.
    /// The calls of `Object.defineProperty` in start-up code for which a store would do, at the time when they run.
    pub assignable_at_startup: FxHashSet<(FuncId, ExprId)>,
    /// The keys under which start-up code has overwritten a property.
    pub overwritten: FxHashSet<Field>,
    /// What start-up code last stored in each captured variable. `None` once a store may run at an unknown time.
    pub latest: FxHashMap<SymbolId, Option<Node>>,

    // Causes, and what is recorded for the report.
    pub causes: IdVec<CauseId, Cause>,
    /// The cause of the constraint that is being added or applied.
    pub cause: CauseId,
    /// The objects that have escaped, in that order.
    pub escaped: Vec<ObjectId>,
    /// Each function that may run, with each cause of that.
    pub runs: FxHashSet<(FuncId, CauseId)>,
    /// The keys that are looked up with no load constraint: by `"key" in object` or `hasOwnProperty`, or by a load that
    /// a strong update answers.
    pub tested_keys: FxHashSet<Field>,
    pub writes: Writes,

    // Work for the solver, beside its own.
    pub(super) pending_escapes: Vec<ObjectId>,
    /// The calls of the file's functions that wait for their arguments, which decide whether the callee is copied.
    pub(super) pending_calls: Vec<(CallId, Node, FuncId, CauseId)>,
    pub(super) pending_blocks: Vec<(ContextId, NodeId)>,

    /// The steps that [`Heap::first_time`] has seen.
    done: FxHashSet<(u8, usize, usize)>,
}

impl CauseId {
    pub fn outside() -> Self {
        Self::new(0)
    }

    pub fn overflow() -> Self {
        Self::new(1)
    }
}

impl<'a> Heap<'a> {
    /// The first constraint nodes are those of the symbols: see [`Heap::shared_variable`].
    pub fn new(
        program: &'a Program,
        facts: &'a Facts,
        flows: &'a IdVec<FuncId, Option<Arc<Flow>>>,
        plans: &'a IdVec<FuncId, Plan>,
        functions: &[FuncId],
    ) -> Self {
        let size: usize = functions.iter().map(|&id| facts.bindings.census(id).size as usize).sum();
        let mut nodes = Graph::new(program.symbols.len(), size * CONSTRAINT_NODES_PER_TREE_NODE);
        let mut heap = Self {
            program,
            facts,
            flows,
            plans,
            thrown: nodes.push(Contents::default()),
            nodes,
            objects: IdVec::default(),
            slots: FxHashMap::default(),
            constants: Constants::default(),
            tests: COMMON_TESTS.iter().collect(),
            classes: Classes::default(),
            calls: IdVec::default(),
            functions: IdVec::default(),
            contexts: IdVec::default(),
            contexts_by_key: FxHashMap::default(),
            captured_reads: IdVec::default(),
            filtered_reads: Vec::new(),
            should_recheck_reads: false,
            instances: FxHashMap::default(),
            escaped: Vec::new(),
            literals: FxHashMap::default(),
            assignable_at_startup: FxHashSet::default(),
            overwritten: FxHashSet::default(),
            latest: FxHashMap::default(),
            runs: FxHashSet::default(),
            tested_keys: FxHashSet::default(),
            causes: [Cause::Outside, Cause::Overflow].into_iter().collect(),
            cause: CauseId::outside(),
            done: FxHashSet::default(),
            standards: Standards::of(program, facts, functions),
            outside: ObjectId::new(0),
            writes: Writes::default(),
            kinds: FxHashMap::default(),
            builtins: FxHashMap::default(),
            pending_escapes: Vec::new(),
            pending_blocks: Vec::new(),
            pending_calls: Vec::new(),
        };
        heap.functions.grow_to(program.functions.len());
        heap.allocate(Shape::Outside);
        heap.objects[ObjectId::new(0)].escaped = true;
        heap
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(Contents::default())
    }

    /// A new node that holds just these values.
    pub fn holding(&mut self, values: Values) -> Node {
        let mut contents = Contents { values, ..Contents::default() };
        contents.take_new();
        self.nodes.push(contents)
    }

    /// All that is ever stored in a variable that several functions can see.
    pub fn shared_variable(symbol: SymbolId) -> Node {
        symbol.into()
    }

    /// A node that holds the outside world.
    pub fn unknown(&self) -> Node {
        self.objects[self.outside].node
    }

    pub fn primitives(&mut self, kinds: Kinds) -> Node {
        self.kinds.get(&kinds.bits()).copied().unwrap_or_else(|| {
            let node = self.holding(Values { primitives: kinds, ..Values::default() });
            self.kinds.insert(kinds.bits(), node);
            node
        })
    }

    pub fn builtin(&mut self, builtin: Builtin) -> Node {
        self.standard(Shape::Builtin(builtin))
    }

    pub fn protocol(&mut self, key: WellKnown) -> Node {
        self.standard(Shape::Protocol(key))
    }

    pub fn standard(&mut self, key: Shape) -> Node {
        let known = self.builtins.get(&key).copied();
        let object = known.unwrap_or_else(|| self.allocate(key));
        self.builtins.insert(key, object);
        self.objects[object].node
    }

    pub fn allocate(&mut self, shape: Shape) -> ObjectId {
        let id = ObjectId::new(self.objects.len());
        let node = self.holding(Values { objects: SmallVec::from_elem(id, 1), ..Values::default() });
        self.objects.push(Object {
            shape,
            escaped: false,
            marks: Marks::empty(),
            node,
            prototype: None,
            escapes_with: Vec::new(),
            copies: Vec::new(),
            fields: Vec::new(),
            keys: None,
            made_by: self.cause,
            escaped_by: CauseId::outside(),
            holders: vec![node],
        });
        if !self.standards.holds_for(shape) {
            self.escape(id);
        }
        id
    }

    /// Whether `object` is non-escaping, and no built-in.
    pub fn is_own(&self, object: ObjectId) -> bool {
        !self.objects[object].escaped && !self.objects[object].shape.is_standard()
    }

    pub fn is_marked(&self, object: ObjectId, marks: Marks) -> bool {
        self.objects[object].marks.intersects(marks)
    }

    /// An object and those that it inherits from, up to the standard prototype of its shape.
    pub fn chain(&self, object: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(object), |&holder| self.objects[holder].prototype)
    }

    /// Makes each of the two objects escape when the other does.
    pub fn relate(&mut self, a: ObjectId, b: ObjectId) {
        for (object, relative) in [(a, b), (b, a)] {
            self.objects[object].escapes_with.push(relative);
            if self.objects[object].escaped {
                self.escape(relative);
            }
        }
    }

    pub fn slot(&mut self, object: ObjectId, field: Field) -> &mut Slot {
        if !self.slots.contains_key(&(object, field)) {
            let values = self.node();
            let [definite, mutated, observed, may_be_read_only, may_be_special] = [false; 5];
            let slot = Slot {
                values,
                definite,
                mutated,
                observed,
                may_be_read_only,
                may_be_special,
                is_untimed: false,
                latest: None,
                definitions: 0,
                getter: None,
                setter: None,
            };
            self.slots.insert((object, field), slot);
            self.objects[object].fields.push(field);
            if self.objects[object].escaped || self.is_marked(object, Marks::PUBLISHED) {
                self.expose_slot(object, field);
            }
            self.connect_slot(object, field, values);
        }
        self.slots.get_mut(&(object, field)).expect("made above")
    }

    pub(super) fn connect_slot(&mut self, object: ObjectId, field: Field, values: Node) {
        let summary = match (self.objects[object].shape, field) {
            (Shape::Array(_) | Shape::Arguments, Field::Index(_)) => Field::Element,
            (Shape::Plain | Shape::Instance, _) if field.is_public() => Field::Any,
            _ => return,
        };
        let summary = self.slot(object, summary).values;
        self.flow(values, summary);
        if self.is_marked(object, Marks::DICTIONARY) {
            self.share_entries(object, field);
        }
        self.objects[object].keys.into_iter().for_each(|keys| self.add_use(values, Use::Present(field, keys)));
        self.objects[object].copies.clone().into_iter().for_each(|copy| self.copy_field(values, copy, field));
    }

    pub fn elements(&mut self, object: ObjectId) -> Node {
        self.slot(object, Field::Element).values
    }

    /// Whether this is the first time that a step is asked for.
    pub fn first_time(&mut self, step: Once, a: impl Id, b: impl Id) -> bool {
        self.done.insert((step as u8, a.index(), b.index()))
    }

    pub fn add_unknown(&mut self, node: Node) {
        self.add(node, Item::Object(self.outside));
    }

    pub fn flow(&mut self, from: Node, to: Node) {
        self.add_use(from, Use::Flow(to, Kinds::all()));
    }

    /// A new node for those values of `from` that are of these kinds.
    pub fn filtered(&mut self, from: Node, kinds: Kinds) -> Node {
        self.derived(from, |to| Use::Flow(to, kinds))
    }

    /// A new node for the result of applying `action` to `from`.
    pub fn derived(&mut self, from: Node, action: impl FnOnce(Node) -> Use) -> Node {
        let to = self.node();
        self.add_use(from, action(to));
        to
    }

    pub fn union(&mut self, nodes: impl IntoIterator<Item = Node>) -> Node {
        let to = self.node();
        nodes.into_iter().for_each(|from| self.flow(from, to));
        to
    }

    pub fn add_use(&mut self, node: Node, action: Use) {
        self.nodes.add_use(node, (action, self.cause));
    }

    /// Runs `work` with `cause` as the current cause.
    pub fn with_cause<T>(&mut self, cause: CauseId, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.cause, cause);
        let result = work(self);
        self.cause = before;
        result
    }
}

/// The steps that are taken once for an object or a pair.
#[derive(Clone, Copy)]
pub enum Once {
    Converted,
    Serialized,
    Shuffled,
    Copied,
    Bound,
    Called,
    Stepped,
}

impl Field {
    /// Whether a spread of the object would copy this field.
    pub fn is_public(self) -> bool {
        matches!(self, Self::Name(_) | Self::Text(_) | Self::Symbol(_) | Self::Unique(_) | Self::Element)
    }
}

impl Shape {
    /// Whether objects of this shape are built-ins.
    pub fn is_standard(self) -> bool {
        matches!(self, Self::Builtin(_) | Self::Protocol(_) | Self::Identity | Self::Inherited(..) | Self::ObjectMember)
    }

    pub fn kinds(self) -> Kinds {
        match self {
            Self::Outside => Kinds::ANY,
            Self::ObjectMember => Kinds::FUNCTION | Kinds::OBJECT,
            Self::Array(_) => Kinds::ARRAY,
            Self::Builtin(Builtin::ARRAY_PROTOTYPE) => Kinds::ARRAY,
            Self::Builtin(builtin) if !builtin.is_function() => Kinds::OBJECT,
            Self::Function(_) | Self::Class(_) | Self::Builtin(_) | Self::Protocol(_) | Self::Identity => {
                Kinds::FUNCTION
            }
            Self::Bound(..) | Self::Inherited(..) => Kinds::FUNCTION,
            _ => Kinds::OBJECT,
        }
    }
}

impl Values {
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let primitives = (!self.primitives.is_empty()).then_some(Item::Primitives(self.primitives));
        let constants = self.constants.iter().copied().map(Item::Constant);
        primitives.into_iter().chain(constants).chain(self.objects.iter().copied().map(Item::Object))
    }

    pub fn only_object(&self) -> Option<ObjectId> {
        match self.objects[..] {
            [only] if self.primitives.is_empty() && self.constants.is_empty() => Some(only),
            _ => None,
        }
    }

    /// The union of `sets`, sorted.
    pub fn union<'v>(sets: impl IntoIterator<Item = &'v Self>) -> Self {
        let mut all = Self::default();
        for set in sets {
            all.primitives |= set.primitives;
            set.constants.iter().for_each(|&constant| all.constants.push(constant));
            set.objects.iter().for_each(|&object| all.objects.push(object));
        }
        if all.constants.len() + all.objects.len() > 1 {
            all.constants.sort_unstable();
            all.constants.dedup();
            all.objects.sort_unstable();
            all.objects.dedup();
        }
        all
    }
}
