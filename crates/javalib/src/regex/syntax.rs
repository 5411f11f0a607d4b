//! A pattern as a tree. Flags have been applied, so no node depends on where it stands.

use super::char_set::CharSet;
use crate::{Exception, Result};

/// The flags of `Pattern.compile`, with Java's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Flags(pub(super) i32);

impl Flags {
    pub const UNIX_LINES: Self = Self(1);
    pub const CASE_INSENSITIVE: Self = Self(2);
    pub const COMMENTS: Self = Self(4);
    pub const MULTILINE: Self = Self(8);
    pub const LITERAL: Self = Self(16);
    pub const DOTALL: Self = Self(32);
    pub const UNICODE_CASE: Self = Self(64);
    pub const UNICODE_CHARACTER_CLASS: Self = Self(256);

    pub fn from_bits(bits: i32) -> Result<Self> {
        if bits & !0x17F != 0 {
            return Err(Exception::IllegalArgument.with(format!("unsupported flags {bits:#x}")));
        }
        let implied =
            if Self(bits).has(Self::UNICODE_CHARACTER_CLASS) { Self::UNICODE_CASE.0 } else { 0 };
        Ok(Self(bits | implied))
    }

    pub const fn bits(self) -> i32 {
        self.0
    }

    pub(super) fn has(self, flag: Self) -> bool {
        self.0 & flag.0 != 0
    }

    pub(super) fn lines(self) -> Lines {
        if self.has(Self::UNIX_LINES) { Lines::Unix } else { Lines::Any }
    }
}

/// What a replacement needs to know of a pattern.
#[derive(Default)]
pub(super) struct Syntax {
    pub group_count: usize,
    pub group_names: foldhash::HashMap<String, usize>,
}

#[derive(Clone, Debug)]
pub(super) enum Node {
    Character(u32),
    Set(CharSet),
    Anchor(Anchor),
    Sequence(Vec<Node>),
    Alternatives(Vec<Node>),
    Repeat {
        node: Box<Node>,
        least: u32,
        most: Option<u32>,
        lazy: bool,
    },
    Capture(usize, Box<Node>),
    /// Look-around or an atomic group, by what opens it: `(?=`, say.
    Special(&'static str, Box<Node>),
    BackReference {
        group: usize,
        ignores_case: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Anchor {
    Start,
    End,
    LineStart(Lines),
    LineEnd(Lines),
    /// At the end, or before a line terminator that ends the text.
    LastLineEnd(Lines),
    WordBoundary {
        negated: bool,
        unicode: bool,
    },
    PreviousMatchEnd,
}

/// Which characters end a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    Any,
    Unix,
}

impl Node {
    pub fn children(&self) -> &[Node] {
        match self {
            Node::Sequence(nodes) | Node::Alternatives(nodes) => nodes,
            Node::Repeat { node, .. } | Node::Capture(_, node) | Node::Special(_, node) => {
                std::slice::from_ref(node)
            }
            _ => &[],
        }
    }

    /// Roughly the size of the automaton, in which a counted repeat is written out.
    pub fn weight(&self) -> usize {
        let inner = self.children().iter().map(Node::weight).fold(1, usize::saturating_add);
        match self {
            Node::Set(set) => set.ranges().len().max(1),
            Node::Repeat { least, most, .. } => {
                inner.saturating_mul(most.unwrap_or(*least).max(1) as usize)
            }
            _ => inner,
        }
    }

    /// The nodes that follow one another here, looking through groups.
    pub fn flattened(&self) -> Vec<&Node> {
        match self {
            Node::Sequence(_) | Node::Capture(..) => {
                self.children().iter().flat_map(Node::flattened).collect()
            }
            other => vec![other],
        }
    }

    /// Drops the `^` and `$` that say nothing once all of the text must match.
    pub fn without_outer_anchors(mut self) -> Node {
        self.drop_anchor_at(<[Node]>::first_mut, |anchor| anchor == Anchor::Start);
        self.drop_anchor_at(<[Node]>::last_mut, |anchor| {
            matches!(anchor, Anchor::End | Anchor::LineEnd(_) | Anchor::LastLineEnd(_))
        });
        self
    }

    fn drop_anchor_at(
        &mut self,
        edge: fn(&mut [Node]) -> Option<&mut Node>,
        is_idle: fn(Anchor) -> bool,
    ) {
        let inner = match self {
            Node::Anchor(anchor) if is_idle(*anchor) => return *self = Node::Sequence(Vec::new()),
            Node::Sequence(nodes) => edge(nodes).map_or(&mut [][..], std::slice::from_mut),
            Node::Alternatives(nodes) => nodes,
            Node::Capture(_, node) => std::slice::from_mut(&mut **node),
            _ => return,
        };
        inner.iter_mut().for_each(|node| node.drop_anchor_at(edge, is_idle));
    }
}
