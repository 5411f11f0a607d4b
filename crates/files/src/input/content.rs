//! What a file's header says, and whether those of several files agree.

use arrow_schema::{DataType, Field, Fields, Metadata, Schema};
use rowsplit::{CellFormat, cell_field};

use super::Charset;
use crate::csv::{Header, Syntax};
use crate::error::Cause;
use crate::json::Keys;
use crate::{DecimalMark, Format, InputOptions, parquet};

#[derive(Clone)]
pub enum Content {
    Csv {
        header: Header,
        charset: Charset,
    },
    Json {
        keys: Keys,
        charset: Charset,
    },
    /// The template is `None` if the files' columns are stored in different ways.
    Parquet {
        schema: Schema,
        template: Option<parquet::Template>,
        codec: parquet::Codec,
    },
    Arrow {
        schema: Schema,
    },
}

impl Content {
    /// Of a text with no record, if it needs none to say what its columns are.
    pub(super) fn of_empty(format: Format, options: &InputOptions) -> Result<Self, Cause> {
        let charset = Charset::default();
        if format == Format::JsonLines {
            return Ok(Self::Json { keys: Keys::named(&options.columns), charset });
        }
        if options.has_header || options.columns.is_empty() {
            return Err("it is empty, so it has no header to name its columns".into());
        }
        let syntax = Syntax::standard(options.delimiter_of(format).unwrap_or(b','));
        Ok(Self::Csv { header: Header::absent(syntax, options.columns.clone()), charset })
    }

    pub(super) fn fields(&self, options: &InputOptions) -> Fields {
        let cells =
            |names: &[String], format| names.iter().map(|it| cell_field(it, format)).collect();
        match self {
            Self::Csv { header, .. } => {
                let format = match (options.decimal_mark, header.syntax.delimiter) {
                    (Some(DecimalMark::Point), _) => CellFormat::CsvDecimalPoint,
                    (Some(DecimalMark::Comma), _) => CellFormat::CsvDecimalComma,
                    // Spreadsheets use it where the comma is the decimal mark.
                    (None, b';') => CellFormat::CsvEitherMark,
                    (None, _) => CellFormat::Csv,
                };
                cells(&header.names, format)
            }
            Self::Json { keys, .. } => cells(keys.names(), CellFormat::Json),
            Self::Parquet { schema, .. } | Self::Arrow { schema } => schema.fields().clone(),
        }
    }

    pub(super) fn metadata(&self) -> Metadata {
        match self {
            Self::Parquet { schema, .. } | Self::Arrow { schema } => schema.metadata().clone(),
            _ => Metadata::default(),
        }
    }

    pub(super) fn header_lines(&self) -> Option<u64> {
        match self {
            Self::Csv { header, .. } => Some(header.lines as u64),
            Self::Json { .. } => Some(0),
            _ => None,
        }
    }

    pub(super) fn title_lines(&self) -> u64 {
        match self {
            Self::Csv { header, .. } => header.skipped_lines as u64,
            _ => 0,
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Csv { .. } | Self::Json { .. })
    }

    /// Takes in one more file. `first` is the name of the file that it is compared with.
    pub(super) fn merge(&mut self, other: Self, first: &str) -> Result<(), Cause> {
        match (self, other) {
            (Self::Csv { header, .. }, Self::Csv { header: other, .. }) => {
                same_names(header.names.iter(), other.names.iter(), first)?;
                let [ours, theirs] = [header.syntax, other.syntax].map(|it| {
                    format!("{}{}", char::from(it.delimiter), if it.is_padded { " " } else { "" })
                });
                if ours != theirs {
                    let problem = format!("its cells are parted by {theirs:?}, but by {ours:?} in");
                    return Err(format!("{problem} {first}").into());
                }
            }
            (Self::Json { keys, .. }, Self::Json { keys: other, .. }) => {
                other.names().iter().for_each(|name| _ = keys.add(name, 0));
            }
            (
                Self::Parquet { schema, template, .. },
                Self::Parquet { schema: other, template: others, .. },
            ) => {
                merge_schemas(schema, &other, first)?;
                *template =
                    template.take().zip(others).and_then(|(ours, theirs)| ours.merge(&theirs));
            }
            (Self::Arrow { schema }, Self::Arrow { schema: other }) => {
                merge_schemas(schema, &other, first)?;
            }
            _ => return Err(format!("its format is not that of {first}").into()),
        }
        Ok(())
    }
}

fn same_names<'a>(
    mut ours: impl Iterator<Item = &'a String>,
    mut theirs: impl Iterator<Item = &'a String>,
    first: &str,
) -> Result<(), String> {
    for number in 1.. {
        let problem = match (ours.next(), theirs.next()) {
            (None, None) => break,
            (ours, theirs) if ours == theirs => continue,
            (Some(ours), None) => format!("it lacks column {number}, which is `{ours}`"),
            (None, Some(theirs)) => format!("its column {number}, `{theirs}`, is not"),
            (Some(ours), Some(theirs)) => {
                format!("its column {number} is `{theirs}`, but `{ours}`")
            }
        };
        return Err(format!("{problem} in {first}"));
    }
    Ok(())
}

fn merge_schemas(schema: &mut Schema, other: &Schema, first: &str) -> Result<(), String> {
    let [ours, theirs] = [&*schema, other].map(|it| it.fields().iter().map(|field| field.name()));
    same_names(ours, theirs, first)?;
    let merge = |(ours, theirs): (&Field, &Field)| {
        let (name, [our_type, their_type]) = (ours.name(), [ours, theirs].map(Field::data_type));

        match is_alike(our_type, their_type) {
            true => Ok(ours.clone().with_nullable(ours.is_nullable() || theirs.is_nullable())),
            false => Err(format!("its column `{name}` is {their_type}, but {our_type} in {first}")),
        }
    };
    let pairs =
        schema.fields().iter().zip(other.fields()).map(|(ours, theirs)| (&**ours, &**theirs));
    schema.fields = pairs.map(merge).collect::<Result<Vec<_>, _>>()?.into();
    Ok(())
}

/// Writers differ in how they lay out text, and in what they call a list's member.
fn is_alike(one: &DataType, other: &DataType) -> bool {
    match (one, other) {
        (DataType::List(one), DataType::List(other)) => {
            is_alike(one.data_type(), other.data_type())
        }
        _ => one == other || one.is_string() && other.is_string(),
    }
}
