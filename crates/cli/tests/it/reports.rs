//! Help, lists and statistics.

use burnish_core::PASSES;
use predicates::str::contains;

use crate::project::{PROGRAM, Project};

#[test]
fn help_and_version() {
    let project = Project::with(&[]);
    assert!(project.output("--help").contains("Examples:"));
    assert_eq!(project.output("--version"), format!("burnish {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn the_manual_has_every_flag() {
    let (help, manual) = (Project::with(&[]).output("--help"), include_str!("../../../../docs/cli.md"));
    let words = help.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
    for flag in words.filter(|word| word.starts_with("--")) {
        assert!(manual.contains(flag), "docs/cli.md does not mention {flag}");
    }
}

#[test]
fn passes_are_listed_on_request_and_after_a_misspelling() {
    let project = Project::with(&[]);
    let list = project.output("--list-passes");
    for pass in PASSES {
        assert!(list.contains(pass.id) && list.contains(pass.summary));
        project.run("--disable no-such-pass").code(2).stderr(contains(pass.id));
    }
}

#[test]
fn disable_wins_over_enable_and_the_level() {
    let project = Project::with(&[("a.js", "report(function (descriptive) { return descriptive; });")]);
    let renames = |flags| !project.output(&format!("a.js {flags}")).contains("descriptive");
    assert!(renames("-Os") && renames("-O1 --enable minify-rename"));
    assert!(!renames("-O1") && !renames("-Os --disable minify-rename"));
    assert!(!renames("--disable minify-rename --enable minify-rename"));
}

#[test]
fn stats_give_the_sizes_and_leave_the_code_alone() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    let code = project.output("a.js");
    let sizes = format!("input   {} bytes\noutput  {} bytes", PROGRAM.len(), code.len());
    project.run("a.js --stats").success().stderr(contains(sizes)).stdout(code);
}

#[test]
fn remarks_can_go_to_a_file() {
    let project = Project::with(&[("a.js", "report(1 + 2);")]);
    project.output("a.js --remarks=json --out-remarks notes/remarks.jsonl");
    let on_stderr = project.read("notes/remarks.jsonl");
    project.run("a.js --remarks=json").success().stderr(on_stderr);
}

#[test]
fn minify_makes_any_level_compact_and_keeps_ascii() {
    let project = Project::with(&[("a.js", r#"report((descriptive) => descriptive + "\u00e9");"#)]);
    let code = project.output("a.js -O3 --minify");
    assert!(code.is_ascii() && !code.contains("descriptive") && !code.contains(' '), "{code}");
    assert!(project.output("a.js --minify --disable minify-rename").contains("descriptive=>"));
}

#[test]
#[cfg(unix)]
fn bash_completes_flags_and_their_values() {
    let project = Project::with(&[]);
    let completed = |before: &str, word: &str| {
        let call = format!("COMP_WORDS=(burnish {before} {word}); COMP_CWORD=2; _burnish burnish {word} {before}");
        let script = format!("{}\n{call}; echo ${{COMPREPLY[@]}}", project.output("--completions bash"));
        assert_cmd::Command::new("bash").write_stdin(script).assert().success()
    };
    completed("-O3", "--tu").stdout("--tune\n");
    completed("--tune", "q").stdout("quickjs\n");
    for shell in ["zsh", "fish", "powershell", "elvish"] {
        assert!(project.output(&format!("--completions {shell}")).contains("profile-use"), "{shell}");
    }
}

#[test]
fn the_smallest_output_is_ascii_if_the_source_is() {
    let project = Project::with(&[("escaped.js", r#"report("\u00e9");"#), ("raw.js", r#"report("é");"#)]);
    assert!(project.output("escaped.js -Os").is_ascii());
    assert!(project.output("raw.js -Os").contains('é'));
}
