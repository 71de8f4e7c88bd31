//! The flags, and the compiler options that they stand for.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use burnish_core::{
    Assumptions, Edition, Goal, Language, LegalComments, Level, Linking, Options, PASSES, Profiling, Settings, Tune,
};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, ValueEnum};
use clap_complete::Shell;

use crate::file_kind::FileKind;
use crate::system::system;

const NAME: &str = "burnish";

const EXAMPLES: &str = "\
Examples:
  burnish app.js --out app.fast.js               Optimize at -O2
  burnish app.ts -O3 --tune quickjs -o app.js    Optimize for one engine
  burnish app.js -Os -o app.min.js --map         Minify, and write app.min.js.map
  burnish src --out-dir dist                     Compile a folder, keeping its layout
  burnish --language ts < app.ts > app.js        Work as a filter
  burnish app.js --define DEBUG=false --remarks  Remove debug code, and say what changed";

/// An optimizing compiler for JavaScript and TypeScript that keeps behaviour exactly.
#[derive(Clone, Debug, Parser)]
#[command(name = NAME, version, after_help = EXAMPLES, args_override_self = true, max_term_width = 110)]
pub struct Args {
    /// A file, or files and folders with --out-dir. With none, or `-`, reads standard input
    #[arg(value_name = "INPUT")]
    pub(crate) inputs: Vec<PathBuf>,

    #[command(flatten, next_help_heading = "Level (the last one given counts)")]
    level: LevelFlags,

    /// Write the code here instead of to standard output
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub(crate) out: Option<PathBuf>,
    /// Compile every source file under the inputs into this folder
    #[arg(long, alias = "outdir", value_name = "DIR", help_heading = "Output", requires = "inputs")]
    #[arg(conflicts_with_all = ["out", "out_map", "source_map", "stdin_name"])]
    pub(crate) out_dir: Option<PathBuf>,
    /// Add no syntax newer than this edition: es5, es2015 to es2026, or esnext. Newer syntax in the input is not
    /// lowered [default: the input's edition]
    #[arg(long, value_name = "EDITION", help_heading = "Output", value_parser = one_of(EDITIONS))]
    #[arg(ignore_case = true, hide_possible_values = true)]
    target: Option<Edition>,
    /// Shorten names and print compactly at any level, as -Os does
    #[arg(long, help_heading = "Output")]
    minify: bool,
    /// Where licence comments go; `external` writes OUT.LEGAL.txt
    #[arg(long, value_name = "PLACE", help_heading = "Output", value_parser = one_of(LEGAL_COMMENTS))]
    #[arg(default_value = "inline")]
    pub(crate) legal_comments: LegalComments,

    /// The language of the input [default: by its extension, or js]
    #[arg(long, help_heading = "Input", value_parser = one_of(LANGUAGES))]
    pub(crate) language: Option<Language>,
    /// How the code is run [default: by its extension, or module if it has module syntax, or script]
    #[arg(long, value_name = "TYPE", help_heading = "Input", value_parser = one_of(GOALS))]
    source_type: Option<Goal>,
    /// Treat standard input as a file at this path, for its language, tsconfig.json, messages and map
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    pub(crate) stdin_name: Option<PathBuf>,
    /// Replace reads of a global or dotted name with an expression; repeatable
    #[arg(long, value_name = "KEY=VALUE", help_heading = "Input", value_parser = key_and_value)]
    define: Vec<(String, String)>,

