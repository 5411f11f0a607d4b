//! One filter of a file, and what it becomes for an input.

use std::collections::{HashMap, HashSet};

use arrow_schema::Schema;
use rowsplit::{CellFormat, Dialect, Options, cell_field};
use rowsplit_frontend::Content;
use rowsplit_javalib::Type;

use crate::xml::Element;
use crate::{Error, Result, filter_rows, hop, talend};

/// A Java Filter, a Filter Rows or a tFilterRow, with what its file says about it.
#[derive(Clone, Debug)]
pub struct Transform {
    name: String,
    settings: Settings,
}

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub condition: Source,
    pub variables: Vec<Variable>,
    pub columns: Vec<Declared>,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Java(String),
    /// Its meaning depends on the types of the input.
    FilterRows(Element),
    Talend(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    pub name: String,
    pub default: Option<String>,
    /// Talend's context variables have one.
    pub type_name: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Declared {
    pub name: String,
    /// As [`Options::column_type`] takes it. `None` for a type that we lack.
    pub type_name: Option<String>,
}

/// What to compile against one input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bound {
    /// The condition, in the dialect that the options name.
    pub condition: String,
    /// The caller's options, with the file's defaults and column types where those set none.
    pub options: Options,
    /// What the filter does that its author may not have meant.
    pub warnings: Vec<String>,
}

impl Transform {
    /// The filter of this name, or the file's only one.
    pub fn read(file: &[u8], name: Option<&str>) -> Result<Self> {
        let root = Element::parse(file)?;
        let is_talend = match &*root.name {
            "pipeline" | "transformation" => false,
            "ProcessType" | "JobletProcess" => true,
            other => return Err(Error::Unrelated(other.to_owned())),
        };
        let filters = if is_talend { talend::filters(&root) } else { hop::filters(&root) };
        let (name, element) = choose(&filters, name)?;
        let read = if is_talend { talend::settings } else { hop::settings };
        let settings = read(&root, element).map_err(|it| Error::Settings(name.to_owned(), it))?;
        Ok(Self { name: name.to_owned(), settings })
    }

    /// The language of its condition. Filter Rows becomes Java.
    pub fn dialect(&self) -> Dialect {
        match self.settings.condition {
            Source::Java(_) | Source::FilterRows(_) => Dialect::Java,
            Source::Talend(_) => Dialect::Talend,
        }
    }

    /// The columns that the file declares or that a Filter Rows names, as those of a CSV file. It
    /// stands in for an input.
    pub fn schema(&self) -> Schema {
        let mut names: Vec<_> = self.settings.columns.iter().map(|it| &*it.name).collect();
        if let Source::FilterRows(condition) = &self.settings.condition {
            let mut known: HashSet<_> = names.iter().map(|it| it.to_lowercase()).collect();
            let named = filter_rows::fields(condition).into_iter();
            names.extend(named.filter(|it| known.insert(it.to_lowercase())));
        }
        Schema::new(names.iter().map(|it| cell_field(it, CellFormat::Csv)).collect::<Vec<_>>())
    }

    /// The condition and the options for an input with this schema.
    pub fn bind(&self, schema: &Schema, options: Options) -> Result<Bound> {
        let mut options = options.dialect(self.dialect());
        self.add_defaults(&mut options);
        self.add_column_types(schema, &mut options);
        let mut warnings = Vec::new();
        let condition = match &self.settings.condition {
            Source::Java(text) | Source::Talend(text) => text.clone(),
            Source::FilterRows(condition) => {
                let (columns, settings) = options.for_frontend(schema)?;
                filter_rows::translate(condition, &columns, &settings, &mut warnings)
                    .map_err(|fault| Error::Settings(self.name.clone(), fault))?
            }
        };
        Ok(Bound { condition, options, warnings })
    }

    fn add_defaults(&self, options: &mut Options) {
        for Variable { name, default, type_name } in &self.settings.variables {
            let value = options.variables.remove(name).or_else(|| default.clone());
            match type_name {
                Some(ty) => {
                    options.parameters.entry(name.clone()).or_insert((ty.clone(), value));
                }
                None => options.variables.extend(value.map(|value| (name.clone(), value))),
            }
        }
    }

    /// A column that is not text has a type already. It takes only Talend's word that it is primitive.
    fn add_column_types(&self, schema: &Schema, options: &mut Options) {
        let declared: HashMap<_, _> = (self.settings.columns.iter())
            .filter_map(|it| Some((&it.name, it.type_name.as_ref()?)))
            .collect();
        for column in rowsplit_runtime::columns(schema.fields()) {
            let Some(&type_name) = declared.get(&column.name) else { continue };
            let applies = match column.content {
                Content::Cells(_) | Content::Values { wide: Type::STRING, .. } => true,
                Content::Values { exact, .. } => exact
                    .unboxed()
                    .is_some_and(|it| type_name.strip_prefix("java.") == Some(it.name())),
                Content::Struct(_) => false,
            };
            if applies {
                options.column_types.entry(column.name).or_insert_with(|| type_name.clone());
            }
        }
    }
}

/// A filter, with the names that it goes by. The first is unique in its file.
pub(crate) struct Named<'a> {
    pub names: Vec<&'a str>,
    pub element: &'a Element,
}

fn choose<'a>(filters: &[Named<'a>], name: Option<&str>) -> Result<(&'a str, &'a Element)> {
    let all = || {
        let described = |it: &Named| match it.names[..] {
            [name, label] => format!("{name} ({label})"),
            _ => it.names.concat(),
        };
        filters.iter().map(described).collect()
    };
    let is_named = |it: &&Named| name.is_none_or(|name| it.names.contains(&name));
    match (&filters.iter().filter(is_named).collect::<Vec<_>>()[..], name) {
        _ if filters.is_empty() => Err(Error::NoFilter),
        ([only], _) => Ok((only.names[0], only.element)),
        ([], Some(name)) => Err(Error::NotFound { name: name.to_owned(), known: all() }),
        _ => Err(Error::Several(all())),
    }
}
