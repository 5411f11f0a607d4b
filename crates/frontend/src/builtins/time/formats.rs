//! `SimpleDateFormat` and `DateTimeFormatter`.

use rowsplit_javalib::time::SimpleDateFormat;
use rowsplit_javalib::time::iso::{Formatter, Standard, Temporal};
use rowsplit_javalib::{Class, Context, Date, Exception, Locale, Result, Text, Type, Value};

use super::shared::sample;
use crate::builtins::{Argument, Declared, Held, New, Prepare, builtins};

/// A `String` that is a `SimpleDateFormat` pattern. A constant one is read once.
pub struct DatePattern<'a>(pub Held<'a, SimpleDateFormat>);

builtins! {
    pub static SIMPLE: SimpleDateFormat in DateAndTime;

    /// A format such as `yyyy-MM-dd HH:mm:ss`, in the run's zone.
    #[example = r#"new java.text.SimpleDateFormat("yyyy").toPattern().equals("yyyy")"#]
    #[cost = Cost::High]
    Constructor new(pattern: DatePattern<'a>) -> Held<'a, SimpleDateFormat> { pattern.0 }

    /// A format with English names.
    #[example = r#"new java.text.SimpleDateFormat("MMM", java.util.Locale.US).parse("May").getMonth() == 4"#]
    #[cost = Cost::High]
    Constructor new(pattern: DatePattern<'a>, locale: &'a Locale) -> Result<Held<'a, SimpleDateFormat>> {
        check_locale(pattern.0.value.pattern(), locale).map(|()| pattern.0)
    }

    /// A date as text.
    #[example = r#"new java.text.SimpleDateFormat("d MMM yyyy").format(new java.util.Date(124, 2, 10)).equals("10 Mar 2024")"#]
    #[cost = Cost::High]
    Method format[cx](format: &'a SimpleDateFormat, date: Date) -> Result<Text<'a>> { format.format(cx, date) }

    /// A Date, or a number of milliseconds since the start of 1970 in UTC, as text.
    #[example = r#"new java.text.SimpleDateFormat("yyyy").format(1700000000000L).equals("2023")"#]
    #[cost = Cost::High]
    Method format[cx](format: &'a SimpleDateFormat, value: Value<'a>) -> Result<Text<'a>> {
        let date = Date::of(value).or_else(|| Date::of_number(value));
        format.format(cx, date.ok_or_else(|| Exception::IllegalArgument.with("Cannot format given Object as a Date"))?)
    }

    /// The date at the start of a text. It is lenient: 32 January is 1 February.
    #[example = r#"new java.text.SimpleDateFormat("dd/MM/yyyy").parse("32/01/2024").getMonth() == 1"#]
    #[cost = Cost::High]
    Method parse[cx](format: &'a SimpleDateFormat, date: Text<'a>) -> Result<Date> { format.parse(cx, date) }

    /// Its pattern.
    #[example = r#"new java.text.SimpleDateFormat("HH:mm").toPattern().equals("HH:mm")"#]
    Method toPattern(format: &'a SimpleDateFormat) -> Text<'a> { format.pattern() }
}

builtins! {
    pub static FORMATTER: DateTimeFormatter in DateAndTime;

    /// A format such as `yyyy-MM-dd HH:mm[:ss]`.
    #[example = concat!(r#"java.time.format.DateTimeFormatter.ofPattern("EEE").format("#, sample!(LocalDate), r#").equals("Sun")"#)]
    #[cost = Cost::High]
    Function ofPattern[cx](pattern: Text<'a>) -> Result<Held<'a, Formatter>> { formatter(cx, pattern) }

    /// A format with English names.
    #[example = concat!(r#"java.time.format.DateTimeFormatter.ofPattern("MMMM", java.util.Locale.US).format("#, sample!(LocalDate), r#").equals("March")"#)]
    #[cost = Cost::High]
    Function ofPattern[cx](pattern: Text<'a>, locale: &'a Locale) -> Result<Held<'a, Formatter>> {
        check_locale(pattern, locale)?;
        formatter(cx, pattern)
    }

    /// A date or a time as text.
    #[example = concat!("java.time.format.DateTimeFormatter.BASIC_ISO_DATE.format(", sample!(LocalDate), r#").equals("20240310")"#)]
    #[cost = Cost::High]
    Method format[cx](format: &'a Formatter, value: Temporal<'a>) -> Result<Text<'a>> { format.format(cx, value) }
}

macro_rules! standards {
    ($($name:ident $format:ident $text:literal $($more:literal)?;)*) => {
        builtins! {
            pub static STANDARD: DateTimeFormatter in DateAndTime;
            $(
                #[doc = concat!("The format of `", $text, "`", $(", ", $more,)? ".")]
                #[example = concat!(sample!(ZonedDateTime), ".format(java.time.format.DateTimeFormatter.", stringify!($name), ").equals(\"", $text, "\")")]
                Constant $name() -> New<Formatter> { New(Formatter::standard(Standard::$format)) }
            )*
        }
    };
}

standards! {
    ISO_LOCAL_DATE LocalDate "2024-03-10";
    ISO_LOCAL_TIME LocalTime "12:30:45";
    ISO_LOCAL_DATE_TIME LocalDateTime "2024-03-10T12:30:45";
    ISO_OFFSET_DATE_TIME OffsetDateTime "2024-03-10T12:30:45Z";
    ISO_ZONED_DATE_TIME ZonedDateTime "2024-03-10T12:30:45Z" "perhaps with a zone in brackets";
    ISO_DATE Date "2024-03-10Z" "with or without the offset";
    ISO_TIME Time "12:30:45Z" "with or without the offset";
    ISO_DATE_TIME DateTime "2024-03-10T12:30:45Z" "with or without the offset and a zone";
    BASIC_ISO_DATE BasicDate "20240310Z" "with or without the offset";
}

fn formatter<'a>(cx: &'a Context, pattern: Text<'_>) -> Result<Held<'a, Formatter>> {
    Held::prepared(cx, pattern.as_bytes(), || Formatter::new(pattern))
}

/// `Locale.ROOT` writes numbers and short names as English does, but has long names of its own.
fn check_locale(pattern: Text<'_>, locale: &Locale) -> Result<()> {
    let pattern = pattern.to_string_lossy();
    let has_names = ["MMMM", "LLLL", "EEEE", "eeee", "cccc", "QQQQ", "qqqq", "G", "z"]
        .iter()
        .any(|it| pattern.contains(it));
    if *locale == Locale::ROOT && has_names {
        return Err(
            Exception::Limit.with("names are supported in Locale.US, but not in Locale.ROOT")
        );
    }
    Ok(())
}

impl Declared for SimpleDateFormat {
    const CLASS: Class = Class::SimpleDateFormat;
}

impl Declared for Formatter {
    const CLASS: Class = Class::DateTimeFormatter;
}

impl<'a> Argument<'a> for DatePattern<'a> {
    const TYPE: Type = Type::STRING;
    const PREPARE: Option<Prepare> =
        Some(|cx, value| Ok(Value::Object(DatePattern::from_value(cx, value)?.0.object).into()));

    #[inline]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        match value {
            Value::String(text) => {
                Held::prepared(cx, text.as_bytes(), || SimpleDateFormat::new(text))
            }
            prepared => Held::from_value(cx, prepared),
        }
        .map(DatePattern)
    }
}
