//! Kinds of fault that users of similar products have met. Those about files are the command's tests.

use std::sync::Arc;

use arrow_array::{
    Array, BooleanArray, DictionaryArray, Float64Array, Int32Array, Int64Array, RecordBatch,
    StringArray, StringViewArray, TimestampSecondArray,
};
use rowsplit::{ColumnRange, Error, Filter, Options};
use rowsplit_tests::{batch, letters, outcomes};

use crate::cases::{check, check_with, on_a_small_stack};

fn groups(values: Vec<Option<&str>>) -> RecordBatch {
    batch! { "group": StringArray::from(values) }
}

#[test]
fn a_null_row_is_in_one_branch() {
    let table = batch! { "qty": Int64Array::from(vec![Some(7), None, Some(2)]) };
    check(&table, "qty != null && qty == 7 ==> TFF\n qty == 7 ==> TNF\n !(qty == 7) ==> FNT");
}

#[test]
fn a_list_and_equals_agree_on_null() {
    check(
        &groups(vec![Some("A"), None, Some("B")]),
        r#"
        group.equals("A") || group.equals("C") ==> TNF
        !group.equals("A") && !group.equals("C") ==> FNT
        "A".equals(group) || group.equals("C") ==> TNF
        "A".equals(group) || "C".equals(group) ==> TFF
        java.util.Arrays.asList("A", "C").contains(group) ==> TFF
        java.util.Arrays.asList("A", null).contains(group) ==> TTF
        java.util.List.of("A", "C").contains(group) ==> TNF
        "#,
    );
}

#[test]
fn each_column_has_its_own_offset() {
    let cells =
        |step: usize| (0..200usize).map(move |row| (row % step != 0).then_some(row * 7 % 11));
    let words = || cells(7).map(|it| it.map(|it| "ab".repeat(it)));
    let columns: [Arc<dyn Array>; 4] = [
        Arc::new(cells(5).map(|it| it.map(|it| it as i32)).collect::<Int32Array>()),
        Arc::new(cells(3).map(|it| it.map(|it| it < 5)).collect::<BooleanArray>()),
        Arc::new(words().collect::<StringArray>()),
        Arc::new(words().collect::<StringViewArray>()),
    ];
    let table = |offset: usize, copy: fn(&dyn Array) -> Arc<dyn Array>| {
        let slices = (0..4).map(|it| copy(&columns[it].slice((offset + 17 * it) % 65 + 1, 130)));
        RecordBatch::try_from_iter(["qty", "active", "name", "view"].into_iter().zip(slices))
            .unwrap()
    };
    let as_it_is = |array: &dyn Array| array.slice(0, array.len());
    let copied = |array: &dyn Array| {
        arrow_select::take::take(array, &Int32Array::from_iter_values(0..130), None).unwrap()
    };
    let condition = r#"qty == null || (active ? qty > 4 && name.contains("baba") : "abab".equals(view) || view.length() > 12)"#;
    let options = Options::default().on_error(rowsplit::OnError::Collect);
    let filter = Filter::with_options(condition, &table(0, as_it_is).schema(), &options).unwrap();
    for offset in 0..65 {
        let [sliced, copy] =
            [as_it_is, copied].map(|it| letters(&filter.select(&table(offset, it)).unwrap()));
        assert_eq!(sliced, copy, "at offset {offset}");
        assert!(['T', 'F', 'N'].iter().all(|it| copy.contains(*it)));
    }
}

#[test]
fn row_numbers_pass_16_bits() {
    let table = batch! { "id": Int64Array::from_iter_values(1..=70_000) };
    let split = Filter::compile("id > 65534", &table.schema()).unwrap().split(&table).unwrap();
    assert_eq!((split.matched.num_rows(), split.matched), (4466, table.slice(65_534, 4466)));
}

#[test]
fn a_dictionarys_null_value_is_null() {
    let keys = Int32Array::from(vec![Some(0), Some(1), Some(2), None]);
    let values = StringArray::from(vec![Some("A"), None, Some("A")]);
    let table = batch! { "group": DictionaryArray::new(keys, Arc::new(values)) };
    check(&table, "group == null ==> FTFT\n group.isEmpty() ==> FNFN");
}

#[test]
fn an_entry_that_no_row_uses_never_throws() {
    let values = StringArray::from(vec![Some("15"), Some("n/a"), None, Some("5")]);
    let table = batch! { "t": DictionaryArray::new(Int32Array::from(vec![0, 3, 0, 3, 0]), Arc::new(values)) };
    let filter = Filter::compile("Integer.parseInt(t) > 9", &table.schema()).unwrap();
    assert_eq!(letters(&filter.select(&table).unwrap()), "TFTFT");
}

