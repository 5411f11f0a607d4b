//! Which Java type each Rust type stands for in a builtin's signature.

use std::marker::PhantomData;

use rowsplit_javalib::{
    Class, Context, Date, Decimal, Element, Exception, Items, JavaObject, Json, Object, Primitive,
    Result, Text, Throw, Type, Value,
};

use super::{Passing, Prepare};

/// A parameter's type. Null throws unless it is an `Option` or a [`Value`], which is `Object`.
pub trait Argument<'a>: Sized {
    const TYPE: Type;
    const ACCEPTS_NULL: bool = false;
    const PASSING: Passing = Passing::Plain;
    /// Where this is set, `from_value` takes both the plain and the prepared value, and may throw
    /// on a plain one.
    const PREPARE: Option<Prepare> = None;

    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self>;
}

/// A result's type. An `Option` may be null, and a `Result` may throw.
pub trait Output<'a> {
    const TYPE: Type;
    const MAY_BE_NULL: bool = false;
    const MAY_THROW: bool = false;

    fn into_value(self, cx: &'a Context) -> Result<Value<'a>>;
}

/// The box of a primitive: `Boxed<i64>` is `Long`.
#[derive(Clone, Copy)]
pub struct Boxed<T>(pub T);

/// Text, where Java's signature says `CharSequence`.
#[derive(Clone, Copy)]
pub struct CharSequence<'a>(pub Text<'a>);

/// A `java.lang.Number`: a boxed number or a BigDecimal.
#[derive(Clone, Copy)]
pub struct Number<'a>(pub Value<'a>);

/// `T[]`.
pub struct Array<'a, T>(pub &'a Items<'a>, pub PhantomData<T>);

impl<'a, T> Array<'a, T> {
    pub fn new(members: &'a Items<'a>) -> Self {
        Self(members, PhantomData)
    }
}

/// `T...`, as the last parameter.
pub struct Varargs<'a, T>(pub &'a Items<'a>, pub PhantomData<T>);

/// Tells apart two calls of one builtin, as the last parameter.
pub struct CallSite(pub i64);

/// A class behind `Value::Object`. It is `&T` as a parameter, and [`New<T>`] as a result.
pub trait Declared: JavaObject {
    const CLASS: Class;
}

pub struct New<T>(pub T);

/// A [`Declared`] object that outlasts the call, and so can be a result without being copied.
pub struct Held<'a, T> {
    pub value: &'a T,
    pub object: &'a Object,
}

/// The exception for an argument of another variant than its type has: the checker lets only null be.
#[cold]
pub(crate) fn unexpected(value: Value<'_>) -> Throw {
    match value {
        Value::Null => Throw::null(),
        other => Exception::ClassCast.with(format!("unexpected {}", other.runtime_type())),
    }
}

/// Makes a Rust type a parameter and a result, from a pattern for the value and one for the type.
macro_rules! java_type {
    ($($rust:ty = $java:expr, [$($value:tt)+] <=> [$($own:tt)+];)*) => {$(
        impl<'a> $crate::builtins::Argument<'a> for $rust {
            const TYPE: ::rowsplit_javalib::Type = $java;

            #[inline(always)]
            fn from_value(
                _: &'a ::rowsplit_javalib::Context,
                value: ::rowsplit_javalib::Value<'a>,
            ) -> ::rowsplit_javalib::Result<Self> {
                match value {
                    $($value)+ => Ok($($own)+),
                    other => Err($crate::builtins::convert::unexpected(other)),
                }
            }
        }

        impl<'a> $crate::builtins::Output<'a> for $rust {
            const TYPE: ::rowsplit_javalib::Type = $java;

            #[inline(always)]
            fn into_value(
                self,
                _: &'a ::rowsplit_javalib::Context,
            ) -> ::rowsplit_javalib::Result<::rowsplit_javalib::Value<'a>> {
                let $($own)+ = self;
                Ok($($value)+)
            }
        }
    )*};
}

macro_rules! primitives {
    ($($rust:ident $name:ident),*) => {$(
        java_type! {
            $rust = Type::Primitive(Primitive::$name), [Value::$name(it)] <=> [it];
            Boxed<$rust> = Type::Object(Primitive::$name.boxed()), [Value::$name(it)] <=> [Boxed(it)];
        }
    )*};
}

primitives!(bool Boolean, i8 Byte, i16 Short, u16 Char, i32 Int, i64 Long, f32 Float, f64 Double);

java_type! {
    Text<'a> = Type::STRING, [Value::String(it)] <=> [it];
    CharSequence<'a> = Type::Object(Class::CharSequence), [Value::String(it)] <=> [CharSequence(it)];
    &'a [u8] = Type::BYTES, [Value::Bytes(it)] <=> [it];
    Decimal<'a> = Type::Object(Class::BigDecimal), [Value::Decimal(it)] <=> [it];

    Json<'a> = Type::Object(Class::JsonNode), [Value::Json(it)] <=> [it];
}

