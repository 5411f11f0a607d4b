//! Gives the cells of text inputs the types that an output of another format needs.

use std::collections::HashMap;
use std::sync::Arc;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_buffer::BooleanBuffer;
use arrow_schema::{DataType, Field, FieldRef};
use rowsplit::{Conversion, Options};

use crate::chunk::Fault;
use crate::input::{Content, Kind};
use crate::{Format, Inputs, Result, Run};

/// The types of the inputs' columns of text, beyond those that are declared.
pub struct Types(HashMap<String, Kind>);

impl Types {
    /// Reads the inputs through, if one of these outputs needs that.
    pub fn find(
        inputs: &mut Inputs,
        outputs: &[Format],
        options: &Options,
        run: &Run,
    ) -> Result<Self> {
        let is_needed = match inputs.content {
            Content::Json { .. } => !outputs.is_empty(),
            Content::Csv { .. } => run.infer_types && outputs.iter().any(|it| !it.is_delimited()),
            _ => false,
        };
        Ok(Self(if is_needed { inputs.survey(options, run)? } else { HashMap::new() }))
    }

    /// The options with these types declared too, for the columns that have none.
    pub fn declared_in(&self, mut options: Options, inputs: &Inputs) -> Options {
        let is_json = matches!(inputs.content, Content::Json { .. });
        for (name, kind) in &self.0 {
            if let Some(type_name) =
                kind.type_name().or((is_json && *kind == Kind::Mixed).then_some("JSON"))
            {
                options.column_types.entry(name.clone()).or_insert_with(|| type_name.to_owned());
            }
        }
        options
    }
}

/// How one column of the inputs is written.
pub struct Converter {
    pub field: FieldRef,
    conversion: Option<Conversion>,
}

impl Converter {
    pub fn new(
        inputs: &Inputs,
        index: usize,
        output: Format,
        types: &Types,
        options: &Options,
    ) -> Result<Self> {
        let field = &inputs.schema().fields()[index];
        let is_own = index + inputs.partition_keys.len() < inputs.schema().fields().len();
        if is_own && !inputs.content.is_text() {
            return Ok(Self { field: field.clone(), conversion: None });
        }
        let is_json = is_own && matches!(inputs.content, Content::Json { .. });
        let kind = types.0.get(field.name()).copied().unwrap_or_default();
        let declared = options.column_types.get(field.name()).map(String::as_str);
        let type_name = match (is_json, output) {
            (_, Format::Csv | Format::Tsv) => is_json.then_some("String"),
            (true, Format::JsonLines) => None,
            (true, _) => {
                declared.or(kind.type_name()).or((kind != Kind::Mixed).then_some("String"))
            }
            (false, _) => declared.or(kind.type_name()),
        };
        let conversion =
            type_name.map(|name| rowsplit::read_as(field, name, options)).transpose()?;
        let text = Field::new(field.name(), DataType::Utf8View, true);
        let field = match &conversion {
            Some(conversion) => (**conversion.field()).clone(),
            None if is_json => text.with_metadata([
                ("ARROW:extension:name", "arrow.json"),
                ("ARROW:extension:metadata", ""),
            ]),
            None => text,
        };
        // More readers know plain text than know views of it.
        let is_plain = *field.data_type() == DataType::Utf8View && !output.is_text();
        let field = if is_plain { field.with_data_type(DataType::Utf8) } else { field };
        Ok(Self { field: Arc::new(field), conversion })
    }

    /// `cells` are those of the picked rows, or else of all. Text may come in any layout.
    pub fn convert(
        &self,
        cells: &ArrayRef,
        picks: Option<&BooleanBuffer>,
        faults: &mut Vec<Fault>,
    ) -> Result<ArrayRef> {
        let Some(conversion) = &self.conversion else { return Ok(cells.clone()) };
        let converted = conversion.convert(cells)?;
        if converted.failed().has_true() {
            let rows: Option<Vec<usize>> = picks.map(|picks| picks.set_indices().collect());
            faults.extend(converted.row_errors(0).map(|error| Fault {
                row: rows.as_ref().map_or(error.row as usize, |rows| rows[error.row as usize]),
                column: Some(self.field.name().clone()),
                message: error.description(),
            }));
        }
        Ok(converted.values().clone())
    }
}

/// Converts each column of a batch.
pub fn convert_all(
    converters: &[Converter],
    batch: &RecordBatch,
    picks: Option<&BooleanBuffer>,
    faults: &mut Vec<Fault>,
) -> Result<Vec<ArrayRef>> {
    let pairs = converters.iter().zip(batch.columns());
    pairs.map(|(converter, cells)| converter.convert(cells, picks, faults)).collect()
}
