//! The `burnish` command: everything that touches files, streams and threads around [`burnish_core::compile`].

mod args;
mod file_kind;
mod job;
mod maps;
mod paths;
mod plan;
mod profiles;
mod report;
mod text;
mod tsconfig;
mod write;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::args::Args;
use crate::job::{Compiler, Outcome};
use crate::plan::{Job, Plan};
use crate::write::{Artifact, Destination};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// As much as the main thread usually has, so that a file compiles in a folder if it does alone.
const WORKER_STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    let args = Args::try_parse().and_then(Args::checked).unwrap_or_else(|error| error.exit());
    match run(&args) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            report::print(&report::error(&error));
            ExitCode::FAILURE
        }
    }
}

/// Returns whether every file compiled.
fn run(args: &Args) -> Result<bool> {
    if args.list_passes {
        write::all(&[Artifact::new(&Destination::Stdout, report::pass_list())])?;
        return Ok(true);
    }
    let start = Instant::now();
    let plan = Plan::new(args)?;
    let compiler = Compiler::new(args, &plan.profiles)?;
    let outcomes = match plan.jobs.as_slice() {
        [job] => vec![compiler.run(job)],
        jobs => run_in_parallel(&compiler, jobs, args)?,
    };

    // Reports wait for the end, so that their order does not depend on the threads.
    plan.refusals.iter().for_each(|refusal| report::print(&report::error(refusal)));
    outcomes.iter().for_each(|outcome| report::print(&outcome.messages));
    let compiled: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.stats.as_ref()).collect();
    if let Some(destination) = plan.remarks.as_ref().filter(|_| !compiled.is_empty()) {
        let remarks = outcomes.iter().map(|outcome| outcome.remarks.as_str()).collect();
        write::all(&[Artifact::new(destination, remarks)])?;
    }
    if let Some(destination) = plan.report.as_ref().filter(|_| !compiled.is_empty()) {
        let sections: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.section.as_ref()).collect();
        write::all(&[Artifact::new(destination, report::page(&sections))])?;
    }
    if args.stats {
        report::print(&report::stats_table(&compiled, start.elapsed()));
    }
    let matches: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.profile_match).collect();
    if args.out_dir.is_some() && !matches.is_empty() {
        report::print(&profiles::verdict(&matches, "the inputs")?);
    }
    let total = outcomes.len() + plan.refusals.len();
    if compiled.len() < total && total > 1 {
        report::print(&format!("{} of {total} files failed\n", total - compiled.len()));
    }
    Ok(compiled.len() == total)
}

fn run_in_parallel(compiler: &Compiler, jobs: &[Job], args: &Args) -> Result<Vec<Outcome>> {
    let threads = args.threads.map_or(0, |threads| threads.get().min(jobs.len()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(WORKER_STACK_BYTES).build()?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} files, {elapsed}")?;
    let progress = ProgressBar::new(jobs.len() as u64).with_style(style);
    // Files differ so much in size that any batch of them could leave the other threads idle.
    let outcomes = jobs.par_iter().with_max_len(1).map(|job| compiler.run(job)).inspect(|_| progress.inc(1));
    let outcomes = pool.install(|| outcomes.collect());
    progress.finish_and_clear();
    Ok(outcomes)
}
