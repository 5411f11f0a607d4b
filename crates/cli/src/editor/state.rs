//! What the editor shows, and what each key does to it.

use arrow_array::RecordBatch;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::widgets::ListState;
use rowsplit::Dialect;
use rowsplit::assist::{Assistant, Completions, Highlight};
use rowsplit::reference::{self, Entry};

use super::Ending;
use super::buffer::Buffer;
use super::preview::{Preview, Problem, Verdict};
use super::tree::Tree;

/// What a new Java Filter starts with in Hop.
const STARTER: &str = "true ? true : false";

pub struct State {
    pub assistant: Assistant,
    pub buffer: Buffer,
    /// The first row of the text that is in view.
    pub scroll: usize,
    pub tree: Tree,
    pub focus: Focus,
    pub menu: Option<Menu>,
    /// The text that `problem` is about.
    pub judged: Option<String>,
    pub problem: Option<Problem>,
    /// Of the last text that had no problem.
    pub preview: Option<Preview>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    Condition,
    Tree,
}

pub struct Menu {
    pub completions: Completions,
    pub list: ListState,
}

impl State {
    pub fn new(assistant: Assistant, sample: &RecordBatch, condition: Option<String>) -> Self {
        let (dialect, fields) = (assistant.dialect(), assistant.fields());
        let starter = || match (dialect, fields.first()) {
            (Dialect::Expr, Some(field)) => format!("{} Is Not Null", field.signature),
            _ => STARTER.to_owned(),
        };
        let mut buffer = Buffer::new(&condition.clone().unwrap_or_else(starter));
        buffer.is_selected = condition.is_none();
        let entries = [
            fields,
            assistant.variables(),
            assistant.examples(sample),
            reference::entries(dialect),
        ];
        let tree = Tree::new(&entries.concat());
        let focus = Focus::Condition;
        Self {
            assistant,
            buffer,
            scroll: 0,
            tree,
            focus,
            menu: None,
            judged: None,
            problem: None,
            preview: None,
        }
    }

    pub fn judge(&mut self, text: String, verdict: Verdict) {
        self.judged = Some(text);
        self.problem = verdict.map(|preview| self.preview = Some(preview)).err();
    }

    /// The entry that is highlighted in the menu or the tree.
    pub fn described(&self) -> Option<&Entry> {
        match (&self.menu, self.focus) {
            (Some(menu), _) => menu.completions.entries.get(menu.list.selected()?),
            (None, Focus::Tree) => self.tree.selected(),
            (None, Focus::Condition) => None,
        }
    }

