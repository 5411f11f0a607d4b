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
