//! Part of `instruction-selection`: a regular expression that can only match at the start is made sticky.
//!
//! ```js
//! var NUMBER = /^\d+/;          var NUMBER = /^\d+/y;
//! m = NUMBER.exec(text);   →    m = (t = NUMBER.exec(text)) && (NUMBER.lastIndex = 0, t);
//! ```
//!
//! **Sound** because every alternative starts with `^` and there is no `m` flag, so only a match at 0 can succeed. The
//! object is only used for `test` and `exec`, and `lastIndex` is back at 0 before any other code can run.
//!
//! **Pays** on QuickJS, which otherwise tries the pattern at every position of a text that does not match.

use burnish_analysis::{Stored, Traits};
use burnish_ir::shape::method_call;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::{Context, is_open};

pub fn run(cx: &mut Context<'_>) {
    // The flag is syntax, so a target of ES5 rules it out on any engine.
    if cx.program().has_target && cx.program().edition < Edition::Es2015 {
        return;
    }
    if !cx.costs.retries_anchors || cx.facts.library < Edition::Es2015 || !cx.facts.trust.regexp_is_intact() {
        return;
    }
    let mut uses: FxHashMap<SymbolId, Vec<(FuncId, ExprId)>> = FxHashMap::default();
    for id in cx.functions().into_iter().filter(|&id| cx.bindings().census(id).traits.contains(Traits::CALL)) {
        let code = &cx.program().functions[id];
        for site in cx.bindings().census(id).outline.exprs.iter().filter(|site| site.place.is_open() && is_open(code)) {
            if let Some((receiver, name, _)) = method_call(code, site.expr)
                && matches!(&cx.program().atoms[name], "test" | "exec")
                && let Some(symbol) = code[receiver].symbol()
            {
                uses.entry(symbol).or_default().push((id, site.expr));
            }
        }
    }
    let mut literals: Vec<_> = uses
        .iter()
        .filter_map(|(&symbol, calls)| {
            Some((cx.symbol(symbol).owner, symbol, anchored_literal(cx, symbol, calls.len())?))
        })
        .collect();
    literals.sort_unstable();
    let mut calls = Vec::new();
    for (owner, symbol, literal) in literals {
        if (cx.id() == owner || cx.enter(owner)) && cx.rewrite(literal, "made an anchored regular expression sticky") {
            if let Expr::RegExp(regexp) = &mut cx[literal] {
                regexp.flags.push('y');
            }
            calls.extend(uses[&symbol].iter().map(|&(user, call)| (user, call, symbol)));
        }
    }
    calls.sort_unstable();
    for (user, call, symbol) in calls {
        if cx.id() == user || cx.enter(user) {
            reset_after(cx, call, symbol);
        }
    }
}

/// The anchored regular expression that `symbol` always holds, if the variable is read exactly `reads` times.
fn anchored_literal(cx: &Context<'_>, symbol: SymbolId, reads: usize) -> Option<ExprId> {
    let (program, bindings) = (cx.program(), cx.bindings());
    let definition = bindings
        .only_definition(program, symbol)
        .filter(|definition| !definition.leaks && bindings.is_stable(program, symbol))?;
    let Stored::Expr(literal) = definition.stores else { return None };
    let Expr::RegExp(regexp) = &program.functions[cx.symbol(symbol).owner][literal] else { return None };
    let is_private = cx.symbol(symbol).pins.is_empty() && cx.usage(symbol).reads as usize == reads;
    (is_private && !regexp.flags.contains(['g', 'm', 'y', 'v']) && is_anchored(&regexp.pattern)).then_some(literal)
}

/// Whether each alternative at the top of a pattern starts with `^`.
fn is_anchored(pattern: &str) -> bool {
    let (mut depth, mut in_class, mut at_start) = (0, false, true);
    let mut chars = pattern.chars();
    while let Some(next) = chars.next() {
        if std::mem::take(&mut at_start) && next != '^' {
            return false;
        }
        match next {
            '\\' => _ = chars.next(),
            '[' | ']' => in_class = next == '[',
            '(' if !in_class => depth += 1,
            ')' if !in_class => depth -= 1,
            '|' => at_start = !in_class && depth == 0,
            _ => {}
        }
    }
    !at_start
}

/// Resets `lastIndex` after a successful match. A failed one resets it by itself.
fn reset_after(cx: &mut Context<'_>, call: ExprId, regexp: SymbolId) {
    let span = cx.span_of(call);
    cx.at(span);
    let (matched, result) = cx.spill(call);
    let (last_index, zero) = (cx.member_of(regexp, "lastIndex"), cx.literal(0.0));
    let items = vec![cx.assign(Target::Member(last_index), zero), cx.read(result)];
    let reset = cx.sequence(items);
    cx[call] = Expr::Logical(LogicalOp::And, matched, reset);
}
