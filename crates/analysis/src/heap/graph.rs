//! Abstract objects, the places that hold them, and the solver that moves them until nothing changes.

use std::collections::VecDeque;

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::calls::{CallId, CallSite, Signature};
use super::classes::ClassInfo;
use crate::builtins::Builtin;
use crate::facts::Facts;
use crate::operators;

/// Objects that come to a place that holds this many escape, which keeps every set small.
const MOST_OBJECTS: usize = 48;
/// The solver gives up after this many steps for each node of the tree, and this many more.
const STEPS_PER_NODE: usize = 60;
const SPARE_STEPS: usize = 1 << 18;

define_id! {
    /// A place that holds values: a variable, a field, or the result of an expression.
    pub Node;
    pub ObjectId;
    pub ClassId;
}

/// Among the elements of an array, this kind stands for a hole, or for an element that has been removed.
pub const HOLE: Kinds = Kinds::UNASSIGNED;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Any primitive, and any object that outside code can reach.
    Outside,
    Builtin(Builtin),
    Function(FuncId),
    Class(ClassId),
    /// Made by a literal, or the prototype of a class.
    Plain,
    Instance(ClassId),
    /// So many leading elements also have fields of their own.
    Array(u8),
    TypedArray,
    Map,
    Set,
    /// A generator, or an iterator over a collection. Its elements are what it gives.
    Iterator,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Name(Atom),
    Private(Atom),
    Index(u8),
    /// All properties whose keys can come from a number, a boolean, `null` or `undefined`.
    Element,
    /// The keys of a map.
    Key,
    /// A key that may be any string.
    Any,
}

#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub values: Node,
    /// Whenever code can get at the object, the property is there.
    pub definite: bool,
    /// It changes after code can get at the object.
    pub mutated: bool,
    pub getter: Option<ObjectId>,
    pub setter: Option<ObjectId>,
}

pub struct Object {
    pub shape: Shape,
    pub escaped: bool,
    /// A place that holds it and nothing else.
    pub node: Node,
    pub prototype: Option<ObjectId>,
    /// These escape when it does.
    pub family: Vec<ObjectId>,
    /// These get a copy of each of its fields.
    pub copies: Vec<ObjectId>,
    pub fields: Vec<Field>,
    holders: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
pub enum Item {
    Primitives(Kinds),
    Object(ObjectId),
}

/// Something that is done with each value of a place.
#[derive(Clone, Copy, Debug)]
pub enum Use {
    /// Objects pass if the kinds have any object in them. A hole becomes `undefined` unless they have holes.
    Flow(Node, Kinds),
    Escape,
    /// Any value here makes that object escape.
    Spoil(ObjectId),
    /// To a primitive.
    Convert,
    /// By `JSON.stringify`.
    Serialize,
    /// The look-up starts at this prototype, for `super`.
    Load {
        field: Field,
        start: Option<ObjectId>,
        result: Node,
    },
    Store {
        field: Field,
        value: Node,
    },
    /// A constructor's first store to a field, before other code can get at the object.
    Define {
        field: Field,
        value: Node,
    },
    /// `a[a.length] = value`, which leaves no hole.
    Append(Node),
    /// The place is the key of a load into `other`, or of a store of it.
    Key {
        object: Node,
        other: Node,
        stores: bool,
    },
    /// Gives the item at this position, or all of them.
    Iterate(Option<u8>, Node),
    /// Gives the elements of an array, and anything else as it is.
    Flatten(Node),
    SpreadInto(ObjectId),
    /// The place is the right operand of `instanceof`, and this the left.
    Instanceof(Node),
    Operand {
        op: BinaryOp,
        left: Node,
        right: Node,
        result: Node,
    },
    Call {
        call: CallId,
        this: Node,
    },
    Method {
        call: CallId,
        field: Field,
        start: Option<ObjectId>,
    },
    Construct(CallId),
    /// Gives the values, and the keys, of own properties.
    Enumerate(Node),
}

#[derive(Default)]
pub struct Contents {
    pub primitives: Kinds,
    pub objects: SmallVec<[ObjectId; 2]>,
    uses: SmallVec<[Use; 1]>,
}

pub struct Heap<'a> {
    pub program: &'a Program,
    pub facts: &'a Facts,
    pub nodes: IdVec<Node, Contents>,
    pub objects: IdVec<ObjectId, Object>,
    pub slots: FxHashMap<(ObjectId, Field), Slot>,
    pub classes: IdVec<ClassId, ClassInfo>,
    pub calls: IdVec<CallId, CallSite>,
    pub signatures: IdVec<FuncId, Option<Signature>>,
    /// The steps that are taken once for an object or a pair, by a number that says which.
    pub done: FxHashSet<(u8, usize, usize)>,
    /// The file may change the prototypes of generators, iterators and collections other than arrays.
    pub reflects: bool,
    pub outside: ObjectId,
    constants: FxHashMap<u16, Node>,
    builtins: FxHashMap<Builtin, ObjectId>,
    arrivals: VecDeque<(Node, Item)>,
    pending: Vec<(Use, Item)>,
    escaping: Vec<ObjectId>,
    steps_left: usize,
}

