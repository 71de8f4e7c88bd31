//! `module-linking`: the modules of a bundle come to share one scope, and to name each other's exports as variables.
//!
//! ```js
//! __d(function (…) {                    factory1 = function () {
//!   exports.half = half; …                half1 = half; …; loaded1 = true;
//! }, 1);                           →    };
//! __d(function (…) {                    factory0 = function () {
//!   require(map[0]).half(x);              loaded1 || need(factory1, 1); half1(x);
//! }, 0, [1]);                           };  __d(factory0, 0);
//! ```
//!
//! | Step | What it does |
//! |---|---|
//! | [`metro`] | Finds the modules in the text of a bundle, and puts them in one function |
//! | [`trust`] | Finds what each may do to the built-ins |
//! | [`exports`], [`stars`] | List what each module defines on its exports object |
//! | [`values`] | Follows exports objects through variables, re-exports and interop helpers |
//! | [`uses`] | Decides which exports objects *dissolve*, because code only ever reads them by name |
//! | [`checks`], [`rewrite`] | Replace each `require` by a test of a flag, and each dissolved export by a variable |
//! | [`shaking`](crate::dead_code::shaking) | Removes the definitions that no reachable code names |
//! | [`hoisting`] | Moves definitions out of their factories, to where the other passes can use them in every module |
//!
//! **Sound** because the bundler's own loader still runs every factory. A module's variable is set as the last step of
//! its factory, so a module that is not loaded, is in the middle of a cycle or has thrown is asked for as it was
//! before. The registry is private to the build: outside code asks only for the modules whose ids the bundle hands out.
//!
//! **Pays** by two calls and a look-up at each use of an import, and by what the other passes can then see.

mod checks;
mod exports;
mod hoisting;
mod metro;
mod rewrite;
pub mod settling;
mod stars;
mod trust;
mod uses;
mod values;

use burnish_analysis::{Analyses, Bindings};
use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::Settings;
use crate::catalog::{MODULE_LINKING, Properties};
use crate::context::costs::Costs;
use crate::context::log::Log;
use crate::context::{Context, Linked};

define_id! {
    pub ModuleId;
}

/// The modules of a bundle, and the loader that runs them.
pub struct Registry {
    /// The function that holds the factories. It is called once, before any of them.
    bundle: FuncId,
    /// The bundle's variable for the global object, which stands in for each factory's parameter.
    global: SymbolId,
    /// The statement of the top level that calls `bundle`.
    call: StmtId,
    modules: IdVec<ModuleId, Module>,
    by_key: FxHashMap<String, ModuleId>,
    /// The globals that register a factory under a key, and that load the module with a key.
    define: Atom,
    require: Atom,
    /// What the bundle does before it defines any module.
    preamble: Vec<StmtId>,
    /// Whether a `require` that stands directly in a factory may give `undefined` for a module that throws. Elsewhere,
    /// one always may: the loader reports the error, and goes on.
    catches_in_factories: bool,
}

struct Module {
    factory: FuncId,
    /// The statement of the bundle that defines the module, until it is linked.
    definition: StmtId,
    /// The id by which the loader knows the module.
    key: Value,
    /// The keys of the modules that it may ask for, and the expression of the bundle that lists them for the factory.
    dependencies: Vec<Value>,
    list: Option<ExprId>,
    parameters: Parameters,
    /// Code that is not linked may load it.
    is_public: bool,
    /// The module is linked but not optimized: no other pass may change it.
    is_frozen: bool,
}

impl Module {
    fn name(&self) -> String {
        self.key.to_js_string().to_utf8().unwrap_or_default()
    }
}

/// What the loader passes to a factory.
#[derive(Clone, Copy)]
struct Parameters {
    global: SymbolId,
    require: SymbolId,
    module: SymbolId,
    exports: SymbolId,
    dependencies: SymbolId,
}

impl Registry {
    /// Finds the modules, if the settings ask for that. All else in the file is left as it is.
    pub fn find(program: &mut Program, settings: &Settings, log: &mut Log) -> Option<Self> {
        let linking = settings.linking.as_ref()?;
        log.start(log.passes().iter().position(|pass| pass.id == MODULE_LINKING.id)?, Properties::empty());
        let registry = metro::read(program, linking, log);
        log.stop();
        registry
    }

    /// Links the modules. `analyse` finds the facts afresh, which is needed whenever variables have changed their
    /// owners.
    pub fn link(
        self,
        program: &mut Program,
        settings: &Settings,
        log: &mut Log,
        analyse: impl Fn(&mut Program) -> Analyses,
    ) -> Linked {
        let pass = log.passes().iter().position(|pass| pass.id == MODULE_LINKING.id).expect("the registry was found");
        log.start(pass, Properties::empty());
        let facts = analyse(program);
        let plan = uses::plan(program, &facts, &self, log);
        let linked = Linked { bundle: self.bundle, flags: rewrite::apply(program, &self, plan) };
        let frozen: Vec<_> = self.modules.values().filter(|it| it.is_frozen).map(|it| it.factory).collect();
        // Frozen factories are only flagged for now. The variables that they name are pinned after hoisting.
        frozen.iter().for_each(|&id| program.functions[id].flags |= FunctionFlags::VERBATIM);
        let facts = analyse(program);
        let mut cx = Context::new(program, facts, Costs::of(settings), log);
        crate::dead_code::shaking::run(&mut cx);
        hoisting::run(&mut cx, &linked);
        frozen.iter().for_each(|&id| program.functions[id].flags -= FunctionFlags::VERBATIM);
        let frozen: Vec<_> =
            frozen.into_iter().filter(|&id| program.functions[id].is(FunctionFlags::RUNS_ONCE)).collect();
        crate::variables::verbatim::keep(program, &frozen);
        log.stop();
        linked
    }

    fn module_with(&self, key: &Value) -> Option<ModuleId> {
        self.by_key.get(&text_of(key)).copied()
    }
}

/// Replaces the variable `from` by `to` in `root` and in all the functions in it.
fn rename(program: &mut Program, bindings: &Bindings, root: FuncId, from: SymbolId, to: SymbolId) {
    for id in bindings.nested(root).filter(|&id| bindings.census(id).uses.iter().any(|it| it.symbol == from)) {
        let exprs = bindings.census(id).outline.exprs.iter().map(|site| site.expr);
        program.functions[id].names_mut(exprs, std::iter::empty(), |local| {
            if local.symbol == from {
                *local = Local { symbol: to, early: false };
            }
        });
    }
}

/// A key as text that no other key has.
fn text_of(key: &Value) -> String {
    format!("{} {}", key.type_of(), key.to_js_string().to_utf8().unwrap_or_default())
}

/// The name that a key is written as, with brackets or without.
fn name_of(program: &Program, code: &Function, key: Key) -> Option<Atom> {
    match key {
        Key::Name(name) => Some(name),
        Key::Computed(key) => string_in(program, code, key),
        Key::Private(_) => None,
    }
}

fn string_in(program: &Program, code: &Function, expr: ExprId) -> Option<Atom> {
    let Value::String(text) = code[expr].literal()? else { return None };
    program.atoms.find(&text.to_utf8()?)
}

/// The value of a function that is just `return value`.
fn returned_by(code: &Function) -> Option<ExprId> {
    let is_plain =
        code.params.is_empty() && code.rest.is_none() && !code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR);
    match code[code.body][..] {
        [only] if is_plain && let Stmt::Return(value) = code[only] => value,
        _ => None,
    }
}
