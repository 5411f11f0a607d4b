//! Finds the matches of a pattern, one after another, as `Matcher.find` does.

use std::borrow::Cow;
use std::ops::Range;

use regex_automata::util::primitives::NonMaxUsize;
use regex_automata::{Anchored, Input, meta};

use super::backtracking::{Backtracker, readable};
use super::char_set::CharSet;
use super::syntax::Node;
use super::{Regex, automata};
use crate::text::{self, encode, split_surrogates};
use crate::{Context, Result, Text};

/// A literal and a lone class are most of what `split` and `replaceAll` are given.
pub(super) enum Searcher {
    Literal(Vec<u8>),
    Class { set: CharSet, ascii: Box<[bool; 128]>, repeats: bool },
    General(meta::Regex),
}

#[derive(Clone, Copy)]
pub(super) struct Query {
    pub from: usize,
    pub anchored: bool,
    /// Whether the previous match ended at `from`.
    pub continues: bool,
}

/// The offsets at which each group starts and ends. Group 0 is the whole match.
pub(super) struct Groups<'a>(&'a mut [Option<NonMaxUsize>]);

pub(super) struct Matches<'a> {
    regex: &'a Regex,
    text: Text<'a>,
    engine: Engine<'a>,
    next: Query,
    pub groups: Groups<'a>,
}

enum Engine<'a> {
    Fast(&'a Searcher),
    Backtracking(&'a Backtracker, Cow<'a, str>),
}

impl Regex {
    /// Whether some part of the text matches.
    #[inline]
    pub fn is_found_in(&self, cx: &Context, text: Text<'_>) -> Result<bool> {
        let mut matches = Matches::new(cx, self, text, 0)?;
        match matches.engine {
            Engine::Fast(Searcher::General(regex)) => Ok(regex.is_match(text.as_bytes())),
            _ => Ok(matches.advance()?.is_some()),
        }
    }

    /// Whether the start of the text matches.
    pub fn is_looking_at(&self, cx: &Context, text: Text<'_>) -> Result<bool> {
        let mut matches = Matches::new(cx, self, text, 0)?;
        matches.next.anchored = true;
        Ok(matches.advance()?.is_some_and(|found| found.start == 0))
    }
}

impl<'a> Matches<'a> {
    /// Keeps the groups up to `last_group`.
    #[inline]
    pub fn new(
        cx: &'a Context,
        regex: &'a Regex,
        text: Text<'a>,
        last_group: usize,
    ) -> Result<Self> {
        let slots = 2 * (last_group + 1);
        Ok(Self {
            regex,
            text,
            engine: Engine::new(regex, text)?,
            next: Query { from: 0, anchored: false, continues: true },
            groups: Groups(
                cx.scratch(slots * size_of::<usize>()).alloc_slice_fill_copy(slots, None),
            ),
        })
    }

    /// After an empty match Java steps over one UTF-16 unit, which may be into a surrogate pair.
    pub fn advance(&mut self) -> Result<Option<Range<usize>>> {
        let bytes = self.text.as_bytes();
        if self.text.divides_pair(self.next.from) {
            self.next.from += 2;
            if self.find_inside_pair(self.next.from - 4)? {
                return Ok(self.groups.get(0));
            }
        }
        if self.next.from > bytes.len()
            || !self.engine.search(self.text, self.next, &mut self.groups)?
        {
            return Ok(None);
        }
        let found = self.groups.get(0).unwrap_or_default();
        let step = match bytes.get(found.end) {
            _ if !found.is_empty() => 0,
            Some(0xC0..0xE0 | 0xF0..) => 2,
            Some(0xE0..0xF0) => 3,
            _ => 1,
        };
        self.next = Query { from: found.end + step, anchored: false, continues: step == 0 };
        Ok(Some(found))
    }

    /// Tries the pattern between the halves of the pair at `start`, with only those two in sight.
    #[cold]
    fn find_inside_pair(&mut self, start: usize) -> Result<bool> {
        let pair = Text::from_wtf8(self.text.as_bytes().get(start..).unwrap_or_default());
        let (high, low) = split_surrogates(pair.code_points().next().unwrap_or(0));
        let units = [high].into_iter().chain(low);
        let halves: Vec<_> =
            units.flat_map(|it| encode(it.into(), &mut [0; 4]).as_bytes().to_vec()).collect();
        let halves = Text::from_wtf8(&halves);
        let query = Query { from: halves.as_bytes().len() / 2, anchored: true, continues: false };
        let found = low.is_some()
            && Engine::new(self.regex, halves)?.search(halves, query, &mut self.groups)?;
        for slot in self.groups.0.iter_mut() {
            *slot = slot.and_then(|offset| NonMaxUsize::new(start + offset.get() / 3 * 2));
        }
        Ok(found)
    }
}

