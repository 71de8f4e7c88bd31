//! `--report`. `bench/checks/report.mjs` also opens the page in a browser.

use crate::profiles::trained;
use crate::project::Project;

const APP: &str = "function rare(cfg) { for (var i = 0; i < 3; i++) sum += cfg.rare; }
function busy(cfg) { for (var i = 0; i < 5000; i++) sum += cfg.busy; }
var sum = 1 + 2;
rare({ rare: 1 }), busy({ busy: 1 });
";

#[test]
fn the_hottest_miss_comes_first_and_remarks_are_beside_their_lines() {
    let project = trained(APP);
    project.run("app.js -O3 --profile-use runs --report page.html").success();
    let page = project.read("page.html");
    let first = page.lines().find(|line| line.starts_with("<tr><td")).unwrap();
    assert!(first.contains("5.0k") && first.contains("app.js:2") && first.contains("cfg.busy"), "{first}");
    let third = page.lines().find(|line| line.starts_with("<div id=\"f0-3\"")).unwrap();
    assert!(third.contains("sum = 1 + 2") && third.contains("constant-folding"), "{third}");
}

#[test]
fn it_needs_no_profile_and_changes_neither_the_code_nor_the_messages() {
    let project = Project::with(&[("src/a.js", APP), ("src/b.js", "report(1);")]);
    assert_eq!(project.output("src/a.js -O3 --report page.html"), project.output("src/a.js -O3"));
    project.output("src -O3 --out-dir out --report page.html");
    let page = project.read("page.html");
    assert!(page.contains("There is no profile") && page.contains("cfg.busy") && page.contains("b.js</h2>"));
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
