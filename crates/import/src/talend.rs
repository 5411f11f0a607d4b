//! Talend's job files.

use std::collections::HashSet;

use rowsplit_frontend::talend::{Conditions, Function, Simple};

use crate::Settled;
use crate::hop::with_mask;
use crate::transform::{Declared, Named, Settings, Source, Variable};
use crate::xml::Element;

pub fn filters(root: &Element) -> Vec<Named<'_>> {
    let named = |element| {
        let label = Some(value(element, "LABEL")).filter(|it| !it.is_empty() && !it.contains("__"));
        Named { names: [value(element, "UNIQUE_NAME")].into_iter().chain(label).collect(), element }
    };
    root.all("node").filter(|it| it.attribute("componentName") == "tFilterRow").map(named).collect()
}

pub fn settings(root: &Element, filter: &Element) -> Settled<Settings> {
    let logical_op = match value(filter, "LOGICAL_OP") {
        "" => Default::default(),
        written => written.to_owned().try_into().map_err(|it| format!("is damaged: {it}"))?,
    };
    // The Studio stores its sample text there even while the box is not ticked.
    let is_advanced = value(filter, "USE_ADVANCED") == "true";
    let advanced = is_advanced.then(|| value(filter, "ADVANCED_COND").to_owned());
    let conditions = Conditions { logical_op, conditions: simple_conditions(filter)?, advanced };
    let json = serde_json::to_string_pretty(&conditions).map_err(|it| it.to_string())?;
    // A variable that this filter does not name must not stop it with a value that we cannot read.
    let words: HashSet<_> =
        (conditions.conditions.iter().map(|it| &it.value).chain(&conditions.advanced))
            .flat_map(|java| {
                java.split(|it: char| !it.is_alphanumeric() && !matches!(it, '_' | '$'))
            })
            .collect();
    let variables = context(root).into_iter().filter(|it| words.contains(&*it.name)).collect();
    Ok(Settings { condition: Source::Talend(json), variables, columns: columns(filter) })
}

fn parameter<'a>(node: &'a Element, name: &str) -> Option<&'a Element> {
    node.all("elementParameter").find(|it| it.attribute("name") == name)
}

fn value<'a>(node: &'a Element, name: &str) -> &'a str {
    parameter(node, name).map_or("", |it| it.attribute("value"))
}

/// The table's cells are one flat run, in which each row starts with its column.
fn simple_conditions(filter: &Element) -> Settled<Vec<Simple>> {
    let cells = parameter(filter, "CONDITIONS").map_or(&[][..], |it| &it.children);
    let rows = cells.chunk_by(|_, next| next.attribute("elementRef") != "INPUT_COLUMN");
    let simple = |(row, number): (&[Element], usize)| {
        let cell = |name: &str| {
            let cell = row.iter().find(|it| it.attribute("elementRef") == name);
            let missing = || format!("has no {name} in its condition {number}");
            cell.map(|it| it.attribute("value").to_owned()).ok_or_else(missing)
        };
        let (column, operator, value) = (cell("INPUT_COLUMN")?, cell("OPERATOR")?, cell("RVALUE")?);
        let template = cell("FUNCTION").unwrap_or_default();
        let function = function(&template).ok_or_else(|| {
            format!("has the unknown function `{template}` in its condition {number}")
        })?;
        Ok(Simple { column, function, operator, value })
    };
    rows.zip(1..).map(simple).collect()
}

fn function(template: &str) -> Option<Function> {
    let without_blanks = |text: &str| text.split_whitespace().collect::<String>();
    let functions = Function::ALL.into_iter().map(|(function, _)| function);
    functions.into_iter().find(|it| without_blanks(it.template()) == without_blanks(template))
}

/// The variables of the job's default context.
fn context(root: &Element) -> Vec<Variable> {
    let default =
        root.all("context").find(|it| it.attribute("name") == root.attribute("defaultContext"));
    let variable = |it: &Element| {
        let (name, written) = (it.attribute("name").to_owned(), it.attribute("value"));
        let text = unquoted(written);
        match type_name(it.attribute("type"), Nullable::Yes, "") {
            // Its value is encrypted.
            _ if it.attribute("type") == "id_Password" => {
                Variable { name, default: None, type_name: None }
            }
            Some(ty) if ty != "String" => {
                // A date may come as `pattern;text`.
                let (ty, text) = match text.split_once(';').filter(|_| ty == "Date") {
                    Some((pattern, text)) => (with_mask(&ty, pattern), text),
                    None => (ty, text),
                };
                let default = Some(text.to_owned()).filter(|it| !matches!(&**it, "" | "null"));
                Variable { name, default, type_name: Some(ty) }
            }
            _ => Variable {
                name,
                default: Some(text.to_owned()),
                type_name: Some("String".to_owned()),
            },
        }
    };
    let context = default.or(root.child("context"));
    context.into_iter().flat_map(|it| it.all("contextParameter")).map(variable).collect()
}

fn columns(filter: &Element) -> Vec<Declared> {
    let schemas = filter.all("metadata").filter(|it| it.attribute("connector") != "REJECT");
    let column = |it: &Element| {
        let nullable =
            if it.attribute("nullable") == "false" { Nullable::No } else { Nullable::Yes };
        let type_name =
            type_name(it.attribute("type"), nullable, unquoted(it.attribute("pattern")));
        Declared { name: it.attribute("name").to_owned(), type_name }
    };
    let schema = schemas.max_by_key(|it| it.children.len());
    schema.into_iter().flat_map(|it| it.all("column")).map(column).collect()
}

#[derive(Clone, Copy)]
enum Nullable {
    Yes,
    No,
}

fn type_name(id: &str, nullable: Nullable, pattern: &str) -> Option<String> {
    let class = id.strip_prefix("id_")?;
    let primitive =
        rowsplit_javalib::Primitive::ALL.into_iter().find(|it| it.boxed().simple_name() == class);
    Some(match (class, primitive, nullable) {
        (_, Some(primitive), Nullable::No) => format!("java.{}", primitive.name()),
        (_, Some(primitive), Nullable::Yes) => primitive.boxed().full_name().to_owned(),
        ("String", ..) => "String".to_owned(),
        ("BigDecimal", ..) => "BigNumber".to_owned(),
        ("byte[]", ..) => "Binary".to_owned(),
        ("Date", ..) => with_mask("Date", pattern),
        _ => return None,
    })
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}
