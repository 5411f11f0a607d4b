//! One type for the dates and times of every class, so that each operation is written once.

use std::cmp::Ordering;

use super::{BILLION, DAY_SECONDS, Time, ZoneId, within};
use crate::number::hash_long;
use crate::time::civil::Civil;
use crate::{Class, Context, Exception, Result, Text, Throw, Value, object};

const LAST_YEAR: i64 = 999_999_999;
const FIRST_DAY: i64 = -365_243_219_162;
const LAST_DAY: i64 = 365_241_780_471;

#[derive(Clone, Copy)]
pub struct Temporal<'a> {
    pub wall: Time,
    /// Of a `ZonedDateTime` or an `OffsetDateTime`.
    pub place: Option<Place<'a>>,
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// In seconds.
    pub offset: i64,
    pub zone: ZoneId<'a>,
}

impl From<Time> for Temporal<'_> {
    #[inline]
    fn from(wall: Time) -> Self {
        Self { wall, place: None }
    }
}

impl<'a> Temporal<'a> {
    #[inline]
    pub fn of(value: Value<'a>) -> Option<Self> {
        match value {
            Value::Time(wall) => Some(wall.into()),
            Value::Instance(Class::ZonedDateTime | Class::OffsetDateTime, state) => {
                let Value::Time(wall) = state.get(0)? else { return None };
                let (offset, zone) = (state.get(1)?.as_integer()?, ZoneId::of(state.get(2)?)?);
                Some(Self { wall, place: Some(Place { offset, zone }) })
            }
            _ => None,
        }
    }

