//! Calls from generated code into Rust.

use std::mem::offset_of;

use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{
    AbiParam, InstBuilder, Signature, StackSlotData, StackSlotKind, Type, Value,
};
use rowsplit_frontend::builtins::{Builtin, Varies};
use rowsplit_frontend::ir::NodeId;
use rowsplit_javalib::{self as java, Context, Element};

use super::objects::{Object, VALUE_BYTES};
use super::rows::Row;
use super::{Emitter, PLAIN};
use crate::{Frame, abi};

/// The most operands that are passed on the stack. Only an array has more.
const STACK_OPERANDS: usize = 16;

impl Emitter<'_, '_> {
    pub(super) fn call_builtin(
        &mut self,
        builtin: &Builtin,
        operands: &[NodeId],
        row: Row,
    ) -> Object {
        let arguments = self.operands(operands, row);
        let cx = self.context();
        if builtin.traits.varies == Varies::ByRow {
            let first_row = self.frame_word(offset_of!(Frame, first_row));
            let number = self.ins().iadd(first_row, row.index);
            self.ins().store(PLAIN, number, cx, offset_of!(Context, row) as i32);
        }
        self.call_for_value(builtin.entry() as *const (), &[cx, arguments], builtin.result, row)
    }

    /// Computes the operands here, and leaves the node itself to the evaluator.
    pub(super) fn apply(&mut self, id: NodeId, row: Row) -> Object {
        let node = &self.unit.graph[id];
        let operands = self.operands(&node.operands, row);
        let (cx, id) = (self.context(), self.int(I64, id.index() as i64));
        self.call_for_value(abi::apply as *const (), &[self.frame, cx, id, operands], node.ty, row)
    }

    /// Leaves all of a node to the evaluator.
    pub(super) fn evaluate_node(&mut self, id: NodeId, row: Row) -> Object {
        let (cx, node) = (self.context(), self.int(I64, id.index() as i64));
        let (arguments, ty) = ([self.frame, cx, node, row.index], self.unit.graph[id].ty);
        self.call_for_value(abi::evaluate as *const (), &arguments, ty, row)
    }

    pub(super) fn array(&mut self, element: Element, members: &[NodeId], row: Row) -> Object {
        let (cx, count) = (self.context(), self.int(I64, members.len() as i64));
        let arguments = [cx, self.pooled(vec![element]), self.in_arena(members, row), count];
        self.call_for_value(abi::array as *const (), &arguments, java::Type::Array(element), row)
    }

    /// Calls a function that takes the place for its result last, and returns false if it threw.
    pub(super) fn call_for_value(
        &mut self,
        function: *const (),
        arguments: &[Value],
        ty: java::Type,
        row: Row,
    ) -> Object {
        let result = self.stack_value(STACK_OPERANDS);
        let succeeded = self.call(function, &[arguments, &[result]].concat(), I8);
        self.jump_unless(succeeded, row.throw, &[]);
        self.load_object(result, ty, PLAIN)
    }

    pub(super) fn call(&mut self, function: *const (), arguments: &[Value], result: Type) -> Value {
        let mut signature = Signature::new(self.unit.isa.default_call_conv());
        signature.params = vec![AbiParam::new(I64); arguments.len()];
        signature.returns.push(AbiParam::new(result));
        let (signature, function) =
            (self.builder.import_signature(signature), self.address(function));
        let call = self.ins().call_indirect(signature, function, arguments);
        self.builder.inst_results(call)[0]
    }

    pub(super) fn context(&mut self) -> Value {
        self.frame_word(offset_of!(Frame, cx))
    }

    /// The address of the objects, which stay on the stack until the next call's are put there.
    pub(super) fn spill(&mut self, objects: &[Object]) -> Value {
        let address = self.stack_value(0);
        for (index, &object) in objects.iter().enumerate() {
            self.store_object(object, address, index);
        }
        address
    }

    /// The address of the operands' values.
    fn operands(&mut self, operands: &[NodeId], row: Row) -> Value {
        if operands.len() <= STACK_OPERANDS {
            let objects: Vec<Object> = operands.iter().map(|&it| self.object(it, row)).collect();
            return self.spill(&objects);
        }
        self.in_arena(operands, row)
    }

    fn in_arena(&mut self, operands: &[NodeId], row: Row) -> Value {
        let (cx, count) = (self.context(), self.int(I64, operands.len() as i64));
        let address = self.call(abi::allocate as *const (), &[cx, count], I64);
        for (index, &operand) in operands.iter().enumerate() {
            let object = self.object(operand, row);
            self.store_object(object, address, index);
        }
        address
    }

    fn stack_value(&mut self, index: usize) -> Value {
        let slot = *self.call_slot.get_or_insert_with(|| {
            let bytes = (STACK_OPERANDS + 1) * VALUE_BYTES;
            self.builder.create_sized_stack_slot(StackSlotData::new(
                StackSlotKind::ExplicitSlot,
                bytes as u32,
                4,
            ))
        });
        self.ins().stack_addr(I64, slot, (index * VALUE_BYTES) as i32)
    }
}
