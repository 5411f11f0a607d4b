//! What the simplifier and the code generator may know of a builtin beyond its signature.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Intrinsic {
    /// `a.equals(b)`.
    Equals,
    /// `Objects.equals(a, b)`.
    ObjectsEquals,
    /// `a == b` on two objects.
    SameValue,
    /// `a.compareTo(b)` on numbers, decimals and dates: it never falls as `a` grows.
    CompareTo,
    /// `String.compareTo`.
    CompareText,
    /// `a.before(b)` and `a.isBefore(b)`.
    Before,
    /// `a.after(b)` and `a.isAfter(b)`.
    After,
    /// `Date.getTime()`.
    GetTime,
    DatePart(DatePart),
    /// A function of one number, decimal or date that never falls as that grows, such as `signum`.
    Rising,
    /// `longValue()`, `booleanValue()` and their like.
    PrimitiveValue,
    /// `Long.valueOf(long)` and its like.
    BoxValue,
    /// `collection.contains(x)`.
    CollectionContains,
    /// A number as a BigDecimal. It rises too.
    DecimalOf,
    DecimalAdd,
    DecimalSubtract,
    DecimalMultiply,
    Abs,
    Min,
    Max,
    Sqrt,
    Floor,
    Ceil,
    Rint,
    IsNaN,
    Length,
    IsEmpty,
    IsBlank,
    /// `startsWith` without an offset.
    StartsWith,
    EndsWith,
    Contains,
    /// `indexOf` without an offset.
    IndexOf,
    EqualsIgnoreCase,
    /// `text.matches(regex)` and `Pattern.matches(regex, text)`.
    Matches,
    Trim,
    ToLowerCase,
    ToUpperCase,
    CharAt,
    /// `substring` with one or two bounds.
    Substring,
}

/// `getYear()`, `getMonth()`, `getDate()` and `getDay()` of a `java.util.Date`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum DatePart {
    Year,
    Month,
    DayOfMonth,
    DayOfWeek,
}
