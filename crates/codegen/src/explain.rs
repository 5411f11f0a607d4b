//! Shows what a request compiles to, without running it.

use std::fmt::Write;

use cranelift_codegen::control::ControlPlane;
use cranelift_frontend::FunctionBuilderContext;
use rowsplit_frontend::ir::{Graph, NodeId, Op};

use rowsplit_javalib::text::{ByteClass, BytePattern, Place};

use crate::emit::{StagePlan, emit_stage};
use crate::plan::{Bits, LaneOp, LaneTest, Lanes, RowWork, Term};
use crate::{Action, CodegenError, Logic, Output, Request, Routine, Step};

/// How far to follow a condition on its way to machine code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// The stages and their terms, in the order in which they run.
    #[default]
    Plan,
    /// Each stage's Cranelift IR, after optimisation.
    Clif,
    /// Each stage's instructions.
    Assembly,
}

/// The most characters shown of one expression.
const EXPRESSION_WIDTH: usize = 200;

pub fn explain(request: &Request, detail: Detail) -> Result<String, CodegenError> {
    let isa = request.target.isa()?;
    let (steps, stages, mut unit) = request.plan(&*isa);
    let mut out = format!("target: {}\n", isa.triple());
    let printer = Printer { graph: request.graph, stages: &stages };
    for step in &steps {
        printer.step(&mut out, step, 0);
    }
    for (number, stage) in stages.iter().enumerate().filter(|_| detail != Detail::Plan) {
        let mut context = cranelift_codegen::Context::new();
        emit_stage(&mut unit, stage, &mut context.func, &mut FunctionBuilderContext::new());
        context.set_disasm(true);
        let code = context
            .compile(&*isa, &mut ControlPlane::default())
            .map_err(|it| CodegenError::debug(it.inner))?;
        let assembly = code.vcode.clone().filter(|_| detail == Detail::Assembly);
        let _ = write!(
            out,
            "\nstage {number}:\n{}",
            assembly.unwrap_or_else(|| context.func.to_string())
        );
    }
    Ok(out)
}

struct Printer<'a> {
    graph: &'a Graph,
    stages: &'a [StagePlan],
}

impl Printer<'_> {
    fn step(&self, out: &mut String, step: &Step, depth: usize) {
        tree(out, step, depth, &|out, action, depth| match action {
            Action::Stage { stage, .. } => {
                line(out, depth, &format!("stage {}", stage.0));
                tree(out, &self.stages[stage.0].mask, depth + 1, &|out, term, depth| {
                    self.term(out, term, depth)
                });
            }
            Action::Routine(Routine::Search { field, needle }) => {
                let (name, pattern) = (self.name(*field), pattern_text(&needle.pattern));
                line(out, depth, &format!("search {name} for {pattern}"));
            }
            Action::Routine(Routine::Remember { field, test, .. }) => {
                line(
                    out,
                    depth,
                    &format!("remember for values of {} that repeat", self.name(*field)),
                );
                self.step(out, test, depth + 1);
            }
            Action::Routine(Routine::PerValue { field, test, .. }) => {
                line(
                    out,
                    depth,
                    &format!("once for each value of the dictionary {}", self.name(*field)),
                );
                self.step(out, test, depth + 1);
            }
        });
    }

    fn term(&self, out: &mut String, term: &Term, depth: usize) {
        let text = match term {
            Term::Bits(bits) => format!("bits: {}", self.bits(*bits)),
            Term::Require(bits) => format!("throw unless {}", self.bits(*bits)),
            Term::Store(lanes) => format!("vector store: {}", self.lanes(lanes)),
            Term::Vector(test) => {
                line(out, depth, "vector");
                return tree(out, test, depth + 1, &|out, test, depth| {
                    line(out, depth, &self.lane_test(test))
                });
            }
            Term::Rows(rows) => match &rows.work {
                RowWork::Output(Output::Test(node) | Output::Value(node)) => {
                    let kind = if rows.ascii.is_empty() { "" } else { " of ASCII" };
                    let mut text = format!("each live row{kind}: ");
                    self.node(&mut text, *node);
                    text
                }
                RowWork::Pattern(field, pattern) => {
                    format!("each live row: {} has {}", self.name(*field), pattern_text(pattern))
                }
            },
            Term::Routine(_) => return,
        };
        line(out, depth, &text);
    }

    fn bits(&self, bits: Bits) -> String {
        match bits {
            Bits::None => "false".to_owned(),
            Bits::Valid(field) => format!("{} is not null", self.name(field)),
            Bits::True(field) => self.name(field),
            Bits::Ready(uniform) => format!("uniform {} has a value", uniform.0),
        }
    }

    fn lane_test(&self, test: &LaneTest) -> String {
        match test {
            LaneTest::Within(lanes, low, high) => match (self.lanes(lanes), lanes.limits()) {
                (lanes, _) if low == high => format!("{lanes} == {low}"),
                (lanes, (min, _)) if *low == min => format!("{lanes} <= {high}"),
                (lanes, (_, max)) if *high == max => format!("{lanes} >= {low}"),
                (lanes, _) => format!("{low} <= {lanes} <= {high}"),
            },
            LaneTest::WithinUniform(lanes, uniform) => {
                format!("{} within uniform {}", self.lanes(lanes), uniform.0)
            }
            LaneTest::InTable(bits, _) => format!("a table has bit {}", self.lanes(bits)),
            LaneTest::Compare(op, left, right) => {
                format!("{op:?}({}, {})", self.lanes(left), self.lanes(right))
            }
        }
    }

    fn lanes(&self, lanes: &Lanes) -> String {
        let operands =
            lanes.operands.iter().map(|it| self.lanes(it)).collect::<Vec<_>>().join(", ");
        match lanes.op {
            LaneOp::Constant(bits) if lanes.ty.is_int() => bits.to_string(),
            LaneOp::Constant(bits) if lanes.ty.bytes() == 4 => {
                f32::from_bits(bits as u32).to_string()
            }
            LaneOp::Constant(bits) => f64::from_bits(bits as u64).to_string(),
            LaneOp::Uniform(uniform) => format!("uniform {}", uniform.0),
            LaneOp::Column(field) => format!("{}: {}", self.name(field), lanes.ty),
            LaneOp::Half(field, half) => {
                format!("{}.{}", self.name(field), ["low", "high"][usize::from(half)])
            }
            LaneOp::TextLength(field) => format!("{}.bytes", self.name(field)),
            LaneOp::TextWord(field, index) => {
                format!("{}[{}..{}]", self.name(field), 4 * index, 4 * index + 4)
            }
            LaneOp::Convert | LaneOp::ZeroExtend => format!("{}({operands})", lanes.ty),
            LaneOp::Quotient(divisor) => format!("Divide({operands}, {divisor})"),
            LaneOp::Negate => format!("Negate({operands})"),
            LaneOp::Arithmetic(op) => format!("{op:?}({operands})"),
            LaneOp::Math(op) => format!("{op:?}({operands})"),
        }
    }

    fn node(&self, out: &mut String, id: NodeId) {
        let node = &self.graph[id];
        let _ = match &node.op {
            Op::Box | Op::Unbox if out.len() < EXPRESSION_WIDTH => {
                return self.node(out, node.operands[0]);
            }
            _ if out.len() >= EXPRESSION_WIDTH => return out.push('…'),
            Op::Field(field) => return out.push_str(&self.name(*field)),
            Op::Constant(value) | Op::Prepared { written: value, .. } => {
                return out
                    .extend(format!("{:?}", value.as_value()).chars().take(EXPRESSION_WIDTH));
            }
            Op::Call(builtin) => write!(out, "{}(", builtin.name),
            Op::Convert | Op::Cast => write!(out, "{}(", node.ty),
            Op::Arithmetic(op) => write!(out, "{op:?}("),
            Op::Compare(op) => write!(out, "{op:?}("),
            Op::In(set) => write!(out, "InSetOf{}(", set.values().len()),
            op => write!(out, "{op:?}("),
        };
        for (position, &operand) in node.operands.iter().enumerate().take(8) {
            out.push_str(if position > 0 { ", " } else { "" });
            self.node(out, operand);
        }
        out.push_str(if node.operands.len() > 8 { ", …)" } else { ")" });
    }

    fn name(&self, field: rowsplit_frontend::ir::FieldId) -> String {
        self.graph[field].path.join(".")
    }
}

