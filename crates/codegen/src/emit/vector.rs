//! Vector code: 16 rows a step, in as many 128-bit vectors as their width takes.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8X16, I32, I32X4, I64, I64X2};
use cranelift_codegen::ir::{Endianness, InstBuilder, MemFlagsData, Type, Value};
use foldhash::HashMap;
use rowsplit_frontend::ir::Arithmetic;

use super::{Emitter, FIXED, PLAIN};
use crate::plan::{LaneOp, LaneTest, Lanes, Test};
use crate::{Frame, Logic, Slot, WORD_ROWS};

pub(super) const STEP_ROWS: usize = 16;

/// The 16 rows of a step, in order. A mask's lanes are all ones or all zeros.
pub(super) type Vectors = Vec<Value>;

struct Step<'t> {
    first_row: Value,
    known: HashMap<&'t Lanes, Vectors>,
}

impl Emitter<'_, '_> {
    /// The rows of the word in hand that pass the test.
    pub(super) fn test_word(&mut self, test: &Test) -> Value {
        self.each_step(|this, step| {
            let mut mask = this.lane_mask(test, step);
            while mask.len() > 1 {
                mask = this.narrow(&mask);
            }
            let bits = this.ins().vhigh_bits(I32, mask[0]);
            this.ins().uextend(I64, bits)
        })
    }

    pub(super) fn store_word(&mut self, lanes: &Lanes) {
        self.each_step(|this, step| {
            let output = this.frame_word(offset_of!(Frame, output));
            let address = this.element(output, step.first_row, lanes.ty.bytes() as usize);
            for (vector, offset) in this.lanes(lanes, step).into_iter().zip((0..).step_by(16)) {
                this.ins().store(PLAIN, vector, address, offset);
            }
            this.int(I64, 0)
        });
    }

