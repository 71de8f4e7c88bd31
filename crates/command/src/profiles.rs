//! Reads the files and folders of `--profile-use`, and says how well they fit the inputs.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use burnish_core::{Profile, ProfileMatch};

use crate::system::system;
use crate::{text, walk};

/// Each path that is a file, and the `.json` files under each that is a folder.
pub fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for path in paths {
        let before = files.len();
        for entry in walk::entries(path, None) {
            entry.kind.with_context(|| format!("cannot read the profile {}", entry.path.display()))?;
            let is_json = entry.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
            if is_json || entry.path == *path {
                files.push(entry.path);
            }
        }
        ensure!(files.len() > before, "the folder {} holds no profile: it has no .json file", path.display());
    }
    Ok(files)
}

/// All of `files`, merged.
pub fn read(files: &[PathBuf]) -> Result<Profile> {
    let mut profile = Profile::default();
    for file in files {
        add(&mut profile, file)?;
    }
    Ok(profile)
}

/// Adds the runs in `file` to `profile`, and returns its text.
pub fn add(profile: &mut Profile, file: &Path) -> Result<String> {
    let mut attempt = || {
        let text = text::decode(&system().read(file)?, &file.to_string_lossy())?.into_owned();
        profile.add(&text)?;
        anyhow::Ok(text)
    };
    attempt().with_context(|| format!("cannot use the profile {}", file.display()))
}

/// A line on how much of the inputs, called `name`, the profile describes. It is an error if that is nothing.
pub fn verdict(matches: &[ProfileMatch], name: &str) -> Result<String> {
    let related = || matches.iter().filter(|found| found.is_related);
    if related().next().is_none() {
        if matches.iter().any(|found| found.has_stale_coverage) {
            bail!("the profile is stale: its coverage is of another version of {name}; record it again");
        }
        bail!("the profile matches nothing in {name}: it is of another program, or of this one after compiling");
    }
    let matched: usize = related().map(|found| found.matched).sum();
    let all: usize = matches.iter().map(|found| found.functions).sum();
    Ok(format!("the profile matches {matched} of {all} functions in {name} ({}%)\n", matched * 100 / all))
}
