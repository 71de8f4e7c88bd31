//! Classes: their members, and which fields every instance has before other code can get at it.
//!
//! A class and its parents and children escape together, since whoever has one of them can reach the others' methods.

use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::access::Lookup;
use super::calls::CallId;
use super::contexts::Context;
use super::graph::*;
use crate::effects::Members;
use crate::scopes::{PrologueStore, Traits};

/// A longer chain of classes is not modelled, since each look-up of a subclass's fields would go through all of it.
const MOST_ANCESTORS: usize = 24;

pub struct ClassInfo {
    pub site: ClassSite,
    pub object: ObjectId,
    pub prototype: ObjectId,
    pub parent: Option<ClassId>,
    pub constructor: Option<FuncId>,
    /// All that `new` does is store its arguments in fields.
    pub is_record: bool,
    /// The constructor first stores to the declared fields, in their order.
    pub stores_in_order: bool,
    /// The initializers that run for each instance.
    pub field_code: Vec<FuncId>,
    /// Its static fields have been given their slots.
    has_statics: bool,
    /// Neither this class nor a parent lets any code see an instance until its constructor returns.
    hides_instances: bool,
    /// The fields that are there by the time that code can see an instance, with those of the parents.
    definite: Vec<Field>,
    /// The declared fields, with those of the parents.
    declared: Vec<DeclaredField>,
    /// The fields that its computed keys name.
    keys: FxHashMap<ExprId, Field>,
}

#[derive(Clone, Copy)]
struct DeclaredField {
    field: Field,
    initializer: Option<FuncId>,
    /// Code may load the field before all the initializers have run.
    is_seen_early: bool,
    /// No code can see an instance before the constructor has stored to the field.
    is_stored: bool,
}

define_id! {
    pub DefinitionId;
}

/// One evaluation of a class, which waits for its parent.
pub struct Definition {
    pub site: ClassSite,
    /// Its computed keys, with their values.
    pub keys: Vec<(ExprId, Node)>,
    pub result: Node,
    /// Whether start-up code surely evaluates the class now, and then [runs](Heap::run_statics_in_order) its static
    /// code.
    pub is_in_order: bool,
}

/// A class expression, with the function that has it.
pub type ClassSite = (FuncId, ExprId);

#[derive(Default)]
pub struct Classes {
    pub all: IdVec<ClassId, ClassInfo>,
    pub definitions: IdVec<DefinitionId, Definition>,
    /// For each class in the tree: whether it is made at most once, and its id once it is met.
    sites: FxHashMap<ClassSite, (bool, Option<ClassId>)>,
    /// The prototypes of the classes that extend `Map` or `Set`, and where each of their instances keeps its entries.
    pub collections: FxHashMap<ObjectId, Shape>,
    pub entries: FxHashMap<ObjectId, ObjectId>,
    /// The classes that declare each private name.
    private_names: FxHashMap<Atom, FxHashSet<ClassSite>>,
    /// The stores with which each constructor starts, and whether each is the last of them to its key.
    openings: FxHashMap<FuncId, FxHashMap<ExprId, bool>>,
    /// The methods and accessors of each class and prototype.
    methods: FxHashSet<(ObjectId, Field)>,
}

fn last_stores(stores: &[PrologueStore]) -> FxHashMap<ExprId, bool> {
    let mut later = FxHashSet::default();
    stores.iter().rev().map(|store| (store.assignment, later.insert(store.key))).collect()
}

impl<'a> Heap<'a> {
    pub fn find_classes(&mut self, functions: &[FuncId]) {
        let (program, bindings) = (self.program, &self.facts.bindings);
        for &id in functions.iter().filter(|&&id| bindings.census(id).traits.contains(Traits::CLASS)) {
            for site in &bindings.census(id).outline.exprs {
                let Expr::Class(class) = &program.functions[id][site.expr] else { continue };
                let is_unique = site.place.loops == 0 && bindings.runs_at_most_once(program, id);
                self.classes.sites.insert((id, site.expr), (is_unique, None));
                for key in class.members.iter().filter_map(ClassMember::key) {
                    if let Key::Private(name) = key {
                        self.classes.private_names.entry(name).or_default().insert((id, site.expr));
                    }
                }
            }
        }
    }

