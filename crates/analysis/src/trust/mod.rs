//! Which standard built-ins the file leaves alone, and which of its functions it reads as text.
//!
//! Code outside the file is assumed not to change a built-in, but code inside may. This flow-insensitive points-to
//! analysis *follows* the *holders*, which are the objects that hold built-ins (`Math`, constructors, prototypes, the
//! global object), and the names of their members. It follows them through variables, arguments, results, fields,
//! elements and collections. It needs nothing but the tree, and so runs before all other analyses, at every level.
//!
//! What a store makes the analysis distrust:
//!
//! | The receiver | If the key names a member | If the key is unknown |
//! |---|---|---|
//! | A built-in that is followed there | That property | All properties of that built-in |
//! | A built-in that is only guessed | That member | Nothing, by the contract |
//! | An unknown value | That member, on each built-in that has escaped | Nothing, by the contract |
//!
//! A built-in is *guessed* where a value may be it but need not be, as `x.constructor` may be `Array` for an unknown
//! `x`. It has *escaped* once it reaches code that is not followed. So each loss of trust is local. The ways to get a
//! built-in without being given it are few:
//!
//! - A global name, or a member of another built-in.
//! - `x.constructor`, `x.__proto__` and `getPrototypeOf(x)`. The contract lets a computed key be one of these names, or
//!   `prototype`, only if the string comes from the file's constants, so the strings are followed too.
//! - `this` in a sloppy function, which may be the global object.
//! - Constant text that is run as code.

mod calls;
mod collections;
mod conversions;
mod globals;
mod graph;
mod keys;
mod marks;
mod members;
mod natives;
mod objects;
mod scan;
mod standard;
mod text;
mod union;

use burnish_ir::{Atom, FuncId, Program, Span};
use rustc_hash::FxHashMap;

use crate::builtins::Builtin;
use crate::scopes::is_numeric;
use crate::solver;
pub use globals::Globals;
use graph::Graph;
use keys::Field;
use marks::Holders;
use members::REGEXP_MEMBERS;

/// What stays true of the built-ins while a file runs. No optimization changes it.
///
/// None of this says that an engine has a built-in: see [`Builtin::may_be_missing`].
#[derive(Clone, Debug, Default)]
pub struct Trust {
    /// The built-ins to which anything may be done.
    distrusted: Holders,
    /// For each name, the built-ins on which it may be written. A well-known symbol is here as `@@iterator`.
    written_names: FxHashMap<Box<str>, Holders>,
    /// The built-ins that may gain any name that no built-in has, and those that may gain an index.
    written_others: Holders,
    written_indices: Holders,
    /// The built-ins with any of the changes above.
    touched: Holders,
    reads_regexp_statics: bool,
    writes_on_functions: bool,
    /// The code that may change any property of a built-in, with the first such built-in.
    pub losses: Vec<(Span, Builtin)>,
    /// The functions whose text the file reads.
    pub read_as_text: Vec<FuncId>,
}

impl Trust {
    pub fn of(program: &Program) -> Self {
        let (trust, presumed) = Self::presuming(program, Some(Vec::new()));
        let holds = |&(holder, name): &(Builtin, Atom)| trust.member(holder, &program.atoms[name]).is_some();
        if presumed.iter().all(holds) { trust } else { Self::presuming(program, None).0 }
    }

    /// Runs the analysis. If `presumed` is `Some`, polyfills for ES5 are skipped, and the list comes back with the
    /// members that their tests were presumed to find.
    fn presuming(program: &Program, presumed: Option<Vec<(Builtin, Atom)>>) -> (Self, Vec<(Builtin, Atom)>) {
        let mut graph = Graph::new(program);
        graph.presumed = presumed;
        scan::program(&mut graph);
        solver::solve(&mut graph);
        let read_as_text = graph.read_as_text();
        graph.check_spread_texts();
        graph.check_writes_on_functions();
        let Graph { mut changes, names, presumed, .. } = graph;
        changes.losses.dedup_by_key(|loss| loss.0);
        let mut trust = Self {
            reads_regexp_statics: changes.reads_regexp_statics,
            losses: changes.losses,
            read_as_text,
            ..Self::default()
        };
        trust.writes_on_functions = changes.writes_on_functions;
        for (field, holders) in changes.written {
            trust.touched |= holders;
            match field {
                Field::Name(name) => trust.written_names.extend([(names[name].into(), holders)]),
                Field::Any => trust.distrusted |= holders,
                Field::Other => trust.written_others |= holders,
                Field::Index | Field::At(_) | Field::Key | Field::Entry => trust.written_indices |= holders,
            }
        }
        (trust, presumed.unwrap_or_default())
    }

