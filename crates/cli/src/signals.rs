//! Removes unfinished outputs before a signal ends the process.

#![allow(unsafe_code)]

use std::{io, mem, ptr, thread};

use rowsplit_files::Unfinished;
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGXFSZ};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

pub fn discard_on_signal(unfinished: Unfinished) -> io::Result<()> {
    let hangup = (!ignores_hangup()).then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ].into_iter().chain(hangup))?;
    thread::Builder::new().spawn(move || {
        // Once SIGXFSZ is caught, a write past the limit on file sizes fails like any other.
        if let Some(signal) = signals.forever().find(|signal| *signal != SIGXFSZ) {
            unfinished.discard_then(|| _ = emulate_default_handler(signal));
        }
    })?;
    Ok(())
}

/// As under `nohup`, which a handler would undo.
fn ignores_hangup() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut current: libc::sigaction = mem::zeroed();
        libc::sigaction(SIGHUP, ptr::null(), &mut current) == 0
            && current.sa_sigaction == libc::SIG_IGN
    }
}
