//! Source maps, decoded: positions, names, composition and the forms that other tools write.

use burnish_core::{Level, LineIndex, Options, Position, SourceMap, compile, find_map_url};

fn at(line: u32, column: u32) -> Position {
    Position { line, column }
}

fn position_of(text: &str, needle: &str) -> Position {
    LineIndex::new(text).position(text.find(needle).unwrap() as u32)
}

/// The code, and its map after a trip through JSON.
fn compiled(source: &str, level: Level) -> (String, SourceMap) {
    let mut options = Options { source_map: true, file_name: "in.js".into(), ..Options::default() };
    options.optimizer.level = level;
    let output = compile(source, &options).unwrap();
    (output.code, SourceMap::parse(&output.source_map.unwrap().to_json()).unwrap())
}

#[test]
fn columns_are_utf16_units_and_every_terminator_ends_a_line() {
    let text = "é😀a\r\nb\rc\u{2028}€d\u{2029}e\n\nf";
    let positions = ["a", "b", "c", "d", "e", "f"].map(|letter| position_of(text, letter));
    assert_eq!(positions, [at(0, 3), at(1, 0), at(2, 0), at(3, 1), at(4, 0), at(6, 0)]);
}

#[test]
fn each_name_maps_to_where_it_was_written() {
    let source =
        "#!/bin/tool\r\n/*! é\n*/ first(`😀\n😀`, second);\u{2028}if (third) {\r  /é😀/.test(fourth.fifth());\n}";
    for level in [Level::O0, Level::O2, Level::Os] {
        let (code, map) = compiled(source, level);
        for name in ["first", "second", "third", "fourth", "fifth"] {
            let origin = map.lookup(position_of(&code, name)).unwrap();
            assert_eq!(origin.position, position_of(source, name), "{name} in {code}");
            assert_eq!((origin.source.url.as_deref(), origin.source.content.as_deref()), (Some("in.js"), Some(source)));
        }
    }
}

#[test]
fn a_renamed_variable_keeps_its_name_through_a_second_compilation() {
    let source = "report(function (quantity) {\n  return sink(quantity);\n});";
    let (small, first) = compiled(source, Level::Os);
    let (code, second) = compiled(&small, Level::O0);
    for (code, map) in [(small, first.clone()), (code, second.compose(first))] {
        let call = position_of(&code, "sink(");
        let argument = map.lookup(at(call.line, call.column + 5)).unwrap();
        assert_eq!((argument.name, argument.position), (Some("quantity"), at(1, 14)), "{code}");
    }
}

#[test]
fn composing_invents_neither_origins_nor_names() {
    // Column 0 has a name, and nothing is known from column 4 on.
    let earlier = r#"{"version":3,"sources":["a.ts"],"names":["long"],"mappings":"AAEEA,I","debugId":"d1"}"#;
    let mappings = [(0, 0, None), (2, 2, None), (4, 4, Some("c")), (6, 6, None)];
    let later = SourceMap::from_offsets("a b c d", "a b c\nd", "a.js", mappings.into_iter());
    let map = later.compose(SourceMap::parse(earlier).unwrap());
    let origins = [0, 2, 4, 6].map(|column| map.lookup(at(0, column)).map(|origin| (origin.position, origin.name)));
    assert_eq!(origins, [Some((at(2, 2), Some("long"))), Some((at(2, 2), None)), None, None]);
    assert_eq!(map.debug_id.as_deref(), Some("d1"));
}

