//! `java.util.Date`, its relatives, and time zones. `java.time` is in [`iso`].

pub mod civil;
pub mod iso;

mod calendar;
mod date;
mod pattern;
mod simple_format;
mod transitions;
mod zone;
mod zone_names;

pub use calendar::{Calendar, Field};
pub use date::Date;
pub(crate) use pattern::{Style, push_number, push_offset};
pub use simple_format::{SimpleDateFormat, Strictness};
pub use zone::{TimeZone, Zone};

pub const DAY_MILLIS: i64 = 86_400_000;
