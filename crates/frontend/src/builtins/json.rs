//! Jackson's `JsonNode`.

use rowsplit_javalib::json::JsonKind;
use rowsplit_javalib::{Class, Context, Decimal, Exception, JavaObject, Json, Result, Text, Value};

use super::collection::List;
use super::{Argument, Declared, Group, New, Number, builtins};

pub(super) static GROUPS: &[&Group] = &[&OBJECT_MAPPER, &NAVIGATION, &CONVERSIONS, &KINDS];

/// An example that calls a method on the node for some JSON.
macro_rules! on {
    ($json:literal, $call:literal) => {
        concat!(
            "new com.fasterxml.jackson.databind.ObjectMapper().readTree(\"",
            $json,
            "\")",
            $call
        )
    };
}

#[derive(Debug)]
struct ObjectMapper;

builtins! {
    static OBJECT_MAPPER: ObjectMapper in Json;

    /// A reader of JSON text.
    #[example = on!("7", ".isNumber()")]
    Constructor new() -> New<ObjectMapper> { New(ObjectMapper) }

    /// The node for JSON text. Throws if it is malformed.
    #[example = on!("[1, 2]", ".size() == 2")]
    #[cost = Cost::High]
    Method readTree(_mapper: &'a ObjectMapper, json: Option<Text<'a>>) -> Result<Json<'a>> {
        Json::parse(json.ok_or_else(|| Exception::IllegalArgument.with("the text is null"))?.as_bytes())
    }
}

