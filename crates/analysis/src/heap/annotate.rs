//! Reads the solved heap as facts about single expressions. What holds in all contexts of a function is a fact.

use burnish_ir::*;

use super::access::index_field;
use super::contexts::{Context, ContextId, LARGEST_COPIED};
use super::graph::*;
use super::reflection::defined_by;
use super::values::TestId;
use super::writes::{WriteSums, region_of};
use crate::builtins::Builtin;
use crate::effects::{Effect, EffectModel, WriteSets};
use crate::scopes::{Role, Site};

/// What the analysis found for one expression.
pub struct Finding {
    pub expr: ExprId,
    facts: HeapFacts,
    old_value: Option<Type>,
    /// What the expression may write, if it may run code.
    writes: Option<Effect>,
    /// The alias class of an access that only an earlier analysis proved plain. This analysis may have missed writes to
    /// it.
    pub unfollowed: Effect,
    /// The expression's only value, if its kind does not imply that.
    pub constant: Option<Value>,
}

impl Finding {
    /// Writes the finding on the tree, keeping what was proved before. Returns whether the facts have changed, or have
    /// a target, which itself may have changed.
    pub fn record(&self, function: &mut Function, write_sets: &mut WriteSets, unfollowed: Effect) -> bool {
        let before = function.heap_facts(self.expr);
        // Earlier facts may depend on a guard, out of which this load may now be hoisted.
        let is_unguarded = self.facts.proved.contains(Proved::UNGUARDED);
        let before = HeapFacts { kinds: if is_unguarded { self.facts.kinds } else { before.kinds }, ..before };
        let kept = if is_unguarded {
            Proved::empty()
        } else {
            before.proved - Proved::UNGUARDED - Proved::PROTOTYPE_UNOBSERVED
        };
        let proved = kept | self.facts.proved;
        let writes = self.writes.map_or(WriteSet::ANYTHING, |written| write_sets.intern(written | unfollowed));
        function.set_heap_facts(
            self.expr,
            HeapFacts { kinds: before.kinds & self.facts.kinds, proved, writes, ..self.facts },
        );
        let after = function.heap_facts(self.expr);
        self.old_value.into_iter().for_each(|ty| function.set_old_type(self.expr, ty));
        HeapFacts { regions: before.regions, writes: before.writes, ..after } != before || after.target.is_some()
    }

    /// The finding for code that runs only during the top level. `self` holds until the top level is over, and
    /// `lasting` also after what it throws has escaped.
    pub fn with_lasting(mut self, lasting: Self, code: &Function) -> Self {
        if matches!(code[self.expr], Expr::Class(_)) {
            return lasting;
        }
        for flag in [Proved::NOT_ENUMERATED, Proved::PROTOTYPE_UNOBSERVED] {
            self.facts.proved.set(flag, lasting.facts.proved.contains(flag));
        }
        self
    }
}

pub fn findings(heap: &mut Heap<'_>, writes: &WriteSums, id: FuncId) -> Vec<Finding> {
    let model = EffectModel::new(heap.program, heap.facts, id);
    let contexts = heap.functions[id].as_ref().map(|state| state.contexts.clone()).unwrap_or_default();
    let unguarded = IdVec::filled(None, model.function.expr_count());
    let mut reader = Reader { heap, model, code: model.function, contexts, unguarded };
    model.facts.bindings.census(id).outline.exprs.iter().filter_map(|&site| reader.finding(site, writes)).collect()
}

/// Whether `expr` may run code, but cannot suspend as `await` and `yield` do.
fn runs_without_suspending(expr: &Expr) -> bool {
    match expr {
        Expr::Name(name) => name.symbol().is_none(),
        Expr::Call(_) | Expr::New(_) | Expr::Member(_) | Expr::Chain(_) | Expr::Template(_) => true,
        Expr::Unary(..) | Expr::Binary(..) | Expr::Assign { .. } | Expr::Update { .. } => true,
        _ => false,
    }
}

