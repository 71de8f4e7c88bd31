//! TypeScript's constant expressions, which number an enum's members and say which of them are strings.

use burnish_ir::value::{number_to_string, to_int32, to_uint32};
use oxc::ast::ast::*;

use super::declarations::{Declarations, Entity};
use crate::parse::build::Builder;

/// Longer strings are left for run time, since a few constants that double each other would fill memory.
const MAX_STRING_BYTES: usize = 1024;

#[derive(Clone, Copy)]
pub enum Constant<'a> {
    Number(f64),
    String(&'a str),
    /// A string whose text is not known here.
    SomeString,
}

impl<'a> Constant<'a> {
    pub fn of(builder: &Builder<'a>, declarations: &Declarations<'a>, expression: &Expression<'a>) -> Option<Self> {
        let of = |expression| Self::of(builder, declarations, expression);
        match expression.without_parentheses() {
            Expression::NumericLiteral(number) => Some(Self::Number(number.value)),
            Expression::StringLiteral(string) if string.lone_surrogates => Some(Self::SomeString),
            Expression::StringLiteral(string) => Some(Self::String(string.value.as_str())),
            Expression::TemplateLiteral(template) => {
                let text = |part: &TemplateElement<'a>| {
                    part.value.cooked.filter(|_| !part.lone_surrogates).map(|text| Self::String(text.as_str()))
                };
                let parts = template.expressions.iter().zip(&template.quasis[1..]);
                let parts = parts.flat_map(|(value, part)| [of(value), text(part)]);
                Some(Self::join(builder, std::iter::once(text(&template.quasis[0])).chain(parts)))
            }
            Expression::UnaryExpression(unary) => match (unary.operator, of(&unary.argument)?) {
                (UnaryOperator::UnaryPlus, Self::Number(number)) => Some(Self::Number(number)),
                (UnaryOperator::UnaryNegation, Self::Number(number)) => Some(Self::Number(-number)),
                (UnaryOperator::BitwiseNot, Self::Number(number)) => Some(Self::Number((!to_int32(number)).into())),
                _ => None,
            },
            Expression::BinaryExpression(binary) => match (of(&binary.left), of(&binary.right)) {
                (Some(Self::Number(left)), Some(Self::Number(right))) => {
                    arithmetic(binary.operator, left, right).map(Self::Number)
                }
                (left, right) => {
                    let joins = binary.operator == BinaryOperator::Addition
                        && [left, right].iter().flatten().any(|operand| operand.is_string());
                    joins.then(|| Self::join(builder, [left, right].into_iter()))
                }
            },
            name => match (lookup_path(declarations, name), name) {
                (Some(Entity::Constant(constant)), _) => Some(constant),
                (None, Expression::Identifier(global)) if global.name == "Infinity" => {
                    Some(Self::Number(f64::INFINITY))
                }
                (None, Expression::Identifier(global)) if global.name == "NaN" => Some(Self::Number(f64::NAN)),
                _ => None,
            },
        }
    }

    pub fn is_string(self) -> bool {
        !matches!(self, Self::Number(_))
    }

    pub fn to_literal(self, builder: &Builder<'a>) -> Option<Expression<'a>> {
        match self {
            // tsc writes a constant as text, in which zero has no sign.
            Self::Number(number) => Some(builder.number(number + 0.0)),
            Self::String(text) => Some(builder.string(text)),
            Self::SomeString => None,
        }
    }

    fn join(builder: &Builder<'a>, parts: impl Iterator<Item = Option<Self>>) -> Self {
        let mut joined = String::new();
        for part in parts {
            match part {
                Some(Self::Number(number)) => joined.push_str(&number_to_string(number)),
                Some(Self::String(text)) if joined.len() + text.len() <= MAX_STRING_BYTES => joined.push_str(text),
                _ => return Self::SomeString,
            }
        }
        Self::String(builder.text(&joined))
    }
}

/// What `a`, `a.b` or `a["b"]` stands for.
pub fn lookup_path<'a>(declarations: &Declarations<'a>, path: &Expression<'a>) -> Option<Entity<'a>> {
    if let Expression::Identifier(identifier) = path {
        return declarations.lookup(identifier);
    }
    let member = path.as_member_expression()?;
    declarations.lookup_in(lookup_path(declarations, member.object())?, member.static_property_name()?)
}

fn arithmetic(operator: BinaryOperator, left: f64, right: f64) -> Option<f64> {
    Some(match operator {
        BinaryOperator::Addition => left + right,
        BinaryOperator::Subtraction => left - right,
        BinaryOperator::Multiplication => left * right,
        BinaryOperator::Division => left / right,
        BinaryOperator::Remainder => left % right,
        BinaryOperator::BitwiseOR => (to_int32(left) | to_int32(right)).into(),
        BinaryOperator::BitwiseAnd => (to_int32(left) & to_int32(right)).into(),
        BinaryOperator::BitwiseXOR => (to_int32(left) ^ to_int32(right)).into(),
        BinaryOperator::ShiftLeft => to_int32(left).wrapping_shl(to_uint32(right)).into(),
        BinaryOperator::ShiftRight => to_int32(left).wrapping_shr(to_uint32(right)).into(),
        BinaryOperator::ShiftRightZeroFill => to_uint32(left).wrapping_shr(to_uint32(right)).into(),
        // Other powers may round differently from one machine to the next, so they are left for run time.
        BinaryOperator::Exponential if left.fract() == 0.0 && right.fract() == 0.0 && right >= 0.0 => {
            if left as i32 as f64 != left {
                return None;
            }
            (left as i128).checked_pow(right as u32)? as f64
        }
        _ => return None,
    })
}
