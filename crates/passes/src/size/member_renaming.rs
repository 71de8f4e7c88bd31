//! `member-renaming`: private members get short names. Under `--assume whole-program`, so do methods and accessors.
//!
//! ```js
//! class Mesh { #bounds; computeBounds() { … } }      →     class Mesh { #e; e$() { … } }
//! mesh.computeBounds();                                    mesh.e$();
//! ```
//!
//! **Sound** because a private name appears only in the text of its class. Under `whole-program`, a method's name too
//! appears only where the tree shows it, and means no other property there.
//!
//! **Pays** in size, though by less after compression.

use burnish_analysis::{Outline, Traits};
use burnish_ir::*;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::context::Context;

/// Renames methods and accessors. This runs last, since analyses tell methods apart by their names, and several may get
/// one short name.
pub fn methods(cx: &mut Context<'_>) {
    let short_names = cx.facts.members.take().map(|members| members.short_names).unwrap_or_default();
    let top_level = cx.program().top_level;
    if !short_names.is_empty() && cx.rewrite(top_level, "gave methods short names") {
        let keys = |(old, new): (&String, &String)| (Key::Name(cx.intern(old)), Key::Name(cx.intern(new)));
        let renamed = short_names.iter().map(keys).collect();
        rename_all(cx, &renamed);
    }
}

/// Renames private members. Two names can share a short one if no class has both in its text.
pub fn private_names(cx: &mut Context<'_>) {
    cx.commit();
    let (mut groups, mut fixed) = (Vec::new(), FxHashSet::default());
    for id in cx.functions().into_iter().filter(|&id| cx.bindings().census(id).traits.contains(Traits::CLASS)) {
        for site in &cx.bindings().census(id).outline.exprs {
            if let Expr::Class(class) = &cx.program().functions[id][site.expr]
                && class.members.iter().any(|member| matches!(member.key(), Some(Key::Private(_))))
            {
                let mut names = PrivateNames::default();
                names.add(cx, id, Part::Expr(&site.expr));
                fixed.extend(names.all.iter().filter(|&&name| names.is_fixed(cx, name)));
                groups.push(names.all);
            }
        }
    }
    let mut chosen: FxHashMap<Atom, Atom> = fixed.into_iter().map(|name| (name, name)).collect();
    let mut groups_of: FxHashMap<Atom, Vec<usize>> = FxHashMap::default();
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&name| groups_of.entry(name).or_default().push(index));
    }
    let taken_in = |group: &IndexSet<Atom, _>| group.iter().filter_map(|name| chosen.get(name).copied()).collect();
    let mut taken: Vec<FxHashSet<Atom>> = groups.iter().map(taken_in).collect();
    for &name in groups.iter().flatten() {
        chosen.entry(name).or_insert_with(|| {
            let mut shorts = (0..).map(|rank| cx.intern(&short_name(rank)));
            let is_free = |short: &Atom| groups_of[&name].iter().all(|&group| !taken[group].contains(short));
            let short = shorts.find(is_free).expect("there is no end of them");
            groups_of[&name].iter().for_each(|&group| _ = taken[group].insert(short));
            short
        });
    }
    let changed = chosen.into_iter().filter(|(old, new)| old != new);
    let renamed: FxHashMap<Key, Key> = changed.map(|(old, new)| (Key::Private(old), Key::Private(new))).collect();
    if !renamed.is_empty() && cx.rewrite(cx.id(), "gave private members short names") {
        rename_all(cx, &renamed);
    }
}

/// The private names in the text of one class.
#[derive(Default)]
struct PrivateNames {
    all: IndexSet<Atom, FxBuildHasher>,
    /// The names that are accessed other than to be called.
    loaded: FxHashSet<Atom>,
    /// The names that give a function or class its `name`.
    naming: FxHashSet<Atom>,
    /// Some code is kept as text, or may be given to `eval`, or is a decorator, which is told the name.
    shows_names: bool,
}

impl PrivateNames {
    fn is_fixed(&self, cx: &Context<'_>, name: Atom) -> bool {
        self.shows_names
            || (!cx.facts.assumptions.no_function_names && self.naming.contains(&name) && self.loaded.contains(&name))
    }

    fn key(&mut self, key: Key, usage: KeyUse) {
        if let Key::Private(name) = key {
            self.all.insert(name);
            self.loaded.extend(matches!(usage, KeyUse::Load(_) | KeyUse::Store).then_some(name));
        }
    }

    fn add(&mut self, cx: &Context<'_>, id: FuncId, part: Part<'_>) {
        let code = &cx.program().functions[id];
        self.shows_names |=
            code.is(FunctionFlags::VERBATIM) || cx.bindings().census(id).traits.contains(Traits::DYNAMIC_SCOPE);
        match part {
            Part::Expr(&expr) => {
                code[expr].keys(&mut |&key, usage| self.key(key, usage));
                match &code[expr] {
                    &Expr::HasPrivate(name, _) => _ = self.all.insert(name),
                    Expr::Class(class) => class.members.iter().for_each(|member| self.member(cx, member)),
                    _ => {}
                }
                code[expr].parts(&mut |part| self.add(cx, id, part));
            }
            Part::Block(&block) => {
                for &stmt in &code[block] {
                    code[stmt].keys(&mut |&key, usage| self.key(key, usage));
                    code[stmt].parts(&mut |part| self.add(cx, id, part));
                }
            }
            Part::Function(&inner) => {
                let function = &cx.program().functions[inner];
                function.signature_parts(&mut |part| self.add(cx, inner, part));
                self.add(cx, inner, Part::Block(&function.body));
            }
            _ => {}
        }
    }

    fn member(&mut self, cx: &Context<'_>, member: &ClassMember) {
        self.shows_names |= !member.decorators.is_empty();
        let (Some(Key::Private(name)), Some(id)) = (member.key(), member.code()) else { return };
        let (code, census) = (&cx.program().functions[id], cx.bindings().census(id));
        let is_named = |expr: ExprId| shape::is_named_by_place(cx.program(), &code[expr]);
        if code.kind == FunctionKind::FieldInitializer && census.outline.exprs.iter().any(|site| is_named(site.expr)) {
            // A class can read its own name, and a function that of `arguments.callee`.
            self.loaded.insert(name);
            self.naming.insert(name);
        }
        self.naming.extend((code.kind == FunctionKind::Method).then_some(name));
    }
}

/// Renames keys in every function, even a verbatim one. That has a renamed key only if the analysis of all the files
/// has shown that its text is not read.
fn rename_all(cx: &mut Context<'_>, renamed: &FxHashMap<Key, Key>) {
    cx.analyse(|facts, program| {
        let functions: Vec<FuncId> = facts.bindings.nested(program.top_level).collect();
        for &id in &functions {
            rename_keys(&mut program.functions[id], &facts.bindings.census(id).outline, renamed);
        }
        facts.all_changed(program, &functions);
    });
    cx.edits += 1;
}

fn rename_keys(code: &mut Function, outline: &Outline, renamed: &FxHashMap<Key, Key>) {
    let mut rename = |key: &mut Key, _| *key = renamed.get(key).copied().unwrap_or(*key);
    code.keys_mut(&mut rename);
    for site in &outline.exprs {
        code[site.expr].keys_mut(&mut rename);
        if let Expr::HasPrivate(name, _) = &mut code[site.expr]
            && let Some(&Key::Private(short)) = renamed.get(&Key::Private(*name))
        {
            *name = short;
        }
    }
    for site in &outline.blocks {
        code[site.block].clone().into_iter().for_each(|stmt| code[stmt].keys_mut(&mut rename));
    }
}
