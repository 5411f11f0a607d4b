//! A compiled projection.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema};
use rowsplit::{Keep, Projection};

use crate::status::{guarded, required};
use crate::{RowsplitBatch, RowsplitStatus, batch, text};

/// An expression, compiled for each column that a predicate picks. Threads can share it.
pub struct RowsplitProjection(Projection);

/// Compiles a projection. `schema` and `options` are as for `rowsplit_filter_new`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowsplit_projection_new(
    predicate: *const c_char,
    expression: *const c_char,
    keep_matched: bool,
    keep_remaining: bool,
    schema: Option<&FFI_ArrowSchema>,
    options: *const c_char,
    projection: Option<&mut MaybeUninit<*mut RowsplitProjection>>,
    message: Option<&mut MaybeUninit<*mut c_char>>,
) -> RowsplitStatus {
    guarded(message, || {
        // SAFETY: each is a C string, or NULL.
        let (predicate, expression, options) = unsafe {
            (
                text::import("predicate", predicate)?,
                text::import("expression", expression)?,
                text::options(options)?,
            )
        };
        let keep = Keep { matched: keep_matched, remaining: keep_remaining };
        let schema = batch::import_schema(schema)?;
        let compiled = Projection::with_options(predicate, expression, &schema, keep, &options)?;
        required("projection", projection)?
            .write(Box::into_raw(Box::new(RowsplitProjection(compiled))));
        Ok(())
    })
}

/// Frees a projection and its code. NULL is ignored. Batches that it made stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn rowsplit_projection_free(projection: Option<Box<RowsplitProjection>>) {
    drop(projection);
}

/// As `rowsplit_filter_describe`.
#[unsafe(no_mangle)]
pub extern "C" fn rowsplit_projection_describe(
    projection: Option<&RowsplitProjection>,
) -> *mut c_char {
    projection
        .map_or(std::ptr::null_mut(), |it| text::description(it.0.fields_used(), &it.0.warnings()))
}

/// Projects a batch. `errors`, which may be NULL, gets the input's rows that threw.
/// The call takes `array` over, even if it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowsplit_projection_apply(
    projection: Option<&RowsplitProjection>,
    schema: Option<&FFI_ArrowSchema>,
    array: Option<&mut FFI_ArrowArray>,
    rows: Option<&mut MaybeUninit<RowsplitBatch>>,
    errors: Option<&mut MaybeUninit<RowsplitBatch>>,
    message: Option<&mut MaybeUninit<*mut c_char>>,
) -> RowsplitStatus {
    guarded(message, || {
        // SAFETY: the caller's structures follow the C Data Interface.
        let batch = unsafe { batch::import(schema, array) }?;
        let projected = required("projection", projection)?.0.project(&batch)?;
        batch::export([
            (projected.batch, Some(required("rows", rows)?)),
            (projected.errors, errors),
        ])
    })
}
