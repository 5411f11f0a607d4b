//! One test of a Filter Rows condition: a field, a function, and a field or a constant.

use rowsplit_frontend::java::expand_text;
use rowsplit_frontend::{CellFormat, Content};

use super::operands::{Kind, Operand, literal};
use super::{Java, Translator};
use crate::Settled;
use crate::xml::Element;

impl<'a> Translator<'a> {
    /// `None` if its field is unknown, which makes it false even where it is negated.
    pub(super) fn test(&mut self, test: &Element) -> Settled<Option<Java>> {
        let (function, name) =
            (test.text_of("function").trim().to_uppercase(), test.text_of("leftvalue"));
        if function == "TRUE" {
            return Ok(Some(Java::constant(true)));
        }
        let Some(left) = self.field(name) else {
            self.warnings.push(match name {
                "" => "a condition names no field, so it is false, as in Hop".to_owned(),
                _ => {
                    format!("the input has no field `{name}`, so its condition is false, as in Hop")
                }
            });
            return Ok(None);
        };
        if let "IS NULL" | "IS NOT NULL" = &*function {
            let has_value = left.typed(left.kind().unwrap_or(Kind::String))?.has_value;
            return Ok(Some(if function == "IS NULL" { has_value.not() } else { has_value }));
        }
        let right = self.right(test)?;
        Ok(Some(match &*function {
            "=" | "" => comparison("==", &left, &right)?,
            "<>" => comparison("==", &left, &right)?.not(),
            "<" => comparison("<", &left, &right)?,
            "<=" => comparison("<=", &left, &right)?,
            ">" => comparison(">", &left, &right)?,
            ">=" => comparison(">=", &left, &right)?,
            "IN LIST" => in_list(&left, &right)?,
            other => text_function(other, &left, &right)?,
        }))
    }

    /// In any letter case. JSON Lines may have a key that its first lines lack.
    fn field<'n>(&self, name: &'n str) -> Option<Operand<'n>>
    where
        'a: 'n,
    {
        let (columns, lower) = (self.columns, name.to_lowercase());
        let column = (columns.iter().find(|it| it.name == name))
            .or_else(|| columns.iter().find(|it| it.name.to_lowercase() == lower));
        let is_json = || columns.iter().any(|it| it.content == Content::Cells(CellFormat::Json));
        column
            .map(Operand::of)
            .or_else(|| is_json().then_some(Operand::Field(name, None)))
            .filter(|_| !name.is_empty())
    }

    fn right<'n>(&self, test: &'n Element) -> Settled<Operand<'n>>
    where
        'a: 'n,
    {
        let name = test.text_of("rightvalue");
        if !name.is_empty() {
            let missing = || format!("compares with the field `{name}`, which the input lacks");
            return self.field(name).ok_or_else(missing);
        }
        let Some(value) = test.child("value").filter(|it| it.text_of("isnull") != "Y") else {
            return Ok(Operand::Null);
        };
        let text = expand_text(value.text_of("text"), self.settings)
            .map_err(|it| format!("cannot be used: {}", it.message))?;
        let (type_name, mask) = (value.text_of("type"), value.text_of("mask"));
        Ok(if text.is_empty() {
            Operand::Null
        } else {
            Operand::Constant { text, type_name, mask }
        })
    }
}

/// The right side takes the left one's type. Null equals null, and is below everything else, but
/// `<` and `<=` are false of it.
fn comparison(operator: &'static str, left: &Operand, right: &Operand) -> Settled<Java> {
    let kind = match (left.kind(), right.kind()) {
        (Some(Kind::Integer), Some(Kind::Number)) => Kind::Number,
        (Some(kind), _) => kind,
        (None, Some(Kind::Integer | Kind::Number)) => Kind::AnyNumber,
        (None, Some(kind)) => kind,
        (None, None) if operator == "==" || matches!(right, Operand::Null) => Kind::String,
        (None, None) => Kind::AnyNumber,
    };
    let is_constant = matches!(right, Operand::Constant { .. });
    let (left, right) = (left.typed(kind)?, right.typed(kind)?);
    let (a, b) = (&left.code, &right.code);
    let holds = match kind {
        Kind::String if operator == "==" && is_constant => {
            return Ok(Java::atom(format!("{b}.equals({a})")));
        }
        Kind::Integer | Kind::AnyNumber => Java::compared(a, operator, b),
        _ => Java::compared(&format!("{a}.compareTo({b})"), operator, "0"),
    };
    let (has_left, has_right) = (left.has_value, right.has_value);
    Ok(match operator {
        "==" => {
            let neither = has_left.clone().not().and(has_right.clone().not());
            neither.or(has_left.and(has_right).and(holds))
        }
        ">" => has_left.and(has_right.not().or(holds)),
        ">=" => has_right.not().or(has_left.and(holds)),
        _ => has_left.and(has_right).and(holds),
    })
}

fn in_list(left: &Operand, right: &Operand) -> Settled<Java> {
    let (mut sought, list) = (left.as_text()?, right.typed(Kind::String)?);
    let members = match right {
        Operand::Constant { text, .. } => {
            let members = split_list(text);
            if left.kind() == Some(Kind::Integer) {
                sought = left.typed(Kind::Integer)?;
                let is_as_printed =
                    |it: &&String| it.parse::<i64>().is_ok_and(|n| n.to_string() == **it);
                members
                    .iter()
                    .filter(is_as_printed)
                    .map(|it| format!("{it}L"))
                    .collect::<Vec<_>>()
                    .join(", ")
            } else {
                members.iter().map(|it| literal(it)).collect::<Vec<_>>().join(", ")
            }
        }
        _ => {
            format!(r#"{}.replaceAll("(?<!\\\\);", "\0").replace("\\", "").split("\0")"#, list.code)
        }
    };
    let holds = Java::atom(format!("java.util.Arrays.asList({members}).contains({})", sought.code));
    Ok(sought.is_set.and(list.has_value).and(holds))
}

/// At each `;` that no backslash precedes, and without any backslash.
fn split_list(text: &str) -> Vec<String> {
    let (mut members, mut member) = (Vec::new(), String::new());
    for piece in text.split_inclusive(';') {
        member += piece;
        if piece.ends_with(';') && !piece.ends_with("\\;") {
            member.pop();
            members.push(std::mem::take(&mut member));
        }
    }
    members.extend(Some(member).filter(|it| !it.is_empty()));
    members.iter().map(|it| it.replace('\\', "")).collect()
}

fn text_function(function: &str, left: &Operand, right: &Operand) -> Settled<Java> {
    let (text, other) = (left.as_text()?, right.as_text()?);
    let (method, guard, argument) = match (function, right) {
        ("CONTAINS", _) => ("contains", text.is_set, other.code),
        ("STARTS WITH", _) => ("startsWith", text.is_set, other.code),
        ("ENDS WITH", _) => ("endsWith", text.has_value, other.code),
        ("REGEXP", _) => ("matches", text.has_value, other.code),
        ("LIKE", Operand::Constant { text: pattern, .. }) => {
            ("matches", text.has_value, literal(&pattern.replace('%', ".*").replace('?', ".")))
        }
        ("LIKE", _) => (
            "matches",
            text.has_value,
            format!(r#"{}.replace("%", ".*").replace("?", ".")"#, other.code),
        ),
        _ => return Err(format!("has the unknown function `{function}`")),
    };
    Ok(guard.and(other.is_set).and(Java::atom(format!("{}.{method}({argument})", text.code))))
}
