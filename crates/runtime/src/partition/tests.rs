use std::sync::Arc;

use arrow_array::types::Int32Type;
use arrow_array::*;
use arrow_buffer::{BooleanBuffer, OffsetBuffer};
use arrow_cast::cast;
use arrow_data::ArrayData;
use arrow_schema::{DataType, Field, TimeUnit, UnionFields};
use arrow_select::filter::filter_record_batch;

use super::{compact, partition};

/// A column in every layout, with text from `text`.
fn batch_of(text: &StringArray) -> RecordBatch {
    let rows = text.len();
    let numbers: Int64Array = text.iter().map(|it| it.map(|text| text.len() as i64)).collect();
    let field = |array: &ArrayRef| Arc::new(Field::new("item", array.data_type().clone(), true));
    let dictionary = |of| DataType::Dictionary(Box::new(DataType::Int32), Box::new(of));
    let mut columns: Vec<ArrayRef> = Vec::new();
    for to in [
        DataType::Utf8,
        DataType::LargeBinary,
        DataType::Utf8View,
        dictionary(DataType::Utf8),
        dictionary(DataType::Utf8View),
    ] {
        let flat = cast(text, &to).unwrap();
        let (starts, ones) = (|| (0..rows as i32).collect(), vec![1; rows]);
        let offsets = OffsetBuffer::from_repeated_length(1, rows);
        let ends = Int32Array::from_iter_values(1..=rows as i32);
        let member = UnionFields::try_new([0], [field(&flat)]).unwrap();
        let union =
            UnionArray::try_new(member, vec![0; rows].into(), Some(starts()), vec![flat.clone()]);
        columns.extend([
            Arc::new(StructArray::from(vec![(field(&flat), flat.clone())])) as ArrayRef,
            Arc::new(ListArray::new(field(&flat), offsets, flat.clone(), None)),
            Arc::new(ListViewArray::new(field(&flat), starts(), ones.into(), flat.clone(), None)),
            Arc::new(RunArray::<Int32Type>::try_new(&ends, &flat).unwrap()),
            Arc::new(union.unwrap()),
            flat,
        ]);
    }
    let zoned = DataType::Timestamp(TimeUnit::Second, Some("+07:00".into()));
    for to in [DataType::Int8, DataType::Float32, DataType::Decimal256(50, 2), zoned] {
        columns.push(cast(&numbers, &to).unwrap());
    }
    columns.push(Arc::new(BooleanArray::from_unary(&numbers, |number| number % 2 == 0)));
    columns.push(Arc::new(NullArray::new(rows)));
    let named = columns.into_iter().enumerate().map(|(index, it)| (index.to_string(), it, true));
    RecordBatch::try_from_iter_with_nullable(named).unwrap()
}

fn holds(data: &ArrayData, marker: &str) -> bool {
    data.buffers().iter().any(|it| it.windows(marker.len()).any(|it| it == marker.as_bytes()))
        || data.child_data().iter().any(|child| holds(child, marker))
}

#[test]
fn sides_equal_arrows_filter() {
    let mut random = fastrand::Rng::with_seed(1);
    for (rows, longest) in [(0, 5), (1, 5), (64, 90), (200, 5), (2048, 25), (4200, 90)] {
        let mut text = |_| (random.u8(..10) > 0).then(|| "é".repeat(random.usize(..longest) / 2));
        let batch = batch_of(&(0..rows + 3).map(&mut text).collect()).slice(3, rows);
        for share in [0.0, 0.01, 0.5, 0.99, 1.0] {
            let first = BooleanBuffer::collect_bool(rows + 5, |_| random.f64() < share);
            let first = first.slice(5, rows);
            let third = &BooleanBuffer::collect_bool(rows, |row| row % 1000 == 7) & &!&first;
            let sides = [&first, &!&(&first | &third), &third];
            for (side, part) in sides.into_iter().zip(partition(&batch, &sides).unwrap()) {
                let mask = BooleanArray::new(side.clone(), None);
                part.columns().iter().for_each(|it| it.to_data().validate_full().unwrap());
                assert_eq!(part, filter_record_batch(&batch, &mask).unwrap(), "{rows} {share}");
            }
        }
    }
}

#[test]
fn a_batch_without_columns_keeps_its_row_count() {
    let batch = batch_of(&vec!["a", "b", "c"].into()).project(&[]).unwrap();
    let first = BooleanBuffer::from(vec![true, false, true]);
    let parts = partition(&batch, &[&first, &!&first]).unwrap();
    assert_eq!([parts[0].num_rows(), compact(&parts[1]).unwrap().num_rows()], [2, 1]);
}

#[test]
fn a_compact_side_holds_nothing_of_the_other() {
    let marker = "a long marker in a rejected row";
    let batch = batch_of(&vec![Some("a long value that is kept"), Some(marker), None].into());
    let kept = partition(&batch, &[&vec![true, false, true].into()]).unwrap().remove(0);
    let compacted = compact(&kept).unwrap();
    assert_eq!(compacted, kept);
    for column in compacted.columns() {
        assert!(!holds(&column.to_data(), marker), "{}", column.data_type());
    }
}
