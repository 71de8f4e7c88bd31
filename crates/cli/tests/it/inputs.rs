//! Reading: standard input, languages, encodings, and what is said about bad input.

use predicates::str::contains;

use crate::project::{PROGRAM, Project};

const TYPED: &str = "const total: number = count(\"é😀\");\nreport(total, `a\nb`);\n";

#[test]
fn standard_input_compiles_as_a_file_does() {
    let project = Project::with(&[("a.js", PROGRAM), ("a.ts", TYPED)]);
    assert!(project.output("a.js").contains("report(marker)"));
    for (line, text, file) in [
        ("", PROGRAM, "a.js"),
        ("-", PROGRAM, "a.js"),
        ("--language ts", TYPED, "a.ts"),
        ("--stdin-name b.ts", TYPED, "a.ts"),
    ] {
        project.command(line).write_stdin(text).assert().success().stdout(project.output(file));
    }
}

#[test]
fn the_way_a_file_was_saved_makes_no_difference() {
    let source = format!("#!/usr/bin/env node\n{TYPED}");
    let project = Project::with(&[("clean.ts", &source)]);
    let utf16: Vec<u8> = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [
        ("bom.ts", format!("\u{feff}{source}").into_bytes()),
        ("crlf.ts", source.replace('\n', "\r\n").into_bytes()),
        ("utf16.ts", utf16),
        ("UPPER.TS", source.clone().into_bytes()),
        ("mes fichiers/été 100%.ts", source.clone().into_bytes()),
    ] {
        project.write(name, bytes);
        project.command("").arg(name).assert().success().stdout(project.output("clean.ts"));
    }
}

#[test]
fn invalid_bytes_are_an_error_with_a_place() {
    let project = Project::with(&[]);
    project.write("latin1.js", b"first();\nsay('caf\xe9');\n");
    project.refuses("latin1.js --out out.js", "latin1.js:2:9: the bytes are not valid UTF-8");
}

#[test]
fn an_input_that_cannot_be_compiled_is_named() {
    let project = Project::with(&[("src/data.json", "[1]"), ("bin/tool", PROGRAM)]);
    project.refuses("missing.js --out out.js", "cannot read missing.js");
    project.refuses("src", "--out-dir");
    project.refuses("src/data.json", "--language");
    project.run("src/data.json --language js").success();
    project.run("bin/tool").success();
}

#[test]
fn the_extension_or_a_flag_decides_the_goal() {
    let project = Project::with(&[("a.js", "with (a) b;"), ("a.mjs", "with (a) b;"), ("b.js", "if (a) return;")]);
    project.run("a.js").success();
    project.run("b.js").success();
    project.run("a.mjs --source-type commonjs").success();
    project.refuses("a.mjs", "a.mjs:1:1");
    project.refuses("a.js --source-type module", "a.js:1:1");
}

#[test]
fn a_syntax_error_has_a_place_and_a_frame() {
    let project = Project::with(&[("bad.js", "first();\r\nlet é = (1 + ;\r\n"), ("twice.js", "let a;\nlet a;\n")]);
    project.refuses("bad.js --out out.js --map", "bad.js:2:14");
    project.refuses("bad.js", "2 | let é = (1 + ;\n  |              ^");
    project.refuses("twice.js", "twice.js:2:5");
    project.write("returns.js", "let a;\rlet a;\r");
    project.refuses("returns.js", "returns.js:2:5");
}

#[test]
fn an_error_at_the_very_end_has_a_place() {
    for (text, place) in [("f(", "a.js:1:3"), ("{\n", "a.js:"), ("`é", "a.js:1:")] {
        Project::with(&[("a.js", text)]).refuses("a.js", place);
    }
}

#[test]
fn errors_on_a_huge_line_are_shown_briefly() {
    let padding = "call(1);".repeat(20_000);
    let project = Project::with(&[("a.js", &format!("{padding}{}{padding}", "break;".repeat(100)))]);
    let run = project.run("a.js").code(1).stderr(contains("a.js:1:160001")).stderr(contains("90 more in a.js"));
    assert!(run.get_output().stderr.len() < 10_000);
}

#[test]
fn defines_replace_names() {
    let project = Project::with(&[("a.js", "report(process.env.MODE);")]);
    assert!(project.output("a.js --define process.env.MODE=42").contains("report(42)"));
}
