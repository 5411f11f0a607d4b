//! Computes a projected column's name.

use rowsplit_javalib::{Class, Context, OwnedValue, Type, Value};

use super::syntax::{Name, Word};
use crate::lowering::Checked;
use crate::{Diagnostic, Settings, Span, builtins, recurse};

/// The outermost alias wins, and `column` in it is the matched column.
pub fn rename(
    column: &str,
    aliases: &[Name],
    source: &str,
    settings: &Settings,
) -> Checked<String> {
    let Some(alias) = aliases.last() else { return Ok(column.to_owned()) };
    let name = evaluate(&Context::new(settings.environment.clone(), 0), alias, column)?;
    if name.is_empty() && !column.is_empty() {
        let message = format!("the new name of `{}` is empty", column.escape_debug());
        return Err(Diagnostic::new(Span::new(0, source.len()), message));
    }
    Ok(name)
}

/// Whether a Java regex matches the whole name.
pub fn matches(cx: &Context, name: &str, pattern: &Word) -> Checked<bool> {
    let found = call(cx, "matches", &[name, &pattern.text], pattern.span)?;
    Ok(matches!(found.as_value(), Value::Boolean(true)))
}

fn evaluate(cx: &Context, name: &Name, column: &str) -> Checked<String> {
    recurse(|| match name {
        Name::Column => Ok(column.to_owned()),
        Name::Text(word) => Ok(word.text.clone()),
        Name::Concat(parts) => parts.iter().map(|part| evaluate(cx, part, column)).collect(),
        Name::RegexReplace { input, pattern, replacement } => {
            let texts = [&*evaluate(cx, input, column)?, &pattern.text, &replacement.text];
            match call(cx, "replaceAll", &texts, pattern.span.to(replacement.span))?.as_value() {
                Value::String(text) => Ok(text.to_string_lossy().into_owned()),
                _ => unreachable!("`replaceAll` gives a String"),
            }
        }
    })
}

/// Calls a method of String on the first text.
fn call(cx: &Context, method: &str, texts: &[&str], span: Span) -> Checked<OwnedValue> {
    let parameters = vec![Type::STRING; texts.len() - 1];
    let method = builtins::find(Class::String, method, &parameters).expect("a method of String");
    let arguments: Vec<_> = texts.iter().map(|&text| Value::String(text.into())).collect();
    let result = method.call(cx, &arguments);
    result.map(OwnedValue::from).map_err(|throw| Diagnostic::new(span, throw.to_string()))
}
