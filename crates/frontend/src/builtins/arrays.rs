//! `java.util.Arrays`.

use rowsplit_javalib::collection::{byte_values, equal_in_order, write_members};
use rowsplit_javalib::{Context, Result, Text, TextBuilder, Value};

use super::collection::List;
use super::{Array, Group, Varargs, builtins};

pub(super) static GROUPS: &[&Group] = &[&ARRAYS];

macro_rules! arrays {
    ($($member:ty: $array:literal $text:literal;)*) => {
        builtins! {
            static ARRAYS: Arrays in Collections;

            /// A list of these values, which may include null.
            #[example = r#"java.util.Arrays.asList(new String[] {"A", "B"}).contains("A")"#]
            Function asList(values: Varargs<'a, Value<'a>>) -> List<'a> { List(values.0) }

            /// Whether two arrays hold the same bytes, or are both null.
            #[example = r#"java.util.Arrays.equals("A".getBytes(), new byte[] {65})"#]
            Function equals(left: Option<&'a [u8]>, right: Option<&'a [u8]>) -> bool { left == right }

            /// The bytes as signed numbers in square brackets.
            #[example = r#"java.util.Arrays.toString("é".getBytes()).equals("[-61, -87]")"#]
            #[cost = Cost::High]
            Function toString[cx](bytes: Option<&'a [u8]>) -> Result<Text<'a>> {
                listed(cx, bytes.map(byte_values))
            }

            $(
                /// Whether two arrays have equal members in the same order, or are both null.
                #[example = concat!("java.util.Arrays.equals(", $array, ", ", $array, ")")]
                #[cost = Cost::Medium]
                Function equals(left: Option<Array<'a, $member>>, right: Option<Array<'a, $member>>) -> bool {
                    match (left, right) {
                        (Some(left), Some(right)) => equal_in_order(left.0, right.0),
                        (left, right) => left.is_none() && right.is_none(),
                    }
                }

                /// The members as text, in square brackets.
                #[example = concat!("java.util.Arrays.toString(", $array, ").equals(\"", $text, "\")")]
                #[cost = Cost::High]
                Function toString[cx](array: Option<Array<'a, $member>>) -> Result<Text<'a>> {
                    listed(cx, array.map(|it| it.0.iter()))
                }
            )*
        }
    };
}

arrays! {
    Value<'a>: r#""a,b".split(",")"# "[a, b]";
    u16: r#""ab".toCharArray()"# "[a, b]";
    i32: "new int[] {1, 2}" "[1, 2]";
    i64: "new long[] {1, 2}" "[1, 2]";
    f64: "new double[] {1, 2}" "[1.0, 2.0]";
}

fn listed<'a>(
    cx: &'a Context,
    members: Option<impl Iterator<Item = Value<'a>>>,
) -> Result<Text<'a>> {
    let Some(members) = members else { return Ok("null".into()) };
    let mut out = TextBuilder::new(cx);
    write_members(&mut out, members)?;
    out.finish()
}
