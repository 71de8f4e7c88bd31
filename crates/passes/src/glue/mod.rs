//! Passes that dissolve what transpilers and bundlers write in place of newer syntax. They go by what the code does.

pub mod arguments;
pub mod captures;
pub mod copies;
pub mod definitions;
pub mod forwarding;
pub mod iterators;
pub mod lazy_functions;
pub mod rethrow;
pub mod twins;
pub mod weak_fields;
pub mod wrappers;

use burnish_analysis::Site;
use burnish_ir::*;

use crate::context::Context;

impl Context<'_> {
    /// The functions that use a symbol, with its owner among them if it does.
    fn users_of(&self, symbol: SymbolId) -> Vec<FuncId> {
        let (bindings, owner) = (self.bindings(), self.symbol(symbol).owner);
        if !self.usage(symbol).is_captured() {
            return vec![owner];
        }
        bindings
            .nested(owner)
            .filter(|&id| bindings.census(id).uses.iter().any(|entry| entry.symbol == symbol))
            .collect()
    }

    /// Every expression of the file that `wanted` gives a key for, by that key.
    fn gather<K: std::hash::Hash + Eq>(
        &self,
        wanted: impl Fn(&Function, ExprId) -> Option<K>,
    ) -> rustc_hash::FxHashMap<K, Vec<(FuncId, ExprId)>> {
        let mut found = rustc_hash::FxHashMap::<K, Vec<_>>::default();
        for id in self.functions() {
            let code = &self.program().functions[id];
            for site in self.bindings().census(id).outline.exprs.iter().filter(|site| site.place.is_open()) {
                let key = wanted(code, site.expr).filter(|_| !code.is(FunctionFlags::VERBATIM));
                key.into_iter().for_each(|key| found.entry(key).or_default().push((id, site.expr)));
            }
        }
        found
    }
}

/// Whether a call is worth inlining, however seldom it runs, for what the passes here can then do.
pub fn is_worth_inlining(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    wrappers::is_worth_inlining(cx, site, callee)
        || definitions::is_worth_inlining(cx, site, callee)
        || weak_fields::is_worth_inlining(cx, site, callee)
}

/// The variable that an expression reads, if that has been assigned by then.
fn assigned_variable(code: &Function, expr: ExprId) -> Option<SymbolId> {
    if let Expr::Name(Name::Local(Local { symbol, early: false })) = code[expr] { Some(symbol) } else { None }
}
