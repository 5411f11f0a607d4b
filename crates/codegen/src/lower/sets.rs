//! Whether a number or a boolean is in a set of constants.

use cranelift_codegen::ir::types::I32;
use rowsplit_frontend::ir::{Arithmetic, NodeId};
use rowsplit_frontend::{ConstantSet, Members};
use rowsplit_javalib::Primitive;

use super::Lowering;
use super::bounds::within;
use super::combine::{all, any, negate, vector};
use super::lanes::convert;
use super::ranges::raw_range;
use crate::plan::{LaneTest, Lanes, Mask};
use crate::table::{BitTable, HASH_FACTOR};
use crate::{Logic, Meaning};

/// The most ranges that a set of numbers is tested as. Beyond that a table is quicker.
const SET_RANGES: usize = 6;

impl Lowering<'_, '_> {
    pub(super) fn membership(
        &mut self,
        id: NodeId,
        set: &ConstantSet,
        subject: NodeId,
    ) -> Option<Mask> {
        let present = |this: &mut Self| match &set.members {
            Members::Numbers(Primitive::Boolean, keys) => {
                let is_true = this.true_bits(this.as_field(subject)?)?;
                let is = |&key| if key == 0 { negate(is_true.clone()) } else { is_true.clone() };
                Some(any(keys.iter().map(is).collect()))
            }
            Members::Texts(_) | Members::Numbers(Primitive::Double, _) => None,
            Members::Numbers(_, numbers) => this.number_membership(id, subject, numbers),
        };
        let Some(field) = self.as_field(subject) else { return present(self) };
        self.if_valid(field, Logic::constant(set.has_null), |this| {
            Some(present(this).unwrap_or_else(|| this.by_calls(id)))
        })
    }

    fn number_membership(&mut self, id: NodeId, subject: NodeId, sorted: &[i64]) -> Option<Mask> {
        let runs = sorted.chunk_by(|low, high| low + 1 == *high);
        let runs: Vec<(i128, i128)> =
            runs.map(|run| (run[0].into(), run[run.len() - 1].into())).collect();
        if let Some(field) = self.as_field(subject).filter(|_| runs.len() <= SET_RANGES) {
            let whole = self.whole(field).filter(|it| it.meaning == Meaning::Number)?;
            let ranges = runs.iter().map(|&(low, high)| raw_range(field, whole, low, high));
            return Some(any(ranges.collect()));
        }
        let mut terms = Vec::new();
        let lanes = self.lanes(subject, &mut terms).filter(|it| it.ty.is_int())?;
        terms.push(match runs.len() {
            ..=SET_RANGES => any(runs.iter().map(|it| within(lanes.clone(), it.0, it.1)).collect()),
            _ => self.in_table(id, lanes, sorted),
        });
        Some(all(terms))
    }

    /// Members that lie far apart are looked up by their hashes, which leave few rows in doubt.
    fn in_table(&mut self, id: NodeId, lanes: Lanes, sorted: &[i64]) -> Mask {
        let (lowest, highest) = (sorted[0], sorted[sorted.len() - 1]);
        let low_half = convert(lanes.clone(), I32);
        if let Some(table) = BitTable::of_span(sorted) {
            let bit = low_half.with_constant(Arithmetic::Subtract, (lowest as i32).into());
            let bit = bit.with_constant(Arithmetic::And, table.last_bit());
            let is_inside = within(lanes, lowest.into(), highest.into());
            return all(vec![is_inside, vector(LaneTest::InTable(bit, table))]);
        }
        let table = BitTable::of_hashes(sorted);
        let bit = (low_half.with_constant(Arithmetic::Multiply, HASH_FACTOR.cast_signed().into()))
            .with_constant(Arithmetic::ShiftRightUnsigned, table.hash_shift());
        all(vec![vector(LaneTest::InTable(bit, table)), self.by_calls(id)])
    }
}
