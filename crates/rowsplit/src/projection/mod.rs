//! A compiled projection.

mod computation;
mod kept;

pub use computation::Computation;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use arrow_array::{ArrayRef, RecordBatch, RecordBatchOptions};
use arrow_buffer::BooleanBuffer;
use arrow_schema::{Field, FieldRef, Schema, SchemaRef};
use rowsplit_frontend::builtins::Varies;
use rowsplit_frontend::ir::Op;
use rowsplit_frontend::project::{Application, FreeScale, Table};
use rowsplit_frontend::{Severity, Span};
use rowsplit_runtime::Call;
use serde::{Deserialize, Serialize};

use self::kept::kept;
use crate::computed::Computed;
use crate::filter::INPUT_STRIDE;
use crate::options::clock;
use crate::resolve::Resolved;
use crate::split::with_messages;
use crate::{Cancel, Diagnostic, Error, OnError, Options, Result, arrow_types, partition};

/// Foundry's Project on condition: an expression, compiled once for each column that a predicate
/// picks. It is `Send + Sync`, and cheap to clone.
///
/// ```
/// use std::sync::Arc;
///
/// use arrow_array::{ArrayRef, Int32Array, RecordBatch, StringArray};
/// use rowsplit::Projection;
///
/// let distance: ArrayRef = Arc::new(StringArray::from(vec!["2000", "far"]));
/// let batch = RecordBatch::try_from_iter([("distance", distance)])?;
///
/// let projection =
///     Projection::compile("columnHasType(String)", "cast(column, Integer)", &batch.schema())?;
/// let projected = projection.project(&batch)?;
/// assert_eq!(**projected.batch.column(0), Int32Array::from(vec![Some(2000), None]));
/// assert_eq!(projected.failed_casts, [1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Projection {
    shared: Arc<Shared>,
    cancel: Option<Cancel>,
    /// The present, if it is pinned or fixed for one input.
    now: Option<i64>,
    /// Where the random numbers of [`project_at`](Self::project_at) start.
    numbered_from: u64,
}

/// Which of the input's columns follow the projected ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keep {
    /// The matched columns, but for those whose name a projected one has taken. Off by default.
    pub matched: bool,
    /// The columns that the predicate does not match. On by default.
    pub remaining: bool,
}

impl Default for Keep {
    fn default() -> Self {
        Self { matched: false, remaining: true }
    }
}

/// A projected batch. Each row of the input is in `batch` or in `errors`, in input order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Projected {
    /// The projected columns, then the kept ones, which share the input's buffers.
    pub batch: RecordBatch,
    /// The input's rows on which an expression threw; if errors are collected, with a last column
    /// `errorMessage`.
    pub errors: RecordBatch,
    /// One bit for each row of the input, set for those in `errors`.
    pub threw: BooleanBuffer,
    /// For each matched column, how many of the values in `batch` a cast made null.
    pub failed_casts: Vec<usize>,
}

struct Shared {
    input: Schema,
    schema: SchemaRef,
    /// One for each field of `schema`.
    sources: Vec<Source>,
    matched: Vec<String>,
    fields_used: Vec<Vec<String>>,
    warnings: Vec<Diagnostic>,
    options: Options,
    is_random: bool,
    rows_seen: AtomicU64,
}

enum Source {
    /// The input's column at this place.
    Input(usize),
    Computed(Box<Computed>),
}

impl Projection {
    /// Compiles a projection with the default options, keeping the columns that do not match.
    pub fn compile(predicate: &str, expression: &str, schema: &Schema) -> Result<Self> {
        Self::with_options(predicate, expression, schema, Keep::default(), &Options::default())
    }

    /// Compiles a projection. The options' dialect and reasons do not apply.
    pub fn with_options(
        predicate: &str,
        expression: &str,
        schema: &Schema,
        keep: Keep,
        options: &Options,
    ) -> Result<Self> {
        Self::new([predicate, expression], schema, keep, options, FreeScale::Fixed)
    }

    /// As [`with_options`](Self::with_options), for output to CSV or JSON. A BigDecimal whose scale
    /// may differ from row to row is then a JSON number with its own digits, and no Decimal128.
    pub fn for_text_file(
        predicate: &str,
        expression: &str,
        schema: &Schema,
        keep: Keep,
        options: &Options,
    ) -> Result<Self> {
        Self::new([predicate, expression], schema, keep, options, FreeScale::Written)
    }

