//! `instance-literals`: `new` of a class that only fills its declared fields becomes an object literal.
//!
//! ```js
//! class Point { x; y; constructor(x, y) { this.x = x; this.y = y; } }
//! p = new Point(a, b);    →    p = { __proto__: Point.prototype, x: a, y: b };
//! ```
//!
//! **Sound** even if outside code holds the class: its `prototype` cannot be replaced, and a store to a declared field
//! finds an own property, so it never reaches a setter.
//!
//! **Pays** on QuickJS by two calls, of the constructor and of the code that declares the fields. Each such object has
//! a shape of its own there, which takes memory, so it is done only in hot code or, with no profile, in loops.

use burnish_analysis::Traits;
use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    if !cx.costs.constructs_slowly {
        return;
    }
    for id in cx.functions() {
        if !cx.bindings().census(id).traits.contains(Traits::NEW) || !cx.enter(id) {
            continue;
        }
        for site in cx.sites().filter(|site| site.place.is_frequent()) {
            let Expr::New(new) = cx[site.expr].clone() else { continue };
            let Some(fields) = fields_of(cx, new.callee).filter(|fields| fields.len() == new.args.len()) else {
                continue;
            };
            if !shape::has_spread(cx.function(), &new.args) && cx.rewrite(site.expr, "turned {} into a literal") {
                let prototype = cx.expr(Expr::Member(Member { object: new.callee, key: Key::Name(Atom::PROTOTYPE) }));
                let values = fields.into_iter().zip(new.args).map(|(key, value)| Property::Value(key, value));
                cx[site.expr] = Expr::Object([Property::Prototype(prototype)].into_iter().chain(values).collect());
            }
        }
    }
}

/// The fields of the class that an expression gives, if its constructor puts one argument in each, in their order.
fn fields_of(cx: &Context<'_>, callee: ExprId) -> Option<Vec<Key>> {
    let Expr::Name(Name::Local(Local { symbol, early: false })) = cx[callee] else { return None };
    let (program, bindings) = (cx.program(), cx.bindings());
    let Expr::Class(class) = &program.functions[cx.symbol(symbol).owner][bindings.class_in(program, symbol)?] else {
        return None;
    };
    let (mut fields, mut constructor) = (Vec::new(), None);
    for member in class.members.iter().filter(|member| !member.is_static) {
        match member.kind {
            _ if !member.decorators.is_empty() || matches!(member.key(), Some(Key::Private(_))) => return None,
            ClassMemberKind::Field(key @ Key::Name(_), None) => fields.push(key),
            ClassMemberKind::Method(_, id) if program.functions[id].kind == FunctionKind::Constructor => {
                constructor = Some(id)
            }
            ClassMemberKind::Method(..) => {}
            _ => return None,
        }
    }
    let (code, opening) = (&program.functions[constructor?], bindings.constructor_prologue(program, constructor?));
    let stored = opening.stores.iter().map(|store| (store.key, code[store.value].symbol()));
    let declared = fields.iter().zip(&code.params).map(|(&key, param)| (key, param.target.symbol()));
    (opening.is_whole_record && fields.len() == code.params.len() && stored.eq(declared)).then_some(fields)
}
