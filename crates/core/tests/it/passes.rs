//! The fixtures of `tests/passes/PASS/`: small programs that a pass must rewrite (positive), and near misses that it
//! must leave alone (negative, named `keeps-…`). `docs/adding-a-pass.md` gives their format.

use std::collections::BTreeSet;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use burnish_core::{Goal, Level, Linking, Options, PASSES, Pass, Tune, compile};
use expect_test::expect_file;

use crate::engine::{compiled, options, run};
use crate::profiles::{train, using};

/// This pass acts while the code is printed, so the optimizer's report does not count what it does.
const RENAMING: &str = "minify-rename";

pub struct Fixture {
    path: PathBuf,
    pass: &'static str,
    pub source: String,
}

/// The passes that some level runs.
pub fn optimizations() -> impl Iterator<Item = &'static Pass> {
    PASSES.iter().filter(|pass| !pass.levels.is_empty())
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/passes")
}

fn entries(folder: &Path) -> BTreeSet<String> {
    let entries = fs::read_dir(folder).unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

fn fixtures_of(pass: &'static str) -> Vec<Fixture> {
    let folder = root().join(pass);
    let paths = entries(&folder).into_iter().filter(|name| !name.ends_with(".expected.js")).map(|it| folder.join(it));
    paths.map(|path| Fixture { source: fs::read_to_string(&path).unwrap(), path, pass }).collect()
}

/// Runs `check` on every fixture, or on those of the pass that the variable `BURNISH_PASS` names, and lists those on
/// which it panics.
pub fn for_each_fixture(check: impl Fn(&Fixture)) {
    let fixtures = match std::env::var("BURNISH_PASS") {
        Ok(id) => fixtures_of(Pass::named(&id).unwrap_or_else(|| panic!("BURNISH_PASS names no pass: {id}")).id),
        Err(_) => optimizations().flat_map(|pass| fixtures_of(pass.id)).collect(),
    };
    let fixtures = fixtures.into_iter();
    let fails = |fixture: &Fixture| catch_unwind(AssertUnwindSafe(|| check(fixture))).is_err();
    let failed: Vec<_> =
        fixtures.filter(fails).map(|fixture| fixture.name()).inspect(|name| eprintln!("^ in {name}\n")).collect();
    assert!(failed.is_empty(), "these fixtures failed: {failed:#?}");
}

/// `// gone:` and `// new:` lines ignore how the output is broken into lines.
fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Fixture {
    fn name(&self) -> String {
        format!("{}/{}", self.pass, self.path.file_stem().unwrap().display())
    }

    fn is_negative(&self) -> bool {
        self.name().contains("/keeps-")
    }

    /// What follows `// key:` on the lines that start so.
    fn lines<'a>(&'a self, key: &'a str) -> impl Iterator<Item = &'a str> {
        self.source.lines().filter_map(move |line| Some(line.strip_prefix("// ")?.strip_prefix(key)?.trim()))
    }

    fn with(&self) -> impl Iterator<Item = &str> {
        self.lines("with:").flat_map(str::split_whitespace)
    }

    pub fn goal(&self) -> Goal {
        if self.with().any(|word| word == "script") { Goal::Script } else { Goal::Module }
    }

    pub fn at(&self, level: Level, tune: Tune) -> Options {
        let mut options = options(self.goal(), level);
        options.optimizer.tune = tune;
        options.optimizer.linking = self.with().any(|word| word == "--link").then(Linking::default);
        options.optimizer.assumptions.whole_program = self.with().any(|word| word == "--assume=whole-program");
        if self.with().any(|word| word == "profile") {
            using(&[&train(&self.source, &options)], &options)
        } else {
            options
        }
    }

    /// Only the folder's pass runs, with those that the fixture names.
    fn own_options(&self) -> Options {
        let mut options = self.at(Level::O3, Tune::Generic);
        let settings = &mut options.optimizer;
        settings.enable.push(self.pass.into());
        for word in self.with() {
            match word {
                "script" | "profile" | "--link" | "--assume=whole-program" => {}
                "-O1" => settings.level = Level::O1,
                "-O2" => settings.level = Level::O2,
                "-O3" => settings.level = Level::O3,
                "-Os" => settings.level = Level::Os,
                "--tune=v8" => settings.tune = Tune::V8,
                "--tune=jitless" => settings.tune = Tune::Jitless,
                "--tune=quickjs" => settings.tune = Tune::QuickJs,
                "--tune=hermes" => settings.tune = Tune::Hermes,
                id if PASSES.iter().any(|pass| pass.id == id) => settings.enable.push(id.into()),
                other => {
                    panic!("`{other}` is not a pass, a level, a tuning or another word of `docs/adding-a-pass.md`")
                }
            }
        }
        settings.disable =
            PASSES.iter().map(|pass| pass.id.to_owned()).filter(|id| !settings.enable.contains(id)).collect();
        options
    }

    /// Checks that each of these compiled forms prints what the program does.
    pub fn assert_behaves(&self, forms: impl IntoIterator<Item = String>) {
        let expected = run(&self.source, self.goal());
        assert!(!expected.printed.is_empty() && expected.threw.is_none(), "it must print and not throw: {expected:?}");
        for code in forms.into_iter().collect::<BTreeSet<_>>() {
            assert_eq!(run(&code, self.goal()), expected, "from:\n{code}");
        }
    }

    fn assert_rewrites_as_it_says(&self) {
        let mut options = self.own_options();
        let output = compile(&self.source, &options).unwrap();
        options.optimizer.disable.push(self.pass.into());
        let (code, without) = (&output.code, compiled(&self.source, &options));
        let counted = output.report.passes.iter().any(|stats| stats.id == self.pass && stats.rewrites > 0);
        // Neither of these counts its rewrites: the analysis makes none of its own.
        let rewrote = if [RENAMING, "heap-analysis"].contains(&self.pass) { *code != without } else { counted };
        if self.is_negative() {
            assert!(!rewrote, "the pass must leave a negative fixture alone, but gave:\n{code}");
        } else {
            assert!(rewrote, "the pass must rewrite a positive fixture, but gave:\n{code}");
            self.assert_shows_change(code, &without);
        }
    }

    /// Checks the `// gone:` and `// new:` lines. One that also holds without the pass fails.
    fn assert_shows_change(&self, code: &str, without: &str) {
        let claims: Vec<_> =
            self.lines("gone:").map(|text| (text, false)).chain(self.lines("new:").map(|text| (text, true))).collect();
        assert!(!claims.is_empty(), "a positive fixture needs a `// gone:` or `// new:` line for:\n{code}");
        for (text, is_wanted) in claims {
            let holds = |code: &str| one_line(code).contains(text) == is_wanted;
            assert!(holds(code), "the `gone` or `new` line for `{text}` fails on:\n{code}");
            assert!(!holds(without), "the line for `{text}` holds even without the pass:\n{without}");
        }
    }
}

#[test]
fn every_pass_has_two_positive_fixtures_and_a_negative_one() {
    assert_eq!(entries(&root()), optimizations().map(|pass| pass.id.to_owned()).collect());
    for pass in optimizations() {
        let fixtures = fixtures_of(pass.id);
        assert!(
            fixtures.iter().filter(|fixture| !fixture.is_negative()).count() >= 2,
            "{} needs two positive fixtures",
            pass.id
        );
        assert!(fixtures.iter().any(Fixture::is_negative), "{} has no negative fixture", pass.id);
        let files = entries(&root().join(pass.id));
        for stem in files.iter().filter_map(|name| name.strip_suffix(".expected.js")) {
            assert!(files.contains(&format!("{stem}.js")), "{}/{stem}.expected.js has no fixture", pass.id);
        }
    }
}

#[test]
fn only_positive_fixtures_are_rewritten() {
    for_each_fixture(|fixture| {
        assert!(fixture.source.starts_with("// "), "the first line must say what the fixture shows");
        fixture.assert_rewrites_as_it_says();
    });
}

#[test]
fn outputs_are_as_expected() {
    for_each_fixture(|fixture| {
        let code = compiled(&fixture.source, &fixture.own_options());
        expect_file![fixture.path.with_extension("expected.js")].assert_eq(&code);
    });
}

#[test]
fn fixtures_print_the_same_with_their_own_passes_and_at_every_level() {
    for_each_fixture(|fixture| {
        let levels = [Level::O0, Level::O1, Level::O2, Level::O3, Level::Os].map(|it| fixture.at(it, Tune::Generic));
        let tunings = [Tune::V8, Tune::Jitless, Tune::QuickJs, Tune::Hermes].map(|it| fixture.at(Level::O3, it));
        let all = [fixture.own_options()].into_iter().chain(levels).chain(tunings);
        fixture.assert_behaves(all.map(|options| compiled(&fixture.source, &options)));
    });
}

#[test]
fn the_manual_lists_the_passes() {
    let row = |pass: &Pass| {
        let levels: Vec<_> = pass.levels.iter().map(|level| format!("-{level:?}")).collect();
        format!("| `{}` | {} | {} |\n", pass.id, levels.join(" "), pass.summary)
    };
    let table: String = PASSES.iter().map(row).collect();
    let path = root().join("../../docs/passes.md");
    let manual = fs::read_to_string(&path).unwrap();
    let (before, after) =
        (manual.split_once("<!-- passes -->").unwrap().0, manual.split_once("<!-- end -->").unwrap().1);
    let heading = "| Pass | Levels | What it does |\n|---|---|---|";
    expect_file![path].assert_eq(&format!("{before}<!-- passes -->\n{heading}\n{table}<!-- end -->{after}"));
}
