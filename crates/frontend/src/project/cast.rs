//! Foundry's `cast`, which gives null for a value that cannot be the type.

use rowsplit_javalib::decimal::RoundingMode;
use rowsplit_javalib::time::iso::Temporal;
use rowsplit_javalib::{
    Class, Context, Date, Decimal, Primitive, Result, Text, TextBuilder, Type, Value, object,
};

use super::ColumnType;
use super::store::{day_of, unscaled};
use crate::builtins::{Boxed, internal};
use crate::cells::{self, Numeral};
use crate::ir::{Graph, Node, NodeId, Op};
use crate::lowering::Checked;
use crate::{CellFormat, Diagnostic, Span};

/// An object as `to`. A Date is a `LocalDate`. Text is read as a cell of this format is.
pub fn lower(
    graph: &mut Graph,
    value: NodeId,
    to: ColumnType,
    format: CellFormat,
    span: Span,
) -> Checked<NodeId> {
    let from = graph[value].ty;
    if !is_possible(from, to) {
        return Err(Diagnostic::new(
            span,
            format!("a value of type {from} cannot be cast to {to}"),
        ));
    }
    let format = format as i32;
    let (builtin, settings, class) = match to {
        ColumnType::Byte => (&BYTE, vec![format], Class::Byte),
        ColumnType::Short => (&SHORT, vec![format], Class::Short),
        ColumnType::Integer => (&INTEGER, vec![format], Class::Integer),
        ColumnType::Long => (&LONG, vec![format], Class::Long),
        ColumnType::Float => (&FLOAT, vec![format], Class::Float),
        ColumnType::Double => (&DOUBLE, vec![format], Class::Double),
        ColumnType::Boolean => (&BOOLEAN, vec![], Class::Boolean),
        ColumnType::Decimal { precision, scale } => {
            (&DECIMAL, vec![format, precision.into(), scale.into()], Class::BigDecimal)
        }
        ColumnType::Text => (&TEXT, vec![], Class::String),
        ColumnType::Date => (&DATE, vec![], Class::LocalDate),
        ColumnType::Timestamp { .. } => (&TIMESTAMP, vec![], Class::Timestamp),
        ColumnType::Json => (&JSON, vec![], Class::JsonNode),
        ColumnType::Uuid => (&UUID, vec![], Class::Uuid),
        ColumnType::Binary => return Ok(graph.call(&BINARY, [value], span)),
    };
    let ty = Type::Object(class);
    if from == ty && !matches!(class, Class::BigDecimal | Class::Timestamp) {
        return Ok(value);
    }
    if let Some(converted) = ty.unboxed().and_then(|to| widened(graph, value, to)) {
        return Ok(converted);
    }
    let settings = settings.into_iter().map(|it| graph.constant(Value::Int(it), Type::INT, span));
    let arguments: Vec<_> = [value].into_iter().chain(settings).collect();
    let call = graph.call(builtin, arguments, span);
    Ok(if builtin.result == ty { call } else { graph.add(Op::Cast, [call], ty, span) })
}

/// Java's own conversion, which is vector code, where that cannot fail.
fn widened(graph: &mut Graph, value: NodeId, to: Primitive) -> Option<NodeId> {
    use Primitive::*;
    let Node { ty, span, .. } = graph[value];
    let rank =
        |primitive| [Byte, Short, Int, Long, Float, Double].iter().position(|it| *it == primitive);
    if rank(ty.unboxed()?)? > rank(to)? {
        return None;
    }
    let converted = |graph: &mut Graph, number| {
        let number = graph.to_primitive(number, to);
        graph.to_object(number)
    };
    match graph[value].op {
        Op::Box => Some(converted(graph, graph[value].operands[0])),
        Op::Field(_) => {
            let ty = Type::Object(to.boxed());
            let is_null = graph.test(Op::IsNull, [value], span);
            let branches =
                [is_null, graph.constant(Value::Null, ty, span), converted(graph, value)];
            Some(graph.add(Op::If, branches, ty, span))
        }
        _ => None,
    }
}

