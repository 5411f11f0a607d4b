//! A list of constants, built once for quick look-up.

use foldhash::HashSet;
use rowsplit_javalib::{Primitive, Text, Type, Value};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct ConstantSet {
    pub members: Members,
    pub has_null: bool,
    index: Index,
}

/// In ascending order, without repeats.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Members {
    /// Boxes of one primitive. A boolean is 0 or 1, and a double is its bits.
    Numbers(Primitive, Vec<i64>),
    Texts(Vec<Box<[u8]>>),
}

#[derive(Debug, Default, PartialEq, Eq)]
struct Index {
    numbers: HashSet<i64>,
    texts: HashSet<Box<[u8]>>,
}

/// It follows from the members, so it adds nothing to a hash.
impl std::hash::Hash for Index {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

impl ConstantSet {
    /// Those of `values` that an object of type `ty` can equal. `None` if that type has no sets.
    pub fn new<'a>(ty: Type, values: impl Iterator<Item = Value<'a>>) -> Option<Self> {
        let mut has_null = false;
        let values = values.inspect(|value| has_null |= value.is_null());
        let mut index = Index::default();
        let members = if ty == Type::STRING {
            index.texts.extend(values.filter_map(|value| match value {
                Value::String(text) => Some(text.as_bytes().into()),
                _ => None,
            }));
            Members::Texts(sorted(&index.texts))
        } else {
            let primitive = ty.unboxed().filter(|it| *it != Primitive::Float)?;
            index.numbers.extend(values.filter(|it| it.runtime_type() == ty).filter_map(key));
            Members::Numbers(primitive, sorted(&index.numbers))
        };
        Some(Self { members, has_null, index })
    }

    /// `value` is null or of the type that the set was built for.
    #[inline]
    pub fn contains(&self, value: Value<'_>) -> bool {
        match value {
            Value::Null => self.has_null,
            Value::String(text) => self.index.texts.contains(text.as_bytes()),
            number => key(number).is_some_and(|key| self.index.numbers.contains(&key)),
        }
    }

    /// The members apart from null.
    pub fn values(&self) -> Vec<Value<'_>> {
        match &self.members {
            Members::Texts(texts) => {
                texts.iter().map(|it| Value::String(Text::from_wtf8(it))).collect()
            }
            Members::Numbers(primitive, keys) => (keys.iter())
                .filter_map(|&key| match primitive {
                    Primitive::Boolean => Some(Value::Boolean(key != 0)),
                    Primitive::Double => Some(Value::Double(f64::from_bits(key as u64))),
                    _ => Value::Long(key).convert(*primitive),
                })
                .collect(),
        }
    }
}

#[inline]
fn key(value: Value<'_>) -> Option<i64> {
    match value {
        Value::Boolean(value) => Some(value.into()),
        // `Double.equals` takes every NaN for the same one.
        Value::Double(value) if value.is_nan() => Some(f64::NAN.to_bits() as i64),
        Value::Double(value) => Some(value.to_bits() as i64),
        other => other.as_integer(),
    }
}

fn sorted<T: Clone + Ord>(set: &HashSet<T>) -> Vec<T> {
    let mut members: Vec<T> = set.iter().cloned().collect();
    members.sort_unstable();
    members
}
