//! The effect model and the analyses that sharpen it. [`Facts`] holds them all.

mod bindings;
pub mod builtins;
mod census;
mod constructors;
mod effects;
mod facts;
mod flow;
mod heap;
mod inference;
mod initialization;
pub mod interpreter;
pub mod members;
pub mod operators;
mod outline;
mod reachability;
pub mod trust;

pub use bindings::{Bindings, FunctionInfo, Usage};
pub use census::{Census, Child, Definition, Stored, Traits, Use};
pub use constructors::{Opening, OpeningStore};
pub use effects::{Effect, EffectModel, Effects, Operand, Thrown};
pub use facts::{Assumptions, Facts};
pub use flow::{Flow, Lifetime, Point, ValueId};
pub use heap::{
    Dispatch, Dispatches, Form, InstanceClass, InstanceClassId, Maker, PlainReflection, RecordFamily, RecordLiteral,
};
pub use heap::{Escape, Exit, HeapLimits, HeapReport, Location, Subject as CodePiece};
pub use initialization::{Initialization, needless_hoisting};
pub use outline::{BlockKind, BlockSite, Outline, Place, Role, Site, Within, completion_start};
pub use reachability::Unreachable;
