//! The workload on one thread, beside arrow-rs kernels and beside only reading its columns.

use std::time::Duration;

use arrow_schema::DataType;
use arrow_select::filter::filter_record_batch;
use criterion::{Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use rowsplit::Filter;
use rowsplit_benches::baselines::{arrow_kernels, bytes_of, read};
use rowsplit_benches::{BATCH_ROWS, batches, count_matches, lineitem, workload};
use rowsplit_tests::corpus::with_text_as;

fn workload_benchmarks(criterion: &mut Criterion) {
    let table = lineitem::table(1.0);
    let plain = batches(&table, BATCH_ROWS);
    let views = batches(&with_text_as(&table, &DataType::Utf8View), BATCH_ROWS);
    let rows = Throughput::Elements(table.num_rows() as u64);
    for (name, condition) in workload() {
        let filter = Filter::compile(&condition, &table.schema()).unwrap();
        let mut group = criterion.benchmark_group(&name);
        group.throughput(rows.clone()).sampling_mode(SamplingMode::Flat);
        group.bench_function("rowsplit", |it| it.iter(|| count_matches(&filter, &plain)));
        group.bench_function("rowsplit, views", |it| it.iter(|| count_matches(&filter, &views)));
        let by_arrow = || {
            plain
                .iter()
                .map(|batch| Some(arrow_kernels(&name, batch)?.true_count()))
                .sum::<Option<usize>>()
        };
        if arrow_kernels(&name, &plain[0]).is_some() {
            group.bench_function("arrow-rs", |it| {
                assert_eq!(by_arrow(), Some(count_matches(&filter, &plain)));
                it.iter(by_arrow);
            });
        }
        let columns: Vec<String> =
            filter.fields_used().into_iter().map(|it| it.path.concat()).collect();
        let buffers: Vec<_> = plain.iter().flat_map(|batch| bytes_of(batch, &columns)).collect();
        group.bench_function("read only", |it| {
            it.iter(|| buffers.iter().fold(0, |sum, it| sum ^ read(it)))
        });
    }

    let filter = Filter::compile("l_quantity <= 25", &table.schema()).unwrap();
    let mut group = criterion.benchmark_group("split");
    group.throughput(rows).sampling_mode(SamplingMode::Flat);
    for (layout, batches) in [("Utf8", plain), ("views", views)] {
        let columns: Vec<usize> = (0..lineitem::TPCH_COLUMNS).collect();
        let batches: Vec<_> =
            batches.iter().map(|batch| batch.project(&columns).unwrap()).collect();
        group.bench_function(format!("rowsplit, {layout}"), |it| {
            it.iter(|| {
                batches
                    .iter()
                    .map(|batch| filter.split(batch).unwrap().matched.num_rows())
                    .sum::<usize>()
            });
        });
        let by_arrow = |batch| {
            let selection = filter.select(batch).unwrap();
            [selection.matched, selection.unmatched]
                .map(|side| filter_record_batch(batch, &side.into()).unwrap())[0]
                .num_rows()
        };
        group.bench_function(format!("arrow-rs, {layout}"), |it| {
            it.iter(|| batches.iter().map(by_arrow).sum::<usize>())
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(400));
    targets = workload_benchmarks
}
criterion_main!(benches);
