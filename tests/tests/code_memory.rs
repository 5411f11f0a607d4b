//! A dropped filter frees its code. This measures the process, and so is a program of its own.

#![cfg(target_os = "linux")]

use std::fs::read_to_string;

use arrow_array::{Int64Array, StringArray};
use rowsplit::Filter;
use rowsplit_tests::batch;

#[test]
fn a_few_filters_leave_memory_flat() {
    check_flat(1000);
}

#[test]
#[ignore = "takes a minute in a release build"]
fn many_filters_leave_memory_flat() {
    check_flat(100_000);
}

fn check_flat(filters: usize) {
    static ALONE: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _alone = ALONE.lock();
    let table = batch! { "id": Int64Array::from(vec![0]), "name": StringArray::from(vec!["a"]) };
    let cycle = |number: usize| {
        let condition = format!("id <= {number} && name != \"a constant of number {number}\"");
        let filter = Filter::compile(&condition, &table.schema()).unwrap();
        assert_eq!(filter.select(&table).unwrap().matched.count_set_bits(), 1);
    };
    (0..50).for_each(cycle);
    let before = usage();
    (0..filters).for_each(cycle);
    let after = usage();
    // A leak would cost each filter a page of 4 KiB at least.
    assert!(after.resident_kib < before.resident_kib + 2048, "{before:?} grew to {after:?}");
    assert!(after.mapped_kib < before.mapped_kib + 2048, "{before:?} grew to {after:?}");
    assert!(after.mappings < before.mappings + 16, "{before:?} grew to {after:?}");
}

#[derive(Debug)]
struct Usage {
    resident_kib: usize,
    mapped_kib: usize,
    mappings: usize,
}

fn usage() -> Usage {
    let status = read_to_string("/proc/self/status").unwrap();
    let kib = |key| {
        let line = status.lines().find_map(|line| line.strip_prefix(key)).unwrap();
        line.trim().trim_end_matches(" kB").parse().unwrap()
    };
    let mappings = read_to_string("/proc/self/maps").unwrap().lines().count();
    Usage { resident_kib: kib("RssAnon:"), mapped_kib: kib("VmData:"), mappings }
}
