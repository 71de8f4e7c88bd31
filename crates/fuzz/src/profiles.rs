//! Profiles for generated programs: true ones, stale ones and random ones. None may change what a program does.

use std::sync::Arc;

use burnish_core::{Options, Profile, Profiling};
use fastrand::Rng;
use serde_json::{Value as Json, json};

use crate::engine::QuickJs;
use crate::program::Program;

/// A generated program is over too soon to have hot code, so one run counts as this many.
const RUNS: u64 = 1000;
/// A random profile has edges for the calls and handlers of each function up to this number.
const MOST_SITES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProfileKind {
    /// No profile: the program is instrumented.
    Generate,
    True,
    /// The profile of the program with one number changed.
    Stale,
    Random,
}

impl ProfileKind {
    /// The same program always gets the same profile. One that cannot be trained gets none.
    pub fn profiling(self, program: &Program) -> Profiling {
        let mut rng = Rng::with_seed(program.text.len() as u64);
        let run = match self {
            Self::Generate => return Profiling::Generate,
            Self::True => train(program).map(repeated),
            Self::Stale => train(&edited(program, &mut rng)).map(repeated),
            Self::Random => train(program).map(|run| scrambled(run, &mut rng)),
        };
        run.map_or(Profiling::Off, |run| {
            let mut profile = Profile::default();
            profile.add(&run.to_string()).expect("an instrumented program writes a valid profile");
            Profiling::Use(Arc::new(profile))
        })
    }
}

fn train(program: &Program) -> Option<Json> {
    let options = Options { goal: Some(program.goal), profiling: Profiling::Generate, ..Options::default() };
    let instrumented = program.with_text(burnish_core::compile(&program.text, &options).ok()?.code);
    let text = QuickJs::for_generated_programs().ok()?.profile_of(&instrumented)?;
    Some(serde_json::from_str(&text).expect("an instrumented program writes one line of JSON"))
}

fn edited(program: &Program, rng: &mut Rng) -> Program {
    let digits: Vec<usize> = program.text.match_indices(" 1").map(|(at, _)| at + 1).collect();
    let mut text = program.text.clone();
    if let Some(at) = rng.choice(digits) {
        text.replace_range(at..=at, "2");
    }
    program.with_text(text)
}

/// The records of the functions that ran.
fn records(run: &mut Json) -> impl Iterator<Item = &mut Json> {
    let functions = run["functions"].as_object_mut().into_iter().flatten();
    functions.map(|(_, record)| record).filter(|record| record.get("counts").is_some())
}

fn items<'a>(record: &'a mut Json, list: &str) -> impl Iterator<Item = &'a mut Json> + use<'a> {
    record[list].as_array_mut().into_iter().flatten()
}

fn repeated(mut run: Json) -> Json {
    let repeat = |count: &mut Json| *count = json!(count.as_u64().map(|count| count * RUNS));
    for record in records(&mut run) {
        items(record, "counts").for_each(repeat);
        for list in ["calls", "catches"] {
            items(record, list).for_each(|edge| repeat(&mut edge[2]));
        }
    }
    run
}

fn scrambled(mut run: Json, rng: &mut Rng) -> Json {
    let keys: Vec<String> = run["functions"].as_object().into_iter().flatten().map(|(key, _)| key.clone()).collect();
    let count = |rng: &mut Rng| [0, 1, RUNS, RUNS, RUNS * 2, u64::MAX][rng.usize(..6)];
    for record in records(&mut run) {
        items(record, "counts").for_each(|slot| *slot = json!(count(rng)));
        items(record, "types").for_each(|slot| *slot = json!(1 << rng.u8(..3)));
        for list in ["calls", "catches"] {
            record[list] = (0..MOST_SITES).map(|site| json!([site, rng.choice(&keys), count(rng)])).collect();
        }
    }
    run
}
