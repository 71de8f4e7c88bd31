//! The compiler's flags that decide what the optimizer does, read and written as `burnish` spells them.

use std::fmt;

use burnish_core::{HeapLimits, Level, PASSES, Settings, Tune};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::profiles::ProfileKind;

pub const LEVELS: [(&str, Level); 5] =
    [("0", Level::O0), ("1", Level::O1), ("2", Level::O2), ("3", Level::O3), ("s", Level::Os)];

pub const TUNES: [(&str, Tune); 5] = [
    ("generic", Tune::Generic),
    ("v8", Tune::V8),
    ("jitless", Tune::Jitless),
    ("quickjs", Tune::QuickJs),
    ("hermes", Tune::Hermes),
];

pub const PROFILES: [(&str, ProfileKind); 4] = [
    ("generate", ProfileKind::Generate),
    ("true", ProfileKind::True),
    ("stale", ProfileKind::Stale),
    ("random", ProfileKind::Random),
];

/// How to compile a program.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    pub optimizer: Settings,
    pub profile: Option<ProfileKind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, clap::Args)]
#[command(next_help_heading = "Compiler flags")]
pub struct Flags {
    /// The optimization level
    #[arg(short = 'O', value_parser = one_of(&LEVELS))]
    pub level: Option<Level>,
    /// The engine to tune for
    #[arg(long, value_name = "ENGINE", value_parser = one_of(&TUNES))]
    pub tune: Option<Tune>,
    /// Run this pass whatever the level
    #[arg(long, value_name = "PASS", value_delimiter = ',', value_parser = pass_id(), hide_possible_values = true)]
    pub enable: Vec<String>,
    /// Never run this pass
    #[arg(long, value_name = "PASS", value_delimiter = ',', value_parser = pass_id(), hide_possible_values = true)]
    pub disable: Vec<String>,
    /// Fold `typeof` tests on TypeScript values
    #[arg(long)]
    pub ts_typeof: bool,
    /// At -O2, let only the code that is likely to be hot grow
    #[arg(long)]
    pub keep_size: bool,
    /// Give the heap analysis budgets so low that it runs out of each
    #[arg(long)]
    pub tiny_budgets: bool,
    /// Instrument the program, or compile it with a profile of this kind
    #[arg(long, value_name = "KIND", value_parser = one_of(&PROFILES))]
    pub profile: Option<ProfileKind>,
}

impl Setup {
    /// This setup, but stopping after `fuel` rewrites and with remarks on.
    pub fn with_fuel(&self, fuel: u64) -> Self {
        Self { optimizer: Settings { fuel: Some(fuel), remarks: true, ..self.optimizer.clone() }, ..*self }
    }
}

impl Flags {
    pub fn setup(&self) -> Setup {
        let optimizer = Settings {
            level: self.level.unwrap_or_default(),
            tune: self.tune.unwrap_or_default(),
            enable: self.enable.clone(),
            disable: self.disable.clone(),
            ts_typeof: self.ts_typeof,
            keep_size: self.keep_size,
            heap_limits: self.tiny_budgets.then_some(HeapLimits::TINY),
            ..Settings::default()
        };
        Setup { optimizer, profile: self.profile }
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "-O{}", spelling(&LEVELS, self.level.unwrap_or_default()))?;
        if let Some(tune) = self.tune {
            write!(out, " --tune {}", spelling(&TUNES, tune))?;
        }
        self.enable.iter().try_for_each(|id| write!(out, " --enable {id}"))?;
        self.disable.iter().try_for_each(|id| write!(out, " --disable {id}"))?;
        if let Some(kind) = self.profile {
            write!(out, " --profile {}", spelling(&PROFILES, kind))?;
        }
        out.write_str(if self.keep_size { " --keep-size" } else { "" })?;
        out.write_str(if self.tiny_budgets { " --tiny-budgets" } else { "" })?;
        out.write_str(if self.ts_typeof { " --ts-typeof" } else { "" })
    }
}

fn spelling<T: PartialEq>(table: &[(&'static str, T)], value: T) -> &'static str {
    table.iter().find(|entry| entry.1 == value).expect("the table lists every value").0
}

fn one_of<T: Copy + Send + Sync>(table: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|entry| entry.0))
        .map(|name| table.iter().find(|entry| entry.0 == name).expect("only listed names get this far").1)
}

fn pass_id() -> PossibleValuesParser {
    PossibleValuesParser::new(PASSES.iter().map(|pass| pass.id))
}
