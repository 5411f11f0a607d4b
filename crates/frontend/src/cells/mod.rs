//! The cells of text files, which a condition converts where it uses them.
//!
//! A null or blank cell converts to null. One that cannot be the type throws a ConversionException.

mod dates;
mod mixed;
mod numerals;
mod readers;

use rowsplit_javalib::{Class, Exception, Primitive, Text, Throw, Type, Value};

pub(crate) use dates::parse as parse_date;
pub use mixed::{arithmetic, compare};
pub(crate) use numerals::{Numeral, without_grouping};

use crate::builtins::Builtin;
use crate::ir::{Graph, NodeId, Op};
use crate::{CellFormat, DeclaredType};

/// The `String` node `cell` as the type `to`, which the condition's use of it asks for.
///
/// `Number` is a Long or a Double, as each cell is written. `Object` is the cell's own type: text
/// in CSV, and in JSON a String, Number, Boolean or JsonNode. A primitive throws on null.
/// `pattern` is a `SimpleDateFormat` pattern for a `Date` or a `Timestamp`.
pub fn read(
    graph: &mut Graph,
    cell: NodeId,
    format: CellFormat,
    to: Type,
    pattern: Option<&str>,
) -> NodeId {
    if let Type::Primitive(primitive) = to {
        let boxed = read(graph, cell, format, Type::Object(primitive.boxed()), pattern);
        return graph.to_primitive(boxed, primitive);
    }
    let span = graph[cell].span;
    let value = match (to, pattern) {
        (Type::Object(Class::Date | Class::Timestamp), Some(pattern)) => {
            let text = read_text(graph, cell, format);
            let pattern = graph.constant(Value::String(pattern.into()), Type::STRING, span);
            let date = graph.call(&readers::DATE_BY_PATTERN, [text, pattern], span);
            match to {
                Type::Object(Class::Date) => date,
                _ => graph.call(&readers::DATE_AS_TIMESTAMP, [date], span),
            }
        }
        _ => match reader(to, format) {
            Some(reader) => {
                let format = graph.constant(Value::Int(format as i32), Type::INT, span);
                graph.call(reader, [cell, format], span)
            }
            None => cell,
        },
    };
    match graph[value].ty.is_subtype_of(to) {
        true => value,
        false => graph.add(Op::Cast, [value], to, span),
    }
}

/// As [`read`], for a type that the caller has declared. That overrides a value's JSON type, so
/// that `"7"` can be an Integer and `7` a String.
pub fn read_declared(
    graph: &mut Graph,
    cell: NodeId,
    format: CellFormat,
    declared: &DeclaredType,
) -> NodeId {
    let pattern = declared.pattern.as_deref();
    if format == CellFormat::Json && declared.ty != Type::Object(Class::JsonNode) {
        let text = read_text(graph, cell, format);
        return read(graph, text, CellFormat::Csv, declared.ty, pattern);
    }
    read(graph, cell, format, declared.ty, pattern)
}

/// Any cell as text: a JSON string's content, and any other value as it is written.
pub fn read_text(graph: &mut Graph, cell: NodeId, format: CellFormat) -> NodeId {
    match format {
        CellFormat::Json => graph.call(&readers::JSON_AS_TEXT, [cell], graph[cell].span),
        _ => cell,
    }
}

pub(crate) fn reader(to: Type, format: CellFormat) -> Option<&'static Builtin> {
    let class = match to {
        Type::Object(class) => class,
        Type::BYTES => return Some(&readers::BYTES),
        _ => Class::Object,
    };
    Some(match (class, to.unboxed()) {
        (_, Some(Primitive::Boolean)) => &readers::BOOLEAN,
        (_, Some(Primitive::Byte)) => &readers::BYTE,
        (_, Some(Primitive::Short)) => &readers::SHORT,
        (_, Some(Primitive::Char)) => &readers::CHARACTER,
        (_, Some(Primitive::Int)) => &readers::INTEGER,
        (_, Some(Primitive::Long)) => &readers::LONG,
        (_, Some(Primitive::Float)) => &readers::FLOAT,
        (_, Some(Primitive::Double)) => &readers::DOUBLE,
        (Class::Number, _) => &readers::NUMBER,
        (Class::BigDecimal, _) => &readers::DECIMAL,
        (Class::Date, _) => &readers::DATE,
        (Class::Timestamp, _) => &readers::TIMESTAMP,
        (Class::JsonNode, _) => &readers::JSON,
        (Class::Uuid, _) => &readers::UUID,
        (Class::InetAddress, _) => &readers::ADDRESS,
        _ if format != CellFormat::Json => return None,
        (Class::String | Class::CharSequence, _) => &readers::JSON_STRING,
        _ => &readers::JSON_VALUE,
    })
}

/// The throw for a cell, with what is wrong with it: `"77-X" is not a number`.
#[cold]
fn refused(cell: &[u8], problem: impl std::fmt::Display) -> Throw {
    const SHOWN_CHARACTERS: usize = 60;
    let text = Text::from_wtf8(cell).to_string_lossy();
    let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
    let rest = if shown.len() < text.len() { "…" } else { "" };
    Exception::Conversion.with(format!("\"{shown}{rest}\" {problem}"))
}

/// Without the spaces around it, no-break ones included.
#[inline]
pub(crate) fn trimmed(cell: &[u8]) -> &[u8] {
    match cell {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
        _ => str::from_utf8(cell).map_or(cell, |text| text.trim().as_bytes()),
    }
}
