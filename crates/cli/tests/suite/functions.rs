//! `rowsplit functions`, and the reference page. `UPDATE_DOCS=1` writes that page anew.

use std::sync::Arc;
use std::{env, fs};

use arrow_array::{RecordBatch, RecordBatchOptions};
use arrow_schema::Schema;
use rowsplit::reference::{Entry, entries};
use rowsplit::{Dialect, Filter, Options};

use crate::scratch::{Scratch, repository};

const INTRODUCTION: &str = "# Functions

Every operator, method, constructor and constant that a Java condition can use. Each example is a
true condition. A class outside `java.lang` is written with its package, as its examples show.
`rowsplit functions NAME` prints the entries of a method, a class or a category:

```console
$ rowsplit functions String.isEmpty
CharSequence.isEmpty() -> boolean
...
```

This page is made from the compiler's own table, by `UPDATE_DOCS=1 cargo test -p rowsplit-cli functions`.
";

#[test]
fn the_reference_page_is_current() {
    let (path, page) = (repository().join("docs/functions.md"), page(&entries(Dialect::Talend)));
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run this test with UPDATE_DOCS=1");
}

#[test]
fn every_example_is_true() {
    let one_row = RecordBatchOptions::new().with_row_count(Some(1));
    let batch =
        RecordBatch::try_new_with_options(Arc::new(Schema::empty()), vec![], &one_row).unwrap();
    let failure = |entry: Entry| {
        let dialect =
            if entry.category.starts_with("Talend") { Dialect::Talend } else { Dialect::Java };
        let filter = Filter::with_options(
            &entry.example,
            &batch.schema(),
            &Options::default().dialect(dialect),
        );
        match filter.and_then(|filter| filter.select(&batch)) {
            Ok(selection) if selection.matched.value(0) && !entry.documentation.is_empty() => None,
            outcome => Some(format!("{}: {}: {outcome:?}", entry.signature, entry.example)),
        }
    };
    let failures: Vec<_> = entries(Dialect::Talend).into_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_name_is_a_method_a_class_or_a_word() {
    let scratch = Scratch::new();
    let printed = |name| scratch.run(&["functions", name]).success();
    assert!(scratch.run(&["functions"]).success().contains("startsWith"));
    assert!(printed("STARTSWITH").starts_with("String.startsWith(String "));
    assert!(
        printed("Math.round")
            .lines()
            .filter(|it| it.contains(" -> "))
            .all(|it| it.starts_with("static Math.round("))
    );
    assert!(printed("java.util.UUID").contains("UUID.fromString("));
    assert!(printed("square root").contains("Math.sqrt("));
    assert!(
        scratch
            .run(&["functions", "--dialect", "expr", "like"])
            .success()
            .starts_with("field Like value")
    );
    scratch.run(&["functions", "startWith"]).fails(2, "did you mean `startsWith`?");
}

fn page(entries: &[Entry]) -> String {
    let categories = || entries.chunk_by(|a, b| a.category == b.category);
    let link = |name: &str| format!("[{name}](#{})", name.to_lowercase().replace(' ', "-"));
    let links: Vec<_> = categories().map(|it| link(it[0].category)).collect();
    let mut page = format!("{INTRODUCTION}\n{}\n", links.join(" · "));
    for category in categories() {
        page += &format!("\n## {}\n", category[0].category);
        for class in category.chunk_by(|a, b| a.owner == b.owner) {
            if !class[0].owner.is_empty() {
                page += &format!("\n### {}\n", class[0].owner);
            }
            page += "\n| Call | Returns | What it does | Example |\n|---|---|---|---|\n";
            for Entry { owner, signature, returns, documentation, example, .. } in class {
                let call = if owner.is_empty() {
                    signature.clone()
                } else {
                    signature.replacen(&format!("{owner}."), "", 1)
                };
                let cells = [
                    format!("`{call}`"),
                    returns.clone(),
                    documentation.clone(),
                    format!("`{example}`"),
                ];
                page += &format!("| {} |\n", cells.map(|it| it.replace('|', "\\|")).join(" | "));
            }
        }
    }
    page
}
