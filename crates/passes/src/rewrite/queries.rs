//! Questions about variables and functions that passes of several kinds ask.

use burnish_analysis::Within;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;

impl Context<'_> {
    /// The functions that use a symbol. If it is not captured, that is just its owner.
    pub fn users_of(&self, symbol: SymbolId) -> Vec<FuncId> {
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
    pub fn gather<K: std::hash::Hash + Eq>(
        &self,
        wanted: impl Fn(&Function, ExprId) -> Option<K>,
    ) -> FxHashMap<K, Vec<(FuncId, ExprId)>> {
        let mut found = FxHashMap::<K, Vec<_>>::default();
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

/// The variable that an expression reads, if that has been assigned by then.
pub fn assigned_variable(code: &Function, expr: ExprId) -> Option<SymbolId> {
    if let Expr::Name(Name::Local(Local { symbol, early: false })) = code[expr] { Some(symbol) } else { None }
}

/// Whether it makes no difference if parameters are set by the first statements of the body.
pub fn has_plain_parameters(cx: &Context<'_>, id: FuncId) -> bool {
    let (function, census) = (&cx.program().functions[id], cx.bindings().census(id));
    // A function declaration in the body stores to its name before the first statement does.
    let is_redeclared = |symbol| {
        function[function.body]
            .iter()
            .any(|&stmt| matches!(function[stmt], Stmt::Function(name, _) if name.symbol() == Some(symbol)))
    };
    let is_plain = |symbol| cx.usage(symbol).early == 0 && cx.symbol(symbol).pins.is_empty() && !is_redeclared(symbol);
    let mut all_plain = function.rest.is_none();
    function
        .params
        .iter()
        .for_each(|param| param.target.leaves(&mut |leaf| all_plain &= leaf.symbol().is_some_and(is_plain)));
    all_plain && !census.children.iter().any(|child| child.place.within.contains(Within::SIGNATURE))
}
