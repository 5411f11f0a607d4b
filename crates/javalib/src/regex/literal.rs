//! What plain text a pattern implies, so that a search for bytes can stand in for it or go first.

use super::automata::ends_line;
use super::char_set::CharSet;
use super::syntax::{Anchor, Lines, Node};
use crate::Text;
use crate::text::encode;

/// A pattern that is one literal, with or without `.*` on either side.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    /// Not empty, and without a line terminator.
    pub literal: String,
    pub place: Place,
    /// Whether a text also must have none of `\n`, `\r`, U+0085, U+2028 and U+2029, at which `.`
    /// stops unless the pattern says `(?s)`.
    pub needs_one_line: bool,
}

/// Where in the text the literal must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Anywhere,
    Start,
    End,
    Whole,
}

pub(super) fn shape(whole: &Node) -> Option<Shape> {
    let [Node::Anchor(Anchor::Start), ref parts @ .., Node::Anchor(Anchor::End)] =
        whole.flattened()[..]
    else {
        return None;
    };
    let (before, after) =
        (parts.first().and_then(|it| starred(it)), parts.last().and_then(|it| starred(it)));
    let middle =
        parts.get(usize::from(before.is_some())..parts.len() - usize::from(after.is_some()))?;
    let literal = String::from_utf8(leading(middle)).ok()?;
    let is_plain = middle.iter().all(|it| matches!(it, Node::Character(_)))
        && !literal.is_empty()
        && !Text::from(literal.as_str()).code_points().any(ends_line);
    let (place, dot) = match (before, after) {
        (Some(before), Some(after)) => (Place::Anywhere, Some(before).filter(|it| *it == after)?),
        (None, Some(after)) => (Place::Start, after),
        (Some(before), None) => (Place::End, before),
        (None, None) => (Place::Whole, &CharSet::everything()),
    };
    let needs_one_line = *dot == CharSet::line_terminators(Lines::Any).complement();
    (is_plain && (needs_one_line || *dot == CharSet::everything())).then_some(Shape {
        literal,
        place,
        needs_one_line,
    })
}

pub(super) fn required(node: &Node) -> Option<Vec<u8>> {
    let parts = node.flattened();
    let runs = parts
        .chunk_by(|left, right| matches!((left, right), (Node::Character(_), Node::Character(_))));
    let literals = runs.filter_map(|run| match run {
        [Node::Character(_), ..] => Some(leading(run)),
        [Node::Repeat { node, least: 1.., .. } | Node::Special("(?>" | "(?=", node)] => {
            required(node)
        }
        _ => None,
    });
    literals.max_by_key(Vec::len)
}

/// The bytes of the characters that these nodes start with.
pub(super) fn leading(nodes: &[&Node]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for node in nodes {
        let Node::Character(code_point) = node else { break };
        bytes.extend(encode(*code_point, &mut [0; 4]).as_bytes());
    }
    bytes
}

/// The class of a `[...]*`.
fn starred(node: &Node) -> Option<&CharSet> {
    match (node, node.children()) {
        (Node::Repeat { least: 0, most: None, .. }, [Node::Set(set)]) => Some(set),
        _ => None,
    }
}
