//! Talend's routines. The `talend` dialect imports them; elsewhere they need their package.

mod mathematical;
mod string_handling;
mod talend_date;

use rowsplit_javalib::Value;

use super::{Group, builtins};

pub(super) static GROUPS: &[&Group] = &[
    &RELATIONAL,
    &string_handling::GROUP,
    &talend_date::GROUP,
    &mathematical::GROUP,
    &mathematical::AS_IN_MATH,
];

builtins! {
    static RELATIONAL: Relational in Talend;

    /// Whether the value is null. Empty text is not.
    #[example = r#"routines.Relational.ISNULL(null) && !routines.Relational.ISNULL("")"#]
    Function ISNULL(value: Value<'a>) -> bool { value.is_null() }

    /// The same as `!`.
    #[example = "routines.Relational.NOT(1 > 2)"]
    Function NOT(test: bool) -> bool { !test }

    /// 1 if the value is null, and else 0.
    #[example = "routines.Relational.isNull(null) == 1"]
    Function isNull(value: Value<'a>) -> i32 { value.is_null().into() }
}
