//! Foundry's Project on condition: a predicate picks columns, and an expression is lowered for each.

mod cast;
mod column_type;
mod names;
mod parser;
mod predicate;
mod store;
mod syntax;

pub use column_type::ColumnType;

use rowsplit_javalib::{Context, Type};

use self::syntax::{Expression, Value};
use crate::ir::{Graph, NodeId, Op};
use crate::lowering::{Checked, Lowering, Operand, Place, Width};
use crate::{CellFormat, Column, Content, DeclaredType, Diagnostic, Refusal, Settings, Span, java};

/// The columns that a projection reads.
pub struct Table<'a> {
    columns: Vec<Column>,
    /// How the column or struct child at a path is stored, if it has one of these types.
    stored_as: &'a dyn Fn(&[String]) -> Option<ColumnType>,
    /// Whether a column is text only because nothing else was declared.
    is_untyped: Vec<bool>,
    settings: &'a Settings,
}

/// What becomes of a BigDecimal whose scale may differ from row to row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FreeScale {
    /// It gets [`ColumnType::ANY_DECIMAL`].
    Fixed,
    /// It is a JSON number, with the digits that it has.
    Written,
}

/// The result of the expression for one matched column.
pub struct Projected {
    pub name: String,
    /// `None` if it is the column itself.
    pub formula: Option<Formula>,
    pub warnings: Vec<Diagnostic>,
}

pub struct Formula {
    pub graph: Graph,
    /// What a column of `column_type` stores.
    pub root: NodeId,
    pub column_type: ColumnType,
    /// Under a cast, whether its operand is not null. Where the result is null too, the cast failed.
    pub has_operand: Option<NodeId>,
}

/// An expression, with its variables expanded.
pub struct Application {
    pub source: String,
    expression: Expression,
}

impl Application {
    pub fn parse(text: &str, settings: &Settings) -> Result<Self, Refusal> {
        let source = java::expand_variables(text, settings)?;
        match parser::expression(&source, &settings.limits) {
            Ok(expression) => Ok(Self { source, expression }),
            Err(diagnostic) => Err(Refusal { source, diagnostic }),
        }
    }
}

/// The columns that a predicate picks.
pub struct Matches {
    /// The predicate, with its variables expanded.
    pub source: String,
    pub columns: Vec<usize>,
    pub warnings: Vec<Diagnostic>,
}

impl<'a> Table<'a> {
    pub fn new(
        columns: &[Column],
        stored_as: &'a dyn Fn(&[String]) -> Option<ColumnType>,
        settings: &'a Settings,
    ) -> Self {
        let mut columns = columns.to_vec();
        let declare_text = |column: &mut Column| {
            let is_untyped =
                column.declared.is_none() && matches!(column.content, Content::Cells(_));
            if is_untyped {
                column.declared = Some(DeclaredType { ty: Type::STRING, pattern: None });
            }
            is_untyped
        };
        let is_untyped = columns.iter_mut().map(declare_text).collect();
        Self { columns, stored_as, is_untyped, settings }
    }

    pub fn matches(&self, predicate: &str) -> Result<Matches, Refusal> {
        let source = java::expand_variables(predicate, self.settings)?;
        let parsed = parser::predicate(&source, &self.settings.limits);
        match parsed.and_then(|predicate| predicate::select(self, &predicate, &source)) {
            Ok((columns, warnings)) => Ok(Matches { source, columns, warnings }),
            Err(diagnostic) => Err(Refusal { source, diagnostic }),
        }
    }

