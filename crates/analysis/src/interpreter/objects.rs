//! Objects whose every property is known, and the loads and stores on them.

use std::rc::Rc;

use burnish_ir::*;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::state::Interpreter;
use super::{Datum, ObjectId, Origin, RunId};
use crate::builtins::Builtin;
use crate::effects::is_inherited;

/// The properties of functions that are not modelled.
pub const UNMODELLED_FUNCTION_KEYS: [&str; 4] = ["arguments", "caller", "length", "name"];

pub struct Object {
    /// The run that allocated the object.
    pub maker: RunId,
    /// `None` if no code of its own makes the object, as for the default `prototype` of a function.
    pub origin: Option<Origin>,
    pub has_escaped: bool,
    pub(super) kind: Kind,
    pub(super) prototype: Datum,
    pub(super) properties: IndexMap<String, Slot, FxBuildHasher>,
}

#[derive(Clone)]
pub enum Kind {
    Plain,
    /// An array with no holes.
    Array(Vec<Datum>),
    Function(FuncId),
    /// A class, with the code of its members. Any use of a class lets it escape.
    Class(Rc<[FuncId]>),
    /// The `arguments` of this closure. Any use but as the list of `apply` lets it escape.
    Arguments(ObjectId, Vec<Datum>),
}

#[derive(Clone)]
pub struct Slot {
    pub contents: Contents,
    pub enumerable: bool,
    pub configurable: bool,
}

#[derive(Clone)]
pub enum Contents {
    Data { value: Datum, writable: bool },
    Accessor { get: Datum, set: Datum },
}

/// What a look-up finds along the prototype chain.
pub enum Found {
    Slot(Slot),
    /// A writable property of a standard prototype, or one that other files may have added there.
    Standard(Datum),
    Nothing,
}

impl Slot {
    /// The property that an assignment creates.
    pub fn ordinary(value: Datum) -> Self {
        Self { contents: Contents::Data { value, writable: true }, enumerable: true, configurable: true }
    }
}

impl Contents {
    pub fn values(self) -> [Datum; 2] {
        match self {
            Self::Data { value, .. } => [value, Datum::Unknown],
            Self::Accessor { get, set } => [get, set],
        }
    }
}

impl Object {
    pub(super) fn take_contents(&mut self, contents: &mut Vec<Datum>) {
        contents.extend(self.properties.drain(..).flat_map(|(_, slot)| slot.contents.values()));
        contents.push(std::mem::replace(&mut self.prototype, Datum::Unknown));
        if let Kind::Array(elements) | Kind::Arguments(_, elements) = &mut self.kind {
            contents.append(elements);
        }
    }
}

pub fn array_index(key: &str) -> Option<u32> {
    key.parse().ok().filter(|&index: &u32| index < u32::MAX && index.to_string() == key)
}

