//! What an editor needs to complete a name after a dot, in a condition that is not finished.

use rowsplit_javalib::{Class, Type};

use super::cell_uses::RECEIVERS;
use super::checker::Checker;
use super::lexer::{Token, TokenKind as Kind, tokens};
use super::names::Meaning;
use super::{Scope, parser, variables};
use crate::lowering::{Lowering, Operand, Width};
use crate::{Column, Settings, Span};

#[derive(Clone, Debug, PartialEq)]
pub struct Completion {
    pub receiver: Receiver,
    /// The start of a name between the dot and the cursor. It may be empty.
    pub prefix: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Receiver {
    Value(Type),
    /// A class, for its static members. `row` is one.
    Class(Class),
    /// An undeclared column of a text file, which has the methods of all these classes.
    Cell(&'static [Class]),
    /// The names of a struct's allowed children.
    Struct(Vec<String>),
    /// The start of a class's full name, such as `java.util`.
    Package(String),
}

/// What stands before the dot at the byte offset `cursor`, as in `qty > 1 && name.sta`.
pub fn completion_at(
    text: &str,
    cursor: usize,
    columns: &[Column],
    settings: &Settings,
    scope: &dyn Scope,
) -> Option<Completion> {
    let mut before: Vec<_> = tokens(text.get(..cursor)?).collect();
    if before.last()?.kind == Kind::Comment {
        return None;
    }
    before.retain(|it| it.kind != Kind::Comment);
    let is_word = |it: &mut Token| {
        it.span.end == cursor && it.span.text(text).starts_with(char::is_alphabetic)
    };
    let prefix = before.pop_if(is_word).map_or(Span::new(cursor, cursor), |it| it.span);
    let dot = before.pop_if(|it| it.kind == Kind::Dot)?;
    let written = &text[receiver_start(&before)?..dot.span.start];

    let source = variables::expand(written, settings).unwrap_or_else(|_| written.to_owned());
    let (tree, root) = parser::parse(&source, Span::new(0, source.len()), &settings.limits).ok()?;
    let mut lowering = Lowering::new(&source, columns, settings, Width::Wide);
    let receiver = match (Checker { out: &mut lowering, scope, tree: &tree }).meaning(root).ok()? {
        Meaning::Value(Operand::Cell(..)) => Receiver::Cell(&RECEIVERS),
        Meaning::Value(operand) => Receiver::Value(lowering.graph[operand.node()].ty),
        Meaning::Class(class) => Receiver::Class(class),
        Meaning::Package(name) => Receiver::Package(name),
        Meaning::Struct(place) => {
            let allowed = place.children()?.iter().filter(|it| it.allowed);
            Receiver::Struct(allowed.map(|it| it.name.clone()).collect())
        }
    };
    Some(Completion { receiver, prefix })
}

/// Walks back over the names, dots and brackets that the last token ends.
fn receiver_start(tokens: &[Token]) -> Option<usize> {
    let (mut depth, mut first) = (0, None::<Token>);
    for &token in tokens.iter().rev() {
        let next = first.map(|it| it.kind);
        let follows_value = matches!(next, None | Some(Kind::Dot | Kind::Open(_)));
        match token.kind {
            Kind::Close(_) if depth > 0 || follows_value => depth += 1,
            Kind::Open(_) if depth > 0 => depth -= 1,
            _ if depth > 0 => {}
            Kind::Identifier | Kind::Primitive(_) | Kind::Literal(_) | Kind::Variable
                if follows_value => {}
            Kind::Dot => {}
            // In `new java.util.`, the name of the class is what is being typed.
            Kind::New if tokens.last().is_some_and(|it| matches!(it.kind, Kind::Close(_))) => {}
            _ => break,
        }
        first = Some(token);
    }
    first.map(|it| it.span.start)
}
