//! The outcome of each row of a chunk, counting the rows that cannot be read as errors.

use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_buffer::BooleanBuffer;
use rowsplit::{Filter, Selection};

use super::{Counts, Outcome, failed};
use crate::Result;
use crate::chunk::{Chunk, Columns, Fault, Purpose, faulty_rows};

pub struct Verdict<'a> {
    filter: &'a Filter,
    /// The columns that the condition read.
    batch: RecordBatch,
    selection: Selection,
    errors: BooleanBuffer,
    /// In row order, and one for each row.
    pub faults: Vec<Fault>,
}

impl<'a> Verdict<'a> {
    /// At most `explained` of the rows that throw get a fault.
    pub fn reach(
        filter: &'a Filter,
        chunk: &Chunk,
        reads: &[usize],
        explained: usize,
    ) -> Result<Self> {
        let Columns { batch, mut faults } = chunk.read(reads, None, Purpose::Condition)?;
        let first_row = if filter.is_random() { (chunk.start)().row } else { 0 };
        let selection = filter.select_at(&batch, first_row)?;
        faults.extend(
            selection.row_errors().take(explained).map(|error| Fault::thrown(&error, first_row)),
        );
        let errors = selection.errors.clone();
        let mut verdict = Self { filter, batch, selection, errors, faults: Vec::new() };
        verdict.add_faults(faults);
        Ok(verdict)
    }

    /// A row keeps its first fault.
    pub fn add_faults(&mut self, faults: Vec<Fault>) {
        if faults.is_empty() {
            return;
        }
        self.errors = &self.errors | &faulty_rows(&faults, self.errors.len());
        let sound = !&self.errors;
        self.selection.matched = &self.selection.matched & &sound;
        self.selection.unmatched = &self.selection.unmatched & &sound;
        self.faults.extend(faults);
        self.faults.sort_by_key(|fault| fault.row);
        self.faults.dedup_by_key(|fault| fault.row);
    }

    pub fn rows(&self, outcome: Outcome) -> &BooleanBuffer {
        match outcome {
            Outcome::Matched => &self.selection.matched,
            Outcome::Unmatched => &self.selection.unmatched,
            Outcome::Error => &self.errors,
        }
    }

    /// For each row of that outcome, why it did not match.
    pub fn messages(&self, outcome: Outcome) -> Result<ArrayRef> {
        Ok(match outcome {
            Outcome::Error => failed::messages(&self.faults),
            _ => Arc::new(self.filter.reasons(&self.batch, &self.selection)?),
        })
    }

    pub fn counts(&self, chunk: &Chunk) -> Counts {
        let count = |outcome| self.rows(outcome).count_set_bits() as u64;
        Counts {
            matched: count(Outcome::Matched),
            unmatched: count(Outcome::Unmatched),
            errors: count(Outcome::Error),
            skipped_lines: 0,
            first_error: self.faults.first().map(|fault| chunk.describe(fault)),
        }
    }
}
