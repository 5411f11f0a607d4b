//! What the dialects share while they build IR: finding columns, and reading them as types.

mod places;

use foldhash::HashMap;
use rowsplit_javalib::{Class, Context, Type};

pub use places::Place;

use crate::builtins::row;
use crate::ir::{Field, FieldId, Graph, NodeId, Op};
use crate::{
    CellFormat, Column, Condition, Content, DeclaredType, Diagnostic, Evaluator, Part, Reading,
    Settings, Severity, Span, cells,
};

pub type Checked<T> = Result<T, Diagnostic>;

/// A graph in the making, which may hold several expressions of one source.
pub struct Lowering<'a> {
    pub source: &'a str,
    pub columns: &'a [Column],
    pub settings: &'a Settings,
    pub graph: Graph,
    pub readings: Vec<Reading>,
    pub warnings: Vec<Diagnostic>,
    width: Width,
    /// The nodes that are a nullable field, or a conversion of one.
    nullable: HashMap<NodeId, FieldId>,
    /// The nodes that later passes will visit more than once, which `share` bounds.
    shared_nodes: usize,
}

/// Which Java type a typed column has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// Hop's: every whole number is a `Long`.
    Wide,
    /// Talend's: an Int32 is an `Integer`, or an `int` if the column is not nullable.
    Exact,
}

/// A value whose use may still decide its type.
#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Typed(NodeId),
    /// The `String` of a cell that has no declared type. [`Lowering::read`] gives it one.
    Cell(NodeId, CellFormat),
    /// A `Number` computed from cells, which is a Long on some rows and a Double on others.
    Mixed(NodeId),
}

impl Operand {
    pub fn node(self) -> NodeId {
        let (Self::Typed(node) | Self::Cell(node, _) | Self::Mixed(node)) = self;
        node
    }
}

/// The class that Hop gives a column. Undeclared cells count as text.
pub fn hop_type(column: &Column) -> Type {
    match (&column.declared, &column.content) {
        (Some(declared), _) => boxed(declared.ty),
        (None, Content::Values { wide, .. }) => *wide,
        (None, Content::Cells(_)) => Type::STRING,
        (None, Content::Struct(_)) => Type::OBJECT,
    }
}

/// A primitive's box, and any other type as it is.
pub fn boxed(ty: Type) -> Type {
    ty.primitive().map_or(ty, |it| Type::Object(it.boxed()))
}

impl<'a> Lowering<'a> {
    pub fn new(
        source: &'a str,
        columns: &'a [Column],
        settings: &'a Settings,
        width: Width,
    ) -> Self {
        Self {
            source,
            columns,
            settings,
            graph: Graph::default(),
            readings: Vec::new(),
            warnings: Vec::new(),
            width,
            nullable: HashMap::default(),
            shared_nodes: 0,
        }
    }

