//! Looks at every use of an exports object, and decides which of them dissolve.
//!
//! An exports object dissolves into variables if it is only read by name, called, or put where [`super::values`]
//! follows it. Any other use keeps the object as it is, and with it all that it holds.

use burnish_analysis::{Facts, Role, Site};
use burnish_ir::shape::store_in;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::exports::{Definition, Exports, Source, is_module_exports, is_own_exports};
use super::values::{Known, Values};
use super::{ModuleId, Registry, checks, name_of, returned_by, stars};
use crate::context::log::Log;

pub struct Plan {
    pub exports: IdVec<ModuleId, Exports>,
    pub modules: IdVec<ModuleId, Verdict>,
    /// The edits of each function, operands first.
    pub edits: Vec<(FuncId, Vec<(ExprId, Edit)>)>,
}

#[derive(Clone, Default)]
pub struct Verdict {
    /// Why the exports object stays, if it does.
    pub kept: Option<(Span, &'static str)>,
    pub is_public: bool,
    /// Its factory still reads its list of dependencies.
    pub needs_list: bool,
    pub lifetime: ExportsLifetime,
}

/// Until when `module.exports` may be replaced.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExportsLifetime {
    /// Only until the factory ends.
    #[default]
    Settles,
    /// At any time.
    Changes,
    /// Unknown, since the factory assigns to its `module` parameter.
    Untracked,
}

#[derive(Clone)]
pub enum Edit {
    /// An element of the list of dependencies.
    Key(Value),
    Load {
        module: ModuleId,
        check: Check,
        is_certain: bool,
    },
    /// `exports` or `module.exports`, as a value.
    Own(ModuleId),
    Define(ModuleId, Definition),
    /// A member, or a call of one.
    Read {
        module: ModuleId,
        name: Atom,
        check: Check,
    },
    /// A call that gives its first argument.
    PassThrough(ModuleId),
    Star {
        module: ModuleId,
        index: usize,
        check: Check,
    },
}

/// What has to be made sure of before the exports of a module are used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    Nothing,
    /// That the module is loaded.
    Loaded,
    /// That the module is loaded, if that is still to do, and that loading it did not give `undefined`.
    Defined,
}

pub fn plan(program: &Program, facts: &Facts, registry: &Registry, log: &mut Log) -> Plan {
    let mut values = Values::new(program, facts, registry);
    stars::expand(&mut values);
    let verdicts =
        registry.modules.values().map(|it| Verdict { is_public: it.is_public, ..Verdict::default() }).collect();
    let mut scan =
        Scan { values, verdicts, follows: FxHashMap::default(), followed: FxHashSet::default(), edits: Vec::new() };
    let mut edits = Vec::new();
    for module in registry.modules.ids() {
        edits.extend(scan.module(module));
    }
    let Scan { values, mut verdicts, follows, .. } = scan;
    for (id, verdict) in verdicts.iter_mut() {
        let public = verdict.is_public.then_some("code that is not linked may load it");
        let whole = program.functions[registry.modules[id].factory].span;
        let span = Span { end: whole.start + 1, ..whole };
        verdict.kept = public.or(values.exports[id].obstacle).map(|reason| (span, reason)).or(verdict.kept);
    }
    let mut pending: Vec<_> = verdicts.ids().filter(|&id| verdicts[id].kept.is_some()).collect();
    while let Some(kept) = pending.pop() {
        for &(other, span) in follows.get(&kept).into_iter().flatten() {
            if verdicts[other].kept.is_none() {
                verdicts[other].kept = Some((span, "this depends on an exports object that is kept"));
                pending.push(other);
            }
        }
    }
    for (id, verdict) in verdicts.iter() {
        let key = registry.modules[id].name();
        verdict
            .kept
            .inspect(|&(span, reason)| log.missed(span, || format!("module {key} keeps its exports object: {reason}")));
    }
    for (id, edits) in &mut edits {
        edits.retain(|(_, edit)| match *edit {
            Edit::Key(_) | Edit::Load { .. } => true,
            Edit::Own(module)
            | Edit::Define(module, _)
            | Edit::Read { module, .. }
            | Edit::PassThrough(module)
            | Edit::Star { module, .. } => verdicts[module].kept.is_none(),
        });
        checks::prune(program, &facts.bindings, *id, edits);
    }
    Plan { exports: values.exports, modules: verdicts, edits }
}

struct Scan<'a> {
    values: Values<'a>,
    verdicts: IdVec<ModuleId, Verdict>,
    /// For each module, those whose exports are kept if its own are.
    follows: FxHashMap<ModuleId, Vec<(ModuleId, Span)>>,
    /// The expressions of the current function whose use is understood.
    followed: FxHashSet<ExprId>,
    edits: Vec<(ExprId, Edit)>,
}

