//! A batch's rows, in one batch for each outcome.

use std::sync::Arc;

use arrow_array::{RecordBatch, StringArray};
use arrow_schema::{DataType, Field, SchemaBuilder};

use crate::{Dialect, Error, Filter, OnError, Options, Result, Selection, partition};

/// Every row of a batch, each in one of three, in input order.
///
/// Views and dictionaries may share buffers with the input, and so still hold the other rows'
/// values. [`compact`](crate::compact) a batch before it leaves the process.
#[derive(Clone, Debug)]
pub struct Split {
    /// The rows on which the condition is true.
    pub matched: RecordBatch,
    /// The rows on which it is false; with reasons, they have a last column `errorMessage`.
    pub unmatched: RecordBatch,
    /// The rows on which it threw; if errors are collected, with a last column `errorMessage`.
    pub errors: RecordBatch,
}

impl Filter {
    /// Sends each row to the batch of its outcome.
    pub fn split(&self, batch: &RecordBatch) -> Result<Split> {
        self.split_by(batch, &self.select(batch)?)
    }

    /// As [`split`](Self::split), for a batch that starts at this row of a longer input.
    pub fn split_at(&self, batch: &RecordBatch, first_row: u64) -> Result<Split> {
        self.split_by(batch, &self.select_at(batch, first_row)?)
    }

    fn split_by(&self, batch: &RecordBatch, selection: &Selection) -> Result<Split> {
        let options = self.options();
        let sides =
            partition(batch, &[&selection.matched, &selection.unmatched, &selection.errors])?;
        let [matched, mut unmatched, mut errors] =
            sides.try_into().expect("one batch for each side");
        if options.gives_reasons() {
            unmatched = with_messages(unmatched, self.reasons(batch, selection)?, options)?;
        }
        if options.on_error == OnError::Collect {
            errors = with_messages(
                errors,
                selection.row_errors().map(|it| Some(it.description())).collect(),
                options,
            )?;
        }
        Ok(Split { matched, unmatched, errors })
    }
}

impl Options {
    /// Whether unmatched rows get a column that says why.
    pub fn gives_reasons(&self) -> bool {
        self.reasons || self.dialect == Dialect::Talend
    }

    /// The name of the column that holds a reason or an error.
    pub fn message_column(&self) -> &str {
        self.error_column.as_deref().unwrap_or("errorMessage")
    }
}

pub(crate) fn with_messages(
    batch: RecordBatch,
    messages: StringArray,
    options: &Options,
) -> Result<RecordBatch> {
    let (name, (schema, mut columns, _)) = (options.message_column(), batch.into_parts());
    if schema.column_with_name(name).is_some() {
        return Err(Error::Options(format!(
            "the input already has a column `{name}`; give the error column another name"
        )));
    }
    let mut schema = SchemaBuilder::from(&*schema);
    schema.push(Field::new(name, DataType::Utf8, true));
    columns.push(Arc::new(messages));
    Ok(RecordBatch::try_new(Arc::new(schema.finish()), columns)?)
}
