//! Lays out the screen, and draws all of it but the results.

use std::ops::Range;

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, List, Padding, Paragraph, Wrap};
use rowsplit::reference::Entry;
use rowsplit::{Diagnostic, Dialect};
use unicode_segmentation::UnicodeSegmentation;

use super::buffer::columns;
use super::preview::Problem;
use super::state::{Focus, State};
use super::{Subject, grouped, results, theme, visible};

const MENU_ROWS: usize = 6;

pub fn draw(frame: &mut Frame, state: &mut State, subject: &Subject) {
    let height = frame.area().height;
    let heights =
        [1, (height * 3 / 8).max(3), if height < 20 { 2 } else { 3 }].map(Constraint::Length);
    let [title, top, message, results, keys] =
        Layout::vertical(heights.into_iter().chain([Constraint::Fill(1), Constraint::Length(1)]))
            .areas(frame.area());
    let [condition, tree] =
        Layout::horizontal([Constraint::Fill(3), Constraint::Fill(2)]).areas(top);

    frame.render_widget(title_line(subject), title);
    let word = draw_condition(frame, condition, state);
    draw_tree(frame, tree, state);
    let block = Block::new().padding(Padding::horizontal(1));
    frame.render_widget(
        Paragraph::new(message_lines(state)).wrap(Wrap { trim: true }).block(block),
        message,
    );
    if let Some(preview) = &state.preview {
        results::draw(frame, results, preview, state.problem.is_some());
    }
    frame.render_widget(key_line(state), keys);
    draw_menu(frame, top, word, state);
}

fn title_line(Subject { name, sample, .. }: &Subject) -> Line<'static> {
    let rows = sample.batches.iter().map(|it| it.num_rows()).sum();
    let mut extent = match (sample.is_whole, rows) {
        (true, 1) => "1 row".to_owned(),
        (true, _) => format!("{} rows", grouped(rows)),
        (false, _) => format!("a sample: the first {} rows", grouped(rows)),
    };
    if sample.malformed > 0 {
        extent += &format!(", without {} that cannot be read", grouped(sample.malformed as usize));
    }
    let style = if sample.is_whole && sample.malformed == 0 {
        theme::DIM
    } else {
        theme::colour(Color::Yellow)
    };
    Line::from(vec![
        Span::styled(format!(" {}  ", visible(name)), theme::BOLD),
        Span::styled(extent, style),
    ])
}

fn pane(title: String, is_focused: bool) -> Block<'static> {
    let border = if is_focused { BorderType::Thick } else { BorderType::Plain };
    Block::bordered().title(title).border_type(border).border_style(theme::border(is_focused))
}

/// Gives the place on the screen of the word that the menu completes.
fn draw_condition(frame: &mut Frame, area: Rect, state: &mut State) -> Position {
    let dialect = match state.assistant.dialect() {
        Dialect::Java => "java",
        Dialect::Expr => "expr",
        Dialect::Talend => "talend",
    };
    let block = pane(format!(" Condition ({dialect}) "), state.focus == Focus::Condition)
        .padding(Padding::left(1));
    let inner = block.inner(area);
    // The last column is the cursor's.
    state.buffer.width = usize::from(inner.width).saturating_sub(1).max(1);
    let (buffer, height) = (&state.buffer, usize::from(inner.height).max(1));
    let (text, rows) = (buffer.text(), buffer.rows());
    let (row, _) = buffer.place(&rows, buffer.cursor());
    state.scroll = state
        .scroll
        .min(rows.len().saturating_sub(height))
        .clamp((row + 1).saturating_sub(height), row);

    let (highlights, marked) = (state.assistant.highlight(text), marked(state));
    let style_at = |at: usize| {
        let next = highlights.get(highlights.partition_point(|(range, _)| range.end <= at));
        let style = next
            .filter(|(range, _)| range.contains(&at))
            .map_or(Style::new(), |it| theme::of(it.1));
        match &marked {
            _ if buffer.is_selected => theme::SELECTED,
            Some((range, mark)) if range.contains(&at) => style.patch(*mark).underlined(),
            _ => style,
        }
    };
    let line = |row: &Range<usize>| -> Line {
        let graphemes = text[row.clone()].grapheme_indices(true);
        graphemes
            .map(|(at, it)| Span::styled(visible(&it.replace('\t', " ")), style_at(row.start + at)))
            .collect()
    };
    let lines: Vec<_> = rows[state.scroll..].iter().take(height).map(line).collect();
    frame.render_widget(Paragraph::new(lines).block(block), area);

    let position = |at| {
        let (row, column) = buffer.place(&rows, at);
        Position::new(
            inner.x.saturating_add(column as u16),
            inner.y + row.saturating_sub(state.scroll) as u16,
        )
    };
    if state.focus == Focus::Condition {
        frame.set_cursor_position(position(buffer.cursor()));
    }
    position(state.menu.as_ref().map_or(buffer.cursor(), |menu| menu.completions.replaced.start))
}

