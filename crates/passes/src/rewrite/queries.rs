//! Questions about variables, functions and lists that passes of several kinds ask.

use burnish_analysis::Within;
use burnish_ir::*;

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

/// Whether a parameter is just a name, with no default.
pub fn is_simple_parameter(param: &Element) -> bool {
    param.default.is_none() && param.target.symbol().is_some()
}

/// The elements of an array literal, or the arguments of a call. A direct `eval` is left out, since a spread among its
/// arguments changes how it is called.
pub fn list_of(expr: &Expr) -> Option<&[ExprId]> {
    match expr {
        Expr::Array(items) => Some(items),
        Expr::Call(call) if !matches!(call.callee, Callee::Eval) => Some(&call.args),
        Expr::New(new) => Some(&new.args),
        _ => None,
    }
}

pub fn list_mut(expr: &mut Expr) -> &mut Vec<ExprId> {
    match expr {
        Expr::Array(items) => items,
        Expr::Call(call) => &mut call.args,
        Expr::New(new) => &mut new.args,
        _ => unreachable!("these are the lists"),
    }
}
