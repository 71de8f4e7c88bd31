//! `--report`. `bench/checks/report.mjs` also opens the page in a browser.

use crate::profiles::trained;
use crate::project::Project;

const APP: &str = "function rare(cfg) { for (var i = 0; i < 3; i++) sum += cfg.rare; }
function busy(cfg) { for (var i = 0; i < 5000; i++) sum += cfg.busy; }
var sum = 1 + 2;
rare({ rare: 1 }), busy({ busy: 1 });
";

/// The part of a page from `start` to the next `end`.
fn part<'a>(page: &'a str, start: &str, end: &str) -> &'a str {
    page.split_once(start).unwrap_or_else(|| panic!("no {start} in {page}")).1.split_once(end).unwrap().0
}

#[test]
fn the_hottest_miss_comes_first_with_its_remedy_and_remarks_are_beside_their_lines() {
    let project = trained(APP);
    project.run("app.js -O3 --profile-use runs --report page.html").success();
    let page = project.read("page.html");
    let first = part(&page, "<tr><td", "</tr>");
    assert!(["5.0k", "app.js:2", "cfg.busy", "before the loop"].iter().all(|text| first.contains(text)), "{first}");
    assert!(!part(&page, "id=\"changes\"", "</table>").contains("cfg.rare"));
    let third = part(&page, "id=\"own0-3\"", "</div>");
    assert!(third.contains("sum = 1 + 2") && third.contains("constant-folding"), "{third}");
}

#[test]
fn the_share_that_was_optimized_is_weighted_by_runs() {
    let share = |inlined: u32, opaque: u32| {
        let project = trained(&format!(
            "(function () {{ var sum = 0, twice = function (x) {{ return x * 2; }};
            for (var i = 0; i < {inlined}; i++) sum += twice(i);
            for (var j = 0; j < {opaque}; j++) globalThis.seen = sum; }})();"
        ));
        project.run("app.js --profile-use runs --report page.html").success();
        part(&project.read("page.html"), "<strong>", "</strong>").to_owned()
    };
    // An iteration of the first loop counts a statement, a call and a `return`.
    assert_eq!([share(1000, 3000), share(1000, 0), share(0, 1000)], ["50%", "100%", "0%"]);
}

#[test]
fn the_inputs_map_leads_to_original_files_and_dependencies_come_apart() {
    let map = serde_json::json!({
        "version": 3,
        "sources": ["../node_modules/lib/rare.js", "../src/busy.ts"],
        "sourcesContent": ["theirs();", "// Ours.\n\nours();"],
        "names": [],
        "mappings": "AAAA;ACEA",
    });
    let bundle = format!("{APP}//# sourceMappingURL=app.js.map");
    let project = Project::with(&[("dist/app.js", &bundle), ("dist/app.js.map", &map.to_string())]);
    project.output("dist/app.js -O3 --report page.html");
    let page = project.read("page.html");
    let (own, dependencies) = page.split_once("id=\"dependencies\"").unwrap();
    assert!(own.contains(">src/busy.ts:3<") && own.contains("ours();") && !own.contains("rare"), "{own}");
    assert!(dependencies.contains(">node_modules/lib/rare.js<") && dependencies.contains("theirs();"));
}

#[test]
fn a_large_input_shows_only_its_hottest_lines() {
    let filler = format!("report('{}');\n", "x".repeat(1000)).repeat(6000);
    let project = Project::with(&[("a.js", &format!("{filler}{APP}"))]);
    project.output("a.js -O3 --report page.html");
    let page = project.read("page.html");
    assert!(page.len() < 1_000_000 && page.contains("id=\"own0-6002\""), "{} bytes", page.len());
}

#[test]
fn it_needs_no_profile_and_changes_neither_the_code_nor_the_messages() {
    let project = Project::with(&[("src/a.js", APP), ("src/b.js", "report(1);")]);
    assert_eq!(project.output("src/a.js -O3 --report page.html"), project.output("src/a.js -O3"));
    project.output("src -O3 --out-dir out --report page.html");
    let page = project.read("page.html");
    assert!(page.contains("There is no profile") && page.contains("cfg.busy") && page.contains("b.js</b>"));
}

#[test]
fn source_text_stays_text() {
    let project = Project::with(&[("a&lt.js", "report('</code><script>&amp;', 1 < 2);")]);
    project.output("a&lt.js --report page.html");
    let page = project.read("page.html");
    assert!(page.contains("&lt;/code&gt;&lt;script&gt;&amp;amp;") && page.contains("<h1>a&amp;lt.js"));
    assert!(!page.contains("<script"));
}

#[test]
fn line_endings_and_a_byte_order_mark_make_no_difference() {
    let page = |source: &str| {
        let project = Project::with(&[("a.js", source)]);
        project.output("a.js -O3 --report page.html");
        project.read("page.html")
    };
    assert_eq!(page(&format!("\u{FEFF}{}", APP.replace('\n', "\r\n"))), page(APP));
}

#[test]
fn it_replaces_no_input_and_no_other_output() {
    let project = Project::with(&[("a.js", APP)]);
    project.refuses("a.js --report a.js", "would overwrite the input");
    project.refuses("a.js --report b.js --out b.js", "share the output");
    project.refuses("a.js --report b.txt --out-remarks b.txt", "name the same file");
}
