//! The condition editor. Keys change the [`State`], a worker runs its text on the sample, and
//! `view` draws both.

mod buffer;
mod preview;
mod results;
mod state;
mod terminal;
mod theme;
mod tree;
mod view;

use std::sync::{Arc, mpsc};
use std::{io, thread};

use arrow_array::RecordBatch;
use arrow_schema::SchemaRef;
use ratatui::crossterm::event::{self, Event};
use rowsplit::Options;
use rowsplit::assist::Assistant;
use rowsplit_files::Sample;

use self::preview::{Previewer, Verdict};
use self::state::State;
use self::terminal::Screen;
use crate::failure::Result;

/// What a condition is tried on.
pub struct Subject {
    /// What to call the inputs.
    pub name: String,
    pub schema: SchemaRef,
    pub sample: Sample,
    pub options: Options,
}

pub enum Ending {
    /// With this condition.
    Done(String),
    Abandoned,
}

enum Message {
    Terminal(io::Result<Event>),
    /// On this text.
    Verdict(String, Verdict),
    Signal(i32),
}

/// Runs the editor on the terminal of standard error.
pub fn edit(condition: Option<String>, subject: Arc<Subject>) -> Result<Ending> {
    let assistant = Assistant::new(&subject.schema, &subject.options)?;
    let first = subject.sample.batches.first().cloned();
    let first = first.unwrap_or_else(|| RecordBatch::new_empty(subject.schema.clone()));
    let mut state = State::new(assistant, &first, condition);

    let (sender, messages) = mpsc::channel();
    terminal::forward_signals(sender.clone())?;
    let mut previewer = Previewer::start(subject.clone(), sender.clone());
    let mut screen = Screen::enter()?;
    thread::spawn(move || while sender.send(Message::Terminal(event::read())).is_ok() {});
    loop {
        previewer.ask(state.buffer.text());
        screen.draw(|frame| view::draw(frame, &mut state, &subject))?;
        // Keys that arrive together are drawn once.
        for message in messages.recv().into_iter().chain(messages.try_iter()) {
            match message {
                Message::Terminal(event) => {
                    if let Some(ending) = state.handle(event?) {
                        return Ok(ending);
                    }
                }
                Message::Verdict(text, verdict) => state.judge(text, verdict),
                Message::Signal(signal) => screen.end_by(signal),
            }
        }
    }
}

/// Text with nothing that a terminal would obey, or that would reorder its line.
pub fn visible(text: &str) -> String {
    let shown = |character| match character {
        '\0'..='\u{1f}' => char::from_u32(0x2400 + u32::from(character)).unwrap_or('?'),
        '\u{7f}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// `50,000`.
fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}
