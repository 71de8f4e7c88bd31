//! Expressions, and the patterns and references inside them.
//!
//! Every [`ExprId`] slot holds a *value*. Where the language wants a *reference* (a store, `delete`, `typeof`
//! of an undeclared name, a call that passes a receiver) the node spells the reference out itself.

use crate::{
    AssignOp, Atom, BinaryOp, ExprId, FuncId, FunctionName, JsString, LogicalOp, Name, Span, SymbolId, UnaryOp,
    UpdateOp, Value,
};

#[derive(Clone, Debug)]
pub enum Expr {
    /// A primitive. The global `undefined`, `NaN` and `Infinity` are literals too.
    Literal(Value),
    Name(Name),
    /// `early` is set in derived constructors and the arrows in them, where `this` throws before `super()`.
    This {
        early: bool,
    },
    NewTarget,
    ImportMeta,
    RegExp(Box<RegExp>),
    Template(Box<Template>),
    Array(Vec<ExprId>),
    Object(Vec<Property>),
    Function(FuncId),
    Class(Box<Class>),

    Member(Member),
    Chain(Box<Chain>),
    Call(Box<Call>),
    New(Box<New>),
    Tagged(Box<Tagged>),
    Import(Box<ImportCall>),

    Unary(UnaryOp, ExprId),
    /// `typeof x` for a name that need not exist: a global, a dynamic one, or a guard's variable in a function that may
    /// be sent elsewhere as text.
    TypeofName(Name),
    Binary(BinaryOp, ExprId, ExprId),
    /// `#name in object`.
    HasPrivate(Atom, ExprId),
    Logical(LogicalOp, ExprId, ExprId),
    Conditional {
        test: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// Two or more expressions.
    Sequence(Vec<ExprId>),

    Assign {
        op: AssignOp,
        target: Target,
        value: ExprId,
    },
    Update {
        op: UpdateOp,
        prefix: bool,
        target: Target,
    },
    /// `delete` of a member, or of a global or dynamic name.
    Delete(Target),
    DeleteChain(Box<Chain>),

    Await(ExprId),
    Yield {
        value: Option<ExprId>,
        delegate: bool,
    },

    /// An expression that other tools find in the text, such as a CommonJS export. It has the value of its
    /// operand. Passes keep its shape, and keep it even where it cannot run.
    Kept(ExprId),

    /// Not a value: `...e` among arguments or array elements.
    Spread(ExprId),
    /// Not a value: a gap in an array literal.
    Hole,
    /// Not a value: the object of `super.x`.
    Super,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RegExp {
    pub pattern: String,
    pub flags: String,
}

/// An untagged template. It has one more string than substitutions.
#[derive(Clone, Debug)]
pub struct Template {
    pub strings: Vec<JsString>,
    pub substitutions: Vec<ExprId>,
}

/// A tagged template. Each one in the tree is a site with its own strings object, so it is never copied.
#[derive(Clone, Debug)]
pub struct Tagged {
    pub callee: Callee,
    pub raw_strings: Vec<String>,
    pub substitutions: Vec<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// Any well-formed string, not only an identifier.
    Name(Atom),
    /// Also holds numeric keys and those with lone surrogates, as literals; output writes them without brackets.
    Computed(ExprId),
    /// The name without its `#`.
    Private(Atom),
}

#[derive(Clone, Copy, Debug)]
pub struct Member {
    pub object: ExprId,
    pub key: Key,
}

/// What is called, and so what `this` it gets.
#[derive(Clone, Debug)]
pub enum Callee {
    /// No receiver, and never a direct `eval`.
    Value(ExprId),
    Method(Member),
    /// A dynamic name, which under `with` passes the object as the receiver.
    Dynamic(Atom),
    /// A direct `eval`.
    Eval,
    /// `super(...)`.
    Super,
    /// `(a?.b)()`, which passes `a` although the chain has ended.
    Chain(Box<Chain>),
}

#[derive(Clone, Debug)]
pub struct Call {
    pub callee: Callee,
    pub args: Vec<ExprId>,
    pub annotations: Annotations,
}

#[derive(Clone, Debug)]
pub struct New {
    pub callee: ExprId,
    pub args: Vec<ExprId>,
    pub annotations: Annotations,
}

bitflags::bitflags! {
    /// The author's comments on a call.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Annotations: u8 {
        const PURE = 1;
        const INLINE = 1 << 1;
        const NO_INLINE = 1 << 2;
        /// A pass created the call for `inlining` to remove. This is not printed.
        const MEANT_TO_INLINE = 1 << 3;
    }
}

/// An optional chain, from its first `?.` to its end: in `a.b?.c()` the head is `a.b`.
#[derive(Clone, Debug)]
pub struct Chain {
    /// [`Callee::Value`], unless the first link is a call that passes a receiver.
    pub head: Callee,
    /// The first link is always optional.
    pub links: Vec<Link>,
}

#[derive(Clone, Debug)]
pub struct Link {
    pub optional: bool,
    pub step: Step,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Step {
    Member(Key),
    Call(Vec<ExprId>),
}

#[derive(Clone, Debug)]
pub struct ImportCall {
    pub phase: Option<ImportPhase>,
    pub specifier: ExprId,
    pub options: Option<ExprId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImportPhase {
    Source,
    Defer,
}

/// One entry of an object literal.
#[derive(Clone, Copy, Debug)]
pub enum Property {
    /// Defines an own property, also when the key is `__proto__`.
    Value(Key, ExprId),
    /// A method, getter or setter, as the function's kind says.
    Method(Key, FuncId),
    /// `__proto__: value`.
    Prototype(ExprId),
    Spread(ExprId),
}

#[derive(Clone, Debug)]
pub struct Class {
    pub name: FunctionName,
    /// The constant by which the class refers to itself. A class declaration has an outer binding as well.
    pub own_name: Option<SymbolId>,
    pub decorators: Vec<ExprId>,
    pub extends: Option<ExprId>,
    pub members: Vec<ClassMember>,
}

#[derive(Clone, Debug)]
pub struct ClassMember {
    pub kind: ClassMemberKind,
    pub is_static: bool,
    pub decorators: Vec<ExprId>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub enum ClassMemberKind {
    /// The constructor, a method, a getter or a setter, as the function's kind says.
    Method(Key, FuncId),
    /// The initializer is a function that returns the value.
    Field(Key, Option<FuncId>),
    /// `accessor key = value`.
    AutoAccessor(Key, Option<FuncId>),
    StaticBlock(FuncId),
}

/// Where a value is stored, by an assignment, a declaration, a parameter or the head of a loop.
#[derive(Clone, Debug)]
pub enum Target {
    Name(Name),
    Member(Member),
    Array(Box<ArrayPattern>),
    Object(Box<ObjectPattern>),
}

/// A target with an optional default: a parameter, or one item of a pattern.
#[derive(Clone, Debug)]
pub struct Element {
    pub target: Target,
    pub default: Option<ExprId>,
}

#[derive(Clone, Debug)]
pub struct ArrayPattern {
    /// `None` is an elision.
    pub elements: Vec<Option<Element>>,
    pub rest: Option<Target>,
}

#[derive(Clone, Debug)]
pub struct ObjectPattern {
    pub properties: Vec<(Key, Element)>,
    pub rest: Option<Target>,
}

impl Expr {
    pub const UNDEFINED: Self = Self::Literal(Value::Undefined);

