//! `dispatch-splitting`: a call that runs one of two methods becomes one test, and two calls that can be inlined.
//!
//! ```js
//! d = shape.hit(ray);
//!   →   d = shape.hit === sphereHit ? /* Sphere's */ shape.hit(ray) : /* Floor's */ shape.hit(ray);
//! ```
//!
//! **Sound** because the heap analysis finds just those two functions there, and the look-up runs no code. The variable
//! gets the method as soon as its class is made, before there can be an instance.
//!
//! **Pays** in a loop, on an interpreter, by the call and by the arguments that then need not be made.

use burnish_analysis::Site;
use burnish_ir::shape::*;
use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::decide;
use crate::context::{Context, is_open};
use crate::rewrite::hoisting::Homes;

/// The most calls that are looked at in one function, since each takes a pass over two functions.
const MOST_CALLS: usize = 64;

/// Runs after the last round, since the heap analysis would merge the receivers of the two calls again.
pub fn run(cx: &mut Context<'_>) {
    let choices = std::mem::take(&mut cx.heap_report.summary.choices);
    if choices.is_empty() || !cx.costs.splits_dispatch {
        return;
    }
    let (homes, mut variables) = (Homes::new(cx), FxHashMap::default());
    for &(id, call, pair) in choices.chunk_by(|a, b| a.0 == b.0).flat_map(|calls| calls.iter().take(MOST_CALLS)) {
        if cx.enter(id)
            && cx.is_open()
            && let Some(site) =
                cx.sites().find(|site| site.expr == call && site.place.is_open() && !site.place.is_cold())
            && let Some((_, name, _)) = method_call(cx.function(), call)
            && cx.function().is_proved(call, Proved::PLAIN | Proved::CONSTANT)
            && will_inline(cx, site, pair)
            && let Some(class) = Definition::of(cx, pair[0], name)
            && homes.around(cx, id).any(|around| around == class.owner)
            && cx.rewrite(call, "split {} by the method that it runs")
        {
            let method = *variables.entry(pair[0]).or_insert_with(|| class.keep_method(cx, name));
            cx.enter(id);
            split(cx, call, method, pair);
        }
    }
}

fn will_inline(cx: &Context<'_>, site: Site, pair: [FuncId; 2]) -> bool {
    let can_inline = |id: FuncId| {
        cx.bindings().is_live(id)
            && !cx.program().functions[id].is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR | FunctionFlags::COPIED)
            && cx.bindings().census(id).children.is_empty()
            && decide::shares_outer_variables(cx, id)
            && decide::obstacle_in_body(cx, site, id, true).is_none()
    };
    pair.into_iter().all(can_inline)
        && pair.into_iter().map(|id| cx.bindings().census(id).size).sum::<u32>() <= cx.costs.inline_in_loop
}

/// The statement, at the top of a function that runs once, that stores a class with no static code in a variable.
struct Definition {
    owner: FuncId,
    stmt: StmtId,
    holder: SymbolId,
}

impl Definition {
    fn of(cx: &Context<'_>, method: FuncId, name: Atom) -> Option<Self> {
        let (program, bindings, info) = (cx.program(), cx.bindings(), cx.bindings().info(method));
        let (owner, class) = info.parent.zip(info.class)?;
        let code = &program.functions[owner];
        let Expr::Class(definition) = &code[class] else { return None };
        let runs_code = |member: &ClassMember| member.is_static && !matches!(member.kind, ClassMemberKind::Method(..));
        let defines = |member: &ClassMember| {
            !member.is_static && member.code() == Some(method) && member.key() == Some(Key::Name(name))
        };
        let stores_it = |&stmt: &StmtId| match code[stmt] {
            Stmt::Declare { value, .. } => value == Some(class),
            _ => expr_of(code, stmt).and_then(|expr| store_in(code, expr)).is_some_and(|(_, value)| value == class),
        };
        let qualifies = is_open(code)
            && bindings.runs_at_most_once(program, owner)
            && !definition.members.iter().any(runs_code)
            && definition.members.iter().any(defines);
        let stmt = code[code.body].iter().copied().find(stores_it).filter(|_| qualifies)?;
        Some(Self { owner, stmt, holder: bindings.holder_of_class(program, owner, class)? })
    }

    /// Adds `variable = Class.prototype.name`, and returns the variable.
    fn keep_method(&self, cx: &mut Context<'_>, name: Atom) -> SymbolId {
        cx.enter(self.owner);
        let variable = cx.temporary(name);
        let prototype = Expr::Member(cx.member_of(self.holder, "prototype"));
        let method = Expr::Member(Member { object: cx.expr(prototype), key: Key::Name(name) });
        let (method, body) = (cx.expr(method), cx.function().body);
        let store = cx.store_stmt(variable, method);
        let at = cx[body].iter().position(|&stmt| stmt == self.stmt).expect("it was found there");
        cx[body].insert(at + 1, store);
        variable
    }
}

fn split(cx: &mut Context<'_>, expr: ExprId, method: SymbolId, pair: [FuncId; 2]) {
    let (object, name, args) = method_call(cx.function(), expr).expect("planned for a method call");
    let (args, facts, mut steps) = (args.to_vec(), cx.function().heap_facts(expr), Vec::new());
    let receiver = cx.hold(object, &mut steps);
    // The variable is not set yet if only the other class has been made.
    let known = cx.expr(Expr::Name(Name::Local(Local { symbol: method, early: true })));
    let test = Expr::Binary(BinaryOp::StrictEq, cx.plain_load(receiver, Key::Name(name)), known);
    let test = cx.expr(test);
    let is_first = cx.hold(test, &mut steps);
    let args: Vec<_> = args.into_iter().map(|arg| cx.hold(arg, &mut steps)).collect();
    let [then, otherwise] = pair.map(|target| {
        let callee = Callee::Method(Member { object: cx.again(receiver.present()), key: Key::Name(name) });
        let args = args.iter().map(|&arg| cx.again(arg)).collect();
        let call = cx.expr(Expr::Call(Box::new(Call { callee, args, annotations: Annotations::MEANT_TO_INLINE })));
        cx.function_mut().set_heap_facts(call, HeapFacts { target: Some(target), ..facts });
        call
    });
    let test = cx.again(is_first);
    steps.push(cx.expr(Expr::Conditional { test, then, otherwise }));
    cx.replace_with_sequence(expr, steps);
}
