//! Keeps outputs from replacing an input, or each other.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::{Job, Plan};
use crate::paths::FileId;
use crate::system::is_file;
use crate::write::Destination;

/// The files that the run reads, keyed by identity so that a link to one is recognized too.
pub struct Inputs(HashMap<FileId, PathBuf>);

impl Inputs {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        let files = paths.into_iter().filter(|path| is_file(path));
        Self(files.filter_map(|path| Some((FileId::of(path).ok()?, path.into()))).collect())
    }

    /// Fails if `job` would overwrite one of these files, unless it compiles in place.
    pub fn guard_from(&self, job: &Job) -> Result<()> {
        for output in job.output_files() {
            let is_code = job.code.file() == Some(output);
            let is_map = job.map.as_ref().and_then(Destination::file) == Some(output);
            if !(job.in_place && (is_code || is_map)) {
                self.guard(output)?;
            }
        }
        Ok(())
    }

    fn guard(&self, output: &Path) -> Result<()> {
        match self.0.get(&id_of(output)?) {
            Some(input) => bail!(
                "writing {} would overwrite the input {}; only a file that --out names is compiled in place",
                output.display(),
                input.display()
            ),
            None => Ok(()),
        }
    }
}

/// Takes every job that has a clash out of the plan. Of two that share an output, neither is preferred.
pub fn refuse(plan: &mut Plan, inputs: &Inputs) -> Result<()> {
    let mut writers: HashMap<FileId, Vec<String>> = HashMap::new();
    for (flag, destination) in [("--out-remarks", &plan.remarks), ("--report", &plan.report)] {
        let Some(file) = destination.as_ref().and_then(Destination::file) else { continue };
        inputs.guard(file)?;
        let is_free = writers.insert(id_of(file)?, vec![flag.into()]).is_none();
        ensure!(is_free, "--out-remarks and --report name the same file");
    }
    for job in &plan.jobs {
        for id in job.output_files().filter_map(|output| FileId::of(output).ok()) {
            writers.entry(id).or_default().push(job.name.display().to_string());
        }
    }
    plan.jobs.retain(|job| {
        let checked = inputs.guard_from(job).and_then(|()| check_sole_writer(job, &writers));
        checked.map_err(|error| plan.refusals.push(error)).is_ok()
    });
    Ok(())
}

fn check_sole_writer(job: &Job, writers: &HashMap<FileId, Vec<String>>) -> Result<()> {
    for output in job.output_files() {
        if let Some(names @ [_, _, ..]) = writers.get(&id_of(output)?).map(Vec::as_slice) {
            let (name, output) = (job.name.display(), output.display());
            if names.iter().all(|other| *other == names[0]) {
                bail!("two of the results of {name} would be written to {output}");
            }
            bail!("{name} is not compiled, since {} would share the output {output}", names.join(" and "));
        }
    }
    Ok(())
}

fn id_of(output: &Path) -> Result<FileId> {
    FileId::of(output).with_context(|| format!("cannot write {}", output.display()))
}
