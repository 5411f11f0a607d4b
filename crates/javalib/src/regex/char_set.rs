//! Sets of code points. Unlike those of `regex_syntax`, they can hold halves of surrogate pairs.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::syntax::{Flags, Lines};
use crate::character::is_defined;

pub(super) const SURROGATES: (u32, u32) = (0xD800, 0xDFFF);
const LAST: u32 = char::MAX as u32;

/// Inclusive ranges in order, no two of which touch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct CharSet(Vec<(u32, u32)>);

impl CharSet {
    pub fn new(ranges: impl IntoIterator<Item = (u32, u32)>) -> Self {
        let mut ranges = Vec::from_iter(ranges);
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
        Self(ranges)
    }

    /// From the first and last character of each range: `"09af"`.
    pub fn of(bounds: &str) -> Self {
        let mut bounds = bounds.chars().map(u32::from);
        Self::new(std::iter::from_fn(|| bounds.next().zip(bounds.next())))
    }

    pub fn everything() -> Self {
        Self(vec![(0, LAST)])
    }

    pub fn line_terminators(lines: Lines) -> Self {
        Self::of(if lines == Lines::Unix { "\n\n" } else { "\n\n\r\r\u{85}\u{85}\u{2028}\u{2029}" })
    }

    pub fn from_class(class: &ClassUnicode) -> Self {
        let all = Self::new(class.iter().map(|range| (range.start().into(), range.end().into())));
        all.intersection(&Self::new([SURROGATES]).complement())
    }

    /// Without the surrogates.
    pub fn to_class(&self) -> ClassUnicode {
        ClassUnicode::new(self.0.iter().filter_map(|&(first, last)| {
            let first = char::from_u32(first).unwrap_or('\u{E000}');
            let last = char::from_u32(last).unwrap_or('\u{D7FF}');
            (first <= last).then(|| ClassUnicodeRange::new(first, last))
        }))
    }

    pub fn ranges(&self) -> &[(u32, u32)] {
        &self.0
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|(first, last)| last - first + 1).sum()
    }

    pub fn contains(&self, code_point: u32) -> bool {
        let index = self.0.partition_point(|&(_, last)| last < code_point);
        self.0.get(index).is_some_and(|&(first, _)| first <= code_point)
    }

    pub fn complement(&self) -> Self {
        let firsts = [0].into_iter().chain(self.0.iter().map(|&(_, last)| last + 1));
        let ends = self.0.iter().map(|&(first, _)| first).chain([LAST + 1]);
        Self(
            firsts
                .zip(ends)
                .filter(|(first, end)| first < end)
                .map(|(first, end)| (first, end - 1))
                .collect(),
        )
    }

    pub fn union(&self, other: &Self) -> Self {
        Self::new(self.0.iter().chain(&other.0).copied())
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.complement().union(&other.complement()).complement()
    }

    /// With the other cases of its letters, if the flags ignore case. Java looks beyond ASCII only
    /// under `UNICODE_CASE`.
    pub fn in_case(self, flags: Flags) -> Self {
        if !flags.has(Flags::CASE_INSENSITIVE) {
            return self;
        }
        if !flags.has(Flags::UNICODE_CASE) {
            let letters = self.intersection(&Self::of("AZaz"));
            return self
                .union(&Self::new(letters.0.iter().map(|(first, last)| (first ^ 32, last ^ 32))));
        }
        let mut folded = self.to_class();
        folded.case_fold_simple();
        let added = Self::from_class(&folded).intersection(&self.complement());
        let added =
            added.0.iter().flat_map(|&(first, last)| first..=last).filter(|&it| is_defined(it));
        let all = self.union(&Self::new(added.map(|it| (it, it))));
        // Unicode's folding keeps the Turkish letters apart, and Java's does not.
        let letter_i = Self::of("IIiiİı");
        if all.intersection(&letter_i).0.is_empty() { all } else { all.union(&letter_i) }
    }
}
