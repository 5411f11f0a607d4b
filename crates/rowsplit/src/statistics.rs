//! Ruling out rows that have not been read, by their columns' statistics.

use arrow_array::{ArrayRef, RecordBatch};
use rowsplit_runtime::Bounds;

use crate::Filter;

/// What is known of one column in a run of rows, such as a Parquet row group.
#[derive(Clone, Debug)]
pub struct ColumnRange {
    /// The name of a top-level column.
    pub column: String,
    /// Two values of the column's type: none is below the first, or above the second.
    pub bounds: ArrayRef,
    /// False only if no row is null.
    pub has_nulls: bool,
    /// False only if no row is NaN.
    pub has_nans: bool,
}

impl Filter {
    /// False only if no row within these ranges can match or throw.
    pub fn may_match(&self, ranges: &[ColumnRange]) -> bool {
        let bounds = |range: &ColumnRange| {
            let ends = RecordBatch::try_from_iter([(&range.column, range.bounds.clone())]).ok()?;
            Some(Bounds { ends, has_nulls: range.has_nulls, has_nans: range.has_nans })
        };
        self.shared.program.may_hold_or_throw(
            0,
            &ranges.iter().filter_map(bounds).collect::<Vec<_>>(),
            &self.call(0),
        )
    }
}
