//! Matches the reads in reachable code with the members that they may find.

use burnish_ir::*;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Members;
use super::definitions::{StoredMember, is_function, prototype_literal, prototype_variables};
use super::hierarchy::{Hierarchy, Side};
use super::spelling::Spellings;
use crate::builtins::host;
use crate::effects::{EffectModel, Facts};
use crate::reachability::can_remove;
use crate::scopes::Traits;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum MemberDefinition {
    Stmt(FuncId, BlockId, StmtId),
    /// A class or a literal, and the function in it.
    Entry(FuncId, ExprId, FuncId),
    /// A literal that is a prototype, and the value of one of its properties.
    Value(FuncId, ExprId, ExprId),
}

impl MemberDefinition {
    /// The offset of the definition in its file.
    pub(super) fn start(self, program: &Program) -> u32 {
        match self {
            Self::Stmt(id, _, stmt) => program.functions[id].stmt_span(stmt).start,
            Self::Entry(.., method) => program.functions[method].span.start,
            Self::Value(id, _, value) => program.functions[id].expr_span(value).start,
        }
    }
}

pub(super) struct Definition {
    pub code: MemberDefinition,
    /// `None` if it is not known which class has the member.
    pub side: Option<Side>,
    pub is_accessor: bool,
    pub is_needed: bool,
}

impl Definition {
    /// Whether the member's name stands in a string, as it does in `Object.defineProperty`.
    pub fn is_named_by_string(&self) -> bool {
        self.is_accessor && matches!(self.code, MemberDefinition::Stmt(..))
    }
}

/// The object of a read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Receiver {
    Unknown,
    Of(Side),
    /// `this` in a method, which is of that side unless the method is taken off its object.
    This(Side, FuncId),
}

/// The reachable reads of one name.
#[derive(Default)]
pub(super) struct Reads {
    receivers: Vec<Receiver>,
    pub count: u32,
    /// How many of the reads are calls of the form `x.name()`.
    pub plain_calls: u32,
    /// The receivers of the reads that do not call what they get.
    pub loads: Vec<Receiver>,
    /// Some read is on a global, or in text that must stay as it is.
    pub is_fixed: bool,
}

/// Which names are protected because the program spells them.
enum Protection<'a> {
    /// The spellings are being collected, from the source.
    Source(Spellings),
    /// An earlier run on the source has decided.
    Known(&'a Members),
}

pub(crate) struct MemberUses<'a> {
    program: &'a Program,
    pub(super) hierarchy: Hierarchy<'a>,
    protection: Protection<'a>,
    kept: FxHashSet<String>,
    pub(super) definitions: IndexMap<String, Vec<Definition>, FxBuildHasher>,
    /// One statement may define several names, and stays if any of them is needed.
    needed: FxHashSet<MemberDefinition>,
    reads: FxHashMap<Atom, Reads>,
    /// The name of each function that waits, or has waited, to be needed.
    methods: FxHashMap<FuncId, Atom>,
    /// The values in prototype literals that wait, or have waited, to be needed.
    values: FxHashSet<(FuncId, ExprId)>,
    /// The literals whose entries are members.
    prototypes: FxHashSet<(FuncId, ExprId)>,
    prototype_variables: FxHashSet<SymbolId>,
    /// The expressions that give a member its name, and so do not spell it.
    naming: FxHashSet<(FuncId, ExprId)>,
    /// Loads such as the `this.m` of `this.m.bind(this)`, after which a method still runs on an object that has it.
    rebound_loads: FxHashSet<(FuncId, ExprId)>,
    /// The names of the methods that are taken off their objects in any other way.
    extracted: FxHashSet<Atom>,
    /// The names that data properties and globals have.
    data_names: FxHashSet<Atom>,
}

impl<'a> MemberUses<'a> {
    pub fn of_source(program: &'a Program, facts: &'a Facts, kept: &[String]) -> Self {
        let mut spellings = Spellings::default();
        // A module's exports are the keys of its namespace.
        program.exports.iter().filter_map(|(name, _)| name.to_utf8()).for_each(|name| spellings.add_text(&name));
        Self { kept: kept.iter().cloned().collect(), ..Self::new(program, facts, Protection::Source(spellings)) }
    }

    pub fn with_known(program: &'a Program, facts: &'a Facts, members: &'a Members) -> Self {
        Self::new(program, facts, Protection::Known(members))
    }

