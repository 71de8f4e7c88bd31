//! Finds the source files under the inputs of `--out-dir`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use crate::file_kind::{self, FileKind};
use crate::paths::{self, FileId};
use crate::system::{Kind, is_folder, kind as kind_of, system};
use crate::walk::{self, Entry};

pub struct Source {
    pub path: PathBuf,
    /// The file's path from the input folder that it was found in.
    pub relative: PathBuf,
}

/// The sources in a fixed order, with an error in place of anything that cannot be read.
pub fn find(inputs: &[PathBuf], out_dir: &Path) -> Result<Vec<Result<Source>>> {
    ensure!(matches!(kind_of(out_dir), None | Some(Kind::Folder)), "--out-dir {} is not a folder", out_dir.display());
    let out_dir = FileId::of(out_dir).with_context(|| format!("cannot write {}", out_dir.display()))?;
    let mut found = Vec::new();
    for input in inputs {
        if is_folder(input) {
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

/// The sources under `root`. The output folder is skipped, or each run would compile the results of the one before.
fn under(root: &Path, out_dir: &FileId) -> impl Iterator<Item = Result<Source>> {
    walk::entries(root, Some(out_dir)).into_iter().filter_map(move |Entry { path, kind }| match kind {
        Ok(kind) => {
            let relative = path.strip_prefix(root).ok()?.into();
            (kind == Kind::File && is_source(&path)).then_some(Ok(Source { path, relative }))
        }
        Err(cause) => {
            // A broken link hides no source file, unless it has the name of one.
            let is_harmless = system().read_link(&path).is_ok() && kind_of(&path).is_none() && !is_source(&path);
            (!is_harmless).then(|| Err(anyhow!("cannot read {}: {cause}", path.display())))
        }
    })
}

fn is_source(path: &Path) -> bool {
    FileKind::of(path).is_some() && !file_kind::is_declaration(path)
}
