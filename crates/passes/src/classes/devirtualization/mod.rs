//! `devirtualization`: methods become functions that are called by name, and instances become literals.
//!
//! ```js
//! class Disc extends Shape {                      function Disc_area(self) { return self.r * self.r * 3.14; }
//!   constructor(r) { super(); this.r = r; }   →   function Disc_init(self, r) { Shape_init(self); self.r = r; }
//!   area() { return this.r * this.r * 3.14; }     function makeDisc(r) {
//! }                                                 var self = { $class: 1 }; Disc_init(self, r); return self;
//!                                                 }
//! shapes.push(new Disc(2));                       shapes.push(makeDisc(2));
//! total += shape.area();                          total += shape.$class <= 0 ? Square_area(shape) : Disc_area(shape);
//! ```
//!
//! [`plan`] finds the largest set of sites, functions and classes that can all change together. A method or getter
//! changes if all of its calls do. A class, whether written with `class` or with prototypes, changes if all the sites
//! that depend on the prototype of its instances do. [`sites`] rewrites those sites, and [`functions`] makes what they
//! call. The classes stay, emptied, for other passes to remove.
//!
//! **Sound** because the heap analysis has found every receiver of each site, and every use of each instance: none
//! lists its keys, converts it or asks for its prototype. Each new function sees the very variables that its original
//! does.
//!
//! **Pays** by the look-up along the prototypes, by `new` and `super`, and by all that other passes can do with plain
//! functions and literals.

pub mod by_name;
mod functions;
mod implicit_calls;
mod plan;
mod sites;

use burnish_analysis::{Analyses, Dispatches, InstanceClassId};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use self::plan::Plan;
use crate::context::Context;

/// The variables that hold the new functions.
#[derive(Default)]
struct Names {
    functions: FxHashMap<FuncId, Callable>,
    factories: FxHashMap<InstanceClassId, SymbolId>,
}

#[derive(Clone, Copy)]
struct Callable {
    variable: SymbolId,
    /// The function's first parameter stands for `this`.
    takes_receiver: bool,
}

pub fn run(cx: &mut Context<'_>) {
    let mut dispatches = std::mem::take(&mut cx.heap_report.summary.dispatches);
    if implicit_calls::write_out(cx, std::mem::take(&mut dispatches.implicit_calls)) {
        (cx.heap_report, cx.is_devirtualization_pending) = (Default::default(), true);
        return;
    }
    // Classes give the analysis more to go by than literals do, so they stay while start-up code is being laid out.
    cx.is_devirtualization_pending = !dispatches.sites.is_empty() && !cx.is_startup_flattened;
    if cx.is_startup_flattened {
        rewrite(cx, &dispatches, "made methods and constructors plain functions");
    }
}

fn rewrite(cx: &mut Context<'_>, dispatches: &Dispatches, remark: &str) {
    let plan = Plan::of(cx, dispatches);
    let top_level = cx.program().top_level;
    if !plan.sites().any(|_| true) || !cx.enter(top_level) || !cx.rewrite(top_level, remark) {
        return;
    }
    let (names, tag) = (functions::name_all(cx, &plan), cx.unused_field("class"));
    sites::rewrite_all(cx, &plan, &names, tag);
    functions::make_all(cx, &plan, &names, tag);
    if plan.classes().next().is_some() {
        cx.analyse(Analyses::forget_constant_fields);
    }
    cx.heap_report = Default::default();
}

impl Callable {
    /// A call of the new function. The receiver is evaluated even if it is not passed.
    fn call(self, cx: &mut Context<'_>, receiver: ExprId, mut args: Vec<ExprId>) -> ExprId {
        let callee = Callee::Value(cx.read(self.variable));
        if self.takes_receiver {
            args.insert(0, receiver);
            return cx.call(callee, args);
        }
        let call = cx.call(callee, args);
        cx.sequence(vec![receiver, call])
    }
}
