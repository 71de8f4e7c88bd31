//! Output must also work where a block has no scope of its own, as on Hermes 0.12.

use burnish_core::{Goal, Level, Options};

use crate::engine::{compiled, options, run};

/// Runs the output with each `let` and `const` as a `var`.
#[track_caller]
fn assert_needs_no_block_scopes(source: &str) {
    let expected = run(source, Goal::Script);
    assert!(!expected.printed.is_empty() && expected.threw.is_none(), "{expected:?}");
    for level in [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os] {
        for minify in [false, true] {
            let code = compiled(source, &Options { minify, ..options(Goal::Script, level) });
            let flat = code.replace("let ", "var ").replace("const ", "var ");
            assert_eq!(run(&flat, Goal::Script), expected, "at {level:?}:\n{code}");
        }
    }
}

#[test]
fn inlined_and_renamed_bindings_stay_apart() {
    assert_needs_no_block_scopes(include_str!("../../../../tests/traps/hermes-inlined-blocks-share-a-name.js"));
}

#[test]
fn a_binding_that_comes_to_be_captured_stays_apart_from_its_namesake() {
    assert_needs_no_block_scopes(
        "globalThis.f = function (make) {
           var read;
           { const v = make(1), alias = v; read = () => alias; }
           { const v = make(2); console.log(v, v); }
           return read();
         };
         console.log(f((n) => n));",
    );
}

#[test]
fn blocks_that_no_closure_outlives_keep_their_names() {
    let source = "export function f(a) { if (a) { const v = g(1 + 1); h(v, v); } else { const v = g(); h(v, v); } }";
    assert_eq!(compiled(source, &options(Goal::Module, Level::O1)).matches("const v =").count(), 2);
}

#[test]
fn a_closure_that_needs_a_scope_for_each_trip_keeps_its_use_of_the_loop_variable() {
    let source = "const DEBUG = false;
        for (const topic of list()) listen(function once() { if (DEBUG) log(topic); remove(once); });";
    for level in [Level::O2, Level::O3] {
        assert_eq!(compiled(source, &options(Goal::Module, level)).matches("topic").count(), 2);
    }
}
