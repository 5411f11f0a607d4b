//! `%t`.

use super::mismatch;
use super::specifier::Specifier;
use crate::time::civil::{Civil, MONTHS, WEEKDAYS, weekday};
use crate::time::iso::{DAY_SECONDS, Place, Temporal, Time, ZoneId};
use crate::time::{Calendar, Style, Zone, push_number, push_offset};
use crate::{Class, Context, Date, Result, Text, TextBuilder, Value};

pub(super) const CONVERSIONS: &[u8] = b"HIklMSLNpzZsQBbhAaCYyjmdeRTrDFc";

pub(super) fn format<'a>(
    cx: &'a Context,
    specifier: &Specifier,
    value: Value<'a>,
) -> Result<Text<'a>> {
    let mut out = TextBuilder::new(cx);
    let letter = specifier.text[specifier.text.len() - 1];
    let written = Parts::of(cx, value).and_then(|parts| parts.write(&mut out, letter));
    written.ok_or_else(|| mismatch(specifier, value))?;
    out.finish()
}

/// What a value can tell. `%t` on a missing part throws.
struct Parts<'a> {
    civil: Civil,
    day_of_year: i64,
    value: Temporal<'a>,
    zone: Option<&'a Zone>,
}

impl<'a> Parts<'a> {
    fn of(cx: &'a Context, value: Value<'a>) -> Option<Self> {
        let calendar = match value {
            Value::Long(millis) => Some(Calendar::new(cx, millis)),
            _ => Date::of(value).map(|it| Calendar::new(cx, it.millis)).or(Calendar::of(cx, value)),
        };
        let Some(Calendar { millis, zone, .. }) = calendar else {
            let value = Temporal::of(value)
                .filter(|it| !matches!(it.wall.class, Class::Duration | Class::ZoneOffset))?;
            let zone = match value.place {
                Some(Place { zone: ZoneId::Region(zone, _), .. }) => Some(zone),
                _ => None,
            };
            return Some(Self {
                civil: value.civil(),
                day_of_year: value.day_of_year(),
                value,
                zone,
            });
        };
        let (instant, offset) =
            (Time::of_millis(Class::ZonedDateTime, millis), zone.offset_at(millis) / 1000);
        let wall = Time { seconds: instant.seconds + offset, ..instant };
        let value = Temporal { wall, place: Some(Place { offset, zone: ZoneId::Offset(offset) }) };
        let days = wall.seconds.div_euclid(DAY_SECONDS);
        let civil = Civil::legacy(days);
        let day_of_year = days - Civil::new_year(civil.year).legacy_days() + 1;
        Some(Self { civil, day_of_year, value, zone: Some(zone) })
    }

    fn write(&self, out: &mut TextBuilder<'_>, letter: u8) -> Option<()> {
        let composite: &[u8] = match letter {
            b'R' => b"H:M",
            b'T' => b"H:M:S",
            b'r' => b"I:M:S P",
            b'D' => b"m/d/y",
            b'F' => b"Y-m-d",
            b'c' => b"a b d T Z Y",
            _ => return self.write_part(out, letter),
        };
        composite.iter().try_for_each(|it| self.write(out, *it))
    }

    fn write_part(&self, out: &mut TextBuilder<'_>, letter: u8) -> Option<()> {
        let Self { civil, value, .. } = *self;
        let class = value.wall.class;
        let is_held = match letter {
            b'L' | b'N' => value.has_time() || class == Class::Instant,
            b's' | b'Q' => value.place.is_some() || class == Class::Instant,
            b'C' | b'Y' | b'y' => {
                value.has_date() || matches!(class, Class::Year | Class::YearMonth)
            }
            b'B' | b'b' | b'h' | b'm' => value.has_date() || class == Class::YearMonth,
            b'A' | b'a' | b'j' | b'd' | b'e' => value.has_date(),
            _ => !letter.is_ascii_alphabetic() || value.has_time(),
        };
        let [hour, minute, second, nano] = is_held.then(|| value.clock_fields())?;
        let (month, weekday) =
            (MONTHS[civil.month as usize - 1], WEEKDAYS[weekday(value.days()) as usize]);
        let instant = value.instant();
        let millis = instant.seconds.wrapping_mul(1000).wrapping_add(nano / 1_000_000);
        match letter {
            b'H' | b'k' => push_number(out, hour, 1 + usize::from(letter == b'H')),
            b'I' | b'l' => push_number(out, (hour + 11) % 12 + 1, 1 + usize::from(letter == b'I')),
            b'M' => push_number(out, minute, 2),
            b'S' => push_number(out, second, 2),
            b'L' => push_number(out, nano / 1_000_000, 3),
            b'N' => push_number(out, nano, 9),
            b'p' => out.push_str(if hour < 12 { "am" } else { "pm" }),
            b'P' => out.push_str(if hour < 12 { "AM" } else { "PM" }),
            b'z' => push_offset(out, value.place?.offset, 2, ""),
            b'Z' => match self.zone {
                Some(zone) => zone.write_name(out, millis, Style::Short),
                None => value.place?.zone.write(out),
            },
            b's' if self.zone.is_some() && matches!(value.place?.zone, ZoneId::Offset(_)) => {
                push_number(out, millis / 1000, 1)
            }
            b's' => push_number(out, instant.seconds, 1),
            b'Q' => push_number(out, millis, 1),
            b'B' => out.push_str(month),
            b'b' | b'h' => out.push_str(Style::Short.cut(month)),
            b'A' => out.push_str(weekday),
            b'a' => out.push_str(Style::Short.cut(weekday)),
            b'C' => push_number(out, civil.year_of_era() / 100, 2),
            b'Y' => push_number(out, civil.year_of_era(), 4),
            b'y' => push_number(out, civil.year_of_era() % 100, 2),
            b'j' => push_number(out, self.day_of_year, 3),
            b'm' => push_number(out, civil.month, 2),
            b'd' | b'e' => push_number(out, civil.day, 1 + usize::from(letter == b'd')),
            _ => out.push_code_point(letter.into()),
        }
        Some(())
    }
}