    fn new(program: &'a Program, facts: &'a Facts, protection: Protection<'a>) -> Self {
        Self {
            program,
            hierarchy: Hierarchy::of(program, &facts.bindings),
            protection,
            kept: FxHashSet::default(),
            definitions: IndexMap::default(),
            needed: FxHashSet::default(),
            reads: FxHashMap::default(),
            methods: FxHashMap::default(),
            values: FxHashSet::default(),
            prototypes: FxHashSet::default(),
            prototype_variables: prototype_variables(program, facts),
            naming: FxHashSet::default(),
            rebound_loads: FxHashSet::default(),
            extracted: FxHashSet::default(),
            data_names: FxHashSet::default(),
        }
    }

    // What the marker reports.

    pub fn spell(&mut self, name: Atom) {
        self.data_names.insert(name);
        if let Protection::Source(spellings) = &mut self.protection {
            spellings.add_key(name);
        }
    }

    pub fn function(&mut self, model: EffectModel<'_>) {
        model.function.keys(&mut |&key, usage| self.key(model, None, key, usage));
    }

    /// If `stmt` only defines members, defers it until one of them is needed, and returns their holders.
    pub fn defer_stmt(&mut self, model: EffectModel<'_>, block: BlockId, stmt: StmtId) -> Option<Vec<ExprId>> {
        let members = StoredMember::in_stmt(model, stmt, &self.prototype_variables);
        let Some(members) = members.filter(|_| can_edit(model) && can_remove(model, stmt)) else {
            model.function[stmt].keys(&mut |&key, usage| self.key(model, None, key, usage));
            if let (Stmt::Module(item), Protection::Source(spellings)) = (&model.function[stmt], &mut self.protection)
                && let ModuleItem::ExportFrom { names, .. } = &**item
            {
                names.iter().filter_map(|(_, name)| name.to_utf8()).for_each(|name| spellings.add_text(&name));
            }
            return None;
        };
        let holders = members.iter().map(|member| member.holder).collect();
        for member in members {
            self.naming.insert((model.id, member.naming));
            self.define(member.name, MemberDefinition::Stmt(model.id, block, stmt), None, member.is_accessor);
        }
        Some(holders)
    }

    pub fn is_deferred(&self, id: FuncId, part: &Part<'_>) -> bool {
        match *part {
            Part::Function(function) => self.methods.contains_key(function),
            Part::Expr(&expr) => self.values.contains(&(id, expr)),
            _ => false,
        }
    }

    pub fn expr(&mut self, model: EffectModel<'_>, expr: ExprId) {
        let (id, code) = (model.id, model.function);
        if self.naming.contains(&(id, expr)) {
            return;
        }
        if let Protection::Source(spellings) = &mut self.protection {
            spellings.add_expr(model, expr);
        }
        self.prototypes.extend(prototype_literal(model, expr).map(|literal| (id, literal)));
        match &code[expr] {
            Expr::Class(class) => return self.class(model, expr, class),
            Expr::Object(entries) if self.prototypes.contains(&(id, expr)) => {
                return self.prototype(model, expr, entries);
            }
            Expr::Call(_) => self.rebound_loads.extend(rebound_load(model, expr).map(|load| (id, load))),
            _ => {}
        }
        code[expr].keys(&mut |&key, usage| self.key(model, Some(expr), key, usage));
    }

    fn class(&mut self, model: EffectModel<'_>, expr: ExprId, class: &Class) {
        let is_decorated = !class.decorators.is_empty();
        for member in &class.members {
            let Some(Key::Name(name)) = member.key() else { continue };
            match member.kind {
                ClassMemberKind::Method(_, method)
                    if name != Atom::CONSTRUCTOR
                        && !is_decorated
                        && member.decorators.is_empty()
                        && can_edit(model)
                        && !model.facts.bindings.deep_traits(method).contains(Traits::KEPT) =>
                {
                    let side = Side { class: self.hierarchy.class_at(model.id, expr), is_static: member.is_static };
                    let is_accessor = self.program.functions[method].kind != FunctionKind::Method;
                    let code = MemberDefinition::Entry(model.id, expr, method);
                    self.methods.insert(method, name);
                    self.define(self.program.atoms[name].into(), code, Some(side), is_accessor);
                }
                _ => self.spell(name),
            }
        }
    }