    #[inline]
    pub fn to_value(self, cx: &'a Context) -> Value<'a> {
        let wall = Value::Time(self.wall);
        let Some(Place { offset, zone }) = self.place else { return wall };
        Value::Instance(self.wall.class, cx.items(&[wall, Value::Long(offset), zone.to_value()]))
    }

    pub fn now(cx: &Context) -> Self {
        Time::of_millis(Class::Instant, cx.now).into()
    }

    /// The midnight of a day, which must exist.
    #[inline]
    pub fn date(class: Class, civil: Civil) -> Result<Self> {
        within("Year", civil.year, -LAST_YEAR, LAST_YEAR)?;
        within("MonthOfYear", civil.month, 1, 12)?;
        within("DayOfMonth", civil.day, 1, civil.length_of_month())?;
        Ok(Time { seconds: civil.iso_days() * DAY_SECONDS, nanos: 0, class }.into())
    }

    pub fn of_epoch_day(days: i64) -> Result<Self> {
        let seconds = within("EpochDay", days, FIRST_DAY, LAST_DAY)? * DAY_SECONDS;
        Ok(Time { seconds, nanos: 0, class: Class::LocalDate }.into())
    }

    /// A `LocalTime`, from the hour down to the nanosecond.
    #[inline]
    pub fn clock([hour, minute, second, nano]: [i64; 4]) -> Result<Self> {
        let minutes =
            within("HourOfDay", hour, 0, 23)? * 60 + within("MinuteOfHour", minute, 0, 59)?;
        let seconds = minutes * 60 + within("SecondOfMinute", second, 0, 59)?;
        let nanos = within("NanoOfSecond", nano, 0, BILLION - 1)? as u32;
        Ok(Time { seconds, nanos, class: Class::LocalTime }.into())
    }

    /// Throws if it is past the years that its class has.
    #[inline]
    pub fn checked(self) -> Result<Self> {
        let beyond = if self.wall.class == Class::Instant { 366 } else { 0 };
        within("EpochDay", self.days(), FIRST_DAY - beyond, LAST_DAY + beyond).map(|_| self)
    }

    #[inline]
    pub fn has_date(self) -> bool {
        self.place.is_some() || matches!(self.wall.class, Class::LocalDate | Class::LocalDateTime)
    }

    #[inline]
    pub fn has_time(self) -> bool {
        self.place.is_some() || matches!(self.wall.class, Class::LocalTime | Class::LocalDateTime)
    }

    #[inline]
    pub fn days(self) -> i64 {
        self.wall.seconds.div_euclid(DAY_SECONDS)
    }

    #[inline]
    pub fn civil(self) -> Civil {
        Civil::iso(self.days())
    }

    #[inline]
    pub fn day_of_year(self) -> i64 {
        self.days() - Civil::new_year(self.civil().year).iso_days() + 1
    }

    #[inline]
    pub fn second_of_day(self) -> i64 {
        self.wall.seconds.rem_euclid(DAY_SECONDS)
    }

    /// From the hour down to the nanosecond.
    #[inline]
    pub fn clock_fields(self) -> [i64; 4] {
        let seconds = self.second_of_day();
        [seconds / 3600, seconds / 60 % 60, seconds % 60, self.wall.nanos.into()]
    }

    /// For a local value, the instant that it would be in UTC.
    #[inline]
    pub fn instant(self) -> Time {
        let seconds = self.wall.seconds - self.place.map_or(0, |it| it.offset);
        Time { seconds, nanos: self.wall.nanos, class: Class::Instant }
    }

    /// The same instant, as a value of a class with an offset.
    #[inline]
    pub fn seen_in(self, zone: ZoneId<'a>, class: Class) -> Result<Self> {
        let instant = self.instant();
        let offset = zone.offset_at(instant.seconds);
        let wall = Time { seconds: instant.seconds + offset, class, ..instant };
        Self { wall, place: Some(Place { offset, zone }) }.checked()
    }

    /// The same wall time, as a value of a class with an offset.
    #[inline]
    pub fn placed_in(self, zone: ZoneId<'a>, class: Class) -> Result<Self> {
        let seconds = zone.to_instant(self.wall.seconds, self.place.map(|it| it.offset));
        Self::from(Time { seconds, ..self.wall }).seen_in(zone, class)
    }

    /// With another wall time, in the same class and zone.
    #[inline]
    pub fn with_wall(self, seconds: i64, nanos: u32) -> Result<Self> {
        let moved = Self { wall: Time { seconds, nanos, ..self.wall }, ..self }.checked()?;
        self.place.map_or(Ok(moved), |place| moved.placed_in(place.zone, self.wall.class))
    }

    #[inline]
    pub fn with_date(self, civil: Civil) -> Result<Self> {
        let midnight = Self::date(Class::LocalDate, civil)?.wall.seconds;
        self.with_wall(midnight + self.second_of_day(), self.wall.nanos)
    }

    /// In another month, on its last day if it has no such day.
    #[inline]
    pub fn with_month(self, year: i64, month: i64) -> Result<Self> {
        let civil = Civil { year, month, ..self.civil() };
        self.with_date(Civil { day: civil.day.min(civil.length_of_month()), ..civil })
    }

    pub fn with_day_of_year(self, day: i64) -> Result<Self> {
        let first = Civil::new_year(self.civil().year);
        let day = within("DayOfYear", day, 1, first.length_of_year())?;
        self.with_date(Civil::iso(first.iso_days() + day - 1))
    }

    /// With one of the [`Self::clock_fields`] changed.
    pub fn with_clock_field(self, index: usize, value: i64) -> Result<Self> {
        let mut fields = self.clock_fields();
        fields[index] = value;
        let time = Self::clock(fields)?.wall;
        self.with_wall(self.days() * DAY_SECONDS + time.seconds, time.nanos)
    }

    /// The `LocalDateTime` of this day at a time.
    #[inline]
    pub fn at(self, time: Self) -> Self {
        let seconds = self.days() * DAY_SECONDS + time.second_of_day();
        Time { seconds, nanos: time.wall.nanos, class: Class::LocalDateTime }.into()
    }

    /// `from`: the part of it that another class holds.
    #[inline]
    pub fn to(self, class: Class) -> Result<Self> {
        let has_month = self.has_date() || self.wall.class == Class::YearMonth;
        match (class, self.place) {
            _ if class == self.wall.class => Ok(self),
            (Class::LocalDate, _) if self.has_date() => Ok(self.day()),
            (Class::LocalTime, _) if self.has_time() => Ok(self.time_of_day()),
            (Class::LocalDateTime, Some(_)) => Ok(self.local()),
            (Class::YearMonth, _) if has_month => {
                Self::date(class, Civil { day: 1, ..self.civil() })
            }
            (Class::Year, _) if has_month => Self::date(class, Civil::new_year(self.civil().year)),
            (Class::Instant, Some(_)) => Ok(self.instant().into()),
            (Class::ZonedDateTime, Some(place)) => self.seen_in(place.zone, class),
            (Class::OffsetDateTime, Some(place)) => {
                self.seen_in(ZoneId::Offset(place.offset), class)
            }
            _ => Err(self.lacks(class.simple_name())),
        }
    }

    #[cold]
    pub(super) fn lacks(self, what: &str) -> Throw {
        Exception::DateTime.with(format!("{} has no {what}", self.wall.class.simple_name()))
    }

    /// The order in time.
    #[inline]
    pub fn order(self, other: Self) -> Ordering {
        let key = |it: Self| (it.instant().seconds, it.wall.nanos);
        key(self).cmp(&key(other))
    }

    /// For two values of one class. Java gives the difference of the first fields that differ.
    pub fn compare_to(self, other: Self) -> i32 {
        let first = |differences: &[i64]| {
            differences.iter().find(|it| **it != 0).map_or(0, |it| *it as i32)
        };
        let seconds = self.instant().seconds.cmp(&other.instant().seconds) as i64;
        let nanos = i64::from(self.wall.nanos) - i64::from(other.wall.nanos);
        match (self.wall.class, self.place.zip(other.place)) {
            (Class::ZoneOffset, _) => (other.wall.seconds - self.wall.seconds) as i32,
            (Class::Instant | Class::Duration, _) => first(&[seconds, nanos]),
            (_, Some((left, right))) => {
                let local = self.local().compare_to(other.local()).into();
                let is_local =
                    self.wall.class == Class::OffsetDateTime && left.offset == right.offset;
                let zones = match (left.zone, right.zone) {
                    (ZoneId::Region(left, _), ZoneId::Region(right, _)) => {
                        Text::from(left.id()).compare_to(right.id().into()).into()
                    }
                    (ZoneId::Offset(_), ZoneId::Offset(_)) => 0,
                    (ZoneId::Offset(offset), _) => {
                        if offset == 0 {
                            1
                        } else {
                            -1
                        }
                    }
                    (_, ZoneId::Offset(offset)) => {
                        if offset == 0 {
                            -1
                        } else {
                            1
                        }
                    }
                };
                if is_local { local as i32 } else { first(&[seconds, nanos, local, zones]) }
            }
            _ => {
                let (left, right) = (self.civil(), other.civil());
                first(&[
                    left.year - right.year,
                    left.month - right.month,
                    left.day - right.day,
                    seconds,
                    nanos.signum(),
                ])
            }
        }
    }

    pub fn hash_code(self) -> i32 {
        let Time { seconds, nanos, class } = self.wall;
        match class {
            Class::ZoneOffset => return seconds as i32,
            Class::Instant | Class::Duration => {
                return hash_long(seconds).wrapping_add((nanos as i32).wrapping_mul(51));
            }
            _ => {}
        }
        let civil = self.civil();
        let [year, month, day] = [civil.year, civil.month, civil.day].map(|it| it as i32);
        let date = (year & !0x7FF) ^ (year << 11).wrapping_add((month << 6) + day);
        let time = hash_long(self.second_of_day() * BILLION + i64::from(nanos));
        match (class, self.place) {
            (Class::Year, _) => year,
            (Class::YearMonth, _) => year ^ (month << 27),
            (Class::LocalTime, _) => time,
            (Class::ZonedDateTime, Some(Place { offset, zone })) => {
                date ^ time ^ offset as i32 ^ object::hash_code(zone.to_value()).rotate_left(3)
            }
            (_, place) => date ^ time ^ place.map_or(0, |it| it.offset as i32),
        }
    }

    #[inline]
    pub fn day(self) -> Self {
        Time { seconds: self.days() * DAY_SECONDS, nanos: 0, class: Class::LocalDate }.into()
    }

    #[inline]
    pub fn time_of_day(self) -> Self {
        Time { seconds: self.second_of_day(), class: Class::LocalTime, ..self.wall }.into()
    }

    #[inline]
    pub fn local(self) -> Self {
        Time { class: Class::LocalDateTime, ..self.wall }.into()
    }
}
