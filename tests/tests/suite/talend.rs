//! The `talend` dialect.

use std::sync::Arc;

use arrow_array::cast::AsArray;
use arrow_array::*;
use rowsplit::{CellFormat, Dialect, Filter, OnError, Options};
use rowsplit_tests::random::{self, Dice, dialects};
use rowsplit_tests::{batch, cells, check_lines, differential, outcomes, outcomes_with};
use serde_json::{Value, json};

fn options() -> Options {
    Options::default().dialect(Dialect::Talend)
}

fn simple(column: &str, function: &str, operator: &str, value: &str) -> Value {
    json!({"column": column, "function": function, "operator": operator, "value": value})
}

/// For each row: `T`, `X` for an error, or its `errorMessage`.
fn messages(condition: &Value, batch: &RecordBatch) -> Vec<String> {
    let options = options().on_error(OnError::Collect);
    let filter = Filter::with_options(&condition.to_string(), &batch.schema(), &options)
        .unwrap_or_else(|error| panic!("{error}"));
    let (selection, split) = (filter.select(batch).unwrap(), filter.split(batch).unwrap());
    let mut rejects = split.unmatched["errorMessage"].as_string::<i32>().iter();
    let message = |row| match [&selection.matched, &selection.errors].map(|it| it.value(row)) {
        [true, _] => "T",
        [_, true] => "X",
        _ => rejects.next().unwrap().unwrap_or("null"),
    };
    (0..batch.num_rows()).map(message).map(str::to_owned).collect()
}

#[test]
fn both_scenarios_of_the_manual_give_its_rows_and_messages() {
    let text = cells(
        CellFormat::Csv,
        "LastName|Gender|Age|City|fails
         Van Buren|M|73|Chicago|L
         Adams|M|40|Albany|X
         Jefferson|F|66|New York|LG
         Adams|M|9|Albany|1X
         Jefferson|M|30|Chicago|L
         Carter|F|26|Chicago|G
         Harrison|M|40|New York|-
         Roosevelt|F|15|Chicago|LG
         Monroe|M|8|Boston|1X
         Arthur|M|20|Albany|X
         Pierce|M|18|New York|-
         Quincy|F|83|Albany|G2X
         McKinley|M|70|Boston|X
         Coolidge|M|4|Chicago|1
         Monroe|M|60|Chicago|-",
    );
    let ages = arrow_cast::cast(&text["Age"], &arrow_schema::DataType::Int32).unwrap();
    let typed = RecordBatch::try_from_iter_with_nullable(
        ["LastName", "Gender", "City"]
            .map(|it| (it, text[it].clone(), true))
            .into_iter()
            .chain([("Age", ages, true)]),
    );
    let conditions = [
        simple("LastName", "length", "<", "9"),
        simple("Gender", "none", "==", "\"M\""),
        simple("Age", "none", ">", "10"),
        simple("Age", "none", "<", "80"),
    ];
    let advanced = r#"input_row.City.equals("Chicago") || input_row.City.equals("New York")"#;
    for batch in [typed.unwrap(), text.clone()] {
        for (advanced, accepted) in [(None, 6), (Some(advanced), 3)] {
            let failure = |letter| match letter {
                'L' => Some(" LastName.length() < 9 failed"),
                'G' => Some("Gender.compareTo(\"M\") == 0 failed"),
                '1' => Some("Age.compareTo(10) > 0 failed"),
                '2' => Some("Age.compareTo(80) < 0 failed"),
                'X' => advanced.and(Some("advanced condition failed")),
                _ => None,
            };
            let expected = text["fails"].as_string_view().iter().flatten().map(|letters| {
                let failures: Vec<_> = letters.chars().filter_map(failure).collect();
                if failures.is_empty() { "T".to_owned() } else { failures.join("|") }
            });
            let actual = messages(&json!({"conditions": conditions, "advanced": advanced}), &batch);
            assert_eq!(actual, expected.collect::<Vec<_>>());
            assert_eq!(actual.iter().filter(|it| *it == "T").count(), accepted);
        }
    }
}

