//! rowsplit's errors as the exceptions of `rowsplit._errors`.

use arrow_schema::ArrowError;
use pyo3::import_exception;
use pyo3::prelude::*;
use rowsplit::Diagnostic;

import_exception!(rowsplit._errors, Error);
import_exception!(rowsplit._errors, ConditionError);
import_exception!(rowsplit._errors, OptionsError);
import_exception!(rowsplit._errors, RowError);
import_exception!(rowsplit._errors, SchemaError);

pub type Result<T> = std::result::Result<T, Failure>;

/// A Python exception that `?` can make from the errors of other crates.
pub struct Failure(PyErr);

/// The arguments of Python's `Diagnostic`.
pub type DiagnosticFields = (String, String, Option<String>, String, (usize, usize));

pub fn diagnostic_fields(diagnostic: &Diagnostic) -> DiagnosticFields {
    let (condition, span) = (diagnostic.condition(), diagnostic.span());
    let characters_before = |byte| condition[..byte].chars().count();
    (
        diagnostic.to_string(),
        diagnostic.message().to_owned(),
        diagnostic.help().map(str::to_owned),
        condition.to_owned(),
        (characters_before(span.start), characters_before(span.end)),
    )
}

impl From<rowsplit::Error> for Failure {
    fn from(error: rowsplit::Error) -> Self {
        let text = error.to_string();
        Self(match error {
            rowsplit::Error::Condition(it) => ConditionError::new_err(diagnostic_fields(&it)),
            rowsplit::Error::Options(_) => OptionsError::new_err(text),
            rowsplit::Error::Schema(_) => SchemaError::new_err(text),
            rowsplit::Error::Row(it) => RowError::new_err((
                text,
                it.row,
                it.exception,
                it.message,
                it.expression,
                it.values,
            )),
            _ => Error::new_err(text),
        })
    }
}

impl From<ArrowError> for Failure {
    fn from(error: ArrowError) -> Self {
        rowsplit::Error::from(error).into()
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}
