//! `String.format`, in the locale `en-US`.

mod date;
mod number;
mod specifier;

use specifier::{Source, Specifier};

use crate::object::{hash_code, to_text};
use crate::{Context, Exception, Items, Result, Text, TextBuilder, Throw, Value};

pub fn format<'a>(cx: &'a Context, format: Text<'_>, arguments: &'a Items<'a>) -> Result<Text<'a>> {
    let mut out = TextBuilder::new(cx);
    let mut rest = format.as_bytes();
    let (mut unnumbered, mut previous) = (0.., None);
    while let Some(percent) = memchr::memchr(b'%', rest) {
        out.push(Text::from_wtf8(&rest[..percent]));
        let specifier = Specifier::parse(&rest[percent..])?;
        rest = &rest[percent + specifier.text.len()..];
        let text = match specifier.conversion {
            b'%' => "%".into(),
            b'n' => "\n".into(),
            _ => {
                previous = match specifier.source {
                    Source::Next => unnumbered.next(),
                    Source::Previous => previous,
                    Source::Index(index) => Some(index),
                };
                let argument = previous.and_then(|index| arguments.get(index));
                convert(
                    cx,
                    &specifier,
                    argument.ok_or_else(|| specifier.refuse("has no argument"))?,
                )?
            }
        };
        write_padded(&mut out, &specifier, text);
        out.check()?;
    }
    out.push(Text::from_wtf8(rest));
    out.finish()
}

fn convert<'a>(cx: &'a Context, specifier: &Specifier, value: Value<'a>) -> Result<Text<'a>> {
    let text = match (specifier.conversion, value) {
        (b'b', Value::Null | Value::Boolean(false)) => "false".into(),
        (b'b', _) => "true".into(),
        (b's', _) | (_, Value::Null) => to_text(cx, value)?,
        (b'h', _) => crate::number::in_radix(cx, hash_code(value).cast_unsigned().into(), 16),
        (b'c', Value::Char(unit)) => Text::from_unit(cx, unit),
        (b'c', Value::Byte(_) | Value::Short(_) | Value::Int(_)) => {
            let code_point = value.as_integer().unwrap_or(-1) as i32;
            Text::from_code_point(cx, code_point)
                .map_err(|_| specifier.refuse("needs a code point"))?
        }
        (b't', _) => date::format(cx, specifier, value)?,
        (b'd' | b'o' | b'x', _) => return number::whole(cx, specifier, value),
        (b'e' | b'f' | b'g', _) => return number::real(cx, specifier, value),
        _ => return Err(mismatch(specifier, value)),
    };
    Ok(specifier.precision.and_then(|most| text.region(cx, 0, most as i32)).unwrap_or(text))
}

fn write_padded(out: &mut TextBuilder<'_>, specifier: &Specifier, text: Text<'_>) {
    let text = if specifier.upper_case { text.to_upper_case(out.context()) } else { text };
    let spaces = specifier.width.map_or(0, |width| width.saturating_sub(text.length() as usize));
    let (before, after) = if specifier.has(b'-') { (0, spaces) } else { (spaces, 0) };
    out.push_repeated(b' ', before);
    out.push(text);
    out.push_repeated(b' ', after);
}

#[cold]
fn mismatch(specifier: &Specifier, value: Value<'_>) -> Throw {
    specifier.refuse(&format!("cannot format a {}", value.runtime_type()))
}

#[cold]
fn illegal(specifier: &[u8], fault: &str) -> Throw {
    Exception::IllegalFormat.with(format!("{} {fault}", Text::from_wtf8(specifier).excerpt()))
}
