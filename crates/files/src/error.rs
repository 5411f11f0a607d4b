//! What can go wrong with files.

/// A result whose error is this crate's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any failure of a run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The options cannot work.
    #[error("{0}")]
    Usage(String),
    /// A file cannot be read or written, or a row of it is in error. The message names the place.
    #[error("{0}")]
    Data(String),
    /// The condition cannot be compiled or run.
    #[error(transparent)]
    Filter(#[from] rowsplit::Error),
    /// The only output is a pipe, and its reader has gone.
    #[error("the output was closed")]
    ClosedPipe,
}

/// A failure that does not yet name its file.
pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

pub(crate) trait Locate<T> {
    /// Puts the name of a file before the cause.
    fn in_file(self, name: &str) -> Result<T>;
}

impl<T, E: Into<Cause>> Locate<T> for Result<T, E> {
    fn in_file(self, name: &str) -> Result<T> {
        self.map_err(|cause| Error::Data(format!("{name}: {}", cause.into())))
    }
}

/// The readers of binary formats panic on some damaged files.
pub(crate) fn guarded<T>(read: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err("the file is damaged".into()))
}
