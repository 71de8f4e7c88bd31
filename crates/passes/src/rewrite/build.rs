//! Pieces of code that several passes build.

use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::{all_stmts, is_same_jump};
use burnish_ir::*;

use crate::context::Context;

/// A value in a temporary, with what is known of it.
#[derive(Clone, Copy)]
pub struct Held {
    pub symbol: SymbolId,
    pub ty: Type,
    pub facts: HeapFacts,
}

impl Held {
    /// This value, at a place where it is known not to be `null` or `undefined`.
    pub fn present(self) -> Self {
        let facts = HeapFacts { kinds: self.facts.kinds - Kinds::NULLISH, ..self.facts };
        Self { ty: self.ty.without(Kinds::NULLISH), facts, ..self }
    }
}

impl Context<'_> {
    /// A copy of a statement of this function, which must have a [`burnish_ir::shape::copyable_size`].
    pub fn copy_stmt(&mut self, stmt: StmtId) -> StmtId {
        let id = self.id();
        Copier::new(self, id).stmt(stmt)
    }

    /// `symbol op value`.
    pub fn compare(&mut self, symbol: SymbolId, op: BinaryOp, value: impl Into<Value>) -> ExprId {
        let (read, literal) = (self.read(symbol), self.literal(value));
        self.expr(Expr::Binary(op, read, literal))
    }

    /// `typeof symbol === name`.
    pub fn has_typeof(&mut self, symbol: SymbolId, name: &str) -> ExprId {
        let read = self.read(symbol);
        let (actual, expected) = (self.expr(Expr::Unary(UnaryOp::Typeof, read)), self.literal(name));
        self.expr(Expr::Binary(BinaryOp::StrictEq, actual, expected))
    }

    /// `target = given === undefined ? default : given`.
    pub fn assign_element(&mut self, Element { target, default }: Element, given: SymbolId) -> ExprId {
        let mut value = self.read(given);
        if let Some(then) = default {
            let test = self.compare(given, BinaryOp::StrictEq, Value::Undefined);
            value = self.expr(Expr::Conditional { test, then, otherwise: value });
        }
        self.assign(target, value)
    }

    pub fn call(&mut self, callee: Callee, args: Vec<ExprId>) -> ExprId {
        self.expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::empty() })))
    }

    /// A look-up such as `Array.prototype.at.length`, which throws in an engine that lacks the built-in, as a call
    /// would. It goes ahead of code that replaces such a call. `None` if no check is needed.
    pub fn check_for(&mut self, holder: Builtin, name: &str) -> Option<ExprId> {
        let builtin = holder.member(name).filter(|builtin| builtin.may_be_missing())?;
        Some(self.builtin_at(&format!("{}.length", builtin.path())))
    }

    /// Runs [the check](Self::check_for) for a built-in after `result`, which has taken the place of its call.
    pub fn replace_with_checked(&mut self, call: ExprId, result: ExprId, holder: Builtin, name: &str) {
        let Some(check) = self.check_for(holder, name) else { return self.replace_with(call, result) };
        let mut steps = Vec::new();
        let result = self.hold(result, &mut steps);
        steps.extend([check, self.again(result)]);
        self.replace_with_sequence(call, steps);
    }

    /// The look-up of a path that starts at a global, such as `Object.prototype`. The caller has asked
    /// [whether it can be named](burnish_analysis::EffectModel::can_name_builtin).
    pub fn builtin_at(&mut self, path: &str) -> ExprId {
        let (global, names) = path.split_once('.').unwrap_or((path, ""));
        let global = self.intern(global);
        debug_assert!(self.bindings().sees_global(self.id(), global), "{path} may be shadowed");
        let global = Expr::Name(Name::Global(global));
        let whole = names.split_terminator('.').fold(global, |object, name| {
            Expr::Member(Member { object: self.expr(object), key: Key::Name(self.intern(name)) })
        });
        self.expr(whole)
    }

    /// A call of the method at a path, such as `Object.keys`.
    pub fn call_builtin(&mut self, path: &str, args: Vec<ExprId>) -> ExprId {
        let (holder, name) = path.rsplit_once('.').expect("it is a method");
        let member = Member { object: self.builtin_at(holder), key: Key::Name(self.intern(name)) };
        self.call(Callee::Method(member), args)
    }

    /// `a && b && …`, of at least one test.
    pub fn all_of(&mut self, tests: impl IntoIterator<Item = ExprId>) -> ExprId {
        let all = tests.into_iter().reduce(|all, test| self.expr(Expr::Logical(LogicalOp::And, all, test)));
        all.expect("there is a test")
    }

    /// `symbol.name`.
    pub fn member_of(&mut self, symbol: SymbolId, name: &str) -> Member {
        Member { object: self.read(symbol), key: Key::Name(self.intern(name)) }
    }

    /// A new variable of this function.
    pub fn named_temporary(&mut self, name: &str) -> SymbolId {
        let name = self.intern(name);
        self.temporary(name)
    }

    /// Records that a new expression is known to have these properties.
    pub fn prove(&mut self, expr: ExprId, proved: Proved) {
        let facts = self.function().heap_facts(expr);
        self.function_mut().set_heap_facts(expr, HeapFacts { proved: facts.proved | proved, ..facts });
    }

    /// Stores a value in a new variable, and adds that store to `steps`.
    pub fn hold(&mut self, value: ExprId, steps: &mut Vec<ExprId>) -> Held {
        let (symbol, ty) = (self.temporary_for(value), self.type_of(value));
        let facts = HeapFacts::default().with_value_of(self.function().heap_facts(value));
        steps.push(self.store(symbol, value));
        Held { symbol, ty, facts }
    }

    /// A read of a held value, with what was known of it.
    pub fn again(&mut self, held: Held) -> ExprId {
        let read = self.typed(Expr::Name(Name::initialized(held.symbol)), held.ty);
        self.function_mut().set_heap_facts(read, held.facts);
        read
    }

    /// A load that is known to run no code.
    pub fn plain_load(&mut self, object: Held, key: Key) -> ExprId {
        let object = self.again(object);
        let load = self.expr(Expr::Member(Member { object, key }));
        self.prove(load, Proved::PLAIN);
        load
    }

    /// `object.name(args)`.
    pub fn call_method(&mut self, object: Held, name: &str, args: Vec<ExprId>) -> ExprId {
        let member = Member { object: self.again(object), key: Key::Name(self.intern(name)) };
        self.call(Callee::Method(member), args)
    }

    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: impl Into<Value>) -> ExprId {
        let right = self.literal(right);
        self.expr(Expr::Binary(op, left, right))
    }

    /// Turns each `jump` in a block into a `break` to `label`.
    pub fn retarget(&mut self, block: BlockId, jump: &Stmt, label: LabelId) {
        let mut stmts = Vec::new();
        all_stmts(self.function(), block, &mut stmts);
        for stmt in stmts {
            if is_same_jump(&self[stmt], jump) {
                self[stmt] = Stmt::Break(label);
            }
        }
    }

    /// The body of a loop as plain statements, in which each `continue` has become a `break` to their end.
    pub fn iteration_body(&mut self, repeat: Loop) -> Vec<StmtId> {
        let goes_on = Stmt::Continue(repeat.label);
        if !shape::any_stmt(self.function(), repeat.body, &|stmt| is_same_jump(stmt, &goes_on)) {
            let stmts = self.take_block(repeat.body);
            let body = self.block(stmts);
            return self.unwrap_block(body);
        }
        let next = self.label();
        self.retarget(repeat.body, &goes_on, next);
        let stmts = self.take_block(repeat.body);
        vec![self.block_stmt(Some(next), stmts)]
    }

    /// Substitutes variables in this function's own code, as of its last commit. Nested functions stay as they are.
    pub fn rename(&mut self, replacement: impl Fn(SymbolId) -> Option<SymbolId>) {
        let outline = self.census().outline.clone();
        self.function_mut().names_mut(
            outline.exprs.iter().map(|site| site.expr),
            outline.blocks.iter().map(|site| site.block),
            |local| {
                local.symbol = replacement(local.symbol).unwrap_or(local.symbol);
            },
        );
    }

    /// An empty function whose name nothing will read. It is in the tree once an expression or a class holds it.
    pub fn new_function(&mut self, kind: FunctionKind) -> FuncId {
        let mut function = Function::new(kind, Span::default());
        function.name = FunctionName::Unobserved;
        self.annotate().functions.push(function)
    }

    /// Puts statements at the start of the function.
    pub fn prepend(&mut self, stmts: Vec<StmtId>) {
        let body = self.function().body;
        self[body].splice(0..0, stmts);
    }
}

/// Gives the current function a new parameter at `position`. Its calls stay as they are.
pub fn insert_parameter(editor: &mut Editor<'_>, position: usize, name: Atom) -> SymbolId {
    let symbol = editor.temporary(name);
    editor.symbol_mut(symbol).kind = SymbolKind::Parameter;
    let param = Element { target: Target::Name(Name::initialized(symbol)), default: None };
    editor.function_mut().params.insert(position, param);
    symbol
}

/// Like [`insert_parameter`], after the others.
pub fn append_parameter(editor: &mut Editor<'_>, name: Atom) -> SymbolId {
    let position = editor.function().params.len();
    insert_parameter(editor, position, name)
}
