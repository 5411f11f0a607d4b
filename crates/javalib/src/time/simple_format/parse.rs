//! Reads a text's fields by a pattern.

use std::sync::LazyLock;

use super::fields::Fields;
use super::{SimpleDateFormat, Strictness, field};
use crate::time::civil::{Civil, MONTHS, WEEKDAYS};
use crate::time::pattern::{Cursor, Style, Token};
use crate::time::{Date, Field, Zone, zone_names};
use crate::{Context, Exception, Result, Text, character};

impl SimpleDateFormat {
    /// `parse`, as Java has it.
    #[inline]
    pub fn parse(&self, cx: &Context, text: Text<'_>) -> Result<Date> {
        let refused = || Exception::Parse.with(format!("Unparseable date: \"{}\"", text.excerpt()));
        self.read(cx, text.as_bytes(), Strictness::Lenient).ok_or_else(refused)
    }

    /// `None` if the text does not fit.
    pub fn read(&self, cx: &Context, text: &[u8], strictness: Strictness) -> Option<Date> {
        let (mut cursor, mut fields) = (Cursor(text), Fields::default());
        let mut has_short_year = false;
        for (index, token) in self.tokens.iter().enumerate() {
            let (letter, count) = match token {
                Token::Literal(text) if cursor.eat(text) => continue,
                Token::Literal(_) => return None,
                Token::Letters(letter, count) => (*letter, *count),
            };
            let mut width = self.tokens.get(index + 1).is_some_and(is_number).then_some(count);
            while let [b' ' | b'\t', rest @ ..] = cursor.0 {
                (cursor.0, width) = (rest, width.map(|it| it.saturating_sub(1)));
            }
            if !is_number(token) {
                read_word(&mut cursor, &mut fields, cx.zone(), letter, count)?;
                continue;
            }
            let (value, digits) = number(&mut cursor, width)?;
            let is_strict = strictness != Strictness::Lenient;
            let value = match (letter, value) {
                (b'y' | b'Y', 0..) if count <= 2 && digits == 2 => {
                    has_short_year = true;
                    let first = start_of_century(cx).0.year;
                    first + (value - first).rem_euclid(100)
                }
                (b'M' | b'L', _) => value - 1,
                (b'h', 12) | (b'k', 24) => 0,
                (b'h' | b'k', 0) | (b'u', 8..) if is_strict => return None,
                (b'u', 1..=7) => value % 7 + 1,
                _ => value,
            };
            fields.set(field(letter), value);
            if field(letter) == Field::Year {
                fields.is_week_year = letter == b'Y';
            }
        }
        let is_left_over = strictness == Strictness::WholeText && !cursor.0.is_empty();
        if is_left_over || cursor.0.len() == text.len() {
            return None;
        }
        if has_short_year {
            fields.move_into_century(cx.zone(), start_of_century(cx));
        }
        fields.to_date(cx.zone(), strictness)
    }
}

/// A year of two digits falls in the hundred years from this day and time on.
fn start_of_century(cx: &Context) -> (Civil, i64) {
    // Constants are folded before a call has its present, and a process is short beside a century.
    static STARTED: LazyLock<i64> = LazyLock::new(|| jiff::Timestamp::now().as_millisecond());
    let (days, time) =
        cx.zone().day_and_time(cx.environment.pinned_now.unwrap_or_else(|| *STARTED));
    let today = Civil::legacy(days);
    (Civil { year: today.year - 80, ..today }, time)
}

#[inline]
fn is_number(token: &Token) -> bool {
    match token {
        Token::Literal(_) | Token::Letters(b'G' | b'E' | b'a' | b'z' | b'Z' | b'X', _) => false,
        Token::Letters(b'M' | b'L', count) => *count <= 2,
        Token::Letters(..) => true,
    }
}

/// An `int` within `width` characters, and how many digits it has.
#[inline]
fn number(cursor: &mut Cursor<'_>, width: Option<usize>) -> Option<(i64, usize)> {
    let is_negative = cursor.eat(b"-");
    let most = width.map_or(usize::MAX, |it| it.saturating_sub(is_negative.into()));
    let (mut value, mut digits) = (0_i64, 0);
    while digits < most {
        let digit = match cursor.0 {
            [digit @ b'0'..=b'9', rest @ ..] => {
                cursor.0 = rest;
                i64::from(digit - b'0')
            }
            [0x80..=0xFF, ..] => {
                let Some(digit) = foreign_digit(cursor) else { break };
                digit
            }
            _ => break,
        };
        (value, digits) = (value.saturating_mul(10).saturating_add(digit), digits + 1);
    }
    // Java wraps a long, but clamps what is too large for one.
    let magnitude = if value == i64::MAX { i32::MAX } else { value as i32 };
    (digits > 0)
        .then_some((if is_negative { magnitude.wrapping_neg() } else { magnitude }.into(), digits))
}

#[cold]
fn foreign_digit(cursor: &mut Cursor<'_>) -> Option<i64> {
    let mut characters = Text::from_wtf8(cursor.0).code_points();
    let digit = character::digit(characters.next().filter(|it| *it <= 0xFFFF)?, 10)?;
    cursor.0 = characters.as_text().as_bytes();
    Some(digit.into())
}

fn read_word(
    cursor: &mut Cursor<'_>,
    fields: &mut Fields,
    zone: &Zone,
    letter: u8,
    count: usize,
) -> Option<()> {
    let mut one_of = |names: &[&str], style: fn(&str) -> &str| {
        let found = names.iter().position(|it| cursor.eat_in_any_case(style(it).as_bytes()));
        found.map(|index| index as i64)
    };
    let mut name =
        |names| one_of(names, |it| it).or_else(|| one_of(names, |it| Style::Short.cut(it)));
    let value = match letter {
        b'M' | b'L' => name(&MONTHS)?,
        b'E' => (name(&WEEKDAYS)? + 1) % 7 + 1,
        b'G' => one_of(&["BC", "AD"], |it| it)?,
        b'a' => one_of(&["AM", "PM"], |it| it)?,
        b'X' if cursor.eat(b"Z") => 0,
        b'X' => offset(cursor, count > 1, count == 3, 2)?,
        _ if matches!(cursor.0, [b'+' | b'-', ..]) => offset(cursor, true, false, 2)?,
        _ if cursor.eat_in_any_case(b"GMT") => match cursor.0 {
            [b'+' | b'-', ..] => offset(cursor, true, true, 1)?,
            _ => 0,
        },
        _ => named_offset(cursor, zone)?,
    };
    fields.set(field(letter), value);
    Some(())
}

fn offset(
    cursor: &mut Cursor<'_>,
    has_minutes: bool,
    has_colon: bool,
    least_digits: usize,
) -> Option<i64> {
    let sign = cursor.sign()?;
    let hours = cursor.digits(cursor.digits_ahead().clamp(least_digits, 2))?;
    if has_colon && !cursor.eat(b":") {
        return None;
    }
    let minutes = if has_minutes { cursor.digits(2)? } else { 0 };
    (hours < 24 && minutes < 60).then_some(sign * (hours * 60 + minutes) * 60_000)
}

/// Where zones share a name, the run's own comes first.
fn named_offset(cursor: &mut Cursor<'_>, zone: &Zone) -> Option<i64> {
    let own = zone.names().map(|it| (it, zone.standard_offset()));
    let mut all = own.into_iter().chain(zone_names::ALL.iter().map(|it| (it, it.standard_offset)));
    all.find_map(|(zone, standard)| {
        let index = zone.names.iter().position(|name| cursor.eat_in_any_case(name.as_bytes()))?;
        Some(standard + index as i64 / 2 * 3_600_000)
    })
}
