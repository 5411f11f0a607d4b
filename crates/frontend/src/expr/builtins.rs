//! The tests of `expr` that Java has no method for. None throws, and none allocates for a row.

use rowsplit_javalib::time::Strictness;
use rowsplit_javalib::{Date, Result, Text, TextBuilder, Value, object};

use super::numbers::{Digits, plain};
use crate::CellFormat;
use crate::builtins::regex::RegexText;
use crate::builtins::{Argument, DatePattern, internal};
use crate::cells::{Numeral, parse_date, trimmed};

internal! {
    pub static IS_NUMBER = #[cost = Cost::Medium]
    fn[cx](text: Text<'a>, format: CellFormat) -> bool {
        let is_word = text.as_bytes().trim_ascii_start().first().is_none_or(u8::is_ascii_alphabetic);
        !is_word && Digits::parse(plain(cx, text.as_bytes(), format)).is_some()
    }

    /// Below, at or above zero as the text's number is to a constant, which comes both as it is
    /// written and as the nearest double. NaN if the text is no number.
    pub static ORDER_TO_NUMBER = #[cost = Cost::Medium]
    fn[cx](text: Text<'a>, format: CellFormat, nearest: f64, written: Text<'a>) -> f64 {
        let text = plain(cx, text.as_bytes(), format);
        // Rounding keeps the order of two numbers, unless it makes them equal.
        match Numeral::short(text).map(|it| it.to_double() - nearest) {
            Some(difference) if difference != 0.0 => difference,
            _ => order_of_numbers(text, written.as_bytes()),
        }
    }

    /// The same for the numbers in two texts.
    pub static ORDER_OF_NUMBERS = #[cost = Cost::Medium]
    fn[cx](left: Text<'a>, left_format: CellFormat, right: Text<'a>, right_format: CellFormat) -> f64 {
        order_of_numbers(plain(cx, left.as_bytes(), left_format), plain(cx, right.as_bytes(), right_format))
    }

    /// The order of two texts: as numbers where both are numbers.
    pub static ORDER_OF_TEXTS = #[cost = Cost::Medium]
    fn[cx](left: Text<'a>, left_format: CellFormat, right: Text<'a>, right_format: CellFormat) -> f64 {
        let numbers = Digits::parse(plain(cx, left.as_bytes(), left_format))
            .and_then(|left| Some(left.order(Digits::parse(plain(cx, right.as_bytes(), right_format))?)));
        numbers.map_or_else(|| left.compare_to(right), |order| order as i32).into()
    }

    /// The order of a date and the date in a text, or NaN if that is none.
    pub static ORDER_OF_DATES = #[cost = Cost::High] fn[cx](date: Date, text: Text<'a>) -> f64 {
        let other = parse_date(cx, trimmed(text.as_bytes()));
        other.map_or(f64::NAN, |other| (date.order(other) as i8).into())
    }

    pub static LIKE = #[cost = Cost::Medium] fn[cx](text: Text<'a>, pattern: Text<'a>) -> bool {
        match pattern.as_bytes().iter().any(|it| matches!(it, b'%' | b'_')) {
            true => fits_wildcards(text.as_bytes(), pattern.as_bytes()),
            false => text.contains(cx, pattern),
        }
    }

    /// `matches`, but false where a field holds no valid pattern.
    pub static MATCHES_FIELD = #[cost = Cost::High]
    fn[cx](text: Text<'a>, pattern: Text<'a>) -> Result<bool> {
        RegexText::from_value(cx, Value::String(pattern)).map_or(Ok(false), |it| it.0.regex.matches(text))
    }

    pub static IS_DATE = #[cost = Cost::High] fn[cx](text: Text<'a>, pattern: DatePattern<'a>) -> bool {
        pattern.0.value.read(cx, text.as_bytes(), Strictness::WholeText).is_some()
    }

    /// False where a field holds no valid pattern.
    pub static IS_DATE_BY_FIELD = #[cost = Cost::High] fn[cx](text: Text<'a>, pattern: Text<'a>) -> bool {
        matches!(IS_DATE.call(cx, &[text, pattern].map(Value::String)), Ok(Value::Boolean(true)))
    }

    /// Any value as text, with a date or bytes as a file would spell them.
    pub static AS_TEXT = #[cost = Cost::Medium] fn[cx](value: Value<'a>) -> Result<Text<'a>> {
        match value {
            Value::Bytes(bytes) => rowsplit_javalib::text::Charset::Utf8.decode(cx, bytes),
            Value::Date(date @ Date { nanos: None, .. }) => {
                let (day, mut out) = (date.civil(cx.zone()), TextBuilder::new(cx));
                write!(out, "{:04}-{:02}-{:02}", day.year, day.month, day.day);
                out.finish()
            }
            other => object::to_text(cx, other),
        }
    }
}

#[inline]
fn order_of_numbers(left: &[u8], right: &[u8]) -> f64 {
    let order = Digits::parse(left).and_then(|left| Some(left.order(Digits::parse(right)?)));
    order.map_or(f64::NAN, |order| (order as i8).into())
}

/// Only the last `%` ever needs to take more text, so nothing is tried twice from one place.
fn fits_wildcards(mut text: &[u8], mut pattern: &[u8]) -> bool {
    let mut retry = None;
    loop {
        match (pattern, text) {
            ([b'%'], _) | ([], []) => return true,
            ([b'%', rest @ ..], _) => (pattern, retry) = (rest, Some((text, rest))),
            ([b'_', rest @ ..], [_, ..]) => (pattern, text) = (rest, after_character(text)),
            ([wanted, rest @ ..], [found, more @ ..]) if wanted == found => {
                (pattern, text) = (rest, more);
            }
            _ => {
                let Some((from @ [_, ..], rest @ &[next, ..])) = retry else { return false };
                text = after_character(from);
                if !matches!(next, b'_' | b'%') {
                    let Some(found) = memchr::memchr(next, text) else { return false };
                    text = &text[found..];
                }
                (pattern, retry) = (rest, Some((text, rest)));
            }
        }
    }
}

fn after_character(text: &[u8]) -> &[u8] {
    let length = text.first().map_or(0, |first| first.leading_ones().max(1));
    text.get(length as usize..).unwrap_or_default()
}
