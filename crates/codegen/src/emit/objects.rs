//! An object in registers: the three words of a `javalib::Value`.

use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{Block, InstBuilder, MemFlagsData, Value};
use rowsplit_javalib::{self as java, OwnedValue, Primitive, Tag, Type};

use super::numbers::{constant_bits, machine_type};
use super::{Emitter, FIXED, PLAIN};

pub(super) const VALUE_BYTES: usize = size_of::<java::Value>();

/// Null has the tag zero. Text has its address first, and its length second.
#[derive(Clone, Copy)]
pub(super) struct Object {
    pub tag: Value,
    pub first: Value,
    pub second: Value,
}

impl Object {
    pub fn words(self) -> [Value; 3] {
        [self.tag, self.first, self.second]
    }
}

impl Emitter<'_, '_> {
    pub(super) fn tagged(&mut self, tag: Tag, first: Value, second: Value) -> Object {
        Object { tag: self.int(I64, tag as i64), first, second }
    }

    pub(super) fn null(&mut self) -> Object {
        let zero = self.int(I64, 0);
        self.tagged(Tag::Null, zero, zero)
    }

    pub(super) fn boxed(&mut self, number: Value, primitive: Primitive) -> Object {
        let tag = match primitive {
            Primitive::Boolean => Tag::Boolean,
            Primitive::Byte => Tag::Byte,
            Primitive::Short => Tag::Short,
            Primitive::Char => Tag::Char,
            Primitive::Int => Tag::Int,
            Primitive::Long => Tag::Long,
            Primitive::Float => Tag::Float,
            Primitive::Double => Tag::Double,
        };
        let mut bits = self.reinterpret(number, machine_type(primitive).as_int());
        if self.type_of(bits) != I64 {
            bits = self.ins().uextend(I64, bits);
        }
        let zero = self.int(I64, 0);
        self.tagged(tag, bits, zero)
    }

    /// The primitive in a box. Of null it is arbitrary.
    pub(super) fn payload(&mut self, object: Object, primitive: Primitive) -> Value {
        let ty = machine_type(primitive);
        let bits = if ty.as_int() == I64 {
            object.first
        } else {
            self.ins().ireduce(ty.as_int(), object.first)
        };
        self.reinterpret(bits, ty)
    }

    /// The graph keeps what a constant points at alive, and the kernel keeps the graph.
    pub(super) fn constant_object(&mut self, constant: &OwnedValue) -> Object {
        let value = constant.as_value();
        if let (Some(bits), Some(primitive)) =
            (constant_bits(value), value.runtime_type().unboxed())
        {
            let number = self.number(machine_type(primitive), bits);
            return self.boxed(number, primitive);
        }
        match value {
            java::Value::Null => self.null(),
            java::Value::String(text) => {
                let (address, length) = (
                    self.address(text.as_bytes().as_ptr()),
                    self.int(I64, text.as_bytes().len() as i64),
                );
                self.tagged(Tag::String, address, length)
            }
            _ => {
                let address = self.pooled(vec![crate::abi::Pinned::new(constant.clone())]);
                self.load_object(address, Type::OBJECT, FIXED)
            }
        }
    }

    /// Loads no more than the type has, so that a load never spans a narrower store.
    pub(super) fn load_object(&mut self, address: Value, ty: Type, flags: MemFlagsData) -> Object {
        let mut load = |ty, offset: i32| self.builder.ins().load(ty, flags, address, offset);
        let tag = load(I64, 0);
        if let Some(primitive) = ty.unboxed() {
            let number = load(machine_type(primitive), 8);
            return Object { tag, ..self.boxed(number, primitive) };
        }
        let mut word = |offset, halves: bool| {
            if !halves {
                return self.ins().load(I64, flags, address, offset);
            }
            let [low, high] =
                [offset, offset + 4].map(|it| self.ins().load(I32, flags, address, it));
            self.join_halves(low, high)
        };
        let is = |class| ty.is_subtype_of(Type::Object(class));
        Object {
            tag,
            first: word(8, is(java::Class::BigDecimal)),
            second: word(16, is(java::Class::Date)),
        }
    }

    pub(super) fn store_object(&mut self, object: Object, address: Value, index: usize) {
        for (word, offset) in object.words().into_iter().zip((index * VALUE_BYTES..).step_by(8)) {
            self.ins().store(PLAIN, word, address, offset as i32);
        }
    }

    pub(super) fn object_block(&mut self) -> Block {
        self.block(&[I64; 3])
    }

    /// Ends the path in hand with `object`, and goes on where all the paths to `block` meet.
    pub(super) fn join(&mut self, block: Block, object: Object) -> Object {
        self.jump(block, &object.words());
        let [tag, first, second] = self.enter(block);
        Object { tag, first, second }
    }

    fn join_halves(&mut self, low: Value, high: Value) -> Value {
        let [low, high] = [low, high].map(|it| self.ins().uextend(I64, it));
        let high = self.ins().ishl_imm_s(high, 32);
        self.ins().bor(low, high)
    }
}
