//! Asks the oracle.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use rowsplit_javalib::Exception;
use serde::Deserialize;

use crate::Result;
use crate::table::Table;

#[derive(Deserialize)]
pub struct Case {
    pub expression: String,
    /// One for each row, if it compiles.
    pub javac: Option<Vec<Answer>>,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    Text(String),
    /// Of a text with half a surrogate pair, which Arrow cannot hold.
    HashCode(i64),
    /// The exception's class and its superclasses.
    Throws(Vec<String>),
}

pub fn evaluate(
    oracle: &Path,
    table: &Table,
    zone: &str,
    expressions: &[String],
) -> Result<Vec<Case>> {
    let table_file = tempfile::NamedTempFile::new()?;
    std::fs::write(&table_file, serde_json::to_vec(table)?)?;
    let mut input = tempfile::tempfile()?;
    input.write_all(expressions.join("\n").as_bytes())?;
    input.rewind()?;
    let mut command = Command::new(oracle);
    command.arg(table_file.path()).arg("--values").env("ZONE", zone);
    let output = command.stdin(input).stderr(Stdio::inherit()).output()?;
    if !output.status.success() {
        return Err("the oracle failed".into());
    }
    Ok(serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<serde_json::Result<_>>()?)
}

impl Answer {
    pub fn text(&self) -> Option<&str> {
        if let Answer::Text(text) = self { Some(text) } else { None }
    }

    /// Whether an exception of ours is this one, a superclass, or one of our limits. Which kind of
    /// index was out of bounds is not held against it, since Java does not specify that.
    pub fn allows(&self, name: &str) -> bool {
        let name = name.trim_start_matches("String").trim_start_matches("Array");
        name == Exception::Limit.name()
            || matches!(self, Answer::Throws(classes) if classes.iter().any(|it| it == name))
    }
}
