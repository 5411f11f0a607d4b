//! Everything but the text and the columns that decides what a condition means.

use std::collections::BTreeMap;
use std::sync::Arc;

use rowsplit_javalib::{Environment, OwnedValue, Type};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub dialect: Dialect,
    /// `${X}` in Java, `FROM_ARGUMENT(x)` in `expr`, `context.x` and `globalMap` in Talend.
    pub variables: BTreeMap<String, String>,
    /// `FROM_CONFIG(x)` in `expr`.
    pub config: BTreeMap<String, String>,
    /// Named values, which are never parsed as code.
    pub parameters: BTreeMap<String, (Type, OwnedValue)>,
    pub environment: Arc<Environment>,
    pub limits: SourceLimits,
}

/// The language that a condition is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    /// A Java expression, as in the Java Filter of Apache Hop and Kettle.
    #[default]
    Java,
    /// The Expression Filter's language: `city=Jakarta AND price>2000`.
    Expr,
    /// Talend's tFilterRow: an advanced-mode expression, or its conditions as JSON.
    Talend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceLimits {
    /// The length of a condition, before and after its variables are expanded.
    pub condition_bytes: usize,
    /// How deep brackets may nest. Chains of operators do not count.
    pub nesting: usize,
    /// How deep a variable's value may name further variables.
    pub variable_depth: usize,
}

impl Default for SourceLimits {
    fn default() -> Self {
        Self { condition_bytes: 8 << 20, nesting: 500, variable_depth: 50 }
    }
}
