//! Holds the evaluator's values against the JVM's.

use std::sync::Arc;

use rowsplit_frontend::ir::{FieldId, Graph};
use rowsplit_frontend::{Column, Content, Evaluator, Row, Settings, compile};
use rowsplit_javalib::time::iso::Formatter;
use rowsplit_javalib::{
    Address, Class, Context, Date, Decimal, Environment, Json, Type, Uuid, Value, Zone,
};

use rowsplit_tests::values::as_text;

use crate::Result;
use crate::jvm::Answer;
use crate::table::{Table, from_hex};

pub enum Verdict {
    Agrees,
    Differs(String),
}

pub fn compare(expression: &str, answers: &[Answer], table: &Table, zone: &str) -> Result<Verdict> {
    let zone = Zone::parse(zone).ok_or("no such zone")?;
    let environment = Arc::new(Environment { zone, ..Environment::default() });
    let settings = Settings { environment: environment.clone(), ..Settings::default() };
    let columns: Vec<_> = table.fields.iter().map(|it| column(&it.name, &it.ty)).collect();
    let text = format!("{}.isEmpty()", as_text(expression));
    let condition = match compile(&text, &columns, &settings) {
        Ok(condition) => condition,
        Err(refusal) => {
            return Ok(Verdict::Differs(format!("refused: {}", refusal.diagnostic.message)));
        }
    };
    let graph = &condition.graph;
    let cx = Context::new(environment, 0);
    for (row, answer) in answers.iter().enumerate() {
        let cells = Cells { table, row, graph };
        let value =
            Evaluator { graph, cx: &cx, row: &cells }.value(graph[condition.root].operands[0]);
        let agrees = match (&value, answer) {
            (Ok(Value::String(ours)), Answer::Text(theirs)) => ours.as_bytes() == theirs.as_bytes(),
            (Ok(Value::String(ours)), Answer::HashCode(theirs)) => {
                i64::from(ours.hash_code()) == *theirs
            }
            (Err(failure), _) => answer.allows(failure.throw.exception().name()),
            _ => false,
        };
        if !agrees {
            let (cells, ours) =
                (table.describe(row, expression), value.map_err(|it| it.throw.to_string()));
            return Ok(Verdict::Differs(format!("{cells}JVM: {answer:?} rowsplit: {ours:?}")));
        }
    }
    Ok(Verdict::Agrees)
}

fn column(name: &str, ty: &str) -> Column {
    let ty = match ty {
        "Binary" => Type::BYTES,
        _ => Type::Object(match ty {
            "Integer" => Class::Long,
            "Number" => Class::Double,
            "BigNumber" => Class::BigDecimal,
            "Date" => Class::Date,
            "Timestamp" => Class::Timestamp,
            "Boolean" => Class::Boolean,
            "JSON" => Class::JsonNode,
            "UUID" => Class::Uuid,
            "InternetAddress" => Class::InetAddress,
            _ => Class::String,
        }),
    };
    let content = Content::Values { wide: ty, exact: ty };
    Column { name: name.into(), content, nullable: true, declared: None, allowed: true }
}

struct Cells<'a> {
    table: &'a Table,
    row: usize,
    graph: &'a Graph,
}

impl Row for Cells<'_> {
    fn read<'a>(&'a self, cx: &'a Context, field: FieldId) -> rowsplit_javalib::Result<Value<'a>> {
        let mut cells = self.table.fields.iter().zip(&self.table.rows[self.row]);
        let found = cells.find(|(it, _)| it.name == self.graph[field].path[0]);
        let Some((field, Some(cell))) = found else { return Ok(Value::Null) };
        Ok(match field.ty.as_str() {
            "Integer" => Value::Long(cell.parse().unwrap()),
            "Number" => Value::Double(cell.parse().unwrap()),
            "Boolean" => Value::Boolean(cell == "true"),
            "Date" => Value::Date(Date::new(wall_time(cx, &format!("{cell}T00:00"))?.millis)),
            "Timestamp" => Value::Date(wall_time(cx, cell)?),
            "BigNumber" => Value::Decimal(Decimal::parse(cx, cell.as_str().into())?),
            "JSON" => Value::Json(Json::parse(cell.as_bytes())?),
            "UUID" => Uuid::parse(cell.as_str().into()).map(|it| Value::Uuid(it.0, it.1))?,
            "InternetAddress" => Address::parse(cell.as_bytes()).unwrap().into_value(cx),
            "Binary" => Value::Bytes(cx.bytes(&from_hex(cell))),
            _ => Value::String(cell.as_str().into()),
        })
    }
}

/// As an Arrow timestamp without a zone is read.
fn wall_time(cx: &Context, text: &str) -> rowsplit_javalib::Result<Date> {
    let class = Class::LocalDateTime;
    let wall = Formatter::default_for(class).parse(cx, text.into(), class)?.wall;
    Ok(Date { millis: cx.zone().to_instant(wall.total_millis()?), nanos: Some(wall.nanos) })
}
