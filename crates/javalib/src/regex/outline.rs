//! What a pattern implies about a text's bytes, so that a search can stand in for it or go first.

use std::ops::RangeInclusive;

use super::char_set::CharSet;
use super::syntax::{Anchor, Node};
use crate::text::{ByteClass, BytePattern, Place, encode};

/// The most ways to spell one run, and the most bytes in each.
const SPELLINGS: usize = 4;
const RUN_BYTES: usize = 64;

/// From a space to a tilde.
const PRINTABLE: u128 = (u128::MAX >> 1) & !0xFFFF_FFFF;

/// Tests that every text which matches the whole pattern passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub bytes: RangeInclusive<usize>,
    /// It has one of these.
    pub patterns: Vec<BytePattern>,
    /// It has no byte of this class.
    pub foreign: ByteClass,
    /// A text that passes does match, unless it has a byte of this class.
    pub doubtful: ByteClass,
}

/// The ways to spell some neighbouring parts of a pattern.
type Spellings = Vec<Vec<ByteClass>>;

impl Outline {
    /// Of a node that is anchored at both ends, and that finite automata can run.
    pub(super) fn of(whole: &Node) -> Self {
        let mut parts = whole.flattened();
        if let [Node::Anchor(Anchor::Start), .., Node::Anchor(Anchor::End)] = parts[..] {
            parts = parts[1..parts.len() - 1].to_vec();
        }
        let bytes = bytes(whole);
        let (foreign, doubtful) = (ByteClass::NONE, ByteClass::ANY);
        if let Some((patterns, doubtful)) = padded_run(&parts) {
            return Self { bytes, patterns, foreign, doubtful };
        }
        let anything = vec![BytePattern::literal(b"", Place::Start)];
        if let [Node::Repeat { node, least, most, .. }] = parts[..]
            && let Node::Set(set) = &**node
        {
            let (ascii, others) = members(set);
            // Beyond ASCII a count of bytes is no count of characters.
            let (fits, is_counted) = (!others, *least > 1 || most.is_some());
            let doubtful = match (fits, is_counted) {
                (true, _) => ByteClass::NONE,
                (false, false) => ByteClass::NOT_ASCII,
                (false, true) => ByteClass::ANY,
            };
            let foreign = ByteClass::new(!ascii, fits);
            return Self { bytes, patterns: anything, foreign, doubtful };
        }
        let best = runs(&parts).into_iter().max_by_key(|it| worth(it)).filter(|it| worth(it) > 0);
        Self { bytes, patterns: best.unwrap_or(anything), foreign, doubtful }
    }
}

/// A run with `.*` or nothing on either side, and the bytes that `.` may not take.
fn padded_run(mut parts: &[&Node]) -> Option<(Vec<BytePattern>, ByteClass)> {
    let mut padding = None;
    let mut is_padding = |node: &Node| {
        let (Node::Repeat { least: 0, most: None, .. }, [Node::Set(set)]) = (node, node.children())
        else {
            return false;
        };
        let (ascii, _) = members(set);
        let is_wide = ascii & PRINTABLE == PRINTABLE;
        if is_wide {
            padding = Some(padding.unwrap_or(u128::MAX) & ascii);
        }
        is_wide
    };
    let before = parts.first().is_some_and(|it| is_padding(it));
    parts = &parts[usize::from(before)..];
    let after = parts.last().is_some_and(|it| is_padding(it));
    parts = &parts[..parts.len() - usize::from(after)];
    let run = parts.iter().try_fold(vec![vec![]], |run, it| joined(&run, &spellings(it)?))?;
    let doubtful = padding.map_or(ByteClass::NONE, |ascii| ByteClass::new(!ascii, true));
    Some((placed(run, [!before, !after]), doubtful))
}

/// Each stretch of parts whose bytes are known.
fn runs(parts: &[&Node]) -> Vec<Vec<BytePattern>> {
    let (mut runs, mut run) = (Vec::new(), vec![vec![]]);
    for part in parts {
        // A loop starts with its least number of rounds, and ends with them too.
        let (known, goes_on) = match (spellings(part), part) {
            (Some(known), _) => (Some(known), false),
            (None, Node::Repeat { node, least, .. }) => (repeated(node, (*least).min(8)), true),
            (None, _) => (None, true),
        };
        let known = known.unwrap_or_else(|| vec![vec![]]);
        match joined(&run, &known) {
            Some(longer) if !goes_on => run = longer,
            longer => {
                let ended = std::mem::replace(&mut run, known);
                runs.push(placed(longer.unwrap_or(ended), [runs.is_empty(), false]));
            }
        }
    }
    runs.push(placed(run, [false, true]));
    runs
}

