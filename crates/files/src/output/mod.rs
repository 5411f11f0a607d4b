//! Outputs. Any thread encodes a chunk's rows, and the pieces are then written in order.

mod target;
mod unfinished;
mod writer;

use std::collections::HashSet;
use std::path::Path;

use arrow_array::{ArrayRef, RecordBatch};
use arrow_schema::SchemaRef;
pub use target::Target;
pub use unfinished::Unfinished;
pub use writer::{Piece, Writer};

use crate::chunk::{batch_of, exact_cast};
use crate::csv::{self, Syntax};
use crate::error::{Cause, Locate};
use crate::format::Compression;
use crate::input::{Charset, Content, Pace};
use crate::{Error, Format, Inputs, Result, Run, ipc, json, parquet};

/// The most rows of a row group that are decoded at once.
const DECODED_ROWS: usize = 256 << 10;

/// An output that is not yet open.
pub struct Output {
    pub target: Target,
    pub format: Format,
    compression: Option<Compression>,
}

pub struct Encoder {
    name: String,
    schema: SchemaRef,
    method: Method,
    charset: Charset,
    compression: Option<Compression>,
}

enum Method {
    Csv(Syntax),
    Json,
    Parquet(parquet::BatchEncoder),
    Arrow(Format),
}

impl Output {
    /// Its format is `chosen`, or else by the path's extension, or else `default`.
    pub fn new(
        target: Target,
        path: &Path,
        chosen: Option<Format>,
        default: Format,
    ) -> Result<Self> {
        const FOREIGN: [&str; 9] = ["xlsx", "xls", "ods", "zip", "bz2", "xz", "orc", "avro", "xml"];
        let extension = path.extension().unwrap_or_default();
        if chosen.is_none() && FOREIGN.iter().any(|it| extension.eq_ignore_ascii_case(it)) {
            let names: Vec<_> = Format::NAMES.iter().map(|(name, _)| *name).collect();
            let (name, names) = (target.name, names.join(", "));
            return Err(Error::Usage(format!(
                "{name}: the formats that can be written are {names}"
            )));
        }
        let format = chosen.or(Format::of_path(path)).unwrap_or(default);
        Ok(Self { target, format, compression: Compression::of_path(path) })
    }

    /// Whether it can take the inputs' records or pages as they are.
    pub fn can_copy(&self, inputs: &Inputs) -> bool {
        match (&inputs.content, self.format) {
            (Content::Csv { header, .. }, Format::Tsv) => header.syntax.delimiter == b'\t',
            (Content::Csv { .. }, Format::Csv) => inputs.format() == Format::Csv,
            (Content::Json { .. }, Format::JsonLines) => true,
            (Content::Parquet { template, .. }, Format::Parquet) => template.is_some(),
            _ => false,
        }
    }

    /// How to cut the inputs for these outputs. `decodes` says that one needs every column's values.
    pub fn pace(outputs: &[&Self], inputs: &Inputs, decodes: bool) -> Pace {
        let has_groups = outputs.iter().any(|it| !it.format.is_text() || it.compression.is_some());
        let options = inputs.options();
        let copies_pages = outputs.iter().any(|it| it.format == Format::Parquet) && !decodes;
        Pace {
            bytes: if has_groups { options.group_bytes } else { options.chunk_bytes },
            rows: if copies_pages { usize::MAX } else { DECODED_ROWS },
            is_eager: !has_groups || outputs.iter().any(|it| it.target.is_live()),
        }
    }

