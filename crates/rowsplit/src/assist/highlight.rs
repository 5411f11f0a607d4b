//! Classifies the tokens of a condition, with the compiler's lexers.

use std::ops::Range;

use rowsplit_frontend::java::lexer::{self, Literal, TokenKind as Java};
use rowsplit_frontend::{expr, expr::lexer::TokenKind as Expr};

use super::Assistant;
use crate::Dialect;

/// The kind of a piece of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// One of the input's fields.
    Field,
    /// The name of a method.
    Method,
    /// Such as `null`, `new` or `AND`.
    Keyword,
    /// Such as `&&` or `Starts With`.
    Operator,
    /// A number.
    Number,
    /// Text, or a value without quotes.
    Text,
    /// A variable or a parameter.
    Variable,
    /// A comment.
    Comment,
    /// What the language does not have.
    Invalid,
}

impl Assistant {
    /// The bytes of each piece that has a kind, in order.
    pub fn highlight(&self, text: &str) -> Vec<(Range<usize>, Highlight)> {
        if self.dialect() == Dialect::Expr {
            let tokens = expr::lexer::tokens(text).into_iter();
            return tokens
                .filter_map(|it| Some((it.span.start..it.span.end, of_expr(it.kind)?)))
                .collect();
        }
        let classify = |token: lexer::Token| {
            let range = token.span.start..token.span.end;
            let word = &text[range.clone()];
            let highlight = match token.kind {
                Java::Identifier if text[range.end..].trim_start().starts_with('(') => {
                    Highlight::Method
                }
                Java::Identifier if self.columns().any(|it| it.name == word) => Highlight::Field,
                Java::Identifier if self.resolved.settings.parameters.contains_key(word) => {
                    Highlight::Variable
                }
                other => of_java(other)?,
            };
            Some((range, highlight))
        };
        lexer::tokens(text).filter_map(classify).collect()
    }
}

fn of_java(kind: Java) -> Option<Highlight> {
    Some(match kind {
        Java::Identifier | Java::Dot | Java::Comma | Java::Open(_) | Java::Close(_) => return None,
        Java::Literal(Literal::Number) => Highlight::Number,
        Java::Literal(Literal::True | Literal::False | Literal::Null)
        | Java::Primitive(_)
        | Java::New
        | Java::InstanceOf => Highlight::Keyword,
        Java::Literal(_) | Java::UnclosedLiteral(_) => Highlight::Text,
        Java::Operator(_) | Java::Not | Java::Tilde | Java::Question | Java::Colon => {
            Highlight::Operator
        }
        Java::Comment | Java::UnclosedComment => Highlight::Comment,
        Java::Variable => Highlight::Variable,
        Java::Assignment | Java::Lambda | Java::Unknown => Highlight::Invalid,
    })
}

fn of_expr(kind: Expr) -> Option<Highlight> {
    Some(match kind {
        Expr::Open | Expr::Close | Expr::Comma => return None,
        Expr::Not | Expr::And | Expr::Or => Highlight::Keyword,
        Expr::Field => Highlight::Field,
        Expr::Operator(_) => Highlight::Operator,
        Expr::Value | Expr::Quoted | Expr::UnclosedQuote => Highlight::Text,
        Expr::ConditionReference | Expr::ValueReference => Highlight::Variable,
        Expr::Foreign(_) | Expr::Unknown => Highlight::Invalid,
    })
}
