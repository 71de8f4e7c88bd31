//! Telling when two paths lead to one file, through links and through folders that do not exist yet.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows. More can only be a loop.
const MAX_LINKS: u32 = 40;

/// Equal for all the names of one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileId {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl FileId {
    pub fn of(path: &Path) -> io::Result<Self> {
        let path = resolve(path)?;
        #[cfg(unix)]
        if let Ok(metadata) = fs::metadata(&path) {
            use std::os::unix::fs::MetadataExt;
            return Ok(Self::Inode(metadata.dev(), metadata.ino()));
        }
        let ignores_case = cfg!(any(windows, target_os = "macos"));
        Ok(Self::Path(if ignores_case { path.to_string_lossy().to_lowercase().into() } else { path }))
    }
}

/// The absolute path, free of links, of the file that writing to `path` would reach.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    resolve_within(&std::path::absolute(path)?, MAX_LINKS)
}

/// As [`resolve`], but if `path` is itself a link, this is where the link stands.
pub fn resolve_folder(path: &Path) -> io::Result<PathBuf> {
    let path = std::path::absolute(path)?;
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(resolve(folder)?.join(name)),
        _ => resolve(&path),
    }
}

fn resolve_within(path: &Path, links_left: u32) -> io::Result<PathBuf> {
    let error = match fs::canonicalize(path) {
        Ok(real) => return Ok(real),
        Err(error) => error,
    };
    let (Some(folder), io::ErrorKind::NotFound, 1..) = (path.parent(), error.kind(), links_left) else {
        return Err(error);
    };
    let mut real = resolve_within(folder, links_left)?;
    match path.components().next_back() {
        Some(Component::ParentDir) => _ = real.pop(),
        last => real.extend(last),
    }
    match fs::read_link(&real) {
        Ok(target) => resolve_within(&real.with_file_name(target), links_left - 1),
        Err(_) => Ok(real),
    }
}
