//! Text that other tools read in the output: HTML parsers, bundlers and script managers.

use burnish_core::{Goal, LegalComments, Level, Options};

use crate::engine::{assert_prints, compiled, options};

/// The output at each level, with no white space and only double quotes.
fn outputs(source: &str, goal: Goal) -> impl Iterator<Item = String> {
    let levels = [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os];
    levels.into_iter().map(move |level| compiled(source, &options(goal, level)).replace([' ', '\n'], ""))
}

#[track_caller]
fn assert_always(source: &str, goal: Goal, text: &str) {
    outputs(source, goal).for_each(|code| assert!(code.contains(text), "{source}\nbecame\n{code}"));
}

#[track_caller]
fn assert_never(source: &str, goal: Goal, text: &str) {
    outputs(source, goal).for_each(|code| assert!(!code.contains(text), "{source}\nbecame\n{code}"));
}

#[test]
fn what_html_would_read_in_a_script_stays_escaped() {
    for (written, raw) in [(r"\x3C!--", "<!--"), (r"\x3CScript>", "<script"), (r"<\/script>", "</script")] {
        let (first, second) = raw.split_at(2);
        let source = format!(
            r#"var all = ["{written}", `{written}${{1}}`, /{written}/.source, String.raw`{written}`,
              Object.keys({{ "{written}": 1 }})[0],
                "{first}" + "{second}", `{first}${{"{second}"}}`, ["{first}", "{second}"].join("")];
            console.log(all[0].length, all[4] === all[0], all[5] === all[6]);"#
        );
        for level in [Level::O0, Level::O3, Level::Os] {
            let code = compiled(&source, &options(Goal::Script, level));
            assert!(!code.to_lowercase().contains(raw), "{code}");
        }
        assert_prints(&source, Goal::Script, &format!("{} true true", raw.len() + usize::from(raw != "<!--")));
    }
    assert_eq!(compiled("f(a < script, a < !--b)", &options(Goal::Script, Level::Os)).trim(), "f(a< script,a<! --b);");
}

#[test]
fn noncharacters_and_map_comments_stay_escaped() {
    let source = r#"f("é", "\uFDD0\uFDEF", `\u{1FFFE}${a}`, { "\u{10FFFF}": 1 }, "\uD83F" + "\uDFFF",
        "//# source" + "MappingURL=a")"#;
    for code in outputs(source, Goal::Script) {
        assert!(code.chars().filter(|character| !character.is_ascii()).eq(['é']), "{code}");
    }
    assert_never(source, Goal::Script, "#sourceMappingURL=");
}

#[test]
fn a_hint_stays_in_the_parentheses_of_its_call() {
    for (source, expected) in [
        (
            "export const f = (u) => import(/* @preserve webpackIgnore: true */ u);",
            "import(/*@preservewebpackIgnore:true*/",
        ),
        ("export const f = (u) => import(/*! @vite-ignore */ /* plain */ u);", "import(/*!@vite-ignore*/"),
        ("export const f = (u) => import(u /* webpackIgnore: true */);", "import(/*webpackIgnore:true*/"),
        ("const u = g(); h(import(/* @vite-ignore */ (u)));", "import(/*@vite-ignore*/"),
        ("f(require(/* @preserve webpackIgnore: true */ 'a'));", "require(/*@preservewebpackIgnore:true*/\"a\")"),
        ("f(new URL(/* @preserve @vite-ignore */ 'a', import.meta.url));", "URL(/*@preserve@vite-ignore*/\"a\""),
        ("f(new Worker(/* @preserve webpackChunkName: 'w' */ new URL('a', import.meta.url)));", "'w'*/newURL("),
        ("const o = g(); f(new Worker(u, /* @vite-ignore */ o));", "Worker(u,/*@vite-ignore*/"),
    ] {
        assert_always(source, Goal::Module, expected);
        let without_licences = Options { legal_comments: LegalComments::None, ..options(Goal::Module, Level::Os) };
        assert!(compiled(source, &without_licences).replace(' ', "").contains(expected), "{source}");
    }
}

#[test]
fn each_copy_of_a_call_has_its_hint() {
    let source = "const load = (u) => require(/* webpackIgnore: true */ u); \
        export function f(a, b) { for (;;) g(load(a), load(b)); }";
    let code = compiled(source, &options(Goal::Module, Level::O3));
    assert_eq!(code.matches("require(/* webpackIgnore: true */").count(), 2, "{code}");
}

