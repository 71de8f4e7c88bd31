//! What the outcome of a test says about the variables in it.

use burnish_ir::*;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug)]
pub enum Condition {
    Truthy(bool),
    /// The variable has one of these values.
    Within(Type),
    /// `variable op other` has this outcome.
    Compared(BinaryOp, ExprId, bool),
}

impl Condition {
    /// The reads in `test` whose types `outcome` narrows, each with the condition that then holds.
    pub fn implied_by(code: &Function, test: ExprId, outcome: bool) -> SmallVec<[(ExprId, Self); 2]> {
        let is_variable = |expr: ExprId| code[expr].symbol().is_some();
        let mut implied = SmallVec::new();
        let Expr::Binary(op, left, right) = code[test] else {
            implied.extend(is_variable(test).then_some((test, Self::Truthy(outcome))));
            return implied;
        };
        let Some(mirrored) = mirrored(op) else { return implied };
        for (op, subject, other) in [(op, left, right), (mirrored, right, left)] {
            if is_variable(subject) {
                implied.push((subject, Self::Compared(op, other, outcome)));
            } else if let Expr::Unary(UnaryOp::Typeof, operand) = code[subject]
                && let Expr::Literal(Value::String(name)) = &code[other]
                && op.is_equality()
                && is_variable(operand)
            {
                let matching = Type::with_typeof(&name.to_utf8().unwrap_or_default());
                let equal = outcome == matches!(op, BinaryOp::Eq | BinaryOp::StrictEq);
                let others = Type::of(Kinds::ANY - matching.kinds()).with(Kinds::UNKNOWN_OBJECT);
                implied.push((operand, Self::Within(if equal { matching } else { others })));
            }
        }
        implied
    }

    pub fn narrow(self, ty: Type, type_of: impl Fn(ExprId) -> Type) -> Type {
        // Before its first store a variable reads as `undefined`.
        let unassigned = ty.may_be(Kinds::UNASSIGNED);
        let read = if unassigned { ty.with(Kinds::UNDEFINED) } else { ty };
        let narrowed = match self {
            Self::Truthy(truthy) => read.without(Kinds::UNASSIGNED).when(truthy),
            Self::Within(within) => read.meet(within),
            Self::Compared(op, other, outcome) => {
                compared(read.without(Kinds::UNASSIGNED), op, type_of(other), outcome)
            }
        };
        if unassigned && narrowed.may_be(Kinds::UNDEFINED) { narrowed.with(Kinds::UNASSIGNED) } else { narrowed }
    }
}

/// The comparison that gives the same with its operands exchanged.
fn mirrored(op: BinaryOp) -> Option<BinaryOp> {
    match op {
        BinaryOp::Lt => Some(BinaryOp::Gt),
        BinaryOp::Le => Some(BinaryOp::Ge),
        BinaryOp::Gt => Some(BinaryOp::Lt),
        BinaryOp::Ge => Some(BinaryOp::Le),
        _ => op.is_equality().then_some(op),
    }
}

fn compared(ty: Type, op: BinaryOp, other: Type, outcome: bool) -> Type {
    use BinaryOp::*;
    if other.is_never() {
        return Type::NEVER;
    }
    let (min, max) = other.range().unwrap_or((i64::MIN / 2, i64::MAX / 2));
    match (op, outcome) {
        // 0 and -0 are equal but of different kinds, and one kind of object may be known as another.
        (StrictEq, true) | (StrictNe, false) => {
            let zero = if other.may_be(Kinds::OTHER_NUMBER) { Type::integers(0, 0) } else { Type::NEVER };
            let minus_zero = if other.when(false).may_be(Kinds::INT32) { Kinds::OTHER_NUMBER } else { Kinds::empty() };
            let objects = if other.may_be(Kinds::ANY_OBJECT) { Kinds::ANY_OBJECT } else { Kinds::empty() };
            ty.meet(other.join(zero).with(minus_zero | objects))
        }
        (StrictEq, false) | (StrictNe, true) => match other.constant() {
            Some(Value::Number(_)) => ty.bounded(i64::MIN / 2, min - 1).join(ty.bounded(max + 1, i64::MAX / 2)),
            Some(_) => ty.without(other.kinds()),
            None => ty,
        },
        (Eq, true) | (Ne, false) if other.is(Kinds::NULLISH) => ty.only(Kinds::NULLISH | Kinds::UNKNOWN_OBJECT),
        (Eq, false) | (Ne, true) if other.is(Kinds::NULLISH) => ty.without(Kinds::NULLISH),
        (Lt, true) | (Ge, false) => ty.bounded(i64::MIN / 2, max - 1),
        (Le, true) | (Gt, false) => ty.bounded(i64::MIN / 2, max),
        (Gt, true) | (Le, false) => ty.bounded(min + 1, i64::MAX / 2),
        (Ge, true) | (Lt, false) => ty.bounded(min, i64::MAX / 2),
        _ => ty,
    }
}
