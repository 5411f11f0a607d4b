//! Runs the binary on a pseudo-terminal, and reads its screen.

#![allow(unsafe_code)]

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{ptr, thread};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    child: Child,
    master: File,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// All that was written to it.
    pub bytes: Vec<u8>,
}

impl Terminal {
    /// Standard output is a pipe, which [`finish`](Self::finish) reads.
    pub fn start(mut command: Command, columns: u16, rows: u16) -> Self {
        let mut size = libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        let (mut master, mut slave) = (0, 0);
        // SAFETY: the pointers are to live values, and the two new descriptors have no other owner.
        let [master, slave] = unsafe {
            assert_eq!(
                libc::openpty(
                    &mut master,
                    &mut slave,
                    ptr::null_mut(),
                    ptr::null_mut(),
                    &raw mut size
                ),
                0
            );
            [master, slave].map(|it| File::from_raw_fd(it).try_clone().unwrap())
        };
        command
            .env("TERM", "xterm-256color")
            .stdin(slave.try_clone().unwrap())
            .stderr(slave)
            .stdout(Stdio::piped());
        // SAFETY: both calls may be made between fork and exec.
        unsafe {
            command.pre_exec(|| {
                match libc::setsid() < 0 || libc::ioctl(0, libc::TIOCSCTTY as _, 0) < 0 {
                    true => Err(io::Error::last_os_error()),
                    false => Ok(()),
                }
            })
        };
        let (child, mut reader) = (command.spawn().unwrap(), master.try_clone().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        Self {
            child,
            master,
            output,
            parser: vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0),
            bytes: Vec::new(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.master.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    pub fn wait_until(
        &mut self,
        what: &str,
        is_done: impl Fn(&vt100::Screen) -> bool,
    ) -> &mut Self {
        while !is_done(self.screen()) {
            assert!(self.read(), "never saw {what:?} in\n{}", self.screen().contents());
        }
        self
    }

    pub fn signal(&mut self, signal: i32) -> &mut Self {
        // SAFETY: it takes no pointer, and the child is not yet reaped.
        unsafe { libc::kill(self.child.id() as i32, signal) };
        self
    }

    /// Waits for the end, asserts that the terminal is as it was, and gives standard output.
    #[track_caller]
    pub fn finish(&mut self) -> (ExitStatus, String) {
        self.wait_until("the normal screen", |screen| !screen.alternate_screen());
        let printed = io::read_to_string(self.child.stdout.take().unwrap()).unwrap();
        let status = self.child.wait().unwrap();
        while self.read() {}
        assert!(!self.screen().hide_cursor() && !self.screen().bracketed_paste());
        // SAFETY: zeros are valid settings, and the pointer is to them.
        let settings = unsafe {
            let mut settings: libc::termios = std::mem::zeroed();
            assert_eq!(libc::tcgetattr(self.master.as_raw_fd(), &mut settings), 0);
            settings
        };
        assert_eq!(settings.c_lflag & (libc::ECHO | libc::ICANON), libc::ECHO | libc::ICANON);
        (status, printed)
    }

    fn read(&mut self) -> bool {
        let bytes = self.output.recv_timeout(PATIENCE);
        bytes.map(|bytes| (self.parser.process(&bytes), self.bytes.extend(bytes))).is_ok()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
