//! From any format to any other.

use std::sync::Arc;

use arrow_array::{ArrayRef, Float64Array, RecordBatch, StringArray};
use arrow_schema::DataType;

use crate::folder::{Folder, assert_fails};

fn types(folder: &Folder, name: &str) -> Vec<DataType> {
    folder.table(name).schema().fields().iter().map(|field| field.data_type().clone()).collect()
}

#[test]
fn text_survives_every_pair_of_formats() {
    let text = "zip,note\n00420,\"a, \"\"b\"\"\nc\"\n1.50,\n,é\n";
    let formats = ["csv", "tsv", "jsonl", "parquet", "arrow", "arrows", "jsonl.zst", "arrows.gz"];
    let folder = Folder::new();
    folder.write("start.csv", text);
    for from in formats.map(|format| format!("from.{format}")) {
        folder.split("true", &["start.csv"], &[&from]).unwrap();
        for format in formats {
            let [to, none] = ["to", "none"].map(|name| format!("{name}.{format}"));
            folder.split("true", &[&from], &[&to, &none]).unwrap();
            folder.split("true", &[&none, &to], &["end.csv"]).unwrap();
            assert_eq!(folder.text("end.csv"), text, "{from} {to}");
        }
    }
}

#[test]
fn types_are_inferred_from_every_row_and_lose_nothing() {
    let mut folder = Folder::new();
    (folder.infer_types, folder.input.chunk_bytes) = (true, 50);
    let first = "1,1,true,2024-01-31,1,1,2024-01-31,1\n".repeat(20);
    folder.write(
        "in.csv",
        format!(
            "a,b,c,d,zip,late,odd,big\n{first},2.5,FALSE,,007,77-X,2024-02-30,{}\n",
            "9".repeat(20)
        ),
    );
    folder.split("true", &["in.csv"], &["m.parquet"]).unwrap();
    use DataType::*;
    assert_eq!(
        types(&folder, "m.parquet"),
        [Int64, Float64, Boolean, Date32, Utf8, Utf8, Utf8, Utf8]
    );
}

#[test]
fn a_cell_that_is_not_of_its_declared_type_is_an_error_where_it_is_written() {
    let mut folder = Folder::new();
    folder.options = folder.options.clone().column_type("n", "Integer");
    folder.write("in.csv", "id,n\n1,5\n2,x\n3,y\n4,6\n");
    let counts = folder.split("id != 3", &["in.csv"], &["m.jsonl", "n.csv", "e.csv"]).unwrap();
    assert_eq!((counts.matched, counts.unmatched, counts.errors), (2, 1, 1));
    assert_eq!(folder.text("m.jsonl"), "{\"id\":\"1\",\"n\":5}\n{\"id\":\"4\",\"n\":6}\n");
    assert_fails(folder.split("true", &["in.csv"], &["m.arrow"]), "in.csv, line 3: ");
}

#[test]
fn json_values_keep_their_types() {
    let folder = Folder::new();
    let text = "{\"n\":1,\"x\":0.5,\"t\":\"7\",\"deep\":{\"a\":[1]},\"any\":true}\n\
                {\"n\":null,\"x\":2.0,\"t\":\"\\n\",\"deep\":[],\"any\":\"a\"}\n";
    folder.write("in.jsonl", text).split("true", &["in.jsonl"], &["m.arrow"]).unwrap();
    use DataType::*;
    assert_eq!(types(&folder, "m.arrow"), [Int64, Float64, Utf8, Utf8, Utf8]);
    folder.split("true", &["m.arrow"], &["m.jsonl"]).unwrap();
    assert_eq!(folder.text("m.jsonl"), text);
}

#[test]
fn nan_and_a_lone_null_are_not_lost_in_text() {
    let folder = Folder::new();
    let numbers: ArrayRef = Arc::new(Float64Array::from(vec![Some(f64::NAN), None]));
    let texts: ArrayRef = Arc::new(StringArray::from(vec![None::<&str>, None]));
    for (name, column) in [("x.parquet", numbers), ("t.parquet", texts)] {
        folder.write_parquet(
            name,
            &RecordBatch::try_from_iter([("v", column)]).unwrap(),
            Default::default(),
        );
    }
    folder.split("true", &["x.parquet"], &["x.jsonl"]).unwrap();
    folder.split("true", &["t.parquet"], &["t.csv"]).unwrap();
    assert_eq!(
        folder.text("x.jsonl") + &folder.text("t.csv"),
        "{\"v\":\"NaN\"}\n{\"v\":null}\nv\n\"\"\n\"\"\n"
    );
}
