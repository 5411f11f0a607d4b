//! How a column lies in memory, and which value its bits stand for.

use std::ops::RangeInclusive;

use rowsplit_javalib::{Context, Date, Decimal, Type, Value, Zone};

pub(crate) const DAY_MILLIS: i64 = 86_400_000;

/// What a kernel is specialised for, for one field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout {
    pub storage: Storage,
    pub has_nulls: bool,
    /// If so, `storage` is that of the dictionary's values.
    pub is_dictionary: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    Boolean,
    Whole(Whole),
    Float32,
    Float64,
    Text(Strings),
    Binary(Strings),
    /// Generated code reads it through [`Cells`](crate::Cells).
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Strings {
    Offsets32,
    Offsets64,
    Views,
}

/// Anything that is stored as an integer of 1 to 16 bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Whole {
    pub bytes: u8,
    pub is_signed: bool,
    pub meaning: Meaning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    Number,
    Decimal {
        scale: i32,
    },
    /// A day, which stands for its midnight in the run's zone.
    Date {
        per_day: i64,
    },
    Timestamp {
        per_second: i64,
        is_wall_time: bool,
    },
}

impl Layout {
    /// The storage that generated code may load from directly.
    pub(crate) fn direct(self) -> Storage {
        if self.is_dictionary { Storage::Other } else { self.storage }
    }
}

impl Strings {
    /// The size of one offset or view.
    pub const fn entry_bytes(self) -> usize {
        match self {
            Strings::Offsets32 => 4,
            Strings::Offsets64 => 8,
            Strings::Views => 16,
        }
    }
}

impl Whole {
    /// What `raw` stands for in a field of type `ty`.
    #[inline]
    pub fn value(self, cx: &Context, raw: i128, ty: Type) -> Value<'_> {
        let narrow = raw as i64;
        match self.meaning {
            Meaning::Number => {
                let long = Value::Long(narrow);
                ty.unboxed().and_then(|primitive| long.convert(primitive)).unwrap_or(long)
            }
            Meaning::Decimal { scale } => Value::Decimal(Decimal::from_i128(cx, raw, scale)),
            Meaning::Date { per_day } => {
                let midnight = narrow.div_euclid(per_day).saturating_mul(DAY_MILLIS);
                Value::Date(Date { millis: cx.zone().to_instant(midnight), nanos: None })
            }
            Meaning::Timestamp { per_second, is_wall_time } => {
                let nanos = narrow.rem_euclid(per_second) * (1_000_000_000 / per_second);
                let millis = match per_second {
                    1 => narrow.saturating_mul(1000),
                    _ => narrow.div_euclid(per_second / 1000),
                };
                let millis = if is_wall_time { cx.zone().to_instant(millis) } else { millis };
                Value::Date(Date { millis, nanos: Some(nanos as u32) })
            }
        }
    }

    /// Every raw value.
    pub fn domain(self) -> RangeInclusive<i128> {
        let unused = 128 - 8 * u32::from(self.bytes);
        match self.is_signed {
            true => i128::MIN >> unused..=i128::MAX >> unused,
            false => 0..=(u128::MAX >> unused) as i128,
        }
    }

    /// Whether a larger raw value never stands for a smaller one. Wall time jumps back after a gap.
    pub fn never_falls(self, zone: &Zone) -> bool {
        !matches!(self.meaning, Meaning::Timestamp { is_wall_time: true, .. })
            || zone.fixed_offset().is_some()
    }

    /// How to get `getTime()` by arithmetic that cannot overflow, where that is possible.
    pub(crate) fn to_millis(self, zone: &Zone) -> Option<ToMillis> {
        match self.meaning {
            Meaning::Date { per_day: 1 } => {
                Some(ToMillis { multiply: DAY_MILLIS, divide: 1, subtract: zone.fixed_offset()? })
            }
            Meaning::Timestamp { per_second, is_wall_time } if per_second >= 1000 => {
                let subtract = if is_wall_time { zone.fixed_offset()? } else { 0 };
                let divide = per_second / 1000;
                (divide > 1 || subtract == 0).then_some(ToMillis { multiply: 1, divide, subtract })
            }
            _ => None,
        }
    }
}

/// `floor(raw * multiply / divide) - subtract`.
#[derive(Clone, Copy)]
pub(crate) struct ToMillis {
    pub multiply: i64,
    pub divide: i64,
    pub subtract: i64,
}
