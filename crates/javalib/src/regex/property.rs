//! The classes that have names: `\d`, `\p{Alpha}`, `\p{IsLatin}` and so on.

use std::sync::LazyLock;

use regex_syntax::hir::{Class, HirKind};

use super::char_set::{CharSet, SURROGATES};
use super::syntax::Flags;

const CATEGORIES: &str = "C Cc Cf Cn Co Cs L LC Ll Lm Lo Lt Lu M Mc Me Mn N Nd Nl No \
                          P Pc Pd Pe Pf Pi Po Ps S Sc Sk Sm So Z Zl Zp Zs";
const UNICODE_WORD: &str = r"\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}";
const ANY_CASE: &str = r"\p{Lowercase}\p{Uppercase}\p{Lt}";
const IGNORABLE: &str = r"\x00-\x08\x0E-\x1B\x7F-\x9F\p{Cf}";

/// The characters of Unicode 15.0. The tables of `regex_syntax` are newer.
static KNOWN: LazyLock<CharSet> = LazyLock::new(|| table(r"\p{Age=15.0}").unwrap_or_default());

/// `\d` and its like, by the letter in lower case.
pub(super) fn shorthand(letter: char, flags: Flags) -> Option<CharSet> {
    match (letter, flags.has(Flags::UNICODE_CHARACTER_CLASS)) {
        ('d', false) => Some(CharSet::of("09")),
        ('s', false) => Some(CharSet::of("\t\r  ")),
        ('w', false) => Some(CharSet::of("09AZ__az")),
        ('d', true) => unicode(r"\p{Nd}"),
        ('s', true) => unicode(r"\p{White_Space}"),
        ('w', true) => unicode(UNICODE_WORD),
        ('h', _) => table(r"\t \xA0\u1680\u180E\u2000-\u200A\u202F\u205F\u3000"),
        ('v', _) => Some(vertical_space()),
        _ => None,
    }
}

pub(super) fn vertical_space() -> CharSet {
    CharSet::of("\n\r\u{85}\u{85}\u{2028}\u{2029}")
}

/// `\p{name}`.
pub(super) fn named(name: &str, flags: Flags) -> Option<CharSet> {
    if let Some((key, value)) = name.split_once('=') {
        return match key.to_ascii_lowercase().as_str() {
            "sc" | "script" => script(value),
            "blk" | "block" => block(value),
            "gc" | "general_category" => plain(value, flags),
            _ => None,
        };
    }
    if let Some(name) = name.strip_prefix("In") {
        return block(name);
    }
    if let Some(name) = name.strip_prefix("Is") {
        return binary(name, flags).or_else(|| plain(name, flags)).or_else(|| script(name));
    }
    let unicode = flags.has(Flags::UNICODE_CHARACTER_CLASS).then(|| unicode_posix(name, flags));
    unicode.flatten().or_else(|| plain(name, flags))
}

/// A general category, a POSIX class over ASCII, or a method of `Character`.
fn plain(name: &str, flags: Flags) -> Option<CharSet> {
    let ignores_case = flags.has(Flags::CASE_INSENSITIVE);
    let bounds = match name {
        "Lower" | "Upper" if ignores_case => "AZaz",
        "Lower" => "az",
        "Upper" => "AZ",
        "Alpha" => "AZaz",
        "Digit" => "09",
        "Alnum" => "09AZaz",
        "XDigit" => "09AFaf",
        "Punct" => "!/:@[`{~",
        "Graph" => "!~",
        "Print" => " ~",
        "Blank" => "\t\t  ",
        "Space" => "\t\r  ",
        "Cntrl" => "\0\x1F\x7F\x7F",
        "ASCII" => "\0\x7F",
        "L1" => "\0\u{FF}",
        "all" => return Some(CharSet::everything()),
        "Lu" | "Ll" | "Lt" if ignores_case => return category("LC"),
        _ => return category(name).or_else(|| java_method(name, flags)),
    };
    Some(CharSet::of(bounds))
}

fn category(name: &str) -> Option<CharSet> {
    match name {
        "Cs" => Some(CharSet::new([SURROGATES])),
        "Cn" => Some(assigned()?.complement()),
        "C" => Some(unicode(r"\P{C}")?.complement()),
        "LD" => unicode(r"\p{L}\p{Nd}"),
        _ => unicode(&format!(r"\p{{gc={}}}", CATEGORIES.split(' ').find(|it| *it == name)?)),
    }
}

fn java_method(name: &str, flags: Flags) -> Option<CharSet> {
    unicode(match name.strip_prefix("java")? {
        name @ ("LowerCase" | "UpperCase" | "TitleCase" | "Alphabetic" | "Ideographic"
        | "Letter" | "Digit") => {
            return binary(name, flags);
        }
        "Defined" => return assigned(),
        "LetterOrDigit" => r"\p{L}\p{Nd}",
        "SpaceChar" => r"\p{Z}",
        "Whitespace" => r"\t-\r\x1C-\x1F[\p{Z}--\xA0\u2007\u202F]",
        "ISOControl" => r"\p{Cc}",
        "Mirrored" => r"\p{Bidi_Mirrored}",
        "IdentifierIgnorable" => IGNORABLE,
        "JavaIdentifierStart" => r"\p{L}\p{Nl}\p{Sc}\p{Pc}",
        "JavaIdentifierPart" => {
            return unicode(&format!(
                r"\p{{L}}\p{{Nl}}\p{{Sc}}\p{{Pc}}\p{{Nd}}\p{{Mc}}\p{{Mn}}{IGNORABLE}"
            ));
        }
        _ => return None,
    })
}

