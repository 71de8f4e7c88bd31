//! Where maps go, how they are linked, and how the input's map is found.

use burnish_core::{LineIndex, Position, SourceMap, find_map_url};
use data_url::DataUrl;
use predicates::str::contains;

use crate::project::{PROGRAM, Project};

/// Maps line 2 of [`PROGRAM`] to line 8 of its first source.
const EARLIER: &str = r#"{"version":3,"sourceRoot":"../src","sources":["app.ts","webpack://lib/x.js"],
    "sourcesContent":["typed",null],"names":[],"mappings":";AAOA","ignoreList":[1]}"#;

fn map(project: &Project, name: &str) -> SourceMap {
    SourceMap::parse(&project.read(name)).unwrap()
}

fn urls(map: &SourceMap) -> Vec<&str> {
    map.sources.iter().map(|source| source.url.as_deref().unwrap()).collect()
}

fn origin_of_marker(code: &str, map: &SourceMap) -> Position {
    map.lookup(LineIndex::new(code).position(code.find("marker").unwrap() as u32)).unwrap().position
}

fn commented(url: &str) -> String {
    format!("{PROGRAM}//# sourceMappingURL={url}\n")
}

#[test]
fn without_a_map_there_is_no_comment_not_even_the_old_one() {
    let project = Project::with(&[("a.js", &commented("a.js.map"))]);
    assert!(!project.output("a.js").contains("sourceMappingURL"));
    project.run("a.js --source-map a.js.map").success().stderr(contains("add --map or --out-map"));
}

#[test]
fn urls_are_relative_to_where_they_are_written() {
    let project = Project::with(&[("src/a#1.js", PROGRAM)]);
    project.output("src/a#1.js --out dist/js/b.js --out-map dist/maps/é.map");
    let (code, map) = (project.read("dist/js/b.js"), map(&project, "dist/maps/é.map"));
    assert_eq!(find_map_url(&code), Some("../maps/%C3%A9.map"));
    assert_eq!((urls(&map), map.file.as_deref()), (vec!["../../src/a%231.js"], Some("b.js")));
    assert_eq!(map.sources[0].content.as_deref(), Some(PROGRAM));
    assert_eq!(origin_of_marker(&code, &map), Position { line: 1, column: 9 });
}

#[test]
fn a_map_is_linked_inline_or_external() {
    let project = Project::with(&[("src/a.js", PROGRAM)]);
    project.output("src --out-dir linked --map");
    project.output("src --out-dir inline --map=inline");
    project.output("src --out-dir external --map=external");
    assert_eq!(find_map_url(&project.read("linked/a.js")), Some("a.js.map"));
    assert_eq!(find_map_url(&project.read("external/a.js")), None);
    assert_eq!(project.read("external/a.js.map"), project.read("linked/a.js.map"));
    assert_eq!(project.files("inline"), ["a.js"]);
    let code = project.read("inline/a.js");
    let (inline, _) = DataUrl::process(find_map_url(&code).unwrap()).unwrap().decode_to_vec().unwrap();
    assert_eq!(inline, project.read("linked/a.js.map").as_bytes());
    project.refuses("src/a.js --map", "--map=inline");
}

#[test]
fn the_sources_can_be_left_out() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    project.output("a.js --out b.js --map --no-sources-content");
    assert!(!project.read("b.js.map").contains("sourcesContent"));
}

#[test]
fn the_input_map_is_given_or_found() {
    let inline = SourceMap::parse(EARLIER).unwrap().to_data_url();
    let project = Project::with(&[
        ("built/my app.map", EARLIER),
        ("maps/given.map", &format!("\u{feff}{EARLIER}")),
        ("built/linked.js", &commented("my%20app.map?v=2")),
        ("built/inline.js", &commented(&inline)),
        ("built/stale.js", &commented("missing.map")),
    ]);
    for input in ["built/linked.js", "built/inline.js", "built/stale.js --source-map maps/given.map"] {
        project.output(&format!("{input} --out dist/deep/a.js --map"));
        let (code, map) = (project.read("dist/deep/a.js"), map(&project, "dist/deep/a.js.map"));
        assert_eq!(urls(&map), ["../../src/app.ts", "webpack://lib/x.js"], "{input}");
        assert_eq!((map.sources[0].content.as_deref(), map.sources[1].ignored), (Some("typed"), true));
        assert_eq!(origin_of_marker(&code, &map), Position { line: 7, column: 0 });
        assert_eq!(code.matches("sourceMappingURL").count(), 1);
    }
    project.output("built/linked.js --out a.js --map --no-input-map");
    assert_eq!(urls(&map(&project, "a.js.map")), ["built/linked.js"]);
}

#[test]
fn a_broken_map_is_an_error_if_given_and_a_warning_if_found() {
    let project = Project::with(&[("a.js", PROGRAM), ("broken.map", "{\"version\":3"), ("folder/file", "")]);
    project.refuses("a.js --out b.js --map --source-map broken.map", "broken.map is not a valid source map");
    project.refuses("a.js --out b.js --map --source-map missing.map", "cannot read the source map missing.map");
    for (url, message) in [
        ("broken.map", "not a valid source map"),
        ("missing.map", "there is no source map"),
        ("folder", "there is no source map"),
        ("data:application/json;base64,@", "damaged"),
        ("webpack://app/a.map", "neither a local file nor a data: URL"),
    ] {
        project.write("a.js", commented(url));
        project.run("a.js --out b.js --map").success().stderr(contains("warning")).stderr(contains(message));
        assert_eq!(urls(&map(&project, "b.js.map")), ["a.js"]);
    }
}

#[test]
fn the_input_map_is_replaced_only_along_with_its_file() {
    let project = Project::with(&[("built/a.js", &commented("a.js.map")), ("built/a.js.map", EARLIER)]);
    project.refuses("built/a.js --out b.js --out-map built/a.js.map", "would overwrite the input");
    project.output("built/a.js --out built/a.js --map");
    let map = map(&project, "built/a.js.map");
    assert_eq!(origin_of_marker(&project.read("built/a.js"), &map), Position { line: 7, column: 0 });
}
