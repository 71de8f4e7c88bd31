//! What each call of a method, `new` and `instanceof` finds through a prototype, for `devirtualization`.
//!
//! Like the [summary](super::summary) that it is part of, this describes the tree as it was analysed.

use burnish_ir::*;
use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::graph::*;
use crate::builtins::Builtin;
use crate::scopes::{Role, Site};

define_id! {
    /// The ids of the classes that inherit from one prototype are consecutive.
    pub InstanceClassId;
}

#[derive(Default)]
pub struct Dispatches {
    pub sites: Vec<Dispatch>,
    pub classes: IdVec<InstanceClassId, InstanceClass>,
    /// The expressions that run each function, if nothing else can.
    pub runs: FxHashMap<FuncId, Vec<(FuncId, ExprId)>>,
    /// The expressions that would be sites if their calls were written out.
    pub implicit_calls: IndexMap<(FuncId, ExprId), ImplicitCall>,
}

#[derive(Clone, Copy)]
pub enum ImplicitCall {
    /// A compound assignment or an update, whose value is not used, runs a getter and a setter.
    Accessors,
    /// This operand of a template or of `String` is an object or nullish, and the conversion of such an object only runs a
    /// `toString` that gives a string.
    ToString,
}

pub struct Dispatch {
    pub function: FuncId,
    pub site: Site,
    pub form: DispatchKind,
}

pub enum DispatchKind {
    /// A method call or an accessor that always runs this function, on an object if it does not fail.
    Direct(FuncId),
    /// A method call that runs this function by the promise of `whole-program`, and so cannot fail to find it.
    Named(FuncId),
    /// `function.call(object, …)`.
    Forwarded(FuncId),
    /// Like `Direct`, but with a function for each class of receiver, sorted by class.
    Virtual(Vec<(InstanceClassId, FuncId)>),
    /// A load that runs a getter on each of these classes, and is plain on all else that it is given.
    Mixed(Vec<(InstanceClassId, FuncId)>),
    New(InstanceClassId),
    /// An `instanceof` that is true of just these classes, and false of all else that it is given.
    Instanceof(Vec<InstanceClassId>),
}

/// All that `new` makes of one class, or of one function with one prototype.
pub struct InstanceClass {
    pub maker: Constructor,
    /// The sites that make its instances or depend on their prototypes, as indices into [`Dispatches::sites`]. `None`
    /// if other code does too.
    pub sites: Option<Vec<usize>>,
    /// The constants that code reads from its prototypes.
    pub defaults: Vec<(Atom, Value)>,
    pub has_one_instance: bool,
}

pub enum Constructor {
    Function(FuncId),
    /// A class and its ancestors, each an expression of a function.
    Class(Vec<(FuncId, ExprId)>),
}

/// What a look-up by name finds in an object of the file's own.
#[derive(Clone, PartialEq)]
enum Resolved {
    /// An own property, or one that none of the file's prototypes supplies. Has the function, if that is the only
    /// value.
    Own(Option<FuncId>),
    Method(FuncId),
    /// An accessor, with its getter and its setter.
    Accessor(Option<FuncId>, Option<FuncId>),
    Default(Value),
    /// Other inherited data, which a store would shadow.
    Inherited,
    Unknown,
}

struct Reader<'r, 'a> {
    heap: &'r Heap<'a>,
    found: Dispatches,
    class_of: FxHashMap<ObjectId, InstanceClassId>,
}

