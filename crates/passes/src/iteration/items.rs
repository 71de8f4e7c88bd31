//! Collections that a counted loop can go through, and the pieces of such a loop.

use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::method_call;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::build::Held;

/// Where the items of a loop come from.
#[derive(Clone, Copy)]
pub enum Items<T> {
    Elements(T),
    /// `array.entries()`.
    Numbered(T),
    /// `Object.entries(object)`. Once opened, the arrays of its keys and of its values.
    Properties(T, T),
}

impl Items<ExprId> {
    /// The items of an array.
    pub fn of_array(cx: &Context<'_>, array: ExprId) -> Option<Self> {
        let model = cx.model();
        if !model.is_non_escaping_array(array) {
            return None;
        }
        // With no getter to run, the keys and the values can be listed apart, and no pair need be made.
        if let Some((holder, name, &[object])) = method_call(cx.function(), array)
            && model.builtin(holder) == Some(Builtin::OBJECT)
            && model.can_drop(holder)
            && model.can_name_builtin("Object")
            && &cx.program().atoms[name] == "entries"
            && ["entries", "keys", "values"].iter().all(|name| cx.facts.trust.is_intact(Builtin::OBJECT, name))
            && model.is_non_escaping_object(object)
        {
            return Some(Self::Properties(holder, object));
        }
        Some(Self::Elements(array))
    }

    /// The items that iterating over something gives.
    pub fn of_iterable(cx: &Context<'_>, subject: ExprId) -> Option<Self> {
        match method_call(cx.function(), subject) {
            Some((array, name, []))
                if cx.model().is_non_escaping_array(array)
                    && &cx.program().atoms[name] == "entries"
                    && cx.model().can_name_builtin("Array.prototype.entries") =>
            {
                Some(Self::Numbered(array))
            }
            _ => Self::of_array(cx, subject),
        }
    }

    /// Evaluates the collection.
    pub fn open(self, cx: &mut Context<'_>, out: &mut Vec<StmtId>) -> Items<Held> {
        match self {
            Self::Elements(array) => Items::Elements(cx.hold_in(array, out)),
            Self::Numbered(array) => {
                let array = cx.hold_in(array, out);
                out.extend(cx.check_for(Builtin::ARRAY_PROTOTYPE, "entries").map(|check| cx.expr_stmt(check)));
                Items::Numbered(array)
            }
            Self::Properties(holder, object) => {
                let (object, id) = (cx.hold_in(object, out), cx.id());
                out.extend(cx.check_for(Builtin::OBJECT, "entries").map(|check| cx.expr_stmt(check)));
                let [keys, values] = ["keys", "values"].map(|name| {
                    let member = Member { object: Copier::new(cx, id).expr(holder), key: Key::Name(cx.intern(name)) };
                    let args = vec![cx.again(object)];
                    let list = cx.call(Callee::Method(member), args);
                    cx.prove_non_escaping_array(list);
                    cx.hold_in(list, out)
                });
                Items::Properties(keys, values)
            }
        }
    }
}

impl Items<Held> {
    pub fn array(self) -> Held {
        let (Self::Elements(array) | Self::Numbered(array) | Self::Properties(array, _)) = self;
        array
    }

    /// The item at an index that has been compared with the length.
    pub fn at(self, cx: &mut Context<'_>, index: SymbolId) -> ExprId {
        let pair = match self {
            Self::Elements(array) => return cx.element(array, index),
            Self::Numbered(array) => vec![cx.read(index), cx.element(array, index)],
            Self::Properties(keys, values) => vec![cx.element(keys, index), cx.element(values, index)],
        };
        cx.expr(Expr::Array(pair))
    }
}

