//! Outputs that are not yet under their names.

use std::sync::{Arc, Mutex, PoisonError};

use tempfile::TempPath;

/// The temporary files of a run. Its clones hold the same files.
#[derive(Clone, Default)]
pub struct Unfinished(Arc<Mutex<Vec<TempPath>>>);

impl Unfinished {
    /// Removes the files, and lets no other be made or named until `end` returns.
    pub fn discard_then(&self, end: impl FnOnce()) {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.clear();
        end();
    }
}