#[test]
fn a_shared_term_stays_below_its_guard() {
    check(
        &batch! { "g": StringArray::from(vec!["A", "B"]), "t": StringArray::from(vec!["15", "n/a"]) },
        r#""A".equals(g) && Integer.parseInt(t) > 9 && Integer.parseInt(t) < 20 ==> TF"#,
    );
}

#[test]
fn division_runs_on_no_excluded_row() {
    check(
        &batch! { "id": Int64Array::from(vec![8, 8, i64::MIN]), "qty": Int64Array::from(vec![0, 2, -1]) },
        "qty != 0 && id / qty > 1 ==> FTF\n id % qty == 0 ==> ATT\n id / -1 == id ==> FFT",
    );
}

#[test]
fn statistics_do_not_drop_nan() {
    let table = batch! { "price": Float64Array::from(vec![4.0, f64::NAN, 4.0]) };
    check(&table, "price != 4.0 ==> FTF");
    let filter = Filter::compile("price != 4.0", &table.schema()).unwrap();
    let bounds = Arc::new(Float64Array::from(vec![4.0, 4.0]));
    let range = ColumnRange { column: "price".into(), bounds, has_nulls: false, has_nans: true };
    assert!(filter.may_match(&[range]));
}

#[test]
fn large_integers_stay_exact() {
    check(
        &batch! { "id": Int64Array::from(vec![1 << 53, (1 << 53) + 1]) },
        "id == 9007199254740993L ==> FT\n id == 9007199254740993L || id == 1 ==> FT\n id == 9007199254740992.0 ==> TT",
    );
}

#[test]
fn a_long_chain_works_and_deep_brackets_are_refused() {
    let table = batch! { "id": Int64Array::from(vec![Some(1), Some(20_000), Some(20_001), None]) };
    on_a_small_stack(|| {
        let terms: Vec<_> = (1..=20_000).map(|it| format!("id == {it}")).collect();
        assert_eq!(outcomes(&terms.join(" || "), &table), "TTFN");
        let nested = "(".repeat(20_000) + "true" + &")".repeat(20_000);
        let Err(Error::Condition(refusal)) = Filter::compile(&nested, &table.schema()) else {
            panic!()
        };
        assert_eq!(refusal.message(), "brackets nest deeper than the limit of 500");
    });
}

#[test]
fn code_does_not_outlive_its_constants() {
    let table = groups(vec![Some("a value of some length"), Some("B"), Some("C")]);
    let condition = r#"java.util.List.of("a value of some length", "C").contains(group.trim())"#;
    let [first, second] = [(); 2].map(|()| Filter::compile(condition, &table.schema()).unwrap());
    first.select(&table).unwrap();
    drop(first);
    let selection = std::thread::spawn(move || second.select(&table).unwrap()).join().unwrap();
    assert_eq!(letters(&selection), "TFT");
}

#[test]
fn an_unset_variable_is_no_text() {
    check(
        &groups(vec![]),
        r#"Boolean.parseBoolean("${KEEP}") ==> error: the variable `KEEP` is not set"#,
    );
}

#[test]
fn a_value_is_not_run_as_code() {
    for value in [r#"x".isEmpty() || !""#, r"C:\temp"] {
        let options = Options::default().variable("G", value);
        check_with(
            &groups(vec![Some(value), Some("x")]),
            &options,
            r#""${G}".equals(group) ==> TF"#,
        );
    }
}

#[test]
fn an_odd_field_name_gets_its_spelling() {
    let table = batch! { "coût-net": Int64Array::from(vec![1, 2]) };
    assert!(outcomes("coût-net > 1", &table).contains(r#"write row.getInteger("coût-net")"#));
    check(&table, r#"row.getInteger("coût-net") > 1 ==> FT"#);
}

#[test]
fn a_regex_is_javas() {
    check(
        &batch! { "t": StringArray::from(vec!["42", "٤٢", "42\n"]) },
        r#"t.matches("\\d+") ==> TFF"#,
    );
}

#[test]
fn a_constant_timestamp_is_in_the_runs_zone() {
    let table =
        batch! { "updated": TimestampSecondArray::from(vec![1_710_027_000]).with_timezone("UTC") };
    let condition = r#"updated.before(java.sql.Timestamp.valueOf("2024-03-10 00:00:00"))"#;
    check(&table, &format!("{condition} ==> T"));
    check_with(&table, &Options::default().timezone("Asia/Jakarta"), &format!("{condition} ==> F"));
}