#[test]
fn each_function_has_its_test_and_its_message() {
    let batch = RecordBatch::try_from_iter_with_nullable([
        (
            "s",
            Arc::new(StringArray::from(vec![Some("Ab"), Some("c"), Some(""), None])) as ArrayRef,
            true,
        ),
        ("n", Arc::new(Int32Array::from(vec![Some(-5), Some(2), Some(10), None])), true),
        ("p", Arc::new(Int32Array::from(vec![-5, 2, 10, 11])), false),
        ("d", Arc::new(Float64Array::from(vec![f64::NAN, -0.0, 0.0, 1.5])), true),
        ("Math", Arc::new(Float64Array::from(vec![f64::NAN, -0.0, 0.0, 1.5])), false),
        ("a b", Arc::new(Date32Array::from(vec![Some(0), Some(1), Some(2), None])), true),
    ])
    .unwrap();
    #[rustfmt::skip]
    let cases = [
        (["s", "lower_case", "==", "\"ab\""], "TFFF", " s.toLowerCase().compareTo(\"ab\") == 0 failed"),
        (["s", "upper_case", "!=", "\"C\""], "TFTF", " s.toUpperCase().compareTo(\"C\") != 0 failed"),
        (["s", "lower_case_first", "==", "'a'"], "TFXF", " s.toLowerCase().charAt(0) == 'a' failed"),
        (["s", "Upper case first", ">", "'A'"], "FTXF", " s.toUpperCase().charAt(0) > 'A' failed"),
        (["s", "length", "<=", "2 - 1"], "FTTF", " s.length() <= 2 - 1 failed"),
        (["s", "match", "!=", "\"[a-z]$\""], "TFTF", " s.matches(\"[a-z]$\") != true failed"),
        (["s", "", ">=", "\"B\" // from B on"], "FTFF", "s.compareTo(\"B\" // from B on) >= 0 failed"),
        (["s", "", "!=", "null"], "TTTF", "s!=null failed"),
        (["n", "absolute_value", ">", "3"], "TFTX", "Math.abs(n) > 3 failed"),
        (["n", "", "!=", "\"10\""], "TTFF", "n.compareTo(\"10\") != 0 failed"),
        (["n", "", "==", "10"], "FFTF", "n.compareTo(10) == 0 failed"),
        (["n", "", ">", "10.5"], "XXXF", "n.compareTo(10.5) > 0 failed"),
        (["p", "", ">", "10.5"], "FFFT", "p>10.5 failed"),
        (["d", "", ">", "1"], "TFFT", "d.compareTo(1) > 0 failed"),
        (["d", "", "<", "0"], "FTFF", "d.compareTo(0) < 0 failed"),
        (["d", "", "==", "0"], "FFTF", "d.compareTo(0) == 0 failed"),
        (["Math", "", ">=", "0"], "FTTT", "Math>=0 failed"),
        (["Math", "absolute_value", ">", "1"], "FFFT", "Math.abs(Math) > 1 failed"),
        (["a b", "", ">", "new Date(86400000)"], "FFTF", "a b.compareTo(new Date(86400000)) > 0 failed"),
    ];
    for ([column, function, operator, value], outcomes, message) in cases {
        let condition = json!({"conditions": [simple(column, function, operator, value)]});
        let expected =
            outcomes.chars().map(|it| if it == 'F' { message.to_owned() } else { it.into() });
        assert_eq!(messages(&condition, &batch), expected.collect::<Vec<_>>(), "{condition}");
    }
}

#[test]
fn conditions_short_circuit_and_a_message_leaves_out_what_would_throw() {
    let batch = batch! { "s": StringArray::from(vec![Some("a"), Some("bb"), None]) };
    let guarded =
        json!({"conditions": [simple("s", "", "!=", "null")], "advanced": "row1.s.length() == 1"});
    assert_eq!(messages(&guarded, &batch), ["T", "advanced condition failed", "s!=null failed"]);
    let filter = Filter::with_options(&guarded.to_string(), &batch.schema(), &options()).unwrap();
    assert_eq!(filter.unguarded_fields(), []);
    let either = json!({"logical_op": "or", "conditions": [simple("s", "", "==", "null")], "advanced": "row1.s.length() == 1"});
    assert_eq!(messages(&either, &batch), ["T", "s==null failed|advanced condition failed", "T"]);
    assert_eq!(messages(&json!({"advanced": "// nothing yet"}), &batch), ["T"; 3]);
    assert_eq!(messages(&json!({"logical_op": "or"}), &batch), ["null"; 3]);
}

