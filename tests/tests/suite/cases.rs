//! Conditions and their outcomes, as text.

use arrow_array::RecordBatch;
use rowsplit::Options;
use rowsplit_tests::outcomes_with;

/// Each line is `condition ==> letters`, or `condition ==> ` and the first line of an error.
#[track_caller]
pub fn check_with(batch: &RecordBatch, options: &Options, cases: &str) {
    let mut wrong = Vec::new();
    for line in cases.lines().map(str::trim).filter(|it| !it.is_empty()) {
        let (condition, expected) = line.split_once(" ==> ").expect("an outcome");
        let found = outcomes_with(condition, batch, options);
        let found = found.lines().next().unwrap_or_default();
        if found != expected {
            wrong.push(format!("{condition} ==> {found}"));
        }
    }
    let types: Vec<_> = batch.columns().iter().map(|it| it.data_type().to_string()).collect();
    assert!(wrong.is_empty(), "on {types:?}, found:\n{}", wrong.join("\n"));
}

#[track_caller]
pub fn check(batch: &RecordBatch, cases: &str) {
    check_with(batch, &Options::default(), cases);
}

/// Runs on a stack of the size that Rust gives a new thread.
pub fn on_a_small_stack(body: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(2 << 20).spawn_scoped(scope, body).unwrap();
    });
}
