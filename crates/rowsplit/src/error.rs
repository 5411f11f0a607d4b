//! What can go wrong.

use std::fmt;

use arrow_schema::ArrowError;
use rowsplit_runtime::{RunError, Thrown};

use crate::Diagnostic;

/// A result whose error is rowsplit's.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Any failure of compiling or of a call.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The condition does not compile.
    #[error(transparent)]
    Condition(#[from] Diagnostic),
    /// An option has a value that it cannot have.
    #[error("{0}")]
    Options(String),
    /// A batch lacks a field, or has it in another logical type.
    #[error("{0}")]
    Schema(String),
    /// The condition threw on a row, and errors are not collected.
    #[error(transparent)]
    Row(#[from] Box<RowError>),
    /// The call was [cancelled](crate::Cancel).
    #[error("the call was cancelled")]
    Cancelled,
    /// Machine code cannot be made or run here.
    #[error("{0}")]
    Codegen(String),
    /// Arrow could not build an output.
    #[error(transparent)]
    Arrow(#[from] ArrowError),
}

impl Error {
    /// Whether the condition or the options are at fault, and not the data.
    pub fn is_usage(&self) -> bool {
        matches!(self, Error::Condition(_) | Error::Options(_))
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Schema(message) => Error::Schema(message),
            RunError::Codegen(cause) => Error::Codegen(cause.to_string()),
            RunError::Cancelled => Error::Cancelled,
        }
    }
}

/// Why the condition threw on one row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RowError {
    /// The row's index, from 0. The displayed message counts from 1.
    pub row: u64,
    /// The Java exception, such as `NullPointerException`.
    pub exception: &'static str,
    /// The exception's own message. It may be empty, and is if values are hidden.
    pub message: String,
    /// The part of the condition that threw.
    pub expression: String,
    /// The fields in that part, each with its value as Java would write it, or `hidden`.
    pub values: Vec<(String, String)>,
}

/// The most characters that an error quotes of one expression, message or value.
const QUOTED_CHARACTERS: usize = 200;

impl RowError {
    pub(crate) fn new(row: u64, thrown: Thrown, source: &str) -> Self {
        let quote = |value: Option<String>| {
            value.map_or("null".to_owned(), |text| format!("{:?}", shortened(&text)))
        };
        Self {
            row,
            exception: thrown.throw.exception().name(),
            message: shortened(thrown.throw.message()),
            expression: shortened(thrown.span.text(source)),
            values: thrown.values.into_iter().map(|(field, value)| (field, quote(value))).collect(),
        }
    }

    pub(crate) fn hide_values(&mut self) {
        self.message.clear();
        self.values.iter_mut().for_each(|(_, value)| *value = "hidden".to_owned());
    }

    /// All but the row's number: the text of the `errorMessage` column.
    pub fn description(&self) -> String {
        let mut text = format!("{} in `{}`", self.exception, self.expression);
        if !self.message.is_empty() {
            text += &format!(": {}", self.message);
        }
        if !self.values.is_empty() {
            let values: Vec<_> =
                self.values.iter().map(|(field, value)| format!("{field} is {value}")).collect();
            text += &format!(" ({})", values.join(", "));
        }
        text
    }
}

impl fmt::Display for RowError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}: {}", self.row.saturating_add(1), self.description())
    }
}

impl std::error::Error for RowError {}

/// One line, with no control character that a terminal would obey.
fn shortened(text: &str) -> String {
    let mut characters = text.chars();
    let shown = characters
        .by_ref()
        .take(QUOTED_CHARACTERS)
        .map(|it| if it.is_control() { ' ' } else { it });
    let shown: String = shown.collect();
    if characters.next().is_some() { shown + "…" } else { shown }
}
