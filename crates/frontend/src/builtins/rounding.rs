//! `java.math.RoundingMode` and `MathContext`.

use rowsplit_javalib::decimal::{MathContext, RoundingMode};
use rowsplit_javalib::{Class, Context, Result, Text, Type, Value, enumeration};

use super::convert::unexpected;
use super::{Argument, Declared, Group, New, Output, builtins};

pub(super) static GROUPS: &[&Group] = &[&MODES, &MODE_NUMBERS, &MATH_CONTEXT];

macro_rules! modes {
    ($($name:ident $number:ident $mode:ident $doc:literal $rounded:literal;)*) => {
        builtins! {
            static MODES: RoundingMode in Mathematical;
            $(
                #[doc = $doc]
                #[example = concat!(
                    "java.math.BigDecimal.valueOf(", $rounded, ").setScale(0, java.math.RoundingMode.",
                    stringify!($name), ").intValue() == 2"
                )]
                Constant $name() -> RoundingMode { RoundingMode::$mode }
            )*

            /// The mode of this name.
            #[example = r#"java.math.RoundingMode.valueOf("UP") == java.math.RoundingMode.UP"#]
            Function valueOf(name: Text<'a>) -> Result<RoundingMode> {
                RoundingMode::from_ordinal(enumeration::ordinal(Class::RoundingMode, name)? as i32)
            }
        }

        builtins! {
            static MODE_NUMBERS: BigDecimal in Mathematical;
            $(
                #[doc = concat!("The number that stands for `RoundingMode.", stringify!($name), "`.")]
                #[example = concat!(
                    "java.math.BigDecimal.valueOf(", $rounded, ").setScale(0, java.math.BigDecimal.",
                    stringify!($number), ").intValue() == 2"
                )]
                Constant $number() -> i32 { RoundingMode::$mode as i32 }
            )*
        }
    };
}

modes! {
    UP ROUND_UP Up "Rounds away from zero." "1.1";
    DOWN ROUND_DOWN Down "Rounds towards zero." "2.9";
    CEILING ROUND_CEILING Ceiling "Rounds towards the greater neighbour." "1.1";
    FLOOR ROUND_FLOOR Floor "Rounds towards the lesser neighbour." "2.9";
    HALF_UP ROUND_HALF_UP HalfUp "Rounds to the nearest, and a half away from zero." "1.5";
    HALF_DOWN ROUND_HALF_DOWN HalfDown "Rounds to the nearest, and a half towards zero." "2.5";
    HALF_EVEN ROUND_HALF_EVEN HalfEven "Rounds to the nearest, and a half to the even neighbour." "2.5";
    UNNECESSARY ROUND_UNNECESSARY Unnecessary "Throws if rounding would change the value." "2.0";
}

builtins! {
    static MATH_CONTEXT: MathContext in Mathematical;

    /// Keeps this many significant digits, rounding a half away from zero. Zero keeps all.
    #[example = "new java.math.MathContext(3).getPrecision() == 3"]
    Constructor new(precision: i32) -> Result<New<MathContext>> {
        MathContext::new(precision, RoundingMode::HalfUp).map(New)
    }

    /// Keeps this many significant digits.
    #[example = "new java.math.MathContext(3, java.math.RoundingMode.UP).getPrecision() == 3"]
    Constructor new(precision: i32, mode: RoundingMode) -> Result<New<MathContext>> {
        MathContext::new(precision, mode).map(New)
    }

    /// Keeps every digit.
    #[example = "java.math.MathContext.UNLIMITED.getPrecision() == 0"]
    Constant UNLIMITED() -> New<MathContext> { New(MathContext::UNLIMITED) }

    /// Keeps 7 digits, rounding a half to even.
    #[example = "java.math.MathContext.DECIMAL32.getPrecision() == 7"]
    Constant DECIMAL32() -> New<MathContext> { half_even(7) }

    /// Keeps 16 digits, rounding a half to even.
    #[example = "java.math.MathContext.DECIMAL64.getPrecision() == 16"]
    Constant DECIMAL64() -> New<MathContext> { half_even(16) }

    /// Keeps 34 digits, rounding a half to even.
    #[example = "java.math.MathContext.DECIMAL128.getPrecision() == 34"]
    Constant DECIMAL128() -> New<MathContext> { half_even(34) }

    /// The number of significant digits.
    #[example = "new java.math.MathContext(5).getPrecision() == 5"]
    Method getPrecision(context: &'a MathContext) -> i32 { context.precision as i32 }

    /// How it rounds.
    #[example = "new java.math.MathContext(5).getRoundingMode() == java.math.RoundingMode.HALF_UP"]
    Method getRoundingMode(context: &'a MathContext) -> RoundingMode { context.mode }
}

fn half_even(precision: u32) -> New<MathContext> {
    New(MathContext { precision, mode: RoundingMode::HalfEven })
}

impl Declared for MathContext {
    const CLASS: Class = Class::MathContext;
}

impl<'a> Argument<'a> for RoundingMode {
    const TYPE: Type = Type::Object(Class::RoundingMode);

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        match value {
            Value::Enum(_, ordinal) => Self::from_ordinal(ordinal as i32),
            other => Err(unexpected(other)),
        }
    }
}

impl<'a> Output<'a> for RoundingMode {
    const TYPE: Type = Type::Object(Class::RoundingMode);

    fn into_value(self, _: &'a Context) -> Result<Value<'a>> {
        Ok(Value::Enum(Class::RoundingMode, self as u32))
    }
}
