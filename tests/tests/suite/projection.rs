//! Project on condition, and `read_as`.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::*;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{DataType, Schema, TimeUnit};
use rowsplit::{CellFormat, Error, Keep, OnError, Options, Projection, cell_field, read_as};
use rowsplit_tests::batch;

const STRINGS: &str = "columnHasType(\n type: String,\n)";
const CAST: &str = "cast(\n expression: column,\n type: Integer,\n)";

fn shown(array: &dyn Array) -> String {
    let formatter =
        ArrayFormatter::try_new(array, &FormatOptions::new().with_null("null")).unwrap();
    let values: Vec<_> = (0..array.len()).map(|row| formatter.value(row).to_string()).collect();
    format!("{} {}", array.data_type(), values.join("|"))
}

/// Each column as `name: type value|value`, or the error.
fn project_with(
    predicate: &str,
    expression: &str,
    batch: &RecordBatch,
    keep: Keep,
    options: &Options,
) -> String {
    let projection =
        Projection::with_options(predicate, expression, &batch.schema(), keep, options);
    match projection.and_then(|it| Ok((it.project(batch)?.batch, it))) {
        Ok((output, projection)) => {
            assert_eq!(output.schema_ref(), projection.schema());
            let named = output.schema_ref().fields().iter().zip(output.columns());
            let columns: Vec<_> =
                named.map(|(field, array)| format!("{}: {}", field.name(), shown(array))).collect();
            columns.join(", ")
        }
        Err(error) => error.to_string(),
    }
}

fn project(predicate: &str, expression: &str, batch: &RecordBatch) -> String {
    project_with(predicate, expression, batch, Keep::default(), &Options::default())
}

fn apply(expression: &str, array: impl Array + 'static) -> String {
    project("allColumns()", expression, &batch!("x": array)).replacen("x: ", "", 1)
}

fn texts(texts: &[&str]) -> StringArray {
    texts.iter().map(|it| Some(*it).filter(|it| *it != "null")).collect()
}

fn decimals(unscaled: &[i128]) -> Decimal128Array {
    Decimal128Array::from(unscaled.to_vec()).with_precision_and_scale(10, 2).unwrap()
}

#[track_caller]
fn assert_has(text: String, part: &str) {
    assert!(text.contains(part), "{text}");
}

#[test]
fn foundrys_six_examples() {
    let id = || Int32Array::from(vec![1]);
    let run = |batch, expression: &str, remaining, matched| {
        project_with(STRINGS, expression, batch, Keep { matched, remaining }, &Options::default())
    };
    let alias = |transformer| {
        format!("dynamicAlias(\n expression:\n{CAST},\n transformer:\n{transformer},\n)")
    };
    let replace =
        alias("columnNameRegexReplace(\n input: column,\n pattern: str,\n replace: int,\n)");
    let append = alias("columnNameConcat(\n inputs: [column, _as_integer],\n)");
    let two = batch!("id": id(), "distance_str": texts(&["2000"]), "factor_str": texts(&["1265"]));
    let one = batch!("id": id(), "distance": texts(&["2000"]));

    assert_eq!(
        run(&two, &replace, true, false),
        "distance_int: Int32 2000, factor_int: Int32 1265, id: Int32 1"
    );
    assert_eq!(
        run(&one, &append, true, true),
        "distance_as_integer: Int32 2000, id: Int32 1, distance: Utf8 2000"
    );
    assert_eq!(
        run(&one, &append, false, true),
        "distance_as_integer: Int32 2000, distance: Utf8 2000"
    );
    assert_eq!(run(&one, CAST, false, true), "distance: Int32 2000");
    assert_eq!(run(&one, &append, false, false), "distance_as_integer: Int32 2000");
    assert_eq!(run(&one, CAST, true, false), "distance: Int32 2000, id: Int32 1");
}

