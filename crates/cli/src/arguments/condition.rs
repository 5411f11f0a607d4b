//! `CONDITION [INPUT...]`, and the other places that a condition can come from.

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use arrow_schema::Schema;
use rowsplit::Options;
use rowsplit_import::{MAX_FILE_BYTES, Transform};

use super::{OptionArguments, read_text};
use crate::failure::{Failure, Result, note};

#[derive(clap::Args)]
#[command(next_help_heading = "Condition")]
pub struct ConditionArguments {
    /// Such as 'qty != null && qty > 5'
    #[arg(help_heading = None::<&str>)]
    condition: Option<OsString>,
    /// Files or folders [default: standard input]
    #[arg(value_name = "INPUT", help_heading = None::<&str>)]
    inputs: Vec<PathBuf>,
    /// Read the condition from a file, in place of CONDITION
    #[arg(short = 'f', long = "file", value_name = "FILE")]
    file: Option<PathBuf>,
    /// Take the condition, its defaults and its column types from a Hop .hpl, a Kettle .ktr or a
    /// Talend .item file, in place of CONDITION
    #[arg(long, value_name = "PIPELINE", conflicts_with_all = ["file", "dialect"])]
    from: Option<PathBuf>,
    /// Which filter of --from, if it has several
    #[arg(long, value_name = "NAME", requires = "from")]
    transform: Option<String>,
    #[command(flatten)]
    options: OptionArguments,
}

/// What to compile, and the inputs to compile it against.
pub struct Request {
    pub condition: String,
    pub options: Options,
    pub paths: Vec<PathBuf>,
    /// With `--from`, the condition is empty until [`Request::bind`].
    pub transform: Option<Transform>,
}

impl Request {
    /// Completes an imported filter, which depends on the input's columns.
    pub fn bind(&mut self, schema: &Schema) -> Result {
        let Some(transform) = &self.transform else { return Ok(()) };
        let bound = transform.bind(schema, self.options.clone());
        let bound = bound.map_err(|error| Failure::Usage(error.to_string()))?;
        bound.warnings.iter().for_each(|warning| note(format!("warning: {warning}")));
        (self.condition, self.options) = (bound.condition, bound.options);
        Ok(())
    }
}

impl ConditionArguments {
    pub fn request(&self) -> Result<Request> {
        let mut words = self.condition.iter().map(PathBuf::from).chain(self.inputs.iter().cloned());
        let mut options = self.options.options()?;
        let transform =
            self.from.as_deref().map(|it| import(it, self.transform.as_deref())).transpose()?;
        let condition = match (&self.file, &transform) {
            (Some(file), _) => read_text(file)?,
            (_, Some(transform)) => {
                options.dialect = transform.dialect();
                String::new()
            }
            _ => condition_text(words.next())?,
        };
        Ok(Request { condition, options, paths: words.collect(), transform })
    }
}

fn import(path: &Path, name: Option<&str>) -> Result<Transform> {
    let failure =
        |cause: &dyn std::fmt::Display| Failure::Usage(format!("{}: {cause}", path.display()));
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|it| it.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map_err(|error| failure(&error))?;
    Transform::read(&bytes, name).map_err(|error| failure(&error))
}

fn condition_text(word: Option<PathBuf>) -> Result<String> {
    let word = word.ok_or_else(|| {
        Failure::Usage(
            "give a condition, such as 'qty > 5', or a file that holds one with -f".into(),
        )
    })?;
    if word.extension().is_some() && word.is_file() {
        return Err(Failure::Usage(format!(
            "`{}` is a file; the condition comes first, or from a file with -f or --from",
            word.display()
        )));
    }
    let text = word.into_os_string().into_string();
    text.map_err(|_| Failure::Usage("the condition is not UTF-8 text".to_owned()))
}
