//! Runs a pattern as finite automata, in time that is linear in the text.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::primitives::StateID;
use regex_automata::util::start;
use regex_automata::{Anchored, Input, MatchKind, meta};
use regex_syntax::hir::{self, Class, ClassBytes, ClassBytesRange, Hir, Look};

use super::char_set::{CharSet, SURROGATES};
use super::syntax::{Anchor, Node};
use crate::character::{Category, category};
use crate::text::encode;
use crate::{Exception, Result, Text};

/// Past these, building the whole DFA ahead would take longer than a small job runs.
const MAX_DFA_WEIGHT: usize = 400;
const MAX_DFA_BYTES: usize = 64 << 10;

/// The texts on which the automata give Java's answer, as a set of conditions that they must meet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Reach(u8);

impl Reach {
    pub const EVERYTHING: Self = Self(0);
    const NOTHING: u8 = 1;
    const NO_FINAL_TERMINATOR: u8 = 2;
    /// Not empty either, since Java's `^` for lines never matches at the end.
    const ONE_LINE: u8 = 4;
    /// Java counts a mark on a letter as part of the word.
    const NO_MARKS: u8 = 8;
    const ASCII: u8 = 16;

    pub fn of(node: &Node) -> Self {
        let own = match node {
            Node::Special(..)
            | Node::BackReference { .. }
            | Node::Anchor(Anchor::PreviousMatchEnd) => Self::NOTHING,
            Node::Anchor(Anchor::LastLineEnd(_)) => Self::NO_FINAL_TERMINATOR,
            Node::Anchor(Anchor::LineStart(_) | Anchor::LineEnd(_)) => Self::ONE_LINE,
            Node::Anchor(Anchor::WordBoundary { negated: false, unicode: false }) => Self::NO_MARKS,
            Node::Anchor(Anchor::WordBoundary { .. }) => Self::ASCII,
            _ => 0,
        };
        Self(node.children().iter().fold(own, |all, child| all | Self::of(child).0))
    }

    #[inline]
    pub fn covers(self, text: Text<'_>) -> bool {
        self == Self::EVERYTHING || self.is_met_by(text)
    }

    fn is_met_by(self, text: Text<'_>) -> bool {
        let needs = |condition| self.0 & condition != 0;
        let has_mark = || text.code_points().any(|it| category(it) == Category::NonspacingMark);
        let fails = needs(Self::NOTHING)
            || (needs(Self::NO_FINAL_TERMINATOR)
                && text.code_points().next_back().is_some_and(ends_line))
            || (needs(Self::ONE_LINE) && (text.is_empty() || text.code_points().any(ends_line)))
            || (needs(Self::NO_MARKS) && !text.is_ascii() && has_mark())
            || (needs(Self::ASCII) && !text.is_ascii());
        !fails
    }
}

fn ends_line(code_point: u32) -> bool {
    matches!(code_point, 0x0A | 0x0D | 0x85 | 0x2028 | 0x2029)
}

/// Decides whether all of a text matches.
pub(super) enum WholeMatcher {
    Forward(Box<Dfa>),
    Backward(Box<Dfa>),
    General(meta::Regex),
}

/// A complete DFA, which needs no state for each thread.
pub(super) struct Dfa {
    table: dense::DFA<Vec<u32>>,
    start: StateID,
}

impl WholeMatcher {
    pub fn new(node: &Node) -> Result<Self> {
        let hir = to_hir(node);
        let config = thompson::Config::new().utf8(false).which_captures(WhichCaptures::None);
        let dfa = |config| (node.weight() <= MAX_DFA_WEIGHT).then(|| Dfa::new(&hir, config))?;
        let backward = fails_sooner_backward(node).then(|| dfa(config.clone().reverse(true)));
        let complete =
            backward.flatten().map(Self::Backward).or_else(|| dfa(config).map(Self::Forward));
        complete.map_or_else(|| general(&hir).map(Self::General), Ok)
    }

    #[inline]
    pub fn matches(&self, text: &[u8]) -> bool {
        match self {
            Self::Forward(dfa) => dfa.accepts(text.iter()),
            Self::Backward(dfa) => dfa.accepts(text.iter().rev()),
            Self::General(regex) => regex.is_match(Input::new(text).anchored(Anchored::Yes)),
        }
    }
}

