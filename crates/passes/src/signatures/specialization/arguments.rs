//! Part of `signature-specialization`: elements of `arguments` become parameters.
//!
//! ```js
//! function clamp(x) { var max = arguments.length > 1 && arguments[1] !== void 0 ? arguments[1] : 1; … }
//!   →   function clamp(x, given) { var max = given !== void 0 ? given : 1; … }
//! function Shape() { this.init.apply(this, arguments); }
//!   →   function Shape(given, given_1) { this.init.call(this, given, given_1); }
//! ```
//!
//! The indices must be constants. If the file may add indices to `Object.prototype`, a test of `arguments.length` must
//! guard each read. For `apply`, the heap analysis must know how many arguments its targets can read.
//!
//! **Sound** because the object is only read, so it holds the arguments and an element past its end is `undefined` or
//! is never read; because no parameter that an element stands for is written; and because nothing reads the function's
//! `length`. An `arguments` that is only read cannot change the parameters either, so they lose their pins even if it
//! stays.
//!
//! **Pays** by the object, and because the function can then be inlined.

use std::collections::BTreeSet;

use burnish_analysis::builtins::Builtin;
use burnish_analysis::{Role, Stored};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::{Context, is_open};
use crate::rewrite::queries::assigned_variable;
use crate::signatures::rewriter;

const MOST_PARAMETERS: u32 = 12;

type Arities = FxHashMap<(FuncId, ExprId), u32>;

/// The uses of one function's `arguments`, and of the variables that hold it.
#[derive(Default)]
struct Uses {
    /// `arguments[k]`, with `k`.
    elements: Vec<((FuncId, ExprId), u32)>,
    /// How many of `elements` are read only after a test of the length shows that they are there.
    guarded: usize,
    /// `arguments.length > k && arguments[k] !== undefined` and `arguments.length > k ? arguments[k] : undefined`, each
    /// with the operand that can replace it.
    presence_tests: Vec<((FuncId, ExprId), ExprId)>,
    /// The reads that only copy `arguments` into one of those variables.
    copies: Vec<(FuncId, ExprId)>,
    /// The calls `f.apply(x, arguments)`, each with the number of arguments that matter.
    forwards: Vec<((FuncId, ExprId), u32)>,
    /// How many other reads take its length or an element.
    others: usize,
}

pub fn run(cx: &mut Context<'_>) {
    rewrite(cx, cx.functions(), &Arities::default());
}

/// Like [`run`], for the functions that forward their `arguments`. This needs a fresh heap analysis.
pub fn run_on_forwarders(cx: &mut Context<'_>) {
    let arities = std::mem::take(&mut cx.heap_report.summary.applied_arities);
    let callers = arities.keys().map(|site| site.0).filter(|&caller| cx.bindings().is_live(caller));
    let owners: BTreeSet<FuncId> = callers.map(|id| cx.bindings().receiver_owner(cx.program(), id)).collect();
    rewrite(cx, owners, &arities);
}

fn rewrite(cx: &mut Context<'_>, functions: impl IntoIterator<Item = FuncId>, arities: &Arities) {
    let inherits_nothing = cx.facts.trust.has_no_new_indices(Builtin::OBJECT_PROTOTYPE);
    for id in functions {
        let Some(uses) = cx.enter(id).then(|| uses_in(cx, arities)).flatten() else { continue };
        // A getter for a missing element would be handed the object.
        if !inherits_nothing && (uses.guarded < uses.elements.len() || uses.others > 0) {
            continue;
        }
        let params: Vec<SymbolId> = cx.function().params.iter().filter_map(|param| param.target.symbol()).collect();
        let is_written = |&param: &SymbolId| cx.usage(param).writes > 1 || cx.symbol(param).pins.contains(Pins::NAME);
        if !cx.function().has_simple_params() || params.iter().any(is_written) {
            continue;
        }
        let needed =
            uses.elements.iter().map(|it| it.1 + 1).chain(uses.forwards.iter().map(|it| it.1)).max().unwrap_or(0);
        let can_grow = needed as usize <= params.len() || (needed <= MOST_PARAMETERS && has_unread_length(cx));
        if uses.others == 0 && can_grow && cx.rewrite(id, "turned the `arguments` of {} into parameters") {
            params.iter().for_each(|&param| cx.symbol_mut(param).pins = Pins::empty());
            replace(cx, params, needed, uses);
        } else if params.iter().any(|&param| !cx.symbol(param).pins.is_empty())
            && cx.rewrite(id, "found that {} only reads its `arguments`")
        {
            params.iter().for_each(|&param| cx.symbol_mut(param).pins = Pins::empty());
        }
    }
}

fn has_unread_length(cx: &Context<'_>) -> bool {
    let function = cx.function();
    !matches!(function.kind, FunctionKind::Getter | FunctionKind::Setter)
        && (function.is(FunctionFlags::NON_ESCAPING) || cx.bindings().is_named_only_in_calls(cx.program(), cx.id()))
}

