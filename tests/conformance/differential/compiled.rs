//! Holds generated code's outcomes against the JVM's values.

use std::sync::Arc;

use arrow_array::{ArrayRef, BinaryArray, RecordBatch, StringArray};
use arrow_schema::DataType;
use rowsplit::{Filter, OnError, Options};
use rowsplit_tests::values::{as_text, without_variables};

use crate::Result;
use crate::jvm::Answer;
use crate::ours::Verdict;
use crate::table::{Table, from_hex};

pub struct ArrowTable<'a> {
    table: &'a Table,
    columns: Vec<(&'a str, ArrayRef, bool)>,
    options: Options,
}

impl<'a> ArrowTable<'a> {
    /// A column that no Arrow type can hold, such as decimals of many scales, is declared text.
    pub fn new(table: &'a Table, zone: &str) -> Result<Self> {
        let mut options = Options::default().timezone(zone).on_error(OnError::Collect);
        let mut columns = Vec::new();
        for (index, field) in table.fields.iter().enumerate() {
            let cells = table.rows.iter().map(|row| row[index].as_deref());
            let text: StringArray = cells.clone().collect();
            let column = match field.ty.as_str() {
                "Integer" => arrow_cast::cast(&text, &DataType::Int64)?,
                "Number" => arrow_cast::cast(&text, &DataType::Float64)?,
                "Boolean" => arrow_cast::cast(&text, &DataType::Boolean)?,
                "Date" => arrow_cast::cast(&text, &DataType::Date32)?,
                "Binary" => Arc::new(cells.map(|it| it.map(from_hex)).collect::<BinaryArray>()),
                "String" => Arc::new(text),
                declared => {
                    options = options.column_type(&field.name, declared);
                    Arc::new(text)
                }
            };
            columns.push((field.name.as_str(), column, true));
        }
        Ok(Self { table, columns, options })
    }

    /// A test is run as it is, so that it can become vector code. Any other value is compared as text.
    pub fn compare(&self, expression: &str, answers: &[Answer]) -> Result<Verdict> {
        let texts: StringArray = answers.iter().map(Answer::text).collect();
        let is_like_test = texts.iter().flatten().all(|it| it == "true" || it == "false");
        let expected = ("expected", Arc::new(texts) as ArrayRef, true);
        let batch = RecordBatch::try_from_iter_with_nullable(
            self.columns.iter().cloned().chain([expected]),
        )?;
        let compile =
            |condition: String| Filter::with_options(&condition, &batch.schema(), &self.options);
        let test =
            is_like_test.then(|| compile(format!("(boolean) ({})", without_variables(expression))));
        let (filter, is_test) = match test {
            Some(Ok(filter)) if answers.iter().any(|it| it.text().is_some()) => (Ok(filter), true),
            _ => (compile(format!("{}.equals(expected)", as_text(expression))), false),
        };
        let selection = match filter.and_then(|it| it.select(&batch)) {
            Ok(selection) => selection,
            // A deliberate difference, which has a test of its own.
            Err(error) if error.to_string().contains("not in Locale.ROOT") => {
                return Ok(Verdict::Agrees);
            }
            Err(error) => return Ok(Verdict::Differs(format!("as a filter: {error}"))),
        };
        let mut errors = selection.row_errors();
        for (row, answer) in answers.iter().enumerate() {
            let error = selection.errors.value(row).then(|| errors.next()).flatten();
            let agrees = match (&error, answer) {
                (Some(error), _) => answer.allows(error.exception),
                (None, Answer::Text(text)) => {
                    selection.matched.value(row) == (!is_test || text == "true")
                }
                (None, _) => matches!(answer, Answer::HashCode(_)),
            };
            if !agrees {
                let (cells, error) =
                    (self.table.describe(row, expression), error.map(|it| it.exception));
                return Ok(Verdict::Differs(format!(
                    "{cells}JVM: {answer:?}, but not generated code; error: {error:?}"
                )));
            }
        }
        Ok(Verdict::Agrees)
    }
}
