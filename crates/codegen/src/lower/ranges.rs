//! Comparisons of a column in its own width and unit: numbers, decimals, dates and timestamps.

use cranelift_codegen::ir::types::I64;
use rowsplit_frontend::builtins::{Intrinsic, Varies};
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId, NodeId, Op};
use rowsplit_javalib::{Class, Type};

use super::Lowering;
use super::bounds::within;
use super::combine::{all, any, choice, negate, vector};
use super::lanes::raw;
use crate::monotone::monotone_in;
use crate::plan::{LaneOp, LaneTest, Lanes, Mask};
use crate::threshold::{Monotone, Threshold};
use crate::uniform::Source;
use crate::{Logic, Meaning, Whole};

impl Lowering<'_, '_> {
    /// A comparison of two primitives, or of two objects in their natural order.
    pub(super) fn ordered(&mut self, op: Comparison, left: NodeId, right: NodeId) -> Option<Mask> {
        let graph = self.unit.graph;
        if let (Some(Intrinsic::CompareTo), Some(0)) =
            (graph[left].intrinsic(), graph.as_integer(right))
            && let Some(mask) = self.two_columns(op, &graph[left].operands, Precision::Full)
        {
            return Some(mask);
        }
        if [left, right].iter().all(|&it| graph[it].intrinsic() == Some(Intrinsic::GetTime)) {
            let dates = [left, right].map(|it| graph[it].operands[0]);
            if let Some(mask) = self.two_columns(op, &dates, Precision::Millis) {
                return Some(mask);
            }
        }
        let field = self.monotone_in(&[left, right])?;
        let mut side = |op| self.threshold(field, Monotone::Order(op, left, right), &[left, right]);
        match op {
            Comparison::Equal | Comparison::NotEqual => {
                let equal =
                    all(vec![side(Comparison::GreaterOrEqual)?, side(Comparison::LessOrEqual)?]);
                Some(if op == Comparison::Equal { equal } else { negate(equal) })
            }
            _ => side(op),
        }
    }

    /// `before`, `after`, or `==` on two objects.
    pub(super) fn object_comparison(&mut self, id: NodeId) -> Option<Mask> {
        let graph = self.unit.graph;
        let (Op::Call(builtin), &[left, right]) = (&graph[id].op, &graph[id].operands[..]) else {
            return None;
        };
        let op = match builtin.traits.intrinsic? {
            Intrinsic::Before => Comparison::Less,
            Intrinsic::After => Comparison::Greater,
            _ => return self.same_value(id),
        };
        let is_of_dates = builtin.parameters[1].ty == Type::Object(Class::Date);
        let precision = if is_of_dates { Precision::Millis } else { Precision::Full };
        (self.two_columns(op, &[left, right], precision))
            .or_else(|| {
                self.threshold(
                    self.monotone_in(&[left, right])?,
                    Monotone::Node(id),
                    &[left, right],
                )
            })
            .or_else(|| {
                let [left, right] = [left, right].map(|it| self.millis(self.as_field(it)?));
                is_of_dates.then_some(vector(LaneTest::Compare(op, left?, right?)))
            })
    }

    /// `==` on two objects, or `equals` where that is the same.
    pub(super) fn same_value(&mut self, id: NodeId) -> Option<Mask> {
        let graph = self.unit.graph;
        let &[left, right] = &graph[id].operands[..] else { return None };
        if graph[left].ty != graph[right].ty {
            return None;
        }
        let fields: Vec<FieldId> =
            [left, right].iter().filter_map(|&it| self.as_field(it)).collect();
        let valid: Vec<Mask> = fields.iter().map(|&field| self.valid(field)).collect();
        let equal = self.scoped(|this| {
            this.learn(fields.iter().copied());
            match graph[left].ty {
                ty if ty.unboxed().is_some() => {
                    this.lane_comparison(Comparison::Equal, left, right)
                }
                Type::STRING => this.equal_texts(id, left, right),
                Type::Object(Class::BigDecimal) => {
                    (this.two_columns(Comparison::Equal, &[left, right], Precision::Full))
                        .or_else(|| this.ordered(Comparison::Equal, left, right))
                }
                _ => this.two_columns(Comparison::Equal, &[left, right], Precision::Full),
            }
        })?;
        // A null would hide whether the other side throws.
        if equal.any_leaf(&crate::plan::Term::may_throw) {
            return None;
        }
        let both_null = match valid.len() {
            2 => negate(any(valid.clone())),
            _ => Logic::constant(false),
        };
        Some(any(vec![both_null, all(valid.into_iter().chain([equal]).collect())]))
    }

