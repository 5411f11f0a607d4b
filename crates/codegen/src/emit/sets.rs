//! Whether a value is in a set of constants.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I8X16, I16X8, I32, I64, I64X2};
use cranelift_codegen::ir::{InstBuilder, Value};
use rowsplit_frontend::{ConstantSet, Members};
use rowsplit_javalib::Primitive;

use super::objects::Object;
use super::{Emitter, FIXED, PLAIN};
use crate::abi;
use crate::table::{BitTable, HASH_FACTOR};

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

    /// The mask of the 16 lanes whose bits the table has.
    pub(super) fn table_lanes(&mut self, bits: &[Value], table: &BitTable) -> Value {
        let (table, mut bytes) = (self.pooled(table.0.clone()), self.splat(I8, 0));
        let mut places = Vec::new();
        for &bits in bits {
            let shifted = self.ins().ushr_imm_s(bits, 3);
            let pairs = self.reinterpret(shifted, I64X2);
            for half in 0..2 {
                let pair = self.ins().extractlane(pairs, half);
                places.push(self.ins().band_imm_s(pair, i64::from(u32::MAX)));
                places.push(self.ins().ushr_imm_s(pair, 32));
            }
        }
        for (place, lane) in places.into_iter().zip(0..) {
            let address = self.ins().iadd(table, place);
            let byte = self.ins().load(I8, FIXED, address, 0);
            bytes = self.ins().insertlane(bytes, byte, lane);
        }
        let sevens = self.splat(I32, 7);
        let mut distances: Vec<Value> =
            bits.iter().map(|&it| self.ins().band(it, sevens)).collect();
        while distances.len() > 1 {
            distances = self.narrow(&distances);
        }
        // No instruction shifts each byte by its own distance, so that takes three choices.
        for distance in [4, 2, 1] {
            let pairs = self.reinterpret(bytes, I16X8);
            let shifted = self.ins().ushr_imm_s(pairs, distance);
            let (shifted, is_due) =
                (self.reinterpret(shifted, I8X16), self.has_bit(distances[0], distance));
            bytes = self.ins().bitselect(is_due, shifted, bytes);
        }
        self.has_bit(bytes, 1)
    }

    fn has_bit(&mut self, bytes: Value, bit: i64) -> Value {
        let bits = self.splat(I8, bit);
        let kept = self.ins().band(bytes, bits);
        self.ins().icmp(IntCC::Equal, kept, bits)
    }

    fn is_in_span(&mut self, number: Value, sorted: &[i64]) -> Option<Value> {
        let table = BitTable::of_span(sorted)?;
        let bit = self.ins().iadd_imm_s(number, sorted[0].wrapping_neg());
        let outside = self.int(I64, table.last_bit());
        let bit = self.ins().umin(bit, outside);
        Some(self.table_bit(table, bit))
    }

    /// True for every member, and for few other numbers.
    fn has_hash_of(&mut self, number: Value, members: &[i64]) -> Value {
        let table = BitTable::of_hashes(members);
        let low = self.ins().ireduce(I32, number);
        let factor = self.int(I32, HASH_FACTOR.into());
        let product = self.ins().imul(low, factor);
        let bit = self.ins().ushr_imm_s(product, table.hash_shift());
        let bit = self.ins().uextend(I64, bit);
        self.table_bit(table, bit)
    }

    fn table_bit(&mut self, table: BitTable, bit: Value) -> Value {
        let (table, place) = (self.pooled(table.0), self.ins().ushr_imm_s(bit, 3));
        let address = self.ins().iadd(table, place);
        let byte = self.ins().load(I8, PLAIN, address, 0);
        let shifted = self.ins().ushr(byte, bit);
        self.ins().band_imm_s(shifted, 1)
    }
}
