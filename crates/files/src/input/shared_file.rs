//! A file that several threads read at once.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

/// Each clone has a position of its own.
#[derive(Clone)]
pub struct SharedFile {
    file: Arc<File>,
    size: u64,
    position: u64,
}

impl SharedFile {
    pub fn new(file: File) -> io::Result<Self> {
        Ok(Self { size: file.metadata()?.len(), file: Arc::new(file), position: 0 })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    pub fn at(&self, position: u64) -> Self {
        Self { position, ..self.clone() }
    }

    pub fn part(&self, start: u64, length: usize) -> io::Result<Vec<u8>> {
        // A damaged length must not become a huge allocation.
        if length as u64 > self.size.saturating_sub(start) {
            return Err(io::Error::other("the file is cut short or damaged"));
        }
        let mut bytes = vec![0; length];
        self.at(start).read_exact(&mut bytes)?;
        Ok(bytes)
    }
}

impl Read for SharedFile {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let count = std::os::unix::fs::FileExt::read_at(&*self.file, into, self.position)?;
        #[cfg(windows)]
        let count = std::os::windows::fs::FileExt::seek_read(&*self.file, into, self.position)?;
        self.position += count as u64;
        Ok(count)
    }
}
