//! `java.nio.charset.Charset`: between text and bytes.

use bumpalo::collections::Vec;

use super::utf16::split_surrogates;
use super::{Text, TextBuilder};
use crate::{Class, Context, Exception, JavaObject, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Utf8,
    Ascii,
    Latin1,
    Windows1252,
    /// Written big-endian after a byte order mark; read as its mark says.
    Utf16,
    Utf16BigEndian,
    Utf16LittleEndian,
}

/// Each charset's own name, then its aliases.
const NAMES: [(Charset, &[&str]); 7] = [
    (Charset::Utf8, &["UTF-8", "UTF8"]),
    (Charset::Ascii, &["US-ASCII", "ASCII", "ASCII7", "ISO646-US", "646", "us"]),
    (
        Charset::Latin1,
        &[
            "ISO-8859-1",
            "ISO8859-1",
            "ISO8859_1",
            "ISO_8859_1",
            "ISO_8859-1",
            "8859_1",
            "latin1",
            "l1",
        ],
    ),
    (Charset::Windows1252, &["windows-1252", "Cp1252"]),
    (Charset::Utf16, &["UTF-16", "UTF16", "UTF_16", "unicode"]),
    (Charset::Utf16BigEndian, &["UTF-16BE", "UTF_16BE"]),
    (Charset::Utf16LittleEndian, &["UTF-16LE", "UTF_16LE"]),
];

const REPLACEMENT: u32 = char::REPLACEMENT_CHARACTER as u32;

/// The bytes from 0x80, where windows-1252 is not Latin-1.
const WINDOWS_1252: &str = "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ";

impl Charset {
    #[inline]
    pub fn named(name: Text<'_>) -> Result<Self> {
        let is_name = |known: &&str| known.as_bytes().eq_ignore_ascii_case(name.0);
        let found = NAMES.iter().find(|(_, names)| names.iter().any(is_name));
        found.map(|(charset, _)| *charset).ok_or_else(|| {
            let known = NAMES.map(|(_, names)| names[0]).join(", ");
            Exception::UnsupportedEncoding.with(format!("{} is none of {known}", name.excerpt()))
        })
    }

    pub fn name(self) -> &'static str {
        NAMES[self as usize].1[0]
    }

    /// A character that the charset lacks becomes `?`. The result is at most about twice as long.
    pub fn encode<'a>(self, cx: &'a Context, text: Text<'a>) -> &'a [u8] {
        if text.is_empty() || self.reads_as_utf8(text.0) {
            return text.0;
        }
        let mut out = Vec::new_in(cx.scratch(text.0.len() * 2));
        if self == Self::Utf16 {
            out.extend([0xFE, 0xFF]);
        }
        for whole in text.code_points().map(char::from_u32) {
            match self {
                Self::Utf8 => out.extend(whole.unwrap_or('?').encode_utf8(&mut [0; 4]).bytes()),
                Self::Ascii | Self::Latin1 | Self::Windows1252 => {
                    out.push(whole.and_then(|it| self.byte_of(it)).unwrap_or(b'?'));
                }
                _ => {
                    let (first, second) = split_surrogates(whole.map_or(REPLACEMENT, u32::from));
                    let units = std::iter::once(first).chain(second);
                    out.extend(units.flat_map(|unit| self.to_big_endian(unit).to_be_bytes()));
                }
            }
        }
        out.into_bump_slice()
    }

    /// Bytes that mean nothing become U+FFFD.
    pub fn decode<'a>(self, cx: &'a Context, bytes: &'a [u8]) -> Result<Text<'a>> {
        if self.reads_as_utf8(bytes) {
            return Ok(Text(bytes));
        }
        let mut out = TextBuilder::with_capacity(cx, bytes.len() * 2);
        match (self, bytes) {
            (Self::Utf8, _) => decode_broken_utf8(&mut out, bytes),
            (Self::Ascii | Self::Latin1 | Self::Windows1252, _) => {
                bytes.iter().for_each(|&byte| out.push_code_point(self.character_of(byte).into()));
            }
            (Self::Utf16, [0xFF, 0xFE, rest @ ..]) => {
                Self::Utf16LittleEndian.decode_utf16(&mut out, rest)
            }
            (Self::Utf16, [0xFE, 0xFF, rest @ ..]) | (_, rest) => self.decode_utf16(&mut out, rest),
        }
        out.finish()
    }

    fn reads_as_utf8(self, bytes: &[u8]) -> bool {
        match self {
            Self::Utf8 => simdutf8::basic::from_utf8(bytes).is_ok(),
            Self::Ascii | Self::Latin1 | Self::Windows1252 => bytes.is_ascii(),
            _ => false,
        }
    }

    fn character_of(self, byte: u8) -> char {
        match (self, byte) {
            (Self::Ascii, 0x80..) => None,
            (Self::Windows1252, 0x80..0xA0) => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)),
            _ => Some(byte.into()),
        }
        .unwrap_or(char::REPLACEMENT_CHARACTER)
    }

    fn byte_of(self, character: char) -> Option<u8> {
        let mut candidates = u8::try_from(character).into_iter().chain(0x80..0xA0);
        candidates.find(|&byte| {
            self.character_of(byte) == character && character != char::REPLACEMENT_CHARACTER
        })
    }

    fn to_big_endian(self, unit: u16) -> u16 {
        if self == Self::Utf16LittleEndian { unit.swap_bytes() } else { unit }
    }

    /// A first half that nothing fits takes the next unit with it, as in Java.
    fn decode_utf16(self, out: &mut TextBuilder<'_>, bytes: &[u8]) {
        let mut units = bytes.chunks(2).map(|pair| {
            Some(u32::from(self.to_big_endian(u16::from_be_bytes(pair.try_into().ok()?))))
        });
        while let Some(unit) = units.next() {
            let code_point = match unit {
                Some(high @ 0xD800..0xDC00) => {
                    units.next().flatten().and_then(|low| super::join_surrogates(high, low))
                }
                Some(0xDC00..0xE000) => None,
                other => other,
            };
            out.push_code_point(code_point.unwrap_or(REPLACEMENT));
        }
    }
}

/// Unlike Rust, Java replaces an encoded surrogate as a whole.
fn decode_broken_utf8(out: &mut TextBuilder<'_>, mut bytes: &[u8]) {
    while let Some(chunk) = bytes.utf8_chunks().next() {
        out.push_str(chunk.valid());
        bytes = &bytes[chunk.valid().len()..];
        let broken = match bytes {
            [] => break,
            [0xED, 0xA0..=0xBF, 0x80..=0xBF, ..] => 3,
            [0xED, 0xA0..=0xBF, ..] => 2,
            _ => chunk.invalid().len(),
        };
        out.push_code_point(REPLACEMENT);
        bytes = &bytes[broken..];
    }
}

impl JavaObject for Charset {
    fn class(&self) -> Class {
        Class::Charset
    }

    fn to_text(&self, _: &Context) -> String {
        self.name().into()
    }

    fn equals(&self, other: &dyn JavaObject) -> bool {
        other.downcast() == Some(self)
    }

    fn hash_code(&self) -> i32 {
        Text::from(self.name()).hash_code()
    }
}
