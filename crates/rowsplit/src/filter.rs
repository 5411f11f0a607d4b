//! A compiled condition.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use arrow_array::RecordBatch;
use arrow_schema::Schema;
use rowsplit_codegen::{Output, Target};
use rowsplit_frontend::builtins::Varies;
use rowsplit_frontend::ir::Op;
use rowsplit_frontend::{Condition, Severity, doomed_constants};
use rowsplit_javalib::Context;
use rowsplit_runtime::{Call, Program};

use crate::options::clock;
use crate::resolve::Resolved;
use crate::{Cancel, Detail, Diagnostic, OnError, Options, Result, Selection, type_names};

/// A condition, compiled to machine code. It is `Send + Sync`, and cheap to clone.
///
/// A batch is bound by field name and logical type: its column order, layouts, nullability and
/// metadata may differ from the schema compiled against. Calls run on the caller's thread.
#[derive(Clone)]
pub struct Filter {
    pub(crate) shared: Arc<Shared>,
    cancel: Option<Cancel>,
    /// The present, if it is fixed for one input.
    now: Option<i64>,
    /// Where the random numbers of [`select_at`](Self::select_at) start.
    numbered_from: u64,
}

/// How far apart inputs start in the sequence of random numbers. Its multiples spread evenly.
pub(crate) const INPUT_STRIDE: u64 = 0x9E37_79B9_7F4A_7C15;

pub(crate) struct Shared {
    pub condition: Condition,
    pub source: Arc<str>,
    pub options: Options,
    pub resolved: Resolved,
    pub program: Program,
    /// The condition's parts, compiled when a reason is first asked for.
    pub parts: OnceLock<Result<Program, Diagnostic>>,
    varies: Varies,
    /// Numbers the rows of calls that do not, so that each gets other random numbers.
    rows_seen: AtomicU64,
}

/// A column that a condition reads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldUse {
    /// The column's name, then those of struct children.
    pub path: Vec<String>,
    /// The types that it is read as, by Hop's names. Only a text file's column can have several.
    pub types: Vec<String>,
}

impl Filter {
    /// Compiles a Java condition with the default options.
    pub fn compile(condition: &str, schema: &Schema) -> Result<Self> {
        Self::with_options(condition, schema, &Options::default())
    }

    /// Compiles a condition.
    pub fn with_options(condition: &str, schema: &Schema, options: &Options) -> Result<Self> {
        let resolved = Resolved::new(options, schema)?;
        let condition =
            rowsplit_frontend::compile(condition, &resolved.columns, &resolved.settings)
                .map_err(Diagnostic::from)?;
        let source: Arc<str> = condition.source.as_str().into();
        let environment = resolved.settings.environment.clone();
        let program = Program::new(
            &condition.graph,
            &[Output::Test(condition.root)],
            environment,
            resolved.target.clone(),
        )
        .map_err(|diagnostic| Diagnostic::new(source.clone(), diagnostic))?;
        program.prepare(schema)?;
        let calls = condition.graph.nodes().filter(|(_, node)| matches!(node.op, Op::Call(_)));
        let varies = calls.map(|(_, call)| call.varies()).max().unwrap_or(Varies::Never);
        let (options, parts, rows_seen) = (options.clone(), OnceLock::new(), AtomicU64::new(0));
        let shared =
            Shared { condition, source, options, resolved, program, parts, varies, rows_seen };
        Ok(Self { shared: Arc::new(shared), cancel: None, now: None, numbered_from: 0 })
    }

