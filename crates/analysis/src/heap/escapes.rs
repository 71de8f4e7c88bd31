//! The paths by which objects got out of the file, for remarks.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use super::graph::{Cause, CauseId, Heap, Object, Shape, Subject};

/// A longer path is cut short in the middle.
const LONGEST_PATH: usize = 4;

/// A piece of a function's code.
pub type Location = (FuncId, Subject);

pub struct Escape {
    /// Where the object is made.
    pub object: Location,
    /// The objects that it escaped with, since each holds the one before or is related to it.
    pub through: Vec<Location>,
    pub exit: Exit,
}

#[derive(Clone, Copy)]
pub enum Exit {
    At(Location),
    /// A variable that other code can see holds it, or a function that such code calls gives it.
    Visible,
    /// It went to a place that holds too many objects to follow.
    Crowded,
}

impl Heap<'_> {
    fn location(&self, cause: CauseId) -> Option<Location> {
        let Cause::Code(activation, subject) = self.causes[cause] else { return None };
        Some((self.activations[activation].function, subject))
    }

    pub fn escapes(&self) -> Vec<Escape> {
        let mut seen = FxHashSet::default();
        let escaped = self.objects.values().filter(|object| object.escaped);
        let wanted = escaped.filter(|object| {
            matches!(
                object.shape,
                Shape::Plain
                    | Shape::Instance
                    | Shape::Class(_)
                    | Shape::Array(_)
                    | Shape::TypedArray
                    | Shape::Map
                    | Shape::Set
            )
        });
        let escape_of = |object: &Object| {
            let made = self.location(object.made_by).filter(|&made| seen.insert(made))?;
            let (mut through, mut cause) = (Vec::new(), object.escaped_by);
            while let Cause::Released(holder) = self.causes[cause] {
                let holder_made = self.location(self.objects[holder].made_by);
                through.extend(holder_made.filter(|&it| it != made && through.last() != Some(&it)));
                cause = self.objects[holder].escaped_by;
            }
            if through.len() > LONGEST_PATH {
                through.drain(LONGEST_PATH - 1..through.len() - 1);
            }
            let unlocated = if cause == CauseId::crowd() { Exit::Crowded } else { Exit::Visible };
            Some(Escape { object: made, through, exit: self.location(cause).map_or(unlocated, Exit::At) })
        };
        wanted.filter_map(escape_of).collect()
    }
}
