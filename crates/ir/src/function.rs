//! A function, and the arenas that hold its code.

use std::ops::{Index, IndexMut};

use crate::*;

/// How far [`Function::type_of`] looks into nested operators.
const TYPE_DEPTH: u8 = 8;

/// A function, or code that runs like one, such as the top level. Nested functions are referred to by id, and have
/// their own arenas.
///
/// Each node is in the tree at most once. The arenas also hold nodes that have left it, so code is found by
/// walking from `params` and `body`.
#[derive(Clone, Debug)]
pub struct Function {
    pub kind: FunctionKind,
    pub flags: FunctionFlags,
    pub name: FunctionName,
    /// The binding by which a named function expression refers to itself.
    pub own_name: Option<SymbolId>,
    /// Present if this function, an arrow in it or a direct `eval` may use its `arguments`.
    pub arguments: Option<SymbolId>,
    /// Defaults and computed keys in here cannot see the variables of the body.
    pub params: Vec<Element>,
    pub rest: Option<Target>,
    /// The directives as written, with their quotes.
    pub directives: Vec<String>,
    /// Names that output must declare with `var` here, even if their declarations are removed: those pinned by name,
    /// and the globals of a script.
    pub pinned_vars: Vec<Atom>,
    pub body: BlockId,
    pub span: Span,
    /// How often the function was called, by the profile.
    pub calls: Runs,
    exprs: IdVec<ExprId, ExprNode>,
    /// Most files have no heap facts and no profile, so this table and the next may be shorter than `exprs`.
    heap_facts: IdVec<ExprId, HeapFacts>,
    expr_runs: IdVec<ExprId, Runs>,
    stmts: IdVec<StmtId, StmtNode>,
    blocks: IdVec<BlockId, Vec<StmtId>>,
    label_count: usize,
}

#[derive(Clone, Debug)]
struct ExprNode {
    expr: Expr,
    span: Span,
    ty: Type,
    /// For `+=` and `++`, what the target holds beforehand.
    old_kinds: Kinds,
}

#[derive(Clone, Debug)]
struct StmtNode {
    stmt: Stmt,
    span: Span,
    runs: Runs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    TopLevel,
    /// Written with the `function` keyword.
    Plain,
    Arrow,
    Method,
    Getter,
    Setter,
    Constructor,
    DerivedConstructor,
    /// The value of a class field. Its body starts as one `return`.
    FieldInitializer,
    StaticBlock,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FunctionFlags: u16 {
        const ASYNC = 1;
        const GENERATOR = 1 << 1;
        /// Strict for any reason. Output adds the directive if the surroundings do not imply it.
        const STRICT = 1 << 2;
        /// Unseen code can tell which names the function's scopes hold, so it gains no variable and none changes scope.
        /// Set if it has a `with`, has or encloses a direct `eval`, or is the top level of a script.
        const FIXED_SCOPES = 1 << 3;
        /// Other tools read the function's text, as with `"use asm"`. It is neither optimized nor compacted.
        const VERBATIM = 1 << 4;
        /// The function, or one around it, has a directive other than `"use strict"`, such as `"use server"`. Some tool
        /// may move it elsewhere, so no code moves into or out of it.
        const ISOLATED = 1 << 5;
        /// Written in parentheses, which asks engines to compile it at once.
        const EAGER = 1 << 6;
        /// Annotated `#__NO_SIDE_EFFECTS__`.
        const NO_SIDE_EFFECTS = 1 << 7;
        /// The function was copied after the last heap analysis, so calls that ran it may now run the copy.
        const COPIED = 1 << 8;
        /// The function never escapes to outside code, and nothing reads its `name`, its `length` or its text.
        const NON_ESCAPING = 1 << 9;
        /// Jump threading has run on the function. The first run waits until its direct calls have been inlined, and
        /// from then on it may be repeated.
        const RESHAPED = 1 << 10;
        /// The function may be sent elsewhere as text. Its only free variables are those behind guards that test for them.
        const SELF_CONTAINED = 1 << 11;
        /// The factory of a linked module, which the loader calls at most once.
        const RUNS_ONCE = 1 << 15;
    }
}

/// The `name` property of a function or class. Output preserves it wherever the code is moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionName {
    /// Declared or inferred; empty for a function that has none.
    Known(Atom),
    /// Taken from its property key, as for methods and under computed or private keys. It must stay under that key.
    FromKey,
    /// Proved never to be read.
    Unobserved,
}

