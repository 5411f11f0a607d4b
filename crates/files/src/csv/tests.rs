//! The scanner against the `csv` crate, on random texts.

use std::sync::Arc;

use super::{Layout, Records, Syntax};

fn parse(text: &[u8], syntax: Syntax) -> Records {
    let layout = Layout { syntax, columns: 0, nulls: Vec::new(), is_empty_null: true };
    Records::parse(text.to_vec(), Arc::new(layout))
}

fn random_text(random: &mut fastrand::Rng, pieces: &[&str], most: usize) -> Vec<u8> {
    let pieces: Vec<_> = pieces.iter().filter(|_| random.u8(..5) > 0).chain(&["ab"]).collect();
    (0..random.usize(..most)).flat_map(|_| pieces[random.usize(..pieces.len())].bytes()).collect()
}

#[test]
fn records_and_cells_are_those_of_the_csv_crate() {
    let pieces =
        ["a", "é", "long plain text", ",", ",", "\"", "\"\"", ",\"", "\",", "\n", "\r\n", "\r"];
    let (mut random, syntax) = (fastrand::Rng::with_seed(4), Syntax::standard(b','));
    for _ in 0..3000 {
        let mut text = random_text(&mut random, &pieces, 120);
        if syntax.ends_inside_quotes(&text) {
            text.push(b'"');
        }
        let mut reader =
            ::csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(&text[..]);
        let expected: Vec<_> = reader.byte_records().map(Result::unwrap).collect();
        let (records, shown) = (parse(&text, syntax), String::from_utf8_lossy(&text));
        assert_eq!(records.len(), expected.len(), "{shown:?}");
        for (row, expected) in expected.iter().enumerate() {
            assert_eq!(records.values(row).count(), expected.len(), "{shown:?}");
            for (column, (found, expected)) in records.values(row).zip(expected).enumerate() {
                // The crate joins what follows a closing quote to the cell, where we refuse it.
                let is_refused = found.starts_with(b"\"") && found == records.raw_cell(row, column);
                assert!(found == expected || is_refused, "{shown:?}");
            }
        }
    }
}

#[test]
fn a_text_is_cut_after_its_last_whole_record() {
    let pieces = [
        "a",
        "plain text that fills blocks",
        ",",
        " ",
        "\\",
        "\"",
        ",\"",
        "x\",",
        "\n",
        "\r\n",
        "\r",
    ];
    let mut random = fastrand::Rng::with_seed(5);
    for round in 0..1200 {
        let syntax = Syntax {
            escape: random.bool().then_some(b'\\'),
            is_padded: random.bool(),
            ..Syntax::standard(b',')
        };
        let mut text = random_text(&mut random, &pieces, if round % 8 == 0 { 3000 } else { 80 });
        text.push(b'z');
        let records = parse(&text, syntax);
        let last_start = records.span(records.len() - 1).start;
        assert_eq!(syntax.whole_records(&text), last_start, "{:?}", String::from_utf8_lossy(&text));
    }
}

#[test]
fn escapes_and_padding_are_undone() {
    let syntax = Syntax { escape: Some(b'\\'), is_padded: true, ..Syntax::standard(b',') };
    let records = parse(br#" a b , "5\", C:\temp\\" , "x""y""#, syntax);
    let values: Vec<_> = records.values(0).collect();
    assert_eq!(values, [&b"a b"[..], br#"5", C:\temp\"#, br#"x"y"#]);
}
