//! The inputs of a run, as one table.

mod content;
mod feed;
mod listing;
mod reader;
mod shared_file;
mod source;
mod survey;
mod text;

use std::path::PathBuf;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{Schema, SchemaRef};
pub(crate) use content::Content;
pub(crate) use feed::{Pump, Pumped};
pub(crate) use reader::{Next, Pace, Parse, Reader, Unparsed};
use rowsplit::{CellFormat, Dialect, Filter, OnError, Options, cell_field};
pub(crate) use shared_file::SharedFile;
use source::Source;
pub(crate) use survey::Kind;
pub(crate) use text::Charset;

use crate::chunk::{Chunk, Position, Purpose, faulty_rows};
use crate::error::{Cause, Locate, guarded};
use crate::json::Keys;
use crate::{Error, Format, InputOptions, Result, is_standard_stream};

/// Files whose headers have been read, and agree.
pub struct Inputs {
    /// Those that have something in them.
    files: Vec<InputFile>,
    pub(crate) paths: Vec<PathBuf>,
    options: InputOptions,
    format: Format,
    pub(crate) content: Content,
    /// The names of the columns that folders give.
    pub(crate) partition_keys: Vec<String>,
    /// The lines above headers.
    pub(crate) title_lines: u64,
    schema: SchemaRef,
    warnings: Vec<String>,
}

struct InputFile {
    path: PathBuf,
    origin: Arc<Origin>,
    /// `None` for a stream, which cannot be opened twice.
    size: Option<u64>,
    /// Only the first file and streams stay open, since there may be very many.
    source: Option<Source>,
}

/// Where a chunk comes from.
pub(crate) struct Origin {
    pub name: String,
    /// A value for each of the inputs' partition keys.
    pub partition: Vec<Option<String>>,
    /// The lines before the first row, in a text file.
    header_lines: Option<u64>,
}

impl Origin {
    /// Counted from 1.
    pub fn line_number(&self, at: Position) -> u64 {
        self.header_lines.unwrap_or(0) + at.line + 1
    }

    /// For a file that cannot be read from this place on.
    pub fn failure(&self, at: Position, cause: Cause) -> Error {
        let line = self.header_lines.map(|_| format!(", line {}", self.line_number(at)));
        Error::Data(format!("{}{}: {cause}", self.name, line.unwrap_or_default()))
    }
}

/// The first rows of the inputs.
#[derive(Debug)]
pub struct Sample {
    /// Batches with the inputs' schema.
    pub batches: Vec<RecordBatch>,
    /// The records that are left out because they cannot be read, such as those with too few cells.
    pub malformed: u64,
    /// Whether the inputs have no more rows.
    pub is_whole: bool,
}

impl Inputs {
    /// Opens files and folders. `-`, or no path at all, is standard input.
    pub fn open(paths: &[PathBuf], options: &InputOptions) -> Result<Self> {
        options.check()?;
        let listed = listing::list(paths)?;
        let (mut files, mut title_lines) = (Vec::<InputFile>::new(), 0);
        let mut first: Option<(Format, Content)> = None;
        let mut empty = None;
        for entry in &listed.entries {
            let name = match is_standard_stream(&entry.path) {
                true => "standard input".to_owned(),
                false => entry.path.display().to_string(),
            };
            let opened = guarded(|| source::open(&entry.path, options)).in_file(&name)?;
            let Some(content) = opened.content else {
                empty.get_or_insert((name, opened.format));
                continue;
            };
            let header_lines = content.header_lines();
            title_lines += content.title_lines();
            match &mut first {
                Some((_, known)) => known.merge(content, &files[0].origin.name).in_file(&name)?,
                None => first = Some((opened.format, content)),
            }
            let origin = Origin { name, partition: entry.partition.clone(), header_lines };
            let source = (files.is_empty() || opened.size.is_none()).then_some(opened.source);
            let (path, origin) = (entry.path.clone(), Arc::new(origin));
            files.push(InputFile { path, origin, size: opened.size, source });
        }
        let (format, content) = match (first, empty) {
            (Some(first), _) => first,
            (None, Some((name, format))) => {
                (format, Content::of_empty(format, options).in_file(&name)?)
            }
            (None, None) => return Err(Error::Data("the folder holds no file".to_owned())),
        };

        // Some writers keep a partition's column in its files too.
        let own = content.fields(options);
        let is_new: Vec<bool> = listed.keys.iter().map(|key| own.find(key).is_none()).collect();
        for file in &mut files {
            let origin = Arc::get_mut(&mut file.origin).expect("no chunk is read yet");
            origin.partition = retained(std::mem::take(&mut origin.partition), &is_new);
        }
        let mut inputs = Self {
            files,
            paths: listed.entries.into_iter().map(|entry| entry.path).collect(),
            options: options.clone(),
            format,
            content,
            partition_keys: retained(listed.keys, &is_new),
            title_lines,
            schema: Arc::new(Schema::empty()),
            warnings: Vec::new(),
        };
        inputs.change_keys(|_| {});
        Ok(inputs)
    }

    /// The columns. Those of text files are [cells](rowsplit::cell_field).
    pub fn schema(&self) -> &SchemaRef {
        &self.schema
    }

