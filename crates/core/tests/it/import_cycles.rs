//! An import cycle among other files can call a module's functions before that module has run, even if it imports
//! nothing itself. An index file that re-exports it is enough.

use burnish_core::{Goal, Level};
use rquickjs::{Context, Module, Runtime};

use crate::engine::{compiled, options};

/// Evaluates `call` while the module `early` is linked but has not run.
fn before_it_runs(code: &str, call: &str) -> String {
    Context::full(&Runtime::new().unwrap()).unwrap().with(|ctx| {
        let early = Module::declare(ctx.clone(), "early", code).unwrap();
        // An import that throws leaves those after it in the state in which a cycle finds them.
        Module::declare(ctx.clone(), "stop", "throw 0;").unwrap();
        let index = Module::evaluate(ctx.clone(), "index", "import 'stop'; import 'early';").unwrap();
        assert!(index.finish::<()>().is_err() && ctx.catch().as_int() == Some(0));
        ctx.globals().set("early", early.namespace().unwrap()).unwrap();
        ctx.eval(format!("try {{ String({call}) }} catch (error) {{ error.name }}")).unwrap()
    })
}

#[track_caller]
fn assert_gives(source: &str, call: &str, expected: &str) {
    assert_eq!(before_it_runs(source, call), expected, "as written");
    for level in [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os] {
        let code = compiled(source, &options(Goal::Module, level));
        assert_eq!(before_it_runs(&code, call), expected, "at {level:?}:\n{code}");
    }
}

#[test]
fn variables_are_not_yet_assigned() {
    assert_gives("export function get() { return limit; } var limit = 5;", "early.get()", "undefined");
    assert_gives("const limit = 5; export function get() { return limit; }", "early.get()", "ReferenceError");
}

#[test]
fn functions_gain_no_need_for_the_top_level() {
    let source = r"export function isWord(s) { return /^\w+$/.test(s) || (Array.isArray(s) && s.every(isWord)); }";
    assert_gives(source, "[early.isWord('ab'), early.isWord(['a', 'b'])]", "true,true");
}

#[test]
fn a_clearing_stays_where_the_default_export_may_have_run_before_it() {
    let source = "var seen = undefined; console.log(seen); export default function () { seen = 1; }";
    assert!(compiled(source, &options(Goal::Module, Level::Os)).contains("void 0"));
}
