//! Explains why tokens do not parse, knowing what people bring from SQL and other languages.

use super::lexer::{Bracket, Literal, Token, TokenKind as Kind, is_identifier};
use super::literal::quoted;
use crate::lowering::hop_type;
use crate::{Column, Content, Diagnostic, Span};
use rowsplit_javalib::{Class, Type};

/// `position` is the index of the first token that no rule could take.
pub fn explain(source: &str, whole: Span, tokens: &[Token], position: usize) -> Diagnostic {
    let Some(last) = tokens.last() else {
        return Diagnostic::new(whole, "the condition is empty");
    };
    let position = position.min(tokens.len());
    // The parser may stop one token past the culprit, where it looked ahead.
    let near = position.saturating_sub(1)..(position + 1).min(tokens.len());
    let slip = (near.into_iter()).find_map(|index| slip(source, tokens, index, position));
    if let Some(diagnostic) = slip.or_else(|| unbalanced(source, tokens, position)) {
        return diagnostic;
    }
    let Some(found) = tokens.get(position) else {
        let last_text = last.span.text(source);
        return Diagnostic::new(
            last.span,
            match last.kind {
                Kind::Dot => "expected a name after `.`".to_owned(),
                _ if ends_value(*last) => {
                    format!("the condition is unfinished after `{last_text}`")
                }
                _ => format!("expected a value after `{last_text}`"),
            },
        );
    };
    let text = found.span.text(source);
    let previous = position.checked_sub(1).map(|index| tokens[index]);
    Diagnostic::new(
        found.span,
        match previous {
            Some(Token { kind: Kind::Dot, .. }) => format!("expected a name, found `{text}`"),
            Some(Token { kind: Kind::New | Kind::InstanceOf, .. }) => {
                format!("expected a class, found `{text}`")
            }
            Some(it) if ends_value(it) && matches!(found.kind, Kind::Close(_) | Kind::Comma) => {
                format!("unexpected `{text}`")
            }
            Some(it) if ends_value(it) => format!("expected an operator, found `{text}`"),
            _ => format!("expected a value, found `{text}`"),
        },
    )
}

/// What to write in place of an operator of SQL.
pub fn word_operator(word: &str) -> Option<&'static str> {
    const WORDS: &[(&str, &str)] = &[
        ("and", "write `&&`"),
        ("or", "write `||`"),
        ("not", "write `!`, with brackets around a comparison"),
        ("xor", "write `^`"),
        ("is", "write `== null` or `!= null`"),
        ("like", "use `contains`, `startsWith`, `endsWith` or `matches`"),
        ("in", "write `java.util.Arrays.asList(\"A\", \"B\").contains(field)`"),
        ("between", "write two comparisons: `field >= 1 && field <= 5`"),
    ];
    WORDS.iter().find(|(it, _)| it.eq_ignore_ascii_case(word)).map(|(_, help)| *help)
}

/// Java's or Hop's name for a method that is called otherwise elsewhere.
pub fn synonym(method: &str) -> Option<&'static str> {
    Some(match method {
        "size" | "len" => "length",
        "length" => "size",
        "lower" | "toLower" => "toLowerCase",
        "upper" | "toUpper" => "toUpperCase",
        "includes" => "contains",
        "getInt" | "getLong" => "getInteger",
        "getDouble" => "getNumber",
        "getBigDecimal" | "getDecimal" => "getBigNumber",
        "getTimestamp" => "getDate",
        _ => return None,
    })
}

pub fn not_an_operator(word: &str, span: Span) -> Option<Diagnostic> {
    let help = word_operator(word)?;
    Some(Diagnostic::new(span, format!("`{word}` is not an operator in Java")).with_help(help))
}

/// Where a refusal lies in the name of a column that is no identifier, says how to read that.
pub fn odd_column(source: &str, at: Span, columns: &[Column]) -> Option<Diagnostic> {
    let odd = |it: &&Column| it.allowed && !it.name.trim().is_empty() && !is_identifier(&it.name);
    let (column, span) = (columns.iter().filter(odd))
        .filter_map(|column| Some((column, occurrence(source, &column.name, at)?)))
        .max_by_key(|(column, _)| column.name.len())?;
    let message = format!("the field `{}` has a name that Java cannot spell", column.name);
    Some(Diagnostic::new(span, message).with_help(format!("write {}", spelling(column))))
}

/// How a condition reads a column.
pub fn spelling(column: &Column) -> String {
    match getter(column) {
        _ if is_identifier(&column.name) => column.name.clone(),
        Some(getter) => format!("row.{getter}({})", quoted(&column.name)),
        None => format!("row.getString({0}) or row.getNumber({0})", quoted(&column.name)),
    }
}

