//! A zone's changes of offset, in a table that finds one without a search.

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};

use super::DAY_MILLIS;
use super::civil::{Civil, DAYS_IN_400_YEARS, weekday};

/// The start of 1900. `java.util` knows no earlier change, and uses today's standard offset there.
pub const START: i64 = -25_567 * DAY_MILLIS;
/// The start of 2120, by when every zone follows a yearly rule.
const END: i64 = 54_786 * DAY_MILLIS;
/// A slot spans 50 days.
const SLOT_BITS: u32 = 32;

/// A stretch of time with one offset.
#[derive(Clone, Copy, Debug)]
pub struct Period {
    pub start: i64,
    pub offset: i64,
    /// The part of the offset that is daylight saving.
    pub saving: i64,
}

#[derive(Debug)]
pub struct Transitions {
    rules: TimeZone,
    /// From the beginning of time, with a last one that is never reached.
    periods: Vec<Period>,
    /// For each slot from `START` on, the period in force two days before it.
    slots: Vec<u16>,
}

impl Transitions {
    pub fn new(rules: TimeZone) -> Self {
        let offset_at = |instant| millis(rules.to_offset(timestamp(instant)));
        let standard = offset_at(END).min(offset_at(END + 182 * DAY_MILLIS));
        let mut periods = vec![
            Period { start: i64::MIN / 2, offset: standard, saving: 0 },
            Period { start: START, offset: offset_at(START), saving: 0 },
        ];
        for change in rules.following(timestamp(START)) {
            let (start, offset) = (change.timestamp().as_millisecond(), millis(change.offset()));
            let before = periods[periods.len() - 1];
            // Ireland's winter is recorded as a negative saving, which Java turns around.
            let saving = match offset - (before.offset - before.saving) {
                ahead @ 1..=7_200_000 if change.dst().is_dst() => ahead,
                3_600_000 if start > 0 && offset_at(start + 250 * DAY_MILLIS) == before.offset => {
                    3_600_000
                }
                _ => 0,
            };
            if start >= END {
                break;
            }
            periods.push(Period { start, offset, saving });
        }
        periods.push(Period { start: i64::MAX / 2, offset: 0, saving: 0 });
        let slots = (START..END).step_by(1 << SLOT_BITS).map(|from| {
            periods.partition_point(|period| period.start <= from - 2 * DAY_MILLIS) as u16 - 1
        });
        Self { slots: slots.collect(), rules, periods }
    }

    pub fn standard_offset(&self) -> i64 {
        self.periods[0].offset
    }

    pub fn periods(&self) -> &[Period] {
        &self.periods[..self.periods.len() - 1]
    }

    #[inline]
    pub fn at_instant(&self, instant: i64) -> Period {
        self.find(instant, |period| period.start)
    }

    /// A skipped time belongs to the period before, and a repeated one to the period after.
    #[inline]
    pub fn at_wall_time(&self, wall: i64) -> Period {
        self.find(wall, |period| period.start + period.offset)
    }

    #[inline]
    fn find(&self, time: i64, start: impl Fn(&Period) -> i64) -> Period {
        if time < START - DAY_MILLIS {
            return self.periods[0];
        }
        let time = if time < END - 2 * DAY_MILLIS { time } else { like_day_in_table(time) };
        let mut index = usize::from(self.slots[((time - START).max(0) >> SLOT_BITS) as usize]);
        while start(&self.periods[index + 1]) <= time {
            index += 1;
        }
        self.periods[index]
    }

    /// The true offset before 1900, which `java.time` uses.
    pub fn historical_offset(&self, instant: i64) -> i64 {
        millis(self.rules.to_offset(timestamp(instant)))
    }
}

/// The same time of the same weekday and date, in one of the table's last years.
#[cold]
fn like_day_in_table(time: i64) -> i64 {
    let days = time.div_euclid(DAY_MILLIS) % DAYS_IN_400_YEARS;
    let civil = Civil::iso(days);
    let mut like = (2101..2119).map(|year| Civil { year, ..civil }.iso_days());
    let like = like.find(|it| weekday(*it) == weekday(days));
    like.unwrap_or(0) * DAY_MILLIS + time.rem_euclid(DAY_MILLIS)
}

pub fn millis(offset: Offset) -> i64 {
    i64::from(offset.seconds()) * 1000
}

pub fn timestamp(millis: i64) -> Timestamp {
    let nearest = if millis < 0 { Timestamp::MIN } else { Timestamp::MAX };
    Timestamp::from_second(millis.div_euclid(1000)).unwrap_or(nearest)
}
