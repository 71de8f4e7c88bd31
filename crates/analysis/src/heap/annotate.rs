//! Reads the solved heap as facts about single expressions.

use burnish_ir::*;

use super::graph::*;
use super::scan::{Scanned, field_of};

pub struct Finding {
    expr: ExprId,
    facts: HeapFacts,
    old_value: Option<Type>,
}

impl Finding {
    /// What was proved before still holds. Returns whether there is news, or a callee that may have changed.
    pub fn record(&self, function: &mut Function) -> bool {
        let before = function.heap_facts(self.expr);
        let HeapFacts { kinds, proved, target } = self.facts;
        let after = HeapFacts { kinds: before.kinds & kinds, proved: before.proved | proved, target };
        function.set_heap_facts(self.expr, after);
        self.old_value.into_iter().for_each(|ty| function.set_old_type(self.expr, ty));
        after != before || target.is_some()
    }
}

pub fn findings(heap: &mut Heap<'_>, scanned: &Scanned, id: FuncId) -> Vec<Finding> {
    let mut reader = Reader { code: &heap.program.functions[id], heap, scanned, id };
    let outline = &reader.heap.facts.bindings.census(id).outline;
    outline.exprs.iter().filter_map(|site| reader.finding(site.expr)).collect()
}

struct Reader<'r, 'a> {
    heap: &'r mut Heap<'a>,
    scanned: &'r Scanned,
    code: &'a Function,
    id: FuncId,
}

impl Reader<'_, '_> {
    fn node(&self, expr: ExprId) -> Node {
        self.scanned.nodes[self.id][expr].expect("every expression is scanned")
    }

    /// The objects of a place, if none has escaped.
    fn objects(&self, node: Node) -> Option<Vec<ObjectId>> {
        let objects = &self.heap.nodes[node].objects;
        objects.iter().all(|&object| !self.heap.objects[object].escaped).then(|| objects.to_vec())
    }

    /// The shape of the only value of a place.
    fn only(&self, node: Node) -> Option<Shape> {
        match self.objects(node)?[..] {
            [only] if self.heap.nodes[node].primitives.is_empty() => Some(self.heap.objects[only].shape),
            _ => None,
        }
    }

    fn only_function(&self, node: Node) -> Option<FuncId> {
        if let Shape::Function(function) = self.only(node)? { Some(function) } else { None }
    }

    fn finding(&mut self, expr: ExprId) -> Option<Finding> {
        let code = self.code;
        if matches!(code[expr], Expr::Literal(_) | Expr::Spread(_) | Expr::Hole) {
            return None;
        }
        // Code that never runs has no values, and nothing is said of it.
        let ty = self.heap.type_of(self.node(expr));
        let mut facts = HeapFacts {
            kinds: if ty.is_never() { Kinds::ANY } else { ty.kinds() },
            proved: self.of_value(expr),
            target: None,
        };
        if let Some(member) = code[expr].member() {
            (facts.proved, facts.target) = self
                .of_access(expr, member)
                .map_or((facts.proved, None), |(proved, target)| (facts.proved | proved, target));
        }
        match &code[expr] {
            Expr::Call(call) => {
                facts.target = match call.callee {
                    Callee::Value(callee) => self.only_function(self.node(callee)),
                    Callee::Method(_) if facts.proved.contains(Proved::PLAIN) => {
                        self.only_function(self.heap.calls[self.scanned.calls[&(self.id, expr)]].callees)
                    }
                    _ => None,
                };
            }
            Expr::New(new) => {
                if let Some(Shape::Class(class)) = self.only(self.node(new.callee)) {
                    facts.target = self.heap.classes[class].constructor.filter(|_| self.heap.classes[class].is_record);
                }
            }
            &Expr::Binary(BinaryOp::Instanceof, left, right) => {
                let is_class = matches!(self.only(self.node(right)), Some(Shape::Class(_)));
                facts.proved.set(Proved::PLAIN, is_class && self.objects(self.node(left)).is_some());
            }
            _ => {}
        }
        let old_value = self.scanned.old_values.get(&(self.id, expr)).filter(|_| code[expr].member().is_some());
        Some(Finding {
            expr,
            facts,
            old_value: old_value.map(|&old| self.heap.type_of(old)).filter(|ty| !ty.is_never()),
        })
    }

    fn of_value(&mut self, expr: ExprId) -> Proved {
        let Some(objects) = self.objects(self.node(expr)).filter(|objects| !objects.is_empty()) else {
            return Proved::empty();
        };
        let is_full = |object: ObjectId| {
            let has_holes = |elements: &Slot| self.heap.nodes[elements.values].primitives.contains(HOLE);
            matches!(self.heap.objects[object].shape, Shape::Array(_))
                && !self.heap.slots.get(&(object, Field::Element)).is_some_and(has_holes)
        };
        if objects.into_iter().all(is_full) { Proved::ENCLOSED | Proved::FULL } else { Proved::ENCLOSED }
    }

    /// What is proved of an access, and the one getter that it runs.
    fn of_access(&mut self, expr: ExprId, member: &Member) -> Option<(Proved, Option<FuncId>)> {
        let receiver = self.node(member.object);
        let objects = self
            .objects(receiver)
            .filter(|objects| !objects.is_empty() && !matches!(self.code[member.object], Expr::Super))?;
        (self.heap.nodes[receiver].primitives - Kinds::NULLISH).is_empty().then_some(())?;
        let field = field_of(self.heap, self.code, member.key).or_else(|| {
            let Key::Computed(key) = member.key else { return None };
            self.heap
                .type_of(self.node(key))
                .is(Kinds::NUMBER | Kinds::NULLISH | Kinds::BOOLEAN)
                .then_some(Field::Element)
        })?;
        let stores = matches!(self.code[expr], Expr::Assign { .. } | Expr::Update { .. });
        let (mut is_constant, mut getters) = (!stores, Vec::new());
        for &object in &objects {
            let shape = self.heap.objects[object].shape;
            let is_collection = matches!(shape, Shape::Array(_) | Shape::TypedArray | Shape::Map | Shape::Set);
            if is_collection && matches!((&self.code[expr], field), (Expr::Call(_), Field::Name(_))) {
                // Had the method not been a standard one, the object would have escaped.
                getters.push(None);
                continue;
            }
            let lookup = self.heap.lookup(object, None, field).filter(|lookup| !lookup.is_uncertain)?;
            let converts =
                shape == Shape::TypedArray && !self.heap.type_of(self.node(expr)).is(Kinds::NUMBER | Kinds::NULLISH);
            let is_method = matches!(field, Field::Private(_)) && lookup.slots.len() > 1;
            if stores
                && (lookup.has_accessor()
                    || converts
                    || is_method
                    || (is_collection && matches!(field, Field::Name(_))))
            {
                return None;
            }
            is_constant &= !lookup.slots.is_empty() && lookup.slots.iter().all(|slot| !slot.mutated);
            let is_shadowed =
                lookup.slots.iter().any(|slot| slot.mutated || !self.heap.type_of(slot.values).is_never());
            getters.push(if lookup.has_accessor() {
                Some(lookup.slots.last()?.getter.filter(|_| !is_shadowed)?)
            } else {
                None
            });
        }
        match getters.iter().all(|getter| *getter == getters[0]).then_some(getters[0])? {
            Some(getter) if matches!(self.code[expr], Expr::Member(_)) => {
                Some((Proved::empty(), self.only_function(self.heap.objects[getter].node)))
            }
            Some(_) => None,
            None => Some((if is_constant { Proved::PLAIN | Proved::CONSTANT } else { Proved::PLAIN }, None)),
        }
    }
}
