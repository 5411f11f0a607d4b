//! Batches across the border, as struct arrays of the Arrow C Data Interface.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::sync::Arc;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi_and_data_type};
use arrow_array::{Array, RecordBatch, RecordBatchOptions, StructArray};
use arrow_schema::{DataType, Schema};

use crate::status::{Failure, Out, Result, RowsplitStatus, guarded, required};

/// Rows that rowsplit made. The caller releases the schema and the array.
#[repr(C)]
pub struct RowsplitBatch {
    pub schema: FFI_ArrowSchema,
    pub array: FFI_ArrowArray,
}

pub(crate) fn import_schema(schema: Option<&FFI_ArrowSchema>) -> Result<Schema> {
    match required("schema", schema)? {
        schema if schema.release().is_none() => Err(Failure::argument("schema", "is released")),
        schema if schema.format() != "+s" => Err(Failure::argument("schema", "is not a struct")),
        schema => Ok(Schema::try_from(schema)?),
    }
}

/// Takes the array over before anything can fail. It must agree with the schema.
pub(crate) unsafe fn import(
    schema: Option<&FFI_ArrowSchema>,
    array: Option<&mut FFI_ArrowArray>,
) -> Result<RecordBatch> {
    let array = std::mem::replace(required("array", array)?, FFI_ArrowArray::empty());
    let schema = import_schema(schema)?;
    if array.is_released() {
        return Err(Failure::argument("array", "is released"));
    }
    if array.num_children() != schema.fields().len() {
        return Err(Failure::argument("array", "has not one child for each field"));
    }
    let data_type = DataType::Struct(schema.fields().clone());
    // SAFETY: as the caller promises.
    let rows = StructArray::from(unsafe { from_ffi_and_data_type(array, data_type) }?);
    if rows.null_count() > 0 {
        return Err(Failure::argument("array", "has rows that are null as a whole"));
    }
    let options = RecordBatchOptions::new().with_row_count(Some(rows.len()));
    Ok(RecordBatch::try_new_with_options(Arc::new(schema), rows.into_parts().1, &options)?)
}

/// Writes all the batches that the caller wants, or none.
pub(crate) fn export<const N: usize>(sides: [(RecordBatch, Out<RowsplitBatch>); N]) -> Result<()> {
    let mut exported = Vec::with_capacity(N);
    for (batch, out) in sides.into_iter().filter_map(|(batch, out)| Some((batch, out?))) {
        let schema = FFI_ArrowSchema::try_from(batch.schema_ref().as_ref())?;
        let array = FFI_ArrowArray::new(&StructArray::from(batch).into_data());
        exported.push((RowsplitBatch { schema, array }, out));
    }
    for (batch, out) in exported {
        out.write(batch);
    }
    Ok(())
}

/// The same rows, with no other row's value left in the buffers of views and dictionaries, which
/// the sides of a split share with its input. The call takes `array` over, even if it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowsplit_compact(
    schema: Option<&FFI_ArrowSchema>,
    array: Option<&mut FFI_ArrowArray>,
    compacted: Option<&mut MaybeUninit<RowsplitBatch>>,
    message: Option<&mut MaybeUninit<*mut c_char>>,
) -> RowsplitStatus {
    guarded(message, || {
        // SAFETY: the caller's structures follow the C Data Interface.
        let batch = unsafe { import(schema, array) }?;
        export([(rowsplit::compact(&batch)?, Some(required("compacted", compacted)?))])
    })
}
