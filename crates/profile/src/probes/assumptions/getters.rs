//! The checks of `pure-getters`: the stores and calls by which a getter's own code changes something outside it.

use burnish_analysis::{Bindings, Site};
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::json;

use super::Checker;

/// The standard methods that change their receivers.
const MUTATORS: [&str; 13] = [
    "add",
    "clear",
    "copyWithin",
    "delete",
    "fill",
    "pop",
    "push",
    "reverse",
    "set",
    "shift",
    "sort",
    "splice",
    "unshift",
];

/// Each getter, with the name of its property. The `get` of a descriptor or of a proxy's handler counts as a getter
/// too.
pub fn all(program: &Program, bindings: &Bindings, functions: &[FuncId]) -> FxHashMap<FuncId, Atom> {
    let mut found = FxHashMap::default();
    for &id in functions {
        let code = &program.functions[id];
        let mut add = |key: Option<Key>, function: Option<FuncId>| {
            if let Some(getter) = function.filter(|&it| program.functions[it].kind == FunctionKind::Getter) {
                found.insert(
                    getter,
                    if let Some(Key::Name(name) | Key::Private(name)) = key { name } else { Atom::EMPTY },
                );
            }
        };
        let mut described = Vec::new();
        for site in &bindings.census(id).outline.exprs {
            match &code[site.expr] {
                Expr::Class(class) => class.members.iter().for_each(|member| add(member.key(), member.code())),
                Expr::Object(entries) => entries.iter().for_each(|entry| add(entry.key(), function_in(code, entry))),
                Expr::New(new) if is_proxy(program, code, new) => {
                    described.extend(new.args.get(1).map(|&it| (it, None)))
                }
                _ => {
                    if let Some((_, name, &[_, key, descriptor])) = shape::method_call(code, site.expr)
                        && &program.atoms[name] == "defineProperty"
                    {
                        described.push((descriptor, code[key].literal()));
                    }
                }
            }
        }
        for (literal, key) in described {
            let Expr::Object(entries) = &code[literal] else { continue };
            let is_get =
                |entry: &&Property| matches!(entry.key(), Some(Key::Name(name)) if &program.atoms[name] == "get");
            let name = key.and_then(|key| program.atoms.find(&key.to_js_string().to_utf8()?)).unwrap_or(Atom::EMPTY);
            found.extend(entries.iter().filter(is_get).filter_map(|entry| Some((function_in(code, entry)?, name))));
        }
    }
    found
}

pub fn function_in(code: &Function, entry: &Property) -> Option<FuncId> {
    match *entry {
        Property::Method(_, method) => Some(method),
        Property::Value(_, value) if let Expr::Function(function) = code[value] => Some(function),
        _ => None,
    }
}

pub fn is_proxy(program: &Program, code: &Function, new: &New) -> bool {
    matches!(code[new.callee], Expr::Name(Name::Global(name)) if &program.atoms[name] == "Proxy")
}

impl Checker<'_> {
    pub(super) fn effects(&self, sites: &[Site]) -> FxHashSet<ExprId> {
        let (program, code) = (self.checks.prober.editor.program(), self.checks.prober.editor.function());
        let changes = |target: &Target| match *target {
            Target::Name(name) => self.is_outer(name),
            Target::Member(member) => self.is_lasting(member.object),
            _ => false,
        };
        let has_effect = |&expr: &ExprId| match &code[expr] {
            Expr::Assign { target, .. } | Expr::Update { target, .. } | Expr::Delete(target) => changes(target),
            _ => shape::method_call(code, expr).is_some_and(|(object, name, _)| {
                let logs = matches!(code[object], Expr::Name(Name::Global(it)) if &program.atoms[it] == "console");
                logs || (MUTATORS.contains(&&program.atoms[name]) && self.is_lasting(object))
            }),
        };
        sites.iter().map(|site| site.expr).filter(has_effect).collect()
    }

    /// Reports one of the [effects](Self::effects) of the getter of `name`.
    pub(super) fn effect(&mut self, site: Site, expr: &Expr, name: Atom) {
        match (expr, expr.member()) {
            (Expr::Call(_), Some(&Member { object, key: Key::Name(method) }))
                if MUTATORS.contains(&self.text(method)) =>
            {
                self.pass(site, object, "mutation", json!([self.text(name), self.text(method)]), None)
            }
            _ => self.precede(site, "effect", json!([self.text(name)])),
        }
    }

    fn is_outer(&self, name: Name) -> bool {
        let editor = &self.checks.prober.editor;
        name.symbol().is_none_or(|symbol| editor.symbol(symbol).owner != editor.id())
    }

    /// Whether an expression gives an object that was there before the getter started.
    fn is_lasting(&self, expr: ExprId) -> bool {
        let editor = &self.checks.prober.editor;
        match editor[expr] {
            Expr::This { .. } => true,
            Expr::Member(member) => self.is_lasting(member.object),
            Expr::Name(name) => {
                self.is_outer(name) || name.symbol().is_some_and(|it| editor.symbol(it).kind == SymbolKind::Parameter)
            }
            _ => false,
        }
    }
}
