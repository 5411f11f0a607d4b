//! One bound column: its layout, its buffers, and the value of any cell.

use arrow_array::cast::AsArray;
use arrow_array::types::{Decimal256Type, Float16Type, Int32Type};
use arrow_array::{
    Array, ArrayRef, downcast_dictionary_array, downcast_primitive_array, downcast_run_array,
};
use arrow_buffer::{ArrowNativeType, BooleanBuffer, Buffer, NullBuffer, ScalarBuffer};
use arrow_cast::display::array_value_to_string;
use arrow_schema::DataType;
use rowsplit_codegen::{Layout, Storage, Strings};
use rowsplit_javalib::{Class, Context, Decimal, Exception, JavaObject, Result, Text, Type, Value};

use crate::schema::{UUID, storage};

#[derive(Clone)]
pub(crate) struct Column {
    /// The values; for a dictionary, its distinct ones.
    pub array: ArrayRef,
    /// For a dictionary, each row's place in `array`. That of a null row is arbitrary.
    pub keys: Option<ScalarBuffer<i32>>,
    /// Null for any reason. `None` if no row is.
    pub nulls: Option<NullBuffer>,
    pub storage: Storage,
    /// The numbers, bits, offsets or views of `array`, from its first value.
    pub values: Buffer,
    ty: Type,
}

impl Column {
    /// `parent_nulls` are those of the structs around it.
    pub fn new(array: &ArrayRef, parent_nulls: Option<&NullBuffer>, ty: Type) -> Self {
        let nulls = NullBuffer::union(parent_nulls, array.logical_nulls().as_ref())
            .filter(|it| it.null_count() > 0);
        let (array, keys) = decode(array);
        let storage = storage(array.data_type());
        Self { values: values(&array, storage), array, keys, nulls, storage, ty }
    }

    /// A dictionary's values, as a column of their own.
    pub fn distinct(&self) -> Self {
        Self { keys: None, nulls: self.array.logical_nulls(), ..self.clone() }
    }

    pub fn layout(&self) -> Layout {
        Layout {
            storage: self.storage,
            has_nulls: self.nulls.is_some(),
            is_dictionary: self.keys.is_some(),
        }
    }

    /// The bytes that offsets count from, or that views point into.
    pub fn data(&self) -> &[Buffer] {
        use std::slice::from_ref;
        match self.storage {
            Storage::Text(Strings::Offsets32) => from_ref(self.array.as_string::<i32>().values()),
            Storage::Text(Strings::Offsets64) => from_ref(self.array.as_string::<i64>().values()),
            Storage::Text(Strings::Views) => self.array.as_string_view().data_buffers(),
            Storage::Binary(Strings::Offsets32) => from_ref(self.array.as_binary::<i32>().values()),
            Storage::Binary(Strings::Offsets64) => from_ref(self.array.as_binary::<i64>().values()),
            Storage::Binary(Strings::Views) => self.array.as_binary_view().data_buffers(),
            _ => &[],
        }
    }

    pub fn value<'a>(&'a self, cx: &'a Context, row: usize) -> Result<Value<'a>> {
        if self.nulls.as_ref().is_some_and(|nulls| nulls.is_null(row)) {
            return Ok(Value::Null);
        }
        let index = self.keys.as_ref().map_or(row, |keys| keys[row] as usize);
        let array = &*self.array;
        Ok(match self.storage {
            Storage::Boolean => Value::Boolean(array.as_boolean().value(index)),
            Storage::Whole(whole) => {
                let raw = match (whole.bytes, whole.is_signed) {
                    (1, true) => self.raw::<i8>(index).into(),
                    (1, false) => self.raw::<u8>(index).into(),
                    (2, true) => self.raw::<i16>(index).into(),
                    (2, false) => self.raw::<u16>(index).into(),
                    (4, true) => self.raw::<i32>(index).into(),
                    (4, false) => self.raw::<u32>(index).into(),
                    (8, true) => self.raw::<i64>(index).into(),
                    (8, false) => self.raw::<u64>(index).into(),
                    _ => self.raw::<i128>(index),
                };
                whole.value(cx, raw, self.ty)
            }
            Storage::Float32 => self.real(self.raw::<f32>(index).into()),
            Storage::Float64 => self.real(self.raw(index)),
            Storage::Text(strings) => Value::String(Text::from(match strings {
                Strings::Offsets32 => array.as_string::<i32>().value(index),
                Strings::Offsets64 => array.as_string::<i64>().value(index),
                Strings::Views => array.as_string_view().value(index),
            })),
            Storage::Binary(strings) => Value::Bytes(match strings {
                Strings::Offsets32 => array.as_binary::<i32>().value(index),
                Strings::Offsets64 => array.as_binary::<i64>().value(index),
                Strings::Views => array.as_binary_view().value(index),
            }),
            Storage::Other => self.other(cx, index)?,
        })
    }

