//! Checks the caller's options, and turns them into what the compiler takes.

use std::sync::Arc;

use arrow_schema::Schema;
use rowsplit_codegen::Target;
use rowsplit_frontend::ir::Graph;
use rowsplit_frontend::{
    CellFormat, Column, Content, DeclaredType, Evaluator, Settings, SourceLimits, Span, cells,
};
use rowsplit_javalib::{Class, Context, Environment, OwnedValue, Type, Value, ValueLimits, Zone};

use crate::{Error, Limits, Options, Result, type_names};

pub(crate) struct Resolved {
    pub settings: Settings,
    pub columns: Vec<Column>,
    /// The pinned present.
    pub now: Option<i64>,
    pub target: Target,
}

impl Resolved {
    pub fn new(options: &Options, schema: &Schema) -> Result<Self> {
        let Limits {
            condition_bytes,
            nesting,
            variable_depth,
            regex_backtracking,
            value_bytes,
            decimal_digits,
        } = options.limits;
        let environment = Environment {
            zone: options.timezone.as_deref().map(zone).transpose()?.unwrap_or_default(),
            limits: ValueLimits { value_bytes, decimal_digits, regex_backtracking },
            seed: options.seed.unwrap_or_else(|| fastrand::u64(..)),
            pinned_now: None,
        };
        let cx = Context::new(Arc::new(environment.clone()), 0);
        let now = options.now.as_deref().map(|text| instant(&cx, text)).transpose()?;
        let environment = Arc::new(Environment { pinned_now: now, ..environment });
        let cx = Context::new(environment.clone(), 0);
        let parameter = |(name, (type_name, text)): (&String, &(String, Option<String>))| {
            let declared = type_names::parse(type_name)?;
            let value =
                convert(&cx, text.as_deref(), &declared, &format!("the parameter `{name}`"))?;
            Ok((name.clone(), (declared.ty, value)))
        };
        Ok(Self {
            settings: Settings {
                dialect: options.dialect,
                variables: options.variables.clone(),
                config: options.config.clone(),
                parameters: options.parameters.iter().map(parameter).collect::<Result<_>>()?,
                environment,
                limits: SourceLimits { condition_bytes, nesting, variable_depth },
            },
            columns: columns(options, schema)?,
            now,
            target: if options.baseline_cpu { Target::Baseline } else { Target::Host },
        })
    }
}

impl Options {
    /// The columns and settings that the front end gets, for this workspace's other crates.
    #[doc(hidden)]
    pub fn for_frontend(&self, schema: &Schema) -> Result<(Vec<Column>, Settings)> {
        Resolved::new(self, schema).map(|resolved| (resolved.columns, resolved.settings))
    }
}

fn zone(name: &str) -> Result<Zone> {
    let unknown = || {
        Error::Options(format!("`{name}` is not a time zone; write it like Asia/Jakarta or +07:00"))
    };
    Zone::parse(name).ok_or_else(unknown)
}

fn instant(cx: &Context, text: &str) -> Result<i64> {
    // A date without dashes has eight digits.
    if let Some(millis) = text.parse().ok().filter(|_| text.len() > 8) {
        return Ok(millis);
    }
    let timestamp = DeclaredType { ty: Type::Object(Class::Timestamp), pattern: None };
    match convert(cx, Some(text), &timestamp, "the present")?.as_value() {
        Value::Date(date) => Ok(date.millis),
        _ => Err(Error::Options(
            "the present is empty; write it like 2024-03-09T23:30:00Z".to_owned(),
        )),
    }
}

/// Reads text as a cell of a CSV file would be read.
fn convert(
    cx: &Context,
    text: Option<&str>,
    declared: &DeclaredType,
    subject: &str,
) -> Result<OwnedValue> {
    let mut graph = Graph::default();
    let text = graph.constant(
        text.map_or(Value::Null, |it| Value::String(it.into())),
        Type::STRING,
        Span::default(),
    );
    let node = cells::read_declared(&mut graph, text, CellFormat::Csv, declared);
    let value = Evaluator { graph: &graph, cx, row: &() }.value(node);
    value
        .map(OwnedValue::from)
        .map_err(|failure| Error::Options(format!("{subject}: {}", failure.throw.message())))
}

fn columns(options: &Options, schema: &Schema) -> Result<Vec<Column>> {
    let mut columns = rowsplit_runtime::columns(schema.fields());
    if let Some(allowed) = &options.allowed_columns {
        allow_only(&mut columns, &allowed.iter().map(String::as_str).collect::<Vec<_>>());
    }
    for (name, type_name) in &options.column_types {
        let unknown = || {
            Error::Options(format!(
                "a type is declared for `{name}`, but the input has no such column"
            ))
        };
        find(&mut columns, name).ok_or_else(unknown)?.declared =
            Some(type_names::parse(type_name)?);
    }
    Ok(columns)
}

/// A struct is allowed whole by its name, or in part by `parent.child`.
fn allow_only(columns: &mut [Column], names: &[&str]) {
    for column in columns.iter_mut().filter(|column| !names.contains(&&*column.name)) {
        column.allowed = false;
        if let Content::Struct(children) = &mut column.content {
            let inner =
                names.iter().filter_map(|name| name.strip_prefix(&column.name)?.strip_prefix('.'));
            allow_only(children, &inner.collect::<Vec<_>>());
            column.allowed = children.iter().any(|child| child.allowed);
        }
    }
}

/// A column by its name, or a struct's child by `parent.child`.
fn find<'a>(columns: &'a mut [Column], name: &str) -> Option<&'a mut Column> {
    if let Some(position) = columns.iter().position(|column| column.name == name) {
        return Some(&mut columns[position]);
    }
    columns.iter_mut().find_map(|column| match &mut column.content {
        Content::Struct(children) => {
            find(children, name.strip_prefix(&column.name)?.strip_prefix('.')?)
        }
        _ => None,
    })
}
