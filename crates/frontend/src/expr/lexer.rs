//! The tokens of `expr`. Any text has some, so an editor can highlight what is unfinished.
//!
//! Values need no quotes, so what a word is depends on its place, and on what follows it.

use super::operators::{OPERATORS, Operator, OperatorKind, TextOperator};
use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub kind: TokenKind,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Open,
    Close,
    Not,
    And,
    Or,
    /// A field's name: bare before an operator, or in square brackets on either side.
    Field,
    Operator(&'static Operator),
    /// A value without quotes.
    Value,
    Quoted,
    /// Between the values of a list.
    Comma,
    /// `FROM_ARGUMENT(x)` or `FROM_CONFIG(x)` in the place of a condition.
    ConditionReference,
    /// The same in the place of a value.
    ValueReference,
    UnclosedQuote,
    /// `==`, `&&` and their like, with what to write instead.
    Foreign(&'static str),
    Unknown,
}

/// `FROM_ARGUMENT(name)` or `FROM_CONFIG(name)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reference<'a> {
    pub origin: Origin,
    pub name: &'a str,
    pub length: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Argument,
    Config,
}

/// Bounds each look ahead, so that lexing takes linear time.
const NAME_BYTES: usize = 1024;
const NAME_WORDS: usize = 6;
const QUOTES: [(char, char); 4] = [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’')];

/// The tokens of `source`. Only white space lies between them.
pub fn tokens(source: &str) -> Vec<Token> {
    let mut lexer = Lexer { source, at: 0, tokens: Vec::new() };
    while !lexer.rest().is_empty() {
        lexer.condition();
        lexer.connective();
    }
    lexer.tokens
}

struct Lexer<'a> {
    source: &'a str,
    at: usize,
    tokens: Vec<Token>,
}

impl<'a> Lexer<'a> {
    /// The text from the next token on.
    fn rest(&mut self) -> &'a str {
        let rest = self.source[self.at..].trim_start_matches(is_blank);
        self.at = self.source.len() - rest.len();
        rest
    }

    fn push(&mut self, kind: TokenKind, length: usize) {
        self.tokens.push(Token { kind, span: Span::new(self.at, self.at + length) });
        self.at += length;
    }

    fn condition(&mut self) {
        while let Some((kind, length)) = prefix(self.rest()) {
            self.push(kind, length);
        }
        let rest = self.rest();
        if let Some(reference) = reference(rest) {
            return self.push(TokenKind::ConditionReference, reference.length);
        }
        let name = name_before_operator(rest).map(|(length, _)| length);
        match name.or_else(|| bracketed(rest)).unwrap_or_else(|| word(rest).len()) {
            0 => return,
            length => self.push(TokenKind::Field, length),
        }
        let Some((kind, length)) = operator(self.rest()) else { return };
        self.push(kind, length);
        match kind {
            TokenKind::Operator(operator) if !operator.takes_value() => {}
            TokenKind::Operator(operator) => self.values(operator.kind),
            _ => self.values(OperatorKind::InList),
        }
    }

    /// Closing brackets, up to and including the next connective.
    fn connective(&mut self) {
        while let Some(first) = self.rest().chars().next() {
            let rest = self.rest();
            match connective(rest) {
                Some((kind, length)) => return self.push(kind, length),
                None if first == ')' => self.push(TokenKind::Close, 1),
                None => self.push(TokenKind::Unknown, word(rest).len().max(first.len_utf8())),
            }
        }
    }

    fn values(&mut self, operator: OperatorKind) {
        let mut open_brackets = 0;
        loop {
            let rest = self.rest();
            let ends_at = |length: &usize| ends_value(&rest[*length..], operator);
            if let Some(quoted) = quoted(rest) {
                let kind =
                    if quoted.is_some() { TokenKind::Quoted } else { TokenKind::UnclosedQuote };
                self.push(kind, quoted.unwrap_or(rest.len()));
            } else if let Some(length) = bracketed(rest).filter(ends_at) {
                self.push(TokenKind::Field, length);
            } else if let Some(length) = reference(rest).map(|it| it.length).filter(ends_at) {
                self.push(TokenKind::ValueReference, length);
            } else if let length @ 1.. = bare_value(rest, operator, &mut open_brackets) {
                self.push(TokenKind::Value, length);
            }
            if operator != OperatorKind::InList || !self.rest().starts_with(',') {
                return;
            }
            self.push(TokenKind::Comma, 1);
        }
    }
}

