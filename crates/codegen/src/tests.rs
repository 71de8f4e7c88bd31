//! Prints trees that passes can build and no source lowers to, and runs the result.
//!
//! In these sources `id(e)` stands for `e` put straight into the slot, `x$1` for another symbol or function named `x`,
//! and `var` for a plain assignment to a variable that has no declaration.

use burnish_ir::*;

use super::{Style, compact, print};

fn without_suffix(atoms: &mut Atoms, name: Atom) -> Atom {
    let stem = atoms[name].split('$').next().unwrap().to_owned();
    atoms.intern(&stem)
}

fn rewritten(source: &str) -> Program {
    let (mut program, _) = burnish_frontend::read(source, &Default::default()).unwrap();
    let atoms = &mut program.atoms;
    let marker = Name::Global(atoms.intern("id"));
    for symbol in program.symbols.values_mut() {
        symbol.name = without_suffix(atoms, symbol.name);
    }
    let mut rename = |name: &mut FunctionName| {
        if let FunctionName::Known(name) = name {
            *name = without_suffix(atoms, *name);
        }
    };
    for function in program.functions.values_mut() {
        rename(&mut function.name);
        for id in (0..function.expr_count()).map(ExprId::new) {
            if let Expr::Class(class) = &mut function[id] {
                rename(&mut class.name);
            } else if let Expr::Call(call) = &function[id]
                && let Callee::Value(callee) = call.callee
                && matches!(function[callee], Expr::Name(it) if it == marker)
            {
                function[id] = function[call.args[0]].clone();
            }
        }
        for id in (0..function.stmt_count()).map(StmtId::new) {
            if let Stmt::Declare { kind: DeclareKind::Var, target, value: Some(value) } = function[id].clone() {
                let assignment = Expr::Assign { op: AssignOp::Plain, target, value };
                function[id] = Stmt::Expr(function.add_expr(assignment, Span::default()));
            }
        }
    }
    program
}

/// Checks what each function body returns, in every style of output.
#[track_caller]
fn assert_returns(cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        let source = format!("(function () {{ {body} }})()");
        for (is_compact, rename) in [(false, false), (false, true), (true, false), (true, true)] {
            let mut program = rewritten(&source);
            if is_compact {
                compact(&mut program);
            }
            let code = print(&program, &source, &Style { compact: is_compact, rename, ..Style::default() }).code;
            assert_eq!(evaluate(&code), *expected, "{body}\nbecame:\n{code}");
        }
    }
}

/// The completion value or the error's name, followed by the names of any globals that the script made.
fn evaluate(code: &str) -> String {
    let runtime = rquickjs::Runtime::new().unwrap();
    rquickjs::Context::full(&runtime).unwrap().with(|ctx| {
        ctx.globals().set("code", code).unwrap();
        ctx.eval(
            "(() => {
                const known = Object.keys(globalThis).length;
                try { return String((0, eval)(code)) + Object.keys(globalThis).slice(known) }
                catch (e) { return e.name }
            })()",
        )
        .unwrap()
    })
}

#[test]
fn an_in_operator_has_parentheses_in_an_arrow_in_the_head_of_a_loop() {
    let source = "for (var f = () => { for (g(); g(); ); if (1 in g) throw 1 }; ; ) f();";
    let code = print(&rewritten(source), source, &Style { compact: true, ..Style::default() }).code;
    assert!(code.contains("if((1 in g))"), "{code}");
}

#[test]
fn values_do_not_become_references() {
    assert_returns(&[
        ("var o = { f() { 'use strict'; return typeof this } }; return id(o.f)()", "undefined"),
        (
            "var o = { f() { 'use strict'; return typeof this } }; return [id(o?.f)(), id(o.f)?.(), id(o.f)``]",
            "undefined,undefined,undefined",
        ),
        ("var hidden = 1; return id(eval)('typeof hidden')", "undefined"),
        ("with ({ f() { 'use strict'; return typeof this } }) return (0, f)()", "undefined"),
        ("return typeof id(missing)", "ReferenceError"),
        ("var o; return id(o?.a).b", "TypeError"),
        ("return new (id(function () { return Array }()))(2).length", "2"),
        ("return new (id(function () { return { A: Array } }()).A)(2).length", "2"),
    ]);
}

