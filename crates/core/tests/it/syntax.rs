//! What is accepted and refused, and as which goal.

use burnish_core::{Goal, Level, Options, compile};

use crate::engine::options;

fn is_accepted(source: &str, goal: Option<Goal>) -> bool {
    compile(source, &Options { goal, ..options(Goal::Script, Level::O0) }).is_ok()
}

#[test]
fn early_errors_are_reported() {
    let sources = [
        "let a; var a",
        "break",
        "a: a: ;",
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
        "f() = 1",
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
    assert!(errors[0].help.as_ref().unwrap().contains(".jsx"), "{errors:?}");
}
