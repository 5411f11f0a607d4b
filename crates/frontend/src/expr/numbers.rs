//! Decimal numbers in text, compared digit by digit, so that no length or exponent rounds them.

use std::cmp::Ordering;

use rowsplit_javalib::Context;

use crate::CellFormat;
use crate::cells::{trimmed, without_grouping};

/// Digits with perhaps a sign, a point and an exponent.
#[derive(Clone, Copy)]
pub struct Digits<'a> {
    is_negative: bool,
    /// Those before and after the point, from the first that is not zero.
    digits: [&'a [u8]; 2],
    /// How many of them stand before the point once the exponent has moved it.
    point: i64,
}

impl<'a> Digits<'a> {
    #[inline]
    pub fn parse(text: &'a [u8]) -> Option<Self> {
        let (is_negative, rest) = signed(text);
        let (whole, rest) = leading(rest, u8::is_ascii_digit);
        let (fraction, rest) = leading(rest.strip_prefix(b".").unwrap_or(rest), u8::is_ascii_digit);
        let exponent = match rest {
            _ if whole.is_empty() && fraction.is_empty() => return None,
            [] => 0,
            [b'e' | b'E', exponent @ ..] => saturated(exponent)?,
            _ => return None,
        };
        let is_zero = |digit: &u8| *digit == b'0';
        let whole = leading(whole, is_zero).1;
        let (zeros, fraction) =
            if whole.is_empty() { leading(fraction, is_zero) } else { (&[][..], fraction) };
        let point = exponent.saturating_add(whole.len() as i64 - zeros.len() as i64);
        Some(Self { is_negative, digits: [whole, fraction], point })
    }

    pub fn order(self, other: Self) -> Ordering {
        self.sign().cmp(&other.sign()).then_with(|| {
            let length = self.count().max(other.count());
            let by_digits = || self.padded().take(length).cmp(other.padded().take(length));
            let magnitude = self.point.cmp(&other.point).then_with(by_digits);
            (i64::from(magnitude as i8) * self.sign()).cmp(&0)
        })
    }

    /// The whole number at or below it, and whether that is its value. Far beyond any `long`, the
    /// result is only far beyond one too.
    pub fn floor(self) -> (i128, bool) {
        let point = self.point.clamp(0, 30) as usize;
        let whole = self.padded().take(point).fold(0, |sum, it| sum * 10 + i128::from(it - b'0'));
        let is_whole = self.padded().take(self.count()).skip(point).all(|it| it == b'0');
        (if self.is_negative { -whole - i128::from(!is_whole) } else { whole }, is_whole)
    }

    fn sign(self) -> i64 {
        i64::from(self.count() > 0) * if self.is_negative { -1 } else { 1 }
    }

    fn count(self) -> usize {
        self.digits[0].len() + self.digits[1].len()
    }

    fn padded(self) -> impl Iterator<Item = u8> {
        self.digits.into_iter().flatten().copied().chain(std::iter::repeat(b'0'))
    }
}

/// Without the spaces around it and, where a file is known to have them, its local marks.
#[inline(always)]
pub fn plain<'a>(cx: &'a Context, text: &'a [u8], format: CellFormat) -> &'a [u8] {
    let text = trimmed(text.trim_ascii());
    let format = match format {
        CellFormat::Csv | CellFormat::Json => return text,
        CellFormat::CsvEitherMark if !text.contains(&b',') => return text,
        CellFormat::CsvEitherMark => CellFormat::CsvDecimalComma,
        known => known,
    };
    match signed(text).1 {
        [b'0'..=b'9' | b',' | b'.', ..] => without_grouping(cx, text, format).unwrap_or_default(),
        _ => text,
    }
}

fn signed(text: &[u8]) -> (bool, &[u8]) {
    match text {
        [sign @ (b'-' | b'+'), rest @ ..] => (*sign == b'-', rest),
        _ => (false, text),
    }
}

fn leading(text: &[u8], is_wanted: impl Fn(&u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|it| !is_wanted(it)).unwrap_or(text.len()))
}

fn saturated(text: &[u8]) -> Option<i64> {
    let (is_negative, digits) = signed(text);
    let push = |sum: i64, digit: &u8| {
        digit.is_ascii_digit().then(|| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
    };
    let number = digits.iter().try_fold(0, push).filter(|_| !digits.is_empty())?;
    Some(if is_negative { -number } else { number })
}
