//! Why a row does not match.

use arrow_array::builder::StringBuilder;
use arrow_array::{RecordBatch, StringArray};
use arrow_schema::ArrowError;
use rowsplit_codegen::Output;
use rowsplit_runtime::Program;

use crate::{Diagnostic, Filter, Result, Selection};

impl Filter {
    /// For each unmatched row of a batch's selection, the parts of the condition that are false on
    /// it. A part that would throw is left out, and a row with no false part has null.
    pub fn reasons(&self, batch: &RecordBatch, selection: &Selection) -> Result<StringArray> {
        let (condition, rows) = (&self.shared.condition, &selection.unmatched);
        if rows.len() != batch.num_rows() {
            return Err(ArrowError::InvalidArgumentError(
                "the selection is another batch's".to_owned(),
            )
            .into());
        }
        let program = self.parts()?;
        let input = program.bind(batch)?;
        let mut failed: Vec<Vec<u64>> = Vec::with_capacity(condition.parts.len());
        for part in 0..condition.parts.len() {
            let outcomes = program.test(part, &input, Some(rows), &selection.call)?;
            failed.push(
                (&!&(&outcomes.holds | &outcomes.throws) & rows)
                    .bit_chunks()
                    .iter_padded()
                    .collect(),
            );
        }
        let mut reasons = StringBuilder::with_capacity(rows.count_set_bits(), 0);
        let mut reason = String::new();
        for row in rows.set_indices() {
            reason.clear();
            for (part, _) in condition
                .parts
                .iter()
                .zip(&failed)
                .filter(|(_, words)| words[row / 64] >> (row % 64) & 1 == 1)
            {
                reason.push_str(if reason.is_empty() { "" } else { condition.part_separator });
                reason.push_str(&part.failure);
            }
            if reasons.values_slice().len() + reason.len() > i32::MAX as usize {
                return Err(ArrowError::OffsetOverflowError(
                    reasons.values_slice().len() + reason.len(),
                )
                .into());
            }
            reasons.append_option((!reason.is_empty()).then_some(&reason));
        }
        Ok(reasons.finish())
    }

    fn parts(&self) -> Result<&Program> {
        let shared = &*self.shared;
        let compile = || {
            let outputs: Vec<_> =
                shared.condition.parts.iter().map(|part| Output::Test(part.test)).collect();
            let environment = shared.resolved.settings.environment.clone();
            Program::new(
                &shared.condition.graph,
                &outputs,
                environment,
                shared.resolved.target.clone(),
            )
            .map_err(|diagnostic| Diagnostic::new(shared.source.clone(), diagnostic))
        };
        Ok(shared.parts.get_or_init(compile).as_ref().map_err(Clone::clone)?)
    }
}
