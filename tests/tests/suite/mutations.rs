//! The fuzz targets for text, on seeded mutations. `ROWSPLIT_MUTATIONS=0..50000` runs more.

use rowsplit_tests::fuzz::{TARGETS, mutated};

fn check(name: &str) {
    let range = std::env::var("ROWSPLIT_MUTATIONS").unwrap_or("0..200".to_owned());
    let (first, end) = range.split_once("..").expect("a range");
    let target = TARGETS.iter().find(|it| it.name == name).unwrap();
    let (seeds, dictionary) = ((target.seeds)(), target.dictionary());
    let failures: Vec<_> = (first.parse().unwrap()..end.parse().unwrap())
        .map(|seed| mutated(&seeds, &dictionary, &mut fastrand::Rng::with_seed(seed)))
        .filter(|text| std::panic::catch_unwind(|| (target.check)(text.as_bytes())).is_err())
        .inspect(|text| eprintln!("on {text:?}"))
        .take(10)
        .collect();
    assert!(failures.is_empty(), "{failures:#?}");
}

#[test]
fn java() {
    check("java");
}

#[test]
fn expr() {
    check("expr");
}

#[test]
fn talend() {
    check("talend");
}

#[test]
fn projection() {
    check("projection");
}

#[test]
fn import() {
    check("import");
}
