//! Times conditions in `expr` and `talend` beside their Java twins.

use std::sync::Arc;
use std::time::Instant;

use arrow_array::RecordBatch;
use arrow_schema::Schema;
use rowsplit::{Detail, Dialect, Filter, Options};
use serde_json::Value;

use crate::count_matches;

const DIALECTS: [(Dialect, &str); 3] =
    [(Dialect::Java, "java"), (Dialect::Expr, "expr"), (Dialect::Talend, "talend")];

pub struct Twins<'a> {
    pub batches: &'a [RecordBatch],
    /// Only those whose name has this text.
    pub only: &'a str,
    pub runs: usize,
    pub explain: bool,
}

impl Twins<'_> {
    pub fn print(&self) {
        println!("ns a row in java, then the time of expr and of talend over that");
        let mut ratios = [Vec::new(), Vec::new()];
        for line in include_str!("../dialects.jsonl").lines() {
            let entry: Value = serde_json::from_str(line).unwrap();
            let name = entry["name"].as_str().unwrap();
            if !name.contains(self.only) {
                continue;
            }
            let filters =
                DIALECTS.map(|(dialect, key)| Some(self.compile(entry.get(key)?, dialect)));
            let [java, others @ ..] = self.best_times(&filters, name);
            let java = java.expect("each entry has a Java condition");
            print!("{java:8.2}");
            for (time, ratios) in others.into_iter().zip(&mut ratios) {
                ratios.extend(time.map(|it| it / java));
                print!("{:>7}", time.map_or(String::new(), |it| format!("{:.2}", it / java)));
            }
            println!("  {name}");
            for filter in filters.iter().flatten().filter(|_| self.explain) {
                println!("{}", filter.explain(&self.batches[0], Detail::Plan, None).unwrap());
            }
        }
        let [expr, talend] =
            ratios.map(|all| (all.iter().map(|it| it.ln()).sum::<f64>() / all.len() as f64).exp());
        println!("{:8}{expr:7.2}{talend:7.2}  geometric mean", "");
    }

    /// With every column nullable, as most files have them and as Talend has most to do.
    fn compile(&self, condition: &Value, dialect: Dialect) -> Filter {
        let text = condition.as_str().map_or_else(|| condition.to_string(), str::to_owned);
        let fields = self.batches[0].schema_ref().fields().iter();
        let fields: Vec<_> =
            fields.map(|it| Arc::new((**it).clone().with_nullable(true))).collect();
        Filter::with_options(&text, &Schema::new(fields), &Options::default().dialect(dialect))
            .unwrap_or_else(|error| panic!("{error}"))
    }

    /// In nanoseconds a row. The dialects take turns, so that a noisy moment slows them alike.
    fn best_times(&self, filters: &[Option<Filter>; 3], name: &str) -> [Option<f64>; 3] {
        let rows: usize = self.batches.iter().map(RecordBatch::num_rows).sum();
        let (mut best, mut matches) = ([None::<f64>; 3], None);
        for _ in 0..self.runs {
            for (filter, best) in filters.iter().zip(&mut best) {
                let Some(filter) = filter else { continue };
                let start = Instant::now();
                let count = count_matches(filter, self.batches);
                let time = start.elapsed().as_secs_f64() * 1e9 / rows as f64;
                assert_eq!(count, *matches.get_or_insert(count), "{name}: the twins disagree");
                *best = Some(best.map_or(time, |it| it.min(time)));
            }
        }
        best
    }
}
