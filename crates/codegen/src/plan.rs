//! What a condition is lowered to: steps over blocks, masks over words, and tests over lanes.

use cranelift_codegen::ir::Type as LaneType;
use memchr::memmem::Finder;
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId, NodeId};
use rowsplit_javalib::{Primitive, Type};

use crate::Logic;
use crate::uniform::UniformId;

/// What a kernel computes for each row.
#[derive(Clone, Copy, Debug)]
pub enum Output {
    Test(NodeId),
    /// Holds where the value is not null. A number is stored in `Frame::output`, in its own width;
    /// any other value goes to `Frame::sink`, in row order.
    Value(NodeId),
}

impl Output {
    pub fn node(self) -> NodeId {
        let (Output::Test(node) | Output::Value(node)) = self;
        node
    }

    pub fn with_node(self, node: NodeId) -> Self {
        match self {
            Output::Test(_) => Output::Test(node),
            Output::Value(_) => Output::Value(node),
        }
    }
}

/// The width of a value that is stored in `Frame::output`. `None` for one that goes to the sink.
pub fn stored_bytes(ty: Type) -> Option<usize> {
    match ty.unboxed()? {
        Primitive::Boolean | Primitive::Char => None,
        number => Some(crate::emit::machine_type(number).bytes() as usize),
    }
}

/// What the runtime does with a block of rows.
pub type Step = Logic<Action>;

#[derive(Clone, Debug)]
pub enum Action {
    Stage(StageId),
    Routine(Routine<Step>),
}

#[derive(Clone, Copy, Debug)]
pub struct StageId(pub(crate) usize);

