//! `routines.TalendDate`, in the run's zone.

use rowsplit_javalib::talend::dates::{self, last_day, on_day};
use rowsplit_javalib::time::civil::Civil;
use rowsplit_javalib::time::{SimpleDateFormat, Strictness};
use rowsplit_javalib::{Context, Date, Result, Text, Value};

use crate::builtins::{Argument, DatePattern, builtins};

const DEFAULT_PATTERN: &str = "yyyy-MM-dd HH:mm:ss";

builtins! {
    pub static GROUP: TalendDate in Talend;

    /// The date in a text. It is lenient: 32 January is 1 February. Throws if the text does not fit.
    #[example = r#"routines.TalendDate.parseDate("dd/MM/yyyy", "09/03/2024").getDate() == 9"#]
    #[cost = Cost::High]
    Function parseDate[cx](pattern: DatePattern<'a>, text: Text<'a>) -> Result<Date> { parse(cx, pattern.0.value, text) }

    /// The date as text.
    #[example = r#"routines.TalendDate.formatDate("yyyy", new java.util.Date(1000000000)).equals("1970")"#]
    #[cost = Cost::High]
    Function formatDate[cx](pattern: DatePattern<'a>, date: Date) -> Result<Text<'a>> { pattern.0.value.format(cx, date) }

    /// Whether the text is a real date, written exactly as the pattern would write it. A null pattern
    /// is `yyyy-MM-dd HH:mm:ss`.
    #[example = r#"routines.TalendDate.isDate("2024-02-29", "yyyy-MM-dd") && !routines.TalendDate.isDate("2024-2-29", "yyyy-MM-dd")"#]
    #[cost = Cost::High]
    Function isDate[cx](text: Option<Text<'a>>, pattern: Option<DatePattern<'a>>) -> Result<bool> {
        let format = pattern.map_or_else(|| format_of(cx, DEFAULT_PATTERN.into()), |it| Ok(it.0.value))?;
        let date = text.and_then(|it| format.read(cx, it.as_bytes(), Strictness::Lenient));
        date.zip(text).map_or(Ok(false), |(date, text)| Ok(format.format(cx, date)?.equals_ignore_case(text)))
    }

    /// The present as text. The pattern may have `CC` for the century, and `YY`, `DD` and `hh` stand
    /// for `yy`, `dd` and `HH`.
    #[example = r#"routines.TalendDate.getDate("CCYY-MM-DD").length() == 10"#]
    #[cost = Cost::High]
    #[varies = Varies::ByCall]
    Function getDate[cx](pattern: Option<Text<'a>>) -> Result<Text<'a>> {
        let mut pattern = pattern.unwrap_or(DEFAULT_PATTERN.into());
        for (talend, java) in [("CC", "yy"), ("YY", "yy"), ("DD", "dd"), ("hh", "HH")] {
            pattern = pattern.replace(cx, talend.into(), java.into())?;
        }
        format_of(cx, pattern)?.format(cx, Date::new(cx.now))
    }

    /// The present.
    #[example = "routines.TalendDate.getCurrentDate().equals(new java.util.Date())"]
    #[varies = Varies::ByCall]
    Function getCurrentDate[cx]() -> Date { Date::new(cx.now) }

    /// -1, 0 or 1 as the first date is before, at or after the second. Null is before any date.
    #[example = "routines.TalendDate.compareDate(null, new java.util.Date(0)) == -1"]
    Function compareDate(left: Option<Date>, right: Option<Date>) -> i32 { order(left, right) }

    /// The same for the two dates as a pattern writes them, which are compared as text.
    #[example = r#"routines.TalendDate.compareDate(new java.util.Date(1000000000), new java.util.Date(2000000000), "yyyy") == 0"#]
    #[cost = Cost::High]
    Function compareDate[cx](left: Option<Date>, right: Option<Date>, pattern: Option<DatePattern<'a>>) -> Result<i32> {
        let (Some(left), Some(right), Some(DatePattern(format))) = (left, right, pattern) else {
            return Ok(order(left, right));
        };
        Ok(format.value.format(cx, left)?.compare_to(format.value.format(cx, right)?).signum())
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

fn order(left: Option<Date>, right: Option<Date>) -> i32 {
    let by_presence = left.is_some().cmp(&right.is_some()) as i32;
    left.zip(right).map_or(by_presence, |(left, right)| left.compare_to(right))
}

fn parse(cx: &Context, format: &SimpleDateFormat, text: Text<'_>) -> Result<Date> {
    dates::parse_by_position(cx.zone(), format.pattern(), text)
        .unwrap_or_else(|| format.parse(cx, text))
}

fn format_of<'a>(cx: &'a Context, pattern: Text<'a>) -> Result<&'a SimpleDateFormat> {
    DatePattern::from_value(cx, Value::String(pattern)).map(|it| it.0.value)
}
