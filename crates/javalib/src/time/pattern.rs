//! What the patterns of `SimpleDateFormat` and `DateTimeFormatter` share.

use crate::{Exception, Result, Text, TextBuilder};

#[derive(Debug)]
pub enum Token {
    Literal(Vec<u8>),
    /// A letter and how often it is repeated, or one of the reserved signs.
    Letters(u8, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Short,
    Long,
}

pub fn tokens(pattern: Text<'_>, reserved: &[u8]) -> Result<Vec<Token>> {
    let mut tokens = Vec::new();
    let (mut rest, mut is_quoted) = (pattern.as_bytes(), false);
    while let [byte, after @ ..] = rest {
        let mut length = 1;
        if *byte == b'\'' && after.first() != Some(byte) {
            is_quoted = !is_quoted;
        } else if !is_quoted && reserved.contains(byte) {
            tokens.push(Token::Letters(*byte, 1));
        } else if !is_quoted && byte.is_ascii_alphabetic() {
            length = rest.iter().take_while(|it| *it == byte).count();
            tokens.push(Token::Letters(*byte, length));
        } else {
            length += usize::from(*byte == b'\'');
            match tokens.last_mut() {
                Some(Token::Literal(text)) => text.push(*byte),
                _ => tokens.push(Token::Literal(vec![*byte])),
            }
        }
        rest = &rest[length..];
    }
    if is_quoted {
        return Err(Exception::IllegalArgument.with("the date pattern has an unterminated quote"));
    }
    Ok(tokens)
}

impl Style {
    /// What so many letters ask for.
    pub fn of(count: usize) -> Self {
        if count >= 4 { Self::Long } else { Self::Short }
    }

    /// A month's or a weekday's name.
    pub fn cut(self, name: &str) -> &str {
        if self == Self::Long { name } else { &name[..3] }
    }
}

/// With zeros in front, up to `width` digits.
#[inline]
pub fn push_number(out: &mut TextBuilder<'_>, number: i64, width: usize) {
    let pair = |number: i64| [b'0' + (number / 10) as u8, b'0' + (number % 10) as u8];
    match (number, width) {
        (0..100, 2) | (10..100, 1) => out.push(Text::from_wtf8(&pair(number))),
        (0..10_000, 4) => {
            out.push(Text::from_wtf8([pair(number / 100), pair(number % 100)].as_flattened()));
        }
        _ => {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(number.unsigned_abs());
            out.push_str(if number < 0 { "-" } else { "" });
            out.push_repeated(b'0', width.saturating_sub(digits.len()));
            out.push_str(digits);
        }
    }
}

/// The sign, then the first `parts` of the hours, minutes and seconds.
pub fn push_offset(out: &mut TextBuilder<'_>, seconds: i64, parts: usize, separator: &str) {
    out.push_str(if seconds < 0 { "-" } else { "+" });
    let seconds = seconds.abs();
    for (index, part) in
        [seconds / 3600, seconds / 60 % 60, seconds % 60][..parts].iter().enumerate()
    {
        out.push_str(if index == 0 { "" } else { separator });
        push_number(out, *part, 2);
    }
}

/// The text that is still to be parsed.
#[derive(Clone, Copy)]
pub struct Cursor<'a>(pub &'a [u8]);

impl Cursor<'_> {
    #[inline]
    pub fn eat(&mut self, text: &[u8]) -> bool {
        self.eat_if(text, |left, right| left == right)
    }

    #[inline]
    pub fn eat_in_any_case(&mut self, text: &[u8]) -> bool {
        self.eat_if(text, u8::eq_ignore_ascii_case)
    }

    #[inline]
    fn eat_if(&mut self, text: &[u8], is_same: impl Fn(&u8, &u8) -> bool) -> bool {
        let found =
            self.0.len() >= text.len() && self.0.iter().zip(text).all(|(a, b)| is_same(a, b));
        if found {
            self.0 = &self.0[text.len()..];
        }
        found
    }

    /// 1 or -1.
    pub fn sign(&mut self) -> Option<i64> {
        if self.eat(b"-") { Some(-1) } else { self.eat(b"+").then_some(1) }
    }

    #[inline]
    pub fn digits_ahead(self) -> usize {
        self.0.iter().take_while(|it| it.is_ascii_digit()).count()
    }

    /// Exactly so many digits.
    #[inline]
    pub fn digits(&mut self, count: usize) -> Option<i64> {
        let (digits, rest) = self.0.split_at_checked(count).filter(|_| count <= 18)?;
        let add = |sum: i64, digit: &u8| {
            digit.is_ascii_digit().then(|| sum * 10 + i64::from(digit - b'0'))
        };
        let value = digits.iter().try_fold(0, add)?;
        self.0 = rest;
        Some(value)
    }
}
