//! `routines.StringHandling`.

use rowsplit_javalib::talend::strings::{self, padding, run_of};
use rowsplit_javalib::{Context, Result, Text, character};

use crate::builtins::regex::RegexText;
use crate::builtins::{Boxed, builtins};

type MaybeText<'a> = Option<Text<'a>>;
type Integer = Option<Boxed<i32>>;

builtins! {
    pub static GROUP: StringHandling in Talend;

    /// The length, or -1 for null.
    #[example = r#"routines.StringHandling.LEN("ab") == 2 && routines.StringHandling.LEN(null) == -1"#]
    Function LEN(text: MaybeText<'a>) -> i32 { text.map_or(-1, Text::length) }

    /// Where the part first stands, from 0; or -1 if it is absent or either is null.
    #[example = r#"routines.StringHandling.INDEX("banana", "na") == 2"#]
    #[cost = Cost::Medium]
    Function INDEX[cx](text: MaybeText<'a>, part: MaybeText<'a>) -> i32 {
        text.zip(part).map_or(-1, |(text, part)| text.index_of(cx, part))
    }

    /// How often the part occurs, overlapping or not; 0 if either is null.
    #[example = r#"routines.StringHandling.COUNT("banana", "ana") == 2"#]
    #[cost = Cost::Medium]
    Function COUNT[cx](text: MaybeText<'a>, part: MaybeText<'a>) -> Result<i32> {
        text.zip(part).map_or(Ok(0), |(text, part)| strings::count(cx, text, part))
    }

    /// Whether the characters are in ascending order. `IS_ALPHA` tests for letters.
    #[example = r#"routines.StringHandling.ALPHA("19ab") && !routines.StringHandling.ALPHA("ba")"#]
    #[cost = Cost::Medium]
    Function ALPHA(text: MaybeText<'a>) -> bool { text.is_some_and(|it| it.units().is_sorted()) }

    /// Whether there are only letters. True of empty text, and false of null.
    #[example = r#"routines.StringHandling.IS_ALPHA("Zoë") && !routines.StringHandling.IS_ALPHA("a1")"#]
    #[cost = Cost::Medium]
    Function IS_ALPHA(text: MaybeText<'a>) -> bool {
        text.is_some_and(|it| it.units().all(|unit| character::is_letter(unit.into())))
    }

    /// In upper case. Null gives null.
    #[example = r#"routines.StringHandling.UPCASE("ab").equals("AB")"#]
    #[cost = Cost::Medium]
    Function UPCASE[cx](text: MaybeText<'a>) -> MaybeText<'a> { text.map(|it| it.to_upper_case(cx)) }

    /// In lower case. Null gives null.
    #[example = r#"routines.StringHandling.DOWNCASE("AB").equals("ab")"#]
    #[cost = Cost::Medium]
    Function DOWNCASE[cx](text: MaybeText<'a>) -> MaybeText<'a> { text.map(|it| it.to_lower_case(cx)) }

    /// Without the blanks at both ends. Null gives null.
    #[example = r#"routines.StringHandling.TRIM(" a ").equals("a")"#]
    Function TRIM(text: MaybeText<'a>) -> MaybeText<'a> { text.map(Text::trim) }

    /// Without the blanks at the back. Null gives null.
    #[example = r#"routines.StringHandling.BTRIM(" a ").equals(" a")"#]
    Function BTRIM(text: MaybeText<'a>) -> MaybeText<'a> { text.map(strings::trim_end) }

    /// Without the blanks at the front. Null gives null.
    #[example = r#"routines.StringHandling.FTRIM(" a ").equals("a ")"#]
    Function FTRIM(text: MaybeText<'a>) -> MaybeText<'a> { text.map(strings::trim_start) }

    /// The first characters, or all if there are fewer. Null gives null.
    #[example = r#"routines.StringHandling.LEFT("abc", 2).equals("ab") && routines.StringHandling.LEFT("a", 2).equals("a")"#]
    Function LEFT[cx](text: MaybeText<'a>, count: i32) -> Result<MaybeText<'a>> {
        text.map(|it| it.substring(cx, 0, count.min(it.length()))).transpose()
    }

    /// The last characters, or all if there are fewer. Null gives null.
    #[example = r#"routines.StringHandling.RIGHT("abc", 2).equals("bc")"#]
    Function RIGHT[cx](text: MaybeText<'a>, count: i32) -> Result<MaybeText<'a>> {
        text.map(|it| it.substring_from(cx, it.length().saturating_sub(count).max(0))).transpose()
    }

    /// Between single quotes. Null gives null.
    #[example = r#"routines.StringHandling.SQUOTE("a").equals("'a'")"#]
    #[cost = Cost::Medium]
    Function SQUOTE[cx](text: MaybeText<'a>) -> Result<MaybeText<'a>> {
        text.map(|it| strings::quoted(cx, it, "'")).transpose()
    }

    /// Between double quotes. Null gives null.
    #[example = r#"routines.StringHandling.DQUOTE("a").equals("\"a\"")"#]
    #[cost = Cost::Medium]
    Function DQUOTE[cx](text: MaybeText<'a>) -> Result<MaybeText<'a>> {
        text.map(|it| strings::quoted(cx, it, "\"")).transpose()
    }

    /// With every match of a regular expression replaced. A null argument leaves the text as it is.
    #[example = r#"routines.StringHandling.CHANGE("a1b22", "\\d+", "-").equals("a-b-")"#]
    #[cost = Cost::High]
    Function CHANGE[cx](text: MaybeText<'a>, regex: Option<RegexText<'a>>, replacement: MaybeText<'a>) -> Result<MaybeText<'a>> {
        replaced(cx, text, regex, replacement)
    }

    /// The same as `CHANGE`.
    #[example = r#"routines.StringHandling.EREPLACE("ab", "a", null).equals("ab")"#]
    #[cost = Cost::High]
    Function EREPLACE[cx](text: MaybeText<'a>, regex: Option<RegexText<'a>>, replacement: MaybeText<'a>) -> Result<MaybeText<'a>> {
        replaced(cx, text, regex, replacement)
    }

    /// This many spaces.
    #[example = r#"routines.StringHandling.SPACE(2).equals("  ")"#]
    #[cost = Cost::Medium]
    Function SPACE[cx](count: i32) -> Result<Text<'a>> { Text::from(" ").repeat(cx, count.max(0)) }

    /// A character this many times.
    #[example = r#"routines.StringHandling.STR('x', 3).equals("xxx")"#]
    #[cost = Cost::Medium]
    Function STR[cx](character: u16, count: i32) -> Result<Text<'a>> {
        Text::from_unit(cx, character).repeat(cx, count.max(0))
    }

    /// The part from `start`, where 1 is the first character and -1 the last. A null length takes
    /// the rest. Null and empty text give null.
    #[example = r#"routines.StringHandling.SUBSTR("abcd", 2, 2).equals("bc") && routines.StringHandling.SUBSTR("abcd", -1, null).equals("d")"#]
    Function SUBSTR[cx](text: MaybeText<'a>, start: i32, length: Integer) -> Result<MaybeText<'a>> {
        filled(text).map(|it| strings::part(cx, it, start, length.map(|it| it.0))).transpose()
    }

    /// Without the spaces at the start. Null and empty text give null.
    #[example = r#"routines.StringHandling.LTRIM(" a ").equals("a ")"#]
    Function LTRIM[cx](text: MaybeText<'a>) -> Result<MaybeText<'a>> { without_start(cx, text, None) }

    /// Without the characters of `set` at the start. Null and empty text give null.
    #[example = r#"routines.StringHandling.LTRIM("-0070", "0-").equals("70")"#]
    Function LTRIM[cx](text: MaybeText<'a>, set: MaybeText<'a>) -> Result<MaybeText<'a>> { without_start(cx, text, set) }

    /// Without the spaces at the end. Null and empty text give null.
    #[example = r#"routines.StringHandling.RTRIM(" a ").equals(" a")"#]
    Function RTRIM[cx](text: MaybeText<'a>) -> Result<MaybeText<'a>> { without_end(cx, text, None) }

    /// Without the characters of `set` at the end. Null and empty text give null.
    #[example = r#"routines.StringHandling.RTRIM("70.00", "0").equals("70.")"#]
    Function RTRIM[cx](text: MaybeText<'a>, set: MaybeText<'a>) -> Result<MaybeText<'a>> { without_end(cx, text, set) }

    /// With spaces before it, up to `length`. Longer text is not cut. Null, empty text and a length
    /// below 1 give null.
    #[example = r#"routines.StringHandling.LPAD("7", 3).equals("  7")"#]
    #[cost = Cost::Medium]
    Function LPAD[cx](text: MaybeText<'a>, length: i32) -> Result<MaybeText<'a>> { pad_start(cx, text, length, None) }

    /// The same with another padding. Null and empty text give null.
    #[example = r#"routines.StringHandling.LPAD("7", 4, "ab").equals("aba7")"#]
    #[cost = Cost::Medium]
    Function LPAD[cx](text: MaybeText<'a>, length: i32, pad: MaybeText<'a>) -> Result<MaybeText<'a>> {
        pad_start(cx, text, length, pad)
    }

    /// With spaces after it, up to `length`. Null and empty text give null.
    #[example = r#"routines.StringHandling.RPAD("7", 3).equals("7  ")"#]
    #[cost = Cost::Medium]
    Function RPAD[cx](text: MaybeText<'a>, length: i32) -> Result<MaybeText<'a>> { pad_end(cx, text, length, None) }

    /// The same with another padding. Null and empty text give null.
    #[example = r#"routines.StringHandling.RPAD("7", 3, "0").equals("700")"#]
    #[cost = Cost::Medium]
    Function RPAD[cx](text: MaybeText<'a>, length: i32, pad: MaybeText<'a>) -> Result<MaybeText<'a>> {
        pad_end(cx, text, length, pad)
    }

    /// Where an occurrence of the part stands, counting from 1 at `start`; or 0 if it is absent. A
    /// negative start searches backwards. A text of one character gives null.
    #[example = r#"routines.StringHandling.INSTR("banana", "a", 3, 2) == 4 && routines.StringHandling.INSTR("banana", "a", -1, 2) == 4"#]
    #[cost = Cost::Medium]
    Function INSTR[cx](text: MaybeText<'a>, part: MaybeText<'a>, start: Integer, occurrence: Integer) -> Result<Integer> {
        let [start, occurrence] = [start, occurrence].map(|it| it.map_or(1, |it| it.0));
        let texts = text.filter(|it| it.length() > 1).zip(filled(part));
        texts.map(|(text, part)| strings::position(cx, text, part, start, occurrence).map(Boxed)).transpose()
    }
}

fn filled(text: MaybeText<'_>) -> MaybeText<'_> {
    text.filter(|it| !it.is_empty())
}

fn replaced<'a>(
    cx: &'a Context,
    text: MaybeText<'a>,
    regex: Option<RegexText<'a>>,
    replacement: MaybeText<'a>,
) -> Result<MaybeText<'a>> {
    let (Some(whole), Some(regex), Some(_)) = (text, regex, replacement) else { return Ok(text) };
    regex.0.regex.replace(cx, whole, replacement, usize::MAX).map(Some)
}

fn without_start<'a>(
    cx: &'a Context,
    text: MaybeText<'a>,
    set: MaybeText,
) -> Result<MaybeText<'a>> {
    let set = set.unwrap_or(" ".into());
    filled(text).map(|it| it.substring_from(cx, run_of(it.units(), set))).transpose()
}

fn without_end<'a>(cx: &'a Context, text: MaybeText<'a>, set: MaybeText) -> Result<MaybeText<'a>> {
    let set = set.unwrap_or(" ".into());
    filled(text)
        .map(|it| it.substring(cx, 0, it.length() - run_of(it.units().rev(), set)))
        .transpose()
}

fn pad_start<'a>(
    cx: &'a Context,
    text: MaybeText<'a>,
    length: i32,
    pad: MaybeText<'a>,
) -> Result<MaybeText<'a>> {
    let text = filled(text).filter(|_| length > 0);
    text.map(|it| padding(cx, it, length, pad)?.concat(cx, it)).transpose()
}

fn pad_end<'a>(
    cx: &'a Context,
    text: MaybeText<'a>,
    length: i32,
    pad: MaybeText<'a>,
) -> Result<MaybeText<'a>> {
    let text = filled(text).filter(|_| length > 0);
    text.map(|it| it.concat(cx, padding(cx, it, length, pad)?)).transpose()
}
