//! `--out-dir`.

use predicates::str::contains;

use crate::project::{PROGRAM, Project};

#[test]
fn the_layout_is_kept_and_other_files_are_left_out() {
    let sources = ["a.js", "b.ts", "c.mts", "d.cts", "deep/e.tsx", "deep/f.jsx", "g.mjs", "h.cjs", "i.TS", "j.js/k.js"];
    let others = ["types.d.ts", "types.d.mts", "style.d.css.ts", "data.json", "README"];
    let project = Project::with(&[("more/l.js", PROGRAM), ("loose/m.ts", PROGRAM)]);
    sources.iter().for_each(|name| project.write(&format!("src/{name}"), PROGRAM));
    others.iter().for_each(|name| project.write(&format!("src/{name}"), "not ( code"));
    project.output("src more loose/m.ts ./src --out-dir out");
    assert_eq!(
        project.files("out"),
        [
            "a.js",
            "b.js",
            "c.mjs",
            "d.cjs",
            "deep/e.js",
            "deep/f.js",
            "g.mjs",
            "h.cjs",
            "i.js",
            "j.js/k.js",
            "l.js",
            "m.js"
        ]
    );
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let project = Project::with(&[("src/a.js", PROGRAM), ("src/b.js", "let let;"), ("src/c.js", PROGRAM)]);
    let run = project.run("src missing --out-dir out").code(1);
    run.stderr(contains("b.js:1:5")).stderr(contains("cannot read missing")).stderr(contains("2 of 4 files failed"));
    assert_eq!(project.files("out"), ["a.js", "c.js"]);
}

#[test]
fn two_inputs_never_share_an_output() {
    let project = Project::with(&[("x/a.js", PROGRAM), ("x/a.ts", PROGRAM), ("x/b.js", PROGRAM), ("x/c.js", PROGRAM)]);
    project.write("y/b.js", PROGRAM);
    project.run("x y --out-dir out").code(1).stderr(contains("would share the output"));
    assert_eq!(project.files("out"), ["c.js"]);
}

#[test]
fn an_output_folder_inside_the_input_is_not_compiled() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    for _ in 0..2 {
        project.output(". --out-dir dist");
        assert_eq!(project.files(""), ["a.js", "dist/a.js"]);
    }
}

#[test]
fn one_file_never_overwrites_another_input() {
    let project = Project::with(&[("src/a.js", PROGRAM), ("src/a.ts", PROGRAM)]);
    project.refuses("src --out-dir src", "would overwrite the input");
}

#[test]
fn a_run_that_could_do_nothing_is_an_error() {
    let project = Project::with(&[("docs/notes.txt", ""), ("src/a.js", PROGRAM)]);
    project.refuses("docs --out-dir out", "no JavaScript or TypeScript files");
    project.refuses("src --out-dir docs/notes.txt", "is not a folder");
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let project = Project::with(&[("a.js", "("), ("z.js", ")")]);
    let traps = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/traps");
    let results = [1, 2, 7].map(|threads| {
        let out = format!("out{threads}");
        let mut command = project.command(&format!("a.js z.js -Os --map --remarks -j {threads} --out-dir {out}"));
        let messages = command.arg(traps).assert().code(1).get_output().stderr.clone();
        (messages, project.files(&out).iter().map(|file| project.read(&format!("{out}/{file}"))).collect::<Vec<_>>())
    });
    assert!(results[0].1.len() > 200);
    assert!(results[0] == results[1] && results[0] == results[2]);
}
