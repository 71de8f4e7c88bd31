//! Constants, the tests that narrow points-to sets, and operators.

use burnish_ir::*;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::calls::CallId;
use super::graph::*;
use crate::builtins::operators;
use crate::flow::{Test, is_listable};

define_id! {
    pub ConstantId;
    pub TestId;
}

/// A value that its kind does not settle. No number is NaN or -0, so equal constants are strictly equal.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    Value(Value),
    Symbol(WellKnown),
    /// The symbol that a call of `Symbol` makes, which runs at most once.
    Unique(CallId),
    /// Any string that is not the name of a member of `Object.prototype`. Unlike the others, it stands for many values.
    UninheritedText,
}

#[derive(Default)]
pub struct Constants {
    /// Each constant with its kinds, and the node that holds just it.
    all: IdVec<ConstantId, (Constant, Kinds, Node)>,
    ids: FxHashMap<Constant, ConstantId>,
    /// The field that each constant names as a key, and the text of those that are a [`Field::Text`].
    pub fields: FxHashMap<ConstantId, Field>,
    pub spellings: FxHashMap<ConstantId, Box<str>>,
}

impl Constants {
    pub fn get(&self, id: ConstantId) -> &Constant {
        &self.all[id].0
    }

    pub fn kinds(&self, id: ConstantId) -> Kinds {
        self.all[id].1
    }

    pub fn value(&self, id: ConstantId) -> Option<&Value> {
        if let Constant::Value(value) = self.get(id) { Some(value) } else { None }
    }
}

/// The tests that have fixed ids.
pub static COMMON_TESTS: [Test; 5] = [
    Test::Truthy(false),
    Test::Truthy(true),
    Test::Kinds(Kinds::ANY.difference(Kinds::ARRAY)),
    Test::Kinds(Kinds::ARRAY),
    Test::Kinds(Kinds::FUNCTION),
];

impl TestId {
    pub fn truthy(outcome: bool) -> Self {
        Self::new(outcome.into())
    }

    pub fn array(outcome: bool) -> Self {
        Self::new(2 + usize::from(outcome))
    }

    pub fn function() -> Self {
        Self::new(4)
    }
}

/// One constant, or all the other values of a node.
enum Piece {
    Value(Value),
    Type(Type),
}

impl Piece {
    fn ty(&self) -> Type {
        match self {
            Self::Value(value) => Type::of_value(value),
            Self::Type(ty) => *ty,
        }
    }
}