    /// If `assignment` is among the stores with which a constructor starts: whether it is the last of them to its key.
    /// A plain function has such stores only in a context that `constructs`.
    pub fn opening_store(&mut self, function: FuncId, constructs: bool, assignment: ExprId) -> Option<bool> {
        let (program, bindings) = (self.program, &self.facts.bindings);
        if program.functions[function].kind != FunctionKind::Plain {
            return self.classes.openings.get(&function)?.get(&assignment).copied();
        }
        let find = || last_stores(&bindings.constructor_prologue(program, function).stores);
        constructs.then(|| self.classes.openings.entry(function).or_insert_with(find).get(&assignment).copied())?
    }

    /// Whether outside code may store to `field` of a published object. It is assumed to leave methods alone.
    pub fn holds_data(&self, object: ObjectId, field: Field) -> bool {
        let is_unspelled = |members: &Members| members.unspelled.contains(self.spelling(field));
        let is_covered = self.facts.assumptions.sealed_classes
            || matches!(field, Field::Private(_) | Field::Name(Atom::PROTOTYPE))
            || self.facts.members.as_ref().is_some_and(is_unspelled);
        !(is_covered && self.chain(object).any(|holder| self.classes.methods.contains(&(holder, field))))
    }

    /// Evaluates a class definition for one value of its `extends`. An abstract class has one parent.
    pub fn define_class(&mut self, definition: DefinitionId, extends: Option<Item>) {
        let Definition { site, ref keys, result, is_in_order } = self.classes.definitions[definition];
        let keys = keys.clone();
        let parent = match extends.map(|item| self.node_of(item)).and_then(|node| self.only_now(node)) {
            Some(parent) if let Shape::Class(class) = self.objects[parent].shape => Some(class),
            _ => None,
        };
        let parent = parent.filter(|_| self.ancestors(parent).nth(MOST_ANCESTORS).is_none());
        // An engine may lack a standard parent, and then no class is made.
        if matches!(extends, Some(Item::Primitives(Kinds::UNDEFINED))) {
            return;
        }
        let collection = extends.and_then(|parent| self.collection_of(parent));
        let id = self.classes.sites[&site].1.unwrap_or_else(|| {
            let id = self.declare_class(site, parent, &keys);
            self.classes.collections.extend(collection.map(|shape| (self.classes.all[id].prototype, shape)));
            id
        });
        let ClassInfo { prototype, parent: declared, .. } = self.classes.all[id];
        let is_modelled = match collection {
            Some(shape) => self.classes.collections.get(&prototype) == Some(&shape),
            None => parent.is_some() && parent == declared,
        };
        if !is_in_order {
            self.run_statics(id, false);
        }
        let object = self.classes.all[id].object;
        if let Some(extends) = extends.filter(|_| !is_modelled) {
            let extends = self.node_of(extends);
            self.add_use(extends, Use::ForceEscape);
            self.escape(object);
        }
        for (key, values) in keys {
            self.add_use(values, Use::Expect(self.classes.all[id].keys[&key], object));
        }
        self.add(result, Item::Object(object));
    }

    pub fn expect_key(&mut self, field: Field, class: ObjectId, key: Item) {
        let is_missing_symbol = matches!(field, Field::Symbol(_)) && Kinds::UNDEFINED == self.kinds_of(key);
        if field == Field::Any || (self.fields_for(key)[..] != [field] && !is_missing_symbol) {
            let key = self.node_of(key);
            self.add_use(key, Use::ForceEscape);
            self.escape(class);
        }
    }

