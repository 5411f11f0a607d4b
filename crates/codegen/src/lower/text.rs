//! Tests of a text column. Its lengths and first bytes are lanes: they decide a test for short
//! text, and for long text they leave few rows to look at.

use cranelift_codegen::ir::types::{I32, I64};
use memchr::memmem::Finder;
use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId, NodeId};

use super::Lowering;
use super::combine::{all, any, negate, within};
use super::lanes::compare_with;
use crate::emit::LITERAL_BYTES;
use crate::plan::{Case, LaneOp, Lanes, Literal, Mask, Place, RowWork, Rows, Term};
use crate::{Logic, Output, Routine, Storage, Strings};

/// The most members of a set that are each tested in lanes.
const SET_MEMBERS: usize = 10;

/// A text field that is null on no live row.
#[derive(Clone, Copy)]
struct TextColumn {
    field: FieldId,
    strings: Strings,
}

impl Lowering<'_, '_> {
    pub(super) fn text_membership(
        &mut self,
        subject: NodeId,
        members: &[Box<[u8]>],
    ) -> Option<Mask> {
        let column = self.text_column(subject)?;
        if members.len() > SET_MEMBERS {
            return None;
        }
        let tests = members.iter().map(|it| {
            column.has(Literal { bytes: it.to_vec(), place: Place::Whole, case: Case::Exact })
        });
        Some(any(tests.collect::<Option<_>>()?))
    }

    pub(super) fn text_call(&mut self, id: NodeId) -> Option<Mask> {
        let graph = self.unit.graph;
        let intrinsic = graph[id].intrinsic()?;
        let (text, constant) = match (intrinsic, &graph[id].operands[..]) {
            (Intrinsic::IsEmpty, &[text]) => {
                return Some(self.text_column(text)?.length_within(0, 0));
            }
            (Intrinsic::EqualsIgnoreCase, &[constant, text])
                if graph.as_str(constant).is_some() =>
            {
                (text, constant)
            }
            (_, &[text, constant]) => (text, constant),
            _ => return None,
        };
        let constant = graph.as_str(constant)?;
        let literal = |place| Literal { bytes: constant.into(), place, case: Case::Exact };
        match intrinsic {
            Intrinsic::StartsWith => self.text_column(text)?.has(literal(Place::Start)),
            Intrinsic::EndsWith => self.text_column(text)?.has(literal(Place::End)),
            Intrinsic::Contains => Some(self.text_column(text)?.contains(constant.as_bytes())),
            Intrinsic::EqualsIgnoreCase if constant.is_ascii() => {
                let field = self.as_field(text)?;
                let valid = self.valid(field);
                let equal = self.scoped(|this| {
                    this.learn([field]);
                    this.equals_ignoring_case(id, this.text_column(text)?, constant)
                })?;
                Some(all(vec![valid, equal]))
            }
            _ => None,
        }
    }

    /// `length()` or `indexOf(..)` against a constant.
    pub(super) fn text_comparison(
        &mut self,
        id: NodeId,
        op: Comparison,
        left: NodeId,
        right: NodeId,
    ) -> Option<Mask> {
        let graph = self.unit.graph;
        let constant = graph.as_integer(right)?;
        match (graph[left].intrinsic()?, &graph[left].operands[..]) {
            (Intrinsic::Length, &[text]) => self.length_comparison(id, op, text, constant),
            (Intrinsic::IndexOf, &[text, needle]) => {
                let found = self.text_column(text)?.contains(graph.as_str(needle)?.as_bytes());
                let at_start = op.holds(0, constant);
                let place_counts = constant > 0 || at_start != op.holds(1, constant);
                let if_found = if place_counts {
                    self.rows(Output::Test(id))
                } else {
                    Logic::constant(at_start)
                };
                Some(if op.holds(-1, constant) {
                    any(vec![negate(found), if_found])
                } else {
                    all(vec![found, if_found])
                })
            }
            _ => None,
        }
    }

