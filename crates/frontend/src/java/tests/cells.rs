//! An undeclared column of a text file takes its type from each use.

use super::{Table, check_lines};
use crate::CellFormat;

fn csv() -> Table {
    Table::cells(
        CellFormat::Csv,
        &[
            ("code", "00420"),
            ("same", "420"),
            ("price", "1.50"),
            ("big", "9007199254740993"),
            ("huge", "123456789012345678901234567890.5"),
            ("word", "77-X"),
            ("flag", "Y"),
            ("day", "2024-03-09"),
            ("json", r#"{"a": [1, 2]}"#),
            ("uid", "00000000-0000-0000-0000-000000000007"),
            ("ip", "10.0.0.7"),
            ("empty", ""),
        ],
    )
}

#[test]
fn text_stays_as_written() {
    csv().check(
        r#"
        code.equals("00420") && code == "00420" && code.length() == 5 && price.endsWith("0")
        code != same && !code.equals(same) && word != null && empty == null && flag == 'Y'
        code + "" == "00420" && java.util.List.of("00420").contains(code)
        code.toString() == "00420" && Integer.parseInt(code) == 420 && String.valueOf(price) == "1.50"
        empty.isEmpty() ==> NullPointerException
        "#,
    );
}

#[test]
fn numbers_are_exact_and_division_is_real() {
    csv().check(
        r#"
        code == 420 && code >= same && code > price && price == 1.5 && price < 2 && -price < 0
        big == 9007199254740993L && big != 9007199254740992L && big - 1 == 9007199254740992L
        code / 8 == 52.5 && code % 8 == 4 && code * price == 630 && code + same == 840
        code.equals(420) && code.equals(420L) && price.equals(1.5) && code.compareTo(421) < 0
        java.util.Arrays.asList(1, 420).contains(code) && java.util.List.of(1.5, 2).contains(price)
        code.longValue() == 420 && price.doubleValue() == 1.5 && (int) price == 1
        Math.abs(big) == 9007199254740993L && Math.round(price) == 2 && Math.sqrt(same - 20) == 20
        code.length() == 5 && code > 100
        (flag ? code : price) > 400
        word > 1 ==> ConversionException
        empty > 1 ==> NullPointerException
        "abc".substring(price) == "" ==> ConversionException
        "#,
    );
}

#[test]
fn a_method_chooses_the_class() {
    csv().check(
        r#"
        price.scale() == 2 && price.compareTo(new java.math.BigDecimal("1.5")) == 0
        huge.precision() == 31 && huge > new java.math.BigDecimal("123456789012345678901234567890")
        flag && flag == true && Boolean.TRUE.equals(flag) && flag.booleanValue()
        day.after(new java.util.Date(0)) && day.getTime() == 1709942400000L
        json.path("a").size() == 2 && json.has("a")
        uid.version() == 0 && uid == new java.util.UUID(0, 7) && ip.isSiteLocalAddress()
        word ==> ConversionException
        word.has("a") ==> ConversionException
        word.getHostAddress() == "" ==> ConversionException
        word.frob() ==> [frob] String has no method `frob` (the nearest: `format` and `formatted`)
        "#,
    );
}

#[test]
fn json_values_have_their_own_types() {
    let cells = [("text", r#""4\u0032""#), ("count", "42"), ("on", "true"), ("tags", r#"["a"]"#)];
    Table::cells(CellFormat::Json, &cells).check(
        r#"
        text == "42" && count == 42 && count > 41.5 && on && tags.get(0).asText() == "a"
        text instanceof String && count instanceof Long && count.toString() == text
        text > 1 ==> ConversionException
        count.startsWith("4") ==> ConversionException
        "#,
    );
}

#[test]
fn the_chosen_types_are_reported() {
    let types = |text: &str| {
        let readings = csv().compile(text).readings;
        readings.iter().map(|it| it.ty.to_string()).collect::<Vec<_>>().join(" ")
    };
    check_lines(
        r#"
        code == "1" ==> String
        code > 1 ==> Number
        code != null && code > 1 ==> Number
        code.length() == 5 && code > 100 ==> String Number
        price.signum() > 0 && flag ==> BigDecimal Boolean
        "#,
        types,
    );
}