fn is_possible(from: Type, to: ColumnType) -> bool {
    let is_any = |classes: &[Class]| classes.iter().any(|&it| from.is_subtype_of(Type::Object(it)));
    Type::STRING.is_subtype_of(from)
        || match to {
            ColumnType::Text => !matches!(from, Type::Array(_)) || from == Type::BYTES,
            ColumnType::Date | ColumnType::Timestamp { .. } => {
                is_any(&[Class::Date, Class::LocalDate, Class::LocalDateTime])
            }
            ColumnType::Binary => from.is_subtype_of(Type::BYTES),
            ColumnType::Json => is_any(&[Class::JsonNode]),
            ColumnType::Uuid => is_any(&[Class::Uuid]),
            _ => is_any(&[Class::Number, Class::Boolean]),
        }
}

internal! {
    static BYTE = #[cost = Cost::Medium] fn[cx](value: Value<'a>, format: CellFormat) -> Option<Boxed<i8>> {
        whole(cx, value, format)
    }

    static SHORT = #[cost = Cost::Medium] fn[cx](value: Value<'a>, format: CellFormat) -> Option<Boxed<i16>> {
        whole(cx, value, format)
    }

    static INTEGER = #[cost = Cost::Medium] fn[cx](value: Value<'a>, format: CellFormat) -> Option<Boxed<i32>> {
        whole(cx, value, format)
    }

    static LONG = #[cost = Cost::Medium] fn[cx](value: Value<'a>, format: CellFormat) -> Option<Boxed<i64>> {
        whole(cx, value, format)
    }

    static FLOAT = #[cost = Cost::Medium] fn[cx](value: Value<'a>, format: CellFormat) -> Option<Boxed<f32>> {
        match primitive(value, Primitive::Float) {
            Some(Value::Float(number)) => Some(Boxed(number)),
            _ => Some(Boxed(numeral(cx, value, format)?.to_float())),
        }
    }

    static DOUBLE = #[cost = Cost::Medium] fn[cx](value: Value<'a>, format: CellFormat) -> Option<Boxed<f64>> {
        match primitive(value, Primitive::Double) {
            Some(Value::Double(number)) => Some(Boxed(number)),
            _ => Some(Boxed(numeral(cx, value, format)?.to_double())),
        }
    }

    static DECIMAL = #[cost = Cost::Medium]
    fn[cx](value: Value<'a>, format: CellFormat, precision: i32, scale: i32) -> Option<Decimal<'a>> {
        let decimal = match value {
            Value::Decimal(decimal) => decimal,
            Value::Boolean(truth) => Decimal::from_i128(cx, truth.into(), 0),
            _ => numeral(cx, value, format)?.to_decimal(cx)?,
        };
        Some(Decimal::from_i128(cx, unscaled(cx, decimal, precision, scale, RoundingMode::HalfUp)?, scale))
    }

    static BOOLEAN = #[cost = Cost::Medium] fn[cx](value: Value<'a>) -> Option<Boxed<bool>> {
        match (read(cx, value, Class::Boolean), value.convert(Primitive::Double)) {
            (Value::Boolean(truth), _) => Some(Boxed(truth)),
            (_, Some(Value::Double(number))) => Some(Boxed(number != 0.0)),
            (Value::Decimal(decimal), _) => Some(Boxed(decimal.signum() != 0)),
            _ => None,
        }
    }

    static TEXT = #[cost = Cost::Medium] fn[cx](value: Value<'a>) -> Result<Option<Text<'a>>> {
        Ok(match value {
            Value::Null => None,
            Value::Bytes(bytes) => str::from_utf8(bytes).ok().map(Text::from),
            Value::Decimal(decimal) => {
                let mut text = TextBuilder::new(cx);
                decimal.write_plain(&mut text);
                Some(text.finish()?)
            }
            Value::Date(date) => Some(date_text(cx, date)?),
            other => Some(object::to_text(cx, other)?),
        })
    }

    static BINARY = fn(value: Value<'a>) -> Option<&'a [u8]> {
        match value {
            Value::String(text) => Some(text.as_bytes()),
            Value::Bytes(bytes) => Some(bytes),
            _ => None,
        }
    }

    static DATE = #[cost = Cost::Medium] fn[cx](value: Value<'a>) -> Value<'a> {
        match read(cx, value, Class::Date) {
            value if let Some(date) = Date::of(value) => Temporal::of_epoch_day(day_of(cx, date)).map_or(Value::Null, |it| it.to_value(cx)),
            Value::Time(time) if Temporal::from(time).has_date() => Temporal::from(time).day().to_value(cx),
            _ => Value::Null,
        }
    }

    static TIMESTAMP = #[cost = Cost::Medium] fn[cx](value: Value<'a>) -> Option<Date> {
        let (millis, nanos) = match read(cx, value, Class::Timestamp) {
            value if let Some(date) = Date::of(value) => (date.millis, date.fraction()),
            Value::Time(time) if Temporal::from(time).has_date() => (cx.zone().to_instant(time.total_millis().ok()?), time.nanos),
            _ => return None,
        };
        // Foundry's timestamps count microseconds.
        millis.checked_mul(1000).map(|_| Date { millis, nanos: Some(nanos - nanos % 1000) })
    }

    static JSON = #[cost = Cost::High] fn[cx](value: Value<'a>) -> Value<'a> {
        Some(read(cx, value, Class::JsonNode)).filter(|it| matches!(it, Value::Json(_))).unwrap_or(Value::Null)
    }

    static UUID = #[cost = Cost::Medium] fn[cx](value: Value<'a>) -> Value<'a> {
        Some(read(cx, value, Class::Uuid)).filter(|it| matches!(it, Value::Uuid(..))).unwrap_or(Value::Null)
    }
}

