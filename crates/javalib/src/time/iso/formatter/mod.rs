//! `DateTimeFormatter`, in the locale `en-US`.

mod items;
mod parse;
mod print;
mod resolve;

use std::sync::LazyLock;

use items::Item;

use crate::{Class, Context, JavaObject, Result, Text};

#[derive(Debug)]
pub struct Formatter {
    pattern: String,
    items: Vec<Item>,
    /// Java's own formats refuse 30 February and take any letter case. A pattern does neither.
    is_standard: bool,
}

/// The formats that Java declares.
#[derive(Clone, Copy)]
pub enum Standard {
    LocalDate,
    LocalTime,
    LocalDateTime,
    OffsetDateTime,
    ZonedDateTime,
    Date,
    Time,
    DateTime,
    BasicDate,
    Instant,
    YearMonth,
    Year,
}

/// With letters of our own: `f` is a fraction of any length, `i` an offset whose minutes may be left
/// out, `j` a year of just four digits, and `r` a zone that is no mere offset.
const STANDARD_PATTERNS: [&str; 12] = [
    "uuuu-MM-dd",
    "HH:mm[:ss[f]]",
    "uuuu-MM-dd'T'HH:mm[:ss[f]]",
    "uuuu-MM-dd'T'HH:mm[:ss[f]]i",
    "uuuu-MM-dd'T'HH:mm[:ss[f]]i['['r']']",
    "uuuu-MM-dd[XXXXX]",
    "HH:mm[:ss[f]][XXXXX]",
    "uuuu-MM-dd'T'HH:mm[:ss[f]][XXXXX['['r']']]",
    "jMMdd[XXXX]",
    "uuuu-MM-dd'T'HH:mm:ss[f]XXXXX",
    "uuuu-MM",
    "u",
];

impl Formatter {
    /// `ofPattern`.
    pub fn new(pattern: Text<'_>) -> Result<Self> {
        let items = items::read(pattern, false)?;
        Ok(Self { pattern: pattern.to_string_lossy().into(), items, is_standard: false })
    }

    pub fn standard(format: Standard) -> Self {
        let pattern = STANDARD_PATTERNS[format as usize];
        let items = items::read(pattern.into(), true).unwrap_or_default();
        Self { pattern: pattern.into(), items, is_standard: true }
    }

    /// What a class's `parse` reads.
    pub fn default_for(class: Class) -> &'static Self {
        macro_rules! by_class {
            ($($class:ident),*) => {
                match class {
                    $(Class::$class => {
                        static FORMAT: LazyLock<Formatter> = LazyLock::new(|| Formatter::standard(Standard::$class));
                        &FORMAT
                    })*
                    _ => Self::default_for(Class::LocalDate),
                }
            };
        }
        by_class!(
            LocalDate,
            LocalTime,
            LocalDateTime,
            OffsetDateTime,
            ZonedDateTime,
            Instant,
            YearMonth,
            Year
        )
    }
}

impl JavaObject for Formatter {
    fn class(&self) -> Class {
        Class::DateTimeFormatter
    }

    fn to_text(&self, _: &Context) -> String {
        self.pattern.clone()
    }
}
