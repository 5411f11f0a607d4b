//! `routines.Mathematical`.

use rowsplit_javalib::number::{parse_double, parse_integer};
use rowsplit_javalib::{Result, Text, Value, math, object};

use crate::builtins::builtins;

builtins! {
    pub static GROUP: Mathematical in Talend;

    /// The number without its sign.
    #[example = "routines.Mathematical.ABS(-2.5) == 2.5"]
    #[intrinsic = Intrinsic::Abs]
    Function ABS(number: f64) -> f64 { number.abs() }

    /// The number with the other sign.
    #[example = "routines.Mathematical.NEG(2) == -2"]
    Function NEG(number: f64) -> f64 { -number }

    /// The square root.
    #[example = "routines.Mathematical.SQRT(9) == 3"]
    #[intrinsic = Intrinsic::Sqrt]
    Function SQRT(number: f64) -> f64 { number.sqrt() }

    /// The natural logarithm divided by e, as in Talend. `Math.log` is the logarithm itself.
    #[example = "routines.Mathematical.LN(Math.E) == 1 / Math.E"]
    #[cost = Cost::Medium]
    Function LN(number: f64) -> f64 { math::log(number) / std::f64::consts::E }

    /// The remainder, with the sign of the dividend.
    #[example = "routines.Mathematical.MOD(-7, 2) == -1"]
    #[cost = Cost::Medium]
    Function MOD(dividend: f64, divisor: f64) -> f64 { dividend % divisor }

    /// The quotient without its fraction.
    #[example = "routines.Mathematical.DIV(7, 2) == 3"]
    Function DIV(dividend: f64, divisor: f64) -> i32 { (dividend / divisor) as i32 }

    /// The whole number in a text. Throws if it is none.
    #[example = r#"routines.Mathematical.INT("42") == 42"#]
    #[cost = Cost::Medium]
    Function INT(text: Text<'a>) -> Result<i32> { parse_integer(text, 10) }

    /// The number in a text. Throws if it is none.
    #[example = r#"routines.Mathematical.REAL("2.5") == 2.5"#]
    #[cost = Cost::Medium]
    Function REAL(text: Text<'a>) -> Result<f64> { parse_double(text) }

    /// 1 if the text is only the digits 0 to 9, and else 0.
    #[example = r#"routines.Mathematical.NUM("42") == 1 && routines.Mathematical.NUM("4.2") == 0"#]
    Function NUM(text: Text<'a>) -> i32 {
        (!text.is_empty() && text.as_bytes().iter().all(u8::is_ascii_digit)).into()
    }

    /// -1, 0 or 1 as the number in one text is below, equal to or above that in the other.
    #[example = r#"routines.Mathematical.SCMP("9", "10") == -1"#]
    #[cost = Cost::Medium]
    Function SCMP(left: Text<'a>, right: Text<'a>) -> Result<i32> {
        Ok(parse_double(left)?.partial_cmp(&parse_double(right)?).map_or(-1, |it| it as i32))
    }

    /// The number rounded to this many places, as text.
    #[example = r#"routines.Mathematical.FFIX(3.14159, 2).equals("3.14")"#]
    #[cost = Cost::High]
    Function FFIX[cx](number: f64, places: i32) -> Result<Text<'a>> {
        let unit = math::pow(10.0, places.into());
        object::to_text(cx, Value::Double(math::round(number * unit) as i64 as f64 / unit))
    }

    /// The same as `&`.
    #[example = "routines.Mathematical.BITAND(6, 3) == 2"]
    Function BITAND(left: i32, right: i32) -> i32 { left & right }

    /// The same as `|`.
    #[example = "routines.Mathematical.BITOR(6, 3) == 7"]
    Function BITOR(left: i32, right: i32) -> i32 { left | right }

    /// The same as `^`.
    #[example = "routines.Mathematical.BITXOR(6, 3) == 5"]
    Function BITXOR(left: i32, right: i32) -> i32 { left ^ right }

    /// The same as `~`.
    #[example = "routines.Mathematical.BITNOT(0) == -1"]
    Function BITNOT(number: i32) -> i32 { !number }
}

macro_rules! as_in_math {
    ($($routine:ident $function:ident,)*) => {
        builtins! {
            pub static AS_IN_MATH: Mathematical in Talend;
            $(
                #[doc = concat!("The same as `Math.", stringify!($function), "`.")]
                #[example = concat!(
                    "routines.Mathematical.", stringify!($routine), "(0.5) == Math.", stringify!($function), "(0.5)"
                )]
                #[cost = Cost::Medium]
                Function $routine(number: f64) -> f64 { math::$function(number) }
            )*
        }
    };
}

as_in_math! {
    EXP exp, SIN sin, COS cos, TAN tan, ASIN asin, ACOS acos, ATAN atan, SINH sinh, COSH cosh, TANH tanh,
}