    pub fn literal(&self) -> Option<&Value> {
        match self {
            Self::Literal(value) => Some(value),
            _ => None,
        }
    }

    /// The member that this expression reads, calls or stores to.
    pub fn member(&self) -> Option<&Member> {
        match self {
            Self::Member(member)
            | Self::Assign { target: Target::Member(member), .. }
            | Self::Update { target: Target::Member(member), .. } => Some(member),
            Self::Call(call) => {
                if let Callee::Method(member) = &call.callee {
                    Some(member)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    pub fn member_mut(&mut self) -> Option<&mut Member> {
        match self {
            Self::Member(member)
            | Self::Assign { target: Target::Member(member), .. }
            | Self::Update { target: Target::Member(member), .. } => Some(member),
            Self::Call(call) => {
                if let Callee::Method(member) = &mut call.callee {
                    Some(member)
                } else {
                    None
                }
            }
            _ => None,
        }
    }

    /// The symbol that this expression reads, if it is just an identifier.
    pub fn symbol(&self) -> Option<SymbolId> {
        match self {
            Self::Name(name) => name.symbol(),
            _ => None,
        }
    }
}

impl Property {
    pub fn key(&self) -> Option<Key> {
        if let Self::Value(key, _) | Self::Method(key, _) = *self { Some(key) } else { None }
    }
}

impl ClassMember {
    pub fn key(&self) -> Option<Key> {
        match self.kind {
            ClassMemberKind::Method(key, _)
            | ClassMemberKind::Field(key, _)
            | ClassMemberKind::AutoAccessor(key, _) => Some(key),
            ClassMemberKind::StaticBlock(_) => None,
        }
    }

    /// The method, the initializer or the block.
    pub fn code(&self) -> Option<FuncId> {
        match self.kind {
            ClassMemberKind::Method(_, code) | ClassMemberKind::StaticBlock(code) => Some(code),
            ClassMemberKind::Field(_, code) | ClassMemberKind::AutoAccessor(_, code) => code,
        }
    }
}

impl Target {
    /// Visits the names and members that are stored to.
    pub fn leaves(&self, visit: &mut impl FnMut(&Target)) {
        let rest = match self {
            Self::Name(_) | Self::Member(_) => return visit(self),
            Self::Array(pattern) => {
                pattern.elements.iter().flatten().for_each(|element| element.target.leaves(visit));
                &pattern.rest
            }
            Self::Object(pattern) => {
                pattern.properties.iter().for_each(|(_, element)| element.target.leaves(visit));
                &pattern.rest
            }
        };
        rest.iter().for_each(|rest| rest.leaves(visit));
    }

    /// The symbol that this target stores to, if it is just an identifier.
    pub fn symbol(&self) -> Option<SymbolId> {
        match self {
            Self::Name(name) => name.symbol(),
            _ => None,
        }
    }
}
