//! Accesses to elements that a loop's test keeps within their array.
//!
//! ```js
//! for (i = 0; i < list.length; i++) use(list[i]);
//! for (i = 0, copy = new Array(n); i < n; i++) copy[i] = make(i);   // and `copy` is left with no hole
//! ```

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::values::Origin;
use super::{Event, Flow, Point, Source, ValueId};
use crate::builtins::Builtin;
use crate::effects::EffectModel;
use crate::scopes::{Role, Traits};

/// How many SSA values are visited to prove that one is a counter, and how many tests of one counter are kept.
const LONGEST_SEARCH: usize = 12;

/// Identifies an array: two reads with the same identity give the same one.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Identity {
    Value(ValueId),
    Stable(SymbolId),
}

impl Flow {
    /// The element accesses whose index is a non-negative integer below a length that their object has or had. Also
    /// each `new Array(n)` that a loop fills before anything else can see it, and the store that fills it.
    pub(crate) fn accesses_within_bounds(&self, model: EffectModel<'_>) -> FxHashSet<ExprId> {
        let (code, census) = (model.function, model.facts.bindings.census(model.id));
        let mut found = FxHashSet::default();
        if !census.traits.contains(Traits::LOOP) {
            return found;
        }
        let mut bounds: FxHashMap<ValueId, Vec<(Point, Identity)>> = FxHashMap::default();
        for (block, node) in self.graph.nodes.iter() {
            if let Some((test, true)) = node.guard
                && let Expr::Binary(BinaryOp::Lt, index, limit) = code[test]
                && let Some(index) = self.variable_value(code, index).filter(|&index| self.is_counter(code, index))
                && let Some(array) = self.length_owner(model, limit)
            {
                let known = bounds.entry(index).or_default();
                known.extend((known.len() < LONGEST_SEARCH).then_some((self.graph.start(block), array)));
            }
        }
        for (expr, point) in self.evaluations().filter(|_| !bounds.is_empty()) {
            if let Some(&Member { object, key: Key::Computed(index) }) = code[expr].member()
                && let Some(known) = self.variable_value(code, index).and_then(|index| bounds.get(&index))
                && known
                    .iter()
                    .any(|&(from, array)| self.dominates(from, point) && self.identity(model, object) == Some(array))
            {
                found.insert(expr);
            }
        }
        for &stmt in census.outline.blocks.iter().flat_map(|site| &code[site.block]) {
            if let Stmt::Loop(each) = code[stmt] {
                found.extend(self.fills(model, each).into_iter().flatten());
            }
        }
        found
    }

    fn variable_value(&self, code: &Function, expr: ExprId) -> Option<ValueId> {
        code[expr].symbol().and_then(|_| self.value_read(expr))
    }

    fn identity(&self, model: EffectModel<'_>, expr: ExprId) -> Option<Identity> {
        let Expr::Name(Name::Local(Local { symbol, early: false })) = model.function[expr] else { return None };
        let stable = model.facts.bindings.is_stable(model.program, symbol).then_some(Identity::Stable(symbol));
        self.value_read(expr).map(Identity::Value).or(stable)
    }

    /// The object whose length an expression gives.
    fn length_owner(&self, model: EffectModel<'_>, limit: ExprId) -> Option<Identity> {
        let code = model.function;
        let length = self.variable_value(code, limit).and_then(|value| self.source(code, value)).unwrap_or(limit);
        let Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) }) = code[length] else { return None };
        self.identity(model, object)
    }

    /// Whether `value` is a non-negative integer, because it starts as such and is only ever incremented by 1.
    fn is_counter(&self, code: &Function, value: ValueId) -> bool {
        let (mut seen, mut pending) = (Vec::new(), vec![value]);
        while let Some(value) = pending.pop().map(|value| self.root(value)) {
            if seen.contains(&value) || self.types.values[value].range().is_some_and(|(min, _)| min >= 0) {
                continue;
            }
            seen.push(value);
            match &self.values.values[value].origin {
                _ if seen.len() > LONGEST_SEARCH => return false,
                Origin::Join(inputs) => pending.extend(inputs),
                &Origin::Store(Source::Assignment(step))
                    if is_increment(code, step) && self.value_read(step).is_some() =>
                {
                    pending.extend(self.value_read(step))
                }
                _ => return false,
            }
        }
        true
    }

    /// The `new Array(n)` that a loop fills, and the store by which it does.
    fn fills(&self, model: EffectModel<'_>, each: Loop) -> Option<[ExprId; 2]> {
        let code = model.function;
        let (test, update, &[only]) = (each.test?, each.update?, &code[each.body][..]) else { return None };
        let store = shape::expr_of(code, only)?;
        let Expr::Binary(BinaryOp::Lt, index, limit) = code[test] else { return None };
        let Expr::Assign {
            op: AssignOp::Plain,
            target: Target::Member(Member { object, key: Key::Computed(key) }),
            ..
        } = code[store]
        else {
            return None;
        };
        let (index, array) = (self.variable_value(code, index)?, self.variable_value(code, object)?);
        let made = self.source(code, array)?;
        let Expr::New(new) = &code[made] else { return None };
        let Origin::Join(starts) = &self.values.values[index].origin else { return None };
        let starts_at_zero = |&start: &ValueId| {
            Some(self.root(start)) == self.value_written(update) || self.types.values[start] == Type::integers(0, 0)
        };
        let counts = is_increment(code, update)
            && [self.value_read(update), self.variable_value(code, key)] == [Some(index); 2]
            && starts.iter().all(starts_at_zero);
        let is_limit = |size: ValueId| Some(size) == self.variable_value(code, limit);
        let has_size = matches!(new.args[..], [size] if self.variable_value(code, size).is_some_and(is_limit));
        let is_unshared = model.is_private(self.symbol_of(array))
            && self.exclusive_reads(array).is_some()
            && !model.facts.bindings.census(model.id).outline.exprs.iter().any(|site| {
                site.role != Role::Unused && shape::store_in(code, site.expr).is_some_and(|(_, value)| value == made)
            });
        if !(counts && has_size && model.builtin(new.callee) == Some(Builtin::ARRAY) && is_unshared) {
            return None;
        }
        let done = self.graph.nodes.iter().find(|(_, node)| node.guard == Some((test, false)))?.0;
        let is_later = |(point, event): (Point, Event)| match event {
            Event::Read(read, _) if read != object && self.value_read(read) == Some(array) => {
                self.dominates(self.graph.start(done), point)
            }
            _ => true,
        };
        self.graph.points().all(is_later).then_some([made, store])
    }
}

fn is_increment(code: &Function, expr: ExprId) -> bool {
    match code[expr] {
        Expr::Update { op, .. } => op == UpdateOp::Increment,
        Expr::Assign { op: AssignOp::Binary(BinaryOp::Add), value, .. } => code[value].literal() == Some(&1.0.into()),
        _ => false,
    }
}
