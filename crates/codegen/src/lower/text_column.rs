//! A text column's lengths and first bytes are lanes: they decide a test for short text, and for
//! long text they leave few rows to look at.

use cranelift_codegen::ir::types::{I32, I64};
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId};
use rowsplit_javalib::text::{ByteClass, BytePattern, Place};

use super::bounds::within;
use super::combine::{all, any, vector};
use crate::needle::{NEEDLE_BYTES, Needle};
use crate::plan::{LaneOp, LaneTest, Lanes, Mask, RowWork, Rows, Term};
use crate::{Logic, Routine, Strings};

/// A text field that is null on no live row.
#[derive(Clone, Copy)]
pub(super) struct TextColumn {
    pub field: FieldId,
    pub strings: Strings,
}

impl TextColumn {
    /// In bytes.
    pub fn length(self) -> Lanes {
        let ty = if self.strings == Strings::Offsets64 { I64 } else { I32 };
        Lanes::leaf(ty, LaneOp::TextLength(self.field))
    }

    pub fn length_within(self, low: usize, high: usize) -> Mask {
        within(self.length(), low as i128, high as i128)
    }

    pub fn has_any(self, patterns: &[BytePattern]) -> Option<Mask> {
        Some(any(patterns.iter().map(|it| self.has(it)).collect::<Option<_>>()?))
    }

    /// `None` for a pattern that is too long.
    pub fn has(self, pattern: &BytePattern) -> Option<Mask> {
        let count = pattern.classes.len();
        if count > NEEDLE_BYTES {
            return None;
        }
        let longest = if pattern.place == Place::Whole { count } else { usize::MAX };
        let fits = self.length_within(count, longest);
        let is_masked = pattern.classes.iter().all(|it| it.is_masked());
        let in_lanes = match (self.strings, pattern.place) {
            _ if pattern.is_impossible() => return Some(Logic::constant(false)),
            _ if count == 0 => return Some(fits),
            (_, Place::Anywhere) => return Some(self.search(pattern.clone())),
            _ if !is_masked => return Some(all(vec![fits, self.search(pattern.clone())])),
            (_, Place::End) => 0,
            (Strings::Views, Place::Whole) if count <= 12 => 12,
            (Strings::Views, _) => 4,
            // The length alone rules out most rows, and saves reading their bytes.
            (_, Place::Whole) if count > 8 => 0,
            _ => 8,
        };
        let mut terms = vec![fits, self.starts_like(pattern, in_lanes)];
        if count > in_lanes {
            let work = RowWork::Pattern(self.field, pattern.clone());
            let (valid, texts, ascii) = (vec![self.field], vec![self.field], Vec::new());
            let rows =
                Rows { work, valid, texts, ascii, may_throw: false, cost: 1, size: count / 4 };
            terms.push(Logic::Leaf(Term::Rows(rows)));
        }
        Some(all(terms))
    }

    pub fn has_byte(self, class: ByteClass) -> Mask {
        match class {
            ByteClass::NONE => Logic::constant(false),
            _ => self.search(BytePattern::anywhere(class)),
        }
    }

    /// Whether the first bytes, up to `limit`, fit the pattern's masks. A text must be as long.
    pub fn starts_like(self, pattern: &BytePattern, limit: usize) -> Mask {
        let word = |start: usize| {
            let (mask, wanted) = pattern.word(start, 4);
            let wanted = (wanted as i32).into();
            (mask != 0).then(|| within(self.word(start / 4, mask as u32), wanted, wanted))
        };
        all((0..limit.min(pattern.classes.len())).step_by(4).filter_map(word).collect())
    }

    /// Whether the first byte of a text that is not empty is from `low` to `high`.
    pub fn first_byte_within(self, low: u8, high: u8) -> Mask {
        within(self.word(0, 0xFF), low.into(), high.into())
    }

    /// False for most rows in which the two columns differ, and for no others.
    pub fn may_equal(self, other: Self) -> Mask {
        let equal = |left, right| vector(LaneTest::Compare(Comparison::Equal, left, right));
        if self.length().ty != other.length().ty {
            return Logic::constant(true);
        }
        let start = |bytes: usize| {
            let mask = u32::MAX >> (32 - 8 * bytes);
            any(vec![
                self.length_within(0, bytes - 1),
                equal(self.word(0, mask), other.word(0, mask)),
            ])
        };
        all(vec![equal(self.length(), other.length()), start(1), start(4)])
    }

    fn word(self, index: usize, mask: u32) -> Lanes {
        let word = Lanes::leaf(I32, LaneOp::TextWord(self.field, index as u8));
        if mask == u32::MAX {
            word
        } else {
            word.with_constant(Arithmetic::And, (mask as i32).into())
        }
    }

    fn search(self, pattern: BytePattern) -> Mask {
        let needle = Box::new(Needle::new(pattern));
        Logic::Leaf(Term::Routine(Routine::Search { field: self.field, needle }))
    }
}
