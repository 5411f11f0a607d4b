//! Between instants and wall time. Both count milliseconds since 1970, and every value has an answer.

use std::sync::Arc;

use jiff::tz::TimeZone;

use super::DAY_MILLIS;
use super::transitions::{START, Transitions, millis, timestamp};

#[derive(Clone, Debug)]
pub struct Zone {
    rules: TimeZone,
    offsets: Offsets,
}

#[derive(Clone, Debug)]
enum Offsets {
    Fixed(i64),
    Changing(Arc<Transitions>),
}

impl Default for Zone {
    fn default() -> Self {
        Self::new(TimeZone::UTC)
    }
}

impl Zone {
    /// An IANA name such as `Asia/Jakarta`, or an offset such as `+07:00`.
    pub fn parse(name: &str) -> Option<Self> {
        let parser = jiff::fmt::temporal::DateTimeParser::new();
        parser.parse_time_zone(name).ok().map(Self::new)
    }

    fn new(rules: TimeZone) -> Self {
        let first = rules.to_offset(timestamp(i64::MIN));
        let offsets =
            match rules.following(timestamp(i64::MIN)).take(9).all(|it| it.offset() == first) {
                true => Offsets::Fixed(millis(first)),
                false => Offsets::Changing(Arc::new(Transitions::new(rules.clone()))),
            };
        Self { rules, offsets }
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

    /// What `Date.toString` calls the zone at an instant.
    pub fn abbreviation(&self, instant: i64) -> String {
        self.rules.to_offset_info(timestamp(instant)).abbreviation().to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_the_database() {
        for name in ["America/New_York", "Australia/Lord_Howe", "Africa/Casablanca", "Pacific/Apia"]
        {
            let zone = Zone::parse(name).unwrap();
            for change in zone.rules.following(timestamp(START)).take(1000) {
                let at = change.timestamp().as_millisecond();
                for instant in [at - 1, at] {
                    let offset = millis(zone.rules.to_offset(timestamp(instant)));
                    assert_eq!(zone.offset_at(instant), offset, "{name} {instant}");
                }
                assert_eq!(zone.to_instant(at + zone.offset_at(at)), at, "{name}");
            }
            assert_eq!(zone.skips_a_day(), name == "Pacific/Apia");
        }
    }
}
