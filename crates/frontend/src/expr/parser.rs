//! From tokens to a list of steps, each after its operands.

use super::lexer::{self, Token, TokenKind as Kind};
use super::operators::{OPERATORS, Operator, OperatorKind};
use crate::lowering::Checked;
use crate::suggest::{listed, nearest};
use crate::{Diagnostic, SourceLimits, Span, recurse};

pub enum Step {
    Test(Test),
    /// Of the last result.
    Not,
    /// Of this many results.
    All(usize),
    Any(usize),
}

/// `field operator values`.
pub struct Test {
    pub field: Span,
    pub operator: &'static Operator,
    pub values: Vec<Token>,
}

pub fn parse(source: &str, tokens: &[Token], limits: &SourceLimits) -> Checked<Vec<(Step, Span)>> {
    let mut parser = Parser { source, tokens, at: 0, steps: Vec::new(), nesting: limits.nesting };
    parser.any(0)?;
    match parser.peek() {
        Some(_) => Err(parser.expected("`AND` or `OR`")),
        None => Ok(parser.steps),
    }
}

struct Parser<'a> {
    source: &'a str,
    tokens: &'a [Token],
    at: usize,
    steps: Vec<(Step, Span)>,
    nesting: usize,
}

impl Parser<'_> {
    fn any(&mut self, depth: usize) -> Checked<Span> {
        self.chain(Kind::Or, Step::Any, |this| {
            this.chain(Kind::And, Step::All, |this| this.term(depth))
        })
    }

    fn chain(
        &mut self,
        connective: Kind,
        step: fn(usize) -> Step,
        term: impl Fn(&mut Self) -> Checked<Span>,
    ) -> Checked<Span> {
        let (mut span, mut count) = (term(self)?, 1);
        while self.take(connective).is_some() {
            span = span.to(term(self)?);
            count += 1;
        }
        if count > 1 {
            self.steps.push((step(count), span));
        }
        Ok(span)
    }

    fn term(&mut self, depth: usize) -> Checked<Span> {
        let negations: Vec<_> = std::iter::from_fn(|| self.take(Kind::Not)).collect();
        let inner = match self.take(Kind::Open) {
            Some(open) if depth >= self.nesting => {
                let message = format!("brackets nest deeper than the limit of {}", self.nesting);
                return Err(Diagnostic::new(open, message));
            }
            Some(open) => {
                recurse(|| self.any(depth + 1))?;
                open.to(self
                    .take(Kind::Close)
                    .ok_or_else(|| self.expected("`AND`, `OR` or `)`"))?)
            }
            None => self.test()?,
        };
        let span = negations.first().map_or(inner, |first| first.to(inner));
        if negations.len() % 2 == 1 {
            self.steps.push((Step::Not, span));
        }
        Ok(span)
    }

    fn test(&mut self) -> Checked<Span> {
        let field = self.take(Kind::Field).ok_or_else(|| self.expected("a field"))?;
        let Some(Token { kind: Kind::Operator(operator), span: operator_span }) = self.peek()
        else {
            return Err(self.no_operator());
        };
        self.check_name(field, operator)?;
        self.at += 1;
        let mut values = Vec::new();
        while let Some(token) = self.peek() {
            match token.kind {
                Kind::Value | Kind::Quoted | Kind::Field | Kind::ValueReference => {
                    values.push(token)
                }
                Kind::Comma => {}
                _ => break,
            }
            self.at += 1;
        }
        if operator.takes_value() && values.is_empty() {
            if self.peek().is_some_and(|it| it.kind == Kind::UnclosedQuote) {
                return Err(self.expected("a value"));
            }
            let message = format!("`{}` needs a value", operator.name());
            return Err(Diagnostic::new(operator_span, message)
                .with_help(format!("for example: {}", operator.example)));
        }
        if let (OperatorKind::InList, [first, .., last]) = (operator.kind, &values[..]) {
            let written = first.span.text(self.source);
            if written.starts_with('(') && !written.contains(')') {
                return Err(Diagnostic::new(first.span.to(last.span), "a list has no brackets")
                    .with_help(format!("for example: {}", operator.example)));
            }
        }
        let span = field.to(self.tokens[self.at - 1].span);
        self.steps.push((Step::Test(Test { field, operator, values }), span));
        Ok(span)
    }

    fn check_name(&self, field: Span, operator: &Operator) -> Checked<()> {
        let name = field.text(self.source);
        let first = lexer::word(name);
        if name.starts_with('[') || first == name {
            return Ok(());
        }
        let rest = name[first.len()..].trim_start_matches(lexer::is_blank).to_lowercase();
        let (message, help) = match &*rest {
            "not" | "is not" => {
                ("`NOT` goes before the field", format!("write NOT {first} {} ..", operator.name()))
            }
            _ => (
                "a name with spaces needs square brackets",
                format!("write [{name}]; if this is part of a value, put that in quotes"),
            ),
        };
        Err(Diagnostic::new(field, message).with_help(help))
    }

    fn no_operator(&self) -> Diagnostic {
        let diagnostic = self.expected("an operator");
        let words = self.tokens[self.at..].iter().take_while(|it| it.kind == Kind::Unknown);
        let words: Vec<_> = words.take(2).map(|it| it.span.text(self.source)).collect();
        let names = || OPERATORS.iter().map(Operator::name);
        let help = match &nearest(&words.join(" "), names(), 0.8)[..] {
            [] => format!("the operators are {}", listed(&names().collect::<Vec<_>>(), "and")),
            near => format!("did you mean {}?", listed(near, "or")),
        };
        Diagnostic { help: diagnostic.help.clone().or(Some(help)), ..diagnostic }
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let text = |token: Token| token.span.text(self.source);
        match (self.peek(), self.tokens.last()) {
            (Some(token @ Token { kind: Kind::Foreign(meant), span }), _) => {
                Diagnostic::new(span, format!("`{}` is not an operator here", text(token)))
                    .with_help(format!("write `{meant}`"))
            }
            (Some(Token { kind: Kind::UnclosedQuote, span }), _) => {
                Diagnostic::new(span, "the closing quote is missing")
            }
            (Some(token), _) => {
                Diagnostic::new(token.span, format!("expected {what}, found `{}`", text(token)))
            }
            (None, Some(&last)) => {
                Diagnostic::new(last.span, format!("expected {what} after `{}`", text(last)))
            }
            (None, None) => Diagnostic::new(Span::default(), "the condition is empty"),
        }
    }

    fn peek(&self) -> Option<Token> {
        self.tokens.get(self.at).copied()
    }

    fn take(&mut self, kind: Kind) -> Option<Span> {
        let token = self.peek().filter(|it| it.kind == kind)?;
        self.at += 1;
        Some(token.span)
    }
}