impl Heap<'_> {
    pub fn dispatches(&self, functions: &[FuncId]) -> Dispatches {
        let mut reader = Reader { heap: self, found: Dispatches::default(), class_of: FxHashMap::default() };
        reader.list_classes();
        for &id in functions.iter().filter(|&&id| self.functions[id].as_ref().is_some_and(|it| !it.contexts.is_empty()))
        {
            self.facts.bindings.census(id).outline.exprs.iter().for_each(|&site| reader.visit(id, site));
        }
        let mut runs: FxHashMap<FuncId, Option<Vec<_>>> = FxHashMap::default();
        for &(callee, cause) in &self.runs {
            let sites = runs.entry(callee).or_insert_with(|| Some(Vec::new()));
            match (sites.as_mut(), self.causes[cause]) {
                (Some(sites), Cause::Code(caller, Subject::Expr(expr))) => {
                    sites.push((self.contexts[caller].function, expr))
                }
                _ => *sites = None,
            }
        }
        reader.found.runs = runs.into_iter().filter_map(|(id, sites)| Some((id, sites?))).collect();
        reader.found
    }

    fn private_function(&self, values: &Values) -> Option<FuncId> {
        let object = values.only_object().filter(|&only| self.is_private(only))?;
        if let Shape::Function(function) = self.objects[object].shape { Some(function) } else { None }
    }

    fn resolve(&self, object: ObjectId, field: Field) -> Resolved {
        let is_used = |slot: &Slot| {
            slot.definite
                || slot.is_accessor()
                || slot.may_be_read_only
                || self.nodes[slot.values].items().next().is_some()
        };
        let slot_of = |holder: ObjectId| self.slots.get(&(holder, field)).filter(|slot| is_used(slot));
        let (own, inherited) = (slot_of(object), self.chain(object).skip(1).find_map(slot_of));
        let function = |slot: &Slot| self.private_function(&self.nodes[slot.values]);
        let (slot, is_own) = match (own, inherited) {
            _ if !self.is_private(object) => return Resolved::Unknown,
            (Some(own), _) if own.definite => (own, true),
            (_, None) => return Resolved::Own(None),
            (_, Some(inherited)) => (inherited, false),
        };
        let is_shadowed = !is_own && own.is_some();
        let code = |accessor: Option<ObjectId>| self.private_function(&self.nodes[self.objects[accessor?].node]);
        match (code(slot.getter), code(slot.setter)) {
            // A store with no setter fails, and is not followed here.
            (getter, setter)
                if getter.or(setter).is_some()
                    && slot.definite
                    && !is_shadowed
                    && self.nodes[slot.values].items().next().is_none() =>
            {
                Resolved::Accessor(getter, setter)
            }
            _ if slot.is_accessor() => Resolved::Unknown,
            _ if is_own => Resolved::Own(function(slot)),
            _ if slot.may_be_read_only || !slot.definite => Resolved::Unknown,
            _ if let Some(method) = function(slot).filter(|_| !is_shadowed) => Resolved::Method(method),
            _ => self.only_constant(&self.nodes[slot.values]).map_or(Resolved::Inherited, Resolved::Default),
        }
    }

    /// An instance with a `Symbol.toPrimitive` would have escaped.
    fn only_runs_to_string(&self, id: FuncId, expr: ExprId) -> bool {
        let (values, name) = (self.values_of(id, expr), self.program.atoms.find("toString"));
        let gives_string = |method: FuncId| {
            let mut contexts = self.functions[method].iter().flat_map(|state| &state.contexts);
            contexts.all(|&context| self.type_of(self.contexts[context].result).is(Kinds::STRING))
        };
        let has_method = |&object: &ObjectId| {
            self.objects[object].shape == Shape::Instance
                && matches!(name.map(|it| self.resolve(object, Field::Name(it))), Some(Resolved::Method(it)) if gives_string(it))
        };
        !values.objects.is_empty()
            && self.type_of_values(&values).is(Kinds::OBJECT | Kinds::NULLISH)
            && values.objects.iter().all(has_method)
    }

    /// Whether a load of the class tag runs no code, and finds no other field.
    fn can_ask_for_tag(&self, object: ObjectId) -> bool {
        self.is_private(object)
            && matches!(self.objects[object].shape, Shape::Plain | Shape::Instance)
            && !self.is_marked(object, Marks::DICTIONARY)
    }

    fn only_constant(&self, values: &Values) -> Option<Value> {
        let mut items = values.items();
        match (items.next()?, items.next()) {
            (Item::Constant(constant), None) => self.constants.value(constant).cloned(),
            (Item::Primitives(Kinds::UNDEFINED), None) => Some(Value::Undefined),
            (Item::Primitives(Kinds::NULL), None) => Some(Value::Null),
            (Item::Primitives(kinds @ (Kinds::TRUE | Kinds::FALSE)), None) => Some((kinds == Kinds::TRUE).into()),
            _ => None,
        }
    }
}

