//! Between days since 1970 and the calendar, for all the years that Java has.

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// 15 October 1582, before which `java.util` uses the Julian calendar.
pub const CUTOVER: i64 = -141_427;
pub const DAYS_IN_400_YEARS: i64 = 146_097;

/// Years are counted from March, so that the leap day comes last. These are 1 March of the year 0.
const GREGORIAN_START: i64 = -719_468;
const JULIAN_START: i64 = -719_470;
/// Enough 400-year cycles to make every year positive, since unsigned division is quicker.
const CYCLES: i64 = 1 << 24;

/// A day of the calendar. The year 0 is 1 BC, and January is 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Civil {
    pub year: i64,
    pub month: i64,
    pub day: i64,
}

impl Civil {
    /// In the Gregorian calendar, as `java.time` has it.
    #[inline]
    pub fn iso(days: i64) -> Self {
        let quarters = 4 * (days - GREGORIAN_START + CYCLES * DAYS_IN_400_YEARS) as u64 + 3;
        let (century, rest) = (quarters / 146_097, quarters % 146_097);
        Self::counted_from(century as i64 * 100 - CYCLES * 400, rest as u32 | 3)
    }

    /// In the calendar of `java.util`.
    #[inline]
    pub fn legacy(days: i64) -> Self {
        if days >= CUTOVER {
            return Self::iso(days);
        }
        let days = days - JULIAN_START;
        Self::counted_from(days.div_euclid(1461) * 4, days.rem_euclid(1461) as u32 * 4 + 3)
    }

    /// Some quarters of a day after 1 March of a leap year, within a century.
    #[inline]
    fn counted_from(year: i64, quarters: u32) -> Self {
        let (years, day) = (quarters / 1461, quarters % 1461 / 4);
        let month = (5 * day + 2) / 153;
        let is_next_year = u32::from(month >= 10);
        Self {
            year: year + i64::from(years + is_next_year),
            month: (month + 3 - 12 * is_next_year).into(),
            day: (day - (153 * month + 2) / 5 + 1).into(),
        }
    }

    /// A month or a day out of range runs over into the next.
    #[inline]
    pub fn iso_days(self) -> i64 {
        let (year, days) = self.march_year_and_days();
        GREGORIAN_START + days - year.div_euclid(100) + year.div_euclid(400)
    }

    /// As a lenient `GregorianCalendar` reads it.
    #[inline]
    pub fn legacy_days(self) -> i64 {
        match self.iso_days() {
            days @ CUTOVER.. => days,
            _ => self.julian_days(),
        }
    }

    #[inline]
    pub fn julian_days(self) -> i64 {
        JULIAN_START + self.march_year_and_days().1
    }

    #[inline]
    fn march_year_and_days(self) -> (i64, i64) {
        let year = self.year + (self.month - 3).div_euclid(12);
        let month = (self.month - 3).rem_euclid(12);
        (year, year * 365 + (year >> 2) + (153 * month + 2) / 5 + self.day - 1)
    }

    /// Whether the Gregorian calendar has this day.
    #[inline]
    pub fn exists(self) -> bool {
        (1..=12).contains(&self.month) && (1..=self.length_of_month()).contains(&self.day)
    }

    #[inline]
    pub fn length_of_month(self) -> i64 {
        match self.month {
            2 => 28 + i64::from(is_leap_year(self.year)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    pub fn length_of_year(self) -> i64 {
        365 + i64::from(is_leap_year(self.year))
    }

    /// The year as written before AD or BC.
    #[inline]
    pub fn year_of_era(self) -> i64 {
        if self.year > 0 { self.year } else { 1 - self.year }
    }

    pub fn new_year(year: i64) -> Self {
        Self { year, month: 1, day: 1 }
    }
}

#[inline]
pub fn is_leap_year(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

/// Monday is 0.
#[inline]
pub fn weekday(days: i64) -> i64 {
    (days + 3).rem_euclid(7)
}

/// Sunday is 0.
#[inline]
pub fn days_since_sunday(days: i64) -> i64 {
    (days + 4).rem_euclid(7)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn days_survive_a_round_trip() {
        let far = [-365_243_219_162, 365_241_780_471];
        for days in (-800_000..200_000).step_by(7).chain(far) {
            assert!(Civil::iso(days).exists());
            assert_eq!(Civil::iso(days).iso_days(), days);
            assert_eq!(Civil::legacy(days).legacy_days(), days);
        }
    }

    #[test]
    fn ten_days_of_1582_are_missing() {
        assert_eq!(Civil::legacy(CUTOVER - 1), Civil { year: 1582, month: 10, day: 4 });
        assert_eq!(Civil::legacy(CUTOVER), Civil { year: 1582, month: 10, day: 15 });
        assert_eq!(Civil::iso(0), Civil::new_year(1970));
    }
}
