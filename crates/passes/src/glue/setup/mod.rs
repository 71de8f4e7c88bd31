//! `setup-evaluation`: a helper that goes through a table at start-up runs at compile time, and leaves its definitions.
//!
//! ```js
//! function install(target, table) {
//!   for (var name in table) Object.defineProperty(target, name, { get: table[name] });
//! }
//! install(api, { size: () => size });   →   Object.defineProperty(api, "size", { get: () => size });
//! ```
//!
//! The [`machine`] runs the helper on the literals among its arguments. Other arguments are opaque, and what the helper
//! does to them is written down in order. If it would branch on one, or hand a literal on, the call stays as it is.
//!
//! **Sound** because no other code can reach the literals or the helper's variables, so the steps that are written down
//! are all that can be noticed.
//!
//! **Pays** through the heap analysis, which then sees the methods of a class or the exports of a module one by one.

mod machine;

use burnish_analysis::{Role, Site, Traits};
use burnish_ir::*;

use crate::context::Context;
use crate::rewrite::hoisting::runs_once;
use machine::{Datum, Machine, Residue, Step};

/// A helper with no loop is inlined at start-up if it is no larger than this.
const LARGEST_INLINED: u32 = 60;
/// How many calls deep a helper is searched for what makes it one.
const DEEPEST: u8 = 3;

/// Whether an expression of a function is a call that defines a property or sets a prototype by reflection.
pub fn defines_properties(cx: &Context<'_>, id: FuncId, expr: ExprId) -> bool {
    let model = cx.model_of(id);
    let Expr::Call(call) = &model.function[expr] else { return false };
    let builtin = model.builtin_callee(&call.callee, Type::ANY).map(|builtin| builtin.path());
    matches!(builtin, Some("Object.defineProperty" | "Object.setPrototypeOf" | "Object.create"))
}

/// Whether a function defines properties or sets prototypes by reflection.
fn reflects(cx: &Context<'_>, id: FuncId, depth: u8) -> bool {
    let model = cx.model_of(id);
    cx.bindings().census(id).outline.exprs.iter().any(|site| {
        let Expr::Call(call) = &model.function[site.expr] else { return false };
        let is_small = |&callee: &FuncId| {
            depth > 0 && cx.bindings().is_live(callee) && cx.bindings().census(callee).size <= LARGEST_INLINED
        };
        defines_properties(cx, id, site.expr)
            || model.callee(&call.callee).filter(is_small).is_some_and(|callee| reflects(cx, callee, depth - 1))
    })
}

/// Whether a call is worth inlining although it runs once, since the heap analysis follows definitions only there.
pub fn is_worth_inlining(cx: &Context<'_>, site: Site, callee: FuncId) -> bool {
    let census = cx.bindings().census(callee);
    cx.facts.knows_heap
        && site.place.loops == 0
        && census.size <= LARGEST_INLINED
        && census.children.is_empty()
        && !census.traits.contains(Traits::LOOP)
        && cx.bindings().runs_at_most_once(cx.program(), cx.id())
        && reflects(cx, callee, 0)
}

pub fn run(cx: &mut Context<'_>) {
    if !cx.is_open() || !runs_once(cx.program(), cx.bindings(), cx.id()) {
        return;
    }
    let Some(object) = cx.program().atoms.find("Object").filter(|&name| cx.bindings().sees_global(cx.id(), name))
    else {
        return;
    };
    for site in cx.sites().filter(|site| site.place.is_open() && site.place.loops == 0) {
        if let Expr::Call(call) = &cx[site.expr]
            && call.args.iter().any(|&arg| matches!(cx[arg], Expr::Array(_) | Expr::Object(_)))
            && let Some(callee) = cx
                .model()
                .callee(&call.callee)
                .filter(|&callee| cx.bindings().is_live(callee) && reflects(cx, callee, DEEPEST))
            && let Some(residue) = Machine::run(cx, callee, &call.args, site.role != Role::Unused)
            && cx.rewrite(site.expr, "ran {} at compile time")
        {
            let steps = Writer { cx, object, temporaries: Vec::new() }.write(residue);
            cx.replace_with_sequence(site.expr, steps);
        }
    }
}

struct Writer<'w, 'a> {
    cx: &'w mut Context<'a>,
    /// The name `Object`.
    object: Atom,
    /// The variable for the result of each step.
    temporaries: Vec<SymbolId>,
}

impl Writer<'_, '_> {
    fn write(mut self, Residue { steps, result }: Residue) -> Vec<ExprId> {
        let mut exprs = Vec::new();
        for step in steps {
            let value = self.step(step);
            let temporary = self.cx.temporary_for(value);
            self.temporaries.push(temporary);
            exprs.push(self.cx.store(temporary, value));
        }
        exprs.push(self.datum(result));
        exprs
    }

    fn step(&mut self, step: Step) -> ExprId {
        match step {
            Step::Evaluate(argument) => argument,
            Step::Load(object, name) => {
                let object = self.datum(object);
                self.cx.expr(Expr::Member(Member { object, key: Key::Name(name) }))
            }
            Step::Define(object, key, descriptor) => {
                let properties = descriptor
                    .into_iter()
                    .map(|(name, value)| Property::Value(Key::Name(name), self.datum(value)))
                    .collect();
                let args = vec![self.datum(object), self.cx.literal(key), self.cx.expr(Expr::Object(properties))];
                let (holder, name) =
                    (self.cx.expr(Expr::Name(Name::Global(self.object))), self.cx.intern("defineProperty"));
                self.cx.call(Callee::Method(Member { object: holder, key: Key::Name(name) }), args)
            }
        }
    }

    fn datum(&mut self, datum: Datum) -> ExprId {
        match datum {
            Datum::Constant(value) => self.cx.literal(value),
            Datum::Opaque(step) => self.cx.read(self.temporaries[step]),
            Datum::Closure(function) => function,
            Datum::Literal(_) => unreachable!("a literal is never handed on"),
        }
    }
}
