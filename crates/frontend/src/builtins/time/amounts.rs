//! `Duration` and `Period`.

use rowsplit_javalib::Result;
use rowsplit_javalib::time::iso::{Period, Temporal, Time, Unit, narrow};

use super::types::{Duration, LocalDate, Of};
use crate::builtins::builtins;

macro_rules! units {
    ($($of:ident $to:ident $unit:ident $words:literal;)*) => {
        builtins! {
            pub static DURATION_UNITS: Duration in DateAndTime;
            $(
                #[doc = concat!("A duration of so many ", $words, ".")]
                #[example = concat!("java.time.Duration.", stringify!($of), "(-1).isNegative()")]
                Function $of(count: i64) -> Result<Duration<'a>> { none().plus(count, Unit::$unit).map(Of) }

                #[doc = concat!("Its whole ", $words, ".")]
                #[example = concat!("java.time.Duration.", stringify!($of), "(5).", stringify!($to), "() == 5")]
                Method $to(duration: Duration<'a>) -> Result<i64> { duration.0.wall.count(Unit::$unit) }
            )*
        }
    };
}

units! {
    ofDays toDays DAYS "days of 24 hours";
    ofHours toHours HOURS "hours";
    ofMinutes toMinutes MINUTES "minutes";
    ofSeconds toSeconds SECONDS "seconds";
    ofMillis toMillis MILLIS "milliseconds";
    ofNanos toNanos NANOS "nanoseconds";
}

builtins! {
    pub static DURATION: Duration in DateAndTime;

    /// No time.
    #[example = "java.time.Duration.ZERO.isZero()"]
    Constant ZERO() -> Duration<'a> { Of(none()) }

    /// The time from `start` to `end`, which both have a time of day.
    #[example = "java.time.Duration.between(java.time.LocalTime.MIDNIGHT, java.time.LocalTime.NOON).toHours() == 12"]
    #[cost = Cost::Medium]
    Function between(start: Temporal<'a>, end: Temporal<'a>) -> Result<Duration<'a>> { Ok(Of(start.duration_until(end)?.into())) }

    /// Its seconds, rounded down.
    #[example = "java.time.Duration.ofMinutes(2).getSeconds() == 120"]
    Method getSeconds(duration: Duration<'a>) -> i64 { duration.0.wall.seconds }

    /// Whether it is below zero.
    #[example = "java.time.Duration.ofMillis(-1).isNegative()"]
    Method isNegative(duration: Duration<'a>) -> bool { duration.0.wall.seconds < 0 }

    /// Whether it is no time.
    #[example = "java.time.Duration.ofDays(0).isZero()"]
    Method isZero(duration: Duration<'a>) -> bool { duration.0.wall == Time::NO_DURATION }

    /// Without its sign.
    #[example = "java.time.Duration.ofHours(-2).abs().toHours() == 2"]
    Method abs(duration: Duration<'a>) -> Result<Duration<'a>> { Ok(Of(Time::duration(duration.0.wall.total_nanos().abs())?.into())) }

    /// Negative, zero or positive as it is shorter than, as long as or longer than another.
    #[example = "java.time.Duration.ofHours(1).compareTo(java.time.Duration.ofMinutes(59)) > 0"]
    Method compareTo(duration: Duration<'a>, other: Duration<'a>) -> i32 { duration.0.compare_to(other.0) }
}

builtins! {
    pub static PERIOD: Period in DateAndTime;

    /// The years, months and days from `start` to `end`.
    #[example = "java.time.Period.between(java.time.LocalDate.of(2000, 3, 11), java.time.LocalDate.of(2018, 3, 10)).getYears() == 17"]
    #[cost = Cost::Medium]
    Function between(start: LocalDate<'a>, end: LocalDate<'a>) -> Result<Period> { Period::between(start.0, end.0) }

    /// So many years, months and days.
    #[example = r#"java.time.Period.of(1, 2, 3).toString().equals("P1Y2M3D")"#]
    Function of(years: i32, months: i32, days: i32) -> Period { Period { years, months, days } }

    /// So many years.
    #[example = "java.time.Period.ofYears(2).toTotalMonths() == 24"]
    Function ofYears(years: i32) -> Period { Period { years, ..Period::ZERO } }

    /// So many months.
    #[example = "java.time.Period.ofMonths(14).getMonths() == 14"]
    Function ofMonths(months: i32) -> Period { Period { months, ..Period::ZERO } }

    /// Seven times so many days.
    #[example = "java.time.Period.ofWeeks(2).getDays() == 14"]
    Function ofWeeks(weeks: i32) -> Result<Period> { Ok(Period { days: narrow(i128::from(weeks) * 7)?, ..Period::ZERO }) }

    /// So many days.
    #[example = "java.time.Period.ofDays(40).getDays() == 40"]
    Function ofDays(days: i32) -> Period { Period { days, ..Period::ZERO } }

    /// Its years.
    #[example = "java.time.Period.of(1, 2, 3).getYears() == 1"]
    Method getYears(period: Period) -> i32 { period.years }

    /// Its months beside the years.
    #[example = "java.time.Period.of(1, 2, 3).getMonths() == 2"]
    Method getMonths(period: Period) -> i32 { period.months }

    /// Its days beside the years and months.
    #[example = "java.time.Period.of(1, 2, 3).getDays() == 3"]
    Method getDays(period: Period) -> i32 { period.days }

    /// Its years and months, as months.
    #[example = "java.time.Period.of(1, 2, 3).toTotalMonths() == 14"]
    Method toTotalMonths(period: Period) -> i64 { period.total_months() }

    /// Whether any part is below zero.
    #[example = "java.time.Period.of(1, 0, -1).isNegative()"]
    Method isNegative(period: Period) -> bool { period.years.min(period.months).min(period.days) < 0 }

    /// Whether every part is zero.
    #[example = "java.time.Period.ofDays(0).isZero()"]
    Method isZero(period: Period) -> bool { period == Period::ZERO }
}

fn none<'a>() -> Temporal<'a> {
    Time::NO_DURATION.into()
}
