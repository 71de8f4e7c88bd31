//! Statements.
//!
//! The tree has one declarator per declaration, a block for every body, and no empty statements. A jump names
//! its target by id; output invents labels where they are needed.

use crate::{BlockId, ExprId, FuncId, ImportPhase, JsString, LabelId, Name, SymbolId, Target};

#[derive(Clone, Debug)]
pub enum Stmt {
    Expr(ExprId),
    Declare {
        kind: DeclareKind,
        target: Target,
        value: Option<ExprId>,
    },
    /// A function declaration. It takes effect on entry to its block, or to its `switch`.
    Function(Name, FuncId),
    /// A nested scope, which `break` can leave if it has a label.
    Block {
        label: Option<LabelId>,
        body: BlockId,
    },
    /// A missing `else` is an empty block.
    If {
        test: ExprId,
        then: BlockId,
        otherwise: BlockId,
    },
    Loop(Loop),
    ForEach(Box<ForEach>),
    Switch(Box<Switch>),
    Try(Box<Try>),
    With {
        object: ExprId,
        body: BlockId,
    },
    Break(LabelId),
    Continue(LabelId),
    Return(Option<ExprId>),
    Throw(ExprId),
    Debugger,
    Module(Box<ModuleItem>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclareKind {
    /// Only a store, since variables need no declaration; unlike an assignment it has no completion value.
    Var,
    Let,
    Const,
    /// A class declaration: a `let` whose value started as a class expression.
    Class,
    Using,
    AwaitUsing,
}

/// `for (;;)`, `while` and `do`.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub label: LabelId,
    /// One expression statement, or declarations of one kind, whose scope is the whole loop.
    pub init: BlockId,
    pub test: Option<ExprId>,
    pub update: Option<ExprId>,
    pub body: BlockId,
    /// Set for `do`, which has a test, no `init` and no `update`.
    pub body_first: bool,
}

/// `for`-`in`, `for`-`of` and `for await`.
#[derive(Clone, Debug)]
pub struct ForEach {
    pub label: LabelId,
    pub kind: ForEachKind,
    pub declares: Option<DeclareKind>,
    pub target: Target,
    pub subject: ExprId,
    pub body: BlockId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForEachKind {
    In,
    Of,
    AwaitOf,
}

/// The bodies of all cases, and their tests, share one scope.
#[derive(Clone, Debug)]
pub struct Switch {
    pub label: LabelId,
    pub subject: ExprId,
    pub cases: Vec<Case>,
}

#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// `None` for `default`.
    pub test: Option<ExprId>,
    pub body: BlockId,
}

/// A `try` statement, which has a handler, a finalizer or both.
#[derive(Clone, Debug)]
pub struct Try {
    pub body: BlockId,
    pub handler: Option<Handler>,
    pub finalizer: Option<BlockId>,
}

#[derive(Clone, Debug)]
pub struct Handler {
    pub target: Option<Target>,
    pub body: BlockId,
}

/// What only the top level of a module can hold. Exports of local bindings are in [`crate::Program::exports`].
#[derive(Clone, Debug)]
pub enum ModuleItem {
    Import {
        from: ModuleRequest,
        phase: Option<ImportPhase>,
        bindings: Vec<(Imported, SymbolId)>,
    },
    /// `export { a as b } from` and `export * as b from`.
    ExportFrom {
        from: ModuleRequest,
        names: Vec<(Imported, JsString)>,
    },
    ExportAll {
        from: ModuleRequest,
    },
    /// `export default` of an expression or of a class with no name.
    DefaultValue(ExprId),
    /// `export default function () {}`, which is hoisted.
    DefaultFunction(FuncId),
}

#[derive(Clone, Debug)]
pub enum Imported {
    /// A default import is the name `default`.
    Name(JsString),
    Namespace,
}

#[derive(Clone, Debug)]
pub struct ModuleRequest {
    pub specifier: JsString,
    pub attributes: Option<ImportAttributes>,
}

#[derive(Clone, Debug)]
pub struct ImportAttributes {
    /// `with`, or the older `assert`.
    pub keyword: &'static str,
    pub entries: Vec<(JsString, JsString)>,
}

impl Stmt {
    /// The label that this statement defines.
    pub fn label(&self) -> Option<LabelId> {
        match self {
            Self::Block { label, .. } => *label,
            Self::Loop(Loop { label, .. }) => Some(*label),
            Self::ForEach(each) => Some(each.label),
            Self::Switch(switch) => Some(switch.label),
            _ => None,
        }
    }

    /// Whether the statement declares a name in its block's scope, and so has a meaning even where it is not reached.
    pub fn declares(&self) -> bool {
        match self {
            Self::Declare { kind, .. } => *kind != DeclareKind::Var,
            Self::Function(..) | Self::Module(_) => true,
            _ => false,
        }
    }

    pub fn is_jump(&self) -> bool {
        matches!(self, Self::Break(_) | Self::Continue(_) | Self::Return(_) | Self::Throw(_))
    }
}
