//! What an editor of conditions needs: highlighting, completion, and the entries of an input's
//! fields. All of it works on text that is not finished.
//!
//! ```
//! use arrow_schema::{DataType, Field, Schema};
//! use rowsplit::{Options, assist::Assistant};
//!
//! let schema = Schema::new(vec![Field::new("city", DataType::Utf8, true)]);
//! let assistant = Assistant::new(&schema, &Options::default())?;
//! let completions = assistant.complete("city.startsW", 12);
//! assert_eq!(completions.replaced, 5..12);
//! assert_eq!(completions.entries[0].name, "startsWith");
//! # Ok::<(), rowsplit::Error>(())
//! ```

mod complete;
mod examples;
mod highlight;

pub use complete::Completions;
pub use highlight::Highlight;

use arrow_schema::Schema;
use rowsplit_frontend::java::{lexer, quoted};
use rowsplit_frontend::lowering::hop_type;
use rowsplit_frontend::{Column, Content, expr};
use rowsplit_javalib::{Class, Type};

use crate::reference::Entry;
use crate::resolve::Resolved;
use crate::{Dialect, Options, Result, type_names};

/// Helps to write conditions for one schema, in the dialect of its options.
pub struct Assistant {
    resolved: Resolved,
}

impl Assistant {
    /// Fails as compiling would, if the options are wrong.
    pub fn new(schema: &Schema, options: &Options) -> Result<Self> {
        Ok(Self { resolved: Resolved::new(options, schema)? })
    }

    /// The dialect that it helps with.
    pub fn dialect(&self) -> Dialect {
        self.resolved.settings.dialect
    }

    /// The columns that a condition may read, each followed by any struct children.
    pub fn fields(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        for column in self.columns() {
            push_field(
                &mut entries,
                column,
                column.name.clone(),
                self.written_field(column, hop_type(column)),
            );
        }
        entries
    }

    /// The variables, parameters and configured values.
    pub fn variables(&self) -> Vec<Entry> {
        let (settings, dialect) = (&self.resolved.settings, self.dialect());
        let entry = |name: &str, written: String, returns: String, documentation: String| Entry {
            category: "Variables",
            name: name.to_owned(),
            signature: written.clone(),
            returns,
            documentation,
            insertion: (written, String::new()),
            ..Entry::default()
        };
        let named = |name: &str| match dialect {
            Dialect::Java => format!("${{{name}}}"),
            Dialect::Expr => format!("FROM_ARGUMENT({name})"),
            Dialect::Talend if lexer::is_identifier(name) => format!("context.{name}"),
            Dialect::Talend => format!("globalMap.get({})", literal(name)),
        };
        let variables = (settings.variables.iter()).map(|(name, value)| {
            entry(name, named(name), "text".to_owned(), format!("A variable: {value}"))
        });
        let parameters = settings.parameters.iter().map(|(name, (ty, _))| {
            let written = if dialect == Dialect::Java { name.clone() } else { named(name) };
            entry(name, written, type_names::name(*ty), "A parameter.".to_owned())
        });
        let config =
            settings.config.iter().filter(|_| dialect == Dialect::Expr).map(|(name, value)| {
                entry(
                    name,
                    format!("FROM_CONFIG({name})"),
                    "text".to_owned(),
                    format!("A configured value: {value}"),
                )
            });
        variables.chain(parameters).chain(config).collect()
    }

    fn columns(&self) -> impl Iterator<Item = &Column> {
        self.resolved.columns.iter().filter(|column| column.allowed)
    }

    /// How a condition reads the column. One with an odd name is read by a getter for `ty`.
    fn written_field(&self, column: &Column, ty: Type) -> String {
        let (name, is_plain) = (&column.name, lexer::is_identifier(&column.name));
        let getter = match ty {
            Type::Object(Class::Long) => "getInteger",
            Type::Object(Class::Double) => "getNumber",
            Type::Object(Class::BigDecimal) => "getBigNumber",
            Type::Object(Class::Date | Class::Timestamp) => "getDate",
            Type::Object(Class::Boolean) => "getBoolean",
            _ => "getString",
        };
        match self.dialect() {
            Dialect::Java if is_plain => name.clone(),
            Dialect::Java => format!("row.{getter}({})", literal(name)),
            Dialect::Talend if is_plain => format!("input_row.{name}"),
            Dialect::Talend => format!("input_row.get({})", literal(name)),
            Dialect::Expr => expr::lexer::written_name(name),
        }
    }
}

fn push_field(entries: &mut Vec<Entry>, column: &Column, name: String, written: String) {
    let (returns, documentation) = match (&column.content, &column.declared) {
        (Content::Cells(_), None) => (
            "by use".to_owned(),
            "A column of a text file. The condition's use of it decides its type.",
        ),
        (Content::Struct(_), None) => ("struct".to_owned(), "A field with fields of its own."),
        _ if column.nullable => (type_names::name(hop_type(column)), "A field, which may be null."),
        _ => (type_names::name(hop_type(column)), "A field, which is never null."),
    };
    entries.push(Entry {
        category: "Fields",
        name: name.clone(),
        signature: written.clone(),
        returns,
        documentation: documentation.to_owned(),
        insertion: (written.clone(), String::new()),
        ..Entry::default()
    });
    if let Content::Struct(children) = &column.content {
        for child in children.iter().filter(|it| it.allowed && lexer::is_identifier(&it.name)) {
            push_field(
                entries,
                child,
                format!("{name}.{}", child.name),
                format!("{written}.{}", child.name),
            );
        }
    }
}

/// A Java string in which no character controls a terminal, and none starts a variable.
fn literal(text: &str) -> String {
    let escaped = |it: char| match it {
        '$' | '#' | '%' if text.contains(['{', '[']) || text.contains("%%") => {
            format!("\\{:03o}", u32::from(it))
        }
        _ if it.is_control() => format!("\\u{:04x}", u32::from(it)),
        _ => it.into(),
    };
    quoted(text).chars().map(escaped).collect()
}
