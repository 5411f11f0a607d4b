//! Finds what may stand at the cursor.

use std::collections::HashSet;
use std::ops::Range;

use rowsplit_frontend::builtins::{Kind, groups};
use rowsplit_frontend::expr::{self, lexer::TokenKind as Expr};
use rowsplit_frontend::java::lexer::{self, TokenKind as Java};
use rowsplit_frontend::java::{self, Receiver};
use rowsplit_frontend::talend::Talend;
use rowsplit_javalib::{Class, Type};

use super::Assistant;
use crate::Dialect;
use crate::reference::{self, Entry};

/// What may take the place of the word at the cursor.
#[derive(Clone, Debug, Default)]
pub struct Completions {
    /// The bytes that an entry's insertion replaces. They end at the cursor.
    pub replaced: Range<usize>,
    /// Those whose name starts with the word, then those that have it inside.
    pub entries: Vec<Entry>,
}

impl Assistant {
    /// Fields, variables and classes; or after a dot, the members that fit what stands before it.
    pub fn complete(&self, text: &str, cursor: usize) -> Completions {
        let before = &text[..text.floor_char_boundary(cursor)];
        let found = if self.dialect() == Dialect::Expr {
            self.in_expr(before)
        } else {
            self.in_java(before)
        };
        let Some((start, mut entries)) = found else { return Completions::default() };
        let typed = before[start..].trim_start_matches(['$', '{', '[']).to_lowercase();
        let place = |entry: &Entry| entry.name.to_lowercase().find(&typed);
        entries.retain(|entry| place(entry).is_some_and(|at| at == 0 || typed.len() > 1));
        entries.sort_by_cached_key(|entry| {
            (place(entry) != Some(0), entry.name.to_lowercase() != typed)
        });
        Completions { replaced: start..before.len(), entries }
    }

    fn in_java(&self, before: &str) -> Option<(usize, Vec<Entry>)> {
        let head = before.trim_end_matches(|it: char| it.is_alphanumeric() || it == '_');
        if let Some(head) = head.strip_suffix("${").filter(|_| self.dialect() == Dialect::Java) {
            let variables = self.variables().into_iter().filter(|it| it.signature.starts_with('$'));
            return Some((head.len(), variables.collect()));
        }
        let last = lexer::tokens(before).last().filter(|it| it.span.end == before.len());
        let is_name = !before[head.len()..].starts_with(char::is_numeric);
        if !is_name
            || last.is_some_and(|it| {
                matches!(
                    it.kind,
                    Java::Comment
                        | Java::UnclosedComment
                        | Java::UnclosedLiteral(_)
                        | Java::Literal(lexer::Literal::Number)
                )
            })
        {
            return None;
        }
        let entries = match head.trim_end().strip_suffix('.') {
            Some(receiver) => self.after_dot(before, receiver.trim_end())?,
            None => self.names(),
        };
        Some((head.len(), entries))
    }

    fn names(&self) -> Vec<Entry> {
        let offered = groups().filter(|it| reference::is_offered(it.category, self.dialect()));
        let mut seen = HashSet::new();
        let classes = offered.filter(|group| {
            group.builtins.iter().any(|it| it.kind != Kind::Method) && seen.insert(group.owner)
        });
        let classes = classes.map(|it| {
            word(it.owner.simple_name(), reference::written_class(it.owner, it.category), "class")
        });
        let owners = Talend::OWNERS.into_iter().filter(|_| self.dialect() == Dialect::Talend);
        let keywords =
            ["null", "true", "false", "new"].into_iter().chain(owners).map(|it| word(it, it, ""));
        self.fields().into_iter().chain(self.variables()).chain(keywords).chain(classes).collect()
    }

    fn after_dot(&self, before: &str, receiver: &str) -> Option<Vec<Entry>> {
        let is_talend = self.dialect() == Dialect::Talend;
        let owner = Talend::OWNERS.into_iter().find(|owner| is_talend && receiver.ends_with(owner));
        if let Some(owner) = owner {
            let members =
                self.fields().into_iter().chain(self.variables()).filter_map(|mut entry| {
                    entry.insertion.0 =
                        entry.insertion.0.strip_prefix(owner)?.strip_prefix('.')?.to_owned();
                    Some(entry)
                });
            return Some(members.collect());
        }
        let scope: &dyn java::Scope = if is_talend { &Talend } else { &java::Hop };
        let (columns, settings) = (&self.resolved.columns, &self.resolved.settings);
        Some(match java::completion_at(before, before.len(), columns, settings, scope)?.receiver {
            Receiver::Value(Type::Object(class)) => members(&[class], &[Kind::Method]),
            Receiver::Value(Type::Array(_)) => vec![word("length", "length", "int")],
            Receiver::Value(_) => Vec::new(),
            Receiver::Cell(classes) => members(classes, &[Kind::Method]),
            Receiver::Class(class) => members(&[class], &[Kind::Function, Kind::Constant]),
            Receiver::Struct(children) => children.iter().map(|it| word(it, it, "field")).collect(),
            Receiver::Package(package) => {
                let rests = Class::ALL
                    .iter()
                    .filter_map(|it| it.full_name().strip_prefix(&package)?.strip_prefix('.'));
                rests.map(|rest| word(rest, rest, "class")).collect()
            }
        })
    }