/// The uses of the current function's `arguments`, or `None` if the object may escape or be written.
fn uses_in(cx: &Context<'_>, arities: &Arities) -> Option<Uses> {
    let (program, bindings, function) = (cx.program(), cx.bindings(), cx.function());
    let arguments = function.arguments.filter(|&it| cx.symbol(it).pins == Pins::NAME && cx.usage(it).writes == 1)?;
    let is_plain = |id| is_open(&program.functions[id]) && !program.functions[id].is(FunctionFlags::ISOLATED);
    let holds_it = |&symbol: &SymbolId| {
        let copy =
            bindings.only_definition(program, symbol).filter(|it| it.stores == Stored::Copy(arguments) && !it.leaks);
        copy.is_some() && cx.symbol(symbol).pins.is_empty() && cx.usage(symbol).early == 0
    };
    let own = cx.census().uses.iter().filter(|entry| !entry.foreign).map(|entry| entry.symbol);
    let holders: Vec<SymbolId> = own.filter(holds_it).chain([arguments]).collect();
    let mut users: Vec<FuncId> = holders.iter().flat_map(|&holder| cx.users_of(holder)).collect();
    users.sort_unstable();
    users.dedup();
    let mut uses = Uses::default();
    for &user in users.iter().filter(|&&user| is_plain(user)) {
        uses.add(cx, user, &holders, arities);
    }
    let reads: u32 = holders.iter().map(|&holder| cx.usage(holder).reads).sum();
    let known = uses.elements.len() + uses.presence_tests.len() + uses.copies.len() + uses.forwards.len() + uses.others;
    (is_plain(cx.id()) && reads as usize == known).then_some(uses)
}

impl Uses {
    fn add(&mut self, cx: &Context<'_>, user: FuncId, holders: &[SymbolId], arities: &Arities) {
        let code = &cx.program().functions[user];
        let key_in = |expr: ExprId| match code[expr] {
            Expr::Member(Member { object, key })
                if assigned_variable(code, object).is_some_and(|it| holders.contains(&it)) =>
            {
                Some(key)
            }
            _ => None,
        };
        let index_of = |expr: ExprId| {
            if let Key::Computed(key) = key_in(expr)? { code[key].literal()?.as_array_index() } else { None }
        };
        let is_undefined = |expr: ExprId| code[expr].literal() == Some(&Value::Undefined);
        let index_present_if = |test: ExprId| {
            let Expr::Binary(BinaryOp::Gt, length, bound) = code[test] else { return None };
            let bound = code[bound].literal().filter(|bound| matches!(bound, Value::Number(_)))?;
            bound.as_array_index().filter(|_| key_in(length) == Some(Key::Name(Atom::LENGTH)))
        };
        let index_defined_if = |test: ExprId| {
            let Expr::Logical(LogicalOp::And, left, right) = code[test] else { return None };
            let Expr::Binary(BinaryOp::StrictNe, element, other) = code[right] else { return None };
            index_present_if(left).filter(|&index| index_of(element) == Some(index) && is_undefined(other))
        };
        for site in cx.bindings().census(user).outline.exprs.iter().filter(|site| site.place.is_open()) {
            let place = (user, site.expr);
            match (&code[site.expr], key_in(site.expr), index_of(site.expr)) {
                (.., Some(index)) => self.elements.push((place, index)),
                (Expr::Call(call), ..)
                    if let (Some(&arity), &[receiver, list]) = (arities.get(&place), &call.args[..])
                        && assigned_variable(code, list).is_some_and(|it| holders.contains(&it))
                        && !matches!(code[receiver], Expr::Spread(_)) =>
                {
                    self.forwards.push((place, arity))
                }
                (_, Some(Key::Name(Atom::LENGTH)), _) => self.others += 1,
                (_, Some(Key::Computed(key)), _) if code.type_of(key).is(Kinds::NUMBER) => self.others += 1,
                (&Expr::Logical(.., right), ..) if index_defined_if(site.expr).is_some() => {
                    (self.others, self.guarded) = (self.others - 1, self.guarded + 1);
                    self.presence_tests.push((place, right));
                }
                (&Expr::Conditional { test, then, otherwise }, ..) if let index @ Some(_) = index_of(then) => {
                    if index_present_if(test) == index && is_undefined(otherwise) {
                        (self.others, self.guarded) = (self.others - 1, self.guarded + 1);
                        self.presence_tests.push((place, then));
                    }
                    self.guarded += usize::from(index_defined_if(test) == index);
                }
                _ => {
                    let store = shape::store_in(code, site.expr).filter(|_| site.role == Role::Unused);
                    let copy = store.filter(|(local, value)| {
                        holders.contains(&local.symbol) && code[*value].symbol() == holders.last().copied()
                    });
                    self.copies.extend(copy.map(|(_, value)| (user, value)));
                }
            }
        }
    }
}

fn replace(cx: &mut Context<'_>, mut params: Vec<SymbolId>, needed: u32, uses: Uses) {
    let id = cx.id();
    let added = vec![cx.intern("given"); (needed as usize).saturating_sub(params.len())];
    params.extend(rewriter::append_parameters(cx, added));
    // An element keeps what is known of its value, but is no access any more.
    cx.edit_each(uses.elements, |cx, element, &index| {
        let facts = HeapFacts::default().with_value_of(cx.function().heap_facts(element));
        cx.replace(element, Expr::Name(Name::initialized(params[index as usize])));
        cx.function_mut().set_heap_facts(element, facts);
    });
    cx.edit_each(uses.forwards, |cx, forward, &arity| {
        let Expr::Call(call) = &cx[forward] else { unreachable!("it is a call") };
        let (receiver, object) = (call.args[0], cx[forward].member().expect("it calls `apply`").object);
        let args = [receiver].into_iter().chain(params[..arity as usize].iter().map(|&it| cx.read(it))).collect();
        let method = Callee::Method(Member { object, key: Key::Name(cx.intern("call")) });
        let call = cx.call(method, args);
        cx.replace_with(forward, call);
    });
    cx.edit_each(uses.presence_tests, |cx, test, &rest| cx.replace_with(test, rest));
    cx.edit_each(uses.copies.into_iter().map(|copy| (copy, ())).collect(), |cx, copy, ()| {
        cx.replace(copy, Expr::UNDEFINED)
    });
    if cx.enter(id) {
        cx.function_mut().arguments = None;
    }
}
