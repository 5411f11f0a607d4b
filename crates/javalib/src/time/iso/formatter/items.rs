//! What each run of letters in a pattern stands for.

use crate::time::calendar::{week, week_year_in};
use crate::time::civil::{Civil, MONTHS, WEEKDAYS, days_since_sunday, weekday};
use crate::time::iso::{BILLION, Temporal};
use crate::time::pattern::{Style, Token, tokens};
use crate::{Class, Exception, Result, Text};

/// Optional sections nest no deeper, since they are handled by recursion.
const MAX_DEPTH: usize = 32;

#[derive(Debug)]
pub enum Item {
    Literal(Vec<u8>),
    Number(Field, Digits),
    /// The last two digits of a year from 2000 on.
    ShortYear(Field),
    /// The names of a field's values, from its lowest on.
    Name(Field, Vec<&'static str>),
    /// So many decimals of the second.
    Decimals(usize),
    /// A point and up to nine decimals, or nothing.
    Fraction,
    Offset(OffsetStyle),
    /// `GMT+07:00`, or shortened to `GMT+7`.
    GmtOffset(Style),
    ZoneId,
    Region,
    ZoneName(Style),
    Optional(Vec<Item>),
}

#[derive(Clone, Copy, Debug)]
pub struct Digits {
    pub least: usize,
    pub most: usize,
    pub sign: Sign,
    /// The digits to leave for numbers of a fixed width that follow at once.
    pub reserved: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Never,
    IfNegative,
    /// Also a plus, before more digits than the least.
    IfWide,
}

#[derive(Clone, Copy, Debug)]
pub struct OffsetStyle {
    pub zero: &'static str,
    pub separator: &'static str,
    /// Of hours, minutes and seconds: how many are always written, must be there to parse, and may be.
    pub written: usize,
    pub required: usize,
    pub most: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Era,
    Year,
    YearOfEra,
    Quarter,
    Month,
    DayOfMonth,
    DayOfYear,
    /// Monday is 1.
    DayOfWeek,
    /// Sunday is 1.
    LocalDayOfWeek,
    WeekYear,
    WeekOfYear,
    WeekOfMonth,
    AlignedWeek,
    AmPm,
    HourOfDay,
    ClockHourOfDay,
    HourOfAmPm,
    ClockHourOfAmPm,
    Minute,
    Second,
    Nano,
    MilliOfDay,
    NanoOfDay,
}

impl Field {
    pub const ALL: [Self; 23] = {
        use Field::*;
        [
            Era,
            Year,
            YearOfEra,
            Quarter,
            Month,
            DayOfMonth,
            DayOfYear,
            DayOfWeek,
            LocalDayOfWeek,
            WeekYear,
            WeekOfYear,
            WeekOfMonth,
            AlignedWeek,
            AmPm,
            HourOfDay,
            ClockHourOfDay,
            HourOfAmPm,
            ClockHourOfAmPm,
            Minute,
            Second,
            Nano,
            MilliOfDay,
            NanoOfDay,
        ]
    };

    pub fn lowest(self) -> i64 {
        (!matches!(self, Self::Era | Self::AmPm)).into()
    }

