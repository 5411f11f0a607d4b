//! Conditions in; outcomes or diagnostics out, as text.

mod cells;
mod diagnostics;
mod language;
mod library;
mod settings;

use std::sync::Arc;

use rowsplit_javalib::{Class, Context, Date, Decimal, Result, Type, Value};

use crate::ir::{FieldId, Graph};
use crate::{
    CellFormat, Column, Condition, Content, Diagnostic, Evaluator, Row, Settings, Severity,
    compile, doomed_constants,
};

/// One row, and the settings that conditions on it are compiled with.
struct Table {
    columns: Vec<Column>,
    /// By dotted path. Any other field is null.
    values: Vec<(&'static str, Value<'static>)>,
    settings: Settings,
}

impl Table {
    fn typed() -> Self {
        let values = vec![
            ("name", Value::String("Siti".into())),
            ("id", Value::Long(1000)),
            ("qty", Value::Long(7)),
            ("price", Value::Double(7.0)),
            ("amount", Value::Decimal(Decimal::Small { scale: 2, unscaled: 10 })),
            ("day", Value::Date(Date { millis: 5000, nanos: None })),
            ("stamp", Value::Date(Date { millis: 5000, nanos: Some(0) })),
            ("active", Value::Boolean(true)),
            ("blob", Value::Bytes(&[1, 255])),
            ("coût-net", Value::Long(3)),
        ];
        let mut columns: Vec<_> =
            values.iter().map(|(name, it)| typed(name, it.runtime_type())).collect();
        columns.extend([typed("none", Type::Object(Class::Long)), typed("group", Type::STRING)]);
        Self { columns, values, settings: Settings::default() }
    }

    fn cells(format: CellFormat, cells: &[(&'static str, &'static str)]) -> Self {
        let filled = cells.iter().filter(|(_, cell)| !cell.is_empty());
        Self {
            columns: cells.iter().map(|(name, _)| column(name, Content::Cells(format))).collect(),
            values: filled.map(|&(name, cell)| (name, Value::String(cell.into()))).collect(),
            settings: Settings::default(),
        }
    }

    fn add(&mut self, name: &'static str, value: Value<'static>) {
        self.columns.push(typed(name, value.runtime_type()));
        self.values.push((name, value));
    }

    fn compile(&self, text: &str) -> Condition {
        compile(text, &self.columns, &self.settings).unwrap_or_else(|it| panic!("{it:?}"))
    }

    /// `true`, `false`, the exception's name, or the refusal.
    fn outcome(&self, text: &str) -> String {
        let Condition { graph, root, .. } = &match compile(text, &self.columns, &self.settings) {
            Ok(condition) => condition,
            Err(refusal) => return shown(&refusal.diagnostic, &refusal.source),
        };
        let cx = Context::new(Arc::default(), 0);
        match (Evaluator { graph, cx: &cx, row: &(self, graph) }).test(*root) {
            Ok(outcome) => outcome.to_string(),
            Err(failure) => failure.throw.exception().name().to_owned(),
        }
    }

    /// Each line is a condition that is true, or `condition ==> outcome`.
    #[track_caller]
    fn check(&self, cases: &str) {
        check_lines(cases, |text| self.outcome(text));
    }

    /// Each line is `condition ==> warnings`, or `condition ==> none`.
    #[track_caller]
    fn check_warnings(&self, severity: Severity, cases: &str) {
        check_lines(cases, |text| {
            let Condition { source, graph, root, mut warnings, .. } = self.compile(text);
            warnings.extend(doomed_constants(&graph, root, &Context::new(Arc::default(), 0)));
            warnings.retain(|it| it.severity == severity);
            let shown: Vec<_> = warnings.iter().map(|it| shown(it, &source)).collect();
            if shown.is_empty() { "none".to_owned() } else { shown.join(" + ") }
        });
    }
}

impl Row for (&Table, &Graph) {
    fn read<'a>(&'a self, _: &'a Context, field: FieldId) -> Result<Value<'a>> {
        let path = self.1[field].path.join(".");
        Ok(self.0.values.iter().find(|(name, _)| *name == path).map_or(Value::Null, |it| it.1))
    }
}

#[track_caller]
fn check_lines(cases: &str, answer: impl Fn(&str) -> String) {
    let wrong: Vec<_> = (cases.lines().map(str::trim).filter(|it| !it.is_empty()))
        .map(|line| line.split_once(" ==> ").unwrap_or((line, "true")))
        .map(|(text, expected)| (text, expected, answer(text)))
        .filter(|(_, expected, found)| found != expected)
        .map(|(text, _, found)| format!("{text} ==> {found}"))
        .collect();
    assert!(wrong.is_empty(), "found:\n{}", wrong.join("\n"));
}

/// `[the span's text] message (help)`.
fn shown(diagnostic: &Diagnostic, source: &str) -> String {
    let help = diagnostic.help.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    format!("[{}] {}{help}", diagnostic.span.text(source), diagnostic.message)
}

fn column(name: &str, content: Content) -> Column {
    Column { name: name.into(), content, nullable: true, declared: None, allowed: true }
}

fn typed(name: &str, ty: Type) -> Column {
    column(name, Content::Values { wide: ty, exact: ty })
}
