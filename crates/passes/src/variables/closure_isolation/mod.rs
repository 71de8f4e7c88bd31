//! `closure-isolation`: a closure that is seldom made captures copies of variables, so that the originals need no
//! scope.
//!
//! The copies are constants in [`branches`] and [`loops`], and the parameters of a new function in [`wrapping`].

pub mod branches;
pub mod loops;
pub mod wrapping;

use burnish_analysis::{Flow, Point};
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::build::append_parameter;

/// The most variables that are copied in one place.
const MOST_COPIES: usize = 8;

/// The variables of the current function that `closure` uses. The list may have duplicates.
fn captured_by<'c>(cx: &'c Context<'_>, closure: FuncId) -> impl Iterator<Item = SymbolId> + 'c {
    let uses = cx.bindings().nested(closure).flat_map(|id| &cx.bindings().census(id).uses);
    uses.map(|entry| entry.symbol).filter(|&symbol| cx.symbol(symbol).owner == cx.id())
}

/// The variables that some closures capture, each once. `None` unless they are few, and each is assigned by `point`
/// and never changes, so that a copy made there will do.
fn copyable_captures(cx: &Context<'_>, flow: &Flow, closures: &[ExprId], point: Point) -> Option<Vec<SymbolId>> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let mut captured: Vec<_> = closures.iter().flat_map(|&closure| captured_by(cx, code_of(cx, closure))).collect();
    captured.sort_unstable();
    captured.dedup();
    let is_settled = |&symbol: &SymbolId| {
        bindings.is_stable(program, symbol)
            && bindings.is_function_wide(program, symbol)
            && cx.symbol(symbol).pins.is_empty()
            && flow.type_at(symbol, point).is_some_and(|ty| !ty.may_be(Kinds::UNASSIGNED))
    };
    (captured.len() <= MOST_COPIES && captured.iter().all(is_settled)).then_some(captured)
}

/// Whether a closure is an arrow that uses the `this` around it.
fn shares_receiver(cx: &Context<'_>, closure: FuncId) -> bool {
    cx.program().functions[closure].kind == FunctionKind::Arrow && cx.bindings().uses_receiver(cx.program(), closure)
}

fn code_of(cx: &Context<'_>, closure: ExprId) -> FuncId {
    let Expr::Function(function) = cx[closure] else { unreachable!("only function expressions are listed") };
    function
}

/// A copy of `closure` for the editor's function, which uses the second variable of each pair in place of the first.
fn recapture(editor: &mut Editor<'_>, closure: FuncId, copies: &[(SymbolId, SymbolId)]) -> Expr {
    let owner = editor.id();
    let mut copier = Copier::new(editor, owner);
    copies.iter().for_each(|&(symbol, copy)| copier.substitute(symbol, copy));
    Expr::Function(copier.function(closure))
}

/// Declares copies of some variables at a position in a block, and makes some closures use those.
fn give_copies(cx: &mut Context<'_>, (block, position): (BlockId, usize), captured: &[SymbolId], closures: &[ExprId]) {
    let mut copies = Vec::new();
    for &symbol in captured {
        let (name, value) = (cx.symbol(symbol).name, cx.read(symbol));
        let copy = cx.temporary(name);
        cx.symbol_mut(copy).kind = SymbolKind::Const;
        let target = Target::Name(Name::initialized(copy));
        let declaration = cx.stmt(Stmt::Declare { kind: DeclareKind::Const, target, value: Some(value) });
        cx[block].insert(position, declaration);
        copies.push((symbol, copy));
    }
    for &closure in closures {
        let function = code_of(cx, closure);
        cx[closure] = recapture(cx, function, &copies);
    }
}

/// Replaces a closure by the call of a new function that takes copies of some variables, and makes the closure.
fn wrap(cx: &mut Context<'_>, closure: ExprId, captured: &[SymbolId]) {
    let function = code_of(cx, closure);
    let kind = cx.program().functions[function].kind;
    let (mode, wrapper) = (cx.function().flags & FunctionFlags::STRICT, cx.new_function(kind));
    let mut editor = Editor::new(cx.annotate(), wrapper);
    let parameter = |&symbol: &SymbolId| {
        let name = editor.symbol(symbol).name;
        (symbol, append_parameter(&mut editor, name))
    };
    let copies: Vec<_> = captured.iter().map(parameter).collect();
    let copy = recapture(&mut editor, function, &copies);
    let (value, body) = (editor.expr(copy), editor.function().body);
    editor[body] = vec![editor.stmt(Stmt::Return(Some(value)))];
    editor.function_mut().flags |= mode;
    let (callee, args) = (cx.expr(Expr::Function(wrapper)), captured.iter().map(|&symbol| cx.read(symbol)).collect());
    let call = Call { callee: Callee::Value(callee), args, annotations: Annotations::NO_INLINE };
    cx.replace(closure, Expr::Call(Box::new(call)));
}