builtins! {
    static NAVIGATION: JsonNode in Json;

    /// The member of this name, or null if there is none.
    #[example = on!(r#"{\"a\": 1, \"b\": null}"#, r#".get("c") == null"#)]
    #[cost = Cost::Medium]
    Method get(node: Json<'a>, name: Option<Text<'a>>) -> Option<Json<'a>> { node.member(name?) }

    /// The element at an index, or null if there is none.
    #[example = on!(r#"[5, 7]"#, r#".get(1).asInt() == 7"#)]
    #[cost = Cost::Medium]
    Method get(node: Json<'a>, index: i32) -> Option<Json<'a>> { node.element(index) }

    /// Like `get`, but gives the missing node and never null, so that calls can follow each other.
    #[example = on!(r#"{\"a\": 1, \"b\": null}"#, r#".path("c").path("d").asInt() == 0"#)]
    #[cost = Cost::Medium]
    Method path(node: Json<'a>, name: Option<Text<'a>>) -> Json<'a> { name.and_then(|it| node.member(it)).unwrap_or(Json::MISSING) }

    /// The element at an index, or the missing node.
    #[example = on!(r#"[5]"#, r#".path(1).isMissingNode()"#)]
    #[cost = Cost::Medium]
    Method path(node: Json<'a>, index: i32) -> Json<'a> { node.element(index).unwrap_or(Json::MISSING) }

    /// The node at a JSON Pointer, or the missing node.
    #[example = on!(r#"{\"a\": [5, 7]}"#, r#".at("/a/1").asInt() == 7"#)]
    #[cost = Cost::Medium]
    Method at(node: Json<'a>, pointer: Option<Text<'a>>) -> Result<Json<'a>> {
        Ok(node.at(pointer.unwrap_or("".into()))?.unwrap_or(Json::MISSING))
    }

    /// Whether there is a member of this name, even a null one.
    #[example = on!(r#"{\"a\": 1, \"b\": null}"#, r#".has("b")"#)]
    #[cost = Cost::Medium]
    Method has(node: Json<'a>, name: Option<Text<'a>>) -> bool { name.and_then(|it| node.member(it)).is_some() }

    /// Whether there is an element at this index.
    #[example = on!(r#"[5]"#, r#".has(0)"#)]
    #[cost = Cost::Medium]
    Method has(node: Json<'a>, index: i32) -> bool { node.element(index).is_some() }

    /// Whether there is a member of this name that is not null.
    #[example = on!(r#"{\"a\": 1, \"b\": null}"#, r#".hasNonNull("a")"#)]
    #[cost = Cost::Medium]
    Method hasNonNull(node: Json<'a>, name: Option<Text<'a>>) -> bool { name.and_then(|it| node.member(it)).is_some_and(is_present) }

    /// Whether there is an element at this index that is not null.
    #[example = on!(r#"[5]"#, r#".hasNonNull(0)"#)]
    #[cost = Cost::Medium]
    Method hasNonNull(node: Json<'a>, index: i32) -> bool { node.element(index).is_some_and(is_present) }

    /// The first member of this name at any depth, or null.
    #[example = on!(r#"[{\"a\": 1}, {\"b\": {\"a\": 2}}]"#, r#".findValue("a").asInt() == 1"#)]
    #[cost = Cost::High]
    Method findValue(node: Json<'a>, name: Text<'a>) -> Option<Json<'a>> { node.find(name) }

    /// The first member of this name at any depth, or the missing node.
    #[example = on!(r#"[{\"a\": 1}, {\"b\": {\"a\": 2}}]"#, r#".findPath("c").isMissingNode()"#)]
    #[cost = Cost::High]
    Method findPath(node: Json<'a>, name: Text<'a>) -> Json<'a> { node.find(name).unwrap_or(Json::MISSING) }

    /// The text of every member of this name, at any depth.
    #[example = on!(r#"[{\"a\": 1}, {\"b\": {\"a\": 2}}]"#, r#".findValuesAsText("a").contains("2")"#)]
    #[cost = Cost::High]
    Method findValuesAsText[cx](node: Json<'a>, name: Text<'a>) -> Result<List<'a>> {
        let mut texts = Vec::new();
        node.find_all(name, &mut |it| texts.push(it.as_text(cx).map(Value::String)));
        Ok(List(cx.items(&texts.into_iter().collect::<Result<Vec<_>>>()?)))
    }

    /// The number of members or elements, and zero for any other node.
    #[example = on!(r#"{\"a\": 1, \"b\": null}"#, r#".size() == 2"#)]
    #[cost = Cost::Medium]
    Method size(node: Json<'a>) -> i32 { node.size() as i32 }

    /// Whether the size is zero.
    #[example = on!(r#"[ ]"#, r#".isEmpty()"#)]
    Method isEmpty(node: Json<'a>) -> bool { node.is_empty() }
}

builtins! {
    static CONVERSIONS: JsonNode in Json;

    /// Any value as text. It is "null" for null, and empty for an object, an array or the missing node.
    #[example = on!(r#"1.50"#, r#".asText().equals("1.5")"#)]
    #[cost = Cost::Medium]
    Method asText[cx](node: Json<'a>) -> Result<Text<'a>> { node.as_text(cx) }

    /// Like `asText`, with a default for null and the missing node.
    #[example = on!(r#"null"#, r#".asText("none").equals("none")"#)]
    #[cost = Cost::Medium]
    Method asText[cx](node: Json<'a>, default: Option<Text<'a>>) -> Result<Option<Text<'a>>> {
        if is_present(node) { node.as_text(cx).map(Some) } else { Ok(default) }
    }

    /// A number, a boolean or a numeral as an `int`, and zero for anything else.
    #[example = on!(r#"\"7\""#, r#".asInt() == 7"#)]
    #[cost = Cost::Medium]
    Method asInt[cx](node: Json<'a>) -> Result<i32> { lenient(cx, node, 0) }

    /// Like `asInt`, with a default.
    #[example = on!(r#"\"x\""#, r#".asInt(7) == 7"#)]
    #[cost = Cost::Medium]
    Method asInt[cx](node: Json<'a>, default: i32) -> Result<i32> { lenient(cx, node, default) }

    /// A number, a boolean or a numeral as a `long`, and zero for anything else.
    #[example = on!(r#"7.9"#, r#".asLong() == 7"#)]
    #[cost = Cost::Medium]
    Method asLong[cx](node: Json<'a>) -> Result<i64> { lenient(cx, node, 0) }

    /// Like `asLong`, with a default.
    #[example = on!(r#"\"x\""#, r#".asLong(7) == 7"#)]
    #[cost = Cost::Medium]
    Method asLong[cx](node: Json<'a>, default: i64) -> Result<i64> { lenient(cx, node, default) }

    /// A number, a boolean or a numeral as a `double`, and zero for anything else.
    #[example = on!(r#"\"7e0\""#, r#".asDouble() == 7"#)]
    #[cost = Cost::Medium]
    Method asDouble[cx](node: Json<'a>) -> Result<f64> { lenient(cx, node, 0.0) }

    /// Like `asDouble`, with a default.
    #[example = on!(r#"\"x\""#, r#".asDouble(7) == 7"#)]
    #[cost = Cost::Medium]
    Method asDouble[cx](node: Json<'a>, default: f64) -> Result<f64> { lenient(cx, node, default) }

    /// Whether it is true, the text "true", or a whole number other than zero.
    #[example = on!(r#"\"true\""#, r#".asBoolean()"#)]
    #[cost = Cost::Medium]
    Method asBoolean[cx](node: Json<'a>) -> Result<bool> { Ok(node.as_boolean(cx)?.unwrap_or(false)) }

    /// Like `asBoolean`, with a default.
    #[example = on!(r#"null"#, r#".asBoolean(true)"#)]
    #[cost = Cost::Medium]
    Method asBoolean[cx](node: Json<'a>, default: bool) -> Result<bool> { Ok(node.as_boolean(cx)?.unwrap_or(default)) }

    /// A string's text, and null for any other node.
    #[example = on!(r#"7"#, r#".textValue() == null"#)]
    #[cost = Cost::Medium]
    Method textValue[cx](node: Json<'a>) -> Result<Option<Text<'a>>> { node.as_string().map(|it| it.to_text(cx)).transpose() }

    /// Whether it is the boolean true.
    #[example = on!(r#"true"#, r#".booleanValue()"#)]
    Method booleanValue(node: Json<'a>) -> bool { node.is_true() }

    /// A number as an `int`, and zero for any other node.
    #[example = on!(r#"7.0"#, r#".intValue() == 7"#)]
    #[cost = Cost::Medium]
    Method intValue[cx](node: Json<'a>) -> Result<i32> { lenient(cx, if is_number(node) { node } else { Json::MISSING }, 0) }

    /// A number as a `long`, and zero for any other node.
    #[example = on!(r#"7.0"#, r#".longValue() == 7"#)]
    #[cost = Cost::Medium]
    Method longValue[cx](node: Json<'a>) -> Result<i64> { lenient(cx, if is_number(node) { node } else { Json::MISSING }, 0) }

    /// A number as a `float`, and zero for any other node.
    #[example = on!(r#"7.0"#, r#".floatValue() == 7"#)]
    #[cost = Cost::Medium]
    Method floatValue[cx](node: Json<'a>) -> Result<f32> { lenient(cx, if is_number(node) { node } else { Json::MISSING }, 0.0) }

    /// A number as a `double`, and zero for any other node.
    #[example = on!(r#"7.0"#, r#".doubleValue() == 7"#)]
    #[cost = Cost::Medium]
    Method doubleValue[cx](node: Json<'a>) -> Result<f64> { lenient(cx, if is_number(node) { node } else { Json::MISSING }, 0.0) }

    /// A number as a BigDecimal, and zero for any other node.
    #[example = on!(r#"1.50"#, r#".decimalValue().toString().equals("1.5")"#)]
    #[cost = Cost::Medium]
    Method decimalValue[cx](node: Json<'a>) -> Result<Decimal<'a>> {
        Decimal::from_number(node.number(cx)?.unwrap_or(Value::Int(0)))
    }

    /// A number as an Integer, Long, BigInteger or Double, and null for any other node.
    #[example = on!(r#"7"#, r#".numberValue() instanceof Integer"#)]
    #[cost = Cost::Medium]
    Method numberValue[cx](node: Json<'a>) -> Result<Option<Number<'a>>> { Ok(node.number(cx)?.map(Number)) }
}

builtins! {
    static KINDS: JsonNode in Json;

    /// Whether it stands for an absent member or element.
    #[example = on!(r#""#, r#".isMissingNode()"#)]
    Method isMissingNode(node: Json<'a>) -> bool { node.kind() == JsonKind::Missing }

    /// Whether it is JSON's null.
    #[example = on!(r#"null"#, r#".isNull()"#)]
    Method isNull(node: Json<'a>) -> bool { node.kind() == JsonKind::Null }

    /// Whether it is true or false.
    #[example = on!(r#"false"#, r#".isBoolean()"#)]
    Method isBoolean(node: Json<'a>) -> bool { node.kind() == JsonKind::Boolean }

    /// Whether it is a string.
    #[example = on!(r#"\"7\""#, r#".isTextual()"#)]
    Method isTextual(node: Json<'a>) -> bool { node.kind() == JsonKind::String }

    /// Whether it is a number.
    #[example = on!(r#"7.5"#, r#".isNumber()"#)]
    Method isNumber(node: Json<'a>) -> bool { is_number(node) }

    /// Whether it is a number with no point and no exponent.
    #[example = on!(r#"7"#, r#".isIntegralNumber()"#)]
    Method isIntegralNumber(node: Json<'a>) -> bool { node.kind() == JsonKind::Whole }

    /// Whether it is a whole number that fits an `int`.
    #[example = on!(r#"7"#, r#".isInt()"#)]
    Method isInt(node: Json<'a>) -> bool { node.whole().is_some_and(|it| i32::try_from(it).is_ok()) }

    /// Whether it is a whole number that needs a `long`.
    #[example = on!(r#"7000000000"#, r#".isLong()"#)]
    Method isLong(node: Json<'a>) -> bool { node.whole().is_some_and(|it| i32::try_from(it).is_err()) }

    /// Whether it is a number with a point or an exponent.
    #[example = on!(r#"7.0"#, r#".isFloatingPointNumber()"#)]
    Method isFloatingPointNumber(node: Json<'a>) -> bool { node.kind() == JsonKind::Real }

    /// Whether it is a number with a point or an exponent.
    #[example = on!(r#"7e0"#, r#".isDouble()"#)]
    Method isDouble(node: Json<'a>) -> bool { node.kind() == JsonKind::Real }

    /// Whether it is an array.
    #[example = on!(r#"[]"#, r#".isArray()"#)]
    Method isArray(node: Json<'a>) -> bool { node.kind() == JsonKind::Array }

    /// Whether it is an object.
    #[example = on!(r#"{}"#, r#".isObject()"#)]
    Method isObject(node: Json<'a>) -> bool { node.kind() == JsonKind::Object }

    /// Whether it is an array or an object.
    #[example = on!(r#"[]"#, r#".isContainerNode()"#)]
    Method isContainerNode(node: Json<'a>) -> bool { matches!(node.kind(), JsonKind::Array | JsonKind::Object) }

    /// Whether it is a string, a number, a boolean or null.
    #[example = on!(r#"null"#, r#".isValueNode()"#)]
    Method isValueNode(node: Json<'a>) -> bool { !matches!(node.kind(), JsonKind::Array | JsonKind::Object | JsonKind::Missing) }
}

fn is_present(node: Json<'_>) -> bool {
    !matches!(node.kind(), JsonKind::Null | JsonKind::Missing)
}

fn is_number(node: Json<'_>) -> bool {
    matches!(node.kind(), JsonKind::Whole | JsonKind::Real)
}

#[inline]
fn lenient<'a, T: Argument<'a>>(cx: &'a Context, node: Json<'a>, default: T) -> Result<T> {
    let converted = T::TYPE.primitive().map(|to| node.as_primitive(cx, to)).transpose()?;
    converted.flatten().map_or(Ok(default), |it| T::from_value(cx, it))
}

impl JavaObject for ObjectMapper {
    fn class(&self) -> Class {
        Self::CLASS
    }

    fn to_text(&self, _: &Context) -> String {
        Self::CLASS.full_name().to_owned()
    }
}

impl Declared for ObjectMapper {
    const CLASS: Class = Class::ObjectMapper;
}
