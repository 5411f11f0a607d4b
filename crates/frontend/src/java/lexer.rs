//! Java's tokens. Any text has some, so an editor can highlight what is unfinished.

use std::borrow::Cow;

use rowsplit_javalib::Primitive;

use super::syntax::BinaryOperator;
use super::variables::Reference;
use crate::Span;
use crate::ir::{Arithmetic, Comparison};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Identifier,
    Literal(Literal),
    Primitive(Primitive),
    New,
    InstanceOf,
    Operator(BinaryOperator),
    Not,
    Tilde,
    Question,
    Colon,
    Dot,
    Comma,
    Open(Bracket),
    Close(Bracket),
    Comment,
    /// `${X}` and its like, outside literals and comments.
    Variable,
    /// A string, a character or a text block without its closing quote.
    UnclosedLiteral(Literal),
    UnclosedComment,
    /// `=`, `+=`, `++` and their like.
    Assignment,
    /// `->` or `::`.
    Lambda,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Literal {
    Number,
    String,
    TextBlock,
    Char,
    True,
    False,
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
}

/// The tokens of `source`, comments included. Only white space lies between them.
pub fn tokens(source: &str) -> impl Iterator<Item = Token> {
    tokens_within(source, Span::new(0, source.len()))
}

pub(super) fn tokens_within(source: &str, span: Span) -> impl Iterator<Item = Token> {
    let mut reader = Reader { at: span.start, ..Reader::new(&source[..span.end]) };
    std::iter::from_fn(move || {
        reader.pass_over(is_blank);
        let start = reader.at;
        let kind = reader.token()?;
        Some(Token { kind, span: Span::new(start, reader.at) })
    })
}

pub fn is_identifier(name: &str) -> bool {
    let whole = Token { kind: TokenKind::Identifier, span: Span::new(0, name.len()) };
    !name.contains('\\') && tokens(name).next() == Some(whole)
}

/// A name or a number with its `\u0041` escapes replaced.
pub(super) fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    Reader::new(text).map(as_char).collect()
}

/// Code points, after Java's first step of replacing `\u0041`. One may be half a surrogate pair.
#[derive(Clone)]
pub(super) struct Reader<'a> {
    source: &'a str,
    at: usize,
    /// In `\\u`, the second backslash starts no escape.
    after_backslash: bool,
}

impl Iterator for Reader<'_> {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        let rest = &self.source[self.at..];
        let first = rest.chars().next()?;
        let may_escape = first == '\\' && !self.after_backslash;
        if may_escape && let Some((unit, length)) = unicode_escape(rest) {
            self.at += length;
            return Some(unit);
        }
        self.after_backslash = may_escape;
        self.at += first.len_utf8();
        Some(first.into())
    }
}

