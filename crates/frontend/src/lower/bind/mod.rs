//! Works out which binding each identifier means, and what code outside the tree can do with each binding.
//!
//! [`collect`] lists the scopes, declarations and references. [`resolve`] then links them, once every hoisted
//! declaration is known, and [`pins`] and [`block_functions`] deal with the corners of the language in which
//! a binding is reached by other means than a plain identifier.
//!
//! oxc's nodes have cells for the ids of its own analysis, which is not exact enough for us. We put our ids in them.

mod block_functions;
mod collect;
mod commonjs;
mod pins;
pub mod reexports;
mod replacements;
mod resolve;
#[cfg(test)]
mod tests;
mod tokens;

use std::cell::Cell;
use std::ops::Range;

use burnish_ir::{Atom, Atoms, FuncId, Function, Goal, Id, IdVec, Name, Pins, Span, Symbol, SymbolId, SymbolKind};
use oxc::allocator::{Address, GetAddress};
use oxc::ast::ast;
use oxc::syntax::scope::ScopeId as CellId;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::Language;

burnish_ir::define_id! {
    ScopeId;
    BindingId;
    ReferenceId;
}

/// The result of binding a program.
pub struct Bound {
    pub atoms: Atoms,
    pub symbols: IdVec<SymbolId, Symbol>,
    /// The top level comes first. Each has its flags and implicit bindings, and no code yet.
    pub functions: IdVec<FuncId, Function>,
    /// The names that Node would find in patterns that are not kept.
    pub listed_exports: Vec<Atom>,
    meanings: IdVec<ReferenceId, Meaning>,
    field_initializers: FxHashMap<Address, FuncId>,
    kept: FxHashSet<Address>,
}

/// What one identifier in the source stands for.
#[derive(Clone, Copy)]
pub struct Meaning {
    pub name: Name,
    pub atom: Atom,
    /// No declaration in the file binds it, and it is not inside a `with`.
    pub is_free: bool,
    /// Another tool reads it, so it stays an identifier even if its value is known.
    pub is_spelled: bool,
}

/// What becomes of the patterns by which Node finds the exports of a CommonJS file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExportPatterns {
    #[default]
    Kept,
    /// The plain ones in functions may be listed in a statement that does nothing, and are then not kept.
    Listed,
    /// Node does not look for them in this file.
    Ignored,
}

pub fn bind(program: &ast::Program<'_>, goal: Goal, patterns: ExportPatterns, language: Language) -> Bound {
    let patterns = if goal == Goal::Module { ExportPatterns::Ignored } else { patterns };
    let mut binder = Binder::collect(program, goal, patterns, language);
    // Listing the exports needs the name `exports`, and cannot cancel a re-export as `module.exports = …` does.
    if binder.has_listed && (binder.has_reexports() || binder.shadows_exports()) {
        binder = Binder::collect(program, goal, ExportPatterns::Kept, language);
    }
    binder.release_replacements();
    binder.hoist_block_functions();
    binder.resolve();
    binder.pin();
    binder.finish()
}

impl Bound {
    pub fn reference(&self, identifier: &ast::IdentifierReference<'_>) -> Meaning {
        self.meanings[ReferenceId::new(identifier.reference_id().index())]
    }

    /// For the name of a class, this is the binding inside the class.
    pub fn declaration(&self, identifier: &ast::BindingIdentifier<'_>) -> Meaning {
        self.meanings[ReferenceId::new(identifier.symbol_id().index())]
    }

    /// The binding that a class declaration adds to its block.
    pub fn outer_name(&self, class: &ast::Class<'_>) -> Meaning {
        self.meanings[ReferenceId::new(class.scope_id().index())]
    }

    /// The function for a node that has a scope cell: a function, an arrow or a static block.
    pub fn function(cell: &Cell<Option<CellId>>) -> FuncId {
        FuncId::new(cell.get().expect("binding visits every function").index())
    }

    pub fn field_initializer(&self, value: &ast::Expression<'_>) -> FuncId {
        self.field_initializers[&value.address()]
    }

    /// Whether Node looks for this expression when it lists the exports of a CommonJS file.
    pub fn is_kept(&self, expr: &ast::Expression<'_>) -> bool {
        self.kept.contains(&expr.address())
    }
}

struct Binder<'s> {
    source: &'s str,
    language: Language,
    goal: Goal,
    atoms: Atoms,
    functions: IdVec<FuncId, Function>,
    frames: IdVec<FuncId, Frame>,
    scopes: IdVec<ScopeId, Scope>,
    bindings: IdVec<BindingId, Binding>,
    references: IdVec<ReferenceId, Reference>,
    declared: FxHashMap<(ScopeId, Atom), BindingId>,
    /// The walk over the tree, for [`Binder::resolve`] to replay.
    trail: Vec<Event>,
    /// The plain functions declared in blocks of sloppy code.
    block_functions: Vec<BlockFunction>,
    field_initializers: FxHashMap<Address, FuncId>,
    kept: FxHashSet<Address>,
    replacements: Vec<replacements::Replacement>,
    listed_exports: Vec<Atom>,
    export_patterns: ExportPatterns,
    has_listed: bool,
    current: ScopeId,
    size: Size,
}

