//! Sends each row of a batch to its side, reading every column from memory once.

mod columns;
mod compact;
mod gather;
mod picks;
#[cfg(test)]
mod tests;

use arrow_array::{RecordBatch, RecordBatchOptions};
use arrow_buffer::BooleanBuffer;
use arrow_schema::ArrowError;

pub use compact::compact;

use picks::Picks;

/// One batch for each of `sides`, with the rows whose bit is set there, in their order.
///
/// Views and dictionaries share their values with `batch`: see [`compact`].
pub fn partition(
    batch: &RecordBatch,
    sides: &[&BooleanBuffer],
) -> Result<Vec<RecordBatch>, ArrowError> {
    let rows = batch.num_rows();
    if let Some(side) = sides.iter().find(|side| side.len() != rows) {
        let message = format!("a bitmap of {} rows for a batch of {rows}", side.len());
        return Err(ArrowError::InvalidArgumentError(message));
    }
    let counts: Vec<usize> = sides.iter().map(|side| side.count_set_bits()).collect();
    let picks: Vec<Picks> = (sides.iter().zip(&counts))
        .filter(|(_, count)| (1..rows).contains(count))
        .map(|(side, &count)| Picks::new(side, count))
        .collect();

    let mut gathered: Vec<_> =
        picks.iter().map(|_| Vec::with_capacity(batch.num_columns())).collect();
    if !picks.is_empty() {
        for column in batch.columns() {
            for (side, part) in gathered.iter_mut().zip(columns::partition(column, &picks)?) {
                side.push(part);
            }
        }
    }

    let mut gathered = gathered.into_iter();
    let side = |count| match count {
        _ if count == rows => Ok(batch.clone()),
        0 => Ok(RecordBatch::new_empty(batch.schema())),
        _ => RecordBatch::try_new_with_options(
            batch.schema(),
            gathered.next().unwrap_or_default(),
            &RecordBatchOptions::new().with_row_count(Some(count)),
        ),
    };
    counts.into_iter().map(side).collect()
}
