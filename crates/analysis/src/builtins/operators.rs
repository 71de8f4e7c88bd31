//! The types that operators give. These functions are monotone, so loops can be solved by iterating to a fixed point.

use burnish_ir::{BinaryOp, Kinds, Type, UnaryOp};

use crate::builtins::{Model, Returns};

/// The kinds that may convert to a BigInt where a number is wanted.
const MAYBE_BIGINT: Kinds = Kinds::BIGINT.union(Kinds::ANY_OBJECT);
const MAYBE_STRING: Kinds = Kinds::STRING.union(Kinds::ANY_OBJECT);

/// The numbers that the values convert to.
pub fn to_number(ty: Type) -> Type {
    let mut number = ty.only(Kinds::NUMBER);
    for (kinds, converted) in [
        (Kinds::NULL | Kinds::FALSE, Type::integers(0, 0)),
        (Kinds::TRUE, Type::integers(1, 1)),
        (Kinds::UNDEFINED, Type::of(Kinds::OTHER_NUMBER)),
        (MAYBE_STRING, Type::NUMBER),
    ] {
        if ty.may_be(kinds) {
            number = number.join(converted);
        }
    }
    number
}

/// The numbers and BigInts that the values convert to.
pub fn to_numeric(ty: Type) -> Type {
    if ty.may_be(MAYBE_BIGINT) { to_number(ty).with(Kinds::BIGINT) } else { to_number(ty) }
}

pub fn unary(op: UnaryOp, operand: Type) -> Type {
    if operand.is_never() {
        return Type::NEVER;
    }
    match op {
        UnaryOp::Plus => to_number(operand),
        UnaryOp::Minus => binary(BinaryOp::Mul, operand, Type::integers(-1, -1).with(Kinds::BIGINT)),
        UnaryOp::BitNot => {
            let (min, max) = int32_range(to_number(operand));
            Type::integers(!max, !min).join(to_numeric(operand).only(Kinds::BIGINT))
        }
        UnaryOp::Not => Type::of_answer(operand.truthiness().map(|truthy| !truthy)),
        UnaryOp::Typeof => Type::STRING,
        UnaryOp::Void => Type::UNDEFINED,
    }
}

pub fn binary(op: BinaryOp, left: Type, right: Type) -> Type {
    if left.is_never() || right.is_never() {
        return Type::NEVER;
    }
    match op {
        BinaryOp::In | BinaryOp::Instanceof => Type::BOOLEAN,
        _ if op.is_equality() || op.is_ordering() => Type::of_answer(compare(op, left, right)),
        BinaryOp::Add if left.may_be(MAYBE_STRING) || right.may_be(MAYBE_STRING) => {
            arithmetic(op, left.without(Kinds::STRING), right.without(Kinds::STRING)).with(Kinds::STRING)
        }
        _ => arithmetic(op, left, right),
    }
}

fn arithmetic(op: BinaryOp, left: Type, right: Type) -> Type {
    let big = left.may_be(MAYBE_BIGINT) && right.may_be(MAYBE_BIGINT) && op != BinaryOp::UShr;
    let (left, right) = (to_number(left), to_number(right));
    let number = if left.is_never() || right.is_never() {
        Type::NEVER
    } else if op.is_bitwise() {
        bitwise(op, int32_range(left), int32_range(right))
    } else {
        left.range().zip(right.range()).map_or(Type::NUMBER, |(left, right)| integer(op, left, right))
    };
    if big { number.with(Kinds::BIGINT) } else { number }
}

type Range = (i64, i64);

fn int32_range(number: Type) -> Range {
    number.range().unwrap_or((i32::MIN.into(), i32::MAX.into()))
}

fn has_zero((min, max): Range) -> bool {
    min <= 0 && 0 <= max
}

fn integer(op: BinaryOp, left: Range, right: Range) -> Type {
    match op {
        BinaryOp::Add => Type::integers(left.0 + right.0, left.1 + right.1),
        BinaryOp::Sub => Type::integers(left.0 - right.1, left.1 - right.0),
        BinaryOp::Mul => {
            let mut corners = [left.0 * right.0, left.0 * right.1, left.1 * right.0, left.1 * right.1];
            corners.sort_unstable();
            let minus_zero = (has_zero(left) && right.0 < 0) || (has_zero(right) && left.0 < 0);
            let product = Type::integers(corners[0], corners[3]);
            if minus_zero { product.with(Kinds::OTHER_NUMBER) } else { product }
        }
        BinaryOp::Rem if left.0 >= 0 && right.0 > 0 => Type::integers(0, left.1.min(right.1 - 1)),
        _ => Type::NUMBER,
    }
}

