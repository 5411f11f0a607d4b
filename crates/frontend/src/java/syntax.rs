//! The syntax tree: what was written, before any name has a meaning.

use std::ops::Index;

use rowsplit_javalib::Primitive;

use super::lexer::Literal;
use crate::Span;
use crate::ir::{Arithmetic, Comparison};

/// Expressions in one list, so that no depth of nesting troubles `Drop`.
#[derive(Debug, Default)]
pub struct Tree(Vec<(Expression, Span)>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExpressionId(usize);

#[derive(Debug)]
pub enum Expression {
    Literal(Literal),
    Name,
    Brackets(ExpressionId),
    Member { target: ExpressionId, name: Span },
    Call { target: Option<ExpressionId>, name: Span, arguments: Vec<ExpressionId> },
    Index { array: ExpressionId, index: ExpressionId },
    New(TypeName, Vec<ExpressionId>),
    NewArray(TypeName, Vec<ExpressionId>),
    Cast(TypeName, ExpressionId),
    InstanceOf(ExpressionId, TypeName),
    Unary(UnaryOperator, ExpressionId),
    Binary(Binary),
    Conditional { test: ExpressionId, then: ExpressionId, otherwise: ExpressionId },
}

#[derive(Clone, Copy, Debug)]
pub struct Binary {
    pub operator: BinaryOperator,
    pub operator_span: Span,
    pub left: ExpressionId,
    pub right: ExpressionId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Plus,
    Minus,
    Not,
    Complement,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    /// `&&`.
    All,
    /// `||`.
    Any,
    Compare(Comparison),
    Arithmetic(Arithmetic),
}

#[derive(Clone, Copy, Debug)]
pub struct TypeName {
    pub primitive: Option<Primitive>,
    /// The name with its package, without type arguments or `[]`.
    pub name: Span,
    pub dimensions: usize,
    pub span: Span,
}

impl BinaryOperator {
    /// Higher binds tighter.
    pub fn precedence(self) -> u8 {
        use Arithmetic::*;
        match self {
            Self::Any => 1,
            Self::All => 2,
            Self::Arithmetic(Or) => 3,
            Self::Arithmetic(Xor) => 4,
            Self::Arithmetic(And) => 5,
            Self::Compare(Comparison::Equal | Comparison::NotEqual) => 6,
            Self::Compare(_) => 7,
            Self::Arithmetic(ShiftLeft | ShiftRight | ShiftRightUnsigned) => 8,
            Self::Arithmetic(Add | Subtract) => 9,
            Self::Arithmetic(Multiply | Divide | Remainder) => 10,
        }
    }
}

impl Tree {
    pub fn add(&mut self, expression: Expression, span: Span) -> ExpressionId {
        self.0.push((expression, span));
        ExpressionId(self.0.len() - 1)
    }

    pub fn span(&self, id: ExpressionId) -> Span {
        self.0[id.0].1
    }

    pub fn without_brackets(&self, mut id: ExpressionId) -> ExpressionId {
        while let Expression::Brackets(inner) = self[id] {
            id = inner;
        }
        id
    }

    /// The operands of a chain of `&&` or `||` from left to right, however it is bracketed.
    pub fn terms(&self, id: ExpressionId, operator: BinaryOperator) -> Vec<ExpressionId> {
        let (mut terms, mut pending) = (Vec::new(), vec![id]);
        while let Some(id) = pending.pop() {
            match self[self.without_brackets(id)] {
                Expression::Binary(it) if it.operator == operator => {
                    pending.extend([it.right, it.left]);
                }
                _ => terms.push(id),
            }
        }
        terms
    }
}

impl Index<ExpressionId> for Tree {
    type Output = Expression;

    fn index(&self, id: ExpressionId) -> &Expression {
        &self.0[id.0].0
    }
}
