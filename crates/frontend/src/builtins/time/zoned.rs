//! `Instant`, `ZonedDateTime` and `OffsetDateTime`.

use rowsplit_javalib::time::civil::{Civil, weekday};
use rowsplit_javalib::time::iso::{Formatter, Temporal, Time, Unit, ZoneId};
use rowsplit_javalib::{Class, Result, Text};

use super::local::local;
use super::shared::{clock_fields, common, date_fields, readable, sample, steps};
use super::types::{
    Amount, Constant, DayOfWeek, Instant, LocalDate, LocalDateTime, LocalTime, Month, Of,
    OffsetDateTime, ZoneOffset, ZonedDateTime,
};
use super::zones::offset;
use crate::builtins::{CharSequence, builtins};

macro_rules! parts {
    ($group:ident: $class:ident) => {
        builtins! {
            pub static $group: $class in DateAndTime;

            /// Its day.
            #[example = concat!(sample!($class), ".toLocalDate().equals(", sample!(LocalDate), ")")]
            Method toLocalDate(value: $class<'a>) -> LocalDate<'a> { Of(value.0.day()) }

            /// Its time of day.
            #[example = concat!(sample!($class), ".toLocalTime().equals(", sample!(LocalTime), ")")]
            Method toLocalTime(value: $class<'a>) -> LocalTime<'a> { Of(value.0.time_of_day()) }

            /// Its wall time.
            #[example = concat!(sample!($class), ".toLocalDateTime().equals(", sample!(LocalDateTime), ")")]
            Method toLocalDateTime(value: $class<'a>) -> LocalDateTime<'a> { Of(value.0.local()) }

            /// Its instant.
            #[example = concat!(sample!($class), ".toInstant().equals(", sample!(Instant), ")")]
            Method toInstant(value: $class<'a>) -> Instant<'a> { Of(value.0.instant().into()) }

            /// The seconds since the start of 1970 in UTC.
            #[example = concat!(sample!($class), ".toEpochSecond() == 1710073845")]
            Method toEpochSecond(value: $class<'a>) -> i64 { value.0.instant().seconds }

            /// How far it is ahead of UTC.
            #[example = concat!(sample!($class), ".getOffset().equals(java.time.ZoneOffset.UTC)")]
            Method getOffset(value: $class<'a>) -> Result<ZoneOffset<'a>> { offset(value.0.place.map_or(0, |it| it.offset)) }
        }
    };
}

common!(INSTANT_COMMON: Instant, "DAYS", "Duration.ofDays(1)");
steps! {
    INSTANT_STEPS: Instant,
    plusMillis minusMillis MILLIS "milliseconds",
    plusSeconds minusSeconds SECONDS "seconds",
}

builtins! {
    pub static INSTANT: Instant in DateAndTime;

    /// The start of 1970 in UTC.
    #[example = "java.time.Instant.EPOCH.toEpochMilli() == 0"]
    Constant EPOCH() -> Instant<'a> { Of(Time::of_millis(Class::Instant, 0).into()) }

    /// The present.
    #[example = "java.time.Instant.now().toEpochMilli() == System.currentTimeMillis()"]
    #[varies = Varies::ByCall]
    Function now[cx]() -> Instant<'a> { Of(Temporal::now(cx)) }

    /// The instant so many milliseconds after the start of 1970 in UTC.
    #[example = "java.time.Instant.ofEpochMilli(1500).getEpochSecond() == 1"]
    #[intrinsic = Intrinsic::Rising]
    Function ofEpochMilli(millis: i64) -> Instant<'a> { Of(Time::of_millis(Class::Instant, millis).into()) }

    /// The instant so many seconds after the start of 1970 in UTC.
    #[example = "java.time.Instant.ofEpochSecond(2).toEpochMilli() == 2000"]
    Function ofEpochSecond(seconds: i64) -> Result<Instant<'a>> {
        Temporal::from(Time::of_seconds(Class::Instant, seconds, 0)?).checked().map(Of)
    }

    /// The milliseconds since the start of 1970 in UTC.
    #[example = concat!(sample!(Instant), ".toEpochMilli() == 1710073845000L")]
    Method toEpochMilli(instant: Instant<'a>) -> Result<i64> { instant.0.wall.total_millis() }

    /// The seconds since the start of 1970 in UTC.
    #[example = concat!(sample!(Instant), ".getEpochSecond() == 1710073845")]
    #[intrinsic = Intrinsic::Rising]
    Method getEpochSecond(instant: Instant<'a>) -> i64 { instant.0.wall.seconds }

    /// The nanosecond of the second.
    #[example = "java.time.Instant.ofEpochMilli(1).getNano() == 1000000"]
    Method getNano(instant: Instant<'a>) -> i32 { instant.0.wall.nanos as i32 }

    /// Without what is finer than a unit, which is at most a day.
    #[example = concat!(sample!(Instant), ".truncatedTo(java.time.temporal.ChronoUnit.DAYS).getEpochSecond() % 86400 == 0")]
    Method truncatedTo(instant: Instant<'a>, unit: Unit) -> Result<Instant<'a>> { instant.0.truncated_to(unit).map(Of) }

    /// As seen in a zone.
    #[example = concat!(sample!(Instant), r#".atZone(java.time.ZoneId.of("Asia/Jakarta")).getHour() == 19"#)]
    #[cost = Cost::Medium]
    Method atZone(instant: Instant<'a>, zone: ZoneId<'a>) -> Result<ZonedDateTime<'a>> {
        instant.0.seen_in(zone, Class::ZonedDateTime).map(Of)
    }

    /// As seen at an offset.
    #[example = concat!(sample!(Instant), ".atOffset(java.time.ZoneOffset.UTC).equals(", sample!(OffsetDateTime), ")")]
    Method atOffset(instant: Instant<'a>, offset: ZoneOffset<'a>) -> Result<OffsetDateTime<'a>> {
        instant.0.seen_in(offset.zone(), Class::OffsetDateTime).map(Of)
    }
}

common!(ZONED_COMMON: ZonedDateTime, "DAYS", "Period.ofDays(1)");
readable!(ZONED_READ: ZonedDateTime, "yyyy-MM-dd HH:mm:ss Z", "2024-03-10 12:30:45 +0000");
parts!(ZONED_PARTS: ZonedDateTime);
date_fields!(ZONED_FIELDS: ZonedDateTime);
clock_fields!(ZONED_CLOCK: ZonedDateTime);
steps! {
    ZONED_STEPS: ZonedDateTime,
    plusSeconds minusSeconds SECONDS "seconds",
    plusMinutes minusMinutes MINUTES "minutes",
    plusHours minusHours HOURS "hours",
    plusDays minusDays DAYS "days",
    plusWeeks minusWeeks WEEKS "weeks",
    plusMonths minusMonths MONTHS "months",
    plusYears minusYears YEARS "years",
}

builtins! {
    pub static ZONED: ZonedDateTime in DateAndTime;

    /// A wall time in a zone.
    #[example = concat!("java.time.ZonedDateTime.of(", sample!(LocalDateTime), ", java.time.ZoneOffset.UTC).getHour() == 12")]
    Function of(wall: LocalDateTime<'a>, zone: ZoneId<'a>) -> Result<ZonedDateTime<'a>> {
        wall.0.placed_in(zone, Class::ZonedDateTime).map(Of)
    }

    /// A nanosecond of a day in a zone, where January is 1.
    #[example = "java.time.ZonedDateTime.of(1970, 1, 1, 0, 0, 1, 0, java.time.ZoneOffset.UTC).toEpochSecond() == 1"]
    Function of(
        year: i32, month: i32, day: i32, hour: i32, minute: i32, second: i32, nanos: i32, zone: ZoneId<'a>,
    ) -> Result<ZonedDateTime<'a>> {
        local([year, month, day], [hour, minute, second, nanos])?.placed_in(zone, Class::ZonedDateTime).map(Of)
    }

    /// An instant as seen in a zone.
    #[example = "java.time.ZonedDateTime.ofInstant(java.time.Instant.EPOCH, java.time.ZoneOffset.UTC).getYear() == 1970"]
    Function ofInstant(instant: Instant<'a>, zone: ZoneId<'a>) -> Result<ZonedDateTime<'a>> {
        instant.0.seen_in(zone, Class::ZonedDateTime).map(Of)
    }

    /// Its zone.
    #[example = concat!(sample!(ZonedDateTime), r#".getZone().getId().equals("Z")"#)]
    Method getZone(value: ZonedDateTime<'a>) -> ZoneId<'a> { value.0.place.map_or(ZoneId::Offset(0), |it| it.zone) }

    /// The same instant in another zone.
    #[example = concat!(sample!(ZonedDateTime), ".withZoneSameInstant(java.time.ZoneOffset.ofHours(1)).getHour() == 13")]
    #[cost = Cost::Medium]
    Method withZoneSameInstant(value: ZonedDateTime<'a>, zone: ZoneId<'a>) -> Result<ZonedDateTime<'a>> {
        value.0.seen_in(zone, Class::ZonedDateTime).map(Of)
    }
}

common!(OFFSET_COMMON: OffsetDateTime, "DAYS", "Period.ofDays(1)");
readable!(OFFSET_READ: OffsetDateTime, "yyyy-MM-dd HH:mm:ssX", "2024-03-10 12:30:45Z");
parts!(OFFSET_PARTS: OffsetDateTime);

builtins! {
    pub static OFFSET: OffsetDateTime in DateAndTime;

    /// The same instant in a zone.
    #[example = concat!(sample!(OffsetDateTime), ".atZoneSameInstant(java.time.ZoneOffset.ofHours(1)).getHour() == 13")]
    Method atZoneSameInstant(value: OffsetDateTime<'a>, zone: ZoneId<'a>) -> Result<ZonedDateTime<'a>> {
        value.0.seen_in(zone, Class::ZonedDateTime).map(Of)
    }

    /// With its offset as its zone.
    #[example = concat!(sample!(OffsetDateTime), ".toZonedDateTime().getYear() == 2024")]
    Method toZonedDateTime(value: OffsetDateTime<'a>) -> Result<ZonedDateTime<'a>> { Of::from(value.0) }
}