    fn new(
        [predicate, expression]: [&str; 2],
        input: &Schema,
        keep: Keep,
        options: &Options,
        free: FreeScale,
    ) -> Result<Self> {
        let resolved = Resolved::new(options, input)?;
        let stored_as = |path: &[String]| arrow_types::stored_at(input.fields(), path);
        let table = Table::new(&resolved.columns, &stored_as, &resolved.settings);
        let matches = table.matches(predicate).map_err(Diagnostic::from)?;
        let application =
            Application::parse(expression, &resolved.settings).map_err(Diagnostic::from)?;
        let [predicate, source] =
            [&matches.source, &application.source].map(|it| Arc::<str>::from(it.as_str()));
        let in_expression = |diagnostic| Diagnostic::new(source.clone(), diagnostic);

        let mut warnings: Vec<_> =
            matches.warnings.into_iter().map(|it| Diagnostic::new(predicate.clone(), it)).collect();
        let (mut fields, mut sources) = (Vec::<FieldRef>::new(), Vec::new());
        let (mut fields_used, mut is_random) = (Vec::new(), false);
        for &index in &matches.columns {
            let projected = table.apply(&application, index, free).map_err(in_expression)?;
            for warning in projected
                .warnings
                .into_iter()
                .filter(|it| it.severity == Severity::Warning)
                .map(in_expression)
            {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            let from = input.field(index);
            let Some(formula) = projected.formula else {
                fields.push(from.clone().with_name(projected.name).into());
                sources.push(Source::Input(index));
                fields_used.push(vec![from.name().clone()]);
                continue;
            };
            fields_used.extend(formula.graph.fields().map(|(_, field)| field.path.clone()));
            is_random |= formula
                .graph
                .nodes()
                .any(|(_, it)| matches!(it.op, Op::Call(_)) && it.varies() == Varies::ByRow);
            let computed = Computed::new(
                &projected.name,
                &formula,
                source.clone(),
                (input, from),
                (options, &resolved),
            )?;
            fields.push(computed.field.clone());
            sources.push(Source::Computed(Box::new(computed)));
        }
        let mut seen = HashSet::new();
        fields_used.retain(|path| seen.insert(path.clone()));

        let kept = kept(input, &matches.columns, &fields, keep).map_err(|(message, help)| {
            in_expression(
                rowsplit_frontend::Diagnostic::new(Span::new(0, source.len()), message)
                    .with_help(help),
            )
        })?;
        fields.extend(kept.iter().map(|&index| input.fields()[index].clone()));
        sources.extend(kept.into_iter().map(Source::Input));
        let shared = Shared {
            input: input.clone(),
            // The input's own metadata, such as that of pandas, describes other columns.
            schema: Arc::new(Schema::new(fields)),
            sources,
            matched: matches
                .columns
                .iter()
                .map(|&index| input.field(index).name().clone())
                .collect(),
            fields_used,
            warnings,
            options: options.clone(),
            is_random,
            rows_seen: AtomicU64::new(0),
        };
        Ok(Self { shared: Arc::new(shared), cancel: None, now: resolved.now, numbered_from: 0 })
    }

    /// The same projection, whose calls stop within a few thousand rows once `cancel` is thrown.
    pub fn with_cancel(&self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self.clone() }
    }

    /// As [`Filter::for_one_input`](crate::Filter::for_one_input).
    pub fn for_one_input(&self) -> Self {
        let numbered_from = self.shared.rows_seen.fetch_add(INPUT_STRIDE, Ordering::Relaxed);
        Self { now: Some(self.now.unwrap_or_else(clock)), numbered_from, ..self.clone() }
    }

    /// Projects a batch, which is bound by field name and logical type.
    pub fn project(&self, batch: &RecordBatch) -> Result<Projected> {
        let rows = if self.is_random() { batch.num_rows() as u64 } else { 0 };
        let numbered_from = self.shared.rows_seen.fetch_add(rows, Ordering::Relaxed);
        self.run(batch, Computation::new(self, batch, 0, numbered_from)?)
    }

    /// As [`project`](Self::project), for a batch that starts at this row of a longer input.
    /// Errors then name rows of that input, and `Math.random()` does not depend on how it is cut.
    pub fn project_at(&self, batch: &RecordBatch, first_row: u64) -> Result<Projected> {
        self.run(batch, self.compute_at(batch, first_row)?)
    }

