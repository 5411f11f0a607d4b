//! A bare value takes whatever follows it. This finds the mistakes that would hide in one.

use super::lexer::{connective, is_blank, word};
use crate::lowering::Checked;
use crate::{Column, Diagnostic, Span};

/// An error if the value has a connective, a field and more, which is a test with a wrong operator.
/// A warning if it only may be unfinished.
pub fn in_bare_value(value: &str, span: Span, columns: &[Column]) -> Checked<Option<Diagnostic>> {
    let quote = "if the value is meant so, put it in quotes";
    if value.eq_ignore_ascii_case("null") {
        let warning = Diagnostic::new(span, format!("this compares with the text `{value}`"));
        return Ok(Some(warning.with_help(format!("write `Is Null` or `Is Not Null`; {quote}"))));
    }
    for (at, blank) in value.match_indices(is_blank) {
        let rest = &value[at + blank.len()..];
        let Some((_, length)) = connective(rest) else { continue };
        let (written, after) = rest.split_at(length);
        let after = after.trim_start_matches(|it| is_blank(it) || matches!(it, '(' | '['));
        let name = word(after);
        let is_field = columns.iter().any(|it| it.allowed && it.name == name);
        let span = Span::new(span.end - rest.len(), span.end);
        if is_field && after.len() > name.len() {
            let message = format!("expected an operator after the field `{name}`");
            return Err(Diagnostic::new(span, message).with_help(quote));
        }
        if is_field || (after.is_empty() && !written.contains(char::is_lowercase)) {
            let message = format!("no condition follows `{written}`, so it is part of the value");
            return Ok(Some(Diagnostic::new(span, message).with_help(quote)));
        }
    }
    Ok(None)
}
