//! Writes a stage as Cranelift IR: a loop over words of 64 rows.

mod ahead;
mod calls;
mod columns;
mod decimals;
mod numbers;
mod objects;
mod rows;
mod scalar;
mod sets;
mod text;
mod vector;
mod vector_casts;
mod vector_loads;
mod words;

use std::any::Any;
use std::mem::offset_of;
use std::sync::Arc;

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use cranelift_codegen::ir::{
    AbiParam, Block, BlockArg, Function, InstBuilder, InstructionData, MemFlagsData, Signature,
    StackSlot, Type, Value,
};
use cranelift_codegen::isa::TargetIsa;
use cranelift_frontend::{FuncInstBuilder, FunctionBuilder, FunctionBuilderContext};
use rowsplit_frontend::ir::Graph;
use rowsplit_javalib::Environment;

pub(crate) use self::numbers::{constant_bits, machine_type, math_op};
pub(crate) use self::text::is_inlined;
use self::words::Word;
use crate::facts::Facts;
use crate::plan::Mask;
use crate::uniform::{UniformId, Uniforms};
use crate::{Algebra, Frame, Layout, Slot};

/// What the stages of one kernel share while it is compiled.
pub(crate) struct Unit<'a> {
    pub graph: &'a Graph,
    pub facts: Facts,
    pub layouts: &'a [Layout],
    pub environment: &'a Arc<Environment>,
    pub isa: &'a dyn TargetIsa,
    pub uniforms: Uniforms,
    pub pool: Pool,
    pub memos: usize,
    /// For each field, whether the code reads past the end of short text.
    pub needs_padding: Vec<bool>,
}

/// Tables whose addresses are in the code.
#[derive(Default)]
pub(crate) struct Pool(Vec<Box<dyn Any + Send + Sync>>);

/// A mask, and the layouts that it was planned for.
pub(crate) struct StagePlan {
    pub mask: Mask,
    /// The dictionary on whose values it runs, if any.
    pub per_value: Option<rowsplit_frontend::ir::FieldId>,
}

/// Memory that does not change while a stage runs, and that may be read at any point in it.
const FIXED: MemFlagsData =
    MemFlagsData::new().with_notrap().with_readonly(true).with_can_move(true);
/// Memory that is read only where the code says so.
const PLAIN: MemFlagsData = MemFlagsData::new().with_notrap();

pub(crate) fn emit_stage(
    unit: &mut Unit,
    plan: &StagePlan,
    function: &mut Function,
    scratch: &mut FunctionBuilderContext,
) {
    function.signature = Signature::new(unit.isa.default_call_conv());
    function.signature.params = vec![AbiParam::new(I64); 6];
    let mut builder = FunctionBuilder::new(function, scratch);
    let entry = builder.create_block();
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let [frame, first_word, words, live, holds, throws] =
        std::array::from_fn(|it| builder.block_params(entry)[it]);
    let mut emitter = Emitter {
        builder,
        unit,
        per_value: plan.per_value,
        frame,
        word: first_word,
        call_slot: None,
    };

    let zero = emitter.int(I64, 0);
    let (each_word, [index]) = emitter.enter_loop([zero]);
    emitter.word = emitter.ins().iadd(first_word, index);
    emitter.read_ahead(&plan.mask);
    let [live, holds, throws] = [live, holds, throws].map(|masks| emitter.element(masks, index, 8));
    let live = emitter.ins().load(I64, PLAIN, live, 0);
    let outcome = emitter.evaluate(&plan.mask, Word::Rows(live));
    for (word, address) in [(outcome.holds, holds), (outcome.throws, throws)] {
        let word = emitter.word_value(word);
        emitter.ins().store(PLAIN, word, address, 0);
    }
    let next = emitter.ins().iadd_imm_s(index, 1);
    let more = emitter.ins().icmp(IntCC::UnsignedLessThan, next, words);
    emitter.jump_if(more, each_word, &[next]);
    emitter.ins().return_(&[]);

    emitter.builder.seal_all_blocks();
    emitter.builder.finalize(emitter.unit.isa.frontend_config());
}