    /// The computed columns alone, for a caller that passes the others through by itself. The batch
    /// needs only the fields that they are made from. A row that throws does not fail the call.
    pub fn compute_at(&self, batch: &RecordBatch, first_row: u64) -> Result<Computation<'_>> {
        Computation::new(self, batch, first_row, self.numbered_from.wrapping_add(first_row))
    }

    /// The output's column at this place alone, for an engine that evaluates each on its own.
    /// The batch needs only the fields that it is made from. If errors are collected, a row that
    /// throws is null.
    ///
    /// # Panics
    /// If the output has no such column.
    pub fn project_column(&self, place: usize, batch: &RecordBatch) -> Result<ArrayRef> {
        let computed = match &self.shared.sources[place] {
            Source::Computed(computed) => computed,
            Source::Input(index) => {
                let field = self.shared.input.field(*index);
                return Ok(batch.column(find(batch.schema_ref(), field, *index)?).clone());
            }
        };
        let first_row = self.shared.rows_seen.fetch_add(batch.num_rows() as u64, Ordering::Relaxed);
        let run = computed.run(batch, self.call(first_row))?;
        let raised = run.throws.set_indices().next();
        let raised = raised.filter(|_| self.shared.options.on_error == OnError::Raise);
        let error = raised.map(|row| computed.error(&run, row, 0));
        error.map_or(Ok(run.values), |error| Err(Box::new(error).into()))
    }

    /// The schema of the output, for batches of the schema compiled against. A column that is
    /// passed through has the field that it has in each batch.
    pub fn schema(&self) -> &SchemaRef {
        &self.shared.schema
    }

    /// For each column of the output, the place of the input's column that it is, if it is not computed.
    pub fn origins(&self) -> Vec<Option<usize>> {
        let origin =
            |source: &Source| if let Source::Input(index) = source { Some(*index) } else { None };
        self.shared.sources.iter().map(origin).collect()
    }

    /// The names of the columns that the predicate picks. Their results are the output's first columns.
    pub fn matched_columns(&self) -> &[String] {
        &self.shared.matched
    }

    /// The columns that the expression reads: each one's name, then those of struct children.
    pub fn fields_used(&self) -> &[Vec<String>] {
        &self.shared.fields_used
    }

    /// What can never do what it seems to, such as a predicate that matches no column.
    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.shared.warnings.clone()
    }

    /// Whether the expression calls `Math.random()`.
    pub fn is_random(&self) -> bool {
        self.shared.is_random
    }

    /// The options that it was compiled with.
    pub fn options(&self) -> &Options {
        &self.shared.options
    }

    fn call(&self, first_row: u64) -> Call {
        let cancelled = self.cancel.as_ref().map(|it| it.0.clone());
        Call { now: self.now.unwrap_or_else(clock), first_row, cancelled }
    }

    fn run(&self, batch: &RecordBatch, computation: Computation) -> Result<Projected> {
        let (shared, threw) = (&*self.shared, computation.threw().clone());
        let (mut fields, mut columns, mut computed) =
            (Vec::new(), Vec::new(), computation.columns());
        for (source, field) in shared.sources.iter().zip(shared.schema.fields()) {
            let Source::Input(index) = *source else {
                fields.push(field.clone());
                columns.extend(computed.next().cloned());
                continue;
            };
            let index = find(batch.schema_ref(), shared.input.field(index), index)?;
            let found = &batch.schema_ref().fields()[index];
            fields.push(match found.name() == field.name() {
                true => found.clone(),
                false => Field::clone(found).with_name(field.name()).into(),
            });
            columns.push(batch.column(index).clone());
        }
        let rows = RecordBatchOptions::new().with_row_count(Some(batch.num_rows()));
        let mut output =
            RecordBatch::try_new_with_options(Arc::new(Schema::new(fields)), columns, &rows)?;
        let mut row_errors = computation.row_errors();
        let errors = match shared.options.on_error {
            OnError::Raise => {
                row_errors.next().map_or_else(|| Ok(batch.slice(0, 0)), |it| Err(Box::new(it)))?
            }
            OnError::Collect => {
                let messages = row_errors.map(|it| Some(it.description())).collect();
                with_messages(partition(batch, &[&threw])?.remove(0), messages, &shared.options)?
            }
        };
        if errors.num_rows() > 0 {
            output = partition(&output, &[&!&threw])?.remove(0);
        }
        Ok(Projected {
            batch: output,
            errors,
            failed_casts: computation.failed_casts(&threw)?,
            threw,
        })
    }
}

impl fmt::Debug for Projection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Projection").field(&self.shared.matched).finish()
    }
}

/// The batch's column of this name, which is most often at the place that it had.
fn find(batch: &Schema, field: &Field, place: usize) -> Result<usize> {
    match batch.fields().get(place) {
        Some(found) if found.name() == field.name() => Ok(place),
        _ => batch
            .index_of(field.name())
            .map_err(|_| Error::Schema(format!("the batch has no field `{}`", field.name()))),
    }
}
