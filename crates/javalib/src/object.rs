//! The methods of `java.lang.Object` and `Comparable`, for every kind of value.

use crate::number::{compare_doubles, double_bits, float_bits, hash_long};
use crate::time::Calendar;
use crate::time::iso::{Period, Temporal, Unit};
use crate::{Address, Date, Decimal, Uuid, collection, enumeration, number};
use crate::{Class, Context, Exception, Items, Primitive, Result, Text, TextBuilder, Throw, Value};

/// `Objects.equals`. Arrays have no identity here, so they are equal if their members are.
#[inline]
pub fn equals(left: Value<'_>, right: Value<'_>) -> bool {
    match (left, right) {
        (Value::String(left), Value::String(right)) => left == right,
        (Value::Long(left), Value::Long(right)) => left == right,
        _ => equals_in_general(left, right),
    }
}

fn equals_in_general(left: Value<'_>, right: Value<'_>) -> bool {
    match (left, right) {
        (Value::Null, Value::Null) => true,
        (Value::Boolean(left), Value::Boolean(right)) => left == right,
        (Value::Byte(left), Value::Byte(right)) => left == right,
        (Value::Short(left), Value::Short(right)) => left == right,
        (Value::Char(left), Value::Char(right)) => left == right,
        (Value::Int(left), Value::Int(right)) => left == right,
        (Value::Float(left), Value::Float(right)) => float_bits(left) == float_bits(right),
        (Value::Double(left), Value::Double(right)) => double_bits(left) == double_bits(right),
        (Value::Decimal(left), Value::Decimal(right)) => left.equals(right),
        (Value::Enum(class, left), Value::Enum(same, right)) => class == same && left == right,
        (Value::Json(left), Value::Json(right)) => left.equals(right),
        (Value::Uuid(high, low), Value::Uuid(other_high, other_low)) => {
            (high, low) == (other_high, other_low)
        }
        (
            Value::Instance(
                class @ (Class::BigInteger
                | Class::Inet4Address
                | Class::Inet6Address
                | Class::GregorianCalendar
                | Class::Period
                | Class::ZonedDateTime
                | Class::OffsetDateTime),
                left,
            ),
            Value::Instance(same, right),
        ) => class == same && collection::equal_in_order(left, right),
        (Value::Bytes(left), Value::Bytes(right)) => left == right,

        (Value::Array(_, left), Value::Array(_, right))
        | (Value::List(left), Value::List(right)) => collection::equal_in_order(left, right),
        (Value::Set(left), Value::Set(right)) => collection::equal_as_sets(left, right),
        (Value::Object(left), Value::Object(right)) => left.equals(&**right),
        (Value::Time(left), Value::Time(right)) => left == right,
        _ => dates(left, right).is_some_and(|(left, right)| left.equals(right)),
    }
}

/// `==` on two objects. Null is only null, numbers compare as Java's primitives do, decimals by
/// `compareTo`, dates as instants, and all else by `equals`.
pub fn same_value(left: Value<'_>, right: Value<'_>) -> bool {
    if let (Some(left), Some(right)) = (left.as_integer(), right.as_integer()) {
        return left == right;
    }
    if let Some(decimal) = Decimal::held_by(left).or(Decimal::held_by(right)) {
        let other = if Decimal::held_by(left).is_some() { right } else { left };
        return match other {
            Value::Float(_) | Value::Double(_) => {
                same_value(Value::Double(decimal.to_double()), other)
            }
            _ => (other.as_integer().map(Decimal::from_long).or(Decimal::held_by(other)))
                .is_some_and(|other| decimal.compare(other).is_eq()),
        };
    }
    let is_double = |value| matches!(value, Value::Double(_));
    let wider =
        if is_double(left) || is_double(right) { Primitive::Double } else { Primitive::Float };
    match (left.convert(wider).unwrap_or(left), right.convert(wider).unwrap_or(right)) {
        (Value::Double(left), Value::Double(right)) => left == right,
        (Value::Float(left), Value::Float(right)) => left == right,
        _ => dates(left, right)
            .map_or_else(|| equals(left, right), |(left, right)| left.order(right).is_eq()),
    }
}

/// `String.valueOf`.
#[inline]
pub fn to_text<'a>(cx: &'a Context, value: Value<'a>) -> Result<Text<'a>> {
    if let Value::String(text) = value {
        return Ok(text);
    }
    let mut out = TextBuilder::new(cx);
    write_text(&mut out, value)?;
    out.finish()
}

/// Appends `String.valueOf(value)`.
pub fn write_text(out: &mut TextBuilder<'_>, value: Value<'_>) -> Result<()> {
    match value {
        Value::Null => out.push_str("null"),
        Value::Boolean(truth) => out.push_str(if truth { "true" } else { "false" }),
        Value::Char(unit) => out.push_code_point(unit.into()),
        Value::Byte(_) | Value::Short(_) | Value::Int(_) | Value::Long(_) => {
            out.push_str(itoa::Buffer::new().format(value.as_integer().unwrap_or(0)));
        }
        Value::Float(real) => number::write_float(out, real),
        Value::Double(real) => number::write_double(out, real),
        Value::String(text) => out.push(text),
        Value::Date(date) => date.write(out),
        Value::Decimal(decimal) => decimal.write(out),
        Value::Instance(Class::SqlDate, _) if let Some(date) = Date::of(value) => {
            date.write_day(out)
        }
        _ if let Some(temporal) = Temporal::of(value) => temporal.write(out),
        _ if let Some(period) = Period::of(value) => period.write(out),
        Value::Enum(Class::ChronoUnit, ordinal) => out.push_str(Unit(ordinal).text()),
        Value::Enum(class, ordinal) => out.push_str(enumeration::name(class, ordinal)),
        Value::Json(json) => json.write(out),
        Value::Uuid(high, low) => Uuid(high, low).write(out),
        _ if let Some(address) = Address::held_by(value) => {
            out.push_str("/");
            address.write(out);
        }
        // Java prints an address, which says nothing of the members either.
        Value::Bytes(_) => write!(out, "[B@{:x}", hash_code(value)),
        Value::Array(..) => write!(out, "{}@{:x}", value.runtime_type(), hash_code(value)),
        Value::List(items) | Value::Set(items) => collection::write_members(out, items.iter())?,
        Value::Instance(Class::StringBuilder | Class::BigInteger, state) => {
            state.iter().try_for_each(|text| write_text(out, text))?;
        }
        Value::Instance(class, _) => out.push_str(class.full_name()),
        Value::Object(object) => out.push_str(&object.to_text(out.context())),
        other => return Err(Exception::Internal.with(format!("{other:?} has no text"))),
    }
    out.check()
}

