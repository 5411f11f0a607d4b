//! Java's behaviour as plain Rust functions. Knows no Arrow, IR or Cranelift.

pub mod character;
pub mod collection;
pub mod decimal;
pub mod enumeration;
pub mod format;
pub mod hop;
pub mod json;
pub mod math;
pub mod number;
pub mod object;
pub mod regex;
pub mod talend;
pub mod text;
pub mod time;

mod address;
mod context;
mod owned;
mod throw;
mod types;
mod uuid;
mod value;

pub use address::Address;
pub use context::{Context, Environment, ValueLimits};
pub use decimal::Decimal;
pub use json::Json;
pub use owned::OwnedValue;
pub use text::{Locale, Text, TextBuilder};
pub use throw::{Exception, Result, Throw};
pub use time::{Date, Zone};
pub use types::{Class, Element, Primitive, Type};
pub use uuid::Uuid;
pub use value::{Items, JavaObject, Object, Tag, Value};
