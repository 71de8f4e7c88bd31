//! What becomes of the values that the analysis does not follow to their end.

use std::sync::LazyLock;

use burnish_ir::FuncId;
use rustc_hash::FxHashMap;

use super::access::SEARCHES;
use super::graph::{Graph, Node, Operand, Use};
use super::keys::Field;
use super::marks::{Marks, PROTOTYPES};
use super::natives::Native;
use crate::builtins::Builtin;

/// Whoever has one of these can reach every built-in.
static MASTER_KEYS: LazyLock<Marks> = LazyLock::new(|| {
    let holders = [Builtin::GLOBAL_OBJECT, Builtin::OBJECT, Builtin::FUNCTION, const { Builtin::at("Reflect") }];
    let natives = [Native::Eval, Native::GetPrototype, Native::ReturnThis].into_iter().map(Marks::native).collect();
    (Marks::ANY_KEY - Marks::PROTOTYPE_KEY) | natives | holders.into_iter().map(Marks::holder).collect()
});

/// What the file may do to built-ins.
#[derive(Default)]
pub struct Damage {
    /// Anything may be done to these.
    pub escaped: Marks,
    pub written: Writes,
    /// Those of the writes whose value may be a function that uses its receiver.
    pub methods: Writes,
    /// The keys that have been in any node.
    pub keys_in_use: Marks,
    /// Nothing can be trusted.
    pub is_total: bool,
    pub reads_regexp_statics: bool,
    /// Lookups on built-ins that have been taken to find the standard property.
    lookups: Vec<Lookup>,
}

/// The built-ins on which each property may be written.
#[derive(Default)]
pub struct Writes(pub FxHashMap<Field, Marks>);

impl Writes {
    pub fn add(&mut self, field: Field, holders: Marks) {
        let known = self.0.entry(field).or_default();
        *known = *known | holders;
    }

    /// The built-ins on which a lookup of `field` may find what is written.
    fn seen_from(&self, field: Field) -> Marks {
        self.0.get(&field).map_or(Marks::NONE, |holders| holders.with_heirs())
    }
}

struct Lookup {
    objects: Marks,
    field: Field,
    /// Where a load puts its value. Without it, the property is called as a method.
    result: Option<Node>,
}

impl Damage {
    /// What a built-in holds escapes with it. So do its heirs, which would be the receivers of its new accessors.
    pub fn escape(&mut self, marks: Marks) {
        let new = marks - self.escaped - Marks::UNKNOWN - Marks::ESCAPED_FUNCTION;
        if new.is_empty() {
            return;
        }
        self.escaped = self.escaped | new;
        self.is_total |= new.meets(*MASTER_KEYS);
        let natives = new.holders().map(Native::all_in).collect();
        // The constructors keep their prototypes to themselves as long as nothing asks an unknown value for one.
        let prototypes = self.escaped.members("prototype").when(self.escaped.meets(Marks::PROTOTYPE_KEY));
        self.escape(new.with_heirs() | prototypes | new.members("constructor") | natives);
    }

    /// Notes a lookup, to be looked at again once more is known of what the file writes.
    pub fn rely_on(&mut self, objects: Marks, field: Field, result: Option<Node>) {
        if !objects.is_empty() {
            self.lookups.push(Lookup { objects, field, result });
        }
    }
}

impl<'a> Graph<'a> {
    /// From now on the function may be called with any unknown values, and what it returns escapes.
    pub fn escape_function(&mut self, function: FuncId) {
        if std::mem::replace(&mut self.signatures[function].has_escaped, true) {
            return;
        }
        let signature = self.signatures[function].clone();
        for node in signature.params.into_iter().chain(signature.this) {
            self.add_marks(node, Marks::UNKNOWN);
        }
        signature.closure.into_iter().for_each(|closure| self.add_marks(closure, Marks::ESCAPED_FUNCTION));
        signature.result.into_iter().for_each(|result| self.escape(result));
    }

    /// Lets a value escape, unless it is a built-in with one of these marks.
    pub fn escape_unless(&mut self, value: Operand<'a>, spared: Marks) {
        let Some(node) = value.node() else { return self.escape(value) };
        let others = self.node();
        self.filter(value, (Marks::HOLDERS | Marks::NATIVES | Marks::ANY_KEY) - spared, others);
        self.escape(others);
        self.add_use(node, Use::EscapeFunctions);
    }

    /// Notes that some object inherits from `parent`. A prototype shows its heirs nothing that its instances lack.
    pub fn inherit_from(&mut self, parent: Operand<'a>) {
        self.escape_unless(parent, *PROTOTYPES);
    }

    /// Lets the keys escape if the file may give strings or arrays code that sees them, and says whether that is new.
    pub fn review_keys(&mut self) -> bool {
        let searches = SEARCHES.map(|name| Field::Name(self.names.intern(name)));
        let damage = &mut self.damage;
        let changed = damage.escaped | searches.into_iter().map(|field| damage.methods.seen_from(field)).collect();
        let are_seen = changed.has(Builtin::STRING_PROTOTYPE) || changed.has(Builtin::ARRAY_PROTOTYPE);
        let keys = (damage.keys_in_use - damage.escaped).when(are_seen);
        damage.escape(keys);
        !keys.is_empty()
    }

    /// Corrects the lookups that may find something of the file's own, and says whether there were any.
    pub fn review_lookups(&mut self) -> bool {
        let (lookups, mut found) = (std::mem::take(&mut self.damage.lookups), false);
        self.spend(lookups.len());
        for Lookup { objects, field, result } in lookups {
            let writes = if result.is_some() { &self.damage.written } else { &self.damage.methods };
            let changed = objects & (writes.seen_from(field) | self.damage.escaped);
            self.damage.rely_on(objects - changed, field, result);
            found |= !changed.is_empty();
            match result {
                Some(result) => self.add_marks(result, Marks::UNKNOWN.when(!changed.is_empty())),
                None => self.damage.escape(changed),
            }
        }
        found
    }
}