/// Text must be written as a whole number, so `1.0` is none. Other numbers lose their fraction.
#[inline(always)]
fn whole<'a, T: TryFrom<i128>>(
    cx: &'a Context,
    value: Value<'a>,
    format: CellFormat,
) -> Option<Boxed<T>> {
    let number = match value {
        Value::String(_) => numeral(cx, value, format)?.to_mixed().as_integer()?.into(),
        _ => truncated(cx, value)?,
    };
    number.try_into().ok().map(Boxed)
}

fn truncated(cx: &Context, value: Value) -> Option<i128> {
    match value {
        Value::Boolean(truth) => Some(truth.into()),
        Value::Float(number) => (!number.is_nan()).then_some(number as i128),
        Value::Double(number) => (!number.is_nan()).then_some(number as i128),
        Value::Decimal(decimal) => unscaled(cx, decimal, 19, 0, RoundingMode::Down),
        other => other.as_integer().map(i128::from),
    }
}

#[inline(always)]
fn primitive(value: Value, to: Primitive) -> Option<Value<'static>> {
    match value {
        Value::Boolean(truth) => Value::Int(truth.into()).convert(to),
        Value::Decimal(decimal) => decimal.to_primitive(to),
        other => other.convert(to),
    }
}

/// Text as a number, and any other number by way of its text.
#[inline(always)]
fn numeral<'a>(cx: &'a Context, value: Value<'a>, format: CellFormat) -> Option<Numeral<'a>> {
    let (text, format) = match value {
        Value::Null => return None,
        Value::String(text) => (text, format),
        other => (object::to_text(cx, other).ok()?, CellFormat::Csv),
    };
    // A refusal builds its message, so the commonest junk is told apart without one.
    let is_word = |text: &[u8]| match text {
        [] => true,
        [first, ..] => {
            first.is_ascii_alphabetic()
                && !matches!(text.get(..3), Some(b"NaN" | b"nan" | b"Inf" | b"inf"))
        }
    };
    if is_word(text.as_bytes()) {
        None
    } else {
        Numeral::parse(cx, text.as_bytes(), format).ok()?
    }
}

/// Text as a cell of this class would be read, or null. Any other value stays as it is.
fn read<'a>(cx: &'a Context, value: Value<'a>, to: Class) -> Value<'a> {
    match (value, cells::reader(Type::Object(to), CellFormat::Csv)) {
        (Value::String(_), Some(reader)) => {
            reader.call(cx, &[value, Value::Int(CellFormat::Csv as i32)]).unwrap_or(Value::Null)
        }
        _ => value,
    }
}

/// `2020-01-01` for a day, and otherwise `2020-10-01 00:00:01`, with any fraction.
fn date_text<'a>(cx: &'a Context, date: Date) -> Result<Text<'a>> {
    let nanos = Some(date.fraction());
    let text = object::to_text(cx, Value::Date(Date { nanos, ..date }))?.as_bytes();
    let day = text.strip_suffix(b" 00:00:00.0").filter(|_| date.nanos.is_none());
    Ok(Text::from_wtf8(day.or(text.strip_suffix(b".0")).unwrap_or(text)))
}