    /// The same filter, whose calls stop within a few thousand rows once `cancel` is thrown.
    pub fn with_cancel(&self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self.clone() }
    }

    /// The same filter, for one input that is cut into batches and given to
    /// [`select_at`](Self::select_at). They share one present, and draw other random numbers
    /// than the filter's other inputs.
    pub fn for_one_input(&self) -> Self {
        let numbered_from = self.shared.rows_seen.fetch_add(INPUT_STRIDE, Ordering::Relaxed);
        Self { now: Some(self.call(0).now), numbered_from, ..self.clone() }
    }

    /// Gives each row its outcome.
    pub fn select(&self, batch: &RecordBatch) -> Result<Selection> {
        let numbered_from = match self.is_random() {
            true => self.shared.rows_seen.fetch_add(batch.num_rows() as u64, Ordering::Relaxed),
            false => 0,
        };
        self.run(batch, 0, numbered_from)
    }

    /// As [`select`](Self::select), for a batch that starts at this row of a longer input.
    /// Errors then name rows of that input, and `Math.random()` does not depend on how it is cut.
    pub fn select_at(&self, batch: &RecordBatch, first_row: u64) -> Result<Selection> {
        self.run(batch, first_row, self.numbered_from.wrapping_add(first_row))
    }

    /// The columns that the condition reads, in the order in which it first names them.
    pub fn fields_used(&self) -> Vec<FieldUse> {
        let Condition { graph, readings, .. } = &self.shared.condition;
        let mut uses: Vec<FieldUse> = Vec::new();
        for (id, field) in graph.fields() {
            let read_as = readings.iter().filter(|reading| reading.field == id);
            let mut types: Vec<String> =
                read_as.map(|reading| type_names::name(reading.ty)).collect();
            if types.is_empty() {
                types.push(type_names::name(field.ty));
            }
            types.dedup();
            if uses.iter().all(|known| known.path != field.path) {
                uses.push(FieldUse { path: field.path.clone(), types });
            }
        }
        uses
    }

    /// The parts of the condition that can never do what they seem to.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let Shared { condition, source, resolved, .. } = &*self.shared;
        let cx = Context::new(resolved.settings.environment.clone(), 0);
        let doomed = doomed_constants(&condition.graph, condition.root, &cx).into_iter();
        let mut warnings = self.diagnostics(Severity::Warning);
        warnings.extend(doomed.map(|it| Diagnostic::new(source.clone(), it)));
        warnings
    }

    /// The nullable fields that the condition uses without a guard, so that a null throws.
    pub fn unguarded_fields(&self) -> Vec<Diagnostic> {
        self.diagnostics(Severity::Advice)
    }

    /// Whether the condition calls `Math.random()`.
    pub fn is_random(&self) -> bool {
        self.shared.varies == Varies::ByRow
    }

    /// The condition, with its variables expanded.
    pub fn condition(&self) -> &str {
        &self.shared.source
    }

    /// The options that it was compiled with.
    pub fn options(&self) -> &Options {
        &self.shared.options
    }

    /// Shows how the condition runs on batches with the layouts and nulls of this one, which may be
    /// empty. `target` is the triple of another machine, such as `aarch64-unknown-linux-gnu`.
    pub fn explain(
        &self,
        batch: &RecordBatch,
        detail: Detail,
        target: Option<&str>,
    ) -> Result<String> {
        let target =
            target.map_or(self.shared.resolved.target.clone(), |it| Target::Foreign(it.to_owned()));
        Ok(self.shared.program.explain(batch, &target, detail)?)
    }

    pub(crate) fn call(&self, first_row: u64) -> Call {
        let now = self
            .shared
            .resolved
            .now
            .or(self.now)
            .unwrap_or_else(|| if self.shared.varies == Varies::Never { 0 } else { clock() });
        Call { now, first_row, cancelled: self.cancel.as_ref().map(|it| it.0.clone()) }
    }

    fn run(&self, batch: &RecordBatch, first_row: u64, numbered_from: u64) -> Result<Selection> {
        let (program, call) = (&self.shared.program, self.call(numbered_from));
        let input = program.bind(batch)?;
        let outcomes = program.test(0, &input, None, &call)?;
        let selection = Selection::new(self.shared.clone(), input, call, first_row, outcomes);
        let raised =
            (self.shared.options.on_error == OnError::Raise).then(|| selection.row_errors().next());
        raised.flatten().map_or(Ok(selection), |error| Err(Box::new(error).into()))
    }

    fn diagnostics(&self, severity: Severity) -> Vec<Diagnostic> {
        let chosen = self.shared.condition.warnings.iter().filter(|it| it.severity == severity);
        chosen.map(|it| Diagnostic::new(self.shared.source.clone(), it.clone())).collect()
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Filter").field(&self.shared.source).finish()
    }
}
