//! Between instants and wall time. Both count milliseconds since 1970, and every value has an answer.

use std::sync::{Arc, OnceLock};

use jiff::tz;

use super::DAY_MILLIS;
use super::pattern::{Cursor, Style, push_offset};
use super::transitions::{START, Transitions, millis, timestamp};
use super::zone_names::{self, Names};
use crate::{Class, Context, JavaObject, Text, TextBuilder};

/// To a condition, a `ZoneId` that is no mere offset.
#[derive(Clone, Debug)]
pub struct Zone {
    id: Arc<str>,
    offsets: Offsets,
    names: OnceLock<Option<&'static Names>>,
}

/// `java.util.TimeZone`.
#[derive(Debug)]
pub struct TimeZone(pub Zone);

#[derive(Clone, Debug)]
enum Offsets {
    Fixed(i64),
    Changing(Arc<Transitions>),
}

impl Default for Zone {
    fn default() -> Self {
        Self::fixed("UTC", 0)
    }
}

impl Zone {
    /// An IANA name such as `Asia/Jakarta`, or an offset such as `+07:00` or `GMT+7`.
    pub fn parse(name: &str) -> Option<Self> {
        // POSIX would read `GMT+7` as seven hours behind.
        if let Some(zone) =
            name.strip_prefix("GMT").or(name.strip_prefix("UTC")).and_then(Self::custom)
        {
            return Some(zone);
        }
        let rules = jiff::fmt::temporal::DateTimeParser::new().parse_time_zone(name).ok()?;
        Some(match rules.iana_name() {
            Some(id) => Self::new(id, &rules),
            None => Self::off_gmt(millis(rules.to_fixed_offset().ok()?)),
        })
    }

    /// An IANA name, in its own letter case.
    pub(super) fn named(id: &str) -> Option<Self> {
        let rules = tz::TimeZone::get(id).ok().filter(|it| it.iana_name() == Some(id))?;
        Some(Self::new(id, &rules))
    }

    pub(super) fn fixed(id: &str, offset: i64) -> Self {
        Self { id: id.into(), offsets: Offsets::Fixed(offset), names: OnceLock::new() }
    }

    /// `+7`, `+0700` or `+7:00`, as Java reads it after `GMT`.
    fn custom(offset: &str) -> Option<Self> {
        let mut cursor = Cursor(offset.as_bytes());
        let sign = cursor.sign()?;
        let digits = Some(cursor.digits_ahead()).filter(|it| (1..=4).contains(it))?;
        let hours = cursor.digits(if digits > 2 { digits - 2 } else { digits })?;
        let minutes = if digits > 2 || cursor.eat(b":") { cursor.digits(2)? } else { 0 };
        let is_valid = cursor.0.is_empty() && hours < 24 && minutes < 60;
        is_valid.then(|| Self::off_gmt(sign * (hours * 60 + minutes) * 60_000))
    }

    fn off_gmt(offset: i64) -> Self {
        let (sign, minutes) = (if offset < 0 { '-' } else { '+' }, offset.abs() / 60_000);
        Self::fixed(&format!("GMT{sign}{:02}:{:02}", minutes / 60, minutes % 60), offset)
    }

    fn new(id: &str, rules: &tz::TimeZone) -> Self {
        let first = rules.to_offset(timestamp(i64::MIN));
        let fixed = Self::fixed(id, millis(first));
        match rules.following(timestamp(i64::MIN)).take(9).all(|it| it.offset() == first) {
            true => fixed,
            false => Self {
                offsets: Offsets::Changing(Arc::new(Transitions::new(rules.clone()))),
                ..fixed
            },
        }
    }

    pub fn id(&self) -> &str {
        &self.id
    }

    /// The offset in milliseconds, if it never changes.
    pub fn fixed_offset(&self) -> Option<i64> {
        if let Offsets::Fixed(offset) = self.offsets { Some(offset) } else { None }
    }

    /// Whether the zone ever skips a whole day, so that two midnights are one instant.
    pub fn skips_a_day(&self) -> bool {
        let Offsets::Changing(transitions) = &self.offsets else { return false };
        transitions.periods().windows(2).any(|it| it[1].offset - it[0].offset >= DAY_MILLIS)
    }

    #[inline]
    pub fn offset_at(&self, instant: i64) -> i64 {
        match &self.offsets {
            Offsets::Fixed(offset) => *offset,
            Offsets::Changing(transitions) => transitions.at_instant(instant).offset,
        }
    }

    /// The offset as `java.time` has it, which knows local mean time before 1900.
    #[inline]
    pub fn iso_offset_at(&self, instant: i64) -> i64 {
        match &self.offsets {
            Offsets::Changing(it) if instant < START => it.historical_offset(instant),
            _ => self.offset_at(instant),
        }
    }

    /// The part of the offset that is daylight saving.
    pub fn saving_at(&self, instant: i64) -> i64 {
        match &self.offsets {
            Offsets::Fixed(_) => 0,
            Offsets::Changing(transitions) => transitions.at_instant(instant).saving,
        }
    }

