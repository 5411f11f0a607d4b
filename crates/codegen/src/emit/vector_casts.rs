//! Java's conversions between numbers, on a step's vectors.

use cranelift_codegen::ir::types::{F32, F32X4, F64, F64X2, I32, I32X4, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use target_lexicon::Architecture;

use super::Emitter;
use super::vector::{Vectors, vector_of};

impl Emitter<'_, '_> {
    pub(super) fn convert_lanes(&mut self, vectors: Vectors, to: Type) -> Vectors {
        let from = self.type_of(vectors[0]).lane_type();
        let each = vectors.iter().copied();
        let closer: Vectors = match (from, to) {
            _ if from == to => return vectors,
            (I64, I32) => self.narrow(&vectors),
            (I64, F64) if self.unit.isa.triple().architecture == Architecture::X86_64 => {
                each.map(|it| self.long_to_double(it)).collect()
            }
            (I32, F32) | (I64, F64) => {
                each.map(|it| self.ins().fcvt_from_sint(vector_of(to), it)).collect()
            }
            (I32, F64) => {
                let halves: Vectors = each
                    .flat_map(|it| [it, self.shuffle_words(&[it, it], [2, 3, 2, 3], I32X4)])
                    .collect();
                let convert = |half| {
                    let wide = self.ins().swiden_low(half);
                    self.ins().fcvt_from_sint(F64X2, wide)
                };
                halves.into_iter().map(convert).collect()
            }
            (F32, _) => {
                let halves: Vectors = each
                    .flat_map(|it| [it, self.shuffle_words(&[it, it], [2, 3, 2, 3], F32X4)])
                    .collect();
                halves.into_iter().map(|it| self.ins().fvpromote_low(it)).collect()
            }
            (F64, _) => {
                let halves: Vectors = each.map(|it| self.ins().fvdemote(it)).collect();
                halves.chunks(2).map(|pair| self.shuffle_words(pair, [0, 1, 4, 5], F32X4)).collect()
            }
            _ => each
                .flat_map(|it| [self.ins().swiden_low(it), self.ins().swiden_high(it)])
                .collect(),
        };
        self.convert_lanes(closer, to)
    }

    /// x86 has no such instruction before AVX-512. Each half is exact as the low bits of a double with
    /// a fixed exponent, and their sum is rounded once.
    fn long_to_double(&mut self, longs: Value) -> Value {
        let [low_bits, low_base, high_base, bases] =
            [0xFFFF_FFFF, 0x4330_0000_0000_0000, 0x4530_0000_8000_0000, 0x4530_0000_8010_0000]
                .map(|it| self.splat(I64, it));
        let (low, high) = (self.ins().band(longs, low_bits), self.ins().ushr_imm_s(longs, 32));
        let (low, high) = (self.ins().bor(low, low_base), self.ins().bxor(high, high_base));
        let [low, high, bases] = [low, high, bases].map(|it| self.reinterpret(it, F64X2));
        let high = self.ins().fsub(high, bases);
        self.ins().fadd(high, low)
    }
}
