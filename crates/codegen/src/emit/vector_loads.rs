//! Loads a step's rows of a column: its numbers, or the lengths and first bytes of its texts.

use std::mem::offset_of;

use cranelift_codegen::ir::types::{F64, F64X2, I32X4};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use rowsplit_frontend::ir::FieldId;

use super::vector::{STEP_ROWS, Vectors, vector_of};
use super::{Emitter, FIXED};
use crate::{Buffers, Storage, Strings};

impl Emitter<'_, '_> {
    pub(super) fn text_lengths(&mut self, field: FieldId, first_row: Value, ty: Type) -> Vectors {
        if self.storage(field) == Storage::Text(Strings::Views) {
            return self.view_words(field, first_row, 0);
        }
        let size = ty.bytes() as usize;
        let [starts, ends] = [0, size]
            .map(|skipped| self.load_vectors(field, first_row, size, vector_of(ty), skipped));
        ends.into_iter().zip(starts).map(|(end, start)| self.ins().isub(end, start)).collect()
    }

    pub(super) fn text_words(&mut self, field: FieldId, first_row: Value, index: u8) -> Vectors {
        let size = match self.storage(field) {
            Storage::Text(Strings::Offsets32) => 4,
            Storage::Text(Strings::Offsets64) => 8,
            _ => return self.view_words(field, first_row, index + 1),
        };
        self.unit.needs_padding[field.index()] = true;
        let offsets = self.buffer(field, offset_of!(Buffers, values));
        let offsets = self.element(offsets, first_row, size);
        let data = self.buffer(field, offset_of!(Buffers, data));
        let head = |row: usize| {
            let start = self.load_offset(offsets, row * size, size);
            let start = self.ins().iadd(data, start);
            // As a double, it goes straight to a vector register.
            self.ins().load(F64, FIXED, start, 0)
        };
        let heads: Vec<Value> = (0..STEP_ROWS).map(head).collect();
        let pair = |pair: &[Value]| {
            let first = self.ins().scalar_to_vector(F64X2, pair[0]);
            self.ins().insertlane(first, pair[1], 1)
        };
        let pairs: Vectors = heads.chunks(2).map(pair).collect();
        pairs
            .chunks(2)
            .map(|pair| self.shuffle_words(pair, [0, 2, 4, 6].map(|it| it + index), I32X4))
            .collect()
    }

    /// One of the four 32-bit words of each view.
    fn view_words(&mut self, field: FieldId, first_row: Value, index: u8) -> Vectors {
        let views = self.load_vectors(field, first_row, 16, I32X4, 0);
        let half = [0, 1, 4, 5].map(|it| it + (index & 2));
        let pairs: Vectors =
            views.chunks(2).map(|pair| self.shuffle_words(pair, half, I32X4)).collect();
        pairs
            .chunks(2)
            .map(|pair| self.shuffle_words(pair, [0, 2, 4, 6].map(|it| it + (index & 1)), I32X4))
            .collect()
    }

    /// A step's values of `size` bytes each, which fill as many vectors.
    pub(super) fn load_vectors(
        &mut self,
        field: FieldId,
        first_row: Value,
        size: usize,
        ty: Type,
        skipped: usize,
    ) -> Vectors {
        let values = self.buffer(field, offset_of!(Buffers, values));
        let address = self.element(values, first_row, size);
        (0..size)
            .map(|it| self.ins().load(ty, FIXED, address, (skipped + 16 * it) as i32))
            .collect()
    }
}