    /// The format of the files.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The size of the files, unless one is a stream.
    pub fn total_bytes(&self) -> Option<u64> {
        self.files.iter().map(|file| file.size).sum()
    }

    /// Compiles a condition against the schema, as a filter that collects its errors.
    ///
    /// The schema of JSON Lines grows by the keys that the condition names and the first lines
    /// lack. A name that looks like a slip for a known key has to be somewhere in the files.
    pub fn compile(&mut self, condition: &str, options: &Options) -> Result<Filter> {
        let options = options.clone().on_error(OnError::Collect);
        self.add_keys(options.column_types.keys());
        let compile = |inputs: &Self| Filter::with_options(condition, &inputs.schema, &options);
        let (mut compiled, known) = (compile(self), self.schema.clone());
        while let (Err(rowsplit::Error::Condition(error)), Content::Json { .. }) =
            (&compiled, &self.content)
        {
            let written = &error.condition()[error.span()];
            let name = written.trim_start_matches("input_row.").trim_matches(['"', '[', ']']);
            if self.schema.fields().find(name).is_some() {
                break;
            }
            let before = (self.content.clone(), self.schema.clone());
            self.add_keys([name]);
            let again = compile(self);
            let is_used =
                |filter: &Filter| filter.fields_used().iter().any(|it| it.path[0] == name);
            let has_helped = match &again {
                Ok(filter) => is_used(filter),
                Err(rowsplit::Error::Condition(next)) => next.span() != error.span(),
                Err(_) => false,
            };
            let looks_mistyped = known.fields().iter().any(|key| is_near(key.name(), name));
            if !has_helped || looks_mistyped && !self.has_key(name)? {
                (self.content, self.schema) = before;
                break;
            }
            if !looks_mistyped && !known.fields().is_empty() {
                self.warnings.push(format!(
                    "`{name}` is not a key of the first lines; it is null where a line lacks it"
                ));
            }
            compiled = again;
        }
        Ok(compiled?)
    }

    /// What [`compile`](Self::compile) took on trust.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Reads up to this many rows, as a condition in this dialect sees them.
    pub fn sample(mut self, rows: usize, dialect: Dialect) -> Result<Sample> {
        let pace = Pace { bytes: 1 << 20, rows: rows.max(1), is_eager: true };
        let (mut reader, schema) = (self.reader(pace, dialect), self.schema.clone());
        let all: Vec<usize> = (0..schema.fields().len()).collect();
        let mut sample = Sample { batches: Vec::new(), malformed: 0, is_whole: false };
        let (mut wanted, mut at) = (rows, Position::default());
        loop {
            let Unparsed { origin, starts_file, parse } = match reader.next()? {
                Next::End => return Ok(Sample { is_whole: true, ..sample }),
                _ if wanted == 0 => return Ok(sample),
                Next::Waiting => continue,
                Next::Chunk(unparsed) => unparsed,
            };
            at.line *= u64::from(!starts_file);
            let body = guarded(parse).map_err(|cause| origin.failure(at, cause))?;
            at.line += body.lines() as u64;
            let chunk = Chunk { body, origin, schema: &schema, start: &Position::default };
            let read = chunk.read(&all, None, Purpose::Output)?;
            let sound = !&faulty_rows(&read.faults, chunk.rows());
            sample.malformed += (chunk.rows() - sound.count_set_bits()) as u64;
            let sides = rowsplit::partition(&read.batch, &[&sound]).in_file(&chunk.origin.name)?;
            let batch = sides[0].slice(0, wanted.min(sides[0].num_rows()));
            wanted -= batch.num_rows();
            let is_cut = batch.num_rows() < sides[0].num_rows();
            if batch.num_rows() > 0 {
                sample.batches.push(batch.with_schema(schema.clone()).in_file(&chunk.origin.name)?);
            }
            if is_cut {
                return Ok(sample);
            }
        }
    }

    pub(crate) fn options(&self) -> &InputOptions {
        &self.options
    }

    /// Makes the schema again, after a change to the keys of JSON Lines.
    pub(crate) fn change_keys(&mut self, change: impl FnOnce(&mut Keys)) {
        if let Content::Json { keys, .. } = &mut self.content {
            change(keys);
        }
        let own = self.content.fields(&self.options);
        let keys = self.partition_keys.iter().map(|key| cell_field(key, CellFormat::Csv).into());
        let fields: Vec<_> = own.iter().cloned().chain(keys).collect();
        self.schema = Arc::new(Schema::new(fields).with_metadata(self.content.metadata()));
    }

    pub(crate) fn add_keys(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let known = self.partition_keys.clone();
        let names = names.into_iter().filter(|name| known.iter().all(|it| it != name.as_ref()));
        self.change_keys(|keys| names.for_each(|name| _ = keys.add(name.as_ref(), 0)));
    }
}

fn retained<T>(items: Vec<T>, keep: &[bool]) -> Vec<T> {
    items.into_iter().zip(keep).filter_map(|(item, keep)| keep.then_some(item)).collect()
}

fn is_near(key: &str, name: &str) -> bool {
    strsim::osa_distance(&key.to_lowercase(), &name.to_lowercase()) <= (name.len() / 3).min(2)
}