    /// Whether `member` is modelled. An object's private fields are keyed by spelling alone, so a private name must not
    /// hide a parent's, nor belong to a class that is evaluated twice.
    fn is_modelled(&self, id: ClassId, member: &ClassMember) -> bool {
        let ClassInfo { site, parent, .. } = self.classes.all[id];
        match member.key() {
            _ if !member.decorators.is_empty() || matches!(member.kind, ClassMemberKind::AutoAccessor(..)) => false,
            Some(Key::Private(name)) => {
                self.classes.sites[&site].0 && !self.ancestors(parent).any(|it| self.declares(it, name))
            }
            Some(key @ Key::Computed(_)) => {
                let field = self.member_field(id, key);
                let is_special = matches!(self.spelling(field), "__proto__" | "prototype" | "constructor");
                field.is_public() && field != Field::Symbol(WellKnown::HasInstance) && !is_special
            }
            _ => true,
        }
    }

    fn member_field(&self, class: ClassId, key: Key) -> Field {
        if let Key::Computed(key) = key { self.classes.all[class].keys[&key] } else { self.field_of(key) }
    }

    /// The outcome of `object instanceof variable`, if the variable holds one class and that is evaluated once.
    pub fn is_instance(&self, object: ObjectId, variable: SymbolId) -> Option<bool> {
        let site = (self.program.symbols[variable].owner, self.facts.bindings.class_in(self.program, variable)?);
        let &(true, class) = self.classes.sites.get(&site)? else { return None };
        // A class that has not been evaluated has no instances.
        let prototype = class.map(|class| self.classes.all[class].prototype);
        self.is_own(object).then(|| self.chain(object).skip(1).any(|holder| Some(holder) == prototype))
    }

    /// A class, and those that it inherits from.
    pub fn ancestors(&self, class: Option<ClassId>) -> impl Iterator<Item = ClassId> {
        std::iter::successors(class, |&class| self.classes.all[class].parent)
    }

    fn declares(&self, class: ClassId, name: Atom) -> bool {
        self.classes.private_names[&name].contains(&self.classes.all[class].site)
    }

    /// Whether the private `name` in `function` is the same name as the one so spelt that `object` may have.
    pub fn shares_private_name(&self, function: FuncId, name: Atom, object: ObjectId) -> bool {
        let (bindings, sites) = (&self.facts.bindings, &self.classes.private_names[&name]);
        // Code beside a class that declares the name may be in one of its keys, and mean that one.
        let around = bindings.ancestors(function).take_while(|&id| sites.iter().all(|site| site.0 != id));
        let mut classes = around.filter_map(|id| bindings.info(id).parent.zip(bindings.info(id).class));
        let meant = classes.find(|class| sites.contains(class));
        let meant = meant.and_then(|site| self.classes.sites[&site].1).map(|class| &self.classes.all[class]);
        let mut chain = self.chain(object);
        sites.len() == 1
            || meant.is_some_and(|class| object == class.object || chain.any(|holder| holder == class.prototype))
    }

    fn declare_class(&mut self, site: ClassSite, parent: Option<ClassId>, keys: &[(ExprId, Node)]) -> ClassId {
        let (id, Expr::Class(class)) = (ClassId::new(self.classes.all.len()), &self.program.functions[site.0][site.1])
        else {
            unreachable!("the site is a class")
        };
        let is_unique = self.classes.sites[&site].0;
        self.classes.sites.insert(site, (is_unique, Some(id)));
        let [object, prototype] = [Shape::Class(id), Shape::Plain].map(|shape| self.allocate(shape));
        let inherited = parent.map(|parent| &self.classes.all[parent]);
        let (parent_object, parent_prototype) = inherited.map(|parent| (parent.object, parent.prototype)).unzip();
        let (definite, declared) =
            inherited.map(|parent| (parent.definite.clone(), parent.declared.clone())).unwrap_or_default();
        let hides_instances = inherited.is_none_or(|parent| parent.hides_instances);
        (self.objects[object].prototype, self.objects[prototype].prototype) = (parent_object, parent_prototype);
        [prototype].into_iter().chain(parent_object).for_each(|relative| self.relate(object, relative));
        for part in [object, prototype] {
            self.objects[part].marks |= Marks::OF_CLASS | Marks::INHERITED;
            self.objects[part].marks.set(Marks::UNIQUE, is_unique);
        }
        self.link_prototype(object, prototype);
        self.slot(object, Field::Name(Atom::PROTOTYPE)).may_be_read_only = true;
        self.classes
            .methods
            .extend([(object, Field::Name(Atom::PROTOTYPE)), (prototype, Field::Name(Atom::CONSTRUCTOR))]);
        let name = |&(key, values): &(ExprId, Node)| {
            (
                key,
                self.declared_field(site.0, Key::Computed(key))
                    .or_else(|| self.field_now(values))
                    .unwrap_or(Field::Any),
            )
        };
        let keys = keys.iter().map(name).collect();
        self.classes.all.push(ClassInfo {
            site,
            object,
            prototype,
            parent,
            constructor: None,
            is_record: false,
            stores_in_order: false,
            field_code: Vec::new(),
            has_statics: false,
            hides_instances,
            definite,
            declared,
            keys,
        });
        if !class.decorators.is_empty() || !class.members.iter().all(|member| self.is_modelled(id, member)) {
            self.escape(object);
        }
        for member in &class.members {
            self.declare_member(id, member);
        }
        self.lay_out_instances(id, class);
        // Outside code's methods can also reach a subclass of a published class.
        if parent_object.is_some_and(|parent| self.is_marked(parent, Marks::PUBLISHED)) {
            self.add_use(self.objects[object].node, Use::Escape);
        }
        id
    }

