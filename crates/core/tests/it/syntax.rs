//! What is accepted and refused, and as which goal.

use burnish_core::{Goal, Level, Options, compile};

use crate::engine::{Outcome, compiled, options, run};

fn is_accepted(source: &str, goal: Option<Goal>) -> bool {
    compile(source, &Options { goal, ..options(Goal::Script, Level::O0) }).is_ok()
}

#[test]
fn early_errors_are_reported() {
    let sources = [
        "let a; var a",
        "break",
        "a: a: ;",
        "3in []",
        "/(/",
        "/a/gg",
        "/\\p{Nothing}/u",
        "class A { m() { this.#missing } }",
        "function f() { super.x }",
        "'use strict'; with (a) {}",
        "({ __proto__: 1, __proto__: 2 })",
        "export { missing }",
        "export let a; export { a }",
        "let a: number",
        "async () => () => { await /**/ using a = b }",
    ];
    for source in sources {
        assert!(!is_accepted(source, None), "{source}");
    }
}

#[test]
fn a_function_clashes_only_with_what_shares_its_scope() {
    let valid = [
        "function f() {} if (a) { var f }",
        "{ function f() {} } for (var f;;);",
        "{ function f() {} } let f",
        "function g() { switch (a) { case 1: function f() {} } class f {} }",
        "if (a) function f() {} const f = 1",
    ];
    for source in valid {
        assert!(is_accepted(source, Some(Goal::Script)), "{source}");
    }
    let invalid = [
        "{ function f() {} var f }",
        "{ function f() {} { var f } }",
        "function f() {} let f",
        "{ function f() {} } let f; let f",
        "{ function f() {} function* f() {} }",
        "'use strict'; { function f() {} function f() {} }",
        "export function f() {} { var f }",
        "function f() {} import f from 'f'",
    ];
    for source in invalid {
        assert!(!is_accepted(source, None), "{source}");
    }
}

#[test]
fn module_syntax_makes_a_module() {
    // Only a script can have `with`.
    for source in ["import 'a'", "export {}", "import.meta", "await 1", "for await (a of b);", "{ await using a = b }"]
    {
        assert!(is_accepted(source, None), "{source}");
        assert!(!is_accepted(source, Some(Goal::Script)), "{source}");
        assert!(!is_accepted(source, Some(Goal::CommonJs)), "{source}");
        assert!(!is_accepted(&format!("{source}; with (a) {{}}"), None), "{source}");
    }
    for source in
        ["import('a')", "await (1)", "var await", "`\nexport `", "a\n--> comment", "<!-- comment", "\u{FEFF}a"]
    {
        assert!(is_accepted(&format!("{source}\nwith (a) {{}}"), None), "{source}");
    }
}

#[test]
fn a_top_level_return_needs_a_file_that_may_be_commonjs() {
    assert!(is_accepted("return", None));
    assert!(is_accepted("return new.target", Some(Goal::CommonJs)));
    assert!(!is_accepted("return", Some(Goal::Script)));
    assert!(!is_accepted("return", Some(Goal::Module)));
    assert!(!is_accepted("return; export {}", None));
}

#[test]
fn jsx_in_javascript_says_where_it_belongs() {
    let errors = compile("f(<a />)", &Options::default()).unwrap_err();
    assert!(errors[0].help.as_ref().unwrap().contains("--language jsx"), "{errors:?}");
}

#[track_caller]
fn prints(source: &str, expected: &str) {
    for level in [Level::O0, Level::O2, Level::O3, Level::Os] {
        let code = compiled(source, &options(Goal::Script, level));
        assert_eq!(run(&code, Goal::Script), Outcome { printed: format!("{expected}\n"), threw: None }, "{code}");
    }
}

#[test]
fn a_function_body_in_a_for_head_may_use_in() {
    let bodies = [
        "return k in o",
        "var found = k/* in */in// in\no; return found",
        "if (k in o && !('b' in o)) return true",
        "switch (true) { case k in o: return 1 >= 0 in { true: 1 } }",
        "for (var g = () => { return k in o }; k in o;) return g()",
        "for (var key in o) return (() => key in o)()",
        "return k\nin o",
    ];
    for body in bodies {
        let check = "console.log(f('a', { a: 1 })); break";
        prints(&format!("for (var f = (k, o) => {{ {body} }};;) {{ {check} }}"), "true");
        prints(&format!("var f; for (f = 0 ? 0 : () => (k, o) => {{ {body} }}, f = f();;) {{ {check} }}"), "true");
    }
    prints(
        "class A { #a; static { for (let f = o => { return #a in o };;) { \
         console.log(f(new A), f({})); break } } } new A",
        "true false",
    );
    let jsx = Options { language: burnish_core::Language::Tsx, ..Options::default() };
    assert!(compile("for (let a = <b c={d in e}>{f as F in g}</b>, h = () => { i as I in j };;);", &jsx).is_ok());

    let invalid = [
        "for (var a = b in c;;);",
        "for (a = () => b in c;;);",
        "class A { #a; m() { for (#a in b;;); } }",
        "class A { #a; m() { for (f = () => { 1 + #a in b };;); } }",
        "for (f = () => { #missing in b };;);",
        "for (f = () => { a <in b };;);",
        "a; in b",
    ];
    for source in invalid {
        assert!(!is_accepted(source, None), "{source}");
    }
}

#[test]
fn sloppy_code_may_assign_to_a_call_which_throws_after_it() {
    let statements = [
        "f() = g()",
        "f(1, ...[2]) += g()",
        "(f()) = g()",
        "f()++",
        "--f()",
        "o.f() = g() = 1",
        "for (f() in { a: 1 }) g()",
        "for (f() of [1]) g()",
        "for (h = () => { f() = 'a' in o };;) h()",
    ];
    for statement in statements {
        let source = format!(
            "var log = [], o = {{ f }}, h; function f() {{ log.push('f'); return {{ valueOf: g }} }} \
             function g() {{ log.push('g') }}
            for (f() in {{}}); for (f() of []);
            try {{ (function (ReferenceError) {{ {statement} }})() }} catch (error) {{ log.push(error.name) }}
            console.log(log.join())"
        );
        prints(&source, "f,ReferenceError");
    }
    let invalid = [
        "'use strict'; f() = 1",
        "function g() { 'use strict'; f()++ }",
        "class A { m() { for (f() in a); } }",
        "f() = 1; export {}",
        "f() &&= 1",
        "[f()] = a",
        "[f() = 1] = a",
        "({ a: f() } = b)",
        "f?.() = 1",
        "new F() = 1",
        "import('a') = 1",
        "f()`` = 1",
        "a + f() = 1",
        "(f() = 1) => {}",
    ];
    for source in invalid {
        assert!(!is_accepted(source, None), "{source}");
    }
}

#[test]
fn positions_after_an_assigned_call_are_those_of_the_source() {
    for (source, place) in
        [("f() = 1; g()++; let a = ;", ";"), ("f() = 1; break", "break"), ("f() = 1; g() ||= 1", "g()")]
    {
        let errors = compile(source, &Options::default()).unwrap_err();
        assert_eq!(errors[0].labels[0].offset() as usize, source.rfind(place).unwrap(), "{errors:?}");
    }
    assert!(compiled("f() = 1; /*! kept */ g()", &options(Goal::Script, Level::O0)).contains("/*! kept */"));
}
