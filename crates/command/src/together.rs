//! `--together`: analyses all the inputs before any is compiled.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use burnish_core::{File, Layout, Role, analyse_together};

use crate::args::Args;
use crate::job::Input;
use crate::paths::{self, FileId};
use crate::plan::Job;
use crate::tsconfig::TsConfigs;

/// Gives each job its verdict.
pub fn analyse(jobs: &mut [Job], args: &Args) -> Result<()> {
    let tsconfigs = TsConfigs::default();
    let mut inputs = jobs.iter().map(|job| Input::read(job, args, &tsconfigs)).collect::<Result<Vec<_>>>()?;
    let threads = args.threads.or_else(|| std::thread::available_parallelism().ok()).map_or(1, usize::from);
    inputs.iter_mut().for_each(|input| input.options.threads = threads);
    // Imports name output files, so `a.ts` is analysed as `a.js`.
    let output_paths: Vec<String> =
        jobs.iter().map(|job| paths::with_slashes(job.code.file().unwrap_or(&job.name))).collect();
    let files: Vec<File<'_>> = (inputs.iter().zip(&output_paths).zip(roles(jobs, args)?))
        .map(|((Input { source, options, .. }, path), role)| File { path, source, options, role, is_compiled: true })
        .collect();
    let layout = if args.is_one_program() { Layout::Authored } else { Layout::Folder };
    let verdicts = analyse_together(&files, layout).map_err(|errors| anyhow!("{}", errors[0].message))?;
    for (job, verdict) in jobs.iter_mut().zip(verdicts) {
        job.verdict = Some(serde_json::to_string(&verdict)?);
    }
    Ok(())
}

fn roles(jobs: &[Job], args: &Args) -> Result<Vec<Role>> {
    let identity = |path: &Path| FileId::of(path).with_context(|| format!("cannot read {}", path.display()));
    let inputs = jobs.iter().map(|job| identity(&job.name)).collect::<Result<Vec<_>>>()?;
    let entries = args.entry.iter().map(|path| {
        let entry = Some(identity(path)?).filter(|entry| inputs.contains(entry));
        entry.with_context(|| format!("--entry {} is not one of the inputs", path.display()))
    });
    let entries = entries.collect::<Result<Vec<_>>>()?;
    Ok(inputs.iter().map(|input| if entries.contains(input) { Role::Entry } else { Role::Internal }).collect())
}
