//! From a condition's text to its IR, in any dialect.

use crate::other_dialect::with_hint;
use crate::{Column, Condition, Diagnostic, Dialect, Refusal, Settings, Span, expr, java, talend};

pub fn compile(text: &str, columns: &[Column], settings: &Settings) -> Result<Condition, Refusal> {
    let refusal = |message: String| Refusal {
        source: text[..text.floor_char_boundary(80)].to_owned(),
        diagnostic: Diagnostic::new(Span::default(), message),
    };
    let limit = settings.limits.condition_bytes;
    if text.len() > limit {
        return Err(refusal(format!("the condition is longer than the limit of {limit} bytes")));
    }
    let compile = match settings.dialect {
        Dialect::Java => java::compile,
        Dialect::Expr => expr::compile,
        Dialect::Talend => talend::compile,
    };
    compile(text, columns, settings).map_err(|Refusal { source, diagnostic }| {
        let written = if settings.dialect == Dialect::Talend { text } else { &source };
        Refusal { diagnostic: with_hint(diagnostic, written, settings.dialect), source }
    })
}
