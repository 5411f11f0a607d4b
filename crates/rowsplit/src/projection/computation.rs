//! A projection's computed columns for one batch.

use arrow_array::{ArrayRef, RecordBatch};
use arrow_buffer::BooleanBuffer;

use super::{Projection, Source};
use crate::computed::{Computed, Run};
use crate::{Result, RowError};

/// Keeps the columns' random numbers apart.
const ROWS_BETWEEN_COLUMNS: u64 = 1 << 44;

/// What [`Projection::compute_at`] gives.
pub struct Computation<'a> {
    /// One for each matched column, unless its result is the column itself.
    runs: Vec<Option<(&'a Computed, Run)>>,
    threw: BooleanBuffer,
    first_row: u64,
}

impl<'a> Computation<'a> {
    pub(super) fn new(
        projection: &'a Projection,
        batch: &RecordBatch,
        first_row: u64,
        numbered_from: u64,
    ) -> Result<Self> {
        let (shared, mut call) = (&*projection.shared, projection.call(numbered_from));
        let (mut runs, mut threw) = (Vec::new(), BooleanBuffer::new_unset(batch.num_rows()));
        for source in &shared.sources[..shared.matched.len()] {
            runs.push(match source {
                Source::Input(_) => None,
                Source::Computed(computed) => {
                    let run = computed.run(batch, call.clone())?;
                    if run.throws.has_true() {
                        threw = &threw | &run.throws;
                    }
                    Some((&**computed, run))
                }
            });
            call.first_row = call.first_row.wrapping_add(ROWS_BETWEEN_COLUMNS);
        }
        Ok(Self { runs, threw, first_row })
    }

    /// The computed columns, in the output's order. Each has every row, and null where it threw.
    pub fn columns(&self) -> impl Iterator<Item = &ArrayRef> {
        self.runs.iter().flatten().map(|(_, run)| &run.values)
    }

    /// The rows on which any of them threw.
    pub fn threw(&self) -> &BooleanBuffer {
        &self.threw
    }

    /// For each of those rows, what the first column that failed threw.
    pub fn row_errors(&self) -> impl Iterator<Item = RowError> {
        self.threw.set_indices().filter_map(|row| {
            let (computed, run) =
                self.runs.iter().flatten().find(|(_, run)| run.throws.value(row))?;
            Some(computed.error(run, row, self.first_row))
        })
    }

    /// For each matched column, how many values a cast made null outside the `dropped` rows.
    ///
    /// # Panics
    /// If `dropped` has not one bit for each row.
    pub fn failed_casts(&self, dropped: &BooleanBuffer) -> Result<Vec<usize>> {
        let count = |run: &Option<(&Computed, Run)>| {
            run.as_ref().map_or(Ok(0), |(computed, run)| computed.failed_casts(run, dropped))
        };
        self.runs.iter().map(count).collect()
    }
}
