//! Assignments and patterns.

use burnish_ir::*;

use super::Scanner;
use crate::heap::graph::*;
use crate::heap::natives::Step;
use crate::heap::startup::Timing;

impl Scanner<'_, '_> {
    pub(super) fn assign(&mut self, id: ExprId, op: AssignOp, target: &Target, mut value: Node) -> Node {
        let mut result = value;
        if op != AssignOp::Plain {
            let old = self.found(id);
            match target {
                // The read of a variable is an event of its own.
                Target::Name(Name::Local(_)) => {}
                Target::Member(member) => {
                    let loaded = self.load(id, member);
                    self.heap.flow(loaded, old);
                }
                _ => self.heap.add_unknown(old),
            }
            if let AssignOp::Binary(op) = op {
                [old, value].into_iter().for_each(|operand| self.heap.add_use(operand, Use::Convert));
                value = self.heap.operate(op, old, value);
                result = value;
            } else {
                result = self.heap.union([old, value]);
            }
        }
        match target {
            Target::Member(member) if op == AssignOp::Plain && self.defines(id, member, value) => {}
            Target::Member(member) => self.store(Some(id), member, value),
            &Target::Name(Name::Local(Local { symbol, .. }))
                if op == AssignOp::Plain && self.timing_of(id) == Timing::Sure && self.is_timed(symbol) =>
            {
                self.heap.flow(value, Heap::shared_variable(symbol));
                let latest = self.heap.latest.entry(symbol).or_insert(Some(value));
                *latest = latest.and(Some(value));
            }
            _ => self.target(target, value),
        }
        result
    }

    /// Returns whether the store makes a property before any code looks for it.
    fn defines(&mut self, assignment: ExprId, member: &Member, value: Node) -> bool {
        let object = self.of(member.object);
        let (function, constructs) = (self.model.id, self.context().constructs.is_some());
        if let Some(is_last) = self.heap.opening_store(function, constructs, assignment) {
            let field = self.heap.field_of(member.key);
            self.heap.add_use(object, Use::Define { field, value, is_last });
            return true;
        }
        if self.timing_of(assignment) != Timing::Sure || matches!(self.code[member.object], Expr::Super) {
            return false;
        }
        self.heap.solve();
        let field = match member.key {
            Key::Computed(key) => {
                let key = self.of(key);
                self.heap.field_now(key)
            }
            key => Some(self.heap.field_of(key)),
        };
        field.is_some_and(|it| self.heap.overwrite_now(object, it, value) || self.heap.store_now(object, it, value))
    }

    fn store(&mut self, assignment: Option<ExprId>, member: &Member, value: Node) {
        let object = self.of(member.object);
        if matches!(self.code[member.object], Expr::Super) {
            self.escape(member.object);
            self.heap.add_use(object, Use::ForceEscape);
        }
        match assignment {
            Some(id) if self.model.appends(id) => {
                self.heap.add_use(object, Use::Append(value));
                if !self.model.append_keeps_length(id) {
                    self.heap.add_use(object, Use::Native(Step::AppendAtStaleLength));
                }
            }
            Some(id) if self.plan.within_bounds.contains(&id) => self.heap.add_use(object, Use::StoreWithin(value)),
            _ => self.access(object, member.key, value, true),
        }
    }

    pub(super) fn element(&mut self, element: &Element, mut value: Node) {
        if let Some(default) = element.default {
            let given = [self.heap.filtered(value, Kinds::ANY - Kinds::UNDEFINED), self.of(default)];
            value = self.heap.union(given);
        }
        self.target(&element.target, value);
    }

    pub(super) fn target(&mut self, target: &Target, value: Node) {
        match target {
            Target::Name(Name::Local(local)) => {
                let variable = self.variable(local.symbol);
                self.heap.flow(value, variable);
                if self.is_timed(local.symbol) {
                    self.heap.latest.insert(local.symbol, None);
                }
            }
            Target::Name(_) => self.heap.add_use(value, Use::Escape),
            Target::Member(member) => self.store(None, member, value),
            Target::Array(pattern) => {
                // Even a pattern that takes nothing opens the iterator.
                let all = self.items(value, None);
                for (index, element) in pattern.elements.iter().enumerate() {
                    let item = self.items(value, Some(u8::try_from(index).unwrap_or(u8::MAX)));
                    element.iter().for_each(|element| self.element(element, item));
                }
                if let Some(rest) = &pattern.rest {
                    let array = self.heap.allocate(Shape::Array(0));
                    self.heap.append(array, all);
                    self.target(rest, self.heap.objects[array].node);
                }
            }
            Target::Object(pattern) => {
                for (key, element) in &pattern.properties {
                    let property = self.heap.node();
                    self.access(value, *key, property, false);
                    self.element(element, property);
                }
                if let Some(rest) = &pattern.rest {
                    let object = self.heap.allocate(Shape::Plain);
                    self.heap.add_use(value, Use::SpreadInto(object));
                    self.target(rest, self.heap.objects[object].node);
                }
            }
        }
    }
}