    /// The engine whose costs decide which rewrites pay
    #[arg(long, value_name = "ENGINE", help_heading = "Optimizer", value_parser = one_of(TUNES))]
    #[arg(default_value = "generic")]
    tune: Tune,
    /// Run the ts-typeof-elimination pass, at -O1 and above
    #[arg(long, help_heading = "Optimizer")]
    ts_typeof: bool,
    /// Trust no built-in, for code that runs where other files replace them
    #[arg(long, help_heading = "Optimizer")]
    no_builtins: bool,
    /// Leave every call a call, so that stack traces keep all their frames
    #[arg(long, help_heading = "Optimizer")]
    keep_frames: bool,
    /// At -O2, let only the code that is likely to be hot grow
    #[arg(long, help_heading = "Optimizer")]
    keep_size: bool,
    /// Analyse the inputs as one program, of which other code imports only the entries. Under
    /// `--assume whole-program`, the inputs that import each other or share a global are so analysed anyway
    #[arg(long, help_heading = "Optimizer", requires = "out_dir")]
    together: bool,
    /// An input whose exports other code uses, beside those that no input imports; repeatable, and implies --together
    #[arg(long, value_name = "FILE", help_heading = "Optimizer", requires = "out_dir")]
    pub(crate) entry: Vec<PathBuf>,
    /// Link the modules of a Metro bundle. With `shared`, code outside it may load any of them
    #[arg(long, value_name = "REGISTRY", help_heading = "Optimizer", value_parser = one_of(REGISTRIES))]
    link: Option<bool>,
    /// Link the module with this id, but do not optimize it; repeatable
    #[arg(long, value_name = "ID", help_heading = "Optimizer", requires = "link")]
    link_exclude: Vec<String>,
    /// Promise more than the contract asks; repeatable
    #[arg(long, value_name = "PROMISE", help_heading = "Optimizer", value_delimiter = ',')]
    assume: Vec<Promise>,
    /// Methods and accessors that `--assume whole-program` must leave alone; repeatable
    #[arg(long, value_name = "NAME", help_heading = "Optimizer", value_delimiter = ',')]
    keep_names: Vec<String>,
    /// Do not optimize: make a program that reports each breach of an `--assume` that it sees
    #[arg(long, help_heading = "Optimizer", requires = "assume", conflicts_with = "profile_generate")]
    pub(crate) check_assumptions: bool,
    /// Run this pass whatever the level; repeatable
    #[arg(long, value_name = "PASS", help_heading = "Optimizer", value_parser = pass_ids())]
    #[arg(value_delimiter = ',', hide_possible_values = true)]
    enable: Vec<String>,
    /// Never run this pass; repeatable, and wins over --enable
    #[arg(long, value_name = "PASS", help_heading = "Optimizer", value_parser = pass_ids())]
    #[arg(value_delimiter = ',', hide_possible_values = true)]
    disable: Vec<String>,
    /// Stop optimizing each file after N rewrites, to find the one at fault
    #[arg(long, value_name = "N", help_heading = "Optimizer")]
    opt_fuel: Option<u64>,
    /// How many threads share the files, or the functions of a single file [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", help_heading = "Optimizer")]
    pub threads: Option<NonZeroUsize>,

    /// Make a program that counts what it does, and on Node appends that to the file in BURNISH_PROFILE
    #[arg(long, help_heading = "Profiles", conflicts_with = "profile_use")]
    profile_generate: bool,
    /// Optimize for what these runs did: a profile, V8 block coverage, or a folder of them; repeatable
    #[arg(long, value_name = "PATH", help_heading = "Profiles")]
    pub(crate) profile_use: Vec<PathBuf>,

    /// Make a source map: OUT.map with a comment that points to it (linked, the default), inside the code (inline), or
    /// OUT.map alone (external)
    #[arg(long, value_name = "KIND", help_heading = "Source maps", hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "linked")]
    map: Option<MapKind>,
    /// Make a source map, and write it here
    #[arg(long, value_name = "FILE", help_heading = "Source maps")]
    pub(crate) out_map: Option<PathBuf>,
    /// The map of the INPUT, to compose with [default: the one its sourceMappingURL comment names]
    #[arg(long, value_name = "FILE", help_heading = "Source maps")]
    pub(crate) source_map: Option<PathBuf>,
    /// Do not follow the input's sourceMappingURL comment
    #[arg(long, help_heading = "Source maps", conflicts_with = "source_map")]
    pub(crate) no_input_map: bool,
    /// Leave the text of the sources out of the map
    #[arg(long, help_heading = "Source maps")]
    pub(crate) no_sources_content: bool,