impl Reader<'_, '_> {
    fn list_classes(&mut self) {
        let heap = self.heap;
        let mut makers: Vec<_> = heap.instances.iter().collect();
        let lineage =
            |prototype: ObjectId| heap.chain(prototype).collect::<Vec<_>>().into_iter().rev().collect::<Vec<_>>();
        makers.sort_by_cached_key(|&(&(maker, prototype), _)| (lineage(prototype), maker));
        for (&(maker, prototype), instances) in makers {
            let is_private = |holder: ObjectId| {
                heap.is_private(holder)
                    && !heap.objects[holder].shape.is_standard()
                    && !heap.is_marked(holder, Marks::NULL_PROTOTYPE | Marks::LOCKED)
            };
            let is_plain = |&(_, instance): &(_, ObjectId)| {
                heap.is_private(instance)
                    && !heap.is_marked(instance, Marks::EXAMINED | Marks::INHERITED | Marks::HAS_ACCESSOR)
            };
            let can_be_literal = heap.chain(prototype).all(is_private) && instances.iter().all(is_plain);
            let class = self.found.classes.push(InstanceClass {
                maker: match heap.objects[maker].shape {
                    Shape::Class(class) => {
                        Constructor::Class(heap.ancestors(Some(class)).map(|it| heap.classes.all[it].site).collect())
                    }
                    Shape::Function(function) => Constructor::Function(function),
                    _ => unreachable!("nothing else has instances"),
                },
                sites: can_be_literal.then(Vec::new),
                defaults: Vec::new(),
                has_one_instance: matches!(instances[..], [(_, only)] if heap.is_marked(only, Marks::UNIQUE)),
            });
            self.class_of.extend(instances.iter().map(|&(_, instance)| (instance, class)));
        }
    }

    /// Lists `site` if it has a form. `dependants` need their prototypes unless the site is rewritten, so without a
    /// form their classes lose their lists of sites.
    fn add(
        &mut self,
        function: FuncId,
        site: Site,
        form: Option<DispatchKind>,
        dependants: impl Iterator<Item = ObjectId>,
    ) {
        let position = form.as_ref().map(|_| self.found.sites.len());
        self.found.sites.extend(form.map(|form| Dispatch { function, site, form }));
        for class in dependants.filter_map(|object| self.class_of.get(&object)) {
            let sites = &mut self.found.classes[*class].sites;
            match (sites.as_mut(), position) {
                (Some(sites), Some(position)) => sites.push(position),
                _ => *sites = None,
            }
        }
    }

    fn visit(&mut self, id: FuncId, site: Site) {
        let (heap, code) = (self.heap, &self.heap.program.functions[id]);
        match code[site.expr] {
            Expr::New(ref new) => {
                let (made, callees) = (heap.values_of(id, site.expr), heap.values_of(id, new.callee));
                let mut classes = made.objects.iter().map(|object| self.class_of.get(object).copied());
                let class = classes.next().flatten().filter(|&first| classes.all(|other| other == Some(first)));
                let form = class.filter(|_| callees.only_object().is_some()).map(DispatchKind::New);
                self.add(id, site, form, made.objects.into_iter());
            }
            Expr::Template(ref template) => {
                let converted = template.substitutions.iter().filter(|&&it| heap.only_runs_to_string(id, it));
                self.found.implicit_calls.extend(converted.map(|&it| ((id, it), ImplicitCall::ToString)));
            }
            Expr::Call(ref call) if let (Callee::Value(callee), &[operand]) = (&call.callee, &call.args[..]) => {
                let callee = heap.values_of(id, *callee).only_object().map(|it| heap.objects[it].shape);
                if callee == Some(Shape::Builtin(const { Builtin::at("String") }))
                    && !shape::has_spread(code, &call.args)
                    && heap.only_runs_to_string(id, operand)
                {
                    self.found.implicit_calls.insert((id, operand), ImplicitCall::ToString);
                }
            }
            Expr::Binary(BinaryOp::Instanceof, left, right) => self.visit_instanceof(id, site, left, right),
            ref other if let Some(&Member { object, key: Key::Name(name) }) = other.member() => {
                self.visit_access(id, site, object, name)
            }
            _ => {}
        }
    }