impl<'a> Engine<'a> {
    #[inline]
    fn new(regex: &'a Regex, text: Text<'a>) -> Result<Self> {
        if regex.search.reach.covers(text) {
            return regex.search.fast(Searcher::new).map(Self::Fast);
        }
        Ok(Self::Backtracking(regex.backtracker(&regex.search)?, readable(text)))
    }

    #[inline]
    fn search(&self, text: Text<'_>, query: Query, groups: &mut Groups) -> Result<bool> {
        match self {
            Self::Fast(searcher) => Ok(searcher.search(text.as_bytes(), query, groups)),
            Self::Backtracking(backtracker, text) => backtracker.search(text, query, groups),
        }
    }
}

impl Searcher {
    fn new(node: &Node) -> Result<Self> {
        let class = |set: &CharSet, repeats| {
            let ascii = Box::new(std::array::from_fn(|byte| set.contains(byte as u32)));
            Ok(Self::Class { set: set.clone(), ascii, repeats })
        };
        match (node, node.children()) {
            (Node::Set(set), _) => class(set, false),
            (Node::Repeat { least: 1, most: None, lazy: false, .. }, [Node::Set(set)]) => {
                class(set, true)
            }
            (Node::Character(_) | Node::Sequence(_), children)
                if children.iter().all(|it| matches!(it, Node::Character(_))) =>
            {
                let mut bytes = Vec::new();
                for part in node.flattened() {
                    if let Node::Character(code_point) = part {
                        bytes.extend(encode(*code_point, &mut [0; 4]).as_bytes());
                    }
                }
                Ok(Self::Literal(bytes))
            }
            _ => automata::general(&automata::to_hir(node)).map(Self::General),
        }
    }

    /// The plain searchers do not heed `query.anchored`.
    #[inline]
    fn search(&self, text: &[u8], query: Query, groups: &mut Groups) -> bool {
        let rest = &text[query.from..];
        let found = match self {
            Self::Literal(literal) => text::find(rest, literal).map(|at| at..at + literal.len()),
            Self::Class { set, ascii, repeats } => {
                let is_member =
                    |it: u32| ascii.get(it as usize).copied().unwrap_or_else(|| set.contains(it));
                find_members(rest, is_member, if *repeats { usize::MAX } else { 1 })
            }
            Self::General(regex) => {
                let anchored = if query.anchored { Anchored::Yes } else { Anchored::No };
                let input = Input::new(text).range(query.from..).anchored(anchored);
                return regex.search_slots(&input, groups.0).is_some();
            }
        };
        groups.set(0, found.as_ref().map(|it| query.from + it.start..query.from + it.end));
        found.is_some()
    }
}

/// The first run of members, of at most `most`.
#[inline]
fn find_members(text: &[u8], is_member: impl Fn(u32) -> bool, most: usize) -> Option<Range<usize>> {
    let mut rest = Text::from_wtf8(text).code_points();
    let offset = |rest: &text::CodePoints| text.len() - rest.as_text().as_bytes().len();
    let mut start = 0;
    while !is_member(rest.next()?) {
        start = offset(&rest);
    }
    let (mut end, mut count) = (offset(&rest), 1);
    while count < most && rest.next().is_some_and(&is_member) {
        (end, count) = (offset(&rest), count + 1);
    }
    Some(start..end)
}

impl Groups<'_> {
    pub fn count(&self) -> usize {
        self.0.len() / 2
    }

    #[inline]
    pub fn get(&self, group: usize) -> Option<Range<usize>> {
        let offset = |slot: usize| Some(self.0.get(slot).copied()??.get());
        Some(offset(2 * group)?..offset(2 * group + 1)?)
    }

    #[inline]
    pub fn set(&mut self, group: usize, offsets: Option<Range<usize>>) {
        self.0[2 * group] = offsets.as_ref().and_then(|it| NonMaxUsize::new(it.start));
        self.0[2 * group + 1] = offsets.and_then(|it| NonMaxUsize::new(it.end));
    }
}
