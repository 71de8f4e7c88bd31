//! What the solved heap says of whole functions, classes and calls, for the passes that change those.
//!
//! The summary describes the tree as it was analysed. Only the passes that run before the next simplification may rely
//! on it.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contexts::ContextId;
use super::definitions::PlainReflection;
use super::dispatch::Dispatches;
use super::graph::*;
use super::records::RecordFamily;
use crate::builtins::Builtin;

/// How many spreads are followed back to the literals that they copy.
const MOST_SPREADS: usize = 16;

#[derive(Default)]
pub struct HeapSummary {
    /// The call sites of each function that is run only by calls with no other target. For a class's constructor, these
    /// are `new`s that make nothing else.
    pub callers: FxHashMap<FuncId, Vec<(FuncId, ExprId)>>,
    /// The operands of object spreads whose values all have just these keys, in this order.
    pub spreads: Vec<(FuncId, ExprId, Vec<Atom>)>,
    /// For each `f.apply(x, list)` where `f.call` is standard too: how many arguments any such `f` can read.
    pub applied_arities: FxHashMap<(FuncId, ExprId), u32>,
    /// The classes in whose instances, and those of their children, no code could notice another property.
    pub unenumerated_classes: Vec<(FuncId, ExprId)>,
    /// The methods and accessors of classes that no code looks for, each with its class.
    pub unused_methods: Vec<(FuncId, ExprId, FuncId)>,
    /// Each `new Array(length)` that is filled out of order, and whose holes no code can tell from `undefined`.
    pub unseen_holes: Vec<(FuncId, ExprId)>,
    /// This and the next two fields are empty unless asked for.
    pub reflection: Vec<(FuncId, ExprId, PlainReflection)>,
    pub dispatches: Dispatches,
    pub records: Vec<RecordFamily>,
}