struct Reader<'r, 'a> {
    heap: &'r mut Heap<'a>,
    model: EffectModel<'a>,
    code: &'a Function,
    contexts: Vec<ContextId>,
    /// For each load that is [`Proved::UNGUARDED`], its root.
    unguarded: IdVec<ExprId, Option<Option<SymbolId>>>,
}

impl Reader<'_, '_> {
    fn merged(&self, node_in: impl Fn(&Context) -> Option<Node>) -> Values {
        let nodes = self.contexts.iter().filter_map(|&context| node_in(&self.heap.contexts[context]));
        Values::union(nodes.map(|node| &self.heap.nodes[node].values))
    }

    fn values(&self, expr: ExprId) -> Values {
        self.merged(|context| context.exprs[expr])
    }

    fn found(&self, expr: ExprId) -> Values {
        self.merged(|context| context.found.get(&expr).copied())
    }

    /// Whether there are objects among the values, and all are the file's own and have not escaped.
    fn are_own(&self, values: &Values) -> bool {
        !values.objects.is_empty() && values.objects.iter().all(|&object| self.heap.is_own(object))
    }

    /// Like `are_own`, and outside code cannot give the objects accessors either.
    fn are_known(&self, values: &Values) -> bool {
        self.are_own(values) && !values.objects.iter().any(|&object| self.may_gain_accessors(object))
    }

    fn may_gain_accessors(&self, object: ObjectId) -> bool {
        self.heap.is_marked(object, Marks::PUBLISHED) && !self.model.facts.assumptions.sealed_classes
    }

    fn are_non_escaping(&self, values: &Values) -> bool {
        self.are_known(values) && !values.objects.iter().any(|&object| self.heap.is_marked(object, Marks::PUBLISHED))
    }

    /// The shape of the only value.
    fn only(&self, values: &Values) -> Option<Shape> {
        values.only_object().filter(|_| self.are_known(values)).map(|only| self.heap.objects[only].shape)
    }

    fn only_function(&self, values: &Values) -> Option<FuncId> {
        let only = values.only_object().filter(|_| self.are_own(values))?;
        if let Shape::Function(function) = self.heap.objects[only].shape { Some(function) } else { None }
    }

    fn finding(&mut self, Site { expr, role, .. }: Site, writes: &WriteSums) -> Option<Finding> {
        let code = self.code;
        if matches!(code[expr], Expr::Literal(_) | Expr::Spread(_) | Expr::Hole) {
            return None;
        }
        // Code that never runs has no values, and nothing is said of it.
        let values = self.values(expr);
        let ty = self.heap.type_of_values(&values);
        let kinds = if ty.is_never() { Kinds::ANY } else { ty.kinds() };
        let mut facts = HeapFacts { kinds, proved: self.of_values(&values), ..HeapFacts::default() };
        if let Some((proved, getter)) = code[expr].member().and_then(|member| self.of_access(expr, member)) {
            (facts.proved, facts.target) = (facts.proved | proved, getter);
        }
        match &code[expr] {
            Expr::This { .. } => facts.kinds |= self.heap.type_of_values(&self.all_receivers()).kinds(),
            Expr::Member(member) if facts.proved.contains(Proved::PLAIN) => {
                self.unguarded[expr] = self.root_of(member).filter(|_| !ty.is_never());
                facts.proved.set(Proved::UNGUARDED, self.unguarded[expr].is_some());
                facts.root = self.unguarded[expr].flatten();
            }
            Expr::Call(call) => {
                facts.target = match call.callee {
                    Callee::Value(callee) => self.only_function(&self.values(callee)),
                    Callee::Method(_) if facts.proved.contains(Proved::PLAIN) => self.only_function(&self.found(expr)),
                    _ => None,
                };
                facts.proved.set(Proved::ASSIGNABLE, self.defines_as_a_store_would(expr, call));
                facts
                    .proved
                    .set(Proved::STORES_SUCCEED, facts.target.is_some_and(|callee| self.stores_succeed(expr, callee)));
                facts.proved.set(Proved::FORWARDS, self.forwards(expr, call));
                facts.proved.set(Proved::NO_UNDEFINED_VALUE, self.is_on_map_without_undefined(expr));
                let method = self.found(expr).only_object().map(|method| self.heap.objects[method].shape);
                facts.proved.set(
                    Proved::APPLIES,
                    method == Some(Shape::Builtin(const { Builtin::at("Function.prototype.apply") })),
                );
            }
            Expr::New(new) => {
                facts.target = self.record_constructor(new, &values);
                facts.proved.set(Proved::REPEATABLE, facts.target.is_some() && self.keeps_prototype(new));
            }
            &Expr::Binary(BinaryOp::Instanceof, left, right) => {
                facts.proved.set(Proved::PLAIN, self.is_plain_instanceof(&self.values(left), &self.values(right)))
            }
            _ => {}
        }
        facts.regions = code[expr].member().map_or(u16::MAX, |member| self.regions(&self.values(member.object)));
        let is_update =
            matches!(code[expr], Expr::Assign { .. } | Expr::Update { .. }) && code[expr].member().is_some();
        let old_value = is_update.then(|| self.heap.type_of_values(&self.found(expr))).filter(|ty| !ty.is_never());
        Some(Finding {
            expr,
            facts,
            old_value,
            writes: runs_without_suspending(&code[expr]).then(|| writes.of(self.heap, &self.contexts, expr)),
            unfollowed: self
                .unfollowed(expr, facts)
                .map_or(Effect::empty(), |class| class.and_writing() & Effect::WRITES_HEAP),
            constant: self.constant(&values, role),
        })
    }