#[test]
fn functions_keep_their_names_in_any_slot() {
    assert_returns(&[
        ("var f = id(function () {}), g = id(() => {}), c = id(class {}); return [f.name, g.name, c.name]", ",,"),
        ("var { a = id(() => {}) } = {}, b; b ??= id(() => {}); return [a.name, b.name]", ","),
        ("return [{ a: id(() => {}) }.a.name, { ['b' + 1]: id(() => {}) }.b1.name]", ","),
        ("return new class { a = id(() => {}) }().a.name", ""),
        ("var f = 1, f$1 = function () { return f }; return [f$1.name, f$1()]", "f,1"),
        ("var f = () => 1, f$1 = () => f(); return [f.name, f$1.name, f$1()]", "f,f,1"),
        ("var C = class {}, C$1 = class extends C {}; return [C.name, C$1.name]", "C,C"),
    ]);
}

#[test]
fn declarations_that_lose_their_name_are_still_hoisted() {
    assert_returns(&[
        ("return [f.name, f$1.name, f$1()]; function f() { return 1 } function f$1() { return f() + 1 }", "f,f,2"),
        ("function f() { return 1 } { return [f$1.name, f$1()]; function f$1() { return f() + 1 } }", "f,2"),
        ("let a; function f() { return 1 } { return [f$1.name, f$1()]; function f$1() { return f() + 1 } }", "f,2"),
        (
            "function f() { return 1 } \
             switch (1) { case f$1() - 1: return f$1.name; case 5: function f$1() { return f() + 1 } }",
            "f",
        ),
        (
            "function f() { return 1 } \
             switch (1) { case 1: let x = 2; return [f$1.name, f$1()]; case 5: function f$1() { return f() + x } }",
            "f,3",
        ),
        ("class C { static a = 1 } class C$1 extends C { static b = [C$1.name, C.a] } return C$1.b", "C,1"),
    ]);
}

#[test]
fn own_names_give_way_to_globals() {
    assert_returns(&[
        ("var g = function Array$1() { return [Array$1.name, Array.isArray([])] }; return g()", "Array,true"),
        ("return class Map$1 extends Map { static a = Map$1.name }.a", "Map"),
        ("return class Map$1 extends Map { static a() { return Map$1.name } }.a()", "Map"),
        ("return class Map$1 extends Map { static name() { return typeof Map$1 } }.name()", "function"),
        ("return function Array$1() { 'use strict'; return [typeof this, Array.name] }()", "undefined,Array"),
    ]);
}

#[test]
fn symbols_of_one_name_stay_apart() {
    assert_returns(&[
        ("var x = 1, x$1 = 2, x_1 = 3; { let x$2 = 4; return [x, x$1, x_1, x$2] }", "1,2,3,4"),
        ("{ let x = 1; var x$1 = x + 1 } return x$1", "2"),
        ("var Math$1 = 2; return Math.max(Math$1, 1)", "2"),
        ("var x = 1; return function (a = x) { var x$1 = 2; return [a, x$1] }()", "1,2"),
        ("try { throw 1 } catch (e) { let e$1 = 2; return [e, e$1] }", "1,2"),
        ("let x = [1]; for (let x$1 of x) return x$1", "1"),
        ("var x = 1; switch (x) { case 0: let x$1; case 1: return x }", "1"),
        ("var f = 1; { function f$1() {} } return f", "1"),
        ("let f = 1; return function () { { function f$1() {} } return f }()", "1"),
        ("var yield$1 = 1; return function* () { yield yield$1 }().next().value", "1"),
        ("var arguments$1 = 1; return [arguments$1, arguments.length]", "1,0"),
        ("{ let e$1 = 1; { function e() {} } e$1++ } return typeof e", "function"),
        ("var NaN$1 = 1, Infinity$1 = 2, undefined$1 = 3; return [NaN, Infinity, undefined, NaN$1]", "NaN,Infinity,,1"),
    ]);
}

#[test]
fn variables_get_declarations() {
    assert_returns(&[
        ("var a = 1; var [b, { c }] = [2, { c: 3 }]; return [a, b, c]", "1,2,3"),
        ("if (this) var a = 1; else var a = 2; return a", "1"),
        ("for (var i = 0; i < 2; i++); return i", "2"),
        ("var i = 'a' in { a: 1 }; for (; !i; i++); return i", "true"),
        ("return (() => { var a = 1; return () => a })()()", "1"),
    ]);
}
