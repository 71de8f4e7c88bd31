//! The functions that the file turns into strings.
//!
//! A function reaches many conversions only because flows are merged, as in `total + item[key]`. So a `+`, a template
//! or `String` counts only if the code is plainly meant for functions: nothing but functions, strings and unknown
//! values reach it, or the function around it has tested that value for being a function. A call of `toString` or
//! `join` always counts, and so does the conversion of one known array.

use burnish_ir::FuncId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::SignatureId;
use super::graph::{Graph, Node, Operand};
use super::keys::{Field, NameId};
use super::marks::Flags;
use super::objects::{ItemId, Kind};
use crate::builtins::Builtin;

/// How surely a conversion to a string is meant to read a function's text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    /// Any function that reaches the conversion counts, as in `eval(f)`.
    Plain,
    /// The conversion may well be meant for other values, as in `String(x)`.
    Ambiguous,
    /// The conversion is a `+` that may even be arithmetic, as in `a + b`.
    Sum,
}

impl Intent {
    /// The intent for a value that is joined to `other`. Text that ends in `(` makes a function an expression, as in
    /// `"(" + task + ")()"`, unless a word other than `return` comes before the parenthesis.
    pub fn beside(other: Operand<'_>) -> Self {
        let Operand::Text(text) = other else { return Self::Sum };
        let Some(before) = text.units().strip_suffix(&[b'('.into()]).map(String::from_utf16_lossy) else {
            return Self::Ambiguous;
        };
        let is_prose = before.trim_end().trim_end_matches("return").ends_with(char::is_alphanumeric);
        if is_prose { Self::Ambiguous } else { Self::Plain }
    }
}

/// What the scan records for [`Graph::read_as_text`]. A [`SignatureId`] here is the function that the code is in.
#[derive(Default)]
pub struct Conversions {
    converted: Vec<(Node, SignatureId, Intent)>,
    /// The loads of a name from an unknown object, and what is stored under each name in such objects.
    pub loads: FxHashMap<Node, NameId>,
    pub stores: FxHashMap<NameId, Vec<Node>>,
    /// The operands of `typeof x === "function"` and `x instanceof Function`.
    pub tested: Vec<(Node, SignatureId)>,
    /// The members of each class.
    pub class_code: FxHashMap<ItemId, Vec<FuncId>>,
}

impl<'a> Graph<'a> {
    /// Notes that a value is turned into a string.
    pub fn stringify(&mut self, value: Operand<'a>, intent: Intent) {
        if matches!(value, Operand::Node(_) | Operand::Item(_)) {
            let node = self.node_of(value);
            self.conversions.converted.push((node, self.at.function, intent));
        }
    }

    /// The functions whose text the file reads. The graph must be solved first.
    pub fn read_as_text(&mut self) -> Vec<FuncId> {
        let tested = self
            .conversions
            .tested
            .iter()
            .flat_map(|&(node, owner)| self.items(node).iter().map(move |&it| (it, owner)));
        let tested: FxHashSet<(ItemId, SignatureId)> = tested.collect();
        let (mut pending, mut seen, mut found) =
            (std::mem::take(&mut self.conversions.converted), FxHashSet::default(), Vec::new());
        while let Some((node, owner, intent)) = pending.pop() {
            // What the file stores in an object of the host's, such as `exports`, it may read back. Unrelated objects
            // may share a property name, so a load is matched with a store only if no other stores an item there.
            let name = (intent != Intent::Sum).then(|| self.conversions.loads.remove(&node)).flatten();
            let stored = name.and_then(|name| self.conversions.stores.get(&name));
            let stored =
                stored.filter(|values| values.iter().filter(|&&value| !self.items(value).is_empty()).count() == 1);
            let is_one_function = |&&value: &&Node| matches!(self.items(value), &[only] if self.is_callable(only));
            pending.extend(stored.into_iter().flatten().filter(is_one_function).map(|&value| (value, owner, intent)));
            let may_be_code = |&item: &ItemId| {
                matches!(
                    self.kind(item),
                    Kind::Function(_) | Kind::Name(..) | Kind::Native(_) | Kind::Collection(Builtin::ARRAY_PROTOTYPE)
                )
            };
            let is_for_code = intent == Intent::Plain
                || (!self.marks(node).flags.contains(Flags::NUMBER) && self.items(node).iter().all(may_be_code));
            for item in self.items(node).to_vec() {
                match self.kind(item) {
                    Kind::Function(signature) if is_for_code || tested.contains(&(item, owner)) => {
                        found.extend(self.calls.signatures[signature].function);
                        found.extend(self.conversions.class_code.get(&item).into_iter().flatten());
                    }
                    Kind::Collection(Builtin::ARRAY_PROTOTYPE) if is_for_code && seen.insert(item) => {
                        let is_only_value = self.items(node).len() == 1 && self.marks(node).is_empty();
                        pending.push((
                            self.slot(item, Field::Index),
                            owner,
                            if is_only_value { Intent::Plain } else { intent },
                        ))
                    }
                    _ => {}
                }
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }
}
