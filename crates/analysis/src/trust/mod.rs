//! Which standard built-ins the file leaves alone.
//!
//! Code outside the file is assumed not to change them, but code inside may. This analysis follows the objects
//! that hold built-ins (`Math`, constructors, prototypes, the global object) and the file's own functions through
//! variables, arguments and results, in any order of execution, until nothing changes. A store that a built-in
//! reaches withdraws trust from the property that it names.
//!
//! A value that goes anywhere else *escapes*: into a property or an element, to a callee that is not known, or
//! by `throw`, `yield` or `await`. Anything may be done to a built-in that has escaped, and a function that has
//! escaped may be called with anything else that has. Whatever comes back from such places is *unknown*. A store on
//! an unknown value needs no thought, since if it is a built-in it has lost all trust already.
//!
//! **Sound** because escaping is the default, and because the ways to get a built-in without being given it are few:
//!
//! - A global name, or a member of another built-in.
//! - `x.constructor`, which may be any constructor, and `x.__proto__` or `getPrototypeOf(x)`, which may be any
//!   prototype or superclass. The contract lets a computed key be one of these two names, or `prototype`, only
//!   if the string comes from the file's constants, so the strings are followed like built-ins.
//! - `this` in a sloppy function, which may be the global object.
//! - Constant text that is run as code.
//!
//! Nothing is trusted once something escapes that leads to all built-ins, after a direct `eval` of more than a
//! name, or if the budget runs out.

mod access;
mod calls;
mod escape;
mod graph;
mod keys;
mod marks;
mod natives;
mod scan;
mod text;

use burnish_ir::{Program, Span, Value};
use rustc_hash::FxHashMap;

use crate::builtins::Builtin;
use graph::Graph;
use keys::Field;
use marks::Marks;

/// What stays true of the built-ins while a file runs. No optimization changes it.
///
/// None of this says that a built-in exists in an old engine: see [`Builtin::since`].
#[derive(Clone, Debug, Default)]
pub struct Trust {
    /// The built-ins that have not escaped.
    followed: Marks,
    /// Those on which each name may be written. A well-known symbol is here as `@@iterator`.
    written_names: FxHashMap<Box<str>, Marks>,
    written_indices: Marks,
    reads_regexp_statics: bool,
    /// The code that may have given the file a way to every built-in.
    pub lost_at: Option<Span>,
}

/// All that the methods of regular expressions and strings look up on a regular expression.
#[rustfmt::skip]
const REGEXP_MEMBERS: [&str; 18] = [
    "constructor", "dotAll", "exec", "flags", "global", "hasIndices", "ignoreCase", "multiline", "source", "sticky",
    "test", "unicode", "unicodeSets", "@@match", "@@matchAll", "@@replace", "@@search", "@@split",
];

/// The heap analysis takes these as they are specified.
const FOUNDATIONS: [Builtin; 11] = [
    Builtin::OBJECT_PROTOTYPE,
    Builtin::FUNCTION_PROTOTYPE,
    Builtin::ARRAY,
    Builtin::ARRAY_PROTOTYPE,
    Builtin::ARRAY_ITERATOR_PROTOTYPE,
    Builtin::ITERATOR_PROTOTYPE,
    Builtin::STRING_PROTOTYPE,
    Builtin::NUMBER_PROTOTYPE,
    Builtin::BOOLEAN_PROTOTYPE,
    Builtin::BIGINT_PROTOTYPE,
    Builtin::at("Symbol.prototype"),
];

impl Trust {
    /// Analyses a program, with what the heap analysis has proved of it, if anything.
    pub fn of(program: &Program) -> Self {
        let mut graph = Graph::new(program);
        let names_symbols = scan::program(&mut graph);
        graph.solve();
        let mut trust = Self {
            followed: (Marks::HOLDERS - graph.damage.escaped).when(!graph.damage.is_total),
            reads_regexp_statics: graph.damage.reads_regexp_statics,
            lost_at: graph.lost_at,
            ..Self::default()
        };
        for (field, holders) in graph.damage.written.0 {
            match field {
                Field::Name(name) => trust.written_names.extend([(graph.names[name].into(), holders)]),
                Field::Index | Field::Unknown => trust.written_indices = trust.written_indices | holders,
            }
        }
        // The scan took `Symbol.iterator`, `Symbol()` and `Symbol.for()` for symbols.
        let has_true_symbols = trust.global("Symbol").is_some_and(|symbol| trust.is_intact(symbol, "for"));
        Self { followed: trust.followed.when(has_true_symbols || !names_symbols), ..trust }
    }

    /// What the trust would be if no built-in had escaped.
    pub fn if_nothing_escaped(&self) -> Self {
        Self { followed: Marks::HOLDERS, ..self.clone() }
    }

