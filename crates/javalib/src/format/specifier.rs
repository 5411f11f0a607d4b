//! One `%...` of a format.

use super::{date, illegal};
use crate::{Result, Throw};

pub(super) struct Specifier<'a> {
    /// All of it, from the `%`.
    pub text: &'a [u8],
    pub source: Source,
    flags: &'a [u8],
    pub width: Option<usize>,
    pub precision: Option<usize>,
    /// In lower case.
    pub conversion: u8,
    pub upper_case: bool,
}

/// Which argument a specifier formats.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Next,
    Previous,
    Index(usize),
}

impl<'a> Specifier<'a> {
    /// Reads the specifier that `format` starts with.
    pub fn parse(format: &'a [u8]) -> Result<Self> {
        let specifier =
            Self::read(format).ok_or_else(|| illegal(format, "starts with no specifier"))?;
        if specifier.is_valid() { Ok(specifier) } else { Err(specifier.refuse("is not valid")) }
    }

    pub fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    pub fn refuse(&self, fault: &str) -> Throw {
        illegal(self.text, fault)
    }

    fn read(format: &'a [u8]) -> Option<Self> {
        let mut rest = format.get(1..)?;
        let mut source = Source::Next;
        if let (digits @ [_, ..], [b'$', after @ ..]) = split_while(rest, u8::is_ascii_digit) {
            (source, rest) = (Source::Index(number(digits)?.checked_sub(1)?), after);
        }
        let (flags, rest) = split_while(rest, |byte| b"-#+ 0,(<".contains(byte));
        let (width, mut rest) = split_while(rest, u8::is_ascii_digit);
        let mut precision = None;
        if let [b'.', after @ ..] = rest {
            let (digits, after) = split_while(after, u8::is_ascii_digit);
            (precision, rest) = (Some(number(digits)?), after);
        }
        let (letter, rest) = rest.split_first()?;
        let rest = if letter.eq_ignore_ascii_case(&b't') { rest.get(1..)? } else { rest };
        Some(Self {
            text: &format[..format.len() - rest.len()],
            source: if flags.contains(&b'<') { Source::Previous } else { source },
            flags,
            width: if width.is_empty() { None } else { Some(number(width)?) },
            precision,
            conversion: letter.to_ascii_lowercase(),
            upper_case: letter.is_ascii_uppercase(),
        })
    }

    fn is_valid(&self) -> bool {
        let allowed_flags: &[u8] = match (self.conversion, self.upper_case) {
            (b't', _) if !date::CONVERSIONS.contains(&self.text[self.text.len() - 1]) => {
                return false;
            }
            (b'b' | b'c' | b'h' | b's' | b't', _) => b"<-",
            (b'd', false) | (b'g', _) => b"<-+ 0,(",
            (b'o', false) | (b'x' | b'e', _) => b"<-#+ 0(",
            (b'f', false) => b"<-#+ 0,(",
            (b'%', _) => b"-",
            (b'n', false) if self.width.is_none() => b"",
            _ => return false,
        };
        let mut flags = self.flags.iter().enumerate();
        flags.all(|(index, flag)| {
            allowed_flags.contains(flag) && !self.flags[..index].contains(flag)
        }) && (self.precision.is_none() || b"bhsefg".contains(&self.conversion))
            && (self.width.is_some() || !(self.has(b'-') || self.has(b'0')))
            && !(self.has(b'-') && self.has(b'0'))
            && !(self.has(b'+') && self.has(b' '))
    }
}

fn split_while(bytes: &[u8], belongs: impl Fn(&u8) -> bool) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().take_while(|byte| belongs(byte)).count())
}

fn number(digits: &[u8]) -> Option<usize> {
    Some(str::from_utf8(digits).ok()?.parse::<i32>().ok()? as usize)
}