    fn unfollowed(&self, expr: ExprId, facts: HeapFacts) -> Option<Effect> {
        let member = self.code[expr].member()?;
        let is_lost = self.code.is_proved(expr, Proved::PLAIN)
            && !facts.proved.contains(Proved::PLAIN)
            && !self.values(member.object).objects.is_empty();
        is_lost.then(|| self.model.alias_class(expr, member.key).in_all_regions())
    }

    fn constant(&self, values: &Values, role: Role) -> Option<Value> {
        if role == Role::Test {
            let may_be = |truthy| values.items().any(|item| self.heap.narrow(TestId::truthy(truthy), item).is_some());
            return (may_be(true) != may_be(false)).then(|| may_be(true).into());
        }
        match values.constants[..] {
            [only] if values.primitives.is_empty() && values.objects.is_empty() => {
                self.heap.constants.value(only).cloned()
            }
            _ => None,
        }
    }

    fn of_values(&self, values: &Values) -> Proved {
        if !self.are_non_escaping(values) {
            return Proved::empty();
        }
        let heap = &*self.heap;
        let has_none = |object: ObjectId, field: Field| {
            let has_holes = |elements: &Slot| heap.nodes[elements.values].primitives.contains(HOLE);
            matches!(heap.objects[object].shape, Shape::Array(_))
                && !heap.slots.get(&(object, field)).is_some_and(has_holes)
        };
        let is_dense = values.objects.iter().all(|&object| has_none(object, Field::Element));
        let is_unlisted = |&object: &ObjectId| {
            matches!(heap.objects[object].shape, Shape::Plain | Shape::Instance)
                && !heap.is_marked(object, Marks::LISTED | Marks::INHERITED | Marks::LOCKED)
        };
        let mut proved = Proved::NON_ESCAPING;
        proved.set(Proved::DENSE, is_dense);
        proved.set(Proved::FULL, is_dense && values.objects.iter().all(|&object| has_none(object, Field::Key)));
        proved.set(Proved::NOT_ENUMERATED, values.objects.iter().all(is_unlisted));
        proved.set(
            Proved::PROTOTYPE_UNOBSERVED,
            !values.objects.iter().any(|&object| heap.is_marked(object, Marks::PROTOTYPE_OBSERVED | Marks::INHERITED)),
        );
        for (flag, shape) in
            [(Proved::MAP, Shape::Map), (Proved::SET, Shape::Set), (Proved::TYPED_ARRAY, Shape::TypedArray)]
        {
            proved.set(flag, values.objects.iter().all(|&object| heap.objects[object].shape == shape));
        }
        proved
    }

