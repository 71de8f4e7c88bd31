//! The transcript tells apart what the contract preserves, and nothing else.

use burnish_core::Goal;
use burnish_fuzz::engine::{Behaviour, Engine, QuickJs};
use burnish_fuzz::program::Program;

use crate::script;

fn behave_alike(goal: Goal, first: &str, second: &str) -> bool {
    let mut engine = QuickJs::for_generated_programs().unwrap();
    let mut run = |text: &str| engine.run(&Program { text: text.to_owned(), goal }).unwrap();
    run(first) == run(second)
}

#[test]
fn what_the_contract_preserves_is_seen() {
    let scripts = [
        ("log(0)", "log(-0)"),
        ("log(1)", "log(1n)"),
        ("log('\\ud800')", "log('\\ufffd')"),
        ("log([undefined])", "log([,])"),
        ("log({ a: 1, b: 1 })", "log({ b: 1, a: 1 })"),
        ("log({ a: 1 })", "log(Object.freeze({ a: 1 }))"),
        ("{ const a = {}; log(a, a); }", "log({}, {})"),
        ("log(function a() {})", "log(function b() {})"),
        ("log((a) => 1)", "log(() => 1)"),
        ("spy(1) + ''", "`${spy(1)}`"),
        ("[] = steps([]); 0", "0"),
        ("null.x", "missing"),
        ("throw new Error('!a')", "throw new Error('!b')"),
        ("1", "2"),
        ("var a", ""),
        ("let a", ""),
        ("function f() { return 1; }", "function f() { return 2; }"),
        (
            "ticks(); (async () => { await 0; log(1); })(); 0",
            "ticks(); (async () => { await 0; await 0; log(1); })(); 0",
        ),
    ];
    for (first, second) in scripts {
        assert!(!behave_alike(Goal::Script, first, second), "{first} and {second}");
    }
    let modules = [
        ("export let a = 1", "export let b = 1"),
        ("export let a = 1; later(() => { a++; })", "export let a = 1; later(() => {})"),
        ("await 0; throw 1", "await 0; throw 2"),
    ];
    for (first, second) in modules {
        assert!(!behave_alike(Goal::Module, first, second), "{first} and {second}");
    }
}

#[test]
fn what_it_leaves_free_is_not() {
    assert!(behave_alike(Goal::Script, "log('' + (() => 1))", "log('' + (()=>1))"));
    assert!(behave_alike(
        Goal::Script,
        "try { a } catch (e) { log(e, '' + e) }",
        "try { b } catch (e) { log(e, '' + e) }"
    ));
    assert!(behave_alike(Goal::Module, "let a = 1; log(a)", "log(1)"));
}

#[test]
fn one_program_leaves_nothing_for_the_next() {
    let mut engine = QuickJs::for_generated_programs().unwrap();
    let probe = script("log(typeof leak, Math.abs(-1), [1])");
    let clean = engine.run(&probe).unwrap();
    engine.run(&script("var leak = Math.abs = Array.prototype.push = 0")).unwrap();
    assert_eq!(engine.run(&probe).unwrap(), clean);
    for endless in [
        "for (;;);",
        "try { (function f() { f(); })(); } catch (e) { log(e); }",
        "(async () => { for (;;) await 0; })()",
    ] {
        assert_eq!(engine.run(&script(endless)).unwrap(), Behaviour::Exhausted, "{endless}");
        assert_eq!(engine.run(&probe).unwrap(), clean);
    }
}
