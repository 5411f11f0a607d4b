//! What every dialect lowers a condition to.

use rowsplit_javalib::Type;

use crate::Diagnostic;
use crate::ir::{FieldId, Graph, NodeId};

#[derive(Clone, Debug)]
pub struct Condition {
    /// The text that every span points into: the condition with its variables expanded.
    pub source: String,
    pub graph: Graph,
    /// A `boolean`.
    pub root: NodeId,
    /// A rejected row's reason lists each part that is false on it. One that throws is left out.
    pub parts: Vec<Part>,
    pub part_separator: &'static str,
    pub readings: Vec<Reading>,
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug)]
pub struct Part {
    /// A `boolean`.
    pub test: NodeId,
    pub failure: String,
}

/// A type that the condition reads a field as. The cells of a text file may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    pub field: FieldId,
    pub ty: Type,
}