impl Function {
    /// A function with no parameters and an empty body.
    pub fn new(kind: FunctionKind, span: Span) -> Self {
        let mut blocks = IdVec::default();
        Self {
            kind,
            flags: FunctionFlags::empty(),
            name: FunctionName::Known(Atom::EMPTY),
            own_name: None,
            arguments: None,
            params: Vec::new(),
            rest: None,
            directives: Vec::new(),
            pinned_vars: Vec::new(),
            body: blocks.push(Vec::new()),
            span,
            calls: Runs::UNKNOWN,
            exprs: IdVec::default(),
            heap_facts: IdVec::default(),
            expr_runs: IdVec::default(),
            stmts: IdVec::default(),
            blocks,
            label_count: 0,
        }
    }

    /// A copy with empty arenas. Its parameters still refer to the arenas of the original.
    pub(crate) fn without_code(&self) -> Self {
        Self {
            flags: self.flags,
            name: self.name,
            own_name: self.own_name,
            arguments: self.arguments,
            params: self.params.clone(),
            rest: self.rest.clone(),
            directives: self.directives.clone(),
            pinned_vars: self.pinned_vars.clone(),
            calls: self.calls,
            ..Self::new(self.kind, self.span)
        }
    }

    /// Keeps the arenas, and takes all else from `other`.
    pub(crate) fn adopt_signature(&mut self, other: Self) {
        let Self { body, exprs, heap_facts, expr_runs, stmts, blocks, label_count, .. } =
            std::mem::replace(self, other);
        (self.heap_facts, self.expr_runs) = (heap_facts, expr_runs);
        (self.body, self.exprs, self.stmts, self.blocks, self.label_count) = (body, exprs, stmts, blocks, label_count);
    }

    /// Makes room in a function that has no code yet.
    pub fn reserve(&mut self, exprs: usize, stmts: usize) {
        (self.exprs, self.stmts) = (IdVec::with_capacity(exprs), IdVec::with_capacity(stmts));
    }

