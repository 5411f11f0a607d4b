//! The editor's styles. They use the terminal's own palette, and say nothing by colour alone.

use std::env;
use std::sync::LazyLock;

use ratatui::style::{Color, Style};
use rowsplit::assist::Highlight;

static HAS_COLOUR: LazyLock<bool> =
    LazyLock::new(|| env::var_os("NO_COLOR").is_none_or(|it| it.is_empty()));

pub const DIM: Style = Style::new().dim();
pub const BOLD: Style = Style::new().bold();
pub const SELECTED: Style = Style::new().reversed();

pub fn colour(colour: Color) -> Style {
    if *HAS_COLOUR { Style::new().fg(colour) } else { Style::new() }
}

pub fn border(is_focused: bool) -> Style {
    if is_focused { colour(Color::Cyan).bold() } else { DIM }
}

pub fn of(highlight: Highlight) -> Style {
    match highlight {
        Highlight::Field => colour(Color::Cyan).bold(),
        Highlight::Method => colour(Color::Blue),
        Highlight::Keyword => colour(Color::Magenta),
        Highlight::Operator => colour(Color::Yellow),
        Highlight::Number | Highlight::Text => colour(Color::Green),
        Highlight::Variable => colour(Color::Magenta).bold(),
        Highlight::Comment => DIM,
        Highlight::Invalid => colour(Color::Red),
    }
}
