//! Which standard built-ins the file leaves alone.
//!
//! Code outside the file is assumed not to change them, but code inside may. This analysis follows the objects
//! that hold built-ins (`Math`, constructors, prototypes, the global object) to every store, `delete` and
//! reflective mutator that they can reach, and withdraws trust from just the properties that may be written there.
//!
//! It ignores the order of execution, and takes all properties of one name for one place. Array elements and
//! properties under unknown keys are kept per allocation site. `x.constructor` may be any constructor, and
//! `getPrototypeOf(x)` any prototype or constructor. A key counts as known if it is made of constants that reach
//! it through variables, and through the parameters of functions that are only ever called by name.
//!
//! # Limits
//!
//! Followed without end, every value of a real bundle seems to reach every store. So in a program of more than
//! 5,000 expressions the analysis stops early, and assumes that what it has not seen by then does not happen:
//!
//! - Variables, arguments and destructuring are followed however far they go. A value is followed through two
//!   steps that mix it with others: being stored in a property or an element, returned, or thrown. The same goes
//!   for the functions and containers that carry it. What an immediately called function returns costs no step.
//! - Further steps count as long as a small budget lasts, and they show built-ins being changed through at most
//!   two more variables or properties.
//! - Only the first 16 functions and containers that meet in one place are followed from there (256 in a smaller
//!   program). Built-ins are never dropped for want of room.
//!
//! In a program of any size, these routes are not followed:
//!
//! - Through code outside the file, which includes `new Promise`, events, and text that is not constant given to
//!   `Function` or an indirect `eval`.
//! - Stored under an unknown key and read under a known one, unless the value had that name before.
//! - In and out of the elements of `this`, in a function that is called as a named method.
//! - `constructor`, `prototype` and `__proto__` under an unknown key, unless that string reaches the key whole or
//!   in constant pieces joined by `+`, or the object is an empty literal, or the key is `prototype` and the object a
//!   built-in named by the file.
//! - Iteration over objects other than arrays, collections and generators; the link between `arguments` and
//!   parameters; decorators; a built-in's members read through an object that inherits from it; accessors taken
//!   from a built-in's property descriptor; the receiver of an inherited accessor; and the objects that array
//!   methods create through another constructor.
//! - The global object as `this`, where the receiver is missing only because a variable holds `undefined`.
//! - Unknown keys on built-in functions that are not constructors, such as `Math.floor[key] = value`.
//! - A string from outside that is read from a property named like a well-known symbol, and used as a key.
//!
//! All trust is withdrawn by a direct `eval` of anything but a constant that only reads, by other constant text
//! that has effects and mentions a built-in, and by running out of budget.

mod access;
mod calls;
mod graph;
mod keys;
mod marks;
mod natives;
mod scan;
mod text;

