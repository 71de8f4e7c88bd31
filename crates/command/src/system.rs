//! All that the command needs from the operating system. In WebAssembly the standard library has none of it, and even
//! [`Path::is_absolute`] and [`Path::is_file`] are always false, so other modules must go through [`System`].

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Files, streams and a clock. Links are followed, except by [`System::read_link`].
pub trait System: Sync {
    fn read(&self, file: &Path) -> io::Result<Vec<u8>>;
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;
    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;
    fn read_link(&self, link: &Path) -> io::Result<PathBuf>;
    /// The absolute path, free of links, of something that exists.
    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf>;
    /// Puts the current folder in front of a relative path. `..` stays, since a link may come before it.
    fn absolute(&self, path: &Path) -> io::Result<PathBuf>;

    /// Makes `folder` if need be, and writes a file with an unused name in it. A failure leaves no file behind.
    fn write_temporary(&self, folder: &Path, bytes: &[u8], mode: Mode) -> io::Result<PathBuf>;
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, file: &Path) -> io::Result<()>;
    /// Writes to a device or a pipe.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn read_stdin(&self) -> io::Result<Vec<u8>>;
    /// Writes to [`Stream::Stdout`] or [`Stream::Stderr`], and flushes it.
    fn print(&self, stream: Stream, bytes: &[u8]) -> io::Result<()>;
    fn is_terminal(&self, stream: Stream) -> bool;
    /// Whether the environment has `NO_COLOR`.
    fn refuses_colour(&self) -> bool;

    /// The time since some fixed moment.
    fn now(&self) -> Duration;
    /// Whether names that differ only in case are usually one file.
    fn ignores_case(&self) -> bool;

    /// A path that the user wrote, in the form that [`Path`] can take apart.
    fn adopt(&self, given: PathBuf) -> PathBuf {
        given
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Metadata {
    pub kind: Kind,
    /// The device and the inode, which all the hard links to a file share.
    pub inode: Option<(u64, u64)>,
    /// The nine permission bits, on a system that has them.
    pub permissions: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    File,
    Folder,
    /// A device, a pipe or a socket.
    Special,
}

/// The permissions for a new file.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Mode {
    pub bits: u32,
    /// Whether to ignore the umask.
    pub exact: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdin = 0,
    Stdout = 1,
    Stderr = 2,
}

static SYSTEM: OnceLock<&'static dyn System> = OnceLock::new();

/// Must come before any other call into this crate. Only the first call counts.
pub fn install(system: &'static dyn System) {
    SYSTEM.get_or_init(|| system);
}

pub fn system() -> &'static dyn System {
    *SYSTEM.get().expect("the host installs its system first")
}

/// `None` if nothing can be reached at `path`.
pub(crate) fn kind(path: &Path) -> Option<Kind> {
    system().metadata(path).ok().map(|metadata| metadata.kind)
}

pub(crate) fn is_file(path: &Path) -> bool {
    kind(path) == Some(Kind::File)
}

pub(crate) fn is_folder(path: &Path) -> bool {
    kind(path) == Some(Kind::Folder)
}

/// Whether text that goes to `stream` should be coloured.
pub fn has_colour(stream: Stream) -> bool {
    system().is_terminal(stream) && !system().refuses_colour()
}
