//! Gives a text file's column a type.

use std::fmt;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_buffer::BooleanBuffer;
use arrow_schema::{Field, FieldRef, Schema};
use rowsplit_frontend::project::Table;
use rowsplit_runtime::Call;

use crate::computed::{Computed, Run};
use crate::resolve::Resolved;
use crate::{Diagnostic, Options, Result, RowError, arrow_types};

/// Compiles the conversion of a column, such as a [`cell_field`](crate::cell_field), to one of
/// Hop's types. It reads each value as a condition does where that type is declared. Of the
/// options it takes the zone, the limits and whether errors hide values.
///
/// | Type | Arrow type |
/// |---|---|
/// | String, Internet Address; JSON | text; text with the extension `arrow.json` |
/// | Integer, Number, Boolean, Binary | Int64, Float64, Boolean, Binary |
/// | BigNumber | Decimal128(38, 18) |
/// | Date | Date32, so a time of day fails |
/// | Timestamp, or a Date whose pattern has a time | microseconds, in the run's zone |
/// | UUID | FixedSizeBinary(16), with the extension `arrow.uuid` |
///
/// ```
/// use std::sync::Arc;
///
/// use arrow_array::{ArrayRef, Int64Array, StringViewArray};
/// use rowsplit::{CellFormat, Options, cell_field, read_as};
///
/// let conversion = read_as(&cell_field("qty", CellFormat::Csv), "Integer", &Options::default())?;
/// let cells: ArrayRef = Arc::new(StringViewArray::from(vec!["7", "n/a"]));
/// let converted = conversion.convert(&cells)?;
/// assert_eq!(**converted.values(), Int64Array::from(vec![Some(7), None]));
/// assert_eq!(converted.row_errors(0).next().unwrap().message, "\"n/a\" is not a number");
/// # Ok::<(), rowsplit::Error>(())
/// ```
pub fn read_as(field: &Field, type_name: &str, options: &Options) -> Result<Conversion> {
    let schema = Schema::new([Arc::new(field.clone())]);
    let options = Options {
        column_types: [(field.name().clone(), type_name.to_owned())].into(),
        allowed_columns: None,
        ..options.clone()
    };
    let resolved = Resolved::new(&options, &schema)?;
    let stored_as = |path: &[String]| arrow_types::stored_at(schema.fields(), path);
    let source: Arc<str> = field.name().as_str().into();
    let formula = Table::new(&resolved.columns, &stored_as, &resolved.settings)
        .read(0)
        .map_err(|diagnostic| Diagnostic::new(source.clone(), diagnostic))?;
    let computed =
        Computed::new(field.name(), &formula, source, (&schema, field), (&options, &resolved))?;
    Ok(Conversion(Arc::new(computed)))
}

/// A compiled [`read_as`]. It is `Send + Sync`, and cheap to clone.
#[derive(Clone)]
pub struct Conversion(Arc<Computed>);

/// A converted column.
pub struct Converted {
    computed: Arc<Computed>,
    run: Run,
}

impl Conversion {
    /// The field of the converted column.
    pub fn field(&self) -> &FieldRef {
        &self.0.field
    }

    /// Converts every value. One that cannot be the type does not fail the call.
    pub fn convert(&self, cells: &ArrayRef) -> Result<Converted> {
        let batch = RecordBatch::try_from_iter([(self.field().name(), cells.clone())])?;
        let run = self.0.run(&batch, Call { now: 0, first_row: 0, cancelled: None })?;
        Ok(Converted { computed: self.0.clone(), run })
    }
}

impl Converted {
    /// One value for each row. That of a failed row is null.
    pub fn values(&self) -> &ArrayRef {
        &self.run.values
    }

    /// The rows whose value cannot be the type.
    pub fn failed(&self) -> &BooleanBuffer {
        &self.run.throws
    }

    /// Why each of those failed, in row order, for a column that starts at this row of its input.
    pub fn row_errors(&self, first_row: u64) -> impl Iterator<Item = RowError> {
        self.failed().set_indices().map(move |row| self.computed.error(&self.run, row, first_row))
    }
}

impl fmt::Debug for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Conversion").field(self.field()).finish()
    }
}

impl fmt::Debug for Converted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Converted")
            .field("values", self.values())
            .field("failed", self.failed())
            .finish()
    }
}
