//! From a Java value to what its column stores. A value that would lose anything throws.

use rowsplit_javalib::decimal::RoundingMode;
use rowsplit_javalib::time::iso::Temporal;
use rowsplit_javalib::{
    Context, Date, Decimal, Exception, Result, Text, Throw, Type, Value, object,
};

use super::ColumnType;
use crate::builtins::{Boxed, internal};
use crate::ir::{Graph, NodeId};

pub const DAY_MILLIS: i64 = 86_400_000;

/// A node of the column's width if that is a number, a date or a timestamp; sixteen bytes for a
/// decimal or a UUID; and otherwise a Boolean, a String or bytes.
pub fn store(graph: &mut Graph, node: NodeId, column_type: ColumnType) -> NodeId {
    let node = graph.to_object(node);
    let (builtin, settings) = match column_type {
        ColumnType::Text | ColumnType::Json if graph[node].ty != Type::STRING => (&TEXT, vec![]),
        ColumnType::Date => (&DAYS, vec![]),
        ColumnType::Timestamp { per_second, is_wall_time } => (
            &TICKS,
            vec![
                (Value::Long(per_second), Type::LONG),
                (Value::Boolean(is_wall_time), Type::BOOLEAN),
            ],
        ),
        ColumnType::Decimal { precision, scale } => (
            &UNSCALED,
            vec![(Value::Int(precision.into()), Type::INT), (Value::Int(scale.into()), Type::INT)],
        ),
        ColumnType::Uuid => (&UUID_BYTES, vec![]),
        _ => return node,
    };
    let span = graph[node].span;
    let settings = settings.into_iter().map(|(value, ty)| graph.constant(value, ty, span));
    let arguments: Vec<_> = [node].into_iter().chain(settings).collect();
    graph.call(builtin, arguments, span)
}

internal! {
    static TEXT = #[cost = Cost::Medium] fn[cx](value: Value<'a>) -> Result<Option<Text<'a>>> {
        (!value.is_null()).then(|| object::to_text(cx, value)).transpose()
    }

    static DAYS = fn[cx](value: Value<'a>) -> Result<Option<Boxed<i32>>> {
        let days = match value {
            Value::Time(time) => Temporal::from(time).days(),
            _ if let Some(date) = Date::of(value) => match day_of(cx, date) {
                days if cx.zone().to_instant(days.saturating_mul(DAY_MILLIS)) == date.millis => days,
                _ => return Err(misfit("has a time of day, which a column of dates cannot hold; make it a Timestamp")),
            },
            _ => return Ok(None),
        };
        Ok(Some(Boxed(days.try_into().map_err(|_| misfit("is too far from 1970 for a column of dates"))?)))
    }

    static TICKS = fn[cx](value: Value<'a>, per_second: i64, is_wall_time: bool) -> Result<Option<Boxed<i64>>> {
        let (seconds, nanos) = match value {
            Value::Time(time) => (time.seconds, time.nanos.into()),
            _ if let Some(date) = Date::of(value) => {
                let offset = if is_wall_time { cx.zone().offset_at(date.millis) } else { 0 };
                (date.millis.saturating_add(offset).div_euclid(1000), i64::from(date.fraction()))
            }
            _ => return Ok(None),
        };
        let tick = 1_000_000_000 / per_second;
        if nanos % tick != 0 {
            return Err(misfit("has more digits in its second than its column can hold"));
        }
        let ticks = i128::from(seconds) * i128::from(per_second) + i128::from(nanos / tick);
        Ok(Some(Boxed(ticks.try_into().map_err(|_| misfit("is too far from 1970 for its column"))?)))
    }

    static UNSCALED = fn[cx](value: Option<Decimal<'a>>, precision: i32, scale: i32) -> Result<Option<&'a [u8]>> {
        let Some(value) = value else { return Ok(None) };
        match unscaled(cx, value, precision, scale, RoundingMode::Unnecessary) {
            Some(unscaled) => Ok(Some(cx.bytes(&unscaled.to_ne_bytes()))),
            None => Err(misfit(&format!("does not fit a Decimal({precision}, {scale}) exactly; round it with `setScale` or `cast`"))),
        }
    }

    static UUID_BYTES = fn[cx](value: Value<'a>) -> Option<&'a [u8]> {
        let Value::Uuid(high, low) = value else { return None };
        Some(cx.bytes([high.to_be_bytes(), low.to_be_bytes()].as_flattened()))
    }
}

/// The day in the run's zone, from 1970.
pub fn day_of(cx: &Context, date: Date) -> i64 {
    date.millis.saturating_add(cx.zone().offset_at(date.millis)).div_euclid(DAY_MILLIS)
}

/// The digits of `value` at this scale, if they are no more than `precision`.
#[inline]
pub fn unscaled(
    cx: &Context,
    value: Decimal,
    precision: i32,
    scale: i32,
    rounding: RoundingMode,
) -> Option<i128> {
    let digits = value.set_scale(cx, scale, rounding).ok()?.unscaled_i128()?;
    (digits.unsigned_abs() < 10_u128.checked_pow(precision.try_into().ok()?)?).then_some(digits)
}

#[cold]
fn misfit(problem: &str) -> Throw {
    Exception::Conversion.with(format!("the value {problem}"))
}
