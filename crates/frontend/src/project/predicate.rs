//! Finds the columns that a predicate picks.

use rowsplit_javalib::{Class, Context, Type};

use super::syntax::{Predicate, TypeTest};
use super::{ColumnType, Table, names};
use crate::lowering::{Checked, Place};
use crate::{Column, Diagnostic, Severity, Span, recurse};

/// The places of the allowed columns that match, and any warnings.
pub fn select(
    table: &Table,
    predicate: &Predicate,
    source: &str,
) -> Checked<(Vec<usize>, Vec<Diagnostic>)> {
    let mut selector = Selector { table, cx: table.context(), warnings: Vec::new() };
    let flags = selector.test(predicate)?;
    let picked: Vec<_> =
        (0..flags.len()).filter(|&it| flags[it] && table.columns[it].allowed).collect();
    let mut warnings = selector.warnings;
    if picked.is_empty() {
        let warning =
            Diagnostic::new(Span::new(0, source.len()), "no column matches the predicate");
        warnings.push(Diagnostic { help: types_in(table), ..warning });
    }
    warnings.iter_mut().for_each(|it| it.severity = Severity::Warning);
    Ok((picked, warnings))
}

struct Selector<'a> {
    table: &'a Table<'a>,
    cx: Context,
    warnings: Vec<Diagnostic>,
}

impl Selector<'_> {
    /// One flag for each column.
    fn test(&mut self, predicate: &Predicate) -> Checked<Vec<bool>> {
        let (table, columns) = (self.table, &self.table.columns);
        recurse(|| match predicate {
            Predicate::AllColumns => Ok(vec![true; columns.len()]),
            Predicate::HasType(test) => {
                Ok(columns.iter().map(|it| has_type(table, it, *test)).collect())
            }
            Predicate::NameIsIn(names) => {
                let absent = names
                    .iter()
                    .filter(|name| columns.iter().all(|it| it.name != name.text || !it.allowed));
                self.warnings
                    .extend(absent.map(|name| Place::missing(columns, &name.text, name.span)));
                Ok(columns.iter().map(|it| names.iter().any(|name| name.text == it.name)).collect())
            }
            Predicate::NameMatches(pattern) => {
                columns.iter().map(|it| names::matches(&self.cx, &it.name, pattern)).collect()
            }
            Predicate::And(terms) => self.combine(terms, true, |left, right| left && right),
            Predicate::Or(terms) => self.combine(terms, false, |left, right| left || right),
            Predicate::Not(inner) => Ok(self.test(inner)?.into_iter().map(|it| !it).collect()),
        })
    }

    fn combine(
        &mut self,
        terms: &[Predicate],
        start: bool,
        join: fn(bool, bool) -> bool,
    ) -> Checked<Vec<bool>> {
        terms.iter().try_fold(vec![start; self.table.columns.len()], |flags, term| {
            Ok(flags
                .into_iter()
                .zip(self.test(term)?)
                .map(|(left, right)| join(left, right))
                .collect())
        })
    }
}

fn has_type(table: &Table, column: &Column, test: TypeTest) -> bool {
    let Some(found) = table.type_of(column) else { return false };
    // `--type x=Integer` declares Hop's Integer, which Foundry calls Long.
    let is_hops_integer =
        column.declared.as_ref().is_some_and(|it| it.ty == Type::Object(Class::Long));
    match (test, found) {
        (TypeTest::Number, _) => found.is_number(),
        (TypeTest::Decimal, _) => matches!(found, ColumnType::Decimal { .. }),
        (TypeTest::Is(ColumnType::Timestamp { .. }), ColumnType::Timestamp { .. }) => true,
        (TypeTest::Is(ColumnType::Integer), _) if is_hops_integer => true,
        (TypeTest::Is(wanted), _) => wanted == found,
    }
}

fn types_in(table: &Table) -> Option<String> {
    let allowed = table.columns.iter().filter(|it| it.allowed);
    let mut types: Vec<_> =
        allowed.filter_map(|it| table.type_of(it)).map(|it| it.to_string()).collect();
    types.sort();
    types.dedup();
    let hint = match table.is_untyped.contains(&true) {
        true => "; a text file's columns are String, unless --type or --infer-types says otherwise",
        false => "",
    };
    (!types.is_empty()).then(|| format!("the input's types are {}{hint}", types.join(", ")))
}
