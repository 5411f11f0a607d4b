//! The settings of a filter, as the caller gives them.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use rowsplit_frontend::SourceLimits;
use rowsplit_javalib::ValueLimits;
use serde::{Deserialize, Serialize};

use crate::{Dialect, Error, Result};

/// A builder of settings. Values are checked when a condition is compiled with them.
///
/// It is also plain data: its JSON form has one key for each field here.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// The condition's language.
    pub dialect: Dialect,
    /// `${X}` in Java, `FROM_ARGUMENT(x)` in `expr`, `context.x` in Talend.
    pub variables: BTreeMap<String, String>,
    /// `FROM_CONFIG(x)` in `expr`.
    pub config: BTreeMap<String, String>,
    /// For each name, a type's name and the value's text, which is `None` for null.
    pub parameters: BTreeMap<String, (String, Option<String>)>,
    /// For each column, the name of the type to read it as.
    pub column_types: BTreeMap<String, String>,
    /// The zone of dates and of timestamps without one. UTC if unset.
    pub timezone: Option<String>,
    /// The present, as an ISO 8601 instant or in milliseconds since 1970. Read for each call if unset.
    pub now: Option<String>,
    /// The seed of `Math.random()`. A random one if unset.
    pub seed: Option<u64>,
    /// Bounds on a condition and on what it computes.
    pub limits: Limits,
    /// The only columns that a condition may read. All of them if unset.
    pub allowed_columns: Option<Vec<String>>,
    /// Whether errors leave out the values of cells.
    pub hide_values: bool,
    /// What a row that throws does to a call.
    pub on_error: OnError,
    /// Whether [`split`](crate::Filter::split) says why each row does not match. Talend always does.
    pub reasons: bool,
    /// The name of the column that holds a reason or an error. `errorMessage` if unset.
    pub error_column: Option<String>,
    /// Whether the code uses no optional feature of the processor, such as AVX or SSE4.
    pub baseline_cpu: bool,
}

/// What a row that throws does to a call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum OnError {
    /// It fails the call.
    #[default]
    Raise,
    /// It goes to the errors.
    Collect,
}

/// Bounds for conditions that the caller does not trust.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// The bytes of a condition, before and after its variables are expanded.
    pub condition_bytes: usize,
    /// How deep brackets may nest. Chains of operators do not count.
    pub nesting: usize,
    /// How deep a variable's value may name further variables.
    pub variable_depth: usize,
    /// The backtracking steps of one regex search.
    pub regex_backtracking: usize,
    /// The bytes of one computed text or array.
    pub value_bytes: usize,
    /// The digits of one computed BigDecimal.
    pub decimal_digits: usize,
}

impl Default for Limits {
    fn default() -> Self {
        let SourceLimits { condition_bytes, nesting, variable_depth } = SourceLimits::default();
        let ValueLimits { value_bytes, decimal_digits, regex_backtracking } =
            ValueLimits::default();
        Self {
            condition_bytes,
            nesting,
            variable_depth,
            regex_backtracking,
            value_bytes,
            decimal_digits,
        }
    }
}

impl Options {
    /// Reads the JSON form, in which any key may be left out.
    pub fn from_json(json: &str) -> Result<Self> {
        // A value has no line and column for the message to name, which its writer never saw.
        let options = serde_json::from_str(json).and_then(serde_json::from_value);
        options.map_err(|cause| Error::Options(format!("the options are wrong: {cause}")))
    }

    /// Sets the condition's language.
    pub fn dialect(self, dialect: Dialect) -> Self {
        Self { dialect, ..self }
    }

    /// Sets a variable. In Java its value is code, except inside a literal.
    pub fn variable(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.variables.insert(name.into(), value.into());
        self
    }

    /// Sets a value for `FROM_CONFIG`.
    pub fn config(mut self, name: impl Into<String>, value: impl Into<String>) -> Self {
        self.config.insert(name.into(), value.into());
        self
    }

    /// Names a value of one of Hop's types, such as `Integer`. It is never parsed as code.
    pub fn parameter(
        mut self,
        name: impl Into<String>,
        type_name: impl Into<String>,
        text: impl Into<String>,
    ) -> Self {
        self.parameters.insert(name.into(), (type_name.into(), Some(text.into())));
        self
    }

    /// Reads a column as one of Hop's types. A date takes a pattern: `Date:dd/MM/yyyy`.
    pub fn column_type(mut self, column: impl Into<String>, type_name: impl Into<String>) -> Self {
        self.column_types.insert(column.into(), type_name.into());
        self
    }

    /// Sets the zone, such as `Asia/Jakarta` or `+07:00`.
    pub fn timezone(self, zone: impl Into<String>) -> Self {
        Self { timezone: Some(zone.into()), ..self }
    }

    /// Pins the present, such as `2024-03-09T23:30:00Z`.
    pub fn now(self, instant: impl Into<String>) -> Self {
        Self { now: Some(instant.into()), ..self }
    }

    /// Pins the present and the seed where they are unset, so that every filter made from these
    /// options agrees, in any process.
    pub fn pinned(mut self) -> Self {
        self.now.get_or_insert_with(|| clock().to_string());
        self.seed.get_or_insert_with(|| fastrand::u64(..));
        self
    }

    /// Sets the seed of `Math.random()`.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the bounds on a condition and on what it computes.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Refuses a condition that reads any other column. `address.city` allows one child of a struct.
    pub fn allowed_columns(self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { allowed_columns: Some(columns.into_iter().map(Into::into).collect()), ..self }
    }

    /// Keeps the values of cells out of errors.
    pub fn hide_values(self, hide_values: bool) -> Self {
        Self { hide_values, ..self }
    }

    /// Sets what a row that throws does to a call.
    pub fn on_error(self, on_error: OnError) -> Self {
        Self { on_error, ..self }
    }

    /// Has [`split`](crate::Filter::split) add the parts of the condition that each unmatched row failed.
    pub fn reasons(self, reasons: bool) -> Self {
        Self { reasons, ..self }
    }

    /// Renames the column that holds a reason or an error.
    pub fn error_column(self, name: impl Into<String>) -> Self {
        Self { error_column: Some(name.into()), ..self }
    }

    /// Generates code with no optional feature of the processor.
    pub fn baseline_cpu(self, baseline_cpu: bool) -> Self {
        Self { baseline_cpu, ..self }
    }
}

/// The present, in milliseconds since 1970.
pub(crate) fn clock() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |it| it.as_millis() as i64)
}
