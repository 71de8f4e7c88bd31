//! `--target`: the syntax that output may gain, and the warning about input that is newer.

use burnish_core::{Edition, Goal, Language, Level, Options, Tune, compile};

use crate::engine::{compiled, options};

fn warnings(source: &str, target: Edition) -> Vec<String> {
    let output = compile(source, &Options { target: Some(target), ..Options::default() }).unwrap();
    output.warnings.iter().map(|warning| warning.message.to_string()).collect()
}

#[test]
fn the_newest_construct_is_named() {
    let expected = "optional chaining needs ES2020, but the target is ES2015";
    assert_eq!(warnings("a ** b; a?.b; async () => {}", Edition::Es2015), [expected]);
}

#[test]
fn each_construct_has_its_edition() {
    use Edition::*;
    let cases = [
        ("({ a })", Es5, Es2015),
        ("a **= b", Es2015, Es2016),
        ("({ async f() {} })", Es2016, Es2017),
        ("({ ...a } = b)", Es2017, Es2018),
        ("/(?<=a)/", Es2017, Es2018),
        ("try {} catch {}", Es2018, Es2019),
        ("1n", Es2019, Es2020),
        ("a ??= b", Es2020, Es2021),
        ("export {}; await a", Es2021, Es2022),
        ("class A { #f() {} }", Es2021, Es2022),
        ("/a/v", Es2023, Es2024),
        ("/(?i:a)/", Es2024, Es2025),
        ("{ using a = b }", Es2025, Es2026),
    ];
    for (source, before, needed) in cases {
        assert_eq!((warnings(source, before).len(), warnings(source, needed).len()), (1, 0), "{source}");
    }
}

#[test]
fn text_that_only_looks_new_is_not() {
    assert_eq!(warnings(r"/[(?<=]\(?<a\p/; ({ get a() {} })", Edition::Es5), [""; 0]);
}

#[test]
fn a_target_is_a_ceiling_whatever_the_input_has() {
    let source = "globalThis.f = function (a, b) { try { g(); } catch (e) {} a || (a = 1); \
        g({ a: a }, b === null || b === void 0 ? a : b); };";
    let gained = |newest: &str, target| {
        let options = Options { target, ..options(Goal::Script, Level::Os) };
        let code = compiled(&format!("{source} {newest}"), &options);
        ["catch{", "??", "||="].map(|syntax| code.contains(syntax))
    };
    let field = "g(class { x });";
    assert_eq!(gained(field, None), [true; 3]);
    assert_eq!(gained(field, Some(Edition::Es2020)), [true, true, false]);
    assert_eq!(gained(field, Some(Edition::Es2015)), [false; 3]);
    assert_eq!(gained("", Some(Edition::EsNext)), [true; 3]);
    assert_eq!(gained("import('a');", None), [false; 3]);
}

#[test]
fn a_target_holds_on_an_engine_that_has_more() {
    let source =
        "(function () { var digits = /^[0-9]+/; f(function (s) { for (;;) g(digits.test(s), BigInt(1)); }); })();";
    let at = |target| {
        let mut options = Options { target, ..options(Goal::Script, Level::O3) };
        options.optimizer.tune = Tune::QuickJs;
        compiled(source, &options)
    };
    assert!(at(None).contains("+/y"), "{}", at(None));
    assert_eq!(warnings(&at(Some(Edition::Es5)), Edition::Es5), [""; 0]);
}

#[test]
fn spread_attributes_need_no_object_spread_below_es2018() {
    let at = |target| {
        let options = Options { language: Language::Jsx, target: Some(target), minify: true, ..Options::default() };
        compiled("f(<a {...b} c='d' e {...g} />);", &options)
    };
    assert!(at(Edition::Es2017).contains(r#"Object.assign({},b,{c:"d",e:!0},g)"#), "{}", at(Edition::Es2017));
    assert!(at(Edition::Es2018).contains(r#"{...b,c:"d",e:!0,...g}"#));
}

#[test]
fn copying_a_set_adds_no_newer_syntax() {
    let source = "(function () { var s = new Set([1]); function copy() { \
        return Array.from(s).length + Array.from(s, function (x) { return x + 1; }).length; } f(copy); })();";
    let mut options = options(Goal::Script, Level::O3);
    options.optimizer.tune = Tune::Hermes;
    assert_eq!(warnings(&compiled(source, &options), Edition::Es5), [""; 0]);
}
