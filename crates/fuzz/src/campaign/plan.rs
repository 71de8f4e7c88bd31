//! Chooses, from the seed alone, the compilations that one program is put through.

use burnish_core::{Level, PASSES, Tune, catalog::FACT_ASSERTIONS};
use fastrand::Rng;

use crate::flags::{Flags, LEVELS, PROFILES, TUNES};
use crate::profiles::ProfileKind;

/// One program in this many gets each of the extra checks.
const EXTRA_CHECK_PERIOD: u8 = 8;

/// One program in this many is also run with its proved facts as assertions.
const ASSERTION_PERIOD: u8 = 2;
/// One program in this many is also instrumented, or compiled with a profile.
const PROFILE_PERIOD: u8 = 2;
/// One program in this many is also compiled with limits so low that the heap analysis exceeds them.
const TINY_BUDGET_PERIOD: u8 = 3;

pub struct Trial {
    pub flags: Flags,
    /// Compile the program again and compare the bytes.
    pub twice: bool,
    /// Compile the output too, and run that.
    pub recompile: bool,
}

/// One compilation at each level, with the tunings in turn.
pub fn one_per_level(seed: u64, given: &Flags) -> Vec<Trial> {
    let tunes = TUNES.iter().cycle().skip(Rng::with_seed(!seed).usize(..TUNES.len()));
    let trial = |(level, tune): (Level, Tune)| Trial {
        flags: Flags { level: Some(level), tune: given.tune.or(Some(tune)), ..given.clone() },
        twice: false,
        recompile: false,
    };
    LEVELS.iter().zip(tunes).map(|(level, tune)| (level.1, tune.1)).map(trial).collect()
}

pub fn trials(seed: u64, given: &Flags) -> Vec<Trial> {
    let mut rng = Rng::with_seed(!seed);
    let levels = match given.level {
        Some(level) => vec![level],
        // -O3 comes twice, and so with two tunings: it is where they differ most.
        None => LEVELS
            .iter()
            .map(|entry| entry.1)
            .flat_map(|level| vec![level; 1 + usize::from(level == Level::O3)])
            .collect(),
    };
    let tunes = TUNES.iter().cycle().skip(rng.usize(..TUNES.len()));
    let mut all: Vec<Flags> = levels
        .into_iter()
        .zip(tunes)
        .map(|(level, tune)| Flags { level: Some(level), tune: given.tune.or(Some(tune.1)), ..given.clone() })
        .collect();
    all.dedup();
    if given.level.is_none() && rng.u8(..EXTRA_CHECK_PERIOD) == 0 {
        // With some passes off, the others meet code that would have been tidied away before them.
        let mut flags = all[rng.usize(1..all.len())].clone();
        flags.disable.extend(PASSES.iter().filter(|_| rng.u8(..3) == 0).map(|pass| pass.id.to_owned()));
        all.push(flags);
    }
    let mut sometimes = || (rng.u8(..EXTRA_CHECK_PERIOD) == 0).then(|| rng.usize(..all.len()));
    let (twice, recompile) = (sometimes(), sometimes());
    let trial = |(index, flags)| Trial {
        flags,
        twice: twice == Some(index),
        recompile: recompile == Some(index) && given.profile != Some(ProfileKind::Generate),
    };
    let mut trials: Vec<Trial> = all.iter().cloned().enumerate().map(trial).collect();
    if given.level.is_none_or(|level| level == Level::O3) && rng.u8(..ASSERTION_PERIOD) == 0 {
        trials.push(Trial { flags: asserting(&all[0], &mut rng), twice: false, recompile: false });
    }
    if given.level.is_none() && rng.u8(..TINY_BUDGET_PERIOD) == 0 {
        let flags = Flags { level: Some(Level::O3), tiny_budgets: true, ..all[0].clone() };
        trials.push(Trial { flags, twice: false, recompile: false });
    }
    if given.level.is_none() && rng.u8(..EXTRA_CHECK_PERIOD) == 0 {
        let flags = Flags { level: Some(Level::O2), keep_size: true, ..all[0].clone() };
        trials.push(Trial { flags, twice: false, recompile: false });
    }
    if given.level.is_none() && given.profile.is_none() && rng.u8(..PROFILE_PERIOD) == 0 {
        let profile = rng.choice(PROFILES).map(|entry| entry.1);
        let flags = Flags { level: Some(Level::O3), profile, ..all[0].clone() };
        trials.push(Trial { flags, twice: false, recompile: false });
    }
    trials
}

/// Flags that assert proved facts at run time: those about the code as written, or those that -O3 ends with.
fn asserting(flags: &Flags, rng: &mut Rng) -> Flags {
    let mut flags = Flags { level: Some(if rng.bool() { Level::O0 } else { Level::O3 }), ..flags.clone() };
    flags.enable.extend(["heap-analysis", FACT_ASSERTIONS.id].map(String::from));
    flags
}
