//! Permissions, links, pipes and full disks.

use std::fs::{self, Permissions};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use assert_cmd::Command;
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;

use crate::project::{PROGRAM, Project, burnish};

/// Runs a shell script in which `$0` is the command.
fn shell(project: &Project, script: &str) -> Assert {
    Command::new("sh").args(["-c", script, &burnish()]).current_dir(project.path("")).assert()
}

#[test]
fn permissions_follow_the_umask_the_old_file_and_the_executable_bit() {
    let project = Project::with(&[("a.js", PROGRAM), ("tool.js", PROGRAM), ("kept.js", ""), ("gains.js", "")]);
    for (name, mode) in [("a.js", 0o400), ("tool.js", 0o755), ("kept.js", 0o664), ("gains.js", 0o600)] {
        fs::set_permissions(project.path(name), Permissions::from_mode(mode)).unwrap();
    }
    let script = r#"set -e; umask 027
        "$0" a.js -o new.js; "$0" tool.js -o run.js --map; "$0" a.js -o kept.js; "$0" tool.js -o gains.js"#;
    shell(&project, script).success();
    let mode = |name| fs::metadata(project.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(
        ["new.js", "run.js", "run.js.map", "kept.js", "gains.js"].map(mode),
        [0o640, 0o750, 0o640, 0o664, 0o700]
    );
}

#[test]
fn a_link_to_an_input_is_that_input() {
    let project = Project::with(&[("src/a.js", PROGRAM)]);
    symlink("src/a.js", project.path("soft.js")).unwrap();
    symlink("src", project.path("mirror")).unwrap();
    fs::hard_link(project.path("src/a.js"), project.path("hard.js")).unwrap();
    for line in [
        "src/a.js --out soft.js",
        "src/a.js --out hard.js",
        "src/a.js --out b.js --out-map soft.js",
        "soft.js --out src/a.js",
        "src --out-dir mirror",
    ] {
        project.refuses(line, "would overwrite the input");
    }
}

#[test]
fn output_goes_through_a_link_even_to_a_file_not_yet_there() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    symlink("real/b.js", project.path("link.js")).unwrap();
    project.refuses("a.js --out link.js --out-map real/b.js", "two of the results");
    project.output("a.js --out link.js");
    assert!(project.path("link.js").is_symlink());
    assert_eq!(project.read("real/b.js"), project.output("a.js"));

    symlink("loop.js", project.path("loop.js")).unwrap();
    project.refuses("a.js --out loop.js", "cannot write loop.js");
}

#[test]
fn a_folder_may_hold_links_loops_and_broken_links() {
    let project = Project::with(&[("src/a.js", PROGRAM), ("elsewhere/b.js", PROGRAM)]);
    for (target, link) in [("../elsewhere", "src/linked"), (".", "src/loop"), ("nowhere", "src/notes.txt")] {
        symlink(target, project.path(link)).unwrap();
    }
    project.output("src --out-dir out");
    assert_eq!(project.files("out"), ["a.js", "linked/b.js"]);

    symlink("nowhere", project.path("src/lost.js")).unwrap();
    project.run("src --out-dir again").code(1).stderr(contains("cannot read src/lost.js"));
    assert_eq!(project.files("again"), ["a.js", "linked/b.js"]);
}

#[test]
fn streams_are_written_and_not_replaced() {
    let project = Project::with(&[("a.js", PROGRAM), ("log", "before\n")]);
    let compiled = project.output("a.js");
    assert_eq!(project.output("a.js --out /dev/stdout"), compiled);
    shell(&project, r#""$0" a.js -o /dev/stdout >> log && "$0" a.js -o /dev/fd/3 3>> log"#).success();
    assert_eq!(project.read("log"), format!("before\n{compiled}{compiled}"));
    shell(&project, r#"mkfifo pipe; "$0" a.js -o pipe & cat pipe; wait; test -p pipe"#).success().stdout(compiled);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    for line in ["a.js --stats", "--list-passes", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = std::process::Command::new(burnish());
        command.current_dir(project.path("")).args(line.split(' ')).stdin(Stdio::null());
        command.stdout(writer.try_clone().unwrap()).stderr(writer).assert().success();
    }
}

#[test]
fn a_write_that_fails_halfway_leaves_the_old_file() {
    let source = PROGRAM.repeat(1000);
    let project = Project::with(&[("a.js", &source)]);
    shell(&project, r#"trap '' XFSZ; ulimit -f 1; "$0" a.js -o a.js"#).code(1).stderr(contains("cannot write a.js"));
    assert_eq!(project.files(""), ["a.js"]);
    assert_eq!(project.read("a.js"), source);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_under_standard_output_is_an_error() {
    let project = Project::with(&[("a.js", PROGRAM)]);
    shell(&project, r#""$0" a.js --out-map a.map > /dev/full"#).code(1).stderr(contains("No space left"));
    assert_eq!(project.files(""), ["a.js"]);
}
