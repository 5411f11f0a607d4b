//! Makes a date of the fields that a text gave. Where they disagree the last wins, as in `Calendar`.

use super::Strictness;
use crate::time::Field::{self, *};
use crate::time::civil::{CUTOVER, Civil, days_since_sunday};
use crate::time::{DAY_MILLIS, Date, Zone};

const COUNT: usize = Field::ALL.len();

#[derive(Default)]
pub struct Fields {
    values: [i32; COUNT],
    /// When each was set, or 0.
    stamps: [u32; COUNT],
    last_stamp: u32,
    pub is_week_year: bool,
}

impl Fields {
    #[inline]
    pub fn set(&mut self, field: Field, value: i64) {
        self.last_stamp += 1;
        self.stamps[field as usize] = self.last_stamp;
        self.values[field as usize] = value as i32;
    }

    /// Adds a hundred years to a date in the first year that falls before its day and time.
    pub fn move_into_century(&mut self, zone: &Zone, (day, time): (Civil, i64)) {
        let is_early = |date: Date| date.millis < Date::at(zone, day, time).millis;
        if self.get(Year, 0) == day.year
            && self.to_date(zone, Strictness::Lenient).is_some_and(is_early)
        {
            self.values[Year as usize] += 100;
        }
    }

    #[inline]
    pub fn to_date(&self, zone: &Zone, strictness: Strictness) -> Option<Date> {
        let wall = self.days().wrapping_mul(DAY_MILLIS).wrapping_add(self.time());
        let has_offset = self.stamp(ZoneOffset) > 0;
        let millis = if has_offset {
            wall.wrapping_sub(self.get(ZoneOffset, 0))
        } else {
            zone.to_instant(wall)
        };
        if strictness != Strictness::Lenient {
            let (days, time) = match has_offset {
                true => (wall.div_euclid(DAY_MILLIS), wall.rem_euclid(DAY_MILLIS)),
                false => zone.day_and_time(millis),
            };
            let mut given = Field::ALL.into_iter().filter(|it| self.stamp(*it) > 0);
            let is_real = |field| match field {
                ZoneOffset => true,
                // Such a year ignores the month and the day, but they must at least be possible.
                Year if self.is_week_year => true,
                Month | DayOfMonth if self.is_week_year => self.day().exists(),
                _ => field.of(days, time) == self.get(field, 0),
            };
            if !given.all(is_real) {
                return None;
            }
        }
        Some(Date::new(millis))
    }

    #[inline]
    fn stamp(&self, field: Field) -> u32 {
        self.stamps[field as usize]
    }

    #[inline]
    fn get(&self, field: Field, default: i64) -> i64 {
        if self.stamp(field) > 0 { self.values[field as usize].into() } else { default }
    }

    /// When the later of two fields was set, if both were.
    #[inline]
    fn both(&self, one: Field, other: Field) -> u32 {
        let (one, other) = (self.stamp(one), self.stamp(other));
        if one.min(other) == 0 { 0 } else { one.max(other) }
    }

    #[inline]
    fn time(&self) -> i64 {
        let hour_of_day = self.stamp(HourOfDay);
        let hour = match hour_of_day > self.both(Hour, AmPm) {
            true => self.get(HourOfDay, 0),
            false => self.get(Hour, 0) + 12 * self.get(AmPm, 0),
        };
        ((hour * 60 + self.get(Minute, 0)) * 60 + self.get(Second, 0)) * 1000
            + self.get(Millisecond, 0)
    }

    #[inline]
    fn day(&self) -> Civil {
        let year = self.get(Year, 1970);
        let year = if self.get(Era, 1) == 0 { 1 - year } else { year };
        Civil { year, month: self.get(Month, 0) + 1, day: self.get(DayOfMonth, 1) }
    }

    #[inline]
    fn days(&self) -> i64 {
        match self.days_in(Civil::iso_days) {
            days @ CUTOVER.. => days,
            _ => self.days_in(Civil::julian_days),
        }
    }

    #[inline]
    fn days_in(&self, calendar: impl Fn(Civil) -> i64) -> i64 {
        let civil = self.day();
        let (month, year) = (Civil { day: 1, ..civil }, Civil::new_year(civil.year));
        let weekday = self.get(DayOfWeek, 1) - 1;
        let in_week = |first: Civil, week: i64| {
            let first = calendar(first);
            first - days_since_sunday(first) + (week - 1) * 7 + weekday.rem_euclid(7)
        };
        match self.deciding_field() {
            DayOfMonth => calendar(civil),
            DayOfYear => calendar(Civil { day: self.get(DayOfYear, 1), ..year }),
            WeekOfYear => in_week(year, self.get(WeekOfYear, 1)),
            WeekOfMonth => in_week(month, self.get(WeekOfMonth, 1)),
            _ => {
                let last = match self.get(DayOfWeekInMonth, 1) {
                    nth @ 0.. => calendar(month) + 7 * nth - 1,
                    nth => calendar(month) + month.length_of_month() + 7 * nth + 6,
                };
                last - (days_since_sunday(last) - weekday).rem_euclid(7)
            }
        }
    }

    #[inline]
    fn deciding_field(&self) -> Field {
        const WEEKS: [Field; 3] = [WeekOfYear, DayOfWeekInMonth, WeekOfMonth];
        if self.is_week_year {
            return WeekOfYear;
        }
        let day =
            if self.stamp(DayOfYear) > self.stamp(DayOfMonth) { DayOfYear } else { DayOfMonth };
        let week = WEEKS.into_iter().max_by_key(|it| self.stamp(*it)).unwrap_or(WeekOfYear);
        match (self.stamp(day), self.stamp(week), self.stamp(DayOfWeek)) {
            (0, 0, 1..) => DayOfWeekInMonth,
            (0, 1.., _) => week,
            (stamp, ..) if self.both(week, DayOfWeek) > stamp => week,
            _ => day,
        }
    }
}
