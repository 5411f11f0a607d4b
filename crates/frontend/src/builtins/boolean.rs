//! `java.lang.Boolean`.

use rowsplit_javalib::object::to_text;
use rowsplit_javalib::{Result, Text, Value};

use super::{Boxed, Group, builtins};

pub(super) static GROUPS: &[&Group] = &[&BOOLEAN];

builtins! {
    static BOOLEAN: Boolean in Logical;

    /// True, as an object. `Boolean.TRUE.equals(x)` is safe on null.
    #[example = r#"!Boolean.TRUE.equals(null)"#]
    Constant TRUE() -> Boxed<bool> { Boxed(true) }

    /// False, as an object.
    #[example = r#"Boolean.FALSE.equals(1 > 2)"#]
    Constant FALSE() -> Boxed<bool> { Boxed(false) }

    /// The same as `valueOf`.
    #[example = r#"new Boolean(true).booleanValue()"#]
    #[intrinsic = Intrinsic::BoxValue]
    Constructor new(value: bool) -> Boxed<bool> { Boxed(value) }

    /// The same as `valueOf`.
    #[example = r#"new Boolean("true").booleanValue()"#]
    Constructor new(truth: Option<Text<'a>>) -> Boxed<bool> { Boxed(parse(truth)) }

    /// The value as an object.
    #[example = r#"Boolean.valueOf(true).equals(Boolean.TRUE)"#]
    #[intrinsic = Intrinsic::BoxValue]
    Function valueOf(value: bool) -> Boxed<bool> { Boxed(value) }

    /// Like `parseBoolean`, giving an object.
    #[example = r#"Boolean.valueOf("yes").equals(Boolean.FALSE)"#]
    Function valueOf(truth: Option<Text<'a>>) -> Boxed<bool> { Boxed(parse(truth)) }

    /// Whether the text is `true`, in any letter case. All else is false, also `Y`, `1` and null.
    #[example = r#"Boolean.parseBoolean("TRUE") && !Boolean.parseBoolean("Y")"#]
    Function parseBoolean(truth: Option<Text<'a>>) -> bool { parse(truth) }

    /// The value as a primitive.
    #[example = r#"Boolean.TRUE.booleanValue()"#]
    #[intrinsic = Intrinsic::PrimitiveValue]
    Method booleanValue(value: Boxed<bool>) -> bool { value.0 }

    /// `true` or `false`.
    #[example = r#"Boolean.toString(false).equals("false")"#]
    Function toString[cx](value: bool) -> Result<Text<'a>> { to_text(cx, Value::Boolean(value)) }

    /// -1, 0 or 1, with false below true.
    #[example = r#"Boolean.FALSE.compareTo(Boolean.TRUE) < 0"#]
    Method compareTo(value: Boxed<bool>, other: Boxed<bool>) -> i32 { value.0.cmp(&other.0) as i32 }

    /// -1, 0 or 1, with false below true.
    #[example = r#"Boolean.compare(true, false) > 0"#]
    Function compare(left: bool, right: bool) -> i32 { left.cmp(&right) as i32 }

    /// Whether both are true.
    #[example = r#"!Boolean.logicalAnd(true, false)"#]
    Function logicalAnd(left: bool, right: bool) -> bool { left & right }

    /// Whether either is true.
    #[example = r#"Boolean.logicalOr(true, false)"#]
    Function logicalOr(left: bool, right: bool) -> bool { left | right }

    /// Whether just one is true.
    #[example = r#"!Boolean.logicalXor(true, true)"#]
    Function logicalXor(left: bool, right: bool) -> bool { left ^ right }
}

fn parse(text: Option<Text<'_>>) -> bool {
    text.is_some_and(|it| it.as_bytes().eq_ignore_ascii_case(b"true"))
}
