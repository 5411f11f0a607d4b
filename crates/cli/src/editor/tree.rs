//! The tree of fields, examples and the reference, and its search.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::widgets::ListState;
use rowsplit::reference::Entry;

const PAGE: isize = 10;

pub struct Tree {
    sections: Vec<Section>,
    pub search: String,
    /// What is shown, from the top.
    pub rows: Vec<Row>,
    pub list: ListState,
}

pub struct Section {
    pub entries: Vec<Entry>,
    pub is_open: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Row {
    section: usize,
    /// `None` for the section's heading.
    entry: Option<usize>,
}

impl Tree {
    /// One section for each run of a category. The first is open.
    pub fn new(entries: &[Entry]) -> Self {
        let runs = entries.chunk_by(|a, b| a.category == b.category).enumerate();
        let sections = runs
            .map(|(index, run)| Section { entries: run.to_vec(), is_open: index == 0 })
            .collect();
        let mut tree =
            Self { sections, search: String::new(), rows: Vec::new(), list: ListState::default() };
        tree.set_search(String::new());
        tree
    }

    pub fn at(&self, row: Row) -> (&Section, Option<&Entry>) {
        let section = &self.sections[row.section];
        (section, row.entry.map(|it| &section.entries[it]))
    }

    pub fn selected(&self) -> Option<&Entry> {
        self.at(self.selected_row()?).1
    }

    /// Gives the entry that the key chose, if it chose one.
    pub fn handle(&mut self, key: KeyEvent) -> Option<Entry> {
        let is_plain = key.modifiers.contains(KeyModifiers::CONTROL)
            == key.modifiers.contains(KeyModifiers::ALT);
        match key.code {
            KeyCode::Char(character) if is_plain => {
                self.set_search(format!("{}{character}", self.search))
            }
            KeyCode::Char('u' | 'w') => self.set_search(String::new()),
            KeyCode::Backspace | KeyCode::Char('h') => {
                self.search.pop();
                self.set_search(self.search.clone());
            }
            KeyCode::Up => self.step(-1),
            KeyCode::Down => self.step(1),
            KeyCode::PageUp => self.step(-PAGE),
            KeyCode::PageDown => self.step(PAGE),
            KeyCode::Home => self.step(isize::MIN),
            KeyCode::End => self.step(isize::MAX),
            KeyCode::Left => self.fold(|_| false),
            KeyCode::Right if self.selected().is_none() => self.fold(|_| true),
            KeyCode::Enter if self.selected().is_none() => self.fold(|is_open| !is_open),
            KeyCode::Enter => return self.selected().cloned(),
            _ => {}
        }
        None
    }

    /// Shows the entries that have every word, and selects the first that has them in its name.
    pub fn set_search(&mut self, search: String) {
        self.search = search;
        self.lay_out();
        let search = self.search.trim().to_lowercase();
        let rank = |row: &Row| match self.at(*row).1.map(|it| it.name.to_lowercase()) {
            Some(name) if name == search => 0,
            Some(name) if name.contains(&search) => 1,
            Some(_) => 2,
            None => 3,
        };
        let best = (0..self.rows.len()).min_by_key(|&it| rank(&self.rows[it]));
        self.list = ListState::default().with_selected(best);
    }

    fn lay_out(&mut self) {
        let search = self.search.to_lowercase();
        let is_found = |entry: &Entry| {
            let text = format!("{} {} {}", entry.name, entry.signature, entry.documentation)
                .to_lowercase();
            search.split_whitespace().all(|word| text.contains(word))
        };
        self.rows.clear();
        for (section, Section { entries, is_open }) in self.sections.iter().enumerate() {
            let is_shown =
                |&it: &usize| if search.is_empty() { *is_open } else { is_found(&entries[it]) };
            let shown: Vec<_> = (0..entries.len()).filter(is_shown).map(Some).collect();
            if search.is_empty() || !shown.is_empty() {
                self.rows
                    .extend([None].into_iter().chain(shown).map(|entry| Row { section, entry }));
            }
        }
    }

    fn selected_row(&self) -> Option<Row> {
        self.rows.get(self.list.selected()?).copied()
    }

    fn step(&mut self, rows: isize) {
        let last = self.rows.len().saturating_sub(1);
        self.list.select(self.list.selected().map(|it| it.saturating_add_signed(rows).min(last)));
    }

    fn fold(&mut self, open: fn(bool) -> bool) {
        let Some(Row { section, .. }) = self.selected_row().filter(|_| self.search.is_empty())
        else {
            return;
        };
        self.sections[section].is_open = open(self.sections[section].is_open);
        self.lay_out();
        self.list.select(self.rows.iter().position(|it| it.section == section));
    }
}
