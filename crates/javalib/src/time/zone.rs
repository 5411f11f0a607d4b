//! Between instants and wall time. Both count milliseconds since 1970, and every value has an answer.

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

#[derive(Clone, Debug)]
pub struct Zone {
    rules: TimeZone,
    fixed_offset: Option<i64>,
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
        let fixed_offset = rules.to_fixed_offset().ok().map(millis);
        Self { rules, fixed_offset }
    }

    /// The offset in milliseconds, if it never changes.
    pub fn fixed_offset(&self) -> Option<i64> {
        self.fixed_offset
    }

    #[inline]
    pub fn offset_at(&self, instant: i64) -> i64 {
        (self.fixed_offset).unwrap_or_else(|| millis(self.rules.to_offset(clamped(instant))))
    }

    /// As `GregorianCalendar` reads it: a skipped time moves forward, and a repeated one is the later.
    #[inline]
    pub fn to_instant(&self, wall: i64) -> i64 {
        wall.saturating_sub(self.fixed_offset.unwrap_or_else(|| {
            let civil = Offset::UTC.to_datetime(clamped(wall));
            millis(match self.rules.to_ambiguous_timestamp(civil).offset() {
                AmbiguousOffset::Unambiguous { offset } => offset,
                AmbiguousOffset::Gap { before, .. } => before,
                AmbiguousOffset::Fold { after, .. } => after,
            })
        }))
    }
}

fn millis(offset: Offset) -> i64 {
    i64::from(offset.seconds()) * 1000
}

fn clamped(millis: i64) -> Timestamp {
    let nearest = if millis < 0 { Timestamp::MIN } else { Timestamp::MAX };
    Timestamp::from_second(millis.div_euclid(1000)).unwrap_or(nearest)
}