    /// `None` if the value's class has no such field. `civil` is the value's day.
    #[inline]
    pub fn of(self, value: Temporal<'_>, civil: Civil) -> Option<i64> {
        let is_held = match value.wall.class {
            Class::Year => self as u8 <= Self::YearOfEra as u8,
            Class::YearMonth => self as u8 <= Self::Month as u8,
            Class::Instant => self == Self::Nano,
            _ if self as u8 >= Self::AmPm as u8 => value.has_time(),
            _ => value.has_date(),
        };
        let (days, [hour, minute, second, nano]) = (value.days(), value.clock_fields());
        is_held.then(|| match self {
            Self::Era => (civil.year > 0).into(),
            Self::Year => civil.year,
            Self::YearOfEra => civil.year_of_era(),
            Self::Quarter => (civil.month + 2) / 3,
            Self::Month => civil.month,
            Self::DayOfMonth => civil.day,
            Self::DayOfYear => value.day_of_year(),
            Self::DayOfWeek => weekday(days) + 1,
            Self::LocalDayOfWeek => days_since_sunday(days) + 1,
            Self::WeekYear => week_year_in(Civil::iso, days),
            Self::WeekOfYear => {
                week(Civil::new_year(week_year_in(Civil::iso, days)).iso_days(), days)
            }
            Self::WeekOfMonth => week(days - civil.day + 1, days),
            Self::AlignedWeek => (civil.day + 6) / 7,
            Self::AmPm => hour / 12,
            Self::HourOfDay => hour,
            Self::ClockHourOfDay => (hour + 23) % 24 + 1,
            Self::HourOfAmPm => hour % 12,
            Self::ClockHourOfAmPm => (hour + 11) % 12 + 1,
            Self::Minute => minute,
            Self::Second => second,
            Self::Nano => nano,
            Self::MilliOfDay => value.second_of_day() * 1000 + nano / 1_000_000,
            Self::NanoOfDay => value.second_of_day() * BILLION + nano,
        })
    }
}

pub fn read(pattern: Text<'_>, is_standard: bool) -> Result<Vec<Item>> {
    let (mut items, mut outer) = (Vec::new(), Vec::new());
    let closers = std::iter::repeat_with(|| None);
    for token in tokens(pattern, b"[]{}#")?.into_iter().map(Some).chain(closers) {
        match token {
            Some(Token::Literal(text)) => items.push(Item::Literal(text)),
            Some(Token::Letters(b'[', _)) if outer.len() < MAX_DEPTH => {
                outer.push(std::mem::take(&mut items))
            }
            Some(Token::Letters(b']', _)) | None if !outer.is_empty() => {
                let section = std::mem::replace(&mut items, outer.pop().unwrap_or_default());
                items.push(Item::Optional(section));
            }
            Some(Token::Letters(letter, count)) => {
                let item =
                    item(letter, count).filter(|_| is_standard || !b"fijr".contains(&letter));
                let letters = char::from(letter).to_string().repeat(count.min(20));
                let unknown = || {
                    Exception::IllegalArgument
                        .with(format!("`{letters}` is not supported in a pattern"))
                };
                push(&mut items, item.ok_or_else(unknown)?);
            }
            None => break,
        }
    }
    Ok(items)
}

fn push(items: &mut Vec<Item>, item: Item) {
    let fixed_width = |item: &Item| match item {
        Item::Number(_, digits) if digits.least == digits.most => Some(digits.most),
        Item::ShortYear(_) => Some(2),
        Item::Decimals(count) => Some(*count),
        _ => None,
    };
    if let Some(width) = fixed_width(&item)
        && let Some(Item::Number(_, digits)) =
            items.iter_mut().rev().find(|it| fixed_width(it).is_none())
    {
        digits.reserved += width;
    }
    items.push(item);
}

fn item(letter: u8, count: usize) -> Option<Item> {
    let number =
        |field, most, sign| Item::Number(field, Digits { least: count, most, sign, reserved: 0 });
    let offset = |zero, count| {
        let (written, most) = (if count == 1 { 1 } else { 2 }, if count < 4 { 2 } else { 3 });
        let separator = if count == 3 || count == 5 { ":" } else { "" };
        OffsetStyle { zero, separator, written, required: written, most }
    };
    Some(match (letter, count) {
        (b'f', 1) => Item::Fraction,
        (b'i', 1) => Item::Offset(OffsetStyle { required: 1, ..offset("Z", 5) }),
        (b'j', 1) => {
            Item::Number(Field::Year, Digits { least: 4, most: 4, sign: Sign::Never, reserved: 0 })
        }
        (b'r', 1) => Item::Region,
        (b'S', ..=9) => Item::Decimals(count),
        (b'X', ..=5) | (b'Z', 5) => Item::Offset(offset("Z", count)),
        (b'x', ..=5) => {
            Item::Offset(offset(["+00", "+0000", "+00:00", "+0000", "+00:00"][count - 1], count))
        }
        (b'Z', ..=3) => Item::Offset(offset("+0000", 2)),
        (b'O', 1 | 4) | (b'Z', 4) => Item::GmtOffset(Style::of(count)),
        (b'V', 2) => Item::ZoneId,
        (b'z', ..=4) => Item::ZoneName(Style::of(count)),
        (b'G' | b'E', ..=5) | (b'a', 1) | (b'M' | b'L' | b'Q' | b'q' | b'e' | b'c', 3..=5) => {
            name(letter, count)
        }
        (b'u' | b'y' | b'Y', 2) => Item::ShortYear(field(letter)?),
        (b'u' | b'y' | b'Y', 4..=19) => number(field(letter)?, 19, Sign::IfWide),
        (b'u' | b'y' | b'Y', ..=3) => number(field(letter)?, 19, Sign::IfNegative),
        (b'n' | b'A' | b'N', ..=19) => number(field(letter)?, 19, Sign::Never),
        (b'D', 2..=3) => number(Field::DayOfYear, 3, Sign::Never),
        (b'w', 1) => number(Field::WeekOfYear, 2, Sign::Never),
        (b'W' | b'e' | b'c', 1) => number(field(letter)?, 1, Sign::Never),
        (b'W' | b'c' | b'F', 2) => return None,
        (_, 1) => number(field(letter)?, 19, Sign::IfNegative),
        (_, 2) => number(field(letter)?, 2, Sign::Never),
        _ => return None,
    })
}

fn name(letter: u8, count: usize) -> Item {
    let cut =
        |name: &&'static str| if count == 5 { &name[..1] } else { Style::of(count).cut(name) };
    match (letter, count) {
        (b'G', 4) => Item::Name(Field::Era, vec!["Before Christ", "Anno Domini"]),
        (b'G', 5) => Item::Name(Field::Era, vec!["B", "A"]),
        (b'G', _) => Item::Name(Field::Era, vec!["BC", "AD"]),
        (b'a', _) => Item::Name(Field::AmPm, vec!["AM", "PM"]),
        (b'Q' | b'q', 3) => Item::Name(Field::Quarter, vec!["Q1", "Q2", "Q3", "Q4"]),
        (b'Q' | b'q', 4) => Item::Name(
            Field::Quarter,
            vec!["1st quarter", "2nd quarter", "3rd quarter", "4th quarter"],
        ),
        (b'Q' | b'q', _) => Item::Name(Field::Quarter, vec!["1", "2", "3", "4"]),
        (b'M' | b'L', _) => Item::Name(Field::Month, MONTHS.iter().map(cut).collect()),
        _ => Item::Name(Field::DayOfWeek, WEEKDAYS.iter().map(cut).collect()),
    }
}

fn field(letter: u8) -> Option<Field> {
    Some(match letter {
        b'u' => Field::Year,
        b'y' => Field::YearOfEra,
        b'Q' | b'q' => Field::Quarter,
        b'M' | b'L' => Field::Month,
        b'd' => Field::DayOfMonth,
        b'D' => Field::DayOfYear,
        b'e' | b'c' => Field::LocalDayOfWeek,
        b'Y' => Field::WeekYear,
        b'w' => Field::WeekOfYear,
        b'W' => Field::WeekOfMonth,
        b'F' => Field::AlignedWeek,
        b'H' => Field::HourOfDay,
        b'k' => Field::ClockHourOfDay,
        b'K' => Field::HourOfAmPm,
        b'h' => Field::ClockHourOfAmPm,
        b'm' => Field::Minute,
        b's' => Field::Second,
        b'n' => Field::Nano,
        b'A' => Field::MilliOfDay,
        b'N' => Field::NanoOfDay,
        _ => return None,
    })
}