#[test]
fn advanced_mode_has_the_names_of_a_job() {
    let batch = batch! {
        "qty": Int32Array::from(vec![Some(3), Some(7), None]),
        "zip": StringArray::from(vec!["007", "7", "x\" || \""]),
        "tags": ListArray::from_iter_primitive::<types::Int32Type, _, _>([Some([Some(1)]), None, None]),
    };
    let options =
        (options().variable("min", "5").variable("zip", "007").variable("odd", "x\" || \""))
            .parameter("max", "Integer", "6");
    check_lines(
        &batch,
        &options,
        r#"
        FTN <- input_row.qty > context.min
        TFN <- row1.qty < context.max
        TFN <- orders.qty.equals(3)
        TFF <- input_row.zip.equals(context.zip)
        FFT <- context.getProperty("odd").equals(input_row.get("zip"))
        FTN <- input_row.qty > (Integer) globalMap.get("min")
        FTN <- input_row.qty > ((Integer) globalMap.get("max")).intValue()
        TFF <- ((String) globalMap.get("zip")).equals(input_row.zip)
        TTT <- globalMap.get("absent") == null
        TFF <- !Relational.ISNULL(input_row.tags)
        FFF <- input_row.zip.equals("input_row.${min}")
        TTT <- new BigDecimal("1").signum() > 0 && new Date(0).before(TalendDate.getCurrentDate())
        did you mean `min` <- input_row.qty > context.mins
        did you mean `qty` <- row1.qtty > 1
        there is no field `contxt` <- contxt.zip.isEmpty()
        --dialect expr <- qty>5 AND zip Is Null
        in condition 1, there is no field `Zip` <- {"conditions": [{"column": "Zip", "operator": "==", "value": 1}]}
        text needs quotes of its own <- {"conditions": [{"column": "zip", "operator": "==", "value": "M"}]}
        closes nothing <- {"conditions": [{"column": "qty", "operator": ">", "value": "9) || (true"}]}
        `=` is not an operator <- {"conditions": [{"column": "qty", "operator": "=", "value": 1}]}
        `size` is not a function <- {"conditions": [{"column": "qty", "function": "size"}]}
        `match` takes <- {"conditions": [{"column": "zip", "function": "match", "operator": "<", "value": "\"\""}]}
        unknown field `condition` <- {"condition": []}
        FTF <- {"conditions": [{"column": "qty", "operator": ">", "value": "context.min"}]}
    "#,
    );
    assert!(outcomes("input_row.qty > 5", &batch).contains("--dialect talend"));
}

#[test]
fn an_empty_cell_is_null_in_a_column_that_is_read_as_a_number() {
    let schema = cells(CellFormat::Csv, "n|s\n|").schema();
    let column = || Arc::new(StringViewArray::from(vec!["7", "", "2.5"])) as ArrayRef;
    check_lines(
        &RecordBatch::try_new(schema, vec![column(), column()]).unwrap(),
        &options(),
        r#"
        TFF <- input_row.n != null && input_row.n > 5
        FTT <- Relational.ISNULL(input_row.n) || input_row.n < 5
        TTT <- input_row.s != null && input_row.s.length() < 5
        TFT <- {"conditions": [{"column": "n", "operator": ">", "value": 2}]}
    "#,
    );
}

