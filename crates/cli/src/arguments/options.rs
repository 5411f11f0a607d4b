//! The arguments that make a filter's [`Options`].

use std::path::{Path, PathBuf};

use rowsplit::{Dialect, Limits, Options};

use super::{one_of, read_text};
use crate::failure::{Failure, Result};

pub const DIALECTS: &[(&str, Dialect)] =
    &[("java", Dialect::Java), ("expr", Dialect::Expr), ("talend", Dialect::Talend)];

#[derive(clap::Args)]
#[command(next_help_heading = "Condition")]
pub struct OptionArguments {
    /// The condition's language [default: java]
    #[arg(long, ignore_case = true, value_parser = one_of(DIALECTS))]
    pub dialect: Option<Dialect>,
    /// A variable: ${NAME} in java, FROM_ARGUMENT(NAME) in expr, context.NAME in talend
    #[arg(long = "var", value_name = "NAME=VALUE", value_parser = pair)]
    variables: Vec<(String, String)>,
    /// A value that the condition names and that is never parsed as code; a String unless typed
    #[arg(long = "param", value_name = "NAME[:TYPE]=VALUE", value_parser = pair)]
    parameters: Vec<(String, String)>,
    /// A file of key=value lines, for FROM_CONFIG(key) in expr
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The same as --config PACKAGE.NAME.conf
    #[arg(long, value_name = "PACKAGE.NAME", conflicts_with = "config")]
    workflow: Option<String>,
    /// Read a column as String, Integer, Number, BigNumber, Date, Timestamp, Boolean, Binary, JSON,
    /// UUID or Internet Address. A date takes a pattern: Date:dd/MM/yyyy
    #[arg(long = "type", value_name = "COLUMN=TYPE", value_parser = pair)]
    types: Vec<(String, String)>,
    /// The zone of dates and of timestamps without one, such as Asia/Jakarta [default: UTC]
    #[arg(long, value_name = "ZONE", allow_hyphen_values = true)]
    timezone: Option<String>,
    /// The present, such as 2024-03-09T23:30:00Z [default: when the command starts]
    #[arg(long, value_name = "INSTANT")]
    now: Option<String>,
    /// The seed of Math.random()
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Refuse a condition that reads any other column
    #[arg(long, value_name = "A,B,...", value_delimiter = ',')]
    allow_columns: Option<Vec<String>>,
    /// Keep the values of cells out of error messages
    #[arg(long)]
    hide_values: bool,
    /// Change a bound: condition-bytes, nesting, variable-depth, regex-backtracking, value-bytes or
    /// decimal-digits
    #[arg(long = "limit", value_name = "NAME=N", value_parser = pair)]
    limits: Vec<(String, String)>,
}

impl OptionArguments {
    /// With the present and the seed pinned, so that they hold for the whole command.
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::default()
            .dialect(self.dialect.unwrap_or_default())
            .hide_values(self.hide_values)
            .limits(self.limits()?);
        options.variables.extend(self.variables.iter().cloned());
        options.column_types.extend(self.types.iter().cloned());
        for (name, value) in &self.parameters {
            let (name, type_name) = name.split_once(':').unwrap_or((name, "String"));
            options = options.parameter(name, type_name, value);
        }
        let workflow = self.workflow.as_ref().map(|name| PathBuf::from(format!("{name}.conf")));
        if let Some(path) = self.config.as_ref().or(workflow.as_ref()) {
            options.config.extend(read_config(path)?);
        }
        options.timezone = self.timezone.clone();
        options.now = self.now.clone();
        options.seed = self.seed;
        options.allowed_columns = self.allow_columns.clone();
        Ok(options.pinned())
    }

    fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        for (name, value) in &self.limits {
            let wrong = |problem| Failure::Usage(format!("--limit {name}={value}: {problem}"));
            *match name.replace('_', "-").as_str() {
                "condition-bytes" => &mut limits.condition_bytes,
                "nesting" => &mut limits.nesting,
                "variable-depth" => &mut limits.variable_depth,
                "regex-backtracking" => &mut limits.regex_backtracking,
                "value-bytes" => &mut limits.value_bytes,
                "decimal-digits" => &mut limits.decimal_digits,
                _ => return Err(wrong("there is no such limit; --help lists them")),
            } = value.parse().map_err(|_| wrong("a limit is a whole number"))?;
        }
        Ok(limits)
    }
}

fn pair(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it needs a name, then `=`, then a value")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn read_config(path: &Path) -> Result<Vec<(String, String)>> {
    let text = read_text(path)?;
    let lines = text.lines().map(str::trim).zip(1..);
    lines
        .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        .map(|(line, number)| match line.split_once('=') {
            Some((key, value)) => Ok((key.trim_end().to_owned(), value.trim_start().to_owned())),
            None => Err(Failure::Usage(format!(
                "{}, line {number}: expected key=value",
                path.display()
            ))),
        })
        .collect()
}