impl Context<'_> {
    /// Stores a value in a new variable, by a statement.
    pub fn hold_in(&mut self, value: ExprId, out: &mut Vec<StmtId>) -> Held {
        let mut steps = Vec::new();
        let held = self.hold(value, &mut steps);
        out.push(self.expr_stmt(steps[0]));
        held
    }

    pub(super) fn prove_non_escaping_array(&mut self, array: ExprId) {
        let facts = HeapFacts { kinds: Kinds::ARRAY, proved: Proved::NON_ESCAPING, ..HeapFacts::default() };
        self.function_mut().set_heap_facts(array, facts);
        self.function_mut().set_type(array, Type::of(Kinds::ARRAY));
    }

    /// An empty array that takes the place of the one that `made` gives.
    pub(super) fn new_array(&mut self, made: ExprId, out: &mut Vec<StmtId>) -> Held {
        let array = self.typed(Expr::Array(Vec::new()), Type::of(Kinds::ARRAY));
        let facts = HeapFacts::default().with_value_of(self.function().heap_facts(made));
        self.function_mut().set_heap_facts(array, facts);
        self.hold_in(array, out)
    }

    /// `array[index]`, for a non-escaping array.
    pub(super) fn element(&mut self, array: Held, index: SymbolId) -> ExprId {
        let index = self.typed(Expr::Name(Name::initialized(index)), Type::NUMBER);
        self.plain_load(array.present(), Key::Computed(index))
    }

    /// `array.length`.
    pub(super) fn length_of(&mut self, array: Held) -> ExprId {
        let object = self.again(array);
        let length = self.typed(Expr::Member(Member { object, key: Key::Name(Atom::LENGTH) }), Type::NUMBER);
        self.function_mut().set_heap_facts(length, HeapFacts { kinds: Kinds::NUMBER, ..HeapFacts::default() });
        length
    }

    /// `t = value, array[array.length] = t`, for an array that no prototype has a setter for.
    pub(super) fn append(&mut self, array: Held, value: ExprId) -> ExprId {
        let mut steps = Vec::new();
        let value = self.hold(value, &mut steps);
        let end = Member { object: self.again(array), key: Key::Computed(self.length_of(array)) };
        let value = self.again(value);
        let store = self.assign(Target::Member(end), value);
        self.prove(store, Proved::PLAIN);
        steps.push(store);
        self.sequence(steps)
    }

    pub(super) fn append_stmt(&mut self, array: Held, value: ExprId) -> StmtId {
        let append = self.append(array, value);
        self.expr_stmt(append)
    }

    /// Appends the elements that a non-escaping array has now.
    pub(super) fn append_all(&mut self, array: Held, source: ExprId, out: &mut Vec<StmtId>) {
        let (source, index, label) = (self.hold_in(source, out), self.named_temporary("i"), self.label());
        let (length, item) = (self.length_of(source), self.element(source, index));
        let (length, append) = (self.hold_in(length, out), self.append_stmt(array, item));
        let limit = self.again(length);
        out.extend(self.counted_loop(label, index, limit, vec![append]));
    }

    /// `index = 0; for (; index < limit; index++) body`.
    pub(super) fn counted_loop(
        &mut self,
        label: LabelId,
        index: SymbolId,
        limit: ExprId,
        body: Vec<StmtId>,
    ) -> [StmtId; 2] {
        let (zero, read) = (self.literal(0.0), self.read(index));
        let test = self.expr(Expr::Binary(BinaryOp::Lt, read, limit));
        [self.store_stmt(index, zero), self.stepping_loop(label, test, (index, UpdateOp::Increment), body)]
    }

    /// `index = limit - 1; for (; index >= 0; index--) body`.
    pub(super) fn backward_loop(
        &mut self,
        label: LabelId,
        index: SymbolId,
        limit: ExprId,
        body: Vec<StmtId>,
    ) -> [StmtId; 2] {
        let (last, test) = (self.binary(BinaryOp::Sub, limit, 1.0), self.compare(index, BinaryOp::Ge, 0.0));
        [self.store_stmt(index, last), self.stepping_loop(label, test, (index, UpdateOp::Decrement), body)]
    }

    pub(super) fn stepping_loop(
        &mut self,
        label: LabelId,
        test: ExprId,
        (index, op): (SymbolId, UpdateOp),
        body: Vec<StmtId>,
    ) -> StmtId {
        let update =
            Some(self.expr(Expr::Update { op, prefix: false, target: Target::Name(Name::initialized(index)) }));
        let (init, body) = (self.block(Vec::new()), self.block(body));
        self.stmt(Stmt::Loop(Loop { label, init, test: Some(test), update, body, body_first: false }))
    }

    /// `for (item of subject) body`.
    pub(super) fn for_of(&mut self, item: SymbolId, subject: ExprId, body: Vec<StmtId>) -> StmtId {
        let (label, target, body) = (self.label(), Target::Name(Name::initialized(item)), self.block(body));
        self.stmt(Stmt::ForEach(Box::new(ForEach {
            label,
            kind: ForEachKind::Of,
            declares: None,
            target,
            subject,
            body,
        })))
    }
}
