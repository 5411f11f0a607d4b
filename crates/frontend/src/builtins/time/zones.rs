//! `TimeZone`, `ZoneId` and `ZoneOffset`.

use rowsplit_javalib::object::to_text;
use rowsplit_javalib::time::TimeZone;
use rowsplit_javalib::time::iso::{Time, ZoneId};
use rowsplit_javalib::{Class, Date, Result, Text};

use super::types::{Of, ZoneOffset};
use crate::builtins::{Declared, Held, builtins};

builtins! {
    pub static TIME_ZONE: TimeZone in DateAndTime;

    /// The run's zone.
    #[example = "java.util.TimeZone.getDefault().getOffset(0) == -60000 * new java.util.Date(0).getTimezoneOffset()"]
    Function getDefault[cx]() -> Result<Held<'a, TimeZone>> { Held::prepared(cx, b"\xFF", || Ok(TimeZone(cx.zone().clone()))) }

    /// A zone such as `Asia/Jakarta` or `GMT+7`. GMT if there is none of that name.
    #[example = r#"java.util.TimeZone.getTimeZone("GMT+7").getID().equals("GMT+07:00")"#]
    #[cost = Cost::High]
    Function getTimeZone[cx](zone: Text<'a>) -> Result<Held<'a, TimeZone>> {
        Held::prepared(cx, zone.as_bytes(), || Ok(TimeZone::get(&zone.to_string_lossy())))
    }

    /// Its name.
    #[example = r#"java.util.TimeZone.getTimeZone("UTC").getID().equals("UTC")"#]
    Method getID(zone: &'a TimeZone) -> Text<'a> { zone.0.id().into() }

    /// The milliseconds by which it is ahead of UTC at an instant.
    #[example = r#"java.util.TimeZone.getTimeZone("Asia/Tokyo").getOffset(0L) == 9 * 3600000"#]
    Method getOffset(zone: &'a TimeZone, millis: i64) -> i32 { zone.0.offset_at(millis) as i32 }

    /// The milliseconds by which its standard time is ahead of UTC today.
    #[example = r#"java.util.TimeZone.getTimeZone("Europe/Paris").getRawOffset() == 3600000"#]
    Method getRawOffset(zone: &'a TimeZone) -> i32 { zone.0.standard_offset() as i32 }

    /// Whether daylight saving time is in force at a date.
    #[example = r#"java.util.TimeZone.getTimeZone("Europe/Paris").inDaylightTime(new java.util.Date(124, 6, 1))"#]
    Method inDaylightTime(zone: &'a TimeZone, date: Date) -> bool { zone.0.saving_at(date.millis) != 0 }

    /// The same zone for `java.time`.
    #[example = r#"java.util.TimeZone.getTimeZone("Asia/Tokyo").toZoneId().getId().equals("Asia/Tokyo")"#]
    #[cost = Cost::High]
    Method toZoneId[cx](zone: &'a TimeZone) -> Result<ZoneId<'a>> { ZoneId::named(cx, zone.region().into()) }
}

builtins! {
    pub static ZONE_ID: ZoneId in DateAndTime;

    /// The run's zone.
    #[example = "java.time.ZoneId.systemDefault().equals(java.util.TimeZone.getDefault().toZoneId())"]
    Function systemDefault[cx]() -> ZoneId<'a> { ZoneId::region(cx, cx.zone()) }

    /// A zone such as `Asia/Jakarta`, `UTC` or `+07:00`.
    #[example = r#"java.time.ZoneId.of("+7").getId().equals("+07:00")"#]
    #[cost = Cost::High]
    Function of[cx](zone: Text<'a>) -> Result<ZoneId<'a>> { ZoneId::named(cx, zone) }

    /// Its name.
    #[example = r#"java.time.ZoneId.of("UTC").getId().equals("UTC")"#]
    #[cost = Cost::Medium]
    Method getId[cx](zone: ZoneId<'a>) -> Result<Text<'a>> { to_text(cx, zone.to_value()) }
}

builtins! {
    pub static ZONE_OFFSET: ZoneOffset in DateAndTime;

    /// No offset.
    #[example = "java.time.ZoneOffset.UTC.getTotalSeconds() == 0"]
    Constant UTC() -> Result<ZoneOffset<'a>> { offset(0) }

    /// An offset such as `+07:00`, `-0330` or `Z`.
    #[example = r#"java.time.ZoneOffset.of("+05:30").getTotalSeconds() == 19800"#]
    #[cost = Cost::Medium]
    Function of(zone: Text<'a>) -> Result<ZoneOffset<'a>> { offset(ZoneId::parse_offset(zone)?) }

    /// So many hours ahead of UTC.
    #[example = "java.time.ZoneOffset.ofHours(-1).getTotalSeconds() == -3600"]
    Function ofHours(hours: i32) -> Result<ZoneOffset<'a>> { offset(i64::from(hours) * 3600) }

    /// The seconds by which it is ahead of UTC.
    #[example = "java.time.ZoneOffset.ofHours(1).getTotalSeconds() == 3600"]
    Method getTotalSeconds(offset: ZoneOffset<'a>) -> i32 { offset.0.wall.seconds as i32 }
}

pub fn offset<'a>(seconds: i64) -> Result<ZoneOffset<'a>> {
    Ok(Of(Time::of_seconds(Class::ZoneOffset, ZoneId::checked_offset(seconds)?, 0)?.into()))
}

impl Declared for TimeZone {
    const CLASS: Class = Class::TimeZone;
}
