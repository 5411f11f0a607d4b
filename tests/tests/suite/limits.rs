//! Large conditions work, and those past a limit get a clear refusal.

use arrow_array::{Int64Array, RecordBatch, StringArray};
use rowsplit::{Cancel, Error, Filter, Limits, OnError, Options};
use rowsplit_tests::{batch, letters, outcomes};

use crate::cases::{check, check_with, on_a_small_stack};

/// The length of chains that need code for each term, which a debug build generates slowly.
const TERMS: usize = if cfg!(debug_assertions) { 2500 } else { 20_000 };

fn table() -> RecordBatch {
    batch! {
        "id": Int64Array::from(vec![Some(1), Some(20_000), Some(2_000_000_000), None]),
        "name": StringArray::from(vec![Some("v1"), Some("v20000"), Some("w"), None]),
    }
}

fn joined(count: usize, separator: &str, term: impl Fn(usize) -> String) -> String {
    (1..=count).map(term).collect::<Vec<_>>().join(separator)
}

#[track_caller]
fn check_large(condition: String, expected: &str) {
    let mut found = String::new();
    on_a_small_stack(|| found = outcomes(&condition, &table()));
    assert_eq!(found.lines().next(), Some(expected), "{:.80}", condition);
}

#[test]
fn a_list_of_100_000_values() {
    let texts = joined(100_000, ",", |it| format!("\"v{it}\""));
    check_large(
        format!("java.util.Arrays.asList(new String[] {{{texts}}}).contains(name)"),
        "TTFF",
    );
    let numbers = joined(100_000, ",", |it| format!("{it}L"));
    check_large(format!("java.util.Set.of({numbers}).contains(id)"), "TTFN");
}

#[test]
fn a_chain_of_20_000_texts() {
    check_large(joined(20_000, " && ", |it| format!("!name.equals(\"v{it}\")")), "FFTN");
}

#[test]
fn a_long_chain_that_is_no_list() {
    let term = |it| format!("id == {0} && name == \"v{0}\"", 20_001 - it);
    check_large(joined(TERMS / 2, " || ", term), "FTFN");
}

#[test]
fn a_long_sum() {
    check_large(format!("{} == {TERMS}", joined(TERMS, " + ", |_| "id".into())), "TFFN");
}

#[test]
fn a_long_concatenation() {
    let text = joined(TERMS, " + ", |_| "name".into());
    check_large(format!("({text}).length() == 2 * {TERMS}"), "TFFF");
}

#[test]
fn a_long_chain_of_conditionals() {
    let choices = joined(TERMS, " : ", |it| format!("id == {} ? {it}", 20_001 - it));
    check_large(format!("({choices} : 0) == 1"), "FTFN");
}

#[test]
fn long_chains_of_calls_and_prefixes() {
    check_large(format!("name{} == \"w\"", ".trim()".repeat(TERMS)), "FFTN");
    check_large("!".repeat(20_000) + "(id > 1)", "FTTN");
}

#[test]
fn brackets_up_to_the_limit() {
    let nested =
        |depth| "id > 0 && (id == 1 || (".repeat(depth / 2) + "id == 20000" + &")".repeat(depth);
    check_large(nested(500), "TTFN");
    check_large(nested(502), "error: brackets nest deeper than the limit of 500");
    check_large(format!("{}id{} == 1", "Math.abs(".repeat(500), ")".repeat(500)), "TFFN");
}

#[test]
fn the_limits_on_the_source_can_be_set() {
    let limits = Limits { condition_bytes: 40, nesting: 2, variable_depth: 1, ..Limits::default() };
    let options = (Options::default().limits(limits))
        .variable("A", "id > 1")
        .variable("B", "${A}")
        .variable("C", "${B}")
        .variable("LONG", "x".repeat(40));
    check_with(
        &table(),
        &options,
        r#"
        ((${B})) ==> FTTN
        (((true))) ==> error: brackets nest deeper than the limit of 2
        ${C} ==> error: variables nest deeper than the limit of 1 at `${A}`
        id > 1 && id > 2 && id > 3 && id > 4 && true ==> error: the condition is longer than the limit of 40 bytes
        name == "${LONG}" ==> error: with its variables, the condition is longer than the limit of 40 bytes
        "#,
    );
}

