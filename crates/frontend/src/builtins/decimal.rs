//! `java.math.BigDecimal`.

use rowsplit_javalib::decimal::{MathContext, RoundingMode};
use rowsplit_javalib::{Decimal, Result, Text, TextBuilder, Throw, Value};

use super::big_integer::BigInteger;
use super::{Array, Group, Number, builtins, internal};

pub(super) static GROUPS: &[&Group] = &[&CONVERSIONS, &ARITHMETIC, &DIVISION, &SCALES];

internal! {
    /// Any number as a BigDecimal, for an operator.
    pub static DECIMAL_OF = #[intrinsic = Intrinsic::DecimalOf]
    fn(number: Number<'a>) -> Result<Decimal<'a>> { Decimal::from_number(number.0) }
}

builtins! {
    static CONVERSIONS: BigDecimal in Conversion;

    /// Zero.
    #[example = "java.math.BigDecimal.ZERO.signum() == 0"]
    Constant ZERO() -> Decimal<'a> { Decimal::from_long(0) }

    /// One.
    #[example = "java.math.BigDecimal.ONE.intValue() == 1"]
    Constant ONE() -> Decimal<'a> { Decimal::from_long(1) }

    /// Two.
    #[example = "java.math.BigDecimal.TWO.intValue() == 2"]
    Constant TWO() -> Decimal<'a> { Decimal::from_long(2) }

    /// Ten.
    #[example = "java.math.BigDecimal.TEN.intValue() == 10"]
    Constant TEN() -> Decimal<'a> { Decimal::from_long(10) }

    /// The number exactly as written, with its scale. Throws on spaces and commas.
    #[example = r#"new java.math.BigDecimal("1.50").scale() == 2"#]
    #[cost = Cost::Medium]
    Constructor new[cx](numeral: Text<'a>) -> Result<Decimal<'a>> { Decimal::parse(cx, numeral) }

    /// The number as written, rounded.
    #[example = r#"new java.math.BigDecimal("1.55", new java.math.MathContext(2)).toString().equals("1.6")"#]
    #[cost = Cost::Medium]
    Constructor new[cx](numeral: Text<'a>, context: &'a MathContext) -> Result<Decimal<'a>> {
        Decimal::parse(cx, numeral)?.round(cx, *context)
    }

    /// A whole number.
    #[example = "new java.math.BigDecimal(7).scale() == 0"]
    #[intrinsic = Intrinsic::DecimalOf]
    Constructor new(number: i64) -> Decimal<'a> { Decimal::from_long(number) }

    /// A whole number, rounded.
    #[example = r#"new java.math.BigDecimal(155, new java.math.MathContext(2)).toString().equals("1.6E+2")"#]
    Constructor new[cx](number: i64, context: &'a MathContext) -> Result<Decimal<'a>> {
        Decimal::from_long(number).round(cx, *context)
    }

    /// The exact binary value, so that 0.1 has 55 digits. `valueOf` gives 0.1.
    #[example = "new java.math.BigDecimal(0.1).scale() == 55"]
    #[cost = Cost::High]
    Constructor new[cx](number: f64) -> Result<Decimal<'a>> { Decimal::from_double_exactly(cx, number) }

    /// The exact binary value, rounded.
    #[example = r#"new java.math.BigDecimal(0.1, new java.math.MathContext(2)).toString().equals("0.10")"#]
    #[cost = Cost::High]
    Constructor new[cx](number: f64, context: &'a MathContext) -> Result<Decimal<'a>> {
        Decimal::from_double_exactly(cx, number)?.round(cx, *context)
    }

    /// A whole number of any size.
    #[example = "new java.math.BigDecimal(java.math.BigInteger.TEN).equals(java.math.BigDecimal.TEN)"]
    Constructor new(number: BigInteger<'a>) -> Decimal<'a> { number.0 }

    /// These digits, with `scale` of them after the point.
    #[example = r#"new java.math.BigDecimal(java.math.BigInteger.TEN, 2).toString().equals("0.10")"#]
    Constructor new[cx](unscaled: BigInteger<'a>, scale: i32) -> Result<Decimal<'a>> {
        unscaled.0.scale_by_power_of_ten(cx, -i64::from(scale))
    }

    /// A whole number.
    #[example = r#"java.math.BigDecimal.valueOf(7).toString().equals("7")"#]
    #[intrinsic = Intrinsic::DecimalOf]
    Function valueOf(number: i64) -> Decimal<'a> { Decimal::from_long(number) }

    /// These digits, with `scale` of them after the point.
    #[example = r#"java.math.BigDecimal.valueOf(150, 2).toString().equals("1.50")"#]
    Function valueOf(unscaled: i64, scale: i32) -> Decimal<'a> { Decimal::Small { scale, unscaled } }

    /// The number with the digits that it prints. Throws on NaN and infinity.
    #[example = r#"java.math.BigDecimal.valueOf(0.1).toString().equals("0.1")"#]
    #[cost = Cost::Medium]
    Function valueOf(number: f64) -> Result<Decimal<'a>> { Decimal::from_double(number) }

    /// The number as text, never with an exponent.
    #[example = r#"new java.math.BigDecimal("1E+3").toPlainString().equals("1000")"#]
    #[cost = Cost::Medium]
    Method toPlainString[cx](number: Decimal<'a>) -> Result<Text<'a>> {
        let mut out = TextBuilder::new(cx);
        number.write_plain(&mut out);
        out.finish()
    }

    /// The number as text, where any exponent is a multiple of three.
    #[example = r#"new java.math.BigDecimal("1E+4").toEngineeringString().equals("10E+3")"#]
    #[cost = Cost::Medium]
    Method toEngineeringString[cx](number: Decimal<'a>) -> Result<Text<'a>> {
        let mut out = TextBuilder::new(cx);
        number.write_engineering(&mut out);
        out.finish()
    }

    /// The number as a `long`. Throws if it has a fraction or does not fit.
    #[example = r#"new java.math.BigDecimal("7.00").longValueExact() == 7"#]
    Method longValueExact(number: Decimal<'a>) -> Result<i64> { number.to_whole_exactly() }

    /// The number as an `int`. Throws if it has a fraction or does not fit.
    #[example = r#"new java.math.BigDecimal("7.00").intValueExact() == 7"#]
    Method intValueExact(number: Decimal<'a>) -> Result<i32> { number.to_whole_exactly() }

    /// The number as a `short`. Throws if it has a fraction or does not fit.
    #[example = r#"new java.math.BigDecimal("7.00").shortValueExact() == 7"#]
    Method shortValueExact(number: Decimal<'a>) -> Result<i16> { number.to_whole_exactly() }

    /// The number as a `byte`. Throws if it has a fraction or does not fit.
    #[example = r#"new java.math.BigDecimal("7.00").byteValueExact() == 7"#]
    Method byteValueExact(number: Decimal<'a>) -> Result<i8> { number.to_whole_exactly() }

    /// The number without its fraction.
    #[example = r#"new java.math.BigDecimal("-7.9").toBigInteger().intValue() == -7"#]
    Method toBigInteger[cx](number: Decimal<'a>) -> Result<BigInteger<'a>> {
        number.set_scale(cx, 0, RoundingMode::Down).map(BigInteger)
    }

    /// Like `toBigInteger`, but throws if there is a fraction.
    #[example = r#"new java.math.BigDecimal("7.0").toBigIntegerExact().intValue() == 7"#]
    Method toBigIntegerExact[cx](number: Decimal<'a>) -> Result<BigInteger<'a>> {
        number.set_scale(cx, 0, RoundingMode::Unnecessary).map(BigInteger)
    }
}

builtins! {
    static ARITHMETIC: BigDecimal in Mathematical;

    /// -1, 0 or 1 as the number is below, equal to or above another. Unlike `equals`, it takes 1.50 for 1.5.
    #[example = r#"new java.math.BigDecimal("1.50").compareTo(new java.math.BigDecimal("1.5")) == 0"#]
    #[intrinsic = Intrinsic::CompareTo]
    Method compareTo(number: Decimal<'a>, other: Decimal<'a>) -> i32 { number.compare(other) as i32 }

    /// -1, 0 or 1 as the number is negative, zero or positive.
    #[example = r#"new java.math.BigDecimal("-0.5").signum() == -1"#]
    #[intrinsic = Intrinsic::Rising]
    Method signum(number: Decimal<'a>) -> i32 { number.signum() }

    /// The lesser number.
    #[example = "java.math.BigDecimal.TEN.min(java.math.BigDecimal.ONE).intValue() == 1"]
    Method min(number: Decimal<'a>, other: Decimal<'a>) -> Decimal<'a> {
        if number.compare(other).is_le() { number } else { other }
    }

    /// The greater number.
    #[example = "java.math.BigDecimal.TEN.max(java.math.BigDecimal.ONE).intValue() == 10"]
    Method max(number: Decimal<'a>, other: Decimal<'a>) -> Decimal<'a> {
        if number.compare(other).is_ge() { number } else { other }
    }

    /// The exact sum, at the larger of the two scales.
    #[example = r#"new java.math.BigDecimal("0.10").add(java.math.BigDecimal.ONE).toString().equals("1.10")"#]
    #[intrinsic = Intrinsic::DecimalAdd]
    Method add[cx](number: Decimal<'a>, other: Decimal<'a>) -> Result<Decimal<'a>> { number.plus(cx, other) }

    /// The rounded sum.
    #[example = "java.math.BigDecimal.TEN.add(java.math.BigDecimal.ONE, new java.math.MathContext(1)).intValue() == 10"]
    Method add[cx](number: Decimal<'a>, other: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> {
        number.plus(cx, other)?.round(cx, *context)
    }

    /// The exact difference, at the larger of the two scales.
    #[example = "java.math.BigDecimal.TEN.subtract(java.math.BigDecimal.ONE).intValue() == 9"]
    #[intrinsic = Intrinsic::DecimalSubtract]
    Method subtract[cx](number: Decimal<'a>, other: Decimal<'a>) -> Result<Decimal<'a>> { number.minus(cx, other) }

    /// The rounded difference.
    #[example = "new java.math.BigDecimal(20).subtract(java.math.BigDecimal.ONE, new java.math.MathContext(1)).intValue() == 20"]
    Method subtract[cx](number: Decimal<'a>, other: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> {
        number.minus(cx, other)?.round(cx, *context)
    }

    /// The exact product, whose scale is the sum of the two.
    #[example = r#"new java.math.BigDecimal("1.5").multiply(new java.math.BigDecimal("0.2")).toString().equals("0.30")"#]
    #[intrinsic = Intrinsic::DecimalMultiply]
    Method multiply[cx](number: Decimal<'a>, other: Decimal<'a>) -> Result<Decimal<'a>> { number.times(cx, other) }

    /// The rounded product.
    #[example = "new java.math.BigDecimal(8).multiply(java.math.BigDecimal.TWO, new java.math.MathContext(1)).intValue() == 20"]
    Method multiply[cx](number: Decimal<'a>, other: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> {
        number.times(cx, other)?.round(cx, *context)
    }

    /// The number with the opposite sign.
    #[example = "java.math.BigDecimal.ONE.negate().intValue() == -1"]
    Method negate[cx](number: Decimal<'a>) -> Decimal<'a> { number.negate(cx) }

    /// The number with the opposite sign, rounded.
    #[example = "new java.math.BigDecimal(16).negate(new java.math.MathContext(1)).intValue() == -20"]
    Method negate[cx](number: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> {
        number.negate(cx).round(cx, *context)
    }

    /// The number itself.
    #[example = "java.math.BigDecimal.ONE.plus().intValue() == 1"]
    Method plus(number: Decimal<'a>) -> Decimal<'a> { number }

    /// The number without its sign.
    #[example = "new java.math.BigDecimal(-3).abs().intValue() == 3"]
    Method abs[cx](number: Decimal<'a>) -> Decimal<'a> { number.abs(cx) }

    /// The number without its sign, rounded.
    #[example = "new java.math.BigDecimal(-16).abs(new java.math.MathContext(1)).intValue() == 20"]
    Method abs[cx](number: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> {
        number.abs(cx).round(cx, *context)
    }

    /// The exact power. Throws on a negative exponent.
    #[example = r#"new java.math.BigDecimal("1.1").pow(2).toString().equals("1.21")"#]
    #[cost = Cost::High]
    Method pow[cx](number: Decimal<'a>, exponent: i32) -> Result<Decimal<'a>> {
        number.pow(cx, exponent, MathContext::UNLIMITED)
    }

    /// The rounded power. The exponent may be negative.
    #[example = r#"java.math.BigDecimal.TWO.pow(-2, java.math.MathContext.DECIMAL32).toString().equals("0.25")"#]
    #[cost = Cost::High]
    Method pow[cx](number: Decimal<'a>, exponent: i32, context: &'a MathContext) -> Result<Decimal<'a>> {
        number.pow(cx, exponent, *context)
    }

    /// The rounded square root.
    #[example = r#"java.math.BigDecimal.TWO.sqrt(new java.math.MathContext(3)).toString().equals("1.41")"#]
    #[cost = Cost::High]
    Method sqrt[cx](number: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> { number.sqrt(cx, *context) }
}

builtins! {
    static DIVISION: BigDecimal in Mathematical;

    /// The exact quotient. Throws if it never ends, as a third does.
    #[example = r#"java.math.BigDecimal.ONE.divide(new java.math.BigDecimal(8)).toString().equals("0.125")"#]
    #[cost = Cost::High]
    Method divide[cx](number: Decimal<'a>, divisor: Decimal<'a>) -> Result<Decimal<'a>> {
        number.divide(cx, divisor, MathContext::UNLIMITED)
    }

    /// The quotient, rounded to `scale` places.
    #[example = r#"java.math.BigDecimal.TWO.divide(new java.math.BigDecimal(3), 2, java.math.RoundingMode.HALF_UP).toString().equals("0.67")"#]
    #[cost = Cost::Medium]
    Method divide[cx](number: Decimal<'a>, divisor: Decimal<'a>, scale: i32, mode: RoundingMode) -> Result<Decimal<'a>> {
        number.divide_to_scale(cx, divisor, scale, mode)
    }

    /// The quotient, rounded to `scale` places by a `ROUND_` constant.
    #[example = r#"java.math.BigDecimal.TWO.divide(new java.math.BigDecimal(3), 2, java.math.BigDecimal.ROUND_DOWN).toString().equals("0.66")"#]
    #[cost = Cost::Medium]
    Method divide[cx](number: Decimal<'a>, divisor: Option<Decimal<'a>>, scale: i32, mode: i32) -> Result<Decimal<'a>> {
        let mode = RoundingMode::from_ordinal(mode)?;
        number.divide_to_scale(cx, divisor.ok_or_else(Throw::null)?, scale, mode)
    }

    /// The quotient, rounded to the number's own scale.
    #[example = "java.math.BigDecimal.TEN.divide(new java.math.BigDecimal(3), java.math.RoundingMode.UP).intValue() == 4"]
    #[cost = Cost::Medium]
    Method divide[cx](number: Decimal<'a>, divisor: Decimal<'a>, mode: RoundingMode) -> Result<Decimal<'a>> {
        number.divide_to_scale(cx, divisor, number.scale(), mode)
    }

    /// The quotient, rounded to the number's own scale by a `ROUND_` constant.
    #[example = "java.math.BigDecimal.TEN.divide(new java.math.BigDecimal(3), java.math.BigDecimal.ROUND_UP).intValue() == 4"]
    #[cost = Cost::Medium]
    Method divide[cx](number: Decimal<'a>, divisor: Option<Decimal<'a>>, mode: i32) -> Result<Decimal<'a>> {
        let mode = RoundingMode::from_ordinal(mode)?;
        number.divide_to_scale(cx, divisor.ok_or_else(Throw::null)?, number.scale(), mode)
    }

    /// The quotient, rounded to a number of significant digits.
    #[example = r#"java.math.BigDecimal.TEN.divide(new java.math.BigDecimal(3), new java.math.MathContext(3)).toString().equals("3.33")"#]
    #[cost = Cost::High]
    Method divide[cx](number: Decimal<'a>, divisor: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> {
        number.divide(cx, divisor, *context)
    }

    /// The quotient without its fraction.
    #[example = "java.math.BigDecimal.TEN.divideToIntegralValue(new java.math.BigDecimal(4)).intValue() == 2"]
    #[cost = Cost::Medium]
    Method divideToIntegralValue[cx](number: Decimal<'a>, divisor: Decimal<'a>) -> Result<Decimal<'a>> {
        number.divide_to_integral_value(cx, divisor)
    }

    /// What a division leaves over. It has the number's sign.
    #[example = r#"new java.math.BigDecimal("-7.5").remainder(java.math.BigDecimal.TWO).toString().equals("-1.5")"#]
    #[cost = Cost::Medium]
    Method remainder[cx](number: Decimal<'a>, divisor: Decimal<'a>) -> Result<Decimal<'a>> { number.remainder(cx, divisor) }

    /// `divideToIntegralValue` and `remainder`.
    #[example = "java.math.BigDecimal.TEN.divideAndRemainder(new java.math.BigDecimal(3))[1].intValue() == 1"]
    #[cost = Cost::Medium]
    Method divideAndRemainder[cx](number: Decimal<'a>, divisor: Decimal<'a>) -> Result<Array<'a, Decimal<'a>>> {
        let both = [number.divide_to_integral_value(cx, divisor)?, number.remainder(cx, divisor)?];
        Ok(Array::new(cx.items(&both.map(Value::Decimal))))
    }
}

builtins! {
    static SCALES: BigDecimal in Mathematical;

    /// The number of digits after the point.
    #[example = r#"new java.math.BigDecimal("12.500").scale() == 3"#]
    Method scale(number: Decimal<'a>) -> i32 { number.scale() }

    /// The number of digits, without zeros in front.
    #[example = r#"new java.math.BigDecimal("012.500").precision() == 5"#]
    Method precision(number: Decimal<'a>) -> i32 { number.precision() }

    /// The digits without the point.
    #[example = r#"new java.math.BigDecimal("1.50").unscaledValue().intValue() == 150"#]
    Method unscaledValue[cx](number: Decimal<'a>) -> Result<BigInteger<'a>> {
        number.scale_by_power_of_ten(cx, number.scale().into()).map(BigInteger)
    }

    /// One in the last place.
    #[example = r#"new java.math.BigDecimal("1.50").ulp().toString().equals("0.01")"#]
    Method ulp(number: Decimal<'a>) -> Decimal<'a> { Decimal::Small { scale: number.scale(), unscaled: 1 } }

    /// The same value with `scale` places. Throws if that needs rounding.
    #[example = r#"java.math.BigDecimal.ONE.setScale(2).toString().equals("1.00")"#]
    Method setScale[cx](number: Decimal<'a>, scale: i32) -> Result<Decimal<'a>> {
        number.set_scale(cx, scale, RoundingMode::Unnecessary)
    }

    /// The number rounded to `scale` places.
    #[example = r#"new java.math.BigDecimal("1.005").setScale(2, java.math.RoundingMode.HALF_UP).toString().equals("1.01")"#]
    Method setScale[cx](number: Decimal<'a>, scale: i32, mode: RoundingMode) -> Result<Decimal<'a>> {
        number.set_scale(cx, scale, mode)
    }

    /// The number rounded to `scale` places by a `ROUND_` constant.
    #[example = r#"new java.math.BigDecimal("1.5").setScale(0, java.math.BigDecimal.ROUND_HALF_UP).intValue() == 2"#]
    Method setScale[cx](number: Decimal<'a>, scale: i32, mode: i32) -> Result<Decimal<'a>> {
        number.set_scale(cx, scale, RoundingMode::from_ordinal(mode)?)
    }

    /// The number rounded to a number of significant digits.
    #[example = r#"new java.math.BigDecimal("12.35").round(new java.math.MathContext(3)).toString().equals("12.4")"#]
    Method round[cx](number: Decimal<'a>, context: &'a MathContext) -> Result<Decimal<'a>> { number.round(cx, *context) }

    /// The same value at the least scale. 100 becomes `1E+2`.
    #[example = r#"new java.math.BigDecimal("1.500").stripTrailingZeros().toString().equals("1.5")"#]
    #[cost = Cost::Medium]
    Method stripTrailingZeros[cx](number: Decimal<'a>) -> Result<Decimal<'a>> { number.strip_trailing_zeros(cx) }

    /// The number divided by a power of ten.
    #[example = r#"new java.math.BigDecimal(150).movePointLeft(2).toString().equals("1.50")"#]
    Method movePointLeft[cx](number: Decimal<'a>, places: i32) -> Result<Decimal<'a>> {
        number.move_point_right(cx, -i64::from(places))
    }

    /// The number times a power of ten.
    #[example = r#"new java.math.BigDecimal("1.5").movePointRight(2).toString().equals("150")"#]
    Method movePointRight[cx](number: Decimal<'a>, places: i32) -> Result<Decimal<'a>> {
        number.move_point_right(cx, places.into())
    }

    /// The number times a power of ten, with the same digits.
    #[example = r#"new java.math.BigDecimal("1.5").scaleByPowerOfTen(2).toString().equals("1.5E+2")"#]
    Method scaleByPowerOfTen[cx](number: Decimal<'a>, places: i32) -> Result<Decimal<'a>> {
        number.scale_by_power_of_ten(cx, places.into())
    }
}
