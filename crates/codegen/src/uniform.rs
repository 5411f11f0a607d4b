//! Values that are the same for every row of a call but not constant, such as `new Date()`.

use rowsplit_frontend::Evaluator;
use rowsplit_frontend::ir::{Graph, NodeId};
use rowsplit_javalib::{Context, Value};

use crate::threshold::Threshold;

#[derive(Clone, Copy, Debug)]
pub struct Uniform(pub(crate) Source);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    Value(NodeId),
    Threshold(Threshold),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct UniformId(pub usize);

/// A uniform's value during one call, as generated code reads it.
#[repr(C)]
pub struct Slot<'a> {
    /// All ones, or zero if it threw.
    pub(crate) ready: u64,
    pub(crate) low: i64,
    pub(crate) high: i64,
    pub(crate) value: Value<'a>,
}

impl Uniform {
    /// `cx` holds the value, so it must be another than the one that the kernel releases.
    pub fn evaluate<'a>(&self, graph: &'a Graph, cx: &'a Context) -> Slot<'a> {
        let threw = Slot { ready: 0, low: 0, high: 0, value: Value::Null };
        let slot = match self.0 {
            Source::Value(node) => {
                let value = Evaluator { graph, cx, row: &() }.value(node);
                value.ok().map(|value| Slot { ready: !0, value, ..threw })
            }
            Source::Threshold(threshold) => (threshold.range(graph, cx)).map(|range| Slot {
                ready: !0,
                low: *range.start() as i64,
                high: *range.end() as i64,
                ..threw
            }),
        };
        slot.unwrap_or(threw)
    }
}

#[derive(Default)]
pub(crate) struct Uniforms(pub Vec<Uniform>);

impl Uniforms {
    pub fn add(&mut self, source: Source) -> UniformId {
        self.0.push(Uniform(source));
        UniformId(self.0.len() - 1)
    }
}