    fn is_on_map_without_undefined(&self, call: ExprId) -> bool {
        let (heap, Some(member)) = (&*self.heap, self.code[call].member()) else { return false };
        let may_be_undefined = |values: &Slot| heap.type_of(values.values).may_be(Kinds::UNDEFINED);
        matches!(member.key, Key::Name(name) if &heap.program.atoms[name] == "has") && {
            let maps = self.values(member.object);
            self.of_values(&maps).contains(Proved::MAP)
                && !maps.objects.iter().any(|&map| heap.slots.get(&(map, Field::Element)).is_some_and(may_be_undefined))
        }
    }

    fn regions(&self, values: &Values) -> u16 {
        let chain = |&object: &ObjectId| std::iter::successors(Some(object), |&it| self.heap.objects[it].prototype);
        let regions = || values.objects.iter().flat_map(chain).fold(0, |all, holder| all | region_of(holder));
        if self.are_known(values) { regions() } else { u16::MAX }
    }

    fn all_receivers(&self) -> Values {
        let owner = self.model.facts.bindings.receiver_owner(self.model.program, self.model.id);
        let mut values = self.heap.functions[owner]
            .as_ref()
            .map(|state| self.heap.nodes[state.this].values.clone())
            .unwrap_or_default();
        if !self.model.program.functions[owner].is(FunctionFlags::STRICT)
            && !self.heap.type_of_values(&values).is(Kinds::ANY_OBJECT)
        {
            values.objects.push(self.heap.outside);
        }
        values
    }

    /// The variable at the root of a load, or `Some(None)` for `this`. `None` unless the load sees every object that
    /// the root ever holds, so that no guard has narrowed it.
    fn root_of(&self, member: &Member) -> Option<Option<SymbolId>> {
        // A load at an unknown index sees every element.
        let is_any_index = |key: ExprId| {
            let (keys, objects) = (self.values(key), self.values(member.object).objects);
            let is_list = |&it: &ObjectId| matches!(self.heap.objects[it].shape, Shape::Array(_) | Shape::TypedArray);
            keys.primitives.intersects(Kinds::NUMBER) && objects.iter().all(is_list)
        };
        if matches!(member.key, Key::Computed(key) if self.code[key].literal().is_none() && !is_any_index(key)) {
            return None;
        }
        let (root, all) = match self.code[member.object] {
            Expr::This { .. } => (None, self.all_receivers()),
            Expr::Name(Name::Local(Local { symbol, .. })) => {
                let own = self.merged(|context| context.variables.get(&symbol).copied());
                (Some(symbol), Values::union([&own, &self.heap.nodes[Heap::shared_variable(symbol)].values]))
            }
            _ => return self.unguarded[member.object],
        };
        let met = self.values(member.object);
        all.objects.iter().all(|object| met.objects.binary_search(object).is_ok()).then_some(root)
    }

    fn keeps_prototype(&self, new: &New) -> bool {
        let (heap, Some(callee)) = (&*self.heap, self.values(new.callee).only_object()) else { return false };
        let holds_one =
            |slot: &Slot| heap.nodes[slot.values].only_object().is_some_and(|it| heap.is_marked(it, Marks::UNIQUE));
        matches!(heap.objects[callee].shape, Shape::Class(_))
            || heap
                .slots
                .get(&(callee, Field::Name(Atom::PROTOTYPE)))
                .is_some_and(|slot| !slot.mutated || holds_one(slot))
    }

