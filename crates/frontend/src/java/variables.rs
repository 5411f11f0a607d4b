//! Hop's variables: `${X}`, `%%X%%` and `$[41,42]`. In a literal a value is text, elsewhere code.

use super::lexer::{Literal, Token, TokenKind, tokens};
use super::literal::{push_escaped, push_octal};
use crate::suggest::did_you_mean;
use crate::{Diagnostic, Refusal, Settings, Span, recurse};

/// Bounds the search for a closer, which would otherwise make many openers quadratic.
const LONGEST_REFERENCE: usize = 256;

/// The condition with its variables replaced.
pub fn expand(text: &str, settings: &Settings) -> Result<String, Refusal> {
    let mut expansion = Expansion { settings, output: String::new(), read: 0 };
    match expansion.code(text, 0) {
        Ok(()) => Ok(expansion.output),
        Err(diagnostic) => Err(Refusal { source: text.to_owned(), diagnostic }),
    }
}

/// Plain text with its variables replaced, as they are inside a literal.
pub fn expand_text(text: &str, settings: &Settings) -> Result<String, Diagnostic> {
    let mut expansion = Expansion { settings, output: String::new(), read: 0 };
    let mut copied = 0;
    for (at, _) in text.match_indices(['$', '%', '#']) {
        if let Some((reference, length)) = Reference::starting(&text[at..]).filter(|_| at >= copied)
        {
            let value = expansion.value(reference, Span::new(at, at + length), text)?;
            expansion.output.extend([&text[copied..at], &value]);
            copied = at + length;
        }
    }
    Ok(expansion.output + &text[copied..])
}

pub enum Reference<'a> {
    Variable(&'a str),
    /// The digits and commas of `$[41,42]`.
    Bytes(&'a str),
    /// `#{..}`, which asks a plug-in of Hop.
    Resolver,
}

impl<'a> Reference<'a> {
    /// The reference that `text` starts with, and its length.
    pub fn starting(text: &'a str) -> Option<(Self, usize)> {
        let opener = text.get(..2)?;
        let closer = match opener {
            "${" | "#{" => "}",
            "$[" => "]",
            "%%" => "%%",
            _ => return None,
        };
        let (inner, _) = text[2..text.floor_char_boundary(LONGEST_REFERENCE)].split_once(closer)?;
        let is_byte = |it: &str| it.len() == 2 && it.bytes().all(|it| it.is_ascii_hexdigit());
        let in_name = |it: char| it.is_alphanumeric() || matches!(it, '_' | '.' | '-');
        // Such as the `{2,3}` of a regex.
        let is_count = inner.bytes().all(|it| it.is_ascii_digit() || it == b',');
        let reference = match opener {
            "$[" if inner.split(',').all(is_byte) => Self::Bytes(inner),
            "${" if !is_count => Self::Variable(inner),
            "#{" if !is_count => Self::Resolver,
            "%%" if !is_count && inner.chars().all(in_name) => Self::Variable(inner),
            _ => return None,
        };
        Some((reference, 2 + inner.len() + closer.len()))
    }
}

struct Expansion<'a> {
    settings: &'a Settings,
    output: String,
    /// The bytes of values so far. Values that expand to nothing take time too.
    read: usize,
}

impl Expansion<'_> {
    fn code(&mut self, text: &str, depth: usize) -> Result<(), Diagnostic> {
        if !text.contains(['$', '%', '#']) {
            self.output += text;
            return self.check_size(Span::default());
        }
        let mut copied = 0;
        for Token { kind, span } in tokens(text) {
            self.output += &text[copied..span.start];
            copied = span.end;
            match (kind, Reference::starting(span.text(text))) {
                (TokenKind::Variable, Some((reference, _))) => {
                    self.variable_in_code(reference, span, text, depth)?;
                }
                (TokenKind::Literal(literal) | TokenKind::UnclosedLiteral(literal), _) => {
                    self.literal(literal, span, text)?;
                }
                _ => self.output += span.text(text),
            }
            self.check_size(span)?;
        }
        self.output += &text[copied..];
        Ok(())
    }

    fn variable_in_code(
        &mut self,
        reference: Reference,
        span: Span,
        text: &str,
        depth: usize,
    ) -> Result<(), Diagnostic> {
        let limit = self.settings.limits.variable_depth;
        if depth > limit {
            let written = span.text(text);
            let message = format!("variables nest deeper than the limit of {limit} at `{written}`");
            return Err(Diagnostic::new(span, message).with_help("does a variable name itself?"));
        }
        let value = self.value(reference, span, text)?;
        // Only the outermost text is shown, so an error points at the reference in that.
        recurse(|| self.code(&value, depth + 1)).map_err(|inner| Diagnostic { span, ..inner })
    }

    fn literal(&mut self, literal: Literal, span: Span, text: &str) -> Result<(), Diagnostic> {
        let mut rest = span.text(text);
        while let Some(first) = rest.chars().next() {
            let taken = if let Some((reference, length)) = Reference::starting(rest) {
                let start = span.end - rest.len();
                let value = self.value(reference, Span::new(start, start + length), text)?;
                self.push_text(&value, literal);
                length
            } else {
                // An escape goes whole, so that its backslash never meets a value.
                let characters = if first == '\\' { 2 } else { 1 };
                let length = rest.chars().take(characters).map(char::len_utf8).sum();
                self.output += &rest[..length];
                length
            };
            rest = &rest[taken..];
        }
        Ok(())
    }

    fn push_text(&mut self, value: &str, literal: Literal) {
        // Digits could lengthen an escape that stands just before them.
        let after_escape = self.output.bytes().rev().take(6).any(|it| it == b'\\');
        for (index, character) in value.chars().enumerate() {
            match (character, literal) {
                ('\'', Literal::Char) => self.output += "\\'",
                (' ', Literal::TextBlock) => self.output += "\\s",
                _ if index == 0 && after_escape && character.is_ascii_alphanumeric() => {
                    push_octal(&mut self.output, character);
                }
                _ => push_escaped(&mut self.output, character),
            }
        }
    }

    fn value(
        &mut self,
        reference: Reference,
        span: Span,
        text: &str,
    ) -> Result<String, Diagnostic> {
        let variables = &self.settings.variables;
        let value = match reference {
            Reference::Variable(name) => variables.get(name).cloned().ok_or_else(|| {
                let help = did_you_mean(name, variables.keys().map(String::as_str))
                    .unwrap_or_else(|| format!("give it a value: `--var {name}=VALUE`"));
                Diagnostic::new(span, format!("the variable `{name}` is not set")).with_help(help)
            })?,
            Reference::Bytes(bytes) => (bytes.split(','))
                .filter_map(|it| u8::from_str_radix(it, 16).ok())
                .map(|it| if it.is_ascii() { it.into() } else { char::REPLACEMENT_CHARACTER })
                .collect(),
            Reference::Resolver => {
                let message =
                    format!("the variable resolver `{}` is not supported", span.text(text));
                return Err(Diagnostic::new(span, message)
                    .with_help("look the value up first, and pass it as a variable"));
            }
        };
        self.read += value.len();
        self.check_size(span)?;
        Ok(value)
    }

    fn check_size(&self, span: Span) -> Result<(), Diagnostic> {
        let limit = self.settings.limits.condition_bytes;
        if self.output.len().max(self.read) > limit {
            let message = format!(
                "with its variables, the condition is longer than the limit of {limit} bytes"
            );
            return Err(Diagnostic::new(span, message));
        }
        Ok(())
    }
}
