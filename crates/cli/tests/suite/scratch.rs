//! A folder to run commands in.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_rowsplit");

/// A temporary copy of `examples/`.
pub struct Scratch(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

impl Scratch {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        copy_folder(&repository().join("examples"), folder.path());
        Self(folder)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `rowsplit` with these arguments, not yet started.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// Runs `rowsplit` with these arguments.
    pub fn run(&self, arguments: &[&str]) -> Outcome {
        outcome(&mut self.command(arguments))
    }

    /// Runs a line of `sh`, with `rowsplit` on its path.
    pub fn shell(&self, line: &str) -> Outcome {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let ours = Path::new(BINARY).parent().unwrap().to_owned();
        let path = env::join_paths([ours].into_iter().chain(env::split_paths(&inherited))).unwrap();
        outcome(Command::new("sh").args(["-c", line]).env("PATH", path).current_dir(self.0.path()))
    }
}

impl Outcome {
    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, Some(0), "{self:#?}");
        self.stdout
    }

    /// Asserts the exit status, and that standard error holds this text.
    #[track_caller]
    pub fn fails(&self, status: i32, message: &str) {
        assert!(self.status == Some(status) && self.stderr.contains(message), "{self:#?}");
    }
}

fn outcome(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
    Outcome {
        status: output.status.code(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let target = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &target);
        } else {
            fs::copy(entry.path(), target).unwrap();
        }
    }
}
