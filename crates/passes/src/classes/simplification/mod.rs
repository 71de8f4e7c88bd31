//! `class-simplification`: a class that outside code cannot reach sheds what only such code could notice.
//!
//! ```js
//! var Point = class Self {                            var Point = class Self {
//!   x; y;                                               constructor(x, y) { this.x = x; this.y = y; }
//!   constructor(x, y) { this.x = x; this.y = y; }  →    flip() { return new Point(this.y, this.x); }
//!   flip() { return new Self(this.y, this.x); }       };
//! };
//! ```
//!
//! Fields that the constructor starts by storing to are not declared first. Members name the class by the variable
//! that holds it, so that they can be inlined outside it.
//!
//! **Sound** because the heap analysis lets no such class have an accessor with the name of a field, and no renamed
//! member can run before the class is stored. The fields that go are the last ones, and are stored in their order, so
//! the order of the keys stays.
//!
//! **Pays** by a call and a definition for each field of each instance.

pub mod definitions;
pub mod private_names;

use burnish_analysis::Site;
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::static_code::may_replace_methods;

pub fn run(cx: &mut Context<'_>) {
    let (mut renames, mut classes) = (Vec::new(), Vec::new());
    for id in cx.functions().into_iter().filter(|_| cx.facts.knows_heap) {
        let code = &cx.program().functions[id];
        let exprs = cx.bindings().census(id).outline.exprs.iter().map(|site| site.expr);
        classes.extend(
            exprs
                .filter(|&expr| matches!(code[expr], Expr::Class(_)) && code.is_proved(expr, Proved::NON_ESCAPING))
                .map(|expr| (id, expr)),
        );
    }
    for group in classes.chunk_by(|a, b| a.0 == b.0) {
        if cx.enter(group[0].0) {
            for &(_, class) in group {
                let users = users_of_own_name(cx, class);
                drop_fields(cx, class);
                renames.extend(users.and_then(|(members, own_name)| Some((members, own_name, holder_for(cx, class)?))));
            }
        }
    }
    for (members, own_name, holder) in renames {
        for member in members {
            if cx.enter(member) && cx.rewrite(own_name, "named {} by the variable that holds it") {
                cx.rename(|symbol| (symbol == own_name).then_some(holder));
            }
        }
    }
}

/// The variable that holds a class. One that is made once, and goes straight into a field, is given a variable.
fn holder_for(cx: &mut Context<'_>, class: ExprId) -> Option<SymbolId> {
    let (program, bindings) = (cx.program(), cx.bindings());
    if let Some(holder) = bindings.holder_of_class(program, cx.id(), class) {
        let is_free = bindings.is_stable(program, holder) && cx.symbol(holder).pins.is_empty();
        return (is_free && bindings.is_function_wide(program, holder)).then_some(holder);
    }
    let goes_into_field = |site: &Site| {
        let is_stored =
            matches!(cx[site.expr], Expr::Assign { target: Target::Member(_), value, .. } if value == class);
        is_stored && site.place.loops == 0 && site.place.is_open()
    };
    let is_made_once = cx.is_open() && bindings.runs_at_most_once(program, cx.id());
    let can_hold = is_made_once && cx.census().outline.exprs.iter().any(goes_into_field);
    (can_hold && cx.rewrite(class, "kept {} in a variable")).then(|| cx.remember(class))
}

/// The functions that use the class's own name after it is stored, if there are any, and that name.
fn users_of_own_name(cx: &Context<'_>, expr: ExprId) -> Option<(Vec<FuncId>, SymbolId)> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let Expr::Class(class) = &cx[expr] else { return None };
    let own_name = class.own_name.filter(|&name| cx.usage(name).writes == 1 && cx.usage(name).foreign_reads > 0)?;
    let is_named_early = class.members.iter().any(|member| bindings.names_class_early(program, class, member));
    let constructs = |kind| matches!(kind, FunctionKind::Constructor | FunctionKind::DerivedConstructor);
    let runs_later = |member: &&ClassMember| match member.kind {
        ClassMemberKind::Method(_, code) if !constructs(program.functions[code].kind) => {
            !is_named_early || !may_replace_methods(cx, class)
        }
        ClassMemberKind::Method(..) => !is_named_early,
        _ => !member.is_static && !is_named_early,
    };
    let later = class.members.iter().filter(runs_later);
    let functions = later.filter_map(ClassMember::code).flat_map(|code| bindings.nested(code));
    let uses_name =
        |&id: &FuncId| bindings.census(id).uses.iter().any(|entry| entry.symbol == own_name && !entry.early);
    let users: Vec<FuncId> = functions.filter(uses_name).collect();
    (!users.is_empty()).then_some((users, own_name))
}

fn drop_fields(cx: &mut Context<'_>, expr: ExprId) -> Option<()> {
    let Expr::Class(class) = &cx[expr] else { return None };
    let is_constructor = |&code: &FuncId| cx.program().functions[code].kind == FunctionKind::Constructor;
    let constructor = class.members.iter().filter_map(ClassMember::code).find(is_constructor)?;
    let stored: Vec<Key> =
        cx.bindings().constructor_prologue(cx.program(), constructor).stores.iter().map(|store| store.key).collect();
    let fields: Vec<(usize, Key, Option<FuncId>)> = (class.members.iter().enumerate())
        .filter_map(|(index, member)| match member.kind {
            ClassMemberKind::Field(key @ Key::Name(_), value) if !member.is_static => Some((index, key, value)),
            _ => None,
        })
        .collect();
    let is_unseen = |member: &ClassMember| match member.kind {
        ClassMemberKind::Field(_, Some(code)) if !member.is_static => !cx.bindings().uses_receiver(cx.program(), code),
        _ => true,
    };
    let can_go = |start: &usize| {
        let (kept, gone) = fields.split_at(*start);
        let made = stored.iter().filter(|&&key| matches!(key, Key::Name(_)) && kept.iter().all(|field| field.1 != key));
        gone.iter().all(|field| field.2.is_none()) && made.take(gone.len()).eq(gone.iter().map(|field| &field.1))
    };
    let gone: Vec<usize> = fields[(0..fields.len()).find(can_go)?..].iter().map(|field| field.0).collect();
    (class.members.iter().all(is_unseen) && cx.rewrite(expr, "dropped fields that the constructor makes anyway")).then(
        || {
            if let Expr::Class(class) = &mut cx[expr] {
                gone.into_iter().rev().for_each(|index| _ = class.members.remove(index));
            }
        },
    )
}
