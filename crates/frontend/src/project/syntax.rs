//! A parsed predicate or expression.

use super::ColumnType;
use crate::Span;

pub enum Predicate {
    AllColumns,
    HasType(TypeTest),
    NameIsIn(Vec<Word>),
    NameMatches(Word),
    And(Vec<Predicate>),
    Or(Vec<Predicate>),
    Not(Box<Predicate>),
}

#[derive(Clone, Copy)]
pub enum TypeTest {
    Is(ColumnType),
    /// A decimal of any precision and scale.
    Decimal,
    /// A whole, floating or decimal number.
    Number,
}

/// Casts and aliases each wrap one expression, so their nesting is two lists, innermost first.
pub struct Expression {
    pub value: Value,
    pub casts: Vec<(ColumnType, Span)>,
    pub aliases: Vec<Name>,
}

#[derive(Clone, Copy)]
pub enum Value {
    Column(Span),
    Java(Span),
}

pub enum Name {
    Column,
    Text(Word),
    Concat(Vec<Name>),
    RegexReplace { input: Box<Name>, pattern: Word, replacement: Word },
}

/// Text, without any quotes that it was written in.
pub struct Word {
    pub text: String,
    pub span: Span,
}
