//! The profiles that a plug-in names by path.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use burnish_command::profiles;
use burnish_command::system::system;
use burnish_core::Profile;
use serde::Deserialize;

#[derive(PartialEq, Deserialize)]
pub struct Files {
    paths: Vec<PathBuf>,
    /// Changes when the contents of the files do.
    fingerprint: String,
}

/// The profile that was read last. It is cached because a build may compile thousands of modules with one profile.
static LAST: Mutex<Option<(Files, Arc<Profile>)>> = Mutex::new(None);

impl Files {
    pub fn profile(self) -> Result<Arc<Profile>> {
        match &mut *LAST.lock().unwrap_or_else(PoisonError::into_inner) {
            Some((files, profile)) if *files == self => Ok(Arc::clone(profile)),
            last => {
                let profile = Arc::new(profiles::read(&find(&self.paths)?)?);
                Ok(Arc::clone(&last.insert((self, profile)).1))
            }
        }
    }
}

/// The text of each file under `paths`. Fails if one of them is not a valid profile.
pub fn texts(paths: &[PathBuf]) -> Result<Vec<String>> {
    find(paths)?.iter().map(|file| profiles::add(&mut Profile::default(), file)).collect()
}

fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    profiles::files(&paths.iter().map(|path| system().adopt(path.clone())).collect::<Vec<_>>())
}
