//! `java.lang.String`: making text of other values, and bytes of text.

use rowsplit_javalib::format::format;
use rowsplit_javalib::object::to_text;
use rowsplit_javalib::text::{Charset, join};
use rowsplit_javalib::{Context, Exception, Locale, Result, Text, Throw, Value};

use super::collection::Collection;
use super::{Array, CharSequence, Group, Varargs, builtins};

pub(super) static GROUPS: &[&Group] = &[&FROM_VALUES, &BYTES, &FORMATS, &HOP_FUNCTIONS];

builtins! {
    static FROM_VALUES: String in Conversion;

    /// The empty text.
    #[example = r#"new String().isEmpty()"#]
    Constructor new() -> Text<'a> { "".into() }

    /// The same text.
    #[example = r#"new String("a").equals("a")"#]
    Constructor new(text: Text<'a>) -> Text<'a> { text }

    /// The text of these characters.
    #[example = r#"new String(new char[] {'a', 'b'}).equals("ab")"#]
    #[cost = Cost::Medium]
    Constructor new[cx](characters: Array<'a, u16>) -> Result<Text<'a>> { text_of(cx, characters) }

    /// Any value as text; null gives `null`.
    #[example = r#"String.valueOf((Object) null).equals("null")"#]
    #[cost = Cost::Medium]
    Function valueOf[cx](value: Value<'a>) -> Result<Text<'a>> { to_text(cx, value) }

    /// The text of these characters.
    #[example = r#"String.valueOf("ab".toCharArray()).equals("ab")"#]
    #[cost = Cost::Medium]
    Function valueOf[cx](characters: Array<'a, u16>) -> Result<Text<'a>> { text_of(cx, characters) }

    /// `true` or `false`.
    #[example = r#"String.valueOf(1 < 2).equals("true")"#]
    Function valueOf(value: bool) -> Text<'a> { if value { "true" } else { "false" }.into() }

    /// The text of one character.
    #[example = r#"String.valueOf('a').equals("a")"#]
    Function valueOf[cx](character: u16) -> Text<'a> { Text::from_unit(cx, character) }

    /// The number's decimal digits.
    #[example = r#"String.valueOf(-12).equals("-12")"#]
    #[cost = Cost::Medium]
    Function valueOf[cx](number: i32) -> Result<Text<'a>> { to_text(cx, Value::Int(number)) }

    /// The number's decimal digits.
    #[example = r#"String.valueOf(12L).equals("12")"#]
    #[cost = Cost::Medium]
    Function valueOf[cx](number: i64) -> Result<Text<'a>> { to_text(cx, Value::Long(number)) }

    /// The same as `Float.toString`.
    #[example = r#"String.valueOf(0.1f).equals("0.1")"#]
    #[cost = Cost::High]
    Function valueOf[cx](number: f32) -> Result<Text<'a>> { to_text(cx, Value::Float(number)) }

    /// The same as `Double.toString`.
    #[example = r#"String.valueOf(1e7).equals("1.0E7")"#]
    #[cost = Cost::High]
    Function valueOf[cx](number: f64) -> Result<Text<'a>> { to_text(cx, Value::Double(number)) }
}

builtins! {
    static BYTES: String in Conversion;

    /// Bytes read as UTF-8.
    #[example = r#"new String(new byte[] {65, 66}).equals("AB")"#]
    #[cost = Cost::Medium]
    Constructor new[cx](bytes: &'a [u8]) -> Result<Text<'a>> { Charset::Utf8.decode(cx, bytes) }

    /// Bytes read in the charset of this name. Those that mean nothing become U+FFFD.
    #[example = r#"new String(new byte[] {(byte) 0xE9}, "ISO-8859-1").equals("é")"#]
    #[cost = Cost::Medium]
    Constructor new[cx](bytes: Option<&'a [u8]>, charset: Text<'a>) -> Result<Text<'a>> {
        Charset::named(charset)?.decode(cx, bytes.ok_or_else(Throw::null)?)
    }

    /// Bytes read in a charset.
    #[example = r#"new String(new byte[] {0, 65}, java.nio.charset.StandardCharsets.UTF_16).equals("A")"#]
    #[cost = Cost::Medium]
    Constructor new[cx](bytes: &'a [u8], charset: &'a Charset) -> Result<Text<'a>> {
        charset.decode(cx, bytes)
    }

    /// `length` bytes from `start`, read as UTF-8.
    #[example = r#"new String(new byte[] {65, 66, 67}, 1, 2).equals("BC")"#]
    #[cost = Cost::Medium]
    Constructor new[cx](bytes: &'a [u8], start: i32, length: i32) -> Result<Text<'a>> {
        Charset::Utf8.decode(cx, part_of(bytes, start, length)?)
    }

    /// `length` bytes from `start`, read in the charset of this name.
    #[example = r#"new String(new byte[] {65, 66, 67}, 0, 1, "US-ASCII").equals("A")"#]
    #[cost = Cost::Medium]
    Constructor new[cx](bytes: &'a [u8], start: i32, length: i32, charset: Text<'a>) -> Result<Text<'a>> {
        Charset::named(charset)?.decode(cx, part_of(bytes, start, length)?)
    }

    /// The text in UTF-8.
    #[example = r#""é".getBytes().length == 2"#]
    #[cost = Cost::Medium]
    Method getBytes[cx](text: Text<'a>) -> &'a [u8] { Charset::Utf8.encode(cx, text) }

    /// The text in the charset of this name. A character that it lacks becomes `?`.
    #[example = r#""é".getBytes("ISO-8859-1").length == 1"#]
    #[cost = Cost::Medium]
    Method getBytes[cx](text: Text<'a>, charset: Text<'a>) -> Result<&'a [u8]> {
        Ok(Charset::named(charset)?.encode(cx, text))
    }

    /// The text in a charset.
    #[example = r#""é".getBytes(java.nio.charset.StandardCharsets.US_ASCII)[0] == '?'"#]
    #[cost = Cost::Medium]
    Method getBytes[cx](text: Text<'a>, charset: &'a Charset) -> &'a [u8] { charset.encode(cx, text) }
}

builtins! {
    static FORMATS: String in Text;

    /// Values written into a format with `%s`, `%d`, `%.2f` and the like, as in `en-US`.
    #[example = r#"String.format("%05d: %,.2f", 42, 1234.5).equals("00042: 1,234.50")"#]
    #[cost = Cost::High]
    Function format[cx](template: Text<'a>, values: Varargs<'a, Value<'a>>) -> Result<Text<'a>> {
        format(cx, template, values.0)
    }

    /// The same. Every locale here writes numbers alike.
    #[example = r#"String.format(java.util.Locale.US, "%.1f", 0.25).equals("0.3")"#]
    #[cost = Cost::High]
    Function format[cx](
        locale: Option<&'a Locale>, template: Text<'a>, values: Varargs<'a, Value<'a>>,
    ) -> Result<Text<'a>> {
        let _ = locale;
        format(cx, template, values.0)
    }

    /// `String.format`, with this text as the format.
    #[example = r#""%s-%s".formatted("a", 1).equals("a-1")"#]
    #[cost = Cost::High]
    Method formatted[cx](template: Text<'a>, values: Varargs<'a, Value<'a>>) -> Result<Text<'a>> {
        format(cx, template, values.0)
    }

    /// Texts with a separator between them.
    #[example = r#"String.join("-", "a", "b").equals("a-b")"#]
    #[cost = Cost::Medium]
    Function join[cx](separator: CharSequence<'a>, parts: Varargs<'a, CharSequence<'a>>) -> Result<Text<'a>> {
        join(cx, separator.0, parts.0)
    }

    /// The texts of a list or a set, with a separator between them.
    #[example = r#"String.join("-", java.util.List.of("a", "b")).equals("a-b")"#]
    #[cost = Cost::Medium]
    Function join[cx](separator: CharSequence<'a>, parts: Collection<'a>) -> Result<Text<'a>> {
        join(cx, separator.0, parts.0)
    }
}

builtins! {
    static HOP_FUNCTIONS: HopFunctions in Logical;

    /// The text, or the fallback if the text is null or empty.
    #[example = r#"HopFunctions.nvl("", "A").equals("A")"#]
    Function nvl(text: Option<Text<'a>>, fallback: Option<Text<'a>>) -> Option<Text<'a>> {
        text.filter(|it| !it.is_empty()).or(fallback)
    }
}

pub(super) fn text_of<'a>(cx: &'a Context, characters: Array<'a, u16>) -> Result<Text<'a>> {
    Text::from_units(cx, characters.0.iter().filter_map(Value::as_integer).map(|unit| unit as u16))
}

fn part_of(bytes: &[u8], start: i32, length: i32) -> Result<&[u8]> {
    bytes.get(start as usize..).and_then(|rest| rest.get(..length as usize)).ok_or_else(|| {
        let message = format!("start {start}, count {length}, length {}", bytes.len());
        Exception::StringIndexOutOfBounds.with(message)
    })
}
