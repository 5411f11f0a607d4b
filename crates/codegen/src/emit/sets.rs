//! Whether one value is in a set of constants.

use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use rowsplit_frontend::{ConstantSet, Members};
use rowsplit_javalib::Primitive;

use super::objects::Object;
use super::{Emitter, PLAIN};
use crate::abi;

/// A table may always have this many bits, which fit the first-level cache.
const SMALL_TABLE: u64 = 1 << 18;

/// A larger one has up to this many for each member.
const BITS_A_MEMBER: u64 = 256;

const HASH_FACTOR: i64 = 0x9E37_79B9_7F4A_7C15_u64.cast_signed();

impl Emitter<'_, '_> {
    pub(super) fn is_member(&mut self, set: &ConstantSet, subject: Object) -> Value {
        let done = self.block(&[I8]);
        let has_null = self.int(I8, set.has_null.into());
        self.jump_unless(subject.tag, done, &[has_null]);
        let mut exact = None;
        if let Members::Numbers(primitive, sorted) = &set.members
            && !matches!(primitive, Primitive::Boolean | Primitive::Double)
        {
            let number = self.payload(subject, *primitive);
            let number = self.convert(number, *primitive, Primitive::Long);
            exact = self.is_in_span(number, sorted);
            if exact.is_none() {
                let may_be = self.has_hash_of(number, sorted);
                self.jump_unless(may_be, done, &[may_be]);
            }
        }
        let is_member = exact.unwrap_or_else(|| {
            let (set, subject) = (self.address(set), self.spill(&[subject]));
            self.call(abi::set_contains as *const (), &[set, subject], I8)
        });
        self.jump(done, &[is_member]);
        let [is_member] = self.enter(done);
        is_member
    }

    /// By a bit for each number from the lowest member to the highest, if those are not too many.
    fn is_in_span(&mut self, number: Value, sorted: &[i64]) -> Option<Value> {
        let (&lowest, &highest) = (sorted.first()?, sorted.last()?);
        let span = highest.abs_diff(lowest);
        if span >= SMALL_TABLE.max(BITS_A_MEMBER * sorted.len() as u64) {
            return None;
        }
        // The bit after the last member is clear, and stands for every number outside the span.
        let bit = self.ins().iadd_imm_s(number, lowest.wrapping_neg());
        let outside = self.int(I64, span as i64 + 1);
        let bit = self.ins().umin(bit, outside);
        Some(self.table_bit(span + 2, sorted.iter().map(|it| it.abs_diff(lowest)), bit))
    }

    /// True for every member, and for few other numbers.
    fn has_hash_of(&mut self, number: Value, members: &[i64]) -> Value {
        let bits = (BITS_A_MEMBER / 4 * (members.len() as u64 + 1)).next_power_of_two();
        let shift = 64 - bits.ilog2();
        let hash = self.ins().imul_imm_s(number, HASH_FACTOR);
        let bit = self.ins().ushr_imm_s(hash, i64::from(shift));
        let hashes = members.iter().map(|it| it.wrapping_mul(HASH_FACTOR).cast_unsigned() >> shift);
        self.table_bit(bits, hashes, bit)
    }

    /// Reads one bit of a new table of `bits` bits, of which these are set.
    fn table_bit(&mut self, bits: u64, set: impl Iterator<Item = u64>, bit: Value) -> Value {
        let mut table = vec![0u64; bits.div_ceil(64) as usize];
        set.for_each(|bit| table[bit as usize / 64] |= 1 << (bit % 64));
        let table = self.pooled(table);
        let word = self.ins().ushr_imm_s(bit, 6);
        let word = self.element(table, word, 8);
        let word = self.ins().load(I64, PLAIN, word, 0);
        let shifted = self.ins().ushr(word, bit);
        let low = self.ins().ireduce(I8, shifted);
        self.ins().band_imm_s(low, 1)
    }
}