    /// Print sizes, times and rewrites per pass to standard error
    #[arg(long, help_heading = "Reports")]
    pub(crate) stats: bool,
    /// Say where each rewrite was made, or why not, on standard error
    #[arg(long, value_name = "FORMAT", help_heading = "Reports")]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    remarks: Option<RemarkFormat>,
    /// Write the remarks here
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub(crate) out_remarks: Option<PathBuf>,
    /// Write a web page that says how much of the hot code was optimized, what to change, and why
    #[arg(long, value_name = "FILE", help_heading = "Reports")]
    pub(crate) report: Option<PathBuf>,
    /// List the passes, and the levels that run them
    #[arg(long, help_heading = "Reports")]
    pub(crate) list_passes: bool,
    /// Print the script that completes these flags in a shell
    #[arg(long, value_name = "SHELL", help_heading = "Reports")]
    completions: Option<Shell>,
}

// `-O2` is read as the two short flags `-O -2`, of which the later wins. Were the level a value of `-O`, a bare `-O`
// would swallow the input that follows it.
#[derive(Clone, Debug, clap::Args)]
struct LevelFlags {
    /// Or -O0. Only remove types and compile JSX
    #[arg(short = '0', long = "O0", overrides_with_all = ["o1", "o2", "o3", "os"])]
    o0: bool,
    /// Or -O1, or -O. Fold constants and simplify
    #[arg(short = '1', short_alias = 'O', long = "O1", overrides_with_all = ["o2", "o3", "os"])]
    o1: bool,
    /// Or -O2. Also inline and remove dead code (the default)
    #[arg(short = '2', long = "O2", overrides_with_all = ["o3", "os"])]
    o2: bool,
    /// Or -O3. Also trade size for speed
    #[arg(short = '3', long = "O3", overrides_with = "os")]
    o3: bool,
    /// Or -Os, or -Oz. Optimize for size, shorten names and print compactly
    #[arg(short = 's', short_alias = 'z', long = "Os", alias = "Oz")]
    os: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum MapKind {
    Linked,
    Inline,
    External,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum RemarkFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Promise {
    /// Once an object of the file's classes has been outside, nothing redefines its methods or gives it accessors
    SealedClasses,
    /// Reading a property has no effect, other than to throw
    PureGetters,
    /// No code depends on the `name` of a function or class
    NoFunctionNames,
    /// These files are the whole application: no other code uses the methods of their classes
    WholeProgram,
}

type Choices<T> = &'static [(&'static str, T)];

const LANGUAGES: Choices<Language> =
    &[("js", Language::JavaScript), ("jsx", Language::Jsx), ("ts", Language::TypeScript), ("tsx", Language::Tsx)];

const GOALS: Choices<Goal> = &[("script", Goal::Script), ("module", Goal::Module), ("commonjs", Goal::CommonJs)];

/// Whether the registry of modules is shared.
const REGISTRIES: Choices<bool> = &[("private", false), ("shared", true)];

const TUNES: Choices<Tune> = &[
    ("generic", Tune::Generic),
    ("v8", Tune::V8),
    ("jitless", Tune::Jitless),
    ("quickjs", Tune::QuickJs),
    ("hermes", Tune::Hermes),
];

const LEGAL_COMMENTS: Choices<LegalComments> = &[
    ("inline", LegalComments::Inline),
    ("eof", LegalComments::EndOfFile),
    ("external", LegalComments::External),
    ("none", LegalComments::None),
];

const EDITIONS: Choices<Edition> = &[
    ("es5", Edition::Es5),
    ("es6", Edition::Es2015),
    ("es2015", Edition::Es2015),
    ("es2016", Edition::Es2016),
    ("es2017", Edition::Es2017),
    ("es2018", Edition::Es2018),
    ("es2019", Edition::Es2019),
    ("es2020", Edition::Es2020),
    ("es2021", Edition::Es2021),
    ("es2022", Edition::Es2022),
    ("es2023", Edition::Es2023),
    ("es2024", Edition::Es2024),
    ("es2025", Edition::Es2025),
    ("es2026", Edition::Es2026),
    ("esnext", Edition::EsNext),
];

fn one_of<T: Copy + Send + Sync + 'static>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).map(|given| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        choice.expect("the parser lets only these names through").1
    })
}

fn pass_ids() -> PossibleValuesParser {
    PossibleValuesParser::new(PASSES.iter().map(|pass| pass.id))
}

fn key_and_value(text: &str) -> Result<(String, String), &'static str> {
    match text.split_once('=') {
        Some((key, value)) if !key.is_empty() && !value.is_empty() => Ok((key.into(), value.into())),
        _ => Err("expected KEY=VALUE, such as DEBUG=false or process.env.NODE_ENV='\"production\"'"),
    }
}

