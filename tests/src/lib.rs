//! What the tests and the fuzz targets share.

pub mod corpus;
pub mod differential;
pub mod fuzz;
pub mod random;
pub mod values;

use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch, StringViewArray};
use arrow_schema::Schema;
use rowsplit::{CellFormat, Filter, OnError, Options, Selection, cell_field};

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

/// Each line is the outcomes or a part of the error, then ` <- `, then the condition.
#[track_caller]
pub fn check_lines(batch: &RecordBatch, options: &Options, lines: &str) {
    let mut wrong = Vec::new();
    for line in lines.lines().map(str::trim).filter(|it| !it.is_empty()) {
        let (expected, condition) = line.split_once(" <- ").unwrap();
        let actual = outcomes_with(condition, batch, options);
        let is_error = actual.starts_with("error") && expected.contains(char::is_lowercase);
        if !(actual == expected || is_error && actual.contains(expected)) {
            wrong.push(format!("{line}\n{actual}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n\n"));
}

/// The cells of a text file: a header and then rows, with `|` between cells. An empty one is null.
pub fn cells(format: CellFormat, lines: &str) -> RecordBatch {
    let rows: Vec<Vec<_>> = lines.lines().map(|line| line.trim().split('|').collect()).collect();
    let fields: Vec<_> = rows[0].iter().map(|name| cell_field(name, format)).collect();
    let column = |index: usize| {
        let cells = rows[1..].iter().map(|row| Some(row[index]).filter(|it| !it.is_empty()));
        Arc::new(cells.collect::<StringViewArray>()) as ArrayRef
    };
    let columns = (0..fields.len()).map(column).collect();
    RecordBatch::try_new(Arc::new(Schema::new(fields)), columns).unwrap()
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

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/limits.md")]
#[doc = include_str!("../../docs/projection.md")]
#[doc = include_str!("../../docs/rust.md")]
struct Guides;
