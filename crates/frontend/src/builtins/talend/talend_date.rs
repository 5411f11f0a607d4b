//! `routines.TalendDate`, in the run's zone.

use rowsplit_javalib::talend::dates::{self, last_day, on_day};
use rowsplit_javalib::time::civil::Civil;
use rowsplit_javalib::{Date, Result, Text};

use crate::builtins::builtins;

builtins! {
    pub static GROUP: TalendDate in Talend;

    /// The present.
    #[example = "routines.TalendDate.getCurrentDate().equals(new java.util.Date())"]
    #[varies = Varies::ByCall]
    Function getCurrentDate[cx]() -> Date { Date::new(cx.now) }

    /// -1, 0 or 1 as the first date is before, at or after the second. Null is before any date.
    #[example = "routines.TalendDate.compareDate(null, new java.util.Date(0)) == -1"]
    Function compareDate(left: Option<Date>, right: Option<Date>) -> i32 {
        left.zip(right).map_or(left.is_some().cmp(&right.is_some()) as i32, |(a, b)| a.compare_to(b))
    }

    /// The whole days from the second date to the first. Null is the start of 1970.
    #[example = "routines.TalendDate.diffDate(new java.util.Date(200000000), null) == 2"]
    Function diffDate[cx](later: Option<Date>, earlier: Option<Date>) -> Result<i64> {
        dates::difference(cx.zone(), [later, earlier], "dd".into())
    }

    /// The same in `dd`, `HH`, `mm`, `ss` or `SSS`. `yyyy` and `MM` subtract the calendar's fields.
    #[example = r#"routines.TalendDate.diffDate(new java.util.Date(90000), new java.util.Date(0), "mm") == 1"#]
    #[cost = Cost::Medium]
    Function diffDate[cx](later: Option<Date>, earlier: Option<Date>, unit: Text<'a>) -> Result<i64> {
        dates::difference(cx.zone(), [later, earlier], unit)
    }

    /// The date moved on the calendar by some of `yyyy`, `MM`, `dd`, `HH`, `mm`, `ss` or `SSS`.
    #[example = r#"routines.TalendDate.addDate(new java.util.Date(0), 2, "ss").getTime() == 2000"#]
    #[cost = Cost::Medium]
    Function addDate[cx](date: Option<Date>, count: i32, unit: Option<Text<'a>>) -> Result<Option<Date>> {
        date.zip(unit).map(|(date, unit)| dates::add(cx.zone(), date, count, unit)).transpose()
    }

    /// `YEAR`, `MONTH` (from 0), `DAY_OF_MONTH`, `HOUR` (below 12), `MINUTE`, `SECOND`, `DAY_OF_WEEK`
    /// (Sunday is 1), `DAY_OF_YEAR`, `WEEK_OF_MONTH`, `WEEK_OF_YEAR`, `DAY_OF_WEEK_IN_MONTH` or
    /// `TIMEZONE`. Null and any other name give 0.
    #[example = r#"routines.TalendDate.getPartOfDate("MONTH", java.sql.Timestamp.valueOf("2024-03-09 12:00:00")) == 2"#]
    #[cost = Cost::Medium]
    Function getPartOfDate[cx](part: Option<Text<'a>>, date: Option<Date>) -> i32 {
        part.zip(date).map_or(0, |(part, date)| dates::part(cx.zone(), part, date))
    }

    /// The same time on the first day of the month.
    #[example = r#"routines.TalendDate.getFirstDayOfMonth(java.sql.Timestamp.valueOf("2024-02-09 12:00:00")).getDate() == 1"#]
    #[cost = Cost::Medium]
    Function getFirstDayOfMonth[cx](date: Date) -> Date { on_day(cx.zone(), date, |day| Civil { day: 1, ..day }) }

    /// The same time on the last day of the month.
    #[example = r#"routines.TalendDate.getLastDayOfMonth(java.sql.Timestamp.valueOf("2024-02-09 12:00:00")).getDate() == 29"#]
    #[cost = Cost::Medium]
    Function getLastDayOfMonth[cx](date: Date) -> Date {
        on_day(cx.zone(), date, |day| Civil { day: last_day(day), ..day })
    }
}