pub(super) fn reference(text: &str) -> Option<Reference<'_>> {
    let (origin, after) = [(Origin::Argument, "FROM_ARGUMENT"), (Origin::Config, "FROM_CONFIG")]
        .into_iter()
        .find_map(|(origin, name)| Some((origin, after_word(text, name)?)))?;
    let inside = after.trim_start_matches(is_blank).strip_prefix('(')?;
    let end = inside.find(['(', ')']).filter(|&end| inside[end..].starts_with(')'))?;
    let name = inside[..end].trim_matches(is_blank).trim_matches(['"', '\'']);
    Some(Reference { origin, name, length: text.len() - inside.len() + end + 1 })
}

/// What a quoted value or a name in square brackets stands for. Its closing mark is doubled inside.
pub(super) fn unwrapped(token: &str) -> String {
    let mut inside = token.chars();
    inside.next();
    let close = inside.next_back().map(String::from).unwrap_or_default();
    inside.as_str().replace(&close.repeat(2), &close)
}

/// A field's name as a condition must write it.
pub fn written_name(name: &str) -> String {
    let is_keyword = ["NOT", "AND", "OR"].iter().any(|it| it.eq_ignore_ascii_case(name));
    match !name.is_empty() && word(name) == name && !is_keyword {
        true => name.to_owned(),
        false => format!("[{}]", name.replace(']', "]]")),
    }
}

/// The run of characters that a bare name may have.
pub(super) fn word(text: &str) -> &str {
    let is_end = |it: char| is_blank(it) || "=<>!()[],\"&|≠≤≥".contains(it);
    &text[..text.find(is_end).unwrap_or(text.len())]
}

pub(super) fn is_blank(character: char) -> bool {
    character.is_whitespace() || character == '\u{FEFF}'
}

pub(super) fn connective(text: &str) -> Option<(TokenKind, usize)> {
    [("AND", TokenKind::And), ("OR", TokenKind::Or)]
        .into_iter()
        .find(|(name, _)| after_word(text, name).is_some())
        .or([("&&", "AND"), ("||", "OR")]
            .into_iter()
            .find(|(symbol, _)| text.starts_with(symbol))
            .map(|(symbol, meant)| (symbol, TokenKind::Foreign(meant))))
        .map(|(written, kind)| (kind, written.len()))
}

/// What follows `name`, if the text starts with that whole word in any letter case.
fn after_word<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(name.len())?;
    let next = &rest[..rest.ceil_char_boundary(1)];
    (start.eq_ignore_ascii_case(name) && (word(next).is_empty() || next == "'")).then_some(rest)
}

/// `(` or `NOT`.
fn prefix(text: &str) -> Option<(TokenKind, usize)> {
    if text.starts_with('(') {
        return Some((TokenKind::Open, 1));
    }
    let rest = after_word(text, "NOT")?.trim_start_matches(is_blank);
    symbol(rest).is_none().then_some((TokenKind::Not, 3))
}

fn operator(text: &str) -> Option<(TokenKind, usize)> {
    symbol(text).or_else(|| {
        let words = |spelling: &str| {
            let rest = (spelling.split(' '))
                .try_fold(text, |rest, word| after_word(rest.trim_start_matches(is_blank), word))?;
            Some(text.len() - rest.len())
        };
        OPERATORS.iter().find_map(|operator| {
            Some((
                TokenKind::Operator(operator),
                operator.spellings.iter().copied().find_map(words)?,
            ))
        })
    })
}