    pub fn is(&self, flags: FunctionFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether the parameters are plain identifiers, with no default, pattern or rest.
    pub fn has_simple_params(&self) -> bool {
        self.rest.is_none()
            && self.params.iter().all(|param| param.default.is_none() && matches!(param.target, Target::Name(_)))
    }

    /// Lets output give this function, and the classes in it, any `name`.
    pub fn forget_names(&mut self) {
        let classes = self.exprs.values_mut().filter_map(|node| match &mut node.expr {
            Expr::Class(class) => Some(&mut class.name),
            _ => None,
        });
        for name in classes.chain([&mut self.name]).filter(|name| **name != FunctionName::FromKey) {
            *name = FunctionName::Unobserved;
        }
    }

    pub fn add_expr(&mut self, expr: Expr, span: Span) -> ExprId {
        self.exprs.push(ExprNode { expr, span, ty: Type::ANY, old_kinds: Kinds::ANY })
    }

    pub fn add_stmt(&mut self, stmt: Stmt, span: Span) -> StmtId {
        self.stmts.push(StmtNode { stmt, span, runs: Runs::UNKNOWN })
    }

    pub fn add_block(&mut self, stmts: Vec<StmtId>) -> BlockId {
        self.blocks.push(stmts)
    }

    pub fn add_label(&mut self) -> LabelId {
        self.label_count += 1;
        LabelId::new(self.label_count - 1)
    }

    pub fn expr_span(&self, id: ExprId) -> Span {
        self.exprs[id].span
    }

    /// The values that an expression has been proved to have where it stands. A rewrite keeps behaviour, so this
    /// stays true as code is moved and copied, unless it is made to run where it would not have.
    pub fn type_of(&self, id: ExprId) -> Type {
        self.type_within(id, TYPE_DEPTH)
    }

    /// `&&`, `?:` and the like take their type from their operands, and not from the table. In a test, an operand may
    /// have been rewritten to another value that is equally truthy, as `!!x` is to `x`.
    fn type_within(&self, id: ExprId, depth: u8) -> Type {
        let operand = |id| depth.checked_sub(1).map_or(Type::ANY, |depth| self.type_within(id, depth));
        match &self[id] {
            Expr::Literal(value) => Type::of_value(value),
            Expr::Logical(op, left, right) => op.result(operand(*left), operand(*right)),
            Expr::Conditional { then, otherwise, .. } => operand(*then).join(operand(*otherwise)),
            Expr::Sequence(items) => items.last().map_or(Type::ANY, |&last| operand(last)),
            Expr::Unary(UnaryOp::Not, _) => self.exprs[id].ty.meet(Type::BOOLEAN),
            Expr::Binary(op, ..) if op.is_equality() || op.is_ordering() => self.exprs[id].ty.meet(Type::BOOLEAN),
            _ => self.exprs[id].ty,
        }
    }

    /// Returns whether the type differs from the one before.
    pub fn set_type(&mut self, id: ExprId, ty: Type) -> bool {
        std::mem::replace(&mut self.exprs[id].ty, ty) != ty
    }

    /// The type that the target of an assignment such as `x += 1` has beforehand.
    pub fn old_type(&self, id: ExprId) -> Type {
        Type::of(self.exprs[id].old_kinds)
    }

    pub fn set_old_type(&mut self, id: ExprId, ty: Type) {
        self.exprs[id].old_kinds = ty.kinds();
    }

    /// What the heap analysis has proved of an expression. As in [`Self::type_of`], the kinds recorded for `&&`, `?:`
    /// and the like are ignored, since in a test their operands may have been rewritten.
    pub fn heap_facts(&self, id: ExprId) -> HeapFacts {
        let facts = self.heap_facts.get(id).copied().unwrap_or_default();
        match self[id] {
            Expr::Logical(..) | Expr::Conditional { .. } | Expr::Sequence(_) => {
                HeapFacts { kinds: Kinds::ANY, ..facts }
            }
            _ => facts,
        }
    }

    pub fn set_heap_facts(&mut self, id: ExprId, facts: HeapFacts) {
        if facts != self.heap_facts.get(id).copied().unwrap_or_default() {
            self.heap_facts.grow_to(self.exprs.len());
            self.heap_facts[id] = facts;
        }
    }

    pub fn is_proved(&self, id: ExprId, proved: Proved) -> bool {
        self.heap_facts(id).proved.contains(proved)
    }

    /// Whether the facts of the load `id` hold without the tests that guard it, so that it may be hoisted.
    pub fn is_unguarded(&self, id: ExprId) -> bool {
        let (Expr::Member(Member { object, .. }), facts) = (&self[id], self.heap_facts(id)) else { return false };
        facts.proved.contains(Proved::UNGUARDED)
            && match self[*object] {
                Expr::This { .. } => facts.root.is_none(),
                Expr::Name(Name::Local(local)) => facts.root == Some(local.symbol),
                _ => facts.root == self.heap_facts(*object).root && self.is_unguarded(*object),
            }
    }

    pub fn forget_type(&mut self, id: ExprId) {
        let node = &mut self.exprs[id];
        (node.ty, node.old_kinds) = (Type::ANY, Kinds::ANY);
        self.set_heap_facts(id, HeapFacts::default());
    }

    /// Exchanges two expressions, with their spans and types.
    pub fn swap_exprs(&mut self, a: ExprId, b: ExprId) {
        let moved = [(a, b), (b, a)].map(|(to, from)| (to, self.heap_facts(from), self.runs(from)));
        self.exprs.swap(a, b);
        for (id, facts, runs) in moved {
            self.set_heap_facts(id, facts);
            self.set_runs(id, runs);
        }
    }

    pub fn stmt_span(&self, id: StmtId) -> Span {
        self.stmts[id].span
    }

    pub fn runs(&self, id: ExprId) -> Runs {
        self.expr_runs.get(id).copied().unwrap_or_default()
    }

    pub fn set_runs(&mut self, id: ExprId, runs: Runs) {
        if runs.get() != self.runs(id).get() {
            self.expr_runs.grow_to(self.exprs.len());
            self.expr_runs[id] = runs;
        }
    }

    pub fn stmt_runs(&self, id: StmtId) -> Runs {
        self.stmts[id].runs
    }

    pub fn set_stmt_runs(&mut self, id: StmtId, runs: Runs) {
        self.stmts[id].runs = runs;
    }

    /// Multiplies all the function's profile counts by `share`.
    pub fn scale_runs(&mut self, share: f32) {
        let stmts = self.stmts.values_mut().map(|node| &mut node.runs);
        let all = self.expr_runs.values_mut().chain(stmts).chain([&mut self.calls]);
        all.for_each(|runs| *runs = runs.scaled(share));
    }

    /// The size of a table indexed by [`ExprId`].
    pub fn expr_count(&self) -> usize {
        self.exprs.len()
    }

    /// The size of a table indexed by [`StmtId`].
    pub fn stmt_count(&self) -> usize {
        self.stmts.len()
    }

    /// The size of a table indexed by [`BlockId`].
    pub fn block_count(&self) -> usize {
        self.blocks.len()
    }

    /// The size of a table indexed by [`LabelId`].
    pub fn label_count(&self) -> usize {
        self.label_count
    }
}

macro_rules! index_by {
    ($id:ty => $output:ty, $arena:ident $(.$field:ident)?) => {
        impl Index<$id> for Function {
            type Output = $output;

            #[inline]
            fn index(&self, id: $id) -> &$output {
                &self.$arena[id]$(.$field)?
            }
        }

        impl IndexMut<$id> for Function {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $output {
                &mut self.$arena[id]$(.$field)?
            }
        }
    };
}

index_by!(ExprId => Expr, exprs.expr);
index_by!(StmtId => Stmt, stmts.stmt);
index_by!(BlockId => Vec<StmtId>, blocks);
