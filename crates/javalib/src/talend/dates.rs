//! `TalendDate`.

use crate::time::civil::Civil;
use crate::time::{Calendar, DAY_MILLIS, Field};
use crate::{Date, Exception, Result, Text, Zone};

#[derive(Clone, Copy)]
pub enum Unit {
    Months(i64),
    Day,
    Millis(i64),
}

impl Unit {
    /// The length of one, unless the calendar decides it.
    pub fn millis(self) -> Option<i64> {
        match self {
            Self::Months(_) => None,
            Self::Day => Some(DAY_MILLIS),
            Self::Millis(each) => Some(each),
        }
    }

    #[inline]
    pub fn named(name: Text<'_>) -> Result<Self> {
        let is = |known: &str| name.as_bytes().eq_ignore_ascii_case(known.as_bytes());
        Ok(match name.as_bytes() {
            b"MM" => Self::Months(1),
            b"mm" => Self::Millis(60_000),
            _ if is("dd") => Self::Day,
            _ if is("yyyy") => Self::Months(12),
            _ if is("HH") => Self::Millis(3_600_000),
            _ if is("ss") => Self::Millis(1000),
            _ if is("SSS") => Self::Millis(1),
            _ => {
                let message = format!("`{}` is none of yyyy MM dd HH mm ss SSS", name.excerpt());
                return Err(Exception::IllegalArgument.with(message));
            }
        })
    }
}

/// `diffDate`: years and months subtract the calendar's fields, and the others cut the time between.
#[inline]
pub fn difference(zone: &Zone, dates: [Option<Date>; 2], unit: Text<'_>) -> Result<i64> {
    let [later, earlier] = dates.map(|it| it.unwrap_or(Date::new(0)));
    let elapsed = later.millis.wrapping_sub(earlier.millis);
    Ok(match Unit::named(unit)? {
        Unit::Months(each) => {
            let count = |day: Civil| (day.year_of_era() * 12 + day.month - 1) / each;
            count(later.civil(zone)) - count(earlier.civil(zone))
        }
        Unit::Day => elapsed / DAY_MILLIS,
        Unit::Millis(each) => elapsed / each,
    })
}

/// `addDate`, which is `Calendar.add`.
#[inline]
pub fn add(zone: &Zone, date: Date, count: i32, unit: Text<'_>) -> Result<Date> {
    let count = i64::from(count);
    Ok(match Unit::named(unit)? {
        Unit::Millis(each) => Date::new(date.millis.wrapping_add(count * each)),
        _ if count == 0 => Date::new(date.millis),
        Unit::Day => {
            // The same time of day, unless a change of clocks would move that to another day.
            let same_offset = date.millis.wrapping_add(count * DAY_MILLIS);
            let shift = zone.offset_at(date.millis) - zone.offset_at(same_offset);
            let day = |millis| zone.day_and_time(millis).0;
            let moved = same_offset.wrapping_add(shift);
            let is_right = day(moved) == day(date.millis) + count;
            Date::new(if is_right { moved } else { same_offset })
        }
        Unit::Months(each) => on_day(zone, date, |day| {
            let month = day.month + count * each;
            Civil { month, day: day.day.min(last_day(Civil { month, ..day })), ..day }
        }),
    })
}

/// The same time on another day.
#[inline]
pub fn on_day(zone: &Zone, date: Date, choose: impl FnOnce(Civil) -> Civil) -> Date {
    let (days, time) = zone.day_and_time(date.millis);
    Date::at(zone, choose(Civil::legacy(days)), time)
}

#[inline]
pub fn last_day(of: Civil) -> i64 {
    Civil::legacy(Civil { month: of.month + 1, day: 1, ..of }.legacy_days() - 1).day
}

/// `getPartOfDate`. An unknown name gives 0.
#[inline]
pub fn part(zone: &Zone, name: Text<'_>, date: Date) -> i32 {
    Calendar::at(zone, date.millis).get(match name.as_bytes() {
        b"YEAR" => Field::Year,
        b"MONTH" => Field::Month,
        b"HOUR" => Field::Hour,
        b"MINUTE" => Field::Minute,
        b"SECOND" => Field::Second,
        b"DAY_OF_WEEK" => Field::DayOfWeek,
        b"DAY_OF_MONTH" => Field::DayOfMonth,
        b"DAY_OF_YEAR" => Field::DayOfYear,
        b"WEEK_OF_MONTH" => Field::WeekOfMonth,
        b"DAY_OF_WEEK_IN_MONTH" => Field::DayOfWeekInMonth,
        b"WEEK_OF_YEAR" => Field::WeekOfYear,
        b"TIMEZONE" => Field::ZoneOffset,
        _ => return 0,
    })
}

/// Talend reads its two commonest patterns by position, whatever stands between and after the
/// numbers. `None` for any other pattern.
#[inline]
pub fn parse_by_position(zone: &Zone, pattern: Text<'_>, text: Text<'_>) -> Option<Result<Date>> {
    const PLACES: [(usize, usize); 6] = [(0, 4), (5, 7), (8, 10), (11, 13), (14, 16), (17, 19)];
    let places = match pattern.as_bytes() {
        b"yyyy-MM-dd" => &PLACES[..3],
        b"yyyy-MM-dd HH:mm:ss" => &PLACES[..],
        _ => return None,
    };
    let mut numbers = [0; 6];
    for (number, &(start, end)) in numbers.iter_mut().zip(places) {
        let digits = text.as_bytes().get(start..end).filter(|it| it.iter().all(u8::is_ascii_digit));
        let Some(digits) = digits else {
            let message = format!("Unparseable date: \"{}\"", text.excerpt());
            return Some(Err(Exception::Parse.with(message)));
        };
        *number = digits.iter().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
    }
    let [year, month, day, hour, minute, second] = numbers;
    Some(Ok(Date::at(
        zone,
        Civil { year, month, day },
        ((hour * 60 + minute) * 60 + second) * 1000,
    )))
}
