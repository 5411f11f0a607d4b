//! Writes a value by a pattern.

use super::Formatter;
use super::items::{Field, Item, Sign};
use crate::time::civil::Civil;
use crate::time::iso::text::push_fraction;
use crate::time::iso::{Temporal, ZoneId};
use crate::time::{Style, push_number, push_offset};
use crate::{Class, Context, Result, Text, TextBuilder};

impl Formatter {
    pub fn format<'a>(&self, cx: &'a Context, value: Temporal<'_>) -> Result<Text<'a>> {
        let mut out = TextBuilder::new(cx);
        let civil = value.civil();
        let written = self.items.iter().try_for_each(|item| write(&mut out, item, value, civil));
        written.ok_or_else(|| value.lacks(&format!("value for a part of \"{}\"", self.pattern)))?;
        out.finish()
    }
}

/// `None` if the value lacks the item's field.
#[inline]
fn write(out: &mut TextBuilder<'_>, item: &Item, value: Temporal<'_>, civil: Civil) -> Option<()> {
    match item {
        Item::Literal(text) => out.push(Text::from_wtf8(text)),
        Item::Number(field, digits) => {
            let number = field.of(value, civil)?;
            if *field == Field::Year && digits.sign == Sign::Never && !(0..10_000).contains(&number)
            {
                return None;
            }
            if digits.sign == Sign::IfWide && number >= 10_i64.saturating_pow(digits.least as u32) {
                out.push_str("+");
            }
            push_number(out, number, digits.least);
        }
        Item::ShortYear(field) => push_number(out, field.of(value, civil)?.abs() % 100, 2),
        Item::Name(field, names) => {
            out.push_str(names[(field.of(value, civil)? - field.lowest()) as usize])
        }
        Item::Decimals(count) => {
            push_number(out, Field::Nano.of(value, civil)? / 10_i64.pow(9 - *count as u32), *count);
        }
        Item::Fraction => push_fraction(out, Field::Nano.of(value, civil)? as u32, 1),
        Item::Offset(style) => {
            let offset = value.place?.offset;
            match if style.most == 2 { offset / 60 * 60 } else { offset } {
                0 => out.push_str(style.zero),
                offset => push_offset(
                    out,
                    offset,
                    needed_parts(offset).max(style.written),
                    style.separator,
                ),
            }
        }
        Item::GmtOffset(style) => write_gmt_offset(out, value.place?.offset, *style),
        Item::ZoneId if value.wall.class == Class::OffsetDateTime => return None,
        Item::ZoneId => value.place?.zone.write(out),
        Item::Region => match value.place?.zone {
            ZoneId::Offset(_) => return None,
            region => region.write(out),
        },
        Item::ZoneName(style) => match value.place?.zone {
            _ if value.wall.class == Class::OffsetDateTime => return None,
            ZoneId::Region(zone, _) => {
                zone.write_name(out, value.instant().seconds.saturating_mul(1000), *style)
            }
            offset => offset.write(out),
        },
        Item::Optional(items) => {
            let mut section = TextBuilder::new(out.context());
            if items.iter().all(|item| write(&mut section, item, value, civil).is_some()) {
                out.push(section.as_text());
            }
        }
    }
    Some(())
}

fn write_gmt_offset(out: &mut TextBuilder<'_>, offset: i64, style: Style) {
    out.push_str("GMT");
    if offset != 0 && style == Style::Long {
        push_offset(out, offset, needed_parts(offset).max(2), ":");
    } else if offset != 0 {
        let seconds = offset.abs();
        write!(out, "{}{}", if offset < 0 { '-' } else { '+' }, seconds / 3600);
        for part in &[seconds / 60 % 60, seconds % 60][..needed_parts(offset) - 1] {
            write!(out, ":{part:02}");
        }
    }
}

/// How many of its hours, minutes and seconds an offset needs.
fn needed_parts(offset: i64) -> usize {
    1 + usize::from(offset % 3600 != 0) + usize::from(offset % 60 != 0)
}
