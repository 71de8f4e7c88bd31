//! Decides what is read and where each result goes, before anything is written.

mod clashes;
mod sources;

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};
use burnish_core::LegalComments;
pub use clashes::Inputs;
use serde::{Deserialize, Serialize};

use crate::args::{Args, MapKind};
use crate::file_kind::{self, FileKind};
use crate::system::is_folder;
use crate::write::Destination;
use crate::{paths, profiles};

pub struct Plan {
    pub jobs: Vec<Job>,
    /// An error for each input that will not be compiled.
    pub refusals: Vec<Error>,
    pub remarks: Option<Destination>,
    pub report: Option<Destination>,
    pub profiles: Vec<PathBuf>,
}

/// One input, and where its results go.
#[derive(Deserialize, Serialize)]
pub struct Job {
    /// The path of the input, or what stands for one if it is standard input.
    pub name: PathBuf,
    pub(crate) from_stdin: bool,
    /// Whether `--out` names the input, which allows it and its map to be replaced.
    pub(crate) in_place: bool,
    pub(crate) code: Destination,
    pub(crate) map: Option<Destination>,
    pub(crate) legal_comments: Option<Destination>,
    /// Under `--together`, the input's [`burnish_core::Verdict`]. As JSON text it passes through JavaScript unchanged.
    pub(crate) verdict: Option<String>,
}

impl Plan {
    pub fn new(args: &Args) -> Result<Self> {
        let (jobs, refusals) = match &args.out_dir {
            Some(out_dir) => folder_jobs(args, out_dir)?,
            None => (vec![single_job(args)?], Vec::new()),
        };
        let remarks = args.out_remarks.as_deref().map_or(Destination::Stderr, Destination::new);
        let remarks = args.remark_format().map(|_| remarks);
        let profiles = profiles::files(&args.profile_use)?;
        let others = args.source_map.iter().chain(&profiles).map(PathBuf::as_path);
        let inputs = Inputs::new(jobs.iter().filter_map(Job::input_file).chain(others));
        let mut plan = Self { jobs, refusals, remarks, report: args.report.as_deref().map(Destination::new), profiles };
        clashes::refuse(&mut plan, &inputs)?;
        Ok(plan)
    }
}

fn single_job(args: &Args) -> Result<Job> {
    let code = args.out.as_deref().map_or(Destination::Stdout, Destination::new);
    let Some(input) = args.inputs.first().filter(|input| *input != Path::new("-")) else {
        let name = args.stdin_name.as_deref().unwrap_or(Path::new("<stdin>"));
        return Ok(Job { from_stdin: true, ..Job::new(name, code, args)? });
    };
    ensure!(!is_folder(input), "{} is a folder; say where its files go with --out-dir", input.display());
    let in_place = code.file().is_some_and(|out| names(out, input));
    Ok(Job { in_place, ..Job::new(input, code, args)? })
}

/// Whether `out` spells the path of `input`, as opposed to that of some link to it.
fn names(out: &Path, input: &Path) -> bool {
    let Ok(out) = paths::resolve_folder(out) else { return false };
    paths::resolve_folder(input).is_ok_and(|input| input == out)
}

fn folder_jobs(args: &Args, out_dir: &Path) -> Result<(Vec<Job>, Vec<Error>)> {
    let (mut jobs, mut refusals) = (Vec::new(), Vec::new());
    for found in sources::find(&args.inputs, out_dir)? {
        let job = found.and_then(|source| {
            let code = Destination::new(&out_dir.join(file_kind::output_name(&source.relative)));
            Job::new(&source.path, code, args)
        });
        match job {
            Ok(job) => jobs.push(job),
            Err(error) => refusals.push(error),
        }
    }
    ensure!(jobs.len() + refusals.len() > 0, "the inputs hold no JavaScript or TypeScript files to compile");
    Ok((jobs, refusals))
}

impl Job {
    fn new(name: &Path, code: Destination, args: &Args) -> Result<Self> {
        ensure!(
            name.extension().is_none() || FileKind::of(name).is_some() || args.language.is_some(),
            "the extension of {} is none of .js .jsx .mjs .cjs .ts .tsx .mts .cts; name its language with --language",
            name.display()
        );
        let beside_code = |suffix| code.file().map(|path| Destination::new(&path.with_added_extension(suffix)));
        let map = match (args.map_kind(), &args.out_map) {
            (None | Some(MapKind::Inline), _) => None,
            (_, Some(path)) => Some(Destination::new(path)),
            (_, None) => Some(beside_code("map").context("--map needs a file: add --out, or use --map=inline")?),
        };
        let legal_comments = (args.legal_comments == LegalComments::External)
            .then(|| beside_code("LEGAL.txt").context("--legal-comments external needs a file: add --out"))
            .transpose()?;
        Ok(Self { name: name.into(), from_stdin: false, in_place: false, code, map, legal_comments, verdict: None })
    }

    pub(crate) fn input_file(&self) -> Option<&Path> {
        (!self.from_stdin).then_some(&self.name)
    }

    pub(crate) fn output_files(&self) -> impl Iterator<Item = &Path> {
        [Some(&self.code), self.map.as_ref(), self.legal_comments.as_ref()]
            .into_iter()
            .filter_map(|destination| destination?.file())
    }
}
