//! Each row's outcome.

use std::fmt;
use std::sync::Arc;

use arrow_buffer::BooleanBuffer;
use rowsplit_runtime::{Call, Input, Outcomes};

use crate::RowError;
use crate::filter::Shared;

/// Three bitmaps with one bit a row. Each row is set in exactly one.
#[derive(Clone)]
pub struct Selection {
    /// The rows on which the condition is true.
    pub matched: BooleanBuffer,
    /// The rows on which it is false.
    pub unmatched: BooleanBuffer,
    /// The rows on which it threw. There are none unless errors are collected.
    pub errors: BooleanBuffer,
    pub(crate) call: Call,
    /// What an error's details are found from, kept only if there is an error.
    evidence: Option<(Arc<Shared>, Input)>,
    first_row: u64,
}

impl Selection {
    pub(crate) fn new(
        filter: Arc<Shared>,
        input: Input,
        call: Call,
        first_row: u64,
        outcomes: Outcomes,
    ) -> Self {
        let Outcomes { holds: matched, throws: errors } = outcomes;
        let has_errors = errors.has_true();
        let unmatched = if has_errors { !&(&matched | &errors) } else { !&matched };
        Self {
            matched,
            unmatched,
            errors,
            call,
            evidence: has_errors.then_some((filter, input)),
            first_row,
        }
    }

    /// Why each row in `errors` threw, in row order.
    pub fn row_errors(&self) -> impl Iterator<Item = RowError> {
        self.evidence.iter().flat_map(|(filter, input)| {
            self.errors.set_indices().map(|row| {
                let thrown = filter.program.thrown(0, input, row, &self.call);
                let mut error = RowError::new(
                    self.first_row.saturating_add(row as u64),
                    thrown,
                    &filter.source,
                );
                if filter.options.hide_values {
                    error.hide_values();
                }
                error
            })
        })
    }
}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [matched, unmatched, errors] =
            [&self.matched, &self.unmatched, &self.errors].map(BooleanBuffer::count_set_bits);
        write!(f, "Selection {{ {matched} matched, {unmatched} unmatched, {errors} errors }}")
    }
}