impl Heap<'_> {
    fn merged(&self, id: FuncId, node_in: impl Fn(ContextId) -> Option<Node>) -> Values {
        let contexts = self.functions[id].iter().flat_map(|state| &state.contexts);
        Values::union(contexts.filter_map(|&context| node_in(context)).map(|node| &self.nodes[node].values))
    }

    pub(super) fn values_of(&self, id: FuncId, expr: ExprId) -> Values {
        self.merged(id, |context| self.contexts[context].exprs[expr])
    }

    /// Whether `object` has neither escaped nor been published.
    pub(super) fn is_private(&self, object: ObjectId) -> bool {
        !self.objects[object].escaped && !self.is_marked(object, Marks::PUBLISHED)
    }

    /// The names of the getters of the file's own objects.
    pub fn getter_names(&self) -> FxHashSet<Atom> {
        let getters = self.slots.iter().filter(|(_, slot)| slot.getter.is_some());
        getters.filter_map(|(&(_, field), _)| if let Field::Name(name) = field { Some(name) } else { None }).collect()
    }

    pub fn summary(&self, functions: &[FuncId]) -> HeapSummary {
        let mut summary = HeapSummary { callers: self.direct_callers(), ..HeapSummary::default() };
        if self.facts.finds_layouts {
            summary.reflection = self.plain_reflection(functions);
            (summary.dispatches, summary.records) = (self.dispatches(functions), self.record_families(functions));
        }
        for &id in functions {
            let code = &self.program.functions[id];
            for site in &self.facts.bindings.census(id).outline.exprs {
                match &code[site.expr] {
                    Expr::Object(properties) => {
                        for property in properties {
                            if let Property::Spread(source) = *property
                                && let Some(keys) = self.common_keys(&self.values_of(id, source))
                            {
                                summary.spreads.push((id, source, keys));
                            }
                        }
                    }
                    Expr::New(new) if new.args.len() == 1 && self.has_unseen_holes(&self.values_of(id, site.expr)) => {
                        summary.unseen_holes.push((id, site.expr))
                    }
                    Expr::Call(call) if call.args.len() == 2 => summary
                        .applied_arities
                        .extend(self.applied_arity(id, site.expr).map(|it| ((id, site.expr), it))),
                    Expr::Class(class) => self.look_at_class(id, site.expr, class, &mut summary),
                    _ => {}
                }
            }
        }
        summary
    }

    fn applied_arity(&self, id: FuncId, call: ExprId) -> Option<u32> {
        let (object, name, _) = shape::method_call(&self.program.functions[id], call)?;
        let method = (&self.program.atoms[name] == "apply").then(|| self.found(id, call))?.only_object()?;
        let (callees, key) = (self.values_of(id, object), self.program.atoms.find("call").map(Field::Name));
        let arity = |&callee: &ObjectId| {
            let Shape::Function(function) = self.objects[callee].shape else { return None };
            let has_own_call = |holder| key.is_some_and(|key| self.is_ever_present(holder, key));
            let function = &self.program.functions[function];
            let is_plain = self.is_private(callee) && !self.chain(callee).any(has_own_call);
            (is_plain && function.arguments.is_none() && function.rest.is_none())
                .then_some(function.params.len() as u32)
        };
        let is_standard = self.objects[method].shape
            == Shape::Builtin(const { Builtin::at("Function.prototype.apply") })
            && self.facts.trust.is_intact(Builtin::FUNCTION_PROTOTYPE, "call")
            && self.type_of_values(&callees).is(Kinds::FUNCTION);
        callees.objects.iter().map(arity).collect::<Option<Vec<_>>>()?.into_iter().max().filter(|_| is_standard)
    }

    fn is_ever_present(&self, object: ObjectId, field: Field) -> bool {
        let is_present = |slot: &Slot| slot.is_accessor() || self.nodes[slot.values].items().next().is_some();
        self.slots.get(&(object, field)).is_some_and(is_present)
    }

    fn has_unseen_holes(&self, values: &Values) -> bool {
        let has_them = |&array: &ObjectId| {
            let elements = self.slots.get(&(array, Field::Element));
            matches!(self.objects[array].shape, Shape::Array(_))
                && self.is_private(array)
                && !self.is_marked(array, Marks::EXAMINED)
                && elements.is_some_and(|slot| self.nodes[slot.values].primitives.contains(HOLE))
        };
        values.objects.iter().any(|&array| self.is_marked(array, Marks::SCATTERED))
            && values.objects.iter().all(has_them)
    }

    fn direct_callers(&self) -> FxHashMap<FuncId, Vec<(FuncId, ExprId)>> {
        let mut callers: FxHashMap<FuncId, Option<Vec<(FuncId, ExprId)>>> = FxHashMap::default();
        for &(callee, cause) in &self.runs {
            let site = match self.causes[cause] {
                Cause::Code(caller, Subject::Expr(expr)) => Some((self.contexts[caller].function, expr)),
                _ => None,
            };
            let sites = callers.entry(callee).or_insert_with(|| Some(Vec::new()));
            match (sites.as_mut(), site.filter(|&(caller, expr)| self.only_runs(caller, expr, callee))) {
                (Some(sites), Some(site)) => sites.push(site),
                _ => *sites = None,
            }
        }
        let finish = |(id, sites): (FuncId, Option<Vec<(FuncId, ExprId)>>)| {
            let is_private = self.functions[id].as_ref().is_some_and(|state| self.is_private(state.object));
            let mut sites = sites.filter(|_| is_private && !self.program.functions[id].is(FunctionFlags::ISOLATED))?;
            sites.sort_unstable();
            sites.dedup();
            Some((id, sites))
        };
        callers.into_iter().filter_map(finish).collect()
    }

    /// Whether `expr` is a plain call or a `new` whose only target is `callee`.
    fn only_runs(&self, caller: FuncId, expr: ExprId, callee: FuncId) -> bool {
        let (code, kind) = (&self.program.functions[caller], self.program.functions[callee].kind);
        let (found, constructs) = match &code[expr] {
            Expr::New(new) => (self.values_of(caller, new.callee), true),
            Expr::Call(call) => match call.callee {
                Callee::Value(value) => (self.values_of(caller, value), false),
                Callee::Method(Member { key: Key::Name(_) | Key::Private(_), .. }) => (self.found(caller, expr), false),
                _ => return false,
            },
            _ => return false,
        };
        match found.only_object().map(|only| self.objects[only].shape) {
            Some(Shape::Class(class)) => constructs && self.classes.all[class].constructor == Some(callee),
            Some(Shape::Function(function)) => {
                function == callee && !constructs && !matches!(kind, FunctionKind::Getter | FunctionKind::Setter)
            }
            _ => false,
        }
    }

    /// The functions that `call` may find, in all contexts.
    pub(super) fn found(&self, id: FuncId, call: ExprId) -> Values {
        self.merged(id, |context| self.contexts[context].found.get(&call).copied())
    }

    /// The properties of the literal that made an object.
    fn literal_of(&self, object: ObjectId) -> Option<(ContextId, &[Property])> {
        let Cause::Code(context, Subject::Expr(expr)) = self.causes[self.objects[object].made_by] else {
            return None;
        };
        let is_its_value = self.contexts[context].exprs[expr] == Some(self.objects[object].node);
        match &self.program.functions[self.contexts[context].function][expr] {
            Expr::Object(properties) if is_its_value && self.is_private(object) => Some((context, properties)),
            _ => None,
        }
    }

    /// The keys that all these objects have. A literal that starts with a spread has those of what it copies.
    fn common_keys(&self, values: &Values) -> Option<Vec<Atom>> {
        let (mut objects, mut keys, mut later) = (Vec::new(), None, Vec::new());
        let add = |objects: &mut Vec<ObjectId>, values: &Values| {
            objects.extend(values.objects.iter().filter(|object| !objects.contains(object)).collect::<Vec<_>>());
            values.items().count() == values.objects.len() && objects.len() <= MOST_SPREADS
        };
        if !add(&mut objects, values) {
            return None;
        }
        let mut next = 0;
        while let Some(&object) = objects.get(next) {
            let (context, properties) = self.literal_of(object)?;
            let name = |property: &Property| {
                if let Property::Value(Key::Name(name), _) = *property { Some(name) } else { None }
            };
            match properties {
                [Property::Spread(source), rest @ ..] => {
                    if !add(&mut objects, &self.nodes[self.contexts[context].exprs[*source]?]) {
                        return None;
                    }
                    later.extend(rest.iter().map(name).collect::<Option<Vec<_>>>()?);
                }
                _ => {
                    let own: Vec<Atom> = properties.iter().map(name).collect::<Option<_>>()?;
                    if *keys.get_or_insert_with(|| own.clone()) != own {
                        return None;
                    }
                }
            }
            next += 1;
        }
        let keys = keys?;
        let is_listed = |field: Field| matches!(field, Field::Name(name) if keys.contains(&name));
        let has_no_other = |&object: &ObjectId| {
            let is_as_made = |&field: &Field| {
                let slot = &self.slots[&(object, field)];
                !slot.may_be_special
                    && (field == Field::Any || is_listed(field) || self.nodes[slot.values].items().next().is_none())
            };
            self.objects[object].fields.iter().all(is_as_made)
        };
        (later.iter().all(|name| keys.contains(name)) && objects.iter().all(has_no_other)).then_some(keys)
    }

    fn look_at_class(&self, id: FuncId, expr: ExprId, definition: &Class, summary: &mut HeapSummary) {
        let only = self.values_of(id, expr).only_object().filter(|&only| self.is_private(only));
        let Some(Shape::Class(class)) = only.map(|only| self.objects[only].shape) else { return };
        let all = &self.classes.all;
        if definition.members.iter().any(|member| matches!(member.key(), Some(Key::Private(_)))) {
            let descends = |&other: &ClassId| self.ancestors(Some(other)).any(|it| it == class);
            let mut objects = all
                .ids()
                .filter(descends)
                .flat_map(|it| self.instances_of_class(it).chain([all[it].object, all[it].prototype]));
            let is_unlisted =
                objects.all(|object| self.is_private(object) && !self.is_marked(object, Marks::LISTED | Marks::LOCKED));
            summary.unenumerated_classes.extend(is_unlisted.then_some((id, expr)));
        }
        for member in &definition.members {
            let ClassMemberKind::Method(key @ Key::Name(name), method) = member.kind else { continue };
            if name == Atom::CONSTRUCTOR {
                continue;
            }
            let holder = if member.is_static { all[class].object } else { all[class].prototype };
            if self.is_unsought(holder, self.field_of(key)) {
                summary.unused_methods.push((id, expr, method));
            }
        }
    }

    fn is_unsought(&self, holder: ObjectId, field: Field) -> bool {
        self.slots.get(&(holder, field)).is_some_and(|slot| !slot.observed)
            && self.is_private(holder)
            && !self.is_marked(holder, Marks::LISTED)
            && !self.tested_keys.contains(&field)
    }
}