#[test]
fn variables_that_double_at_each_level_are_refused() {
    let level = |options: Options, it: usize| {
        options.variable(format!("V{it}"), format!("${{V{}}}", it + 1).repeat(2))
    };
    let limits = Limits { condition_bytes: 100_000, ..Limits::default() };
    check_with(
        &table(),
        &(0..45).fold(Options::default().limits(limits).variable("V45", ""), level),
        "${V0} true ==> error: with its variables, the condition is longer than the limit of 100000 bytes",
    );
}

#[test]
fn a_constant_past_a_limit_is_refused_and_a_row_past_one_throws() {
    check(
        &table(),
        r#"
        "a".repeat(2000000000) == name ==> error: a computed value is larger than the limit of 67108864 bytes
        java.math.BigDecimal.TEN.pow(99999) > id ==> error: a BigDecimal is longer than the limit of 10000 digits
        name.repeat(id.intValue()).isEmpty() ==> FFXN
        java.math.BigDecimal.TEN.pow(id.intValue() / 4) > 0 ==> TTXN
        java.math.BigDecimal.ONE.setScale(id.intValue()) > 0 ==> TXXN
        java.math.BigDecimal.valueOf(1, id.intValue()).toPlainString().isEmpty() ==> FFXN
        String.format("%" + id + "s", name).isEmpty() ==> FFXF
        "#,
    );
}

#[test]
fn the_limits_on_values_can_be_set() {
    let limits = Limits { value_bytes: 10, decimal_digits: 6, ..Limits::default() };
    check_with(
        &table(),
        &Options::default().limits(limits),
        r#"
        (name + name).isEmpty() ==> FXFF
        name.replace("0", "000").isEmpty() ==> FXFN
        java.math.BigDecimal.valueOf(id).pow(2) > 0 ==> TXXN
        "#,
    );
}

#[test]
fn backtracking_is_bounded() {
    let table = batch! { "name": StringArray::from(vec!["aa".to_owned(), "a".repeat(60) + "!"]) };
    let limits = Limits { regex_backtracking: 5000, ..Limits::default() };
    let options = Options::default().limits(limits);
    check_with(&table, &options, r#"name.matches("(a+)+") ==> TF"#);
    let filter =
        Filter::with_options(r#"name.matches("(a+)+\\1")"#, &table.schema(), &options).unwrap();
    let Err(Error::Row(error)) = filter.select(&table) else { panic!() };
    assert_eq!((error.row, error.exception), (1, "LimitExceededException"));
}

#[test]
fn a_cancelled_filter_fails_and_its_original_goes_on() {
    let filter = Filter::compile("id == null", &table().schema()).unwrap();
    let cancel = Cancel::default();
    let watching = filter.with_cancel(&cancel);
    assert!(watching.select(&table()).is_ok());
    cancel.cancel();
    assert!(matches!(watching.split(&table()), Err(Error::Cancelled)));
    assert_eq!(letters(&filter.select(&table()).unwrap()), "FFFT");
}

/// Each would run for many minutes, and is a single block of rows.
#[test]
fn a_running_call_can_be_cancelled() {
    let table = batch! { "name": StringArray::from(vec!["a".repeat(60) + "!"; 1000]) };
    for condition in [r#"name.matches("(a+)+\\1")"#, "name.repeat(1000000).hashCode() == 0"] {
        let options = Options::default().on_error(OnError::Collect);
        let cancel = Cancel::default();
        let filter = Filter::with_options(condition, &table.schema(), &options)
            .unwrap()
            .with_cancel(&cancel);
        std::thread::scope(|scope| {
            let call = scope.spawn(|| filter.select(&table));
            std::thread::sleep(std::time::Duration::from_millis(30));
            cancel.cancel();
            assert!(matches!(call.join().unwrap(), Err(Error::Cancelled)), "{condition}");
        });
    }
}