impl Heap<'_> {
    pub fn intern(&mut self, constant: Constant) -> ConstantId {
        self.constants.ids.get(&constant).copied().unwrap_or_else(|| {
            let id = ConstantId::new(self.constants.all.len());
            let kinds = match &constant {
                Constant::Value(value) => Type::of_value(value).kinds(),
                // An engine may lack the symbol, and a polyfill may put a string in its place.
                Constant::Symbol(_) => Kinds::SYMBOL | Kinds::STRING | Kinds::UNDEFINED,
                Constant::Unique(_) => Kinds::SYMBOL,
                Constant::UninheritedText => Kinds::STRING,
            };
            let node = self.holding(Values { constants: SmallVec::from_elem(id, 1), ..Values::default() });
            self.constants.ids.insert(constant.clone(), id);
            self.constants.all.push((constant, kinds, node))
        })
    }

    pub fn item_of(&mut self, value: &Value) -> Item {
        if is_listable(value) {
            Item::Constant(self.intern(Constant::Value(value.clone())))
        } else {
            Item::Primitives(Type::of_value(value).kinds())
        }
    }

    /// A node that holds one value.
    pub fn node_of(&mut self, item: Item) -> Node {
        match item {
            Item::Primitives(kinds) => self.primitives(kinds),
            Item::Constant(constant) => self.constants.all[constant].2,
            Item::Object(object) => self.objects[object].node,
        }
    }

    pub fn literal(&mut self, value: &Value) -> Node {
        let item = self.item_of(value);
        self.node_of(item)
    }

    pub fn kinds_of(&self, item: Item) -> Kinds {
        match item {
            Item::Primitives(kinds) => kinds - HOLE,
            Item::Constant(constant) => self.constants.kinds(constant),
            Item::Object(object) if self.objects[object].escaped => Kinds::ANY,
            Item::Object(object) => self.objects[object].shape.kinds(),
        }
    }

    /// The values of a node, as far as a type can say.
    pub fn type_of(&self, node: Node) -> Type {
        self.type_of_values(&self.nodes[node])
    }

    pub fn type_of_values(&self, values: &Values) -> Type {
        Type::of(values.items().map(|item| self.kinds_of(item)).collect())
    }

    pub fn narrowed(&mut self, from: Node, test: TestId) -> Node {
        self.derived(from, |to| Use::Narrow(test, to))
    }

    /// The part of `item` that may pass `test`.
    pub fn narrow(&self, test: TestId, item: Item) -> Option<Item> {
        let kinds = self.kinds_of(item);
        let only = |kinds: Kinds| (!kinds.is_empty()).then_some(Item::Primitives(kinds));
        let is_among = |item: Item, listed: &[Value]| match item {
            Item::Constant(constant) => self.constants.value(constant).is_some_and(|value| listed.contains(value)),
            _ => false,
        };
        let passes = match (self.tests[test], item) {
            (&Test::Kinds(wanted), Item::Object(_)) if kinds == Kinds::ANY && !wanted.intersects(Kinds::ANY_OBJECT) => {
                return only(wanted);
            }
            (_, Item::Object(_)) if kinds == Kinds::ANY => true,
            (&Test::Truthy(truthy), Item::Primitives(_)) => return only(Type::of(kinds).when(truthy).kinds()),
            (&Test::Truthy(truthy), Item::Constant(constant)) => {
                self.constants.value(constant).is_none_or(|value| value.is_truthy() == truthy)
            }
            (&Test::Truthy(truthy), Item::Object(_)) => truthy,
            (&Test::Kinds(wanted), Item::Primitives(_)) => return only(kinds & wanted),
            (&Test::Kinds(wanted), _) => kinds.intersects(wanted),
            (Test::Among(_), Item::Primitives(_)) => return only(kinds & (Kinds::NUMBER | Kinds::STRING)),
            (Test::Among(wanted), item) => is_among(item, wanted) || self.is_uninherited_text(item),
            (Test::NotAmong(unwanted), item) => !is_among(item, unwanted),
            (&Test::Bits(mask, meets), Item::Constant(constant)) => {
                let bits = self.constants.value(constant).and_then(Value::as_int32);
                bits.is_none_or(|bits| (bits & mask != 0) == meets)
            }
            (&Test::AtMost(bound, outcome), Item::Constant(constant)) => {
                let number = self.constants.value(constant).and_then(Value::as_int32);
                number.is_none_or(|number| (number <= bound) == outcome)
            }
            (&Test::Instance(class, outcome), Item::Object(object)) => {
                self.is_instance(object, class) != Some(!outcome)
            }
            (Test::Bits(..) | Test::AtMost(..) | Test::Instance(..), _) => true,
        };
        passes.then_some(item)
    }

    /// Adds `item` to `to` if its `field` may pass `test`. The field may have changed since the test, but its points-to
    /// set still has the value that passed.
    pub fn narrow_by_field(&mut self, field: Field, test: TestId, item: Item, to: Node) {
        let lookup = match item {
            Item::Object(object) if object != self.outside => self.lookup(object, None, field).zip(Some(object)),
            _ => None,
        };
        let Some((lookup, object)) = lookup.filter(|(lookup, _)| lookup.is_data()) else { return self.add(to, item) };
        let others = self.primitives(lookup.also);
        for values in lookup.slots.iter().map(|slot| slot.values).chain([others]) {
            let values = self.filtered(values, Kinds::ANY);
            self.add_use(values, Use::AddIfPasses(test, object, to));
        }
    }

    /// Adds `true` to `result` if `item` may pass `yes`, and `false` if it may pass `no`.
    pub fn answer(&mut self, yes: TestId, no: TestId, item: Item, result: Node) {
        for (test, answer) in [(yes, Kinds::TRUE), (no, Kinds::FALSE)] {
            self.narrow(test, item).into_iter().for_each(|_| self.add(result, Item::Primitives(answer)));
        }
    }

    pub fn type_name(&mut self, item: Item, result: Node) {
        let is_feature_test = matches!(item, Item::Object(object) if self.objects[object].shape.is_standard());
        if self.kinds_of(item) == Kinds::ANY || is_feature_test {
            return self.add(result, Item::Primitives(Kinds::STRING));
        }
        for name in Type::of(self.kinds_of(item)).typeof_names() {
            let name = self.item_of(&name.into());
            self.add(result, name);
        }
    }

    pub fn operate(&mut self, op: BinaryOp, left: Node, right: Node) -> Node {
        let result = self.node();
        [left, right].into_iter().for_each(|operand| self.add_use(operand, Use::Operand { op, left, right, result }));
        result
    }

    /// Only comparisons and `&` are evaluated on constants, since any other operator could make new ones without end.
    pub fn operate_on(&mut self, op: BinaryOp, left: Node, right: Node, result: Node) {
        if !(op.is_equality() || op.is_ordering() || op == BinaryOp::BitAnd) {
            let kinds = operators::binary(op, self.type_of(left), self.type_of(right)).kinds();
            return self.add(result, Item::Primitives(kinds));
        }
        if self.nodes[result].primitives.contains(Kinds::BOOLEAN) {
            return;
        }
        let rights = self.pieces(right);
        for left in self.pieces(left) {
            for right in &rights {
                let value = if let (Piece::Value(left), Piece::Value(right)) = (&left, right) {
                    Value::binary(op, left, right)
                } else {
                    None
                };
                let item = match value {
                    Some(value) => self.item_of(&value),
                    None => Item::Primitives(operators::binary(op, left.ty(), right.ty()).kinds()),
                };
                self.add(result, item);
            }
        }
    }

    fn pieces(&self, node: Node) -> SmallVec<[Piece; 2]> {
        let (mut pieces, mut others) = (SmallVec::new(), Kinds::empty());
        for item in self.nodes[node].items() {
            match if let Item::Constant(constant) = item { self.constants.value(constant) } else { None } {
                Some(value) => pieces.push(Piece::Value(value.clone())),
                None => others |= self.kinds_of(item),
            }
        }
        pieces.extend((!others.is_empty()).then(|| Piece::Type(Type::of(others))));
        pieces
    }
}
