//! The methods that several classes of `java.time` have. Each macro declares a group for one class.

/// A value of the class for examples, as much as it holds of Sunday 10 March 2024, 12:30:45 in UTC.
macro_rules! sample {
    (LocalDate) => {
        "java.time.LocalDate.of(2024, 3, 10)"
    };
    (LocalTime) => {
        "java.time.LocalTime.of(12, 30, 45)"
    };
    (LocalDateTime) => {
        "java.time.LocalDateTime.of(2024, 3, 10, 12, 30, 45)"
    };
    (YearMonth) => {
        "java.time.YearMonth.of(2024, 3)"
    };
    ($class:ident) => {
        concat!("java.time.", stringify!($class), r#".parse("2024-03-10T12:30:45Z")"#)
    };
}

/// `$unit` is one that the class has, and `$amount` one of that unit.
macro_rules! common {
    ($group:ident: $class:ident, $unit:literal, $amount:literal) => {
        builtins! {
            pub static $group: $class in DateAndTime;

            /// Reads the ISO 8601 form that `toString` writes.
            #[example = concat!("java.time.", stringify!($class), ".parse(", sample!($class), ".toString()) != null")]
            #[cost = Cost::Medium]
            Function parse[cx](text: CharSequence<'a>) -> Result<$class<'a>> {
                Formatter::default_for(Class::$class).parse(cx, text.0, Class::$class).map(Of)
            }

            /// The part of another date or time that this class holds.
            #[example = concat!("java.time.", stringify!($class), ".from(", sample!(ZonedDateTime), ").equals(", sample!($class), ")")]
            Function from(value: Temporal<'a>) -> Result<$class<'a>> { Of::from(value) }

            /// Whether it is earlier than another.
            #[example = concat!("!", sample!($class), ".isBefore(", sample!($class), ")")]
            #[intrinsic = Intrinsic::Before]
            Method isBefore(value: $class<'a>, other: $class<'a>) -> bool { value.0.order(other.0).is_lt() }

            /// Whether it is later than another.
            #[example = concat!("!", sample!($class), ".isAfter(", sample!($class), ")")]
            #[intrinsic = Intrinsic::After]
            Method isAfter(value: $class<'a>, other: $class<'a>) -> bool { value.0.order(other.0).is_gt() }

            /// Negative, zero or positive as it is before, at or after another.
            #[example = concat!(sample!($class), ".compareTo(", sample!($class), ") == 0")]
            Method compareTo(value: $class<'a>, other: $class<'a>) -> i32 { value.0.compare_to(other.0) }

            /// The whole units from here to `end`.
            #[example = concat!(sample!($class), ".until(", sample!($class), ", java.time.temporal.ChronoUnit.", $unit, ") == 0")]
            #[cost = Cost::Medium]
            Method until(value: $class<'a>, end: Temporal<'a>, unit: Unit) -> Result<i64> { value.0.until(end, unit) }

            /// So many units later.
            #[example = concat!(sample!($class), ".plus(1, java.time.temporal.ChronoUnit.", $unit, ").isAfter(", sample!($class), ")")]
            #[cost = Cost::Medium]
            Method plus(value: $class<'a>, count: i64, unit: Unit) -> Result<$class<'a>> { value.0.plus(count, unit).map(Of) }

            /// So many units earlier.
            #[example = concat!(sample!($class), ".minus(1, java.time.temporal.ChronoUnit.", $unit, ").isBefore(", sample!($class), ")")]
            #[cost = Cost::Medium]
            Method minus(value: $class<'a>, count: i64, unit: Unit) -> Result<$class<'a>> { value.0.minus(count, unit).map(Of) }

            /// Later by a Period or a Duration.
            #[example = concat!(sample!($class), ".plus(java.time.", $amount, ").isAfter(", sample!($class), ")")]
            #[cost = Cost::Medium]
            Method plus(value: $class<'a>, amount: Amount<'a>) -> Result<$class<'a>> { value.0.moved(amount.0, Temporal::plus).map(Of) }

            /// Earlier by a Period or a Duration.
            #[example = concat!(sample!($class), ".minus(java.time.", $amount, ").isBefore(", sample!($class), ")")]
            #[cost = Cost::Medium]
            Method minus(value: $class<'a>, amount: Amount<'a>) -> Result<$class<'a>> { value.0.moved(amount.0, Temporal::minus).map(Of) }
        }
    };
}

/// For classes that are read off a calendar or a clock. `$pattern` writes the sample as `$text`.
macro_rules! readable {
    ($group:ident: $class:ident, $pattern:literal, $text:literal) => {
        builtins! {
            pub static $group: $class in DateAndTime;

            /// The present, in the run's zone.
            #[example = concat!("java.time.", stringify!($class), ".now() != null")]
            #[varies = Varies::ByCall]
            Function now[cx]() -> Result<$class<'a>> { Of::now(cx, ZoneId::region(cx, cx.zone())) }

            /// The present, in a zone.
            #[example = concat!("java.time.", stringify!($class), ".now(java.time.ZoneOffset.UTC) != null")]
            #[varies = Varies::ByCall]
            Function now[cx](zone: ZoneId<'a>) -> Result<$class<'a>> { Of::now(cx, zone) }

            /// Reads a text by a pattern.
            #[example = concat!(
                "java.time.", stringify!($class), ".parse(\"", $text,
                "\", java.time.format.DateTimeFormatter.ofPattern(\"", $pattern, "\")).equals(", sample!($class), ")"
            )]
            #[cost = Cost::High]
            Function parse[cx](text: CharSequence<'a>, format: &'a Formatter) -> Result<$class<'a>> {
                format.parse(cx, text.0, Class::$class).map(Of)
            }

            /// As text, by a pattern.
            #[example = concat!(
                sample!($class), ".format(java.time.format.DateTimeFormatter.ofPattern(\"", $pattern, "\")).equals(\"", $text, "\")"
            )]
            #[cost = Cost::High]
            Method format[cx](value: $class<'a>, format: &'a Formatter) -> Result<Text<'a>> { format.format(cx, value.0) }
        }
    };
}

macro_rules! steps {
    ($group:ident: $class:ident, $($plus:ident $minus:ident $unit:ident $words:literal,)*) => {
        builtins! {
            pub static $group: $class in DateAndTime;
            $(
                #[doc = concat!("So many ", $words, " later.")]
                #[example = concat!(sample!($class), ".", stringify!($plus), "(1).isAfter(", sample!($class), ")")]
                #[cost = Cost::Medium]
                Method $plus(value: $class<'a>, count: i64) -> Result<$class<'a>> { value.0.plus(count, Unit::$unit).map(Of) }

                #[doc = concat!("So many ", $words, " earlier.")]
                #[example = concat!(sample!($class), ".", stringify!($minus), "(1).isBefore(", sample!($class), ")")]
                #[cost = Cost::Medium]
                Method $minus(value: $class<'a>, count: i64) -> Result<$class<'a>> { value.0.minus(count, Unit::$unit).map(Of) }
            )*
        }
    };
}

macro_rules! date_fields {
    ($group:ident: $class:ident) => {
        builtins! {
            pub static $group: $class in DateAndTime;

            /// The year.
            #[example = concat!(sample!($class), ".getYear() == 2024")]
            Method getYear(date: $class<'a>) -> i32 { date.0.civil().year as i32 }

            /// The month, where January is 1.
            #[example = concat!(sample!($class), ".getMonthValue() == 3")]
            Method getMonthValue(date: $class<'a>) -> i32 { date.0.civil().month as i32 }

            /// The month.
            #[example = concat!(sample!($class), ".getMonth() == java.time.Month.MARCH")]
            Method getMonth(date: $class<'a>) -> Month { Constant(date.0.civil().month as u32 - 1) }

            /// The day of the month.
            #[example = concat!(sample!($class), ".getDayOfMonth() == 10")]
            Method getDayOfMonth(date: $class<'a>) -> i32 { date.0.civil().day as i32 }

            /// The day of the year.
            #[example = concat!(sample!($class), ".getDayOfYear() == 70")]
            Method getDayOfYear(date: $class<'a>) -> i32 { date.0.day_of_year() as i32 }

            /// The weekday.
            #[example = concat!(sample!($class), ".getDayOfWeek() == java.time.DayOfWeek.SUNDAY")]
            Method getDayOfWeek(date: $class<'a>) -> DayOfWeek { Constant(weekday(date.0.days()) as u32) }

            /// Whether it is at the same point in time as another.
            #[example = concat!(sample!($class), ".isEqual(", sample!($class), ")")]
            Method isEqual(date: $class<'a>, other: $class<'a>) -> bool { date.0.order(other.0).is_eq() }

            /// In another year. 29 February may become the 28th.
            #[example = concat!(sample!($class), ".withYear(2000).getYear() == 2000")]
            #[cost = Cost::Medium]
            Method withYear(date: $class<'a>, year: i32) -> Result<$class<'a>> {
                date.0.with_month(year.into(), date.0.civil().month).map(Of)
            }

            /// In another month, on its last day if it is too short.
            #[example = concat!(sample!($class), ".withMonth(1).getDayOfYear() == 10")]
            #[cost = Cost::Medium]
            Method withMonth(date: $class<'a>, month: i32) -> Result<$class<'a>> {
                date.0.with_month(date.0.civil().year, month.into()).map(Of)
            }

            /// On another day of the month.
            #[example = concat!(sample!($class), ".withDayOfMonth(1).getDayOfYear() == 61")]
            #[cost = Cost::Medium]
            Method withDayOfMonth(date: $class<'a>, day: i32) -> Result<$class<'a>> {
                date.0.with_date(Civil { day: day.into(), ..date.0.civil() }).map(Of)
            }

            /// On another day of the year.
            #[example = concat!(sample!($class), ".withDayOfYear(32).getMonthValue() == 2")]
            #[cost = Cost::Medium]
            Method withDayOfYear(date: $class<'a>, day: i32) -> Result<$class<'a>> { date.0.with_day_of_year(day.into()).map(Of) }
        }
    };
}

macro_rules! clock_fields {
    ($group:ident: $class:ident) => {
        clock_fields! {
            $group: $class,
            0 getHour withHour hour "hour of the day" 12,
            1 getMinute withMinute minute "minute of the hour" 30,
            2 getSecond withSecond second "second of the minute" 45,
            3 getNano withNano nanos "nanosecond of the second" 0,
        }
    };
    ($group:ident: $class:ident, $($index:literal $get:ident $with:ident $field:ident $words:literal $value:literal,)*) => {
        builtins! {
            pub static $group: $class in DateAndTime;
            $(
                #[doc = concat!("The ", $words, ".")]
                #[example = concat!(sample!($class), ".", stringify!($get), "() == ", $value)]
                Method $get(time: $class<'a>) -> i32 { time.0.clock_fields()[$index] as i32 }

                #[doc = concat!("At another ", $words, ".")]
                #[example = concat!(sample!($class), ".", stringify!($with), "(7).", stringify!($get), "() == 7")]
                #[cost = Cost::Medium]
                Method $with(time: $class<'a>, $field: i32) -> Result<$class<'a>> {
                    time.0.with_clock_field($index, $field.into()).map(Of)
                }
            )*

            /// Without what is finer than a unit, which is at most a day.
            #[example = concat!(sample!($class), ".truncatedTo(java.time.temporal.ChronoUnit.HOURS).getMinute() == 0")]
            #[cost = Cost::Medium]
            Method truncatedTo(time: $class<'a>, unit: Unit) -> Result<$class<'a>> { time.0.truncated_to(unit).map(Of) }
        }
    };
}

pub(super) use {clock_fields, common, date_fields, readable, sample, steps};
