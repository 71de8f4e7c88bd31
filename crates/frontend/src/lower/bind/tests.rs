//! What is pinned, and as importantly what is not. Running the output cannot show that a pin is needless.

use oxc::allocator::Allocator;

use super::*;
use crate::{Options, parse};

/// The pinned symbols in the order of declaration, each with the initials of its pins.
fn pinned(source: &str, goal: Goal) -> String {
    let allocator = Allocator::default();
    let parsed = parse::parse(&allocator, source, &Options { goal: Some(goal), ..Options::default() }).unwrap();
    let bound = bind(&parsed.program, goal, ExportPatterns::Kept, Language::JavaScript);
    let describe = |symbol: &Symbol| {
        let initials: String = symbol.pins.iter_names().map(|(name, _)| &name[..1]).collect();
        format!("{}:{initials}", &bound.atoms[symbol.name])
    };
    bound.symbols.values().filter(|symbol| !symbol.pins.is_empty()).map(describe).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(pinned(source, Goal::CommonJs), *expected, "{source}");
    }
}

#[test]
fn eval_and_with_pin_what_they_can_reach() {
    check(&[
        ("let a; const b = 1; { let c } (d => { eval(x) }); (e => e)", "a:NRW b:NR d:NRW"),
        ("let a; (0, eval)(x); eval?.(x)", ""),
        ("let a, b; with (b) { let c = a; c }", "a:NRW"),
    ]);
}

#[test]
fn parameters_are_pinned_only_if_arguments_can_alias_them() {
    check(&[
        ("function f(a) { return a + arguments[0] + arguments.length }", "arguments:N"),
        ("function f(a) { a++; return arguments.length }", "arguments:N a:RW"),
        ("function f(a) { var a = 1; return arguments[0] }", "arguments:N a:RW"),
        ("function f(a) { (arguments[0])() }", "arguments:N a:RW"),
        ("function f(a) { [arguments[0]] = b }", "arguments:N a:RW"),
        ("function f(a) { delete arguments[0] }", "arguments:N a:RW"),
        ("function f(a) { return () => arguments }", "arguments:N a:RW"),
        ("function f(a = 1) { g(arguments) }", "arguments:N"),
        ("function f(a) { 'use strict'; g(arguments) }", "arguments:N"),
    ]);
}

#[test]
fn a_var_is_its_parameter_unless_a_closure_can_tell() {
    check(&[
        ("function f(a, b = a) { var a; return () => a }", ""),
        ("function f(a, b = () => a) { var a }", "a:NRW a:NRW"),
    ]);
}

#[test]
fn a_block_function_is_pinned_only_if_its_hoisting_can_matter() {
    check(&[
        ("{ function f() {} f() }", ""),
        ("{ function f() {} } f()", "f:NRW f:NRW"),
        ("'use strict'; { function f() {} } f()", ""),
    ]);
}

#[test]
fn a_closure_in_the_head_of_a_loop_pins_its_copy() {
    check(&[("for (let i = 0, j = i, f = () => i; ; ) g(() => j)", "i:NRW"), ("for (let a of g(() => a));", "a:NRW")]);
}

#[test]
fn only_the_words_that_node_reads_are_pinned() {
    check(&[
        ("((exports, a) => { exports.a = a })", "exports:NR"),
        ("((exports, a) => { exports[a] = exports.b })", ""),
        ("let a, b, c, d; module.exports = { a, b: b(c), d }", "a:NR b:NR"),
        ("let m; Object.defineProperty(exports, 'a', { get() { return m.a } })", "m:NR"),
        ("let m; Object.defineProperty(exports, 'a', { get() { return m.a() } })", ""),
    ]);
    assert_eq!(pinned("((exports, a) => { exports.a = a })", Goal::Module), "");
}

#[test]
fn a_script_shares_its_top_level() {
    assert_eq!(pinned("var a; function b() {} let c; const d = 1; { let e }", Goal::Script), "c:NRW d:NR");
}