    /// Whether all that `other` trusts is trusted here.
    pub fn includes(&self, other: &Self) -> bool {
        let is_known = |written: Marks, known: Marks| ((written & other.followed) - known).is_empty();
        (other.followed - self.followed).is_empty()
            && (other.reads_regexp_statics || !self.reads_regexp_statics)
            && is_known(self.written_indices, other.written_indices)
            && self
                .written_names
                .iter()
                .all(|(name, &on)| is_known(on, other.written_names.get(name).copied().unwrap_or_default()))
    }

    /// What both trust.
    pub fn within(mut self, other: &Self) -> Self {
        for (name, &holders) in &other.written_names {
            let known = self.written_names.entry(name.clone()).or_default();
            *known = *known | holders;
        }
        Self {
            followed: self.followed & other.followed,
            written_indices: self.written_indices | other.written_indices,
            reads_regexp_statics: self.reads_regexp_statics || other.reads_regexp_statics,
            ..self
        }
    }

    pub fn bears_heap_analysis(&self) -> bool {
        FOUNDATIONS.into_iter().all(|holder| self.is_untouched(holder))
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
        (name == "prototype" || (self.is_intact(holder, name) && !is_diverted)).then_some(member)
    }

    /// The value of a constant such as `Math.PI`, which no code can change.
    pub fn constant(&self, holder: Builtin, name: &str) -> Option<Value> {
        holder.constant(name)
    }

    /// Whether this property was not added, replaced, deleted or redefined, and the holder has its first prototype.
    /// Each object of a prototype chain must be asked about separately.
    pub fn is_intact(&self, holder: Builtin, name: &str) -> bool {
        let written = if keys::is_numeric(name) { Some(&self.written_indices) } else { self.written_names.get(name) };
        (self.followed - written.copied().unwrap_or_default()).has(holder)
    }

    /// Whether no array index was added to the holder, and it has its first prototype.
    pub fn has_no_new_indices(&self, holder: Builtin) -> bool {
        self.is_intact(holder, "0")
    }

    /// Whether iterating over an array reads its length and elements, and leaving early does nothing.
    pub fn array_iteration_is_intact(&self) -> bool {
        let chain = [Builtin::ARRAY_ITERATOR_PROTOTYPE, Builtin::ITERATOR_PROTOTYPE, Builtin::OBJECT_PROTOTYPE];
        self.is_intact(Builtin::ARRAY_PROTOTYPE, "@@iterator")
            && self.is_intact(Builtin::ARRAY_ITERATOR_PROTOTYPE, "next")
            && chain.into_iter().all(|holder| self.is_intact(holder, "return"))
    }

    /// Whether generators step as the language says. A way to their prototype is taken for one to that of errors.
    pub fn generators_are_intact(&self) -> bool {
        let errors = const { Builtin::at("Error.prototype") };
        ["next", "return", "@@iterator", "__proto__"].into_iter().all(|name| self.is_intact(errors, name))
    }

    /// Whether matching with an unmodified regular expression runs none of the file's code.
    pub fn regexp_is_intact(&self) -> bool {
        REGEXP_MEMBERS.into_iter().all(|name| self.is_intact(Builtin::REGEXP_PROTOTYPE, name))
            && self.is_intact(Builtin::REGEXP, "@@species")
    }

    /// Whether the file may read `RegExp.$1` or a relative, and so see which match came last.
    pub fn may_read_regexp_statics(&self) -> bool {
        self.reads_regexp_statics || !self.followed.has(Builtin::REGEXP)
    }

    /// Whether the file leaves all of a standard object as it is.
    pub fn is_untouched(&self, holder: Builtin) -> bool {
        let written = self.written_names.values().fold(self.written_indices, |all, &holders| all | holders);
        (self.followed - written).has(holder)
    }

    /// Whether `instanceof` with a standard error class follows the standard prototypes.
    pub fn error_classes_are_intact(&self) -> bool {
        Builtin::all().filter(|class| class.is_error_constructor()).all(|class| {
            self.is_intact(class, "@@hasInstance")
                && class.member("prototype").is_some_and(|prototype| self.is_intact(prototype, "__proto__"))
        })
    }

    /// Whether creating an error may run the file's code, as engines let it when they capture a stack.
    pub fn may_observe_error_creation(&self) -> bool {
        let prototypes = Builtin::all().filter(|it| it.is_error_constructor()).filter_map(|it| it.member("prototype"));
        let mut headers = prototypes.flat_map(|prototype| [(prototype, "name"), (prototype, "message")]);
        let hooks = [Builtin::ERROR, Builtin::FUNCTION_PROTOTYPE, Builtin::OBJECT_PROTOTYPE];
        !(self.is_intact(Builtin::GLOBAL_OBJECT, "Error")
            && self.is_intact(Builtin::ERROR, "stackTraceLimit")
            && hooks.into_iter().all(|holder| self.is_intact(holder, "prepareStackTrace"))
            && headers.all(|(prototype, name)| self.is_intact(prototype, name)))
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
        !holders.into_iter().all(|holder| self.is_intact(holder, symbol))
    }
}
