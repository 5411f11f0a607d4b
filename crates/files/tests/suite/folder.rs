//! A folder of inputs and outputs.

use std::fs::{self, File};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_ipc::reader::{FileReader, StreamReader};
use arrow_select::concat::concat_batches;
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use parquet::file::properties::WriterProperties;
use rowsplit::Options;
use rowsplit_files::{Counts, Destinations, InputOptions, Inputs, Result, Run};
use tempfile::TempDir;

pub struct Folder {
    root: TempDir,
    pub input: InputOptions,
    pub options: Options,
    pub threads: usize,
    pub infer_types: bool,
}

impl Folder {
    pub fn new() -> Self {
        let (input, options) = Default::default();
        Self { root: TempDir::new().unwrap(), input, options, threads: 2, infer_types: false }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn write_parquet(&self, name: &str, batch: &RecordBatch, properties: WriterProperties) {
        let mut writer =
            ArrowWriter::try_new(Vec::new(), batch.schema(), Some(properties)).unwrap();
        writer.write(batch).unwrap();
        self.write(name, writer.into_inner().unwrap());
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Without the folder's own path.
    pub fn text(&self, name: &str) -> String {
        self.relative(&String::from_utf8_lossy(&self.bytes(name)))
    }

    pub fn holds(&self, name: &str, text: &str) -> bool {
        memchr::memmem::find(&self.bytes(name), text.as_bytes()).is_some()
    }

    /// All rows of a Parquet or Arrow file.
    pub fn table(&self, name: &str) -> RecordBatch {
        let file = File::open(self.path(name)).unwrap();
        let reader: Box<dyn RecordBatchReader> = match name.rsplit_once('.').unwrap().1 {
            "parquet" => {
                Box::new(ParquetRecordBatchReaderBuilder::try_new(file).unwrap().build().unwrap())
            }
            "arrow" => Box::new(FileReader::try_new(file, None).unwrap()),
            _ => Box::new(StreamReader::try_new(file, None).unwrap()),
        };
        let schema = reader.schema();
        concat_batches(&schema, &reader.map(|it| it.unwrap()).collect::<Vec<_>>()).unwrap()
    }

    pub fn open(&self, inputs: &[&str]) -> Result<Inputs> {
        Inputs::open(&inputs.iter().map(|name| self.path(name)).collect::<Vec<_>>(), &self.input)
    }

    /// `outputs` are for the matches, the other rows and the errors, as far as they go.
    pub fn split(
        &self,
        condition: &str,
        inputs: &[&str],
        outputs: &[&str],
    ) -> Result<Counts, String> {
        let split = || {
            let mut inputs = self.open(inputs)?;
            let filter = inputs.compile(condition, &self.options)?;
            let [matched, unmatched, errors] =
                [0, 1, 2].map(|it| outputs.get(it).map(|it| self.path(it)));
            let threads = NonZeroUsize::new(self.threads);
            let run = Run { threads, infer_types: self.infer_types, ..Run::default() };
            rowsplit_files::split(
                inputs,
                &filter,
                &Destinations { matched, unmatched, errors },
                None,
                &run,
            )
        };
        split().map_err(|error| self.relative(&error.to_string()))
    }

    fn relative(&self, text: &str) -> String {
        text.replace(&format!("{}/", self.root.path().display()), "")
    }
}

#[track_caller]
pub fn assert_fails(result: Result<impl std::fmt::Debug, String>, message: &str) {
    let error = result.unwrap_err();
    assert!(error.contains(message), "{error}");
}