    /// Text has no more UTF-16 units than bytes, so for short text the bytes decide.
    fn length_comparison(
        &mut self,
        id: NodeId,
        op: Comparison,
        text: NodeId,
        constant: i64,
    ) -> Option<Mask> {
        let graph = self.unit.graph;
        if let Some(column) = self.text_column(text)
            && (constant <= 0
                || constant == 1 && matches!(op, Comparison::Less | Comparison::GreaterOrEqual))
        {
            return Some(compare_with(column.length(), op, constant.into()));
        }
        let is_trimmed = graph[text].intrinsic() == Some(Intrinsic::Trim);
        let column = self.text_column(if is_trimmed { graph[text].operands[0] } else { text })?;
        let when_shorter = op.holds(constant - 1, constant);
        let first_to_differ = constant + i64::from(op.holds(constant, constant) == when_shorter);
        let long_enough = within(column.length(), first_to_differ.into(), i128::MAX);
        let exact = self.rows(Output::Test(id));
        Some(if when_shorter {
            any(vec![negate(long_enough), exact])
        } else {
            all(vec![long_enough, exact])
        })
    }

    fn equals_ignoring_case(&self, id: NodeId, column: TextColumn, ascii: &str) -> Option<Mask> {
        let literal =
            |bytes: &str, place| Literal { bytes: bytes.into(), place, case: Case::IgnoreAscii };
        let same_bytes = column.has(literal(ascii, Place::Whole))?;
        // `İ`, `ı`, `ſ` and the Kelvin sign also equal an ASCII letter, in up to three bytes.
        let has_twin = |letter: char| "iksIKS".contains(letter);
        let Some(first_twin) = ascii.find(has_twin) else { return Some(same_bytes) };
        let longer = column
            .length_within(ascii.len() + 1, ascii.len() + 2 * ascii.matches(has_twin).count());
        let start = column.words(&literal(&ascii[..first_twin], Place::Start), 4);
        Some(any(vec![same_bytes, all(vec![longer, start, self.rows(Output::Test(id))])]))
    }

    fn text_column(&self, id: NodeId) -> Option<TextColumn> {
        let field = self.as_field(id).filter(|field| self.is_valid[field.index()])?;
        match self.storage(field) {
            Storage::Text(strings) => Some(TextColumn { field, strings }),
            _ => None,
        }
    }
}

impl TextColumn {
    fn length(self) -> Lanes {
        Lanes::leaf(
            if self.strings == Strings::Offsets64 { I64 } else { I32 },
            LaneOp::TextLength(self.field),
        )
    }

    fn length_within(self, low: usize, high: usize) -> Mask {
        within(self.length(), low as i128, high as i128)
    }

    fn has(self, literal: Literal) -> Option<Mask> {
        let count = literal.bytes.len();
        if count > LITERAL_BYTES {
            return None;
        }
        let in_lanes = match (self.strings, literal.place) {
            (_, Place::End) => 0,
            (Strings::Views, Place::Whole) if count <= 12 => 12,
            (Strings::Views, _) => 4,
            // The length alone rules out most rows, and saves reading their bytes.
            (_, Place::Whole) if count > 8 => 0,
            _ => 8,
        };
        let longest = if literal.place == Place::Whole { count } else { usize::MAX };
        let mut terms = vec![self.length_within(count, longest), self.words(&literal, in_lanes)];
        if count > in_lanes {
            let work = RowWork::Literal(self.field, literal);
            let rows =
                Rows { work, valid: vec![self.field], may_throw: false, cost: 1, size: count / 4 };
            terms.push(Logic::Leaf(Term::Rows(rows)));
        }
        Some(all(terms))
    }

    /// Whether the first bytes, up to `limit`, are the literal's.
    fn words(self, literal: &Literal, limit: usize) -> Mask {
        let word = |start: usize| {
            let (mask, wanted) = literal.word(start, 4);
            let mut word = Lanes::leaf(I32, LaneOp::TextWord(self.field, (start / 4) as u8));
            if mask as u32 != u32::MAX {
                word = word.with_constant(Arithmetic::And, (mask as i32).into());
            }
            within(word, (wanted as i32).into(), (wanted as i32).into())
        };
        all((0..limit.min(literal.bytes.len())).step_by(4).map(word).collect())
    }

    fn contains(self, needle: &[u8]) -> Mask {
        if needle.is_empty() {
            return Logic::constant(true);
        }
        let needle = Box::new(Finder::new(needle).into_owned());
        Logic::Leaf(Term::Routine(Routine::Search { field: self.field, needle }))
    }
}
