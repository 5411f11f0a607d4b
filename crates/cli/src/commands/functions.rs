//! `rowsplit functions`

use std::io::{self, BufWriter, Write};

use rowsplit::Dialect;
use rowsplit::reference::{self, Entry};

use crate::arguments::{DIALECTS, one_of};
use crate::failure::{Failure, Result};

const EXAMPLES: &str = "Examples:
  rowsplit functions
  rowsplit functions startsWith
  rowsplit functions Math.round
  rowsplit functions BigDecimal
  rowsplit functions --dialect expr";

const WIDTH: usize = 80;

/// List the operators and methods that a condition can use, or describe some
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A method, a class, a category, or a word to search for
    #[arg(allow_hyphen_values = true)]
    name: Option<String>,
    /// The condition's language [default: java, with Talend's routines]
    #[arg(long, ignore_case = true, value_parser = one_of(DIALECTS))]
    dialect: Option<Dialect>,
}

pub fn run(arguments: Arguments) -> Result {
    let entries = reference::entries(arguments.dialect.unwrap_or(Dialect::Talend));
    let out = &mut BufWriter::new(io::stdout().lock());
    match &arguments.name {
        Some(name) => describe(out, &find(&entries, name)?)?,
        None => list(out, &entries)?,
    }
    Ok(out.flush()?)
}

/// What has exactly this name, or else what mentions it.
fn find<'a>(entries: &'a [Entry], name: &str) -> Result<Vec<&'a Entry>> {
    let wanted = name.trim().trim_end_matches("()").to_lowercase();
    let is_named = |entry: &Entry| {
        let in_package =
            |name: &str| wanted.starts_with("java.") && wanted.ends_with(&format!(".{name}"));
        let members = entry.classes().map(|class| format!("{class}.{}", entry.name));
        let names = members.chain([entry.owner, entry.category].map(str::to_owned));
        entry.name.to_lowercase() == wanted
            || names.map(|it| it.to_lowercase()).any(|it| it == wanted || in_package(&it))
    };
    let mentions = |entry: &Entry| {
        [&entry.signature, &entry.documentation]
            .iter()
            .any(|it| it.to_lowercase().contains(&wanted))
    };
    let tests: [&dyn Fn(&Entry) -> bool; 2] = [&is_named, &mentions];
    let mut found =
        tests.into_iter().map(|test| entries.iter().filter(|it| test(it)).collect::<Vec<_>>());
    found.find(|entries| !entries.is_empty()).ok_or_else(|| {
        let hint = reference::suggestion(entries, name)
            .unwrap_or_else(|| "`rowsplit functions` lists them all".to_owned());
        Failure::Usage(format!("there is no function `{name}`; {hint}"))
    })
}

fn describe(out: &mut impl Write, entries: &[&Entry]) -> io::Result<()> {
    for (index, entry) in entries.iter().enumerate() {
        writeln!(
            out,
            "{}{} -> {}",
            if index > 0 { "\n" } else { "" },
            entry.signature,
            entry.returns
        )?;
        wrapped(out, "   ", entry.documentation.split_whitespace())?;
        writeln!(out, "    Example: {}", entry.example)?;
    }
    Ok(())
}

fn list(out: &mut impl Write, entries: &[Entry]) -> io::Result<()> {
    for category in entries.chunk_by(|a, b| a.category == b.category) {
        writeln!(out, "{}", category[0].category)?;
        for class in category.chunk_by(|a, b| a.owner == b.owner) {
            let mut names: Vec<_> = class.iter().map(|it| it.name.as_str()).collect();
            if class[0].owner.is_empty() {
                let names = names.iter().enumerate().map(|(index, name)| {
                    format!("{name}{}", if index + 1 < class.len() { "," } else { "" })
                });
                wrapped(out, " ", names)?;
            } else {
                names.sort_by_key(|name| (name.to_lowercase(), *name));
                names.dedup();
                wrapped(out, &format!("  {}:", class[0].owner), names)?;
            }
        }
        writeln!(out)?;
    }
    writeln!(out, "`rowsplit functions NAME` describes a method, a class or a category.")
}

fn wrapped(
    out: &mut impl Write,
    start: &str,
    words: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    let mut line = start.to_owned();
    for word in words {
        if line.len() + 1 + word.as_ref().len() > WIDTH {
            writeln!(out, "{}", std::mem::replace(&mut line, "   ".to_owned()))?;
        }
        line.extend([" ", word.as_ref()]);
    }
    writeln!(out, "{line}")
}
