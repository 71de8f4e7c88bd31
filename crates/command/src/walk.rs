//! Lists all that is under a folder.

use std::io;
use std::path::{Path, PathBuf};

use crate::paths::FileId;
use crate::system::{Kind, system};

pub struct Entry {
    pub path: PathBuf,
    /// Never [`Kind::Folder`]: a folder is an entry only if it cannot be read.
    pub kind: io::Result<Kind>,
}

/// The entries under `root` by name, or `root` alone if it is no folder. Links are followed, but not round a loop, and
/// not into `left_out`.
pub fn entries(root: &Path, left_out: Option<&FileId>) -> Vec<Entry> {
    let mut walk = Walk { left_out, open: Vec::new(), found: Vec::new() };
    walk.visit(root.into());
    walk.found
}

struct Walk<'a> {
    left_out: Option<&'a FileId>,
    /// The folders on the way to the current entry.
    open: Vec<FileId>,
    found: Vec<Entry>,
}

impl Walk<'_> {
    fn visit(&mut self, path: PathBuf) {
        let kind = match system().metadata(&path).map(|metadata| metadata.kind) {
            Ok(Kind::Folder) => match self.enter(&path) {
                Ok(()) => return,
                Err(error) => Err(error),
            },
            other => other,
        };
        self.found.push(Entry { path, kind });
    }

    fn enter(&mut self, folder: &Path) -> io::Result<()> {
        let id = FileId::of(folder)?;
        if self.open.contains(&id) || (!self.open.is_empty() && self.left_out == Some(&id)) {
            return Ok(());
        }
        let mut names = system().list(folder)?;
        names.sort();
        self.open.push(id);
        names.into_iter().for_each(|name| self.visit(folder.join(name)));
        self.open.pop();
        Ok(())
    }
}
