//! Part of `array-method-lowering`: an array is not copied for a method that only reads it.
//!
//! ```js
//! f.apply(null, args.slice());   a.slice().concat([x]);   [a, b].concat([c])
//! f.apply(null, args);           a.concat([x]);           [a, b, c]
//! ```
//!
//! **Sound** because the heap analysis proves real arrays with the standard methods, and nothing changes the original
//! between the copy and its use.
//!
//! **Pays** by the allocation and the copying. Transpilers write a spread this way.

use burnish_analysis::Effect;
use burnish_ir::shape::*;
use burnish_ir::*;

use crate::context::Context;

/// How many statements may read a copy that is kept in a variable, and how large each may be.
const WINDOW: usize = 6;
const LARGEST_READER: u32 = 400;

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.knows_heap || ["slice", "concat"].into_iter().all(|name| cx.program().atoms.find(name).is_none()) {
        return;
    }
    for site in cx.sites() {
        let Some((object, name, args)) = method_call(cx.function(), site.expr) else { continue };
        let operands = [&[object], args].concat();
        match &cx.program().atoms[name] {
            "concat" if cx.model().is_non_escaping_array(object) => {
                // An operand of any other kind may run code while `concat` is at work.
                if args.iter().all(|&arg| cx.model().is_non_escaping_array(arg)) {
                    (0..operands.len()).for_each(|at| _ = read_original(cx, operands[at], &operands[at + 1..]));
                }
                join_literals(cx, site.expr, &operands);
            }
            "slice" if args.is_empty() => _ = join_literals(cx, site.expr, &operands),
            "apply" if args.len() == 2 && cx.function().is_proved(site.expr, Proved::APPLIES) => {
                read_original(cx, operands[2], &[]);
            }
            _ => {}
        }
    }
    cx.commit();
    cx.rewrite_blocks(|cx, _, stmts, out| {
        (0..stmts.len()).for_each(|at| _ = share_with_readers(cx, stmts[at], &stmts[at + 1..]));
        out.extend(stmts);
    });
}

/// The array of `array.slice()`.
fn original(cx: &Context<'_>, copy: ExprId) -> Option<ExprId> {
    let (array, name, []) = method_call(cx.function(), copy)? else { return None };
    let is_array = cx.model().is_non_escaping_array(array) && cx.type_of(array).is(Kinds::ARRAY);
    (is_array && &cx.program().atoms[name] == "slice").then_some(array)
}

/// Drops `copy = array.slice()` if the next statements only read the copy's length and elements, and the original does
/// not change meanwhile.
fn share_with_readers(cx: &mut Context<'_>, store: StmtId, after: &[StmtId]) -> Option<()> {
    let (code, model) = (cx.function(), cx.model());
    let (Local { symbol, .. }, copy) = store_in(code, expr_of(code, store)?)?;
    let array = original(cx, copy).filter(|_| model.is_private(symbol) && cx.usage(symbol).writes == 1)?;
    let is_load = |&expr: &ExprId| match code[expr] {
        Expr::Member(Member { object, key }) if code[object].symbol() == Some(symbol) => match key {
            Key::Computed(key) => code.type_of(key).is(Kinds::NUMBER) && code.is_proved(array, Proved::DENSE),
            _ => key == Key::Name(Atom::LENGTH),
        },
        _ => false,
    };
    let (elements, mut loads) = (model.own(copy).flags & Effect::READS_HEAP, Vec::new());
    let mut readers = after.iter().take(WINDOW).take_while(|&&stmt| {
        stmt_is_within(code, stmt, LARGEST_READER) && !model.of_stmt(stmt).flags.stale_reads().intersects(elements)
    });
    readers.find(|&&stmt| {
        loads.extend(all_exprs(code, stmt).into_iter().filter(is_load));
        loads.len() == cx.usage(symbol).reads as usize
    })?;
    cx.rewrite(copy, "dropped the copy {}").then(|| {
        // The facts on these loads were about the copy, whose elements are in another alias class than the original's.
        for load in loads {
            let facts = cx.function().heap_facts(load);
            let proved = facts.proved - Proved::CONSTANT - Proved::UNGUARDED;
            let regions = cx.function().heap_facts(copy).regions;
            cx.function_mut().set_heap_facts(load, HeapFacts { proved, regions, ..facts });
            let object = cx[load].member().expect("a load has a member").object;
            cx.function_mut().forget_type(object);
        }
        cx.replace_with(copy, array);
    })
}

/// Replaces `array.slice()` by `array`, unless one of the `later` operands, which run before the copy is read, may
/// write to the heap.
fn read_original(cx: &mut Context<'_>, copy: ExprId, later: &[ExprId]) -> Option<()> {
    let array = original(cx, copy)?;
    let stays = || later.iter().all(|&operand| !cx.model().of(operand).flags.intersects(Effect::WRITES_HEAP));
    (stays() && cx.rewrite(copy, "dropped the copy {}")).then(|| cx.replace_with(copy, array))
}

fn join_literals(cx: &mut Context<'_>, call: ExprId, operands: &[ExprId]) -> Option<()> {
    let lists: Vec<&[ExprId]> = operands.iter().map(|&it| dense_elements(cx.function(), it)).collect::<Option<_>>()?;
    let items = lists.concat();
    (cx.model().is_non_escaping_array(operands[0]) && cx.rewrite(call, "replaced {} by one literal")).then(|| {
        let facts = HeapFacts::default().with_value_of(cx.function().heap_facts(call));
        cx[call] = Expr::Array(items);
        cx.function_mut().set_heap_facts(call, facts);
    })
}
