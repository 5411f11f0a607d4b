//! Draws the counts of the three outcomes, and the first rows of each.

use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, Paragraph};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::preview::{Preview, Row};
use super::{grouped, theme};

const SIDES: [(&str, &str, Color); 3] =
    [("✓", "match", Color::Green), ("✗", "no match", Color::Yellow), ("!", "error", Color::Red)];
const WIDEST_CELL: usize = 24;
const NULL: &str = "null";

/// A stale preview is that of an earlier text.
pub fn draw(frame: &mut Frame, area: Rect, preview: &Preview, is_stale: bool) {
    let block = Block::new()
        .borders(Borders::TOP)
        .border_style(theme::DIM)
        .title(counts(preview, is_stale));
    let inner = block.inner(area);
    let counts = shares(preview, usize::from(inner.height).saturating_sub(1));
    let rows = || {
        (0..3).flat_map(|side| {
            preview.sides[side].first_rows[..counts[side]].iter().map(move |row| (side, row))
        })
    };
    let grid = Grid::new(preview, &rows().map(|it| it.1).collect::<Vec<_>>(), inner.width.into());

    let names = preview.columns.iter().map(|name| Span::styled(name, theme::BOLD));
    let header = grid.line(
        Span::raw(" "),
        Span::styled("row", theme::BOLD),
        Span::styled("why", theme::BOLD),
        names,
    );
    let lines = rows().map(|(side, row)| {
        let (mark, _, colour) = SIDES[side];
        let cells = row
            .cells
            .iter()
            .map(|it| it.as_ref().map_or(Span::styled(NULL, theme::DIM.italic()), Span::raw));
        let [mark, why] = [mark, &row.why].map(|it| Span::styled(it, theme::colour(colour)));
        grid.line(mark, Span::styled(row.number.to_string(), theme::DIM), why, cells)
    });
    let table = Paragraph::new([header].into_iter().chain(lines).collect::<Vec<_>>());
    frame.render_widget(
        table.block(block).style(if is_stale { theme::DIM } else { Style::new() }),
        area,
    );
}

fn counts(preview: &Preview, is_stale: bool) -> Line<'static> {
    let total: usize = preview.sides.iter().map(|it| it.count).sum();
    let mut line = Line::styled(if is_stale { " last valid:" } else { "" }, Style::new().not_dim());
    for (side, (mark, name, colour)) in preview.sides.iter().zip(SIDES) {
        let plural = if name == "error" && side.count != 1 { "s" } else { "" };
        let style =
            if side.count == 0 || is_stale { theme::DIM } else { theme::colour(colour).bold() };
        line += Span::styled(format!(" {mark} {} {name}{plural} ", grouped(side.count)), style);
        if (1..total).contains(&side.count) {
            let share = (100.0 * side.count as f64 / total as f64).round();
            let share = match share {
                0.0 => "<1".to_owned(),
                100.0 => ">99".to_owned(),
                _ => share.to_string(),
            };
            line += Span::styled(format!("({share}%) "), theme::DIM);
        }
    }
    line
}

/// Deals the lines out in turn, to the outcomes that have more rows.
fn shares(preview: &Preview, lines: usize) -> [usize; 3] {
    let turns = (0..lines)
        .flat_map(|round| (0..3).filter(move |&side| round < preview.sides[side].first_rows.len()));
    turns.take(lines).fold([0; 3], |mut counts, side| {
        counts[side] += 1;
        counts
    })
}

/// The widths of the table's columns. `why` follows the fields that the condition reads.
struct Grid {
    number: usize,
    cells: Vec<usize>,
    why: usize,
    why_at: usize,
}

impl Grid {
    fn new(preview: &Preview, rows: &[&Row], width: usize) -> Self {
        let widest = |of: &dyn Fn(&Row) -> usize| rows.iter().map(|row| of(row)).max().unwrap_or(0);
        let number = widest(&|row| row.number.to_string().len()).max(3);
        let cells: Vec<_> = (preview.columns.iter().enumerate())
            .map(|(index, name)| {
                widest(&|row| row.cells[index].as_deref().unwrap_or(NULL).width())
                    .max(name.width())
                    .min(WIDEST_CELL)
            })
            .collect();
        // However many fields are read, the reason keeps a third of the line.
        let mut room = width.saturating_sub(number + 4);
        let fits = |cell: &&usize| {
            room.checked_sub(**cell + 2)
                .filter(|left| *left >= width / 3)
                .map(|left| room = left)
                .is_some()
        };
        let why_at = cells[..preview.used].iter().take_while(fits).count();
        Self { number, cells, why: widest(&|row| row.why.width()).min(room), why_at }
    }

    fn line<'a>(
        &self,
        mark: Span<'a>,
        number: Span<'a>,
        why: Span<'a>,
        cells: impl Iterator<Item = Span<'a>>,
    ) -> Line<'a> {
        let mut cells: Vec<_> =
            cells.zip(&self.cells).map(|(cell, &width)| fitted(cell, width)).collect();
        if self.why > 0 {
            cells.insert(self.why_at, fitted(why, self.why));
        }
        let number = Span::styled(format!(" {:>1$}  ", number.content, self.number), number.style);
        [mark, number].into_iter().chain(cells).collect()
    }
}

/// Cut or padded to this width, with the gap that follows it.
fn fitted(span: Span<'_>, width: usize) -> Span<'_> {
    let mut text = span.content.to_string();
    if text.width() > width {
        let mut used = 0;
        let fits = |grapheme: &&str| {
            used += grapheme.width();
            used < width
        };
        text = text.graphemes(true).take_while(fits).chain(["…"]).collect();
    }
    let padding = " ".repeat(width.saturating_sub(text.width()) + 2);
    span.content(text + &padding)
}