    fn declare_member(&mut self, id: ClassId, member: &ClassMember) {
        let ClassInfo { object, prototype, parent, hides_instances, .. } = self.classes.all[id];
        let holder = if member.is_static { object } else { prototype };
        let Some(code) = member.code() else { return };
        let home = self.objects[holder].prototype;
        let state = self.state(code);
        (state.home, state.parent_class, state.class) = (home, parent, Some(id));
        let function = state.object;
        self.objects[object].escapes_with.push(function);
        let (kind, ClassMemberKind::Method(key, _)) = (self.program.functions[code].kind, member.kind) else { return };
        if matches!(kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor) {
            // If the constructor escapes, as through `new.target`, so does the class.
            self.objects[function].escapes_with.push(object);
            self.classes.all[id].constructor = Some(code);
            return;
        }
        let field = self.member_field(id, key);
        self.classes.methods.insert((holder, field));
        if kind != FunctionKind::Method {
            self.objects[holder].marks |= Marks::HAS_ACCESSOR;
        }
        let slot = self.slot(holder, field);
        (slot.may_be_special, slot.may_be_read_only) =
            (true, kind == FunctionKind::Method && matches!(key, Key::Private(_)));
        let (values, is_repeated) = (slot.values, std::mem::replace(&mut slot.definite, true));
        let completes_pair = match kind {
            FunctionKind::Getter => slot.getter.replace(function).is_none() && slot.setter.is_some(),
            FunctionKind::Setter => slot.setter.replace(function).is_none() && slot.getter.is_some(),
            _ => {
                self.add(values, Item::Object(function));
                false
            }
        };
        if (is_repeated && !completes_pair)
            || field == Field::Element
            || (matches!(key, Key::Private(_)) && !hides_instances && !member.is_static)
        {
            self.escape(object);
        }
    }

