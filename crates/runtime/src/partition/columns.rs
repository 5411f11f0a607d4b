//! One column to all sides, by its type.
//!
//! The parts are built without validation, which would cost more than gathering them.

#![allow(unsafe_code)]

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::{ArrowDictionaryKeyType, ByteArrayType, ByteViewType};
use arrow_array::{
    Array, ArrayRef, ArrowPrimitiveType, BooleanArray, DictionaryArray, GenericByteArray,
    GenericByteViewArray, PrimitiveArray, StructArray, downcast_dictionary_array,
    downcast_primitive_array,
};
use arrow_buffer::{
    ArrowNativeType, BooleanBuffer, BooleanBufferBuilder, NullBuffer, OffsetBuffer, ScalarBuffer,
};
use arrow_schema::{ArrowError, DataType};

use super::gather::{Bits, Bytes, Fixed};
use super::picks::{Picks, gather};

pub fn partition(column: &dyn Array, sides: &[Picks]) -> Result<Vec<ArrayRef>, ArrowError> {
    Ok(downcast_primitive_array! {
        column => shared(primitives(column, sides)),
        DataType::Boolean => {
            let values = bits(column.as_boolean().values(), sides);
            shared(values.zip(nulls(column, sides)).map(|(bits, nulls)| BooleanArray::new(bits, nulls)))
        }
        DataType::Utf8 => shared(bytes(column.as_string::<i32>(), sides)),
        DataType::LargeUtf8 => shared(bytes(column.as_string::<i64>(), sides)),
        DataType::Binary => shared(bytes(column.as_binary::<i32>(), sides)),
        DataType::LargeBinary => shared(bytes(column.as_binary::<i64>(), sides)),
        DataType::Utf8View => shared(views(column.as_string_view(), sides)),
        DataType::BinaryView => shared(views(column.as_binary_view(), sides)),
        DataType::Dictionary(..) => downcast_dictionary_array! {
            column => shared(dictionaries(column, sides)),
            _ => by_arrow(column, sides)?,
        },
        DataType::Struct(_) => structs(column.as_struct(), sides)?,
        _ => by_arrow(column, sides)?,
    })
}

fn by_arrow(column: &dyn Array, sides: &[Picks]) -> Result<Vec<ArrayRef>, ArrowError> {
    sides.iter().map(|side| side.predicate().filter(column)).collect()
}

fn shared(parts: impl Iterator<Item = impl Array + 'static>) -> Vec<ArrayRef> {
    parts.map(|part| Arc::new(part) as ArrayRef).collect()
}

fn primitives<T: ArrowPrimitiveType>(
    column: &PrimitiveArray<T>,
    sides: &[Picks],
) -> impl Iterator<Item = PrimitiveArray<T>> {
    fixed(column.values(), sides).zip(nulls(column, sides)).map(|(values, nulls)| {
        PrimitiveArray::new(values, nulls).with_data_type(column.data_type().clone())
    })
}

fn bytes<T: ByteArrayType>(
    column: &GenericByteArray<T>,
    sides: &[Picks],
) -> impl Iterator<Item = GenericByteArray<T>> {
    let start = |side: &Picks| Bytes::new(column.value_offsets(), column.value_data(), side.count);
    gather(sides, start).into_iter().zip(nulls(column, sides)).map(|(part, nulls)| {
        // SAFETY: the offsets start at zero and are the running lengths of whole values of a valid
        // array, each taken at most once; and there is a null bit for each value.
        unsafe {
            let offsets = OffsetBuffer::new_unchecked(part.offsets.into());
            GenericByteArray::new_unchecked(offsets, part.bytes.into(), nulls)
        }
    })
}

fn views<T: ByteViewType>(
    column: &GenericByteViewArray<T>,
    sides: &[Picks],
) -> impl Iterator<Item = GenericByteViewArray<T>> {
    fixed(column.views(), sides).zip(nulls(column, sides)).map(|(views, nulls)| {
        // SAFETY: the views, with their null bits, are those of a valid array over these buffers.
        unsafe { GenericByteViewArray::new_unchecked(views, column.data_buffers().clone(), nulls) }
    })
}

fn dictionaries<K: ArrowDictionaryKeyType>(
    column: &DictionaryArray<K>,
    sides: &[Picks],
) -> impl Iterator<Item = DictionaryArray<K>> {
    primitives(column.keys(), sides).map(|keys| {
        // SAFETY: the keys, with their null bits, are those of a valid array over these values.
        unsafe { DictionaryArray::new_unchecked(keys, column.values().clone()) }
    })
}

fn structs(column: &StructArray, sides: &[Picks]) -> Result<Vec<ArrayRef>, ArrowError> {
    let children = column.columns().iter().map(|child| partition(child, sides));
    let children = children.collect::<Result<Vec<_>, _>>()?;
    let part = |(index, nulls): (usize, _)| {
        let children = children.iter().map(|parts| parts[index].clone()).collect();
        let (fields, rows) = (column.fields().clone(), sides[index].count);
        Ok(Arc::new(StructArray::try_new_with_length(fields, children, nulls, rows)?) as ArrayRef)
    };
    nulls(column, sides).enumerate().map(part).collect()
}

fn fixed<T: ArrowNativeType>(
    source: &[T],
    sides: &[Picks],
) -> impl Iterator<Item = ScalarBuffer<T>> {
    let start = |side: &Picks| Fixed { source, values: Vec::with_capacity(side.count) };
    gather(sides, start).into_iter().map(|part| part.values.into())
}

fn bits(source: &BooleanBuffer, sides: &[Picks]) -> impl Iterator<Item = BooleanBuffer> {
    let start = |side: &Picks| Bits { source, bits: BooleanBufferBuilder::new(side.count) };
    gather(sides, start).into_iter().map(|part| part.bits.build())
}

fn nulls(column: &dyn Array, sides: &[Picks]) -> impl Iterator<Item = Option<NullBuffer>> {
    let source = column.nulls().filter(|nulls| nulls.null_count() > 0);
    let mut parts = source.map(|nulls| bits(nulls.inner(), sides));
    (0..sides.len()).map(move |_| {
        Some(NullBuffer::new(parts.as_mut()?.next()?)).filter(|nulls| nulls.null_count() > 0)
    })
}