    /// Joins the 16 bits that `body` gives for each step of the word.
    fn each_step<'t>(&mut self, body: impl FnOnce(&mut Self, &mut Step<'t>) -> Value) -> Value {
        let word = self.word;
        let start = self.ins().imul_imm_s(word, WORD_ROWS as i64);
        let zero = self.int(I64, 0);
        let (each_step, [first_row, bits]) = self.enter_loop([start, zero]);
        let more_bits = body(self, &mut Step { first_row, known: HashMap::default() });
        // A shift counts modulo 64, so the row's number is its place in the word.
        let more_bits = self.ins().ishl(more_bits, first_row);
        let bits = self.ins().bor(bits, more_bits);
        let next_row = self.ins().iadd_imm_s(first_row, STEP_ROWS as i64);
        let place = self.ins().band_imm_s(next_row, WORD_ROWS as i64 - 1);
        self.jump_if(place, each_step, &[next_row, bits]);
        bits
    }

    fn lane_mask<'t>(&mut self, test: &'t Test, step: &mut Step<'t>) -> Vectors {
        let op = match test {
            Logic::Leaf(test) => return self.lane_test(test, step),
            Logic::Not(inner) => {
                return self
                    .lane_mask(inner, step)
                    .into_iter()
                    .map(|it| self.ins().bnot(it))
                    .collect();
            }
            Logic::If(parts) => {
                let masks = parts.iter().map(|it| self.lane_mask(it, step)).collect();
                let masks = self.at_one_width(masks);
                return (0..masks[0].len())
                    .map(|it| self.ins().bitselect(masks[0][it], masks[1][it], masks[2][it]))
                    .collect();
            }
            Logic::All(_) => Arithmetic::And,
            Logic::Any(_) => Arithmetic::Or,
            Logic::Eager(op, _) => *op,
        };
        // The widest first, so that those of one width are narrowed together.
        let mut masks: Vec<Vectors> =
            test.children().iter().map(|it| self.lane_mask(it, step)).collect();
        masks.sort_by_key(|mask| std::cmp::Reverse(mask.len()));
        let combine = |left, right| {
            let pair = self.at_one_width(vec![left, right]);
            pair[0]
                .iter()
                .zip(&pair[1])
                .map(|(&left, &right)| self.arithmetic(op, left, right))
                .collect()
        };
        masks.into_iter().reduce(combine).expect("a vector test has terms")
    }

    fn at_one_width(&mut self, mut masks: Vec<Vectors>) -> Vec<Vectors> {
        let narrowest = masks.iter().map(Vec::len).min().unwrap_or(1);
        for mask in &mut masks {
            while mask.len() > narrowest {
                *mask = self.narrow(mask);
            }
        }
        masks
    }

    /// Halves the width of each lane; a 64-bit one keeps its low half, and any other saturates.
    pub(super) fn narrow(&mut self, vectors: &[Value]) -> Vectors {
        let pair = |pair: &[Value]| match self.type_of(pair[0]) {
            I64X2 => self.shuffle_words(pair, [0, 2, 4, 6], I32X4),
            _ => self.ins().snarrow(pair[0], pair[1]),
        };
        vectors.chunks(2).map(pair).collect()
    }

    fn lane_test<'t>(&mut self, test: &'t LaneTest, step: &mut Step<'t>) -> Vectors {
        match test {
            LaneTest::Within(lanes, low, high) => self
                .lanes(lanes, step)
                .into_iter()
                .map(|it| self.within(it, lanes, *low, *high))
                .collect(),
            LaneTest::WithinUniform(lanes, uniform) => {
                let slot = self.slot(*uniform);
                let [low, high] = [offset_of!(Slot, low), offset_of!(Slot, high)]
                    .map(|it| self.load_splat(lanes.ty, slot, it));
                let vectors = self.lanes(lanes, step);
                let inside = |vector| {
                    let below = self.ins().icmp(IntCC::SignedLessThan, vector, low);
                    let above = self.ins().icmp(IntCC::SignedGreaterThan, vector, high);
                    let outside = self.ins().bor(below, above);
                    self.ins().bnot(outside)
                };
                vectors.into_iter().map(inside).collect()
            }
            LaneTest::InTable(bits, table) => {
                let bits = self.lanes(bits, step);
                vec![self.table_lanes(&bits, table)]
            }
            LaneTest::Compare(op, left, right) => {
                let (left, right) = (self.lanes(left, step), self.lanes(right, step));
                left.into_iter()
                    .zip(right)
                    .map(|(left, right)| self.compare(*op, left, right))
                    .collect()
            }
        }
    }

    /// One comparison: a range with two ends is first moved to start at the lowest value.
    fn within(&mut self, mut vector: Value, lanes: &Lanes, low: i64, high: i64) -> Value {
        let (min, max) = lanes.limits();
        let (condition, bound) = match () {
            () if low == high => (IntCC::Equal, low),
            () if high == max => (IntCC::SignedGreaterThan, low - 1),
            () if low == min => (IntCC::SignedLessThan, high + 1),
            () => {
                let shift = min.wrapping_sub(low);
                let shifts = self.splat(lanes.ty, shift);
                vector = self.ins().iadd(vector, shifts);
                (IntCC::SignedLessThan, high.wrapping_add(shift).wrapping_add(1))
            }
        };
        let bound = self.splat(lanes.ty, bound);
        self.ins().icmp(condition, vector, bound)
    }

    fn lanes<'t>(&mut self, lanes: &'t Lanes, step: &mut Step<'t>) -> Vectors {
        if let Some(known) = step.known.get(lanes) {
            return known.clone();
        }
        let operands: Vec<Vectors> = lanes.operands.iter().map(|it| self.lanes(it, step)).collect();
        let (ty, count) = (lanes.ty, lanes.ty.bytes() as usize);
        let nth = |index: usize| operands.iter().map(|it| it[index]).collect::<Vec<_>>();
        let vectors = match lanes.op {
            LaneOp::Constant(bits) => vec![self.splat(ty, bits); count],
            LaneOp::Uniform(uniform) => {
                let slot = self.slot(uniform);
                vec![self.load_splat(ty, slot, offset_of!(Slot, value) + 8); count]
            }
            LaneOp::Column(field) => {
                self.load_vectors(field, step.first_row, count, vector_of(ty), 0)
            }
            LaneOp::Half(field, half) => {
                let values = self.load_vectors(field, step.first_row, 16, I64X2, 0);
                values
                    .chunks(2)
                    .map(|pair| {
                        self.shuffle_words(pair, [0, 1, 4, 5].map(|it| it + 2 * half), I64X2)
                    })
                    .collect()
            }
            LaneOp::TextLength(field) => self.text_lengths(field, step.first_row, ty),
            LaneOp::TextWord(field, index) => self.text_words(field, step.first_row, index),
            LaneOp::Convert => self.convert_lanes(operands[0].clone(), ty),
            LaneOp::ZeroExtend => operands[0]
                .iter()
                .flat_map(|&it| [self.ins().uwiden_low(it), self.ins().uwiden_high(it)])
                .collect(),
            LaneOp::Negate => operands[0].iter().map(|&it| self.negate(it)).collect(),
            LaneOp::Arithmetic(op) => {
                let is_shift = matches!(
                    op,
                    Arithmetic::ShiftLeft | Arithmetic::ShiftRight | Arithmetic::ShiftRightUnsigned
                );
                let rights = match lanes.operands[1].op {
                    LaneOp::Constant(distance) if is_shift => vec![self.int(I32, distance); count],
                    _ => operands[1].clone(),
                };
                operands[0]
                    .iter()
                    .zip(rights)
                    .map(|(&left, right)| self.arithmetic(op, left, right))
                    .collect()
            }
            LaneOp::Quotient(divisor) => {
                operands[0].iter().map(|&it| self.quotient(it, divisor)).collect()
            }
            LaneOp::Math(op) => (0..count).map(|it| self.math(op, &nth(it))).collect(),
        };
        step.known.insert(lanes, vectors.clone());
        vectors
    }

    /// Multiplies by the reciprocal, rounded up, with enough bits to be exact below 2^31.
    fn quotient(&mut self, numbers: Value, divisor: i32) -> Value {
        let divisor = u64::from(divisor.unsigned_abs());
        let shift = 31 + divisor.next_power_of_two().ilog2();
        let factors = self.splat(I32, (1u64 << shift).div_ceil(divisor) as i64);
        let [numbers, factors] =
            [numbers, factors].map(|it| (self.ins().uwiden_low(it), self.ins().uwiden_high(it)));
        let halves = [(numbers.0, factors.0), (numbers.1, factors.1)].map(|(numbers, factors)| {
            let products = self.ins().imul(numbers, factors);
            self.ins().ushr_imm_s(products, i64::from(shift))
        });
        self.narrow(&halves)[0]
    }

    /// Picks 32-bit words from two vectors. Each pattern in use is one instruction of plain SSE2.
    pub(super) fn shuffle_words(&mut self, pair: &[Value], words: [u8; 4], ty: Type) -> Value {
        let bytes: Vec<u8> = words.iter().flat_map(|word| 4 * word..4 * word + 4).collect();
        let pattern = self.builder.func.dfg.immediates.push(bytes.into());
        let [left, right] = [pair[0], pair[1]].map(|it| self.reinterpret(it, I8X16));
        let picked = self.ins().shuffle(left, right, pattern);
        self.reinterpret(picked, ty)
    }

    pub(super) fn reinterpret(&mut self, value: Value, ty: Type) -> Value {
        if self.type_of(value) == ty {
            return value;
        }
        self.ins().bitcast(ty, MemFlagsData::new().with_endianness(Endianness::Little), value)
    }

    pub(super) fn splat(&mut self, ty: Type, bits: i64) -> Value {
        let lane = &bits.to_le_bytes()[..ty.bytes() as usize];
        let constant = self.builder.func.dfg.constants.insert(lane.repeat(16 / lane.len()).into());
        self.ins().vconst(vector_of(ty), constant)
    }

    fn load_splat(&mut self, ty: Type, address: Value, offset: usize) -> Value {
        let lane = self.ins().load(ty, FIXED, address, offset as i32);
        self.ins().splat(vector_of(ty), lane)
    }
}

pub(super) fn vector_of(lane: Type) -> Type {
    lane.by(16 / lane.bytes()).expect("every lane type has a 128-bit vector")
}