use burnish_ir::{Program, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::builtins::Builtin;
use graph::Graph;
use keys::Field;
use marks::Marks;

/// What stays true of the built-ins while a file runs. No optimization changes it, so it is worked out once.
///
/// None of this says that a built-in exists in an old engine: see [`Builtin::since`].
#[derive(Clone, Debug, Default)]
pub struct Trust {
    changes: FxHashMap<Builtin, Changes>,
    /// Those of [`WATCHED_EVERYWHERE`] that some store names, whatever its object.
    stored_names: FxHashSet<&'static str>,
    reads_regexp_statics: bool,
    trusts_nothing: bool,
}

/// What may be done to one object.
#[derive(Clone, Debug, Default)]
struct Changes {
    /// A well-known symbol is here as `@@iterator`, and a change of prototype as `__proto__`.
    names: FxHashSet<Box<str>>,
    indices: bool,
    everything: bool,
    /// It is frozen or sealed, which changes attributes and no values.
    locked: bool,
}

/// Further rounds of the solver count until they show more than this many new places that change built-ins. A
/// real patch has one or two, whereas values that have become confused reach many.
const MAX_DISTANT_PATCHES: usize = 2;

/// Methods are not followed to their stores, so these, which matter on them, count wherever they are stored.
const WATCHED_EVERYWHERE: [&str; 4] = ["apply", "bind", "call", "__proto__"];

/// All that the methods of regular expressions and strings look up on a regular expression.
#[rustfmt::skip]
const REGEXP_MEMBERS: [&str; 18] = [
    "constructor", "dotAll", "exec", "flags", "global", "hasIndices", "ignoreCase", "multiline", "source", "sticky",
    "test", "unicode", "unicodeSets", "@@match", "@@matchAll", "@@replace", "@@search", "@@split",
];

impl Trust {
    /// Analyses a program as it was lowered.
    pub fn of(program: &Program) -> Self {
        let mut graph = Graph::new(program);
        scan::program(&mut graph);
        graph.solve();
        let mut trust = Self::from_graph(&mut graph);
        let most_patches = graph.count_patches() + MAX_DISTANT_PATCHES;
        while graph.next_round() && graph.count_patches() <= most_patches {
            trust = Self::from_graph(&mut graph);
        }
        trust
    }

    fn from_graph(graph: &mut Graph<'_>) -> Self {
        if graph.gave_up || graph.text_reaches_builtins() {
            return Self { trusts_nothing: true, ..Self::default() };
        }
        let mut trust = Self { reads_regexp_statics: graph.reads_regexp_statics, ..Self::default() };
        for &(object, field) in &graph.writes {
            trust.record_write(graph, graph.marks(object), field);
        }
        for holder in graph.locks.iter().flat_map(|&object| graph.marks(object).possible_holders()) {
            trust.changes.entry(holder).or_default().locked = true;
        }
        trust
    }

    fn record_write(&mut self, graph: &Graph<'_>, objects: Marks, field: Field) {
        if let Field::Name(name) = field {
            self.stored_names.extend(WATCHED_EVERYWHERE.into_iter().find(|&watched| watched == &graph.names[name]));
        }
        for holder in objects.possible_holders() {
            let changes = self.changes.entry(holder).or_default();
            match field {
                Field::Name(name) if changes.names.contains(&graph.names[name]) => {}
                Field::Name(name) => changes.names.extend([graph.names[name].into()]),
                Field::Index => changes.indices = true,
                Field::Unknown => changes.everything = true,
            }
        }
    }

    /// The built-in that this global surely still holds.
    pub fn global(&self, name: &str) -> Option<Builtin> {
        self.member(Builtin::GLOBAL_OBJECT, name)
    }

    /// The built-in that this own property surely still holds, and which still behaves as its model says.
    pub fn member(&self, holder: Builtin, name: &str) -> Option<Builtin> {
        let member = holder.member(name)?;
        let is_diverted = holder == Builtin::STRING_PROTOTYPE && self.may_divert_string_method(name);
        // The `prototype` of a built-in constructor can be neither written nor redefined.
        (name == "prototype" || (self.keeps_value(holder, name) && !is_diverted)).then_some(member)
    }

    /// The value of a constant such as `Math.PI`, which no code can change.
    pub fn constant(&self, holder: Builtin, name: &str) -> Option<Value> {
        holder.constant(name)
    }

    /// Whether this property was not added, replaced, deleted or redefined, and the holder has its first prototype.
    /// Each object of a prototype chain must be asked about separately.
    pub fn is_intact(&self, holder: Builtin, name: &str) -> bool {
        self.keeps_lookup(holder, name) && !self.may(holder, |changes| changes.locked)
    }

    /// Whether no array index was added to the holder, and it has its first prototype.
    pub fn has_no_new_indices(&self, holder: Builtin) -> bool {
        self.keeps_lookup(holder, "0")
    }

    /// Whether iterating over an array reads its length and elements, and leaving early does nothing.
    pub fn array_iteration_is_intact(&self) -> bool {
        let chain = [Builtin::ARRAY_ITERATOR_PROTOTYPE, Builtin::ITERATOR_PROTOTYPE, Builtin::OBJECT_PROTOTYPE];
        self.keeps_value(Builtin::ARRAY_PROTOTYPE, "@@iterator")
            && self.keeps_value(Builtin::ARRAY_ITERATOR_PROTOTYPE, "next")
            && chain.into_iter().all(|holder| self.keeps_lookup(holder, "return"))
    }

    /// Whether matching with an unmodified regular expression runs none of the file's code.
    pub fn regexp_is_intact(&self) -> bool {
        REGEXP_MEMBERS.into_iter().all(|name| self.keeps_value(Builtin::REGEXP_PROTOTYPE, name))
            && self.keeps_value(Builtin::REGEXP, "@@species")
    }

    /// Whether the file may read `RegExp.$1` or a relative, and so see which match came last.
    pub fn may_read_regexp_statics(&self) -> bool {
        self.trusts_nothing || self.reads_regexp_statics
    }

    /// Whether `instanceof` with a standard error class follows the standard prototypes.
    pub fn error_classes_are_intact(&self) -> bool {
        Builtin::all().filter(|class| class.is_error_constructor()).all(|class| {
            self.keeps_lookup(class, "@@hasInstance")
                && class.member("prototype").is_some_and(|prototype| self.keeps_value(prototype, "__proto__"))
        })
    }

    /// Whether creating an error may run the file's code, as engines let it when they capture a stack.
    pub fn may_observe_error_creation(&self) -> bool {
        let prototypes = Builtin::all().filter(|it| it.is_error_constructor()).filter_map(|it| it.member("prototype"));
        let mut headers = prototypes.flat_map(|prototype| [(prototype, "name"), (prototype, "message")]);
        let hooks = [Builtin::ERROR, Builtin::FUNCTION_PROTOTYPE, Builtin::OBJECT_PROTOTYPE];
        !(self.keeps_value(Builtin::GLOBAL_OBJECT, "Error")
            && self.keeps_value(Builtin::ERROR, "stackTraceLimit")
            && hooks.into_iter().all(|holder| self.keeps_lookup(holder, "prepareStackTrace"))
            && headers.all(|(prototype, name)| self.keeps_lookup(prototype, name)))
    }

    /// Some engines ask even a primitive pattern for a method that takes over the whole call.
    fn may_divert_string_method(&self, name: &str) -> bool {
        let symbol = match name {
            "replace" | "replaceAll" => "@@replace",
            "split" => "@@split",
            _ => return false,
        };
        let holders = [
            Builtin::STRING_PROTOTYPE,
            Builtin::NUMBER_PROTOTYPE,
            Builtin::BOOLEAN_PROTOTYPE,
            Builtin::BIGINT_PROTOTYPE,
            Builtin::OBJECT_PROTOTYPE,
        ];
        !holders.into_iter().all(|holder| self.keeps_lookup(holder, symbol))
    }

    fn keeps_lookup(&self, holder: Builtin, name: &str) -> bool {
        self.keeps_value(holder, name) && self.keeps_value(holder, "__proto__")
    }

    fn keeps_value(&self, holder: Builtin, name: &str) -> bool {
        if !Marks::follows(holder) {
            return !self.trusts_nothing && WATCHED_EVERYWHERE.contains(&name) && !self.stored_names.contains(name);
        }
        !self.may(holder, |changes| {
            changes.everything || if keys::is_numeric(name) { changes.indices } else { changes.names.contains(name) }
        })
    }

    fn may(&self, holder: Builtin, test: impl FnOnce(&Changes) -> bool) -> bool {
        self.trusts_nothing || self.changes.get(&holder).is_some_and(test)
    }
}
