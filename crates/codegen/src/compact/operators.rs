//! Newer operators for what older code spells out.

use burnish_ir::*;

use super::Compactor;

impl Compactor<'_> {
    /// Whether a store to this name does nothing but set it, so that a read then gives the stored value.
    fn is_plain_variable(&self, name: Name) -> bool {
        name.symbol().is_some_and(|symbol| {
            let Symbol { kind, pins, .. } = self.symbols[symbol];
            matches!(kind, SymbolKind::Var | SymbolKind::Parameter | SymbolKind::Let) && !pins.contains(Pins::WRITTEN)
        })
    }

    fn reads(&self, id: ExprId, name: Name) -> bool {
        name.symbol().is_some() && self.function[id].symbol() == name.symbol()
    }

    /// `x || (x = y)` and `x = x || y` become `x ||= y`.
    pub fn logical_assignment(&self, id: ExprId) -> Option<Expr> {
        self.logical_store_to_variable(id).or_else(|| self.logical_store_to_member(id))
    }

    /// `x.p || (x.p = y)` becomes `x.p ||= y`, if a getter cannot change `x`.
    fn logical_store_to_member(&self, id: ExprId) -> Option<Expr> {
        let Expr::Logical(op, read, store) = self.function[id] else { return None };
        let (&Expr::Member(loaded), &Expr::Assign { op: AssignOp::Plain, target: Target::Member(member), value }) =
            (&self.function[read], &self.function[store])
        else {
            return None;
        };
        let is_fixed = match self.function[member.object] {
            Expr::This { .. } => true,
            Expr::Name(Name::Local(Local { symbol, .. })) => {
                let Symbol { kind, pins, .. } = self.symbols[symbol];
                kind != SymbolKind::Import
                    && pins.is_empty()
                    && !self.usage[symbol].is_assigned_by_closure
                    && (self.symbols[symbol].owner == self.id || !self.usage[symbol].is_assigned)
            }
            _ => false,
        };
        let is_same = matches!(member.key, Key::Name(_) | Key::Private(_))
            && loaded.key == member.key
            && self.is_same_expr(loaded.object, member.object);
        (self.edition >= Edition::Es2021 && is_fixed && is_same).then_some(Expr::Assign {
            op: AssignOp::Logical(op),
            target: Target::Member(member),
            value,
        })
    }

    fn logical_store_to_variable(&self, id: ExprId) -> Option<Expr> {
        let (op, read, name, value) = match self.function[id] {
            Expr::Logical(op, read, store) => match self.function[store] {
                Expr::Assign { op: AssignOp::Plain, target: Target::Name(name), value } => (op, read, name, value),
                _ => return None,
            },
            Expr::Assign { op: AssignOp::Plain, target: Target::Name(name), value } => match self.function[value] {
                Expr::Logical(op, read, value) if !self.is_definition(value) => (op, read, name, value),
                _ => return None,
            },
            _ => return None,
        };
        (self.edition >= Edition::Es2021 && self.reads(read, name) && self.is_plain_variable(name))
            .then_some(Expr::Assign { op: AssignOp::Logical(op), target: Target::Name(name), value })
    }

    /// `x === null || x === void 0 ? y : x` becomes `x ?? y`, and with `void 0 : x.p` for its arms, `x?.p`.
    /// `x == null` will not do, since it is also true of `document.all`.
    pub fn nullish_choice(&mut self, test: ExprId, then: ExprId, otherwise: ExprId) -> Option<ExprId> {
        let (op, missing, present, first, second) = match self.function[test] {
            Expr::Logical(LogicalOp::Or, first, second) => (BinaryOp::StrictEq, then, otherwise, first, second),
            Expr::Logical(LogicalOp::And, first, second) => (BinaryOp::StrictNe, otherwise, then, first, second),
            _ => return None,
        };
        let compared = |id: ExprId| match self.function[id] {
            Expr::Binary(own, subject, other) if own == op => Some((subject, self.function[other].literal()?)),
            _ => None,
        };
        let ((mut head, one), (again, other)) = (compared(first)?, compared(second)?);
        let Expr::Name(name) = self.function[again] else { return None };
        let stored = shape::store_in(self.function, head).filter(|(local, _)| Some(local.symbol) == name.symbol());
        let is_subject = self.reads(head, name) || (stored.is_some() && self.is_plain_variable(name));
        let tests_both = one.is_nullish() && other.is_nullish() && one != other;
        if self.edition < Edition::Es2020 || !is_subject || !tests_both {
            return None;
        }
        // In `(t = a) === null || t === void 0 ? b : t`, a temporary with only these three mentions can go.
        if let Some((local, value)) = stored
            && self.usage[local.symbol].mentions == 3
            && self.symbols[local.symbol].kind == SymbolKind::Var
            && self.symbols[local.symbol].pins.is_empty()
            && !self.is_definition(value)
        {
            head = value;
        }
        if self.reads(present, name) {
            return Some(self.add(Expr::Logical(LogicalOp::Coalesce, head, missing)));
        }
        if self.function[missing].literal() != Some(&Value::Undefined) {
            return None;
        }
        let mut links = Vec::new();
        self.add_links(present, name, &mut links)?;
        links[0].optional = true;
        if let (Expr::Chain(chain), Step::Member(_)) = (&mut self.function[head], &links[0].step) {
            chain.links.append(&mut links);
            return Some(head);
        }
        Some(self.add(Expr::Chain(Box::new(Chain { head: Callee::Value(head), links }))))
    }

    /// Lists the accesses and calls by which an expression goes on from a read of `start`.
    fn add_links(&self, mut id: ExprId, start: Name, links: &mut Vec<Link>) -> Option<()> {
        while !self.reads(id, start) {
            let link = |step| Link { optional: false, step, span: self.function.expr_span(id) };
            if let Expr::Call(call) = &self.function[id] {
                links.push(link(Step::Call(call.args.clone())));
            }
            id = match &self.function[id] {
                // In a chain, a call after a member would get a receiver.
                Expr::Call(call) if let Callee::Value(callee) = call.callee => {
                    Some(callee).filter(|&it| self.reads(it, start))?
                }
                expr @ (Expr::Call(_) | Expr::Member(_)) => {
                    links.push(link(Step::Member(expr.member()?.key)));
                    expr.member()?.object
                }
                _ => return None,
            };
        }
        links.reverse();
        Some(())
    }
}
