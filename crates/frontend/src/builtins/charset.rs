//! `java.nio.charset.Charset` and `StandardCharsets`.

use rowsplit_javalib::text::Charset;
use rowsplit_javalib::{Class, Exception, Result, Text, Throw};

use super::{Declared, Group, New, builtins};

pub(super) static GROUPS: &[&Group] = &[&CHARSET, &STANDARD_CHARSETS];

builtins! {
    static CHARSET: Charset in Conversion;

    /// One of the standard charsets, or `windows-1252`.
    #[example = r#"java.nio.charset.Charset.forName("utf8").name().equals("UTF-8")"#]
    #[cost = Cost::High]
    Function forName(charset: Option<Text<'a>>) -> Result<New<Charset>> {
        let name = charset.ok_or_else(|| Exception::IllegalArgument.with("the name is null"))?;
        let unsupported = |it: Throw| Exception::IllegalArgument.with(it.message().to_owned());
        Charset::named(name).map(New).map_err(unsupported)
    }

    /// Always UTF-8.
    #[example = r#"java.nio.charset.Charset.defaultCharset().name().equals("UTF-8")"#]
    Function defaultCharset() -> New<Charset> { New(Charset::Utf8) }

    /// The charset's own name.
    #[example = r#"java.nio.charset.Charset.forName("latin1").name().equals("ISO-8859-1")"#]
    Method name(charset: &'a Charset) -> Text<'a> { charset.name().into() }
}

macro_rules! standard_charsets {
    ($($constant:ident $charset:ident $name:literal;)*) => {
        builtins! {
            static STANDARD_CHARSETS: StandardCharsets in Conversion;
            $(
                #[doc = concat!("The charset ", $name, ".")]
                #[example = concat!(
                    "java.nio.charset.StandardCharsets.", stringify!($constant),
                    ".name().equals(\"", $name, "\")"
                )]
                Constant $constant() -> New<Charset> { New(Charset::$charset) }
            )*
        }
    };
}

standard_charsets! {
    UTF_8 Utf8 "UTF-8";
    US_ASCII Ascii "US-ASCII";
    ISO_8859_1 Latin1 "ISO-8859-1";
    UTF_16 Utf16 "UTF-16";
    UTF_16BE Utf16BigEndian "UTF-16BE";
    UTF_16LE Utf16LittleEndian "UTF-16LE";
}

impl Declared for Charset {
    const CLASS: Class = Class::Charset;
}
