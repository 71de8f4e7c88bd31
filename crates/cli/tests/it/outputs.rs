//! Writing one file's results, without harm to anything else.

use crate::project::{PROGRAM, Project};

#[test]
fn missing_folders_are_made() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    assert_eq!(project.output("a.js --out deep/er/b.js"), "");
    assert_eq!(project.read("deep/er/b.js"), project.output("a.js"));
    assert_eq!(project.files(""), ["a.js", "deep/er/b.js"]);
}

#[test]
fn an_input_is_replaced_only_when_out_names_it() {
    let project = Project::with(&[("a.js", PROGRAM), ("b.js.map", PROGRAM), ("b.js.LEGAL.txt", PROGRAM)]);
    for line in [
        "a.js --out b.js --out-map a.js",
        "a.js --out b.js --out-map new/../a.js",
        "a.js --out-remarks a.js",
        "b.js.map --language js --out b.js --map",
        "b.js.LEGAL.txt --language js --out b.js --legal-comments external",
        "a.js --source-map b.js.map --out b.js --map",
        "a.js --out-dir .",
    ] {
        project.refuses(line, "would overwrite the input");
    }
    let compiled = project.output("a.js");
    project.output("a.js --out ./a.js");
    assert_eq!(project.read("a.js"), compiled);
}

#[test]
fn two_results_never_share_a_file() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    project.refuses("a.js --out b.js --out-map ./b.js", "two of the results");
    project.refuses("a.js --out a.js --out-map a.js", "two of the results");
    project.refuses("a.js --out b.js --out-remarks b.js", "would share the output");
}

#[test]
fn nothing_is_written_unless_everything_can_be() {
    let project = Project::with(&[("a.js", PROGRAM), ("bad.js", "("), ("old.js", "old"), ("folder/file", "")]);
    project.refuses("bad.js --out old.js --map", "bad.js");
    project.refuses("a.js --out old.js --out-map folder", "cannot write folder");
    project.refuses("a.js --out folder --out-map old.js", "cannot write folder");
    project.refuses("a.js --out new/", "cannot write new/");
    project.refuses("a.js --out old.js/b.js", "cannot write old.js/b.js");
}

#[test]
fn legal_comments_go_where_they_are_told() {
    let project = Project::with(&[("a.js", "/*! Notice */\nreport();"), ("plain.js", PROGRAM)]);
    assert!(project.output("a.js").starts_with("/*! Notice */"));
    assert!(project.output("a.js --legal-comments eof").trim_end().ends_with("/*! Notice */"));
    assert!(!project.output("a.js --legal-comments none").contains("Notice"));
    project.refuses("a.js --legal-comments external", "add --out");

    project.output(". --out-dir out --legal-comments external");
    assert_eq!(project.files("out"), ["a.js", "a.js.LEGAL.txt", "plain.js"]);
    assert!(project.read("out/a.js.LEGAL.txt").contains("Notice") && !project.read("out/a.js").contains("Notice"));
}

#[test]
fn a_side_output_that_cannot_be_written_leaves_every_file_as_it_was() {
    let project =
        Project::with(&[("src/a.js", PROGRAM), ("out/a.js", "old"), ("taken/file", ""), ("notes.txt", "old")]);
    let full = cfg!(target_os = "linux").then_some("--report /dev/full");
    let sides = ["--out-remarks taken", "--report taken", "--out-remarks notes.txt --report taken"];
    for outputs in ["src/a.js --out out/a.js --map", "src/a.js --out src/a.js", "src --out-dir out"] {
        for side in sides.into_iter().chain(full) {
            project.refuses(&format!("{outputs} {side}"), "cannot write");
        }
    }
    project.refuses("src/a.js --out out/a.js --out-map taken", "cannot write");
}

#[test]
fn keep_size_inlines_only_what_computes_in_a_loop() {
    let project = Project::with(&[(
        "a.js",
        "function square(x) { return x * x; }
        function label(x) { return format(x, true); }
        export function sum(n) { let total = 0; for (let i = 0; i < n; i++) total += square(i) + label(i); \
          return total; }
        export function once(x) { const area = square(x); return [area, area, label(x)]; }",
    )]);
    let calls = |code: &str| ["square(i)", "label(i)", "square(x);", "const area"].map(|text| code.contains(text));
    assert_eq!(calls(&project.output("a.js")), [false; 4]);
    assert_eq!(calls(&project.output("a.js --keep-size")), [false, true, true, true]);
}

#[test]
fn an_output_larger_than_a_pipe_arrives_whole() {
    let source = "report(1);\n".repeat(100_000);
    assert!(Project::with(&[("a.js", &source)]).output("a.js -O0") == source);
}
