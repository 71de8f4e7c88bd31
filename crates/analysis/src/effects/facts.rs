//! What is known about a program, apart from the facts that are written on its tree.
//!
//! This is only data. The analyses that find it come in later layers, and [`crate::Analyses`] runs them.

use std::hash::{Hash, Hasher};

use burnish_ir::*;
use rustc_hash::{FxHashSet, FxHasher};

use super::{Assumptions, Effect, Members, WriteSets};
use crate::builtins::Builtin;
use crate::scopes::{Bindings, Stored};
use crate::trust::Trust;

pub struct Facts {
    pub trust: Trust,
    pub bindings: Bindings,
    /// The engine that the code is tuned for has the built-ins of this edition, so output may come to use them.
    pub library: Edition,
    pub assumptions: Assumptions,
    /// Present under [`Assumptions::whole_program`].
    pub members: Option<Members>,
    pub limits: HeapLimits,
    /// Whether the heap analysis fills in [`crate::HeapReport::unread`].
    pub finds_unread: bool,
    /// Whether the heap analysis fills in the dispatches and the records of its [`crate::HeapReport`].
    pub finds_layouts: bool,
    /// The heap analysis has proved something.
    pub knows_heap: bool,
    /// The getters of non-escaping objects have only these names.
    pub(crate) getter_names: FxHashSet<Atom>,
    pub(crate) write_sets: WriteSets,
    pub(crate) summaries: Summaries,
    /// What stable variables hold.
    held: IdVec<SymbolId, Option<Box<Held>>>,
    /// What calling each function does.
    pub(crate) effects: IdVec<FuncId, Option<Effect>>,
}

/// How much work the heap analysis spends. Each limit is on one function, call or points-to set, so that exceeding it
/// loses precision only there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeapLimits {
    /// The most objects in one points-to set. Those that overflow it escape.
    pub objects: usize,
    /// How many nodes the contexts of one function may have together.
    pub copied_per_function: usize,
    /// How many steps on objects a context may take for each of its nodes.
    pub steps_per_node: usize,
}

impl HeapLimits {
    pub const THOROUGH: Self = Self { objects: 160, copied_per_function: 1200, steps_per_node: 200 };
    pub const QUICK: Self = Self { objects: 48, copied_per_function: 0, steps_per_node: 80 };
    /// So low that even a small program goes over each, to test what happens then.
    pub const TINY: Self = Self { objects: 2, copied_per_function: 100, steps_per_node: 1 };
}

/// The types that cross functions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Summaries {
    pub variables: IdVec<SymbolId, Type>,
    pub arguments: IdVec<FuncId, Option<Vec<Type>>>,
    pub returns: IdVec<FuncId, Type>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Held {
    Constant(Value),
    Builtin(Builtin),
}

impl Facts {
    pub fn new(bindings: Bindings, library: Edition, trust: Trust) -> Self {
        Self {
            trust,
            bindings,
            library,
            assumptions: Assumptions::default(),
            members: None,
            limits: HeapLimits::THOROUGH,
            finds_unread: false,
            finds_layouts: false,
            knows_heap: false,
            getter_names: Default::default(),
            write_sets: WriteSets::default(),
            summaries: Summaries::default(),
            held: IdVec::default(),
            effects: IdVec::default(),
        }
    }

    /// To be called when a function's parameters have moved.
    pub fn changed_signature(&mut self, id: FuncId) {
        self.summaries.arguments.grow_to(id.index() + 1);
        self.summaries.arguments[id] = None;
    }

    /// To be called when a function has come to return something else, and to write variables that it did not.
    pub fn changed_result(&mut self, id: FuncId) {
        self.summaries.returns.grow_to(id.index() + 1);
        self.summaries.returns[id] = Type::ANY;
        self.effects = IdVec::default();
    }

    /// To be called when fields have been renamed to `names`. Any of them may be a getter's name until the heap is next
    /// analysed.
    pub fn renamed_fields(&mut self, names: impl Iterator<Item = Atom>) {
        self.getter_names.extend(names);
        self.write_sets.forget();
        self.effects = IdVec::default();
    }

    pub(crate) fn hold(&mut self, symbol: SymbolId, held: Held) {
        self.held.grow_to(symbol.index() + 1);
        self.held[symbol] = Some(Box::new(held));
    }

    fn held(&self, symbol: SymbolId) -> Option<&Held> {
        self.held.get(symbol)?.as_deref()
    }

    /// A hash of what is known about the variables and functions that function `id` uses.
    pub fn digest(&self, program: &Program, id: FuncId) -> u64 {
        let mut hasher = FxHasher::default();
        let of_function = |function| (self.bindings.census(function).size, self.effect_of_calling(function).bits());
        for entry in &self.bindings.census(id).uses {
            let usage = self.bindings.usage(entry.symbol);
            let counts = (
                usage.reads.min(2),
                usage.writes.min(2),
                usage.foreign_reads > 0,
                usage.foreign_writes > 0,
                usage.early > 0,
            );
            let function = self.bindings.function_in(program, entry.symbol).map(of_function);
            let copied = self
                .bindings
                .only_definition(program, entry.symbol)
                .map(|definition| matches!(definition.stores, Stored::Copy(_)));
            (counts, entry.early, self.held(entry.symbol).is_some(), function, copied).hash(&mut hasher);
        }
        self.bindings.census(id).children.iter().for_each(|child| of_function(child.function).hash(&mut hasher));
        hasher.finish()
    }

    pub fn has_summary(&self, id: FuncId) -> bool {
        self.effects.get(id).is_some_and(Option::is_some)
    }

    pub fn effect_of_calling(&self, id: FuncId) -> Effect {
        self.effects.get(id).copied().flatten().unwrap_or(Effect::UNKNOWN)
    }

    /// What a variable holds once it is assigned, wherever it is read.
    pub fn variable_type(&self, symbol: SymbolId) -> Type {
        self.summaries.variables.get(symbol).copied().unwrap_or_default()
    }

    pub(crate) fn argument_type(&self, id: FuncId, position: usize) -> Type {
        self.summaries.arguments.get(id).and_then(|types| types.as_ref()?.get(position).copied()).unwrap_or_default()
    }

    pub fn return_type(&self, id: FuncId) -> Type {
        self.summaries.returns.get(id).copied().unwrap_or_default()
    }

    /// The constant that an access finds in a variable that is stored to once.
    pub fn constant_in(&self, local: Local) -> Option<&Value> {
        match self.held(local.symbol).filter(|_| !local.early)? {
            Held::Constant(value) => Some(value),
            Held::Builtin(_) => None,
        }
    }

    pub(crate) fn builtin_in(&self, local: Local) -> Option<Builtin> {
        match self.held(local.symbol).filter(|_| !local.early)? {
            Held::Builtin(builtin) => Some(*builtin),
            Held::Constant(_) => None,
        }
    }
}
