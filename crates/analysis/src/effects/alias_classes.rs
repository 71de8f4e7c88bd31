//! Which alias class an access touches: a field by its name, or the elements of a collection by its region.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::{Effect, EffectModel};
use crate::builtins::{Builtin, Gives, Items, Operation, Signature};

/// The interned sets of alias classes that [`HeapFacts::writes`] refers to.
#[derive(Default)]
pub(crate) struct WriteSets {
    sets: Vec<Effect>,
    ids: FxHashMap<u128, WriteSet>,
}

impl WriteSets {
    pub fn intern(&mut self, written: Effect) -> WriteSet {
        let Ok(next) = u16::try_from(self.sets.len()) else { return WriteSet::ANYTHING };
        *self.ids.entry(written.bits()).or_insert_with(|| {
            self.sets.push(written);
            WriteSet(next)
        })
    }

    /// Widens every set to the whole heap. To be called when a rewrite changes which fields code writes.
    pub fn forget(&mut self) {
        self.sets.fill(Effect::WRITES_HEAP);
        self.ids.clear();
    }

    /// The writes that an expression with this set is known not to make.
    pub(super) fn unwritten(&self, set: WriteSet) -> Effect {
        let written = self.sets.get(usize::from(set.0)).filter(|_| set != WriteSet::ANYTHING);
        written.map_or(Effect::empty(), |&written| Effect::WRITES_HEAP - written)
    }
}

impl Effect {
    /// Reading the property with this name of an object in these regions.
    pub(crate) fn reading_name(program: &Program, name: Atom, regions: u16) -> Self {
        if is_like_an_element(&program.atoms[name]) {
            Self::reading_elements(regions)
        } else {
            Self::reading_field(name)
        }
    }
}

impl EffectModel<'_> {
    /// The read of the alias classes that `access` touches, given that it runs no code.
    pub(crate) fn alias_class(self, access: ExprId, key: Key) -> Effect {
        match key {
            Key::Name(name) | Key::Private(name) => {
                Effect::reading_name(self.program, name, self.function.heap_facts(access).regions)
            }
            Key::Computed(key)
                if self.function.type_of(key).may_be(Kinds::STRING | Kinds::SYMBOL | Kinds::ANY_OBJECT) =>
            {
                Effect::READS_HEAP
            }
            _ => self.elements(access),
        }
    }

    /// Reading the elements of the object of an access.
    pub(super) fn elements(self, access: ExprId) -> Effect {
        Effect::reading_elements(self.function.heap_facts(access).regions)
    }

    /// What a standard method of a non-escaping collection does, if it calls nothing back.
    pub(super) fn of_collection_method(self, call: ExprId, type_of: &dyn Fn(ExprId) -> Type) -> Option<Effect> {
        let (object, name, args) = shape::method_call(self.function, call)?;
        let is_array = self.is_non_escaping_array(object);
        let prototype = if is_array {
            Builtin::ARRAY_PROTOTYPE
        } else if self.is_non_escaping_collection(object, Proved::MAP) {
            Builtin::MAP_PROTOTYPE
        } else if self.is_non_escaping_collection(object, Proved::SET) {
            Builtin::SET_PROTOTYPE
        } else {
            return None;
        };
        let method = prototype.member(&self.program.atoms[name])?;
        let Operation::Method(signature @ Signature { callback: None, converts_elements: false, .. }) =
            method.operation()
        else {
            return None;
        };
        let runs_code = |(position, &arg): (usize, &ExprId)| {
            signature.converts.contains(position) && !type_of(arg).is(Kinds::NUMBER | Kinds::UNDEFINED)
        };
        if args.iter().enumerate().any(runs_code)
            || (!signature.converts.is_empty() && shape::has_spread(self.function, args))
        {
            return None;
        }
        let mut effect = match signature.gives {
            Gives::Primitive | Gives::Element | Gives::Receiver => Effect::empty(),
            Gives::Array(Items::Section) => Effect::ALLOCATES,
            _ => return None,
        };
        effect |= if signature.change.is_some() { self.elements(call).and_writing() } else { self.elements(call) };
        effect |= if is_array { self.of_absence(method) } else { self.of_feature_test(call) };
        Some(if type_of(object).may_be(Kinds::NULLISH) { effect | Effect::THROWS } else { effect })
    }
}

/// Whether a computed key that is no string can name this property, or a change to elements can change it.
fn is_like_an_element(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_digit() || first == '-')
        || matches!(name, "length" | "size" | "NaN" | "Infinity" | "undefined" | "null" | "true" | "false")
}