/// A property after `Is`, in any letter case.
fn binary(name: &str, flags: Flags) -> Option<CharSet> {
    unicode(match name.to_ascii_uppercase().as_str() {
        "LOWERCASE" | "UPPERCASE" | "TITLECASE" if flags.has(Flags::CASE_INSENSITIVE) => ANY_CASE,
        "LOWERCASE" => r"\p{Lowercase}",
        "UPPERCASE" => r"\p{Uppercase}",
        "TITLECASE" => r"\p{Lt}",
        "ALPHABETIC" => r"\p{Alphabetic}",
        "ASSIGNED" => return assigned(),
        "CONTROL" => r"\p{Cc}",
        "HEXDIGIT" | "HEX_DIGIT" => r"\p{Nd}\p{Hex_Digit}",
        "IDEOGRAPHIC" => r"\p{Ideographic}",
        "JOINCONTROL" | "JOIN_CONTROL" => r"\p{Join_Control}",
        "LETTER" => r"\p{L}",
        "NONCHARACTERCODEPOINT" | "NONCHARACTER_CODE_POINT" => r"\p{Noncharacter_Code_Point}",
        "PUNCTUATION" => r"\p{P}",
        "WHITESPACE" | "WHITE_SPACE" => r"\p{White_Space}",
        "WORD" => UNICODE_WORD,
        "EXTENDED_PICTOGRAPHIC" => return table(r"\p{Extended_Pictographic}"),
        "EMOJI"
        | "EMOJI_PRESENTATION"
        | "EMOJI_MODIFIER"
        | "EMOJI_MODIFIER_BASE"
        | "EMOJI_COMPONENT" => {
            return unicode(&format!(r"\p{{{name}}}"));
        }
        _ => return unicode_posix(name, flags),
    })
}

fn unicode_posix(name: &str, flags: Flags) -> Option<CharSet> {
    unicode(match name.to_ascii_uppercase().as_str() {
        "LOWER" => return binary("Lowercase", flags),
        "UPPER" => return binary("Uppercase", flags),
        "XDIGIT" => return binary("HexDigit", flags),
        "ALPHA" => r"\p{Alphabetic}",
        "SPACE" => r"\p{White_Space}",
        "PUNCT" => r"\p{P}",
        "ALNUM" => r"\p{Alphabetic}\p{Nd}",
        "CNTRL" => r"\p{Cc}",
        "DIGIT" => r"\p{Nd}",
        "BLANK" => r"\p{Zs}\t",
        "GRAPH" => r"^\p{Z}\p{Cc}\p{Cn}",
        "PRINT" => r"^\p{Zl}\p{Zp}\p{Cc}\p{Cn}",
        _ => return None,
    })
}

fn script(name: &str) -> Option<CharSet> {
    let is_name = name.chars().all(|it| it.is_ascii_alphabetic() || it == '_');
    is_name.then(|| unicode(&format!(r"\p{{sc={name}}}")))?
}

fn block(name: &str) -> Option<CharSet> {
    let letters = |name: &str| name.to_ascii_lowercase().replace([' ', '_', '-'], "");
    let wanted = match letters(name).as_str() {
        "greek" => letters("Greek and Coptic"),
        "cyrillicsupplementary" => letters("Cyrillic Supplement"),
        "combiningmarksforsymbols" => letters("Combining Diacritical Marks for Symbols"),
        "highsurrogates" => return Some(CharSet::new([(0xD800, 0xDB7F)])),
        "lowsurrogates" => return Some(CharSet::new([(0xDC00, 0xDFFF)])),
        other => other.to_owned(),
    };
    // Every block starts at a multiple of 16.
    let mut start = 0;
    while start <= u32::from(char::MAX) {
        match char::from_u32(start).and_then(unicode_blocks::find_unicode_block) {
            Some(block) if letters(block.name()) == wanted => {
                return Some(CharSet::new([(block.start(), block.end())]));
            }
            Some(block) => start = block.end() + 1,
            None => start += 16,
        }
    }
    None
}

fn assigned() -> Option<CharSet> {
    Some(unicode(r"\P{Cn}")?.union(&CharSet::new([SURROGATES])))
}

fn unicode(members: &str) -> Option<CharSet> {
    Some(table(members)?.intersection(&KNOWN))
}

/// A class in the syntax of `regex_syntax`, without its brackets.
fn table(members: &str) -> Option<CharSet> {
    match regex_syntax::parse(&format!("[{members}]")).ok()?.into_kind() {
        HirKind::Class(Class::Unicode(class)) => Some(CharSet::from_class(&class)),
        HirKind::Literal(only) => Some(CharSet::of(&str::from_utf8(&only.0).ok()?.repeat(2))),
        _ => None,
    }
}
