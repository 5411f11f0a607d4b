//! `java.lang.StringBuilder`. One expression can use a builder only once, so each step makes a new one.

use rowsplit_javalib::object::to_text;
use rowsplit_javalib::{Class, Context, Exception, Result, Text, Throw, Type, Value};

use super::convert::unexpected;
use super::string_conversion::text_of;
use super::{Argument, Array, Group, Output, builtins};

pub(super) static GROUPS: &[&Group] = &[&STRING_BUILDER];

pub(super) struct StringBuilder<'a>(pub Text<'a>);

builtins! {
    static STRING_BUILDER: StringBuilder in Text;

    /// An empty builder.
    #[example = r#"new StringBuilder().length() == 0"#]
    Constructor new() -> StringBuilder<'a> { StringBuilder("".into()) }

    /// An empty builder. The capacity changes nothing.
    #[example = r#"new StringBuilder(16).length() == 0"#]
    Constructor new(capacity: i32) -> Result<StringBuilder<'a>> {
        let builder = (capacity >= 0).then_some(StringBuilder("".into()));
        builder.ok_or_else(|| Exception::IllegalArgument.with("the capacity is negative"))
    }

    /// A builder that starts with a text.
    #[example = r#"new StringBuilder("a").toString().equals("a")"#]
    Constructor new(text: Text<'a>) -> StringBuilder<'a> { StringBuilder(text) }

    /// With any value added at the end, as text.
    #[example = r#"new StringBuilder("a").append(1).append('b').toString().equals("a1b")"#]
    #[cost = Cost::Medium]
    Method append[cx](builder: StringBuilder<'a>, value: Value<'a>) -> Result<StringBuilder<'a>> {
        builder.0.concat(cx, to_text(cx, value)?).map(StringBuilder)
    }

    /// With characters added at the end.
    #[example = r#"new StringBuilder().append("ab".toCharArray()).length() == 2"#]
    #[cost = Cost::Medium]
    Method append[cx](builder: StringBuilder<'a>, characters: Array<'a, u16>) -> Result<StringBuilder<'a>> {
        builder.0.concat(cx, text_of(cx, characters)?).map(StringBuilder)
    }

    /// With any value put in at an index, as text.
    #[example = r#"new StringBuilder("ac").insert(1, "b").toString().equals("abc")"#]
    #[cost = Cost::Medium]
    Method insert[cx](builder: StringBuilder<'a>, index: i32, value: Value<'a>) -> Result<StringBuilder<'a>> {
        builder.0.splice(cx, index, index, to_text(cx, value)?).map(StringBuilder)
    }

    /// With characters put in at an index.
    #[example = r#"new StringBuilder("c").insert(0, "ab".toCharArray()).toString().equals("abc")"#]
    #[cost = Cost::Medium]
    Method insert[cx](
        builder: StringBuilder<'a>, index: i32, characters: Array<'a, u16>,
    ) -> Result<StringBuilder<'a>> {
        builder.0.splice(cx, index, index, text_of(cx, characters)?).map(StringBuilder)
    }

    /// With another text in place of the part from `begin` up to `end`.
    #[example = r#"new StringBuilder("abc").replace(1, 9, "-").toString().equals("a-")"#]
    #[cost = Cost::Medium]
    Method replace[cx](
        builder: StringBuilder<'a>, begin: i32, end: i32, other: Option<Text<'a>>,
    ) -> Result<StringBuilder<'a>> {
        // Java checks the bounds first.
        let replaced = builder.0.splice(cx, begin, end, other.unwrap_or("".into()))?;
        other.map(|_| StringBuilder(replaced)).ok_or_else(Throw::null)
    }

    /// Without the part from `begin` up to `end`.
    #[example = r#"new StringBuilder("abc").delete(0, 2).toString().equals("c")"#]
    #[cost = Cost::Medium]
    Method delete[cx](builder: StringBuilder<'a>, begin: i32, end: i32) -> Result<StringBuilder<'a>> {
        builder.0.splice(cx, begin, end, "".into()).map(StringBuilder)
    }

    /// Without the UTF-16 unit at an index.
    #[example = r#"new StringBuilder("abc").deleteCharAt(1).toString().equals("ac")"#]
    #[cost = Cost::Medium]
    Method deleteCharAt[cx](builder: StringBuilder<'a>, index: i32) -> Result<StringBuilder<'a>> {
        builder.0.char_at(index)?;
        builder.0.splice(cx, index, index + 1, "".into()).map(StringBuilder)
    }

    /// Backwards. A surrogate pair stays whole.
    #[example = r#"new StringBuilder("a😀").reverse().toString().equals("😀a")"#]
    #[cost = Cost::High]
    Method reverse[cx](builder: StringBuilder<'a>) -> Result<StringBuilder<'a>> {
        builder.0.reverse(cx).map(StringBuilder)
    }

    /// The number of UTF-16 units.
    #[example = r#"new StringBuilder("ab").length() == 2"#]
    Method length(builder: StringBuilder<'a>) -> i32 { builder.0.length() }

    /// The UTF-16 unit at an index.
    #[example = r#"new StringBuilder("ab").charAt(1) == 'b'"#]
    Method charAt(builder: StringBuilder<'a>, index: i32) -> Result<u16> { builder.0.char_at(index) }

    /// Where a part first occurs, or -1.
    #[example = r#"new StringBuilder("ab").indexOf("b") == 1"#]
    #[cost = Cost::Medium]
    Method indexOf[cx](builder: StringBuilder<'a>, part: Text<'a>) -> i32 { builder.0.index_of(cx, part) }

    /// The text from `begin` up to, but not including, `end`.
    #[example = r#"new StringBuilder("abc").reverse().substring(0, 2).equals("cb")"#]
    Method substring[cx](builder: StringBuilder<'a>, begin: i32, end: i32) -> Result<Text<'a>> {
        builder.0.substring(cx, begin, end)
    }
}

impl<'a> Argument<'a> for StringBuilder<'a> {
    const TYPE: Type = Type::Object(Class::StringBuilder);

    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        let Value::Instance(_, state) = value else { return Err(unexpected(value)) };
        Text::from_value(cx, state.get(0).unwrap_or(Value::Null)).map(StringBuilder)
    }
}

impl<'a> Output<'a> for StringBuilder<'a> {
    const TYPE: Type = Type::Object(Class::StringBuilder);

    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        Ok(Value::Instance(Class::StringBuilder, cx.items(&[Value::String(self.0)])))
    }
}
