//! The operators that read any field as text.

use rowsplit_javalib::Context;
use rowsplit_javalib::regex::{Flags, Regex};
use rowsplit_javalib::time::SimpleDateFormat;

use super::builtins::{IS_DATE, IS_DATE_BY_FIELD, LIKE, MATCHES_FIELD};
use super::checker::{Argument, Checker, Constant, Kind};
use super::operators::TextOperator;
use crate::ir::NodeId;
use crate::lowering::{Checked, Place};
use crate::{Diagnostic, Span};

const WILDCARDS: [char; 2] = ['%', '_'];
/// A longer `Like` pattern might meet the limits of a regular expression, and so throw.
const LONGEST_AS_REGEX: usize = 200;

impl<'a> Checker<'_, 'a, '_> {
    pub fn text_test(
        &mut self,
        op: TextOperator,
        place: &Place<'a>,
        at: Span,
        argument: &Argument<'a>,
    ) -> Checked<NodeId> {
        let side = self.as_written(place, at)?;
        let text = self.text_of(side);
        let (mut terms, other) = match argument {
            Argument::Constant(constant) if constant.text.is_empty() => {
                return Ok(self.never(constant));
            }
            Argument::Constant(constant) => {
                let guard = match self.may_hold_on_empty_text(op, constant)? {
                    true => self.has_value(side),
                    false => self.is_present(side),
                };
                (vec![guard], self.text(&constant.text))
            }
            Argument::Field(place, span) => {
                let other = self.as_written(place, *span)?;
                (vec![self.has_value(side), self.has_value(other)], self.text_of(other))
            }
        };
        let method = match (op, argument) {
            (TextOperator::StartsWith, _) => Some("startsWith"),
            (TextOperator::EndsWith, _) => Some("endsWith"),
            (TextOperator::EqualsIgnoreCase, _) => Some("equalsIgnoreCase"),
            (TextOperator::MatchesPattern, Argument::Constant(_)) => Some("matches"),
            _ => None,
        };
        match (method, op, argument) {
            (Some(method), ..) => terms.push(self.method(text, method, [other])),
            (_, TextOperator::Like, Argument::Constant(it)) => {
                terms.push(self.like(text, &it.text))
            }
            (_, TextOperator::Like, _) => terms.push(self.call(&LIKE, [text, other])),
            (_, TextOperator::IsDate, _) if side.kind == Kind::Date => {}
            (_, TextOperator::IsDate, Argument::Constant(_)) => {
                terms.push(self.call(&IS_DATE, [text, other]))
            }
            (_, TextOperator::IsDate, _) => terms.push(self.call(&IS_DATE_BY_FIELD, [text, other])),
            _ => terms.push(self.call(&MATCHES_FIELD, [text, other])),
        }
        Ok(self.all(terms))
    }

    /// Also refuses a pattern that is not valid.
    fn may_hold_on_empty_text(&self, op: TextOperator, constant: &Constant) -> Checked<bool> {
        let cx = Context::new(self.out.settings.environment.clone(), 0);
        let pattern = constant.text.as_str().into();
        match op {
            TextOperator::Like => Ok(constant.text.bytes().all(|it| it == b'%')),
            TextOperator::MatchesPattern => {
                Regex::new(&cx, pattern, Flags::default()).and_then(|it| it.matches("".into()))
            }
            TextOperator::IsDate => SimpleDateFormat::new(pattern).map(|_| false),
            _ => Ok(false),
        }
        .map_err(|throw| {
            Diagnostic::new(
                constant.span,
                format!("this pattern is not valid: {}", throw.message()),
            )
        })
    }

    /// As a Java condition would say it, since that has vector code.
    fn like(&mut self, text: NodeId, pattern: &str) -> NodeId {
        let literal = pattern.trim_matches('%');
        let (method, argument) = match (pattern.starts_with('%'), pattern.ends_with('%')) {
            _ if pattern.len() > LONGEST_AS_REGEX => {
                let pattern = self.text(pattern);
                return self.call(&LIKE, [text, pattern]);
            }
            _ if literal.contains(WILDCARDS) => ("matches", like_as_regex(pattern)),
            (false, true) => ("startsWith", literal.to_owned()),
            (true, false) => ("endsWith", literal.to_owned()),
            _ => ("contains", literal.to_owned()),
        };
        let argument = self.text(&argument);
        self.method(text, method, [argument])
    }
}

fn like_as_regex(pattern: &str) -> String {
    let mut regex = String::from("(?s)");
    for character in pattern.chars() {
        match character {
            '%' => regex += ".*",
            '_' => regex += ".",
            _ if character.is_ascii_punctuation() => regex.extend(['\\', character]),
            _ => regex.push(character),
        }
    }
    regex
}
