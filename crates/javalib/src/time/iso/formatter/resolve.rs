//! Makes a value of the fields that a text gave, all of which must agree with it.

use super::items::Field::{self, *};
use crate::Class;
use crate::time::civil::{Civil, days_since_sunday};
use crate::time::iso::{BILLION, Temporal, Unit, ZoneId};

#[derive(Clone, Copy, Default)]
pub struct Parsed<'a> {
    values: [i64; Field::ALL.len()],
    /// A bit for each field that was given and has not been used.
    given: u32,
    pub offset: Option<i64>,
    pub zone: Option<ZoneId<'a>>,
}

impl<'a> Parsed<'a> {
    /// `None` if the field already has another value.
    #[inline]
    pub fn set(&mut self, field: Field, value: i64) -> Option<()> {
        if self.get(field).is_some_and(|it| it != value) {
            return None;
        }
        self.values[field as usize] = value;
        self.given |= 1 << field as u32;
        Some(())
    }

    #[inline]
    pub fn resolve(&mut self, class: Class, is_strict: bool) -> Option<Temporal<'a>> {
        let date = self.date(class, is_strict)?;
        let (time, is_next_day) = self.time(is_strict && class != Class::Instant)?;
        if self.given != 0 {
            for part in date.into_iter().chain(time) {
                let agrees = |field: Field| {
                    field.of(part, part.civil()).zip(self.get(field)).is_none_or(|(a, b)| a == b)
                };
                Field::ALL.into_iter().all(agrees).then_some(())?;
            }
        }
        let value = match (date, time) {
            (Some(date), Some(time)) if is_next_day => date.at(time).plus(1, Unit::DAYS).ok()?,
            (Some(date), Some(time)) => date.at(time),
            _ => date.or(time)?,
        };
        let offset = self.offset.map(ZoneId::checked_offset).transpose().ok()?.map(ZoneId::Offset);
        let Some(zone) = offset.or(self.zone).filter(|_| value.wall.class == Class::LocalDateTime)
        else {
            return value.to(class).ok();
        };
        let value = value.placed_in(zone, Class::ZonedDateTime).ok()?;
        match (class, self.zone) {
            (Class::ZonedDateTime, Some(zone)) => value.seen_in(zone, class).ok(),
            (Class::OffsetDateTime, _) if offset.is_none() => None,
            _ => value.to(class).ok(),
        }
    }

    #[inline]
    fn get(&self, field: Field) -> Option<i64> {
        (self.given & (1 << field as u32) != 0).then(|| self.values[field as usize])
    }

    #[inline]
    fn take(&mut self, field: Field) -> Option<i64> {
        let value = self.get(field);
        self.given &= !(1 << field as u32);
        value
    }

    /// `None` if the fields are wrong, and `Some(None)` if they are too few.
    #[inline]
    fn date(&mut self, class: Class, is_strict: bool) -> Option<Option<Temporal<'a>>> {
        match (self.take(YearOfEra), self.take(Era)) {
            (Some(..=0), _) => return None,
            (Some(year), Some(0)) => self.set(Year, 1 - year)?,
            (Some(year), _) => self.set(Year, year)?,
            _ => {}
        }
        let on = |class, year, month, day| Temporal::date(class, Civil { year, month, day }).ok();
        Some(Some(match (self.take(Year), self.get(Month), self.get(DayOfMonth)) {
            (Some(year), Some(month), Some(day)) => {
                self.given &= !(1 << Month as u32 | 1 << DayOfMonth as u32);
                let last = Civil { year, month, day }.length_of_month();
                on(
                    Class::LocalDate,
                    year,
                    month,
                    if is_strict || day > 31 { day } else { day.min(last) },
                )?
            }
            (Some(year), ..) if self.get(DayOfYear).is_some() => {
                on(Class::LocalDate, year, 1, 1)?.with_day_of_year(self.take(DayOfYear)?).ok()?
            }
            (Some(year), Some(month), _) if class == Class::YearMonth => on(class, year, month, 1)?,
            (Some(year), ..) if class == Class::Year => on(class, year, 1, 1)?,
            _ => {
                let weekday = self.get(LocalDayOfWeek).or(self.get(DayOfWeek).map(|it| it % 7 + 1));
                let (Some(year), Some(week @ 1..=53), Some(weekday)) =
                    (self.get(WeekYear), self.get(WeekOfYear), weekday)
                else {
                    return Some(None);
                };
                let first = on(Class::LocalDate, year, 1, 1)?;
                first
                    .plus(
                        (week - 1) * 7 + weekday - 1 - days_since_sunday(first.days()),
                        Unit::DAYS,
                    )
                    .ok()?
            }
        }))
    }

    /// As [`Self::date`], and whether it was written as 24:00.
    #[inline]
    fn time(&mut self, is_strict: bool) -> Option<(Option<Temporal<'a>>, bool)> {
        if self.given >> AmPm as u32 == 0 {
            return Some((None, false));
        }
        if let Some(hour) = self.take(ClockHourOfDay) {
            self.set(HourOfDay, (hour <= 24).then_some(hour % 24)?)?;
        }
        if let Some(hour) = self.take(ClockHourOfAmPm) {
            self.set(HourOfAmPm, (hour <= 12).then_some(hour % 12)?)?;
        }
        if let (Some(hour), Some(half)) = (self.get(HourOfAmPm), self.get(AmPm)) {
            self.set(HourOfDay, (hour < 12).then_some(half * 12 + hour)?)?;
        }
        if let Some(nanos) =
            self.get(NanoOfDay).or(self.get(MilliOfDay).map(|it| it.saturating_mul(1_000_000)))
        {
            let seconds = nanos / BILLION;
            let clock = [seconds / 3600, seconds / 60 % 60, seconds % 60, nanos % BILLION];
            return Some((Some(Temporal::clock(clock).ok()?), false));
        }
        let clock = match [HourOfDay, Minute, Second, Nano].map(|it| self.take(it)) {
            [None, ..] | [_, None, Some(_), _] | [_, _, None, Some(_)] => {
                return Some((None, false));
            }
            clock => clock.map(|it| it.unwrap_or(0)),
        };
        let is_next_day = !is_strict && clock == [24, 0, 0, 0];
        Some((Some(Temporal::clock(if is_next_day { [0; 4] } else { clock }).ok()?), is_next_day))
    }
}
