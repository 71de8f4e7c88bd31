//! Which files of the set a specifier may name.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use super::{File, FileId};

pub struct Paths {
    paths: IdVec<FileId, String>,
    by_path: FxHashMap<String, FileId>,
    by_stem: FxHashMap<String, Vec<FileId>>,
}

impl Paths {
    pub fn of(files: &IdVec<FileId, File<'_>>) -> Self {
        let paths: IdVec<FileId, String> = files.values().map(|file| normalized(file.path)).collect();
        let mut by_stem: FxHashMap<String, Vec<FileId>> = FxHashMap::default();
        for (id, path) in paths.iter() {
            let mut stems = vec![stem(path)];
            // Resolvers take a folder for its `index`, and the stem of `.` and `..` is empty.
            if stems[0] == "index" {
                stems.push(String::new());
                stems.extend(path.rsplit_once('/').map(|(folder, _)| stem(folder)));
            }
            stems.into_iter().for_each(|stem| by_stem.entry(stem).or_default().push(id));
        }
        Self { by_path: paths.iter().map(|(id, path)| (path.clone(), id)).collect(), paths, by_stem }
    }

    /// The file that a relative specifier spells in full.
    pub fn resolve(&self, from: FileId, specifier: &str) -> Option<FileId> {
        let is_plain =
            (specifier.starts_with("./") || specifier.starts_with("../")) && !specifier.contains(['%', '?', '#']);
        if !is_plain {
            return None;
        }
        self.by_path.get(&normalized(&format!("{}/../{specifier}", self.paths[from]))).copied()
    }

    /// The files that some resolver may take a specifier for, as `./a`, `/assets/a.js` and `@/a.js?v=2` may be `a.js`.
    pub fn resembling(&self, specifier: &str) -> Vec<FileId> {
        if specifier.starts_with('#') || specifier.contains('%') {
            return self.paths.ids().collect();
        }
        let path = specifier.split(['?', '#']).next().unwrap_or_default();
        self.by_stem.get(&stem(path)).cloned().unwrap_or_default()
    }
}

/// Whether a specifier names a package, and not a path or a URL.
pub fn is_bare(specifier: &str) -> bool {
    !specifier.starts_with(['.', '/', '#']) && !specifier.contains(':')
}

fn stem(path: &str) -> String {
    let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
    name.split('.').next().unwrap_or_default().to_lowercase()
}

fn normalized(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|&last| last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join("/")
}
