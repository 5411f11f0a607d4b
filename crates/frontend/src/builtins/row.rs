//! Hop's `row` helper, which reads fields by name.
//!
//! The checker binds each call to the columns. The bodies here are the answers for an absent field.

use rowsplit_javalib::{Class, Date, Decimal, Result, Text, Type, Value, hop};

use super::{Array, Boxed, Group, builtins, internal};
use crate::Span;
use crate::ir::{Graph, NodeId, Op};

pub(super) static GROUPS: &[&Group] = &[&ROW, &HOP_FUNCTIONS];

type Name<'a> = Option<Text<'a>>;

builtins! {
    static ROW: Row in Row;

    /// Whether the input has a field of this name, in any letter case.
    #[example = r#"!row.exists("no such field")"#]
    Function exists(field: Name<'a>) -> bool { absent::<()>(field).is_some() }

    /// Whether the field is absent, null or empty text.
    #[example = r#"row.isNull("no such field")"#]
    Function isNull(field: Name<'a>) -> bool { absent::<()>(field).is_none() }

    /// The field as text, or null if it is absent.
    #[example = r#"row.getString("no such field") == null"#]
    Function getString(field: Name<'a>) -> Option<Text<'a>> { absent(field) }

    /// The field as a whole number, or null if it is absent. A Number is rounded.
    #[example = r#"row.getInteger("no such field") == null"#]
    Function getInteger(field: Name<'a>) -> Option<Boxed<i64>> { absent(field) }

    /// The field as a Double, or null if it is absent.
    #[example = r#"row.getNumber("no such field") == null"#]
    Function getNumber(field: Name<'a>) -> Option<Boxed<f64>> { absent(field) }

    /// The field as a BigDecimal, or null if it is absent.
    #[example = r#"row.getBigNumber("no such field") == null"#]
    Function getBigNumber(field: Name<'a>) -> Option<Decimal<'a>> { absent(field) }

    /// The field as a Date, or null if it is absent. A number counts milliseconds since 1970.
    #[example = r#"row.getDate("no such field") == null"#]
    Function getDate(field: Name<'a>) -> Option<Date> { absent(field) }

    /// The field as a Boolean, or null if it is absent. Text is true if it is Y, YES, TRUE or 1.
    #[example = r#"row.getBoolean("no such field") == null"#]
    Function getBoolean(field: Name<'a>) -> Option<Boxed<bool>> { absent(field) }
}

builtins! {
    static HOP_FUNCTIONS: HopFunctions in Logical;

    /// The text, or a default if that is null or empty.
    #[example = r#"HopFunctions.nvl("", "A").equals("A")"#]
    Function nvl(text: Option<Text<'a>>, default: Option<Text<'a>>) -> Option<Text<'a>> {
        text.filter(|it| !it.as_bytes().is_empty()).or(default)
    }
}

internal! {
    /// The place of `name` in `names`, or -1. An exact name wins over one in another letter case.
    pub static FIELD_INDEX = #[cost = Cost::Medium]
    fn(name: Name<'a>, names: Array<'a, Value<'a>>) -> i32 {
        let position = |is_same: fn(Text<'a>, Text<'a>) -> bool| {
            (names.0.iter()).position(|it| matches!((it, name), (Value::String(a), Some(b)) if is_same(a, b)))
        };
        position(|a, b| a == b).or_else(|| position(same_but_for_case)).map_or(-1, |it| it as i32)
    }

    static CONVERT = #[cost = Cost::Medium]
    fn[cx](value: Value<'a>, class: i32) -> Result<Value<'a>> {
        hop::convert(cx, value, Class::ALL.get(class as usize).copied().unwrap_or(Class::Object))
    }
}

/// An object converted to `to` as Hop converts fields.
pub fn convert(graph: &mut Graph, value: NodeId, to: Class, span: Span) -> NodeId {
    let class = graph.constant(Value::Int(to as i32), Type::INT, span);
    let converted = graph.call(&CONVERT, [value, class], span);
    graph.add(Op::Cast, [converted], Type::Object(to), span)
}

fn absent<T>(_: Name<'_>) -> Option<T> {
    None
}

fn same_but_for_case<'t>(left: Text<'t>, right: Text<'t>) -> bool {
    let lower =
        |text: Text<'t>| text.code_points().filter_map(char::from_u32).flat_map(char::to_lowercase);
    lower(left).eq(lower(right))
}
