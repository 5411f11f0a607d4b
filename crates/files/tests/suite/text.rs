//! CSV and JSON Lines as people save them.

use std::io::Write;

use flate2::write::GzEncoder;
use rowsplit::Dialect;
use rowsplit_files::DecimalMark;

use crate::folder::{Folder, assert_fails};

const CONDITION: &str = r#""Nice, FR".equals(city) && price > 2"#;

fn matches(folder: &Folder, condition: &str, content: impl AsRef<[u8]>) -> Result<String, String> {
    folder
        .write("in.csv", content)
        .split(condition, &["in.csv"], &["m.csv"])
        .map(|_| folder.text("m.csv"))
}

fn gzip(text: &str) -> Vec<u8> {
    let mut member = GzEncoder::new(Vec::new(), flate2::Compression::fast());
    member.write_all(text.as_bytes()).unwrap();
    member.finish().unwrap()
}

#[test]
fn each_way_of_saving_gives_the_same_row_in_its_own_bytes() {
    // What is skipped above the header, the header, the matching record, and the rest.
    let cases = [
        ("", "city,price\n", "\"Nice, FR\",2.5\n", "Oslo,3\n"),
        ("", "\u{feff}city,price\r\n", "\"Nice, FR\",2.5\r\n", "Oslo,3"),
        ("", "city,price\r", "\"Nice, FR\",2.5\r", "Oslo,3\r"),
        ("", "city;price\n", "Nice, FR;2,5\n", "Oslo;3\n"),
        ("", "city\tprice\n", "Nice, FR\t2.5\n", "Oslo\t3\n"),
        ("", "city|price\n", "Nice, FR|2.5\n", "Oslo|3\n"),
        ("", " city ,price \n", "\"Nice, FR\", 2.5 \n", "\n  \nOslo,3\n\n"),
        ("", "price, city\n", "2.5, \"Nice, FR\"\n", "3, Oslo\n"),
        ("", "\"city\",\"price\"\n", "\"Nice, FR\",\"2.5\"\n", "\"Os\nlo\",\"3\"\n"),
        ("", ",city,price,\n", "0,\"Nice, FR\",2.5,\n", "1,Oslo,3,\n"),
        ("", "n,n,city,price\n", "0,0,\"Nice, FR\",2.5\n", "1,1,Oslo,3\n"),
        ("Prices\n", "city,price\n", "\"Nice, FR\",2.5\n", "Oslo,3\n"),
        ("Prices,\n,\n", "city,price\n", "\"Nice, FR\",2.5\n", "Oslo,3\n"),
        ("Prices, March\n\n", "city;price\n", "Nice, FR;2,5\n", "Oslo;3\n"),
        ("By,me\nOn,2024-01-01\n", "city,price,a,b,c\n", "\"Nice, FR\",2.5,,,\n", "Oslo,3,,,\n"),
        ("sep=;\n", "city;price\n", "Nice, FR;2.5\n", "Oslo;3\n"),
        ("\n\n", "city,price\n", "\"Nice, FR\",2.5\n", "Oslo,3\n"),
    ];
    let folder = Folder::new();
    for (title, header, matching, rest) in cases {
        let text = [title, header, matching, rest].concat();
        let counts = folder.write("in.csv", &text).split(CONDITION, &["in.csv"], &["m.csv"]);
        let counts = counts.unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(folder.text("m.csv"), [header, matching].concat());
        let blank = rest.lines().filter(|line| line.trim().is_empty()).count();
        assert_eq!(
            (counts.rows(), counts.skipped_lines),
            (2, (title.lines().count() + blank) as u64)
        );
    }
}

#[test]
fn rows_are_not_taken_for_a_header() {
    let folder = Folder::new();
    for text in [
        "name\nAyu\nBen\n",
        ",name\na,Ayu\nb,Ben\n",
        "name,\nAyu,\nBen,\n",
        "name,,\nAyu,1,2\nBen,3,4\n",
    ] {
        assert_eq!(matches(&folder, "name != null", text).unwrap(), text);
    }
    assert_fails(
        matches(&folder, "a > 0", "a,b\n1,2,3\n4,5,6\n"),
        "line 2: the record has 3 cells",
    );
}

