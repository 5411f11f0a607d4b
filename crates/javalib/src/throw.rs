//! Java's exceptions, as values.

use std::borrow::Cow;
use std::fmt;

pub type Result<T> = std::result::Result<T, Throw>;

/// A thrown exception. Boxed, so that a `Result` stays small on the path that does not throw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Throw(Box<(Exception, Cow<'static, str>)>);

macro_rules! exceptions {
    ($($(#[$doc:meta])* $exception:ident $name:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Exception { $($(#[$doc])* $exception),* }

        impl Exception {
            /// The class's name without its package.
            pub const fn name(self) -> &'static str {
                match self { $(Exception::$exception => $name),* }
            }
        }
    };
}

exceptions! {
    NullPointer "NullPointerException";
    Arithmetic "ArithmeticException";
    IndexOutOfBounds "IndexOutOfBoundsException";
    StringIndexOutOfBounds "StringIndexOutOfBoundsException";
    ArrayIndexOutOfBounds "ArrayIndexOutOfBoundsException";
    ClassCast "ClassCastException";
    IllegalArgument "IllegalArgumentException";
    IllegalState "IllegalStateException";
    NumberFormat "NumberFormatException";
    PatternSyntax "PatternSyntaxException";
    IllegalFormat "IllegalFormatException";
    UnsupportedEncoding "UnsupportedEncodingException";
    NoSuchElement "NoSuchElementException";
    Parse "ParseException";
    DateTime "DateTimeException";
    DateTimeParse "DateTimeParseException";
    JsonParse "JsonParseException";
    UnknownHost "UnknownHostException";
    /// A cell or a field cannot be converted to the type that the condition needs.
    Conversion "ConversionException";
    /// A value or a search outgrew a stated limit, or the call was cancelled.
    Limit "LimitExceededException";
    /// A fault of ours, caught so that it fails one row and not the process.
    Internal "InternalError";
}

impl Exception {
    #[cold]
    pub fn with(self, message: impl Into<Cow<'static, str>>) -> Throw {
        Throw(Box::new((self, message.into())))
    }
}

impl Throw {
    #[cold]
    pub fn null() -> Throw {
        Exception::NullPointer.with("")
    }

    pub fn exception(&self) -> Exception {
        self.0.0
    }

    /// May be empty, and may quote the row's values.
    pub fn message(&self) -> &str {
        &self.0.1
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.message() {
            "" => f.write_str(self.exception().name()),
            message => write!(f, "{}: {message}", self.exception().name()),
        }
    }
}