impl Args {
    /// Parses the words that follow the name of the command. `--help` and `--version` give an error that holds their
    /// text.
    pub fn read(words: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, clap::Error> {
        Self::try_parse_from([NAME.into()].into_iter().chain(words.into_iter().map(Into::<OsString>::into)))?.checked()
    }

    /// Passes each path through [`System::adopt`](crate::system::System::adopt).
    pub fn adopt_paths(&mut self) {
        let single = [
            &mut self.out,
            &mut self.out_dir,
            &mut self.stdin_name,
            &mut self.out_map,
            &mut self.source_map,
            &mut self.out_remarks,
            &mut self.report,
        ];
        for path in
            single.into_iter().flatten().chain(&mut self.inputs).chain(&mut self.profile_use).chain(&mut self.entry)
        {
            *path = system().adopt(std::mem::take(path));
        }
    }

    /// Refuses flags that are each valid but make no sense together.
    fn checked(self) -> Result<Self, clap::Error> {
        match self.conflict() {
            Some(message) => Err(Self::command().error(ErrorKind::ArgumentConflict, message)),
            None => Ok(self),
        }
    }

    fn conflict(&self) -> Option<&'static str> {
        let reads_stdin = self.inputs.is_empty() || self.inputs.iter().any(|input| input == Path::new("-"));
        let rules = [
            (self.inputs.len() > 1 && self.out_dir.is_none(), "several inputs need --out-dir; they are not bundled"),
            (reads_stdin && self.out_dir.is_some(), "standard input cannot be compiled into --out-dir; use --out"),
            (!reads_stdin && self.stdin_name.is_some(), "--stdin-name is given, but the input is a file"),
            (self.map == Some(MapKind::Inline) && self.out_map.is_some(), "an inline map cannot go to --out-map"),
        ];
        rules.into_iter().find_map(|(broken, message)| broken.then_some(message))
    }

    pub(crate) fn completion_script(&self) -> Option<String> {
        let mut script = Vec::new();
        clap_complete::generate(self.completions?, &mut Self::command(), NAME, &mut script);
        Some(String::from_utf8_lossy(&script).into_owned())
    }

    /// Whether the inputs are analysed as one program.
    pub(crate) fn is_together(&self) -> bool {
        let is_whole = self.assume.contains(&Promise::WholeProgram);
        self.out_dir.is_some() && (self.is_one_program() || is_whole)
    }

    pub(crate) fn is_one_program(&self) -> bool {
        self.together || !self.entry.is_empty()
    }

    pub(crate) fn map_kind(&self) -> Option<MapKind> {
        self.map.or(self.out_map.as_ref().map(|_| MapKind::Linked))
    }

    pub(crate) fn remark_format(&self) -> Option<RemarkFormat> {
        self.remarks.or(self.out_remarks.as_ref().map(|_| RemarkFormat::Text))
    }

    /// The options for the file called `name`, apart from its tsconfig.json.
    pub fn options(&self, name: &Path) -> Options {
        let kind = FileKind::of(name);
        let language = kind.map(|kind| kind.language).filter(|language| *language != Language::JavaScript);
        let goal = kind.and_then(|kind| kind.goal);
        // In a folder of mixed files, the flags apply only to files whose extension does not decide the question.
        let (language, goal) = match self.out_dir {
            Some(_) => (language.or(self.language), goal.or(self.source_type)),
            None => (self.language.or(language), self.source_type.or(goal)),
        };
        Options {
            file_name: name.to_string_lossy().into_owned(),
            language: language.unwrap_or_default(),
            goal,
            defines: self.define.clone(),
            target: self.target,
            legal_comments: self.legal_comments,
            minify: self.minify,
            source_map: self.map_kind().is_some(),
            scopes: true,
            optimizer: Settings {
                level: self.level.level(),
                tune: self.tune,
                ts_typeof: self.ts_typeof,
                no_builtins: self.no_builtins,
                keep_frames: self.keep_frames,
                keep_size: self.keep_size,
                linking: self.link.map(|is_shared| Linking { is_shared, excluded: self.link_exclude.clone() }),
                heap_limits: None,
                assumptions: Assumptions {
                    sealed_classes: self.assume.contains(&Promise::SealedClasses),
                    pure_getters: self.assume.contains(&Promise::PureGetters),
                    no_function_names: self.assume.contains(&Promise::NoFunctionNames),
                    whole_program: self.assume.contains(&Promise::WholeProgram),
                },
                keep_names: self.keep_names.clone(),
                members: None,
                enable: self.enable.clone(),
                disable: self.disable.clone(),
                fuel: self.opt_fuel,
                remarks: self.remark_format().is_some() || self.report.is_some(),
                clock: self.stats.then_some(|| system().now()),
            },
            check_assumptions: self.check_assumptions,
            profiling: if self.profile_generate { Profiling::Generate } else { Profiling::Off },
            ..Options::default()
        }
    }
}

