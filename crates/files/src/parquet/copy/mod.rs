//! Copies some of a row group's rows without making Arrow arrays of them.
//!
//! Encoding costs far more than decoding, and nearly all of it is hashing values into dictionaries
//! that the source already has. So `pages` picks the rows' dictionary indices, or their plain bytes,
//! straight from the source's pages. The other encodings go through the library, in `values`.

mod draft;
mod hybrid;
mod pages;
mod plain;
mod values;

use std::sync::Arc;

use arrow_buffer::BooleanBuffer;
use parquet::file::metadata::RowGroupMetaData;
use parquet::file::serialized_reader::SerializedPageReader;
use parquet::schema::types::SchemaDescriptor;

use super::Column;
use crate::error::Cause;
use crate::input::SharedFile;

const DAMAGED: &str = "a page is damaged";

/// The rows that go to one output.
struct Side<'a> {
    mask: &'a BooleanBuffer,
    rows: Vec<u32>,
}

/// Each side's columns. A side with no rows has none.
pub fn row_group(
    file: &SharedFile,
    group: &RowGroupMetaData,
    leaves: &SchemaDescriptor,
    masks: &[&BooleanBuffer],
) -> Result<Vec<Vec<Column>>, Cause> {
    let mut copies: Vec<Vec<Column>> = masks.iter().map(|_| Vec::new()).collect();
    let wanted = masks.iter().filter(|mask| mask.has_true());
    let sides: Vec<_> =
        wanted.map(|mask| Side { mask, rows: mask.set_indices_u32().collect() }).collect();
    if sides.is_empty() {
        return Ok(copies);
    }
    let (file, rows) = (Arc::new(file.clone()), u32::try_from(group.num_rows())? as usize);
    for (chunk, leaf) in group.columns().iter().zip(leaves.columns()) {
        let source = || SerializedPageReader::new(file.clone(), chunk, rows, None);
        let columns = match pages::copy(source()?, chunk.compression(), leaf, &sides)? {
            Some(columns) => columns,
            None => values::copy(Box::new(source()?), chunk, leaf, &sides)?,
        };
        let wanted = copies.iter_mut().zip(masks).filter(|(_, mask)| mask.has_true());
        wanted.zip(columns).for_each(|((copy, _), column)| copy.push(column));
    }
    Ok(copies)
}
