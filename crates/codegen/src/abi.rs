//! The contract between generated code and Rust: what a stage is given, and what it may call.

#![allow(unsafe_code)]

use std::mem::MaybeUninit;

use rowsplit_frontend::builtins::succeeds;
use rowsplit_frontend::ir::{FieldId, Graph, NodeId};
use rowsplit_frontend::{ConstantSet, Evaluator, Row};
use rowsplit_javalib::{Context, Date, Element, Items, OwnedValue, Result, Value};

use crate::Slot;

/// The rows in one mask word. A stage reads whole words of every column.
pub const WORD_ROWS: usize = 64;

/// How far past a text's start offset a stage may read, however short the text.
pub const TEXT_PADDING: usize = 8;

pub(crate) const LINE_BYTES: usize = 64;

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
    succeeds(|| cells.read(cx, field, row).map(|value| _ = result.write(value)))
}

/// Has the evaluator compute a node that is too large to generate code for.
pub(crate) extern "C" fn evaluate<'a>(
    frame: &Frame<'a>,
    cx: &'a Context,
    node: NodeId,
    index: usize,
    result: &mut MaybeUninit<Value<'a>>,
) -> bool {
    cx.row.set(frame.first_row.wrapping_add(index as u64));
    succeeds(|| {
        let row = cx.scratch(size_of::<CellRow>()).alloc(CellRow { cells: frame.cells, index });
        let value = Evaluator { graph: frame.graph, cx, row }.value(node);
        value.map(|value| _ = result.write(value)).map_err(|failure| failure.throw)
    })
}

struct CellRow<'c> {
    cells: &'c dyn Cells,
    index: usize,
}

impl Row for CellRow<'_> {
    fn read<'a>(&'a self, cx: &'a Context, field: FieldId) -> Result<Value<'a>> {
        self.cells.read(cx, field, self.index)
    }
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
    let evaluator = Evaluator { graph, cx, row: &() };
    succeeds(|| evaluator.apply(node, operands).map(|value| _ = result.write(value)))
}

/// An array of objects.
///
/// # Safety
/// `members` points at `count` values from [`allocate`], which are not written again.
pub(crate) unsafe extern "C" fn array<'a>(
    cx: &'a Context,
    element: &Element,
    members: *const Value<'a>,
    count: usize,
    result: &mut MaybeUninit<Value<'a>>,
) -> bool {
    // SAFETY: the caller's promise.
    let members = unsafe { std::slice::from_raw_parts(members, count) };
    let items = cx.scratch(size_of::<Items>()).alloc_with(|| Items::new(members));
    result.write(Value::Array(*element, items));
    true
}

/// `getTime()` of any kind of date.
pub(crate) extern "C" fn millis(date: &Value<'_>) -> i64 {
    Date::of(*date).map_or(0, |date| date.millis)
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
    frame.sink.as_mut().is_some_and(|sink| succeeds(|| sink.push(cx, row, *value)))
}

pub(crate) extern "C" fn release(cx: &mut Context) {
    cx.release();
}

/// Asks for the cache lines from `address` on, which need not exist.
pub(crate) extern "C" fn read_ahead(address: *const u8, lines: usize) {
    (0..lines).for_each(|line| prefetch(address.wrapping_add(line * LINE_BYTES)));
}

/// Starts to bring memory into the cache, and does not wait for it.
#[inline(always)]
pub fn prefetch(address: *const u8) {
    // SAFETY: a prefetch does not fault, whatever the address.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, preserves_flags));
    }
}

// Generated code writes a timestamp's `nanos` as the tag 1 and then the number.
const _: () = {
    // SAFETY: both are two initialised halves.
    let halves = unsafe { std::mem::transmute::<Option<u32>, [u32; 2]>(Some(7)) };
    assert!(halves[0] == 1 && halves[1] == 7);
};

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
