//! Reads one cell.

use std::mem::offset_of;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, F64, I8, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use rowsplit_frontend::ir::FieldId;
use rowsplit_javalib::{Primitive, Tag};

use super::objects::Object;
use super::rows::Row;
use super::{Emitter, FIXED, PLAIN};
use crate::layout::ToMillis;
use crate::plan::Bits;
use crate::{Buffers, Frame, Meaning, Storage, Strings, Whole, abi};

/// The `nanos` of a `java.util.Date`, whose bits only Rust knows.
static NO_NANOS: Option<u32> = None;

impl Emitter<'_, '_> {
    pub(super) fn storage(&self, field: FieldId) -> Storage {
        let layout = self.unit.layouts[field.index()];
        if self.per_value == Some(field) { layout.storage } else { layout.direct() }
    }

    /// One of the addresses in the field's `Buffers`.
    pub(super) fn buffer(&mut self, field: FieldId, offset: usize) -> Value {
        let columns = self.frame_word(offset_of!(Frame, columns));
        self.ins().load(I64, FIXED, columns, (field.index() * size_of::<Buffers>() + offset) as i32)
    }

    pub(super) fn read(&mut self, field: FieldId, row: Row) -> Object {
        let Some(is_valid) = self.is_valid(field, row) else {
            return self.read_present(field, row);
        };
        let (done, null) = (self.object_block(), self.null());
        self.jump_unless(is_valid, done, &null.words());
        let present = self.read_present(field, row);
        self.join(done, present)
    }

    /// Whether the cell is not null. `None` if that is known.
    pub(super) fn is_valid(&mut self, field: FieldId, row: Row) -> Option<Value> {
        row.valid.binary_search(&field).is_err().then(|| self.bit(Bits::Valid(field), row))
    }

    /// A cell that is not null.
    pub(super) fn read_present(&mut self, field: FieldId, row: Row) -> Object {
        let primitive = self.unit.graph[field].ty.unboxed();
        let (number, stored) = match self.storage(field) {
            Storage::Boolean => (self.bit(Bits::True(field), row), Primitive::Boolean),
            Storage::Float32 => (self.load_cell(field, F32, row), Primitive::Float),
            Storage::Float64 => (self.load_cell(field, F64, row), Primitive::Double),
            Storage::Whole(whole) => match whole.meaning {
                Meaning::Number => (self.load_whole(field, whole, row), Primitive::Long),
                Meaning::Decimal { scale } => return self.read_decimal(field, whole, scale, row),
                Meaning::Date { .. } => return self.read_date(field, row),
                Meaning::Timestamp { per_second, .. } => {
                    return self.read_timestamp(field, whole, per_second, row);
                }
            },
            Storage::Text(strings) => return self.read_string(field, strings, Tag::String, row),
            Storage::Binary(strings) => return self.read_string(field, strings, Tag::Bytes, row),
            Storage::Other => return self.read_by_call(field, row),
        };
        let wanted = primitive.unwrap_or(stored);
        let number = self.convert(number, stored, wanted);
        self.boxed(number, wanted)
    }

    /// `getTime()` of a cell that is not null, where arithmetic gives it.
    pub(super) fn read_millis(&mut self, field: FieldId, row: Row) -> Option<Value> {
        let Storage::Whole(whole) = self.storage(field) else { return None };
        let ToMillis { multiply, divide, subtract } =
            whole.to_millis(&self.unit.environment.zone)?;
        let raw = self.load_whole(field, whole, row);
        let millis = match divide {
            1 => self.ins().imul_imm_s(raw, multiply),
            _ => self.floor_divide(raw, divide),
        };
        Some(self.ins().iadd_imm_s(millis, -subtract))
    }