    /// Lowers the expression with `column` standing for the column at `index`.
    pub fn apply(&self, to: &Application, index: usize, free: FreeScale) -> Checked<Projected> {
        let Application { source, expression: Expression { value, casts, aliases } } = to;
        let column = &self.columns[index];
        let name = names::rename(&column.name, aliases, source, self.settings)?;
        if matches!(value, Value::Column(_)) && casts.is_empty() {
            return Ok(Projected { name, formula: None, warnings: Vec::new() });
        }

        // A cast sees a Float32 as a Float, so that 0.1 does not become 0.10000000149.
        let width = if matches!(value, Value::Column(_)) { Width::Exact } else { Width::Wide };
        let mut lowering = Lowering::new(source, &self.columns, self.settings, width);
        let scope = Matched(&column.name);
        let operand = match *value {
            Value::Column(span) => scope.read(&mut lowering, span)?,
            Value::Java(span) => java::expression(&mut lowering, &scope, span)
                .map_err(|diagnostic| self.about(index, diagnostic))?,
        };
        let operand = lowering.settle(operand);
        let Lowering { mut graph, warnings, .. } = lowering;

        let format = match column.content {
            Content::Cells(format) if format != CellFormat::Json => format,
            _ => CellFormat::Csv,
        };
        let operand = graph.to_object(operand);
        let mut node = operand;
        for (target, span) in casts {
            node = cast::lower(&mut graph, node, *target, format, *span)
                .map_err(|diagnostic| self.about(index, diagnostic))?;
        }
        let column_type = match casts.last() {
            Some((target, _)) => *target,
            None => ColumnType::of(&graph, node, &|path| self.type_at(path), free)?,
        };
        let has_operand = casts.first().map(|(_, span)| {
            let is_null = graph.test(Op::IsNull, [operand], *span);
            graph.test(Op::Not, [is_null], *span)
        });
        let root = store::store(&mut graph, node, column_type);
        Ok(Projected {
            name,
            formula: Some(Formula { graph, root, column_type, has_operand }),
            warnings,
        })
    }

    /// The column at `index` in its declared type. Its name is the formula's source.
    pub fn read(&self, index: usize) -> Checked<Formula> {
        let name = &self.columns[index].name;
        let mut lowering = Lowering::new(name, &self.columns, self.settings, Width::Wide);
        let node = Matched(name).read(&mut lowering, Span::new(0, name.len()))?.node();
        let column_type = self.type_of(&self.columns[index]).unwrap_or(ColumnType::Text);
        let root = store::store(&mut lowering.graph, node, column_type);
        Ok(Formula { graph: lowering.graph, root, column_type, has_operand: None })
    }

    fn type_of(&self, column: &Column) -> Option<ColumnType> {
        match &column.declared {
            Some(declared) => Some(ColumnType::declared(declared)),
            None => (self.stored_as)(std::slice::from_ref(&column.name)),
        }
    }

    fn type_at(&self, path: &[String]) -> Option<ColumnType> {
        match path {
            [name] => self.type_of(self.columns.iter().find(|it| it.name == *name)?),
            _ => (self.stored_as)(path),
        }
    }

    /// Says which of the matched columns an error is about.
    fn about(&self, index: usize, diagnostic: Diagnostic) -> Diagnostic {
        let name = self.columns[index].name.escape_debug();
        let message = format!("for the column `{name}`: {}", diagnostic.message);
        let untyped = || {
            format!(
                "a text file's column is text, unless --type '{name}=TYPE' or --infer-types says otherwise"
            )
        };
        let help = match (diagnostic.help, self.is_untyped[index]) {
            (Some(help), true) => Some(format!("{}; {}", help.trim_end_matches('?'), untyped())),
            (help, is_untyped) => help.or_else(|| is_untyped.then(untyped)),
        };
        Diagnostic { message, help, ..diagnostic }
    }

    fn context(&self) -> Context {
        Context::new(self.settings.environment.clone(), 0)
    }
}

/// The scope in which `column` is the column of this name.
struct Matched<'a>(&'a str);

impl Matched<'_> {
    fn read(&self, lowering: &mut Lowering, span: Span) -> Checked<Operand> {
        let place = Place::find(lowering.columns, self.0, span)?;
        let place = place.ok_or_else(|| Place::missing(lowering.columns, self.0, span))?;
        lowering.field(&place, span)
    }
}

impl java::Scope for Matched<'_> {
    fn name(&self, lowering: &mut Lowering, name: &str, span: Span) -> Option<Checked<Operand>> {
        (name == "column").then(|| self.read(lowering, span))
    }
}
