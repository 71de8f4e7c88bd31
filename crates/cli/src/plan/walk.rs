//! Finds the source files under the inputs of `--out-dir`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use walkdir::WalkDir;

use crate::file_kind::{self, FileKind};
use crate::paths::{self, FileId};

pub struct Source {
    pub path: PathBuf,
    /// Its place under the folder that it was found in.
    pub relative: PathBuf,
}

/// The sources in a fixed order, with an error in place of anything that cannot be read.
pub fn sources(inputs: &[PathBuf], out_dir: &Path) -> Result<Vec<Result<Source>>> {
    ensure!(out_dir.is_dir() || !out_dir.exists(), "--out-dir {} is not a folder", out_dir.display());
    let out_dir = FileId::of(out_dir).with_context(|| format!("cannot write {}", out_dir.display()))?;
    let mut found = Vec::new();
    for input in inputs {
        if input.is_dir() {
            found.extend(under(input, &out_dir));
        } else if !file_kind::is_declaration(input) {
            found.push(Ok(Source { path: input.clone(), relative: input.file_name().unwrap_or_default().into() }));
        }
    }
    if inputs.len() > 1 {
        // A file that is named twice is still one input.
        let mut seen = HashSet::new();
        let key = |source: &Source| Some((paths::resolve_folder(&source.path).ok()?, source.relative.clone()));
        found.retain(|source| source.as_ref().ok().and_then(key).is_none_or(|key| seen.insert(key)));
    }
    Ok(found)
}

/// Leaves out the output folder, or each run would compile the results of the one before.
fn under(root: &Path, out_dir: &FileId) -> impl Iterator<Item = Result<Source>> {
    let entries = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |entry| {
        !(entry.file_type().is_dir() && FileId::of(entry.path()).is_ok_and(|id| id == *out_dir))
    });
    entries.filter_map(move |entry| match entry {
        Ok(entry) => (entry.file_type().is_file() && is_source(entry.path()))
            .then(|| Ok(Source { path: entry.path().into(), relative: entry.relative_path().into() })),
        Err(error) => {
            // A loop of links has no I/O error, and hides no file. Nor does a broken link to something else.
            let (path, cause) = (error.path().unwrap_or(root), error.io_error()?);
            let is_harmless = path.is_symlink() && !path.exists() && !is_source(path);
            (!is_harmless).then(|| Err(anyhow!("cannot read {}: {cause}", path.display())))
        }
    })
}

fn is_source(path: &Path) -> bool {
    FileKind::of(path).is_some() && !file_kind::is_declaration(path)
}
