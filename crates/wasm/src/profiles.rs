//! The profiles that a plug-in names by path.

use std::cell::RefCell;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use burnish_command::profiles;
use burnish_command::system::System;
use burnish_core::Profile;
use serde::Deserialize;

use crate::hosted::Hosted;

#[derive(PartialEq, Deserialize)]
pub struct Files {
    paths: Vec<PathBuf>,
    /// Changes when their contents do.
    fingerprint: String,
}

thread_local! {
    /// A build may compile thousands of modules with one profile.
    static LAST: RefCell<Option<(Files, Arc<Profile>)>> = const { RefCell::new(None) };
}

impl Files {
    pub fn profile(self) -> Result<Arc<Profile>> {
        LAST.with_borrow_mut(|last| match last {
            Some((files, profile)) if *files == self => Ok(Arc::clone(profile)),
            _ => {
                let profile = Arc::new(profiles::read(&find(&self.paths)?)?);
                Ok(Arc::clone(&last.insert((self, profile)).1))
            }
        })
    }
}

/// The text of each file under `paths`, once it has been found to be a profile.
pub fn texts(paths: &[PathBuf]) -> Result<Vec<String>> {
    find(paths)?.iter().map(|file| profiles::add(&mut Profile::default(), file)).collect()
}

fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    profiles::files(&paths.iter().map(|path| Hosted.adopt(path.clone())).collect::<Vec<_>>())
}
