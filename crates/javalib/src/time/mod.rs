//! `java.util.Date`, its relatives, and time zones.

pub mod civil;

mod calendar;
mod date;
mod transitions;
mod zone;

pub use calendar::{Calendar, Field};
pub use date::Date;
pub use zone::Zone;

pub const DAY_MILLIS: i64 = 86_400_000;
