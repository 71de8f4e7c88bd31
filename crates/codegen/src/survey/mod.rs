//! What must be known before printing starts: the scopes, where each name is used, which variables lack a declaration,
//! and which jumps need a label.
//!
//! Uses are numbered in the order of one walk over the program, so the uses inside a scope, function or class form one
//! range.

mod walk;

use std::ops::Range;

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

define_id! {
    /// A scope. Each is numbered before those inside it.
    pub ScopeId;
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub uses: Range<u32>,
    /// The first use after a function's parameters. Those before it cannot see what the body declares.
    pub body: u32,
    /// The last scope inside this one, or else itself.
    pub last: ScopeId,
    /// Whether a direct `eval` can look names up through this scope.
    pub encloses_eval: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Use {
    Symbol(SymbolId),
    /// A global or dynamic name.
    Free(Atom),
}

/// How much a symbol needs to keep its name, for the sake of the `name` of a function or class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    #[default]
    None,
    /// It names a function expression, which can just as well carry the name itself.
    Weak,
    Strong,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct SymbolFacts {
    /// `None` if the symbol is not in the tree.
    pub scope: Option<ScopeId>,
    pub uses: u32,
    pub claim: Claim,
    /// Whether this is the name by which a function expression or a class refers to itself.
    pub is_own_name: bool,
    pub is_declared: bool,
    /// A function other than its owner uses it.
    pub is_captured: bool,
    /// Something other than a declaration stores to it.
    pub is_assigned: bool,
    /// It is one of the [`module_functions`].
    pub is_module_function: bool,
    /// The first statement of its owner that assigns to it and could be written as a `var` declaration.
    pub first_store: Option<StmtId>,
}

#[derive(Clone, Debug, Default)]
pub struct FunctionFacts {
    pub scope: Option<ScopeId>,
    /// The variables that it must declare in a statement of their own.
    pub undeclared: Vec<Name>,
}

#[derive(Debug, Default)]
pub struct Survey {
    pub scopes: IdVec<ScopeId, Scope>,
    pub uses: Vec<Use>,
    pub symbols: IdVec<SymbolId, SymbolFacts>,
    pub functions: IdVec<FuncId, FunctionFacts>,
    /// The symbols in the tree, in the order in which they appear.
    pub present: Vec<SymbolId>,
    pub class_scopes: FxHashMap<(FuncId, ExprId), ScopeId>,
    /// Own names of classes that can share the name of the declaration, paired with that declaration's symbol.
    pub aliases: Vec<(SymbolId, SymbolId)>,
    /// Functions declared in blocks of sloppy code, which engines also store in a `var` of the same name.
    pub sloppy_block_functions: Vec<SymbolId>,
    /// The targets that a `break` or `continue` without a label would miss.
    pub named_labels: FxHashSet<(FuncId, LabelId)>,
    /// Whether the program has a `with` or a direct `eval`.
    pub has_dynamic_scopes: bool,
}

impl Survey {
    /// The uses inside a function.
    pub fn uses_in(&self, function: FuncId) -> Range<u32> {
        self.functions[function].scope.map_or(0..0, |scope| self.scopes[scope].uses.clone())
    }
}

/// Whether `test` holds for every name that `target` stores to, and it stores to no member.
pub fn all_names(target: &Target, test: &mut impl FnMut(Name) -> bool) -> bool {
    match target {
        Target::Name(name) => test(*name),
        Target::Member(_) => false,
        Target::Array(pattern) => {
            let items = pattern.elements.iter().flatten().map(|element| &element.target);
            items.chain(&pattern.rest).all(|item| all_names(item, test))
        }
        Target::Object(pattern) => {
            let items = pattern.properties.iter().map(|(_, element)| &element.target);
            items.chain(&pattern.rest).all(|item| all_names(item, test))
        }
    }
}

/// The functions declared at the top of a module. They are variables that no `var` may declare again.
pub fn module_functions(program: &Program) -> impl Iterator<Item = SymbolId> {
    let top = &program.functions[program.top_level];
    let declared = move |&stmt: &StmtId| if let Stmt::Function(name, _) = top[stmt] { name.symbol() } else { None };
    top[top.body].iter().filter(|_| program.goal == Goal::Module).filter_map(declared)
}
