//! `java.text.SimpleDateFormat`, in the locale `en-US`.

mod fields;
mod parse;

use super::calendar::week_year;
use super::civil::{Civil, MONTHS, WEEKDAYS, weekday};
use super::pattern::{Style, Token, push_number, push_offset, tokens};
use super::{Date, Field};
use crate::{Class, Context, Exception, JavaObject, Result, Text, TextBuilder};

#[derive(Debug)]
pub struct SimpleDateFormat {
    pattern: Vec<u8>,
    tokens: Vec<Token>,
}

/// What a parser lets pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Java's default: 32 January is 1 February, and text after the date is ignored.
    Lenient,
    /// As Hop converts text: the date must exist, but text after it is ignored.
    RealDate,
    /// The date must exist, and be the whole text.
    WholeText,
}

impl SimpleDateFormat {
    pub fn new(pattern: Text<'_>) -> Result<Self> {
        let tokens = tokens(pattern, b"")?;
        for token in &tokens {
            match *token {
                Token::Letters(b'X', count @ 4..) => {
                    let message = format!("invalid ISO 8601 format: length={count}");
                    return Err(Exception::IllegalArgument.with(message));
                }
                Token::Letters(letter, _) if !b"GyMdkHmsSEDFwWahKzZYuXL".contains(&letter) => {
                    let message = format!("Illegal pattern character '{}'", char::from(letter));
                    return Err(Exception::IllegalArgument.with(message));
                }
                _ => {}
            }
        }
        Ok(Self { pattern: pattern.as_bytes().into(), tokens })
    }

    pub fn pattern(&self) -> Text<'_> {
        Text::from_wtf8(&self.pattern)
    }

    pub fn format<'a>(&self, cx: &'a Context, date: Date) -> Result<Text<'a>> {
        let mut out = TextBuilder::with_capacity(cx, self.pattern.len() + 16);
        let (days, time) = cx.zone().day_and_time(date.millis);
        let civil = Civil::legacy(days);
        let offset = || cx.zone().offset_at(date.millis) / 60_000 * 60;
        for token in &self.tokens {
            let (letter, count) = match token {
                Token::Literal(text) => {
                    out.push(Text::from_wtf8(text));
                    continue;
                }
                Token::Letters(letter, count) => (*letter, *count),
            };
            let style = Style::of(count);
            match (letter, count) {
                (b'y', 2) => push_number(&mut out, civil.year_of_era() % 100, 2),
                (b'y', _) => push_number(&mut out, civil.year_of_era(), count),
                (b'M' | b'L', 3..) => out.push_str(style.cut(MONTHS[civil.month as usize - 1])),
                (b'M' | b'L', _) => push_number(&mut out, civil.month, count),
                (b'd', _) => push_number(&mut out, civil.day, count),
                (b'G', _) => out.push_str(if civil.year > 0 { "AD" } else { "BC" }),
                (b'E', _) => out.push_str(style.cut(WEEKDAYS[weekday(days) as usize])),
                (b'a', _) => out.push_str(if time < 43_200_000 { "AM" } else { "PM" }),
                (b'z', _) => cx.zone().write_name(&mut out, date.millis, style),
                (b'Z', _) => push_offset(&mut out, offset(), 2, ""),
                (b'X', _) if offset() == 0 => out.push_str("Z"),
                (b'X', _) => {
                    push_offset(&mut out, offset(), count.min(2), if count == 3 { ":" } else { "" })
                }
                (b'Y', 2) => push_number(&mut out, number(letter, days, time) % 100, 2),
                _ => push_number(&mut out, number(letter, days, time), count),
            }
        }
        out.finish()
    }
}

#[inline]
fn number(letter: u8, days: i64, time: i64) -> i64 {
    match (letter, field(letter).of(days, time)) {
        (b'Y', _) => week_year(days),
        (b'u', _) => weekday(days) + 1,
        (b'k', 0) => 24,
        (b'h', 0) => 12,
        (_, value) => value,
    }
}

#[inline]
fn field(letter: u8) -> Field {
    match letter {
        b'G' => Field::Era,
        b'y' | b'Y' => Field::Year,
        b'M' | b'L' => Field::Month,
        b'w' => Field::WeekOfYear,
        b'W' => Field::WeekOfMonth,
        b'd' => Field::DayOfMonth,
        b'D' => Field::DayOfYear,
        b'E' | b'u' => Field::DayOfWeek,
        b'F' => Field::DayOfWeekInMonth,
        b'a' => Field::AmPm,
        b'h' | b'K' => Field::Hour,
        b'H' | b'k' => Field::HourOfDay,
        b'm' => Field::Minute,
        b's' => Field::Second,
        b'S' => Field::Millisecond,
        _ => Field::ZoneOffset,
    }
}

impl JavaObject for SimpleDateFormat {
    fn class(&self) -> Class {
        Class::SimpleDateFormat
    }

    fn to_text(&self, _: &Context) -> String {
        format!("java.text.SimpleDateFormat@{:x}", self.hash_code())
    }

    fn equals(&self, other: &dyn JavaObject) -> bool {
        other.downcast::<Self>().is_some_and(|other| other.pattern == self.pattern)
    }

    fn hash_code(&self) -> i32 {
        self.pattern().hash_code()
    }
}
