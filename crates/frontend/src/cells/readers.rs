//! The builtins that convert a cell. Each takes it with its [`CellFormat`].

use rowsplit_javalib::json::JsonString;
use rowsplit_javalib::{Address, Context, Date, Decimal, Json, Result, Text, Type, Uuid, Value};

use super::numerals::Numeral;
use super::{dates, refused, trimmed};
use crate::CellFormat;
use crate::builtins::{Argument, Boxed, DatePattern, Number, internal};

type Cell<'a> = Option<Text<'a>>;

internal! {
    pub static NUMBER = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Number<'a>>> {
        number(cx, cell, format, "", #[inline(always)] |numeral| Some(Number(numeral.to_mixed())))
    }

    pub static DOUBLE = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<f64>>> {
        number(cx, cell, format, "", |numeral| Some(Boxed(numeral.to_double())))
    }

    pub static FLOAT = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<f32>>> {
        number(cx, cell, format, "", |numeral| Some(Boxed(numeral.to_float())))
    }

    pub static LONG = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<i64>>> {
        whole(cx, cell, format, "is not a whole number of at most 64 bits")
    }

    pub static INTEGER = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<i32>>> {
        whole(cx, cell, format, "is not a whole number of at most 32 bits")
    }

    pub static SHORT = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<i16>>> {
        whole(cx, cell, format, "is not a whole number of at most 16 bits")
    }

    pub static BYTE = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<i8>>> {
        whole(cx, cell, format, "is not a whole number of at most 8 bits")
    }

    pub static DECIMAL = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Decimal<'a>>> {
        // JSON has no exact decimals, so they often travel as strings.
        let (cell, format) = match (cell, format) {
            (Some(json), CellFormat::Json) => (Some(json_as_text(cx, json)?), CellFormat::Csv),
            other => other,
        };
        number(cx, cell, format, "is not a decimal number", |numeral| numeral.to_decimal(cx))
    }

    pub static BOOLEAN = #[cost = Cost::Medium]
    fn(cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<bool>>> {
        let word = cell.map(|cell| trimmed(cell.as_bytes())).filter(|word| !word.is_empty());
        word.map(|word| boolean(word, format).map(Boxed)).transpose()
    }

    pub static CHARACTER = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Boxed<u16>>> {
        let Some(text) = text(cx, cell, format)? else { return Ok(None) };
        let characters = text.to_string_lossy();
        let mut units = characters.encode_utf16();
        match (units.next(), units.next()) {
            (unit, None) => Ok(unit.map(Boxed)),
            _ => Err(refused(text.as_bytes(), "is not one character")),
        }
    }

    pub static BYTES = fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<&'a [u8]>> {
        Ok(text(cx, cell, format)?.map(Text::as_bytes))
    }

    pub static DATE = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Date>> {
        spelled(cx, cell, format, |text| Ok(Date { nanos: None, ..dates::parse(cx, text)? }))
    }

    pub static TIMESTAMP = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Date>> {
        spelled(cx, cell, format, |text| dates::parse(cx, text))
    }

    pub static DATE_BY_PATTERN = #[cost = Cost::High]
    fn[cx](cell: Cell<'a>, pattern: DatePattern<'a>) -> Result<Option<Date>> {
        spelled(cx, cell, CellFormat::Csv, |text| dates::parse_by(cx, text, pattern.0.value))
    }

    pub static DATE_AS_TIMESTAMP = fn(date: Option<Date>) -> Option<Date> {
        date.map(|date| Date::timestamp(date.millis))
    }

    pub static JSON = #[cost = Cost::High]
    fn[cx](cell: Cell<'a>, _format: CellFormat) -> Result<Option<Json<'a>>> {
        spelled(cx, cell, CellFormat::Csv, |text| {
            Json::parse(text).map_err(|throw| refused(text, format_args!("is not JSON: {}", throw.message())))
        })
    }

    pub static UUID = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Uuid>> {
        spelled(cx, cell, format, |text| Uuid::from_cell(text).ok_or_else(|| refused(text, "is not a UUID")))
    }

    pub static ADDRESS = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Address>> {
        spelled(cx, cell, format, |text| Address::parse(text).ok_or_else(|| refused(text, "is not an IP address")))
    }

    pub static JSON_STRING = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Option<Text<'a>>> {
        text(cx, cell, format)
    }

    pub static JSON_AS_TEXT = #[cost = Cost::Medium] fn[cx](cell: Cell<'a>) -> Result<Option<Text<'a>>> {
        cell.map(|json| json_as_text(cx, json)).transpose()
    }

    pub static JSON_VALUE = #[cost = Cost::Medium]
    fn[cx](cell: Cell<'a>, format: CellFormat) -> Result<Value<'a>> {
        let Some(json) = cell else { return Ok(Value::Null) };
        let reader = match json.as_bytes().first() {
            Some(b'"') => &JSON_STRING,
            Some(b't' | b'f') => &BOOLEAN,
            Some(b'{' | b'[') => &JSON,
            _ => &NUMBER,
        };
        reader.call(cx, &[Value::String(json), Value::Int(format as i32)])
    }
}

