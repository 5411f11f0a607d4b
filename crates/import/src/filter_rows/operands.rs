//! The fields and constants of a Filter Rows test, as Java of a wanted type.

use rowsplit_frontend::java::lexer::is_identifier;
use rowsplit_frontend::java::quoted;
use rowsplit_frontend::lowering::hop_type;
use rowsplit_frontend::{Column, Content};
use rowsplit_javalib::{Class, Type};

use super::Java;
use crate::Settled;

/// The type in which two values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    String,
    Integer,
    Number,
    BigNumber,
    Date,
    Boolean,
    /// A cell of no declared type, as a whole or a fractional number.
    AnyNumber,
}

#[derive(Clone)]
pub enum Operand<'a> {
    Field(&'a str, Option<Type>),
    Constant { text: String, type_name: &'a str, mask: &'a str },
    Null,
}

/// An operand in one type.
pub struct Typed {
    pub code: String,
    /// Whether it is not null.
    pub is_set: Java,
    /// Whether it is not null, nor empty text.
    pub has_value: Java,
}

impl<'a> Operand<'a> {
    pub fn of(column: &'a Column) -> Self {
        let is_untyped = column.declared.is_none() && matches!(column.content, Content::Cells(_));
        Self::Field(&column.name, (!is_untyped).then(|| hop_type(column)))
    }

    /// `None` for a cell of no declared type, and for null.
    pub fn kind(&self) -> Option<Kind> {
        Some(match *self {
            Self::Field(_, ty) => match ty? {
                Type::Object(Class::Long | Class::Integer | Class::Short | Class::Byte) => {
                    Kind::Integer
                }
                Type::Object(Class::Double | Class::Float) => Kind::Number,
                Type::Object(Class::BigDecimal) => Kind::BigNumber,
                Type::Object(Class::Date | Class::Timestamp) => Kind::Date,
                Type::Object(Class::Boolean) => Kind::Boolean,
                _ => Kind::String,
            },
            Self::Constant { type_name, .. } => match type_name {
                "Integer" => Kind::Integer,
                "Number" => Kind::Number,
                "BigNumber" => Kind::BigNumber,
                "Date" | "Timestamp" => Kind::Date,
                "Boolean" => Kind::Boolean,
                _ => Kind::String,
            },
            Self::Null => return None,
        })
    }

    pub fn typed(&self, kind: Kind) -> Settled<Typed> {
        let known = |code, is_set| Typed {
            code,
            is_set: Java::constant(is_set),
            has_value: Java::constant(is_set),
        };
        Ok(match self {
            Self::Null => known("null".to_owned(), false),
            Self::Constant { text, type_name, mask } => {
                let code = constant(text, type_name, mask, kind);
                known(
                    code.ok_or_else(|| format!("compares a field of type {kind:?} with `{text}`"))?,
                    true,
                )
            }
            Self::Field(name, ty) => {
                let is_own_type = match ty {
                    Some(ty) => {
                        self.kind() == Some(kind) && (kind != Kind::String || *ty == Type::STRING)
                    }
                    None => kind == Kind::AnyNumber,
                };
                let getter = match kind {
                    Kind::AnyNumber => Kind::BigNumber,
                    named => named,
                };
                let code = match is_own_type && is_identifier(name) && !name.contains('$') {
                    true => (*name).to_owned(),
                    false => format!("row.get{getter:?}({})", literal(name)),
                };
                let is_set = Java::compared(&code, "!=", "null");
                let is_empty = match kind {
                    Kind::String => Java::atom(format!("{code}.isEmpty()")),
                    _ => Java::constant(false),
                };
                Typed { has_value: is_set.clone().and(is_empty.not()), is_set, code }
            }
        })
    }

    /// As the text functions see it, which is Java's own spelling of a number.
    pub fn as_text(&self) -> Settled<Typed> {
        match (self, self.kind()) {
            (Self::Field(..), Some(kind @ (Kind::Integer | Kind::Number | Kind::BigNumber))) => {
                let number = self.typed(kind)?;
                Ok(Typed { code: format!("{}.toString()", number.code), ..number })
            }
            (Self::Constant { text, .. }, Some(Kind::Integer | Kind::Number | Kind::BigNumber)) => {
                Ok(Typed { code: literal(text.trim()), ..self.typed(Kind::String)? })
            }
            _ => self.typed(Kind::String),
        }
    }
}

/// A Java literal in which nothing reads as a variable.
pub fn literal(text: &str) -> String {
    let marks = [("${", r"\044{"), ("$[", r"\044["), ("#{", r"\043{"), ("%%", r"\045\045")];
    marks.into_iter().fold(quoted(text), |literal, (mark, escaped)| literal.replace(mark, escaped))
}

/// `None` if the text cannot be of that kind.
fn constant(text: &str, type_name: &str, mask: &str, kind: Kind) -> Option<String> {
    let number = || plain_number(text, mask);
    let whole = || {
        let number = number()?;
        let whole = number.split_once('.').map_or(&*number, |(whole, _)| whole).parse::<i64>();
        whole
            .ok()
            .or_else(|| number.parse::<f64>().ok().filter(|it| it.abs() < 9e18).map(|it| it as i64))
    };
    let real = || Some(format!("{:?}", number()?.parse::<f64>().ok().filter(|it| it.is_finite())?));
    Some(match kind {
        Kind::String => literal(text),
        Kind::Integer => format!("{}L", whole()?),
        Kind::Number => real()?,
        Kind::AnyNumber => {
            number()?.parse::<i64>().ok().map(|it| format!("{it}L")).or_else(real)?
        }
        Kind::BigNumber => format!("new java.math.BigDecimal(\"{}\")", number()?),
        Kind::Boolean => {
            ["Y", "YES", "TRUE", "1"].contains(&&*text.trim().to_uppercase()).to_string()
        }
        Kind::Date if type_name == "Integer" => format!("new java.util.Date({}L)", whole()?),
        Kind::Date => date(text.trim(), mask),
    })
}

/// The text is as the author's locale and the mask wrote it.
fn plain_number(text: &str, mask: &str) -> Option<String> {
    let text = text.trim();
    let is_grouped = mask.contains(',') && !mask.contains('.');
    let has_decimal_comma =
        text.rfind(',') > text.rfind('.') && !is_grouped && text.matches(',').count() == 1;
    let plain = match has_decimal_comma {
        true => text.replace('.', "").replace(',', "."),
        false => text.replace(',', ""),
    };
    let is_plain = plain.bytes().all(|it| it.is_ascii_digit() || b"+-.eE".contains(&it));
    (is_plain && plain.parse::<f64>().is_ok()).then_some(plain)
}

fn date(text: &str, mask: &str) -> String {
    match crate::hop::with_mask("Date", mask).split_once(':') {
        Some((_, mask)) => {
            format!("new java.text.SimpleDateFormat({}).parse({})", literal(mask), literal(text))
        }
        None => {
            let time = if text.contains(':') { "" } else { " 00:00:00" };
            let text = text.replace('/', "-").replace('T', " ") + time;
            format!("java.sql.Timestamp.valueOf({})", literal(&text))
        }
    }
}
