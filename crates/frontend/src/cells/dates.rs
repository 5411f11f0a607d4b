//! Dates as files spell them.

use rowsplit_javalib::time::civil::{Civil, MONTHS, WEEKDAYS};
use rowsplit_javalib::time::{DAY_MILLIS, SimpleDateFormat, Strictness};
use rowsplit_javalib::{Context, Date, Result};

use super::refused;

/// A day, then perhaps a time and an offset. Without an offset it is wall time in the run's zone.
#[inline]
pub fn parse(cx: &Context, cell: &[u8]) -> Result<Date> {
    let mut cursor = Cursor(cell);
    let days = match cursor.iso_day() {
        Some(days) => Ok(days),
        None => cursor.any_day(),
    };
    let time = |days| match cursor.0 {
        [] => Ok((days, Time::default())),
        _ => cursor.time().map(|time| (days, time)).ok_or(Problem::Unknown),
    };
    let (days, time) = days.and_then(time).map_err(|problem| refused(cell, problem.message()))?;
    let wall = days * DAY_MILLIS + time.seconds * 1000 + i64::from(time.nanos / 1_000_000);
    let millis = match time.offset_seconds {
        Some(offset) => wall - offset * 1000,
        None => cx.zone().to_instant(wall),
    };
    Ok(Date { millis, nanos: Some(time.nanos) })
}

/// As Hop reads it: the date must exist, and text after it is ignored.
pub fn parse_by(cx: &Context, cell: &[u8], format: &SimpleDateFormat) -> Result<Date> {
    let misfit = || {
        refused(cell, format_args!("is not a date in the pattern {}", format.pattern().excerpt()))
    };
    format.read(cx, cell, Strictness::RealDate).ok_or_else(misfit)
}

#[derive(Default)]
struct Time {
    seconds: i64,
    nanos: u32,
    offset_seconds: Option<i64>,
}

#[derive(Clone, Copy)]
enum Problem {
    Unknown,
    DayOrMonth,
    ShortYear,
}

impl Problem {
    fn message(self) -> &'static str {
        match self {
            Self::Unknown => {
                "is not a date in a known form; give its pattern with --type COLUMN=Date:PATTERN"
            }
            Self::DayOrMonth => {
                "is ambiguous: the day or the month may come first; give the pattern, \
                 as in --type COLUMN=Date:dd/MM/yyyy or --type COLUMN=Date:MM/dd/yyyy"
            }
            Self::ShortYear => {
                "is ambiguous: its year has two digits; give the pattern, \
                 as in --type COLUMN=Date:dd/MM/yy"
            }
        }
    }
}

/// One of the three parts of a day.
#[derive(Clone, Copy)]
enum Part {
    Small(i64),
    Year(i64),
    Month(i64),
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    #[inline(always)]
    fn iso_day(&mut self) -> Option<i64> {
        let (&[a, b, c, d, b'-', e, f, b'-', g, h], rest) = self.0.split_first_chunk()? else {
            return None;
        };
        let days = days_since_1970(value(&[a, b, c, d])?, value(&[e, f])?, value(&[g, h])?)?;
        self.0 = rest;
        Some(days)
    }

    fn any_day(&mut self) -> std::result::Result<i64, Problem> {
        use Part::{Month, Small, Year};
        if self.name(&WEEKDAYS).is_some() {
            self.take_while(|byte| b", ".contains(&byte));
        }
        let has_points = self.0.iter().find(|it| !it.is_ascii_digit()) == Some(&b'.');
        let (year, month, day) = match self.parts().ok_or(Problem::Unknown)? {
            [Year(year), Small(month) | Month(month), Small(day)]
            | [Small(day), Month(month), Year(year)]
            | [Month(month), Small(day), Year(year)] => (year, month, day),
            // No country writes the month first with points.
            [Small(day), Small(month), Year(year)] if has_points || day > 12 || day == month => {
                (year, month, day)
            }
            [Small(month), Small(day @ 13..), Year(year)] => (year, month, day),
            [Small(1..), Small(1..), Year(_)] => return Err(Problem::DayOrMonth),
            [Small(_) | Month(_), Small(_) | Month(_), Small(_)] => return Err(Problem::ShortYear),
            _ => return Err(Problem::Unknown),
        };
        days_since_1970(year, month, day).ok_or(Problem::Unknown)
    }

