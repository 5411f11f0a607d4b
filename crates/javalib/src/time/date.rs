//! `java.util.Date` and `java.sql.Timestamp`.

use std::cmp::Ordering;

use super::civil::{Civil, MONTHS, WEEKDAYS, weekday};
use super::iso::{Temporal, Time};
use super::{DAY_MILLIS, Style, Zone};
use crate::number::{parse_integer, primitive_value};
use crate::{Class, Context, Exception, Primitive, Result, Text, TextBuilder, Value};

/// A `java.util.Date`, or a `java.sql.Timestamp` if it has `nanos`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Date {
    /// What `getTime()` returns.
    pub millis: i64,
    /// What `getNanos()` returns: the whole fraction of the second.
    pub nanos: Option<u32>,
}

impl Date {
    #[inline]
    pub const fn new(millis: i64) -> Self {
        Self { millis, nanos: None }
    }

    #[inline]
    pub const fn timestamp(millis: i64) -> Self {
        Self { millis, nanos: Some(millis.rem_euclid(1000) as u32 * 1_000_000) }
    }

    /// A Date, a Timestamp or a `java.sql.Date`.
    #[inline(always)]
    pub fn of(value: Value<'_>) -> Option<Self> {
        match value {
            Value::Date(date) => Some(date),
            Value::Instance(Class::SqlDate, state) => state.get(0)?.as_integer().map(Self::new),
            _ => None,
        }
    }

    /// At a `Number`'s `longValue()`.
    pub fn of_number(number: Value<'_>) -> Option<Self> {
        let number = Some(number).filter(|it| !matches!(it, Value::Char(_)))?;
        primitive_value(number, Primitive::Long)?.as_integer().map(Self::new)
    }

