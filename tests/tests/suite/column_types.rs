//! Every Arrow type and layout, as a condition sees it.

use std::sync::Arc;

use arrow_array::types::Int32Type;
use arrow_array::{
    Array, ArrayRef, BinaryArray, BooleanArray, Date32Array, FixedSizeBinaryArray, Float64Array,
    Int32Array, Int64Array, ListArray, RecordBatch, RunArray, StringArray, StructArray,
    TimestampNanosecondArray, TimestampSecondArray, UInt32Array, UInt64Array,
};
use arrow_cast::cast;
use arrow_schema::DataType::{self, *};
use arrow_schema::TimeUnit::{Microsecond, Millisecond, Nanosecond, Second};
use arrow_schema::{Field, Schema};
use rowsplit::Options;
use rowsplit_tests::{batch, outcomes_with};

use crate::cases::{check, check_with};

/// Checks a column `x` in each type: plain, as a dictionary, run-end encoded, and as a slice of each.
#[track_caller]
fn check_types(values: impl Array, types: &[DataType], options: &Options, cases: &str) {
    let rows = values.len();
    for ty in types {
        let plain = cast(&values, ty).unwrap();
        let doubled = arrow_select::concat::concat(&[&plain, &plain]).unwrap();
        let keys = arrow_array::UInt8Array::from_iter_values(0..2 * rows as u8);
        let ends = Int32Array::from_iter_values(1..=2 * rows as i32);
        let layouts: [ArrayRef; 3] = [
            doubled.clone(),
            Arc::new(arrow_array::DictionaryArray::new(keys, doubled.clone())),
            Arc::new(RunArray::try_new(&ends, &doubled).unwrap()),
        ];
        for layout in layouts {
            let batch = RecordBatch::try_from_iter([("x", layout.slice(rows, rows))]).unwrap();
            check_with(&batch, options, cases);
        }
    }
}

fn extension(name: &str, values: impl Array + 'static) -> RecordBatch {
    let metadata =
        std::collections::HashMap::from([("ARROW:extension:name".to_owned(), name.to_owned())]);
    let field = Field::new("x", values.data_type().clone(), true).with_metadata(metadata);
    RecordBatch::try_new(Arc::new(Schema::new(vec![field])), vec![Arc::new(values)]).unwrap()
}

#[test]
fn whole_numbers_are_longs() {
    check_types(
        Int64Array::from(vec![Some(0), Some(127), None]),
        &[Int8, Int16, Int32, Int64, UInt8, UInt16, UInt32],
        &Options::default(),
        r#"
        x instanceof Long && x.equals(127L) ==> FTF
        x > -1 && x < 5000000000L ==> TTN
        x * x * x * x * x > 5000000000L ==> FTN
        x == 383 || x < 0.5 ==> TFN
        "#,
    );
    check(
        &batch! { "x": UInt32Array::from(vec![1, u32::MAX]) },
        "x == 4294967295L && x + 1 > x ==> FT",
    );
}

#[test]
fn floats_are_doubles() {
    check_types(
        Float64Array::from(vec![Some(-0.0), Some(1.5), Some(f64::NAN), None]),
        &[Float16, Float32, Float64],
        &Options::default(),
        r#"
        x instanceof Double && x.equals(1.5) ==> FTFF
        x == 0 ==> TFFN
        x != 1.5 ==> TFTN
        !(x < 1.50000001) ==> FFTN
        x.compareTo(0.0) < 0 ==> TFFN
        "#,
    );
    check_types(
        Float64Array::from(vec![0.1]),
        &[Float32],
        &Options::default(),
        "x == 0.1f && x != 0.1 ==> T",
    );
}

