//! Compiled expressions that run on any batch with their fields.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use arrow_array::RecordBatch;
use arrow_buffer::BooleanBuffer;
use arrow_schema::{Fields, Schema};
use rowsplit_codegen::{
    CodegenError, Detail, Kernel, Layout, Output, Request, Target, stored_bytes,
};
use rowsplit_frontend::ir::{Graph, NodeId, Op};
use rowsplit_frontend::{Diagnostic, Evaluator, Row, Span, fold, simplify};
use rowsplit_javalib::{Context, Environment, Exception, Throw, Value, object};

use crate::column::Column;
use crate::execute::{Destination, Execution, Subject};
use crate::kernels::{Compiled, Kernels};
use crate::{Bounds, Input};

pub struct Program {
    /// What errors are explained from, and each output's root in it.
    folded: (Graph, Vec<NodeId>),
    /// What is compiled.
    graph: Arc<Graph>,
    outputs: Vec<Output>,
    environment: Arc<Environment>,
    target: Target,
    kernels: Kernels,
}

/// What differs from one call to the next.
#[derive(Clone, Debug)]
pub struct Call {
    /// The present, in milliseconds since 1970.
    pub now: i64,
    /// The number of the input's first row, for `Math.random()`.
    pub first_row: u64,
    pub cancelled: Option<Arc<AtomicBool>>,
}

/// Two disjoint sets of an input's rows.
pub struct Outcomes {
    pub holds: BooleanBuffer,
    pub throws: BooleanBuffer,
}

/// Why a row threw.
pub struct Thrown {
    pub throw: Throw,
    pub span: Span,
    /// The fields under the expression that threw, with their values as text. `None` is null.
    pub values: Vec<(String, Option<String>)>,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("{0}")]
    Schema(String),
    #[error(transparent)]
    Codegen(#[from] CodegenError),
    #[error("the call was cancelled")]
    Cancelled,
}

/// The most fields that an error quotes.
const QUOTED_FIELDS: usize = 8;

impl Program {
    /// Refuses a constant that is past a limit. No code is generated before layouts are known.
    pub fn new(
        graph: &Graph,
        outputs: &[Output],
        environment: Arc<Environment>,
        target: Target,
    ) -> Result<Self, Diagnostic> {
        let cx = Context::new(environment.clone(), 0);
        let mut folded_roots: Vec<NodeId> = outputs.iter().map(|output| output.node()).collect();
        let folded = fold(graph, &mut folded_roots, &cx)?;
        let mut roots = folded_roots.clone();
        let graph = Arc::new(simplify(&folded, &mut roots, &cx));
        let outputs =
            outputs.iter().zip(roots).map(|(output, root)| output.with_node(root)).collect();
        Ok(Self {
            folded: (folded, folded_roots),
            graph,
            outputs,
            environment,
            target,
            kernels: Kernels::default(),
        })
    }

    /// Generates the code for batches of this schema that have no nulls.
    pub fn prepare(&self, schema: &Schema) -> Result<(), RunError> {
        let is_read =
            |name: &String| self.graph.fields().any(|(_, field)| field.path.first() == Some(name));
        let read: Fields =
            schema.fields().iter().filter(|field| is_read(field.name())).cloned().collect();
        self.compiled(&self.bind(&RecordBatch::new_empty(Arc::new(Schema::new(read))))?).map(drop)
    }

    /// The plan or the code for a batch's layouts.
    pub fn explain(
        &self,
        batch: &RecordBatch,
        target: &Target,
        detail: Detail,
    ) -> Result<String, RunError> {
        let layouts: Vec<Layout> = self.bind(batch)?.columns.iter().map(Column::layout).collect();
        Ok(rowsplit_codegen::explain(&Request { target, ..self.request(&layouts) }, detail)?)
    }

    pub fn bind(&self, batch: &RecordBatch) -> Result<Input, RunError> {
        Input::bind(&self.graph, batch)
    }

    /// Runs a test on the rows of `live`, or on all. `input` is this program's.
    pub fn test(
        &self,
        output: usize,
        input: &Input,
        live: Option<&BooleanBuffer>,
        call: &Call,
    ) -> Result<Outcomes, RunError> {
        self.run(output, input, live, Destination::default(), call)
    }

    /// False only if no row within these bounds can pass the test or throw.
    pub fn may_hold_or_throw(&self, output: usize, bounds: &[Bounds], call: &Call) -> bool {
        let cx = Context::new(self.environment.clone(), call.now);
        crate::bounds::may_hold_or_throw(&self.graph, self.outputs[output].node(), bounds, &cx)
    }

