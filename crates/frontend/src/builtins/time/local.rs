//! `LocalDate`, `LocalTime`, `LocalDateTime`, `YearMonth` and `Year`.

use rowsplit_javalib::time::civil::{Civil, is_leap_year, weekday};
use rowsplit_javalib::time::iso::{Formatter, Period, Temporal, Unit, ZoneId};
use rowsplit_javalib::{Class, Result, Text};

use super::shared::{clock_fields, common, date_fields, readable, sample, steps};
use super::types::{
    Amount, Constant, DayOfWeek, Instant, LocalDate, LocalDateTime, LocalTime, Month, Of,
    OffsetDateTime, Year, YearMonth, ZoneOffset, ZonedDateTime,
};
use crate::builtins::{CharSequence, builtins};

common!(DATE_COMMON: LocalDate, "DAYS", "Period.ofDays(1)");
readable!(DATE_READ: LocalDate, "dd/MM/yyyy", "10/03/2024");
date_fields!(DATE_FIELDS: LocalDate);
steps! {
    DATE_STEPS: LocalDate,
    plusDays minusDays DAYS "days",
    plusWeeks minusWeeks WEEKS "weeks",
    plusMonths minusMonths MONTHS "months",
    plusYears minusYears YEARS "years",
}

builtins! {
    pub static DATE: LocalDate in DateAndTime;

    /// A day, where January is 1. Throws if there is no such day.
    #[example = "java.time.LocalDate.of(2024, 2, 29).getDayOfYear() == 60"]
    Function of(year: i32, month: i32, day: i32) -> Result<LocalDate<'a>> { on([year, month, day]).map(Of) }

    /// A day of a named month.
    #[example = "java.time.LocalDate.of(2024, java.time.Month.MAY, 1).getMonthValue() == 5"]
    Function of(year: i32, month: Month, day: i32) -> Result<LocalDate<'a>> { on([year, month.0 as i32 + 1, day]).map(Of) }

    /// The day so many days after 1 January 1970.
    #[example = "java.time.LocalDate.ofEpochDay(365).getYear() == 1971"]
    Function ofEpochDay(days: i64) -> Result<LocalDate<'a>> { Temporal::of_epoch_day(days).map(Of) }

    /// A numbered day of a year.
    #[example = "java.time.LocalDate.ofYearDay(2024, 32).getMonthValue() == 2"]
    Function ofYearDay(year: i32, day: i32) -> Result<LocalDate<'a>> { on([year, 1, 1])?.with_day_of_year(day.into()).map(Of) }

    /// The day of an instant in a zone.
    #[example = "java.time.LocalDate.ofInstant(java.time.Instant.EPOCH, java.time.ZoneOffset.UTC).getYear() == 1970"]
    Function ofInstant(instant: Instant<'a>, zone: ZoneId<'a>) -> Result<LocalDate<'a>> {
        Of::from(instant.0.seen_in(zone, Class::ZonedDateTime)?)
    }

    /// The days since 1 January 1970.
    #[example = "java.time.LocalDate.of(1970, 1, 2).toEpochDay() == 1"]
    Method toEpochDay(date: LocalDate<'a>) -> i64 { date.0.days() }

    /// Whether its year has a 29 February.
    #[example = concat!(sample!(LocalDate), ".isLeapYear()")]
    Method isLeapYear(date: LocalDate<'a>) -> bool { is_leap_year(date.0.civil().year) }

    /// The number of days in its month.
    #[example = concat!(sample!(LocalDate), ".lengthOfMonth() == 31")]
    Method lengthOfMonth(date: LocalDate<'a>) -> i32 { date.0.civil().length_of_month() as i32 }

    /// The number of days in its year.
    #[example = concat!(sample!(LocalDate), ".lengthOfYear() == 366")]
    Method lengthOfYear(date: LocalDate<'a>) -> i32 { date.0.civil().length_of_year() as i32 }

    /// The years, months and days from here to `end`.
    #[example = concat!(sample!(LocalDate), ".until(java.time.LocalDate.of(2025, 3, 9)).getYears() == 0")]
    #[cost = Cost::Medium]
    Method until(date: LocalDate<'a>, end: LocalDate<'a>) -> Result<Period> { Period::between(date.0, end.0) }

    /// Its midnight.
    #[example = concat!(sample!(LocalDate), ".atStartOfDay().getHour() == 0")]
    Method atStartOfDay(date: LocalDate<'a>) -> LocalDateTime<'a> { Of(date.0.at(date.0)) }

    /// Its first moment in a zone.
    #[example = concat!(sample!(LocalDate), ".atStartOfDay(java.time.ZoneOffset.UTC).getHour() == 0")]
    #[cost = Cost::Medium]
    Method atStartOfDay(date: LocalDate<'a>, zone: ZoneId<'a>) -> Result<ZonedDateTime<'a>> {
        date.0.placed_in(zone, Class::ZonedDateTime).map(Of)
    }

    /// A time on this day.
    #[example = concat!(sample!(LocalDate), ".atTime(java.time.LocalTime.NOON).getHour() == 12")]
    Method atTime(date: LocalDate<'a>, time: LocalTime<'a>) -> LocalDateTime<'a> { Of(date.0.at(time.0)) }

    /// A minute of this day.
    #[example = concat!(sample!(LocalDate), ".atTime(9, 30).getMinute() == 30")]
    Method atTime(date: LocalDate<'a>, hour: i32, minute: i32) -> Result<LocalDateTime<'a>> {
        Ok(Of(date.0.at(at([hour, minute, 0, 0])?)))
    }

    /// A second of this day.
    #[example = concat!(sample!(LocalDate), ".atTime(23, 59, 59).getSecond() == 59")]
    Method atTime(date: LocalDate<'a>, hour: i32, minute: i32, second: i32) -> Result<LocalDateTime<'a>> {
        Ok(Of(date.0.at(at([hour, minute, second, 0])?)))
    }
}

common!(TIME_COMMON: LocalTime, "HOURS", "Duration.ofHours(1)");
readable!(TIME_READ: LocalTime, "h:mm:ss a", "12:30:45 PM");
clock_fields!(TIME_CLOCK: LocalTime);
steps! {
    TIME_STEPS: LocalTime,
    plusSeconds minusSeconds SECONDS "seconds",
    plusMinutes minusMinutes MINUTES "minutes",
    plusHours minusHours HOURS "hours",
}

builtins! {
    pub static TIME: LocalTime in DateAndTime;

    /// The start of the day.
    #[example = "java.time.LocalTime.MIDNIGHT.getHour() == 0"]
    Constant MIDNIGHT() -> Result<LocalTime<'a>> { at([0; 4]).map(Of) }

    /// The middle of the day.
    #[example = "java.time.LocalTime.NOON.getHour() == 12"]
    Constant NOON() -> Result<LocalTime<'a>> { at([12, 0, 0, 0]).map(Of) }

    /// The last nanosecond of the day.
    #[example = "java.time.LocalTime.MAX.getHour() == 23"]
    Constant MAX() -> Result<LocalTime<'a>> { at([23, 59, 59, 999_999_999]).map(Of) }

    /// A minute of the day.
    #[example = r#"java.time.LocalTime.of(9, 5).toString().equals("09:05")"#]
    Function of(hour: i32, minute: i32) -> Result<LocalTime<'a>> { at([hour, minute, 0, 0]).map(Of) }

    /// A second of the day.
    #[example = r#"java.time.LocalTime.of(9, 5, 1).toString().equals("09:05:01")"#]
    Function of(hour: i32, minute: i32, second: i32) -> Result<LocalTime<'a>> { at([hour, minute, second, 0]).map(Of) }

    /// The seconds since midnight.
    #[example = "java.time.LocalTime.of(1, 0).toSecondOfDay() == 3600"]
    Method toSecondOfDay(time: LocalTime<'a>) -> i32 { time.0.second_of_day() as i32 }
}

common!(BOTH_COMMON: LocalDateTime, "HOURS", "Duration.ofHours(1)");
readable!(BOTH_READ: LocalDateTime, "yyyy-MM-dd HH:mm:ss", "2024-03-10 12:30:45");
date_fields!(BOTH_FIELDS: LocalDateTime);
clock_fields!(BOTH_CLOCK: LocalDateTime);
steps! {
    BOTH_STEPS: LocalDateTime,
    plusNanos minusNanos NANOS "nanoseconds",
    plusSeconds minusSeconds SECONDS "seconds",
    plusMinutes minusMinutes MINUTES "minutes",
    plusHours minusHours HOURS "hours",
    plusDays minusDays DAYS "days",
    plusWeeks minusWeeks WEEKS "weeks",
    plusMonths minusMonths MONTHS "months",
    plusYears minusYears YEARS "years",
}

builtins! {
    pub static BOTH: LocalDateTime in DateAndTime;

    /// A minute of a day, where January is 1.
    #[example = "java.time.LocalDateTime.of(2024, 3, 10, 9, 30).getHour() == 9"]
    Function of(year: i32, month: i32, day: i32, hour: i32, minute: i32) -> Result<LocalDateTime<'a>> {
        local([year, month, day], [hour, minute, 0, 0]).map(Of)
    }

    /// A minute of a day of a named month.
    #[example = "java.time.LocalDateTime.of(2024, java.time.Month.MAY, 10, 9, 30).getMonthValue() == 5"]
    Function of(year: i32, month: Month, day: i32, hour: i32, minute: i32) -> Result<LocalDateTime<'a>> {
        local([year, month.0 as i32 + 1, day], [hour, minute, 0, 0]).map(Of)
    }

    /// A second of a day.
    #[example = "java.time.LocalDateTime.of(2024, 3, 10, 9, 30, 15).getSecond() == 15"]
    Function of(year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32) -> Result<LocalDateTime<'a>> {
        local([year, month, day], [hour, minute, second, 0]).map(Of)
    }

    /// A nanosecond of a day.
    #[example = "java.time.LocalDateTime.of(2024, 3, 10, 9, 30, 15, 7).getNano() == 7"]
    Function of(year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32, nanos: i32) -> Result<LocalDateTime<'a>> {
        local([year, month, day], [hour, minute, second, nanos]).map(Of)
    }

    /// A time on a day.
    #[example = concat!("java.time.LocalDateTime.of(", sample!(LocalDate), ", java.time.LocalTime.NOON).getHour() == 12")]
    Function of(date: LocalDate<'a>, time: LocalTime<'a>) -> LocalDateTime<'a> { Of(date.0.at(time.0)) }

    /// The wall time of an instant in a zone.
    #[example = "java.time.LocalDateTime.ofInstant(java.time.Instant.EPOCH, java.time.ZoneOffset.ofHours(7)).getHour() == 7"]
    Function ofInstant(instant: Instant<'a>, zone: ZoneId<'a>) -> Result<LocalDateTime<'a>> {
        Of::from(instant.0.seen_in(zone, Class::ZonedDateTime)?)
    }

    /// Its day.
    #[example = concat!(sample!(LocalDateTime), ".toLocalDate().equals(", sample!(LocalDate), ")")]
    Method toLocalDate(value: LocalDateTime<'a>) -> LocalDate<'a> { Of(value.0.day()) }

    /// Its time of day.
    #[example = concat!(sample!(LocalDateTime), ".toLocalTime().equals(", sample!(LocalTime), ")")]
    Method toLocalTime(value: LocalDateTime<'a>) -> LocalTime<'a> { Of(value.0.time_of_day()) }

    /// This wall time in a zone. A skipped time moves forward, and a repeated one is the earlier.
    #[example = concat!(sample!(LocalDateTime), ".atZone(java.time.ZoneOffset.UTC).getHour() == 12")]
    #[cost = Cost::Medium]
    Method atZone(value: LocalDateTime<'a>, zone: ZoneId<'a>) -> Result<ZonedDateTime<'a>> {
        value.0.placed_in(zone, Class::ZonedDateTime).map(Of)
    }

    /// This wall time at an offset.
    #[example = concat!(sample!(LocalDateTime), ".atOffset(java.time.ZoneOffset.UTC).equals(", sample!(OffsetDateTime), ")")]
    Method atOffset(value: LocalDateTime<'a>, offset: ZoneOffset<'a>) -> Result<OffsetDateTime<'a>> {
        value.0.placed_in(offset.zone(), Class::OffsetDateTime).map(Of)
    }

    /// The instant of this wall time at an offset.
    #[example = concat!(sample!(LocalDateTime), ".toInstant(java.time.ZoneOffset.UTC).equals(", sample!(Instant), ")")]
    Method toInstant(value: LocalDateTime<'a>, offset: ZoneOffset<'a>) -> Result<Instant<'a>> {
        Of::from(value.0.placed_in(offset.zone(), Class::OffsetDateTime)?)
    }

    /// The seconds since the start of 1970 in UTC, for this wall time at an offset.
    #[example = concat!(sample!(LocalDateTime), ".toEpochSecond(java.time.ZoneOffset.UTC) == 1710073845")]
    Method toEpochSecond(value: LocalDateTime<'a>, offset: ZoneOffset<'a>) -> i64 { value.0.wall.seconds - offset.0.wall.seconds }
}