#[test]
fn decimals_and_unsigned_longs_are_big_decimals() {
    check_types(
        StringArray::from(vec![Some("1.50"), Some("-0.05"), None]),
        &[Decimal32(9, 2), Decimal64(18, 2), Decimal128(38, 2), Decimal256(76, 2)],
        &Options::default(),
        r#"
        x.toString().equals("1.50") && x.scale() == 2 ==> TFN
        x > -0.051 && x < 1.4999 ==> FTN
        x * x + 1 == 1.0025 ==> FTN
        x.doubleValue() == 1.5 && x.longValue() == 1 ==> TFN
        x < 1e60 && x != 1.505 ==> TTN
        "#,
    );
    let wide = StringArray::from(vec!["12345678901234567890.5", "-12345678901234567890.5"]);
    let cases = r#"x > 12345678901234567890.4 && (x + x).toBigInteger().toString() == "24691357802469135781" ==> TF"#;
    check_types(wide, &[Decimal128(38, 18), Decimal256(76, 50)], &Options::default(), cases);
    let hundreds =
        arrow_array::Decimal128Array::from(vec![12, 13]).with_data_type(Decimal128(5, -2));
    check(&batch! { "x": hundreds }, r#"x < 1250 && x.toString() == "1.2E+3" ==> TF"#);
    let unsigned = UInt64Array::from(vec![1, u64::MAX]);
    check(
        &batch! { "x": unsigned },
        r#"x > Long.MAX_VALUE && x.toString() == "18446744073709551615" ==> FT"#,
    );
}

#[test]
fn text_binary_and_booleans() {
    let options = Options::default();
    check_types(
        StringArray::from(vec![Some("é"), Some("more than twelve bytes"), Some(""), None]),
        &[Utf8, LargeUtf8, Utf8View],
        &options,
        r#"
        x == "é" || "more than twelve bytes".equals(x) ==> TTFF
        x.length() == 1 || x.contains("twelve") ==> TTFN
        row.isNull("x") ==> FFTT
        "#,
    );
    let bytes = BinaryArray::from(vec![Some(&b"\xC3\xA9"[..]), Some(b"ab"), None]);
    let cases = r#"x.length == 2 && x[0] < 0 && new String(x, "UTF-8") == "é" ==> TFN"#;
    check_types(bytes, &[Binary, LargeBinary, BinaryView, FixedSizeBinary(2)], &options, cases);
    let truths = BooleanArray::from(vec![Some(true), Some(false), None]);
    check_types(truths, &[Boolean], &options, "x ==> TFN\n !Boolean.TRUE.equals(x) ==> FTT");
}

#[test]
fn a_date_is_midnight_in_the_zone() {
    let days = || Date32Array::from(vec![Some(1), Some(-1), None]);
    for (zone, hours) in [("UTC", 24), ("Asia/Jakarta", 17), ("America/New_York", 29)] {
        let cases = format!(
            "x.getTime() == {hours} * 3600000L && x.getHours() == 0 ==> TFN
             x.after(new java.util.GregorianCalendar(1969, 11, 31).getTime()) ==> TFN
             x instanceof java.sql.Timestamp ==> FFF"
        );
        check_types(days(), &[Date32, Date64], &Options::default().timezone(zone), &cases);
    }
}

#[test]
fn a_timestamp_without_a_zone_is_wall_time() {
    let seconds = || TimestampSecondArray::from(vec![Some(36_000), Some(-1), None]);
    let options = Options::default().timezone("Asia/Jakarta");
    let units = [Second, Millisecond, Microsecond, Nanosecond];
    let wall = r#"
        x.getTime() == 3 * 3600000 && x.getHours() == 10 ==> TFN
        x.before(java.sql.Timestamp.valueOf("1970-01-01 00:00:00")) ==> FTN
    "#;
    check_types(seconds(), &units.map(|unit| Timestamp(unit, None)), &options, wall);
    let instant = r#"
        x.getTime() == 10 * 3600000 && x.getHours() == 17 ==> TFN
        x.before(java.sql.Timestamp.valueOf("1970-01-01 07:00:00")) ==> FTN
    "#;
    let zoned = units.map(|unit| Timestamp(unit, Some("America/New_York".into())));
    check_types(seconds().with_timezone("UTC"), &zoned, &options, instant);
}

#[test]
fn nanoseconds_count() {
    check(
        &batch! { "x": TimestampNanosecondArray::from(vec![-1, 0, 1]) },
        r#"
        x.getNanos() == 999999999 && x.getTime() == -1 ==> TFF
        x.after(new java.sql.Timestamp(0)) ==> FFT
        x == new java.sql.Timestamp(0) ==> FTF
        "#,
    );
}

#[test]
fn json_and_uuid_extensions() {
    let documents = StringArray::from(vec![Some(r#"{"a": 1}"#), Some("[]"), Some("{"), None]);
    check(&extension("arrow.json", documents), r#"x.path("a").asInt() == 1 ==> TFXN"#);
    let uuids = [Some(7u128.to_be_bytes()), Some([255; 16]), None];
    check(
        &extension(
            "arrow.uuid",
            FixedSizeBinaryArray::try_from_sparse_iter_with_size(uuids.into_iter(), 16).unwrap(),
        ),
        r#"
        x == java.util.UUID.fromString("00000000-0000-0000-0000-000000000007") ==> TFF
        x.toString().startsWith("ffffffff-") && row.getString("x").length() == 36 ==> FTN
        "#,
    );
}

#[test]
fn a_struct_has_its_children_and_their_nulls() {
    let inner = batch! { "lat": Float64Array::from(vec![1.0, 2.0, 3.0]) };
    let children = batch! {
        "city": StringArray::from(vec![Some("Bogor"), None, Some("Bogor")]),
        "geo": StructArray::from(inner),
    };
    let (fields, arrays, _) = StructArray::from(children).into_parts();
    let table = batch! { "address": StructArray::new(fields, arrays, Some(vec![true, true, false].into())) };
    check(
        &table,
        r#"
        address.city == "Bogor" ==> TFF
        address != null && address.geo.lat > 1 ==> FTF
        address.geo.lat > 0 ==> TTN
        address.town == null ==> error: there is no field `town`
        "#,
    );
    check(&table.slice(1, 2), "address.geo.lat == 2 ==> TN");
    check_with(
        &table,
        &Options::default().allowed_columns(["address.geo"]),
        r#"
        address.geo.lat > 1 ==> FTN
        address.city == null ==> error: the field `city` is not among the allowed columns
        address.toString() == "" ==> error: `address` may not be read as a whole
        row.getString("address") == "" ==> error: `address` may not be read as a whole
        "#,
    );
}

#[test]
fn any_other_type_is_an_object() {
    let list = |last| {
        ListArray::from_iter_primitive::<Int32Type, _, _>([
            Some(vec![Some(1), Some(2)]),
            Some(vec![Some(last)]),
            None,
        ])
    };
    check(
        &batch! { "x": list(3), "y": list(4), "nothing": arrow_array::NullArray::new(3) },
        r#"
        x == null && nothing == null ==> FFT
        x.equals(y) ==> TFN
        x.toString() == "[1, 2]" ==> TFN
        x > 1 ==> error: `>` does not apply to an Object and an int
        "#,
    );
    let times = Int64Array::from(vec![Some(1_000_000), None]);
    check_types(
        times,
        &[Time64(Microsecond), Duration(Microsecond)],
        &Options::default(),
        "x.equals(x) ==> TN",
    );
}

#[test]
fn text_is_read_as_its_declared_type() {
    for (ty, cell, condition) in [
        ("Integer", " 007", "x.equals(7L)"),
        ("number", "1e3", "x.equals(1000.0)"),
        ("BIGNUMBER", "1.50", "x.scale() == 2"),
        ("Boolean", "yes", "x"),
        ("Date", "1970-01-02", "x.getTime() == 86400000"),
        ("Date:dd/MM/yyyy", "02/01/1970", "x.getTime() == 86400000"),
        ("Timestamp", "1970-01-01 00:00:00.000000007", "x.getNanos() == 7"),
        ("JSON", "[1]", "x.isArray()"),
        ("UUID", "00000000-0000-4000-8000-000000000007", "x.version() == 4"),
        ("Internet Address", "10.0.0.7", "x.isSiteLocalAddress()"),
    ] {
        let cells = StringArray::from(vec![Some(cell), Some("what?"), Some(""), None]);
        let options = Options::default().column_type("x", ty);
        check_types(
            cells,
            &[Utf8, Utf8View],
            &options,
            &format!("x != null && {condition} ==> TXFF"),
        );
    }
}

#[test]
fn a_typed_column_is_converted_to_its_declared_type() {
    let table = batch! { "x": Int64Array::from(vec![Some(7), None]) };
    for (ty, condition) in [
        ("String", r#"x.equals("7")"#),
        ("Number", "x / 2 == 3.5"),
        ("BigNumber", "x.signum() == 1"),
        ("Date", "x.getTime() == 7"),
        ("Boolean", "x"),
    ] {
        assert_eq!(
            outcomes_with(condition, &table, &Options::default().column_type("x", ty)),
            "TN",
            "{ty}"
        );
    }
}
