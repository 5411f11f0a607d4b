//! Values as JSON.

use std::sync::{Arc, LazyLock};

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, RecordBatch};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder, make_encoder};
use arrow_schema::{ArrowError, DataType, FieldRef};

use crate::error::Cause;

pub fn encoder<'a>(field: &'a FieldRef, array: &'a ArrayRef) -> Result<NullableEncoder<'a>, Cause> {
    static OPTIONS: LazyLock<EncoderOptions> = LazyLock::new(|| {
        EncoderOptions::default().with_explicit_nulls(true).with_encoder_factory(Arc::new(Lossless))
    });
    Ok(make_encoder(field, array, &OPTIONS)?)
}

/// Writes one column as `"key":value`.
pub struct MemberWriter<'a> {
    key: String,
    values: NullableEncoder<'a>,
}

impl<'a> MemberWriter<'a> {
    /// One for each of a batch's columns.
    pub fn each(batch: &'a RecordBatch) -> Result<Vec<Self>, Cause> {
        let member = |(field, array): (&'a FieldRef, _)| {
            let key = serde_json::to_string(field.name())? + ":";
            Ok(Self { key, values: encoder(field, array)? })
        };
        batch.schema_ref().fields().iter().zip(batch.columns()).map(member).collect()
    }

    pub fn write(&mut self, row: usize, out: &mut Vec<u8>) {
        out.extend_from_slice(self.key.as_bytes());
        match self.values.is_null(row) {
            true => out.extend_from_slice(b"null"),
            false => self.values.encode(row, out),
        }
    }
}

pub fn write_batch(batch: &RecordBatch) -> Result<Vec<u8>, Cause> {
    let mut members = MemberWriter::each(batch)?;
    let row_bytes: usize = members.iter().map(|member| member.key.len() + 12).sum();
    let mut out = Vec::with_capacity(batch.num_rows() * row_bytes);
    for row in 0..batch.num_rows() {
        out.push(b'{');
        for (index, member) in members.iter_mut().enumerate() {
            out.extend((index > 0).then_some(b','));
            member.write(row, &mut out);
        }
        out.extend_from_slice(b"}\n");
    }
    Ok(out)
}

/// Arrow's encoders write NaN and the infinities as null, and a JSON column's values as strings.
#[derive(Debug)]
struct Lossless;

impl EncoderFactory for Lossless {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        _: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        let is_json = field.extension_type_name() == Some("arrow.json");
        let encoder = match array.data_type() {
            DataType::Float32 => floats(array.as_primitive::<Float32Type>().values()),
            DataType::Float64 => floats(array.as_primitive::<Float64Type>().values()),
            DataType::Utf8 if is_json => embedded(|row| array.as_string::<i32>().value(row)),
            DataType::LargeUtf8 if is_json => embedded(|row| array.as_string::<i64>().value(row)),
            DataType::Utf8View if is_json => embedded(|row| array.as_string_view().value(row)),
            _ => return Ok(None),
        };
        Ok(Some(NullableEncoder::new(encoder, array.nulls().cloned())))
    }
}

fn floats<T: Copy + Into<f64> + serde::Serialize>(values: &[T]) -> Box<dyn Encoder + '_> {
    Box::new(With(|row: usize, out: &mut Vec<u8>| match values[row].into() {
        f64::INFINITY => out.extend_from_slice(b"\"Infinity\""),
        f64::NEG_INFINITY => out.extend_from_slice(b"\"-Infinity\""),
        value if value.is_nan() => out.extend_from_slice(b"\"NaN\""),
        _ => append(&values[row], out),
    }))
}

fn embedded<'a>(value: impl Fn(usize) -> &'a str + 'a) -> Box<dyn Encoder + 'a> {
    Box::new(With(move |row: usize, out: &mut Vec<u8>| {
        let json = value(row);
        match serde_json::from_str::<serde::de::IgnoredAny>(json) {
            // In valid JSON, a line break is only white space.
            Ok(_) => out.extend(json.bytes().filter(|byte| !b"\r\n".contains(byte))),
            Err(_) => append(json, out),
        }
    }))
}

fn append(value: &(impl serde::Serialize + ?Sized), out: &mut Vec<u8>) {
    serde_json::to_writer(out, value).expect("a number or a string can be written to memory");
}

struct With<F>(F);

impl<F: FnMut(usize, &mut Vec<u8>)> Encoder for With<F> {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        self.0(row, out);
    }
}
