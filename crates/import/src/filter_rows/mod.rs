//! Hop's Filter Rows as Java. Its tests are never null and never throw on one, empty text counts
//! as null, and its operators apply from left to right with no precedence.

mod functions;
mod operands;

use rowsplit_frontend::{Column, Settings};

use crate::Settled;
use crate::xml::Element;

pub fn translate(
    condition: &Element,
    columns: &[Column],
    settings: &Settings,
    warnings: &mut Vec<String>,
) -> Settled<String> {
    Ok(Translator { columns, settings, warnings }.condition(condition)?.text)
}

/// The fields that a condition names.
pub fn fields(condition: &Element) -> Vec<&str> {
    let own = ["leftvalue", "rightvalue"].map(|tag| condition.text_of(tag));
    let inner = condition.find("conditions/condition").into_iter().flat_map(fields);
    own.into_iter().filter(|it| !it.is_empty()).chain(inner).collect()
}

struct Translator<'a> {
    columns: &'a [Column],
    settings: &'a Settings,
    warnings: &'a mut Vec<String>,
}

/// A `boolean` expression.
#[derive(Clone)]
struct Java {
    text: String,
    /// The loosest operator outside its brackets.
    operator: Option<&'static str>,
    brackets: usize,
}

impl Translator<'_> {
    fn condition(&mut self, condition: &Element) -> Settled<Java> {
        let is_negated = condition.text_of("negated") == "Y";
        let java = match &condition.find("conditions/condition")[..] {
            [first, others @ ..] => self.chain(first, others)?,
            [] => match self.test(condition)? {
                Some(test) => test,
                None => return Ok(Java::constant(false)),
            },
        };
        Ok(if is_negated { java.not() } else { java })
    }

    fn chain(&mut self, first: &Element, others: &[&Element]) -> Settled<Java> {
        let mut java = self.condition(first)?;
        for other in others {
            let written = other.text_of("operator").trim().to_uppercase().replace('_', " ");
            let operator = match written.trim_end_matches(" NOT") {
                "AND" => "&&",
                "OR" => "||",
                "XOR" => "^",
                "" | "-" | "NOT" | "NONE" => {
                    self.warnings.push(
                        "a condition without AND, OR or XOR is left out, as in Hop".to_owned(),
                    );
                    continue;
                }
                _ => return Err(format!("has the unknown operator `{written}`")),
            };
            let next = self.condition(other)?;
            java = java.joined(operator, if written.ends_with(" NOT") { next.not() } else { next });
            let limits = self.settings.limits;
            if java.brackets > limits.nesting || java.text.len() > limits.condition_bytes {
                return Err("is past the limit on a condition's length or nesting".to_owned());
            }
        }
        Ok(java)
    }
}

impl Java {
    /// A call or a name.
    fn atom(text: String) -> Self {
        Self { text, operator: None, brackets: 0 }
    }

    fn constant(value: bool) -> Self {
        Self::atom(value.to_string())
    }

    fn compared(left: &str, operator: &'static str, right: &str) -> Self {
        Self { text: format!("{left} {operator} {right}"), operator: Some(operator), brackets: 0 }
    }

    fn not(self) -> Self {
        match (self.text.parse::<bool>(), self.text.strip_suffix(" != null")) {
            (Ok(value), _) => Self::constant(!value),
            (_, Some(operand)) if self.operator == Some("!=") => {
                Self::compared(operand, "==", "null")
            }
            _ => {
                let operand = self.bracketed();
                Self { text: format!("!{}", operand.text), ..operand }
            }
        }
    }

    fn and(self, other: Self) -> Self {
        self.joined("&&", other)
    }

    fn or(self, other: Self) -> Self {
        self.joined("||", other)
    }

    fn joined(self, operator: &'static str, other: Self) -> Self {
        let is_neutral = |it: &Self| it.text.parse() == Ok(operator == "&&");
        let is_decisive = |it: &Self| operator != "^" && it.text.parse() == Ok(operator == "||");
        if is_neutral(&self) || is_decisive(&other) {
            return other;
        }
        if is_neutral(&other) || is_decisive(&self) {
            return self;
        }
        let [mut left, right] = [self, other].map(|side| match side.operator {
            Some(inner @ ("&&" | "||" | "^")) if inner != operator => side.bracketed(),
            _ => side,
        });
        left.text.extend([" ", operator, " ", &right.text]);
        Self {
            text: left.text,
            operator: Some(operator),
            brackets: left.brackets.max(right.brackets),
        }
    }

    fn bracketed(self) -> Self {
        match self.operator {
            Some(_) => {
                Self { brackets: self.brackets + 1, ..Self::atom(format!("({})", self.text)) }
            }
            None => self,
        }
    }
}
