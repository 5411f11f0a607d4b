//! One column that generated code computes.

use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_buffer::BooleanBuffer;
use arrow_schema::{Field, FieldRef, Schema};
use rowsplit_codegen::Output;
use rowsplit_frontend::project::Formula;
use rowsplit_runtime::{Call, Input, Program, Values};

use crate::resolve::Resolved;
use crate::{Diagnostic, Options, Result, RowError, arrow_types};

const VALUE: usize = 0;
const HAS_OPERAND: usize = 1;

pub(crate) struct Computed {
    pub field: FieldRef,
    program: Program,
    source: Arc<str>,
    is_cast: bool,
    hides_values: bool,
}

/// The column for one batch.
pub(crate) struct Run {
    pub values: ArrayRef,
    pub throws: BooleanBuffer,
    input: Input,
    call: Call,
}

impl Computed {
    /// `from` is the matched column of `schema`.
    pub fn new(
        name: &str,
        formula: &Formula,
        source: Arc<str>,
        (schema, from): (&Schema, &Field),
        (options, resolved): (&Options, &Resolved),
    ) -> Result<Self> {
        let outputs: Vec<_> = [Output::Value(formula.root)]
            .into_iter()
            .chain(formula.has_operand.map(Output::Test))
            .collect();
        let environment = resolved.settings.environment.clone();
        let program = Program::new(&formula.graph, &outputs, environment, resolved.target.clone())
            .map_err(|diagnostic| Diagnostic::new(source.clone(), diagnostic))?;
        program.prepare(schema)?;
        let field = arrow_types::field(
            name,
            formula.column_type,
            from.data_type(),
            options.timezone.as_deref(),
        );
        let is_cast = formula.has_operand.is_some();
        Ok(Self {
            field: field.into(),
            program,
            source,
            is_cast,
            hides_values: options.hide_values,
        })
    }

    pub fn run(&self, batch: &RecordBatch, call: Call) -> Result<Run> {
        let input = self.program.bind(batch)?;
        let Values { array, throws } =
            self.program.values(VALUE, &input, self.field.data_type(), &call)?;
        Ok(Run { values: array, throws, input, call })
    }

    /// How many values a cast made null, leaving out the `dropped` rows.
    pub fn failed_casts(&self, run: &Run, dropped: &BooleanBuffer) -> Result<usize> {
        let Some(valid) = run.values.nulls().filter(|_| self.is_cast) else { return Ok(0) };
        let nulls = !&(valid.inner() | dropped);
        Ok(self
            .program
            .test(HAS_OPERAND, &run.input, Some(&nulls), &run.call)?
            .holds
            .count_set_bits())
    }

    /// Why a row of the batch threw. The batch starts at `first_row` of the whole input.
    pub fn error(&self, run: &Run, row: usize, first_row: u64) -> RowError {
        let thrown = self.program.thrown(VALUE, &run.input, row, &run.call);
        let mut error = RowError::new(first_row.saturating_add(row as u64), thrown, &self.source);
        if self.hides_values {
            error.hide_values();
        }
        error
    }
}