    fn record_constructor(&self, new: &New, made: &Values) -> Option<FuncId> {
        match self.only(&self.values(new.callee))? {
            Shape::Class(class) => {
                let info = &self.heap.classes.all[class];
                let is_listed =
                    made.objects.iter().any(|&it| self.heap.is_marked(it, Marks::LISTED | Marks::INHERITED));
                let is_unseen = !is_listed && made.objects.iter().all(|&it| self.heap.is_private(it));
                info.constructor.filter(|_| info.is_record && (info.stores_in_order || is_unseen))
            }
            Shape::Function(function) => self.heap.makes_records(function, made).then_some(function),
            _ => None,
        }
    }

    fn is_plain_instanceof(&mut self, left: &Values, right: &Values) -> bool {
        let has_prototype = match (self.only(right), right.only_object()) {
            (Some(Shape::Class(_)), _) => true,
            (Some(Shape::Function(_)), Some(function)) => self
                .heap
                .slots
                .get(&(function, Field::Name(Atom::PROTOTYPE)))
                .is_some_and(|slot| self.heap.type_of(slot.values).is(Kinds::OBJECT) && slot.definite),
            _ => false,
        };
        has_prototype && (left.objects.is_empty() || self.are_known(left))
    }

    fn defines_as_a_store_would(&mut self, expr: ExprId, call: &Call) -> bool {
        let Some((object, key)) = defined_by(self.model, call) else { return false };
        let objects = self.values(object);
        self.heap.assignable_at_startup.contains(&(self.model.id, expr)) || self.heap.is_assignable(&objects, key)
    }

    /// Whether no store that `callee` makes for `call` can fail. This is worked out only where it decides whether a
    /// small callee can be inlined between strict and sloppy code.
    fn stores_succeed(&mut self, call: ExprId, callee: FuncId) -> bool {
        let model = EffectModel::new(self.model.program, self.model.facts, callee);
        let (code, census) = (model.function, model.facts.bindings.census(callee));
        if code.is(FunctionFlags::STRICT) == self.code.is(FunctionFlags::STRICT) || census.size > LARGEST_COPIED {
            return false;
        }
        let reached =
            self.contexts.iter().filter_map(|&caller| self.heap.contexts[caller].reached.get(&call)).flatten();
        let contexts: Vec<_> = reached.copied().filter(|&it| self.heap.contexts[it].function == callee).collect();
        // The callee's own callees may yet be inlined in it, with their stores.
        if contexts.iter().any(|&it| !self.heap.contexts[it].callees.is_empty()) {
            return false;
        }
        let is_name = |target: &Target| matches!(target, Target::Name(_));
        let stores_by_loop =
            |stmt: &Stmt| matches!(stmt, Stmt::ForEach(each) if each.declares.is_none() && !is_name(&each.target));
        let mut reader = Reader { heap: self.heap, model, code, contexts, unguarded: IdVec::default() };
        let succeeds = |site: &Site| match &code[site.expr] {
            Expr::Assign { target: Target::Array(_) | Target::Object(_), .. } => false,
            Expr::Delete(_) | Expr::DeleteChain(_) => false,
            store @ (Expr::Assign { .. } | Expr::Update { .. }) => {
                store.member().is_none_or(|member| reader.of_access(site.expr, member).is_some())
            }
            _ => true,
        };
        !shape::any_stmt(code, code.body, &stores_by_loop) && census.outline.exprs.iter().all(succeeds)
    }

    fn forwards(&self, expr: ExprId, call: &Call) -> bool {
        let Callee::Method(Member { object, key: Key::Name(name) }) = call.callee else { return false };
        let name = &self.model.program.atoms[name];
        let standard = Builtin::FUNCTION_PROTOTYPE.member(name).filter(|_| matches!(name, "call" | "apply"));
        let method = self.found(expr).only_object().map(|method| self.heap.objects[method].shape);
        let ignores_receiver = |&callee: &ObjectId| match self.heap.objects[callee].shape {
            Shape::Function(id) => !self.model.facts.bindings.uses_receiver(self.model.program, id),
            _ => false,
        };
        standard.is_some_and(|standard| method == Some(Shape::Builtin(standard))) && {
            let callees = self.values(object);
            self.are_non_escaping(&callees)
                && self.heap.type_of_values(&callees).is(Kinds::FUNCTION | Kinds::NULLISH)
                && callees.objects.iter().all(ignores_receiver)
        }
    }

