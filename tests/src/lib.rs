//! What the tests and the fuzz targets share.

pub mod corpus;
pub mod differential;
pub mod random;

use arrow_array::RecordBatch;
use rowsplit::{Filter, OnError, Options, Selection};

/// One letter a row: `T`, `F`, or the exception's, as in the conformance corpus.
pub fn letters(selection: &Selection) -> String {
    let mut exceptions = selection.row_errors().map(|error| match error.exception {
        "NullPointerException" => 'N',
        "ArithmeticException" => 'A',
        name if name.ends_with("IndexOutOfBoundsException") => 'I',
        _ => 'X',
    });
    let letter = |row| match [&selection.matched, &selection.unmatched, &selection.errors]
        .map(|it| it.value(row))
    {
        [true, false, false] => 'T',
        [false, true, false] => 'F',
        [false, false, true] => exceptions.next().expect("each error has details"),
        _ => panic!("row {row} has not exactly one outcome"),
    };
    (0..selection.matched.len()).map(letter).collect()
}

/// The [`letters`] of a condition on a batch, or why there are none.
pub fn outcomes_with(condition: &str, batch: &RecordBatch, options: &Options) -> String {
    let options = options.clone().on_error(OnError::Collect);
    let selection = Filter::with_options(condition, &batch.schema(), &options)
        .and_then(|filter| filter.select(batch));
    selection.map_or_else(|error| error.to_string(), |selection| letters(&selection))
}

pub fn outcomes(condition: &str, batch: &RecordBatch) -> String {
    outcomes_with(condition, batch, &Options::default())
}

/// A batch of `name: array` pairs.
#[macro_export]
macro_rules! batch {
    ($($name:literal: $array:expr),+ $(,)?) => {
        arrow_array::RecordBatch::try_from_iter_with_nullable([
            $(($name, std::sync::Arc::new($array) as arrow_array::ArrayRef, true)),+
        ])
        .unwrap()
    };
}
