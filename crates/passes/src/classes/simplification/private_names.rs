//! Part of `class-simplification`: the private members of a class that outside code cannot reach become ordinary ones.
//!
//! ```js
//! class Queue { #items = []; get size() { return this.#items.length; } }
//!   →   class Queue { $items = []; get size() { return this.$items.length; } }
//! ```
//!
//! **Sound** because the heap analysis finds that no code goes through the keys of an instance, and that no access
//! fails its brand check. Nothing in the file spells the new name.
//!
//! **Pays** because methods that use the members can then be inlined outside their class.

use burnish_analysis::Traits;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    let classes = std::mem::take(&mut cx.heap_report.summary.unenumerated_classes);
    let mut renames = Vec::new();
    for group in classes.chunk_by(|a, b| a.0 == b.0) {
        if !cx.enter(group[0].0) {
            continue;
        }
        let present: FxHashSet<ExprId> = cx.sites().map(|site| site.expr).collect();
        for &(_, class) in group.iter().filter(|entry| present.contains(&entry.1)) {
            if let Some(users) = users(cx, class)
                && cx.rewrite(class, "made the private members of a class ordinary")
            {
                renames.push((users, rename_members(cx, class)));
            }
        }
    }
    for (users, names) in renames {
        users.into_iter().for_each(|user| rename(cx, user, &names));
        cx.facts.renamed_fields(names.into_values());
    }
}

/// Returns the new name for each old one.
fn rename_members(cx: &mut Context<'_>, class: ExprId) -> FxHashMap<Atom, Atom> {
    let Expr::Class(mut definition) = cx[class].clone() else { unreachable!("it is a class") };
    let mut names = FxHashMap::default();
    for member in &mut definition.members {
        if let ClassMemberKind::Method(key, _) | ClassMemberKind::Field(key, _) = &mut member.kind
            && let Key::Private(name) = *key
        {
            let text = cx.program().atoms[name].to_owned();
            *key = Key::Name(*names.entry(name).or_insert_with(|| cx.unused_field(&text)));
        }
    }
    cx[class] = Expr::Class(definition);
    names
}

/// All the functions in a class, if each use of a private name in them is an access that cannot fail its brand check.
fn users(cx: &Context<'_>, class: ExprId) -> Option<Vec<FuncId>> {
    let (program, bindings, Expr::Class(class)) = (cx.program(), cx.bindings(), &cx[class]) else { return None };
    let functions: Vec<FuncId> =
        class.members.iter().filter_map(ClassMember::code).flat_map(|code| bindings.nested(code)).collect();
    let is_declared = |name: Atom| class.members.iter().any(|member| member.key() == Some(Key::Private(name)));
    let is_plain = |&id: &FuncId| {
        let (code, census) = (&program.functions[id], bindings.census(id));
        let hides_name = code.name != FunctionName::FromKey
            || code.is(FunctionFlags::NON_ESCAPING)
            || code.kind == FunctionKind::FieldInitializer;
        let is_private = |key: Key| matches!(key, Key::Private(_));
        let is_private_callee = |callee: &Callee| matches!(callee, Callee::Method(it) if is_private(it.key));
        let is_private_chain = |chain: &Chain| {
            is_private_callee(&chain.head)
                || chain.links.iter().any(|link| matches!(link.step, Step::Member(key) if is_private(key)))
        };
        let is_private_target = |target: &Target| {
            let mut found = false;
            target.leaves(&mut |leaf| found |= matches!(leaf, Target::Member(it) if is_private(it.key)));
            found
        };
        let is_checked = |expr: ExprId| match (&code[expr], code[expr].member()) {
            (Expr::HasPrivate(..) | Expr::Class(_), _) => false,
            (Expr::Chain(chain) | Expr::DeleteChain(chain), _) => !is_private_chain(chain),
            (Expr::Tagged(_), _) => !census.traits.contains(Traits::PRIVATE_NAME),
            (Expr::Call(call), _) if matches!(call.callee, Callee::Chain(_)) => false,
            (_, Some(&Member { key: Key::Private(name), .. })) => {
                is_declared(name) && (code.is_proved(expr, Proved::PLAIN) || code.heap_facts(expr).target.is_some())
            }
            (Expr::Assign { target, .. }, _) => !is_private_target(target),
            _ => true,
        };
        let stores_by_loop = |stmt: &Stmt| matches!(stmt, Stmt::ForEach(each) if is_private_target(&each.target));
        hides_name
            && census.outline.exprs.iter().all(|site| is_checked(site.expr))
            && !shape::any_stmt(code, code.body, &stores_by_loop)
    };
    functions.iter().all(is_plain).then_some(functions)
}

fn rename(cx: &mut Context<'_>, user: FuncId, names: &FxHashMap<Atom, Atom>) {
    if cx.bindings().census(user).traits.contains(Traits::PRIVATE_NAME) && cx.enter(user) {
        for site in cx.census().outline.clone().exprs.iter() {
            if let Some(Member { key, .. }) = cx[site.expr].member_mut()
                && let Key::Private(name) = *key
            {
                *key = Key::Name(names[&name]);
            }
        }
    }
}
