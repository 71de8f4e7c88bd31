//! The corners of the language in which it is hard to say what a name means, run before and after compiling.

use burnish_core::Goal;

use crate::engine::assert_prints;

/// Checks each case as the body of a function, where nothing is pinned for the sake of other scripts.
#[track_caller]
fn in_function(cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        let attempt = "function attempt(f) { try { return f() } catch (e) { return e.name } }";
        assert_prints(&format!("(function () {{ {attempt}\n{body}\n}})()"), Goal::Script, expected);
    }
}

#[test]
fn parameters_and_the_variables_of_the_body() {
    in_function(&[
        ("function f(a) { var a; return a } console.log(f(1))", "1"),
        ("function f(a = 1) { var a; return a } console.log(f())", "1"),
        ("function f(a, g = () => a) { var a = 2; return [a, g()] } console.log(f(1))", "2,1"),
        ("function f(a, g = () => a++) { var a; g(); return [a, g()] } console.log(f(1))", "1,2"),
        ("function f(a, b = a) { function a() {} return [typeof a, b] } console.log(f(1))", "function,1"),
        ("function f(a = Math) { var Math = 1; return typeof a } console.log(f())", "object"),
        ("var x = 1; function f(g = () => x) { var x = 2; return g() + x } console.log(f())", "3"),
        ("function f(a, a) { return [a, arguments[0], f.length] } console.log(f(1, 2))", "2,1,2"),
        ("function f(a = b, b) {} console.log(attempt(f))", "ReferenceError"),
    ]);
}

#[test]
fn arguments() {
    in_function(&[
        ("function f(a) { arguments[0] = 2; return a } console.log(f(1))", "2"),
        ("function f(a) { a = 2; return arguments[0] } console.log(f(1))", "2"),
        ("function f(a) { var a = 2; return arguments[0] } console.log(f(1))", "2"),
        ("function f(a) { for (var a in { k: 0 }); return arguments[0] } console.log(f(1))", "k"),
        ("function f(a) { function a() {} return typeof arguments[0] } console.log(f(1))", "function"),
        ("function f(a) { (() => a++)(); return arguments[0] } console.log(f(1))", "2"),
        ("function f(a, b) { arguments[1](); return a } console.log(f(1, function () { this[0] = 5 }))", "5"),
        ("function f(a) { [].fill.call(arguments, 3); return a } console.log(f(1))", "3"),
        ("function f(a) { 'use strict'; a = 2; return arguments[0] } console.log(f(1))", "1"),
        ("function f() { var arguments; return arguments.length } console.log(f(1, 2))", "2"),
        ("function f() { function arguments() {} return typeof arguments } console.log(f())", "function"),
        ("function f() { let arguments = 4; return () => arguments } console.log(f()())", "4"),
        ("var f = () => { var arguments; return arguments }; console.log(f(1))", "undefined"),
    ]);
}

#[test]
fn functions_in_sloppy_blocks() {
    in_function(&[
        ("console.log(typeof f); { function f() {} } console.log(typeof f)", "undefined\nfunction"),
        ("var f = 1; if (true) function f() {} console.log(typeof f)", "function"),
        ("var f = 1; (function () { if (false) { function f() {} } console.log(f) })()", "undefined"),
        ("{ function f() {} f = 1; console.log(f) } console.log(typeof f)", "1\nfunction"),
        ("let f = 1; { function f() {} console.log(f.name) } console.log(f)", "f\n1"),
        ("(function (f) { { function f() {} } console.log(f) })(1)", "1"),
        ("{ function f() { return 1 } function f() { return 2 } console.log(f()) }", "2"),
        ("switch (1) { case 1: function f() {} } console.log(typeof f)", "function"),
        ("{ async function f() {} } console.log(typeof f)", "undefined"),
        ("{ let f; { function f() {} } } console.log(eval('typeof f'))", "undefined"),
        ("l: function f() { return 1 } console.log(f())", "1"),
    ]);
}

#[test]
fn catch_clauses() {
    in_function(&[
        ("try { throw 0 } catch (e) { var e = 1; console.log(e) } console.log(e)", "1\nundefined"),
        ("try { throw 0 } catch (e) { for (var e in { k: 0 }); console.log(e) } console.log(e)", "k\nundefined"),
        ("var x = 1; try { throw [] } catch ([f = () => x]) { let x = 2; console.log(f(), x) }", "1 2"),
    ]);
}

