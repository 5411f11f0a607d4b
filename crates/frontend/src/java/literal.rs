//! The values of literals.

use std::fmt::Write;

use rowsplit_javalib::{OwnedValue, Primitive, Text, Type, Value};

use super::lexer::{Literal, Reader, unescaped};
use crate::{Diagnostic, Span};

/// Whether a minus stands right before a number, which lets it be the lowest `int` or `long`.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Plain,
    Negated,
}

pub fn value(
    literal: Literal,
    sign: Sign,
    span: Span,
    source: &str,
) -> Result<(OwnedValue, Type), Diagnostic> {
    let text = span.text(source);
    let plain = |value: Value| {
        let boxed = value.runtime_type();
        (value.into(), boxed.unboxed().map_or(boxed, Type::Primitive))
    };
    Ok(match literal {
        Literal::True => plain(Value::Boolean(true)),
        Literal::False => plain(Value::Boolean(false)),
        Literal::Null => plain(Value::Null),
        Literal::Number => plain(number(&unescaped(text), sign, span)?),
        Literal::String if !text.contains('\\') => (text[1..text.len() - 1].into(), Type::STRING),
        Literal::String => (string(&units(&between_quotes(text, 1), span)?), Type::STRING),
        Literal::TextBlock => {
            let lines = without_margin(&between_quotes(text, 3), span)?;
            (string(&units(&lines, span)?), Type::STRING)
        }
        Literal::Char => match units(&between_quotes(text, 1), span)?[..] {
            [unit] => (Value::Char(unit).into(), Type::Primitive(Primitive::Char)),
            ref units => {
                let help = format!("write {}", quoted(&String::from_utf16_lossy(units)));
                let message = "single quotes hold exactly one character; text takes double quotes";
                return Err(Diagnostic::new(span, message).with_help(help));
            }
        },
    })
}

/// A fractional literal as BigDecimal's constructor reads it. `None` for any other number.
pub fn decimal_digits(text: &str) -> Option<String> {
    let text = unescaped(text).replace('_', "").to_ascii_lowercase();
    let is_fractional = !text.starts_with("0x") && text.contains(['.', 'e', 'f', 'd']);
    is_fractional.then(|| text.trim_end_matches(['f', 'd']).to_owned())
}

/// A string literal that stands for exactly this text.
pub fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    text.chars().for_each(|it| push_escaped(&mut literal, it));
    literal + "\""
}

pub fn push_escaped(literal: &mut String, character: char) {
    match character {
        '"' | '\\' => literal.extend(['\\', character]),
        '\n' => literal.push_str("\\n"),
        '\r' => literal.push_str("\\r"),
        '\t' => literal.push_str("\\t"),
        '\0'..' ' => push_octal(literal, character),
        _ => literal.push(character),
    }
}

pub fn push_octal(literal: &mut String, character: char) {
    let _ = write!(literal, "\\{:03o}", u32::from(character));
}

fn number(written: &str, sign: Sign, span: Span) -> Result<Value<'static>, Diagnostic> {
    let malformed = || Diagnostic::new(span, format!("`{written}` is not a number"));
    let text = written.to_ascii_lowercase();
    let (radix, body) = match text.split_at_checked(2) {
        Some(("0x", body)) => (16, body),
        Some(("0b", body)) => (2, body),
        _ => (10, &*text),
    };
    let is_digit = |it: char| it.is_digit(radix);
    if body.contains('_') {
        let mut pairs = body.split('_').enumerate().filter(|(_, it)| !it.is_empty());
        let last = body.matches('_').count();
        let between_digits = pairs.all(|(index, piece)| {
            (index == 0 || piece.starts_with(is_digit))
                && (index == last || piece.ends_with(is_digit))
        });
        if !between_digits || body.starts_with('_') || body.ends_with('_') {
            return Err(malformed());
        }
    }
    let body = body.replace('_', "");
    let digits = body.strip_suffix('l').unwrap_or(&body);
    if digits.is_empty() || !digits.chars().all(is_digit) {
        let (value, magnitude) = fractional(&body, radix).ok_or_else(malformed)?;
        let significand = body.split(if radix == 16 { 'p' } else { 'e' }).next().unwrap_or("");
        let is_zero = !significand.contains(|it| is_digit(it) && it != '0');
        if magnitude.is_infinite() || (magnitude == 0.0 && !is_zero) {
            return Err(Diagnostic::new(span, format!("`{written}` is out of range")));
        }
        return Ok(value);
    }
    let radix = if radix == 10 && digits.len() > 1 && digits.starts_with('0') { 8 } else { radix };
    if radix == 8 && digits.contains(['8', '9']) {
        let help = format!("a leading 0 makes it octal: write {}", written.trim_start_matches('0'));
        return Err(malformed().with_help(help));
    }
    let magnitude = u64::from_str_radix(digits, radix).ok();
    let within = |bits: u32| {
        magnitude.filter(|&it| match radix {
            10 => it < (1 << (bits - 1)) + u64::from(sign == Sign::Negated),
            _ => u128::from(it) < 1 << bits,
        })
    };
    match (within(32), within(64)) {
        (_, Some(long)) if body.ends_with('l') => Ok(Value::Long(long as i64)),
        (Some(int), _) => Ok(Value::Int(int as i32)),
        (_, Some(_)) => Err(Diagnostic::new(span, format!("`{written}` is too large for an int"))
            .with_help(format!("write {written}L"))),
        _ => Err(Diagnostic::new(span, format!("`{written}` is too large for a long"))
            .with_help(format!("write new java.math.BigDecimal(\"{digits}\")"))),
    }
}

