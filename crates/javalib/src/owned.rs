//! A value that outlives the row it was computed for: a constant or a parameter.

use std::sync::Arc;

use bigdecimal::BigDecimal;

use crate::value::Members;
use crate::{Class, Decimal, Element, Items, Json, Object, Text, Value};

/// Cheap to clone, and what it points at never moves, so generated code may hold its addresses.
#[derive(Clone, Debug)]
pub struct OwnedValue(Storage);

#[derive(Clone, Debug)]
enum Storage {
    Plain(Value<'static>),
    String(Arc<[u8]>),
    Bytes(Arc<[u8]>),
    Json(Arc<[u8]>),
    WideDecimal(Arc<i128>, i32),
    BigDecimal(Arc<BigDecimal>),
    Array(Element, Arc<Items<'static>>),
    List(Arc<Items<'static>>),
    Set(Arc<Items<'static>>),
    Object(Arc<Object>),
    Instance(Class, Arc<Items<'static>>),
}

impl OwnedValue {
    pub fn as_value(&self) -> Value<'_> {
        match &self.0 {
            Storage::Plain(value) => *value,
            Storage::String(bytes) => Value::String(Text::from_wtf8(bytes)),
            Storage::Bytes(bytes) => Value::Bytes(bytes),
            Storage::Json(bytes) => Value::Json(Json::from_valid(bytes)),
            Storage::WideDecimal(unscaled, scale) => {
                Value::Decimal(Decimal::Wide { scale: *scale, unscaled })
            }
            Storage::BigDecimal(big) => Value::Decimal(Decimal::Big(big)),
            Storage::Array(element, items) => Value::Array(*element, items),
            Storage::List(items) => Value::List(items),
            Storage::Set(items) => Value::Set(items),
            Storage::Instance(class, state) => Value::Instance(*class, state),
            Storage::Object(object) => Value::Object(object),
        }
    }
}

impl From<Value<'_>> for OwnedValue {
    fn from(value: Value<'_>) -> Self {
        fn own<'a>(items: &'a Items<'a>) -> Arc<Items<'static>> {
            let members = Members::Owned(items.iter().map(OwnedValue::from).collect());
            Arc::new(Items { members, origin: items.origin })
        }
        use Storage::Plain;
        Self(match value {
            Value::Null => Plain(Value::Null),
            Value::Boolean(it) => Plain(Value::Boolean(it)),
            Value::Byte(it) => Plain(Value::Byte(it)),
            Value::Short(it) => Plain(Value::Short(it)),
            Value::Char(it) => Plain(Value::Char(it)),
            Value::Int(it) => Plain(Value::Int(it)),
            Value::Long(it) => Plain(Value::Long(it)),
            Value::Float(it) => Plain(Value::Float(it)),
            Value::Double(it) => Plain(Value::Double(it)),
            Value::Date(it) => Plain(Value::Date(it)),
            Value::Time(it) => Plain(Value::Time(it)),
            Value::Uuid(high, low) => Plain(Value::Uuid(high, low)),
            Value::Enum(class, ordinal) => Plain(Value::Enum(class, ordinal)),
            Value::Decimal(Decimal::Small { unscaled, scale }) => {
                Plain(Value::Decimal(Decimal::Small { unscaled, scale }))
            }
            Value::Decimal(Decimal::Wide { scale, unscaled }) => {
                Storage::WideDecimal(Arc::new(*unscaled), scale)
            }
            Value::Decimal(Decimal::Big(big)) => Storage::BigDecimal(Arc::new(big.clone())),
            Value::String(text) => Storage::String(text.as_bytes().into()),
            Value::Bytes(bytes) => Storage::Bytes(bytes.into()),
            Value::Json(json) => Storage::Json(json.as_bytes().into()),
            Value::Array(element, items) => Storage::Array(element, own(items)),
            Value::List(items) => Storage::List(own(items)),
            Value::Set(items) => Storage::Set(own(items)),
            Value::Instance(class, state) => Storage::Instance(class, own(state)),
            Value::Object(object) => Storage::Object(Arc::new(object.clone())),
        })
    }
}

impl From<&str> for OwnedValue {
    fn from(text: &str) -> Self {
        Value::String(text.into()).into()
    }
}
