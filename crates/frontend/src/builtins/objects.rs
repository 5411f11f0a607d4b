//! `java.util.Objects`.

use rowsplit_javalib::collection::hash_in_order;
use rowsplit_javalib::{Result, Text, Throw, Value, object};

use super::object::NotNull;
use super::{Group, Varargs, builtins};

pub(super) static GROUPS: &[&Group] = &[&OBJECTS];

builtins! {
    static OBJECTS: Objects in Logical;

    /// Whether two values are equal, or are both null.
    #[example = r#"java.util.Objects.equals(null, null) && !java.util.Objects.equals(null, "A")"#]
    #[intrinsic = Intrinsic::ObjectsEquals]
    Function equals(left: Value<'a>, right: Value<'a>) -> bool { object::equals(left, right) }

    /// Like `equals`, comparing arrays by their members.
    #[example = r#"java.util.Objects.deepEquals("A".getBytes(), new byte[] {65})"#]
    Function deepEquals(left: Value<'a>, right: Value<'a>) -> bool { object::equals(left, right) }

    /// Whether the value is null.
    #[example = r#"java.util.Objects.isNull(null)"#]
    Function isNull(value: Value<'a>) -> bool { value.is_null() }

    /// Whether the value is not null.
    #[example = r#"java.util.Objects.nonNull("")"#]
    Function nonNull(value: Value<'a>) -> bool { !value.is_null() }

    /// The value. Throws if it is null.
    #[example = r#"java.util.Objects.requireNonNull("A").equals("A")"#]
    Function requireNonNull(value: NotNull<'a>) -> Value<'a> { value.0 }

    /// The value, or the fallback if it is null. Throws if both are.
    #[example = r#"java.util.Objects.requireNonNullElse(null, "A").equals("A")"#]
    Function requireNonNullElse(value: Value<'a>, fallback: Value<'a>) -> Result<Value<'a>> {
        [value, fallback].into_iter().find(|it| !it.is_null()).ok_or_else(Throw::null)
    }

    /// The value as text; null gives `null`.
    #[example = r#"java.util.Objects.toString(5).equals("5")"#]
    #[cost = Cost::Medium]
    Function toString[cx](value: Value<'a>) -> Result<Text<'a>> { object::to_text(cx, value) }

    /// The value as text, or the fallback if it is null.
    #[example = r#"java.util.Objects.toString(null, "").isEmpty()"#]
    #[cost = Cost::Medium]
    Function toString[cx](value: Value<'a>, fallback: Option<Text<'a>>) -> Result<Option<Text<'a>>> {
        if value.is_null() { Ok(fallback) } else { object::to_text(cx, value).map(Some) }
    }

    /// The value's hash code, or zero for null.
    #[example = r#"java.util.Objects.hashCode(null) == 0"#]
    #[cost = Cost::Medium]
    Function hashCode(value: Value<'a>) -> i32 { object::hash_code(value) }

    /// One hash code for several values.
    #[example = r#"java.util.Objects.hash(1, 2) == 994"#]
    #[cost = Cost::Medium]
    Function hash(values: Varargs<'a, Value<'a>>) -> i32 { hash_in_order(values.0.iter()) }
}
