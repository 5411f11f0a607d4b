//! Names the dialect that a condition which does not compile seems to be written in.

use crate::java::lexer::{Literal, Token, TokenKind, tokens};
use crate::{Diagnostic, Dialect};

#[rustfmt::skip]
const EXPR: &[&str] = &[
    "is null", "is not null", " in list", "starts with", "ends with", "from_argument(", "from_config(",
    " is number", " is not number", " is letter", " is date", " pattern ", " ignore case", " and ", " or ", " like ",
];
#[rustfmt::skip]
const TALEND: &[&str] = &[
    "input_row.", "row1.", "context.", "globalmap.", "talenddate.", "stringhandling.", "relational.", "mathematical.",
];
const JAVA: &[&str] = &["&&", "||", "==", ".equals"];

pub fn with_hint(diagnostic: Diagnostic, source: &str, given: Dialect) -> Diagnostic {
    let hint = match likely(source, given).filter(|it| *it != given) {
        Some(Dialect::Java) => "for a Java condition, pass `--dialect java`",
        Some(Dialect::Expr) => "for an Expression Filter condition, pass `--dialect expr`",
        Some(Dialect::Talend) => "for a tFilterRow condition, pass `--dialect talend`",
        None => return diagnostic,
    };
    let help =
        diagnostic.help.as_ref().map(|help| format!("{}; {hint}", help.trim_end_matches('?')));
    diagnostic.with_help(help.unwrap_or_else(|| hint.to_owned()))
}

fn likely(source: &str, given: Dialect) -> Option<Dialect> {
    let tokens: Vec<_> = tokens(source).take(1000).collect();
    let mut code = String::new();
    let mut end = 0;
    for &Token { kind, span } in &tokens {
        code.extend((span.start > end).then_some(' '));
        let is_text = matches!(kind, TokenKind::Comment | TokenKind::Literal(Literal::String));
        code += &if is_text { "\"".into() } else { span.text(source).to_lowercase() };
        end = span.end;
    }
    let has = |signs: &[&str]| signs.iter().any(|it| code.contains(it));
    let is_json = code.starts_with("{\"") || code.starts_with("{ \"");
    let has_expr = has(EXPR) || tokens.iter().any(|it| it.span.text(source) == "=");
    let has_call = tokens.windows(3).any(|three| {
        matches!(
            [0, 1, 2].map(|it| three[it].kind),
            [TokenKind::Dot, TokenKind::Identifier, TokenKind::Open(_)]
        )
    });
    match given {
        _ if is_json || has(TALEND) => Some(Dialect::Talend),
        _ if has_expr => (!has(JAVA)).then_some(Dialect::Expr),
        Dialect::Expr if has(JAVA) || has_call || has(&["!= null", "!=null"]) => {
            Some(Dialect::Java)
        }
        _ => None,
    }
}
