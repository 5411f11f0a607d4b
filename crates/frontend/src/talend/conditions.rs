//! The JSON form of a tFilterRow's settings.

use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;

use crate::{Diagnostic, Refusal, Span};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Conditions {
    pub logical_op: LogicalOp,
    pub conditions: Vec<Simple>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advanced: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "String")]
pub enum LogicalOp {
    #[default]
    And,
    Or,
}

/// One row of the table of conditions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Simple {
    pub column: String,
    #[serde(default)]
    pub function: Function,
    #[serde(deserialize_with = "operator")]
    pub operator: String,
    /// A Java expression.
    #[serde(deserialize_with = "java")]
    pub value: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", try_from = "Option<String>")]
pub enum Function {
    #[default]
    None,
    AbsoluteValue,
    LowerCase,
    UpperCase,
    LowerCaseFirst,
    UpperCaseFirst,
    Length,
    Match,
}

impl Conditions {
    pub(super) fn parse(text: &str) -> Result<Self, Refusal> {
        serde_json::from_str(text).map_err(|error| {
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let start = text.floor_char_boundary(offset);
            let span = Span::new(start, text.ceil_char_boundary(start + 1));
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let example =
                r#"{"conditions": [{"column": "city", "operator": "==", "value": "\"Oslo\""}]}"#;
            let diagnostic =
                Diagnostic::new(span, format!("the conditions cannot be read: {cause}"));
            Refusal {
                source: text.to_owned(),
                diagnostic: diagnostic.with_help(format!("for example: {example}")),
            }
        })
    }
}

impl Function {
    pub const ALL: [(Self, &'static str); 8] = [
        (Self::None, "none"),
        (Self::AbsoluteValue, "absolute_value"),
        (Self::LowerCase, "lower_case"),
        (Self::UpperCase, "upper_case"),
        (Self::LowerCaseFirst, "lower_case_first"),
        (Self::UpperCaseFirst, "upper_case_first"),
        (Self::Length, "length"),
        (Self::Match, "match"),
    ];

    /// How a job file names it, which is also where a reject's message comes from.
    pub const fn template(self) -> &'static str {
        macro_rules! unless_null {
            ($test:literal) => {
                concat!("$source == null? false : $source.", $test)
            };
        }
        match self {
            Self::None => "",
            Self::AbsoluteValue => "Math.abs($source) $operator $target",
            Self::LowerCase => unless_null!("toLowerCase().compareTo($target) $operator 0"),
            Self::UpperCase => unless_null!("toUpperCase().compareTo($target) $operator 0"),
            Self::LowerCaseFirst => unless_null!("toLowerCase().charAt(0) $operator $target"),
            Self::UpperCaseFirst => unless_null!("toUpperCase().charAt(0) $operator $target"),
            Self::Length => unless_null!("length() $operator $target"),
            Self::Match => unless_null!("matches($target) $operator true"),
        }
    }
}

/// Takes the Studio's labels too, such as `Lower case first`.
impl TryFrom<Option<String>> for Function {
    type Error = String;

    fn try_from(written: Option<String>) -> Result<Self, String> {
        let written = written.unwrap_or_default();
        let name = written.to_lowercase().replace(' ', "_");
        let name = if matches!(&*name, "" | "empty") { "none" } else { &name };
        let known = Self::ALL.iter().find(|(_, known)| *known == name);
        known.map(|(function, _)| *function).ok_or_else(|| {
            let names = Self::ALL.map(|(_, name)| name).join(", ");
            format!("`{written}` is not a function; the functions are {names}")
        })
    }
}

impl TryFrom<String> for LogicalOp {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        match &*written.to_lowercase() {
            "and" | "&&" => Ok(Self::And),
            "or" | "||" => Ok(Self::Or),
            _ => Err(format!("`{written}` is not a logical operator; write `and` or `or`")),
        }
    }
}

fn operator<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    const OPERATORS: [&str; 6] = ["==", "!=", "<", "<=", ">", ">="];
    let written = String::deserialize(input)?;
    if OPERATORS.contains(&&*written) {
        return Ok(written);
    }
    let all = OPERATORS.join(" ");
    Err(serde::de::Error::custom(format!(
        "`{written}` is not an operator; the operators are {all}"
    )))
}

/// A JSON number, boolean or null is the Java literal that is spelled the same.
fn java<'de, D: Deserializer<'de>>(input: D) -> Result<String, D::Error> {
    let raw = Box::<RawValue>::deserialize(input)?;
    match raw.get().starts_with(['"', '[', '{']) {
        true => serde_json::from_str(raw.get()).map_err(serde::de::Error::custom),
        false => Ok(raw.get().to_owned()),
    }
}