impl<'a> Heap<'a> {
    /// The first nodes are those of the symbols.
    pub fn new(program: &'a Program, facts: &'a Facts, functions: &[FuncId]) -> Self {
        let size: usize = functions.iter().map(|&id| facts.bindings.census(id).size as usize).sum();
        let mut heap = Self {
            program,
            facts,
            nodes: IdVec::default(),
            objects: IdVec::default(),
            slots: FxHashMap::default(),
            classes: IdVec::default(),
            calls: IdVec::default(),
            signatures: IdVec::filled(None, program.functions.len()),
            done: FxHashSet::default(),
            reflects: false,
            outside: ObjectId::new(0),
            constants: FxHashMap::default(),
            builtins: FxHashMap::default(),
            arrivals: VecDeque::new(),
            pending: Vec::new(),
            escaping: Vec::new(),
            steps_left: size * STEPS_PER_NODE + SPARE_STEPS,
        };
        heap.nodes.grow_to(program.symbols.len());
        heap.allocate(Shape::Outside);
        heap.objects[ObjectId::new(0)].escaped = true;
        heap
    }

    pub fn node(&mut self) -> Node {
        self.nodes.push(Contents::default())
    }

    pub fn variable(symbol: SymbolId) -> Node {
        Node::new(symbol.index())
    }

    /// A place that holds the outside world.
    pub fn unknown(&self) -> Node {
        self.objects[self.outside].node
    }

    pub fn primitives(&mut self, kinds: Kinds) -> Node {
        let nodes = &mut self.nodes;
        *self
            .constants
            .entry(kinds.bits())
            .or_insert_with(|| nodes.push(Contents { primitives: kinds, ..Contents::default() }))
    }

    pub fn builtin(&mut self, builtin: Builtin) -> Node {
        if !builtin.is_function() {
            return self.unknown();
        }
        let object = self.builtins.get(&builtin).copied().unwrap_or_else(|| self.allocate(Shape::Builtin(builtin)));
        self.builtins.insert(builtin, object);
        self.objects[object].node
    }

    pub fn allocate(&mut self, shape: Shape) -> ObjectId {
        let id = ObjectId::new(self.objects.len());
        let node = self.nodes.push(Contents { objects: SmallVec::from_elem(id, 1), ..Contents::default() });
        let (family, copies, fields, holders) = (Vec::new(), Vec::new(), Vec::new(), vec![node]);
        self.objects.push(Object { shape, escaped: false, node, prototype: None, family, copies, fields, holders })
    }

    pub fn slot(&mut self, object: ObjectId, field: Field) -> &mut Slot {
        if !self.slots.contains_key(&(object, field)) {
            let values = self.node();
            self.slots
                .insert((object, field), Slot { values, definite: false, mutated: false, getter: None, setter: None });
            self.objects[object].fields.push(field);
            if self.objects[object].escaped {
                self.add_use(values, Use::Escape);
            }
            self.connect_slot(object, field, values);
        }
        self.slots.get_mut(&(object, field)).expect("made above")
    }

    fn connect_slot(&mut self, object: ObjectId, field: Field, values: Node) {
        let summary = match (self.objects[object].shape, field) {
            (Shape::Array(_), Field::Index(_)) => Field::Element,
            (Shape::Plain | Shape::Instance(_), Field::Name(_) | Field::Element) => Field::Any,
            _ => return,
        };
        let summary = self.slot(object, summary).values;
        self.flow(values, summary);
        for copy in self.objects[object].copies.clone() {
            let copied = self.slot(copy, field).values;
            self.flow(values, copied);
        }
    }

    pub fn elements(&mut self, object: ObjectId) -> Node {
        self.slot(object, Field::Element).values
    }

    /// Whether this is the first time that a step is asked for.
    pub fn first_time(&mut self, step: u8, a: impl Id, b: impl Id) -> bool {
        self.done.insert((step, a.index(), b.index()))
    }

    pub fn add(&mut self, node: Node, item: Item) {
        self.arrivals.push_back((node, item));
    }

    pub fn add_unknown(&mut self, node: Node) {
        self.add(node, Item::Object(self.outside));
    }

    pub fn flow(&mut self, from: Node, to: Node) {
        self.add_use(from, Use::Flow(to, Kinds::all()));
    }

    /// A new place for the values of these kinds.
    pub fn filtered(&mut self, from: Node, kinds: Kinds) -> Node {
        let to = self.node();
        self.add_use(from, Use::Flow(to, kinds));
        to
    }

    pub fn union(&mut self, nodes: impl IntoIterator<Item = Node>) -> Node {
        let to = self.node();
        nodes.into_iter().for_each(|from| self.flow(from, to));
        to
    }