    /// Opens it for batches of this schema.
    pub fn encoding(
        self,
        schema: SchemaRef,
        inputs: &Inputs,
        run: &Run,
    ) -> Result<(Encoder, Writer)> {
        let mut names = HashSet::new();
        if let Some(field) = schema.fields().iter().find(|field| !names.insert(field.name()))
            && matches!(self.format, Format::JsonLines | Format::Parquet)
        {
            return Err(Error::Usage(format!(
                "{} cannot have two columns named `{}`; --columns renames those of a CSV",
                self.target.name,
                field.name()
            )));
        }
        let stream = self.target.open(&run.unfinished)?;
        let (name, compression) = (self.target.name.clone(), self.compression);
        let mut head = Vec::new();
        let (method, writer) = match self.format {
            Format::Csv | Format::Tsv => {
                let syntax =
                    Syntax::standard(if self.format == Format::Tsv { b'\t' } else { b',' });
                csv::write_names(
                    schema.fields().iter().map(|it| it.name().as_str()),
                    &syntax,
                    &mut head,
                );
                head.push(b'\n');
                (Method::Csv(syntax), Writer::text(self.target, stream, head, compression))
            }
            Format::JsonLines => {
                (Method::Json, Writer::text(self.target, stream, head, compression))
            }
            Format::Parquet => {
                let codec = match inputs.content {
                    Content::Parquet { codec, .. } => codec,
                    _ => parquet::Codec::SNAPPY,
                };
                let stream = writer::packed(stream, compression);
                let (file, encoder) = parquet::create(stream, &schema, codec).in_file(&name)?;
                (Method::Parquet(encoder), Writer::parquet(self.target, file))
            }
            Format::ArrowFile | Format::ArrowStream => {
                let stream = writer::packed(stream, compression);
                let file = ipc::Writer::new(stream, &schema, self.format);
                let file = file.map_err(|cause| self.target.failure(cause))?;
                (Method::Arrow(self.format), Writer::arrow(self.target, file))
            }
        };
        Ok((Encoder { name, schema, method, charset: Charset::default(), compression }, writer))
    }

    /// Opens it for what it [can copy](Self::can_copy). The encoder is for the columns in `extras`,
    /// which follow the inputs' own. `names` replaces a CSV's header.
    pub fn copying(
        self,
        extras: SchemaRef,
        names: Option<&[&str]>,
        inputs: &Inputs,
        run: &Run,
    ) -> Result<(Encoder, Writer)> {
        let stream = self.target.open(&run.unfinished)?;
        let (name, compression) = (self.target.name.clone(), self.compression);
        let (method, charset, mut head) = match &inputs.content {
            Content::Csv { header, charset } => {
                let extras = extras.fields().iter().map(|field| field.name().as_str());
                (Method::Csv(header.syntax), *charset, header.line(names, extras))
            }
            Content::Json { charset, .. } => (Method::Json, *charset, Vec::new()),
            Content::Parquet { template: Some(template), codec, schema } => {
                let stream = writer::packed(stream, compression);
                let (file, encoder) =
                    template.create(stream, schema, &extras, *codec).in_file(&name)?;
                let (method, charset) = (Method::Parquet(encoder), Charset::default());
                let encoder = Encoder { name, schema: extras, method, charset, compression };
                return Ok((encoder, Writer::parquet(self.target, file)));
            }
            _ => unreachable!("the output cannot copy these inputs"),
        };
        if charset.has_mark {
            head.splice(..0, "\u{feff}".bytes());
        }
        let writer = Writer::text(self.target, stream, charset.encode(head), compression);
        Ok((Encoder { name, schema: extras, method, charset, compression }, writer))
    }
}

impl Encoder {
    /// The columns as a batch of the schema that the output was opened with.
    pub fn batch(&self, columns: &[ArrayRef], rows: usize) -> Result<RecordBatch> {
        let fit = |(column, field): (&ArrayRef, &arrow_schema::FieldRef)| match column.data_type()
            == field.data_type()
        {
            true => Ok(column.clone()),
            false => exact_cast(column, field.data_type()),
        };
        let columns =
            columns.iter().zip(self.schema.fields()).map(fit).collect::<Result<_, Cause>>();
        columns.and_then(|columns| batch_of(self.schema.clone(), columns, rows)).in_file(&self.name)
    }

    pub fn encode(&self, columns: &[ArrayRef], rows: usize) -> Result<Piece> {
        if rows == 0 {
            return Ok(Piece::Nothing);
        }
        let batch = self.batch(columns, rows)?;
        match &self.method {
            Method::Csv(syntax) => self.text(csv::write_batch(&batch, *syntax)),
            Method::Json => self.text(json::write_batch(&batch)),
            Method::Parquet(encoder) => {
                encoder.encode(&batch).map(Piece::RowGroup).in_file(&self.name)
            }
            Method::Arrow(format) => {
                ipc::prepare(&batch, *format).map(Piece::Batch).in_file(&self.name)
            }
        }
    }

    /// Whole records, in UTF-8.
    pub fn text(&self, text: Result<Vec<u8>, Cause>) -> Result<Piece> {
        let bytes = self.charset.encode(text.in_file(&self.name)?);
        Ok(match self.compression {
            _ if bytes.is_empty() => Piece::Nothing,
            Some(compression) => Piece::Bytes(compression.pack(&bytes).in_file(&self.name)?),
            None => Piece::Bytes(bytes),
        })
    }
}
