//! `Period` and `Duration`.

use super::text::push_fraction;
use super::{BILLION, Temporal, Time, Unit, narrow};
use crate::{Class, Context, Result, TextBuilder, Throw, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Period {
    pub years: i32,
    pub months: i32,
    pub days: i32,
}

impl Period {
    pub const ZERO: Self = Self { years: 0, months: 0, days: 0 };

    pub fn of(value: Value<'_>) -> Option<Self> {
        let Value::Instance(Class::Period, state) = value else { return None };
        let part = |index| Some(state.get(index)?.as_integer()? as i32);
        Some(Self { years: part(0)?, months: part(1)?, days: part(2)? })
    }

    pub fn to_value(self, cx: &Context) -> Value<'_> {
        Value::Instance(
            Class::Period,
            cx.items(&[self.years, self.months, self.days].map(Value::Int)),
        )
    }

    /// Between two `LocalDate`s.
    pub fn between(start: Temporal<'_>, end: Temporal<'_>) -> Result<Self> {
        let (mut months, mut days) =
            (end.months() - start.months(), end.civil().day - start.civil().day);
        if months > 0 && days < 0 {
            months -= 1;
            days = end.days() - start.plus(months, Unit::MONTHS)?.days();
        } else if months < 0 && days > 0 {
            months += 1;
            days -= end.civil().length_of_month();
        }
        Ok(Self {
            years: narrow((months / 12).into())?,
            months: (months % 12) as i32,
            days: days as i32,
        })
    }

    pub fn total_months(self) -> i64 {
        i64::from(self.years) * 12 + i64::from(self.months)
    }

    pub fn hash_code(self) -> i32 {
        self.years.wrapping_add(self.months.rotate_left(8)).wrapping_add(self.days.rotate_left(16))
    }

    pub fn write(self, out: &mut TextBuilder<'_>) {
        out.push_str(if self == Self::ZERO { "P0D" } else { "P" });
        for (count, letter) in [(self.years, 'Y'), (self.months, 'M'), (self.days, 'D')] {
            if count != 0 {
                write!(out, "{count}{letter}");
            }
        }
    }
}

impl Temporal<'_> {
    /// Moved by a `Period` or a `Duration`. `step` is [`Self::plus`] or [`Self::minus`].
    pub fn moved(
        self,
        amount: Value<'_>,
        step: fn(Self, i64, Unit) -> Result<Self>,
    ) -> Result<Self> {
        // The zone must not move the day in between.
        if self.place.is_some() && Period::of(amount).is_some() {
            let Time { seconds, nanos, .. } = self.local().moved(amount, step)?.wall;
            return self.with_wall(seconds, nanos);
        }
        let steps = match (Period::of(amount), amount) {
            (Some(Period { years, months: 0, days }), _) => {
                [(years.into(), Unit::YEARS), (days.into(), Unit::DAYS)]
            }
            (Some(period), _) => {
                [(period.total_months(), Unit::MONTHS), (period.days.into(), Unit::DAYS)]
            }
            (_, Value::Time(time)) => {
                [(time.seconds, Unit::SECONDS), (time.nanos.into(), Unit::NANOS)]
            }
            _ => return Err(Throw::null()),
        };
        let mut steps = steps.into_iter().filter(|(count, _)| *count != 0);
        steps.try_fold(self, |it, (count, unit)| step(it, count, unit))
    }

    /// `Duration.between`.
    pub fn duration_until(self, end: Self) -> Result<Time> {
        self.until(end, Unit::SECONDS)?;
        let (from, to) = (self.instant(), end.to(self.wall.class)?.instant());
        Time::of_seconds(
            Class::Duration,
            to.seconds - from.seconds,
            i64::from(to.nanos) - i64::from(from.nanos),
        )
    }
}

impl Time {
    pub const NO_DURATION: Self = Self { seconds: 0, nanos: 0, class: Class::Duration };

    /// The `Duration` of so many nanoseconds.
    pub fn duration(nanos: i128) -> Result<Self> {
        let billion = i128::from(BILLION);
        Self::of_seconds(
            Class::Duration,
            narrow(nanos.div_euclid(billion))?,
            nanos.rem_euclid(billion) as i64,
        )
    }

    pub(super) fn write_duration(self, out: &mut TextBuilder<'_>) {
        let (sign, total) =
            (if self.seconds < 0 { "-" } else { "" }, self.total_nanos().unsigned_abs());
        let (seconds, nanos) = (total / BILLION as u128, total % BILLION as u128);
        out.push_str("PT");
        for (count, letter) in [(seconds / 3600, 'H'), (seconds / 60 % 60, 'M')] {
            if count != 0 {
                write!(out, "{sign}{count}{letter}");
            }
        }
        if seconds % 60 != 0 || nanos != 0 || total == 0 {
            write!(out, "{sign}{}", seconds % 60);
            push_fraction(out, nanos as u32, 1);
            out.push_str("S");
        }
    }
}
