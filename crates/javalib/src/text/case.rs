//! Upper and lower case, by the rules of no particular language.

use bumpalo::collections::Vec;

use super::Text;
use super::utf16::{encode, split_surrogates};
use crate::Context;
use crate::character::{self, Category, fold_case};

const CAPITAL_SIGMA: u32 = 'Σ' as u32;

impl<'a> Text<'a> {
    /// At most three times as long, so the size limit does not apply.
    #[inline]
    pub fn to_upper_case(self, cx: &'a Context) -> Self {
        if self.is_ascii() {
            return self.map_ascii(cx, <[u8]>::make_ascii_uppercase);
        }
        self.map_code_points(cx, |code_point, _, out| {
            match char::from_u32(code_point).map(char::to_uppercase) {
                Some(several) if several.len() > 1 => several.for_each(|it| push(out, it.into())),
                _ => push(out, character::to_upper_case(code_point)),
            }
        })
    }

    #[inline]
    pub fn to_lower_case(self, cx: &'a Context) -> Self {
        if self.is_ascii() {
            return self.map_ascii(cx, <[u8]>::make_ascii_lowercase);
        }
        self.map_code_points(cx, |code_point, after, out| match code_point {
            0x130 => out.extend_from_slice("i\u{307}".as_bytes()),
            CAPITAL_SIGMA => {
                let before = Text(&self.0[..(self.0.len() - after.0.len()).saturating_sub(2)]);
                let is_final = word_has_cased_letter(before.code_points().rev())
                    && !word_has_cased_letter(after.code_points());
                push(out, if is_final { 'ς' } else { 'σ' }.into());
            }
            _ => push(out, character::to_lower_case(code_point)),
        })
    }

    #[inline]
    pub fn equals_ignore_case(self, other: Text<'_>) -> bool {
        for (left, right) in self.0.iter().zip(other.0) {
            if !(left | right).is_ascii() {
                return self.code_points().map(fold_case).eq(other.code_points().map(fold_case));
            }
            if !left.eq_ignore_ascii_case(right) {
                return false;
            }
        }
        self.0.len() == other.0.len()
    }

    pub fn compare_to_ignore_case(self, other: Text<'_>) -> i32 {
        let mut pairs = self.code_points().map(fold_case).zip(other.code_points().map(fold_case));
        let Some((left, right)) = pairs.find(|(left, right)| left != right) else {
            return self.length() - other.length();
        };
        // Beside Latin-1 text, Java sees only the first half of a pair.
        let is_latin_1 = |text: Text<'_>| text.0.iter().all(|&byte| byte < 0xC4);
        if left.max(right) > 0xFFFF && (is_latin_1(self) || is_latin_1(other)) {
            return i32::from(split_surrogates(left).0) - i32::from(split_surrogates(right).0);
        }
        left.cast_signed() - right.cast_signed()
    }

    #[inline]
    fn map_ascii(self, cx: &'a Context, map: impl FnOnce(&mut [u8])) -> Self {
        let copy = cx.scratch(self.0.len()).alloc_slice_copy(self.0);
        map(copy);
        Text(copy)
    }

    /// `map` is given each code point and the text after it.
    fn map_code_points(self, cx: &'a Context, map: impl Fn(u32, Self, &mut Vec<'a, u8>)) -> Self {
        let mut out = Vec::with_capacity_in(self.0.len(), cx.scratch(self.0.len()));
        let mut rest = self.code_points();
        while let Some(code_point) = rest.next() {
            map(code_point, rest.as_text(), &mut out);
        }
        Text(out.into_bump_slice())
    }
}

#[inline]
fn push(out: &mut Vec<'_, u8>, code_point: u32) {
    out.extend_from_slice_copy(encode(code_point, &mut [0; 4]).0);
}

#[derive(Clone, Copy, PartialEq)]
enum WordPart {
    Letter,
    Digit,
    /// Punctuation that holds a word together, between two of this kind.
    Joiner {
        letters: bool,
        digits: bool,
    },
}

/// Whether a letter with case turns up before the word ends, walking away from a letter. Java ends
/// words as its `BreakIterator` does, not as Unicode's rule for the final sigma says.
fn word_has_cased_letter(code_points: impl Iterator<Item = u32>) -> bool {
    use Category::*;
    use WordPart::*;
    let (mut previous, mut required) = (Letter, None);
    for code_point in code_points {
        let category = character::category(code_point);
        let part = match (char::from_u32(code_point), category) {
            (Some('\u{AD}' | '\u{2027}'), _) | (_, DashPunctuation | ConnectorPunctuation) => {
                Joiner { letters: true, digits: false }
            }
            (_, NonspacingMark | EnclosingMark | Format) => continue,
            (Some('"' | '\'' | '.'), _) => Joiner { letters: true, digits: true },
            (Some(',' | '\u{66B}'), _) => Joiner { letters: false, digits: true },
            (Some('\u{3005}' | '\u{3041}'..='\u{30FE}' | '\u{4E00}'..='\u{9FA5}'), _) => break,
            (_, DecimalNumber | LetterNumber | OtherNumber) => Digit,
            _ if category == SpacingMark || character::is_letter(code_point) => Letter,
            _ => break,
        };
        if required.take().is_some_and(|required| required != part) {
            break;
        }
        match (previous, part) {
            (Letter, Joiner { letters: true, .. }) | (Digit, Joiner { digits: true, .. }) => {
                required = Some(previous);
            }
            (_, Joiner { .. }) => break,
            _ if matches!(category, UppercaseLetter | LowercaseLetter | TitlecaseLetter) => {
                return true;
            }
            _ => previous = part,
        }
    }
    false
}
