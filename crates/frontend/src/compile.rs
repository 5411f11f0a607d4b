//! From a condition's text to its IR, in any dialect.

use crate::{Column, Condition, Diagnostic, Dialect, Refusal, Settings, Span, java};

pub fn compile(text: &str, columns: &[Column], settings: &Settings) -> Result<Condition, Refusal> {
    let refusal = |message: String| Refusal {
        source: text[..text.floor_char_boundary(80)].to_owned(),
        diagnostic: Diagnostic::new(Span::default(), message),
    };
    let limit = settings.limits.condition_bytes;
    if text.len() > limit {
        return Err(refusal(format!("the condition is longer than the limit of {limit} bytes")));
    }
    match settings.dialect {
        Dialect::Java => java::compile(text, columns, settings),
        other => Err(refusal(format!("the dialect {other:?} is not supported"))),
    }
}