#[test]
fn the_header_of_a_user_script_opens_the_file() {
    let lines =
        "// ==UserScript==\n// @name Demo\n// @license MIT\n// @match https://example.com/*\n// ==/UserScript==\n";
    for header in [
        lines,
        "/* ==UserScript==\n@name Demo\n==/UserScript== */\n",
        &format!("// ==UserLibrary==\n// ==/UserLibrary==\n{lines}"),
    ] {
        let options = Options { legal_comments: LegalComments::None, ..options(Goal::Script, Level::Os) };
        assert_eq!(compiled(&format!("// Before.\n{header}// After.\nf();"), &options).trim(), format!("{header}f();"));
    }
}

#[test]
fn a_name_that_was_hidden_from_bundlers_stays_hidden() {
    let calls = [
        "require($)",
        "require.resolve($)",
        "module.require($)",
        "import($)",
        "import.meta.resolve($)",
        "new URL($, import.meta.url)",
    ];
    let routes = [
        ("", r#""cry" + "pto""#),
        ("", r#"`cry${"pto"}`"#),
        ("", r#"["cry", "pto"].join("")"#),
        (r#"const name = "crypto";"#, "name"),
        (r#"const name = () => "crypto";"#, "name()"),
        (r#"const names = { hash: "crypto" };"#, "names.hash"),
        (r#"const name = "crypto" + g();"#, "name"),
        (r#"const name = g() ? "crypto" : "none";"#, "name"),
    ];
    for call in calls {
        for (before, name) in routes {
            for code in outputs(&format!("{before} f({});", call.replace('$', name)), Goal::Module) {
                assert!(!code.contains(r#"("crypto""#) && !code.contains(r#"(g()?"#), "{call} of {name} became {code}");
            }
        }
        let inlined = format!("function load(name) {{ return {}; }} f(load(`crypto`));", call.replace('$', "name"));
        assert_never(&inlined, Goal::Module, &call.replace('$', r#""crypto""#).replace(' ', ""));
    }
}

#[test]
fn a_request_through_an_alias_stays_hidden() {
    for (source, shown) in [
        ("const load = require; f(load('a'));", "require("),
        ("const load = require; f(load(name));", "require("),
        ("f((0, require)('a'));", "require("),
        ("f((true ? require : g)('a'));", "require("),
        ("f(((load) => load('a'))(require));", "require("),
        ("const load = require; f(load.resolve('a'));", "require.resolve(\""),
        ("f(module['req' + 'uire']('a'));", "module.require(\""),
        ("const { url } = import.meta, Url = URL; f(new Url('a', url));", "URL(\"a\",import.meta.url"),
        ("const Url = URL; f(new Url('a', import.meta.url));", "newURL(\"a\""),
        ("const url = new URL('a', import.meta.url); f(new Worker(url));", "Worker(newURL"),
    ] {
        assert_never(source, Goal::Module, shown);
    }
}

#[test]
fn what_bundlers_saw_they_still_see() {
    for (source, seen) in [
        ("function load() { return require('a'); } f(load());", r#"require("a")"#),
        ("const page = 'home'; f(import(`./pages/${page}.js`));", "import(`./pages/${"),
        ("const locale = 'en'; f(require('./locale/' + locale));", r#"require("./locale/"+"#),
        ("function g() { h(); return i; } f(require(g() ? 'a' : 'b'));", r#"?"a":"b")"#),
        ("f(new Worker(new URL('a', import.meta.url), g()));", r#"newWorker(newURL("a",import.meta.url)"#),
        ("f(require(name));", "require(name)"),
        ("require.ensure([], function (require) { f(require('a')); });", r#"require("a")"#),
        ("define(function (require) { f(require('a')); });", r#"require("a")"#),
        ("f(import(/* webpackIgnore: true */ (\n  url\n)));", "webpackIgnore"),
    ] {
        assert_always(source, Goal::Module, seen);
    }
    let unreachable = "if (false) f(require('a'), import(/* webpackChunkName: 'b' */ 'b')); g();";
    assert_eq!(compiled(unreachable, &Options::default()), "g();\n");
}

#[test]
fn a_request_stays_hidden_beside_one_that_is_seen_and_in_a_chain() {
    let beside = "try { f(require('a')); } catch {} const name = 'a'; g(require(name));";
    assert_always(beside, Goal::Module, r#"f(require("a"))"#);
    assert_never(beside, Goal::Module, r#"g(require("a"))"#);
    for call in ["require?.(name)", "module?.require(name)", "require.resolve?.(name)"] {
        assert_never(&format!("const name = 'a'; g({call});"), Goal::Module, r#"("a")"#);
    }
}