/// `a + b + ...`, where one of the first two is text.
#[inline]
pub fn concatenate<'a>(cx: &'a Context, parts: &'a Items<'a>) -> Result<Text<'a>> {
    let mut out = TextBuilder::with_capacity(cx, 32 * parts.len().min(16));
    parts.try_each(|part| {
        match *part {
            Value::String(text) => out.push(text),
            other => write_text(&mut out, other)?,
        }
        Ok(())
    })?;
    out.finish()
}

/// `Objects.hashCode`.
pub fn hash_code(value: Value<'_>) -> i32 {
    match value {
        Value::Boolean(truth) => [1237, 1231][usize::from(truth)],
        Value::Byte(whole) => whole.into(),
        Value::Short(whole) => whole.into(),
        Value::Char(unit) => unit.into(),
        Value::Int(whole) => whole,
        Value::Long(whole) => hash_long(whole),
        Value::Float(real) => float_bits(real),
        Value::Double(real) => hash_long(double_bits(real)),
        Value::String(text) => text.hash_code(),
        Value::Decimal(decimal) => decimal.hash_code(),
        Value::Json(json) => json.hash_code(),
        Value::Uuid(high, low) => hash_long(high ^ low),
        _ if let Some(whole) = Decimal::held_by(value) => whole.unscaled_hash_code(),
        _ if let Some(address) = Address::held_by(value) => address.hash_code(),
        _ if let Some(date) = Date::of(value) => hash_long(date.millis),
        _ if let Some(temporal) = Temporal::of(value) => temporal.hash_code(),
        _ if let Some(period) = Period::of(value) => period.hash_code(),
        Value::Bytes(bytes) => collection::hash_in_order(collection::byte_values(bytes)),
        Value::Array(_, items) | Value::List(items) => collection::hash_in_order(items.iter()),
        Value::Set(items) => items.iter().map(hash_code).fold(0, i32::wrapping_add),
        Value::Object(object) => object.hash_code(),
        _ => 0,
    }
}

/// `Comparable.compareTo`. Throws on null, and on values of two classes.
pub fn compare_to(left: Value<'_>, right: Value<'_>) -> Result<i32> {
    let order = match (left, right) {
        (Value::Null, _) | (_, Value::Null) => return Err(Throw::null()),
        (Value::Boolean(left), Value::Boolean(right)) => Some(left.cmp(&right) as i32),
        (Value::Byte(left), Value::Byte(right)) => Some(i32::from(left) - i32::from(right)),
        (Value::Short(left), Value::Short(right)) => Some(i32::from(left) - i32::from(right)),
        (Value::Char(left), Value::Char(right)) => Some(i32::from(left) - i32::from(right)),
        (Value::Int(left), Value::Int(right)) => Some(left.cmp(&right) as i32),
        (Value::Long(left), Value::Long(right)) => Some(left.cmp(&right) as i32),
        (Value::Float(left), Value::Float(right)) => {
            Some(compare_doubles(left.into(), right.into()))
        }
        (Value::Double(left), Value::Double(right)) => Some(compare_doubles(left, right)),
        (Value::String(left), Value::String(right)) => Some(left.compare_to(right)),
        _ if let Some((left, right)) = dates(left, right) => Some(left.compare_to(right)),
        _ if let Some((left, right)) = Temporal::of(left).zip(Temporal::of(right)) => {
            (left.wall.class == right.wall.class).then(|| left.compare_to(right))
        }
        _ if let Some((left, right)) =
            Calendar::millis_of(left).zip(Calendar::millis_of(right)) =>
        {
            Some(left.cmp(&right) as i32)
        }
        (Value::Decimal(_), Value::Decimal(_)) | (Value::Instance(..), Value::Instance(..)) => {
            (Decimal::held_by(left).zip(Decimal::held_by(right)))
                .map(|(left, right)| left.compare(right) as i32)
        }
        (Value::Enum(class, left), Value::Enum(same, right)) => {
            (class == same).then_some(left as i32 - right as i32)
        }
        (Value::Uuid(high, low), Value::Uuid(other_high, other_low)) => {
            Some(Uuid(high, low).cmp(&Uuid(other_high, other_low)) as i32)
        }
        (Value::Object(left), Value::Object(right)) => left.compare_to(&**right),
        _ => None,
    };
    order.ok_or_else(|| {
        let (left, right) = (left.runtime_type(), right.runtime_type());
        Exception::ClassCast.with(format!("{right} cannot be cast to {left}"))
    })
}

#[inline]
fn dates(left: Value<'_>, right: Value<'_>) -> Option<(Date, Date)> {
    Date::of(left).zip(Date::of(right))
}