impl Interpreter<'_> {
    pub fn allocate(&mut self, kind: Kind, prototype: Datum, origin: Option<Origin>) -> ObjectId {
        let properties = IndexMap::default();
        self.objects.push(Object { maker: self.run, origin, has_escaped: false, kind, prototype, properties })
    }

    pub fn new_object(&mut self, origin: Option<Origin>) -> ObjectId {
        self.allocate(Kind::Plain, Datum::Builtin(Builtin::OBJECT_PROTOTYPE), origin)
    }

    pub fn new_array(&mut self, elements: Vec<Datum>, made_by: ExprId) -> Datum {
        let prototype = Datum::Builtin(Builtin::ARRAY_PROTOTYPE);
        Datum::Object(self.allocate(Kind::Array(elements), prototype, Some(Origin::Expr(made_by))))
    }

    pub fn new_closure(&mut self, id: FuncId, origin: Option<Origin>) -> Datum {
        let (function, standard) = (&self.program.functions[id], Datum::Builtin(Builtin::FUNCTION_PROTOTYPE));
        let closure = self.allocate(Kind::Function(id), standard, origin);
        if function
            .is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::ISOLATED | FunctionFlags::VERBATIM)
        {
            self.escape(&Datum::Object(closure));
        } else if function.kind == FunctionKind::Plain {
            let prototype = self.new_object(None);
            for (holder, key, value) in [(closure, "prototype", prototype), (prototype, "constructor", closure)] {
                let slot = Slot::ordinary(Datum::Object(value));
                let slot = Slot { enumerable: false, configurable: holder == prototype, ..slot };
                self.objects[holder].properties.insert(key.into(), slot);
            }
        }
        Datum::Object(closure)
    }

    /// The object that a value is, if all of it is known.
    pub fn known(&self, datum: &Datum) -> Option<ObjectId> {
        let &Datum::Object(id) = datum else { return None };
        (!self.objects[id].has_escaped && !matches!(self.objects[id].kind, Kind::Class(_) | Kind::Arguments(..)))
            .then_some(id)
    }

    pub fn is_function(&self, datum: &Datum) -> bool {
        matches!(*datum, Datum::Object(id) if matches!(self.objects[id].kind, Kind::Function(_) | Kind::Class(_)))
    }

    /// Whether `datum` is an object that was made by a run that began before the current one.
    pub fn is_from_earlier_run(&self, datum: &Datum) -> bool {
        matches!(*datum, Datum::Object(id) if self.objects[id].maker < self.run)
    }

    pub fn is_array(&self, datum: &Datum) -> bool {
        matches!(*datum, Datum::Object(id) if matches!(self.objects[id].kind, Kind::Array(_)))
    }

    pub fn elements(&self, datum: &Datum) -> Option<&[Datum]> {
        if let Kind::Array(elements) = &self.objects[self.known(datum)?].kind { Some(elements) } else { None }
    }

    /// An own property. The outer `Option` is `None` if it is not known whether there is one.
    pub fn own(&self, object: &Datum, key: &str) -> Option<Option<Slot>> {
        let object = &self.objects[self.known(object)?];
        match &object.kind {
            Kind::Function(_) if UNMODELLED_FUNCTION_KEYS.contains(&key) => None,
            Kind::Array(elements) if key == "length" => {
                let slot = Slot::ordinary(Datum::Constant((elements.len() as f64).into()));
                Some(Some(Slot { enumerable: false, configurable: false, ..slot }))
            }
            Kind::Array(elements) => {
                Some(array_index(key).and_then(|index| elements.get(index as usize)).cloned().map(Slot::ordinary))
            }
            _ => Some(object.properties.get(key).cloned()),
        }
    }

    /// Looks `key` up along the prototype chain. `None` if the outcome is not known, so that the look-up may run code.
    pub fn find<'s>(&'s self, mut object: &'s Datum, key: &str) -> Option<Found> {
        loop {
            match *object {
                Datum::Constant(Value::Null) => return Some(Found::Nothing),
                Datum::Builtin(prototype) => return self.find_standard(prototype, key),
                _ if let Some(slot) = self.own(object, key)? => return Some(Found::Slot(slot)),
                _ => object = &self.objects[self.known(object)?].prototype,
            }
        }
    }

    fn find_standard(&self, prototype: Builtin, key: &str) -> Option<Found> {
        let is_modelled = [Builtin::OBJECT_PROTOTYPE, Builtin::FUNCTION_PROTOTYPE, Builtin::ARRAY_PROTOTYPE];
        if !is_modelled.contains(&prototype) || key == "__proto__" || !self.facts.trust.inherits_intact(prototype, key)
        {
            return None;
        }
        if prototype != Builtin::OBJECT_PROTOTYPE && UNMODELLED_FUNCTION_KEYS.contains(&key) {
            return None;
        }
        Some(match prototype.member(key) {
            Some(member) => Found::Standard(Datum::Builtin(member)),
            None if prototype == Builtin::OBJECT_PROTOTYPE && !is_inherited(key) => Found::Nothing,
            None => Found::Standard(Datum::Unknown),
        })
    }

    pub fn load(&mut self, object: &Datum, key: &Datum) -> Datum {
        let found = match (object, key.as_key()) {
            (_, Some(key)) if let Some(value) = self.load_extension(object, &key) => return value,
            (&Datum::Builtin(holder), Some(key)) => return self.standard_member(holder, &key),
            (Datum::Object(_), Some(key)) => {
                self.note_constructor(object, &key);
                self.find(object, &key)
            }
            _ => None,
        };
        match found {
            Some(Found::Slot(Slot { contents: Contents::Accessor { get, .. }, .. })) => {
                self.invoke(&get, object.clone(), Vec::new()).0
            }
            Some(Found::Slot(Slot { contents: Contents::Data { value, .. }, .. }) | Found::Standard(value)) => value,
            Some(Found::Nothing) => Datum::UNDEFINED,
            None => self.give_up([object, key]),
        }
    }

    pub fn standard_member(&mut self, holder: Builtin, name: &str) -> Datum {
        let trust = &self.facts.trust;
        let forwards = holder.is_function() && name == "call" && !trust.may_write_on_functions();
        let member = trust.member(if forwards { Builtin::FUNCTION_PROTOTYPE } else { holder }, name);
        match member.filter(|&member| member != Builtin::GLOBAL_OBJECT) {
            Some(member) => {
                let may_lack_holder = holder != Builtin::GLOBAL_OBJECT && holder.may_be_missing();
                self.effects += usize::from(may_lack_holder || member.may_be_missing());
                Datum::Builtin(member)
            }
            None => self.unknown_effect(),
        }
    }

    /// A function whose `prototype` is accessed serves as a class, so the run that made it counts as set-up work.
    fn note_constructor(&mut self, object: &Datum, key: &str) {
        if let (&Datum::Object(id), "prototype", true) = (object, key, self.is_function(object)) {
            let maker = self.objects[id].maker;
            self.runs[maker].does_setup = true;
        }
    }

    pub fn store(&mut self, object: &Datum, key: &Datum, value: Datum) {
        if key.as_key().and_then(|key| self.try_store(object, key, value.clone())).is_none() {
            self.give_up([object, key, &value]);
        }
    }

    fn try_store(&mut self, object: &Datum, key: String, value: Datum) -> Option<()> {
        if let &Datum::Builtin(holder) = object {
            return self.store_extension(holder, key, &value);
        }
        self.note_constructor(object, &key);
        let id = self.known(object)?;
        if let Found::Slot(slot) = self.find(object, &key)?
            && !matches!(slot.contents, Contents::Data { writable: true, .. })
        {
            return None;
        }
        let holder = &mut self.objects[id];
        let old = if let Kind::Array(elements) = &mut holder.kind {
            let index = array_index(&key).map(|index| index as usize).filter(|&index| index <= elements.len())?;
            elements.extend((index == elements.len()).then_some(Datum::Unknown));
            std::mem::replace(&mut elements[index], value)
        } else {
            let slot = holder.properties.entry(key).or_insert(Slot::ordinary(Datum::Unknown));
            let [old, _] = std::mem::replace(&mut slot.contents, Contents::Data { value, writable: true }).values();
            old
        };
        self.note_write(id, old);
        Some(())
    }

    /// The own keys of a plain object, in the order of the language.
    pub fn keys(&self, object: &Datum, only_enumerable: bool) -> Option<Vec<String>> {
        let object = Some(&self.objects[self.known(object)?]).filter(|object| matches!(object.kind, Kind::Plain))?;
        let listed = object.properties.iter().filter(|(_, slot)| slot.enumerable || !only_enumerable);
        let mut keys: Vec<String> = listed.map(|(key, _)| key.clone()).collect();
        keys.sort_by_key(|key| array_index(key).unwrap_or(u32::MAX));
        Some(keys)
    }
}
