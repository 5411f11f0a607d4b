//! How a call ends.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow_schema::ArrowError;
use rowsplit::Error;

use crate::text;

/// How a call ended. Unless `message` is NULL, a call sets `*message` to NULL on success, and
/// otherwise to text for `rowsplit_string_free`. A call that fails writes no other output.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowsplitStatus {
    Ok = 0,
    /// A pointer is NULL, text is not UTF-8, or an Arrow structure is released or no batch.
    Argument = 1,
    /// The condition does not compile.
    Condition = 2,
    /// An option has a value that it cannot have.
    Options = 3,
    /// The batch lacks a field, or has it in another logical type.
    Schema = 4,
    /// The condition threw on a row, and errors are not collected.
    Row = 5,
    /// Anything else, such as a system that forbids generated code.
    Failed = 6,
}

/// Memory of the caller's, which need not be initialised.
pub(crate) type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) struct Failure(RowsplitStatus, String);

impl Failure {
    pub fn argument(name: &str, problem: &str) -> Self {
        Self(RowsplitStatus::Argument, format!("`{name}` {problem}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Condition(_) => RowsplitStatus::Condition,
            Error::Options(_) => RowsplitStatus::Options,
            Error::Schema(_) => RowsplitStatus::Schema,
            Error::Row(_) => RowsplitStatus::Row,
            _ => RowsplitStatus::Failed,
        };
        Self(status, error.to_string())
    }
}

impl From<ArrowError> for Failure {
    fn from(error: ArrowError) -> Self {
        Self(RowsplitStatus::Argument, error.to_string())
    }
}

pub(crate) fn required<T>(name: &str, pointer: Option<T>) -> Result<T> {
    pointer.ok_or_else(|| Failure::argument(name, "is NULL"))
}

/// Runs a function's body, so that no panic crosses the border.
pub(crate) fn guarded(
    message: Out<*mut c_char>,
    body: impl FnOnce() -> Result<()>,
) -> RowsplitStatus {
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Failure(RowsplitStatus::Failed, format!("internal error: {text}")))
    });
    if let Some(message) = message {
        message.write(result.as_ref().err().map_or(std::ptr::null_mut(), |it| text::export(&it.1)));
    }
    result.err().map_or(RowsplitStatus::Ok, |it| it.0)
}
