//! The functions that the file turns into strings.
//!
//! A function reaches many conversions only because flows are merged, as in `total + item[key]`. So one counts if the
//! code is plainly meant for functions: nothing but functions, strings and unknown values reach it, or the function around
//! it has tested that value for being a function, and does not call it.

use burnish_ir::FuncId;
use rustc_hash::{FxHashMap, FxHashSet};

use super::calls::SignatureId;
use super::graph::{Graph, Node, Operand};
use super::keys::Field;
use super::marks::Flags;
use super::objects::{ItemId, Kind};
use crate::builtins::Builtin;

/// Each node stands with the function that the code is in.
#[derive(Default)]
pub struct Conversions {
    converted: Vec<(Node, SignatureId)>,
    /// The operands of `typeof x === "function"` and `x instanceof Function`.
    pub tested: Vec<(Node, SignatureId)>,
    /// The members of each class.
    pub class_code: FxHashMap<ItemId, Vec<FuncId>>,
}

impl<'a> Graph<'a> {
    /// Notes that a value is turned into a string.
    pub fn stringify(&mut self, value: Operand<'a>) {
        if matches!(value, Operand::Node(_) | Operand::Item(_)) {
            let node = self.node_of(value);
            self.conversions.converted.push((node, self.at.function));
        }
    }

    /// To be asked once the graph is solved.
    pub fn read_as_text(&mut self) -> Vec<FuncId> {
        let tested = self
            .conversions
            .tested
            .iter()
            .flat_map(|&(node, owner)| self.items(node).iter().map(move |&it| (it, owner)));
        let tested: FxHashSet<(ItemId, SignatureId)> = tested.collect();
        let (mut pending, mut seen, mut found) =
            (std::mem::take(&mut self.conversions.converted), FxHashSet::default(), Vec::new());
        while let Some((node, owner)) = pending.pop() {
            let may_be_code = |&item: &ItemId| {
                matches!(
                    self.kind(item),
                    Kind::Function(_) | Kind::Name(..) | Kind::Native(_) | Kind::Collection(Builtin::ARRAY_PROTOTYPE)
                )
            };
            let is_for_code =
                !self.marks(node).flags.contains(Flags::NUMBER) && self.items(node).iter().all(may_be_code);
            for item in self.items(node).to_vec() {
                match self.kind(item) {
                    Kind::Function(signature) if is_for_code || tested.contains(&(item, owner)) => {
                        found.extend(self.calls.signatures[signature].function);
                        found.extend(self.conversions.class_code.get(&item).into_iter().flatten());
                    }
                    Kind::Collection(Builtin::ARRAY_PROTOTYPE) if is_for_code && seen.insert(item) => {
                        pending.push((self.slot(item, Field::Index), owner))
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
