//! Parquet to Parquet.

use std::fs::File;
use std::sync::Arc;

use arrow_array::builder::{Int32Builder, ListBuilder};
use arrow_array::*;
use arrow_schema::{DataType, Field};
use arrow_select::filter::filter_record_batch;
use parquet::basic::{Compression, Encoding};
use parquet::data_type::{Int96, Int96Type};
use parquet::file::metadata::{KeyValue, ParquetMetaData, ParquetMetaDataReader};
use parquet::file::properties::{WriterProperties, WriterVersion};
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;

use crate::folder::{Folder, assert_fails};

fn metadata(folder: &Folder, name: &str) -> ParquetMetaData {
    ParquetMetaDataReader::new().parse_and_finish(&File::open(folder.path(name)).unwrap()).unwrap()
}

fn random_table(random: &mut fastrand::Rng, rows: usize) -> RecordBatch {
    let mut numbers = |range: i64, nulls: u8| -> Vec<Option<i64>> {
        (0..rows).map(|_| (random.u8(..10) >= nulls).then(|| random.i64(-range..range))).collect()
    };
    let mut lists = ListBuilder::new(Int32Builder::new());
    for length in numbers(4, 2) {
        lists.append_option(
            length.map(|length| (0..length).map(|it| (it != 1).then_some(it as i32))),
        );
    }
    let lists: ArrayRef = Arc::new(lists.finish());
    let double =
        |it: i64| [f64::NAN, -0.0, 0.0].get(it as usize).copied().unwrap_or(it as f64 / 4.0);
    let text = |it: i64| format!("{it}é").repeat(it.unsigned_abs() as usize % 8);
    let decimals =
        Decimal128Array::from_iter(numbers(900, 1).into_iter().map(|it| it.map(i128::from)));
    let children = [Arc::new(Field::new("list", lists.data_type().clone(), true))];
    let has_struct = numbers(1, 2).iter().map(Option::is_some).collect();
    let columns: [(_, ArrayRef); 11] = [
        ("id", Arc::new(Int64Array::from_iter_values(0..rows as i64))),
        ("few", Arc::new(Int64Array::from(numbers(2, 3)))),
        ("none", Arc::new(Int64Array::from(numbers(2, 10)))),
        (
            "unsigned",
            Arc::new(UInt32Array::from_iter(
                numbers(50, 0).iter().map(|it| it.map(|it| it as u32)),
            )),
        ),
        (
            "double",
            Arc::new(Float64Array::from_iter(numbers(40, 1).iter().map(|it| it.map(double)))),
        ),
        (
            "float",
            Arc::new(Float32Array::from_iter(
                numbers(40, 0).iter().map(|it| it.map(|it| it as f32)),
            )),
        ),
        ("text", Arc::new(StringArray::from_iter(numbers(500, 1).iter().map(|it| it.map(text))))),
        (
            "flag",
            Arc::new(BooleanArray::from_iter(numbers(9, 1).iter().map(|it| it.map(|it| it > 0)))),
        ),
        ("decimal", Arc::new(decimals.with_data_type(DataType::Decimal128(30, 2)))),
        ("list", lists.clone()),
        ("struct", Arc::new(StructArray::new(children.into(), vec![lists], Some(has_struct)))),
    ];
    RecordBatch::try_from_iter(columns).unwrap()
}

