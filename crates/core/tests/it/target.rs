//! The warning about input that is newer than `--target`.

use burnish_core::{Edition, Options, compile};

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
