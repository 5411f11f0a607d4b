//! Runs a pattern on `fancy_regex`, spelled so that none of that crate's own flags or classes matter.

use std::borrow::Cow;
use std::fmt::Write;

use fancy_regex::{RegexBuilder, RegexInput};

use super::char_set::CharSet;
use super::search::{Groups, Query};
use super::syntax::{Anchor, Lines, Node};
use crate::{Exception, Result, Text, Throw};

/// The engine reads only UTF-8, so half a pair is shown to it as this, which has as many bytes.
const HALF_A_PAIR: char = '\u{FFFF}';

const NOT_INSIDE_CRLF: &str = r"(?!(?<=\r)\n)";
const TERMINATOR: &str = r"[\n\r\x{85}\x{2028}\x{2029}]";
const NOTHING: &str = r"[^\s\S]";

pub(super) struct Backtracker {
    regex: fancy_regex::Regex,
    limit: usize,
}

impl Backtracker {
    pub fn new(node: &Node, group_count: usize, limit: usize) -> Result<Self> {
        let mut pattern = String::new();
        spell(&mut pattern, node, group_count);
        let built = RegexBuilder::new(&pattern)
            .backtrack_limit(limit)
            .delegate_size_limit(usize::MAX)
            .build();
        let unsupported =
            |error| Exception::PatternSyntax.with(format!("unsupported pattern: {error}"));
        Ok(Self { regex: built.map_err(unsupported)?, limit })
    }

    pub fn is_match(&self, text: Text<'_>) -> Result<bool> {
        let text = readable(text);
        self.regex
            .is_match_input(RegexInput::new(&*text).anchored(true))
            .map_err(|_| self.gave_up())
    }

    /// `text` is what [`readable`] gave.
    pub fn search(&self, text: &str, query: Query, groups: &mut Groups) -> Result<bool> {
        let input = RegexInput::new(text).from_pos(query.from).anchored(query.anchored);
        let input = input.continue_from_previous_match_end(query.continues);
        let Some(captures) = self.regex.captures_input(input).map_err(|_| self.gave_up())? else {
            return Ok(false);
        };
        for group in 0..groups.count() {
            groups.set(group, captures.get(group).map(|it| it.range()));
        }
        Ok(true)
    }

    #[cold]
    fn gave_up(&self) -> Throw {
        Exception::Limit
            .with(format!("a pattern backtracked past the limit of {} steps", self.limit))
    }
}

pub(super) fn readable(text: Text<'_>) -> Cow<'_, str> {
    let replaced =
        |_| text.code_points().map(|it| char::from_u32(it).unwrap_or(HALF_A_PAIR)).collect();
    simdutf8::basic::from_utf8(text.as_bytes()).map_or_else(replaced, Cow::Borrowed)
}

fn spell(out: &mut String, node: &Node, group_count: usize) {
    let (opening, separator) = match node {
        Node::Character(it) => return spell_set(out, &CharSet::new([(*it, *it)])),
        Node::Set(set) => return spell_set(out, set),
        Node::Anchor(anchor) => return out.push_str(&spelled_anchor(*anchor)),
        Node::BackReference { group, .. } if *group > group_count => return out.push_str(NOTHING),
        Node::BackReference { group, ignores_case } => {
            return out.push_str(&format!(r"(?{}:\{group})", if *ignores_case { "i" } else { "" }));
        }
        Node::Sequence(nodes) => return nodes.iter().for_each(|it| spell(out, it, group_count)),
        Node::Alternatives(_) => ("(?:", "|"),
        Node::Repeat { .. } => ("(?:", ""),
        Node::Capture(..) => ("(", ""),
        Node::Special(opening, _) => (*opening, ""),
    };
    out.push_str(opening);
    for (index, child) in node.children().iter().enumerate() {
        out.push_str(if index == 0 { "" } else { separator });
        spell(out, child, group_count);
    }
    if let Node::Repeat { node, least, most, lazy } = node {
        // The engine refuses to repeat an empty group or a bare assertion.
        if !matches!(
            **node,
            Node::Character(_) | Node::Set(_) | Node::Capture(..) | Node::Alternatives(_)
        ) {
            out.extend(["|", NOTHING]);
        }
        let most = most.map_or(String::new(), |most| most.to_string());
        return out.push_str(&format!("){{{least},{most}}}{}", if *lazy { "?" } else { "" }));
    }
    out.push(')');
}

fn spell_set(out: &mut String, set: &CharSet) {
    let class = set.to_class();
    let _ = match class.ranges() {
        [] => out.write_str(NOTHING),
        [only] if only.len() == 1 => write!(out, r"\x{{{:X}}}", u32::from(only.start())),
        ranges => {
            let range = |it: &regex_syntax::hir::ClassUnicodeRange| {
                format!(r"\x{{{:X}}}-\x{{{:X}}}", u32::from(it.start()), u32::from(it.end()))
            };
            write!(out, "[{}]", ranges.iter().map(range).collect::<String>())
        }
    };
}

fn spelled_anchor(anchor: Anchor) -> String {
    match anchor {
        Anchor::Start => r"\A".into(),
        Anchor::End => r"\z".into(),
        Anchor::PreviousMatchEnd => r"\G".into(),
        Anchor::LineStart(Lines::Unix) => r"(?<![^\n])(?!\z)".into(),
        Anchor::LineStart(Lines::Any) => {
            format!(r"(?:\A|(?<={TERMINATOR})){NOT_INSIDE_CRLF}(?!\z)")
        }
        Anchor::LineEnd(Lines::Unix) => r"(?=\n|\z)".into(),
        Anchor::LineEnd(Lines::Any) => format!(r"(?={TERMINATOR}|\z){NOT_INSIDE_CRLF}"),
        Anchor::LastLineEnd(Lines::Unix) => r"(?=\n?\z)".into(),
        Anchor::LastLineEnd(Lines::Any) => {
            format!(r"(?=(?:\r\n|{TERMINATOR})?\z){NOT_INSIDE_CRLF}")
        }
        Anchor::WordBoundary { negated, unicode } => {
            let word = if unicode { r"\w" } else { "[0-9A-Za-z_]" };
            let after_word = format!(r"(?:(?<={word})|(?<=[\p{{L}}\p{{Nd}}]\p{{Mn}}+))");
            let before_word =
                format!(r"(?:(?={word})|(?=\p{{Mn}})(?<=[\p{{L}}\p{{Nd}}]\p{{Mn}}*))");
            let boundary = format!("{after_word}(?!{before_word})|(?!{after_word}){before_word}");
            format!("(?{}{boundary})", if negated { '!' } else { '=' })
        }
    }
}