impl Dfa {
    fn new(hir: &Hir, config: thompson::Config) -> Option<Box<Self>> {
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(hir).ok()?;
        let config = dense::Config::new()
            .start_kind(StartKind::Anchored)
            .match_kind(MatchKind::All)
            .accelerate(false)
            .dfa_size_limit(Some(MAX_DFA_BYTES));
        let table = dense::Builder::new().configure(config).build_from_nfa(&nfa).ok()?;
        let start = table.start_state(&start::Config::new().anchored(Anchored::Yes)).ok()?;
        Some(Box::new(Self { table, start }))
    }

    #[inline]
    fn accepts<'a>(&self, bytes: impl Iterator<Item = &'a u8>) -> bool {
        let mut state = self.start;
        for &byte in bytes {
            state = self.table.next_state(state, byte);
            if self.table.is_dead_state(state) {
                return false;
            }
        }
        self.table.is_match_state(self.table.next_eoi_state(state))
    }
}

/// Whether the pattern opens with a loop that lets more through than whatever it closes with, as
/// `.*\.csv` does. Most texts fail, and the sooner the better.
fn fails_sooner_backward(node: &Node) -> bool {
    let breadth = |node: &Node| match node {
        Node::Repeat { node, most: None, .. } => match &**node {
            Node::Set(set) => set.count(),
            _ => 1,
        },
        _ => 0,
    };
    let mut parts = node.flattened();
    parts.retain(|part| !matches!(part, Node::Anchor(_)));
    matches!(parts[..], [first, .., last] if breadth(first) > breadth(last))
}

pub(super) fn general(hir: &Hir) -> Result<meta::Regex> {
    // The parser has bounded the size.
    let config = meta::Config::new().utf8_empty(false).nfa_size_limit(None).dfa(false);
    let built = meta::Builder::new().configure(config).build_from_hir(hir);
    built.map_err(|error| Exception::Limit.with(format!("a pattern is too large: {error}")))
}

/// For a node and texts within its [`Reach`].
pub(super) fn to_hir(node: &Node) -> Hir {
    match node {
        Node::Character(code_point) => Hir::literal(encode(*code_point, &mut [0; 4]).as_bytes()),
        Node::Set(set) => set_to_hir(set),
        Node::Anchor(anchor) => Hir::look(match anchor {
            Anchor::Start | Anchor::LineStart(_) | Anchor::PreviousMatchEnd => Look::Start,
            Anchor::End | Anchor::LineEnd(_) | Anchor::LastLineEnd(_) => Look::End,
            Anchor::WordBoundary { negated: false, .. } => Look::WordAscii,
            Anchor::WordBoundary { negated: true, .. } => Look::WordAsciiNegate,
        }),
        Node::Sequence(nodes) => Hir::concat(nodes.iter().map(to_hir).collect()),
        Node::Alternatives(nodes) => Hir::alternation(nodes.iter().map(to_hir).collect()),
        &Node::Repeat { ref node, least, most, lazy } => Hir::repetition(hir::Repetition {
            min: least,
            max: most,
            greedy: !lazy,
            sub: Box::new(to_hir(node)),
        }),
        Node::Capture(group, node) => Hir::capture(hir::Capture {
            index: *group as u32,
            name: None,
            sub: Box::new(to_hir(node)),
        }),
        Node::Special(..) | Node::BackReference { .. } => Hir::fail(),
    }
}

/// Halves of pairs are no characters to `regex_syntax`, so they are spelled out as bytes.
fn set_to_hir(set: &CharSet) -> Hir {
    let bytes = |first: u32, last: u32| {
        let range = ClassBytesRange::new(0x80 | (first & 0x3F) as u8, 0x80 | (last & 0x3F) as u8);
        Hir::class(Class::Bytes(ClassBytes::new([range])))
    };
    let mut alternatives = vec![Hir::class(Class::Unicode(set.to_class()))];
    for &(mut first, last) in set.intersection(&CharSet::new([SURROGATES])).ranges() {
        while first <= last {
            let whole_rows = first % 64 == 0 && last - first >= 63;
            let end = if whole_rows { ((last + 1) & !63) - 1 } else { last.min(first | 63) };
            alternatives.push(Hir::concat(vec![
                Hir::literal([0xED]),
                bytes(first >> 6, end >> 6),
                bytes(first, end),
            ]));
            first = end + 1;
        }
    }
    Hir::alternation(alternatives)
}
