//! What a built-in does with objects, as data: what it converts, keeps, changes, calls and gives.

/// The meaning of a built-in function, for the analyses that follow objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    /// Only its [`Model`](super::Model) says anything of it.
    Unknown,
    /// A method of arrays, maps or sets.
    Method(Signature),

    // Calls.
    Call,
    Apply,
    Bind,
    ReflectApply,
    Construct,
    Eval,

    // Properties. An operation that starts with `Try` gives whether it succeeded, as those of `Reflect` do.
    Get,
    /// `Reflect.set` and `Reflect.deleteProperty`.
    TrySet,
    Assign,
    Define,
    TryDefine,
    DefineAll,
    /// `__defineGetter__` and `__defineSetter__`.
    DefineAccessor,
    /// `getOwnPropertyDescriptor`.
    Describe,
    DescribeAll,
    /// `Object.freeze` and its like.
    Lock,
    TryLock,
    HasOwn,
    HasOwnProperty,
    IsEnumerable,
    Keys,
    /// `Object.getOwnPropertyNames`.
    OwnNames,
    /// Like `OwnNames`, but the keys may be symbols.
    OwnKeys,
    Values,
    Entries,
    FromEntries,

    // Prototypes.
    Create,
    GetPrototype,
    /// The getter of `__proto__`.
    GetPrototypeOfReceiver,
    /// `__lookupGetter__`, which may give that getter.
    LookUpGetter,
    SetPrototype,
    TrySetPrototype,

    // Collections.
    IsArray,
    From,
    Of,
    GroupBy,
    /// The `next` of a standard iterator.
    Next,
    /// The `set` of a typed array.
    CopyFrom,

    // Text.
    /// A method of strings that takes a pattern.
    Search(Search),
    /// Gives at most one character of its receiver.
    Character,
    CodePoint,
    Test,
    Exec,
    /// `Object.prototype.toString`.
    Classify,
    /// Turns its receiver into a string.
    Stringify,
    /// Calls the `join` of its receiver.
    Join,
    StringifyArguments,
    /// `JSON.stringify`.
    Serialize,

    // Others.
    NewSymbol,
    /// Gives its receiver.
    Identity,
    /// What `Function("return this")` makes.
    ReturnThis,
    /// Neither changes its operands nor passes on anything that they hold.
    Inspect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Search {
    Split,
    Replace,
    Position,
    Match,
    MatchAll,
}

/// All that a method of a collection does. The *elements* of a map are its values, and the *keys* of a set its
/// elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    /// The arguments that it converts to primitives.
    pub converts: Arguments,
    pub converts_elements: bool,
    /// The arguments that become elements: of the receiver if that changes, or else of the result.
    pub keeps: Arguments,
    /// The first argument becomes a key of the receiver.
    pub keeps_key: bool,
    pub change: Option<Change>,
    /// How it calls its first argument.
    pub callback: Option<Callback>,
    pub gives: Gives,
}

/// The arguments from the position `start` up to `end`, or to the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Arguments {
    pub start: u8,
    pub end: Option<u8>,
}

/// What happens to the elements that the receiver had.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// They stay where they are.
    Append,
    /// They may move, or be overwritten.
    Rearrange,
    /// They may move, and there may be fewer.
    Remove,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Callback {
    /// With each element, its key and the receiver, and with the second argument as `this`.
    Visit,
    /// Like `Visit`, but also with `undefined` for a hole.
    Find,
    /// With two elements. Without a callback, the elements are converted.
    Compare,
    /// Like `Visit`, with the last outcome, or at first the second argument, before the others.
    Reduce,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gives {
    /// A value of the kind that the [`Model`](super::Model) names.
    Primitive,
    Receiver,
    /// A typed array of the receiver's kind, which may share its memory.
    View,
    /// An element, or `undefined`.
    Element,
    /// The last outcome of a [`Callback::Reduce`].
    Total,
    Array(Items),
    Iterator(Items),
}

/// What a new array or iterator holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Items {
    /// Elements of the receiver, and no holes.
    Elements,
    /// Elements and holes of the receiver.
    Section,
    /// A section, and then the arguments, with each array among them spread.
    Concatenation,
    /// The elements, with each array among them spread, as deep as the first argument says.
    Flattened,
    Keys,
    /// Pairs of a key and an element.
    Entries,
    /// What the callback returns, and the receiver's holes.
    Outcomes,
    /// What the callback returns, with each array spread.
    FlattenedOutcomes,
}

impl Arguments {
    const NONE: Self = Self { start: 0, end: Some(0) };

    pub fn is_empty(self) -> bool {
        self.end == Some(self.start)
    }

    pub fn contains(self, position: usize) -> bool {
        position >= self.start.into() && self.end.is_none_or(|end| position < end.into())
    }
}

impl Signature {
    /// A method that does nothing but give this.
    pub(super) const fn giving(gives: Gives) -> Self {
        let (converts, keeps) = (Arguments::NONE, Arguments::NONE);
        Self { converts, converts_elements: false, keeps, keeps_key: false, change: None, callback: None, gives }
    }

    pub(super) const fn converting(self, converts: Arguments) -> Self {
        Self { converts, ..self }
    }

    pub(super) const fn keeping(self, keeps: Arguments) -> Self {
        Self { keeps, ..self }
    }

    pub(super) const fn changing(self, change: Change) -> Self {
        Self { change: Some(change), ..self }
    }

    pub(super) const fn calling(self, callback: Callback) -> Self {
        Self { callback: Some(callback), ..self }
    }
}
