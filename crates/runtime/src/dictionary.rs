//! Tests a dictionary once for each value, and keeps the outcomes for batches that share it.

use std::sync::{Mutex, PoisonError};

use arrow_array::Array;
use arrow_buffer::bit_iterator::BitIndexIterator;
use arrow_buffer::{BooleanBuffer, ToByteSlice};
use arrow_data::ArrayData;
use rowsplit_codegen::{Action, Logic, Outcome, Routine, Step, WORD_ROWS};
use rowsplit_frontend::ir::{FieldId, NodeId};
use rowsplit_javalib::Context;

use crate::RunError;
use crate::column::Column;
use crate::execute::{BlockMask, Destination, Execution, Subject};
use crate::kernels::Compiled;

const HOLDS: u8 = 1;
const THROWS: u8 = 2;
const KNOWN: u8 = 4;

/// The tables of the latest dictionaries, one for each test. A call takes those that it uses.
#[derive(Default)]
pub(crate) struct Tables(Mutex<Vec<Table>>);

/// The tables of one call, in the order of their tests' ids.
pub(crate) struct Lookups(Vec<Table>);

struct Table {
    test: NodeId,
    /// Held so that no other values can come to lie at the same addresses.
    values: ArrayData,
    /// One for each value, and a last one for the arbitrary key of a null row.
    outcomes: Vec<u8>,
    is_complete: bool,
    any_throws: bool,
    can_be_kept: bool,
}

impl Lookups {
    /// Knows the outcome of every value that the input's rows use.
    pub fn for_step(
        execution: &Execution,
        step: &Step,
        cx: &mut Context,
    ) -> Result<Self, RunError> {
        let mut lookups = Self(Vec::new());
        if execution.input.columns.iter().any(|column| column.keys.is_some()) {
            lookups.add(execution, step, cx)?;
        }
        Ok(lookups)
    }

    pub fn gather(
        &self,
        test: NodeId,
        column: &Column,
        first_row: usize,
        live: &[u64],
        outcome: &mut Outcome<BlockMask>,
    ) {
        let (Ok(position), Some(keys)) = (self.position(test), &column.keys) else { return };
        let table = &self.0[position];
        let Some(last) = table.outcomes.len().checked_sub(1) else { return };
        for (word, (&live, keys)) in live
            .iter()
            .zip(keys[first_row..].chunks(WORD_ROWS))
            .enumerate()
            .filter(|(_, it)| *it.0 != 0)
        {
            let mut outcomes = [0; WORD_ROWS];
            for (outcome, &key) in outcomes.iter_mut().zip(keys) {
                *outcome = table.outcomes[(key as u32 as usize).min(last)];
            }
            outcome.holds[word] = live & pack(&outcomes, HOLDS);
            if table.any_throws {
                outcome.throws[word] = live & pack(&outcomes, THROWS);
            }
        }
    }

    pub fn keep(self, compiled: &Compiled) {
        if self.0.is_empty() {
            return;
        }
        let mut kept = compiled.tables.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.retain(|table| self.position(table.test).is_err());
        kept.extend(self.0.into_iter().filter(|table| table.can_be_kept));
    }

    fn position(&self, test: NodeId) -> Result<usize, usize> {
        self.0.binary_search_by_key(&test, |table| table.test)
    }

    fn add(
        &mut self,
        execution: &Execution,
        step: &Step,
        cx: &mut Context,
    ) -> Result<(), RunError> {
        if let Logic::Leaf(Action::Routine(Routine::PerValue {
            field,
            test,
            id,
            reads_the_present,
        })) = step
            && let Err(position) = self.position(*id)
        {
            let values = execution.input.columns[field.index()].array.to_data();
            let mut table = execution.compiled.tables.take(*id, &values).unwrap_or_else(|| Table {
                test: *id,
                outcomes: vec![0; values.len() + 1],
                values,
                is_complete: false,
                any_throws: false,
                can_be_kept: !reads_the_present,
            });
            table.fill(execution, *field, test, cx)?;
            self.0.insert(position, table);
        }
        step.children().iter().try_for_each(|child| self.add(execution, child, cx))
    }
}

impl Tables {
    fn take(&self, test: NodeId, values: &ArrayData) -> Option<Table> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let position =
            tables.iter().position(|table| table.test == test && table.values.ptr_eq(values))?;
        Some(tables.swap_remove(position))
    }
}

impl Table {
    fn fill(
        &mut self,
        execution: &Execution,
        field: FieldId,
        test: &Step,
        cx: &mut Context,
    ) -> Result<(), RunError> {
        let (column, count) = (&execution.input.columns[field.index()], self.values.len());
        let Some(keys) = column.keys.as_ref().filter(|_| !self.is_complete) else { return Ok(()) };
        let mut wanted = vec![0u64; count.div_ceil(WORD_ROWS)];
        if count <= keys.len() {
            wanted.fill(!0);
            self.is_complete = true;
        } else {
            for key in keys
                .iter()
                .map(|&key| key as u32 as usize)
                .filter(|&key| key < count && self.outcomes[key] == 0)
            {
                wanted[key / WORD_ROWS] |= 1 << (key % WORD_ROWS);
            }
        }
        if let Some(nulls) = column.array.logical_nulls() {
            wanted
                .iter_mut()
                .zip(BooleanBuffer::bit_chunks(nulls.inner()).iter_padded())
                .for_each(|(word, valid)| *word &= valid);
        }
        let subject = Subject { live: Some(&wanted), values_of: Some(field) };
        let outcome = execution.run(test, subject, Destination::default(), cx)?;
        for (words, flag) in [(&wanted, KNOWN), (&outcome.holds, HOLDS), (&outcome.throws, THROWS)]
        {
            BitIndexIterator::new(words.to_byte_slice(), 0, count)
                .for_each(|key| self.outcomes[key] |= flag);
        }
        self.any_throws |= outcome.throws.iter().any(|word| *word != 0);
        Ok(())
    }
}

/// One bit for each byte: whether it has the flag.
fn pack(outcomes: &[u8; WORD_ROWS], flag: u8) -> u64 {
    let eights = outcomes.as_chunks::<8>().0.iter().zip((0..).step_by(8));
    eights.fold(0, |word, (eight, shift)| {
        let flags = u64::from_le_bytes(*eight) >> flag.trailing_zeros() & 0x0101_0101_0101_0101;
        // The product has the low bit of each byte in its top byte.
        word | flags.wrapping_mul(0x0102_0408_1020_4080) >> 56 << shift
    })
}
