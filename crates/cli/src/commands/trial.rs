//! Compiles a condition for a command that runs it on no row, and so needs no input.

use std::io::{self, BufRead, IsTerminal};
use std::sync::Arc;

use arrow_schema::{Schema, SchemaRef};
use rowsplit::{CellFormat, Error, Filter, cell_field};
use rowsplit_files::Inputs;

use crate::arguments::{InputArguments, Request};
use crate::failure::Result;

/// Each one costs another compilation.
const GUESSED_COLUMNS: usize = 1000;

pub struct Trial {
    pub filter: Filter,
    pub schema: SchemaRef,
    /// With none, each name in the condition was taken for a column of a CSV file.
    pub inputs: Option<Inputs>,
    /// The condition, if it came from a pipeline file.
    pub imported: Option<String>,
}

impl Trial {
    pub fn new(mut request: Request, input: &InputArguments) -> Result<Self> {
        if request.paths.is_empty()
            && (io::stdin().is_terminal() || io::stdin().lock().fill_buf()?.is_empty())
        {
            return Self::without_input(request);
        }
        let mut inputs = input.open(&request.paths)?;
        request.bind(inputs.schema())?;
        let filter = inputs.compile(&request.condition, &request.options)?;
        let imported = request.transform.and(Some(request.condition));
        Ok(Self { filter, schema: inputs.schema().clone(), inputs: Some(inputs), imported })
    }

    fn without_input(mut request: Request) -> Result<Self> {
        let declared = request.transform.as_ref().map_or_else(Schema::empty, |it| it.schema());
        request.bind(&declared)?;
        let Request { condition, options, .. } = &request;
        let mut names: Vec<_> = declared.fields().iter().map(|it| it.name().clone()).collect();
        names.extend(
            options.column_types.keys().filter(|it| declared.index_of(it).is_err()).cloned(),
        );
        loop {
            let fields: Vec<_> =
                names.iter().map(|name| cell_field(name, CellFormat::Csv)).collect();
            let schema = Arc::new(Schema::new(fields));
            let error = match Filter::with_options(condition, &schema, options) {
                Ok(filter) => {
                    let imported = request.transform.is_some().then(|| condition.clone());
                    return Ok(Self { filter, schema, inputs: None, imported });
                }
                Err(error) => error,
            };
            let missing = if let Error::Condition(it) = &error { it.missing_field() } else { None };
            match missing
                .filter(|name| names.len() < GUESSED_COLUMNS && names.iter().all(|it| it != name))
            {
                Some(name) => names.push(name.to_owned()),
                None => return Err(error.into()),
            }
        }
    }
}
