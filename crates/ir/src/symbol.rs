//! Bindings, and the ways in which code refers to them.

use crate::{Atom, FuncId, Span, SymbolId};

/// One run-time binding. Its printed name is chosen last, so two symbols may have the same `name`.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub name: Atom,
    pub kind: SymbolKind,
    /// The function that the binding is local to.
    pub owner: FuncId,
    pub pins: Pins,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A `var`, a temporary, or a function declared at the top of a function. It needs no declaration in the
    /// tree: output adds one where it is missing.
    Var,
    /// Bound by a parameter, also when a `var` or a function in the body declares it again.
    Parameter,
    /// `let`, or the outer binding of a class declaration.
    Let,
    /// `const`, `using`, or the name of a class as seen from inside it.
    Const,
    /// A function declared in a block: like `let`, but initialized on entry to the block.
    BlockFunction,
    /// Bound by a `catch` clause.
    Caught,
    /// The name of a function expression as seen from inside it. Its owner is that function.
    OwnName,
    /// The implicit `arguments`, also when a `var` declares it again. Always pinned by name.
    Arguments,
    Import,
}

bitflags::bitflags! {
    /// What code that the tree does not show can do with a binding.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Pins: u8 {
        /// The binding is looked up by name, so its name, its scope and its kind of declaration all stay.
        const NAME = 1;
        /// The binding can be read, so its declaration and all stores to it stay, and its values escape.
        const READ = 1 << 1;
        /// The binding can be written whenever unknown code runs or a property is stored.
        const WRITTEN = 1 << 2;
        /// A transpiler gives each iteration of the binding's loop a scope only if a closure uses the binding, so no
        /// such closure is inlined.
        const CAPTURED = 1 << 3;
    }
}

/// What an identifier refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Name {
    Local(Local),
    /// A name that the file does not bind, or a `var` or function at the top of a script.
    Global(Atom),
    /// A name that is looked up at run time, because `with` or `eval` may supply it or because another tool
    /// reads the text. Every symbol that it may reach is pinned.
    Dynamic(Atom),
}

/// One access to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local {
    pub symbol: SymbolId,
    /// Whether the access may come before the first store to the binding: it then throws if the binding is
    /// lexical, and reads `undefined` if it is a `var`. Lowering sets it on every access; only a proof clears it.
    pub early: bool,
}

impl Name {
    /// An access that is known to follow a store to `symbol`, or is itself a store to a `var`.
    pub fn initialized(symbol: SymbolId) -> Self {
        Self::Local(Local { symbol, early: false })
    }

    pub fn symbol(self) -> Option<SymbolId> {
        match self {
            Self::Local(local) => Some(local.symbol),
            Self::Global(_) | Self::Dynamic(_) => None,
        }
    }
}