    fn prototype(&mut self, model: EffectModel<'_>, literal: ExprId, entries: &[Property]) {
        let can_go = can_edit(model) && !model.holds_kept(Part::Expr(&literal));
        for entry in entries {
            let Some(Key::Name(name)) = entry.key() else { continue };
            let text = self.program.atoms[name].into();
            match *entry {
                _ if !can_go || name == Atom::CONSTRUCTOR => self.spell(name),
                Property::Method(_, method) => {
                    let is_accessor = self.program.functions[method].kind != FunctionKind::Method;
                    self.methods.insert(method, name);
                    self.define(text, MemberDefinition::Entry(model.id, literal, method), None, is_accessor);
                }
                Property::Value(_, value) if is_function(model, value) => {
                    self.values.insert((model.id, value));
                    self.define(text, MemberDefinition::Value(model.id, literal, value), None, false);
                }
                _ => self.spell(name),
            }
        }
    }

    fn define(&mut self, name: String, code: MemberDefinition, side: Option<Side>, is_accessor: bool) {
        self.definitions.entry(name).or_default().push(Definition { code, side, is_accessor, is_needed: false });
    }

    fn key(&mut self, model: EffectModel<'_>, within: Option<ExprId>, key: Key, usage: KeyUse) {
        let Key::Name(name) = key else { return };
        let (KeyUse::Load(object) | KeyUse::Call(object)) = usage else { return self.spell(name) };
        let (id, code) = (model.id, model.function);
        let receiver = match object.and_then(|object| Some((&code[object], self.hierarchy.side_of(id, object)?))) {
            Some((Expr::This { .. }, side)) => {
                Receiver::This(side, model.facts.bindings.receiver_owner(self.program, id))
            }
            Some((_, side)) => Receiver::Of(side),
            None => Receiver::Unknown,
        };
        let reads = self.reads.entry(name).or_default();
        let add = |receivers: &mut Vec<Receiver>| {
            if receivers.last() != Some(&receiver) {
                receivers.push(receiver);
            }
        };
        add(&mut reads.receivers);
        reads.count += 1;
        reads.plain_calls += u32::from(
            within.is_some_and(|it| matches!(&code[it], Expr::Call(call) if matches!(call.callee, Callee::Method(_)))),
        );
        reads.is_fixed |= !can_edit(model) || object.is_some_and(|object| is_global_path(code, object));
        if matches!(usage, KeyUse::Load(_)) {
            add(&mut reads.loads);
            if within.is_none_or(|load| !self.rebound_loads.contains(&(id, load))) {
                self.extracted.insert(name);
            }
        }
    }

    // What follows from the marker's reports.

    /// The definitions that have become needed since this was last asked.
    pub fn take_needed(&mut self) -> Vec<MemberDefinition> {
        let mut needed = Vec::new();
        for index in 0..self.definitions.len() {
            let (name, definitions) = self.definitions.get_index(index).expect("it is in range");
            if definitions.iter().all(|definition| definition.is_needed) {
                continue;
            }
            let is_wanted_anywhere = self.is_spelled(name) || self.is_read_elsewhere(name);
            let is_found = |definition: &Definition| is_wanted_anywhere || self.is_found(name, definition);
            let found: Vec<bool> = definitions.iter().map(|it| !it.is_needed && is_found(it)).collect();
            for (definition, _) in self.definitions[index].iter_mut().zip(found).filter(|(_, is_found)| *is_found) {
                definition.is_needed = true;
                needed.extend(self.needed.insert(definition.code).then_some(definition.code));
            }
        }
        needed
    }

    pub fn unneeded(&self) -> impl Iterator<Item = MemberDefinition> {
        let mut seen = self.needed.clone();
        self.definitions.values().flatten().map(|it| it.code).filter(move |&code| seen.insert(code))
    }

    fn is_spelled(&self, name: &str) -> bool {
        match &self.protection {
            Protection::Source(spellings) => {
                self.kept.contains(name) || spellings.has(&self.program.atoms, name) || self.may_run_setter(name)
            }
            Protection::Known(members) => !members.unspelled.contains(name),
        }
    }

    /// Whether what looks like the definition of a method may be a store to an accessor.
    fn may_run_setter(&self, name: &str) -> bool {
        self.definitions.get(name).is_some_and(|definitions| {
            definitions.iter().any(|it| it.is_accessor)
                && definitions.iter().any(|it| !it.is_accessor && it.side.is_none())
        })
    }

