//! WTF-8 seen as Java sees text: counted, ordered and hashed in UTF-16 units.

use super::Text;

/// The code points of a text. Half a surrogate pair counts as one.
#[derive(Clone)]
pub struct CodePoints<'a>(&'a [u8]);

impl<'a> Text<'a> {
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn is_ascii(self) -> bool {
        self.0.is_ascii()
    }

    /// The number of UTF-16 units.
    #[inline]
    pub fn length(self) -> i32 {
        if self.is_ascii() { self.0.len() as i32 } else { count_units(self.0) }
    }

    #[inline]
    pub fn code_points(self) -> CodePoints<'a> {
        CodePoints(self.0)
    }

    #[inline]
    pub fn units(self) -> impl DoubleEndedIterator<Item = u16> + Clone + use<'a> {
        self.code_points().flat_map(|code_point| {
            let (first, second) = split_surrogates(code_point);
            std::iter::once(first).chain(second)
        })
    }

    /// `String.compareTo`: the difference of the first units that differ, or else of the lengths.
    #[inline]
    pub fn compare_to(self, other: Text<'_>) -> i32 {
        let mut same = self.0.iter().zip(other.0).take_while(|(left, right)| left == right).count();
        match (self.0.get(same), other.0.get(same)) {
            (Some(&left), Some(&right)) if (left | right).is_ascii() => {
                return i32::from(left) - i32::from(right);
            }
            (Some(_), Some(_)) => {
                same = self.0[..=same].iter().rposition(|&it| !is_continuation(it)).unwrap_or(0);
            }
            _ => {}
        }
        let (left, right) = (Text(&self.0[same..]), Text(&other.0[same..]));
        match left.units().zip(right.units()).find(|(left, right)| left != right) {
            Some((left, right)) => i32::from(left) - i32::from(right),
            None => left.length() - right.length(),
        }
    }

    pub fn hash_code(self) -> i32 {
        self.units().fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
    }
}

impl<'a> CodePoints<'a> {
    /// What has not been read yet.
    #[inline]
    pub fn as_text(&self) -> Text<'a> {
        Text(self.0)
    }
}

impl Iterator for CodePoints<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        let width = self.0.first()?.leading_ones().clamp(1, 4) as usize;
        let (sequence, rest) = self.0.split_at(width.min(self.0.len()));
        self.0 = rest;
        Some(decode(sequence))
    }
}

impl DoubleEndedIterator for CodePoints<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<u32> {
        let tail = self.0.iter().rev().take(3).take_while(|&&it| is_continuation(it)).count();
        let (rest, sequence) = self.0.split_at(self.0.len().checked_sub(1)?.saturating_sub(tail));
        self.0 = rest;
        Some(decode(sequence))
    }
}

#[inline]
pub(crate) fn is_continuation(byte: u8) -> bool {
    byte & 0xC0 == 0x80
}

/// The one or two units of a code point.
#[inline]
pub(crate) fn split_surrogates(code_point: u32) -> (u16, Option<u16>) {
    match code_point.checked_sub(0x10000) {
        None => (code_point as u16, None),
        Some(bits) => (0xD800 | (bits >> 10) as u16, Some(0xDC00 | (bits & 0x3FF) as u16)),
    }
}

pub(crate) fn join_surrogates(high: u32, low: u32) -> Option<u32> {
    let fit = (0xD800..0xDC00).contains(&high) && (0xDC00..0xE000).contains(&low);
    fit.then_some(0x10000 + ((high & 0x3FF) << 10 | low & 0x3FF))
}

#[inline]
pub(crate) fn encode(code_point: u32, buffer: &mut [u8; 4]) -> Text<'_> {
    let tail = |shift: u32| 0x80 | (code_point >> shift & 0x3F) as u8;
    let width;
    (*buffer, width) = match code_point {
        ..0x80 => ([code_point as u8, 0, 0, 0], 1),
        0x80..0x800 => ([0xC0 | (code_point >> 6) as u8, tail(0), 0, 0], 2),
        0x800..0x10000 => ([0xE0 | (code_point >> 12) as u8, tail(6), tail(0), 0], 3),
        _ => ([0xF0 | (code_point >> 18) as u8, tail(12), tail(6), tail(0)], 4),
    };
    Text(&buffer[..width])
}

#[inline]
fn decode(sequence: &[u8]) -> u32 {
    match sequence {
        [] => 0,
        &[ascii] => ascii.into(),
        [lead, tail @ ..] => {
            let bits = u32::from(lead & 0x7F >> sequence.len());
            tail.iter().fold(bits, |bits, byte| bits << 6 | u32::from(byte & 0x3F))
        }
    }
}

fn count_units(bytes: &[u8]) -> i32 {
    bytes.iter().map(|&byte| i32::from(!is_continuation(byte)) + i32::from(byte >= 0xF0)).sum()
}