fn slip(source: &str, tokens: &[Token], index: usize, position: usize) -> Option<Diagnostic> {
    let Token { kind, span } = tokens[index];
    let text = span.text(source);
    let before = index.checked_sub(1).map(|index| tokens[index]);
    let joined = before.filter(|it| it.span.end == span.start).map(|it| it.span.to(span));
    let with_next = tokens.get(index + 1).map(|it| span.to(it.span));
    let say = |span, message: &str, help: &str| Diagnostic::new(span, message).with_help(help);
    for pair in joined.into_iter().chain(with_next) {
        let meant = match pair.text(source) {
            "<>" | "!==" => "!=",
            "===" => "==",
            "=>" => ">=",
            "=<" => "<=",
            _ => continue,
        };
        let message = format!("`{}` is not an operator in Java", pair.text(source));
        return Some(say(pair, &message, &format!("write `{meant}`")));
    }
    Some(match (kind, text) {
        (Kind::Identifier, "return") => {
            say(span, "a condition is one expression, without `return`", "remove `return`")
        }
        (Kind::Identifier, _) if index == position || text.eq_ignore_ascii_case("not") => {
            not_an_operator(text, span)?
        }
        (Kind::Assignment, "=") => say(span, "`=` assigns, and a condition cannot", "write `==`"),
        (Kind::Assignment, _) => {
            Diagnostic::new(span, format!("`{text}` assigns, and a condition cannot"))
        }
        (Kind::Lambda, "->") => Diagnostic::new(span, "lambdas are not supported"),
        (Kind::Lambda, _) => Diagnostic::new(span, "method references are not supported"),
        (Kind::UnclosedComment, _) => {
            Diagnostic::new(Span::new(span.start, span.start + 1), "this comment has no `*/`")
        }
        (Kind::UnclosedLiteral(_), _) => Diagnostic::new(span, "the closing quote is missing"),
        (Kind::Unknown, ";") => {
            say(span, "a condition is one expression, without `;`", "remove the `;`")
        }
        (Kind::Unknown, "“" | "”" | "„" | "‘" | "’" | "«" | "»" | "`") => {
            say(span, &format!("{text} is not a quote in Java"), "put text between straight \"")
        }
        (Kind::Unknown, "≠") => say(span, "`≠` is not an operator in Java", "write `!=`"),
        (Kind::Unknown, "≤") => say(span, "`≤` is not an operator in Java", "write `<=`"),
        (Kind::Unknown, "≥") => say(span, "`≥` is not an operator in Java", "write `>=`"),
        (Kind::Unknown, "–" | "—" | "−") => {
            say(span, "this dash is not a minus", "write `-`")
        }
        (Kind::Unknown, _) => {
            Diagnostic::new(span, format!("unexpected character `{}`", text.escape_debug()))
        }
        (Kind::Comma, _)
            if index == position
                && is_number(before)
                && is_number(tokens.get(index + 1).copied()) =>
        {
            say(span, "unexpected `,`", "a number has a point before its fraction, and no commas")
        }
        (Kind::Open(Bracket::Square), _)
            if index == position && !before.is_some_and(ends_value) =>
        {
            say(
                span,
                "expected a value, found `[`",
                "a field has no brackets, and a list is `java.util.List.of(..)`",
            )
        }
        (Kind::Open(Bracket::Square), _) if index < position && follows_new(tokens, index) => {
            say(span, "an array is made from its members", "write `new String[] {\"A\", \"B\"}`")
        }
        _ => return None,
    })
}

fn is_number(token: Option<Token>) -> bool {
    token.is_some_and(|it| it.kind == Kind::Literal(Literal::Number))
}

fn follows_new(tokens: &[Token], index: usize) -> bool {
    let in_name = |it: &Kind| matches!(it, Kind::Identifier | Kind::Dot | Kind::Primitive(_));
    tokens[..index].iter().rev().map(|it| it.kind).find(|it| !in_name(it)) == Some(Kind::New)
}

/// A bracket at `position` that closes nothing, or one that is still open at the end.
fn unbalanced(source: &str, tokens: &[Token], position: usize) -> Option<Diagnostic> {
    let mut open = Vec::new();
    for token in &tokens[..position] {
        match token.kind {
            Kind::Open(bracket) => open.push((bracket, token.span)),
            Kind::Close(_) => drop(open.pop()),
            _ => {}
        }
    }
    let (span, problem) = match (tokens.get(position), open.last()) {
        (Some(Token { kind: Kind::Close(_), span }), None) => (*span, "closes nothing"),
        (Some(Token { kind: Kind::Close(found), .. }), Some((it, span))) if found != it => {
            (*span, "is not closed")
        }
        (None, Some((_, span))) if tokens.last().is_some_and(|it| ends_value(*it)) => {
            (*span, "is not closed")
        }
        _ => return None,
    };
    Some(Diagnostic::new(span, format!("this `{}` {problem}", span.text(source))))
}

fn ends_value(token: Token) -> bool {
    matches!(token.kind, Kind::Identifier | Kind::Literal(_) | Kind::Close(_))
}

/// Where `name` stands as whole tokens that overlap `at`, or are a space or a quote away from it.
fn occurrence(source: &str, name: &str, at: Span) -> Option<Span> {
    let from = source.floor_char_boundary(at.start.saturating_sub(name.len() + 1));
    let to = source.ceil_char_boundary(at.start + name.len() + 1);
    let is_part = |it: char| it.is_alphanumeric() || matches!(it, '_' | '"' | '.');
    let starts = source[from..to].match_indices(name).map(|(offset, _)| from + offset);
    starts.map(|start| Span::new(start, start + name.len())).find(|span| {
        let is_number = name.parse::<f64>().is_ok();
        let is_whole = !source[..span.start].ends_with(is_part)
            && !source[span.end..].starts_with(|it| is_part(it) && it != '.');
        is_whole && !is_number && span.start <= at.start + 1 && at.start <= span.end + 1
    })
}

fn getter(column: &Column) -> Option<&'static str> {
    if column.declared.is_none() && matches!(column.content, Content::Cells(_)) {
        return None;
    }
    Some(match hop_type(column) {
        Type::Object(Class::Long | Class::Integer | Class::Short | Class::Byte) => "getInteger",
        Type::Object(Class::Double | Class::Float) => "getNumber",
        Type::Object(Class::BigDecimal) => "getBigNumber",
        Type::Object(Class::Date | Class::Timestamp) => "getDate",
        Type::Object(Class::Boolean) => "getBoolean",
        _ => "getString",
    })
}