    /// Today's offset without daylight saving.
    pub fn standard_offset(&self) -> i64 {
        match &self.offsets {
            Offsets::Fixed(offset) => *offset,
            Offsets::Changing(transitions) => transitions.standard_offset(),
        }
    }

    /// The day since 1970, and the milliseconds since its midnight.
    #[inline]
    pub fn day_and_time(&self, instant: i64) -> (i64, i64) {
        let wall = instant.saturating_add(self.offset_at(instant));
        (wall.div_euclid(DAY_MILLIS), wall.rem_euclid(DAY_MILLIS))
    }

    /// As `GregorianCalendar` reads it: a skipped time moves forward, and a repeated one is the later.
    #[inline]
    pub fn to_instant(&self, wall: i64) -> i64 {
        wall.saturating_sub(match &self.offsets {
            Offsets::Fixed(offset) => *offset,
            Offsets::Changing(transitions) => transitions.at_wall_time(wall).offset,
        })
    }

    pub(super) fn names(&self) -> Option<&'static Names> {
        *self.names.get_or_init(|| zone_names::of(&self.id))
    }

    /// Today's name for the zone's standard or daylight saving time, whichever is in force then.
    pub(crate) fn write_name(&self, out: &mut TextBuilder<'_>, instant: i64, style: Style) {
        let saving = self.saving_at(instant);
        let Some(names) = self.names() else {
            out.push_str("GMT");
            return push_offset(out, (self.standard_offset() + saving) / 1000, 2, ":");
        };
        out.push_str(
            names.names[2 * usize::from(saving != 0) + usize::from(style == Style::Short)],
        );
    }
}

impl TimeZone {
    /// `getTimeZone`, which gives GMT for what it does not know.
    pub fn get(id: &str) -> Self {
        let named = Zone::named(region(id)).map(|zone| Zone { id: id.into(), ..zone });
        Self(
            id.strip_prefix("GMT")
                .and_then(Zone::custom)
                .or(named)
                .unwrap_or_else(|| Zone::fixed("GMT", 0)),
        )
    }

    /// Its name in `java.time`.
    pub fn region(&self) -> &str {
        region(self.0.id())
    }
}

fn region(id: &str) -> &str {
    OLD_IDS.split(' ').find_map(|it| it.strip_prefix(id)?.strip_prefix('=')).unwrap_or(id)
}

/// The abbreviations that `TimeZone` takes for regions.
const OLD_IDS: &str = "ACT=Australia/Darwin AET=Australia/Sydney AGT=America/Argentina/Buenos_Aires \
    ART=Africa/Cairo AST=America/Anchorage BET=America/Sao_Paulo BST=Asia/Dhaka CAT=Africa/Harare \
    CNT=America/St_Johns CST=America/Chicago CTT=Asia/Shanghai EAT=Africa/Addis_Ababa \
    ECT=Europe/Paris IET=America/Indiana/Indianapolis IST=Asia/Kolkata JST=Asia/Tokyo \
    MIT=Pacific/Apia NET=Asia/Yerevan NST=Pacific/Auckland PLT=Asia/Karachi PNT=America/Phoenix \
    PRT=America/Puerto_Rico PST=America/Los_Angeles SST=Pacific/Guadalcanal VST=Asia/Ho_Chi_Minh";

impl JavaObject for Zone {
    fn class(&self) -> Class {
        Class::ZoneId
    }

    fn to_text(&self, _: &Context) -> String {
        self.id().into()
    }

    fn equals(&self, other: &dyn JavaObject) -> bool {
        other.downcast::<Self>().is_some_and(|other| other.id == self.id)
    }

    fn hash_code(&self) -> i32 {
        Text::from(self.id()).hash_code()
    }
}

impl JavaObject for TimeZone {
    fn class(&self) -> Class {
        Class::TimeZone
    }

    fn to_text(&self, _: &Context) -> String {
        self.0.id().into()
    }

    fn equals(&self, other: &dyn JavaObject) -> bool {
        other.downcast::<Self>().is_some_and(|other| other.0.id == self.0.id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_database() {
        for name in ["America/New_York", "Australia/Lord_Howe", "Africa/Casablanca", "Pacific/Apia"]
        {
            let (zone, rules) = (Zone::parse(name).unwrap(), tz::TimeZone::get(name).unwrap());
            for change in rules.following(timestamp(START)).take(1000) {
                let at = change.timestamp().as_millisecond();
                for instant in [at - 1, at] {
                    let offset = millis(rules.to_offset(timestamp(instant)));
                    assert_eq!(zone.offset_at(instant), offset, "{name} {instant}");
                }
                assert_eq!(zone.to_instant(at + zone.offset_at(at)), at, "{name}");
            }
            assert_eq!(zone.skips_a_day(), name == "Pacific/Apia");
        }
    }
}
