//! The conformance corpus: Java conditions with each row's outcome on a JVM.

use std::io::Cursor;
use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_ipc::reader::FileReader;
use arrow_schema::{DataType, Schema};

pub struct Case {
    pub group: String,
    pub condition: String,
    /// `None` if the condition must not compile.
    pub outcomes: Option<String>,
}

pub fn cases() -> Vec<Case> {
    let case = |line| {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| case[key].as_str().map(str::to_owned);
        Case {
            group: text("group").unwrap(),
            condition: text("condition").unwrap(),
            outcomes: text("outcomes"),
        }
    };
    include_str!("../conformance/java.jsonl").lines().map(case).collect()
}

pub fn table() -> RecordBatch {
    let file = Cursor::new(include_bytes!("../conformance/table.arrow"));
    FileReader::try_new(file, None).unwrap().next().unwrap().unwrap()
}

/// The same rows, with each Utf8 column in another layout.
pub fn with_text_as(batch: &RecordBatch, layout: &DataType) -> RecordBatch {
    let convert = |(field, column): (&Arc<arrow_schema::Field>, &arrow_array::ArrayRef)| {
        let data_type =
            if *field.data_type() == DataType::Utf8 { layout } else { field.data_type() };
        (
            (**field).clone().with_data_type(data_type.clone()),
            arrow_cast::cast(column, data_type).unwrap(),
        )
    };
    let (fields, columns): (Vec<_>, Vec<_>) =
        batch.schema_ref().fields().iter().zip(batch.columns()).map(convert).unzip();
    RecordBatch::try_new(Arc::new(Schema::new(fields)), columns).unwrap()
}
