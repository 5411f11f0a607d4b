//! What can go wrong with files.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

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

/// The libraries that read binary formats panic on some damaged files. That is an error like any
/// other, and is not printed as a crash.
pub(crate) fn guarded<T>(read: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_GUARDED.get() {
                print(panic);
            }
        }));
    });
    let was_guarded = IS_GUARDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(was_guarded);
    result.unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let cause = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(format!("it cannot be read, and is probably damaged: {cause}").into())
    })
}
