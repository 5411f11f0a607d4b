//! `ChronoUnit`: adding units, counting them, and truncating to them.

use super::{BILLION, DAY_SECONDS, Temporal, Time, narrow, overflow};
use crate::{Class, Exception, Result};

/// A `ChronoUnit`, by its ordinal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unit(pub u32);

/// What `toString` gives, and the size.
const UNITS: [(&str, Size); 14] = [
    ("Nanos", Size::Nanos(1)),
    ("Micros", Size::Nanos(1000)),
    ("Millis", Size::Nanos(1_000_000)),
    ("Seconds", Size::Seconds(1)),
    ("Minutes", Size::Seconds(60)),
    ("Hours", Size::Seconds(3600)),
    ("HalfDays", Size::Seconds(43_200)),
    ("Days", Size::Days(1)),
    ("Weeks", Size::Days(7)),
    ("Months", Size::Months(1)),
    ("Years", Size::Months(12)),
    ("Decades", Size::Months(120)),
    ("Centuries", Size::Months(1200)),
    ("Millennia", Size::Months(12_000)),
];

#[derive(Clone, Copy)]
enum Size {
    Nanos(i64),
    Seconds(i64),
    Days(i64),
    Months(i64),
}

impl Unit {
    pub const NAMES: [&str; 14] = [
        "NANOS",
        "MICROS",
        "MILLIS",
        "SECONDS",
        "MINUTES",
        "HOURS",
        "HALF_DAYS",
        "DAYS",
        "WEEKS",
        "MONTHS",
        "YEARS",
        "DECADES",
        "CENTURIES",
        "MILLENNIA",
    ];
    pub const NANOS: Self = Self(0);
    pub const MILLIS: Self = Self(2);
    pub const SECONDS: Self = Self(3);
    pub const MINUTES: Self = Self(4);
    pub const HOURS: Self = Self(5);
    pub const DAYS: Self = Self(7);
    pub const WEEKS: Self = Self(8);
    pub const MONTHS: Self = Self(9);
    pub const YEARS: Self = Self(10);

    #[inline]
    fn size(self) -> Size {
        UNITS[self.0 as usize].1
    }

    pub fn text(self) -> &'static str {
        UNITS[self.0 as usize].0
    }
}

