//! `java.util.regex`, and the methods of `String` that take a pattern.

use rowsplit_javalib::regex::{Flags, Regex, quote, quote_replacement};
use rowsplit_javalib::{Class, Context, Object, OwnedValue, Result, Text, Type, Value};

use super::convert::unexpected;
use super::{Argument, Array, CharSequence, Group, Output, Prepare, builtins};

pub(super) static GROUPS: &[&Group] = &[&STRING, &PATTERN, &FLAGS, &MATCHER];

/// A pattern given as a `String`. A constant is prepared as a `Value::Object` that holds a [`Regex`].
pub struct RegexText<'a>(pub Pattern<'a>);

/// A `java.util.regex.Pattern`.
#[derive(Clone, Copy)]
pub struct Pattern<'a> {
    pub regex: &'a Regex,
    object: &'a Object,
}

/// No expression can use a matcher twice, so it has no position, and no groups to ask for.
struct Matcher<'a> {
    pattern: Pattern<'a>,
    text: Text<'a>,
}

builtins! {
    static STRING: String in Text;

    /// Whether all of the text matches a regular expression.
    #[example = r#""AB-123".matches("[A-Z]{2}-\\d+")"#]
    #[cost = Cost::High]
    #[intrinsic = Intrinsic::Matches]
    Method matches(text: Text<'a>, regex: RegexText<'a>) -> Result<bool> { regex.0.regex.matches(text) }

    /// With every match of a regular expression replaced. `$1` stands for its first group.
    #[example = r#""a1b22".replaceAll("(\\d+)", "<$1>").equals("a<1>b<22>")"#]
    #[cost = Cost::High]
    Method replaceAll[cx](text: Text<'a>, regex: RegexText<'a>, replacement: Option<Text<'a>>) -> Result<Text<'a>> {
        regex.0.regex.replace(cx, text, replacement, usize::MAX)
    }

    /// With the first match of a regular expression replaced.
    #[example = r#""007".replaceFirst("^0+", "").equals("7")"#]
    #[cost = Cost::High]
    Method replaceFirst[cx](text: Text<'a>, regex: RegexText<'a>, replacement: Text<'a>) -> Result<Text<'a>> {
        regex.0.regex.replace(cx, text, Some(replacement), 1)
    }

    /// The parts between the matches of a regular expression, without empty ones at the end.
    #[example = r#""a,b,,".split(",").length == 2"#]
    #[cost = Cost::High]
    Method split[cx](text: Text<'a>, regex: RegexText<'a>) -> Result<Array<'a, Text<'a>>> {
        regex.0.regex.split(cx, text, 0).map(Array::new)
    }

    /// The same, into at most `limit` parts. A negative limit keeps all of them, also empty ones.
    #[example = r#""a,b,c".split(",", 2)[1].equals("b,c")"#]
    #[cost = Cost::High]
    Method split[cx](text: Text<'a>, regex: RegexText<'a>, limit: i32) -> Result<Array<'a, Text<'a>>> {
        regex.0.regex.split(cx, text, limit).map(Array::new)
    }
}

builtins! {
    static PATTERN: Pattern in Text;

    /// A regular expression.
    #[example = r#"java.util.regex.Pattern.compile("\\d").matcher("a1").find()"#]
    Function compile(regex: RegexText<'a>) -> Pattern<'a> { regex.0 }

    /// A regular expression with flags, which are joined with `|`.
    #[example = r#"java.util.regex.Pattern.compile("a", java.util.regex.Pattern.CASE_INSENSITIVE).matcher("A").matches()"#]
    #[cost = Cost::High]
    Function compile[cx](regex: Text<'a>, flags: i32) -> Result<Pattern<'a>> {
        let flags = Flags::from_bits(flags)?;
        // No text starts with 0xFF, so no pattern without flags has this key.
        let key = [&[0xFF], &flags.bits().to_le_bytes()[..], regex.as_bytes()].concat();
        Pattern::from_value(cx, Value::Object(cx.prepared(&key, || Regex::new(cx, regex, flags))?))
    }

    /// Whether all of a text matches a regular expression.
    #[example = r#"java.util.regex.Pattern.matches("\\d+", "42")"#]
    #[cost = Cost::High]
    #[intrinsic = Intrinsic::Matches]
    Function matches(regex: RegexText<'a>, text: CharSequence<'a>) -> Result<bool> { regex.0.regex.matches(text.0) }

    /// A regular expression that matches just this text.
    #[example = r#""a|b".split(java.util.regex.Pattern.quote("|")).length == 2"#]
    #[cost = Cost::High]
    Function quote[cx](text: Text<'a>) -> Result<Text<'a>> { quote(cx, text) }

    /// The pattern set to work on a text.
    #[example = r#"java.util.regex.Pattern.compile("b").matcher("abc").find()"#]
    Method matcher(pattern: Pattern<'a>, text: CharSequence<'a>) -> Matcher<'a> { Matcher { pattern, text: text.0 } }

    /// The regular expression as it was written.
    #[example = r#"java.util.regex.Pattern.compile("a+").pattern().equals("a+")"#]
    Method pattern(pattern: Pattern<'a>) -> Text<'a> { pattern.regex.pattern() }

    /// The same as `String.split`.
    #[example = r#"java.util.regex.Pattern.compile("\\s+").split("a  b")[1].equals("b")"#]
    #[cost = Cost::High]
    Method split[cx](pattern: Pattern<'a>, text: CharSequence<'a>) -> Result<Array<'a, Text<'a>>> {
        pattern.regex.split(cx, text.0, 0).map(Array::new)
    }

    /// The same as `String.split` with a limit.
    #[example = r#"java.util.regex.Pattern.compile(",").split("a,,", -1).length == 3"#]
    #[cost = Cost::High]
    Method split[cx](pattern: Pattern<'a>, text: CharSequence<'a>, limit: i32) -> Result<Array<'a, Text<'a>>> {
        pattern.regex.split(cx, text.0, limit).map(Array::new)
    }
}

macro_rules! flags {
    ($($(#[$($doc:tt)*])* $flag:ident $regex:literal $text:literal;)*) => {
        builtins! {
            static FLAGS: Pattern in Text;
            $(
                $(#[$($doc)*])*
                #[example = concat!(
                    "java.util.regex.Pattern.compile(", stringify!($regex), ", java.util.regex.Pattern.",
                    stringify!($flag), ").matcher(", stringify!($text), ").find()"
                )]
                Constant $flag() -> i32 { Flags::$flag.bits() }
            )*
        }
    };
}

flags! {
    /// Ignores the case of ASCII letters, like `(?i)`.
    CASE_INSENSITIVE "abc" "ABC";
    /// Makes ignoring case apply to all letters, like `(?u)`.
    UNICODE_CASE "(?i)é" "É";
    /// Makes `\w`, `\d` and the POSIX classes cover Unicode, like `(?U)`.
    UNICODE_CHARACTER_CLASS "\\w" "é";
    /// Lets `.` match a line terminator, like `(?s)`.
    DOTALL "a.b" "a\nb";
    /// Lets `^` and `$` match at each line, like `(?m)`.
    MULTILINE "^b" "a\nb";
    /// Makes only a line feed end a line, like `(?d)`.
    UNIX_LINES "a.b" "a\rb";
    /// Ignores spaces and `#` comments in the pattern, like `(?x)`.
    COMMENTS "a b" "ab";
    /// Takes the pattern as plain text.
    LITERAL "a(" "a(b)";
}

builtins! {
    static MATCHER: Matcher in Text;

    /// Whether all of the text matches.
    #[example = r#"java.util.regex.Pattern.compile("a.").matcher("ab").matches()"#]
    #[cost = Cost::High]
    Method matches(matcher: Matcher<'a>) -> Result<bool> { matcher.pattern.regex.matches(matcher.text) }

    /// Whether some part of the text matches.
    #[example = r#"java.util.regex.Pattern.compile("\\bis\\b").matcher("this is").find()"#]
    #[cost = Cost::High]
    Method find[cx](matcher: Matcher<'a>) -> Result<bool> { matcher.pattern.regex.is_found_in(cx, matcher.text) }

    /// Whether the start of the text matches.
    #[example = r#"java.util.regex.Pattern.compile("\\d").matcher("1a").lookingAt()"#]
    #[cost = Cost::High]
    Method lookingAt[cx](matcher: Matcher<'a>) -> Result<bool> {
        matcher.pattern.regex.is_looking_at(cx, matcher.text)
    }

    /// The text with every match replaced.
    #[example = r#"java.util.regex.Pattern.compile("\\D").matcher("1-2 3").replaceAll("").equals("123")"#]
    #[cost = Cost::High]
    Method replaceAll[cx](matcher: Matcher<'a>, replacement: Option<Text<'a>>) -> Result<Text<'a>> {
        matcher.pattern.regex.replace(cx, matcher.text, replacement, usize::MAX)
    }

    /// The text with the first match replaced.
    #[example = r#"java.util.regex.Pattern.compile("\\D").matcher("1-2 3").replaceFirst("").equals("12 3")"#]
    #[cost = Cost::High]
    Method replaceFirst[cx](matcher: Matcher<'a>, replacement: Text<'a>) -> Result<Text<'a>> {
        matcher.pattern.regex.replace(cx, matcher.text, Some(replacement), 1)
    }

    /// The number of capturing groups in the pattern.
    #[example = r#"java.util.regex.Pattern.compile("(a)(?:b)").matcher("").groupCount() == 1"#]
    Method groupCount(matcher: Matcher<'a>) -> i32 { matcher.pattern.regex.group_count() as i32 }

    /// A replacement that stands for just this text, whatever `$` or `\` it has.
    #[example = r#""a".replaceAll("a", java.util.regex.Matcher.quoteReplacement("$1")).equals("$1")"#]
    #[cost = Cost::Medium]
    Function quoteReplacement[cx](text: Text<'a>) -> Result<Text<'a>> { quote_replacement(cx, text) }
}

impl<'a> Argument<'a> for RegexText<'a> {
    const TYPE: Type = Type::STRING;
    const PREPARE: Option<Prepare> = Some(prepare);

    #[inline(always)]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        let compiled = match value {
            Value::String(text) => Value::Object(compile(cx, text)?),
            other => other,
        };
        Pattern::from_value(cx, compiled).map(RegexText)
    }
}

fn compile<'a>(cx: &'a Context, regex: Text<'_>) -> Result<&'a Object> {
    cx.prepared(regex.as_bytes(), || Regex::new(cx, regex, Flags::default()))
}

fn prepare<'a>(cx: &'a Context, value: Value<'a>) -> Result<OwnedValue> {
    Ok(Value::Object(RegexText::from_value(cx, value)?.0.object).into())
}

impl<'a> Argument<'a> for Pattern<'a> {
    const TYPE: Type = Type::Object(Class::Pattern);

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        let Value::Object(object) = value else { return Err(unexpected(value)) };
        object.downcast().map(|regex| Pattern { regex, object }).ok_or_else(|| unexpected(value))
    }
}

impl<'a> Output<'a> for Pattern<'a> {
    const TYPE: Type = Type::Object(Class::Pattern);

    fn into_value(self, _: &'a Context) -> Result<Value<'a>> {
        Ok(Value::Object(self.object))
    }
}

impl<'a> Argument<'a> for Matcher<'a> {
    const TYPE: Type = Type::Object(Class::Matcher);

    #[inline(always)]
    fn from_value(cx: &'a Context, value: Value<'a>) -> Result<Self> {
        let Value::Instance(_, state) = value else { return Err(unexpected(value)) };
        let part = |index| state.get(index).unwrap_or(Value::Null);
        Ok(Matcher {
            pattern: Pattern::from_value(cx, part(0))?,
            text: Text::from_value(cx, part(1))?,
        })
    }
}

impl<'a> Output<'a> for Matcher<'a> {
    const TYPE: Type = Type::Object(Class::Matcher);

    #[inline(always)]
    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        let state = [Value::Object(self.pattern.object), Value::String(self.text)];
        Ok(Value::Instance(Class::Matcher, cx.items(&state)))
    }
}
