//! [`burnish_command`] on this machine's files and threads, for the native binary and for the npm package's addon.

mod native;

use std::ffi::OsString;

use anyhow::Result;
use burnish_command::{Args, Compiler, Job, Outcome, Run, report, system};
use indicatif::{ProgressBar, ProgressStyle};
pub use native::Native;
use rayon::prelude::*;

/// The usual stack size of the main thread, so that a file that compiles alone also compiles as part of a folder.
const WORKER_STACK_BYTES: usize = 8 << 20;

/// Runs the command on the words that follow its name, and returns its exit status.
pub fn run(words: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    system::install(&Native);
    let args = match Args::read(words) {
        Ok(args) => args,
        Err(error) => {
            // A failure to print cannot be reported.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let succeeded = compile(&args).inspect_err(|error| report::print(&report::error(error)));
    u8::from(!succeeded.unwrap_or(false))
}

/// Returns whether every file compiled.
fn compile(args: &Args) -> Result<bool> {
    let Some(run) = Run::start(args)? else { return Ok(true) };
    let compiler = Compiler::new(args.clone(), run.profiles())?;
    let outcomes = match run.jobs() {
        [job] => {
            let threads = args.threads.or_else(|| std::thread::available_parallelism().ok());
            vec![compiler.with_threads(threads.map_or(1, usize::from)).run(job)]
        }
        jobs => run_in_parallel(&compiler, jobs, args)?,
    };
    run.finish(args, &outcomes)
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
