//! The time from a condition's text to callable code.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use rowsplit::Filter;
use rowsplit_benches::{lineitem, workload};

/// Terms of five kinds on several columns, so that no two neighbours form a set or a range.
fn mixed_terms(count: usize) -> String {
    let term = |it: usize| match it % 5 {
        0 => format!("l_orderkey == {it}"),
        1 => format!("l_extendedprice * l_tax > {it}.5"),
        2 => format!("\"M{it}\".equals(l_shipmode)"),
        3 => format!("l_partkey % {it} == 3"),
        _ => format!("l_comment.endsWith(\"{it}\")"),
    };
    (0..count).map(term).collect::<Vec<_>>().join(" || ")
}

fn compile_benchmarks(criterion: &mut Criterion) {
    let schema = lineitem::table(0.001).schema();
    let long = [2_000, 20_000].map(|count| (format!("{count} terms"), mixed_terms(count)));
    let mut group = criterion.benchmark_group("compile");
    group.sampling_mode(SamplingMode::Flat);
    for (name, condition) in workload().into_iter().chain(long) {
        group.bench_function(name, |it| it.iter(|| Filter::compile(&condition, &schema).unwrap()));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(200));
    targets = compile_benchmarks
}
criterion_main!(benches);
