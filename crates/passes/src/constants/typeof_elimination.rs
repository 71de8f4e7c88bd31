//! `ts-typeof-elimination`: `typeof` is answered from the proved type of its operand.
//!
//! ```js
//! const size = list.length * 2;
//! if (typeof size === "string") parse(size);   →   if (false) parse(size);
//! ```
//!
//! **Sound** because types come from flow analysis alone. A TypeScript annotation is never evidence, since nothing
//! enforces it at run time. `typeof Map` stays, since it is there for the engines that have no `Map`.
//!
//! **Pays** most after inlining, when a function that accepts several types meets just one.

use burnish_ir::*;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    for site in cx.sites() {
        let value = match cx[site.expr] {
            Expr::Unary(UnaryOp::Typeof, operand) => only_name(cx.type_of(operand)),
            Expr::Binary(op, left, right)
                if op.is_equality() && (cannot_match(cx, left, right) || cannot_match(cx, right, left)) =>
            {
                Some(matches!(op, BinaryOp::Ne | BinaryOp::StrictNe).into())
            }
            _ => None,
        };
        if let Some(value) = value
            && cx.rewrite(site.expr, "answered {} from its type")
        {
            cx.fold_to(site.expr, value);
        }
    }
}

fn only_name(ty: Type) -> Option<Value> {
    let mut names = ty.typeof_names();
    names.next().filter(|_| names.next().is_none()).map(Value::from)
}

fn cannot_match(cx: &Context<'_>, test: ExprId, name: ExprId) -> bool {
    let (&Expr::Unary(UnaryOp::Typeof, operand), Expr::Literal(Value::String(name))) = (&cx[test], &cx[name]) else {
        return false;
    };
    let gives = |ty: Type| ty.typeof_names().any(|possible| name == possible);
    // A name that is not standard, such as `"unknown"`, may be what an old host gives for its own objects.
    gives(Type::ANY) && !gives(cx.type_of(operand))
}