    /// What a word is depends on the token before it.
    fn in_expr(&self, before: &str) -> Option<(usize, Vec<Entry>)> {
        let mut tokens = expr::lexer::tokens(before);
        let last_word = before.len() - before.rsplit([' ', '\n']).next()?.len();
        let mut start = before.len();
        while let Some(token) = tokens.pop_if(|it| it.kind == Expr::Unknown) {
            start = token.span.start;
        }
        if start == before.len() {
            let is_word = |kind| matches!(kind, Expr::Field | Expr::Value);
            start = tokens
                .pop_if(|it| it.span.end == start && is_word(it.kind))
                .map_or(start, |it| it.span.start);
        }
        let words = |wanted: fn(&Entry) -> bool| {
            let entries = reference::entries(Dialect::Expr).into_iter().filter(wanted);
            entries.map(|mut it| {
                it.insertion.0 = it.insertion.0.trim_start().to_owned();
                it
            })
        };
        let is_connective: fn(&Entry) -> bool = |it| it.signature.starts_with("a ");
        let kinds: Vec<_> = tokens.iter().rev().take(2).map(|it| it.kind).collect();
        let takes_value =
            |kind| matches!(kind, Expr::Operator(it) if it.takes_value()) || kind == Expr::Comma;
        Some(match kinds[..] {
            [] | [Expr::Open | Expr::Not | Expr::And | Expr::Or, ..] => (
                start,
                self.fields()
                    .into_iter()
                    .chain(self.variables())
                    .chain(words(|it| it.name == "NOT"))
                    .collect(),
            ),
            [Expr::Field, previous] if takes_value(previous) => {
                (start, words(is_connective).collect())
            }
            [Expr::Field, ..] => (start, words(|it| it.signature.starts_with("field")).collect()),
            // A value runs on until a whole condition follows, so a new one is still a part of it.
            [previous, ..] if takes_value(previous) => {
                let previous_word =
                    before[start..last_word.max(start)].split_whitespace().next_back();
                match previous_word.map(str::to_uppercase).as_deref() {
                    Some("AND" | "OR" | "NOT") => (last_word, self.fields()),
                    _ if before[start..].starts_with('[') => {
                        let bracketed = self.fields().into_iter().map(|mut it| {
                            it.insertion.0 = format!("[{}]", it.name.replace(']', "]]"));
                            it
                        });
                        (start, bracketed.collect())
                    }
                    _ => (start, self.variables()),
                }
            }
            _ => (start, words(is_connective).collect()),
        })
    }
}

/// A class's own members come before those that it inherits, and hide any of the same signature.
fn members(classes: &[Class], kinds: &[Kind]) -> Vec<Entry> {
    let own = classes.iter().flat_map(|&class| groups().filter(move |it| it.owner == class));
    let inherited =
        classes.iter().flat_map(|&class| groups().filter(move |it| class.is_subclass_of(it.owner)));
    let (mut seen, mut entries) = (HashSet::new(), Vec::new());
    for group in own.chain(inherited) {
        for builtin in group.builtins.iter().filter(|it| kinds.contains(&it.kind)) {
            let types: Vec<_> = builtin.written_parameters().iter().map(|it| it.ty).collect();
            if seen.insert((builtin.name, types)) {
                let mut entry = reference::member(group.category, group.owner, builtin);
                entry.insertion.0 =
                    entry.insertion.0.rsplit('.').next().unwrap_or_default().to_owned();
                entries.push(entry);
            }
        }
    }
    entries
}

fn word(name: &str, written: &str, returns: &str) -> Entry {
    Entry {
        name: name.to_owned(),
        signature: written.to_owned(),
        returns: returns.to_owned(),
        insertion: (written.to_owned(), String::new()),
        ..Entry::default()
    }
}
