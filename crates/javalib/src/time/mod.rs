//! `java.util.Date`, its relatives, and time zones.

mod zone;

pub use zone::Zone;

/// A `java.util.Date`, or a `java.sql.Timestamp` if it has `nanos`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Date {
    /// What `getTime()` returns.
    pub millis: i64,
    /// What `getNanos()` returns: the whole fraction of the second.
    pub nanos: Option<u32>,
}
