//! Builds an Arrow array from the values that a program computes.

use std::sync::Arc;

use arrow_array::builder::{BinaryBuilder, GenericStringBuilder, StringViewBuilder};
use arrow_array::{ArrayRef, BooleanArray, OffsetSizeTrait, make_array};
use arrow_buffer::{BooleanBuffer, BooleanBufferBuilder, Buffer, NullBuffer};
use arrow_data::ArrayData;
use arrow_schema::DataType;
use rowsplit_codegen::Sink;
use rowsplit_javalib::{Context, Exception, Throw, Value};

use crate::execute::Destination;
use crate::{Call, Input, Outcomes, Program, RunError};

pub struct Values {
    /// Null where the row threw.
    pub array: ArrayRef,
    pub throws: BooleanBuffer,
}

impl Program {
    /// Computes a value for each row. The output is what `project::store` makes for this type: a
    /// number of its width, a Boolean, a String, or bytes, of which a wider type takes sixteen.
    pub fn values(
        &self,
        output: usize,
        input: &Input,
        data_type: &DataType,
        call: &Call,
    ) -> Result<Values, RunError> {
        let job = Job { program: self, output, input, call };
        let rows = input.rows;
        match data_type {
            DataType::Boolean => job.booleans(),
            DataType::Utf8 => job.appended(GenericStringBuilder::<i32>::with_capacity(rows, 0)),
            DataType::LargeUtf8 => {
                job.appended(GenericStringBuilder::<i64>::with_capacity(rows, 0))
            }
            DataType::Utf8View => job.appended(StringViewBuilder::with_capacity(rows)),
            DataType::Binary => job.appended(BinaryBuilder::with_capacity(rows, 0)),
            _ => match data_type.primitive_width() {
                Some(width @ ..=8) => job.numbers(data_type, width),
                _ => job.wide(data_type),
            },
        }
    }
}

struct Job<'a> {
    program: &'a Program,
    output: usize,
    input: &'a Input,
    call: &'a Call,
}

impl Job<'_> {
    fn run(&self, destination: Destination) -> Result<Outcomes, RunError> {
        self.program.run(self.output, self.input, None, destination, self.call)
    }

    fn fill(&self, sink: &mut dyn Sink) -> Result<Outcomes, RunError> {
        self.run(Destination { numbers: None, sink: Some(sink) })
    }

    fn numbers(&self, data_type: &DataType, width: usize) -> Result<Values, RunError> {
        let mut words = Vec::new();
        let outcomes = self.run(Destination { numbers: Some((&mut words, width)), sink: None })?;
        let values = Buffer::from(words).slice_with_length(0, self.input.rows * width);
        Ok(fixed_width(data_type, values, outcomes))
    }

    fn wide(&self, data_type: &DataType) -> Result<Values, RunError> {
        let mut sink = Wide(vec![0; self.input.rows]);
        let outcomes = self.fill(&mut sink)?;
        Ok(fixed_width(data_type, sink.0.into(), outcomes))
    }

    fn booleans(&self) -> Result<Values, RunError> {
        let mut sink = Booleans(BooleanBufferBuilder::new(self.input.rows));
        sink.0.append_n(self.input.rows, false);
        let Outcomes { holds, throws } = self.fill(&mut sink)?;
        Ok(Values { array: Arc::new(BooleanArray::new(sink.0.finish(), nulls(holds))), throws })
    }

    fn appended(&self, builder: impl Append) -> Result<Values, RunError> {
        let mut sink = InOrder { builder, rows: 0 };
        let throws = self.fill(&mut sink)?.throws;
        sink.skip_to(self.input.rows);
        Ok(Values { array: sink.builder.finish(), throws })
    }
}

fn nulls(valid: BooleanBuffer) -> Option<NullBuffer> {
    Some(NullBuffer::new(valid)).filter(|nulls| nulls.null_count() > 0)
}

fn fixed_width(data_type: &DataType, values: Buffer, outcomes: Outcomes) -> Values {
    let data = ArrayData::builder(data_type.clone()).len(outcomes.holds.len()).add_buffer(values);
    let data = data.nulls(nulls(outcomes.holds)).build().expect("one value for each row");
    Values { array: make_array(data), throws: outcomes.throws }
}

fn misfit() -> Throw {
    Exception::Conversion.with("the value does not fit its column")
}

struct Booleans(BooleanBufferBuilder);

impl Sink for Booleans {
    fn push(&mut self, _: &Context, row: usize, value: Value<'_>) -> Result<(), Throw> {
        self.0.set_bit(row, matches!(value, Value::Boolean(true)));
        Ok(())
    }
}

struct Wide(Vec<i128>);

impl Sink for Wide {
    fn push(&mut self, _: &Context, row: usize, value: Value<'_>) -> Result<(), Throw> {
        if let Value::Bytes(bytes) = value {
            self.0[row] = i128::from_ne_bytes(bytes.try_into().map_err(|_| misfit())?);
        }
        Ok(())
    }
}

/// Rows that are null or throw are never pushed, and so leave gaps.
struct InOrder<B> {
    builder: B,
    rows: usize,
}

impl<B: Append> InOrder<B> {
    fn skip_to(&mut self, row: usize) {
        (self.rows..row).for_each(|_| self.builder.append_null());
        self.rows = row;
    }
}

impl<B: Append> Sink for InOrder<B> {
    fn push(&mut self, _: &Context, row: usize, value: Value<'_>) -> Result<(), Throw> {
        if !value.is_null() {
            self.skip_to(row);
            self.builder.append(value).ok_or_else(misfit)?;
            self.rows += 1;
        }
        Ok(())
    }
}

trait Append: arrow_array::builder::ArrayBuilder {
    /// `None` if the array has no room for it.
    fn append(&mut self, value: Value<'_>) -> Option<()>;

    fn append_null(&mut self);
}

impl<O: OffsetSizeTrait> Append for GenericStringBuilder<O> {
    fn append(&mut self, value: Value<'_>) -> Option<()> {
        let Value::String(text) = value else { return None };
        let text = text.to_string_lossy();
        O::from_usize(self.values_slice().len() + text.len()).map(|_| self.append_value(text))
    }

    fn append_null(&mut self) {
        self.append_null();
    }
}

impl Append for StringViewBuilder {
    fn append(&mut self, value: Value<'_>) -> Option<()> {
        let Value::String(text) = value else { return None };
        self.try_append_value(text.to_string_lossy()).ok()
    }

    fn append_null(&mut self) {
        self.append_null();
    }
}

impl Append for BinaryBuilder {
    fn append(&mut self, value: Value<'_>) -> Option<()> {
        let Value::Bytes(bytes) = value else { return None };
        i32::try_from(self.values_slice().len() + bytes.len())
            .ok()
            .map(|_| self.append_value(bytes))
    }

    fn append_null(&mut self) {
        self.append_null();
    }
}
