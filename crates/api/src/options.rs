//! The options of `compile()`. Those that are also flags are given to the command's own parser, so that their values,
//! defaults and meanings are defined once.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use burnish_command::Args;
use burnish_core::{Options, Profile, Profiling, TsConfig};
use serde::Deserialize;
use serde_json::Value;

const LEVELS: [&str; 5] = ["O0", "O1", "O2", "O3", "Os"];

/// The options as the caller gave them. `Options` in `npm/src/types.ts` says what each means.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "an object")]
pub struct Given {
    level: Option<String>,
    tune: Option<String>,
    target: Option<String>,
    minify: bool,
    legal_comments: Option<String>,
    define: BTreeMap<String, String>,
    assume: Vec<String>,
    keep_names: Vec<String>,
    check_assumptions: bool,
    enable: Vec<String>,
    disable: Vec<String>,
    ts_typeof: bool,
    no_builtins: bool,
    keep_frames: bool,
    keep_size: bool,
    threads: Option<NonZeroUsize>,
    link: Option<String>,
    link_exclude: Vec<String>,
    opt_fuel: Option<u64>,
    profile_generate: bool,
    profile: Vec<String>,
    file_name: Option<String>,
    language: Option<String>,
    source_type: Option<String>,
    compiler_options: Option<TsConfig>,
    source_map: bool,
    scopes: Option<bool>,
    pub input_map: Option<String>,
    pub sources_content: Option<bool>,
    remarks: bool,
}

impl Given {
    pub fn read(json: Value) -> Result<Self> {
        serde_path_to_error::deserialize(json).context("invalid options")
    }

    pub fn options(&self) -> Result<Options> {
        let args = Args::read(self.flags()?).map_err(|error| {
            let text = error.to_string();
            let cause: Vec<_> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
            anyhow!("invalid options: {}", cause.join(" ").trim_start_matches("error: "))
        })?;
        let mut options = args.options(Path::new(self.file_name.as_deref().unwrap_or("input.js")));
        options.source_map = self.source_map;
        options.scopes = self.scopes.unwrap_or(true);
        options.threads = self.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
        options.tsconfig = self.compiler_options.clone().unwrap_or_default();
        if !self.profile.is_empty() {
            ensure!(!self.profile_generate, "invalid options: `profileGenerate` cannot be used with a profile");
            let mut profile = Profile::default();
            for text in &self.profile {
                profile.add(without_mark(text)).context("cannot use the profile")?;
            }
            options.profiling = Profiling::Use(Arc::new(profile));
        }
        Ok(options)
    }

    fn flags(&self) -> Result<Vec<String>> {
        let mut flags = Vec::new();
        if let Some(level) = self.level.as_deref() {
            ensure!(LEVELS.contains(&level), "invalid options: level: {level:?} is none of {}", LEVELS.join(", "));
            flags.push(format!("--{level}"));
        }
        let switches = [
            ("minify", self.minify),
            ("ts-typeof", self.ts_typeof),
            ("no-builtins", self.no_builtins),
            ("keep-frames", self.keep_frames),
            ("keep-size", self.keep_size),
            ("profile-generate", self.profile_generate),
            ("check-assumptions", self.check_assumptions),
            ("remarks", self.remarks),
        ];
        flags.extend(switches.iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| format!("--{flag}")));
        let values = [
            ("tune", self.tune.as_slice()),
            ("target", self.target.as_slice()),
            ("legal-comments", self.legal_comments.as_slice()),
            ("language", self.language.as_slice()),
            ("source-type", self.source_type.as_slice()),
            ("link", self.link.as_slice()),
            ("link-exclude", &self.link_exclude),
            ("assume", &self.assume),
            ("keep-names", &self.keep_names),
            ("enable", &self.enable),
            ("disable", &self.disable),
        ];
        for (flag, values) in values {
            flags.extend(values.iter().map(|value| format!("--{flag}={value}")));
        }
        flags.extend(self.define.iter().map(|(key, value)| format!("--define={key}={value}")));
        flags.extend(self.opt_fuel.map(|fuel| format!("--opt-fuel={fuel}")));
        Ok(flags)
    }
}

/// Node leaves the byte order mark in the text of a file, where the command drops it.
pub fn without_mark(text: &str) -> &str {
    text.strip_prefix('\u{FEFF}').unwrap_or(text)
}