    fn visit_instanceof(&mut self, id: FuncId, site: Site, left: ExprId, right: ExprId) {
        let (heap, tested) = (self.heap, self.heap.values_of(id, left));
        let slot =
            heap.values_of(id, right).only_object().and_then(|it| heap.slots.get(&(it, Field::Name(Atom::PROTOTYPE))));
        let prototype = slot.filter(|slot| slot.definite).and_then(|slot| heap.nodes[slot.values].only_object());
        let is_plain = heap.program.functions[id].is_proved(site.expr, Proved::PLAIN);
        let Some(prototype) =
            prototype.filter(|&it| is_plain && heap.is_private(it) && heap.is_marked(it, Marks::UNIQUE))
        else {
            return self.add(id, site, None, tested.objects.into_iter());
        };
        let descendants =
            || tested.objects.iter().copied().filter(|&it| heap.chain(it).skip(1).any(|holder| holder == prototype));
        let classes: Option<Vec<_>> = descendants().map(|descendant| self.class_of.get(&descendant).copied()).collect();
        let form = classes
            .filter(|classes| !classes.is_empty() && tested.objects.iter().all(|&it| heap.can_ask_for_tag(it)))
            .map(DispatchKind::Instanceof);
        self.add(id, site, form, descendants());
    }

    fn visit_access(&mut self, id: FuncId, site: Site, object: ExprId, name: Atom) {
        let (heap, code, field) = (self.heap, &self.heap.program.functions[id], self.heap.field_named(name));
        let (receivers, expr) = (heap.values_of(id, object), &code[site.expr]);
        if let Some(form) = self.forwarded(id, site.expr, &receivers) {
            return self.add(id, site, Some(form), std::iter::empty());
        }
        if let Expr::Super = code[object] {
            let home =
                heap.functions[heap.facts.bindings.receiver_owner(heap.program, id)].as_ref().and_then(|it| it.home);
            let form = match (expr, home.map(|home| heap.resolve(home, field))) {
                (Expr::Call(_), Some(Resolved::Method(callee) | Resolved::Own(Some(callee)))) => {
                    Some(DispatchKind::Direct(callee))
                }
                (Expr::Member(_), Some(Resolved::Accessor(Some(callee), _))) => Some(DispatchKind::Direct(callee)),
                _ => None,
            };
            // Where the look-up starts does not depend on the receiver.
            return self.add(id, site, form, std::iter::empty());
        }
        // A store on `null` fails only after its value has been evaluated.
        let is_simple_store = site.role == Role::Unused && !code.type_of(object).may_be(Kinds::NULLISH);
        let is_compound = matches!(expr, Expr::Assign { op: AssignOp::Binary(_), .. } | Expr::Update { .. });
        let (mut targets, mut dependants) = (Vec::new(), Vec::new());
        for &receiver in &receivers.objects {
            let has_chain = matches!(
                heap.objects[receiver].shape,
                Shape::Plain | Shape::Instance | Shape::Class(_) | Shape::Function(_)
            );
            let resolved = if has_chain { heap.resolve(receiver, field) } else { Resolved::Unknown };
            targets.push(match (expr, &resolved) {
                (Expr::Call(_), &(Resolved::Method(callee) | Resolved::Own(Some(callee)))) => Some(callee),
                (Expr::Member(_), &Resolved::Accessor(getter, _)) => getter,
                (Expr::Assign { op: AssignOp::Plain, .. }, &Resolved::Accessor(_, setter)) if is_simple_store => setter,
                _ => None,
            });
            let only_looks = match expr {
                Expr::Member(_) => site.role == Role::Unused,
                other => matches!(other, Expr::Assign { op: AssignOp::Plain, .. }),
            };
            if matches!(resolved, Resolved::Accessor(Some(_), Some(_))) && is_compound && site.role == Role::Unused {
                self.found.implicit_calls.insert((id, site.expr), ImplicitCall::Accessors);
            }
            match resolved {
                Resolved::Own(_) => {}
                Resolved::Method(_) | Resolved::Default(_) | Resolved::Inherited if only_looks => {}
                Resolved::Default(value) if let Some(&class) = self.class_of.get(&receiver) => {
                    let defaults = &mut self.found.classes[class].defaults;
                    defaults.extend(defaults.iter().all(|entry| entry.0 != name).then_some((name, value)));
                }
                _ => dependants.push(receiver),
            }
        }
        let are_objects = heap.type_of_values(&receivers).is(Kinds::ANY_OBJECT | Kinds::NULLISH);
        let form = match targets.iter().copied().collect::<Option<Vec<FuncId>>>() {
            _ if !are_objects || targets.iter().all(Option::is_none) => None,
            Some(all) => self.form_of(&receivers, &all),
            None => self.mixed_form(&receivers, &targets, field).filter(|_| matches!(expr, Expr::Member(_))),
        };
        self.add(id, site, form, dependants.into_iter());
    }