    fn lay_out_instances(&mut self, id: ClassId, class: &Class) {
        let (program, bindings) = (self.program, &self.facts.bindings);
        let ClassInfo { object, prototype, constructor, parent, hides_instances, .. } = self.classes.all[id];
        let fields = class.members.iter().filter_map(|member| match member.kind {
            ClassMemberKind::Field(key, value) if !member.is_static => Some((key, value)),
            _ => None,
        });
        let mut opening = constructor.map(|constructor| bindings.constructor_prologue(program, constructor));
        // The opening ends at a store that runs a setter.
        let has_accessor = |store: &PrologueStore| {
            let mut slots = self.chain(prototype).filter_map(|it| self.slots.get(&(it, self.field_of(store.key))));
            slots.any(Slot::is_accessor)
        };
        if let Some(opening) = &mut opening
            && let Some(end) = opening.stores.iter().position(has_accessor)
        {
            opening.stores.truncate(end);
            (opening.keeps_receiver_hidden, opening.is_whole_record) = (false, false);
        }
        let stored_keys: Vec<Key> = opening.iter().flat_map(|it| &it.stores).map(|store| store.key).collect();
        let read_early = bindings.fields_read_by_initializers(program, class);
        let is_hidden =
            hides_instances && read_early.as_ref().is_some_and(|it| !it.iter().any(|it| stored_keys.contains(it)));
        let is_hidden = is_hidden && opening.as_ref().is_none_or(|opening| opening.is_clean);
        let stored = opening.iter().filter(|_| is_hidden).flat_map(|opening| &opening.stores);
        let stored: Vec<(ExprId, Field)> = stored.map(|store| (store.assignment, self.field_of(store.key))).collect();
        let constructor_prologue = opening.iter().filter(|_| is_hidden).map(|opening| last_stores(&opening.stores));
        self.classes.openings.extend(constructor.into_iter().zip(constructor_prologue));
        let mut declared = Vec::new();
        for (key, initializer) in fields.clone() {
            let field = self.member_field(id, key);
            let (is_stored, info) = (stored.iter().any(|entry| entry.1 == field), &mut self.classes.all[id]);
            info.field_code.extend(initializer);
            let is_seen_early = !is_hidden || read_early.iter().flatten().any(|&read| read == key);
            info.declared.push(DeclaredField { field, initializer, is_seen_early, is_stored });
            declared.push(field);
        }
        let info = &mut self.classes.all[id];
        // A store to a private field that the class does not declare is to a parent's, or an error.
        let is_sure = |field: &Field| {
            is_hidden && *field != Field::Element && (!matches!(field, Field::Private(_)) || declared.contains(field))
        };
        info.definite.extend(declared.iter().copied().chain(stored.iter().map(|&(_, field)| field)).filter(is_sure));
        info.hides_instances = is_hidden && opening.as_ref().is_none_or(|opening| opening.keeps_receiver_hidden);
        let has_private_method =
            class.members.iter().any(|member| !member.is_static && matches!(member.key(), Some(Key::Private(_))));
        let only_stores =
            opening.is_some_and(|opening| opening.is_whole_record) && fields.clone().all(|(_, value)| value.is_none());
        let stores_all = declared.iter().all(|field| stored.iter().any(|(_, other)| other == field));
        info.is_record = parent.is_none() && is_hidden && only_stores && stores_all && !has_private_method;
        info.stores_in_order = stored.iter().map(|entry| &entry.1).take(declared.len()).eq(&declared);
        if stored.iter().any(|(_, field)| !info.definite.contains(field)) {
            self.escape(object);
        }
    }

    /// The object that a `new` of this class makes.
    pub fn instance_of_class(&mut self, call: CallId, id: ClassId) -> ObjectId {
        let ClassInfo { object, prototype, .. } = self.classes.all[id];
        let (instance, is_new) = self.instance(call, object, prototype);
        if !is_new {
            return instance;
        }
        self.objects[instance].marks |= Marks::OF_CLASS;
        self.objects[instance].prototype = Some(prototype);
        if self.inherited_collection(instance).is_some() {
            self.objects[instance].marks |= Marks::EXAMINED;
        }
        self.relate(object, instance);
        if self.is_marked(object, Marks::PUBLISHED) {
            self.add_use(self.objects[instance].node, Use::Escape);
        }
        let (definite, declared) = (self.classes.all[id].definite.clone(), self.classes.all[id].declared.clone());
        for &DeclaredField { field, initializer, is_seen_early, is_stored } in &declared {
            let slot = self.slot(instance, field);
            (slot.mutated, slot.definitions) = (slot.mutated || is_seen_early, slot.definitions.saturating_add(1));
            let values = slot.values;
            if let Some(code) = initializer {
                let context = self.constructing_context(code, instance);
                let Context { this, result, .. } = self.contexts[context];
                self.add(this, Item::Object(instance));
                self.flow(result, values);
            } else if !is_stored {
                self.add(values, Item::Primitives(Kinds::UNDEFINED));
            }
        }
        // An accessor or a read-only property of the same name would take the store that was to make the field.
        let is_taken = definite.iter().copied().chain(declared.iter().map(|it| it.field)).any(|field| {
            let refuses = |found: Lookup| {
                (found.is_uncertain && !matches!(field, Field::Private(_)))
                    || found.has_accessor()
                    || found.slots.iter().any(|slot| slot.may_be_read_only)
            };
            !self.inherits_standard(Shape::Instance, field)
                || self.lookup(instance, None, field).is_some_and(refuses)
                || field == Field::Name(Atom::PROTO)
        });
        // The look-ups above were the analysis's own, and not the program's.
        self.objects[instance].marks -= Marks::PROTOTYPE_OBSERVED;
        definite.into_iter().for_each(|field| self.slot(instance, field).definite = true);
        if is_taken {
            self.escape(object);
        }
        instance
    }

