//! `java.lang.Character`, with the Unicode 15.0 of JDK 21. Every function takes any code point.
//!
//! Rust's own tables are newer, so they are asked only about characters that 15.0 has.

mod numeric;

pub use numeric::{digit, for_digit, numeric_value};
pub use unicode_general_category::GeneralCategory as Category;

use Category::*;

/// The categories in the order of Java's constants for them. Java skips 17.
#[rustfmt::skip]
const CATEGORIES: [Category; 31] = [
    Unassigned, UppercaseLetter, LowercaseLetter, TitlecaseLetter, ModifierLetter, OtherLetter,
    NonspacingMark, EnclosingMark, SpacingMark, DecimalNumber, LetterNumber, OtherNumber,
    SpaceSeparator, LineSeparator, ParagraphSeparator, Control, Format, Unassigned, PrivateUse,
    Surrogate, DashPunctuation, OpenPunctuation, ClosePunctuation, ConnectorPunctuation,
    OtherPunctuation, MathSymbol, CurrencySymbol, ModifierSymbol, OtherSymbol, InitialPunctuation,
    FinalPunctuation,
];

#[inline]
pub fn category(code_point: u32) -> Category {
    match char::from_u32(code_point) {
        Some(it) => unicode_general_category::get_general_category(it),
        None if code_point <= 0xDFFF => Surrogate,
        None => Unassigned,
    }
}

/// What `Character.getType` calls a category.
pub fn type_number(category: Category) -> i32 {
    CATEGORIES.iter().position(|&it| it == category).unwrap_or(0) as i32
}

#[inline]
pub fn is_defined(code_point: u32) -> bool {
    category(code_point) != Unassigned
}

#[inline]
pub fn is_digit(code_point: u32) -> bool {
    ascii(code_point)
        .map_or_else(|| category(code_point) == DecimalNumber, |it| it.is_ascii_digit())
}

#[inline]
pub fn is_letter(code_point: u32) -> bool {
    match ascii(code_point) {
        Some(ascii) => ascii.is_ascii_alphabetic(),
        None => matches!(
            category(code_point),
            UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
        ),
    }
}

#[inline]
pub fn is_letter_or_digit(code_point: u32) -> bool {
    is_letter(code_point) || is_digit(code_point)
}

pub fn is_alphabetic(code_point: u32) -> bool {
    let became_so_later = matches!(code_point, 0x363..=0x36F | 0x1DD3..=0x1DE6);
    defined(code_point).is_some_and(char::is_alphabetic) && !became_so_later
}

#[inline]
pub fn is_upper_case(code_point: u32) -> bool {
    defined(code_point).is_some_and(char::is_uppercase)
}

#[inline]
pub fn is_lower_case(code_point: u32) -> bool {
    defined(code_point).is_some_and(char::is_lowercase) || code_point == 0x295
}

pub fn is_space_char(code_point: u32) -> bool {
    matches!(category(code_point), SpaceSeparator | LineSeparator | ParagraphSeparator)
}

/// Spaces that may break a line, and the control characters that separate.
#[inline]
pub fn is_whitespace(code_point: u32) -> bool {
    match code_point {
        0x09..=0x0D | 0x1C..=0x20 => true,
        ..=0xA0 | 0x2007 | 0x202F => false,
        _ => is_space_char(code_point),
    }
}

pub fn is_iso_control(code_point: u32) -> bool {
    matches!(code_point, 0..=0x1F | 0x7F..=0x9F)
}

pub fn is_java_identifier_start(code_point: u32) -> bool {
    is_letter(code_point)
        || matches!(category(code_point), LetterNumber | CurrencySymbol | ConnectorPunctuation)
}

pub fn is_java_identifier_part(code_point: u32) -> bool {
    is_java_identifier_start(code_point)
        || matches!(category(code_point), DecimalNumber | SpacingMark | NonspacingMark | Format)
        || (is_iso_control(code_point) && !is_whitespace(code_point))
}

/// The mapping to one character: `ß` stays as it is.
#[inline]
pub fn to_upper_case(code_point: u32) -> u32 {
    match code_point {
        ..0x80 => (code_point as u8).to_ascii_uppercase().into(),
        0x1F80..=0x1FAF => code_point | 8,
        0x1FB3 | 0x1FC3 | 0x1FF3 => code_point + 9,
        _ => mapped(code_point, char::to_uppercase),
    }
}

#[inline]
pub fn to_lower_case(code_point: u32) -> u32 {
    match code_point {
        ..0x80 => (code_point as u8).to_ascii_lowercase().into(),
        0x130 => 'i'.into(),
        _ => mapped(code_point, char::to_lowercase),
    }
}

pub fn to_title_case(code_point: u32) -> u32 {
    match code_point {
        0x1C4..=0x1CC => code_point - (code_point - 0x1C4) % 3 + 1,
        0x1F1..=0x1F3 => 0x1F2,
        0x10D0..=0x10FF => code_point,
        _ => to_upper_case(code_point),
    }
}

/// The same for all characters that Java takes as equal when it ignores case.
#[inline]
pub fn fold_case(code_point: u32) -> u32 {
    to_lower_case(to_upper_case(code_point))
}

#[inline]
fn ascii(code_point: u32) -> Option<u8> {
    u8::try_from(code_point).ok().filter(u8::is_ascii)
}

#[inline]
fn defined(code_point: u32) -> Option<char> {
    char::from_u32(code_point).filter(|it| it.is_ascii() || is_defined(code_point))
}

fn mapped<I: ExactSizeIterator<Item = char>>(code_point: u32, map: fn(char) -> I) -> u32 {
    let single =
        defined(code_point).map(map).filter(|it| it.len() == 1).and_then(|mut it| it.next());
    single.map(u32::from).filter(|&it| is_defined(it)).unwrap_or(code_point)
}