    pub fn add_use(&mut self, node: Node, action: Use) {
        let contents = &mut self.nodes[node];
        self.pending
            .extend((!contents.primitives.is_empty()).then_some((action, Item::Primitives(contents.primitives))));
        self.pending.extend(contents.objects.iter().map(|&object| (action, Item::Object(object))));
        contents.uses.push(action);
    }

    pub fn escape(&mut self, object: ObjectId) {
        let is_shared = matches!(self.objects[object].shape, Shape::Builtin(_));
        if !is_shared && !std::mem::replace(&mut self.objects[object].escaped, true) {
            self.escaping.push(object);
        }
    }

    /// Returns `false` if the budget runs out.
    pub fn solve(&mut self) -> bool {
        while let Some(left) = self.steps_left.checked_sub(1) {
            self.steps_left = left;
            if let Some(object) = self.escaping.pop() {
                self.release(object);
            } else if let Some((action, item)) = self.pending.pop() {
                self.apply(action, item);
            } else if let Some((node, item)) = self.arrivals.pop_front() {
                self.receive(node, item);
            } else {
                return true;
            }
        }
        false
    }

    fn release(&mut self, object: ObjectId) {
        for holder in std::mem::take(&mut self.objects[object].holders) {
            self.add_unknown(holder);
        }
        for field in self.objects[object].fields.clone() {
            let Slot { values, getter, setter, .. } = self.slots[&(object, field)];
            self.add_use(values, Use::Escape);
            [getter, setter].into_iter().flatten().for_each(|accessor| self.escape(accessor));
        }
        self.objects[object].family.clone().into_iter().for_each(|relative| self.escape(relative));
        if let Shape::Function(function) = self.objects[object].shape {
            self.called_from_outside(function);
        }
    }

    fn receive(&mut self, node: Node, item: Item) {
        let item = match item {
            Item::Primitives(kinds) => Item::Primitives(kinds - self.nodes[node].primitives),
            Item::Object(object) if self.objects[object].escaped => Item::Object(self.outside),
            item => item,
        };
        let contents = &mut self.nodes[node];
        match item {
            Item::Primitives(kinds) if kinds.is_empty() => return,
            Item::Primitives(kinds) => contents.primitives |= kinds,
            Item::Object(object) if contents.objects.contains(&object) => return,
            Item::Object(object) if object != self.outside && contents.objects.len() >= MOST_OBJECTS => {
                self.escape(object);
                return self.add_unknown(node);
            }
            Item::Object(object) => {
                contents.objects.push(object);
                self.objects[object].holders.push(node);
            }
        }
        self.pending.extend(self.nodes[node].uses.iter().map(|&action| (action, item)));
    }

    /// The values of a place, as far as a type can say.
    pub fn type_of(&self, node: Node) -> Type {
        let kinds_of = |&object: &ObjectId| match self.objects[object].shape {
            _ if self.objects[object].escaped => Kinds::ANY,
            Shape::Array(_) => Kinds::ARRAY,
            Shape::Function(_) | Shape::Class(_) | Shape::Builtin(_) => Kinds::FUNCTION,
            _ => Kinds::OBJECT,
        };
        Type::of((self.nodes[node].primitives - HOLE) | self.nodes[node].objects.iter().map(kinds_of).collect())
    }

    fn apply(&mut self, action: Use, item: Item) {
        let item = match item {
            Item::Object(object) if self.objects[object].escaped => Item::Object(self.outside),
            item => item,
        };
        match (action, item) {
            (Use::Flow(to, kinds), Item::Primitives(found)) => {
                let read = if found.contains(HOLE) && !kinds.contains(HOLE) { found | Kinds::UNDEFINED } else { found };
                self.add(to, Item::Primitives(read & kinds));
            }
            (Use::Flow(to, kinds), item) if kinds.intersects(Kinds::ANY_OBJECT) => self.add(to, item),
            (Use::Flow(to, kinds), Item::Object(object)) if object == self.outside => {
                self.add(to, Item::Primitives(kinds - HOLE))
            }
            (Use::Escape, Item::Object(object)) => self.escape(object),
            (Use::Spoil(object), _) => self.escape(object),
            (Use::Flow(..) | Use::Escape, _) => {}
            (Use::Operand { op, left, right, result }, _) => {
                let kinds = operators::binary(op, self.type_of(left), self.type_of(right)).kinds();
                self.add(result, Item::Primitives(kinds));
            }
            (Use::Call { call, this }, item) => self.call(call, this, item),
            (Use::Method { call, field, start }, item) => self.call_method(call, field, start, item),
            (Use::Construct(call), item) => self.construct(call, item),
            (action, Item::Primitives(kinds)) => self.access_primitives(action, kinds),
            (action, Item::Object(object)) => self.access_object(action, object),
        }
    }
}
