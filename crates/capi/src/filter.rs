//! A compiled condition.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use arrow_array::ffi::{FFI_ArrowArray, FFI_ArrowSchema};
use rowsplit::Filter;

use crate::status::{guarded, required};
use crate::{RowsplitBatch, RowsplitStatus, batch, text};

/// A compiled condition. Threads can share it, and each call runs on its caller's thread.
pub struct RowsplitFilter(Filter);

/// Compiles a condition for batches of `schema`, a struct, which stays the caller's.
/// `options` is a JSON object, or NULL for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowsplit_filter_new(
    condition: *const c_char,
    schema: Option<&FFI_ArrowSchema>,
    options: *const c_char,
    filter: Option<&mut MaybeUninit<*mut RowsplitFilter>>,
    message: Option<&mut MaybeUninit<*mut c_char>>,
) -> RowsplitStatus {
    guarded(message, || {
        // SAFETY: both are C strings, or NULL.
        let (condition, options) =
            unsafe { (text::import("condition", condition)?, text::options(options)?) };
        let compiled = Filter::with_options(condition, &batch::import_schema(schema)?, &options)?;
        required("filter", filter)?.write(Box::into_raw(Box::new(RowsplitFilter(compiled))));
        Ok(())
    })
}

/// Frees a filter and its code. NULL is ignored. Batches that it made stay valid.
#[unsafe(no_mangle)]
pub extern "C" fn rowsplit_filter_free(filter: Option<Box<RowsplitFilter>>) {
    drop(filter);
}

/// A JSON object with `fields_used` and `warnings`, for `rowsplit_string_free`. NULL for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rowsplit_filter_describe(filter: Option<&RowsplitFilter>) -> *mut c_char {
    filter.map_or(std::ptr::null_mut(), |RowsplitFilter(filter)| {
        let paths: Vec<_> = filter.fields_used().into_iter().map(|field| field.path).collect();
        text::description(&paths, &filter.warnings())
    })
}

/// Sets each row's bit in exactly one of three bitmaps, lowest bit first. Each bitmap is NULL, or
/// has room for `(array->length + 7) / 8` bytes. The call takes `array` over, even if it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowsplit_filter_select(
    filter: Option<&RowsplitFilter>,
    schema: Option<&FFI_ArrowSchema>,
    array: Option<&mut FFI_ArrowArray>,
    matched: *mut u8,
    unmatched: *mut u8,
    errors: *mut u8,
    message: Option<&mut MaybeUninit<*mut c_char>>,
) -> RowsplitStatus {
    guarded(message, || {
        // SAFETY: the caller's structures follow the C Data Interface.
        let batch = unsafe { batch::import(schema, array) }?;
        let selection = required("filter", filter)?.0.select(&batch)?;
        let sides = [selection.matched, selection.unmatched, selection.errors];
        for (bits, out) in sides.iter().zip([matched, unmatched, errors]) {
            let bytes = if out.is_null() { 0 } else { bits.len().div_ceil(8) };
            for (word, start) in bits.bit_chunks().iter_padded().zip((0..bytes).step_by(8)) {
                let count = (bytes - start).min(8);
                // SAFETY: the bitmap has room for `bytes`.
                unsafe { out.add(start).copy_from(word.to_le_bytes().as_ptr(), count) };
            }
        }
        Ok(())
    })
}

/// Sends each row to the batch of its outcome. Pass NULL for a batch that you do not want.
/// The call takes `array` over, even if it fails.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rowsplit_filter_split(
    filter: Option<&RowsplitFilter>,
    schema: Option<&FFI_ArrowSchema>,
    array: Option<&mut FFI_ArrowArray>,
    matched: Option<&mut MaybeUninit<RowsplitBatch>>,
    unmatched: Option<&mut MaybeUninit<RowsplitBatch>>,
    errors: Option<&mut MaybeUninit<RowsplitBatch>>,
    message: Option<&mut MaybeUninit<*mut c_char>>,
) -> RowsplitStatus {
    guarded(message, || {
        // SAFETY: the caller's structures follow the C Data Interface.
        let batch = unsafe { batch::import(schema, array) }?;
        let split = required("filter", filter)?.0.split(&batch)?;
        batch::export([
            (split.matched, matched),
            (split.unmatched, unmatched),
            (split.errors, errors),
        ])
    })
}