    pub fn to_sql_date(self, cx: &Context) -> Value<'_> {
        Value::Instance(Class::SqlDate, cx.items(&[Value::Long(self.millis)]))
    }

    #[inline]
    pub fn to_instant(self) -> Time {
        Time {
            seconds: self.millis.div_euclid(1000),
            nanos: self.fraction(),
            class: Class::Instant,
        }
    }

    /// The `LocalDateTime` that is written the same, as `java.sql` converts.
    #[inline]
    pub fn to_local(self, zone: &Zone) -> Result<Temporal<'static>> {
        let (days, time) = zone.day_and_time(self.millis);
        let civil = Civil::legacy(days);
        let day =
            Temporal::date(Class::LocalDateTime, Civil { year: civil.year_of_era(), ..civil })?;
        day.with_wall(day.wall.seconds + time / 1000, self.fraction())
    }

    /// The opposite of [`Self::to_local`], without the fraction of the second.
    pub fn of_local(zone: &Zone, local: Temporal<'_>) -> Self {
        Self::at(zone, local.civil(), local.second_of_day() * 1000)
    }

    /// From a day and the milliseconds since its midnight. Either may run over.
    #[inline]
    pub fn at(zone: &Zone, civil: Civil, time: i64) -> Self {
        let days = Civil { day: civil.day + time.div_euclid(DAY_MILLIS), ..civil }.legacy_days();
        let wall = days.wrapping_mul(DAY_MILLIS).wrapping_add(time.rem_euclid(DAY_MILLIS));
        Self::new(zone.to_instant(wall))
    }

    /// A timestamp in the same second, with this fraction.
    #[inline]
    pub fn with_nanos(self, nanos: u32) -> Self {
        let second = self.millis.wrapping_sub(self.millis.rem_euclid(1000));
        Self { millis: second.wrapping_add((nanos / 1_000_000).into()), nanos: Some(nanos) }
    }

    /// The nanoseconds since the second began.
    #[inline]
    pub fn fraction(self) -> u32 {
        self.nanos.unwrap_or_else(|| self.millis.rem_euclid(1000) as u32 * 1_000_000)
    }

    #[inline]
    pub fn civil(self, zone: &Zone) -> Civil {
        Civil::legacy(zone.day_and_time(self.millis).0)
    }

    /// The order of the instants, to the nanosecond.
    #[inline]
    pub fn order(self, other: Self) -> Ordering {
        self.millis.cmp(&other.millis).then_with(|| self.fraction().cmp(&other.fraction()))
    }

    /// A Date sees only the milliseconds of a Timestamp.
    #[inline]
    pub fn compare_to(self, other: Self) -> i32 {
        (if self.nanos.is_some() { self.order(other) } else { self.millis.cmp(&other.millis) })
            as i32
    }

    /// A Date can equal a Timestamp, but no Timestamp equals a Date.
    #[inline]
    pub fn equals(self, other: Self) -> bool {
        self.millis == other.millis && (self.nanos.is_none() || self.nanos == other.nanos)
    }

    /// `Timestamp.valueOf`: `yyyy-[m]m-[d]d hh:mm:ss[.f...]`.
    pub fn parse_timestamp(zone: &Zone, text: Text<'_>) -> Result<Self> {
        let malformed = || {
            Exception::IllegalArgument
                .with("Timestamp format must be yyyy-mm-dd hh:mm:ss[.fffffffff]")
        };
        let text = std::str::from_utf8(text.as_bytes()).map_err(|_| malformed())?;
        let (day, time) =
            text.trim_matches(|it| it <= ' ').split_once(' ').ok_or_else(malformed)?;
        let civil = parse_day(day)?.ok_or_else(malformed)?;
        let [hours, minutes, rest] = split_in_three(time, ':').ok_or_else(malformed)?;
        let time = (integer(hours)? * 60 + integer(minutes)?) * 60;
        let (seconds, fraction) = rest.split_once('.').unwrap_or((rest, "0"));
        if fraction.is_empty() {
            return Err(malformed());
        }
        let time = (time + integer(seconds)?) * 1000;
        if fraction.len() > 9 || !fraction.starts_with(|it: char| it.is_ascii_digit()) {
            return Err(malformed());
        }
        let nanos = integer(fraction)? * 10_i64.pow(9 - fraction.len() as u32);
        Ok(Self::at(zone, civil, time).with_nanos(nanos as u32))
    }

    /// `java.sql.Date.valueOf`: `yyyy-[m]m-[d]d`.
    pub fn parse_sql_date(zone: &Zone, text: Text<'_>) -> Result<Self> {
        let malformed = || Exception::IllegalArgument.with("Date format must be yyyy-mm-dd");
        Ok(Self::at(zone, parse_day(&text.to_string_lossy())?.ok_or_else(malformed)?, 0))
    }

    /// `java.sql.Date.toString`, which has room for four digits of the year.
    pub fn write_day(self, out: &mut TextBuilder<'_>) {
        let civil = self.civil(out.context().zone());
        write!(out, "{:04}-{:02}-{:02}", civil.year_of_era() % 10_000, civil.month, civil.day);
    }

    /// `toString`.
    pub fn write(self, out: &mut TextBuilder<'_>) {
        let zone = out.context().zone();
        let (days, time) = zone.day_and_time(self.millis);
        let civil @ Civil { month, day, .. } = Civil::legacy(days);
        let year = civil.year_of_era();
        let (hours, minutes, seconds) = (time / 3_600_000, time / 60_000 % 60, time / 1000 % 60);
        let clock = format_args!("{hours:02}:{minutes:02}:{seconds:02}");
        let Some(mut nanos) = self.nanos else {
            let (weekday, month) = (WEEKDAYS[weekday(days) as usize], MONTHS[month as usize - 1]);
            write!(out, "{weekday:.3} {month:.3} {day:02} {clock} ");
            zone.write_name(out, self.millis, Style::Short);
            return write!(out, " {year}");
        };
        let mut digits = 9;
        while digits > 1 && nanos % 10 == 0 {
            (nanos, digits) = (nanos / 10, digits - 1);
        }
        write!(out, "{year:04}-{month:02}-{day:02} {clock}.{nanos:0digits$}");
    }
}

/// `yyyy-[m]m-[d]d`, where any month has 31 days.
fn parse_day(text: &str) -> Result<Option<Civil>> {
    let is_shaped = |[year, month, day]: &[&str; 3]| {
        matches!([year, month, day].map(|it| it.chars().count()), [4, 1..=2, 1..=2])
    };
    let Some([year, month, day]) = split_in_three(text, '-').filter(is_shaped) else {
        return Ok(None);
    };
    let civil = Civil { year: integer(year)?, month: integer(month)?, day: integer(day)? };
    Ok(matches!((civil.month, civil.day), (1..=12, 1..=31)).then_some(civil))
}

fn split_in_three(text: &str, separator: char) -> Option<[&str; 3]> {
    let (first, rest) = text.split_once(separator)?;
    let (second, third) = rest.split_once(separator)?;
    (!first.is_empty() && !third.is_empty()).then_some([first, second, third])
}

fn integer(text: &str) -> Result<i64> {
    parse_integer::<i32>(text.into(), 10).map(i64::from)
}