/// The place of the diagnostic in the text, unless variables have moved it.
fn marked(state: &State) -> Option<(Range<usize>, Style)> {
    let (diagnostic, colour) = match &state.problem {
        Some(Problem::Condition(error)) => (error, Color::Red),
        Some(Problem::Other(_)) => return None,
        None => (state.preview.as_ref()?.warnings.first()?, Color::Yellow),
    };
    let (span, text) = (diagnostic.span(), state.buffer.text());
    let is_in_place = state.judged.as_deref() == Some(text)
        && diagnostic.condition().get(..span.end) == text.get(..span.end);
    (is_in_place && state.menu.is_none()).then(|| (span, theme::colour(colour)))
}

fn draw_tree(frame: &mut Frame, area: Rect, state: &mut State) {
    let (tree, is_focused) = (&mut state.tree, state.focus == Focus::Tree);
    let title = match (&*tree.search, is_focused) {
        ("", false) => " Fields and reference ".to_owned(),
        (search, _) => format!(" Search: {} ", visible(search)),
    };
    if is_focused {
        frame.set_cursor_position((area.x + columns(&title).min(area.width.into()) as u16, area.y));
    }
    let block = pane(title, is_focused);
    if tree.rows.is_empty() {
        return frame.render_widget(
            Paragraph::new(Line::styled(" Nothing has these words.", theme::DIM)).block(block),
            area,
        );
    }
    let line = |&row| match tree.at(row) {
        (section, None) => {
            let mark = if section.is_open || !tree.search.is_empty() { '▾' } else { '▸' };
            Line::styled(format!("{mark} {}", section.entries[0].category), theme::BOLD)
        }
        (_, Some(entry)) => entry_line("  ", entry, entry.signature.trim_start_matches("static ")),
    };
    let list = List::new(tree.rows.iter().map(line)).block(block).scroll_padding(1);
    let list = if is_focused { list.highlight_style(theme::SELECTED) } else { list };
    frame.render_stateful_widget(list, area, &mut tree.list);
}

fn entry_line(indent: &str, entry: &Entry, signature: &str) -> Line<'static> {
    let (label, note) = match entry.category {
        "Fields" | "" => (&*entry.name, &*entry.returns),
        "Examples" | "Operators" => (signature, ""),
        _ => (signature, &*entry.returns),
    };
    Line::from(vec![
        Span::raw(format!("{indent}{}  ", visible(label))),
        Span::styled(note.to_owned(), theme::DIM),
    ])
}