impl<'a> Argument<'a> for Date {
    const TYPE: Type = Type::Object(Class::Date);

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        Date::of(value).ok_or_else(|| unexpected(value))
    }
}

impl<'a> Output<'a> for Date {
    const TYPE: Type = Type::Object(Class::Date);

    #[inline(always)]
    fn into_value(self, _: &'a Context) -> Result<Value<'a>> {
        Ok(Value::Date(self))
    }
}

impl<'a> Argument<'a> for Value<'a> {
    const TYPE: Type = Type::OBJECT;
    const ACCEPTS_NULL: bool = true;

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        Ok(value)
    }
}

impl<'a> Output<'a> for Value<'a> {
    const TYPE: Type = Type::OBJECT;
    const MAY_BE_NULL: bool = true;

    #[inline(always)]
    fn into_value(self, _: &'a Context) -> Result<Value<'a>> {
        Ok(self)
    }
}

impl<'a> Argument<'a> for Number<'a> {
    const TYPE: Type = Type::Object(Class::Number);

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        if value.is_null() { Err(Throw::null()) } else { Ok(Number(value)) }
    }
}

impl<'a> Output<'a> for Number<'a> {
    const TYPE: Type = Type::Object(Class::Number);

    #[inline(always)]
    fn into_value(self, _: &'a Context) -> Result<Value<'a>> {
        Ok(self.0)
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    const TYPE: Type = T::TYPE;
    const ACCEPTS_NULL: bool = true;
    const PREPARE: Option<Prepare> = T::PREPARE;

    #[inline(always)]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        (!value.is_null()).then(|| T::from_value(cx, value)).transpose()
    }
}

impl<'a, T: Output<'a>> Output<'a> for Option<T> {
    const TYPE: Type = T::TYPE;
    const MAY_BE_NULL: bool = true;
    const MAY_THROW: bool = T::MAY_THROW;

    #[inline(always)]
    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        self.map_or(Ok(Value::Null), |value| value.into_value(cx))
    }
}

impl<'a, T: Output<'a>> Output<'a> for Result<T> {
    const TYPE: Type = T::TYPE;
    const MAY_BE_NULL: bool = T::MAY_BE_NULL;
    const MAY_THROW: bool = true;

    #[inline(always)]
    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        self?.into_value(cx)
    }
}

const fn element(ty: Type) -> Element {
    match ty {
        Type::Primitive(primitive) => Element::Primitive(primitive),
        Type::Object(class) => Element::Object(class),
        Type::Array(_) | Type::Null => panic!("arrays have one dimension"),
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Array<'a, T> {
    const TYPE: Type = Type::Array(element(T::TYPE));

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        match value {
            Value::Array(_, items) => Ok(Array(items, PhantomData)),
            other => Err(unexpected(other)),
        }
    }
}

impl<'a, T: Output<'a>> Output<'a> for Array<'a, T> {
    const TYPE: Type = Type::Array(element(T::TYPE));

    #[inline(always)]
    fn into_value(self, _: &'a Context) -> Result<Value<'a>> {
        Ok(Value::Array(element(T::TYPE), self.0))
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Varargs<'a, T> {
    const TYPE: Type = Array::<T>::TYPE;
    const PASSING: Passing = Passing::Varargs;

    #[inline(always)]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        Array::<T>::from_value(cx, value).map(|array| Varargs(array.0, PhantomData))
    }
}

impl<'a> Argument<'a> for CallSite {
    const TYPE: Type = Type::LONG;
    const PASSING: Passing = Passing::CallSite;

    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        i64::from_value(cx, value).map(CallSite)
    }
}

impl<'a, T: Declared> Argument<'a> for &'a T {
    const TYPE: Type = Type::Object(T::CLASS);

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        match value {
            Value::Object(object) => object.downcast().ok_or_else(|| unexpected(value)),
            other => Err(unexpected(other)),
        }
    }
}

impl<'a, T: Declared> Output<'a> for New<T> {
    const TYPE: Type = Type::Object(T::CLASS);

    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        Ok(Value::Object(cx.object(self.0)))
    }
}

impl<'a, T: Declared> Held<'a, T> {
    /// See [`Context::prepared`].
    pub fn prepared(
        cx: &'a Context,
        key: &[u8],
        build: impl FnOnce() -> Result<T>,
    ) -> Result<Self> {
        Self::from_value(cx, Value::Object(cx.prepared(key, build)?))
    }
}

impl<'a, T: Declared> Argument<'a> for Held<'a, T> {
    const TYPE: Type = Type::Object(T::CLASS);

    #[inline(always)]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        let Value::Object(object) = value else { return Err(unexpected(value)) };
        Ok(Self { value: <&T>::from_value(cx, value)?, object })
    }
}

impl<'a, T: Declared> Output<'a> for Held<'a, T> {
    const TYPE: Type = Type::Object(T::CLASS);

    fn into_value(self, _: &'a Context) -> Result<Value<'a>> {
        Ok(Value::Object(self.object))
    }
}

pub(crate) use java_type;
