//! Tests of a text column against constants. Bytes decide for ASCII text, and whatever they leave
//! in doubt goes to Java's own methods.

use rowsplit_frontend::builtins::Intrinsic;
use rowsplit_frontend::ir::{Comparison, FieldId, NodeId};
use rowsplit_javalib::regex::Outline;
use rowsplit_javalib::text::{ByteClass, BytePattern, Case, Place};

use super::Lowering;
use super::bounds::{compare_with, within};
use super::combine::{all, any, choice, negate};
use super::text_column::TextColumn;
use crate::facts::regex_of;
use crate::needle::NEEDLE_BYTES;
use crate::plan::Mask;
use crate::text_test::{TextTest, without_case};
use crate::{Logic, Storage, Strings};

/// The letters that something beyond ASCII becomes in lower case, or equals if case is ignored.
const TWINS: u128 = 1 << b'i' | 1 << b'k' | 1 << b's';

/// One UTF-16 unit takes at most this many bytes.
const UNIT_BYTES: i128 = 3;

impl Lowering<'_, '_> {
    pub(super) fn text_test(&mut self, id: NodeId) -> Option<Mask> {
        let test = TextTest::of(self.unit.graph, id)?;
        match (self.as_field(test.text), test.on_null) {
            (Some(field), Some(on_null)) => {
                self.if_valid(field, Logic::constant(on_null), |this| this.has_patterns(id, &test))
            }
            _ => self.has_patterns(id, &test),
        }
    }

    /// `isBlank()`, which the first byte of most texts decides.
    pub(super) fn is_blank(&mut self, id: NodeId, text: NodeId) -> Option<Mask> {
        let column = self.text_column(text)?;
        let may_be = negate(column.first_byte_within(b'!', b'~'));
        Some(any(vec![column.length_within(0, 0), all(vec![may_be, self.each_row(id)])]))
    }

    pub(super) fn matches(&mut self, id: NodeId) -> Option<Mask> {
        let (text, regex) = regex_of(self.unit.graph, id)?;
        let Outline { bytes, mut patterns, mut foreign, mut doubtful } = regex.outline()?;
        let (text, case) = without_case(self.unit.graph, text);
        let column = self.text_column(text)?;
        if let Some(case) = case {
            patterns = patterns.iter().map(|it| it.before(case)).collect();
            let before = |class| BytePattern::anywhere(class).before(case).classes[0];
            foreign = before(foreign);
            doubtful = if doubtful == ByteClass::ANY { doubtful } else { before(doubtful) };
        }
        let exact = match doubtful {
            ByteClass::ANY => self.each_row(id),
            ByteClass::NONE => Logic::constant(true),
            _ => choice(column.has_byte(doubtful), self.each_row(id), Logic::constant(true)),
        };
        let on_bytes = all(vec![
            column.length_within(*bytes.start(), *bytes.end()),
            column.has_any(&patterns)?,
            negate(column.has_byte(foreign)),
            exact,
        ]);
        Some(match case {
            Some(_) => choice(column.has_byte(ByteClass::NOT_ASCII), self.each_row(id), on_bytes),
            None => on_bytes,
        })
    }

    /// A number that a text gives, against a constant.
    pub(super) fn text_comparison(
        &mut self,
        id: NodeId,
        op: Comparison,
        left: NodeId,
        right: NodeId,
    ) -> Option<Mask> {
        let graph = self.unit.graph;
        let (left, constant) = (self.unwidened(left), graph.as_integer(right)?);
        match (graph[left].intrinsic()?, &graph[left].operands[..]) {
            (Intrinsic::Length, &[text]) => self.length_comparison(id, op, text, constant),
            (Intrinsic::CharAt, &[text, index]) => {
                let passing = (0..128).filter(|&it| op.holds(it, constant));
                let class = ByteClass::new(passing.fold(0, |all, it| all | 1 << it), false);
                let pattern = BytePattern { classes: vec![class], place: Place::Whole };
                let test = TextTest::new(graph, text, vec![pattern], None)?;
                let index = graph.as_integer(index)?;
                self.part_has(id, self.text_column(test.text)?, index, index + 1, &test.patterns)
            }
            (Intrinsic::IndexOf, &[text, needle]) => {
                let needle = self.needle(needle)?;
                let pattern = BytePattern::literal(needle.as_bytes(), Place::Anywhere);
                let test = TextTest::new(graph, text, vec![pattern], None)?;
                let column = self.text_column(test.text)?;
                let mut found = vec![column.has_any(&test.patterns)?];
                found.extend(has_twins(&test).then(|| column.has_byte(ByteClass::NOT_ASCII)));
                let (at_start, if_absent) = (op.holds(0, constant), op.holds(-1, constant));
                let is_enough =
                    constant <= 0 && at_start == op.holds(1, constant) && !has_twins(&test);
                let if_found =
                    if is_enough { Logic::constant(at_start) } else { self.each_row(id) };
                Some(choice(any(found), if_found, Logic::constant(if_absent)))
            }
            (Intrinsic::CompareText, &[text, other]) if constant == 0 => {
                let column = self.text_column(text)?;
                let first = *graph.as_str(other)?.as_bytes().first().filter(|it| it.is_ascii())?;
                let is_above = negate(column.first_byte_within(0, first));
                let [above, below] = [1, -1].map(|it| Logic::constant(op.holds(it, 0)));
                let is_close =
                    any(vec![column.length_within(0, 0), column.first_byte_within(first, first)]);
                Some(choice(is_close, self.each_row(id), choice(is_above, above, below)))
            }
            _ => None,
        }
    }

