//! Runs the `console` blocks of the README and the manual.
//!
//! A line `$ command` is followed by what it prints, on standard output and error together. A line
//! `...` stands for any lines. A command goes on after `\`, and on lines that start with `> `. The
//! blocks of one page share a copy of `examples/`. `PAGE=files` runs only `docs/files.md`.

use std::{env, fs};

use crate::scratch::{Scratch, repository};

#[test]
fn console_blocks_print_what_they_show() {
    let manual = fs::read_dir(repository().join("docs")).into_iter().flatten();
    let pages = manual.map(|entry| entry.unwrap().path()).chain([repository().join("README.md")]);
    let chosen = env::var_os("PAGE");
    let mut failures = Vec::new();
    for page in pages.filter(|page| page.is_file() && page.extension().is_some_and(|it| it == "md"))
    {
        if chosen.as_ref().is_some_and(|chosen| page.file_stem() != Some(chosen)) {
            continue;
        }
        let (text, scratch) = (fs::read_to_string(&page).unwrap(), Scratch::new());
        for Example { command, expected } in examples(&text) {
            let printed = scratch.shell(&format!("exec 2>&1\n{command}")).stdout;
            if !fits(&expected, &printed.lines().map(str::trim_end).collect::<Vec<_>>()) {
                let (page, expected) = (page.file_name().unwrap().display(), expected.join("\n"));
                failures.push(format!(
                    "{page}: $ {command}\n--- shown\n{expected}\n--- printed\n{printed}"
                ));
            }
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

struct Example<'a> {
    command: String,
    expected: Vec<&'a str>,
}

fn examples(page: &str) -> Vec<Example<'_>> {
    let (mut examples, mut lines) = (Vec::<Example>::new(), page.lines().map(str::trim_end));
    while lines.any(|line| line == "```console") {
        for line in lines.by_ref().take_while(|line| *line != "```") {
            if let Some(command) = line.strip_prefix("$ ") {
                examples.push(Example { command: command.to_owned(), expected: Vec::new() });
                continue;
            }
            let Example { command, expected } = examples.last_mut().expect("`$ ` comes first");
            match line.strip_prefix("> ").or(command.ends_with('\\').then_some(line)) {
                Some(more) if expected.is_empty() => *command += &format!("\n{more}"),
                _ => expected.push(line),
            }
        }
    }
    examples
}

fn fits(expected: &[&str], printed: &[&str]) -> bool {
    match expected {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skipped| fits(rest, &printed[skipped..])),
        [line, rest @ ..] => printed.first() == Some(line) && fits(rest, &printed[1..]),
    }
}