impl<'a> Reader<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, at: 0, after_backslash: false }
    }

    fn peek(&self) -> Option<char> {
        self.clone().next().map(as_char)
    }

    fn eat(&mut self, expected: &str) -> bool {
        let mut ahead = self.clone();
        let found = expected.chars().all(|it| ahead.next() == Some(it.into()));
        if found {
            *self = ahead;
        }
        found
    }

    fn pass_over(&mut self, belongs: impl Fn(char) -> bool) {
        while self.peek().is_some_and(&belongs) {
            self.next();
        }
    }

    fn variable_length(&self) -> Option<usize> {
        Reference::starting(&self.source[self.at..]).map(|(_, length)| length)
    }

    fn token(&mut self) -> Option<TokenKind> {
        if let Some(length) = self.variable_length() {
            self.at += length;
            return Some(TokenKind::Variable);
        }
        let start = self.at;
        Some(match as_char(self.next()?) {
            first @ '0'..='9' => self.number(first),
            '.' if self.peek().is_some_and(|it| it.is_ascii_digit()) => self.number('.'),
            '"' if self.eat("\"\"") => self.quoted(Literal::TextBlock, "\"\"\""),
            '"' => self.quoted(Literal::String, "\""),
            '\'' => self.quoted(Literal::Char, "'"),
            '/' if self.eat("/") => {
                self.pass_over(|it| !matches!(it, '\n' | '\r'));
                TokenKind::Comment
            }
            '/' if self.eat("*") => self.block_comment(),
            first if continues_name(first) => self.word(start),
            first => self.punctuation(first),
        })
    }

    /// Takes all that could belong to a number; `literal` decides whether it is one.
    fn number(&mut self, first: char) -> TokenKind {
        let is_hexadecimal = first == '0' && matches!(self.peek(), Some('x' | 'X'));
        let exponent = if is_hexadecimal { 'p' } else { 'e' };
        let (mut previous, mut has_point) = (first, first == '.');
        while let Some(next) = self.peek() {
            match next {
                '.' if !has_point => has_point = true,
                '+' | '-' if previous.eq_ignore_ascii_case(&exponent) => {}
                _ if next.is_ascii_alphanumeric() || next == '_' => {}
                _ => break,
            }
            previous = next;
            self.next();
        }
        TokenKind::Literal(Literal::Number)
    }

    fn quoted(&mut self, literal: Literal, closer: &str) -> TokenKind {
        let ends = |next| literal != Literal::TextBlock && matches!(next, '\n' | '\r');
        while !self.eat(closer) {
            self.eat("\\");
            if self.peek().is_none_or(ends) {
                return TokenKind::UnclosedLiteral(literal);
            }
            self.next();
        }
        TokenKind::Literal(literal)
    }

    fn block_comment(&mut self) -> TokenKind {
        while !self.eat("*/") {
            if self.next().is_none() {
                return TokenKind::UnclosedComment;
            }
        }
        TokenKind::Comment
    }

    fn word(&mut self, start: usize) -> TokenKind {
        while self.peek().is_some_and(continues_name) && self.variable_length().is_none() {
            self.next();
        }
        match &*unescaped(&self.source[start..self.at]) {
            "true" => TokenKind::Literal(Literal::True),
            "false" => TokenKind::Literal(Literal::False),
            "null" => TokenKind::Literal(Literal::Null),
            "new" => TokenKind::New,
            "instanceof" => TokenKind::InstanceOf,
            word => (Primitive::ALL.into_iter().find(|it| it.name() == word))
                .map_or(TokenKind::Identifier, TokenKind::Primitive),
        }
    }

    fn punctuation(&mut self, first: char) -> TokenKind {
        let compare = |it| TokenKind::Operator(BinaryOperator::Compare(it));
        match first {
            '(' => TokenKind::Open(Bracket::Round),
            '[' => TokenKind::Open(Bracket::Square),
            '{' => TokenKind::Open(Bracket::Curly),
            ')' => TokenKind::Close(Bracket::Round),
            ']' => TokenKind::Close(Bracket::Square),
            '}' => TokenKind::Close(Bracket::Curly),
            '.' => TokenKind::Dot,
            ',' => TokenKind::Comma,
            '?' => TokenKind::Question,
            '~' => TokenKind::Tilde,
            ':' if self.eat(":") => TokenKind::Lambda,
            ':' => TokenKind::Colon,
            '=' if self.eat("=") => compare(Comparison::Equal),
            '=' => TokenKind::Assignment,
            '!' if self.eat("=") => compare(Comparison::NotEqual),
            '!' => TokenKind::Not,
            '<' if self.eat("=") => compare(Comparison::LessOrEqual),
            '<' if self.eat("<") => self.arithmetic(Arithmetic::ShiftLeft),
            '<' => compare(Comparison::Less),
            '>' if self.eat("=") => compare(Comparison::GreaterOrEqual),
            '>' if self.eat(">>") => self.arithmetic(Arithmetic::ShiftRightUnsigned),
            '>' if self.eat(">") => self.arithmetic(Arithmetic::ShiftRight),
            '>' => compare(Comparison::Greater),
            '&' if self.eat("&") => TokenKind::Operator(BinaryOperator::All),
            '|' if self.eat("|") => TokenKind::Operator(BinaryOperator::Any),
            '+' if self.eat("+") => TokenKind::Assignment,
            '-' if self.eat("-") => TokenKind::Assignment,
            '-' if self.eat(">") => TokenKind::Lambda,
            '&' => self.arithmetic(Arithmetic::And),
            '|' => self.arithmetic(Arithmetic::Or),
            '^' => self.arithmetic(Arithmetic::Xor),
            '+' => self.arithmetic(Arithmetic::Add),
            '-' => self.arithmetic(Arithmetic::Subtract),
            '*' => self.arithmetic(Arithmetic::Multiply),
            '/' => self.arithmetic(Arithmetic::Divide),
            '%' => self.arithmetic(Arithmetic::Remainder),
            _ => TokenKind::Unknown,
        }
    }

    fn arithmetic(&mut self, operator: Arithmetic) -> TokenKind {
        if self.eat("=") {
            return TokenKind::Assignment;
        }
        TokenKind::Operator(BinaryOperator::Arithmetic(operator))
    }
}

fn unicode_escape(text: &str) -> Option<(u32, usize)> {
    let after = text.strip_prefix("\\u")?.trim_start_matches('u');
    let digits = after.get(..4).filter(|it| it.bytes().all(|it| it.is_ascii_hexdigit()))?;
    Some((u32::from_str_radix(digits, 16).ok()?, text.len() - after.len() + 4))
}

fn as_char(code_point: u32) -> char {
    char::from_u32(code_point).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// Wider than Java's, since pasted text brings no-break spaces and byte order marks.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
}

fn continues_name(character: char) -> bool {
    matches!(character, '$' | '¢'..='¥' | '₠'..='₿') || unicode_ident::is_xid_continue(character)
}
