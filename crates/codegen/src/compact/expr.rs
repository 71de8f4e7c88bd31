//! Shorter spellings of expressions, and the builders that keep new ones short.

use burnish_ir::*;

use super::{Compactor, MAX_NESTING};

/// How many levels of `&&` and `||` a negation is pushed through.
const MAX_NEGATION_DEPTH: usize = 8;
/// The number of characters in `!()`.
const WRAPPED_NEGATION: i32 = 3;

impl Compactor<'_> {
    /// Rewrites an expression, from its operands up.
    pub fn expr(&mut self, id: ExprId) {
        if matches!(self.function[id], Expr::Kept(_) | Expr::Name(_) | Expr::Literal(_)) {
            return;
        }
        let base = self.operands.len();
        self.function[id].parts(&mut |part| {
            if let Part::Expr(&operand) = part {
                self.operands.push(operand);
            }
        });
        for index in base..self.operands.len() {
            self.expr(self.operands[index]);
        }
        self.operands.truncate(base);
        self.shorten(id);
    }

    /// Kept out of line, since long chains of operators recurse through the caller's frame.
    #[inline(never)]
    fn shorten(&mut self, id: ExprId) {
        if let Some(assignment) = self.logical_assignment(id) {
            return self.function[id] = assignment;
        }
        let shorter = match self.function[id] {
            Expr::Unary(UnaryOp::Not, operand) => return self.shorten_not(id, operand),
            Expr::Binary(op, left, right) if op.is_equality() => return self.shorten_equality(id, op, left, right),
            Expr::Assign { op: AssignOp::Plain, target: Target::Name(name), value } => {
                return self.shorten_assignment(id, name, value);
            }
            Expr::Conditional { test, then, otherwise } => self.conditional(test, then, otherwise),
            Expr::Sequence(_) => self.trim_sequence(id),
            Expr::Logical(op, left, right) if matches!(self.function[left], Expr::Sequence(_)) => {
                self.logical(op, left, right)
            }
            _ => return,
        };
        self.replace(id, shorter);
    }

    fn trim_sequence(&mut self, id: ExprId) -> ExprId {
        let Expr::Sequence(items) = &mut self.function[id] else { return id };
        let (Some(last), unused) = (items.pop(), std::mem::take(items)) else { return id };
        let effects = self.effects_of(unused, MAX_NEGATION_DEPTH);
        if effects.is_empty() {
            return last;
        }
        self.function[id] = Expr::Sequence(effects);
        self.sequence(id, last)
    }

    fn replace(&mut self, id: ExprId, by: ExprId) {
        if id != by {
            self.function[id] = std::mem::replace(&mut self.function[by], Expr::Hole);
        }
    }

    fn shorten_not(&mut self, id: ExprId, operand: ExprId) {
        self.as_test(operand);
        if let Expr::Binary(op, left, right) = self.function[operand]
            && let Some(opposite) = op.negated()
        {
            self.function[id] = Expr::Binary(opposite, left, right);
        }
    }

    fn shorten_equality(&mut self, id: ExprId, op: BinaryOp, mut left: ExprId, mut right: ExprId) {
        let is_string = |operand| {
            let expr = &self.function[operand];
            matches!(expr, Expr::Literal(Value::String(_)) | Expr::TypeofName(_) | Expr::Unary(UnaryOp::Typeof, _))
        };
        let op = match op {
            BinaryOp::StrictEq if is_string(left) && is_string(right) => BinaryOp::Eq,
            BinaryOp::StrictNe if is_string(left) && is_string(right) => BinaryOp::Ne,
            _ => op,
        };
        // Putting the literal on the right everywhere compresses better.
        if self.function[left].literal().is_some() {
            (left, right) = (right, left);
        }
        if matches!(op, BinaryOp::Eq | BinaryOp::Ne) && matches!(self.function[right], Expr::Literal(Value::Undefined))
        {
            self.function[right] = Expr::Literal(Value::Null);
        }
        self.function[id] = Expr::Binary(op, left, right);
    }

    /// `x = x + y` becomes `x += y`.
    fn shorten_assignment(&mut self, id: ExprId, name: Name, value: ExprId) {
        if let Expr::Binary(op, left, right) = self.function[value]
            && !(op.is_equality() || op.is_ordering() || matches!(op, BinaryOp::In | BinaryOp::Instanceof))
            && name.symbol().is_some_and(|symbol| self.function[left].symbol() == Some(symbol))
        {
            self.function[id] = Expr::Assign { op: AssignOp::Binary(op), target: Target::Name(name), value: right };
        }
    }

    /// Rewrites an expression of which only the truth matters.
    pub fn as_test(&mut self, id: ExprId) {
        self.as_test_within(id, MAX_NEGATION_DEPTH);
    }

    fn as_test_within(&mut self, id: ExprId, depth: usize) {
        match self.function[id] {
            Expr::Unary(UnaryOp::Not, operand) => {
                if let Expr::Unary(UnaryOp::Not, inner) = self.function[operand] {
                    self.replace(id, inner);
                }
            }
            Expr::Logical(LogicalOp::And | LogicalOp::Or, left, right) if depth > 0 => {
                self.as_test_within(left, depth - 1);
                self.as_test_within(right, depth - 1);
            }
            Expr::Conditional { test, then, otherwise } if depth > 0 => {
                self.as_test_within(then, depth - 1);
                self.as_test_within(otherwise, depth - 1);
                let shorter = match (self.boolean(then), self.boolean(otherwise)) {
                    (Some(true), _) => self.logical(LogicalOp::Or, test, otherwise),
                    (_, Some(false)) => self.logical(LogicalOp::And, test, then),
                    _ => return,
                };
                self.replace(id, shorter);
            }
            _ => {}
        }
    }

    /// Rewrites an expression whose value is not used.
    pub fn as_effect(&mut self, id: ExprId) {
        self.as_effect_within(id, MAX_NEGATION_DEPTH);
    }

    fn as_effect_within(&mut self, id: ExprId, depth: usize) {
        match self.function[id] {
            Expr::Sequence(ref items) if depth > 0 => {
                let items = items.clone();
                let items = self.effects_of(items, depth - 1);
                match items[..] {
                    [] => self.function[id] = Expr::UNDEFINED,
                    [only] => self.replace(id, only),
                    _ => self.function[id] = Expr::Sequence(items),
                }
            }
            Expr::Conditional { test, then, otherwise } if depth > 0 => {
                [then, otherwise].into_iter().for_each(|arm| self.as_effect_within(arm, depth - 1));
                let shorter = match [then, otherwise].map(|arm| self.function[arm].literal().is_some()) {
                    [_, true] => self.guarded(test, true, then),
                    [true, _] => self.guarded(test, false, otherwise),
                    _ => return,
                };
                self.replace(id, shorter);
            }
            Expr::Logical(op @ (LogicalOp::And | LogicalOp::Or), test, effect) if depth > 0 => {
                self.as_effect_within(effect, depth - 1);
                self.as_test(test);
                let shorter = self.guarded(test, op == LogicalOp::And, effect);
                self.replace(id, shorter);
            }
            Expr::Update { ref mut prefix, .. } => *prefix = false,
            _ => {}
        }
    }

    /// Rewrites expressions whose values are not used, and gives those that still do something.
    fn effects_of(&mut self, mut items: Vec<ExprId>, depth: usize) -> Vec<ExprId> {
        items.iter().for_each(|&item| self.as_effect_within(item, depth));
        items.retain(|&item| self.function[item].literal().is_none());
        items
    }

    /// An expression that evaluates `effect` if the truth of `test` is `wanted`.
    pub fn guarded(&mut self, mut test: ExprId, mut wanted: bool, effect: ExprId) -> ExprId {
        if self.negation_cost(test) < 0 {
            (test, wanted) = (self.negate(test), !wanted);
        }
        self.logical(if wanted { LogicalOp::And } else { LogicalOp::Or }, test, effect)
    }

    /// How many characters negating a test adds.
    pub fn negation_cost(&self, id: ExprId) -> i32 {
        self.negation_cost_within(id, MAX_NEGATION_DEPTH)
    }

    fn negation_cost_within(&self, id: ExprId, depth: usize) -> i32 {
        match &self.function[id] {
            Expr::Unary(UnaryOp::Not, _) => -1,
            Expr::Binary(op, ..) if op.is_equality() => 0,
            &Expr::Logical(LogicalOp::And | LogicalOp::Or, left, right) if depth > 0 => {
                let cost = self.negation_cost_within(left, depth - 1) + self.negation_cost_within(right, depth - 1);
                cost.min(WRAPPED_NEGATION)
            }
            Expr::Sequence(items) if depth > 0 => self.negation_cost_within(items[items.len() - 1], depth - 1),
            Expr::Binary(..) | Expr::Logical(..) | Expr::Conditional { .. } | Expr::Assign { .. } => WRAPPED_NEGATION,
            _ => 1,
        }
    }

    /// A test with the opposite truth. It takes the place of `id`.
    pub fn negate(&mut self, id: ExprId) -> ExprId {
        self.negate_within(id, MAX_NEGATION_DEPTH)
    }

    fn negate_within(&mut self, id: ExprId, depth: usize) -> ExprId {
        let cost = self.negation_cost_within(id, depth);
        match self.function[id] {
            Expr::Unary(UnaryOp::Not, operand) => return operand,
            Expr::Binary(ref mut op, ..) if op.is_equality() => *op = op.negated().unwrap_or(*op),
            Expr::Logical(op @ (LogicalOp::And | LogicalOp::Or), left, right) if cost < WRAPPED_NEGATION => {
                let opposite = if op == LogicalOp::And { LogicalOp::Or } else { LogicalOp::And };
                let (left, right) = (self.negate_within(left, depth - 1), self.negate_within(right, depth - 1));
                self.function[id] = Expr::Logical(opposite, left, right);
            }
            Expr::Sequence(_) if depth > 0 => {
                return self.with_last(id, |this, last| this.negate_within(last, depth - 1));
            }
            _ => return self.add(Expr::Unary(UnaryOp::Not, id)),
        }
        id
    }

    /// Applies `build` to the part of an expression that gives its value: `(a, b) && c` is shorter as `a, b && c`.
    fn with_last(&mut self, id: ExprId, build: impl FnOnce(&mut Self, ExprId) -> ExprId) -> ExprId {
        let Expr::Sequence(items) = &mut self.function[id] else { return build(self, id) };
        let Some(last) = items.pop() else { return id };
        let built = build(self, last);
        self.sequence(id, built)
    }

    pub fn sequence(&mut self, first: ExprId, second: ExprId) -> ExprId {
        let rest = match &mut self.function[second] {
            Expr::Sequence(items) => std::mem::take(items),
            _ => vec![second],
        };
        if let Expr::Sequence(items) = &mut self.function[first] {
            items.extend(rest);
            return first;
        }
        self.add(Expr::Sequence([first].into_iter().chain(rest).collect()))
    }

    pub fn logical(&mut self, op: LogicalOp, left: ExprId, right: ExprId) -> ExprId {
        self.with_last(left, |this, left| {
            let id = this.add(Expr::Logical(op, left, right));
            this.logical_assignment(id).into_iter().for_each(|assignment| this.function[id] = assignment);
            id
        })
    }

    pub fn conditional(&mut self, test: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        self.with_last(test, |this, test| {
            if this.is_same_value(test, then) {
                return this.logical(LogicalOp::Or, test, otherwise);
            }
            if this.is_same_value(test, otherwise) {
                return this.logical(LogicalOp::And, test, then);
            }
            if let Some(shorter) = this.nullish_choice(test, then, otherwise) {
                return shorter;
            }
            this.as_test(test);
            // Using `a == b ? y : x` everywhere, in place of `a != b ? x : y`, compresses better.
            let is_inequality = matches!(this.function[test], Expr::Binary(BinaryOp::Ne | BinaryOp::StrictNe, ..));
            let is_chain = matches!(this.function[otherwise], Expr::Conditional { .. });
            if this.negation_cost(test) < 0 || (is_inequality && !is_chain) {
                let test = this.negate(test);
                return this.choice(test, otherwise, then);
            }
            this.choice(test, then, otherwise)
        })
    }

    fn choice(&mut self, test: ExprId, then: ExprId, otherwise: ExprId) -> ExprId {
        match (self.boolean(then), self.boolean(otherwise)) {
            (Some(true), Some(false)) => return self.exact_truth(test, true),
            (Some(false), Some(true)) => return self.exact_truth(test, false),
            (Some(value), None) => return self.shortcut(test, true, value, otherwise),
            (None, Some(value)) => return self.shortcut(test, false, value, then),
            _ => {}
        }
        match (&self.function[then], &self.function[otherwise]) {
            (
                &Expr::Assign { op: AssignOp::Plain, target: Target::Name(name @ Name::Local(_)), value: first },
                &Expr::Assign { op: AssignOp::Plain, target: Target::Name(other), value: second },
            ) if name == other && !self.is_definition(first) && !self.is_definition(second) => {
                let value = self.add(Expr::Conditional { test, then: first, otherwise: second });
                self.add(Expr::Assign { op: AssignOp::Plain, target: Target::Name(name), value })
            }
            (_, &Expr::Conditional { test: second, then: again, otherwise }) if self.is_same_expr(then, again) => {
                let test = self.logical(LogicalOp::Or, test, second);
                self.add(Expr::Conditional { test, then, otherwise })
            }
            (&Expr::Conditional { test: second, then, otherwise: again }, _) if self.is_same_expr(again, otherwise) => {
                let test = self.logical(LogicalOp::And, test, second);
                self.add(Expr::Conditional { test, then, otherwise })
            }
            _ => self.add(Expr::Conditional { test, then, otherwise }),
        }
    }

    /// An expression that is `value` if the truth of `test` is `when`, and otherwise is `other`.
    fn shortcut(&mut self, test: ExprId, when: bool, value: bool, other: ExprId) -> ExprId {
        let test = self.exact_truth(test, when == value);
        self.logical(if value { LogicalOp::Or } else { LogicalOp::And }, test, other)
    }

    /// A boolean that says whether the truth of `test` is `wanted`.
    fn exact_truth(&mut self, mut test: ExprId, wanted: bool) -> ExprId {
        if wanted && self.is_boolean(test, MAX_NEGATION_DEPTH) {
            return test;
        }
        if wanted {
            test = self.add(Expr::Unary(UnaryOp::Not, test));
        } else if matches!(self.function[test], Expr::Binary(op, ..) if op.is_equality()) {
            return self.negate(test);
        }
        self.add(Expr::Unary(UnaryOp::Not, test))
    }

    fn is_boolean(&self, id: ExprId, depth: usize) -> bool {
        match self.function[id] {
            Expr::Unary(UnaryOp::Not, _) | Expr::Binary(BinaryOp::In | BinaryOp::Instanceof, ..) => true,
            Expr::Binary(op, ..) => op.is_equality() || op.is_ordering(),
            Expr::Logical(_, left, right) => {
                depth > 0 && self.is_boolean(left, depth - 1) && self.is_boolean(right, depth - 1)
            }
            _ => false,
        }
    }

    fn boolean(&self, id: ExprId) -> Option<bool> {
        match self.function[id] {
            Expr::Literal(Value::Boolean(value)) => Some(value),
            _ => None,
        }
    }

    /// Whether this is a function or class, which would need its name spelled out if it left its assignment.
    pub fn is_definition(&self, id: ExprId) -> bool {
        matches!(self.function[id], Expr::Function(_) | Expr::Class(_))
    }

    /// Whether two expressions are the same literal, or read the same local binding.
    fn is_same_value(&self, first: ExprId, second: ExprId) -> bool {
        match (&self.function[first], &self.function[second]) {
            (Expr::Literal(first), Expr::Literal(second)) => first == second,
            (first, second) => first.symbol().is_some() && first.symbol() == second.symbol(),
        }
    }

    /// Whether one more condition can go in front of this expression.
    pub fn can_nest(&self, id: ExprId) -> bool {
        let inner = |&id: &ExprId| match &self.function[id] {
            Expr::Conditional { then, otherwise, .. } => {
                let continues = |arm: &&ExprId| {
                    matches!(self.function[**arm], Expr::Conditional { .. } | Expr::Logical(..) | Expr::Sequence(_))
                };
                [otherwise, then].into_iter().find(continues).copied()
            }
            Expr::Logical(_, _, right) => Some(*right),
            Expr::Sequence(items) => items.last().copied(),
            _ => None,
        };
        std::iter::successors(Some(id), inner).nth(MAX_NESTING).is_none()
    }
}
