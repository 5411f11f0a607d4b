//! Conditions out of Hop, Kettle and Talend files.

use arrow_array::*;
use rowsplit::{CellFormat, Options};
use rowsplit_import::Transform;
use rowsplit_tests::random::{Dice, dialects};
use rowsplit_tests::{batch, cells, outcomes_with};

const PIPELINE: &str = include_str!("../../../examples/orders.hpl");
const TRANSFORMATION: &str = include_str!("../../../examples/orders.ktr");
const JOB: &str = include_str!("../../../examples/orders.item");

/// The outcomes, or why there are none.
fn run(
    file: impl AsRef<[u8]>,
    name: Option<&str>,
    batch: &RecordBatch,
    options: Options,
) -> String {
    let bound =
        Transform::read(file.as_ref(), name).and_then(|it| it.bind(&batch.schema(), options));
    bound.map_or_else(
        |error| error.to_string(),
        |it| outcomes_with(&it.condition, batch, &it.options),
    )
}

/// `[NOT] field|function|right`, where the right side is `[field]`, `Type:text` or `Type:text:mask`.
fn test(operator: &str, written: &str) -> String {
    let escaped = written.replace('<', "&lt;");
    let (negated, rest) = escaped.strip_prefix("NOT ").map_or(("N", &*escaped), |rest| ("Y", rest));
    let [left, function, right] = rest.split('|').collect::<Vec<_>>()[..] else {
        panic!("{written}")
    };
    let right = match right.splitn(3, ':').collect::<Vec<_>>()[..] {
        [ty, text, ref mask @ ..] => {
            format!(
                "<value><type>{ty}</type><text>{text}</text><mask>{}</mask></value>",
                mask.concat()
            )
        }
        _ => format!("<rightvalue>{}</rightvalue>", right.trim_matches(['[', ']'])),
    };
    format!(
        "<condition><negated>{negated}</negated><operator>{operator}</operator><conditions/>\
         <leftvalue>{left}</leftvalue><function>{function}</function>{right}</condition>"
    )
}

fn filter_rows(condition: &str) -> String {
    format!(
        "<pipeline><transform><name>f</name><type>FilterRows</type><compare>{condition}</compare></transform></pipeline>"
    )
}

