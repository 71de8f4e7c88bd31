//! Which fields and elements of non-escaping objects each expression may write, through all the code that it runs.
//!
//! ```js
//! while (vm.stack.length > 0) log(step(vm));   // `log` is unknown, but cannot reach `vm`: `vm.stack` stays as it is
//! ```
//!
//! Outside code writes to a non-escaping object only by running a function of the file that is exposed to it. So an
//! expression writes what it does itself, what its callees do, and what the exposed functions do.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contexts::ContextId;
use super::graph::*;
use crate::effects::Effect;

/// The region of all that outside code can reach. The other bits are shared out among the non-escaping objects.
const OUTSIDE_REGION: u16 = 1 << (u16::BITS - 1);

/// Each field that may be written, with the cause of the write.
#[derive(Default)]
pub struct Writes {
    all: FxHashSet<(CauseId, ObjectId, Field)>,
}

/// The [`Writes`] as effects for each context and expression, once the solver has reached its fixed point.
pub struct WriteSums {
    /// What any code may write, since it may call out of the file.
    anywhere: Effect,
    of_contexts: IdVec<ContextId, Effect>,
    of_exprs: FxHashMap<(ContextId, ExprId), Effect>,
}

pub fn region_of(object: ObjectId) -> u16 {
    1 << (object.index() % (u16::BITS as usize - 1))
}

impl Heap<'_> {
    /// Notes that the current code may write `field` of `object`.
    pub fn note_write(&mut self, object: ObjectId, field: Field) {
        if self.is_own(object) {
            self.writes.all.insert((self.cause, object, field));
        }
    }

    /// The causes of the writes to each property.
    pub fn writers(&self) -> FxHashMap<(ObjectId, Field), FxHashSet<CauseId>> {
        let mut writers = FxHashMap::<_, FxHashSet<_>>::default();
        self.writes
            .all
            .iter()
            .for_each(|&(cause, object, field)| _ = writers.entry((object, field)).or_default().insert(cause));
        writers
    }

    fn writing(&self, object: ObjectId, field: Field) -> Effect {
        let regions = region_of(object);
        let alias_class = match field {
            Field::Name(name) | Field::Private(name) => Effect::reading_name(self.program, name, regions),
            Field::Index(_) | Field::Element | Field::Key => Effect::reading_elements(regions),
            Field::Text(_) | Field::Symbol(_) | Field::Unique(_) | Field::Any | Field::Uninherited => {
                Effect::READS_HEAP
            }
        };
        alias_class.and_writing() & Effect::WRITES_HEAP
    }

    pub fn write_sums(&self) -> WriteSums {
        // Any match of a regular expression may write its `lastIndex`.
        let position = self.program.atoms.find("lastIndex").map_or(Effect::empty(), Effect::reading_field);
        let mut sums = WriteSums {
            anywhere: (Effect::reading_elements(OUTSIDE_REGION) | position).and_writing() & Effect::WRITES_HEAP,
            of_contexts: IdVec::filled(Effect::empty(), self.contexts.len()),
            of_exprs: FxHashMap::default(),
        };
        // No load from an object that has escaped is ever moved.
        for &(cause, object, field) in self.writes.all.iter().filter(|write| self.is_own(write.1)) {
            let written = self.writing(object, field);
            let Cause::Code(context, subject) = self.causes[cause] else {
                sums.anywhere |= written;
                continue;
            };
            sums.of_contexts[context] |= written;
            if let Subject::Expr(expr) = subject {
                *sums.of_exprs.entry((context, expr)).or_default() |= written;
            }
        }
        self.pass_writes_to_callers(&mut sums.of_contexts);
        let exposed = self.contexts.iter().filter(|(_, context)| context.is_exposed);
        sums.anywhere |= exposed.map(|(id, _)| sums.of_contexts[id]).collect();
        if self.facts.assumptions.sealed_classes {
            sums.anywhere = Effect::WRITES_HEAP;
        }
        sums
    }

    fn pass_writes_to_callers(&self, written: &mut IdVec<ContextId, Effect>) {
        let mut callers = IdVec::filled(Vec::new(), self.contexts.len());
        for (caller, context) in self.contexts.iter() {
            context.callees.iter().for_each(|&callee| callers[callee].push(caller));
        }
        let mut pending: Vec<ContextId> = self.contexts.ids().filter(|&id| !written[id].is_empty()).collect();
        while let Some(callee) = pending.pop() {
            for &caller in &callers[callee] {
                let theirs = written[callee];
                if !written[caller].contains(theirs) {
                    written[caller] |= theirs;
                    pending.push(caller);
                }
            }
        }
    }
}

impl WriteSums {
    /// What an expression may write in any of these contexts of its function, apart from its operands.
    pub fn of(&self, heap: &Heap<'_>, contexts: &[ContextId], expr: ExprId) -> Effect {
        let of_context = |&id: &ContextId| {
            let callees = heap.contexts[id].reached.get(&expr).into_iter().flatten();
            let own = self.of_exprs.get(&(id, expr)).copied().unwrap_or_default();
            own | callees.map(|&callee| self.of_contexts[callee]).collect()
        };
        self.anywhere | contexts.iter().map(of_context).collect()
    }
}
