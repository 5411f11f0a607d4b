//! Outputs do not depend on how the work is shared out.

use crate::folder::Folder;

/// Random records and what each is: a match, no match, an error, or a blank line.
fn random_lines(random: &mut fastrand::Rng, is_json: bool) -> Vec<(String, usize)> {
    let cells =
        ["plain", "", "5\" disk", "\"a,b\"", "\"two\nlines\r\n\"", "\"\"\"\"", "é", "\"\n\""];
    let line = |_| {
        let (number, cell) = (random.u32(..100), cells[random.usize(..cells.len())]);
        let long = "x".repeat(if random.u8(..10) == 0 { 150 } else { 0 });
        let end = ["\n", "\r\n"][random.usize(..2)];
        match (random.u8(..12), is_json) {
            (0, _) => (end.to_owned(), 3),
            (1, false) => (format!("{number},{cell}{end}"), 2),
            (1, true) => (format!("{{\"n\":{number}{end}"), 2),
            (2, false) => (format!("n/a,{cell},{long}{end}"), 2),
            (_, false) => (format!("{number},{cell},{long}{end}"), usize::from(number < 50)),
            (_, true) => {
                (format!("{{ \"t\":{cell:?}, \"n\":{number}}}{end}"), usize::from(number < 50))
            }
        }
    };
    (0..80).map(line).collect()
}

#[test]
fn bytes_are_the_same_for_every_thread_count_and_chunk_size() {
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..8 {
        let (format, header) = [("csv", "n,text,more\n"), ("jsonl", "")][round % 2];
        let lines = random_lines(&mut random, format == "jsonl");
        let of = |outcome| lines.iter().filter(move |line| line.1 == outcome).map(|line| &*line.0);
        let [input, matched, unmatched] = ["in", "m", "n"].map(|name| format!("{name}.{format}"));
        let mut folder = Folder::new();
        folder.write(&input, lines.iter().fold(header.to_owned(), |all, line| all + &line.0));
        folder.options.seed = Some(1);
        folder.input.group_bytes = 600;

        let mut first = None;
        for (threads, chunk_bytes) in [(1, 1 << 20), (1, 1), (2, 17), (3, 64), (8, 200)] {
            (folder.threads, folder.input.chunk_bytes) = (threads, chunk_bytes);
            let counts =
                folder.split("n >= 50", &[&input], &[&matched, &unmatched, "e.csv"]).unwrap();
            assert_eq!(folder.text(&matched), header.to_owned() + &of(0).collect::<String>());
            assert_eq!(folder.text(&unmatched), header.to_owned() + &of(1).collect::<String>());
            assert_eq!(
                [counts.errors, counts.skipped_lines],
                [2, 3].map(|it| of(it).count() as u64)
            );

            let failure = folder.split("n >= 50", &[&input], &[&matched]).unwrap_err();
            folder.split("Math.random() < 0.5", &[&input], &["r.csv", "r.jsonl", "r.tsv"]).unwrap();
            folder.split("n >= 50", &[&input], &["m.parquet", "n.csv.gz", "e.arrow"]).unwrap();
            let names = ["e.csv", "r.csv", "r.jsonl", "m.parquet", "n.csv.gz", "e.arrow"];
            let found = (counts, failure, names.map(|name| folder.bytes(name)));
            assert!(*first.get_or_insert_with(|| found.clone()) == found, "round {round}");
        }
    }
}
