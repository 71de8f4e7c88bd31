//! The command, in steps. One instance of this module starts and finishes it, and in between the host gives each job
//! to an instance on some worker thread.

use std::cell::{OnceCell, RefCell};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Error, Result};
use burnish_command::system::{Stream, System, has_colour};
use burnish_command::{Args, Compiler, Job, Outcome, Run, report};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::hosted::Hosted;

thread_local! {
    static STARTED: RefCell<Option<(Args, Run)>> = const { RefCell::new(None) };
    /// A process runs one command, so all the jobs that reach an instance can share this.
    static COMPILER: OnceCell<Compiler> = const { OnceCell::new() };
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Start {
    /// The exit status of a command that is over already.
    Status(u8),
    Work {
        jobs: Value,
        profiles: Vec<PathBuf>,
        threads: Option<NonZeroUsize>,
    },
}

#[derive(Deserialize)]
pub struct Assignment {
    words: Vec<String>,
    profiles: Vec<PathBuf>,
    job: Job,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Ending {
    Outcome(Box<Outcome>),
    /// Why the instance that ran the job crashed.
    Crash(String),
}

pub fn start(words: &[String]) -> Start {
    let mut args = match Args::read(words) {
        Ok(args) => args,
        Err(error) => {
            let stream = if error.use_stderr() { Stream::Stderr } else { Stream::Stdout };
            let text = if has_colour(stream) { error.render().ansi().to_string() } else { error.to_string() };
            // A failure to print cannot be reported.
            let _ = Hosted.print(stream, text.as_bytes());
            return Start::Status(error.exit_code() as u8);
        }
    };
    args.adopt_paths();
    match Run::start(&args) {
        Ok(Some(run)) => {
            let work = Start::Work { jobs: json!(run.jobs()), profiles: run.profiles().into(), threads: args.threads };
            STARTED.set(Some((args, run)));
            work
        }
        Ok(None) => Start::Status(0),
        Err(error) => Start::Status(fail(&error)),
    }
}

/// Runs one job. An `Err` is a failure in setting up, which every job of the command would meet.
pub fn run_job(Assignment { words, profiles, job }: Assignment) -> Result<Outcome> {
    COMPILER.with(|shared| {
        if let Some(compiler) = shared.get() {
            return Ok(compiler.run(&job));
        }
        let mut args = Args::read(words)?;
        args.adopt_paths();
        let compiler = Compiler::new(args, &profiles)?;
        Ok(shared.get_or_init(|| compiler).run(&job))
    })
}

/// Returns the exit status.
pub fn finish(endings: Vec<Ending>) -> u8 {
    let (args, run) = STARTED.take().expect("the host starts a command before it finishes one");
    let outcome = |ending| match ending {
        Ending::Outcome(outcome) => *outcome,
        Ending::Crash(message) => Outcome::lost(&Error::msg(message)),
    };
    let outcomes: Vec<_> = endings.into_iter().map(outcome).collect();
    run.finish(&args, &outcomes).map_or_else(|error| fail(&error), |succeeded| u8::from(!succeeded))
}

/// Prints `error`, and returns the exit status.
pub fn fail(error: &Error) -> u8 {
    report::print(&report::error(error));
    1
}