struct Emitter<'a, 'u> {
    builder: FunctionBuilder<'a>,
    unit: &'a mut Unit<'u>,
    per_value: Option<rowsplit_frontend::ir::FieldId>,
    frame: Value,
    /// The index of the word in hand, from row zero.
    word: Value,
    /// Holds the result and the arguments of a call.
    call_slot: Option<StackSlot>,
}

impl<'a> Emitter<'a, '_> {
    fn ins(&mut self) -> FuncInstBuilder<'_, 'a> {
        self.builder.ins()
    }

    fn type_of(&self, value: Value) -> Type {
        self.builder.func.dfg.value_type(value)
    }

    /// The low bits of `bits`, as an integer of type `ty`.
    fn int(&mut self, ty: Type, bits: i64) -> Value {
        self.ins().iconst(ty, (bits as u64 & u64::MAX >> (64 - ty.bits())) as i64)
    }

    fn address<T>(&mut self, pointer: *const T) -> Value {
        self.int(I64, pointer.expose_provenance() as i64)
    }

    /// The address of a copy of `table` that lives as long as the code.
    fn pooled<T: Any + Send + Sync>(&mut self, table: Vec<T>) -> Value {
        let address = self.address(table.as_ptr());
        self.unit.pool.0.push(Box::new(table));
        address
    }

    /// `base + index * size`.
    fn element(&mut self, base: Value, index: Value, size: usize) -> Value {
        let offset = self.ins().imul_imm_s(index, size as i64);
        self.ins().iadd(base, offset)
    }

    fn frame_word(&mut self, offset: usize) -> Value {
        let frame = self.frame;
        self.ins().load(I64, FIXED, frame, offset as i32)
    }

    fn slot(&mut self, uniform: UniformId) -> Value {
        let slots = self.frame_word(offset_of!(Frame, slots));
        self.ins().iadd_imm_s(slots, (uniform.0 * size_of::<Slot>()) as i64)
    }

    fn block(&mut self, parameters: &[Type]) -> Block {
        let block = self.builder.create_block();
        for &ty in parameters {
            self.builder.append_block_param(block, ty);
        }
        block
    }

    /// Goes on in `block`, and gives its parameters.
    fn enter<const N: usize>(&mut self, block: Block) -> [Value; N] {
        self.builder.switch_to_block(block);
        std::array::from_fn(|it| self.builder.block_params(block)[it])
    }

    /// Starts a loop with these values, and gives its head and its variables.
    fn enter_loop<const N: usize>(&mut self, start: [Value; N]) -> (Block, [Value; N]) {
        let head = self.block(&start.map(|it| self.type_of(it)));
        self.jump(head, &start);
        (head, self.enter(head))
    }

    fn jump(&mut self, block: Block, values: &[Value]) {
        self.ins().jump(block, &arguments(values));
    }

    /// Jumps if `condition` is not zero, and otherwise goes on.
    fn jump_if(&mut self, condition: Value, block: Block, values: &[Value]) {
        let next = self.block(&[]);
        self.ins().brif(condition, block, &arguments(values), next, &[]);
        self.builder.switch_to_block(next);
    }

    /// Jumps if `condition` is zero, and otherwise goes on.
    fn jump_unless(&mut self, condition: Value, block: Block, values: &[Value]) {
        let flow = &self.builder.func.dfg;
        let source = flow.value_def(condition).inst().map(|it| flow.insts[it]);
        if matches!(source, Some(InstructionData::UnaryImm { imm, .. }) if imm.bits() != 0) {
            return;
        }
        let next = self.block(&[]);
        self.ins().brif(condition, next, &[], block, &arguments(values));
        self.builder.switch_to_block(next);
    }
}

fn arguments(values: &[Value]) -> Vec<BlockArg> {
    values.iter().map(|&it| it.into()).collect()
}
