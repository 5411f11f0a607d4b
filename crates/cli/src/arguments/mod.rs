//! The groups of arguments that commands share. A command flattens those that it needs.

mod condition;
mod input;
mod options;
mod run;

use std::fs;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
pub use condition::{ConditionArguments, Request};
pub use input::InputArguments;
pub use options::{DIALECTS, OptionArguments};
pub use run::{RunArguments, counted};

use crate::failure::{Failure, Result};

/// A small file that an argument names, in UTF-8 or as its byte order mark says.
pub fn read_text(path: &Path) -> Result<String> {
    let failure = |cause: String| Failure::Usage(format!("{}: {cause}", path.display()));
    let bytes = fs::read(path).map_err(|error| failure(error.to_string()))?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(failure("it is not UTF-8 text".to_owned())),
    }
}

/// Parses one of these names to its value.
pub fn one_of<T: Copy + Send + Sync>(
    choices: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| name)).try_map(|given| {
        let choice = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given));
        choice.map(|(_, value)| *value).ok_or("it is not one of the choices")
    })
}
