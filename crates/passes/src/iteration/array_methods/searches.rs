//! Part of `array-method-lowering`: a search in an array of literals becomes comparisons.
//!
//! ```js
//! ["if", "for"].includes(word)   →   word === "if" || word === "for"
//! [1, 2].indexOf(kind) >= 0      →   kind === 1 || kind === 2
//! ```
//!
//! **Sound** because the file leaves these methods alone, and because they agree with `===` on all but NaN, which the
//! list must not hold.
//!
//! **Pays** by an array and a call, while the list is short.

use burnish_analysis::builtins::Builtin;
use burnish_ir::shape::{dense_elements, method_call};
use burnish_ir::*;

use crate::context::Context;

const LONGEST: usize = 12;

pub fn run(cx: &mut Context<'_>) {
    for site in cx.sites().filter(|site| site.place.is_open()) {
        let (call, method, negated) = match cx[site.expr] {
            Expr::Binary(op, call, bound) => match (op, cx[bound].literal().and_then(Value::as_int32)) {
                (BinaryOp::Ge, Some(0)) | (BinaryOp::Gt | BinaryOp::Ne | BinaryOp::StrictNe, Some(-1)) => {
                    (call, "indexOf", false)
                }
                (BinaryOp::Lt, Some(0)) | (BinaryOp::Eq | BinaryOp::StrictEq, Some(-1)) => (call, "indexOf", true),
                _ => continue,
            },
            _ => (site.expr, "includes", false),
        };
        if let Some((items, sought)) = search_in_literals(cx, call, method)
            && cx.is_open()
            && !cx.model().may_test_array_method(site, method)
            && cx.rewrite(call, "replaced {} by comparisons")
        {
            let (store, held) = cx.spill(sought);
            let tests: Vec<ExprId> = items
                .into_iter()
                .map(|item| {
                    let read = cx.read(held);
                    cx.expr(Expr::Binary(BinaryOp::StrictEq, read, item))
                })
                .collect();
            let any = tests
                .into_iter()
                .reduce(|left, right| cx.expr(Expr::Logical(LogicalOp::Or, left, right)))
                .expect("the list is not empty");
            let result = if negated { cx.not(any) } else { any };
            let check = cx.check_for(Builtin::ARRAY_PROTOTYPE, method);
            cx.replace_with_sequence(site.expr, [Some(store), check, Some(result)].into_iter().flatten().collect());
        }
    }
}

fn search_in_literals(cx: &Context<'_>, call: ExprId, method: &str) -> Option<(Vec<ExprId>, ExprId)> {
    let (list, name, &[sought]) = method_call(cx.function(), call)? else { return None };
    let items = dense_elements(cx.function(), list).filter(|items| (1..=LONGEST).contains(&items.len()))?;
    let is_comparable = |&item: &ExprId| cx[item].literal().is_some_and(|value| value.strictly_equals(value));
    let is_standard =
        &cx.program().atoms[name] == method && cx.facts.trust.member(Builtin::ARRAY_PROTOTYPE, method).is_some();
    (is_standard && items.iter().all(is_comparable) && cx[sought].literal().is_none()).then(|| (items.to_vec(), sought))
}
