//! Drops what a batch still holds of rows that are not in it.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, RecordBatch, RecordBatchOptions, make_array};
use arrow_data::transform::MutableArrayData;
use arrow_schema::{ArrowError, DataType};
use arrow_select::dictionary::garbage_collect_any_dictionary;

/// The same rows, with no value of any other row left in a view's buffers, a dictionary or a
/// child array, at any depth. Writing a batch out writes those too.
pub fn compact(batch: &RecordBatch) -> Result<RecordBatch, ArrowError> {
    let columns = batch.columns().iter().map(compact_array).collect::<Result<_, _>>()?;
    let options = RecordBatchOptions::new().with_row_count(Some(batch.num_rows()));
    RecordBatch::try_new_with_options(batch.schema(), columns, &options)
}

fn compact_array(array: &ArrayRef) -> Result<ArrayRef, ArrowError> {
    match array.data_type() {
        DataType::Utf8View => Ok(Arc::new(array.as_string_view().gc())),
        DataType::BinaryView => Ok(Arc::new(array.as_binary_view().gc())),
        DataType::Dictionary(..) => {
            let used = garbage_collect_any_dictionary(array.as_any_dictionary())?;
            let used = used.as_any_dictionary();
            Ok(used.with_values(compact_array(used.values())?))
        }
        nested if nested.is_nested() || matches!(nested, DataType::RunEndEncoded(..)) => {
            compact_children(array)
        }
        _ => Ok(array.clone()),
    }
}

fn compact_children(array: &ArrayRef) -> Result<ArrayRef, ArrowError> {
    // A copy has only those members of its children that its own rows reach.
    let data = array.to_data();
    let mut copy = MutableArrayData::try_new(vec![&data], false, data.len())?;
    copy.try_extend(0, 0, data.len())?;
    let copy = copy.freeze();
    let compact_child = |child| compact_array(&make_array(child)).map(|child| child.to_data());
    let children = copy.child_data().iter().cloned().map(compact_child);
    let children = children.collect::<Result<_, _>>()?;
    copy.into_builder().child_data(children).build().map(make_array)
}
