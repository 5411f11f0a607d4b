//! A value at run time. It borrows from a batch, a constant or a [`Context`](crate::Context).

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use crate::time::iso::Time;
use crate::{Class, Context, Date, Decimal, Element, Json, OwnedValue, Primitive, Text, Type};

macro_rules! values {
    ($($(#[$doc:meta])* $name:ident $(($($payload:ty),+))?,)*) => {
        /// A primitive and its box are the same value; only static types tell them apart.
        ///
        /// Generated code reads and writes this as three words: the [`Tag`], then the payload.
        #[derive(Clone, Copy, Debug)]
        #[repr(u64)]
        pub enum Value<'a> { $($(#[$doc])* $name $(($($payload),+))?),* }

        /// The first word of a [`Value`]. `Null` is zero.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u64)]
        pub enum Tag { $($name),* }
    };
}

values! {
    Null,
    Boolean(bool),
    Byte(i8),
    Short(i16),
    Char(u16),
    Int(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(Text<'a>),
    Bytes(&'a [u8]),
    Decimal(Decimal<'a>),
    /// A `java.util.Date` or a `java.sql.Timestamp`.
    Date(Date),
    /// Most of the classes of `java.time`.
    Time(Time),
    Json(Json<'a>),
    /// The high and the low half.
    Uuid(i64, i64),
    /// One of a class's fixed instances, by its ordinal.
    Enum(Class, u32),
    /// Any array but `byte[]`.
    Array(Element, &'a Items<'a>),
    List(&'a Items<'a>),
    Set(&'a Items<'a>),
    /// An instance of a class that is too rare or too large for a variant of its own.
    Object(&'a Object),
    /// An instance that is made for each row, and so keeps its state in the arena.
    Instance(Class, &'a Items<'a>),
}

const _: () = assert!(size_of::<Value>() == 24);

/// The members of an array, a list or a set.
#[derive(Debug)]
pub struct Items<'a> {
    pub(crate) members: Members<'a>,
    pub(crate) origin: Origin,
}

/// What made a collection, as far as that shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Array,
    /// `List.of` or `Set.of`.
    Factory,
    Constructor(Class),
}

impl Origin {
    fn class(self) -> Option<Class> {
        if let Origin::Constructor(class) = self { Some(class) } else { None }
    }
}

#[derive(Debug)]
pub(crate) enum Members<'a> {
    Borrowed(&'a [Value<'a>]),
    Owned(Vec<OwnedValue>),
}

pub type Object = Arc<dyn JavaObject>;

/// What `java.lang.Object` asks of the classes behind [`Value::Object`].
pub trait JavaObject: Any + Debug + Send + Sync {
    fn class(&self) -> Class;

    fn to_text(&self, cx: &Context) -> String;

    fn equals(&self, _other: &dyn JavaObject) -> bool {
        false
    }

    fn hash_code(&self) -> i32 {
        0
    }

    /// The natural order, for a `Comparable` class and an `other` of the same class.
    fn compare_to(&self, _other: &dyn JavaObject) -> Option<i32> {
        None
    }
}

impl dyn JavaObject {
    pub fn downcast<T: JavaObject>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

impl Value<'_> {
    pub const fn is_null(&self) -> bool {
        matches!(self, Value::Null)
    }

    /// The value's own class, which for a primitive is its box.
    pub fn runtime_type(&self) -> Type {
        Type::Object(match *self {
            Value::Null => return Type::Null,
            Value::Bytes(_) => return Type::BYTES,
            Value::Array(element, _) => return Type::Array(element),
            Value::Boolean(_) => Class::Boolean,
            Value::Byte(_) => Class::Byte,
            Value::Short(_) => Class::Short,
            Value::Char(_) => Class::Character,
            Value::Int(_) => Class::Integer,
            Value::Long(_) => Class::Long,
            Value::Float(_) => Class::Float,
            Value::Double(_) => Class::Double,
            Value::String(_) => Class::String,
            Value::Decimal(_) => Class::BigDecimal,
            Value::Date(Date { nanos: None, .. }) => Class::Date,
            Value::Date(_) => Class::Timestamp,
            Value::Time(time) => time.class,
            Value::Json(_) => Class::JsonNode,
            Value::Uuid(..) => Class::Uuid,
            Value::Enum(class, _) | Value::Instance(class, _) => class,
            Value::List(items) => items.origin.class().unwrap_or(Class::List),
            Value::Set(items) => items.origin.class().unwrap_or(Class::Set),
            Value::Object(object) => object.class(),
        })
    }

    /// Java's cast between primitives. `None` if this is no number or `char`.
    pub fn convert(self, to: Primitive) -> Option<Value<'static>> {
        macro_rules! cast {
            ($number:expr) => {
                match to {
                    Primitive::Boolean => return None,
                    Primitive::Byte => Value::Byte($number as i32 as i8),
                    Primitive::Short => Value::Short($number as i32 as i16),
                    Primitive::Char => Value::Char($number as i32 as u16),
                    Primitive::Int => Value::Int($number as i32),
                    Primitive::Long => Value::Long($number as i64),
                    Primitive::Float => Value::Float($number as f32),
                    Primitive::Double => Value::Double($number as f64),
                }
            };
        }
        Some(match self {
            Value::Float(number) => cast!(number),
            Value::Double(number) => cast!(number),
            other => cast!(other.as_integer()?),
        })
    }

    /// The value of a `byte`, `short`, `char`, `int` or `long`.
    pub fn as_integer(self) -> Option<i64> {
        match self {
            Value::Byte(number) => Some(number.into()),
            Value::Short(number) => Some(number.into()),
            Value::Char(number) => Some(number.into()),
            Value::Int(number) => Some(number.into()),
            Value::Long(number) => Some(number),
            _ => None,
        }
    }
}

impl<'a> Items<'a> {
    #[inline]
    pub const fn new(members: &'a [Value<'a>]) -> Self {
        Self { members: Members::Borrowed(members), origin: Origin::Array }
    }

    /// Whether asking for null throws, as it does of `List.of` and `Set.of`.
    #[inline]
    pub fn refuses_null(&self) -> bool {
        self.origin == Origin::Factory
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.members {
            Members::Borrowed(items) => items.len(),
            Members::Owned(items) => items.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&'a self, index: usize) -> Option<Value<'a>> {
        match &self.members {
            Members::Borrowed(items) => items.get(index).copied(),
            Members::Owned(items) => items.get(index).map(OwnedValue::as_value),
        }
    }

    #[inline]
    pub fn iter(&'a self) -> impl DoubleEndedIterator<Item = Value<'a>> + Clone {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// Visits each member where it lies. Copying one that was just written would wait for its stores.
    #[inline(always)]
    pub fn try_each<E>(&self, mut visit: impl FnMut(&Value<'_>) -> Result<(), E>) -> Result<(), E> {
        match &self.members {
            Members::Borrowed(items) => items.iter().try_for_each(visit),
            Members::Owned(items) => items.iter().try_for_each(|it| visit(&it.as_value())),
        }
    }
}
