//! The kinds of constraint. Each piece of code becomes a set of these *uses* on constraint nodes.

use burnish_ir::*;

use super::calls::CallId;
use super::captured::CapturedReadId;
use super::classes::DefinitionId;
use super::contexts::ContextId;
use super::graph::{Field, Node, ObjectId};
use super::values::TestId;
use crate::flow::NodeId;

/// A constraint on a node, which the solver applies to each of the node's values. A `Node` in a variant is where the
/// result goes, or else another operand.
#[derive(Clone, Copy, Debug)]
pub enum Use {
    /// Values of these kinds flow to the target. All objects do if any kind of object is listed. A hole becomes
    /// `undefined` unless holes are listed.
    Flow(Node, Kinds),
    /// The values that may pass the test flow.
    Narrow(TestId, Node),
    /// The objects whose field may pass the test flow.
    NarrowByField(Field, TestId, Node),
    /// If any value here may pass the test, the given object is added to the target.
    AddIfPasses(TestId, ObjectId, Node),
    /// The block runs if a value may be truthy, or falsy.
    Branch(ContextId, NodeId, bool),
    /// The node is a captured variable, and this is [a read](super::captured) of it.
    CapturedRead(CapturedReadId),
    /// Outside code gets the value. A class may then be only [published](super::graph::Marks::PUBLISHED).
    Escape,
    /// The file does something to the value that is not modelled, so even a published class escapes.
    ForceEscape,
    /// The given object escapes as soon as this node has any value.
    EscapeIfAny(ObjectId),
    /// The value is converted to a primitive.
    Convert,
    /// The value is compared by `==` with the given node, whose objects are converted if there is a primitive here.
    Compare(Node),
    /// The value is passed to `JSON.stringify`.
    Serialize,
    /// The value is passed to a built-in whose effect is modelled elsewhere. This only marks it as examined.
    Examine,
    /// The object's keys are read.
    List,
    /// The object is frozen, sealed or made not extensible.
    Lock,
    /// A load of `field`. For `super.x`, `start` is the prototype at which the look-up starts.
    Load {
        field: Field,
        start: Option<ObjectId>,
        result: Node,
    },
    /// A load whose getter would get `receiver` as `this`, as in `Reflect.get(object, key, receiver)`.
    LoadFor {
        field: Field,
        receiver: Node,
        result: Node,
    },
    /// The node is a list of arguments. Gives the one at this position.
    Argument(u8, Node),
    /// Any value here takes an attribute from the given property: `writable` if the flag is set.
    Protect(ObjectId, Field, bool),
    /// If this node has any value, the given object is read as an array-like.
    ListLike(ObjectId, Node),
    /// A load at an index that is below the length.
    LoadWithin(Node),
    Store {
        field: Field,
        value: Node,
    },
    /// A store at an index that is not above the length, which leaves no hole.
    StoreWithin(Node),
    /// A constructor's first store to a field, before other code can get at the object.
    Define {
        /// If false, a later store replaces the value, which then only a setter can see.
        is_last: bool,
        field: Field,
        value: Node,
    },
    /// `a[a.length] = value`.
    Append(Node),
    /// The node is the key of this access to `object`.
    Key(Node, Keyed),
    /// `Object.defineProperty`, with this descriptor.
    Describe(Field, Node),
    /// Gives the item at this position, or all of them.
    Iterate(Option<u8>, Node),
    /// Gives the elements of an array, and anything else as it is.
    Flatten(Node),
    SpreadInto(ObjectId),
    /// Gives the keys of own properties, and with the flag of inherited ones too.
    Keys(bool, Node),
    /// The node is a field's. Once it has any value the property may exist, so its key is added to the target.
    Present(Field, Node),
    /// The node holds [keys](super::graph::Heap::keys_of). Gives the strings that they are.
    Spell(Node),
    /// The node holds the keys of the first object, whose properties are stored in the second.
    Transfer(ObjectId, ObjectId),
    Delete(Field),
    /// Gives what `hasOwnProperty` does.
    Owns(Field, Node),
    /// Gives what `await` does.
    Await(Node),
    /// The node is the operand of `yield*` in this generator. Gives the value of that expression.
    Delegate(ObjectId, Node),
    /// Like `Delegate`, where the node is the operand's iterator.
    Drain(ObjectId, Node),
    /// The node is a generator. Gives the arguments of the method that has this field.
    Receive(Field, Node),
    /// The node is the parent of this class.
    Extend(DefinitionId),
    /// The node is a computed key of this class, and is taken to name this field.
    Expect(Field, ObjectId),
    /// The node is the `f` of this call of `f.bind(…)`.
    Bind(CallId),
    /// Gives the values of own properties.
    Enumerate(Node),
    Native(super::natives::Step),
    Typeof(Node),
    Not(Node),
    IsArray(Node),
    Operand {
        op: BinaryOp,
        left: Node,
        right: Node,
        result: Node,
    },
    /// The node is the right operand of `instanceof`.
    Instanceof {
        left: Node,
        result: Node,
    },
    /// The node is the prototype that `instanceof` looks for.
    Ancestor {
        left: Node,
        result: Node,
    },
    /// The node is the left operand of `instanceof`, which looks for this prototype.
    Inherits(ObjectId, Node),
    PrototypeOf(Node),
    /// The node is the prototype of what `Object.create` makes.
    Create(CallId),
    /// The node is the prototype of what this function makes.
    Instantiate(CallId, FuncId),
    /// The node is what a constructor returns, which replaces the new object if it is an object.
    Constructed(ObjectId, Node),
    /// The node is what a class's constructor returns. Any other object there escapes, with the instance.
    Replace(ObjectId),
    Call {
        call: CallId,
        this: Node,
    },
    Method {
        call: CallId,
        field: Field,
        start: Option<ObjectId>,
    },
    /// The node is the receiver of a standard method of arrays, or of one whose key is a symbol.
    Borrow(CallId, Field),
    /// The node is the receiver of a standard method of `Map` if the flag is set, or else of `Set`.
    Inherit(CallId, Field, bool),
    /// The node is `Function.prototype.apply`'s list of arguments for the callees of this call.
    Apply {
        call: CallId,
        callee: Node,
        this: Node,
    },
    /// The node is the callee of `new`. Has `new.target`, if that may differ from the callee.
    Construct(CallId, Option<Node>),
}

/// What is done under a computed key.
#[derive(Clone, Copy, Debug)]
pub enum Keyed {
    Load(Node),
    /// A load into the second node, whose getter would get the first as `this`.
    LoadFor(Node, Node),
    Store(Node),
    Describe(Node),
    Delete,
    Owns(Node),
    Call(CallId),
}
