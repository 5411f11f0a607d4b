//! How Hop converts a field to another of its types, with its default masks.

use std::sync::LazyLock;

use crate::decimal::RoundingMode;
use crate::time::{SimpleDateFormat, Strictness};
use crate::{
    Address, Class, Context, Date, Decimal, Exception, Result, Text, TextBuilder, Value, math,
    object,
};

static DATE_MASK: LazyLock<SimpleDateFormat> = LazyLock::new(|| {
    SimpleDateFormat::new("yyyy/MM/dd HH:mm:ss.SSS".into()).expect("a valid pattern")
});

/// `to` is String, Long, Double, BigDecimal, Date or Boolean.
pub fn convert<'a>(cx: &'a Context, value: Value<'a>, to: Class) -> Result<Value<'a>> {
    let refused = || {
        let what = match value {
            Value::String(text) => format!("\"{}\"", text.excerpt()),
            other => format!("a {}", other.runtime_type()),
        };
        Exception::Conversion.with(format!("{what} cannot be converted to a {}", to.simple_name()))
    };
    let converted = match (value, to) {
        (Value::Null, _) => Some(value),
        (_, Class::String) => Some(Value::String(to_text(cx, value)?)),
        (Value::String(text), _) if text.as_bytes().is_empty() => Some(Value::Null),
        (Value::String(text), _) => from_text(cx, text, to),
        (Value::Boolean(_), Class::Date) | (Value::Date(_), Class::Boolean) => None,
        (Value::Boolean(truth), _) => from_number(cx, Value::Long(truth.into()), to),
        (Value::Date(_), Class::Date) => Some(value),
        (Value::Date(date), _) => from_number(cx, Value::Long(date.millis), to),
        _ => from_number(cx, value, to),
    };
    converted.ok_or_else(refused)
}

fn from_number<'a>(cx: &'a Context, number: Value<'a>, to: Class) -> Option<Value<'a>> {
    let real = match number {
        Value::Double(real) => Some(real),
        Value::Float(real) => Some(real.into()),
        _ => None,
    };
    let decimal = || Decimal::from_number(number).ok();
    Some(match (to, real) {
        (Class::Long, Some(real)) => Value::Long(math::round(real) as i64),
        (Class::Long, None) => Value::Long(decimal()?.to_long()),
        (Class::Double, _) => Value::Double(real.or_else(|| Some(decimal()?.to_double()))?),
        (Class::BigDecimal, Some(_)) => {
            let decimal = decimal()?;
            Value::Decimal(decimal.set_scale(cx, decimal.scale().max(0), RoundingMode::Down).ok()?)
        }
        (Class::BigDecimal, None) => Value::Decimal(decimal()?),
        (Class::Boolean, Some(real)) => Value::Boolean(real as i32 != 0),
        (Class::Boolean, None) => Value::Boolean(decimal()?.signum() != 0),
        _ => Value::Date(Date::of_number(number)?),
    })
}

fn from_text<'a>(cx: &'a Context, text: Text<'_>, to: Class) -> Option<Value<'a>> {
    let bytes = text.as_bytes();
    match to {
        Class::Boolean => {
            let is_true = ["y", "yes", "true", "1"]
                .iter()
                .any(|it| bytes.eq_ignore_ascii_case(it.as_bytes()));
            Some(Value::Boolean(is_true))
        }
        Class::Date => DATE_MASK.read(cx, bytes, Strictness::RealDate).map(Value::Date),
        _ => match (numeral(cx, bytes)?, to) {
            (Value::Double(real), Class::Long) => Some(Value::Long(real as i64)),
            // Java's parser gives a Double for what no Long can hold, and the cast clamps that.
            (Value::Decimal(decimal), Class::Long)
                if decimal.to_double().abs() >= i64::MAX as f64 =>
            {
                Some(Value::Long(decimal.to_double() as i64))
            }
            (number, _) => from_number(cx, number, to),
        },
    }
}

/// The whole text as `DecimalFormat` reads it in English: `-1,234.5E3`.
fn numeral<'a>(cx: &'a Context, text: &[u8]) -> Option<Value<'a>> {
    match str::from_utf8(text).ok()? {
        "NaN" => return Some(Value::Double(f64::NAN)),
        "∞" => return Some(Value::Double(f64::INFINITY)),
        "-∞" => return Some(Value::Double(f64::NEG_INFINITY)),
        _ => {}
    }
    let whole = text.iter().position(|it| b".E".contains(it)).unwrap_or(text.len());
    if text[..whole].ends_with(b",") || text.iter().any(|it| b"+e".contains(it)) {
        return None;
    }
    let mut plain = TextBuilder::with_capacity(cx, text.len());
    for group in text[..whole].split(|it| *it == b',').chain([&text[whole..]]) {
        plain.push(Text::from_wtf8(group));
    }
    Decimal::parse(cx, plain.as_text()).ok().map(Value::Decimal)
}

fn to_text<'a>(cx: &'a Context, value: Value<'a>) -> Result<Text<'a>> {
    let mut out = TextBuilder::new(cx);
    match value {
        Value::Boolean(truth) => out.push_str(if truth { "Y" } else { "N" }),
        Value::Float(real) => return to_text(cx, Value::Double(real.into())),
        Value::Double(real) => write_real(&mut out, real)?,
        Value::Decimal(decimal) => write_rounded(&mut out, decimal, 20)?,
        Value::Date(date) => {
            out.push(DATE_MASK.format(cx, date)?);
            if let Some(nanos) = date.nanos {
                write!(out, "{:06}", nanos % 1_000_000);
            }
        }
        Value::Bytes(bytes) => out.push_str(&String::from_utf8_lossy(bytes)),
        _ => match Address::held_by(value) {
            Some(address) => address.write(&mut out),
            None => return object::to_text(cx, value),
        },
    }
    out.finish()
}

fn write_real(out: &mut TextBuilder<'_>, real: f64) -> Result<()> {
    const DECIMALS: i32 = 10;
    if real.is_nan() {
        out.push_str("NaN");
        return Ok(());
    }
    out.push_str(if real.is_sign_negative() { "-" } else { "" });
    let digits = match Decimal::from_double(real.abs()) {
        // A tie in the printed digits is settled by the binary value.
        Ok(printed) if printed.scale() == DECIMALS + 1 => {
            Decimal::from_double_exactly(out.context(), real.abs())?
        }
        Ok(printed) => printed,
        Err(_) => {
            out.push_str("∞");
            return Ok(());
        }
    };
    write_rounded(out, digits, DECIMALS)
}

/// With at least one decimal, and no more zeros at the end.
fn write_rounded<'a>(out: &mut TextBuilder<'a>, decimal: Decimal<'a>, decimals: i32) -> Result<()> {
    let cx = out.context();
    let rounded = decimal.set_scale(cx, decimal.scale().min(decimals), RoundingMode::HalfEven)?;
    let stripped = rounded.strip_trailing_zeros(cx)?;
    out.push_str(if rounded.signum() == 0 && decimal.signum() < 0 { "-" } else { "" });
    stripped.write_plain(out);
    out.push_str(if stripped.scale() <= 0 { ".0" } else { "" });
    Ok(())
}
