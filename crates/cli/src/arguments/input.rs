//! How inputs are read.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use rowsplit_files::{DecimalMark, Format, InputOptions, Inputs};

use super::one_of;
use crate::failure::{Failure, Result};

const MARKS: &[(&str, DecimalMark)] =
    &[("point", DecimalMark::Point), ("comma", DecimalMark::Comma)];

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
pub struct InputArguments {
    /// The inputs' format [default: by extension, else by the first bytes]
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = one_of(Format::NAMES))]
    input_format: Option<Format>,
    /// What separates CSV cells [default: the header's comma, semicolon, tab or pipe]
    #[arg(short, long, value_name = "CHAR", value_parser = character)]
    delimiter: Option<u8>,
    /// What encloses a CSV cell, or `none`
    #[arg(long, value_name = "CHAR", default_value = "\"", value_parser = quote)]
    quote: std::option::Option<u8>,
    /// What precedes a quote inside a quoted cell [default: another quote]
    #[arg(long, value_name = "CHAR", value_parser = character)]
    escape: Option<u8>,
    /// The text's encoding, such as windows-1252 [default: UTF-8, or as a byte order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// A CSV cell that means null, such as NA; may be repeated [default: the empty cell]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    null: Vec<String>,
    /// Which mark starts a fraction, for numbers such as 1,234 that do not show it
    #[arg(long, value_name = "MARK", ignore_case = true, value_parser = one_of(MARKS))]
    decimal: Option<DecimalMark>,
    /// The lines above the CSV header [default: those that look like a title]
    #[arg(long, value_name = "N")]
    skip_lines: Option<usize>,
    /// The CSV has no header; its columns are column1, column2 and so on, or --columns
    #[arg(long)]
    no_header: bool,
    /// Names for the CSV's columns, in place of its header's; or more keys of JSON Lines
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    columns: Vec<String>,
    /// Refuse a longer CSV record or JSON line
    #[arg(long, value_name = "N", default_value_t = InputOptions::default().max_record_bytes)]
    max_record_bytes: usize,
}

impl InputArguments {
    /// Reads the inputs' headers. No path means standard input.
    pub fn open(&self, paths: &[PathBuf]) -> Result<Inputs> {
        if paths.is_empty() && io::stdin().is_terminal() {
            return Err(Failure::Usage("name an input file, or pipe one in".to_owned()));
        }
        let options = InputOptions {
            format: self.input_format,
            delimiter: self.delimiter,
            quote: self.quote,
            escape: self.escape,
            encoding: self.encoding.clone(),
            nulls: self.null.clone(),
            decimal_mark: self.decimal,
            skip_lines: self.skip_lines,
            has_header: !self.no_header,
            columns: self.columns.clone(),
            max_record_bytes: self.max_record_bytes,
            ..InputOptions::default()
        };
        Ok(Inputs::open(paths, &options)?)
    }
}

fn character(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"\\t" | b"tab" => Ok(b'\t'),
        [byte] if !b"\r\n".contains(byte) => Ok(*byte),
        _ => Err("it must be one ASCII character, or `tab`"),
    }
}

fn quote(text: &str) -> Result<Option<u8>, &'static str> {
    if ["", "none"].contains(&text) { Ok(None) } else { character(text).map(Some) }
}