    fn mixed_form(&self, receivers: &Values, getters: &[Option<FuncId>], field: Field) -> Option<DispatchKind> {
        let (mut cases, mut plain) = (Vec::new(), Vec::new());
        for (&receiver, getter) in receivers.objects.iter().zip(getters) {
            let class = self.class_of.get(&receiver).copied();
            match *getter {
                Some(getter) => cases.push((class?, getter)),
                None if !self.heap.can_ask_for_tag(receiver) => return None,
                None => plain.push(matches!(self.heap.resolve(receiver, field), Resolved::Own(_)).then_some(class)?),
            }
        }
        cases.sort_unstable();
        cases.dedup();
        let are_told_apart = cases.windows(2).all(|pair| pair[0].0 != pair[1].0)
            && cases.iter().all(|case| !plain.contains(&Some(case.0)));
        are_told_apart.then_some(DispatchKind::Mixed(cases))
    }

    fn form_of(&self, receivers: &Values, targets: &[FuncId]) -> Option<DispatchKind> {
        if targets.iter().all(|&target| target == targets[0]) {
            return Some(DispatchKind::Direct(targets[0]));
        }
        let case = |(receiver, &target): (&ObjectId, &FuncId)| Some((*self.class_of.get(receiver)?, target));
        let mut cases: Vec<_> = receivers.objects.iter().zip(targets).map(case).collect::<Option<_>>()?;
        cases.sort_unstable();
        cases.dedup();
        cases.windows(2).all(|pair| pair[0].0 != pair[1].0).then_some(DispatchKind::Virtual(cases))
    }

    fn forwarded(&self, id: FuncId, expr: ExprId, callees: &Values) -> Option<DispatchKind> {
        let (heap, callee) = (self.heap, self.heap.private_function(callees)?);
        let (_, _, args) = shape::method_call(&heap.program.functions[id], expr)?;
        let method = heap.objects[heap.found(id, expr).only_object()?].shape;
        let is_object = heap.program.functions[id].type_of(*args.first()?).is(Kinds::ANY_OBJECT);
        (method == Shape::Builtin(const { Builtin::at("Function.prototype.call") }) && is_object)
            .then_some(DispatchKind::Forwarded(callee))
    }
}
