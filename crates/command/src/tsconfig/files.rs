//! Gives the resolver the files of the installed system.

use std::io;
use std::path::{Path, PathBuf};

use oxc_resolver::{FileMetadata, FileSystem, ResolveError};

use crate::system::{Kind, system};
use crate::text;

pub struct Files;

impl FileSystem for Files {
    fn new() -> Self {
        Self
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.read_to_string(path).map(String::into_bytes)
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        let bytes = system().read(path)?;
        Ok(text::decode(&bytes, &path.to_string_lossy()).map_err(io::Error::other)?.into_owned())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let kind = system().metadata(path)?.kind;
        Ok(FileMetadata::new(kind == Kind::File, kind == Kind::Folder, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        system().read_link(path).map(|_| FileMetadata::new(false, false, true)).or_else(|_| self.metadata(path))
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        Ok(system().read_link(path)?)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        system().canonicalize(path)
    }
}
