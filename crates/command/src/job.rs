//! Takes one input from bytes to written results.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use burnish_core::{Language, Options, Output, Profile, ProfileMatch, Profiling, Verdict};
use serde::{Deserialize, Serialize};

use crate::args::Args;
use crate::maps::{self, InputMap};
use crate::plan::{Inputs, Job};
use crate::report::{self, FileStats, Findings, PassTotal, Section};
use crate::system::{Stream, has_colour, system};
use crate::tsconfig::TsConfigs;
use crate::write::{self, Artifact, Temporary};
use crate::{profiles, text};

/// What all the jobs of a run share.
pub struct Compiler {
    args: Args,
    tsconfigs: TsConfigs,
    profile: Option<Arc<Profile>>,
    threads: usize,
}

/// What one job has to report.
#[derive(Default, Deserialize, Serialize)]
pub struct Outcome {
    /// Errors and warnings, ready to print.
    pub(crate) messages: String,
    pub(crate) remarks: String,
    /// The job's part of the page of `--report`.
    pub(crate) section: Option<Section>,
    pub(crate) profile_match: Option<ProfileMatch>,
    /// The results that wait to be put in place until the files that cover the whole run have been written, or
    /// under `--together` until all have compiled.
    pub(crate) waiting: Vec<Temporary>,
    /// `None` if the job failed, in which case it wrote nothing.
    pub(crate) stats: Option<FileStats>,
}

impl Outcome {
    /// The outcome of a job that ended the thread that ran it.
    pub fn lost(error: &anyhow::Error) -> Self {
        Self { messages: report::error(error), ..Self::default() }
    }
}

impl Compiler {
    /// `profiles` are those of [`crate::Run::profiles`].
    pub fn new(args: Args, profiles: &[PathBuf]) -> Result<Self> {
        let profile = (!profiles.is_empty()).then(|| profiles::read(profiles)).transpose()?;
        Ok(Self { args, tsconfigs: TsConfigs::default(), profile: profile.map(Arc::new), threads: 1 })
    }

    /// Lets each job use this many threads.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Reads the input, compiles it, and writes the results.
    pub fn run(&self, job: &Job) -> Outcome {
        let mut outcome = Outcome::default();
        if let Err(error) = self.compile(job, &mut outcome) {
            outcome.messages += &report::error(&error);
        }
        outcome
    }

    fn compile(&self, job: &Job, outcome: &mut Outcome) -> Result<()> {
        let Input { source, mut options, bytes } = Input::read(job, &self.args, &self.tsconfigs)?;
        options.threads = self.threads;
        let name = options.file_name.clone();
        if let Some(verdict) = &job.verdict {
            serde_json::from_str::<Verdict>(verdict)?.pass_to(&mut options);
        }
        if let Some(profile) = &self.profile {
            options.profiling = Profiling::Use(Arc::clone(profile));
        }
        let input_map = self.input_map(job, &source, &mut outcome.messages)?;
        options.input_map = input_map.as_ref().filter(|_| options.check_assumptions).map(|it| Arc::new(it.map.clone()));

        let start = system().now();
        let result = burnish_core::compile(&source, &options);
        let time = system().now() - start;
        let diagnostics = result.as_ref().map_or_else(|errors| errors, |output| &output.warnings);
        outcome.messages += &report::diagnostics(diagnostics, &name, &source, has_colour(Stream::Stderr));
        let Ok(output) = result else { return Ok(()) };

        // In a folder, it is no mistake if the profile leaves some files out.
        outcome.profile_match = output.profile_match;
        if let (Some(found), None) = (output.profile_match, &self.args.out_dir) {
            outcome.messages += &profiles::verdict(&[found], &name)?;
        }
        if let Some(format) = self.args.remark_format() {
            outcome.remarks = report::remarks(&output.report.remarks, format, &name, &source);
        }
        if self.args.report.is_some() {
            let map = input_map.as_ref().map(|input| &input.map);
            outcome.section = Some(Findings::new(&source, &options, &output).locate(map));
        }
        let passes = output.report.passes.iter().map(PassTotal::from).collect();
        let output_bytes = self.write(job, output, input_map, outcome)?;
        outcome.stats = Some(FileStats { input_bytes: bytes, output_bytes, time, passes });
        Ok(())
    }

    /// The input's source map, if the flags need it. One that `--source-map` names must be valid. One that only a
    /// comment names is often missing from a package, so that gives a warning.
    fn input_map(&self, job: &Job, source: &str, messages: &mut String) -> Result<Option<InputMap>> {
        let is_used = self.args.map_kind().is_some() || self.args.report.is_some() || self.args.check_assumptions;
        if !is_used || self.args.no_input_map {
            if self.args.source_map.is_some() {
                *messages +=
                    &report::warning("--source-map names the input's map; to write one, add --map or --out-map");
            }
            return Ok(None);
        }
        if let Some(path) = &self.args.source_map {
            return InputMap::read(path).map(Some);
        }
        let found = InputMap::find(source, &job.name).unwrap_or_else(|error| {
            let follower = if self.args.map_kind().is_some() { "new map" } else { "report" };
            *messages += &report::warning(&format!("the {follower} leads only to {}: {error:#}", job.name.display()));
            None
        });
        Inputs::new(found.as_ref().and_then(|map| map.file.as_deref())).guard_from(job)?;
        Ok(found)
    }

    /// Writes the results, and returns the size of the code.
    fn write(
        &self,
        job: &Job,
        mut output: Output,
        input_map: Option<InputMap>,
        outcome: &mut Outcome,
    ) -> Result<usize> {
        let map = match output.source_map {
            Some(map) => maps::finish(map, input_map, &mut output.code, job, &self.args)?,
            None => None,
        };
        let size = output.code.len();
        let legal_comments = output.legal_comments.filter(|text| !text.is_empty());
        let companions = [job.map.as_ref().zip(map), job.legal_comments.as_ref().zip(legal_comments)];
        let mut artifacts: Vec<_> =
            companions.into_iter().flatten().map(|(to, text)| Artifact::new(to, text)).collect();
        // The code comes last, so that whoever watches it finds its map there already.
        let mut code = Artifact::new(&job.code, output.code);
        code.executable = job.input_file().is_some_and(write::is_executable);
        artifacts.push(code);
        let staged = write::stage(&artifacts)?;
        if self.args.out_remarks.is_some() || self.args.report.is_some() || self.args.is_together() {
            outcome.waiting = staged.release();
        } else {
            staged.put_in_place()?;
        }
        Ok(size)
    }
}

/// The text of a job's input, and its options.
pub(crate) struct Input {
    pub source: String,
    pub options: Options,
    /// The input's size before it was decoded.
    bytes: usize,
}

impl Input {
    pub fn read(job: &Job, args: &Args, tsconfigs: &TsConfigs) -> Result<Self> {
        let mut options = args.options(&job.name);
        let name = &options.file_name;
        let bytes = read(job).with_context(|| format!("cannot read {name}"))?;
        let source = text::decode(&bytes, name)?.into_owned();
        if options.language != Language::JavaScript {
            options.tsconfig = tsconfigs.for_file(&job.name).with_context(|| format!("cannot compile {name}"))?;
        }
        Ok(Self { source, options, bytes: bytes.len() })
    }
}

fn read(job: &Job) -> io::Result<Vec<u8>> {
    if let Some(path) = job.input_file() {
        return system().read(path);
    }
    if system().is_terminal(Stream::Stdin) {
        report::print("Reading from standard input. See burnish --help for how to name a file.\n");
    }
    system().read_stdin()
}
