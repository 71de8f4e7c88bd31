//! What each function holds and uses, and which variables are stored before they are read. All of it is computed from
//! the tree alone.

pub mod bindings;
pub mod census;
pub mod constructors;
pub mod initialization;
pub mod outline;

pub use bindings::{Bindings, FunctionInfo, Usage};
pub use census::{Census, Child, Definition, Stored, Traits, Use};
pub use constructors::{ConstructorPrologue, PrologueStore, is_constructor, is_numeric};
pub use initialization::{Initialization, needless_hoisting};
pub use outline::{BlockKind, BlockSite, Outline, Place, Role, Site, Within, completion_start};
