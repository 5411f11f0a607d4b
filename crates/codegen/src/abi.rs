//! The contract between generated code and Rust: what a stage is given, and what it may call.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use rowsplit_frontend::builtins::guarded;
use rowsplit_frontend::ir::{FieldId, Graph, NodeId};
use rowsplit_frontend::{ConstantSet, Evaluator};
use rowsplit_javalib::{Context, OwnedValue, Result, Value};

use crate::Slot;

/// The rows in one mask word. A stage reads whole words of every column.
pub const WORD_ROWS: usize = 64;

/// How far past a text's start offset a stage may read, however short the text.
pub const TEXT_PADDING: usize = 8;

/// A generated function. It takes `words` words of `live`, from row `64 * first_word` of the
/// frame's columns, and writes as many to `holds` and `throws`. `words` is not zero.
pub type Stage = unsafe extern "C" fn(
    frame: *mut Frame,
    first_word: usize,
    words: usize,
    live: *const u64,
    holds: *mut u64,
    throws: *mut u64,
);

#[repr(C)]
pub struct Frame<'a> {
    /// One for each field.
    pub columns: *const Buffers,
    /// One for each of the kernel's uniforms.
    pub slots: *const Slot<'a>,
    /// Stages release it between rows, so nothing else may borrow from it.
    pub cx: *mut Context,
    /// The number of row zero, for `Math.random()`.
    pub first_row: u64,
    /// Where the number of row zero is stored, with room for whole words.
    pub output: *mut u8,
    pub sink: Option<&'a mut dyn Sink>,
    pub cells: &'a dyn Cells,
    pub graph: &'a Graph,
}

/// Where row zero of a column is, or would be.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Buffers {
    pub validity: *const u8,
    /// Numbers, bits, offsets or views.
    pub values: *const u8,
    /// What offsets count from; for views, a table of at least one buffer's address.
    pub data: *const u8,
}

/// Reads the cells that generated code does not load by itself.
pub trait Cells {
    fn read<'a>(&'a self, cx: &'a Context, field: FieldId, row: usize) -> Result<Value<'a>>;
}

/// Takes the computed values that are no numbers. It must copy what it keeps.
pub trait Sink {
    fn push(&mut self, cx: &Context, row: usize, value: Value<'_>) -> Result<()>;
}

// Generated code calls what follows. A function that returns a `bool` and no answer returns false if it threw.

pub(crate) extern "C" fn read_cell<'a>(
    frame: &Frame<'a>,
    cx: &'a Context,
    field: FieldId,
    row: usize,
    result: &mut MaybeUninit<Value<'a>>,
) -> bool {
    let cells = frame.cells;
    guarded(|| cells.read(cx, field, row)).map(|value| result.write(value)).is_ok()
}

/// Has the evaluator apply a node that has no code of its own.
///
/// # Safety
/// `operands` points at one value for each of the node's operands.
pub(crate) unsafe extern "C" fn apply<'a>(
    frame: &Frame<'a>,
    cx: &'a Context,
    node: NodeId,
    operands: *const Value<'a>,
    result: &mut MaybeUninit<Value<'a>>,
) -> bool {
    let graph = frame.graph;
    // SAFETY: the caller's promise.
    let operands = unsafe { std::slice::from_raw_parts(operands, graph[node].operands.len()) };
    let value = Evaluator { graph, cx, row: &() }.apply_guarded(node, operands);
    value.map(|value| result.write(value)).is_ok()
}

/// Room for the members of an array, which may be too many for the stack.
pub(crate) extern "C" fn allocate(cx: &Context, count: usize) -> *mut Value<'_> {
    cx.scratch(count * size_of::<Value>()).alloc_slice_fill_copy(count, Value::Null).as_mut_ptr()
}

pub(crate) extern "C" fn set_contains(set: &ConstantSet, value: &Value<'_>) -> bool {
    set.contains(*value)
}

pub(crate) extern "C" fn push(
    frame: &mut Frame<'_>,
    cx: &Context,
    row: usize,
    value: &Value<'_>,
) -> bool {
    frame.sink.as_mut().is_some_and(|sink| guarded(|| sink.push(cx, row, *value)).is_ok())
}

pub(crate) extern "C" fn release(cx: &mut Context) {
    cx.release();
}

// Generated code takes a slice for its address and then its length, which Rust does not promise.
const _: () = {
    #[repr(C)]
    struct Parts(*const u8, usize);
    // SAFETY: both are two words. With the other order, reading an address as a number would not compile.
    let parts = unsafe { std::mem::transmute::<&[u8], Parts>(&[0; 3]) };
    assert!(parts.1 == 3 && !parts.0.is_null());
};

/// A constant's three words, for generated code to load, together with what they point at.
#[repr(C)]
pub(crate) struct Pinned {
    words: MaybeUninit<[u64; 3]>,
    _owner: OwnedValue,
}

impl Pinned {
    pub fn new(owner: OwnedValue) -> Self {
        // SAFETY: the sizes are the same, and a `MaybeUninit` may hold any bytes.
        let words =
            unsafe { std::mem::transmute::<Value, MaybeUninit<[u64; 3]>>(owner.as_value()) };
        Self { words, _owner: owner }
    }
}
