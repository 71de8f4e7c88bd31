//! The properties that start-up code adds to built-ins, and then uses.
//!
//! ```js
//! Object.extend = function (target, source) { … };
//! Object.extend(Disc.prototype, { area() { … } });
//! ```
//!
//! Another file may have put a setter there first, or may replace the function at any time. So an extension is followed
//! only under [`Premise`]s about the moment at which the root starts, and only until unknown code may have run.

use rustc_hash::FxHashMap;

use super::Datum;
use super::objects::UNMODELLED_FUNCTION_KEYS;
use super::state::Interpreter;
use crate::builtins::Builtin;
use crate::scopes::is_numeric;

/// What is taken to hold of a built-in's property as the root starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Premise {
    /// The built-in has no such property of its own.
    Lacks(Builtin, String),
    /// The built-in has a writable data property of that name, or can gain one.
    TakesStore(Builtin, String),
}

#[derive(Default)]
pub struct Extensions {
    /// Whether all that has happened to the built-ins since the root started is known.
    pub are_known: bool,
    values: FxHashMap<(Builtin, String), Datum>,
    premises: Vec<Premise>,
    /// How many of `premises` the loads so far have relied on. `None` if no load has found an extension.
    needed: Option<usize>,
}

impl Extensions {
    pub fn into_premises(mut self) -> Option<Vec<Premise>> {
        self.premises.truncate(self.needed?);
        Some(self.premises)
    }

    fn assume(&mut self, premise: Premise) {
        if !self.premises.contains(&premise) {
            self.premises.push(premise);
        }
    }
}

/// Whether `key` is an ordinary name on a built-in that code can name, and that inherits no accessor of that name.
fn is_extensible(holder: Builtin, key: &str) -> bool {
    let is_basic = |parent| matches!(parent, Builtin::FUNCTION_PROTOTYPE | Builtin::OBJECT_PROTOTYPE);
    !holder.may_be_missing()
        && holder.chain().skip(1).all(is_basic)
        && !UNMODELLED_FUNCTION_KEYS.contains(&key)
        && key != "__proto__"
        && !is_numeric(key)
}

impl Interpreter<'_> {
    /// `holder.key = value`. `None` if the outcome is not known.
    pub fn store_extension(&mut self, holder: Builtin, key: String, value: &Datum) -> Option<()> {
        holder.chain().skip(1).all(|parent| self.facts.trust.is_intact(parent, &key)).then_some(())?;
        self.define_extension(holder, key.clone(), value)?;
        self.extensions.assume(Premise::TakesStore(holder, key));
        Some(())
    }

    /// Gives a built-in a data property. That needs no premise, since a definition that fails throws.
    pub fn define_extension(&mut self, holder: Builtin, key: String, value: &Datum) -> Option<()> {
        let is_followed = self.extensions.are_known && is_extensible(holder, &key);
        let place = Some((holder, key)).filter(|place| is_followed && !self.extensions.values.contains_key(place))?;
        self.extensions.values.insert(place, value.clone());
        self.escape(value);
        self.note_write_to_builtin();
        Some(())
    }

    /// The extension that a load of `object[key]` finds.
    pub fn load_extension(&mut self, object: &Datum, key: &str) -> Option<Datum> {
        let mut object = Some(object).filter(|_| self.extensions.are_known && !self.extensions.values.is_empty())?;
        while !matches!(object, Datum::Builtin(_)) {
            self.own(object, key)?.is_none().then_some(())?;
            object = &self.objects[self.known(object)?].prototype;
        }
        let (&Datum::Builtin(start), extensions) = (object, &mut self.extensions) else { return None };
        let find = |(at, holder)| Some((at, extensions.values.get(&(holder, key.to_owned()))?.clone()));
        let (passed, value) = start.chain().enumerate().find_map(find).filter(|_| is_extensible(start, key))?;
        start.chain().take(passed).for_each(|holder| extensions.assume(Premise::Lacks(holder, key.to_owned())));
        extensions.needed = Some(extensions.premises.len());
        Some(value)
    }
}
