//! The program representation that every other part of burnish shares: a structured tree with exact
//! bindings, held in one set of arenas per function, and the arithmetic of JavaScript values.
//!
//! The tree records what code *means*, and output works out how to spell it. A call says whether it passes a
//! receiver, a function carries its `name`, a jump names its target and an identifier names its binding. So
//! a pass may put any expression in any expression slot, and never has to think of `(0, o.f)()` or shadowing.

mod atom;
mod copy;
mod edition;
mod editor;
mod expr;
mod function;
mod heap_facts;
mod hints;
mod id;
mod keys;
mod lines;
mod operator;
pub mod parallel;
mod parts;
mod program;
pub mod requests;
pub mod shape;
mod span;
mod stmt;
mod symbol;
mod ty;
pub mod value;
mod verify;

pub use atom::{Atom, Atoms, LEADING_LETTERS, short_name};
pub use copy::Copier;
pub use edition::Edition;
pub use editor::Editor;
pub use expr::*;
pub use function::*;
pub use heap_facts::{HeapFacts, Proved, WriteSet};
pub use hints::{Hints, Runs};
pub use id::*;
pub use keys::KeyUse;
pub use lines::{LineIndex, Position, is_line_terminator};
pub use operator::*;
pub use parts::{Access, Part, PartMut};
pub use program::*;
pub use span::*;
pub use stmt::*;
pub use symbol::*;
pub use ty::{Kinds, Type};
pub use value::{JsString, Value};
pub use verify::verify;
