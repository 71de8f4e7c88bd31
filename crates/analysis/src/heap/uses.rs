//! What can be done with the values of a place. Each piece of code is a set of these.

use burnish_ir::*;

use super::calls::CallId;
use super::captured::DoubtId;
use super::classes::DefinitionId;
use super::contexts::ContextId;
use super::graph::{Field, Node, ObjectId};
use super::values::TestId;
use crate::flow::NodeId;

/// Something that is done with each value of a place.
#[derive(Clone, Copy, Debug)]
pub enum Use {
    /// Objects pass if the kinds have any object in them. A hole becomes `undefined` unless they have holes.
    Flow(Node, Kinds),
    /// The values that may pass the test flow.
    Sift(TestId, Node),
    /// The objects whose field may pass the test flow.
    SiftByField(Field, TestId, Node),
    /// If a value may pass the test, the object goes to the place.
    Admit(TestId, ObjectId, Node),
    /// The block runs if a value may be truthy, or falsy.
    Branch(ContextId, NodeId, bool),
    Doubt(DoubtId),
    /// Outside code gets it.
    Escape,
    /// The file does something to it that is not modelled.
    Abandon,
    /// Any value here makes that object escape.
    Spoil(ObjectId),
    /// To a primitive.
    Convert,
    /// By `==` with that place, whose objects are converted if there is a primitive here.
    Compare(Node),
    /// By `JSON.stringify`.
    Serialize,
    /// A built-in is given it, and what that does has been modelled in another way.
    Examine,
    /// Its keys are read.
    List,
    /// It is frozen, sealed or made not extensible.
    Lock,
    /// The look-up starts at this prototype, for `super`.
    Load {
        field: Field,
        start: Option<ObjectId>,
        result: Node,
    },
    /// A load for which a getter would get another receiver.
    LoadFor {
        field: Field,
        receiver: Node,
        result: Node,
    },
    /// The place is a list of arguments. Gives the one at this position.
    Argument(u8, Node),
    /// Any value here takes an attribute from that property: if the flag is set, that it is writable.
    Protect(ObjectId, Field, bool),
    /// Any value here has that object read as a list.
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
        /// Otherwise a later store replaces the value, which then only a setter can see.
        is_last: bool,
        field: Field,
        value: Node,
    },
    /// `a[a.length] = value`.
    Append(Node),
    /// The place is the key of this access to `object`.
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
    /// Any value here gives the object that has it a property, whose key goes to that place.
    Present(Field, Node),
    /// The place holds [keys](super::graph::Heap::keys_of). Gives the strings that they are.
    Spell(Node),
    /// The place holds the keys of the first object, whose properties are stored in the second.
    Transfer(ObjectId, ObjectId),
    Delete(Field),
    /// Gives what `hasOwnProperty` does.
    Owns(Field, Node),
    /// Gives what `await` does.
    Await(Node),
    /// Gives the items of `yield*`.
    Delegate(Node),
    /// The place is the iterator of `yield*`. Gives its items.
    Drain(Node),
    /// The place is the parent of this class.
    Extend(DefinitionId),
    /// The place is a computed key of this class, and is taken to name this field.
    Expect(Field, ObjectId),
    /// The place is the function that this call of `bind` is a method of.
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
    /// The place is the right operand of `instanceof`.
    Instanceof {
        left: Node,
        result: Node,
    },
    /// The place is the prototype that `instanceof` looks for.
    Ancestor {
        left: Node,
        result: Node,
    },
    /// The place is the left operand of `instanceof`, which looks for this prototype.
    Inherits(ObjectId, Node),
    PrototypeOf(Node),
    /// The place is the prototype of what `Object.create` makes.
    Create(CallId),
    /// The place is the prototype of what this function makes.
    Instantiate(CallId, FuncId),
    /// The place is what a constructor returns, which replaces the new object if it is an object.
    Constructed(ObjectId, Node),
    /// The same for a class, whose instance is not followed if anything replaces it.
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
    /// The place is the receiver of a standard method of arrays, or of one whose key is a symbol.
    Borrow(CallId, Field),
    /// The same for one of maps, with the flag, or of sets.
    Inherit(CallId, Field, bool),
    /// The place is `Function.prototype.apply`'s list of arguments for the callees of this call.
    Apply {
        call: CallId,
        callee: Node,
        this: Node,
    },
    /// With `new.target`, if that may differ from the callee.
    Construct(CallId, Option<Node>),
}

/// What is done under a computed key.
#[derive(Clone, Copy, Debug)]
pub enum Keyed {
    Load(Node),
    /// A load into the second place, for which a getter would get the first as its receiver.
    LoadFor(Node, Node),
    Store(Node),
    Describe(Node),
    Delete,
    Owns(Node),
    Call(CallId),
}
