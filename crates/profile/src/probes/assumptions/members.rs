//! The checks of `whole-program` and `sealed-classes`, on the definitions, uses and runs of methods and accessors.

use std::collections::BTreeSet;

use burnish_analysis::members::Members;
use burnish_analysis::{Assumptions, Bindings, Place, Role, Site, Traits};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::Checker;
use super::getters::{function_in, is_proxy};

pub struct Watched<'a> {
    members: Option<&'a Members>,
    /// The name of each method or accessor that reports when it runs.
    functions: FxHashMap<FuncId, Atom>,
    /// Under `sealed-classes`, the names of all methods and accessors of classes.
    sealed: FxHashSet<Atom>,
    /// The member names of classes that cannot be wrapped in a check, so that the runtime never sees their definitions.
    unregistered: FxHashSet<Atom>,
    /// The names that are defined or used somewhere with no probe, so that the counts of their uses may be too low.
    pub unfollowed: BTreeSet<String>,
}

impl<'a> Watched<'a> {
    pub fn of(
        program: &Program,
        bindings: &Bindings,
        probed: &[FuncId],
        promises: Assumptions,
        members: Option<&'a Members>,
    ) -> Self {
        let (functions, sealed, unregistered, unfollowed) = Default::default();
        let mut watched = Self { members, functions, sealed, unregistered, unfollowed };
        let probed = FxHashSet::from_iter(probed);
        for id in bindings.nested(program.top_level) {
            let (code, census) = (&program.functions[id], bindings.census(id));
            let has_probes = probed.contains(&id) && !census.traits.contains(Traits::KEPT);
            let mut unfollowed = Vec::new();
            code.keys(&mut |&key, _| unfollowed.push(key));
            for &stmt in census.outline.blocks.iter().flat_map(|site| &code[site.block]) {
                code[stmt].keys(&mut |&key, _| unfollowed.push(key));
            }
            for site in &census.outline.exprs {
                let expr = &code[site.expr];
                expr.keys(&mut |&key, usage| {
                    let is_direct =
                        expr.member().is_some_and(|it| it.key == key && !matches!(code[it.object], Expr::Super));
                    unfollowed.extend((!has_probes || (matches!(usage, KeyUse::Load(_)) && !is_direct)).then_some(key));
                });
                // After `a.x = a.y = f`, the function may be called under either name.
                if let Expr::Assign { target: Target::Member(_), value, .. } = *expr
                    && let Expr::Assign { target: Target::Member(alias), .. } = code[value]
                {
                    unfollowed.push(alias.key);
                }
                for (name, function) in definitions(code, expr) {
                    let is_sealed = promises.sealed_classes && matches!(expr, Expr::Class(_));
                    watched.sealed.extend(is_sealed.then_some(name));
                    watched.unregistered.extend(
                        matches!(expr, Expr::Class(class) if class.name == FunctionName::FromKey).then_some(name),
                    );
                    let is_watched = is_sealed || watched.is_unspelled(program, name);
                    watched.functions.extend(function.filter(|_| is_watched).map(|function| (function, name)));
                }
            }
            let names =
                unfollowed.into_iter().filter_map(|key| if let Key::Name(name) = key { Some(name) } else { None });
            let names: Vec<Atom> = names.filter(|&name| watched.is_unspelled(program, name)).collect();
            watched.unfollowed.extend(names.into_iter().map(|name| program.atoms[name].into()));
        }
        watched
    }

    fn is_unspelled(&self, program: &Program, name: Atom) -> bool {
        self.members.is_some_and(|members| members.unspelled.contains(&program.atoms[name]))
    }
}

/// The two names of a member of a global, such as `Reflect.get`.
fn global_path<'p>(program: &'p Program, code: &Function, member: Member) -> Option<(&'p str, &'p str)> {
    let (&Expr::Name(Name::Global(holder)), Key::Name(name)) = (&code[member.object], member.key) else { return None };
    Some((&program.atoms[holder], &program.atoms[name]))
}