    /// The fields that a key may name.
    fn fields(&mut self, key: Key) -> Option<Vec<Field>> {
        let Key::Computed(key) = key else { return Some(vec![self.heap.field_of(key)]) };
        if let Some(number @ Value::Number(_)) = self.code[key].literal() {
            return Some(vec![index_field(number)]);
        }
        let fields = self.values(key).items().flat_map(|item| self.heap.fields_for(item)).collect::<Vec<_>>();
        let mut fields: Vec<Field> =
            fields.into_iter().map(|field| if let Field::Index(_) = field { Field::Element } else { field }).collect();
        fields.dedup();
        (!fields.is_empty() && !fields.contains(&Field::Any)).then_some(fields)
    }

    /// What is proved of an access, and the one getter that it runs.
    fn of_access(&mut self, expr: ExprId, member: &Member) -> Option<(Proved, Option<FuncId>)> {
        let receivers = self.values(member.object);
        let are_objects = self.heap.type_of_values(&receivers).is(Kinds::ANY_OBJECT | Kinds::NULLISH);
        if !self.are_own(&receivers) || !are_objects || matches!(self.code[member.object], Expr::Super) {
            return None;
        }
        let fields = self.fields(member.key)?;
        let stores = matches!(self.code[expr], Expr::Assign { .. } | Expr::Update { .. });
        let (mut is_constant, mut getters) = (!stores, Vec::new());
        for (&object, &field) in
            receivers.objects.iter().flat_map(|object| fields.iter().map(move |field| (object, field)))
        {
            if self.may_gain_accessors(object) && self.heap.holds_data(object, field) {
                return None;
            }
            let shape = self.heap.objects[object].shape;
            let is_collection = matches!(
                shape,
                Shape::Array(_)
                    | Shape::TypedArray
                    | Shape::Map
                    | Shape::Set
                    | Shape::WeakMap
                    | Shape::WeakSet
                    | Shape::Iterator
            );
            if is_collection && matches!((&self.code[expr], field), (Expr::Call(_), Field::Name(_))) {
                // Had the method not been a standard one, the object would have escaped.
                getters.push(None);
                continue;
            }
            if matches!(field, Field::Private(name) if !self.heap.shares_private_name(self.model.id, name, object)) {
                return None;
            }
            let lookup = self.heap.lookup(object, None, field).filter(|lookup| !lookup.is_uncertain)?;
            let converts = shape == Shape::TypedArray
                && !self.heap.type_of_values(&self.values(expr)).is(Kinds::NUMBER | Kinds::NULLISH);
            let is_method = matches!(field, Field::Private(_)) && lookup.slots.len() > 1;
            if stores
                && (!lookup.takes_stores()
                    || converts
                    || is_method
                    || (is_collection && matches!(field, Field::Name(_))))
            {
                return None;
            }
            is_constant &=
                !lookup.slots.is_empty() && lookup.standard.is_none() && lookup.slots.iter().all(|slot| !slot.mutated);
            let is_shadowed =
                lookup.slots.iter().any(|slot| slot.mutated || !self.heap.type_of(slot.values).is_never());
            getters.push(if lookup.has_accessor() {
                Some(lookup.slots.last()?.getter.filter(|_| !is_shadowed)?)
            } else {
                None
            });
        }
        match getters.iter().all(|getter| *getter == getters[0]).then_some(getters[0])? {
            Some(getter)
                if matches!(self.code[expr], Expr::Member(Member { key: Key::Name(_) | Key::Private(_), .. })) =>
            {
                Some((Proved::empty(), self.only_function(&self.heap.nodes[self.heap.objects[getter].node])))
            }
            Some(_) => None,
            None => Some((if is_constant { Proved::PLAIN | Proved::CONSTANT } else { Proved::PLAIN }, None)),
        }
    }
}
