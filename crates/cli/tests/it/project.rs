//! A temporary folder to run the command in.

use std::fs;
use std::path::PathBuf;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;
use walkdir::WalkDir;

/// The command under test. `BURNISH_UNDER_TEST` names another, such as that of the npm package.
pub fn burnish() -> String {
    std::env::var("BURNISH_UNDER_TEST").unwrap_or(env!("CARGO_BIN_EXE_burnish").into())
}

/// A program that every level prints differently, so that a test can tell whether it was overwritten.
pub const PROGRAM: &str = "// A comment.\nreport(  marker  );\n";

pub struct Project(TempDir);

impl Project {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let project = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// All the files under `folder`, sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let entries = WalkDir::new(self.path(folder)).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| !entry.file_type().is_dir());
        files.map(|entry| entry.relative_path().to_str().unwrap().replace('\\', "/")).collect()
    }

    /// The command, with the words of `line` as its arguments.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(burnish());
        command.current_dir(self.0.path()).args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str) -> Assert {
        self.command(line).assert()
    }

    /// What a run that must succeed in silence writes to standard output.
    #[track_caller]
    pub fn output(&self, line: &str) -> String {
        String::from_utf8(self.run(line).success().stderr("").get_output().stdout.clone()).unwrap()
    }

    /// Checks that a run fails with `message`, and that it changes no file.
    #[track_caller]
    pub fn refuses(&self, line: &str, message: &str) {
        let state = || self.files("").into_iter().map(|file| (fs::read(self.path(&file)).ok(), file));
        let before: Vec<_> = state().collect();
        self.run(line).code(1).stdout("").stderr(predicates::str::contains(message));
        assert_eq!(state().collect::<Vec<_>>(), before);
    }
}