#[test]
fn the_sections_of_an_index_map_are_shifted_and_joined() {
    let map = SourceMap::parse(
        r#"{"version":3,"sections":[
        {"offset":{"line":0,"column":0},"map":{"version":3,"sources":["a"],"names":["x"],"mappings":"AAAAA"}},
        {"offset":{"line":0,"column":10},"map":{"version":3,"sourceRoot":"lib/","sources":["b"],"names":["y"],
            "x_google_ignoreList":[0],"mappings":"EACAA;AACA"}}]}"#,
    )
    .unwrap();
    let origin = |position| map.lookup(position).map(|o| (o.source.url.as_deref().unwrap(), o.position.line, o.name));
    assert_eq!(origin(at(0, 9)), Some(("a", 0, Some("x"))));
    assert_eq!(origin(at(0, 11)), None);
    assert_eq!(origin(at(0, 12)), Some(("lib/b", 1, Some("y"))));
    assert_eq!(origin(at(1, 0)), Some(("lib/b", 2, None)));
    assert!(map.to_json().contains(r#""ignoreList":[1],"x_google_ignoreList":[1]"#));
}

#[test]
fn unusual_but_valid_maps_are_read() {
    let text = r#")]}'
        {"version":3,"file":null,"sourceRoot":null,"sources":[null,"b"],"sourcesContent":["a"],"mappings":"KCAA,LDCA",
        "ignoreList":[1],"x_google_ignoreList":[1],"x_other":{}}"#;
    let map = SourceMap::parse(text).unwrap();
    assert_eq!(map.lookup(at(0, 0)).unwrap().source.content.as_deref(), Some("a"));
    assert!(map.lookup(at(0, 5)).unwrap().source.ignored);
}

#[test]
fn a_number_may_have_leading_zeros() {
    let with = |mappings: &str| format!(r#"{{"version":3,"sources":["a"],"names":[],"mappings":"{mappings}"}}"#);
    let zeros = "g".repeat(500);
    let padded = SourceMap::parse(&with(&format!("i{zeros}A{zeros}AgB{zeros}A"))).unwrap();
    assert_eq!(padded.to_json(), SourceMap::parse(&with("CAgBA")).unwrap().to_json());
}

#[test]
fn broken_maps_are_errors() {
    let with = |mappings| format!(r#"{{"version":3,"sources":["a"],"names":[],"mappings":"{mappings}"}}"#);
    let damaged = ["AA", "ACAA", "AAAAA", "AADA", "AAAg", "A!AA", "gggggggggggggggggB"].map(with);
    let others = ["", "[]", "{}", r#"{"version":2,"mappings":""}"#, r#"{"version":3}"#];
    for text in damaged.iter().map(String::as_str).chain(others) {
        assert!(SourceMap::parse(text).is_err(), "{text}");
    }
}

#[test]
fn only_a_comment_that_ends_the_file_names_its_map() {
    for (source, url) in [
        ("f();\r\n//# sourceMappingURL=a.map\r\n\r\n", Some("a.map")),
        ("f();//@ sourceMappingURL=a.map", Some("a.map")),
        ("f();\n/*# sourceMappingURL=a.map */\n//# debugId=1", Some("a.map")),
        ("//# sourceMappingURL=old.map\n//# sourceMappingURL=new.map", Some("new.map")),
        ("//# sourceMappingURL=a.map\nf();", None),
        ("f('//# sourceMappingURL=a.map');", None),
        ("f(`\n//# sourceMappingURL=a.map\n`)", None),
    ] {
        assert_eq!(find_map_url(source), url, "{source}");
    }
}

/// Three functions that each call the next.
const CHAIN: &str =
    "const inner = (x) => fail(x);\nconst outer = (x) => inner(x) + 1;\nexport const run = (x) => outer(x) + 2;";

fn with_scopes(source: &str, keep_frames: bool) -> (String, String) {
    let mut options = Options { source_map: true, scopes: true, ..Options::default() };
    options.optimizer.keep_frames = keep_frames;
    let output = compile(source, &options).unwrap();
    (output.code, output.source_map.unwrap().to_json())
}

/// `bench/checks/stack-traces.mjs` reads real stacks with another decoder.
#[test]
fn an_inlined_body_is_a_range_with_its_call_site() {
    let (code, json) = with_scopes(CHAIN, false);
    let map = oxc_sourcemap::SourceMap::from_json_string(&json).unwrap();
    let info = map.decode_scope_info(oxc_sourcemap::ScopeDecodeMode::Strict).unwrap().unwrap();
    let Position { line, column } = position_of(&code, "fail");
    let (at, mut ranges, mut frames) = (oxc_sourcemap::Position::new(line, column), &info.ranges, Vec::new());
    while let Some(range) = ranges.iter().find(|range| (range.start..range.end).contains(&at)) {
        let name = info.original_scope(range.definition.unwrap()).unwrap().name.unwrap();
        frames.push((map.get_name(name).unwrap(), range.call_site.map(|site| (site.line, site.column))));
        ranges = &range.children;
    }
    assert_eq!(frames, [("run", None), ("outer", Some((2, 26))), ("inner", Some((1, 21)))]);
}

#[test]
fn keeping_frames_leaves_the_calls() {
    let (code, _) = with_scopes(CHAIN, true);
    assert!(code.contains("inner(x) + 1") && code.contains("outer(x) + 2"), "{code}");
}

#[test]
fn deep_functions_and_long_chains_of_calls_still_give_a_map_that_can_be_read() {
    let nested = format!("f({}1);", "() => ".repeat(3000));
    let links: String = (1..3000).map(|n| format!("const f{n} = (x) => f{}(x);", n - 1)).collect();
    for source in [nested, format!("{links} export const run = (x) => f2999(x);")] {
        let json = with_scopes(&source, false).1;
        let map = oxc_sourcemap::SourceMap::from_json_string(&json).unwrap();
        assert_eq!(map.decode_scope_info(oxc_sourcemap::ScopeDecodeMode::Strict).unwrap().unwrap().ranges.len(), 1);
    }
}