    pub fn finish(self, root: NodeId, parts: Vec<Part>, part_separator: &'static str) -> Condition {
        let Self { source, graph, readings, warnings, .. } = self;
        Condition { source: source.into(), graph, root, parts, part_separator, readings, warnings }
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        // More would only bury the first, in a long generated condition.
        const MOST_WARNINGS: usize = 20;
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(Diagnostic { severity: Severity::Warning, ..warning });
        }
    }

    /// A column's value, in its declared type if it has one.
    pub fn field(&mut self, place: &Place, span: Span) -> Checked<Operand> {
        place.check_wholly_allowed(span)?;
        let column = place.column;
        let ty = match column.content {
            Content::Values { exact, .. } if self.width == Width::Exact => exact,
            Content::Values { wide, .. } => wide,
            Content::Cells(_) => Type::STRING,
            Content::Struct(_) => Type::OBJECT,
        };
        let field = self.graph.declare_field(Field { path: place.path.clone(), ty });
        let raw = self.graph.field(field, span);
        let value = match (&column.declared, &column.content) {
            (Some(declared), _) => self.declared(raw, column, declared)?,
            _ => raw,
        };
        if place.nullable {
            self.nullable.insert(value, field);
        }
        if let (None, Content::Cells(format)) = (&column.declared, &column.content) {
            return Ok(Operand::Cell(raw, *format));
        }
        let ty = self.graph[value].ty;
        self.record(Reading { field, ty });
        let is_primitive = (column.declared.as_ref())
            .map_or(!place.nullable, |declared| declared.ty.primitive().is_some());
        Ok(Operand::Typed(match ty.unboxed() {
            Some(it) if is_primitive && self.width == Width::Exact => {
                self.graph.to_primitive(value, it)
            }
            _ => value,
        }))
    }

    /// A cell as `to`, which `cells::read` describes. Any other operand stays as it is.
    pub fn read(&mut self, operand: Operand, to: Type) -> NodeId {
        let Operand::Cell(cell, format) = operand else { return operand.node() };
        let value = cells::read(&mut self.graph, cell, format, to, None);
        let is_text = to == Type::OBJECT && format != CellFormat::Json;
        self.record_cell(cell, value, if is_text { Type::STRING } else { boxed(to) })
    }

    /// A cell as text, even a JSON value that is no string. Any other operand stays as it is.
    pub fn read_text(&mut self, operand: Operand) -> NodeId {
        let Operand::Cell(cell, format) = operand else { return operand.node() };
        let value = cells::read_text(&mut self.graph, cell, format);
        self.record_cell(cell, value, Type::STRING)
    }

    /// A cell as its own type: text in CSV, and the value's type in JSON.
    pub fn settle(&mut self, operand: Operand) -> NodeId {
        self.read(operand, Type::OBJECT)
    }

    /// A typed value as `to`, by the conversions of Hop's `row` helper.
    pub fn convert(&mut self, value: NodeId, to: Class) -> NodeId {
        let value = self.graph.to_object(value);
        let (from, span) = (self.graph[value].ty, self.graph[value].span);
        if from.is_subtype_of(Type::Object(to)) {
            return self.upcast(value, Type::Object(to));
        }
        let converted = row::convert(&mut self.graph, value, to, span);
        self.keep_nullable(value, converted)
    }

    /// An object under the static type `to`, of which its own is a subtype.
    pub fn upcast(&mut self, value: NodeId, to: Type) -> NodeId {
        if self.graph[value].ty == to {
            return value;
        }
        let cast = self.graph.add(Op::Cast, [value], to, self.graph[value].span);
        self.keep_nullable(value, cast)
    }

    /// The field that `node` reads or converts, if that may be null.
    pub fn nullable_field(&self, node: NodeId) -> Option<FieldId> {
        self.nullable.get(&node).copied()
    }

    /// The node as a constant, if its operands are and it does not throw.
    pub fn folded(&mut self, id: NodeId) -> NodeId {
        let node = &self.graph[id];
        if !node.operands.iter().all(|&it| self.is_constant(it)) {
            return id;
        }
        let (ty, span) = (node.ty, node.span);
        let cx = Context::new(self.settings.environment.clone(), 0);
        let value = Evaluator { graph: &self.graph, cx: &cx, row: &() }.value(id).map(Into::into);
        value.map_or(id, |value| self.graph.add(Op::Constant(value), [], ty, span))
    }

    /// Accounts for `node` getting this many users, each of which evaluates it again.
    pub fn share(&mut self, node: NodeId, users: usize) -> Checked<()> {
        const LIMIT: usize = 1 << 20;
        let mut pending = vec![node];
        while let Some(next) = pending.pop() {
            pending.extend(&self.graph[next].operands);
            self.shared_nodes += users;
            if self.shared_nodes > LIMIT {
                let message = format!("this needs more than the limit of {LIMIT} operations");
                return Err(Diagnostic::new(self.graph[node].span, message));
            }
        }
        Ok(())
    }

    fn is_constant(&self, id: NodeId) -> bool {
        let node = &self.graph[id];
        match node.op {
            Op::Array | Op::Box => {
                node.operands.iter().all(|&it| self.graph.as_constant(it).is_some())
            }
            _ => matches!(node.op, Op::Constant(_)),
        }
    }

    fn declared(
        &mut self,
        raw: NodeId,
        column: &Column,
        declared: &DeclaredType,
    ) -> Checked<NodeId> {
        let (from, to) = (self.graph[raw].ty, boxed(declared.ty));
        let format = match column.content {
            Content::Cells(format) => Some(format),
            _ => (from == Type::STRING).then_some(CellFormat::Csv),
        };
        match (format, to) {
            (Some(format), _) => {
                let declared = DeclaredType { ty: to, pattern: declared.pattern.clone() };
                let value = cells::read_declared(&mut self.graph, raw, format, &declared);
                Ok(self.upcast(value, to))
            }
            (None, Type::Object(class)) => Ok(self.convert(raw, class)),
            _ if from == to => Ok(raw),
            _ => {
                let message = format!("the field `{}` of type {from} cannot be {to}", column.name);
                Err(Diagnostic::new(self.graph[raw].span, message))
            }
        }
    }

    fn keep_nullable(&mut self, from: NodeId, converted: NodeId) -> NodeId {
        if let Some(field) = self.nullable_field(from) {
            self.nullable.insert(converted, field);
        }
        converted
    }

    /// `cell` is a field, or a `?:` among fields.
    fn record_cell(&mut self, cell: NodeId, value: NodeId, ty: Type) -> NodeId {
        let mut pending = vec![cell];
        while let Some(next) = pending.pop() {
            match self.graph[next].op {
                Op::Field(field) => self.record(Reading { field, ty }),
                Op::If => pending.extend(self.graph[next].operands[1..].iter().rev()),
                _ => {}
            }
        }
        self.keep_nullable(cell, value)
    }

    fn record(&mut self, reading: Reading) {
        if !self.readings.contains(&reading) {
            self.readings.push(reading);
        }
    }
}