fn bitwise(op: BinaryOp, left: Range, right: Range) -> Type {
    let count = (right.0 == right.1).then_some(right.0 & 31);
    match (op, count) {
        (BinaryOp::BitAnd, _) => {
            let bound = [left, right].into_iter().filter(|range| range.0 >= 0).map(|range| range.1).min();
            bound.map_or(Type::INT32, |max| Type::integers(0, max))
        }
        (BinaryOp::BitOr | BinaryOp::BitXor, _) if left.0 >= 0 && right.0 >= 0 => {
            Type::integers(0, (left.1.max(right.1) as u64 + 1).next_power_of_two() as i64 - 1)
        }
        (BinaryOp::Shl, Some(count)) => {
            let shifted = Type::integers(left.0 << count, left.1 << count);
            if shifted.is(Kinds::INT32) { shifted } else { Type::INT32 }
        }
        (BinaryOp::Shr, Some(count)) => Type::integers(left.0 >> count, left.1 >> count),
        (BinaryOp::UShr, Some(count)) if left.0 >= 0 => Type::integers(left.0 >> count, left.1 >> count),
        (BinaryOp::UShr, _) => Type::integers(0, i64::from(u32::MAX) >> count.unwrap_or(0)),
        _ => Type::INT32,
    }
}

/// The outcome of a comparison, if the types settle it.
pub fn compare(op: BinaryOp, left: Type, right: Type) -> Option<bool> {
    match op {
        BinaryOp::StrictEq => strictly_equal(left, right),
        BinaryOp::Eq if left.is(Kinds::NULLISH) => is_loosely_null(right),
        BinaryOp::Eq if right.is(Kinds::NULLISH) => is_loosely_null(left),
        BinaryOp::Eq if is_same_type(left, right) => strictly_equal(left, right),
        BinaryOp::StrictNe | BinaryOp::Ne => compare(op.negated()?, left, right).map(|equal| !equal),
        BinaryOp::Lt => {
            let (left, right) = (left.range()?, right.range()?);
            (left.1 < right.0 || left.0 >= right.1).then_some(left.1 < right.0)
        }
        BinaryOp::Gt => compare(BinaryOp::Lt, right, left),
        BinaryOp::Ge => compare(BinaryOp::Lt, left, right).map(|less| !less),
        BinaryOp::Le => compare(BinaryOp::Ge, right, left),
        _ => None,
    }
}

/// Whether `==` and `===` agree on these values.
pub fn is_same_type(left: Type, right: Type) -> bool {
    [Kinds::NUMBER, Kinds::STRING, Kinds::BOOLEAN, Kinds::BIGINT]
        .into_iter()
        .any(|kinds| left.is(kinds) && right.is(kinds))
}

fn is_loosely_null(ty: Type) -> Option<bool> {
    let nullish = ty.is(Kinds::NULLISH);
    (nullish || !ty.may_be(Kinds::NULLISH | Kinds::UNKNOWN_OBJECT)).then_some(nullish)
}

fn strictly_equal(left: Type, right: Type) -> Option<bool> {
    if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
        return Some(left == right);
    }
    let meet_at_zero = |a: Type, b: Type| a.may_be(Kinds::OTHER_NUMBER) && b.when(false).may_be(Kinds::INT32);
    let may_be_equal = !left.meet(right).is_never()
        || (left.may_be(Kinds::ANY_OBJECT) && right.may_be(Kinds::ANY_OBJECT))
        || meet_at_zero(left, right)
        || meet_at_zero(right, left);
    (!may_be_equal).then_some(false)
}

/// What a built-in returns.
pub fn result_of(model: Model) -> Type {
    Type::of(match model.returns {
        Returns::Undefined => Kinds::UNDEFINED,
        Returns::Boolean => Kinds::BOOLEAN,
        Returns::Int32 => Kinds::INT32,
        Returns::Number => Kinds::NUMBER,
        Returns::BigInt => Kinds::BIGINT,
        Returns::String => Kinds::STRING,
        // No polyfill can make a real symbol, and code tests for that with `typeof`.
        Returns::Symbol => Kinds::SYMBOL | Kinds::STRING,
        Returns::Object | Returns::Error => Kinds::OBJECT,
        Returns::Array => Kinds::ARRAY,
        Returns::Any => Kinds::ANY,
    })
}
