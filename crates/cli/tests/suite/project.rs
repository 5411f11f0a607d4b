//! `rowsplit project`

use crate::scratch::Scratch;

const STRINGS: &str = "columnHasType(type: String)";
const CAST: &str = "cast(expression: column, type: Integer)";

fn project(
    scratch: &Scratch,
    predicate: &str,
    expression: &str,
    more: &[&str],
) -> crate::scratch::Outcome {
    scratch.run(&[&["project", "--where", predicate, "--apply", expression], more].concat())
}

#[test]
fn foundrys_six_examples() {
    let scratch = Scratch::new();
    scratch.write("two.csv", "id,distance_str,factor_str\n1,2000,1265\n");
    scratch.write("one.csv", "id,distance\n1,2000\n");
    let alias =
        |transformer| format!("dynamicAlias(expression: {CAST}, transformer: {transformer})");
    let replace = alias("columnNameRegexReplace(input: column, pattern: str, replace: int)");
    let append = alias("columnNameConcat(inputs: [column, _as_integer])");
    let examples: [(&str, &[&str], &str); 6] = [
        (&replace, &["two.csv"], r#"{"distance_int":2000,"factor_int":1265,"id":1}"#),
        (
            &append,
            &["one.csv", "--keep-matched"],
            r#"{"distance_as_integer":2000,"id":1,"distance":"2000"}"#,
        ),
        (
            &append,
            &["one.csv", "--keep-matched", "--drop-remaining"],
            r#"{"distance_as_integer":2000,"distance":"2000"}"#,
        ),
        (CAST, &["one.csv", "--keep-matched", "--drop-remaining"], r#"{"distance":2000}"#),
        (&append, &["one.csv", "--drop-remaining"], r#"{"distance_as_integer":2000}"#),
        (CAST, &["one.csv"], r#"{"distance":2000,"id":1}"#),
    ];
    for (expression, more, expected) in examples {
        let more = [more, &["--type", "id=Integer", "--output-format", "jsonl"]].concat();
        assert_eq!(project(&scratch, STRINGS, expression, &more).success().trim_end(), expected);
    }
}

#[test]
fn untouched_and_renamed_cells_keep_their_bytes() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "zip;name;price\r\n\"00420\"; a ;1,50\r\n1e3;\"x;y\";\r\n");
    let upper = project(&scratch, "columnNameIsIn(name)", "column.toUpperCase()", &["a.csv"]);
    assert_eq!(upper.success(), "name;zip;price\r\n\" A \";\"00420\";1,50\r\n\"X;Y\";1e3;\r\n");
    let renamed = project(
        &scratch,
        "columnNameIsIn(zip)",
        "dynamicAlias(column, code)",
        &["a.csv", "--drop-remaining"],
    );
    assert_eq!(renamed.success(), "code\r\n\"00420\"\r\n1e3\r\n");
    let cast = project(
        &scratch,
        "columnNameIsIn(price)",
        "cast(column, Double)",
        &["a.csv", "--decimal", "comma"],
    );
    assert!(cast.success().contains("\n1,5;"));
}

#[test]
fn the_summary_counts_failed_casts() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "a,b\n1,x\n1.0,\n3,y\n");
    let outcome = project(&scratch, "allColumns()", CAST, &["a.csv"]);
    assert_eq!(
        outcome.stderr,
        "3 rows, 2 columns projected; 3 failed casts became null (a: 1, b: 2)\n"
    );
    assert_eq!(outcome.success(), "a,b\n1,\n,\n3,\n");
}

#[test]
fn a_row_that_throws_stops_the_run_or_goes_to_errors() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "id,name\n1, a\n2,\n3\n4,d\n");
    let run = |more: &[&str]| {
        project(
            &scratch,
            "columnNameIsIn(name)",
            "column.trim()",
            &[&["a.csv", "-o", "b.csv"], more].concat(),
        )
    };
    run(&[]).fails(1, "a.csv, line 3: NullPointerException in `column.trim()` (name is null)");
    assert!(!scratch.path("b.csv").exists());
    run(&["--errors", "e.csv"]).success();
    assert_eq!(scratch.read("b.csv"), "name,id\na,1\nd,4\n");
    let errors = scratch.read("e.csv");
    assert_eq!(
        errors.lines().map(|it| &it[..7]).collect::<Vec<_>>(),
        ["file,li", "a.csv,3", "a.csv,4"]
    );
}

#[test]
fn types_come_from_json_from_parquet_or_from_inference() {
    let scratch = Scratch::new();
    scratch.write("a.jsonl", "{\"n\":2,\"s\":\"7\",\"o\":{\"k\":1}}\n{\"late\":1.5}\n");
    let doubled = project(
        &scratch,
        "columnHasType(Number)",
        "column == null ? null : column * 2",
        &["a.jsonl"],
    );
    assert_eq!(
        doubled.success(),
        "{\"n\":4,\"late\":null,\"s\":\"7\",\"o\":{\"k\":1}}\n{\"n\":null,\"late\":3.0,\"s\":null,\"o\":null}\n"
    );

    scratch.write("a.csv", "zip,qty\n00420,7\n");
    project(
        &scratch,
        "columnHasType(Number)",
        "column + 1",
        &["a.csv", "--infer-types", "-o", "a.parquet"],
    )
    .success();
    let again = project(
        &scratch,
        "columnHasType(Long)",
        "column + 1",
        &["a.parquet", "--output-format", "jsonl"],
    );
    assert_eq!(again.success(), "{\"qty\":9,\"zip\":\"00420\"}\n");
}

#[test]
fn a_decimal_keeps_its_own_digits_in_text() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "p\n1.50\n123456789012345678901234567890\n");
    let doubled =
        project(&scratch, "allColumns()", "column * 2", &["a.csv", "--type", "p=BigNumber"]);
    assert_eq!(doubled.success(), "p\n3.00\n246913578024691357802469135780\n");
}

#[test]
fn mistakes_are_named() {
    let scratch = Scratch::new();
    project(&scratch, "allColumns()", "dynamicAlias(column, x)", &["orders.csv"])
        .fails(2, "would both become `x`");
    project(&scratch, "columnHasType(Long)", "column", &["orders.csv"])
        .fails(0, "no column matches");
    project(&scratch, "columnHasType(Long)", "column", &["orders.csv", "--drop-remaining"])
        .fails(2, "would have no column");
    project(&scratch, "allColumns()", "column", &["orders.csv", "-o", "orders.csv"])
        .fails(2, "orders.csv");
}
