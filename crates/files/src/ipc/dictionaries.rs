//! Gives all batches of a file the same dictionaries, with only the values in use, in their order.
//!
//! The batches wait in a temporary file, with a number in place of each such value.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufWriter, Seek};
use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::UInt64Type;
use arrow_array::{Array, ArrayRef, BooleanArray, RecordBatch, UInt64Array, make_array};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_ipc::reader::StreamReader;
use arrow_ipc::writer::StreamWriter;
use arrow_schema::{DataType, Field, FieldRef, Schema, SchemaRef};
use arrow_select::concat::concat;
use arrow_select::filter::filter;
use arrow_select::take::take;

use crate::chunk::{batch_of, exact_cast};
use crate::error::Cause;

pub struct Spool {
    batches: StreamWriter<BufWriter<File>>,
    schema: SchemaRef,
    numbered: SchemaRef,
    /// For each column, if it has one.
    dictionaries: Vec<Option<Dictionary>>,
}

#[derive(Default)]
struct Dictionary {
    /// By each value's text.
    numbers: HashMap<Option<String>, u64>,
    /// The values, as batches have added them.
    additions: Vec<ArrayRef>,
    is_used: Vec<bool>,
    /// The last batch's values, which the next is likely to share, and their numbers.
    last: Option<(ArrayRef, UInt64Array)>,
}

pub fn is_dictionary(field: &Field) -> bool {
    matches!(field.data_type(), DataType::Dictionary(..))
}

impl Spool {
    pub fn new(schema: &SchemaRef) -> Result<Self, Cause> {
        let numbered = |field: &FieldRef| match is_dictionary(field) {
            true => Arc::new(Field::new(field.name(), DataType::UInt64, true)),
            false => field.clone(),
        };
        let numbered =
            Arc::new(Schema::new(schema.fields().iter().map(numbered).collect::<Vec<_>>()));
        let dictionaries =
            schema.fields().iter().map(|it| is_dictionary(it).then(Dictionary::default));
        let batches = StreamWriter::try_new_buffered(tempfile::tempfile()?, &numbered)?;
        Ok(Self { batches, schema: schema.clone(), numbered, dictionaries: dictionaries.collect() })
    }

    pub fn push(&mut self, batch: &RecordBatch) -> Result<(), Cause> {
        let number = |(column, dictionary): (&ArrayRef, &mut Option<Dictionary>)| match dictionary {
            Some(dictionary) => dictionary.number(column),
            None => Ok(column.clone()),
        };
        let columns = batch.columns().iter().zip(&mut self.dictionaries).map(number);
        let batch =
            batch_of(self.numbered.clone(), columns.collect::<Result<_, _>>()?, batch.num_rows())?;
        Ok(self.batches.write(&batch)?)
    }

    pub fn replay(
        self,
        mut write: impl FnMut(&RecordBatch) -> Result<(), Cause>,
    ) -> Result<(), Cause> {
        let mut file = self.batches.into_inner()?.into_inner().map_err(|it| it.into_error())?;
        file.rewind()?;
        let seen = self.dictionaries.iter().map(|it| it.as_ref().filter(|it| it.last.is_some()));
        let used =
            seen.map(|it| it.map(Dictionary::used).transpose()).collect::<Result<Vec<_>, _>>()?;
        for batch in StreamReader::try_new_buffered(file, None)? {
            let (_, mut columns, rows) = batch?.into_parts();
            for ((column, field), used) in columns.iter_mut().zip(self.schema.fields()).zip(&used) {
                if let (Some((values, keys)), DataType::Dictionary(key, _)) =
                    (used, field.data_type())
                {
                    let keys =
                        exact_cast(&take(keys, column, None)?, key)?.to_data().into_builder();
                    let data = keys
                        .data_type(field.data_type().clone())
                        .child_data(vec![values.to_data()]);
                    *column = make_array(data.build()?);
                }
            }
            write(&batch_of(self.schema.clone(), columns, rows)?)?;
        }
        Ok(())
    }
}

impl Dictionary {
    fn number(&mut self, column: &ArrayRef) -> Result<ArrayRef, Cause> {
        let column = column.as_any_dictionary();
        let numbers = match self.last.take() {
            Some((last, numbers)) if last.to_data().ptr_eq(&column.values().to_data()) => numbers,
            _ => self.add(column.values())?,
        };
        let numbered = take(&numbers, column.keys(), None)?;
        self.last = Some((column.values().clone(), numbers));
        for number in numbered.as_primitive::<UInt64Type>().iter().flatten() {
            self.is_used[number as usize] = true;
        }
        Ok(numbered)
    }

    fn add(&mut self, values: &ArrayRef) -> Result<UInt64Array, Cause> {
        let options = FormatOptions::new();
        let texts = ArrayFormatter::try_new(values, &options)?;
        let (mut numbers, mut is_new) = (Vec::new(), Vec::new());
        for index in 0..values.len() {
            let text =
                values.is_valid(index).then(|| texts.value(index).try_to_string()).transpose()?;
            let next = self.numbers.len() as u64;
            numbers.push(*self.numbers.entry(text).or_insert(next));
            is_new.push(numbers[index] == next);
        }
        self.additions.push(filter(values, &BooleanArray::from(is_new))?);
        self.is_used.resize(self.numbers.len(), false);
        Ok(numbers.into())
    }

    /// The values in use, and for each number its key among them.
    fn used(&self) -> Result<(ArrayRef, UInt64Array), Cause> {
        let all = concat(&self.additions.iter().map(AsRef::as_ref).collect::<Vec<_>>())?;
        let values = filter(&all, &BooleanArray::from(self.is_used.clone()))?;
        let values = rowsplit::compact(&RecordBatch::try_from_iter([("", values)])?)?;
        let keys = self
            .is_used
            .iter()
            .scan(0, |used, is_used| Some(std::mem::replace(used, *used + u64::from(*is_used))));
        Ok((values.column(0).clone(), UInt64Array::from_iter_values(keys)))
    }
}
