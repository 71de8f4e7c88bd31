//! The programs of `tests/traps`, each of which tempts an optimizer into wrong code. `NAME.out` is what it must print.

use std::fs;
use std::path::{Path, PathBuf};

use burnish_core::{Goal, Language, Level, Options, Tune};

use crate::engine::{Outcome, compiled, options, run};

/// QuickJS itself strays from the specification on a few traps. Many more would mean that the test host is broken.
const MAX_WRONG_UNCOMPILED: usize = 8;

struct Trap {
    path: PathBuf,
    source: String,
    language: Language,
    goal: Goal,
}

fn traps() -> Vec<Trap> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/traps");
    let trap = |path: PathBuf| {
        let (language, goal) = match path.extension().unwrap().to_str().unwrap() {
            "out" => return None,
            "js" => (Language::JavaScript, Goal::Script),
            "mjs" => (Language::JavaScript, Goal::Module),
            "ts" => (Language::TypeScript, Goal::Script),
            "mts" => (Language::TypeScript, Goal::Module),
            other => panic!("no trap has the extension {other}"),
        };
        Some(Trap { source: fs::read_to_string(&path).unwrap(), path, language, goal })
    };
    fs::read_dir(folder).unwrap().filter_map(|entry| trap(entry.unwrap().path())).collect()
}

impl Trap {
    fn specified(&self) -> Outcome {
        Outcome { printed: fs::read_to_string(self.path.with_extension("out")).unwrap(), threw: None }
    }

    fn uncompiled(&self) -> Option<Outcome> {
        (self.language == Language::JavaScript).then(|| run(&self.source, self.goal))
    }

    /// Where QuickJS gets the source wrong, compiled code may do as the source does.
    fn failure(&self, level: Level, tune: Tune) -> Option<String> {
        let mut options = Options { language: self.language, ..options(self.goal, level) };
        options.optimizer.tune = tune;
        let code = compiled(&self.source, &options);
        let (outcome, specified) = (run(&code, self.goal), self.specified());
        let passes = outcome == specified || self.uncompiled().as_ref() == Some(&outcome);
        (!passes).then(|| format!("{}: {outcome:?}, not {specified:?}, from:\n{code}", self.path.display()))
    }
}

fn check(level: Level, tune: Tune) {
    let failures: Vec<_> = traps().iter().filter_map(|trap| trap.failure(level, tune)).collect();
    assert!(failures.is_empty(), "at {level:?} for {tune:?}:\n{}", failures.join("\n"));
}

#[test]
fn quickjs_gets_nearly_all_of_them_right_uncompiled() {
    let traps = traps();
    let wrong = traps.iter().filter(|trap| trap.uncompiled().is_some_and(|outcome| outcome != trap.specified()));
    let wrong: Vec<_> = wrong.map(|trap| trap.path.file_name().unwrap()).collect();
    assert!(traps.len() > 100 && wrong.len() <= MAX_WRONG_UNCOMPILED, "{wrong:#?}");
}

#[test]
fn every_level_passes() {
    for level in [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os] {
        check(level, Tune::Generic);
    }
}

#[test]
fn every_tuning_passes() {
    for tune in [Tune::V8, Tune::Jitless, Tune::QuickJs, Tune::Hermes] {
        check(Level::O3, tune);
    }
}
