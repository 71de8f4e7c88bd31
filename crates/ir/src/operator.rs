//! Operators and their spellings.

use crate::{Kinds, Type};

macro_rules! operators {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name { $($variant,)* }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn text(self) -> &'static str {
                match self { $(Self::$variant => $text,)* }
            }
        }
    };
}

operators! {
    /// An operator on one value. `delete` works on a reference, and is an expression of its own.
    UnaryOp { Plus = "+", Minus = "-", Not = "!", BitNot = "~", Typeof = "typeof", Void = "void", }
}

operators! {
    /// An operator that always evaluates both operands.
    BinaryOp {
        Add = "+", Sub = "-", Mul = "*", Div = "/", Rem = "%", Pow = "**",
        Shl = "<<", Shr = ">>", UShr = ">>>", BitAnd = "&", BitOr = "|", BitXor = "^",
        Lt = "<", Le = "<=", Gt = ">", Ge = ">=",
        Eq = "==", Ne = "!=", StrictEq = "===", StrictNe = "!==",
        In = "in", Instanceof = "instanceof",
    }
}

operators! {
    /// An operator that may skip its right operand.
    LogicalOp { And = "&&", Or = "||", Coalesce = "??", }
}

operators! {
    UpdateOp { Increment = "++", Decrement = "--", }
}

/// `=`, or an operator followed by `=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AssignOp {
    Plain,
    Binary(BinaryOp),
    Logical(LogicalOp),
}

impl BinaryOp {
    pub fn is_equality(self) -> bool {
        matches!(self, Self::Eq | Self::Ne | Self::StrictEq | Self::StrictNe)
    }

    pub fn is_ordering(self) -> bool {
        matches!(self, Self::Lt | Self::Le | Self::Gt | Self::Ge)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::Shl | Self::Shr | Self::UShr | Self::BitAnd | Self::BitOr | Self::BitXor)
    }

    /// The operator with the opposite result on all operands. Orderings have none, because of NaN.
    pub fn negated(self) -> Option<Self> {
        match self {
            Self::Eq => Some(Self::Ne),
            Self::Ne => Some(Self::Eq),
            Self::StrictEq => Some(Self::StrictNe),
            Self::StrictNe => Some(Self::StrictEq),
            _ => None,
        }
    }
}

impl LogicalOp {
    /// The values of the left operand that are the result, and those that let the right operand run.
    pub fn split(self, left: Type) -> (Type, Type) {
        match self {
            Self::And => (left.when(false), left.when(true)),
            Self::Or => (left.when(true), left.when(false)),
            Self::Coalesce => (left.without(Kinds::NULLISH), left.only(Kinds::NULLISH)),
        }
    }

    pub fn result(self, left: Type, right: Type) -> Type {
        let (stops, goes_on) = self.split(left);
        if goes_on.is_never() { stops } else { stops.join(right) }
    }
}
