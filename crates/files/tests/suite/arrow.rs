//! Arrow's IPC formats.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::types::Int8Type;
use arrow_array::{
    ArrayRef, DictionaryArray, Int64Array, RecordBatch, StringArray, StringViewArray,
};
use arrow_ipc::writer::FileWriter;

use crate::folder::{Folder, assert_fails};

const MARKER: &str = "a long marker in a rejected row";

fn write_marked(folder: &Folder) -> RecordBatch {
    let levels = Arc::new(StringArray::from(vec!["low", MARKER, "high"]));
    let level =
        DictionaryArray::<Int8Type>::new(vec![Some(2), Some(1), None, Some(0)].into(), levels);
    let text = StringViewArray::from(vec!["a text too long to be inline", MARKER, "c", "d"]);
    let columns: [(_, ArrayRef); 3] = [
        ("id", Arc::new(Int64Array::from(vec![1, 2, 3, 4]))),
        ("level", Arc::new(level)),
        ("text", Arc::new(text)),
    ];
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    let mut file = FileWriter::try_new(Vec::new(), &batch.schema()).unwrap();
    [0, 2].iter().for_each(|&start| file.write(&batch.slice(start, 2)).unwrap());
    folder.write("in.arrow", file.into_inner().unwrap());
    batch
}

#[test]
fn one_side_holds_nothing_of_the_other() {
    let mut folder = Folder::new();
    folder.input.group_bytes = 1;
    let batch = write_marked(&folder);
    let expected =
        arrow_select::filter::filter_record_batch(&batch, &vec![true, false, true, true].into())
            .unwrap();
    for format in ["arrow", "arrows", "parquet"] {
        let [matched, unmatched] = ["m", "n"].map(|name| format!("{name}.{format}"));
        folder.split("id != 2", &["in.arrow"], &[&matched, &unmatched]).unwrap();
        assert!(
            !folder.holds(&matched, "marker") && folder.holds(&unmatched, "marker"),
            "{format}"
        );
        assert_eq!(folder.table(&matched), expected);
    }
}

#[test]
fn a_files_dictionary_keeps_its_order() {
    let mut folder = Folder::new();
    folder.input.group_bytes = 1;
    write_marked(&folder);
    folder.split("id != 2", &["in.arrow"], &["m.arrow"]).unwrap();
    let file = std::fs::File::open(folder.path("m.arrow")).unwrap();
    let first =
        arrow_ipc::reader::FileReader::try_new(file, None).unwrap().next().unwrap().unwrap();
    assert_eq!(
        **first.column(1).as_any_dictionary().values(),
        StringArray::from(vec!["low", "high"])
    );
}

#[test]
fn an_error_names_its_row_and_keeps_its_columns() {
    let folder = Folder::new();
    write_marked(&folder);
    assert_fails(
        folder.split("level.isEmpty()", &["in.arrow"], &[]),
        "in.arrow, row 3: NullPointerException",
    );
    folder.split("level.isEmpty()", &["in.arrow"], &["m.csv", "n.csv", "e.csv"]).unwrap();
    assert!(
        folder.text("e.csv").starts_with("id,level,text,errorMessage\n3,,c,NullPointerException")
    );
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let folder = Folder::new();
    write_marked(&folder);
    for name in ["cut.arrow", "cut.arrows", "cut.parquet"] {
        folder.split("true", &["in.arrow"], &[name]).unwrap();
        let whole = folder.bytes(name);
        assert_fails(
            folder.write(name, &whole[..whole.len() - 30]).split("true", &[name], &[]),
            name,
        );
    }
}
