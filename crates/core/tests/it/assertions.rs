//! `fact-assertions`: true facts pass, and false ones are caught. To make a fact false, code outside the file breaks
//! the contract by changing a built-in.

use burnish_core::{Goal, Level, Options, Tune, catalog::FACT_ASSERTIONS, lower_source};

use crate::engine::{compiled, options, run};
use crate::passes::for_each_fixture;

fn asserting(mut options: Options) -> Options {
    options.optimizer.enable = vec!["heap-analysis".into(), FACT_ASSERTIONS.id.into()];
    options
}

/// What `body` prints in a function, after the other script `outside`.
fn printed_after(outside: &str, body: &str) -> String {
    let code = compiled(&format!("(function () {{\n{body}\n}})();"), &asserting(options(Goal::Script, Level::O0)));
    run(&format!("{outside};\n{code}"), Goal::Script).printed
}

#[track_caller]
fn assert_caught(outside: &str, body: &str, message: &str) {
    assert!(!printed_after("", body).contains("false fact"));
    assert_eq!(printed_after(outside, body), format!("burnish: false fact at input.js:{message}\n"));
}

/// Makes `push` do something else with its array and its argument.
fn push_does(statement: &str) -> String {
    format!("Array.prototype.push = function (item) {{ {statement}; return 1; }}")
}

#[test]
fn the_facts_about_every_fixture_hold() {
    for_each_fixture(|fixture| {
        let levels = [Level::O0, Level::O3].map(|level| asserting(fixture.at(level, Tune::QuickJs)));
        fixture.assert_behaves(levels.map(|options| compiled(&fixture.source, &options)));
    });
}

#[test]
fn a_hoisted_load_does_not_keep_the_kinds_that_its_guard_gave_it() {
    let source = "function first(list) {
      var sum, step;
      for (var steps = list[Symbol.iterator](); !(step = steps.next()).done; ) { sum += step.value; if (sum) return; }
      return [];
    }
    first([1, 2]), first([]);";
    let mut options = asserting(options(Goal::Module, Level::O3));
    options.optimizer.tune = Tune::V8;
    assert_eq!(run(&compiled(source, &options), Goal::Module).printed, "");
}

#[test]
fn a_false_kind_is_caught() {
    let body = "console.log(Math.floor(1.5));";
    assert_caught("Math.floor = String", body, "2:13: the value should be int32 or other number, and is string");
}

#[test]
fn a_false_callee_is_caught() {
    let body = "var list = [function () {}];\n[].push(list);\n(0, list[0])(0);";
    let outside = push_does("item[0] = function () {}");
    assert_caught(&outside, body, "4:1: it should run the function at 2:13, and ran none of this file");
}

#[test]
fn an_accessor_or_a_changed_constant_is_caught() {
    let body = "var point = { x: 1 }, x = point.x;\n[].push(point);\nconsole.log(x, point.x);";
    let accessor = push_does("Object.defineProperty(item, 'x', { get: () => 1 })");
    assert_caught(&accessor, body, "4:16: PLAIN, but the property is an accessor");
    assert_caught(&push_does("item.x = 2"), body, "4:16: CONSTANT, but the property has changed");
}

#[test]
fn a_hole_is_caught() {
    let body = "var list = [1, 2];\nlist.push(3);\nconsole.log(list.length);";
    assert_caught(&push_does("delete this[0]"), body, "4:13: FULL, but the array has a hole at 0");
}

#[test]
fn an_array_may_have_holes_while_it_is_being_filled() {
    let body = "var n = 3; for (var i = 0, list = new Array(n); i < n; i++) list[i] = i;\nconsole.log(list[1]);";
    assert_eq!(printed_after("", body), "1\n");
}

#[test]
fn a_non_escaping_object_that_leaks_is_caught() {
    let body = "var secret = { n: 1 }, sent = [0];\n[secret].push(0);\nsent.push(0);\nconsole.log(sent);";
    let outside = format!("var kept; {}", push_does("if (kept) this[0] = kept; else kept = this[0]"));
    assert_caught(&outside, body, "2:14: NON_ESCAPING, but outside code gets the object at 5:1");
}

#[test]
fn a_handler_cannot_hide_a_failure() {
    let body = "try { var n = Math.floor(1.5); } catch (error) {}\nconsole.log('went on', -n);";
    assert_caught("Math.floor = String", body, "2:15: the value should be int32 or other number, and is string");
}

#[test]
fn es5_stays_es5() {
    let options = asserting(options(Goal::Script, Level::O3));
    let code = compiled("function f(o) { var p = { x: o }; return g(p.x * 2); }", &options);
    assert_eq!(lower_source(&code, &options).unwrap().edition, burnish_core::Edition::Es5);
}