common!(MONTH_COMMON: YearMonth, "MONTHS", "Period.ofMonths(1)");
readable!(MONTH_READ: YearMonth, "MM/yy", "03/24");
steps! {
    MONTH_STEPS: YearMonth,
    plusMonths minusMonths MONTHS "months",
    plusYears minusYears YEARS "years",
}

builtins! {
    pub static MONTH: YearMonth in DateAndTime;

    /// A month of a year, where January is 1.
    #[example = r#"java.time.YearMonth.of(2024, 3).toString().equals("2024-03")"#]
    Function of(year: i32, month: i32) -> Result<YearMonth<'a>> { Of::from(on([year, month, 1])?) }

    /// The year.
    #[example = concat!(sample!(YearMonth), ".getYear() == 2024")]
    Method getYear(month: YearMonth<'a>) -> i32 { month.0.civil().year as i32 }

    /// The month, where January is 1.
    #[example = concat!(sample!(YearMonth), ".getMonthValue() == 3")]
    Method getMonthValue(month: YearMonth<'a>) -> i32 { month.0.civil().month as i32 }

    /// The number of its days.
    #[example = concat!(sample!(YearMonth), ".lengthOfMonth() == 31")]
    Method lengthOfMonth(month: YearMonth<'a>) -> i32 { month.0.civil().length_of_month() as i32 }

    /// One of its days.
    #[example = concat!(sample!(YearMonth), ".atDay(10).equals(", sample!(LocalDate), ")")]
    Method atDay(month: YearMonth<'a>, day: i32) -> Result<LocalDate<'a>> {
        Temporal::date(Class::LocalDate, Civil { day: day.into(), ..month.0.civil() }).map(Of)
    }

    /// Its last day.
    #[example = concat!(sample!(YearMonth), ".atEndOfMonth().getDayOfMonth() == 31")]
    Method atEndOfMonth(month: YearMonth<'a>) -> Result<LocalDate<'a>> {
        Temporal::of_epoch_day(month.0.days() + month.0.civil().length_of_month() - 1).map(Of)
    }
}

builtins! {
    pub static YEAR: Year in DateAndTime;

    /// The present year, in the run's zone.
    #[example = "java.time.Year.now().getValue() == java.time.LocalDate.now().getYear()"]
    #[varies = Varies::ByCall]
    Function now[cx]() -> Result<Year<'a>> { Of::now(cx, ZoneId::region(cx, cx.zone())) }

    /// A year.
    #[example = "java.time.Year.of(2024).getValue() == 2024"]
    Function of(year: i32) -> Result<Year<'a>> { Of::from(on([year, 1, 1])?) }

    /// Whether a year has a 29 February.
    #[example = "!java.time.Year.isLeap(1900)"]
    Function isLeap(year: i64) -> bool { is_leap_year(year) }

    /// Whether it has a 29 February.
    #[example = "java.time.Year.of(2024).isLeap()"]
    Method isLeap(year: Year<'a>) -> bool { is_leap_year(year.0.civil().year) }

    /// Its number.
    #[example = "java.time.Year.of(2024).getValue() == 2024"]
    Method getValue(year: Year<'a>) -> i32 { year.0.civil().year as i32 }
}

#[inline]
fn on<'a>(fields: [i32; 3]) -> Result<Temporal<'a>> {
    let [year, month, day] = fields.map(i64::from);
    Temporal::date(Class::LocalDate, Civil { year, month, day })
}

#[inline]
fn at<'a>(fields: [i32; 4]) -> Result<Temporal<'a>> {
    Temporal::clock(fields.map(i64::from))
}

pub fn local<'a>(day: [i32; 3], time: [i32; 4]) -> Result<Temporal<'a>> {
    Ok(on(day)?.at(at(time)?))
}
