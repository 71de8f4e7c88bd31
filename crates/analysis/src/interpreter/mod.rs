//! An abstract interpreter for start-up code: module wrappers, class helpers, mixins and prototype set-up.
//!
//! It executes one function, the *root*, in order and with strong updates. It enters the calls whose callee it knows,
//! goes round the loops whose trips it knows, and takes the branches whose tests it knows. The result is a [`Trace`],
//! from which `partial-evaluation` writes the same code with those calls specialized and those loops unrolled.
//!
//! One invariant keeps it sound: **code that is not interpreted cannot reach an object that has not escaped.** Whatever
//! is not modelled lets its operands escape. Of an escaped object only the identity stays known. An escaped closure
//! lets the variables that it reads escape, and nothing more is known of those that it writes. So an unknown call
//! invalidates nothing.
//!
//! At a join of control flow, all that was written since the paths forked becomes unknown.

mod calls;
mod expressions;
mod extensions;
mod loops;
mod natives;
mod objects;
mod state;
mod statements;

use burnish_ir::*;

use crate::builtins::Builtin;
use crate::effects::Facts;
pub use extensions::Premise;
pub use loops::lexical_bindings;
pub use objects::Object;
use state::Interpreter;

define_id! {
    pub RunId;
    pub ObjectId;
}

/// What is known of a value.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    /// Any primitive, or any object that has escaped.
    Unknown,
    Constant(Value),
    Object(ObjectId),
    Builtin(Builtin),
}

/// All that the interpreter saw. Runs are in the order in which they began, and the first is that of the root.
pub struct Trace {
    pub runs: IdVec<RunId, Run>,
    pub objects: IdVec<ObjectId, Object>,
    /// What the findings rely on, if the trace went through an [extension](extensions) of a built-in.
    pub premises: Option<Vec<Premise>>,
}

/// One execution of a function's body or of a loop's.
pub struct Run {
    pub function: FuncId,
    pub kind: RunKind,
    /// The run that has the call or the loop.
    pub caller: Option<RunId>,
    /// What held in this run, operands first.
    pub findings: Vec<Finding>,
    /// The run did set-up work: it gave a method or a prototype to an object that it did not make, or made a class.
    pub does_setup: bool,
    /// The run evaluated one expression, which had no effect, and returned its value.
    is_query: bool,
    /// The lexically enclosing run, whose variables this one sees beside its own.
    scope: Option<RunId>,
    this: Datum,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunKind {
    Root,
    Call(ObjectId),
    Trip(StmtId),
}

/// A fact about one expression or statement, which held in one run.
pub enum Finding {
    /// A load or a query of a built-in gave this value, and had no effect. With the flag, its operands had none either.
    Value(ExprId, Datum, bool),
    /// A call or an operator whose result is stored in a variable gave this string.
    Text(ExprId, Value),
    /// An expression gave a descriptor with these attributes. With the flag, it had no effect.
    Descriptor(ExprId, Vec<(&'static str, Datum)>, bool),
    /// The test of an `if` or a conditional had this outcome. With the flag, it had no effect.
    Test(ExprId, bool, bool),
    /// A logical operator evaluated its right operand, or did not.
    Logical(ExprId, bool),
    /// A call ran a closure of the file.
    Call {
        call: ExprId,
        run: RunId,
        /// The call went through `Function.prototype.call`, as in `f.call(x)`.
        forwards: bool,
        /// Evaluating the callee had no effect, and did not create the closure.
        has_pure_callee: bool,
    },
    /// A loop made these trips.
    Loop(StmtId, Trips),
    /// A call of an array's `forEach` made these calls.
    ForEach(ExprId, Trips),
}

#[derive(Default)]
pub struct Trips {
    /// The run of each trip, with the key or element that it was for.
    pub runs: Vec<(RunId, Datum)>,
    /// Evaluating what is iterated over had no effect.
    pub has_pure_subject: bool,
}

/// Where in the code of a run an object is made.
#[derive(Clone, Copy)]
pub enum Origin {
    Expr(ExprId),
    /// This statement of this block stores the object in a variable.
    Stored(BlockId, StmtId),
    /// This function declaration makes the object, at the start of this block.
    Declared(BlockId, StmtId),
    /// The object is a method or an accessor, and so has to stay in this literal.
    Member(ExprId),
}

impl Trace {
    pub fn of(program: &Program, facts: &Facts, root: FuncId, follows_extensions: bool) -> Self {
        let mut interpreter = Interpreter::new(program, facts, root);
        interpreter.run_root(follows_extensions);
        Self { runs: interpreter.runs, objects: interpreter.objects, premises: interpreter.extensions.into_premises() }
    }

    /// Whether `inner` is `outer` or is lexically nested in it, and so sees its variables.
    pub fn is_within(&self, inner: RunId, outer: RunId) -> bool {
        std::iter::successors(Some(inner), |&run| self.runs[run].scope).any(|run| run == outer)
    }
}

impl Datum {
    const UNDEFINED: Self = Self::Constant(Value::Undefined);

    /// `None` if the answer is not known, as for a newer built-in, which an engine may lack.
    fn is_truthy(&self) -> Option<bool> {
        match self {
            Self::Unknown => None,
            Self::Constant(value) => Some(value.is_truthy()),
            Self::Object(_) => Some(true),
            Self::Builtin(builtin) => (!builtin.may_be_missing()).then_some(true),
        }
    }

    fn is_nullish(&self) -> Option<bool> {
        if let Self::Constant(value) = self { Some(value.is_nullish()) } else { self.is_truthy().map(|_| false) }
    }

    /// The name of the property that this value selects as a key.
    fn as_key(&self) -> Option<String> {
        if let Self::Constant(value) = self { value.to_js_string().to_utf8() } else { None }
    }
}
