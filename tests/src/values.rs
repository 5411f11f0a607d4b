//! `conformance/values.txt`: expressions, and what a JVM gives for them.

pub struct Case {
    pub zone: &'static str,
    pub expression: &'static str,
    /// The value as text, or the exception's name.
    pub expected: &'static str,
}

pub fn cases() -> impl Iterator<Item = Case> {
    let mut zone = "UTC";
    include_str!("../conformance/values.txt").lines().filter_map(move |line| {
        zone = line.strip_prefix("== ").unwrap_or(zone);
        line.split_once(" ==> ").map(|(expression, expected)| Case { zone, expression, expected })
    })
}

/// An expression that means to Hop what this one means to Java, with `${`, `$[` and `%%` hidden.
pub fn without_variables(expression: &str) -> String {
    expression.replace('$', r"\u0024").replace("%%", r"%\u0025")
}

/// An expression for the text of this one's value.
pub fn as_text(expression: &str) -> String {
    format!("String.valueOf((Object) ({}))", without_variables(expression))
}