#[test]
fn predicates_pick_columns() {
    let batch = batch!(
        "id": Int64Array::from(vec![1]),
        "unit price": decimals(&[150]),
        "a,b": DictionaryArray::new(Int8Array::from(vec![0]), Arc::new(texts(&["x"]))),
        "n1": Int32Array::from(vec![1]),
        "n22": Float32Array::from(vec![1.0]),
    );
    let picked = |predicate: &str| {
        Projection::compile(predicate, "column", &batch.schema())
            .unwrap()
            .matched_columns()
            .join(" ")
    };
    assert_eq!(picked("columnHasType(string)"), "a,b");
    assert_eq!(picked("columnHasType(Integer)"), "n1");
    assert_eq!(picked("columnHasType(Number)"), "id unit price n1 n22");
    assert_eq!(picked("or(columnHasType(Decimal(10, 2)), columnHasType(Long))"), "id unit price");
    assert_eq!(
        picked(r#"columnNameIsIn(columnNames: ["a,b", unit price, 'id',])"#),
        "id unit price a,b"
    );
    assert_eq!(picked(r"columnNameMatchesRegex([^,)]\d{1,2})"), "n1 n22");
    assert_eq!(
        picked(r#"and([allColumns(), not(columnNameMatchesRegex("n\\d|.* .*"))])"#),
        "id a,b n22"
    );

    let projection =
        Projection::compile("columnNameIsIn([idd])", "column", &batch.schema()).unwrap();
    let warnings = projection.warnings();
    assert_eq!(warnings[0].help(), Some("did you mean `id`?"));
    assert_eq!(warnings[1].message(), "no column matches the predicate");
    assert_eq!(projection.project(&batch).unwrap().batch, batch);
}

#[test]
fn a_failed_cast_is_null() {
    let numbers = || texts(&["1", "1.0", "null", " -7 ", "+3", "2147483648", "x", "", "1e2"]);
    assert_eq!(apply(CAST, numbers()), "Int32 1|null|null|-7|3|null|null|null|null");
    assert_eq!(
        apply("cast(column, Long)", numbers()),
        "Int64 1|null|null|-7|3|2147483648|null|null|null"
    );
    assert_eq!(
        apply("cast(column, Double)", numbers()),
        "Float64 1.0|1.0|null|-7.0|3.0|2147483648.0|null|null|100.0"
    );
    assert_eq!(
        apply("cast(cast(column, Double), Byte)", numbers()),
        "Int8 1|1|null|-7|3|null|null|null|100"
    );
    assert_eq!(
        apply("cast(column, Decimal(4, 2))", texts(&["1.005", "-1.005", "99.995"])),
        "Decimal128(4, 2) 1.01|-1.01|null"
    );
    assert_eq!(
        apply("cast(column, Boolean)", texts(&["Y", "false", "maybe"])),
        "Boolean true|false|null"
    );
    assert_eq!(
        apply("cast(column, Date)", texts(&["2020-01-01 10:00", "2020-02-30"])),
        "Date32 2020-01-01|null"
    );
    assert_eq!(apply(CAST, Float64Array::from(vec![-2.9, f64::NAN, 3e9])), "Int32 -2|null|null");
    assert_eq!(apply(CAST, decimals(&[299])), "Int32 2");
    assert_eq!(apply(CAST, Int8Array::from(vec![Some(-1), None])), "Int32 -1|null");
    assert_eq!(apply("cast(column + 1, Double)", Int8Array::from(vec![2])), "Float64 3.0");
    assert_eq!(apply("cast(column, Float)", texts(&["NaN", "n/a"])), "Float32 NaN|null");

    let batch = batch!("a": numbers(), "b": numbers());
    let counts = |expression| {
        Projection::compile("allColumns()", expression, &batch.schema())
            .unwrap()
            .project(&batch)
            .unwrap()
            .failed_casts
    };
    assert_eq!(counts(CAST), [5, 5]);
    assert_eq!(counts("cast(cast(column, Long), Short)"), [5, 5]);
    assert_eq!(counts("cast(null, Long)"), [0, 0]);
}

#[test]
fn casts_to_text() {
    let text = "cast(column, String)";
    assert_eq!(apply(text, BooleanArray::from(vec![Some(true), None])), "Utf8 true|null");
    assert_eq!(apply(text, Float32Array::from(vec![0.1])), "Utf8 0.1");
    assert_eq!(apply(text, decimals(&[150])), "Utf8 1.50");
    assert_eq!(apply(text, Date32Array::from(vec![18_262])), "Utf8 2020-01-01");
    let times = || TimestampMillisecondArray::from(vec![1_601_510_401_000, 1_601_510_400_250]);
    assert_eq!(apply(text, times()), "Utf8 2020-10-01 00:00:01|2020-10-01 00:00:00.25");
    assert_eq!(apply("cast(cast(column, Date), String)", times()), "Utf8 2020-10-01|2020-10-01");
    assert_has(
        apply(CAST, times()),
        "for the column `x`: a value of type Timestamp cannot be cast to Integer",
    );
}

#[test]
fn a_java_expression_keeps_what_it_can_of_the_type() {
    let trim = "column == null ? null : column.trim()";
    assert_eq!(apply(trim, texts(&["null", " a ", "null"])), "Utf8 null|a|null");
    assert_eq!(
        apply(trim, StringViewArray::from(vec![" more than twelve bytes "])),
        "Utf8View more than twelve bytes"
    );
    assert_eq!(apply("column.charAt(0)", texts(&["é"])), "Utf8 é");
    assert_eq!(apply("column * 2", Int32Array::from(vec![21])), "Int64 42");
    assert_eq!(apply("column > 1", Int32Array::from(vec![1, 2])), "Boolean false|true");
    assert_eq!(apply("column * 1.1 + 1", decimals(&[150])), "Decimal128(38, 3) 2.650");
    assert_eq!(
        apply("column.setScale(0, java.math.RoundingMode.UP)", decimals(&[150])),
        "Decimal128(38, 0) 2"
    );
    assert_eq!(
        apply("column.movePointLeft(1)", decimals(&[150])),
        "Decimal128(38, 18) 0.150000000000000000"
    );
    assert_has(
        apply("column.movePointLeft(20)", decimals(&[150])),
        "does not fit a Decimal(38, 18) exactly",
    );
    assert_eq!(
        apply("column.getTime() < 0 ? null : column", Date32Array::from(vec![-1, 1])),
        "Date32 null|1970-01-02"
    );
    assert_has(
        apply("column.split(\",\")", texts(&["a"])),
        "no column can hold a value of type String[]",
    );
}

#[test]
fn untouched_and_renamed_columns_are_shared() {
    let batch = batch!("a": Int8Array::from(vec![1]), "b": texts(&["x"]));
    let expression = "dynamicAlias(column, columnNameConcat(\"old \", columnNameRegexReplace(column, (.), $1$1)))";
    let projection = Projection::compile("columnNameIsIn(b)", expression, &batch.schema()).unwrap();
    let output = projection.project(&batch.project(&[1, 0]).unwrap()).unwrap().batch;
    assert_eq!(output.schema().field(0).name(), "old bb");
    assert!(
        Arc::ptr_eq(output.column(0), batch.column(1))
            && Arc::ptr_eq(output.column(1), batch.column(0))
    );
}

#[test]
fn a_row_that_throws_fails_the_call_or_is_collected() {
    let batch = batch!("a": texts(&["1", "x", "null"]), "b": texts(&["x", "null", "3"]));
    let expression = "cast(column.trim(), Integer)";
    let projection = Projection::compile("allColumns()", expression, &batch.schema()).unwrap();
    let error = projection.project_at(&batch, 10).unwrap_err();
    assert_eq!(error.to_string(), "row 12: NullPointerException in `column.trim()` (b is null)");

    let options = Options::default().on_error(OnError::Collect);
    let projection = Projection::with_options(
        "allColumns()",
        expression,
        &batch.schema(),
        Keep::default(),
        &options,
    );
    let projected = projection.unwrap().project(&batch).unwrap();
    assert_eq!(shown(projected.batch.column(0)), "Int32 1");
    assert_eq!(projected.failed_casts, [0, 1]);
    assert_eq!(shown(projected.errors.column(0)), "Utf8 x|null");
    assert!(projected.errors.column(2).as_string::<i32>().value(1).ends_with("(a is null)"));
}

#[test]
fn mistakes_are_refused_before_any_row() {
    let batch = batch!("id": Int64Array::from(vec![1]), "a": texts(&["1"]), "b": texts(&["2"]));
    let refusals = [
        (STRINGS, "dynamicAlias(column, c)", "`a` and `b` would both become `c`"),
        ("columnNameIsIn(a)", "dynamicAlias(column, id)", "`id`, which the input already has"),
        ("columnHasTyp(String)", CAST, "did you mean `columnHasType`?"),
        ("columnHasType(Strng)", CAST, "did you mean `String`?"),
        ("columnNameIsIn(a, b)", CAST, "as a list"),
        ("columnNameMatchesRegex(\"(\")", CAST, "PatternSyntaxException"),
        (STRINGS, "cast(column)", "the argument `type` is missing"),
        (STRINGS, "cast(column, typ: Long)", "`cast` takes `expression` and `type`"),
        (STRINGS, "cast(column, Long", "expected `,` or `)`"),
        (STRINGS, "1 + cast(column, Long)", "cannot be a part of a Java expression"),
        (STRINGS, "cast(column, Decimal(50, 2))", "1 to 38 digits"),
        ("allColumns()", "column.trim()", "for the column `id`"),
        (&"not(".repeat(100_000), CAST, "nest deeper"),
    ];
    for (predicate, expression, message) in refusals {
        let error = Projection::compile(predicate, expression, &batch.schema()).unwrap_err();
        assert!(matches!(error, Error::Condition(_)));
        assert_has(error.to_string(), message);
    }
}

#[test]
fn options_apply() {
    let batch = batch!("a": Int64Array::from(vec![2]), "secret": Int64Array::from(vec![3]));
    let options = Options::default()
        .variable("K", "10")
        .parameter("more", "Integer", "1")
        .allowed_columns(["a"]);
    let run =
        |expression| project_with("allColumns()", expression, &batch, Keep::default(), &options);
    assert_eq!(run("column * ${K} + more"), "a: Int64 21, secret: Int64 3");
    assert_has(run("column + secret"), "not among the allowed columns");
    let random = project("allColumns()", "Math.random()", &batch);
    let numbers: Vec<_> = random.split(", ").map(|it| it.rsplit(' ').next()).collect();
    assert_ne!(numbers[0], numbers[1]);
}

#[test]
fn a_text_files_columns_are_text_unless_declared() {
    let schema = Schema::new(["zip", "qty"].map(|it| cell_field(it, CellFormat::Csv)).to_vec());
    let cells = ["00420", "7"].map(|it| Arc::new(StringViewArray::from(vec![it])) as ArrayRef);
    let batch = RecordBatch::try_new(Arc::new(schema), cells.to_vec()).unwrap();
    assert_eq!(project(STRINGS, "column + 1", &batch), "zip: Utf8View 004201, qty: Utf8View 71");
    assert_has(project(STRINGS, "column * 2", &batch), "--type 'zip=TYPE'");
    let options = Options::default().column_type("qty", "Integer");
    let doubled =
        project_with("columnHasType(Integer)", "column * 2", &batch, Keep::default(), &options);
    assert_eq!(doubled, "qty: Int64 14, zip: Utf8View 00420");
}

#[test]
fn read_as_gives_each_type() {
    let options = Options::default().timezone("Asia/Jakarta");
    let read = |format, type_name: &str, cells: &[&str]| {
        let cells = arrow_cast::cast(&texts(cells), &DataType::Utf8View).unwrap();
        let converted = read_as(&cell_field("x", format), type_name, &options)
            .unwrap()
            .convert(&cells)
            .unwrap();
        let failed: Vec<_> = converted.row_errors(0).map(|it| it.row).collect();
        format!("{} {failed:?}", shown(converted.values()))
    };
    let csv = |type_name, cells| read(CellFormat::Csv, type_name, cells);
    assert_eq!(csv("integer", &["007", "null", "x", "5.0"]), "Int64 7|null|null|5 [2]");
    assert_eq!(csv("Number", &["1,5", " "]), "Float64 1.5|null []");
    assert_eq!(
        csv("BigNumber", &["1.5", "1e30"]),
        "Decimal128(38, 18) 1.500000000000000000|null [1]"
    );
    assert_eq!(csv("Boolean", &["Y", "?", "no"]), "Boolean true|null|false [1]");
    assert_eq!(csv("Date", &["2024-03-09", "2024-03-09 10:00"]), "Date32 2024-03-09|null [1]");
    let zoned = DataType::Timestamp(TimeUnit::Microsecond, Some("Asia/Jakarta".into()));
    assert_eq!(
        csv("Timestamp", &["9999-12-31 10:00:00.5"]),
        format!("{zoned} 9999-12-31T10:00:00.500+07:00 []")
    );
    assert_eq!(csv("Binary", &["a"]), "Binary 61 []");
    assert_eq!(read(CellFormat::Json, "String", &["\"a\\n\"", "7"]), "Utf8View a\n|7 []");
}
