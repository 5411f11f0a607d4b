//! `java.lang.Character`.

/// The value of a digit or a Latin letter in this radix.
pub fn digit(code_point: u32, radix: i32) -> Option<u32> {
    let radix = u32::try_from(radix).ok().filter(|it| (2..=36).contains(it))?;
    char::from_u32(code_point)?.to_digit(radix)
}
