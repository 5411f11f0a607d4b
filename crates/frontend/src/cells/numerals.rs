//! Numbers as files spell them: `-12.5`, `1e3`, `12,5`, `1,234.50`, `1 234,50`.

use rowsplit_javalib::{Context, Decimal, Result, Throw, Value};

use super::{refused, trimmed};
use crate::CellFormat;

#[derive(Clone, Copy)]
pub enum Numeral<'a> {
    /// At most 18 digits, of which `scale` follow the point. With a narrower `scale`, the padding
    /// would be copied in pieces that each wait for a store.
    Short { unscaled: i64, scale: usize },
    /// Any other, as Rust spells a float.
    Long(&'a str),
}

const SHORT_DIGITS: usize = 18;
const POWERS_OF_TEN: [i64; SHORT_DIGITS + 1] = {
    let mut powers = [1; SHORT_DIGITS + 1];
    let mut exponent = 1;
    while exponent < powers.len() {
        powers[exponent] = powers[exponent - 1] * 10;
        exponent += 1;
    }
    powers
};

impl<'a> Numeral<'a> {
    /// `None` if the cell is blank.
    #[inline(always)]
    pub fn parse(cx: &'a Context, cell: &'a [u8], format: CellFormat) -> Result<Option<Self>> {
        match (Self::short(cell), format) {
            (Some(Self::Short { scale: 3, .. }), CellFormat::CsvEitherMark)
            | (Some(Self::Short { scale: 1.., .. }), CellFormat::CsvDecimalComma)
            | (None, _) => Self::parse_any(cx, cell, format),
            (short, _) => Ok(short),
        }
    }

    /// A Long if it is written as a whole number that fits one, and otherwise a Double.
    #[inline(always)]
    pub fn to_mixed(self) -> Value<'a> {
        match self {
            Self::Short { unscaled, scale: 0 } => Value::Long(unscaled),
            Self::Long(text) if let Ok(whole) = text.parse() => Value::Long(whole),
            _ => Value::Double(self.to_double()),
        }
    }

    #[inline(always)]
    pub fn to_double(self) -> f64 {
        match self {
            // Both operands are exact, so the quotient is correctly rounded.
            Self::Short { unscaled, scale } if unscaled.unsigned_abs() <= 1 << 53 => {
                unscaled as f64 / POWERS_OF_TEN[scale] as f64
            }
            _ => self.to_float(),
        }
    }

    pub fn to_float<T: std::str::FromStr + Default>(self) -> T {
        match self {
            Self::Short { unscaled, scale } => {
                let mut text = [0; 32];
                let mut rest = &mut text[..];
                let _ = std::io::Write::write_fmt(&mut rest, format_args!("{unscaled}e-{scale}"));
                let unused = rest.len();
                str::from_utf8(&text[..text.len() - unused]).unwrap_or_default().parse()
            }
            Self::Long(text) => text.parse(),
        }
        .unwrap_or_default()
    }

    /// `None` if it has a fraction or does not fit. `5.0` and `1e3` are whole.
    #[inline(always)]
    pub fn to_whole(self) -> Option<i64> {
        match self {
            Self::Short { unscaled, scale: 0 } => Some(unscaled),
            Self::Short { unscaled, scale } => {
                let unit = POWERS_OF_TEN[scale];
                (unscaled % unit == 0).then(|| unscaled / unit)
            }
            Self::Long(text) => text.parse().ok().or_else(|| long_as_whole(text)),
        }
    }

    #[inline(always)]
    pub fn to_decimal(self, cx: &'a Context) -> Option<Decimal<'a>> {
        match self {
            Self::Short { unscaled, scale } => {
                Some(Decimal::Small { scale: scale as i32, unscaled })
            }
            Self::Long(text) => Decimal::parse(cx, text.into()).ok(),
        }
    }

    #[inline(always)]
    pub fn short(cell: &[u8]) -> Option<Self> {
        let digits = cell.strip_prefix(b"-").unwrap_or(cell);
        let (unscaled, scale) = match digits.len() {
            _ if digits == b"." => return None,
            1..=8 => in_one_word(digits)?,
            9..=SHORT_DIGITS => digit_by_digit(digits)?,
            _ => return None,
        };
        let is_negative = digits.len() < cell.len();
        // Negative zero needs a float to hold its sign.
        if is_negative && unscaled == 0 {
            return None;
        }
        Some(Self::Short { unscaled: if is_negative { -unscaled } else { unscaled }, scale })
    }

    #[inline(never)]
    fn parse_any(cx: &'a Context, cell: &'a [u8], format: CellFormat) -> Result<Option<Self>> {
        let written = trimmed(cell);
        let plain = match (written, format) {
            ([], _) => return Ok(None),
            ([b'"', inner @ .., b'"'], CellFormat::Json) => {
                return Err(refused(inner, "is a JSON string, not a number; --type converts it"));
            }
            (_, CellFormat::Json) => written,
            _ => without_grouping(cx, written, format)?,
        };
        let long = || str::from_utf8(plain).ok().filter(|text| is_float(text)).map(Self::Long);
        Self::short(plain).or_else(long).map(Some).ok_or_else(|| not_a_number(written))
    }
}

/// Rust reads `nan` and `inf` in any case, but `Nan` and `INF` are more often words.
fn is_float(text: &str) -> bool {
    match text.trim_start_matches(['+', '-']) {
        word if word.starts_with(char::is_alphabetic) => {
            ["NaN", "nan", "Infinity", "Inf", "inf"].contains(&word) && text.len() <= word.len() + 1
        }
        _ => text.parse::<f64>().is_ok(),
    }
}

