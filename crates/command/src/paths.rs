//! Where a path leads, through links and through folders that do not exist yet, and what its URL is.

use std::io;
use std::path::{Component, Path, PathBuf};

use url::Url;

use crate::system::{Metadata, system};

/// The most symbolic links to follow, as on Linux. More are taken for a loop.
const MAX_LINKS: u32 = 40;

/// Equal for all the names of one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum FileId {
    Inode(u64, u64),
    Path(PathBuf),
}

impl FileId {
    pub fn of(path: &Path) -> io::Result<Self> {
        let path = resolve(path)?;
        if let Ok(Metadata { inode: Some((device, inode)), .. }) = system().metadata(&path) {
            return Ok(Self::Inode(device, inode));
        }
        Ok(Self::Path(if system().ignores_case() { path.to_string_lossy().to_lowercase().into() } else { path }))
    }
}

/// The absolute path, free of links, of the file that writing to `path` would reach.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    resolve_within(&system().absolute(path)?, MAX_LINKS)
}

/// Like [`resolve`], but does not follow `path` if it is itself a link.
pub fn resolve_folder(path: &Path) -> io::Result<PathBuf> {
    let path = system().absolute(path)?;
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(resolve(folder)?.join(name)),
        _ => resolve(&path),
    }
}

fn resolve_within(path: &Path, links_left: u32) -> io::Result<PathBuf> {
    let error = match system().canonicalize(path) {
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
    match system().read_link(&real) {
        Ok(target) => resolve_within(&real.with_file_name(target), links_left - 1),
        Err(_) => Ok(real),
    }
}

#[cfg(not(target_family = "wasm"))]
pub fn to_url(absolute: &Path) -> Option<Url> {
    Url::from_file_path(absolute).ok()
}

#[cfg(not(target_family = "wasm"))]
pub fn from_url(url: &Url) -> Option<PathBuf> {
    url.to_file_path().ok()
}

// The `url` crate leaves these two out of WebAssembly, where paths are always of the Unix kind.

#[cfg(target_family = "wasm")]
pub fn to_url(absolute: &Path) -> Option<Url> {
    let mut url = Url::parse("file:///").ok()?;
    url.path_segments_mut().ok()?.clear().extend(absolute.iter().skip(1).map(|name| name.to_string_lossy()));
    Some(url)
}

#[cfg(target_family = "wasm")]
pub fn from_url(url: &Url) -> Option<PathBuf> {
    Some(percent_encoding::percent_decode_str(url.path()).decode_utf8().ok()?.as_ref().into())
}

/// A path as text, with `/` between its parts on every system.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
