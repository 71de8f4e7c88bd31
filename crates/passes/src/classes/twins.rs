//! `constructor-twins`: the file gets its own copy of a constructor that escapes only when the top level throws.
//!
//! ```js
//! function Vector(x) { … }        function Vector(x) { … }
//!                            →    function Twin(x) { … }  Twin.prototype = Vector.prototype;
//! new Vector(1);                  new Twin(1);
//! ```
//!
//! **Sound** because both make the same objects: the `prototype` has not been replaced by then, and the constructor
//! does not use `new.target`, or it would have escaped at once.
//!
//! **Pays** because outside code never calls the twin, so the heap analysis knows all of its receivers and arguments.
//! The case arises with generators transpiled for older engines, which to the analysis may throw whatever they yield.

use burnish_analysis::{Place, Traits};
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::queries::defined_by;

const LARGEST: u32 = 200;

pub fn run(cx: &mut Context<'_>) {
    let mut sites = std::mem::take(&mut cx.heap_report.early_constructions);
    sites.sort_by_key(|&(.., constructor)| constructor);
    for group in sites.chunk_by(|a, b| a.2 == b.2) {
        let id = group[0].2;
        let Some((holder, definition)) = place_of(cx, id) else { continue };
        let names_it = |&(caller, expr, _): &(FuncId, ExprId, FuncId)| {
            let code = cx.bindings().is_live(caller).then(|| &cx.program().functions[caller])?;
            let Expr::New(new) = &code[expr] else { return None };
            (code[new.callee].symbol() == Some(holder)).then_some(((caller, new.callee), ()))
        };
        let callees: Vec<_> = group.iter().filter_map(names_it).collect();
        if !callees.is_empty()
            && cx.enter(cx.symbol(holder).owner)
            && cx.rewrite_by_copying(id, (Place::default(), cx.deep_size(id)), "copied {} for the file's own use")
        {
            let twin = declare_twin(cx, id, holder, definition);
            cx.edit_each(callees, |cx, callee, ()| {
                if let Expr::Name(Name::Local(local)) = &mut cx[callee] {
                    local.symbol = twin;
                }
            });
        }
    }
}

/// The variable that holds a constructor, and the statement at the top of its owner that stores it.
fn place_of(cx: &Context<'_>, id: FuncId) -> Option<(SymbolId, StmtId)> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let census = bindings.is_live(id).then(|| bindings.census(id))?;
    let holder = bindings
        .holder(program, id)
        .filter(|&holder| cx.symbol(holder).kind == SymbolKind::Var && cx.symbol(holder).pins.is_empty())?;
    let owner = &program.functions[cx.symbol(holder).owner];
    let definition = owner[owner.body].iter().copied().find(|&stmt| defined_by(owner, stmt) == Some(id))?;
    let is_copyable = census.size <= LARGEST
        && census.children.is_empty()
        && program.functions[id].arguments.is_none()
        && !census.traits.intersects(Traits::UNIQUE_SITE | Traits::KEPT | Traits::ANCHORED_NAME);
    // A module's declared function can be called before its first statement.
    let starts_late = matches!(owner[definition], Stmt::Function(..)) && owner.kind == FunctionKind::TopLevel;
    (is_copyable && !starts_late && crate::context::is_open(owner)).then_some((holder, definition))
}

fn declare_twin(cx: &mut Context<'_>, id: FuncId, holder: SymbolId, definition: StmtId) -> SymbolId {
    let (owner, name) = (cx.id(), cx.symbol(holder).name);
    let (twin, copy) = (cx.temporary(name), Copier::new(cx, owner).function(id));
    let value = cx.expr(Expr::Function(copy));
    let (from, to) = (cx.member_of(holder, "prototype"), cx.member_of(twin, "prototype"));
    let prototype = cx.expr(Expr::Member(from));
    let share = cx.assign(Target::Member(to), prototype);
    let (stmts, body) = ([cx.store_stmt(twin, value), cx.expr_stmt(share)], cx.function().body);
    let stored_at =
        cx[body].iter().position(|&stmt| stmt == definition).filter(|_| !matches!(cx[definition], Stmt::Function(..)));
    let position = stored_at.map_or(0, |position| position + 1);
    cx[body].splice(position..position, stmts);
    if let Some(own_name) = cx.program().functions[copy].own_name
        && cx.enter(copy)
    {
        cx.rename(|used| (used == own_name).then_some(holder));
        cx.function_mut().own_name = None;
    }
    twin
}
