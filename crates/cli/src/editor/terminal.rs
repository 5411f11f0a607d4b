//! Takes over the terminal, and gives it back however the editor ends.

use std::io::{self, BufWriter, Stderr};
use std::sync::mpsc::Sender;
use std::{panic, process, thread};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{DisableBracketedPaste, EnableBracketedPaste};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};
use ratatui::{Frame, Terminal};

use super::Message;

/// It draws on standard error, so that standard output gets only the finished command.
pub struct Screen(Terminal<CrosstermBackend<BufWriter<Stderr>>>);

impl Screen {
    pub fn enter() -> io::Result<Self> {
        // A worker's panic is caught and shown in the editor, where its message would only be litter.
        let (report, owner) = (panic::take_hook(), thread::current().id());
        panic::set_hook(Box::new(move |details| {
            if thread::current().id() == owner {
                restore();
                report(details);
            }
        }));
        let screen = Self(Terminal::new(CrosstermBackend::new(BufWriter::with_capacity(
            1 << 16,
            io::stderr(),
        )))?);
        terminal::enable_raw_mode()?;
        execute!(io::stderr(), EnterAlternateScreen, EnableBracketedPaste)?;
        Ok(screen)
    }

    pub fn draw(&mut self, view: impl FnOnce(&mut Frame)) -> io::Result<()> {
        self.0.draw(view).map(drop)
    }

    /// Ends the process as the signal would have.
    pub fn end_by(&self, signal: i32) -> ! {
        restore();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        process::exit(128 + signal)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    if terminal::is_raw_mode_enabled().unwrap_or(true) {
        let _ = execute!(io::stderr(), DisableBracketedPaste, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
pub fn forward_signals(messages: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        for signal in signals.forever() {
            if messages.send(Message::Signal(signal)).is_err() {
                let _ = signal_hook::low_level::emulate_default_handler(signal);
            }
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}
