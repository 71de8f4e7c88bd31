//! How output is spelled: its layout, the hazards of the grammar, literals, comments and compaction.

use burnish_core::{Goal, LegalComments, Level, Options, compile};
use expect_test::{Expect, expect};

use crate::engine::{assert_prints, compiled, options};

/// The options for output that is compact and otherwise untouched.
fn compact_only(goal: Goal) -> Options {
    let mut options = options(goal, Level::Os);
    options.optimizer.disable = burnish_core::PASSES.iter().map(|pass| pass.id.to_owned()).collect();
    options
}

#[track_caller]
fn assert_unchanged(source: &str, goal: Goal) {
    assert_eq!(compiled(source, &options(goal, Level::O0)), source);
}

#[track_caller]
fn assert_compacts(source: &str, expected: Expect) {
    expected.assert_eq(compiled(source, &compact_only(Goal::CommonJs)).trim_end());
}

#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (body, expected) in cases {
        assert_prints(&format!("console.log(function () {{ {body} }}())"), Goal::Script, expected);
    }
}

#[test]
fn readable_code_comes_out_as_it_went_in() {
    assert_unchanged(
        r#"import main, { a as b } from "a" with { type: "json" };
export * as all from "b";
export const double = (x) => x * 2;
export default class Shape extends main {
  static #count = 0;
  get size() {
    return { b, count: Shape.#count };
  }
}
export async function* walk({ depth = 1, ...rest }, [, second]) {
  for (let i = 0; i < depth; i++) {
    if (i === second) continue;
    yield* rest?.[i];
  }
  while (await b()) {
    if (depth) {
      depth--;
    } else if (second) {
      /* @__PURE__ */ b(`${depth}!`);
    } else {
      throw new Error("none");
    }
  }
}
"#,
        Goal::Module,
    );
}

#[test]
fn asm_js_keeps_its_doubles() {
    let source = "function m() {\n  \"use asm\";\n  var x = 0.0;\n  var y = 1000;\n  return { x: x, y: y };\n}\n";
    assert_unchanged(source, Goal::Script);
    assert_compacts(source, expect![[r#"function m(){"use asm";var x=0.0;var y=1000;return{x:x,y:y}}"#]]);
}

#[test]
fn tokens_stay_apart() {
    assert_values(&[
        ("var a = 3, b = 1; return [a - -b, a + +b, a - --b, a++ + ++b, a-- > b, a < !--b]", "4,4,3,4,true,false"),
        (
            "return [1 .toFixed(1), 1e21.toString(), 0.5.toFixed(1), (-1).toFixed(), 4 / /a/.lastIndex]",
            "1.0,1e+21,0.5,-1,Infinity",
        ),
        (
            "return [/a/ instanceof RegExp, (-2) ** 2, (2 ** 3) ** 2, (null ?? 0) || 1, true.toString()]",
            "true,4,64,1,true",
        ),
    ]);
}

#[test]
fn statements_are_not_misread() {
    assert_values(&[
        ("('use strict'); return typeof this", "object"),
        ("var a; ({ a } = { a: 1 }); (function () { a++ })(); (class { static b = a++ }); return a", "3"),
        ("var let = [1]; (let)[0]++; for ((let)[1] of [3]); return let", "2,3"),
        ("var async; for ((async) of [1]); return async", "1"),
        ("for (var a = ('a' in { a: 1 }), f = () => ('b' in {}); ; ) return [a, f()]", "true,false"),
        ("return (() => ({}).a)() === (() => ({ a: 1 }))().b", "true"),
        ("if (Math.E) { while (Math.none) if (Math.PI) throw 1 } else throw 2; return 3", "3"),
        ("class A { get; a() {} static; b() {} c = 1; ['d']; *e() {} } return Object.keys(new A())", "get,static,c,d"),
        ("a: for (;;) { b: { for (;;) { switch (1) { case 1: break b } } } break a } return 1", "1"),
    ]);
}

#[test]
fn special_keys_stay_ordinary() {
    assert_values(&[
        (
            "var __proto__ = 1; return Object.keys({ __proto__ }) + Object.keys({ ['__proto__']: 2 })",
            "__proto____proto__",
        ),
        ("return new class { ['constructor']() { return 1 } }().constructor()", "1"),
        ("return Object.keys({ 1e999: 0, 1e21: 0, '01': 0, [-0]: 0, [-1]: 0, 0.5: 0 })", "0,Infinity,1e+21,01,-1,0.5"),
    ]);
}

#[test]
fn literals_are_short_and_exact() {
    assert_compacts(
        "f(1000, 0.5, 1e-7, 1.5e300, 123456, 281474976710655, Infinity, NaN, undefined, true)",
        expect!["f(1e3,.5,1e-7,15e299,123456,0xffffffffffff,1/0,NaN,void 0,!0);"],
    );
    assert_compacts(
        r#"f('"', "'", "\0" + "\x001", "\ud800\u2028é", "</ScRiPt>", `\${\``)"#,
        expect![[r#"f('"',"'","\0"+"\x001","\ud800\u2028é","<\/ScRiPt>",`\${\``);"#]],
    );
    assert_values(&[(r"return String.raw`</script>\u` + /[</script>]/.source", r"</script>\u[</script>]")]);
}

#[test]
fn legal_comments_go_where_they_are_told() {
    let source = "#!/bin/node\n/*! a </script> */\nf();\n//! b\ng();\n/*! a </script> */\n";
    let with = |legal_comments| {
        let output = compile(source, &Options { legal_comments, ..options(Goal::Script, Level::O0) }).unwrap();
        format!("{}--\n{}", output.code, output.legal_comments.unwrap_or_default())
    };
    expect![[r#"
        #!/bin/node
        /*! a <\/script> */
        f();
        //! b
        g();
        /*! a <\/script> */
        --
    "#]]
    .assert_eq(&with(LegalComments::Inline));
    expect![[r#"
        #!/bin/node
        f();
        g();
        /*! a <\/script> */
        //! b
        --
    "#]]
    .assert_eq(&with(LegalComments::EndOfFile));
    expect![[r#"
        #!/bin/node
        f();
        g();
        --
        /*! a </script> */
        //! b
    "#]]
    .assert_eq(&with(LegalComments::External));
    expect![[r#"
        #!/bin/node
        f();
        g();
        --
    "#]]
    .assert_eq(&with(LegalComments::None));
}

#[test]
fn statements_become_expressions() {
    assert_compacts(
        "function f(a, b) { if (!a) return; g(); if (b) h(1); else h(2) }",
        expect!["function f(a,b){a&&(g(),b?h(1):h(2))}"],
    );
    assert_compacts(
        "function f(a, b) { if (a) return 1; g(); if (b) { return true } else return false }",
        expect!["function f(a,b){return a?1:(g(),!!b)}"],
    );
    assert_compacts(
        "function f(a) { var i; i = 0; while (true) { if (i > a) break; i = i + 2 } }",
        expect!["function f(a){for(var i=0;!(i>a);)i+=2}"],
    );
    assert_compacts(
        "function f(a) { for (const b of a) { if (b) continue; const c = g(b); h(c, c) } }",
        expect!["function f(a){for(let b of a)if(!b){let c=g(b);h(c,c)}}"],
    );
}

#[test]
fn compaction_keeps_scopes_constants_and_ticks() {
    assert_values(&[
        ("var g = () => x; (function () { g = () => x; if (!g) return; let x = 1 })(); return g()", "1"),
        ("const a = 1; try { (() => a++)() } catch (e) { return e.name }", "TypeError"),
        ("var r = []; for (var i = 0; i < 2; i++) { { let a; r.push(a); a = 1 } } return r", ","),
    ]);
    let source = "async function* f(a) { if (a) return; return undefined }
        f(false).next().then(() => console.log('awaited')); f(true).next().then(() => console.log('plain'))";
    assert_prints(source, Goal::Script, "plain\nawaited");
}

#[test]
fn a_script_keeps_its_completion_value() {
    let code = compiled("1; if (a) b(); var c = 2;", &compact_only(Goal::Script));
    assert_eq!(code, "1;if(a)b();var c=2;\n");
}

#[test]
fn long_runs_of_returns_do_not_nest_deeply() {
    let arms: String = (0..5000).map(|arm| format!("if (a === {arm}) return {};", arm + 1)).collect();
    assert_prints(&format!("function f(a) {{ {arms} return 0 }} console.log(f(4999))"), Goal::Script, "5000");
}

#[test]
fn paths_that_end_alike_share_their_end() {
    assert_compacts(
        "function f(c) { if (c) { a(); z(1); } else { b(); z(1); } }",
        expect!["function f(c){c?a():b(),z(1)}"],
    );
    assert_compacts(
        "function f(c) { if (c) { a(); return z.y; } b(); return z.y; }",
        expect!["function f(c){return c?a():b(),z.y}"],
    );
    assert_compacts(
        "function f(c) { switch (c) { case 1: return z(); case 2: return z(); case 3: y(); } }",
        expect!["function f(c){switch(c){case 1:case 2:return z();case 3:y()}}"],
    );
}

#[test]
fn newer_operators_come_only_with_an_edition_that_has_them() {
    let source = "function f(a, b) { try { a || (a = 1); } catch (e) {} \
        return b === null || b === undefined ? undefined : b.c(a); }";
    assert_compacts(
        source,
        expect!["function f(a,b){try{a||(a=1)}catch(e){}return b===null||b===void 0?void 0:b.c(a)}"],
    );
    assert_compacts(&format!("{source} g ??= 1;"), expect!["function f(a,b){try{a||=1}catch{}return b?.c(a)}g??=1;"]);
}

#[test]
fn functions_and_classes_lose_their_names_only_by_a_promise() {
    let source = "function longName() {} class LongClass {} use(longName, longName, LongClass, LongClass);";
    let mut options = options(Goal::Module, Level::Os);
    expect!["function longName(){}class LongClass{}use(longName,longName,LongClass,LongClass);export{};"]
        .assert_eq(compiled(source, &options).trim_end());
    options.optimizer.assumptions.no_function_names = true;
    expect!["function e(){}class t{}use(e,e,t,t);export{};"].assert_eq(compiled(source, &options).trim_end());
}
