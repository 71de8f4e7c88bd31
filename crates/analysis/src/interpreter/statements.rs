//! Statements other than loops.

use burnish_ir::*;

use super::state::{Exit, Interpreter};
use super::{Datum, Finding, Origin};

impl Interpreter<'_> {
    pub fn block(&mut self, block: BlockId) {
        let code = self.code();
        if shape::disposes(code, block) {
            // Disposal runs code as the block is left.
            return code[block].iter().for_each(|&stmt| self.skip_stmt(stmt));
        }
        for &stmt in &code[block] {
            match code[stmt] {
                Stmt::Function(name, function) => {
                    let is_alone = name.symbol().is_some_and(|symbol| self.facts.bindings.usage(symbol).writes == 1);
                    let closure = self.new_closure(function, is_alone.then_some(Origin::Declared(block, stmt)));
                    self.initialize(&Target::Name(name), closure);
                }
                Stmt::Module(ref item) if matches!(**item, ModuleItem::DefaultFunction(_)) => self.skip_stmt(stmt),
                _ => {}
            }
        }
        for &stmt in &code[block] {
            if self.is_live {
                self.step(|this| this.stmt(stmt));
                self.note_variable(block, stmt);
            }
        }
    }

    /// If `stmt` makes an object and stores it in a variable, records that as its origin: residual code can then read
    /// the variable, and leave the statement as it is. A string that is computed and stored becomes a
    /// [`Finding::Text`].
    fn note_variable(&mut self, block: BlockId, stmt: StmtId) -> Option<()> {
        let code = self.code();
        let (symbol, value) = match code[stmt] {
            Stmt::Declare { ref target, value, .. } => (target.symbol()?, value?),
            _ => shape::store_in(code, shape::expr_of(code, stmt)?).map(|(local, value)| (local.symbol, value))?,
        };
        let object = match self.peek(symbol) {
            Datum::Object(object) => object,
            Datum::Constant(text @ Value::String(_))
                if self.is_live
                    && matches!(code[value], Expr::Call(_) | Expr::Binary(..))
                    && self.is_settled(symbol) =>
            {
                self.findings().push(Finding::Text(value, text));
                return None;
            }
            _ => return None,
        };
        let object = &mut self.objects[object];
        (object.maker == self.run && matches!(object.origin?, Origin::Expr(made) if made == value))
            .then(|| object.origin = Some(Origin::Stored(block, stmt)))
    }

    /// Whether a variable that has just been stored to surely has that value.
    fn is_settled(&self, symbol: SymbolId) -> bool {
        self.facts.bindings.only_definition(self.program, symbol).is_some()
    }

    pub fn stmt(&mut self, id: StmtId) {
        match self.code()[id] {
            Stmt::Expr(expr) => _ = self.expr(expr),
            Stmt::Declare { kind: DeclareKind::Var, value: None, .. } | Stmt::Function(..) => {}
            Stmt::Declare { kind, ref target, value }
                if !matches!(kind, DeclareKind::Using | DeclareKind::AwaitUsing) =>
            {
                let value = value.map_or(Datum::UNDEFINED, |value| self.expr(value));
                self.initialize(target, value);
            }
            Stmt::Block { label: None, body } => self.block(body),
            Stmt::Block { label: Some(label), body } => {
                _ = self.with_jump_target(Exit::Break(label), |this| this.block(body))
            }
            Stmt::If { test, then, otherwise } => match self.test(test) {
                Some(outcome) => self.block(if outcome { then } else { otherwise }),
                None => self.either_block(then, otherwise),
            },
            Stmt::Loop(repeat) => self.counted_loop(id, repeat),
            Stmt::ForEach(ref each) => self.for_each(id, each),
            Stmt::Try(ref attempt) if attempt.finalizer.is_none() => self.attempt(attempt),
            Stmt::Break(label) => self.jump(Exit::Break(label), Datum::UNDEFINED),
            Stmt::Continue(label) => self.jump(Exit::Continue(label), Datum::UNDEFINED),
            Stmt::Return(value) => {
                let value = value.map_or(Datum::UNDEFINED, |value| self.expr(value));
                if self.is_live {
                    self.jump(Exit::Return, value);
                }
            }
            Stmt::Throw(value) => {
                let value = self.expr(value);
                self.escape(&value);
                self.is_live = false;
            }
            _ => self.skip_stmt(id),
        }
    }

    pub fn initialize(&mut self, target: &Target, value: Datum) {
        let is_simple = |(key, element): &(Key, Element)| {
            matches!(key, Key::Name(_)) && element.default.is_none() && element.target.symbol().is_some()
        };
        match target {
            &Target::Name(Name::Local(local)) => self.write(local.symbol, value),
            Target::Object(pattern) if pattern.rest.is_none() && pattern.properties.iter().all(is_simple) => {
                for (key, element) in &pattern.properties {
                    let key = self.key(*key);
                    let property = self.load(&value, &key);
                    self.initialize(&element.target, property);
                }
            }
            _ => {
                self.give_up([&value]);
                target.parts(Access::Initialize, &mut |part| _ = self.skip(part));
            }
        }
    }

    /// Runs a block that may not run, and returns whether it may come to its end.
    fn may_complete(&mut self, block: BlockId) -> bool {
        self.conditionally(|this| {
            this.block(block);
            this.is_live
        })
    }

    /// Runs both arms of an `if` whose test is not known. If one never reaches its end, as in `if (x) throw e`, all
    /// that the other does stays known.
    fn either_block(&mut self, then: BlockId, otherwise: BlockId) {
        let code = self.code();
        let (first, second) =
            if shape::ends_abruptly(code, &code[otherwise]) { (otherwise, then) } else { (then, otherwise) };
        if self.may_complete(first) {
            self.may_complete(second);
        } else {
            self.block(second);
        }
    }

    fn attempt(&mut self, attempt: &Try) {
        let handler = attempt.handler.as_ref().expect("a `try` with no `finally` has one");
        if let Some(written) = self.only_rethrows(handler) {
            written.into_iter().for_each(|symbol| self.note_possible_write(symbol));
            return self.block(attempt.body);
        }
        let completes = self.may_complete(attempt.body);
        handler.target.iter().for_each(|target| self.conditionally(|this| this.initialize(target, Datum::Unknown)));
        self.is_live = self.may_complete(handler.body) || completes;
    }

    /// The variables that a handler sets to literals, if all else that it does is to throw what it caught.
    fn only_rethrows(&self, handler: &Handler) -> Option<Vec<SymbolId>> {
        let (code, caught, mut written) = (self.code(), handler.target.as_ref()?.symbol()?, Vec::new());
        let (&last, before) = code[handler.body].split_last()?;
        if !matches!(code[last], Stmt::Throw(_)) || !before.iter().all(|&stmt| matches!(code[stmt], Stmt::Expr(_))) {
            return None;
        }
        for expr in code[handler.body].iter().flat_map(|&stmt| shape::all_exprs(code, stmt)) {
            match shape::store_in(code, expr) {
                Some((local, _)) => written.push(local.symbol),
                None if matches!(code[expr], Expr::Literal(_) | Expr::Sequence(_)) => {}
                None if code[expr].symbol() == Some(caught) => {}
                None => return None,
            }
        }
        Some(written)
    }
}
