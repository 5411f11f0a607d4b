//! `rowsplit edit`

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::parser::ValueSource;
use clap::{Args, Command};
use rowsplit::{Error, Filter};
use rowsplit_files::is_standard_stream;

use crate::arguments::{InputArguments, OptionArguments, read_text};
use crate::editor::{self, Ending, Subject};
use crate::failure::{Failure, Result, note};

const EXAMPLES: &str = "Examples:
  rowsplit edit orders.csv
  rowsplit edit 'qty > 5' orders.csv
  rowsplit edit --dialect expr orders.parquet

Esc leaves, and prints the finished `rowsplit filter` command.";

const SAMPLE_ROWS: usize = 50_000;
/// A wide table gets fewer rows.
const SAMPLE_CELLS: usize = 2_000_000;

/// Write a condition while its results on the input are shown
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "rowsplit edit [OPTIONS] [CONDITION] INPUT...")]
pub struct Arguments {
    /// The condition to start from, if any; then files or folders
    #[arg(value_name = "INPUT", required = true)]
    words: Vec<PathBuf>,
    /// Start from the condition in a file
    #[arg(short = 'f', long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// How many of the first rows to work on [default: 50000, or fewer of a wide table]
    #[arg(long, value_name = "N")]
    rows: Option<NonZeroUsize>,
    #[command(flatten)]
    options: OptionArguments,
    #[command(flatten)]
    input: InputArguments,
}

pub fn run(arguments: Arguments) -> Result {
    let (condition, paths) = match (&arguments.file, &arguments.words[..]) {
        (Some(file), paths) => (Some(read_text(file)?.trim().to_owned()), paths),
        (None, [first, paths @ ..]) if !paths.is_empty() && !first.exists() => {
            (Some(first.to_string_lossy().into_owned()), paths)
        }
        (None, paths) => (None, paths),
    };
    if !io::stderr().is_terminal() || env::var_os("TERM").is_some_and(|it| it == "dumb") {
        return Err(Failure::Usage(
            "the editor needs a terminal; `rowsplit check` tests a condition without one"
                .to_owned(),
        ));
    }
    let options = arguments.options.options()?;
    let inputs = arguments.input.open(paths)?;
    let schema = inputs.schema().clone();
    let rows = (SAMPLE_CELLS / schema.fields().len().max(1)).clamp(100, SAMPLE_ROWS);
    let sample = inputs.sample(arguments.rows.map_or(rows, NonZeroUsize::get), options.dialect)?;
    let subject = Arc::new(Subject { name: title(paths), schema, sample, options });

    let Ending::Done(condition) = editor::edit(condition, subject.clone())? else {
        std::process::exit(130);
    };
    writeln!(io::stdout(), "{}", filter_command(&condition, paths))?;
    let filter = Filter::with_options(&condition, &subject.schema, &subject.options)?;
    let throws = |batch| matches!(filter.select(batch), Err(Error::Row(_)));
    if subject.sample.malformed > 0 || subject.sample.batches.iter().any(throws) {
        note(
            "note: some rows are in error, and the first stops that command unless --errors FILE takes them",
        );
    }
    Ok(())
}

fn title(paths: &[PathBuf]) -> String {
    let name = |path: &Path| match is_standard_stream(path) {
        true => "standard input".to_owned(),
        false => path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned(),
    };
    match paths {
        [only] => name(only),
        _ => format!("{} and {} more", name(&paths[0]), paths.len() - 1),
    }
}

/// With every option of this command that `filter` has too.
fn filter_command(condition: &str, paths: &[PathBuf]) -> String {
    let command = Arguments::augment_args(Command::new("edit"));
    let given = command.clone().get_matches_from(env::args_os().skip(1));
    let mut words: Vec<OsString> = vec!["rowsplit".into(), "filter".into()];
    for argument in command.get_arguments() {
        let id = argument.get_id().as_str();
        let is_shared = !matches!(id, "file" | "rows")
            && given.value_source(id) == Some(ValueSource::CommandLine);
        let Some(long) = argument.get_long().filter(|_| is_shared) else { continue };
        for value in given.get_raw(id).into_iter().flatten() {
            let mut option = OsString::from(format!("--{long}"));
            let value = argument.get_action().takes_values().then(|| value.to_owned());
            match value {
                Some(value) if starts_with_dash(&value) => option.extend(["=".into(), value]),
                Some(value) => words.push(std::mem::replace(&mut option, value)),
                None => {}
            }
            words.push(option);
        }
    }
    let positional: Vec<OsString> =
        [condition.into()].into_iter().chain(paths.iter().map(Into::into)).collect();
    words
        .extend(positional.iter().any(|it| starts_with_dash(it) && it != "-").then(|| "--".into()));
    words.into_iter().chain(positional).map(|word| quoted(&word)).collect::<Vec<_>>().join(" ")
}

fn starts_with_dash(word: &OsString) -> bool {
    word.as_encoded_bytes().starts_with(b"-")
}

/// One word of `sh`. What a terminal would obey, or is no text, is spelled out for `printf`.
fn quoted(word: &OsString) -> String {
    let is_safe = |it: char| it.is_alphanumeric() || "-_./:,+@=".contains(it);
    let spelled = |bytes: &[u8]| -> String {
        bytes.iter().map(|byte| format!("'\"$(printf '\\{byte:03o}')\"'")).collect()
    };
    match word.to_str() {
        Some(plain)
            if !plain.is_empty() && !plain.starts_with('=') && plain.chars().all(is_safe) =>
        {
            return plain.to_owned();
        }
        _ => {}
    }
    let mut text = "'".to_owned();
    for chunk in word.as_encoded_bytes().utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\'' => text += r"'\''",
                '\n' => text.push(character),
                _ if character.is_control() => text += &spelled(character.to_string().as_bytes()),
                _ => text.push(character),
            }
        }
        text += &spelled(chunk.invalid());
    }
    text + "'"
}
