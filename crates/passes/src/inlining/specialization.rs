//! `function-specialization`: a small generic function gets a copy for each call. It is generic if it or one of its
//! closures calls a parameter, or if it reads an element of a parameter and may return an object.
//!
//! ```js
//! function list(n, make) { … make(i) … }        function list(n, make) { … }  function list2(n, make) { … }
//! list(8, sphere); list(2, light);         →    list(8, sphere); list2(2, light);
//! ```
//!
//! **Sound** because the function is only ever called, so nothing can tell it from its copy.
//!
//! **Pays** through the heap analysis, which otherwise merges the values of all the calls: each copy has one callback,
//! which can be inlined, and results of one kind.

use burnish_analysis::{Place, Site, Traits};
use burnish_ir::*;

use crate::context::{Context, is_open};
use crate::rewrite::calls::{CallSite, known_calls};

const LARGEST: u32 = 200;
/// A function that takes no callback is copied only if it is this small.
const LARGEST_PLAIN: u32 = 30;
const MOST_COPIES: usize = 16;
const MOST_CLOSURES: usize = 2;
/// The copies of one function may have this many nodes together.
const MOST_COPIED: u32 = 400;

pub fn run(cx: &mut Context<'_>) {
    if !cx.facts.knows_heap {
        return;
    }
    let mut plans = known_calls(cx, is_generic);
    plans.retain(|(id, sites)| (2..=MOST_COPIES).contains(&sites.len()) && pays(cx, *id, sites));
    // The calls in a function are changed before it is copied.
    let (mut copies, mut edits) = (Vec::new(), Vec::new());
    for (id, sites) in plans {
        let holder = cx.bindings().holder(cx.program(), id).expect("a generic function has a holder");
        let Symbol { owner, name, .. } = *cx.symbol(holder);
        // The function pays for its own copies, which share its account.
        let copy = (Place::default(), cx.deep_size(id));
        for &site in &sites[1..] {
            if cx.enter(id) && cx.rewrite_by_copying(id, copy, "copied {} for one of its calls") {
                let variable = cx.variable_of(owner, name);
                copies.push((owner, id, variable));
                edits.push((site.location(), variable));
            }
        }
    }
    cx.edit_each(edits, |cx, expr, &variable| {
        let Expr::Call(call) = &cx[expr] else { unreachable!("a known call is a call") };
        let Callee::Value(callee) = call.callee else { unreachable!("known calls are plain") };
        if let Expr::Name(Name::Local(local)) = &mut cx[callee] {
            local.symbol = variable;
        }
    });
    copies.sort_by_key(|copy| copy.0);
    for group in copies.chunk_by(|a, b| a.0 == b.0) {
        if cx.enter(group[0].0) {
            declare_copies(cx, group);
        }
    }
}

/// Whether the copies would be small enough, and more could be proved of each than of the original.
fn pays(cx: &Context<'_>, id: FuncId, sites: &[CallSite]) -> bool {
    let bindings = cx.bindings();
    let passes_function = |site: &CallSite| {
        site.args(cx.program()).iter().any(|&arg| cx.model_of(site.caller).callee(&Callee::Value(arg)).is_some())
    };
    cx.deep_size(id) * (sites.len() as u32 - 1) <= MOST_COPIED
        && sites.iter().all(|site| bindings.ancestors(site.caller).all(|around| around != id))
        && (bindings.census(id).children.is_empty() || sites.iter().any(passes_function))
}

fn is_generic(cx: &Context<'_>, id: FuncId) -> bool {
    let (program, bindings) = (cx.program(), cx.bindings());
    let (function, info) = (&program.functions[id], bindings.info(id));
    let is_parameter =
        |symbol: SymbolId| cx.symbol(symbol).kind == SymbolKind::Parameter && cx.symbol(symbol).owner == id;
    let sizes = bindings.nested(id).map(|inner| bindings.census(inner).size);
    let Some(size) = sizes
        .take(MOST_CLOSURES + 2)
        .enumerate()
        .try_fold(0, |sum, (count, size)| (count <= MOST_CLOSURES).then_some(sum + size))
    else {
        return false;
    };
    let mut uses = bindings.nested(id).flat_map(|inner| &bindings.census(inner).uses);
    let calls_back = uses.any(|entry| entry.calls > 0 && is_parameter(entry.symbol));
    let gives_element = |site: &Site| match function[site.expr] {
        Expr::Member(Member { object, key: Key::Computed(_) }) => function[object].symbol().is_some_and(is_parameter),
        _ => false,
    };
    let passes_through =
        || cx.facts.return_type(id).may_be(Kinds::ANY_OBJECT) && info.census.outline.exprs.iter().any(gives_element);
    let is_at_top = |Place { within, loops, .. }: Place| within.is_empty() && loops == 0;
    let has_plain_holder = bindings.holder(program, id).is_some_and(|holder| cx.symbol(holder).kind == SymbolKind::Var);
    (if calls_back { size <= LARGEST } else { size <= LARGEST_PLAIN && passes_through() })
        && !bindings.deep_traits(id).intersects(Traits::UNIQUE_SITE | Traits::KEPT | Traits::ANCHORED_NAME)
        && function.own_name.is_none()
        && has_plain_holder
        && is_at_top(info.place)
        && info.parent.is_some_and(|parent| is_open(&program.functions[parent]) && definition(cx, parent, id).is_some())
}

/// The statement at the top of `parent` that stores or declares a function.
fn definition(cx: &Context<'_>, parent: FuncId, id: FuncId) -> Option<StmtId> {
    let code = &cx.program().functions[parent];
    code[code.body].iter().copied().find(|&stmt| defined_by(code, stmt) == Some(id))
}

/// Defines each copy right after its original.
fn declare_copies(cx: &mut Context<'_>, copies: &[(FuncId, FuncId, SymbolId)]) {
    let (id, body) = (cx.id(), cx.function().body);
    let mut stmts = Vec::new();
    for stmt in cx.take_block(body) {
        stmts.push(stmt);
        let defined = defined_by(cx.function(), stmt);
        for &(_, original, variable) in copies.iter().filter(|copy| Some(copy.1) == defined) {
            let copy = Copier::new(cx, id).function(original);
            stmts.push(if matches!(cx[stmt], Stmt::Function(..)) {
                cx.stmt(Stmt::Function(Name::initialized(variable), copy))
            } else {
                let value = cx.expr(Expr::Function(copy));
                cx.store_stmt(variable, value)
            });
        }
    }
    cx[body] = stmts;
}

/// The function that a statement declares, or stores in a variable.
fn defined_by(code: &Function, stmt: StmtId) -> Option<FuncId> {
    match code[stmt] {
        Stmt::Function(_, function) => Some(function),
        _ => match code[shape::store_in(code, shape::expr_of(code, stmt)?)?.1] {
            Expr::Function(function) => Some(function),
            _ => None,
        },
    }
}