/// A `float` or a `double`, and the same as an `f64`.
fn fractional(body: &str, radix: u32) -> Option<(Value<'static>, f64)> {
    let digits = body.strip_suffix(['f', 'd']).unwrap_or(body);
    let (single, double) = match radix {
        10 => (digits.parse().ok()?, digits.parse().ok()?),
        16 => hexadecimal_fraction(digits).map(|it| (it as f32, it))?,
        _ => return None,
    };
    Some(match body.ends_with('f') {
        true => (Value::Float(single), single.into()),
        false => (Value::Double(double), double),
    })
}

fn hexadecimal_fraction(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let significand = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let exponent = exponent.parse::<i32>().ok()?.checked_sub(4 * fraction.len() as i32)?;
    // In two steps, since the whole power may be out of range where the product is not.
    let half = (exponent / 2).clamp(-1000, 1000);
    Some(significand as f64 * 2f64.powi(half) * 2f64.powi((exponent - half).clamp(-1000, 1000)))
}

fn between_quotes(text: &str, quotes: usize) -> Vec<u16> {
    let mut units = Vec::with_capacity(text.len());
    for code_point in Reader::new(text) {
        match char::from_u32(code_point) {
            Some(character) => units.extend_from_slice(character.encode_utf16(&mut [0; 2])),
            None => units.push(code_point as u16),
        }
    }
    units[quotes..units.len() - quotes].to_vec()
}

/// A text block's lines without their common indentation and their trailing blanks.
fn without_margin(block: &[u16], span: Span) -> Result<Vec<u16>, Diagnostic> {
    const LINE_FEED: u16 = b'\n' as u16;
    const RETURN: u16 = b'\r' as u16;
    let is_text = |unit: &u16| !matches!(unit, 9..=13 | 32);
    let lines: Vec<&[u16]> = (block.split(|&it| it == LINE_FEED))
        .flat_map(|line| line.strip_suffix(&[RETURN]).unwrap_or(line).split(|&it| it == RETURN))
        .collect();
    let last = match &lines[..] {
        [opening, .., last] if !opening.iter().any(is_text) => last,
        _ => return Err(Diagnostic::new(span, "a text block starts on the line after `\"\"\"`")),
    };
    let indents = lines.iter().filter_map(|line| line.iter().position(is_text));
    let margin = indents.fold(last.len(), usize::min);
    let trimmed: Vec<&[u16]> = (lines[1..].iter())
        .map(|line| line.iter().rposition(is_text).map_or(&[][..], |end| &line[margin..=end]))
        .collect();
    Ok(trimmed.join(&LINE_FEED))
}

/// Replaces escapes such as `\n`.
fn units(written: &[u16], span: Span) -> Result<Vec<u16>, Diagnostic> {
    let mut units = Vec::with_capacity(written.len());
    let mut rest = written.iter().copied().peekable();
    while let Some(unit) = rest.next() {
        if unit != u16::from(b'\\') {
            units.push(unit);
            continue;
        }
        let escaped = rest.next().and_then(|it| char::from_u32(it.into())).unwrap_or(' ');
        units.push(match escaped {
            'b' => 8,
            't' => 9,
            'n' => 10,
            'f' => 12,
            'r' => 13,
            's' => 32,
            '"' | '\'' | '\\' => escaped as u16,
            '\n' => continue,
            '0'..='7' => {
                let further = if escaped <= '3' { 2 } else { 1 };
                let digits = std::iter::from_fn(|| rest.next_if(|it| matches!(it, 48..=55)));
                digits.take(further).fold(escaped as u16 - 48, |sum, digit| sum * 8 + digit - 48)
            }
            _ => {
                return Err(Diagnostic::new(
                    span,
                    format!("`\\{escaped}` is not an escape in Java"),
                )
                .with_help(format!("for a backslash, write two: `\\\\{escaped}`")));
            }
        });
    }
    Ok(units)
}

fn string(units: &[u16]) -> OwnedValue {
    let mut bytes = Vec::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded.map_err(|it| it.unpaired_surrogate()) {
            Ok(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
            Err(half) => {
                bytes.extend([0xed, 0x80 | (half >> 6 & 63) as u8, 0x80 | half as u8 & 63]);
            }
        }
    }
    Value::String(Text::from_wtf8(&bytes)).into()
}