fn long_as_whole(text: &str) -> Option<i64> {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let unscaled: i128 = format!("{whole}{fraction}").parse().ok()?;
    let exponent = exponent.parse::<i64>().ok()?.checked_sub(fraction.len() as i64)?;
    let unit = 10_i128.checked_pow(exponent.unsigned_abs().try_into().ok()?)?;
    let value = match exponent {
        0.. => unscaled.checked_mul(unit)?,
        _ => (unscaled % unit == 0).then(|| unscaled / unit)?,
    };
    value.try_into().ok()
}

/// The number with a point as its decimal mark, and nothing between its thousands.
pub fn without_grouping<'a>(cx: &'a Context, cell: &[u8], format: CellFormat) -> Result<&'a [u8]> {
    let text = str::from_utf8(cell).map_err(|_| not_a_number(cell))?;
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let (whole, fraction) = match decimal_mark(unsigned, format).map_err(|it| refused(cell, it))? {
        Some(mark) => unsigned.rsplit_once(mark).map_or((unsigned, None), |(a, b)| (a, Some(b))),
        None => (unsigned, None),
    };
    let separator = whole.chars().find(|it| ",.'’ \u{a0}\u{202f}\u{2009}".contains(*it));
    if separator.is_some_and(|separator| !is_grouped(whole, separator))
        || unsigned.starts_with(['+', '-'])
    {
        return Err(not_a_number(cell));
    }
    let sign = if text.starts_with(['-', '−']) { "-" } else { "" };
    let groups = whole.split(|it| Some(it) == separator);
    let fraction = fraction.into_iter().flat_map(|digits| [".", digits]);
    let plain = cx.scratch(cell.len()).alloc_slice_fill_copy(cell.len(), 0);
    let mut length = 0;
    for piece in [sign].into_iter().chain(groups).chain(fraction) {
        plain[length..][..piece.len()].copy_from_slice(piece.as_bytes());
        length += piece.len();
    }
    Ok(&plain[..length])
}

fn decimal_mark(text: &str, format: CellFormat) -> std::result::Result<Option<char>, &'static str> {
    let last = match (format, text.chars().rfind(|it| matches!(it, '.' | ','))) {
        (CellFormat::CsvDecimalPoint, _) => return Ok(Some('.')),
        (CellFormat::CsvDecimalComma, _) => return Ok(Some(',')),
        (_, None) => return Ok(None),
        (_, Some(last)) => last,
    };
    match (text.matches(last).count(), is_grouped(text, last)) {
        (2.., _) => Ok(None),
        (_, true) if last == ',' || format == CellFormat::CsvEitherMark => {
            Err("is ambiguous: its mark may group thousands or start a fraction; \
             say which mark starts one with --decimal point or --decimal comma")
        }
        _ => Ok(Some(last)),
    }
}

/// Whether it is digits in threes, or in twos before the last three as in India.
fn is_grouped(text: &str, separator: char) -> bool {
    let Some((first, rest)) = text.split_once(separator) else { return false };
    let (middle, last) = rest.rsplit_once(separator).map_or((None, rest), |(a, b)| (Some(a), b));
    let is_digits =
        |group: &str, count| group.len() == count && group.bytes().all(|it| it.is_ascii_digit());
    let has_groups_of = |count| {
        (1..=count).any(|count| is_digits(first, count))
            && middle.is_none_or(|it| it.split(separator).all(|group| is_digits(group, count)))
    };
    !first.starts_with('0')
        && is_digits(last, 3)
        && (has_groups_of(3) || (separator == ',' && has_groups_of(2)))
}

#[cold]
fn not_a_number(cell: &[u8]) -> Throw {
    refused(cell, "is not a number")
}

/// Digits with at most one point, as a whole number and the count of those after the point.
#[inline(always)]
fn digit_by_digit(digits: &[u8]) -> Option<(i64, usize)> {
    let (mut unscaled, mut point) = (0, None);
    for (index, &byte) in digits.iter().enumerate() {
        match byte {
            b'0'..=b'9' => unscaled = unscaled * 10 + i64::from(byte - b'0'),
            b'.' if point.is_none() => point = Some(index),
            _ => return None,
        }
    }
    Some((unscaled, point.map_or(0, |point| digits.len() - point - 1)))
}

/// The same for one to eight bytes, with no branch on their number, which no processor can predict.
#[inline(always)]
fn in_one_word(digits: &[u8]) -> Option<(i64, usize)> {
    const EACH: u64 = u64::MAX / 0xFF;
    let last = digits.len().checked_sub(1)?;
    let word = (0..8).fold(0, |word, it| word | u64::from(digits[last.min(it)]) << (8 * it));
    let (mut word, mut scale) = ((word ^ (EACH * 0x30)) << (8 * (7 - last)), 0);
    let above_nine = (((word & (EACH * 0x7F)) + EACH * 0x76) | word) & (EACH * 0x80);
    if above_nine != 0 {
        let point = above_nine.trailing_zeros() - 7;
        if !above_nine.is_power_of_two() || (word >> point) as u8 != b'.' ^ b'0' {
            return None;
        }
        let before = word & ((1 << point) - 1);
        (word, scale) = (word & (!0xFF << point) | before << 8, 7 - point as usize / 8);
    }
    let pairs = (word * 10 + (word >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some((((fours & 0xFFFF) * 10_000 + (fours >> 32)) as i64, scale))
}

#[test]
fn both_ways_read_the_same_digits() {
    const BYTES: &[u8] = b"09.5/:\xB7";
    for length in 1..=8 {
        for choice in (0..BYTES.len().pow(length)).step_by(if length > 5 { 97 } else { 1 }) {
            let byte = |place| BYTES[choice / BYTES.len().pow(place) % BYTES.len()];
            let text: Vec<u8> = (0..length).map(byte).collect();
            assert_eq!(in_one_word(&text), digit_by_digit(&text), "{}", text.escape_ascii());
        }
    }
}
