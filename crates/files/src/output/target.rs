//! What an output's path leads to, and whether it is safe to write there.

use std::fs::{self, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::unfinished::{Unfinished, folder_of};
use crate::error::{Cause, Locate};
use crate::{Error, Inputs, Result, is_standard_stream};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub struct Target {
    pub name: String,
    place: Place,
    /// `None` for a device such as `/dev/null`, which any number of outputs can share.
    identity: Option<Identity>,
    /// Whether a reader that has had enough ends the run quietly.
    is_only_output: bool,
}

enum Place {
    StandardOutput,
    /// A device, a FIFO, or an open file such as `/dev/stdout`.
    Stream(PathBuf),
    /// A regular file, which is replaced once it is complete.
    File(PathBuf),
}

#[derive(PartialEq)]
enum Identity {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl Target {
    /// One for each path. No two are the same file, and none is an input.
    pub fn all(paths: &[&Path], inputs: &Inputs) -> Result<Vec<Self>> {
        let mut targets: Vec<Self> = Vec::new();
        for path in paths {
            let name = match is_standard_stream(path) {
                true => "standard output".to_owned(),
                false => path.display().to_string(),
            };
            let (place, identity) = locate(path).in_file(&name)?;
            let is_taken = |other: &Self| match (&other.place, &place) {
                (Place::StandardOutput, Place::StandardOutput) => true,
                _ => identity.is_some() && other.identity == identity,
            };
            if targets.iter().any(is_taken) {
                return Err(Error::Usage(format!("{name} is given for two outputs")));
            }
            targets.push(Self { name, place, identity, is_only_output: paths.len() == 1 });
        }
        for input in &inputs.paths {
            let path = if is_standard_stream(input) { Path::new("/dev/stdin") } else { input };
            let file = fs::metadata(path).ok().filter(Metadata::is_file);
            let identity = file.and_then(|file| identify(path, &file));
            if let Some(target) =
                targets.iter().find(|it| identity.is_some() && it.identity == identity)
            {
                return Err(Error::Usage(format!(
                    "{} is both an input and an output",
                    target.name
                )));
            }
        }
        Ok(targets)
    }

    /// Whether someone may be reading as it is written.
    pub fn is_live(&self) -> bool {
        !matches!(self.place, Place::File(_))
    }

    pub fn open(&self, unfinished: &Unfinished) -> Result<Box<dyn Write + Send>> {
        Ok(match &self.place {
            Place::StandardOutput => Box::new(io::stdout()),
            Place::Stream(path) => {
                Box::new(OpenOptions::new().append(true).open(path).in_file(&self.name)?)
            }
            Place::File(path) => Box::new(unfinished.create(path).in_file(&self.name)?),
        })
    }

    /// Names the output in a failure to write it.
    pub fn failure(&self, cause: Cause) -> Error {
        let mut causes =
            std::iter::successors(Some(&*cause as &dyn std::error::Error), |it| it.source());
        let kind = causes.find_map(|it| it.downcast_ref::<io::Error>()).map(io::Error::kind);
        match kind {
            Some(io::ErrorKind::BrokenPipe) if self.is_only_output => Error::ClosedPipe,
            _ => Error::Data(format!("{}: {cause}", self.name)),
        }
    }
}

fn locate(path: &Path) -> io::Result<(Place, Option<Identity>)> {
    if is_standard_stream(path) {
        let path = Path::new("/dev/stdout");
        return Ok((
            Place::StandardOutput,
            fs::metadata(path).ok().and_then(|it| identify(path, &it)),
        ));
    }
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        found => found.ok(),
    };
    if existing.as_ref().is_some_and(Metadata::is_dir) || path.to_string_lossy().ends_with('/') {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    let identity = existing.as_ref().and_then(|existing| identify(path, existing));
    let mut end = path.to_owned();
    for _ in 0..MOST_LINKS {
        let folder = folder_of(&end).canonicalize()?;
        end = folder.join(end.file_name().ok_or(io::ErrorKind::InvalidFilename)?);
        let is_descriptor = folder.starts_with("/proc") || folder.starts_with("/dev/fd");
        if is_descriptor || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok((Place::Stream(path.to_owned()), identity));
        }
        match fs::read_link(&end) {
            Ok(link) => end = folder.join(link),
            Err(_) => break,
        }
    }
    Ok((Place::File(end.clone()), identity.or(Some(Identity::Path(end)))))
}

#[cfg(unix)]
fn identify(_: &Path, file: &Metadata) -> Option<Identity> {
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    (!file.file_type().is_char_device()).then(|| Identity::Inode(file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identify(path: &Path, _: &Metadata) -> Option<Identity> {
    path.canonicalize().ok().map(Identity::Path)
}
