//! The table of operators, which the lexer, an editor and the manual all read.

use crate::ir::Comparison;

#[derive(Debug, PartialEq, Eq)]
pub struct Operator {
    pub kind: OperatorKind,
    /// The first is its name. Words take any letter case.
    pub spellings: &'static [&'static str],
    pub documentation: &'static str,
    pub example: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperatorKind {
    Compare(Comparison),
    InList,
    Text(TextOperator),
    IsNull,
    IsNotNull,
    IsNumber,
    IsNotNumber,
    IsLetter,
}

/// An operator that reads both of its sides as text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextOperator {
    StartsWith,
    EndsWith,
    Like,
    MatchesPattern,
    EqualsIgnoreCase,
    IsDate,
}

impl Operator {
    pub fn name(&self) -> &'static str {
        self.spellings[0]
    }

    pub fn takes_value(&self) -> bool {
        matches!(self.kind, OperatorKind::Compare(_) | OperatorKind::InList | OperatorKind::Text(_))
    }
}

macro_rules! operators {
    ($($kind:expr, $($spelling:literal)|+, $example:literal, $documentation:literal;)*) => {
        pub static OPERATORS: &[Operator] = {
            use {Comparison::*, OperatorKind::*, TextOperator::*};
            &[$(Operator {
                kind: $kind,
                spellings: &[$($spelling),+],
                documentation: $documentation,
                example: $example,
            }),*]
        };
    };
}

operators! {
    Compare(Equal), "=", "city=Bandung", "The field equals the value.";
    Compare(NotEqual), "!=", "city!=Bandung", "The opposite of `=`, so also true without a value.";
    Compare(Less), "<", "price<2000", "The field is below the value.";
    Compare(LessOrEqual), "<=", "price<=[average]", "The field is at most the value.";
    Compare(Greater), ">", "price>2.5", "The field is above the value.";
    Compare(GreaterOrEqual), ">=", "price>=1200", "The field is at least the value.";
    IsNotNull, "Is Not Null", "phone Is Not Null", "The field is neither null nor empty text.";
    IsNull, "Is Null", "phone Is Null", "The field is null or empty text.";
    InList, "In List", "city In List Hanoi,Kuala Lumpur", "The field equals one of the values between the commas.";
    Text(StartsWith), "Starts With", "city Starts With Kuala", "The text starts with the value.";
    Text(EndsWith), "Ends With", "phone Ends With 07", "The text ends with the value.";
    Text(Like), "Like", "name Like D_w%", "`%` stands for any text and `_` for one character. With neither, the text contains the value.";
    Text(MatchesPattern), "Matchs Pattern" | "Matches Pattern", "phone Matchs Pattern \\d{4}-\\d+", "All of the text matches a Java regular expression.";
    Text(EqualsIgnoreCase), "Equals Ignore Case", "city Equals Ignore Case hanoi", "The text equals the value, apart from letter case.";
    IsNumber, "Is Number", "price Is Number", "The field is a decimal number, perhaps with a sign and an exponent.";
    IsNotNumber, "Is Not Number", "price Is Not Number", "The opposite of `Is Number`, so also true without a value.";
    IsLetter, "Is Letter", "city Is Letter", "The text has only letters, of any script.";
    Text(IsDate), "Is Date", "joined Is Date dd.MM.yyyy", "All of the text is a real date in this `SimpleDateFormat` pattern.";
}
