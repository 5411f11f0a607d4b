//! `CONDITION [INPUT...]`, and the other places that a condition can come from.

use std::ffi::OsString;
use std::path::PathBuf;

use rowsplit::Options;

use super::{OptionArguments, read_text};
use crate::failure::{Failure, Result};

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
    #[command(flatten)]
    options: OptionArguments,
}

/// What to compile, and the inputs to compile it against.
pub struct Request {
    pub condition: String,
    pub options: Options,
    pub paths: Vec<PathBuf>,
}

impl ConditionArguments {
    pub fn request(&self) -> Result<Request> {
        let mut words = self.condition.iter().map(PathBuf::from).chain(self.inputs.iter().cloned());
        let condition = match &self.file {
            Some(file) => read_text(file)?,
            None => condition_text(words.next())?,
        };
        Ok(Request { condition, options: self.options.options()?, paths: words.collect() })
    }
}

fn condition_text(word: Option<PathBuf>) -> Result<String> {
    let word = word.ok_or_else(|| {
        Failure::Usage(
            "give a condition, such as 'qty > 5', or a file that holds one with -f".into(),
        )
    })?;
    if word.extension().is_some() && word.is_file() {
        return Err(Failure::Usage(format!(
            "`{}` is a file; the condition comes first, or from a file with -f",
            word.display()
        )));
    }
    let text = word.into_os_string().into_string();
    text.map_err(|_| Failure::Usage("the condition is not UTF-8 text".to_owned()))
}