    /// Evaluates one row that threw again, for the details.
    pub fn thrown(&self, output: usize, input: &Input, row: usize, call: &Call) -> Thrown {
        let (graph, root) = (&self.folded.0, self.folded.1[output]);
        let cx = Context::new(self.environment.clone(), call.now);
        cx.row.set(call.first_row.wrapping_add(row as u64));
        let row = input.row(row);
        let (node, throw) = match (Evaluator { graph, cx: &cx, row: &row }).value(root) {
            Err(failure) => (expression_around(graph, failure.node), failure.throw),
            Ok(_) => (root, Exception::Conversion.with("the value does not fit its column")),
        };
        let quote = |field| {
            let text = |value| {
                object::to_text(&cx, value)
                    .map(|it| it.to_string_lossy().into_owned())
                    .unwrap_or_default()
            };
            let value = row.read(&cx, field).ok().filter(|it| !it.is_null());
            (graph[field].path.join("."), value.map(|it: Value| text(it)))
        };
        Thrown {
            throw,
            span: graph[node].span,
            values: fields_under(graph, node).into_iter().map(quote).collect(),
        }
    }

    /// The bytes that an output stores for each row, if it is a number.
    pub(crate) fn stored_bytes(&self, output: usize) -> Option<usize> {
        match self.outputs[output] {
            Output::Value(node) => stored_bytes(self.graph[node].ty),
            Output::Test(_) => None,
        }
    }

    pub(crate) fn run(
        &self,
        output: usize,
        input: &Input,
        live: Option<&BooleanBuffer>,
        destination: Destination,
        call: &Call,
    ) -> Result<Outcomes, RunError> {
        let bytes = destination.numbers.as_ref().map(|(_, bytes)| *bytes);
        assert_eq!(bytes, self.stored_bytes(output), "the output's numbers have another width");
        let compiled = self.compiled(input)?;
        let [uniforms, mut cx] = [(); 2].map(|()| Context::new(self.environment.clone(), call.now));
        cx.cancelled.clone_from(&call.cancelled);
        let slots: Vec<_> =
            compiled.kernel.uniforms.iter().map(|it| it.evaluate(&self.graph, &uniforms)).collect();
        let execution = Execution {
            compiled: &compiled,
            graph: &self.graph,
            input,
            slots: &slots,
            first_row: call.first_row,
        };

        let live: Option<Vec<u64>> = live.map(|rows| rows.bit_chunks().iter_padded().collect());
        let subject = Subject { live: live.as_deref(), values_of: None };
        let outcome =
            execution.run(&compiled.kernel.steps[output], subject, destination, &mut cx)?;

        let [holds, throws] =
            [outcome.holds, outcome.throws].map(|it| BooleanBuffer::new(it.into(), 0, input.rows));
        Ok(Outcomes { holds, throws })
    }

    fn compiled(&self, input: &Input) -> Result<Arc<Compiled>, RunError> {
        assert_eq!(
            input.columns.len(),
            self.graph.fields().len(),
            "the input is another program's"
        );
        let layouts = input.columns.iter().map(Column::layout).collect();
        Ok(self.kernels.get(layouts, |layouts| Kernel::compile(&self.request(layouts)))?)
    }

    fn request<'a>(&'a self, layouts: &'a [Layout]) -> Request<'a> {
        Request {
            graph: &self.graph,
            outputs: &self.outputs,
            layouts,
            environment: &self.environment,
            target: &self.target,
        }
    }
}

/// The node to blame: an implicit conversion has no text of its own, so its user stands for it.
fn expression_around(graph: &Graph, mut node: NodeId) -> NodeId {
    for (user, candidate) in graph.nodes().skip(node.index()) {
        let is_implicit = graph[node]
            .operands
            .first()
            .is_some_and(|&operand| graph[operand].span == graph[node].span);
        if !is_implicit {
            break;
        }
        if candidate.operands.contains(&node) {
            if matches!(candidate.op, Op::All | Op::Any | Op::If) {
                break;
            }
            node = user;
        }
    }
    node
}

fn fields_under(graph: &Graph, node: NodeId) -> Vec<rowsplit_frontend::ir::FieldId> {
    let (mut fields, mut pending) = (Vec::new(), vec![node]);
    while let Some(node) = pending.pop().filter(|_| fields.len() < QUOTED_FIELDS) {
        match graph[node].op {
            Op::Field(field) if !fields.contains(&field) => fields.push(field),
            _ => pending.extend(graph[node].operands.iter().rev()),
        }
    }
    fields
}
