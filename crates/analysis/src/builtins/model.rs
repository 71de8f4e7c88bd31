//! What calling a built-in does, as data.

/// A call runs no other code if the receiver and each argument are what their [`Usage`] asks for. Then, and only
/// then, the flags list all of its effects. The kind of result holds for any operands. A function that may do
/// anything sets `may_throw` and `writes_heap` as well, so that a call with no arguments is no exception.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub returns: Returns,
    pub receiver: Usage,
    /// The leading arguments. One that is missing is `undefined`, which every usage here accepts.
    pub arguments: &'static [Usage],
    /// All further arguments.
    pub rest: Usage,
    /// The call may throw even on such operands, as `"a".repeat(-1)` does.
    pub may_throw: bool,
    /// The result may be a new object or symbol, so two calls need not give the same value.
    pub allocates: bool,
    /// The outcome depends on the state of an object.
    pub reads_heap: bool,
    /// The call changes the state of an object, and may keep its arguments there.
    pub writes_heap: bool,
}

/// The kind of a call's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    Undefined,
    Boolean,
    /// A Number that is exactly an `i32`, and so not -0.
    Int32,
    Number,
    BigInt,
    String,
    Symbol,
    /// A new object, which is not a function.
    Object,
    /// A new array.
    Array,
    /// A new error.
    Error,
    Any,
}

/// What a built-in does with one operand. Given another kind of value than is named here, it may do anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// It does not look at the value.
    Ignores,
    /// It tests the type or identity of any value.
    Inspects,
    /// It converts a primitive, other than a symbol or a BigInt, to a number.
    ToNumber,
    /// It converts a primitive, other than a symbol, to a string.
    ToString,
    /// It needs a receiver of the kind whose prototype holds the method: a string, say, or a real `Map`.
    Instance,
    /// It needs `undefined`.
    Absent,
    /// No kind of value is safe.
    Anything,
}

impl Model {
    /// A function of its arguments alone, which it uses all in one way.
    pub(super) const fn variadic(rest: Usage, returns: Returns) -> Self {
        Self {
            returns,
            receiver: Usage::Ignores,
            arguments: &[],
            rest,
            may_throw: false,
            allocates: matches!(returns, Returns::Symbol | Returns::Object | Returns::Array | Returns::Error),
            reads_heap: false,
            writes_heap: false,
        }
    }

    /// A function of these arguments alone.
    pub(super) const fn of(arguments: &'static [Usage], returns: Returns) -> Self {
        Self { arguments, ..Self::variadic(Usage::Ignores, returns) }
    }

    /// A function that may do anything, but ignores its receiver.
    pub(super) const fn opaque(returns: Returns) -> Self {
        Self::variadic(Usage::Anything, returns).throwing().writing()
    }

    /// A function that may do anything with its receiver too.
    pub(super) const fn opaque_method(returns: Returns) -> Self {
        Self { receiver: Usage::Anything, ..Self::opaque(returns) }
    }

    pub(super) const fn method(self) -> Self {
        Self { receiver: Usage::Instance, ..self }
    }

    pub(super) const fn throwing(self) -> Self {
        Self { may_throw: true, ..self }
    }

    pub(super) const fn reading(self) -> Self {
        Self { reads_heap: true, ..self }
    }

    pub(super) const fn writing(self) -> Self {
        Self { reads_heap: true, writes_heap: true, ..self }
    }

    /// What is done with the argument at this position.
    pub fn argument(&self, index: usize) -> Usage {
        self.arguments.get(index).copied().unwrap_or(self.rest)
    }
}
