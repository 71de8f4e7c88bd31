//! What a run does before and after its jobs.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::args::Args;
use crate::job::Outcome;
use crate::plan::{Job, Plan};
use crate::system::system;
use crate::write::{self, Artifact, Destination, Staged};
use crate::{profiles, report, together};

/// One invocation of the command.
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
        let mut run = Self { start: system().now(), plan: Plan::new(args)? };
        if args.is_together() {
            together::analyse(&mut run.plan.jobs, args)?;
        }
        Ok(Some(run))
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
        let waiting: Vec<_> = outcomes.iter().map(|outcome| Staged::adopt(&outcome.waiting)).collect();
        plan.refusals.iter().for_each(|refusal| report::print(&report::error(refusal)));
        outcomes.iter().for_each(|outcome| report::print(&outcome.messages));
        let compiled: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.stats.as_ref()).collect();
        let total = outcomes.len() + plan.refusals.len();
        if args.is_together() && compiled.len() < total {
            let failed = total - compiled.len();
            report::print(&format!(
                "{failed} of {total} files failed, and they are compiled together, so none was written\n"
            ));
            return Ok(false);
        }
        if !compiled.is_empty() {
            self.write_reports(outcomes)?;
        }
        let errors: Vec<_> = waiting.into_iter().filter_map(|staged| staged.put_in_place().err()).collect();
        errors.iter().for_each(|error| report::print(&report::error(error)));
        if args.stats {
            report::print(&report::stats_table(&compiled, system().now() - self.start));
        }
        let matches: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.profile_match).collect();
        if args.out_dir.is_some() && !matches.is_empty() {
            report::print(&profiles::verdict(&matches, "the inputs")?);
        }
        let failed = total - compiled.len() + errors.len();
        if failed > 0 && total > 1 {
            report::print(&format!("{failed} of {total} files failed\n"));
        }
        Ok(failed == 0)
    }

    /// Writes the remarks and the page of `--report`, or neither.
    fn write_reports(&self, outcomes: &[Outcome]) -> Result<()> {
        let remarks = || outcomes.iter().map(|outcome| outcome.remarks.as_str()).collect();
        let sections: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.section.as_ref()).collect();
        let remarks = self.plan.remarks.iter().map(|destination| Artifact::new(destination, remarks()));
        let page = self.plan.report.iter().map(|destination| Artifact::new(destination, report::page(&sections)));
        write::all(&remarks.chain(page).collect::<Vec<_>>())
    }
}