#[inline(always)]
fn number<'a, T>(
    cx: &'a Context,
    cell: Cell<'a>,
    format: CellFormat,
    problem: &str,
    convert: impl FnOnce(Numeral<'a>) -> Option<T>,
) -> Result<Option<T>> {
    let Some(cell) = cell.map(Text::as_bytes) else { return Ok(None) };
    let numeral = Numeral::parse(cx, cell, format)?;
    numeral.map(|numeral| convert(numeral).ok_or_else(|| refused(cell, problem))).transpose()
}

#[inline(always)]
fn whole<'a, T: TryFrom<i64>>(
    cx: &'a Context,
    cell: Cell<'a>,
    format: CellFormat,
    problem: &str,
) -> Result<Option<Boxed<T>>> {
    number(cx, cell, format, problem, |numeral| numeral.to_whole()?.try_into().ok().map(Boxed))
}

fn boolean(word: &[u8], format: CellFormat) -> Result<bool> {
    let is_one_of =
        |words: [&str; 5]| words.iter().any(|it| word.eq_ignore_ascii_case(it.as_ref()));
    match (word, format) {
        (b"true", _) => Ok(true),
        (b"false", _) => Ok(false),
        (_, CellFormat::Json) => Err(refused(word, "is not a JSON boolean; --type converts it")),
        _ if is_one_of(["true", "t", "yes", "y", "1"]) => Ok(true),
        _ if is_one_of(["false", "f", "no", "n", "0"]) => Ok(false),
        _ => Err(refused(word, "is not a boolean: true or false, yes or no, Y or N, 1 or 0")),
    }
}

/// A value that both CSV and JSON write as text.
#[inline(always)]
fn spelled<'a, T>(
    cx: &'a Context,
    cell: Cell<'a>,
    format: CellFormat,
    parse: impl FnOnce(&'a [u8]) -> Result<T>,
) -> Result<Option<T>> {
    let text = text(cx, cell, format)?.map(|text| trimmed(text.as_bytes()));
    text.filter(|text| !text.is_empty()).map(parse).transpose()
}

#[inline(always)]
fn text<'a>(cx: &'a Context, cell: Cell<'a>, format: CellFormat) -> Result<Cell<'a>> {
    match (cell, format) {
        (Some(json), CellFormat::Json) => match json.as_bytes() {
            [b'"', ..] => json_as_text(cx, json).map(Some),
            other => Err(refused(other, "is not a JSON string; --type converts it")),
        },
        _ => Ok(cell),
    }
}

#[inline]
fn json_as_text<'a>(cx: &'a Context, json: Text<'a>) -> Result<Text<'a>> {
    JsonString::between_quotes(json.as_bytes()).map_or(Ok(json), |it| it.to_text(cx))
}

impl<'a> Argument<'a> for CellFormat {
    const TYPE: Type = Type::INT;

    #[inline(always)]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        let index = i32::from_value(cx, value)?;
        Ok(Self::ALL.get(index as usize).copied().unwrap_or(Self::Csv))
    }
}
