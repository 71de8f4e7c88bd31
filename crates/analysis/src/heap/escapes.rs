//! The root causes of escapes, for remarks.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Cause, CauseId, Heap, ObjectId, Shape, Subject};

/// A piece of a function's code.
pub type Location = (FuncId, Subject);

/// One root cause of escapes, and the objects that escaped by it.
pub struct Escape {
    pub exit: EscapeCause,
    /// The allocation site of the first such object.
    pub object: Location,
    /// How many other allocation sites make objects that escaped by this cause, directly or with another object.
    pub others: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum EscapeCause {
    At(Location),
    /// The object is in a variable that outside code can see, or comes from a function that outside code calls.
    Visible,
    /// A points-to set overflowed, or another limit was exceeded.
    Overflowed,
}

impl Heap<'_> {
    fn location(&self, cause: CauseId) -> Option<Location> {
        let Cause::Code(context, subject) = self.causes[cause] else { return None };
        Some((self.contexts[context].function, subject))
    }

    /// The first object in the chain of escapes that led to that of `object`.
    fn escape_root(&self, object: ObjectId) -> ObjectId {
        let holder = |&object: &ObjectId| match self.causes[self.objects[object].escaped_by] {
            Cause::EscapeOf(holder) => Some(holder),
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
            let root = &self.objects[self.escape_root(id)];
            let unlocated =
                if root.escaped_by == CauseId::overflow() { EscapeCause::Overflowed } else { EscapeCause::Visible };
            let exit = self.location(root.escaped_by).map_or(unlocated, EscapeCause::At);
            let position = *positions.entry(exit).or_insert(escapes.len());
            match escapes.get_mut(position) {
                Some(known) => known.others += 1,
                None => escapes.push(Escape { exit, object: self.location(root.made_by).unwrap_or(made), others: 0 }),
            }
        }
        escapes
    }
}