    pub fn run_statics_in_order(&mut self, site: ClassSite) {
        self.solve();
        if let (is_unique, Some(id)) = self.classes.sites[&site] {
            self.run_statics(id, is_unique);
        }
    }

    /// Analyses the static fields and blocks of a class. If they run in order, a field that nothing has looked up
    /// before its definition is definite.
    fn run_statics(&mut self, id: ClassId, are_in_order: bool) {
        let ClassInfo { object, is_record, site, .. } = self.classes.all[id];
        let Expr::Class(class) = &self.program.functions[site.0][site.1] else { unreachable!("the site is a class") };
        let is_first = !std::mem::replace(&mut self.classes.all[id].has_statics, true);
        let statics = class
            .members
            .iter()
            .filter(|member| member.is_static && !matches!(member.kind, ClassMemberKind::Method(..)));
        let only_builds =
            statics.clone().filter_map(ClassMember::code).all(|code| self.only_builds(code, class.own_name, is_record));
        let mut is_hidden = true;
        for member in statics {
            is_hidden &= only_builds || !self.facts.bindings.names_class_early(self.program, class, member);
            let value = member.code().map(|code| {
                let context = self.common_context(code);
                let Context { this, result, .. } = self.contexts[context];
                self.note_call(context);
                self.add(this, Item::Object(object));
                result
            });
            let is_timed = are_in_order && !is_hidden && {
                self.solve();
                self.unique_now(self.objects[object].node).is_some()
            };
            let Some(field) = member.key().filter(|_| is_first).map(|key| self.member_field(id, key)) else { continue };
            let value = value.unwrap_or_else(|| self.primitives(Kinds::UNDEFINED));
            let slot = self.slot(object, field);
            let (values, replaces) = (slot.values, slot.definite);
            (slot.definite, slot.mutated) = (is_hidden || (is_timed && !slot.observed), slot.mutated || !is_hidden);
            self.flow(value, values);
            self.note_write(object, field);
            if replaces || field == Field::Element {
                self.escape(object);
            }
        }
    }

    /// Whether a static initializer can neither look into its class nor hand it to code that can.
    fn only_builds(&self, code: FuncId, own_name: Option<SymbolId>, is_record: bool) -> bool {
        let (function, census) = (&self.program.functions[code], self.facts.bindings.census(code));
        let is_own = |expr: ExprId| own_name.is_some() && function[expr].symbol() == own_name;
        let exprs = || census.outline.exprs.iter().map(|site| site.expr);
        let harmless = exprs().filter(|&expr| match &function[expr] {
            Expr::New(new) => is_record && is_own(new.callee),
            _ => false,
        });
        let harmless_count = harmless.count();
        let sees_class = exprs().filter(|&expr| is_own(expr)).count() > harmless_count;

        // Other code could get at the class through an instance.
        let runs_code = exprs().any(|expr| match &function[expr] {
            Expr::New(new) => !is_own(new.callee),
            Expr::Object(properties) => {
                !properties.iter().all(|property| matches!(property, Property::Value(Key::Name(_), _)))
            }
            other => {
                !matches!(other, Expr::Literal(_) | Expr::Name(Name::Local(_)) | Expr::Array(_) | Expr::Function(_))
            }
        });
        !sees_class && !runs_code && function.kind != FunctionKind::StaticBlock
    }
}