    /// Whether two columns that are null on no live row are equal, which `id` says exactly.
    pub(super) fn equal_texts(&mut self, id: NodeId, left: NodeId, right: NodeId) -> Option<Mask> {
        let may_equal = self.text_column(left)?.may_equal(self.text_column(right)?);
        Some(all(vec![may_equal, self.each_row(id)]))
    }

    pub(super) fn text_column(&self, id: NodeId) -> Option<TextColumn> {
        self.text_field(self.as_field(id)?)
    }

    pub(super) fn text_field(&self, field: FieldId) -> Option<TextColumn> {
        match self.storage(field) {
            Storage::Text(strings) if self.is_valid[field.index()] => {
                Some(TextColumn { field, strings })
            }
            _ => None,
        }
    }

    fn has_patterns(&mut self, id: NodeId, test: &TextTest) -> Option<Mask> {
        let graph = self.unit.graph;
        match (graph[test.text].intrinsic(), &graph[test.text].operands[..]) {
            (Some(Intrinsic::Trim), &[text]) => self.trimmed_has(id, self.text_column(text)?, test),
            (Some(Intrinsic::Substring), &[text, begin, end]) => {
                let (begin, end) = (graph.as_integer(begin)?, graph.as_integer(end)?);
                self.part_has(id, self.text_column(text)?, begin, end, &test.patterns)
            }
            _ => self.column_has(id, self.text_column(test.text)?, test),
        }
    }

    /// ASCII bytes that fit in one case fit in the other, whatever else the text has.
    fn column_has(&mut self, id: NodeId, column: TextColumn, test: &TextTest) -> Option<Mask> {
        let on_bytes = column.has_any(&test.patterns)?;
        if !has_twins(test) {
            return Some(on_bytes);
        }
        let is_whole = test.is_ascii && test.patterns.iter().all(|it| it.place == Place::Whole);
        let may_have = match column.strings {
            Strings::Views if is_whole => {
                all(vec![may_shrink_to(column, test), may_start_like(column, test)])
            }
            // Reading through the bytes costs less than picking out each text's first ones.
            _ if is_whole => may_shrink_to(column, test),
            _ => may_start_like(column, test),
        };
        let doubt = all(vec![may_have, column.has_byte(ByteClass::NOT_ASCII)]);
        let on_others = choice(doubt, self.each_row(id), Logic::constant(false));
        Some(choice(on_bytes, Logic::constant(true), on_others))
    }

    /// A text that starts with no space starts as its trimmed self does.
    fn trimmed_has(&mut self, id: NodeId, column: TextColumn, test: &TextTest) -> Option<Mask> {
        let is_at_start = |it: &BytePattern| matches!(it.place, Place::Start | Place::Whole);
        let is_empty = |it: &BytePattern| it.classes.is_empty() && it.place == Place::Whole;
        let may_have = match test.is_ascii && test.patterns.iter().all(is_empty) {
            true => column.length_within(0, 0),
            false => test.patterns.iter().all(is_at_start).then(|| may_start_like(column, test))?,
        };
        Some(all(vec![any(vec![column.first_byte_within(0, b' '), may_have]), self.each_row(id)]))
    }

