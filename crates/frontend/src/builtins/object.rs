//! `java.lang.Object` and `Comparable`, whose methods dispatch on the value.

use rowsplit_javalib::{Class, Context, Result, Text, Throw, Type, Value, enumeration, object};

use super::convert::unexpected;
use super::{Argument, Array, Group, builtins, internal};

pub(super) static GROUPS: &[&Group] = &[&OBJECT, &COMPARABLE, &ENUM];

/// An `Object` that throws if it is null.
#[derive(Clone, Copy)]
pub struct NotNull<'a>(pub Value<'a>);

struct Comparable<'a>(Value<'a>);

struct Enum(Class, u32);

internal! {
    /// `a == b` on two objects.
    pub static SAME_VALUE = #[intrinsic = Intrinsic::SameValue]
    fn(left: Value<'a>, right: Value<'a>) -> bool { object::same_value(left, right) }

    /// A chain of `+` on text.
    pub static CONCAT = #[cost = Cost::Medium]
    fn[cx](parts: Array<'a, Value<'a>>) -> Result<Text<'a>> { object::concatenate(cx, parts.0) }
}

builtins! {
    static OBJECT: Object in Logical;

    /// Whether the other value has the same class and content. The Long 5 is not the Integer 5.
    #[example = r#""A".equals("A") && !Long.valueOf(5).equals(5)"#]
    #[intrinsic = Intrinsic::Equals]
    Method equals(value: NotNull<'a>, other: Value<'a>) -> bool { object::equals(value.0, other) }

    /// The value as text.
    #[example = r#"Double.valueOf(2).toString().equals("2.0")"#]
    #[cost = Cost::Medium]
    Method toString[cx](value: NotNull<'a>) -> Result<Text<'a>> { object::to_text(cx, value.0) }

    /// A number that is the same for equal values.
    #[example = r#""ab".hashCode() == 3105"#]
    #[cost = Cost::Medium]
    Method hashCode(value: NotNull<'a>) -> i32 { object::hash_code(value.0) }
}

builtins! {
    static COMPARABLE: Comparable in Logical;

    /// Negative, zero or positive as the value is below, equal to or above another of its class.
    #[example = r#"((Comparable) "a").compareTo("b") < 0"#]
    #[cost = Cost::Medium]
    Method compareTo(value: Comparable<'a>, other: NotNull<'a>) -> Result<i32> {
        object::compare_to(value.0, other.0)
    }
}

builtins! {
    static ENUM: Enum in Logical;

    /// The constant's name.
    #[example = r#"java.time.Month.MAY.name().equals("MAY")"#]
    Method name(constant: Enum) -> Text<'a> { enumeration::name(constant.0, constant.1).into() }

    /// The constant's place among those of its class, from 0.
    #[example = "java.time.Month.MAY.ordinal() == 4"]
    Method ordinal(constant: Enum) -> i32 { constant.1 as i32 }
}

impl<'a> Argument<'a> for Enum {
    const TYPE: Type = Type::Object(Class::Enum);

    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        let Value::Enum(class, ordinal) = value else { return Err(unexpected(value)) };
        Ok(Enum(class, ordinal))
    }
}

impl<'a> Argument<'a> for NotNull<'a> {
    const TYPE: Type = Type::OBJECT;

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        if value.is_null() { Err(Throw::null()) } else { Ok(NotNull(value)) }
    }
}

impl<'a> Argument<'a> for Comparable<'a> {
    const TYPE: Type = Type::Object(Class::Comparable);

    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        NotNull::from_value(cx, value).map(|it| Comparable(it.0))
    }
}
