//! Outputs that are not yet under their names.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tempfile::TempPath;

use crate::Result;
use crate::error::Locate;

/// The temporary files of a run. Its clones hold the same files.
#[derive(Clone, Default)]
pub struct Unfinished(Arc<Mutex<Vec<(TempPath, PathBuf)>>>);

impl Unfinished {
    /// Removes the files, and lets no other be made or named until `end` returns.
    pub fn discard_then(&self, end: impl FnOnce()) {
        let mut files = self.files();
        files.clear();
        end();
    }

    /// A file beside `path`, which will take its place.
    pub(crate) fn create(&self, path: &Path) -> io::Result<File> {
        let mut files = self.files();
        let replaced = fs::metadata(path).ok();
        let mut options = OpenOptions::new();
        options.write(true).create_new(true);
        // No one who may not read the old file may open the new one in the meantime.
        #[cfg(unix)]
        if replaced.is_some() {
            std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        }
        let mut builder = tempfile::Builder::new();
        let made = builder.prefix(".rowsplit-").make_in(folder_of(path), |it| options.open(it))?;
        let (file, temporary) = made.into_parts();
        if let Some(replaced) = replaced {
            // Only root may give a file away, and only a member may choose its group.
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                let _ = fchown(&file, None, Some(replaced.gid()));
                let _ = fchown(&file, Some(replaced.uid()), None);
            }
            file.set_permissions(replaced.permissions())?;
        }
        files.push((temporary, path.to_owned()));
        Ok(file)
    }

    /// Gives the files their names if the job succeeds, and removes them if not.
    pub(crate) fn commit_after<T>(&self, job: impl FnOnce() -> Result<T>) -> Result<T> {
        let result = job();
        let mut files = self.files();
        let made = std::mem::take(&mut *files);
        let done = result?;
        for (temporary, path) in made {
            temporary.persist(&path).map_err(|it| it.error).in_file(&path.display().to_string())?;
        }
        Ok(done)
    }

    fn files(&self) -> MutexGuard<'_, Vec<(TempPath, PathBuf)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