    pub fn handle(&mut self, event: Event) -> Option<Ending> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => return self.press(key),
            Event::Paste(text) if self.focus == Focus::Tree => {
                self.tree.set_search(self.tree.search.clone() + text.trim())
            }
            Event::Paste(text) => {
                self.menu = None;
                self.buffer.insert(&text, "");
            }
            _ => {}
        }
        None
    }

    fn press(&mut self, key: KeyEvent) -> Option<Ending> {
        let control = key.modifiers == KeyModifiers::CONTROL;
        match (key.code, self.focus, self.menu.take()) {
            (KeyCode::Char('c'), ..) if control => return Some(Ending::Abandoned),
            (KeyCode::Char('d'), ..) if control => return self.done(),
            (KeyCode::Esc, _, Some(_)) => {}
            (KeyCode::Tab | KeyCode::Enter, _, Some(menu)) => self.accept(menu),
            (KeyCode::Up | KeyCode::Down, _, Some(mut menu)) => {
                let count = menu.completions.entries.len();
                let step = if key.code == KeyCode::Up { count - 1 } else { 1 };
                menu.list.select(menu.list.selected().map(|it| (it + step) % count));
                self.menu = Some(menu);
            }
            (KeyCode::Esc, Focus::Condition, _) => return self.done(),
            (KeyCode::Esc, Focus::Tree, _) if !self.tree.search.is_empty() => {
                self.tree.set_search(String::new())
            }
            (KeyCode::Esc | KeyCode::Tab | KeyCode::BackTab, Focus::Tree, _) => {
                self.focus = Focus::Condition
            }
            (KeyCode::Tab | KeyCode::BackTab, Focus::Condition, _) => self.focus = Focus::Tree,
            (_, Focus::Tree, _) => {
                if let Some(entry) = self.tree.handle(key) {
                    self.insert(&entry);
                }
            }
            (KeyCode::Char(' '), ..) if control => self.open_menu(),
            (code, _, menu) => {
                self.buffer.handle(key);
                let is_typing = matches!(code, KeyCode::Char(_)) && !control;
                if is_typing || code == KeyCode::Backspace && menu.is_some() {
                    self.suggest();
                }
            }
        }
        None
    }

    fn done(&self) -> Option<Ending> {
        Some(Ending::Done(self.buffer.text().trim().to_owned()))
    }

    fn open_menu(&mut self) {
        let before = self.buffer.before();
        let completions = self.assistant.complete(before, before.len());
        let list = ListState::default().with_selected(Some(0));
        self.menu = (!completions.entries.is_empty()).then_some(Menu { completions, list });
    }

    /// Opens the menu unasked, where a name has been begun and is not yet whole.
    fn suggest(&mut self) {
        self.open_menu();
        let (before, after) = (self.buffer.before(), self.buffer.after());
        self.menu.take_if(|Menu { completions, .. }| {
            let typed = &before[completions.replaced.clone()];
            (typed.is_empty() && !before.ends_with('.'))
                || completions.entries[0].insertion.0.trim() == typed
                || after.starts_with(char::is_alphanumeric)
        });
    }

    fn accept(&mut self, Menu { completions, list }: Menu) {
        let (before, after) = &completions.entries[list.selected().unwrap_or(0)].insertion;
        match before.split_once('(').filter(|_| self.buffer.after().starts_with('(')) {
            Some((name, _)) => self.buffer.replace(completions.replaced, name, ""),
            None => self.buffer.replace(completions.replaced, before, after),
        }
    }

    /// An example is joined to any condition beside it.
    fn insert(&mut self, entry: &Entry) {
        let (mut before, mut after) = entry.insertion.clone();
        let (head, tail) = (self.buffer.before(), self.buffer.after());
        if entry.category == "Examples" {
            let and = if self.assistant.dialect() == Dialect::Expr { " AND " } else { " && " };
            if self.ends_with_value(head.trim_end()) {
                before.insert_str(0, and);
            }
            if tail
                .trim_start()
                .starts_with(|it: char| it.is_alphanumeric() || "(!\"[".contains(it))
                && !self.starts_with_connective(tail)
            {
                after += and;
            }
        }
        // Neither a doubled space or dot, nor two words run together.
        if (head.is_empty() || head.ends_with([' ', '.']))
            && before.starts_with([head.chars().next_back().unwrap_or(' ')])
        {
            before.remove(0);
        } else if head.ends_with(|it: char| it.is_alphanumeric() || "&|".contains(it))
            && !before.starts_with([' ', '.'])
        {
            before.insert(0, ' ');
        }
        self.buffer.insert(&before, &after);
        self.tree.set_search(String::new());
        self.focus = Focus::Condition;
    }

    fn ends_with_value(&self, text: &str) -> bool {
        let last =
            self.assistant.highlight(text).pop().filter(|(range, _)| range.end == text.len());
        match (last, self.assistant.dialect()) {
            _ if text.is_empty() || text.ends_with('(') => false,
            (_, Dialect::Expr) => !is_connective(text.split_whitespace().next_back()),
            (last, _) => last.is_none_or(|(_, kind)| kind != Highlight::Operator),
        }
    }

    fn starts_with_connective(&self, text: &str) -> bool {
        self.assistant.dialect() == Dialect::Expr && is_connective(text.split_whitespace().next())
    }
}

fn is_connective(word: Option<&str>) -> bool {
    word.is_some_and(|word| ["AND", "OR", "NOT"].iter().any(|it| it.eq_ignore_ascii_case(word)))
}
