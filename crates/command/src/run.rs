//! What a run does before and after its jobs.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::args::Args;
use crate::job::Outcome;
use crate::plan::{Job, Plan};
use crate::system::system;
use crate::write::{self, Artifact, Destination};
use crate::{profiles, report};

/// One use of the command.
pub struct Run {
    plan: Plan,
    start: Duration,
}

impl Run {
    /// Gives `None` if the flags ask only for something to be printed, which has then been done.
    pub fn start(args: &Args) -> Result<Option<Self>> {
        if let Some(text) = args.completion_script().or_else(|| args.list_passes.then(report::pass_list)) {
            write::all(&[Artifact::new(&Destination::Stdout, text)])?;
            return Ok(None);
        }
        Ok(Some(Self { start: system().now(), plan: Plan::new(args)? }))
    }

    pub fn jobs(&self) -> &[Job] {
        &self.plan.jobs
    }

    /// The files of `--profile-use`.
    pub fn profiles(&self) -> &[PathBuf] {
        &self.plan.profiles
    }

    /// Takes the outcomes in the order of the jobs, and returns whether every file compiled. Reports wait until now, so
    /// that their order does not depend on the threads.
    pub fn finish(&self, args: &Args, outcomes: &[Outcome]) -> Result<bool> {
        let plan = &self.plan;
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
            report::print(&report::stats_table(&compiled, system().now() - self.start));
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
}