impl Scan<'_> {
    fn module(&mut self, module: ModuleId) -> Vec<(FuncId, Vec<(ExprId, Edit)>)> {
        let (bindings, own) = (&self.values.facts.bindings, &self.values.registry.modules[module]);
        let stars = self.values.exports[module].stars.iter();
        let in_stars: FxHashSet<_> = stars.flat_map(|star| bindings.nested(star.callback)).collect();
        let mut edits = Vec::new();
        for id in bindings.nested(own.factory) {
            self.function(module, id, in_stars.contains(&id));
            edits.extend((!self.edits.is_empty()).then(|| (id, std::mem::take(&mut self.edits))));
        }
        if bindings.usage(own.parameters.module).writes > 1 {
            self.verdicts[module].lifetime = ExportsLifetime::Untracked;
        }
        edits
    }

    /// Scans the function `id` of `module`. With `is_in_star`, it belongs to the loop of an `export *`, and is gone if
    /// the module's exports dissolve.
    fn function(&mut self, module: ModuleId, id: FuncId, is_in_star: bool) {
        let Values { program, facts, registry, .. } = self.values;
        let (code, sites, own) =
            (&program.functions[id], &facts.bindings.census(id).outline.exprs, &registry.modules[module]);
        self.followed.clear();
        if !code.is(FunctionFlags::VERBATIM) {
            for &site in sites {
                self.site(module, id, site, is_in_star);
            }
            for &stmt in facts.bindings.census(id).outline.blocks.iter().flat_map(|site| &code[site.block]) {
                if let Stmt::Declare { kind: DeclareKind::Let | DeclareKind::Const, target, value: Some(value) } =
                    &code[stmt]
                {
                    target.symbol().inspect(|&variable| self.store(id, variable, *value));
                }
            }
            self.getter_result(module, id);
        }
        for site in sites {
            let (span, is_followed) = (code.expr_span(site.expr), self.followed.contains(&site.expr));
            let is_untouched = code.is(FunctionFlags::VERBATIM);
            match code[site.expr].symbol() {
                _ if is_followed => {}
                Some(symbol) if symbol == own.parameters.dependencies => {
                    self.verdicts[module].needs_list = true;
                    own.dependencies.iter().for_each(|key| self.publish(key));
                }
                Some(symbol) if symbol == own.parameters.module => {
                    self.keep(module, span, "`module` is used as a value here");
                    self.verdicts[module].lifetime = ExportsLifetime::Changes;
                }
                _ if let Some(key) = self.values.key(id, site.expr) => self.publish(key),
                _ if let Some(other) = self.values.of(id, site.expr).and_then(|known| known.module()) => {
                    if is_in_star {
                        self.ties(module, other, span);
                    } else if site.role != Role::Unused || is_untouched {
                        self.keep(other, span, "it is used as a value here");
                    }
                }
                _ => {}
            }
        }
    }

    fn publish(&mut self, key: &Value) {
        self.values.registry.module_with(key).inspect(|&module| self.verdicts[module].is_public = true);
    }

    fn keep(&mut self, module: ModuleId, span: Span, reason: &'static str) {
        self.verdicts[module].kept.get_or_insert((span, reason));
    }

    /// If `first` keeps its exports object, so does `second`.
    fn ties(&mut self, first: ModuleId, second: ModuleId, span: Span) {
        self.follows.entry(first).or_default().push((second, span));
    }

    /// Notes that `value` flows into a variable or export whose readers are known to get `found`. The use is understood
    /// if both are the same exports object, which is then kept if that of `holder` is.
    fn flows(&mut self, id: FuncId, value: ExprId, found: Option<Known>, holder: Option<ModuleId>) {
        let module = self.values.of(id, value).and_then(|known| known.module());
        if let Some(module) = module.filter(|_| module == found.and_then(|known| known.module())) {
            self.followed.insert(value);
            holder.inspect(|&holder| self.ties(holder, module, self.values.program.functions[id].expr_span(value)));
        }
    }

    fn getter_result(&mut self, module: ModuleId, id: FuncId) {
        let Some(value) = returned_by(&self.values.program.functions[id]) else { return };
        if self.values.of(id, value).is_some_and(|known| known.module().is_some()) {
            let mut members = self.values.exports[module].members.iter();
            let name =
                members.find(|(_, it)| matches!(it.source, Source::Getter(getter) if getter == id)).map(|it| *it.0);
            let found = name.and_then(|name| self.values.in_export(module, name));
            self.flows(id, value, found, Some(module));
        }
    }

    fn site(&mut self, module: ModuleId, id: FuncId, site: Site, is_in_star: bool) {
        let Values { program, registry, .. } = self.values;
        let (code, expr, own) = (&program.functions[id], site.expr, &registry.modules[module]);
        if let Some(member) = code[expr].member().filter(|member| is_module_exports(program, own, code, member)) {
            let verdict = &mut self.verdicts[module];
            match code[expr] {
                Expr::Call(_) => return,
                Expr::Member(_) => {}
                _ if id == own.factory => {}
                _ => verdict.lifetime = ExportsLifetime::Changes,
            }
            if !matches!(code[expr], Expr::Member(_) | Expr::Assign { op: AssignOp::Plain, .. }) {
                verdict.kept.get_or_insert((code.expr_span(expr), "it replaces `module.exports`"));
            }
            self.followed.insert(member.object);
        }
        if let Some(&definition) = self.values.exports[module].definitions.get(&(id, expr)) {
            return self.definition(module, id, expr, definition);
        }
        match &code[expr] {
            _ if is_own_exports(program, own, code, expr) => self.edits.push((expr, Edit::Own(module))),
            Expr::Member(member) if let Some(key) = self.values.key(id, expr) => {
                self.followed.insert(member.object);
                self.edits.push((expr, Edit::Key(key.clone())));
            }
            Expr::Member(Member { object, key: Key::Name(name) })
                if code[*object].symbol() == Some(own.parameters.dependencies) && program.atoms[*name] == *"paths" =>
            {
                self.followed.insert(*object);
                self.verdicts[module].needs_list = true;
            }
            Expr::Call(call) if let Some(loaded) = self.values.loaded_by(id, expr) => {
                self.followed.insert(call.args[0]);
                let is_certain = self.values.loads_for_certain(id);
                self.edits.push((expr, Edit::Load { module: loaded, check: Check::Loaded, is_certain }));
            }
            _ if is_in_star => {}
            Expr::Member(member) => self.read(module, id, expr, member),
            Expr::Call(call) => self.call(module, id, expr, call),
            Expr::Sequence(items) => self.followed.extend(items.last()),
            _ if let Some((local, value)) = store_in(code, expr) => self.store(id, local.symbol, value),
            _ => {}
        }
    }

    fn store(&mut self, id: FuncId, variable: SymbolId, value: ExprId) {
        if self.values.program.symbols[variable].pins.is_empty() {
            let found = self.values.in_variable(variable);
            self.flows(id, value, found, None);
        }
    }

    fn definition(&mut self, module: ModuleId, id: FuncId, expr: ExprId, definition: Definition) {
        self.followed.extend(match &self.values.program.functions[id][expr] {
            Expr::Call(call) => Some(call.args[0]),
            other => other.member().map(|member| member.object),
        });
        match definition {
            Definition::Store(name, value) => {
                let found = self.values.in_export(module, name);
                self.flows(id, value, found, Some(module));
            }
            Definition::Replacement(value) => _ = self.followed.insert(value),
            Definition::Declaration(_) | Definition::Getter(..) => {}
        }
        self.edits.push((expr, Edit::Define(module, definition)));
    }

    fn read(&mut self, reader: ModuleId, id: FuncId, expr: ExprId, member: &Member) {
        let Some(object) = self.values.of(id, member.object) else { return };
        let name = name_of(self.values.program, &self.values.program.functions[id], member.key);
        let (Some(module), Some(name)) = (object.module(), name) else { return };
        let exports = &self.values.exports[module];
        // What a frozen module does to `Object.prototype` is not known.
        let is_free =
            !self.values.registry.modules[reader].is_frozen && exports.is_free_name(self.values.model(id), name);
        if exports.members.contains_key(&name) || is_free {
            self.followed.insert(member.object);
            let check = if object.is_certain { Check::Nothing } else { Check::Defined };
            self.edits.push((expr, Edit::Read { module, name, check }));
        }
    }

    fn call(&mut self, own: ModuleId, id: FuncId, expr: ExprId, call: &Call) {
        let Values { program, facts, registry, .. } = self.values;
        let span = program.functions[id].expr_span(expr);
        let stars = &self.values.exports[own].stars;
        if let Some(index) = stars.iter().position(|star| star.call == expr && id == registry.modules[own].factory) {
            let (subject, source) = (stars[index].subject, stars[index].source);
            self.followed.insert(subject);
            self.ties(own, source, span);
            self.ties(source, own, span);
            let is_certain = self.values.of(id, subject).is_some_and(|known| known.is_certain);
            let check = if is_certain { Check::Nothing } else { Check::Defined };
            return self.edits.push((expr, Edit::Star { module: own, index, check }));
        }
        let Some((function, callee)) = self.values.callee(id, &call.callee) else { return };
        let mut dependents = Vec::new();
        match &call.callee {
            Callee::Value(value) => _ = self.followed.insert(*value),
            // A function that has no use for its receiver can be called without one.
            Callee::Method(member)
                if program.functions[function].kind == FunctionKind::Arrow
                    || !facts.bindings.uses_receiver(program, function) =>
            {
                dependents.extend(self.values.of(id, member.object).and_then(|known| known.module()));
                self.read(own, id, expr, member);
            }
            _ => return,
        }
        if let Some(module) = self.values.of(id, expr).and_then(|known| known.module()) {
            self.followed.insert(call.args[0]);
            dependents.push(module);
            self.edits.push((expr, Edit::PassThrough(module)));
        }
        for dependent in dependents {
            callee.through.iter().for_each(|&module| self.ties(module, dependent, span));
        }
    }
}
