//! The text being edited, its cursor and its history.

use std::ops::Range;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::visible;

const UNDO_STEPS: usize = 200;

#[derive(Default)]
pub struct Buffer {
    text: String,
    cursor: usize,
    /// Whether all the text is selected, so that typing replaces it.
    pub is_selected: bool,
    /// The columns that the text wraps at.
    pub width: usize,
    undone: Vec<(String, usize)>,
    done: Vec<(String, usize)>,
    /// Where the word being typed ends. Its letters are undone together.
    typing_at: Option<usize>,
}

impl Buffer {
    pub fn new(text: &str) -> Self {
        let text = without_controls(text);
        Self { cursor: text.len(), text, width: usize::MAX, ..Self::default() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// The text that stays before an insertion.
    pub fn before(&self) -> &str {
        if self.is_selected { "" } else { &self.text[..self.cursor] }
    }

    /// The text that stays after one.
    pub fn after(&self) -> &str {
        if self.is_selected { "" } else { &self.text[self.cursor..] }
    }

    pub fn insert(&mut self, before: &str, after: &str) {
        self.replace(self.cursor..self.cursor, before, after);
    }

    /// Replaces the range or the selection, and leaves the cursor between `before` and `after`.
    pub fn replace(&mut self, range: Range<usize>, before: &str, after: &str) {
        let range = if std::mem::take(&mut self.is_selected) { 0..self.text.len() } else { range };
        let before = without_controls(before);
        let is_letter = range.is_empty()
            && before.chars().count() == 1
            && before.starts_with(char::is_alphanumeric);
        if !is_letter || self.typing_at != Some(range.start) {
            self.done.drain(..self.done.len().saturating_sub(UNDO_STEPS));
            self.done.push((self.text.clone(), self.cursor));
        }
        self.undone.clear();
        self.cursor = range.start + before.len();
        self.typing_at = is_letter.then_some(self.cursor);
        self.text.replace_range(range, &(before + &without_controls(after)));
    }

    pub fn handle(&mut self, key: KeyEvent) {
        let control = key.modifiers.contains(KeyModifiers::CONTROL);
        let alt = key.modifiers.contains(KeyModifiers::ALT);
        let (cursor, line) = (self.cursor, self.line());
        let target = match (key.code, control != alt) {
            (KeyCode::Char(character), false) => return self.type_in(character),
            (KeyCode::Enter, _) | (KeyCode::Char('j'), true) => return self.insert("\n", ""),
            (KeyCode::Backspace, true) | (KeyCode::Char('w'), true) => {
                return self.delete(self.word_before()..cursor);
            }
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => {
                return self.delete(self.previous()..cursor);
            }
            (KeyCode::Delete, _) => return self.delete(cursor..self.next()),
            (KeyCode::Char('u'), true) => return self.delete(0..self.text.len()),
            (KeyCode::Char('k'), true) => return self.delete(cursor..line.end),
            (KeyCode::Char('z'), true) => return self.travel(true),
            (KeyCode::Char('y'), true) => return self.travel(false),
            (KeyCode::Left, true) | (KeyCode::Char('b'), true) => self.word_before(),
            (KeyCode::Right, true) => self.word_after(),
            (KeyCode::Char('f'), true) if alt => self.word_after(),
            (KeyCode::Left, _) => self.previous(),
            (KeyCode::Right, _) => self.next(),
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => line.start,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => line.end,
            (KeyCode::Up, _) => self.in_row(-1),
            (KeyCode::Down, _) => self.in_row(1),
            _ => return,
        };
        (self.cursor, self.is_selected) = (target, false);
    }

    /// The bytes of each row on the screen. A row breaks after a space where it can.
    pub fn rows(&self) -> Vec<Range<usize>> {
        let (mut rows, mut start, mut used, mut space) = (Vec::new(), 0, 0, None);
        for (at, grapheme) in self.text.grapheme_indices(true) {
            if grapheme == "\n" {
                rows.push(start..at);
                (start, used, space) = (at + 1, 0, None);
                continue;
            }
            used += columns(grapheme);
            if used > self.width && at > start {
                let end = space.take().unwrap_or(at);
                rows.push(start..end);
                (start, used) = (end, columns(&self.text[end..at + grapheme.len()]));
            }
            if grapheme == " " {
                space = Some(at + 1);
            }
        }
        rows.push(start..self.text.len());
        rows
    }

    /// The row and the column of a byte.
    pub fn place(&self, rows: &[Range<usize>], at: usize) -> (usize, usize) {
        let row = rows.partition_point(|row| row.start <= at).saturating_sub(1);
        (row, columns(&self.text[rows[row].start..at]))
    }

    /// A closing bracket steps over the one that a completion put there.
    fn type_in(&mut self, character: char) {
        let is_balanced = self.text.matches('(').count() <= self.text.matches(')').count();
        if character == ')' && is_balanced && self.after().starts_with(')') {
            self.cursor += 1;
        } else {
            self.insert(character.encode_utf8(&mut [0; 4]), "");
        }
    }

    fn delete(&mut self, range: Range<usize>) {
        if self.is_selected || !range.is_empty() {
            self.replace(range, "", "");
        }
    }

    fn travel(&mut self, back: bool) {
        let (from, to) = if back {
            (&mut self.done, &mut self.undone)
        } else {
            (&mut self.undone, &mut self.done)
        };
        if let Some((text, cursor)) = from.pop() {
            to.push((std::mem::replace(&mut self.text, text), self.cursor));
            (self.cursor, self.typing_at, self.is_selected) = (cursor, None, false);
        }
    }

    fn previous(&self) -> usize {
        self.cursor - self.text[..self.cursor].graphemes(true).next_back().map_or(0, str::len)
    }

    fn next(&self) -> usize {
        self.cursor + self.text[self.cursor..].graphemes(true).next().map_or(0, str::len)
    }

    fn word_before(&self) -> usize {
        let head = self.text[..self.cursor].trim_end();
        let is_word = head.ends_with(is_in_word);
        head.trim_end_matches(|it: char| is_in_word(it) == is_word && !it.is_whitespace()).len()
    }

    fn word_after(&self) -> usize {
        let tail = self.text[self.cursor..].trim_start();
        let is_word = tail.starts_with(is_in_word);
        self.text.len()
            - tail
                .trim_start_matches(|it: char| is_in_word(it) == is_word && !it.is_whitespace())
                .len()
    }

    fn line(&self) -> Range<usize> {
        let start = self.text[..self.cursor].rfind('\n').map_or(0, |it| it + 1);
        start..self.text[start..].find('\n').map_or(self.text.len(), |it| start + it)
    }

    /// The place under the cursor, this many rows down.
    fn in_row(&self, step: isize) -> usize {
        let rows = self.rows();
        let (row, column) = self.place(&rows, self.cursor);
        let Some(target) = row.checked_add_signed(step).and_then(|it| rows.get(it)) else {
            return if step < 0 { 0 } else { self.text.len() };
        };
        let is_wrapped = target.end < self.text.len() && !self.text[target.end..].starts_with('\n');
        let starts =
            self.text[target.clone()].grapheme_indices(true).map(|(at, _)| target.start + at);
        let places = starts.chain((!is_wrapped).then_some(target.end));
        places
            .take_while(|&at| columns(&self.text[target.start..at]) <= column)
            .last()
            .unwrap_or(target.start)
    }
}

pub fn columns(text: &str) -> usize {
    visible(text).width()
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The finished command is printed, so it may hold nothing that a terminal would obey.
fn without_controls(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "")
}