#[test]
fn copies_have_the_rows_and_the_statistics_that_the_library_would_write() {
    let (mut random, folder) = (fastrand::Rng::with_seed(8), Folder::new());
    let codecs = [
        Compression::SNAPPY,
        Compression::UNCOMPRESSED,
        Compression::ZSTD(Default::default()),
        Compression::GZIP(Default::default()),
        Compression::LZ4_RAW,
    ];
    type Test = (&'static str, fn(usize) -> bool);
    let tests: [Test; 3] = [
        ("id % 3 == 0", |id| id % 3 == 0),
        ("id % 199 == 7", |id| id % 199 == 7),
        ("id >= 130", |id| id >= 130),
    ];
    for round in 0..30 {
        let (table, codec) = (random_table(&mut random, 450), codecs[round % codecs.len()]);
        let mut properties = WriterProperties::builder()
            .set_compression(codec)
            .set_writer_version([WriterVersion::PARQUET_1_0, WriterVersion::PARQUET_2_0][round % 2])
            .set_dictionary_enabled(random.u8(..4) > 0)
            .set_dictionary_page_size_limit([200, 1 << 20][random.usize(..2)])
            .set_write_batch_size(16)
            .set_data_page_row_count_limit(random.usize(16..300))
            .set_key_value_metadata(Some(vec![KeyValue::new("owner".into(), "Ayu".to_owned())]));
        if random.bool() {
            properties =
                properties.set_column_encoding("float".into(), Encoding::BYTE_STREAM_SPLIT);
        }
        folder.write_parquet("in.parquet", &table, properties.build());
        let (condition, holds) = tests[round % tests.len()];
        let outputs = &["m.parquet", "n.parquet"][..random.usize(1..=2)];
        folder.split(condition, &["in.parquet"], outputs).unwrap();

        for (name, is_match) in outputs.iter().zip([true, false]) {
            let picks: BooleanArray =
                (0..table.num_rows()).map(|id| Some(holds(id) == is_match)).collect();
            let expected = filter_record_batch(&table, &picks).unwrap();
            assert_eq!(folder.table(name).columns(), expected.columns(), "round {round}");
            folder.write_parquet("expected.parquet", &expected, Default::default());
            let [source, copy, expected] =
                ["in.parquet", name, "expected.parquet"].map(|it| metadata(&folder, it));
            assert_eq!(copy.file_metadata().schema(), source.file_metadata().schema());
            assert_eq!(
                copy.file_metadata().key_value_metadata(),
                source.file_metadata().key_value_metadata()
            );
            for (copy, expected) in
                copy.row_group(0).columns().iter().zip(expected.row_group(0).columns())
            {
                let [found, expected] = [copy, expected].map(|it| it.statistics().unwrap());
                let [found, expected] = [found, expected].map(|it| {
                    (
                        it.min_bytes_opt(),
                        it.max_bytes_opt(),
                        it.null_count_opt(),
                        it.nan_count_opt().unwrap_or(0),
                    )
                });
                assert_eq!(
                    (copy.compression(), found),
                    (codec, expected),
                    "{}",
                    copy.column_path()
                );
            }
        }
    }
}

#[test]
fn a_rejected_value_is_in_no_dictionary_and_no_statistics() {
    let folder = Folder::new();
    let texts: ArrayRef = Arc::new(StringArray::from(vec!["a", "zz marker", "b", "a"]));
    folder.write_parquet(
        "in.parquet",
        &RecordBatch::try_from_iter([("t", texts)]).unwrap(),
        Default::default(),
    );
    folder.split("t.length() == 1", &["in.parquet"], &["m.parquet", "n.parquet"]).unwrap();
    assert!(!folder.holds("m.parquet", "marker") && folder.holds("n.parquet", "marker"));
}

#[test]
fn statistics_skip_only_what_cannot_match_or_throw() {
    let folder = Folder::new();
    let prices = [Some(4.0), Some(f64::NAN), Some(4.0), Some(1.0), None, Some(2.0)];
    let ids: ArrayRef = Arc::new(Int64Array::from_iter_values(1..=6));
    let table = RecordBatch::try_from_iter([
        ("id", ids),
        ("price", Arc::new(Float64Array::from_iter(prices)) as _),
    ]);
    let properties = WriterProperties::builder().set_max_row_group_row_count(Some(3));
    folder.write_parquet("in.parquet", &table.unwrap(), properties.build());
    let split = |condition| folder.split(condition, &["in.parquet"], &["m.csv"]);
    split("id < 4 && price != 4.0").unwrap();
    assert_eq!(folder.text("m.csv"), "id,price\n2,NaN\n");
    assert_fails(split("price > 100"), "in.parquet, row 5: NullPointerException");

    // A row group that is ruled out is never read, so damage to it goes unseen.
    let mut bytes = folder.bytes("in.parquet");
    let (start, length) = metadata(&folder, "in.parquet").row_group(0).column(0).byte_range();
    bytes[start as usize..][..length as usize].fill(0xff);
    folder.write("in.parquet", bytes);
    assert_eq!(split("id > 4").map(|counts| (counts.matched, counts.unmatched)), Ok((2, 4)));
    assert_fails(split("id > 2"), "in.parquet: ");
}

#[test]
fn far_dates_in_int96_are_compared_and_kept() {
    let folder = Folder::new();
    let schema = Arc::new(parse_message_type("message spark { required int96 at; }").unwrap());
    let mut file = SerializedFileWriter::new(Vec::new(), schema, Default::default()).unwrap();
    let mut group = file.next_row_group().unwrap();
    let mut column = group.next_column().unwrap().unwrap();
    // The Julian days of 0001-01-01 and 9999-12-31; the second with one nanosecond.
    let days = [vec![0, 0, 1_721_426], vec![1, 0, 5_373_484]].map(Int96::from);
    column.typed::<Int96Type>().write_batch(&days, None, None).unwrap();
    column.close().unwrap();
    group.close().unwrap();
    folder.write("in.parquet", file.into_inner().unwrap());

    let late = "at.after(java.sql.Timestamp.valueOf(\"9000-01-01 00:00:00\"))";
    folder.split(late, &["in.parquet"], &["m.parquet", "n.csv"]).unwrap();
    assert_eq!(folder.text("n.csv"), "at\n0001-01-01T00:00:00\n");
    let stored = [1_u32, 0, 5_373_484].map(u32::to_le_bytes).concat();
    assert!(memchr::memmem::find(&folder.bytes("m.parquet"), &stored).is_some());
}

#[test]
fn reasons_and_folders_add_columns_to_copied_pages() {
    let mut folder = Folder::new();
    folder.options.reasons = true;
    let table = |ids: ArrayRef| RecordBatch::try_from_iter([("id", ids)]).unwrap();
    for year in ["2023", "2024"] {
        let ids = table(Arc::new(Int64Array::from(vec![1, 2])));
        folder.write_parquet(&format!("in/year={year}/part.parquet"), &ids, Default::default());
    }
    folder.split("year == 2024 && id > 1", &["in"], &["m.parquet", "n.parquet"]).unwrap();
    folder.split("id > 1", &["n.parquet"], &["n.csv"]).unwrap();
    assert_eq!(folder.text("n.csv"), "id,year,errorMessage\n2,2023,year == 2024 failed\n");

    let texts = table(Arc::new(StringArray::from(vec!["1"])));
    folder.write_parquet("in/year=2025/part.parquet", &texts, Default::default());
    assert_fails(
        folder.split("true", &["in"], &[]),
        "2025/part.parquet: its column `id` is Utf8, but Int64",
    );
}

#[test]
fn a_damaged_page_is_an_error_and_no_crash() {
    let (mut random, folder) = (fastrand::Rng::with_seed(9), Folder::new());
    folder.write_parquet("whole.parquet", &random_table(&mut random, 60), Default::default());
    let whole = folder.bytes("whole.parquet");
    let pages = metadata(&folder, "whole.parquet").row_group(0).compressed_size() as usize;
    let mut refused = 0;
    for _ in 0..150 {
        let mut bytes = whole.clone();
        bytes[random.usize(4..pages)] = random.u8(..);
        let split =
            folder.write("in.parquet", bytes).split("id % 2 == 0", &["in.parquet"], &["m.parquet"]);
        if let Err(error) = split {
            assert!(error.starts_with("in.parquet"), "{error}");
            refused += 1;
        }
    }
    assert!(refused > 0);
}