fn symbol(text: &str) -> Option<(TokenKind, usize)> {
    const FOREIGN: [(&str, &str); 7] = [
        ("===", "="),
        ("==", "="),
        ("!==", "!="),
        ("<>", "!="),
        ("≠", "!="),
        ("≤", "<="),
        ("≥", ">="),
    ];
    // `tag=<none>` compares with `<none>`.
    let is_swapped = |symbol: &str| {
        let starts_operand = |it: char| it.is_ascii_digit() || is_blank(it) || it == '[';
        text.strip_prefix(symbol).is_some_and(|rest| rest.starts_with(starts_operand))
    };
    let foreign =
        (FOREIGN.iter().find(|(it, _)| text.starts_with(it)))
            .or([("=<", "<="), ("=>", ">=")].iter().find(|(it, _)| is_swapped(it)));
    if let Some((written, meant)) = foreign {
        return Some((TokenKind::Foreign(meant), written.len()));
    }
    let symbols = OPERATORS.iter().filter(|it| matches!(it.kind, OperatorKind::Compare(_)));
    let longest =
        symbols.filter(|it| text.starts_with(it.name())).max_by_key(|it| it.name().len())?;
    Some((TokenKind::Operator(longest), longest.name().len()))
}

/// The length of a name that an operator follows, and that operator. A name of several words is
/// found too, so that it gets an error and does not pass for part of a value.
fn name_before_operator(text: &str) -> Option<(usize, TokenKind)> {
    let mut end = bracketed(text).unwrap_or_else(|| word(text).len());
    for _ in 0..NAME_WORDS * usize::from(end > 0) {
        let rest = text[end..].trim_start_matches(is_blank);
        if let Some((kind, _)) = operator(rest) {
            return Some((end, kind));
        }
        if text.starts_with('[') || word(rest).is_empty() || connective(rest).is_some() {
            break;
        }
        end = text.len() - rest.len() + word(rest).len();
    }
    None
}

fn starts_with_connective_and_condition(text: &str) -> bool {
    let Some((_, length)) = connective(text) else { return false };
    let mut rest = text[length..].trim_start_matches(is_blank);
    while let Some((_, length)) = prefix(rest) {
        rest = rest[length..].trim_start_matches(is_blank);
    }
    let is_condition = |(length, operator)| match operator {
        // In `state=OR OR state=WA`, the first `OR` is a value.
        _ if length > word(rest).len() && connective(rest).is_some() => false,
        // Too common a word to end a name of several.
        TokenKind::Operator(it) if it.kind == OperatorKind::Text(TextOperator::Like) => {
            rest.starts_with('[') || length == word(rest).len()
        }
        _ => true,
    };
    reference(rest).is_some() || name_before_operator(rest).is_some_and(is_condition)
}

/// Whether a value that `text` follows is over.
fn ends_value(text: &str, operator: OperatorKind) -> bool {
    let rest = text.trim_start_matches(is_blank);
    rest.is_empty()
        || rest.starts_with(')')
        || (operator == OperatorKind::InList && rest.starts_with(','))
        || starts_with_connective_and_condition(rest)
}

fn bare_value(text: &str, operator: OperatorKind, open_brackets: &mut usize) -> usize {
    let is_regex = operator == OperatorKind::Text(TextOperator::MatchesPattern);
    let (mut end, mut is_escaped, mut is_in_class) = (0, false, false);
    for (at, character) in text.char_indices() {
        let may_be_connective = at == 0 || at > end || matches!(character, '&' | '|');
        if may_be_connective && starts_with_connective_and_condition(&text[at..]) {
            break;
        }
        match character {
            _ if is_escaped => {}
            '[' | ']' if is_regex => is_in_class = character == '[',
            '(' if !is_in_class => *open_brackets += 1,
            ')' if !is_in_class && *open_brackets == 0 => break,
            ')' if !is_in_class => *open_brackets -= 1,
            ',' if operator == OperatorKind::InList => break,
            _ => {}
        }
        is_escaped = is_regex && !is_escaped && character == '\\';
        if !is_blank(character) {
            end = at + character.len_utf8();
        }
    }
    end
}

/// For text that starts with a quote, its length up to the closing one.
fn quoted(text: &str) -> Option<Option<usize>> {
    let (open, close) = QUOTES.into_iter().find(|(open, _)| text.starts_with(*open))?;
    Some(enclosed(text, open, close))
}

fn bracketed(text: &str) -> Option<usize> {
    enclosed(&text[..text.floor_char_boundary(NAME_BYTES)], '[', ']')
}

fn enclosed(text: &str, open: char, close: char) -> Option<usize> {
    let mut rest = text.strip_prefix(open)?;
    loop {
        rest = rest.split_once(close)?.1;
        match rest.strip_prefix(close) {
            Some(after_double) => rest = after_double,
            None => return Some(text.len() - rest.len()),
        }
    }
}
