//! Finds columns by name, among those that a condition may read.

use super::Checked;
use crate::suggest::{did_you_mean, listed};
use crate::{Column, Content, Diagnostic, Span};

/// A column or a struct's child that conditions may read.
#[derive(Clone, Debug)]
pub struct Place<'a> {
    pub column: &'a Column,
    pub path: Vec<String>,
    /// Whether it or a struct around it may be null.
    pub nullable: bool,
}

impl<'a> Place<'a> {
    /// The allowed column of exactly this name. Two of that name are an error.
    pub fn find(columns: &'a [Column], name: &str, span: Span) -> Checked<Option<Self>> {
        let mut found = columns.iter().filter(|it| it.name == name && it.allowed);
        let place = found.next().map(|column| Self {
            column,
            path: vec![column.name.clone()],
            nullable: column.nullable,
        });
        if place.is_some() && columns.iter().filter(|it| it.name == name).count() > 1 {
            let message = format!("the input has more than one field named `{name}`");
            return Err(Diagnostic::new(span, message).with_help("rename one of them"));
        }
        Ok(place)
    }

    /// As [`Place::find`], but where no name is exact, one in another letter case will do.
    pub fn find_ignoring_case(
        columns: &'a [Column],
        name: &str,
        span: Span,
    ) -> Checked<Option<Self>> {
        let lower = name.to_lowercase();
        let alike = || columns.iter().filter(|it| it.name.to_lowercase() == lower);
        let exact = columns.iter().find(|it| it.name == name);
        match exact.or_else(|| alike().find(|it| it.allowed)).or_else(|| alike().next()) {
            Some(column) if column.allowed => Self::find(columns, &column.name, span),
            Some(_) => Err(not_allowed(name, span)),
            None => Ok(None),
        }
    }

    /// Why [`Place::find`] found nothing. It suggests allowed columns only.
    pub fn missing(columns: &[Column], name: &str, span: Span) -> Diagnostic {
        const LISTED: usize = 12;
        if columns.iter().any(|it| it.name == name) {
            return not_allowed(name, span);
        }
        let names: Vec<_> = columns.iter().filter(|it| it.allowed).map(|it| &*it.name).collect();
        let all = || format!("the fields are {}", listed(&names, "and"));
        let help = did_you_mean(name, names.iter().copied())
            .or_else(|| (1..=LISTED).contains(&names.len()).then(all));
        Diagnostic { help, ..Diagnostic::new(span, format!("there is no field `{name}`")) }
    }

    /// A struct's children; `None` for any other column, and for one with a declared type.
    pub fn children(&self) -> Option<&'a [Column]> {
        match &self.column.content {
            Content::Struct(children) if self.column.declared.is_none() => Some(children),
            _ => None,
        }
    }

    pub fn child(&self, name: &str, span: Span) -> Checked<Self> {
        let children = self.children().unwrap_or_default();
        let child = Self::find(children, name, span)?;
        let child = child.ok_or_else(|| Self::missing(children, name, span))?;
        let path = [self.path.clone(), child.path].concat();
        Ok(Self { path, nullable: self.nullable || child.nullable, column: child.column })
    }

    /// A struct's `toString` would show a child that is not allowed.
    pub fn check_wholly_allowed(&self, span: Span) -> Checked<()> {
        fn is_wholly_allowed(column: &Column) -> bool {
            match &column.content {
                Content::Struct(children) => {
                    column.allowed && children.iter().all(is_wholly_allowed)
                }
                _ => column.allowed,
            }
        }
        if is_wholly_allowed(self.column) {
            return Ok(());
        }
        let message = format!("`{}` may not be read as a whole", self.path.join("."));
        Err(Diagnostic::new(span, message).with_help("name one of its fields"))
    }
}

fn not_allowed(name: &str, span: Span) -> Diagnostic {
    Diagnostic::new(span, format!("the field `{name}` is not among the allowed columns"))
}