    /// Whether `substring(begin, end)` has one of the patterns.
    fn part_has(
        &mut self,
        id: NodeId,
        column: TextColumn,
        begin: i64,
        end: i64,
        patterns: &[BytePattern],
    ) -> Option<Mask> {
        let end = usize::try_from(end).ok().filter(|it| *it <= NEEDLE_BYTES)?;
        let begin = usize::try_from(begin).ok().filter(|it| *it <= end)?;
        let mut moved = Vec::new();
        for BytePattern { classes, place } in patterns {
            let skipped = match ((end - begin).checked_sub(classes.len()), place) {
                (_, Place::Anywhere) => return None,
                (None, _) | (Some(1..), Place::Whole) => continue,
                (Some(spare), Place::End) => begin + spare,
                (Some(_), _) => begin,
            };
            let classes = [&vec![ByteClass::ANY; skipped][..], classes].concat();
            moved.push(BytePattern { classes, place: Place::Start });
        }
        let is_ascii = BytePattern { classes: vec![ByteClass::ASCII; end], place: Place::Start };
        Some(choice(column.has(&is_ascii)?, column.has_any(&moved)?, self.by_calls(id)))
    }

    /// What `indexOf` is given: a text, or a character.
    fn needle(&self, constant: NodeId) -> Option<String> {
        let graph = self.unit.graph;
        graph.as_str(constant).map(str::to_owned).or_else(|| {
            Some(char::from_u32(graph.as_integer(constant)?.try_into().ok()?)?.to_string())
        })
    }

    /// A text has from a third as many units as bytes to as many, so its bytes decide for most rows.
    fn length_comparison(
        &mut self,
        id: NodeId,
        op: Comparison,
        text: NodeId,
        constant: i64,
    ) -> Option<Mask> {
        let graph = self.unit.graph;
        let is_trimmed = graph[text].intrinsic() == Some(Intrinsic::Trim);
        let column = self.text_column(if is_trimmed { graph[text].operands[0] } else { text })?;
        let [shorter, same, longer] = [-1, 0, 1].map(|it| op.holds(it, 0));
        let first_to_differ = i128::from(constant) + i128::from(same == shorter);
        let last_to_differ = i128::from(constant) - i128::from(same == longer);
        if is_trimmed {
            let may_differ = within(column.length(), first_to_differ, i128::MAX);
            let is_longer = match last_to_differ {
                0 => all(vec![
                    column.length_within(1, usize::MAX),
                    column.first_byte_within(b'!', u8::MAX),
                ]),
                _ => Logic::constant(false),
            };
            let exact = choice(is_longer, Logic::constant(longer), self.each_row(id));
            return Some(choice(may_differ, exact, Logic::constant(shorter)));
        }
        let on_bytes = compare_with(column.length(), op, constant.into());
        let in_doubt = within(column.length(), first_to_differ.max(2), UNIT_BYTES * last_to_differ);
        let in_doubt = all(vec![in_doubt, column.has_byte(ByteClass::NOT_ASCII)]);
        Some(choice(in_doubt, self.by_calls(id), on_bytes))
    }
}

/// Whether a text can pass the test although its bytes do not.
fn has_twins(test: &TextTest) -> bool {
    let mut classes = test.patterns.iter().flat_map(|it| &it.classes);
    match test.case {
        None => false,
        Some(Case::Lower) if test.is_ascii => classes.any(|it| it.ascii() & TWINS != 0),
        Some(_) => true,
    }
}

/// True at least for the texts beyond ASCII that become one of the ASCII patterns in another case.
/// Only `ß` and some ligatures become as many bytes as they had.
fn may_shrink_to(column: TextColumn, test: &TextTest) -> Mask {
    let counts = test.patterns.iter().map(|it| it.classes.len());
    let shortest = counts.clone().min().unwrap_or(0) + usize::from(test.case == Some(Case::Lower));
    column.length_within(shortest, UNIT_BYTES as usize * counts.max().unwrap_or(0))
}

/// True at least for the texts that start with one of the patterns. No change of case makes ASCII
/// of fewer bytes.
fn may_start_like(column: TextColumn, test: &TextTest) -> Mask {
    let may_start = |pattern: &BytePattern| {
        if !matches!(pattern.place, Place::Start | Place::Whole) {
            return Logic::constant(true);
        }
        let count = pattern.classes.len();
        let ascii = BytePattern { classes: vec![ByteClass::ASCII; count.min(4)], ..*pattern };
        let mut starts = vec![column.starts_like(pattern, 4)];
        starts.extend(test.case.map(|_| negate(column.starts_like(&ascii, 4))));
        all(vec![column.length_within(count, usize::MAX), any(starts)])
    };
    match test.case.is_some() && !test.is_ascii {
        true => Logic::constant(true),
        false => any(test.patterns.iter().map(may_start).collect()),
    }
}
