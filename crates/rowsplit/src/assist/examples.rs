//! Ready conditions, written for an input's fields and values.

use arrow_array::{Array, RecordBatch};
use arrow_cast::display::array_value_to_string;
use rowsplit_frontend::lowering::hop_type;
use rowsplit_frontend::{CellFormat, Column, Content};
use rowsplit_javalib::{Class, Type};

use super::{Assistant, literal};
use crate::Dialect;
use crate::reference::Entry;

/// Each example is checked by the compiler, so a wide table gets them for its first fields only.
const FIELDS: usize = 100;
const ROWS: usize = 100;
const VALUE_CHARACTERS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Text,
    Number,
    Date,
    Boolean,
    Any,
}

/// What each is for, what it asks, and its Java and `expr`. `{f}` is the field, `{g}` a guard
/// against null, `{a}` and `{b}` are two of its values in order, and `{p}` is the start of `{a}`.
#[rustfmt::skip]
const TEMPLATES: &[(Kind, &str, &str, &str)] = &[
    (Kind::Text, "equals a value", "{a}.equals({f})", "{f}={a}"),
    (Kind::Text, "equals a value, in any letter case", "{a}.equalsIgnoreCase({f})", "{f} Equals Ignore Case {a}"),
    (Kind::Text, "is one of a list", "java.util.Arrays.asList({a}, {b}).contains({f})", "{f} In List {a},{b}"),
    (Kind::Text, "starts with some text", "{g}{f}.startsWith({p})", "{f} Starts With {p}"),
    (Kind::Text, "contains some text", "{g}{f}.contains({p})", "{f} Like {p}"),
    (Kind::Text, "matches a regular expression", r#"{g}{f}.matches("[A-Z].*")"#, "{f} Matchs Pattern [A-Z].*"),
    (Kind::Text, "is null or blank", "({f} == null || {f}.trim().isEmpty())", ""),
    (Kind::Number, "is above a value", "{g}{f} > {a}", "{f}>{a}"),
    (Kind::Number, "is between two values", "{g}{f} >= {a} && {f} <= {b}", "{f}>={a} AND {f}<={b}"),
    (Kind::Date, "is after a day, whose month counts from 0 in Java", "{g}{f}.after(new java.util.GregorianCalendar({a}).getTime())", "{f}>{a}"),
    (Kind::Date, "is in the past", "{g}{f}.before(new java.util.Date())", ""),
    (Kind::Boolean, "is true", "Boolean.TRUE.equals({f})", "{f}=true"),
    (Kind::Any, "has no value", "{f} == null", "{f} Is Null"),
];

impl Assistant {
    /// Conditions that compile, with values from the first rows of `sample`, which may be empty.
    /// Each one's name is its text.
    pub fn examples(&self, sample: &RecordBatch) -> Vec<Entry> {
        let mut entries = Vec::new();
        for column in self.columns().take(FIELDS) {
            let values =
                sample.column_by_name(&column.name).map_or_else(Vec::new, |it| values(it, column));
            let (kind, ty) = kind(column, &values);
            let field = self.written_field(column, ty);
            let guard =
                if column.nullable { format!("{field} != null && ") } else { String::new() };
            let [a, b, p] = self.constants(kind, values);
            for &(_, asks, java, expr) in
                TEMPLATES.iter().filter(|it| it.0 == kind || it.0 == Kind::Any)
            {
                let template = if self.dialect() == Dialect::Expr { expr } else { java };
                let piece = |piece| match piece {
                    "f" => &*field,
                    "g" => &guard,
                    "a" => &a,
                    "b" => &b,
                    "p" => &p,
                    text => text,
                };
                let text: String = template.split(['{', '}']).map(piece).collect();
                if rowsplit_frontend::compile(
                    &text,
                    &self.resolved.columns,
                    &self.resolved.settings,
                )
                .is_ok()
                {
                    entries.push(Entry {
                        category: "Examples",
                        name: text.clone(),
                        signature: text.clone(),
                        returns: "boolean".to_owned(),
                        documentation: format!("Whether {} {asks}.", column.name),
                        insertion: (text, String::new()),
                        ..Entry::default()
                    });
                }
            }
        }
        entries
    }

    /// `{a}`, `{b}` and `{p}`, as the dialect writes them.
    fn constants(&self, kind: Kind, mut values: Vec<String>) -> [String; 3] {
        let is_expr = self.dialect() == Dialect::Expr;
        let defaults = match kind {
            Kind::Number => {
                values.retain(|it| is_number(it));
                values.sort_by(|a, b| {
                    a.parse::<f64>().unwrap_or(0.0).total_cmp(&b.parse().unwrap_or(0.0))
                });
                values.drain(..values.len() / 2);
                ["1", "100"]
            }
            Kind::Date => {
                values.retain(|it| day(it).is_some());
                ["2024-01-01"; 2]
            }
            _ => ["A", "B"],
        };
        let a = values.first().map_or(defaults[0], |it| it);
        let b =
            values.iter().rfind(|it| *it != a || kind == Kind::Number).map_or(defaults[1], |it| it);
        let p = a.char_indices().nth(3).map_or(a, |(end, _)| &a[..end]);
        [a, b, p].map(|value| match (kind, day(value)) {
            (Kind::Date, Some(_)) if is_expr => value[..10].to_owned(),
            (Kind::Date, Some([year, month, day])) => format!("{year}, {}, {day}", month - 1),
            (Kind::Number, _)
                if !is_expr && value.parse::<i64>().is_ok() && value.parse::<i32>().is_err() =>
            {
                format!("{value}L")
            }
            (Kind::Number, _) => value.to_owned(),
            _ if !is_expr => literal(value),
            _ if value.chars().all(char::is_alphanumeric) => value.to_owned(),
            _ => format!("\"{}\"", value.replace('"', "\"\"")),
        })
    }
}

/// The first values that are short and plain, as text.
fn values(array: &dyn Array, column: &Column) -> Vec<String> {
    let (nulls, is_json) =
        (array.logical_nulls(), column.content == Content::Cells(CellFormat::Json));
    let rows =
        (0..array.len().min(ROWS)).filter(|&row| nulls.as_ref().is_none_or(|it| it.is_valid(row)));
    let texts = rows.filter_map(|row| array_value_to_string(array, row).ok());
    let texts = texts.filter_map(|text| match is_json && text.starts_with('"') {
        true => serde_json::from_str(&text).ok(),
        false => Some(text),
    });
    texts
        .filter(|it| {
            (1..=VALUE_CHARACTERS).contains(&it.chars().count()) && !it.contains(char::is_control)
        })
        .collect()
}

/// A text file's column is taken for what all its values look like.
fn kind(column: &Column, values: &[String]) -> (Kind, Type) {
    let all = |test: fn(&str) -> bool| !values.is_empty() && values.iter().all(|it| test(it));
    let ty = match (&column.content, &column.declared) {
        (Content::Cells(_), None) if all(is_number) => Type::Object(Class::Double),
        (Content::Cells(_), None) if all(|it| day(it).is_some()) => Type::Object(Class::Date),
        (Content::Cells(_), None) if all(|it| matches!(it, "true" | "false")) => {
            Type::Object(Class::Boolean)
        }
        _ => hop_type(column),
    };
    let kinds = [
        (Class::String, Kind::Text),
        (Class::Number, Kind::Number),
        (Class::Date, Kind::Date),
        (Class::Boolean, Kind::Boolean),
    ];
    (
        kinds
            .iter()
            .find(|(class, _)| ty.is_subtype_of(Type::Object(*class)))
            .map_or(Kind::Any, |it| it.1),
        ty,
    )
}

/// With a leading zero, it is more likely a code.
fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let is_padded = digits.len() > 1 && digits.starts_with('0') && !digits.starts_with("0.");
    digits.starts_with(|it: char| it.is_ascii_digit())
        && !is_padded
        && digits.parse::<f64>().is_ok()
}

/// The year, month and day that an ISO date starts with.
fn day(text: &str) -> Option<[i32; 3]> {
    let parts: Option<Vec<i32>> = text.get(..10)?.split('-').map(|it| it.parse().ok()).collect();
    parts?.try_into().ok().filter(|&[year, month, day]: &[i32; 3]| {
        year > 999 && (1..=12).contains(&month) && (1..=31).contains(&day)
    })
}