    fn parts(&mut self) -> Option<[Part; 3]> {
        if let Some(compact) = self.0.get(..8).and_then(value) {
            self.0 = &self.0[8..];
            let (year, month, day) = (compact / 10_000, compact / 100 % 100, compact % 100);
            return Some([Part::Year(year), Part::Small(month), Part::Small(day)]);
        }
        let first = self.part()?;
        let mut next = || {
            self.take_while(|byte| b"-/., ".contains(&byte));
            self.part()
        };
        Some([first, next()?, next()?])
    }

    fn part(&mut self) -> Option<Part> {
        let digits = self.digits();
        match digits.len() {
            0 => self.name(&MONTHS).map(|index| Part::Month(index as i64 + 1)),
            1 | 2 => {
                let _ = ["st", "nd", "rd", "th"].iter().any(|suffix| self.eat(suffix));
                value(digits).map(Part::Small)
            }
            4 => value(digits).map(Part::Year),
            _ => None,
        }
    }

    /// Everything after the day.
    fn time(&mut self) -> Option<Time> {
        let is_separated = self.eat("T") || !self.take_while(|it| b", ".contains(&it)).is_empty();
        let mut time = Time::default();
        if is_separated && self.0.first().is_some_and(u8::is_ascii_digit) {
            let (hours, minutes, seconds) = self.clock()?;
            if self.eat(".") || self.eat(",") {
                let digits = self.digits();
                let digits = &digits[..digits.len().min(9)];
                time.nanos = (value(digits)? * 10_i64.pow(9 - digits.len() as u32)) as u32;
            }
            let _ = self.eat(" ") || self.eat("\u{202f}");
            let hours = match (self.eat("am"), self.eat("pm"), hours) {
                (false, false, ..24) => hours,
                (true, false, 1..=12) => hours % 12,
                (false, true, 1..=12) => hours % 12 + 12,
                _ => return None,
            };
            time.seconds = (hours * 60 + minutes) * 60 + seconds;
            self.eat(" ");
        }
        if !self.0.is_empty() {
            time.offset_seconds = Some(self.offset()?);
        }
        self.0.is_empty().then_some(time)
    }

    fn offset(&mut self) -> Option<i64> {
        if ["Z", "UTC", "GMT"].iter().any(|name| self.eat(name)) && self.0.is_empty() {
            return Some(0);
        }
        let sign = if self.eat("-") { -1 } else { self.eat("+").then_some(1)? };
        let (hours, minutes, seconds) = self.clock().filter(|clock| clock.0 <= 18)?;
        Some(sign * ((hours * 60 + minutes) * 60 + seconds))
    }

    /// `9`, `9:30`, `09:30:15`, `0930` or `093015`.
    fn clock(&mut self) -> Option<(i64, i64, i64)> {
        let digits = self.digits();
        let first = value(digits.get(..6).unwrap_or(digits))?;
        let mut next = || match self.eat(":") {
            true => Some(self.digits()).filter(|digits| digits.len() == 2).and_then(value),
            false => Some(0),
        };
        let clock = match digits.len() {
            1 | 2 => (first, next()?, next()?),
            4 => (first / 100, first % 100, 0),
            6 => (first / 10_000, first / 100 % 100, first % 100),
            _ => return None,
        };
        (clock.1 < 60 && clock.2 < 60).then_some(clock)
    }

    /// Which of the names comes next, whole or cut to three letters or more.
    fn name(&mut self, names: &[&str]) -> Option<usize> {
        let word = Cursor(self.0).take_while(|byte| byte.is_ascii_alphabetic());
        let index = names.iter().position(|name| {
            let start = name.as_bytes().get(..word.len());
            word.len() >= 3 && start.is_some_and(|start| start.eq_ignore_ascii_case(word))
        })?;
        self.0 = &self.0[word.len()..];
        Some(index)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found =
            self.0.get(..text.len()).is_some_and(|it| it.eq_ignore_ascii_case(text.as_ref()));
        if found {
            self.0 = &self.0[text.len()..];
        }
        found
    }

    fn digits(&mut self) -> &'a [u8] {
        self.take_while(|byte| byte.is_ascii_digit())
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let (taken, rest) = self.0.split_at(self.0.iter().take_while(|it| test(**it)).count());
        self.0 = rest;
        taken
    }
}

/// Of one to nine digits.
#[inline(always)]
fn value(digits: &[u8]) -> Option<i64> {
    (!digits.is_empty() && digits.iter().all(u8::is_ascii_digit))
        .then(|| digits.iter().fold(0, |value, digit| value * 10 + i64::from(digit - b'0')))
}

#[inline(always)]
fn days_since_1970(year: i64, month: i64, day: i64) -> Option<i64> {
    Some(Civil { year, month, day }).filter(|it| it.exists()).map(Civil::iso_days)
}
