//! `--define`.

use burnish_core::{Goal, Level, Options, compile};

use crate::engine::{self, Outcome};

fn options(goal: Goal, defines: &[(&str, &str)]) -> Options {
    let defines = defines.iter().map(|&(key, value)| (key.to_owned(), value.to_owned())).collect();
    Options { defines, ..engine::options(goal, Level::O0) }
}

#[track_caller]
fn assert_prints(defines: &[(&str, &str)], source: &str, expected: &str) {
    let goal = if source.contains("import.meta") { Goal::Module } else { Goal::Script };
    let code = engine::compiled(source, &options(goal, defines));
    assert_eq!(engine::run(&code, goal), Outcome { printed: format!("{expected}\n"), threw: None }, "{code}");
}

#[test]
fn every_spelling_of_a_read_is_replaced() {
    let source = "console.log(a.b.c, a['b'].c, a?.b?.c, (a.b)[`c`], a?.b.c.length, a?.b.c.at(0), typeof a.b.c)";
    assert_prints(&[("a.b.c", "'xy'")], source, "xy xy xy xy 2 x string");
    assert_prints(&[("DEBUG", "false")], "console.log({ DEBUG }.DEBUG, typeof DEBUG)", "false boolean");
    assert_prints(&[("import.meta.env.MODE", "1 + 2")], "console.log(import.meta.env.MODE * 2)", "6");
}

#[test]
fn the_longest_key_wins_and_then_the_latest() {
    assert_prints(&[("a.b", "0"), ("a.b", "1"), ("a", "{ b: 2, c: 3 }")], "console.log(a.b, a.c)", "1 3");
}

#[test]
fn a_shadowed_name_is_left_alone() {
    let defines = [("X", "1")];
    assert_prints(&defines, "(X => console.log(X))(2); console.log(X)", "2\n1");
    assert_prints(&defines, "console.log(X); var X", "undefined");
    assert_prints(&defines, "with ({ X: 3 }) console.log(X)", "3");
    assert_prints(&defines, "(function () { eval(''); console.log(X) })()", "1");
}

#[test]
fn a_target_is_left_alone() {
    let source =
        "globalThis.o = {}; o.x = 5; o.x++; [o.x] = [o['x'] + 7]; console.log(globalThis.o.x, delete o.x, 'x' in o)";
    assert_prints(&[("o.x", "1")], source, "8 true false");
}

#[test]
fn a_replaced_callee_gets_no_receiver() {
    let source = "var o = { f() { 'use strict'; return this } }; console.log(a.b(), a?.b(), a.b?.(), a.b``)";
    assert_prints(&[("a.b", "o.f")], source, "undefined undefined undefined undefined");
}

#[test]
fn a_value_can_be_a_function() {
    assert_prints(&[("F", "x => x + 1")], "var f = F; console.log(f(F(1)), f === F, f.name.length)", "3 false 0");
}

#[test]
fn a_bad_key_or_value_is_refused() {
    let bad = [("a-b", "1"), ("", "1"), ("a.", "1"), ("if", "1"), ("a", ""), ("a", "two words"), ("a", "1), (2")];
    for (key, value) in bad {
        let errors = compile("", &options(Goal::Script, &[(key, value)])).unwrap_err();
        assert!(errors[0].message.starts_with(&format!("cannot define `{key}`")), "{errors:?}");
    }
}
