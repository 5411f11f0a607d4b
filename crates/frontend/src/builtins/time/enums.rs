//! `ChronoUnit`, `DayOfWeek` and `Month`.

use rowsplit_javalib::time::iso::{Temporal, Unit, within};
use rowsplit_javalib::{Class, Result, Text, enumeration};

use super::types::{Constant, DayOfWeek, Month};
use crate::builtins::builtins;

macro_rules! constants {
    ($group:ident: $class:ident as $ty:ident by $make:ident in $package:literal, $doc:literal, $($name:ident $ordinal:literal)*) => {
        builtins! {
            pub static $group: $class in DateAndTime;
            $(
                #[doc = $doc]
                #[example = concat!($package, stringify!($class), ".", stringify!($name), ".name().equals(\"", stringify!($name), "\")")]
                Constant $name() -> $ty { $make($ordinal) }
            )*
        }
    };
}

constants! {
    UNITS: ChronoUnit as Unit by Unit in "java.time.temporal.", "A unit of time.",
    NANOS 0 MICROS 1 MILLIS 2 SECONDS 3 MINUTES 4 HOURS 5 DAYS 7 WEEKS 8 MONTHS 9 YEARS 10
    DECADES 11 CENTURIES 12 MILLENNIA 13
}

constants! {
    WEEKDAYS: DayOfWeek as DayOfWeek by Constant in "java.time.", "A day of the week.",
    MONDAY 0 TUESDAY 1 WEDNESDAY 2 THURSDAY 3 FRIDAY 4 SATURDAY 5 SUNDAY 6
}

constants! {
    MONTHS: Month as Month by Constant in "java.time.", "A month of the year.",
    JANUARY 0 FEBRUARY 1 MARCH 2 APRIL 3 MAY 4 JUNE 5 JULY 6 AUGUST 7 SEPTEMBER 8 OCTOBER 9
    NOVEMBER 10 DECEMBER 11
}

builtins! {
    pub static UNIT: ChronoUnit in DateAndTime;

    /// The whole units from `start` to `end`.
    #[example = "java.time.temporal.ChronoUnit.DAYS.between(java.time.LocalDate.of(2024, 2, 1), java.time.LocalDate.of(2024, 3, 1)) == 29"]
    #[cost = Cost::Medium]
    Method between(unit: Unit, start: Temporal<'a>, end: Temporal<'a>) -> Result<i64> { start.until(end, unit) }
}

builtins! {
    pub static WEEKDAY: DayOfWeek in DateAndTime;

    /// The weekday of this number, where Monday is 1.
    #[example = "java.time.DayOfWeek.of(7) == java.time.DayOfWeek.SUNDAY"]
    Function of(number: i32) -> Result<DayOfWeek> { Ok(Constant(within("DayOfWeek", number.into(), 1, 7)? as u32 - 1)) }

    /// The weekday of this name, in capitals.
    #[example = r#"java.time.DayOfWeek.valueOf("MONDAY").getValue() == 1"#]
    #[cost = Cost::Medium]
    Function valueOf(name: Text<'a>) -> Result<DayOfWeek> { enumeration::ordinal(Class::DayOfWeek, name).map(Constant) }

    /// Its number, where Monday is 1.
    #[example = "java.time.DayOfWeek.FRIDAY.getValue() == 5"]
    Method getValue(day: DayOfWeek) -> i32 { day.0 as i32 + 1 }
}

builtins! {
    pub static MONTH: Month in DateAndTime;

    /// The month of this number, where January is 1.
    #[example = "java.time.Month.of(5) == java.time.Month.MAY"]
    Function of(number: i32) -> Result<Month> { Ok(Constant(within("MonthOfYear", number.into(), 1, 12)? as u32 - 1)) }

    /// The month of this name, in capitals.
    #[example = r#"java.time.Month.valueOf("MAY").getValue() == 5"#]
    #[cost = Cost::Medium]
    Function valueOf(name: Text<'a>) -> Result<Month> { enumeration::ordinal(Class::Month, name).map(Constant) }

    /// Its number, where January is 1.
    #[example = "java.time.Month.MAY.getValue() == 5"]
    Method getValue(month: Month) -> i32 { month.0 as i32 + 1 }
}