#[track_caller]
fn check_tests(batch: &RecordBatch, lines: &str) {
    let options = Options::default().variable("LIST", "a;${X}").variable("FIVE", "5");
    let cases = lines.trim().lines().map(|line| line.trim().split_once(" <- ").unwrap());
    let results = cases.map(|(expected, written)| {
        (expected, written, run(filter_rows(&test("-", written)), None, batch, options.clone()))
    });
    let wrong: Vec<_> =
        results.filter(|(expected, _, actual)| !actual.contains(expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn filter_rows_has_two_valued_logic_in_which_null_is_lowest() {
    let batch = batch! {
        "n": Int64Array::from(vec![Some(5), Some(12), None, None, Some(1)]),
        "m": Int32Array::from(vec![Some(5), Some(3), None, Some(1), None]),
        "unit price": Float64Array::from(vec![Some(5.0), Some(2.5), None, Some(f64::NAN), Some(-0.0)]),
        "s": StringArray::from(vec![Some("a"), Some("a_c;d"), Some(""), None, Some("${X}")]),
        "day": Date32Array::from(vec![Some(0), Some(31), None, None, Some(1)]),
        "paid": BooleanArray::from(vec![Some(true), Some(false), None, None, Some(true)]),
    };
    check_tests(
        &batch,
        r#"
        TFFFF <- n|=|Integer: 5: #;-#
        TFFFF <- N|=|String:${FIVE}
        FTTTT <- n|<>|Integer:5
        FFFFT <- n|<|Integer:5
        TTTTF <- NOT n|<|Integer:5
        TTFFF <- n|>=|Number:1,5
        FFTTF <- n|=|Integer:
        TTFFT <- n|>|Integer:
        TTTTT <- n|>=|Integer:
        FFFFF <- n|<=|Integer:
        TFTFF <- n|=|[m]
        TFFFF <- n|<=|[m]
        FTFFT <- n|>|[m]
        TTTFT <- n|>=|[m]
        TFTFF <- n|=|[unit price]
        TFFTF <- unit price|>|Integer:3
        FFFFT <- unit price|<|Number:0.0
        TFFFF <- unit price|ENDS WITH|String:5.0
        FFTTF <- s|IS NULL|
        TTFFT <- s|IS NOT NULL|
        TFFFT <- s|<|String:a_
        TFFFT <- s|IN LIST|String:${LIST}
        FTFFF <- s|IN LIST|String:a_c\;d;b
        TFFFF <- n|IN LIST|String:5;012;x
        TTFFF <- s|STARTS WITH|String:a
        FTFFT <- n|CONTAINS|String:1
        FTFFF <- s|LIKE|String:?_%
        TTFFF <- s|REGEXP|String:[a-z].*
        TTFFX <- s|LIKE|[s]
        TFFFT <- s|IN LIST|[s]
        FTFFF <- day|>|Date:1970/01/02:yyyy/MM/dd
        FTFFF <- day|=|Date:01.02.1970:dd.MM.yyyy
        TFFFT <- paid|=|Boolean:Y
        TTTTT <- |TRUE|
        FFFFF <- NOT absent|IS NULL|
        the field `absent` <- n|=|[absent]
        of type Integer with `five` <- n|=|String:five
        the variable `UNSET` is not set <- s|=|String:${UNSET}
        unknown function `NEAR` <- s|NEAR|String:a
        FFFFF <- s|=|String:x".isEmpty() ^ !"
    "#,
    );
    let undeclared = cells(CellFormat::Csv, "n|a b\n9|9\n10.5|10\n|");
    check_tests(
        &undeclared,
        "FTF <- n|>|Integer:9 \n FTF <- a b|>|Integer:9 \n TFF <- n|>|String:2 \n TFT <- n|=|[a b]",
    );
}

#[test]
fn filter_rows_applies_its_operators_from_left_to_right() {
    let names = ["a", "b", "c", "d"];
    let bits = names.iter().enumerate().map(|(bit, name)| {
        (
            name,
            std::sync::Arc::new(Int64Array::from_iter_values((0..16).map(|row| row >> bit & 1)))
                as ArrayRef,
        )
    });
    let batch = RecordBatch::try_from_iter(bits).unwrap();
    fn condition(dice: &mut Dice, operator: &str, depth: usize) -> (String, u16) {
        const ROWS: [(&str, u16); 4] = [("a", 0xAAAA), ("b", 0xCCCC), ("c", 0xF0F0), ("d", 0xFF00)];
        let (flag, not, flip) = dice.pick(&[("N", "", 0), ("Y", "NOT ", u16::MAX)]);
        if depth == 0 || dice.one_in(3) {
            let (name, rows) = dice.pick(&ROWS);
            return match dice.one_in(6) {
                true => (test(operator, &format!("{not}|TRUE|")), !flip),
                false => (test(operator, &format!("{not}{name}|=|Integer:1")), rows ^ flip),
            };
        }
        let (mut xml, mut rows) = condition(dice, "-", depth - 1);
        for _ in 0..dice.below(4) {
            let operator = dice.pick(&["AND", "OR", "AND NOT", "OR NOT", "XOR", "NOT"]);
            let (more, next) = condition(dice, operator, depth - 1);
            xml += &more;
            rows = match operator {
                "AND" => rows & next,
                "OR" => rows | next,
                "AND NOT" => rows & !next,
                "OR NOT" => rows | !next,
                "XOR" => rows ^ next,
                _ => rows,
            };
        }
        let head = format!("<negated>{flag}</negated><operator>{operator}</operator>");
        (format!("<condition>{head}<conditions>{xml}</conditions></condition>"), rows ^ flip)
    }
    for seed in 0..150 {
        let (xml, rows) = condition(&mut Dice::seeded(seed), "-", 3);
        let expected: String =
            (0..16).map(|row| if rows >> row & 1 == 1 { 'T' } else { 'F' }).collect();
        assert_eq!(run(filter_rows(&xml), None, &batch, Options::default()), expected, "{xml}");
    }
}

#[test]
fn defaults_and_types_come_from_the_file_unless_the_caller_sets_them() {
    let batch = cells(
        CellFormat::Csv,
        "qty|city|status|price|ordered\n12|Chicago|shipped|1|2024-02-01\n7|Jakarta|open|9|2024-02-01",
    );
    let with = |name: &str, value: &str| Options::default().variable(name, value);
    assert_eq!(run(PIPELINE, Some("large orders"), &batch, Options::default()), "TF");
    assert_eq!(run(PIPELINE, Some("large orders"), &batch, with("MIN_QTY", "5")), "TT");
    assert_eq!(run(JOB, None, &batch, Options::default()), "TF");
    let unused = r#"<contextParameter name="unused" type="id_Date" value="soon"/></context>"#;
    assert_eq!(run(JOB.replace("</context>", unused), None, &batch, Options::default()), "TF");
    assert_eq!(run(JOB, Some("Large home orders"), &batch, with("minimum", "20")), "FF");
    assert_eq!(run(JOB, None, &batch, with("home", "Jakarta")), "FT");

    let transform = Transform::read(PIPELINE.as_bytes(), Some("large orders")).unwrap();
    let bound = transform.bind(&batch.schema(), Options::default().column_type("price", "Number"));
    let types = bound.unwrap().options.column_types;
    assert_eq!([&types["qty"], &types["price"], &types["ordered"]], ["Integer", "Number", "Date"]);
    assert!(!types.contains_key("zip") && transform.schema().field_with_name("zip").is_ok());
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let file = |head: &str| {
        format!(
            "{head}<transformation><step><name>f</name><type>JavaFilter</type><condition>\r\n// a comment\r\n\
                 <![CDATA[\"Zoë\".equals(s) &&]]> s.length&#x28;) &lt; 9</condition></step></transformation>"
        )
    };
    let utf16 = file("\u{FEFF}<?xml version='1.0' encoding='UTF-16'?>")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let latin =
        file("<?xml version='1.0' encoding='ISO-8859-1'?>").chars().map(|it| it as u8).collect();
    let batch = cells(CellFormat::Csv, "s\nZoë\nZoe");
    for bytes in
        [file("").into_bytes(), file("\u{FEFF}<!-- saved -->\n").into_bytes(), utf16, latin]
    {
        assert_eq!(run(bytes, None, &batch, Options::default()), "TF");
    }
}

#[test]
fn a_file_that_gives_no_condition_says_why() {
    let batch = cells(CellFormat::Csv, "s\na");
    let entity = "<!DOCTYPE pipeline [<!ENTITY e 'x'>]><pipeline>&e;</pipeline>";
    for (file, name, message) in [
        (PIPELINE, None, "choose one with --transform:\n  large orders\n  to follow up"),
        (
            JOB,
            Some("x"),
            "no filter named `x`; its filters are:\n  tFilterRow_1 (Large home orders)",
        ),
        (&PIPELINE[..PIPELINE.find("</order>").unwrap()], None, "it ends inside <order>"),
        ("<pipeline>\n<a></b></pipeline>", None, "damaged at line 2"),
        ("<workflow/>", None, "its root element is <workflow>"),
        ("<pipeline/>", None, "it has no Java Filter"),
        ("id,name", None, "it is not XML"),
        ("", None, "it is not XML"),
        (entity, None, "&e; is not defined"),
        (&"<a>".repeat(100_000), None, "limit of 400"),
        (&JOB.replace("RVALUE", "VALUE"), None, "has no RVALUE in its condition 1"),
        (&filter_rows(""), None, "the filter `f` has no condition"),
    ] {
        let error = run(file, name, &batch, Options::default());
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_damaged_file_is_read_or_refused() {
    let mut refused = 0;
    for seed in 0..900 {
        let dice = &mut Dice::seeded(seed);
        let (file, name) =
            dice.pick(&[(PIPELINE, Some("to follow up")), (TRANSFORMATION, None), (JOB, None)]);
        let transform = Transform::read(dialects::damaged(dice, file).as_bytes(), name);
        refused += usize::from(
            transform.and_then(|it| it.bind(&it.schema(), Options::default())).is_err(),
        );
    }
    assert!((1..900).contains(&refused));
}
