//! `java.lang.String` and `CharSequence`: measuring, comparing, searching and changing text.

use rowsplit_javalib::{Locale, Result, Text};

use super::string_builder::StringBuilder;
use super::{Array, CharSequence, Group, builtins};

pub(super) static GROUPS: &[&Group] = &[&CHAR_SEQUENCE, &COMPARISONS, &SEARCHES, &CHANGES];

builtins! {
    static CHAR_SEQUENCE: CharSequence in Text;

    /// The number of UTF-16 units. An emoji counts as two.
    #[example = r#""Jakarta".length() == 7"#]
    #[intrinsic = Intrinsic::Length]
    Method length(text: CharSequence<'a>) -> i32 { text.0.length() }

    /// Whether the length is zero.
    #[example = r#""".isEmpty() && !" ".isEmpty()"#]
    #[intrinsic = Intrinsic::IsEmpty]
    Method isEmpty(text: CharSequence<'a>) -> bool { text.0.is_empty() }

    /// The UTF-16 unit at an index, counted from zero.
    #[example = r#""abc".charAt(1) == 'b'"#]
    #[intrinsic = Intrinsic::CharAt]
    Method charAt(text: CharSequence<'a>, index: i32) -> Result<u16> { text.0.char_at(index) }

    /// The same as `substring`.
    #[example = r#""abcd".subSequence(1, 3).equals("bc")"#]
    Method subSequence[cx](text: CharSequence<'a>, begin: i32, end: i32) -> Result<CharSequence<'a>> {
        text.0.substring(cx, begin, end).map(CharSequence)
    }
}

builtins! {
    static COMPARISONS: String in Text;

    /// Whether the texts are equal apart from letter case. False for null.
    #[example = r#""Émile".equalsIgnoreCase("éMILE")"#]
    #[intrinsic = Intrinsic::EqualsIgnoreCase]
    Method equalsIgnoreCase(text: Text<'a>, other: Option<Text<'a>>) -> bool {
        other.is_some_and(|other| text.equals_ignore_case(other))
    }

    /// Whether the texts are equal. Unlike `equals`, it throws on null.
    #[example = r#""ab".contentEquals("ab")"#]
    Method contentEquals(text: Text<'a>, other: CharSequence<'a>) -> bool { text == other.0 }

    /// Whether a builder holds this text.
    #[example = r#""level".contentEquals(new StringBuilder("level").reverse())"#]
    Method contentEquals(text: Text<'a>, other: StringBuilder<'a>) -> bool { text == other.0 }

    /// Negative, zero or positive as the text sorts before, with or after another, by UTF-16 units.
    #[example = r#""Z".compareTo("a") < 0"#]
    #[intrinsic = Intrinsic::CompareText]
    Method compareTo(text: Text<'a>, other: Text<'a>) -> i32 { text.compare_to(other) }

    /// Like `compareTo`, ignoring letter case.
    #[example = r#""Z".compareToIgnoreCase("a") > 0"#]
    #[cost = Cost::Medium]
    Method compareToIgnoreCase(text: Text<'a>, other: Text<'a>) -> i32 {
        text.compare_to_ignore_case(other)
    }

    /// Whether `length` units from `index` equal as many of another text from `start`.
    #[example = r#""sunday".regionMatches(3, "today", 2, 3)"#]
    #[cost = Cost::Medium]
    Method regionMatches[cx](text: Text<'a>, index: i32, other: Option<Text<'a>>, start: i32, length: i32) -> Result<bool> {
        Ok(text.regions(cx, index, other, start, length)?.is_some_and(|(left, right)| left == right))
    }

    /// The same, ignoring letter case if the first argument is true.
    #[example = r#""sunday".regionMatches(true, 3, "TODAY", 2, 3)"#]
    #[cost = Cost::Medium]
    Method regionMatches[cx](
        text: Text<'a>, caseless: bool, index: i32, other: Option<Text<'a>>, start: i32, length: i32,
    ) -> Result<bool> {
        let regions = text.regions(cx, index, other, start, length)?;
        Ok(regions.is_some_and(|(left, right)| left == right || (caseless && left.equals_ignore_case(right))))
    }

    /// Whether the text is empty or only white space.
    #[example = r#"" \t".isBlank()"#]
    #[intrinsic = Intrinsic::IsBlank]
    Method isBlank(text: Text<'a>) -> bool { text.strip_leading().is_empty() }
}

builtins! {
    static SEARCHES: String in Text;

    /// Whether the text begins with a prefix.
    #[example = r#""AB-12".startsWith("AB")"#]
    #[intrinsic = Intrinsic::StartsWith]
    Method startsWith[cx](text: Text<'a>, prefix: Text<'a>) -> bool { text.starts_with(cx, prefix) }

    /// Whether a part stands at an index.
    #[example = r#""AB-12".startsWith("12", 3)"#]
    Method startsWith[cx](text: Text<'a>, part: Text<'a>, index: i32) -> bool {
        text.starts_with_at(cx, part, index)
    }

    /// Whether the text ends with a suffix.
    #[example = r#""data.csv".endsWith(".csv")"#]
    #[intrinsic = Intrinsic::EndsWith]
    Method endsWith[cx](text: Text<'a>, suffix: Text<'a>) -> bool { text.ends_with(cx, suffix) }

    /// Whether a part occurs in the text.
    #[example = r#""Kuala Lumpur".contains(" ")"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::Contains]
    Method contains[cx](text: Text<'a>, part: CharSequence<'a>) -> bool { text.contains(cx, part.0) }

    /// Where a part first occurs, or -1.
    #[example = r#""banana".indexOf("an") == 1"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::IndexOf]
    Method indexOf[cx](text: Text<'a>, part: Text<'a>) -> i32 { text.index_of(cx, part) }

    /// Where a part first occurs at or after an index, or -1.
    #[example = r#""banana".indexOf("an", 2) == 3"#]
    #[cost = Cost::Medium]
    Method indexOf[cx](text: Text<'a>, part: Text<'a>, index: i32) -> i32 {
        text.index_of_from(cx, part, index)
    }

    /// Where a part first occurs between two indices, or -1.
    #[example = r#""banana".indexOf("an", 2, 4) == -1"#]
    #[cost = Cost::Medium]
    Method indexOf[cx](text: Text<'a>, part: Text<'a>, begin: i32, end: i32) -> Result<i32> {
        Ok(text.up_to_end_of(cx, begin, end)?.index_of_from(cx, part, begin))
    }

    /// Where a character first occurs, or -1.
    #[example = r#""a@b".indexOf('@') == 1"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::IndexOf]
    Method indexOf[cx](text: Text<'a>, character: i32) -> i32 {
        Text::search_for(character, |part| text.index_of(cx, part))
    }

    /// Where a character first occurs at or after an index, or -1.
    #[example = r#""a.b.c".indexOf('.', 2) == 3"#]
    #[cost = Cost::Medium]
    Method indexOf[cx](text: Text<'a>, character: i32, index: i32) -> i32 {
        Text::search_for(character, |part| text.index_of_from(cx, part, index))
    }

    /// Where a character first occurs between two indices, or -1.
    #[example = r#""a.b.c".indexOf('.', 2, 3) == -1"#]
    #[cost = Cost::Medium]
    Method indexOf[cx](text: Text<'a>, character: i32, begin: i32, end: i32) -> Result<i32> {
        let head = text.up_to_end_of(cx, begin, end)?;
        Ok(Text::search_for(character, |part| head.index_of_from(cx, part, begin)))
    }

    /// Where a part last occurs, or -1.
    #[example = r#""banana".lastIndexOf("an") == 3"#]
    #[cost = Cost::Medium]
    Method lastIndexOf[cx](text: Text<'a>, part: Text<'a>) -> i32 { text.last_index_of(cx, part) }

    /// Where a part last occurs at or before an index, or -1.
    #[example = r#""banana".lastIndexOf("an", 2) == 1"#]
    #[cost = Cost::Medium]
    Method lastIndexOf[cx](text: Text<'a>, part: Text<'a>, index: i32) -> i32 {
        text.last_index_of_from(cx, part, index)
    }

    /// Where a character last occurs, or -1.
    #[example = r#""a.b.c".lastIndexOf('.') == 3"#]
    #[cost = Cost::Medium]
    Method lastIndexOf[cx](text: Text<'a>, character: i32) -> i32 {
        Text::search_for(character, |part| text.last_index_of(cx, part))
    }

    /// Where a character last occurs at or before an index, or -1.
    #[example = r#""a.b.c".lastIndexOf('.', 2) == 1"#]
    #[cost = Cost::Medium]
    Method lastIndexOf[cx](text: Text<'a>, character: i32, index: i32) -> i32 {
        Text::search_for(character, |part| text.last_index_of_from(cx, part, index))
    }

    /// The code point that starts at an index.
    #[example = r#""a😀".codePointAt(1) == 0x1F600"#]
    Method codePointAt[cx](text: Text<'a>, index: i32) -> Result<i32> {
        text.code_point_at(cx, index).map(u32::cast_signed)
    }

    /// The code point that ends at an index.
    #[example = r#""a😀".codePointBefore(3) == 0x1F600"#]
    Method codePointBefore[cx](text: Text<'a>, index: i32) -> Result<i32> {
        text.code_point_before(cx, index).map(u32::cast_signed)
    }

    /// The number of code points between two indices. An emoji counts as one.
    #[example = r#""a😀".codePointCount(0, 3) == 2"#]
    #[cost = Cost::Medium]
    Method codePointCount[cx](text: Text<'a>, begin: i32, end: i32) -> Result<i32> {
        Ok(text.substring(cx, begin, end)?.code_points().count() as i32)
    }
}

builtins! {
    static CHANGES: String in Text;

    /// The text from an index on.
    #[example = r#""AB-12".substring(3).equals("12")"#]
    #[intrinsic = Intrinsic::Substring]
    Method substring[cx](text: Text<'a>, begin: i32) -> Result<Text<'a>> { text.substring_from(cx, begin) }

    /// The text from `begin` up to, but not including, `end`. Throws if it is too short.
    #[example = r#""AB-12".substring(0, 2).equals("AB")"#]
    #[intrinsic = Intrinsic::Substring]
    Method substring[cx](text: Text<'a>, begin: i32, end: i32) -> Result<Text<'a>> {
        text.substring(cx, begin, end)
    }

    /// Without ASCII spaces and control characters at either end.
    #[example = r#"" a b\n".trim().equals("a b")"#]
    #[intrinsic = Intrinsic::Trim]
    Method trim(text: Text<'a>) -> Text<'a> { text.trim() }

    /// Without Unicode white space at either end. A no-break space stays.
    #[example = r#""\u2003a ".strip().equals("a")"#]
    Method strip(text: Text<'a>) -> Text<'a> { text.strip_leading().strip_trailing() }

    /// Without Unicode white space at the start.
    #[example = r#"" a ".stripLeading().equals("a ")"#]
    Method stripLeading(text: Text<'a>) -> Text<'a> { text.strip_leading() }

    /// Without Unicode white space at the end.
    #[example = r#"" a ".stripTrailing().equals(" a")"#]
    Method stripTrailing(text: Text<'a>) -> Text<'a> { text.strip_trailing() }

    /// In lower case.
    #[example = r#""ÉMILE".toLowerCase().equals("émile")"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::ToLowerCase]
    Method toLowerCase[cx](text: Text<'a>) -> Text<'a> { text.to_lower_case(cx) }

    /// In lower case. Every locale here gives the same result.
    #[example = r#""TITLE".toLowerCase(java.util.Locale.ROOT).equals("title")"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::ToLowerCase]
    Method toLowerCase[cx](text: Text<'a>, locale: &'a Locale) -> Text<'a> {
        let _ = locale;
        text.to_lower_case(cx)
    }

    /// In upper case, which can be longer.
    #[example = r#""straße".toUpperCase().equals("STRASSE")"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::ToUpperCase]
    Method toUpperCase[cx](text: Text<'a>) -> Text<'a> { text.to_upper_case(cx) }

    /// In upper case. Every locale here gives the same result.
    #[example = r#""title".toUpperCase(java.util.Locale.US).equals("TITLE")"#]
    #[cost = Cost::Medium]
    #[intrinsic = Intrinsic::ToUpperCase]
    Method toUpperCase[cx](text: Text<'a>, locale: &'a Locale) -> Text<'a> {
        let _ = locale;
        text.to_upper_case(cx)
    }

    /// The text followed by another.
    #[example = r#""ab".concat("c").equals("abc")"#]
    #[cost = Cost::Medium]
    Method concat[cx](text: Text<'a>, other: Text<'a>) -> Result<Text<'a>> { text.concat(cx, other) }

    /// The text written `count` times.
    #[example = r#""ab".repeat(2).equals("abab")"#]
    #[cost = Cost::High]
    Method repeat[cx](text: Text<'a>, count: i32) -> Result<Text<'a>> { text.repeat(cx, count) }

    /// With every occurrence of a part replaced. The part is plain text, not a pattern.
    #[example = r#""1.000.5".replace(".", "").equals("10005")"#]
    #[cost = Cost::Medium]
    Method replace[cx](text: Text<'a>, part: CharSequence<'a>, other: CharSequence<'a>) -> Result<Text<'a>> {
        text.replace(cx, part.0, other.0)
    }

    /// With every occurrence of one character replaced by another.
    #[example = r#""1,5".replace(',', '.').equals("1.5")"#]
    #[cost = Cost::Medium]
    Method replace[cx](text: Text<'a>, character: u16, other: u16) -> Result<Text<'a>> {
        text.replace(cx, Text::from_unit(cx, character), Text::from_unit(cx, other))
    }

    /// The text itself.
    #[example = r#""a".intern().equals("a")"#]
    Method intern(text: Text<'a>) -> Text<'a> { text }

    /// The UTF-16 units, as an array.
    #[example = r#""abc".toCharArray()[2] == 'c'"#]
    #[cost = Cost::High]
    Method toCharArray[cx](text: Text<'a>) -> Result<Array<'a, u16>> {
        text.to_char_array(cx).map(Array::new)
    }
}