/// The names that an expression defines, each with its function if that is written there.
fn definitions(code: &Function, expr: &Expr) -> Vec<(Atom, Option<FuncId>)> {
    let named = |key: Option<Key>, function| if let Key::Name(name) = key? { Some((name, function)) } else { None };
    match *expr {
        Expr::Class(ref class) => {
            let methods = class.members.iter().filter(|member| matches!(member.kind, ClassMemberKind::Method(..)));
            methods
                .filter_map(|member| named(member.key(), member.code()))
                .filter(|it| it.0 != Atom::CONSTRUCTOR)
                .collect()
        }
        Expr::Object(ref entries) => {
            entries.iter().filter_map(|entry| named(entry.key(), function_in(code, entry))).collect()
        }
        Expr::Assign { op: AssignOp::Plain, target: Target::Member(Member { key, .. }), value } => {
            named(Some(key), function_in(code, &Property::Value(key, value))).into_iter().collect()
        }
        _ => Vec::new(),
    }
}

impl Checker<'_> {
    /// The loads whose values are only tested or unused, as in `typeof o.m`, so that no method escapes through them.
    pub(super) fn tested_loads(&self, sites: &[Site]) -> FxHashSet<ExprId> {
        let tested = |site: &Site| match self.checks.prober.editor[site.expr] {
            Expr::Unary(UnaryOp::Typeof, operand) => Some(operand),
            _ => (site.role != Role::Value).then_some(site.expr),
        };
        sites.iter().filter_map(tested).collect()
    }

    fn is_unspelled(&self, name: Atom) -> bool {
        self.watched.is_unspelled(self.checks.prober.editor.program(), name)
    }

    /// The check with which a method or accessor starts.
    pub(super) fn member_entry(&mut self) -> Option<ExprId> {
        let editor = &self.checks.prober.editor;
        let (name, code) = (self.text(*self.watched.functions.get(&editor.id())?), editor.function());
        let is_accessor = matches!(code.kind, FunctionKind::Getter | FunctionKind::Setter);
        // By its own name, a function can call itself.
        let is_recursive = code.own_name.is_some_and(|own| self.bindings.usage(own).reads > 0)
            || code.arguments.is_some()
                && !code.is(FunctionFlags::STRICT)
                && editor.program().atoms.find("callee").is_some();
        let is_private =
            !is_recursive && self.watched.members.is_some_and(|members| members.is_private(name, is_accessor));
        let is_sealed = self.promises.sealed_classes && self.bindings.info(editor.id()).class.is_some();
        let check = self.checks.entry("run", code.span, json!([name, is_private]));
        let receiver =
            self.checks.prober.editor.expr(if is_sealed { Expr::This { early: false } } else { Expr::UNDEFINED });
        Some(self.checks.check(Place::default(), check, vec![receiver]))
    }

    /// `keeps_value` is false for a load that is only tested.
    pub(super) fn member_use(&mut self, site: Site, expr: &Expr, keeps_value: bool) {
        if self.watched.members.is_none() && !self.promises.sealed_classes {
            return;
        }
        let editor = &self.checks.prober.editor;
        let direct = expr.member().filter(|member| !matches!(editor[member.object], Expr::Super));
        let path = direct.and_then(|&member| global_path(editor.program(), editor.function(), member));
        match (expr, direct) {
            (Expr::New(new), _) if is_proxy(editor.program(), editor.function(), new) => self.proxy(site, &new.args),
            (Expr::Call(call), _) if path == Some(("Proxy", "revocable")) => self.proxy(site, &call.args),
            (Expr::Call(call), _)
                if let Some(("Reflect", "get" | "has")) = path
                    && let [object, key, ..] = call.args[..]
                    && !shape::has_spread(editor.function(), &call.args) =>
            {
                self.computed_key(site, object, key)
            }
            (Expr::Class(_) | Expr::Object(_), _) => self.definition(site, expr),
            (&Expr::Binary(BinaryOp::In, key, object), _) => self.key_before_object(site, key, object),
            (_, Some(&Member { object, key: Key::Computed(key) })) => self.computed_key(site, object, key),
            (&Expr::Assign { value, .. }, Some(&Member { object, key: Key::Name(name) })) => {
                self.store(site, object, name, value)
            }
            (Expr::Member(_) | Expr::Call(_), Some(&Member { object, key: Key::Name(name) })) => {
                let usage = match expr {
                    Expr::Call(_) => "call",
                    _ if keeps_value => "load",
                    _ => "test",
                };
                let is_promised = self.watched.members.is_some_and(|members| members.must_be_found(self.text(name)))
                    && !self.watched.unregistered.contains(&name);
                if self.is_unspelled(name) || self.watched.sealed.contains(&name) {
                    self.pass(site, object, "use", json!([self.text(name), usage, is_promised]), None);
                }
            }
            _ => self.other_calls(site, expr),
        }
    }

    /// Counts the calls in an optional chain, on `super` and of a template's tag, whichever method they find.
    fn other_calls(&mut self, site: Site, expr: &Expr) {
        let mut names = Vec::new();
        expr.keys(&mut |&key, usage| {
            if let (Key::Name(name), KeyUse::Call(_)) = (key, usage)
                && self.is_unspelled(name)
            {
                names.push(self.text(name).to_owned());
            }
        });
        if !names.is_empty() {
            self.precede(site, "expect", json!(names));
        }
    }

    fn definition(&mut self, site: Site, expr: &Expr) {
        let defined = definitions(self.checks.prober.editor.function(), expr);
        let names: Vec<&str> = defined.iter().filter(|it| self.is_unspelled(it.0)).map(|it| self.text(it.0)).collect();
        let (is_class, details) = (matches!(expr, Expr::Class(_)), json!(names));
        if (is_class || !names.is_empty()) && self.checks.prober.can_wrap(site.expr) {
            self.precede(site, "begin", json!([]));
            self.pass(site, site.expr, "define", json!([details, is_class, self.promises.sealed_classes]), None);
        }
    }

    /// The file may define a member by a store, and may store over a method of its own instance or class.
    fn store(&mut self, site: Site, object: ExprId, name: Atom, value: ExprId) {
        if self.is_unspelled(name) {
            self.pass(site, value, "original", json!([self.text(name)]), None);
        } else if self.watched.sealed.contains(&name) {
            let kind = if self.is_own_holder(object) { "original" } else { "store" };
            self.pass(site, if kind == "store" { object } else { value }, kind, json!([self.text(name)]), None);
        }
    }

    /// Whether an expression is `this`, a class by its variable, or the prototype of one.
    fn is_own_holder(&self, expr: ExprId) -> bool {
        let editor = &self.checks.prober.editor;
        match editor[expr] {
            Expr::This { .. } => true,
            Expr::Member(Member { object, key: Key::Name(Atom::PROTOTYPE) }) => self.is_own_holder(object),
            ref other => other.symbol().is_some_and(|it| self.bindings.class_in(editor.program(), it).is_some()),
        }
    }

    fn can_check_key(&self, site: Site, key: ExprId) -> bool {
        self.watched.members.is_some()
            && self.checks.prober.is_open(site.place)
            && self.checks.prober.editor[key].literal().is_none()
    }

    fn computed_key(&mut self, site: Site, object: ExprId, key: ExprId) {
        if self.can_check_key(site, key) {
            let holder = self.checks.saved(object);
            self.pass(site, key, "key", json!([false]), Some(holder));
        }
    }

    fn key_before_object(&mut self, site: Site, key: ExprId, object: ExprId) {
        if self.can_check_key(site, key) {
            let saved = self.checks.saved(key);
            self.pass(site, object, "key", json!([true]), Some(saved));
        }
    }

    /// Tells the runtime a new proxy's target, which it then inspects in place of the proxy, so as to run no trap.
    fn proxy(&mut self, site: Site, args: &[ExprId]) {
        if let Some(&target) = args.first().filter(|_| self.checks.prober.is_open(site.place))
            && !shape::has_spread(self.checks.prober.editor.function(), args)
        {
            let saved = self.checks.saved(target);
            let is_revocable = matches!(self.checks.prober.editor[site.expr], Expr::Call(_));
            self.pass(site, site.expr, "proxy", json!([is_revocable]), Some(saved));
        }
    }
}