/// About how many nodes the current function has so far.
#[derive(Default)]
struct Size {
    exprs: usize,
    stmts: usize,
}

/// The scopes of one function. The parameters have their own, around that of the body.
struct Frame {
    parent: Option<FuncId>,
    params: ScopeId,
    has_simple_params: bool,
    arguments: Option<BindingId>,
}

struct Scope {
    parent: Option<ScopeId>,
    function: FuncId,
    /// Where a `var` in this scope goes: the body of the function, or its parameters for an `eval` among them.
    variables: ScopeId,
    depth: u32,
    is_strict: bool,
    /// A direct `eval` can see into it.
    is_exposed: bool,
    lookup: Lookup,
    bindings: SmallVec<[BindingId; 4]>,
    /// The references in the part of a loop's head that runs before the bindings of the first iteration exist.
    loop_head: Range<usize>,
}

/// What in a scope may supply a name at run time, before the lookup goes on outwards.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lookup {
    Static,
    /// A `var` that a sloppy `eval` declared.
    Eval,
    With,
}

struct Binding {
    name: Atom,
    kind: SymbolKind,
    scope: ScopeId,
    span: Span,
    pins: Pins,
    uses: Uses,
    /// A `var` of the same name inside its scope would be a syntax error.
    forbids_var: bool,
    /// The parameter that this `var` cannot be told apart from.
    same_as: Option<BindingId>,
}

#[derive(Clone, Copy, Default)]
struct Uses {
    any: bool,
    written: bool,
    /// Used otherwise than to read its `length` or an element.
    whole: bool,
    /// Used by a nested function.
    captured: bool,
    /// Declared by `function` at the top of its scope, so it needs no `var`.
    holds_function: bool,
}

struct Reference {
    name: Atom,
    usage: Usage,
    /// Set from the start for a declaration, though the initializer of a `var` may turn out to store to another
    /// binding.
    binding: Option<BindingId>,
    lookup: Lookup,
    is_spelled: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Usage {
    Read,
    /// `x.length` or `x[i]`, as a value.
    ReadPart,
    Write,
    /// A declaration that stores nothing, or only the first value.
    Mention,
}

#[derive(Clone, Copy)]
enum Event {
    Enter(ScopeId),
    Leave(ScopeId),
    Reference(ReferenceId),
}

struct BlockFunction {
    binding: BindingId,
    /// The `var` that it is copied to, if it is hoisted.
    twin: Option<BindingId>,
    /// The bindings of the same name that it meets on its way out to the twin.
    namesakes: Vec<BindingId>,
}

impl Binder<'_> {
    fn add_binding(&mut self, scope: ScopeId, name: Atom, kind: SymbolKind, span: Span) -> BindingId {
        let forbids_var = !matches!(kind, SymbolKind::Var | SymbolKind::Parameter | SymbolKind::Arguments);
        let (pins, uses) = (Pins::empty(), Uses::default());
        let id = self.bindings.push(Binding { name, kind, scope, span, pins, uses, forbids_var, same_as: None });
        self.scopes[scope].bindings.push(id);
        self.declared.insert((scope, name), id);
        id
    }

    fn declared_in(&self, scope: ScopeId, name: Atom) -> Option<BindingId> {
        self.declared.get(&(scope, name)).copied()
    }

    fn owner(&self, binding: BindingId) -> FuncId {
        self.scopes[self.bindings[binding].scope].function
    }

    /// Whether the binding is in the outermost scope of the file.
    fn is_top_level(&self, binding: BindingId) -> bool {
        let scope = self.bindings[binding].scope;
        self.scopes[scope].variables == scope && self.frames[self.owner(binding)].parent.is_none()
    }

    /// Whether the binding is a property of the global object.
    fn is_global(&self, binding: BindingId) -> bool {
        self.goal == Goal::Script && self.bindings[binding].kind == SymbolKind::Var && self.is_top_level(binding)
    }

    /// Records that unseen code can do anything with the binding that its kind allows.
    fn pin_fully(&mut self, binding: BindingId) {
        let binding = &mut self.bindings[binding];
        binding.pins |= Pins::NAME | Pins::READ;
        if !matches!(binding.kind, SymbolKind::Const | SymbolKind::OwnName) {
            binding.pins |= Pins::WRITTEN;
        }
    }
}
