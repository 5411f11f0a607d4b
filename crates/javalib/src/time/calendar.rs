//! The fields of a `GregorianCalendar`, with weeks as in the United States.

use super::civil::{Civil, days_since_sunday};
use super::{TimeZone, Zone};
use crate::{Class, Context, Exception, Object, Result, Value};

#[derive(Clone, Copy)]
pub struct Calendar<'a> {
    pub millis: i64,
    pub zone: &'a Zone,
    /// The `TimeZone` that holds the zone, unless that is the run's.
    holder: Option<&'a Object>,
}

/// In the order of Java's constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Era,
    Year,
    Month,
    WeekOfYear,
    WeekOfMonth,
    DayOfMonth,
    DayOfYear,
    DayOfWeek,
    DayOfWeekInMonth,
    AmPm,
    Hour,
    HourOfDay,
    Minute,
    Second,
    Millisecond,
    ZoneOffset,
    DstOffset,
}

impl Field {
    pub const ALL: [Self; 17] = {
        use Field::*;
        [
            Era,
            Year,
            Month,
            WeekOfYear,
            WeekOfMonth,
            DayOfMonth,
            DayOfYear,
            DayOfWeek,
            DayOfWeekInMonth,
            AmPm,
            Hour,
            HourOfDay,
            Minute,
            Second,
            Millisecond,
            ZoneOffset,
            DstOffset,
        ]
    };

    pub fn numbered(number: i32) -> Result<Self> {
        let unknown = || Exception::ArrayIndexOutOfBounds.with(format!("{number} is no field"));
        Self::ALL.get(number as usize).copied().ok_or_else(unknown)
    }

    /// Its value on a day in UTC, so many milliseconds after midnight.
    #[inline(always)]
    pub(crate) fn of(self, days: i64, time: i64) -> i64 {
        let civil = || Civil::legacy(days);
        let start_of_month = || Civil { day: 1, ..civil() }.legacy_days();
        match self {
            Field::Era => (civil().year > 0).into(),
            Field::Year => civil().year_of_era(),
            Field::Month => civil().month - 1,
            Field::WeekOfYear => week(start_of_year(week_year(days)), days),
            Field::WeekOfMonth => week(start_of_month(), days),
            Field::DayOfMonth => civil().day,
            Field::DayOfYear => days - start_of_year(civil().year) + 1,
            Field::DayOfWeek => days_since_sunday(days) + 1,
            Field::DayOfWeekInMonth => (days - start_of_month()) / 7 + 1,
            Field::AmPm => time / 43_200_000,
            Field::Hour => time / 3_600_000 % 12,
            Field::HourOfDay => time / 3_600_000,
            Field::Minute => time / 60_000 % 60,
            Field::Second => time / 1000 % 60,
            Field::Millisecond => time % 1000,
            Field::ZoneOffset | Field::DstOffset => 0,
        }
    }
}

impl<'a> Calendar<'a> {
    /// In the run's zone.
    #[inline]
    pub fn new(cx: &'a Context, millis: i64) -> Self {
        Self::at(cx.zone(), millis)
    }

    #[inline]
    pub(crate) fn at(zone: &'a Zone, millis: i64) -> Self {
        Self { millis, zone, holder: None }
    }

    /// In `zone`, if that is a `TimeZone`.
    #[inline]
    pub fn in_zone(self, zone: Value<'a>) -> Self {
        let Value::Object(holder) = zone else { return self };
        holder.downcast().map_or(self, |TimeZone(zone)| Self { zone, holder: Some(holder), ..self })
    }

    #[inline]
    pub fn of(cx: &'a Context, value: Value<'a>) -> Option<Self> {
        let Value::Instance(Class::GregorianCalendar, state) = value else { return None };
        Some(Self::new(cx, state.get(0)?.as_integer()?).in_zone(state.get(1)?))
    }

    pub(crate) fn millis_of(value: Value<'_>) -> Option<i64> {
        let Value::Instance(Class::GregorianCalendar, state) = value else { return None };
        state.get(0)?.as_integer()
    }

    #[inline]
    pub fn to_value(self, cx: &'a Context) -> Value<'a> {
        let state = [Value::Long(self.millis), self.holder.map_or(Value::Null, Value::Object)];
        Value::Instance(Class::GregorianCalendar, cx.items(&state))
    }

    #[inline(always)]
    pub fn get(self, field: Field) -> i32 {
        let (days, time) = self.zone.day_and_time(self.millis);
        (match field {
            Field::ZoneOffset => {
                self.zone.offset_at(self.millis) - self.zone.saving_at(self.millis)
            }
            Field::DstOffset => self.zone.saving_at(self.millis),
            _ => field.of(days, time),
        }) as i32
    }

    /// The year that the week belongs to.
    pub fn week_year(self) -> i32 {
        week_year(self.zone.day_and_time(self.millis).0) as i32
    }

    pub fn actual_minimum(self, field: Field) -> i32 {
        match field {
            Field::ZoneOffset => -13 * 3_600_000,
            Field::Era | Field::Month | Field::WeekOfMonth => 0,
            _ => ((field as u8) < Field::AmPm as u8).into(),
        }
    }

    pub fn actual_maximum(self, field: Field) -> i32 {
        let days = self.zone.day_and_time(self.millis).0;
        let civil = Civil::legacy(days);
        let first = Civil { day: 1, ..civil }.legacy_days();
        let last = Civil { month: civil.month + 1, day: 1, ..civil }.legacy_days() - 1;
        let (this_year, next_year) = (start_of_year(civil.year), start_of_year(civil.year + 1));
        (match field {
            Field::Era | Field::AmPm => 1,
            Field::Year => 292_278_994,
            Field::Month | Field::Hour => 11,
            Field::WeekOfYear => week(this_year, next_year) - 1,
            Field::WeekOfMonth => week(first, last),
            Field::DayOfMonth => Civil::legacy(last).day,
            Field::DayOfYear => next_year - this_year,
            Field::DayOfWeek => 7,
            Field::DayOfWeekInMonth => (last - first - (days - first) % 7) / 7 + 1,
            Field::HourOfDay => 23,
            Field::Minute | Field::Second => 59,
            Field::Millisecond => 999,
            Field::ZoneOffset => 14 * 3_600_000,
            Field::DstOffset => 2 * 3_600_000,
        }) as i32
    }
}

fn start_of_year(year: i64) -> i64 {
    Civil::new_year(year).legacy_days()
}

pub(super) fn week_year(days: i64) -> i64 {
    week_year_in(Civil::legacy, days)
}

/// A week belongs to the year of its Saturday.
pub(super) fn week_year_in(calendar: fn(i64) -> Civil, days: i64) -> i64 {
    calendar(days + 6 - days_since_sunday(days)).year
}

/// The number of a day's week, where that of `first` is 1.
pub(super) fn week(first: i64, days: i64) -> i64 {
    (days - first + days_since_sunday(first)).div_euclid(7) + 1
}