#[test]
fn eval_and_with() {
    in_function(&[
        ("var x = 1; eval('x++'); console.log(x)", "2"),
        ("var x = 1; (function () { eval('var x = 2'); console.log(x) })(); console.log(x)", "2\n1"),
        ("var x = 1; (function () { { let y; (eval)('var x = 2') } console.log(x) })()", "2"),
        ("var x = 1; console.log((0, eval)('typeof x'), eval?.('typeof x'))", "undefined undefined"),
        ("var x = 1; (function (eval) { console.log(eval('x')) })(eval)", "1"),
        ("(function (a) { eval('arguments[0] = 2'); console.log(a) })(1)", "2"),
        ("(function () { eval('var undefined = 1'); console.log(undefined) })()", "1"),
        ("(function own() { console.log(eval('typeof own')) })()", "function"),
        ("var long = 1; { let long = 2; console.log(eval('[typeof a, typeof e, long]')) }", "undefined,undefined,2"),
        ("var x = 1, o = { x: 2 }; with (o) { var x = 3 } console.log(x, o.x)", "1 3"),
        ("var x = 1; with ({}) x++; console.log(x)", "2"),
        ("var o = { f() { return this === o } }; with (o) console.log(f(), (f)(), (0, f)())", "true true false"),
        ("with ({ NaN: 1 }) console.log(NaN, typeof missing, delete NaN, NaN)", "1 undefined true NaN"),
    ]);
}

#[test]
fn loops_and_labels() {
    in_function(&[
        ("for (var x = 1 in {}); console.log(x)", "1"),
        ("let x = [1]; console.log(attempt(() => { for (let x of x); }))", "ReferenceError"),
        ("for (let i = 0, f = () => i; i < 2; i++) console.log(f())", "0\n0"),
        ("a: b: for (var i = 0; i < 2; i++) { for (;;) if (i) break a; else continue b } console.log(i)", "1"),
        ("a: { a2: if (true) break a2; console.log(1); break a; console.log(2) }", "1"),
        ("for (var i = 0; i < 2; i++) switch (i) { case 0: continue; default: break } console.log(i)", "2"),
    ]);
}

#[test]
fn names_of_functions_and_classes() {
    in_function(&[
        ("var a = (function () {}), b; b ||= () => {}; console.log(a.name, b.name)", "a b"),
        ("var a = (0, function () {}); console.log(`<${a.name}>`)", "<>"),
        ("var [a = () => {}] = [], { b = class {} } = {}; console.log(a.name, b.name)", "a b"),
        (
            "var o = { 1: () => {}, ['a' + 'b']: class {}, 'c d': () => {} }; \
             console.log(o[1].name, o.ab.name, o['c d'].name)",
            "1 ab c d",
        ),
        (
            "class A { static #p = () => {}; static f = A.#p; g = () => {} } console.log(A.f.name, new A().g.name)",
            "#p g",
        ),
        ("class A { static f() { return A } } var B = A; A = 1; console.log(B.f() === B)", "true"),
        ("(function f() { f = 1; console.log(typeof f) })()", "function"),
        ("(function f() { var f; console.log(typeof f) })()", "undefined"),
    ]);
}

#[test]
fn receivers_and_references() {
    in_function(&[
        (
            "var o = { f() { return this === o } }; console.log((o.f)(), (o?.f)(), (o?.f)?.(), (0, o.f)())",
            "true true true false",
        ),
        ("var o; console.log(o?.a.b, attempt(() => (o?.a).b), delete o?.a)", "undefined TypeError true"),
        ("var x = 1; console.log(delete x, delete (0, x), delete 1, x)", "false true true 1"),
        (
            "var __proto__ = 1; console.log(Object.keys({ __proto__ }), Object.keys({ '__proto__': null }).length)",
            "__proto__ 0",
        ),
        (
            "console.log(attempt(() => new (class extends Object { constructor() { (() => this)(); super() } })()))",
            "ReferenceError",
        ),
        ("var undefined = 1, NaN = 2; console.log(undefined, NaN, void 0, 0 / 0)", "1 2 undefined NaN"),
    ]);
}

#[test]
fn the_top_level_of_a_script_is_shared() {
    let source = "var a = 1; function b() {} { function c() {} } let d = 2; if (false) { var e }
        console.log(['a', 'b', 'c', 'd', 'e'].map(name => name in globalThis), (0, eval)('d++'), d)";
    assert_prints(source, Goal::Script, "true,true,true,false,true 2 3");
}

#[test]
fn a_commonjs_file_can_redeclare_what_node_supplies() {
    assert_prints(
        "var module; var exports = exports || 1; console.log(module.exports === exports)",
        Goal::CommonJs,
        "true",
    );
}

#[test]
fn a_module_keeps_its_bindings() {
    let source = "export let a = 1; export default function f() {} export { a as b }; a++; console.log(a, f.name)";
    assert_prints(source, Goal::Module, "2 f");
}