/// In the manner of a regular expression.
fn pattern_text(pattern: &BytePattern) -> String {
    let class = |class: &ByteClass| match *class {
        ByteClass::ANY => ".".to_owned(),
        ByteClass::NOT_ASCII => "[not ASCII]".to_owned(),
        ByteClass::Masked { mask: 0xFF, wanted } => wanted.escape_ascii().to_string(),
        class => {
            let members: Vec<u8> = (0..128).filter(|byte| class.ascii() >> byte & 1 == 1).collect();
            let ranges = members.chunk_by(|low, high| low + 1 == *high).map(|range| match range {
                [first, .., last] => format!("{}-{}", first.escape_ascii(), last.escape_ascii()),
                _ => range.escape_ascii().to_string(),
            });
            let others = if class.is_ascii() { "" } else { ", not ASCII" };
            format!("[{}{others}]", ranges.collect::<String>())
        }
    };
    let start = if matches!(pattern.place, Place::Start | Place::Whole) { "^" } else { "" };
    let end = if matches!(pattern.place, Place::End | Place::Whole) { "$" } else { "" };
    format!("/{start}{}{end}/", pattern.classes.iter().map(class).collect::<String>())
}

fn tree<Leaf>(
    out: &mut String,
    logic: &Logic<Leaf>,
    depth: usize,
    leaf: &impl Fn(&mut String, &Leaf, usize),
) {
    let heading = match (logic, logic.as_constant()) {
        (Logic::Leaf(it), _) => return leaf(out, it, depth),
        (Logic::All(terms) | Logic::Any(terms), _) if terms.len() == 1 => {
            return tree(out, &terms[0], depth, leaf);
        }
        (_, Some(value)) => &value.to_string(),
        (Logic::Not(_), _) => "not",
        (Logic::All(_), _) => "all of",
        (Logic::Any(_), _) => "any of",
        (Logic::Eager(op, _), _) => &format!("{op:?} of both").to_lowercase(),
        (Logic::If(_), _) => "if, then, else",
    };
    line(out, depth, heading);
    for child in logic.children() {
        tree(out, child, depth + 1, leaf);
    }
}

fn line(out: &mut String, depth: usize, text: &str) {
    let _ = writeln!(out, "{:1$}{text}", "", 2 * depth);
}