/// Roughly how many bits of a text the patterns pin down, less what it costs to look for them.
fn worth(patterns: &[BytePattern]) -> i32 {
    let bits = |class: &ByteClass| 4 - class.count().max(1).ilog2().min(4) as i32;
    let worth = |pattern: &BytePattern| {
        let places = if pattern.place == Place::Anywhere { 5 } else { 0 };
        pattern.classes.iter().map(bits).sum::<i32>().min(32) - places
    };
    patterns.iter().map(worth).min().unwrap_or(0) - 3 * (patterns.len() as i32 - 1)
}

fn placed(run: Spellings, at_ends: [bool; 2]) -> Vec<BytePattern> {
    let place = match at_ends {
        [true, true] => Place::Whole,
        [true, false] => Place::Start,
        [false, true] => Place::End,
        [false, false] => Place::Anywhere,
    };
    run.into_iter().map(|classes| BytePattern { classes, place }).collect()
}

/// Exactly the texts that a node matches, if they are that simple.
fn spellings(node: &Node) -> Option<Spellings> {
    let either = |mut all: Spellings, more: Spellings| {
        all.extend(more);
        (all.len() <= SPELLINGS).then_some(all)
    };
    match node {
        Node::Character(code_point) if char::from_u32(*code_point).is_some() => {
            let mut buffer = [0; 4];
            let bytes = encode(*code_point, &mut buffer).as_bytes();
            Some(vec![bytes.iter().copied().map(ByteClass::only).collect()])
        }
        Node::Set(set) => match members(set) {
            (ascii, false) => Some(vec![vec![ByteClass::new(ascii, false)]]),
            (_, true) => None,
        },
        Node::Sequence(_) | Node::Capture(..) => {
            node.children().iter().try_fold(vec![vec![]], |run, it| joined(&run, &spellings(it)?))
        }
        Node::Alternatives(nodes) => {
            nodes.iter().try_fold(vec![], |all, it| either(all, spellings(it)?))
        }
        &Node::Repeat { ref node, least, most: Some(most), .. } => {
            (least..=most).try_fold(vec![], |all, count| either(all, repeated(node, count)?))
        }
        _ => None,
    }
}

fn repeated(node: &Node, count: u32) -> Option<Spellings> {
    // A size that multiplies with each level of nesting would make this walk slow.
    if count as usize > RUN_BYTES || node.weight() > 4 * RUN_BYTES {
        return None;
    }
    let once = spellings(node)?;
    (0..count).try_fold(vec![vec![]], |run, _| joined(&run, &once))
}

fn joined(left: &Spellings, right: &Spellings) -> Option<Spellings> {
    let pairs = left.iter().flat_map(|left| right.iter().map(move |it| [&left[..], it].concat()));
    let all: Spellings = pairs.collect();
    (all.len() <= SPELLINGS && all.iter().all(|it| it.len() <= RUN_BYTES)).then_some(all)
}

/// The ASCII members, and whether there are others.
fn members(set: &CharSet) -> (u128, bool) {
    let ascii = (0..128).filter(|&it| set.contains(it)).fold(0, |all, it| all | 1 << it);
    (ascii, set.ranges().last().is_some_and(|it| it.1 > 127))
}

/// The fewest and the most bytes that a node takes.
fn bytes(node: &Node) -> RangeInclusive<usize> {
    let width = |code_point: u32| encode(code_point, &mut [0; 4]).as_bytes().len();
    let inner = node.children().iter().map(|it| bytes(it).into_inner());
    let (least, most) = match node {
        Node::Character(code_point) => (width(*code_point), width(*code_point)),
        Node::Set(set) => (1, set.ranges().last().map_or(1, |it| width(it.1))),
        Node::Alternatives(_) => {
            inner.reduce(|all, it| (all.0.min(it.0), all.1.max(it.1))).unwrap_or((0, 0))
        }
        Node::Repeat { least, most, .. } => inner.fold((0, 0), |_, it| {
            let most = most.map_or(usize::MAX, |it| it as usize);
            (it.0.saturating_mul(*least as usize), it.1.saturating_mul(most))
        }),
        _ => inner.fold((0usize, 0usize), |all, it| {
            (all.0.saturating_add(it.0), all.1.saturating_add(it.1))
        }),
    };
    least..=most
}