#[test]
fn routines_behave_as_in_talend() {
    let facts = r#"
        StringHandling.INDEX(null, "a") == -1 && StringHandling.COUNT("aaa", "aa") == 2 && StringHandling.COUNT(null, "a") == 0
        StringHandling.ALPHA("") && !StringHandling.ALPHA(null) && StringHandling.IS_ALPHA("") && !StringHandling.IS_ALPHA(null)
        StringHandling.LEFT(null, 1) == null && StringHandling.RIGHT("ab", 9).equals("ab") && StringHandling.TRIM(null) == null
        StringHandling.SUBSTR("abc", 0, 1).equals("a") && StringHandling.SUBSTR("abc", 9, 1).isEmpty() && StringHandling.SUBSTR("abc", 2, 0).isEmpty()
        StringHandling.SUBSTR("", 1, 1) == null && StringHandling.LPAD("abc", 2).equals("abc") && StringHandling.RPAD("a", 0) == null
        StringHandling.INSTR("a", "a", 1, 1) == null && StringHandling.INSTR("é😀b", "b", null, null) == 4 && StringHandling.INSTR("ab", "c", 1, 1) == 0
        Mathematical.NUM("") == 0 && Mathematical.FFIX(2.5, 0).equals("3.0") && Mathematical.SCMP("1.0", "1") == 0
        TalendDate.parseDate("yyyy-MM-dd", "2024/02/30 and more").equals(«2024-03-01 00:00:00»)
        TalendDate.parseDate("dd.MM.yyyy", "32.01.2024").equals(«2024-02-01 00:00:00»)
        TalendDate.formatDate("dd MMM yy", «2024-03-09 13:00:00»).equals("09 Mar 24") && TalendDate.getDate("CCYY-MM-DD hh:mm").equals("2024-03-09 18:30")
        TalendDate.compareDate(null, null) == 0 && TalendDate.compareDate(«2024-01-02 00:00:00», «2023-12-01 00:00:00», "MM") == -1
        TalendDate.isDate("09 MAR 2024", "dd MMM yyyy") && !TalendDate.isDate("2024-3-9", "yyyy-MM-dd") && !TalendDate.isDate("2024-02-30", "yyyy-MM-dd")
        !TalendDate.isDate(null, "yyyy") && TalendDate.isDate("2024-03-09 13:00:00", null)
        TalendDate.diffDate(«2024-01-01 00:00:00», «2023-12-31 23:00:00», "yyyy") == 1 && TalendDate.diffDate(«2024-01-01 00:00:00», «2023-12-31 23:00:00») == 0
        TalendDate.diffDate(«2023-11-30 00:00:00», «2024-01-01 00:00:00», "MM") == -2
        TalendDate.addDate(«2024-01-31 08:00:00», 1, "MM").equals(«2024-02-29 08:00:00») && TalendDate.addDate((Date) null, 1, "dd") == null
        TalendDate.addDate(«2024-03-09 12:00:00», 1, "dd").equals(«2024-03-10 12:00:00») && TalendDate.addDate(«2024-03-09 12:00:00», 24, "HH").equals(«2024-03-10 13:00:00»)
        TalendDate.getPartOfDate("HOUR", «2024-03-09 13:00:00») == 1 && TalendDate.getPartOfDate("DAY_OF_WEEK", «2024-03-10 13:00:00») == 1
        TalendDate.getPartOfDate("CENTURY", new Date()) == 0 && TalendDate.getPartOfDate("YEAR", null) == 0
    "#;
    let throws = [
        "StringHandling.LEFT(\"a\", -1) == null",
        "StringHandling.RIGHT(\"a\", -1) == null",
        "StringHandling.COUNT(\"a\", \"\") == 0",
        "Mathematical.NUM(null) == 0",
        "Mathematical.INT(\"1.5\") == 1",
        "TalendDate.parseDate(\"yyyy-MM-dd\", \"2024-3-9\") == null",
        "TalendDate.diffDate(null, null, \"weeks\") == 0",
    ];
    let batch = batch! { "id": Int32Array::from(vec![1]) };
    let options = options().timezone("America/New_York").now("2024-03-09T23:30:00Z");
    let facts = facts.replace('«', "java.sql.Timestamp.valueOf(\"").replace('»', "\")");
    let lines: Vec<_> = facts.trim().lines().map(|fact| format!("T <- {fact}")).collect();
    check_lines(&batch, &options, &lines.join("\n"));
    for condition in throws {
        assert!(
            ["N", "I", "X"].contains(&&*outcomes_with(condition, &batch, &options)),
            "{condition}"
        );
    }
}

#[test]
fn generated_code_agrees_with_the_evaluator() {
    for seed in 0..400 {
        let dice = &mut Dice::seeded(seed);
        differential::check(&dialects::talend_condition(dice), &random::batch(dice), &options());
    }
}

#[test]
fn any_text_compiles_or_is_refused() {
    let columns = rowsplit_runtime::columns(random::batch(&mut Dice::seeded(0)).schema().fields());
    let settings = rowsplit_frontend::Settings { dialect: Dialect::Talend, ..Default::default() };
    for seed in 0..3_000 {
        let dice = &mut Dice::seeded(seed);
        let condition = dialects::talend_condition(dice);
        let text = dialects::damaged(dice, &condition);
        if let Err(refusal) = rowsplit_frontend::compile(&text, &columns, &settings) {
            let span = refusal.diagnostic.span;
            assert!(refusal.source.get(span.start..span.end).is_some(), "{text}");
        }
    }
}
