//! `StringHandling`.

use crate::{Context, Exception, Result, Text, TextBuilder};

/// Overlapping ones count. Talend never returns for an empty part.
pub fn count<'a>(cx: &'a Context, text: Text<'a>, part: Text<'a>) -> Result<i32> {
    if part.is_empty() {
        return Err(Exception::IllegalArgument.with("COUNT of empty text has no end"));
    }
    Ok(places(cx, text, part).count() as i32)
}

/// Without what `String.trim` removes from the start.
pub fn trim_start(text: Text<'_>) -> Text<'_> {
    let bytes = text.as_bytes();
    Text::from_wtf8(&bytes[bytes.iter().take_while(|it| **it <= b' ').count()..])
}

pub fn trim_end(text: Text<'_>) -> Text<'_> {
    let bytes = text.as_bytes();
    let blanks = bytes.iter().rev().take_while(|it| **it <= b' ').count();
    Text::from_wtf8(&bytes[..bytes.len() - blanks])
}

/// How many of these units, from the first on, are among those of `set`.
pub fn run_of(units: impl Iterator<Item = u16>, set: Text<'_>) -> i32 {
    units.take_while(|unit| set.units().any(|it| it == *unit)).count() as i32
}

/// `SUBSTR`, whose first character is 1 and whose last is -1.
pub fn part<'a>(
    cx: &'a Context,
    text: Text<'a>,
    start: i32,
    length: Option<i32>,
) -> Result<Text<'a>> {
    let end = text.length();
    let begin = if start < 0 { end + start } else { (start - 1).clamp(0, end) };
    text.substring(cx, begin, length.map_or(end, |it| begin.saturating_add(it.max(0)).min(end)))
}

/// What brings a text to `length`: `pad` over and over, and cut where that is reached.
pub fn padding<'a>(
    cx: &'a Context,
    text: Text<'_>,
    length: i32,
    pad: Option<Text<'a>>,
) -> Result<Text<'a>> {
    let pad = pad.filter(|it| !it.is_empty()).unwrap_or(" ".into());
    let missing = (length - text.length()).max(0);
    pad.repeat(cx, (missing as u32).div_ceil(pad.length() as u32) as i32)?.substring(cx, 0, missing)
}

/// `INSTR`: where `part` stands for the `occurrence`th time, counting from 1 at `start`. A negative
/// start searches backwards from there, and counts from the text's beginning.
pub fn position<'a>(
    cx: &'a Context,
    text: Text<'a>,
    part: Text<'a>,
    start: i32,
    occurrence: i32,
) -> Result<i32> {
    if occurrence < 1 {
        return Err(Exception::IllegalArgument.with("the occurrence must be 1 or more"));
    }
    if start >= 0 {
        let rest = text.substring_from(cx, (start - 1).max(0))?;
        return Ok(places(cx, rest, part).nth(occurrence as usize - 1).map_or(0, |it| it + 1));
    }
    let mut before = text.substring(cx, 0, text.length() + start + 1)?.as_bytes();
    for _ in 0..occurrence {
        let Some(found) = memchr::memmem::rfind(before, part.as_bytes()) else { return Ok(0) };
        before = &before[..found];
    }
    Ok(Text::from_wtf8(before).length() + 1)
}

pub fn quoted<'a>(cx: &'a Context, text: Text<'_>, quote: &str) -> Result<Text<'a>> {
    let mut out = TextBuilder::with_capacity(cx, text.as_bytes().len() + 2);
    [quote.into(), text, quote.into()].into_iter().for_each(|it| out.push(it));
    out.finish()
}

/// The index of each place where a part that is not empty starts.
fn places<'a>(cx: &'a Context, text: Text<'a>, part: Text<'a>) -> impl Iterator<Item = i32> {
    let (bytes, part) = text.searchable(cx, part);
    let (mut from, mut counted, mut index) = (0, 0, 0);
    std::iter::from_fn(move || {
        let found = from + crate::text::find(bytes.get(from..)?, part)?;
        index += Text::from_wtf8(&bytes[counted..found]).length();
        (from, counted) = (found + 1, found);
        Some(index)
    })
}