impl Temporal<'_> {
    /// A unit's size for this class. The days of an `Instant` or a `Duration` have 24 hours.
    #[inline(always)]
    fn size_of(self, unit: Unit) -> Result<Size> {
        let is_exact = matches!(self.wall.class, Class::Instant | Class::Duration);
        let is_supported = match unit.size() {
            Size::Days(1) if is_exact => return Ok(Size::Seconds(DAY_SECONDS)),
            Size::Nanos(_) | Size::Seconds(_) => is_exact || self.has_time(),
            Size::Months(1) if self.wall.class == Class::YearMonth => true,
            Size::Months(12..) if matches!(self.wall.class, Class::YearMonth | Class::Year) => true,
            Size::Days(_) | Size::Months(_) => self.has_date(),
        };
        if is_supported { Ok(unit.size()) } else { Err(self.lacks(unit.text())) }
    }

    pub fn plus(self, amount: i64, unit: Unit) -> Result<Self> {
        let times = |size: i64| amount.checked_mul(size).ok_or_else(overflow);
        match self.size_of(unit)? {
            Size::Nanos(size) => {
                self.plus_exact(amount / (BILLION / size), amount % (BILLION / size) * size)
            }
            Size::Seconds(size) if self.wall.class == Class::LocalTime => {
                self.plus_exact(amount % DAY_SECONDS * size, 0)
            }
            Size::Seconds(size) if self.has_date() => {
                self.plus_exact(amount.saturating_mul(size).clamp(i64::MIN / 2, i64::MAX / 2), 0)
            }
            Size::Seconds(size) => self.plus_exact(times(size)?, 0),
            Size::Days(size) => {
                let days = self.days().checked_add(times(size)?).ok_or_else(overflow)?;
                self.with_wall(
                    Self::of_epoch_day(days)?.wall.seconds + self.second_of_day(),
                    self.wall.nanos,
                )
            }
            Size::Months(size) => {
                let months = self.months().saturating_add(amount.saturating_mul(size));
                self.with_month(months.div_euclid(12), months.rem_euclid(12) + 1)
            }
        }
    }

    #[inline]
    pub fn minus(self, amount: i64, unit: Unit) -> Result<Self> {
        match amount.checked_neg() {
            Some(negated) => self.plus(negated, unit),
            None => self.plus(i64::MAX, unit)?.plus(1, unit),
        }
    }

    /// Along the time line, whatever the zone's clocks do meanwhile.
    fn plus_exact(self, seconds: i64, nanos: i64) -> Result<Self> {
        let class = self.wall.class;
        let seconds = if class == Class::LocalTime { seconds % DAY_SECONDS } else { seconds };
        let seconds = self.instant().seconds.checked_add(seconds).ok_or_else(overflow)?;
        let moved =
            Self::from(Time::of_seconds(class, seconds, i64::from(self.wall.nanos) + nanos)?);
        match (class, self.place) {
            (Class::Duration, _) => Ok(moved),
            (Class::LocalTime, _) => Ok(moved.time_of_day()),
            (_, Some(place)) => moved.checked()?.seen_in(place.zone, class),
            _ => moved.checked(),
        }
    }

    /// The whole units from here to `end`.
    #[inline]
    pub fn until(self, end: Self, unit: Unit) -> Result<i64> {
        let end = end.to(self.wall.class)?;
        let (size, count): (_, fn(Self) -> i64) = match self.size_of(unit)? {
            Size::Nanos(size) => {
                return narrow(
                    (end.instant().total_nanos() - self.instant().total_nanos()) / i128::from(size),
                );
            }
            Size::Seconds(size) => {
                let (from, to) = (self.instant(), end.instant());
                return Ok(toward_zero(
                    to.seconds - from.seconds,
                    to.nanos.cmp(&from.nanos) as i64,
                ) / size);
            }
            Size::Days(size) => (size, Self::days),
            Size::Months(size) => (size * 32, |it| it.months() * 32 + it.civil().day),
        };
        let end = self.place.map_or(Ok(end), |place| end.seen_in(place.zone, self.wall.class))?;
        let time = |it: Self| (it.second_of_day(), it.wall.nanos);
        let days = toward_zero(end.days() - self.days(), time(end).cmp(&time(self)) as i64);
        let end = Time { seconds: (self.days() + days) * DAY_SECONDS, ..end.wall };
        Ok((count(end.into()) - count(self)) / size)
    }

    pub fn truncated_to(self, unit: Unit) -> Result<Self> {
        let Time { seconds, nanos, .. } = self.wall;
        match unit.size() {
            Size::Nanos(size) => self.with_wall(seconds, nanos - nanos % size as u32),
            Size::Seconds(size) => self.with_wall(seconds - seconds.rem_euclid(size), 0),
            Size::Days(1) => self.with_wall(seconds - self.second_of_day(), 0),
            _ => Err(Exception::DateTime.with("Unit is too large to be used for truncation")),
        }
    }

    /// Since January of the year 0.
    #[inline]
    pub(super) fn months(self) -> i64 {
        let civil = self.civil();
        civil.year * 12 + civil.month - 1
    }
}

impl Time {
    /// A `Duration`'s whole units. Java rounds its seconds down first, unless the unit is finer.
    #[inline]
    pub fn count(self, unit: Unit) -> Result<i64> {
        match Temporal::from(self).size_of(unit)? {
            Size::Nanos(size) => narrow(self.total_nanos() / i128::from(size)),
            Size::Seconds(size) | Size::Days(size) | Size::Months(size) => Ok(self.seconds / size),
        }
    }
}

/// A whole number plus a fraction of this sign, without the fraction.
#[inline]
fn toward_zero(whole: i64, sign: i64) -> i64 {
    if whole.signum() == -sign { whole + sign } else { whole }
}
