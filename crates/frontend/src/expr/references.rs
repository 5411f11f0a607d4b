//! `FROM_ARGUMENT(x)` and `FROM_CONFIG(x)`, as whole conditions and as values.

use super::lexer::{self, Origin, Reference, Token, TokenKind, tokens};
use crate::lowering::Checked;
use crate::suggest::did_you_mean;
use crate::{Diagnostic, Refusal, Settings, Span, recurse};

/// Looks up references, and bounds the text that they bring in together.
pub struct References<'a> {
    settings: &'a Settings,
    bytes: usize,
}

/// A condition with those that it refers to in their places.
#[derive(Default)]
pub struct Expanded {
    pub source: String,
    pub tokens: Vec<Token>,
}

impl<'a> References<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, bytes: 0 }
    }

    /// Each text is lexed alone, so none can change how the text around it reads.
    pub fn expand_conditions(&mut self, text: &str) -> Result<Expanded, Refusal> {
        let mut expanded = Expanded::default();
        self.bytes += text.len();
        self.append(&mut expanded, text, 0)?;
        Ok(expanded)
    }

    /// A bare value with each reference in it replaced. What replaces one is not searched again.
    pub fn expand_value(&mut self, written: &str, span: Span) -> Checked<String> {
        let (mut value, mut copied) = (String::new(), 0);
        for (at, _) in written.match_indices(['F', 'f']) {
            if let Some(reference) = lexer::reference(&written[at..]).filter(|_| at >= copied) {
                value += &written[copied..at];
                value += self.look_up(reference, span)?;
                copied = at + reference.length;
            }
        }
        Ok(value + &written[copied..])
    }

    fn append(&mut self, out: &mut Expanded, text: &str, depth: usize) -> Result<(), Refusal> {
        let refusal = |diagnostic| Refusal { source: text.to_owned(), diagnostic };
        let tokens = tokens(text);
        check_brackets(&tokens).map_err(refusal)?;
        let mut copied = 0;
        for &Token { kind, span } in &tokens {
            out.source += &text[copied..span.start];
            copied = span.end;
            let reference = lexer::reference(span.text(text));
            let Some(reference) = reference.filter(|_| kind == TokenKind::ConditionReference)
            else {
                out.push(kind, span.text(text));
                continue;
            };
            let condition = self.condition(reference, span, depth).map_err(refusal)?;
            let is_part = tokens.len() > 1;
            if is_part {
                out.push(TokenKind::Open, "(");
            }
            recurse(|| self.append(out, condition, depth + 1))?;
            if is_part {
                out.push(TokenKind::Close, ")");
            }
        }
        out.source += &text[copied..];
        Ok(())
    }

    fn condition(&mut self, reference: Reference, span: Span, depth: usize) -> Checked<&'a str> {
        let (name, limit) = (reference.name, self.settings.limits.variable_depth);
        let message = match self.look_up(reference, span)?.trim_matches(lexer::is_blank) {
            "" => format!("`{name}` is empty, and a condition is needed here"),
            _ if depth >= limit => {
                format!("`{name}` refers to itself, or is more than {limit} references deep")
            }
            condition => return Ok(condition),
        };
        Err(Diagnostic::new(span, message))
    }

    fn look_up(&mut self, reference: Reference, span: Span) -> Checked<&'a str> {
        let name = reference.name;
        let (values, problem, advice) = match reference.origin {
            Origin::Argument => (
                &self.settings.variables,
                format!("the argument `{name}` is not set"),
                format!("pass --var {name}=VALUE"),
            ),
            Origin::Config => (
                &self.settings.config,
                format!("the configuration has no `{name}`"),
                format!("pass --config or --workflow, for a file with a line {name}=VALUE"),
            ),
        };
        let Some(value) = values.get(name) else {
            let help = did_you_mean(name, values.keys().map(String::as_str)).unwrap_or(advice);
            return Err(Diagnostic::new(span, problem).with_help(help));
        };
        let limit = self.settings.limits.condition_bytes;
        self.bytes += value.len();
        if self.bytes > limit {
            let message =
                format!("with `{name}`, the condition is past the limit of {limit} bytes");
            return Err(Diagnostic::new(span, message));
        }
        Ok(value)
    }
}

impl Expanded {
    fn push(&mut self, kind: TokenKind, text: &str) {
        let start = self.source.len();
        self.source += text;
        self.tokens.push(Token { kind, span: Span::new(start, self.source.len()) });
    }
}

/// An unclosed quote or a stray word upsets the count, and has a better message of its own.
fn check_brackets(tokens: &[Token]) -> Checked<()> {
    let mut open = Vec::new();
    for token in tokens {
        match token.kind {
            TokenKind::UnclosedQuote | TokenKind::Unknown => return Ok(()),
            TokenKind::Open => open.push(token.span),
            TokenKind::Close if open.pop().is_none() => {
                return Err(Diagnostic::new(token.span, "this `)` closes nothing")
                    .with_help("if it is part of a value, put that in quotes"));
            }
            _ => {}
        }
    }
    open.pop().map_or(Ok(()), |span| Err(Diagnostic::new(span, "this `(` is not closed")))
}