    /// Two columns of one kind are in the order of their raw integers.
    fn two_columns(&self, op: Comparison, sides: &[NodeId], precision: Precision) -> Option<Mask> {
        let &[left, right] = sides else { return None };
        let (left, right) = (self.as_field(left)?, self.as_field(right)?);
        let whole = self.whole(left).filter(|it| it.is_signed && Some(*it) == self.whole(right))?;
        let zone = &self.unit.environment.zone;
        let keeps_order = match whole.meaning {
            Meaning::Number | Meaning::Decimal { .. } => true,
            Meaning::Date { per_day } => per_day == 1 && !zone.skips_a_day(),
            Meaning::Timestamp { .. } => whole
                .to_millis(zone)
                .is_some_and(|it| precision == Precision::Full || it.divide == 1),
        };
        if !keeps_order {
            return None;
        }
        if let (Some(left), Some(right)) = (raw(left, whole), raw(right, whole)) {
            return Some(vector(LaneTest::Compare(op, left, right)));
        }
        let high = |op| vector(LaneTest::Compare(op, high_half(left), high_half(right)));
        let low = vector(LaneTest::Compare(op, low_half(left), low_half(right)));
        Some(choice(high(Comparison::Equal), low, high(op)))
    }

    fn threshold(&mut self, field: FieldId, test: Monotone, sides: &[NodeId]) -> Option<Mask> {
        let whole = self.whole(field)?;
        let threshold = Threshold { field, whole, test };
        if sides.iter().all(|&it| self.unit.facts[it].calls_vary == Varies::Never) {
            let range = threshold.range(self.unit.graph, &self.cx);
            self.cx.release();
            return range.map(|range| raw_range(field, whole, *range.start(), *range.end()));
        }
        let is_date = matches!(whole.meaning, Meaning::Date { .. } | Meaning::Timestamp { .. });
        let lanes = raw(field, whole).filter(|_| is_date)?;
        let mut terms = Vec::new();
        let bounds = self.uniform(Source::Threshold(threshold), &mut terms);
        terms.push(vector(LaneTest::WithinUniform(lanes, bounds)));
        Some(all(terms))
    }

    /// The column of integers whose growth can change a comparison of `sides` only once.
    fn monotone_in(&self, sides: &[NodeId]) -> Option<FieldId> {
        let field = monotone_in(self.unit.graph, &self.unit.facts, sides)?;
        self.whole(field)?.never_falls(&self.unit.environment.zone).then_some(field)
    }
}

/// How finely a comparison tells two timestamps apart.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    Millis,
    Full,
}

/// The rows whose raw integer is from `low` to `high`.
pub(super) fn raw_range(field: FieldId, whole: Whole, low: i128, high: i128) -> Mask {
    match raw(field, whole) {
        Some(lanes) if whole.is_signed => within(lanes, low, high),
        Some(lanes) => {
            // Flipping the top bit puts unsigned numbers in signed order.
            let bias = lanes.limits().0;
            within(
                lanes.with_constant(Arithmetic::Xor, bias),
                low + i128::from(bias),
                high + i128::from(bias),
            )
        }
        None => {
            let above =
                high.checked_add(1).map_or(Logic::constant(false), |it| wide_at_least(field, it));
            all(vec![wide_at_least(field, low), negate(above)])
        }
    }
}

fn wide_at_least(field: FieldId, bound: i128) -> Mask {
    let (high, low) = (bound >> 64, i128::from(bound as i64 ^ i64::MIN));
    let at_least = |lanes, bound| within(lanes, bound, i128::MAX);
    any(vec![
        at_least(high_half(field), high + 1),
        all(vec![at_least(high_half(field), high), at_least(low_half(field), low)]),
    ])
}

fn high_half(field: FieldId) -> Lanes {
    Lanes::leaf(I64, LaneOp::Half(field, 1))
}

/// With its top bit flipped, since it counts as unsigned.
fn low_half(field: FieldId) -> Lanes {
    Lanes::leaf(I64, LaneOp::Half(field, 0)).with_constant(Arithmetic::Xor, i64::MIN)
}
