//! `rowsplit check` and `rowsplit explain`

use serde_json::{Value, json};

use crate::scratch::Scratch;

#[test]
fn check_shows_each_type_that_a_column_is_read_as() {
    let condition = "zip != null && zip.length() == 5 && zip > 100 && express";
    let outcome = Scratch::new().run(&["check", condition, "orders.csv"]);
    assert!(outcome.stderr.contains("`express` is null"), "{outcome:?}");
    assert_eq!(
        outcome.success(),
        "The condition is valid. It uses:\n  zip      String, Number\n  express  Boolean\n"
    );
}

#[test]
fn check_reports_as_json() {
    let scratch = Scratch::new();
    let report = |outcome: &str| serde_json::from_str::<Value>(outcome).unwrap();
    let valid = scratch.run(&[
        "check",
        "--json",
        "qty != null && qty.equals(5)",
        "--type",
        "qty=Integer",
        "orders.csv",
    ]);
    let valid = report(&valid.success());
    assert_eq!(valid["fields_used"], json!([{"name": "qty", "types": ["Integer"]}]));
    assert_eq!((&valid["valid"], valid["warnings"].as_array().unwrap().len()), (&json!(true), 1));

    let invalid = scratch.run(&["check", "--json", "\"é\" != null\n&& qyt > 1", "orders.csv"]);
    assert_eq!(invalid.status, Some(2));
    let error = json!({"message": "there is no field `qyt`", "help": "did you mean `qty`?", "line": 2, "column": 4, "text": "qyt"});
    assert_eq!(
        report(&invalid.stdout),
        json!({"valid": false, "fields_used": [], "warnings": [], "error": error})
    );
}

#[test]
fn without_an_input_each_name_is_a_column() {
    let scratch = Scratch::new();
    for (dialect, condition) in [
        ("java", "a > 1 && \"x\".equals(b)"),
        ("talend", "input_row.a > 1 && \"x\".equals(row1.b)"),
        ("expr", "a>1 AND b=x"),
    ] {
        let printed = scratch.run(&["check", "--dialect", dialect, condition]).success();
        assert!(printed.contains("for a CSV file") && printed.contains("b  String"), "{printed}");
    }
    scratch.run(&["check", "a.lenght() > 1"]).fails(2, "length");
    scratch.shell("rowsplit check 'a > 1' < orders.csv").fails(2, "there is no field `a`");
}

#[test]
fn explain_shows_the_code_for_any_target() {
    let scratch = Scratch::new();
    let explain = |more: &[&str]| {
        scratch.run(
            &[&["explain", "city != null && city.startsWith(\"Ch\")", "orders.csv"], more].concat(),
        )
    };
    assert!(explain(&[]).success().contains("city"));
    assert!(explain(&["--clif"]).success().contains("function "));
    assert!(
        explain(&["--asm", "--target", "aarch64-unknown-linux-gnu"]).success().contains("ldr ")
    );
    assert!(explain(&["--asm", "--target", "x86_64-unknown-linux-gnu"]).success().contains("movq"));
    explain(&["--target", "z80"]).fails(2, "z80");
}
