//! The root causes of escapes, for remarks.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Cause, CauseId, Heap, ObjectId, Shape, Subject};

/// A piece of a function's code.
pub type Location = (FuncId, Subject);

/// One way out of the analysis, and all that has taken it.
pub struct Escape {
    pub exit: Exit,
    /// Where the first object that took it is made.
    pub object: Location,
    /// How many more places make objects that took it, or that those hold or are related to.
    pub others: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Exit {
    At(Location),
    /// A variable that other code can see holds it, or a function that such code calls gives it.
    Visible,
    /// It went to a place that holds too many objects to follow.
    Overflowed,
}

impl Heap<'_> {
    fn location(&self, cause: CauseId) -> Option<Location> {
        let Cause::Code(context, subject) = self.causes[cause] else { return None };
        Some((self.contexts[context].function, subject))
    }

    /// The object that this one has escaped with, in the end.
    fn leader(&self, object: ObjectId) -> ObjectId {
        let holder = |&object: &ObjectId| match self.causes[self.objects[object].escaped_by] {
            Cause::Released(holder) => Some(holder),
            _ => None,
        };
        std::iter::successors(Some(object), holder).last().unwrap_or(object)
    }

    pub fn escapes(&self) -> Vec<Escape> {
        let (mut escapes, mut positions, mut seen) = (Vec::<Escape>::new(), FxHashMap::default(), FxHashSet::default());
        // An escape often leads to others, so the earliest come first.
        for (id, object) in self.escaped.iter().map(|&id| (id, &self.objects[id])) {
            let is_data = matches!(object.shape, Shape::Class(_)) || object.shape.kinds() != Kinds::FUNCTION;
            let Some(made) = self.location(object.made_by).filter(|&made| is_data && seen.insert(made)) else {
                continue;
            };
            let leader = &self.objects[self.leader(id)];
            let unlocated = if leader.escaped_by == CauseId::overflow() { Exit::Overflowed } else { Exit::Visible };
            let exit = self.location(leader.escaped_by).map_or(unlocated, Exit::At);
            let position = *positions.entry(exit).or_insert(escapes.len());
            match escapes.get_mut(position) {
                Some(known) => known.others += 1,
                None => escapes.push(Escape { exit, object: self.location(leader.made_by).unwrap_or(made), others: 0 }),
            }
        }
        escapes
    }
}