impl LevelFlags {
    fn level(&self) -> Level {
        [(self.o0, Level::O0), (self.o1, Level::O1), (self.o2, Level::O2), (self.o3, Level::O3), (self.os, Level::Os)]
            .into_iter()
            .find_map(|(given, level)| given.then_some(level))
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Args, clap::Error> {
        Args::read(line.split_whitespace())
    }

    fn options(line: &str) -> Options {
        let args = parse(line).unwrap();
        args.options(&args.inputs[0])
    }

    #[test]
    fn every_spelling_of_a_level_leaves_the_input_alone() {
        let spellings: [(Level, &[&str]); 5] = [
            (Level::O0, &["-O0", "-0", "--O0", "-Os -O0", "--O3 -0"]),
            (Level::O1, &["-O1", "-1", "--O1", "-O", "-O3 -O"]),
            (Level::O2, &["-O2", "-2", "--O2", "", "-O2 -O2"]),
            (Level::O3, &["-O3", "-3", "--O3", "-O0 -O3", "-s -3"]),
            (Level::Os, &["-Os", "-s", "--Os", "-Oz", "--Oz", "-3 -s"]),
        ];
        for (level, spellings) in spellings {
            for spelling in spellings {
                assert_eq!(options(&format!("{spelling} a.js")).optimizer.level, level, "{spelling}");
            }
        }
        assert!(parse("-O4 a.js").is_err());
    }

    #[test]
    fn the_extension_gives_the_language_and_goal_unless_a_flag_does() {
        let kind = |line: &str| (options(line).language, options(line).goal);
        assert_eq!(kind("a.js"), (Language::JavaScript, None));
        assert_eq!(kind("a.MTS"), (Language::TypeScript, Some(Goal::Module)));
        assert_eq!(kind("a.cjs"), (Language::JavaScript, Some(Goal::CommonJs)));
        assert_eq!(kind("a.mjs --language tsx --source-type script"), (Language::Tsx, Some(Goal::Script)));
        let folder = "--language jsx --source-type commonjs --out-dir out";
        assert_eq!(kind(&format!("a.js {folder}")), (Language::Jsx, Some(Goal::CommonJs)));
        assert_eq!(kind(&format!("a.mts {folder}")), (Language::TypeScript, Some(Goal::Module)));
    }

    #[test]
    fn values_reach_the_options() {
        let options =
            options("--remarks a.js --define A=b==c --define D.e=1 --target ES2020 --tune hermes --opt-fuel 7");
        assert_eq!(options.defines, [("A".into(), "b==c".into()), ("D.e".into(), "1".into())]);
        assert_eq!(options.target, Some(Edition::Es2020));
        assert_eq!((options.optimizer.tune, options.optimizer.fuel), (Tune::Hermes, Some(7)));
        assert!(options.optimizer.remarks);
    }

    #[test]
    fn flags_that_contradict_each_other_are_refused() {
        for line in [
            "a.js b.js",
            "- --out-dir out",
            "--out-dir out",
            "a.js --out b.js --out-dir out",
            "a.js --stdin-name b.js",
            "a.js --map=inline --out-map a.map",
            "a.js --source-map a.map --no-input-map",
            "a.js --define DEBUG",
            "a.js --together",
            "a.js --entry a.js",
            "a.js --profile-generate --profile-use a.json",
        ] {
            assert!(parse(line).is_err(), "{line}");
        }
    }
}