    /// Distrusts every built-in, whatever the file does.
    pub fn without_builtins(self) -> Self {
        Self { distrusted: Holders::ALL, touched: Holders::ALL, writes_on_functions: true, losses: Vec::new(), ..self }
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

    /// Whether this property was not added, replaced, deleted or redefined, and the holder has its original prototype.
    /// Each object of a prototype chain must be asked about separately.
    pub fn is_intact(&self, holder: Builtin, name: &str) -> bool {
        if self.is_untouched(holder) {
            return true;
        }
        let written = if is_numeric(name) {
            self.written_indices
        } else {
            self.written_names.get(name).copied().unwrap_or_default()
                | self.written_others.when(!members::is_standard_key(name))
        };
        !(self.distrusted | written).has(holder)
    }

    /// Whether an object with this prototype inherits what the standard says under a name, if anything.
    pub fn inherits_intact(&self, prototype: Builtin, name: &str) -> bool {
        self.touched.is_empty() || prototype.chain().all(|holder| self.is_intact(holder, name))
    }

    /// Whether no built-in's property of this name was changed.
    pub fn is_intact_everywhere(&self, name: &str) -> bool {
        self.touched.iter().all(|holder| holder.member("constructor").is_none() || self.is_intact(holder, name))
    }

    /// Whether the file may give a standard function a property of its own, such as another `call`.
    pub fn may_write_on_functions(&self) -> bool {
        self.writes_on_functions
    }

    /// Whether no array index was added to the holder, and it has its original prototype.
    pub fn has_no_new_indices(&self, holder: Builtin) -> bool {
        self.is_intact(holder, "0")
    }

    /// Whether iterating over an array reads its length and elements, and leaving early does nothing.
    pub fn array_iteration_is_intact(&self) -> bool {
        self.iteration_is_intact(Builtin::ARRAY_PROTOTYPE) && self.inherits_intact(Builtin::ARRAY_PROTOTYPE, "0")
    }

    /// Whether the objects with this prototype give a standard iterator, which steps as the language says. The array
    /// iterator stands for all standard iterators, and for generators.
    pub fn iteration_is_intact(&self, prototype: Builtin) -> bool {
        self.inherits_intact(prototype, "@@iterator")
            && ["@@iterator", "next", "return"]
                .into_iter()
                .all(|name| self.inherits_intact(Builtin::ARRAY_ITERATOR_PROTOTYPE, name))
    }

    /// Whether matching with an unmodified regular expression runs none of the file's code.
    pub fn regexp_is_intact(&self) -> bool {
        REGEXP_MEMBERS.into_iter().all(|name| self.is_intact(Builtin::REGEXP_PROTOTYPE, name))
            && self.is_intact(Builtin::REGEXP, "@@species")
    }

    /// Whether the file may read `RegExp.$1` or a relative, and so see which match came last.
    pub fn may_read_regexp_statics(&self) -> bool {
        self.reads_regexp_statics || self.distrusted.has(Builtin::REGEXP)
    }

    /// Whether the file leaves all of a standard object as it is.
    pub fn is_untouched(&self, holder: Builtin) -> bool {
        !self.touched.has(holder)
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

    /// Whether the string method `name` may run the file's code. Some engines look up `Symbol.replace` or
    /// `Symbol.split` even on a primitive pattern, as in `text.split(",")`.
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