    /// The low 64 bits of a decimal, and whether they are all of it.
    pub(super) fn load_unscaled(
        &mut self,
        field: FieldId,
        whole: Whole,
        row: Row,
    ) -> (Value, Value) {
        let unscaled = self.load_whole(field, whole, row);
        let fits = match (whole.bytes, whole.is_signed) {
            (16, _) => {
                let cell = self.cell_address(field, 16, row);
                let high = self.ins().load(I64, FIXED, cell, 8);
                let sign = self.ins().sshr_imm_s(unscaled, 63);
                self.ins().icmp(IntCC::Equal, high, sign)
            }
            (_, false) => self.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, unscaled, 0),
            _ => self.int(I8, 1),
        };
        (unscaled, fits)
    }

    /// An offset of `size` bytes, which is never negative.
    pub(super) fn load_offset(&mut self, address: Value, skipped: usize, size: usize) -> Value {
        if size == 8 {
            return self.ins().load(I64, FIXED, address, skipped as i32);
        }
        self.ins().uload32(FIXED, address, skipped as i32)
    }

    fn read_date(&mut self, field: FieldId, row: Row) -> Object {
        let Some(millis) = self.read_millis(field, row) else {
            return self.read_by_call(field, row);
        };
        let no_nanos = self.address(&raw const NO_NANOS);
        let no_nanos = self.ins().load(I64, FIXED, no_nanos, 0);
        self.tagged(Tag::Date, millis, no_nanos)
    }

    fn read_timestamp(
        &mut self,
        field: FieldId,
        whole: Whole,
        per_second: i64,
        row: Row,
    ) -> Object {
        let Some(millis) = self.read_millis(field, row) else {
            return self.read_by_call(field, row);
        };
        let raw = self.load_whole(field, whole, row);
        let seconds = self.floor_divide(raw, per_second);
        let whole_seconds = self.ins().imul_imm_s(seconds, per_second);
        let fraction = self.ins().isub(raw, whole_seconds);
        let nanos = self.ins().imul_imm_s(fraction, (1_000_000_000 / per_second) << 32);
        let some_nanos = self.ins().bor_imm_s(nanos, 1);
        self.tagged(Tag::Date, millis, some_nanos)
    }

    /// Flipping a negative number's bits before and after makes the division round down.
    fn floor_divide(&mut self, number: Value, divisor: i64) -> Value {
        let sign = self.ins().sshr_imm_s(number, 63);
        let positive = self.ins().bxor(number, sign);
        let quotient = self.ins().udiv_imm_s(positive, divisor);
        self.ins().bxor(quotient, sign)
    }

    fn read_decimal(&mut self, field: FieldId, whole: Whole, scale: i32, row: Row) -> Object {
        let (unscaled, fits) = self.load_unscaled(field, whole, row);
        let small = self.int(I64, i64::from(scale) << 32);
        let small = self.tagged(Tag::Decimal, small, unscaled);
        let done = self.object_block();
        self.jump_if(fits, done, &small.words());
        self.mark_cold();
        let big = self.read_by_call(field, row);
        self.join(done, big)
    }

    fn read_string(&mut self, field: FieldId, strings: Strings, tag: Tag, row: Row) -> Object {
        let size = strings.entry_bytes();
        let entry = self.cell_address(field, size, row);
        let data = self.buffer(field, offset_of!(Buffers, data));
        if strings != Strings::Views {
            let [start, end] = [0, size].map(|it| self.load_offset(entry, it, size));
            let (address, length) = (self.ins().iadd(data, start), self.ins().isub(end, start));
            return self.tagged(tag, address, length);
        }
        let [length, buffer, offset] = [0, 8, 12].map(|it| self.load_offset(entry, it, 4));
        let is_inline = self.ins().icmp_imm_s(IntCC::UnsignedLessThanOrEqual, length, 12);
        let zero = self.int(I64, 0);
        let buffer = self.ins().select(is_inline, zero, buffer);
        let buffer = self.element(data, buffer, 8);
        let buffer = self.ins().load(I64, PLAIN, buffer, 0);
        let (inline, outside) = (self.ins().iadd_imm_s(entry, 4), self.ins().iadd(buffer, offset));
        let address = self.ins().select(is_inline, inline, outside);
        self.tagged(tag, address, length)
    }

    fn read_by_call(&mut self, field: FieldId, row: Row) -> Object {
        let (cx, index) = (self.context(), self.int(I64, field.index() as i64));
        let ty = self.unit.graph[field].ty;
        self.call_for_value(
            abi::read_cell as *const (),
            &[self.frame, cx, index, row.index],
            ty,
            row,
        )
    }

    /// The low 64 bits, for a column that is wider.
    fn load_whole(&mut self, field: FieldId, whole: Whole, row: Row) -> Value {
        let address = self.cell_address(field, whole.bytes.into(), row);
        let ty = Type::int_with_byte_size(whole.bytes.min(8).into()).unwrap_or(I64);
        let raw = self.ins().load(ty, FIXED, address, 0);
        match (ty, whole.is_signed) {
            (I64, _) => raw,
            (_, true) => self.ins().sextend(I64, raw),
            (_, false) => self.ins().uextend(I64, raw),
        }
    }

    fn load_cell(&mut self, field: FieldId, ty: Type, row: Row) -> Value {
        let address = self.cell_address(field, ty.bytes() as usize, row);
        self.ins().load(ty, FIXED, address, 0)
    }

    fn cell_address(&mut self, field: FieldId, size: usize, row: Row) -> Value {
        let values = self.buffer(field, offset_of!(Buffers, values));
        self.element(values, row.index, size)
    }

    fn bit(&mut self, bits: Bits, row: Row) -> Value {
        let word = self.bits(bits);
        let shifted = self.ins().ushr(word, row.index);
        let low = self.ins().ireduce(I8, shifted);
        self.ins().band_imm_s(low, 1)
    }

    pub(super) fn mark_cold(&mut self) {
        if let Some(block) = self.builder.current_block() {
            self.builder.set_cold_block(block);
        }
    }
}
