//! Hop's pipelines and Kettle's transformations, which differ in little but their tags' names.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::Settled;
use crate::transform::{Declared, Named, Settings, Source, Variable};
use crate::xml::Element;

#[rustfmt::skip]
const TYPES: [&str; 11] = [
    "String", "Integer", "Number", "BigNumber", "Date", "Timestamp", "Boolean", "Binary", "JSON", "UUID", "Internet Address",
];

/// Where a transform declares a field: the path, then the tags of the name, the type and the mask.
const DECLARATIONS: [(&str, [&str; 3]); 5] = [
    ("fields/meta", ["name", "type", "conversion_mask"]),
    ("fields/field", ["name", "type", "format"]),
    ("calculation", ["field_name", "value_type", "conversion_mask"]),
    ("field", ["field_name", "value_type", "conversion_mask"]),
    ("row-meta/value-meta", ["name", "type", "conversion_Mask"]),
];

pub fn filters(root: &Element) -> Vec<Named<'_>> {
    transforms(root)
        .filter(|it| matches!(it.text_of("type"), "JavaFilter" | "FilterRows"))
        .map(|element| Named { names: vec![element.text_of("name")], element })
        .collect()
}

pub fn settings(root: &Element, filter: &Element) -> Settled<Settings> {
    let condition = match filter.text_of("type") {
        "JavaFilter" => Some(filter.text_of("condition").trim())
            .filter(|it| !it.is_empty())
            .map(|it| Source::Java(it.to_owned())),
        _ => filter.find("compare/condition").first().map(|&it| Source::FilterRows(it.clone())),
    };
    let variable = |it: &Element| Variable {
        name: it.text_of("name").to_owned(),
        default: Some(it.text_of("default_value").to_owned()),
        type_name: None,
    };
    Ok(Settings {
        condition: condition.ok_or("has no condition")?,
        variables: root.find("info/parameters/parameter").into_iter().map(variable).collect(),
        columns: columns(root, filter),
    })
}

fn transforms(root: &Element) -> impl Iterator<Item = &Element> {
    root.all("transform").chain(root.all("step"))
}

/// The fields that the transforms before the filter declare. The nearest one's word counts.
fn columns(root: &Element, filter: &Element) -> Vec<Declared> {
    let mut seen = HashSet::new();
    let mut columns = Vec::new();
    // An output's formats are those of what it writes.
    let is_output =
        |it: &Element| ["Output", "Writer"].iter().any(|kind| it.text_of("type").contains(kind));
    for transform in upstream(root, filter).into_iter().filter(|it| !is_output(it)) {
        for (path, [name, ty, mask]) in DECLARATIONS {
            for field in transform.find(path) {
                let names = [field.text_of("rename"), field.text_of(name)];
                let name = names.into_iter().find(|it| !it.is_empty());
                let ty = TYPES.into_iter().find(|it| it.eq_ignore_ascii_case(field.text_of(ty)));
                if let (Some(name), Some(ty)) = (name, ty)
                    && seen.insert(name)
                {
                    let type_name = Some(with_mask(ty, field.text_of(mask)));
                    columns.push(Declared { name: name.to_owned(), type_name });
                }
            }
        }
    }
    columns
}

/// Nearest first, along the hops that are enabled.
fn upstream<'a>(root: &'a Element, filter: &'a Element) -> Vec<&'a Element> {
    let mut sources: HashMap<&str, Vec<&str>> = HashMap::new();
    for hop in root.find("order/hop").into_iter().filter(|it| it.text_of("enabled") != "N") {
        sources.entry(hop.text_of("to")).or_default().push(hop.text_of("from"));
    }
    let mut unvisited: HashMap<_, _> =
        transforms(root).map(|it| (it.text_of("name"), it)).collect();
    let mut pending = VecDeque::from([filter.text_of("name")]);
    let mut found = Vec::new();
    while let Some(name) = pending.pop_front() {
        found.extend(unvisited.remove(name));
        pending.extend(sources.remove(name).unwrap_or_default());
    }
    found
}

/// A cell whose year comes first needs no pattern. That also keeps a Timestamp's nanoseconds,
/// which `SimpleDateFormat` would take for milliseconds.
pub fn with_mask(ty: &str, mask: &str) -> String {
    let time = ["yyyy/MM/dd", "yyyy-MM-dd"].iter().find_map(|day| mask.strip_prefix(day));
    let is_plain = time.is_some_and(|time| {
        matches!(
            time.trim_end_matches('S'),
            "" | " HH:mm:ss" | " HH:mm:ss." | "'T'HH:mm:ss" | "'T'HH:mm:ss."
        )
    });
    match ty {
        "Date" | "Timestamp" if !mask.is_empty() && !is_plain => format!("{ty}:{mask}"),
        _ => ty.to_owned(),
    }
}
