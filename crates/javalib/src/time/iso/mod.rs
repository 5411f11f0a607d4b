//! `java.time`.

mod amounts;
mod arithmetic;
mod formatter;
mod temporal;
mod text;
mod zone_id;

pub use amounts::Period;
pub use arithmetic::Unit;
pub use formatter::{Formatter, Standard};
pub use temporal::{Place, Temporal};
pub use zone_id::ZoneId;

use crate::{Class, Exception, Result, Throw};

pub const DAY_SECONDS: i64 = 86_400;
pub const BILLION: i64 = 1_000_000_000;

/// A value of any class that is no more than a number of seconds: a `Duration`, a `ZoneOffset`, an
/// `Instant`, or a local date or time, whose wall time counts from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Time {
    pub seconds: i64,
    pub nanos: u32,
    pub class: Class,
}

impl Time {
    #[inline]
    pub fn of_millis(class: Class, millis: i64) -> Self {
        Self {
            seconds: millis.div_euclid(1000),
            nanos: millis.rem_euclid(1000) as u32 * 1_000_000,
            class,
        }
    }

    /// `nanos` may be negative, or more than a second.
    #[inline]
    pub fn of_seconds(class: Class, seconds: i64, nanos: i64) -> Result<Self> {
        let seconds = seconds.checked_add(nanos.div_euclid(BILLION)).ok_or_else(overflow)?;
        Ok(Self { seconds, nanos: nanos.rem_euclid(BILLION) as u32, class })
    }

    #[inline]
    pub fn total_nanos(self) -> i128 {
        i128::from(self.seconds) * i128::from(BILLION) + i128::from(self.nanos)
    }

    /// Rounded down.
    #[inline]
    pub fn total_millis(self) -> Result<i64> {
        narrow(i128::from(self.seconds) * 1000 + i128::from(self.nanos / 1_000_000))
    }
}

#[inline]
pub fn narrow<T: TryFrom<i128>>(number: i128) -> Result<T> {
    T::try_from(number).map_err(|_| overflow())
}

/// A field's value, which must be from `low` to `high`.
#[inline]
pub fn within(field: &str, value: i64, low: i64, high: i64) -> Result<i64> {
    if (low..=high).contains(&value) { Ok(value) } else { Err(invalid(field, value)) }
}

#[cold]
fn invalid(field: &str, value: i64) -> Throw {
    Exception::DateTime.with(format!("Invalid value for {field}: {value}"))
}

#[cold]
fn overflow() -> Throw {
    Exception::Arithmetic.with("long overflow")
}
