//! `rowsplit filter`: its arguments, its messages and its exit statuses.

use crate::scratch::Scratch;

const GUARDED: &str = "qty != null && qty > 5";

#[test]
fn matches_go_to_standard_output_unless_only_the_others_are_asked_for() {
    let scratch = Scratch::new();
    let printed = |more: &[&str]| scratch.run(&[&["filter", GUARDED, "orders.csv"], more].concat());
    assert_eq!(printed(&[]).stderr, "10 rows: 5 matched, 5 unmatched, 0 errors\n");
    assert_eq!(printed(&["--errors", "e.csv"]).success().lines().count(), 6);
    assert_eq!(printed(&["--no-match", "n.csv"]).success(), "");
    assert_eq!(printed(&["--no-match", "n.csv", "-o", "-"]).success().lines().count(), 6);
    let counted = printed(&["--count", "-o", "m.csv"]);
    assert_eq!((&*counted.stdout, &*counted.stderr), ("5\n", ""));
    assert_eq!(scratch.read("m.csv").lines().count(), 6);
}

#[test]
fn the_status_tells_usage_from_data() {
    let scratch = Scratch::new();
    scratch
        .run(&["filter", "qty > 5", "orders.csv"])
        .fails(1, "orders.csv, line 5: NullPointerException");
    scratch.run(&["filter", "true", "absent.csv"]).fails(1, "absent.csv: ");
    scratch.run(&["filter", "qyt > 5", "orders.csv"]).fails(2, "qty");
    scratch.run(&["filter", "orders.csv", "qty > 5"]).fails(2, "the condition comes first");
    scratch.run(&["filter", "true", "orders.csv", "-o", "m.xlsx"]).fails(2, "csv, tsv");
    scratch.run(&["filter", "true", "orders.csv", "--encoding", "klingon"]).fails(2, "klingon");
    scratch.run(&["filter", "true", "orders.csv", "--count", "-o", "-"]).fails(2, "--count");
}

#[test]
fn options_reach_the_condition() {
    let scratch = Scratch::new();
    scratch.write("condition.txt", "\u{feff}id > least &&\r\n\"${CITY}\".equals(city)\r\n");
    scratch.write("shop.daily.conf", "# The city\r\ncity = Boston\r\n");
    let count =
        |line: &str| scratch.shell(&format!("rowsplit filter --count {line} orders.csv")).success();
    assert_eq!(count("-f condition.txt --var CITY=Chicago --param least:integer=2"), "2\n");
    assert_eq!(count("--dialect expr --workflow shop.daily 'city=FROM_CONFIG(city)'"), "2\n");
    assert_eq!(count("--now 2024-03-01T00:00:00Z 'ordered.before(new java.util.Date())'"), "3\n");
}

#[test]
fn stats_count_each_outcome() {
    let scratch = Scratch::new();
    scratch
        .run(&["filter", "qty > 5", "orders.csv", "--errors", "e.csv", "--stats", "s.json"])
        .success();
    let stats: serde_json::Value = serde_json::from_str(&scratch.read("s.json")).unwrap();
    let counts = ["NB_LINE", "NB_LINE_OK", "NB_LINE_REJECTED", "NB_LINE_ERROR"]
        .map(|key| stats[key].as_u64());
    assert_eq!(counts, [10, 5, 4, 1].map(Some));
    assert!(stats["ERROR_MESSAGE"].as_str().unwrap().contains("line 5"));
    assert!(stats["timings"]["total_seconds"].is_f64());
}

#[test]
fn a_pipe_needs_no_format_named() {
    let scratch = Scratch::new();
    for format in ["csv", "tsv", "jsonl", "parquet", "arrow", "arrows"] {
        let write =
            format!("rowsplit filter true orders.csv --infer-types --output-format {format}");
        let line = format!("{write} | gzip | rowsplit filter --count '{GUARDED}'");
        assert_eq!(scratch.shell(&line).success(), "5\n", "{format}");
    }
}

#[test]
fn completions_know_the_flags() {
    assert!(Scratch::new().run(&["completions", "bash"]).success().contains("--no-match"));
}
