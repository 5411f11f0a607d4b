//! What a condition is lowered to: steps over blocks, masks over words, and tests over lanes.

use cranelift_codegen::ir::Type as LaneType;
use rowsplit_frontend::ir::{Arithmetic, Comparison, FieldId, NodeId};
use rowsplit_javalib::text::BytePattern;
use rowsplit_javalib::{Primitive, Type};

use crate::table::BitTable;
use crate::uniform::UniformId;
use crate::{Logic, Needle};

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
    /// Row by row, it reads the bytes of `texts`, which are null on no live row.
    Stage {
        stage: StageId,
        texts: Vec<FieldId>,
    },
    Routine(Routine<Step>),
}

#[derive(Clone, Copy, Debug)]
pub struct StageId(pub(crate) usize);

#[derive(Clone, Copy, Debug)]
pub struct MemoId(pub usize);

/// Work that Rust does for a whole block at once. No live row is null in `field`.
#[derive(Clone, Debug)]
pub enum Routine<Inner> {
    /// Whether the text has a pattern.
    Search { field: FieldId, needle: Box<Needle> },
    /// Runs `test`, which reads no other field, on the rows whose value it has not met lately.
    Remember { field: FieldId, test: Box<Inner>, memo: MemoId },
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
    /// Those of them that have only ASCII text in the live rows.
    pub ascii: Vec<FieldId>,
    /// Those of them that are text.
    pub texts: Vec<FieldId>,
    pub may_throw: bool,
    /// Roughly in nanoseconds.
    pub cost: usize,
    /// The number of nodes.
    pub size: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum RowWork {
    Output(Output),
    /// Its classes are masks, and it lies at one end.
    Pattern(FieldId, BytePattern),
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
    /// Whether the table has the bit that a 32-bit lane numbers. No lane is past its end.
    InTable(Lanes, BitTable),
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
    /// Of 32-bit numbers that are not negative, by this divisor, which is above one.
    Quotient(i32),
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

impl LaneTest {
    pub fn lanes(&self) -> impl Iterator<Item = &Lanes> {
        let (first, second) = match self {
            Self::Compare(_, left, right) => (left, Some(right)),
            Self::Within(it, ..) | Self::WithinUniform(it, _) | Self::InTable(it, _) => (it, None),
        };
        [first].into_iter().chain(second)
    }
}

impl Term {
    pub fn may_throw(&self) -> bool {
        match self {
            Term::Bits(_) | Term::Vector(_) | Term::Store(_) => false,
            Term::Require(_) => true,
            Term::Rows(rows) => rows.may_throw,
            Term::Routine(Routine::Search { .. }) => false,
            Term::Routine(Routine::PerValue { test, .. } | Routine::Remember { test, .. }) => {
                test.any_leaf(&Term::may_throw)
            }
        }
    }

    /// Roughly in tenths of a nanosecond for each row.
    pub fn cost(&self) -> usize {
        match self {
            Term::Bits(_) | Term::Require(_) => 0,
            Term::Vector(_) => self.size(),
            Term::Routine(Routine::PerValue { .. }) => 5,
            Term::Routine(Routine::Search { .. }) => 20,
            Term::Routine(Routine::Remember { test, .. }) => test.sum(&Term::cost),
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
                LaneTest::InTable(bits, _) => 16 + bits.size(),
            }),
            Term::Store(lanes) => lanes.size(),
            Term::Rows(rows) => rows.size.saturating_add(4),
        }
    }
}
