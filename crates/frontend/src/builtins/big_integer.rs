//! `java.math.BigInteger`, as a decimal whose scale is zero.

use rowsplit_javalib::decimal::{MathContext, RoundingMode};
use rowsplit_javalib::{Class, Context, Decimal, Exception, Result, Text, Type, Value};

use super::convert::unexpected;
use super::{Argument, Group, Output, builtins};

pub(super) static GROUPS: &[&Group] = &[&BIG_INTEGER];

#[derive(Clone, Copy)]
pub(super) struct BigInteger<'a>(pub Decimal<'a>);

builtins! {
    static BIG_INTEGER: BigInteger in Mathematical;

    /// Zero.
    #[example = "java.math.BigInteger.ZERO.signum() == 0"]
    Constant ZERO() -> BigInteger<'a> { BigInteger(Decimal::from_long(0)) }

    /// One.
    #[example = "java.math.BigInteger.ONE.intValue() == 1"]
    Constant ONE() -> BigInteger<'a> { BigInteger(Decimal::from_long(1)) }

    /// Two.
    #[example = "java.math.BigInteger.TWO.intValue() == 2"]
    Constant TWO() -> BigInteger<'a> { BigInteger(Decimal::from_long(2)) }

    /// Ten.
    #[example = "java.math.BigInteger.TEN.intValue() == 10"]
    Constant TEN() -> BigInteger<'a> { BigInteger(Decimal::from_long(10)) }

    /// Reads a sign and any number of digits.
    #[example = r#"new java.math.BigInteger("-12345678901234567890").signum() == -1"#]
    #[cost = Cost::Medium]
    Constructor new[cx](numeral: Text<'a>) -> Result<BigInteger<'a>> {
        if numeral.as_bytes().iter().any(|it| b".eE".contains(it)) {
            return Err(Exception::NumberFormat.with(format!("\"{}\" is no whole number", numeral.excerpt())));
        }
        Decimal::parse(cx, numeral).map(BigInteger)
    }

    /// The same number.
    #[example = "java.math.BigInteger.valueOf(10).equals(java.math.BigInteger.TEN)"]
    Function valueOf(number: i64) -> BigInteger<'a> { BigInteger(Decimal::from_long(number)) }

    /// -1, 0 or 1 as the number is below, equal to or above another.
    #[example = "java.math.BigInteger.ONE.compareTo(java.math.BigInteger.TEN) < 0"]
    Method compareTo(number: BigInteger<'a>, other: BigInteger<'a>) -> i32 { number.0.compare(other.0) as i32 }

    /// -1, 0 or 1 as the number is negative, zero or positive.
    #[example = "java.math.BigInteger.TEN.signum() == 1"]
    Method signum(number: BigInteger<'a>) -> i32 { number.0.signum() }

    /// The sum.
    #[example = "java.math.BigInteger.TEN.add(java.math.BigInteger.TWO).intValue() == 12"]
    Method add[cx](number: BigInteger<'a>, other: BigInteger<'a>) -> Result<BigInteger<'a>> {
        number.0.plus(cx, other.0).map(BigInteger)
    }

    /// The difference.
    #[example = "java.math.BigInteger.TEN.subtract(java.math.BigInteger.TWO).intValue() == 8"]
    Method subtract[cx](number: BigInteger<'a>, other: BigInteger<'a>) -> Result<BigInteger<'a>> {
        number.0.minus(cx, other.0).map(BigInteger)
    }

    /// The product.
    #[example = "java.math.BigInteger.TEN.multiply(java.math.BigInteger.TWO).intValue() == 20"]
    Method multiply[cx](number: BigInteger<'a>, other: BigInteger<'a>) -> Result<BigInteger<'a>> {
        number.0.times(cx, other.0).map(BigInteger)
    }

    /// The quotient without its fraction.
    #[example = "java.math.BigInteger.valueOf(-7).divide(java.math.BigInteger.TWO).intValue() == -3"]
    Method divide[cx](number: BigInteger<'a>, divisor: BigInteger<'a>) -> Result<BigInteger<'a>> {
        number.0.divide_to_scale(cx, divisor.0, 0, RoundingMode::Down).map(BigInteger)
    }

    /// What a division leaves over. It has the number's sign.
    #[example = "java.math.BigInteger.valueOf(-7).remainder(java.math.BigInteger.TWO).intValue() == -1"]
    Method remainder[cx](number: BigInteger<'a>, divisor: BigInteger<'a>) -> Result<BigInteger<'a>> {
        number.0.remainder(cx, divisor.0).map(BigInteger)
    }

    /// Like `remainder`, but never negative. Throws unless the modulus is positive.
    #[example = "java.math.BigInteger.valueOf(-7).mod(java.math.BigInteger.TEN).intValue() == 3"]
    Method mod[cx](number: BigInteger<'a>, modulus: BigInteger<'a>) -> Result<BigInteger<'a>> {
        if modulus.0.signum() <= 0 {
            return Err(Exception::Arithmetic.with("the modulus is not positive"));
        }
        let rest = number.0.remainder(cx, modulus.0)?;
        Ok(BigInteger(if rest.signum() < 0 { rest.plus(cx, modulus.0)? } else { rest }))
    }

    /// The power. Throws on a negative exponent.
    #[example = "java.math.BigInteger.TWO.pow(10).intValue() == 1024"]
    #[cost = Cost::High]
    Method pow[cx](number: BigInteger<'a>, exponent: i32) -> Result<BigInteger<'a>> {
        number.0.pow(cx, exponent, MathContext::UNLIMITED).map(BigInteger)
    }

    /// The number with the opposite sign.
    #[example = "java.math.BigInteger.TEN.negate().intValue() == -10"]
    Method negate[cx](number: BigInteger<'a>) -> BigInteger<'a> { BigInteger(number.0.negate(cx)) }

    /// The number without its sign.
    #[example = "java.math.BigInteger.valueOf(-3).abs().intValue() == 3"]
    Method abs[cx](number: BigInteger<'a>) -> BigInteger<'a> { BigInteger(number.0.abs(cx)) }

    /// The lesser number.
    #[example = "java.math.BigInteger.TEN.min(java.math.BigInteger.ONE).intValue() == 1"]
    Method min(number: BigInteger<'a>, other: BigInteger<'a>) -> BigInteger<'a> {
        if number.0.compare(other.0).is_le() { number } else { other }
    }

    /// The greater number.
    #[example = "java.math.BigInteger.TEN.max(java.math.BigInteger.ONE).intValue() == 10"]
    Method max(number: BigInteger<'a>, other: BigInteger<'a>) -> BigInteger<'a> {
        if number.0.compare(other.0).is_ge() { number } else { other }
    }

    /// The number as a `long`. Throws if it does not fit.
    #[example = "java.math.BigInteger.TEN.longValueExact() == 10"]
    Method longValueExact(number: BigInteger<'a>) -> Result<i64> { number.0.to_whole_exactly() }

    /// The number as an `int`. Throws if it does not fit.
    #[example = "java.math.BigInteger.TEN.intValueExact() == 10"]
    Method intValueExact(number: BigInteger<'a>) -> Result<i32> { number.0.to_whole_exactly() }
}

impl<'a> Argument<'a> for BigInteger<'a> {
    const TYPE: Type = Type::Object(Class::BigInteger);

    #[inline(always)]
    fn from_value(_: &'a Context, value: Value<'a>) -> Result<Self> {
        Decimal::held_by(value).map(BigInteger).ok_or_else(|| unexpected(value))
    }
}

impl<'a> Output<'a> for BigInteger<'a> {
    const TYPE: Type = Type::Object(Class::BigInteger);

    #[inline(always)]
    fn into_value(self, cx: &'a Context) -> Result<Value<'a>> {
        Ok(self.0.into_big_integer(cx))
    }
}
