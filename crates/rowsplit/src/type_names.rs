//! Hop's names for types, as callers write them.

use rowsplit_frontend::DeclaredType;
use rowsplit_javalib::{Class, Primitive, Type};

use crate::{Error, Result};

const HOP_TYPES: [(&str, Type); 11] = [
    ("String", Type::STRING),
    ("Integer", Type::Object(Class::Long)),
    ("Number", Type::Object(Class::Double)),
    ("BigNumber", Type::Object(Class::BigDecimal)),
    ("Date", Type::Object(Class::Date)),
    ("Timestamp", Type::Object(Class::Timestamp)),
    ("Boolean", Type::Object(Class::Boolean)),
    ("Binary", Type::BYTES),
    ("JSON", Type::Object(Class::JsonNode)),
    ("UUID", Type::Object(Class::Uuid)),
    ("Internet Address", Type::Object(Class::InetAddress)),
];

/// A Hop type in any case, or a Java one by its full name; then perhaps `:` and a date pattern.
pub(crate) fn parse(text: &str) -> Result<DeclaredType> {
    let (name, pattern) =
        text.split_once(':').map_or((text, None), |(name, pattern)| (name, Some(pattern)));
    let letters = |name: &str| name.replace([' ', '_', '-'], "").to_lowercase();
    let hop = HOP_TYPES.iter().find(|(it, _)| letters(it) == letters(name)).map(|(_, ty)| *ty);
    let java = || {
        let boxes = Primitive::ALL.map(|it| Type::Object(it.boxed()));
        let mut types = Primitive::ALL
            .map(Type::Primitive)
            .into_iter()
            .chain(boxes)
            .chain(HOP_TYPES.map(|(_, ty)| ty));
        types.find(|&ty| java_name(ty) == name.trim())
    };
    let Some(ty) = java().or(hop) else {
        let names = HOP_TYPES.map(|(name, _)| name).join(", ");
        return Err(Error::Options(format!("`{name}` is not a type; the types are {names}")));
    };
    if pattern.is_some() && !ty.is_subtype_of(Type::Object(Class::Date)) {
        return Err(Error::Options(format!("`{text}`: only Date and Timestamp take a pattern")));
    }
    Ok(DeclaredType { ty, pattern: pattern.map(str::to_owned) })
}

/// Hop's name where it has one, which `parse` reads back.
pub(crate) fn name(ty: Type) -> String {
    match HOP_TYPES.iter().find(|(_, it)| *it == ty) {
        Some((name, _)) => (*name).to_owned(),
        None if ty == Type::Object(Class::Number) => "Number".to_owned(),
        None if ty == Type::OBJECT => "Object".to_owned(),
        None => java_name(ty),
    }
}

/// `boolean` alone would read as Hop's `Boolean` in lower case, which must stay nullable.
fn java_name(ty: Type) -> String {
    match ty {
        Type::Object(class) => class.full_name().to_owned(),
        Type::Primitive(primitive) => format!("java.{}", primitive.name()),
        other => other.to_string(),
    }
}
