//! Reads a text's fields by a pattern.

use super::Formatter;
use super::items::{Digits, Field, Item, OffsetStyle, Sign};
use super::resolve::Parsed;
use crate::time::iso::{Temporal, ZoneId};
use crate::time::pattern::Cursor;
use crate::time::{Style, zone_names};
use crate::{Class, Context, Exception, Result, Text};

impl Formatter {
    pub fn parse<'a>(&self, cx: &'a Context, text: Text<'_>, class: Class) -> Result<Temporal<'a>> {
        let mut parser = Parser {
            cx,
            cursor: Cursor(text.as_bytes()),
            parsed: Parsed::default(),
            ignores_case: self.is_standard,
        };
        let fits = parser.items(&self.items).is_some() && parser.cursor.0.is_empty();
        fits.then(|| parser.parsed.resolve(class, self.is_standard)).flatten().ok_or_else(|| {
            let (text, class) = (text.excerpt(), class.simple_name());
            Exception::DateTimeParse.with(format!("Text '{text}' could not be parsed as a {class}"))
        })
    }
}

#[derive(Clone, Copy)]
struct Parser<'a, 't> {
    cx: &'a Context,
    cursor: Cursor<'t>,
    parsed: Parsed<'a>,
    ignores_case: bool,
}

impl Parser<'_, '_> {
    fn items(&mut self, items: &[Item]) -> Option<()> {
        items.iter().try_for_each(|item| self.item(item))
    }

    #[inline]
    fn item(&mut self, item: &Item) -> Option<()> {
        let (field, value) = match item {
            Item::Literal(text) => return self.eat(text).then_some(()),
            Item::Number(field, digits) => (*field, self.number(*digits)?),
            Item::ShortYear(field) => (*field, 2000 + self.cursor.digits(2)?),
            Item::Name(field, names) => (
                *field,
                names.iter().rposition(|it| self.eat(it.as_bytes()))? as i64 + field.lowest(),
            ),
            Item::Decimals(count) => (Field::Nano, self.decimals(*count)?),
            Item::Fraction if self.eat(b".") => {
                (Field::Nano, self.decimals(self.cursor.digits_ahead().min(9))?)
            }
            Item::Fraction => return Some(()),
            Item::Offset(style) => {
                return self.offset(*style).map(|it| self.parsed.offset = Some(it));
            }
            Item::GmtOffset(style) => {
                return self.gmt_offset(*style).map(|it| self.parsed.offset = Some(it));
            }
            Item::ZoneId | Item::Region => return self.zone_id(),
            Item::ZoneName(style) => return self.zone_id().or_else(|| self.zone_name(*style)),
            Item::Optional(items) => {
                let before = *self;
                if self.items(items).is_none() {
                    *self = before;
                }
                return Some(());
            }
        };
        self.parsed.set(field, value)
    }

    #[inline]
    fn eat(&mut self, text: &[u8]) -> bool {
        if self.ignores_case { self.cursor.eat_in_any_case(text) } else { self.cursor.eat(text) }
    }

    #[inline]
    fn number(&mut self, digits: Digits) -> Option<i64> {
        let sign = self.cursor.sign();
        let count = self
            .cursor
            .digits_ahead()
            .saturating_sub(digits.reserved)
            .clamp(digits.least, digits.most);
        let value = self.cursor.digits(count)?;
        let needs_plus = digits.sign == Sign::IfWide && count > digits.least;
        match sign {
            Some(-1) => (digits.sign != Sign::Never && value != 0).then_some(-value),
            _ => (sign.is_some() == needs_plus).then_some(value),
        }
    }

    fn decimals(&mut self, count: usize) -> Option<i64> {
        Some(self.cursor.digits(count)? * 10_i64.pow(9 - count as u32))
    }

    fn offset(&mut self, style: OffsetStyle) -> Option<i64> {
        if self.eat(style.zero.as_bytes()) {
            return Some(0);
        }
        let sign = self.cursor.sign()?;
        let hours = self.cursor.digits(2)?;
        self.rest_of_offset(hours, style).map(|seconds| sign * seconds)
    }

    fn gmt_offset(&mut self, style: Style) -> Option<i64> {
        let Some(sign) = self.eat(b"GMT").then(|| self.cursor.sign())? else { return Some(0) };
        let required = if style == Style::Long { 2 } else { 1 };
        let hours = self.cursor.digits(self.cursor.digits_ahead().clamp(required, 2))?;
        let style = OffsetStyle { zero: "", separator: ":", written: required, required, most: 3 };
        self.rest_of_offset(hours, style).map(|seconds| sign * seconds)
    }

    fn rest_of_offset(&mut self, hours: i64, style: OffsetStyle) -> Option<i64> {
        let (mut seconds, mut parts) = (hours * 3600, 1);
        for size in &[60, 1][..style.most - 1] {
            let mut ahead = self.cursor;
            let part = ahead.eat(style.separator.as_bytes()).then(|| ahead.digits(2)).flatten();
            let Some(part @ ..60) = part else { break };
            (self.cursor, seconds, parts) = (ahead, seconds + part * size, parts + 1);
        }
        (parts >= style.required).then_some(seconds)
    }

    fn zone_id(&mut self) -> Option<()> {
        let is_in_id = |byte: &&u8| byte.is_ascii_alphanumeric() || b"/_+-:".contains(byte);
        let (id, rest) = self.cursor.0.split_at(self.cursor.0.iter().take_while(is_in_id).count());
        self.parsed.zone = Some(ZoneId::named(self.cx, Text::from_wtf8(id)).ok()?);
        self.cursor.0 = rest;
        Some(())
    }

    fn zone_name(&mut self, style: Style) -> Option<()> {
        let own = self.cx.zone().names();
        let names = own.into_iter().chain(zone_names::ALL.iter()).find(|zone| {
            let mut names = zone.names.iter().skip((style == Style::Short).into()).step_by(2);
            names.any(|name| self.cursor.eat(name.as_bytes()))
        })?;
        self.parsed.zone = Some(ZoneId::named(self.cx, names.first_region().into()).ok()?);
        Some(())
    }
}