#[test]
fn what_is_ambiguous_is_refused_with_its_flag() {
    let folder = Folder::new();
    let early = "day.before(java.sql.Timestamp.valueOf(\"2024-01-15 00:00:00\"))";
    assert_fails(matches(&folder, early, "day,n\n01/02/2024,1\n"), "--type");
    assert_fails(matches(&folder, "n > 2", "id;n\n1;1.234\n"), "--decimal");
    assert_fails(matches(&folder, "true", "a,b;c\n1,2;3\n"), "--delimiter");
    assert_fails(matches(&folder, "n > 2", "n,n\n1,3\n"), "more than one field named `n`");
    assert_fails(matches(&folder, "t != null", b"n,t\n1,caf\xe9\n"), "--encoding");
    assert_fails(matches(&folder, "t != null", "n,t\n1,\"5\\\" disk\"\n"), "--escape");
    assert_fails(matches(&folder, "true", ""), "in.csv: it is empty");
    assert_fails(matches(&folder, "true", b"PK\x03\x04rest"), "save it as CSV");
}

#[test]
fn flags_settle_it() {
    let with = |change: fn(&mut Folder), condition, text: &[u8]| {
        let mut folder = Folder::new();
        change(&mut folder);
        matches(&folder, condition, text).unwrap();
        assert_eq!(folder.bytes("m.csv"), text, "{condition}");
    };
    with(|it| it.input.decimal_mark = Some(DecimalMark::Comma), "n == 1234", b"id;n\n1;1.234\n");
    with(|it| it.input.delimiter = Some(b';'), "c == 3", b"a,b;c\n1,2;3\n");
    with(|it| it.input.columns = vec!["a".into(), "b".into()], "b == 3", b"n,n\n1,3\n");
    with(|it| it.input.has_header = false, "column2 > 1", b"1,2\n3,4\n");
    with(|it| it.input.escape = Some(b'\\'), r#"t.equals("5\", x")"#, b"n,t\n1,\"5\\\", x\"\n");
    with(|it| it.input.quote = None, r#"t.equals("\"x")"#, b"n,t\n1,\"x\n");
    with(|it| it.input.quote = Some(b'\''), r#"t.equals("a,b")"#, b"n,t\n1,'a,b'\n");
    with(|it| it.input.nulls = vec!["NA".into()], "n == null && t.isEmpty()", b"n,t\nNA,\n");
    with(|it| it.options.dialect = Dialect::Talend, "input_row.t.isEmpty()", b"n,t\n1,\n");
    with(
        |it| it.input.encoding = Some("latin1".into()),
        r#"t.equals("café")"#,
        b"n,t\n1,caf\xe9\n",
    );
    with(|_| {}, r#"t.equals("é")"#, b"\xff\xfet\0\n\0\xe9\0\n\0");
    with(|_| {}, "n == 1", b"n,t\n1,caf\xe9\n");
    let day_first =
        |it: &mut Folder| _ = it.options.column_types.insert("d".into(), "Date:dd/MM/yyyy".into());
    with(day_first, "d.getMonth() == 1", b"d,n\n01/02/2024,1\n");
}

#[test]
fn cells_keep_their_spelling() {
    let text = "id,zip\n00420,00420\n1.50,\"x\"\n1e3,\n12345678901234567890,5\" disk\n2,plain";
    assert_eq!(matches(&Folder::new(), "id > 0", text).unwrap(), text);
}

#[test]
fn a_late_odd_cell_matters_only_where_it_is_read_as_a_number() {
    let (folder, text) = (Folder::new(), format!("code\n{}77-X\n", "123\n".repeat(200_000)));
    assert_eq!(matches(&folder, "code.startsWith(\"7\")", &text).unwrap(), "code\n77-X\n");
    let error = matches(&folder, "code > 200", &text).unwrap_err();
    assert!(
        error.starts_with("in.csv, line 200002: ") && error.contains("code is \"77-X\""),
        "{error}"
    );
}

#[test]
fn the_errors_file_has_each_records_place_and_bytes() {
    let folder = Folder::new();
    folder.write("in.csv", b"Title\nn,t\n1,\"a\nb\"\n\nx,y\n2\n3,\xe9\n4,\"open\n5,\"z\"\n6,ok\n");
    let counts =
        folder.split("n > 0 && t != null", &["in.csv"], &["m.csv", "n.csv", "e.jsonl"]).unwrap();
    assert_eq!((counts.matched, counts.errors, counts.skipped_lines), (2, 4, 2));
    let brief = |line: &str| {
        let error: serde_json::Value = serde_json::from_str(line).unwrap();
        format!("{} {} {} {}", error["file"], error["line"], error["column"], error["record"])
    };
    let expected = [
        r#""in.csv" 6 "n" "x,y""#,
        r#""in.csv" 7 null "2""#,
        r#""in.csv" 8 "t" "3,\\xE9""#,
        r#""in.csv" 9 null "4,\"open\n5,\"z\"""#,
    ];
    assert_eq!(folder.text("e.jsonl").lines().map(brief).collect::<Vec<_>>(), expected);
}

#[test]
fn an_open_quote_is_refused_with_its_line() {
    let mut folder = Folder::new();
    folder.write("in.csv", format!("n,t\n1,a\n2,\"b\n{}", "3,c\n".repeat(1000)));
    let split = |folder: &Folder| folder.split("true", &["in.csv"], &["m.csv", "n.csv", "e.csv"]);
    assert_fails(
        split(&folder),
        "in.csv, line 3: a quote in the record that starts here is never closed",
    );
    folder.input.max_record_bytes = 100;
    assert_fails(
        split(&folder),
        "in.csv, line 3: the record that starts here is longer than 100 bytes",
    );
    assert!(!folder.path("m.csv").exists());
}

#[test]
fn several_inputs_share_one_header_and_keep_their_records_apart() {
    let folder = Folder::new();
    folder.write("a.csv", "n,t").write("b.csv", "\u{feff}n,t\r\n1,x").write("c.csv", "");
    folder.write("d.csv", "Title\n\nn,t\n2,y\n").write("e.csv", "n,u\n").write("f.csv", "n;t\n");
    folder.split("n > 0", &["a.csv", "b.csv", "c.csv", "d.csv"], &["m.csv", "n.csv"]).unwrap();
    assert_eq!([folder.text("m.csv"), folder.text("n.csv")], ["n,t\n1,x\r\n2,y\n", "n,t\n"]);
    assert_fails(folder.split("t > 0", &["a.csv", "d.csv"], &[]), "d.csv, line 4: ");
    assert_fails(
        folder.split("true", &["b.csv", "e.csv"], &[]),
        "e.csv: its column 2 is `u`, but `t` in b.csv",
    );
    assert_fails(folder.split("true", &["b.csv", "f.csv"], &[]), "f.csv: its cells are parted by");
}

#[test]
fn folders_give_columns() {
    let folder = Folder::new();
    folder
        .write("in/year=2023/city=A%2CB/0.csv", "n\n1\n")
        .write("in/_SUCCESS", "")
        .write("in/.0.crc", "x");
    folder.write("in/year=2024/city=__HIVE_DEFAULT_PARTITION__/0.csv", "n\n2\n");
    folder.split("year > 2023", &["in"], &["m.csv", "n.csv"]).unwrap();
    assert_eq!(
        folder.text("m.csv") + &folder.text("n.csv"),
        "n,year,city\n2,2024,\nn,year,city\n1,2023,\"A,B\"\n"
    );
    assert_fails(
        folder.write("in/0.csv", "n\n3\n").split("true", &["in"], &[]),
        "its folders give",
    );
}

#[test]
fn every_compressed_member_is_read_and_a_cut_one_is_refused() {
    let folder = Folder::new();
    let joined = [gzip("n\n1\n"), gzip("2\n3\n")].concat();
    folder.write("in.csv.gz", &joined).split("n > 1", &["in.csv.gz"], &["m.csv.zst"]).unwrap();
    assert_eq!(zstd::decode_all(&folder.bytes("m.csv.zst")[..]).unwrap(), b"n\n2\n3\n");
    assert_eq!(folder.split("true", &["m.csv.zst"], &[]).unwrap().matched, 2);
    for (name, whole) in [("cut.csv.gz", joined), ("cut.csv.zst", folder.bytes("m.csv.zst"))] {
        assert_fails(
            folder.write(name, &whole[..whole.len() - 3]).split("true", &[name], &[]),
            name,
        );
    }
}

#[test]
fn reasons_follow_the_record() {
    let mut folder = Folder::new();
    folder.options.reasons = true;
    folder.write("in.csv", "n;t\r\n1;x\r\n").write("in.jsonl", "{\"n\": 1 }\r\n{}\n");
    let condition = "n != null && n > 1";
    folder.split(condition, &["in.csv"], &["m.csv", "n.csv"]).unwrap();
    assert_eq!(folder.text("n.csv"), "n;t;errorMessage\r\n1;x;n > 1 failed\r\n");
    folder.split(condition, &["in.jsonl"], &["m.jsonl", "n.jsonl"]).unwrap();
    let expected = "{\"n\": 1 ,\"errorMessage\":\"n > 1 failed\"}\r\n{\"errorMessage\":\"n != null failed\"}\n";
    assert_eq!(folder.text("n.jsonl"), expected);
    assert_fails(folder.split(condition, &["n.csv"], &["m.csv", "o.csv"]), "--error-column");
}

#[test]
fn a_json_key_may_first_appear_on_any_line() {
    let folder = Folder::new();
    folder.write("in.jsonl", "{\"item1\":1}\n".repeat(10_000) + "{\"late\":2,\"item2\":3}\n");
    let count =
        |condition| folder.split(condition, &["in.jsonl"], &[]).map(|counts| counts.matched);
    assert_eq!(count("late != null && item2 == 3"), Ok(1));
    assert_eq!(count("never == null"), Ok(10_001));
    assert_fails(count("itme1 == null"), "item1");
    folder.split("item1 == null", &["in.jsonl"], &["m.csv"]).unwrap();
    assert_eq!(folder.text("m.csv"), "item1,late,item2\n,2,3\n");
    assert_eq!(folder.write("in.jsonl", "").split("n > 1", &["in.jsonl"], &[]).unwrap().rows(), 0);
}

#[test]
fn a_line_that_is_not_one_object_is_an_error() {
    let folder = Folder::new();
    folder.write(
        "in.jsonl",
        b"\xef\xbb\xbf{\"n\":1}\n[1]\n{\"n\":1,}\n{\"n\":\"1\"}\n{\"n\":1,\"n\":2}\n{\"n\":1}{}\n",
    );
    let counts = folder.split("n > 0", &["in.jsonl"], &["m.jsonl", "n.jsonl", "e.csv"]).unwrap();
    assert_eq!((counts.matched, counts.errors), (1, 5));
    assert_fails(
        folder.write("in.json", "[\n{}\n]").split("true", &["in.json"], &[]),
        "one JSON array",
    );
}

#[test]
fn a_sample_has_the_first_sound_rows() {
    let folder = Folder::new();
    folder.write("in.csv", "n,t\n1,a\n2\n3,c\n4,d\n");
    for (wanted, rows, is_whole) in [(2, 2, false), (3, 3, true), (9, 3, true)] {
        let sample = folder.open(&["in.csv"]).unwrap().sample(wanted, Dialect::Java).unwrap();
        assert_eq!(
            (sample.batches[0].num_rows(), sample.malformed, sample.is_whole),
            (rows, 1, is_whole)
        );
    }
}