/// Under the word, and if it can be, above the message that describes its entry.
fn draw_menu(frame: &mut Frame, within: Rect, word: Position, state: &mut State) {
    let Some(menu) = &mut state.menu else { return };
    let line = |entry: &Entry| {
        let member = entry.signature.split_once('.').filter(|_| !entry.owner.is_empty());
        entry_line("", entry, member.map_or(&entry.signature, |it| it.1))
    };
    let lines: Vec<_> = menu.completions.entries.iter().map(line).collect();
    let width = lines.iter().map(Line::width).max().unwrap_or(0).min(56) as u16 + 2;
    let room = usize::from(within.bottom().saturating_sub(word.y + 3)).clamp(3, 2 * MENU_ROWS);
    let area =
        Rect::new(word.x.saturating_sub(1), word.y + 1, width, lines.len().min(room) as u16 + 2)
            .clamp(frame.area());
    let block = Block::bordered().border_type(BorderType::Rounded);
    frame.render_widget(Clear, area);
    frame.render_stateful_widget(
        List::new(lines).block(block).highlight_style(theme::SELECTED),
        area,
        &mut menu.list,
    );
}

fn message_lines(state: &State) -> Vec<Line<'static>> {
    let labelled = |label: &'static str, style: Style, text: &str| {
        Line::from(vec![Span::styled(label, style), Span::raw(visible(text))])
    };
    let diagnostic = |label, colour, it: &Diagnostic| {
        let help = it.help().map(|help| labelled("help: ", theme::BOLD, help));
        [labelled(label, theme::colour(colour).bold(), it.message())]
            .into_iter()
            .chain(help)
            .collect()
    };
    if let Some(entry) = state.described() {
        let mut head = Line::from(Span::styled(visible(&entry.signature), theme::BOLD));
        head.extend(
            (!entry.returns.is_empty()).then(|| Span::raw(format!(" → {}", entry.returns))),
        );
        let example =
            (!entry.example.is_empty()).then(|| labelled("Example: ", theme::DIM, &entry.example));
        return [head, Line::raw(visible(&entry.documentation))]
            .into_iter()
            .chain(example)
            .collect();
    }
    match (&state.problem, &state.preview) {
        _ if state.buffer.text().trim().is_empty() => {
            vec![Line::styled("Type a condition, or press Tab for examples.", theme::DIM)]
        }
        (Some(Problem::Condition(error)), _) => diagnostic("error: ", Color::Red, error),
        (Some(Problem::Other(message)), _) => {
            vec![labelled("error: ", theme::colour(Color::Red).bold(), message)]
        }
        (None, Some(preview)) => {
            match (preview.warnings.first(), preview.sides[2].first_rows.first()) {
                (Some(warning), _) => diagnostic("warning: ", Color::Yellow, warning),
                (None, Some(row)) => vec![labelled(
                    "Valid, but throws ",
                    theme::colour(Color::Red).bold(),
                    &format!("on row {}: {}", row.number, row.why),
                )],
                (None, None) => {
                    let fields = if preview.used == 0 {
                        "no field".to_owned()
                    } else {
                        preview.columns[..preview.used].join(", ")
                    };
                    vec![labelled(
                        "Valid. ",
                        theme::colour(Color::Green).bold(),
                        &format!("It reads {fields}."),
                    )]
                }
            }
        }
        (None, None) => Vec::new(),
    }
}

fn key_line(state: &State) -> Line<'static> {
    let keys: &[_] = match (&state.menu, state.focus) {
        (Some(_), _) => &[("Tab", "complete"), ("↑↓", "choose"), ("Esc", "close")],
        (None, Focus::Condition) => &[
            ("Esc", "done"),
            ("Tab", "reference"),
            ("^Space", "complete"),
            ("^Z", "undo"),
            ("^U", "clear"),
            ("^C", "abandon"),
        ],
        (None, Focus::Tree) => &[
            ("Enter", "insert"),
            ("↑↓", "choose"),
            ("←→", "fold"),
            ("Type", "to search"),
            ("Tab", "condition"),
        ],
    };
    let mut line: Line = keys
        .iter()
        .flat_map(|(key, action)| {
            [
                Span::styled(format!(" {key} "), theme::BOLD),
                Span::styled(format!("{action} "), theme::DIM),
            ]
        })
        .collect();
    if state.judged.as_deref() != Some(state.buffer.text()) {
        line += Span::styled(" …", theme::DIM);
    }
    line
}