    fn other<'a>(&'a self, cx: &'a Context, index: usize) -> Result<Value<'a>> {
        let array = &*self.array;
        Ok(match array.data_type() {
            DataType::Float16 => self.real(array.as_primitive::<Float16Type>().value(index).into()),
            DataType::Decimal256(_, scale) => {
                let unscaled = array.as_primitive::<Decimal256Type>().value(index);
                Value::Decimal(match unscaled.to_i128() {
                    Some(unscaled) => Decimal::from_i128(cx, unscaled, (*scale).into()),
                    None => Decimal::from_le_bytes(cx, &unscaled.to_le_bytes(), (*scale).into()),
                })
            }
            DataType::FixedSizeBinary(_) => {
                let bytes = array.as_fixed_size_binary().value(index);
                match bytes.try_into().map(u128::from_be_bytes) {
                    Ok(bits) if self.ty == UUID => Value::Uuid((bits >> 64) as i64, bits as i64),
                    _ => Value::Bytes(bytes),
                }
            }
            _ => {
                let text = array_value_to_string(array, index)
                    .map_err(|it| Exception::Conversion.with(it.to_string()))?;
                Value::Object(cx.object(Opaque(text)))
            }
        })
    }

    fn raw<T: ArrowNativeType>(&self, index: usize) -> T {
        self.values.typed_data::<T>()[index]
    }

    fn real(&self, number: f64) -> Value<'static> {
        if self.ty == Type::Object(Class::Float) {
            Value::Float(number as f32)
        } else {
            Value::Double(number)
        }
    }
}

/// The plain values under any encodings, and each row's place among them.
fn decode(array: &ArrayRef) -> (ArrayRef, Option<ScalarBuffer<i32>>) {
    let encoded = &**array;
    let (inner, keys): (&ArrayRef, ScalarBuffer<i32>) = match array.data_type() {
        DataType::Dictionary(key, _) if **key == DataType::Int32 => {
            let dictionary = array.as_dictionary::<Int32Type>();
            (dictionary.values(), dictionary.keys().values().clone())
        }
        DataType::Dictionary(..) => downcast_dictionary_array! {
            encoded => (encoded.values(), encoded.keys().values().iter().map(|key| key.as_usize() as i32).collect()),
            _ => unreachable!("a dictionary has integer keys"),
        },
        DataType::RunEndEncoded(..) => downcast_run_array! {
            encoded => {
                let mut keys = Vec::with_capacity(encoded.len());
                for (run, end) in (encoded.get_start_physical_index()..).zip(encoded.run_ends().sliced_values()) {
                    keys.resize(end.as_usize(), run as i32);
                }
                (encoded.values(), keys.into())
            }
            _ => unreachable!("run ends are integers"),
        },
        _ => return (array.clone(), None),
    };
    match decode(inner) {
        (values, None) => (values, Some(keys)),
        (values, Some(inner)) => {
            (values, Some(keys.iter().map(|&key| *inner.get(key as usize).unwrap_or(&0)).collect()))
        }
    }
}

fn values(array: &dyn Array, storage: Storage) -> Buffer {
    let offsets32 = |offsets: &arrow_buffer::OffsetBuffer<i32>| offsets.inner().inner().clone();
    let offsets64 = |offsets: &arrow_buffer::OffsetBuffer<i64>| offsets.inner().inner().clone();
    match storage {
        Storage::Boolean => BooleanBuffer::sliced(array.as_boolean().values()),
        Storage::Text(Strings::Offsets32) => offsets32(array.as_string().offsets()),
        Storage::Text(Strings::Offsets64) => offsets64(array.as_string().offsets()),
        Storage::Text(Strings::Views) => array.as_string_view().views().inner().clone(),
        Storage::Binary(Strings::Offsets32) => offsets32(array.as_binary().offsets()),
        Storage::Binary(Strings::Offsets64) => offsets64(array.as_binary().offsets()),
        Storage::Binary(Strings::Views) => array.as_binary_view().views().inner().clone(),
        _ => downcast_primitive_array! {
            array => array.values().inner().clone(),
            _ => Buffer::default(),
        },
    }
}

/// A value of a type that Java has no class for, by the text that Arrow shows it as.
#[derive(Debug)]
struct Opaque(String);

impl JavaObject for Opaque {
    fn class(&self) -> Class {
        Class::Object
    }

    fn to_text(&self, _: &Context) -> String {
        self.0.clone()
    }

    fn equals(&self, other: &dyn JavaObject) -> bool {
        other.downcast::<Self>().is_some_and(|other| self.0 == other.0)
    }

    fn hash_code(&self) -> i32 {
        Text::from(&*self.0).hash_code()
    }
}
