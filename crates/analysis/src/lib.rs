//! The effect model, and the analyses that sharpen it.
//!
//! The modules are layers, in the order below, and each uses only those before it. The effect model comes early because
//! it never runs an analysis: it reads what the later ones have recorded, in [`Facts`] and on the tree.

// From the tree alone.
mod scopes;

// The constraint solver, for the two points-to analyses below.
mod solver;

// What the standard library does, and which parts of it the file may change.
pub mod builtins;
pub mod trust;

// What a piece of code may do.
mod effects;

// Control flow, SSA and types.
mod flow;

// Abstract interpretation of start-up code, and points-to analysis.
pub mod interpreter;

mod heap;

// Which definitions are needed.
mod reachability;

// Runs all of the above, and keeps their results up to date.
mod analyses;

pub use analyses::Analyses;
pub use builtins::operators;
pub use effects::{Assumptions, Effect, EffectModel, Effects, Facts, HeapLimits, Operand, Thrown};
pub use flow::{Flow, Lifetime, Point, ValueId};
pub use heap::{
    Constructor, Dispatch, DispatchKind, Dispatches, Escape, EscapeCause, HeapReport, ImplicitCall, InstanceClass,
    InstanceClassId, Location, PlainReflection, RecordFamily, RecordLiteral, Subject as CodePiece,
};
pub use reachability::{Unreachable, members};
pub use scopes::{
    Bindings, BlockKind, BlockSite, Census, Child, ConstructorPrologue, Definition, FunctionInfo, Initialization,
    Outline, Place, PrologueStore, Role, Site, Stored, Traits, Usage, Use, Within, completion_start, needless_hoisting,
};