/// Work that Rust does for a whole block at once. No live row is null in `field`.
#[derive(Clone, Debug)]
pub enum Routine<Inner> {
    /// Whether the text holds these bytes, of which there is at least one.
    Search { field: FieldId, needle: Box<Finder<'static>> },
    /// Runs `test` on a dictionary's values, and gives each row the outcome of its own.
    PerValue { field: FieldId, test: Box<Inner>, id: NodeId, reads_the_present: bool },
}

/// What generated code does with a word of rows.
pub(crate) type Mask = Logic<Term>;

#[derive(Clone, Debug)]
pub(crate) enum Term {
    Bits(Bits),
    /// True where the bits are set, and throws elsewhere.
    Require(Bits),
    /// Computed for every row, live or not.
    Vector(Test),
    /// Stores every row's value, and is true.
    Store(Lanes),
    /// Computed for each live row in turn.
    Rows(Rows),
    Routine(Routine<Mask>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bits {
    None,
    Valid(FieldId),
    True(FieldId),
    /// Set unless computing the uniform threw.
    Ready(UniformId),
}

#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub work: RowWork,
    /// Fields that are null in no live row.
    pub valid: Vec<FieldId>,
    pub may_throw: bool,
    /// Roughly in nanoseconds.
    pub cost: usize,
    /// The number of nodes.
    pub size: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum RowWork {
    Output(Output),
    Literal(FieldId, Literal),
}

/// Bytes that a text has at one end.
#[derive(Clone, Debug)]
pub(crate) struct Literal {
    pub bytes: Vec<u8>,
    pub place: Place,
    pub case: Case,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Whole,
    Start,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Case {
    Exact,
    /// An ASCII letter also matches its other case.
    IgnoreAscii,
}

impl Literal {
    /// For each byte, the bits that count and what they must be.
    pub fn pattern(&self) -> impl Iterator<Item = (u8, u8)> {
        self.bytes.iter().map(|&byte| {
            let folds = self.case == Case::IgnoreAscii && byte.is_ascii_alphabetic();
            let mask = if folds { !0x20 } else { !0 };
            (mask, byte & mask)
        })
    }

    /// The mask and the wanted bits of `count` bytes from `start`, as little-endian integers.
    pub fn word(&self, start: usize, count: usize) -> (u64, u64) {
        (self.pattern().skip(start).take(count).zip((0..).step_by(8))).fold(
            (0, 0),
            |(masks, wanted), ((mask, byte), shift)| {
                (masks | u64::from(mask) << shift, wanted | u64::from(byte) << shift)
            },
        )
    }
}

/// Vector code without branches, which cannot throw.
pub(crate) type Test = Logic<LaneTest>;

#[derive(Clone, Debug)]
pub(crate) enum LaneTest {
    /// Signed, and with both ends.
    Within(Lanes, i64, i64),
    /// The same, with ends that are computed for each call.
    WithinUniform(Lanes, UniformId),
    Compare(Comparison, Lanes, Lanes),
}

/// One number for each row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lanes {
    pub ty: LaneType,
    pub op: LaneOp,
    pub operands: Vec<Lanes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LaneOp {
    /// The number's bits.
    Constant(i64),
    Uniform(UniformId),
    Column(FieldId),
    /// The low (0) or high (1) half of a 128-bit column.
    Half(FieldId, u8),
    /// In bytes.
    TextLength(FieldId),
    /// Four bytes of the text, from four times this index. Those past its end are arbitrary.
    TextWord(FieldId, u8),
    /// Java's conversion to the lanes' type; never from a float to an integer.
    Convert,
    ZeroExtend,
    Negate,
    /// A shift takes a constant on its right, and only floats are divided.
    Arithmetic(Arithmetic),
    Math(MathOp),
}

/// The functions of `java.lang.Math` that are instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum MathOp {
    Abs,
    Min,
    Max,
    Sqrt,
    Floor,
    Ceil,
    Rint,
}

impl Lanes {
    pub fn leaf(ty: LaneType, op: LaneOp) -> Self {
        Self { ty, op, operands: Vec::new() }
    }

    pub fn apply(self, op: LaneOp, ty: LaneType) -> Self {
        Self { ty, op, operands: vec![self] }
    }

    pub fn with_constant(self, op: Arithmetic, constant: i64) -> Self {
        let ty = self.ty;
        Self {
            ty,
            op: LaneOp::Arithmetic(op),
            operands: vec![self, Self::leaf(ty, LaneOp::Constant(constant))],
        }
    }

    /// The smallest and the largest signed value of a lane.
    pub fn limits(&self) -> (i64, i64) {
        let unused = 64 - self.ty.bits();
        (i64::MIN >> unused, i64::MAX >> unused)
    }

    pub fn size(&self) -> usize {
        1 + self.operands.iter().map(Lanes::size).sum::<usize>()
    }
}

impl Term {
    pub fn may_throw(&self) -> bool {
        match self {
            Term::Bits(_) | Term::Vector(_) | Term::Store(_) => false,
            Term::Require(_) => true,
            Term::Rows(rows) => rows.may_throw,
            Term::Routine(Routine::Search { .. }) => false,
            Term::Routine(Routine::PerValue { test, .. }) => test.any_leaf(&Term::may_throw),
        }
    }

    /// Roughly in tenths of a nanosecond for each row.
    pub fn cost(&self) -> usize {
        match self {
            Term::Bits(_) | Term::Require(_) => 0,
            Term::Vector(_) => self.size(),
            Term::Routine(Routine::PerValue { .. }) => 5,
            Term::Routine(Routine::Search { .. }) => 40,
            Term::Rows(rows) => rows.cost.saturating_mul(10),
            Term::Store(_) => usize::MAX,
        }
    }

    /// Roughly how much code it takes.
    pub fn size(&self) -> usize {
        match self {
            Term::Bits(_) | Term::Require(_) | Term::Routine(_) => 1,
            Term::Vector(test) => test.sum(&|test| match test {
                LaneTest::Within(lanes, ..) | LaneTest::WithinUniform(lanes, _) => 1 + lanes.size(),
                LaneTest::Compare(_, left, right) => left.size() + right.size(),
            }),
            Term::Store(lanes) => lanes.size(),
            Term::Rows(rows) => rows.size.saturating_add(4),
        }
    }
}