    pub(super) fn unspelled_names(&self) -> impl Iterator<Item = &str> {
        self.definitions.keys().map(String::as_str).filter(|name| !self.is_spelled(name))
    }

    fn is_read_elsewhere(&self, name: &str) -> bool {
        matches!(self.protection, Protection::Known(members) if members.read_elsewhere.contains(name))
    }

    fn is_found(&self, name: &str, definition: &Definition) -> bool {
        // A class of the host calls the methods that an heir overrides.
        let may_override = definition.side.is_none_or(|side| self.hierarchy.has_foreign_parent(side.class));
        let finds = |&receiver: &Receiver| match (self.side_of(receiver), definition.side) {
            (Some(reader), Some(holder)) => {
                let may_be_heir = matches!(receiver, Receiver::This(..));
                self.hierarchy.may_inherit(reader, holder)
                    || (may_be_heir && self.hierarchy.may_inherit(holder, reader))
                    || self.hierarchy.may_mix(reader, holder)
            }
            _ => true,
        };
        host::seeks(name, definition.is_accessor)
            || (may_override && host::uses_override(name))
            || self.reads_of(name).is_some_and(|reads| reads.receivers.iter().any(finds))
    }

    pub(super) fn side_of(&self, receiver: Receiver) -> Option<Side> {
        match receiver {
            Receiver::Unknown => None,
            Receiver::Of(side) => Some(side),
            Receiver::This(side, owner) => {
                let is_spelled = |name: &Atom| self.is_spelled(&self.program.atoms[*name]);
                let name = self.methods.get(&owner);
                let is_bound = match self.program.functions[owner].kind {
                    FunctionKind::Method => name.is_some_and(|it| !self.extracted.contains(it) && !is_spelled(it)),
                    FunctionKind::Getter | FunctionKind::Setter => name.is_some_and(|it| !is_spelled(it)),
                    _ => true,
                };
                is_bound.then_some(side)
            }
        }
    }

    pub(super) fn reads_of(&self, name: &str) -> Option<&Reads> {
        self.reads.get(&self.program.atoms.find(name)?)
    }

    /// Whether some string has exactly this word, which must end with `$`.
    pub(super) fn has_string(&self, word: &str) -> bool {
        matches!(&self.protection, Protection::Source(spellings) if spellings.has_marked_word(word))
    }

    pub(super) fn is_data_name(&self, name: Atom) -> bool {
        self.data_names.contains(&name)
    }

    pub(super) fn is_read(&self, name: &str) -> bool {
        self.reads_of(name).is_some()
    }

    /// Whether the program names `Proxy`. A trap is told the name of each method that is called on its proxy, and gets
    /// the method.
    pub(super) fn may_make_proxies(&self) -> bool {
        self.program.atoms.find("Proxy").is_some_and(|name| self.is_data_name(name) || self.reads.contains_key(&name))
    }

    /// Whether a call by this unspelled name can only run a method that the program defines under it.
    pub(super) fn is_own_method(&self, name: &str) -> bool {
        !host::has(name)
            && !self.may_make_proxies()
            && self.reads_of(name).is_some_and(|reads| !reads.is_fixed)
            && self.definitions[name].iter().all(|definition| !definition.is_accessor)
    }
}

fn can_edit(model: EffectModel<'_>) -> bool {
    !model.function.is(FunctionFlags::VERBATIM | FunctionFlags::ISOLATED)
}

fn is_global_path(code: &Function, expr: ExprId) -> bool {
    match code[expr] {
        Expr::Member(Member { object, .. }) => is_global_path(code, object),
        Expr::Name(name) => name.symbol().is_none(),
        _ => false,
    }
}

/// The `this.m` of `this.m.bind(this)`, `this.m.call(this)` or `this.m.apply(this, …)`.
fn rebound_load(model: EffectModel<'_>, call: ExprId) -> Option<ExprId> {
    let (load, name, args) = shape::method_call(model.function, call)?;
    let Expr::Member(Member { object, .. }) = model.function[load] else { return None };
    let is_this = |expr: ExprId| matches!(model.function[expr], Expr::This { .. } | Expr::Super);
    (matches!(&model.program.atoms[name], "bind" | "call" | "apply") && is_this(object) && is_this(*args.first()?))
        .then_some(load)
}
