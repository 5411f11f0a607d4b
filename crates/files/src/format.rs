//! The formats of files, and how a name or the first bytes tell them.

use std::io::{self, BufReader, Read, Write};
use std::path::Path;

/// A format of rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Delimited text.
    Csv,
    /// The same, delimited by tabs.
    Tsv,
    /// One JSON object on each line.
    JsonLines,
    /// Apache Parquet.
    Parquet,
    /// Arrow's IPC file format.
    ArrowFile,
    /// Arrow's IPC stream format.
    ArrowStream,
}

impl Format {
    /// Each format under its name, which is also its usual extension.
    pub const NAMES: &[(&str, Self)] = &[
        ("csv", Self::Csv),
        ("tsv", Self::Tsv),
        ("jsonl", Self::JsonLines),
        ("parquet", Self::Parquet),
        ("arrow", Self::ArrowFile),
        ("arrows", Self::ArrowStream),
    ];

    const OTHER_EXTENSIONS: &[(&str, Self)] = &[
        ("tab", Self::Tsv),
        ("json", Self::JsonLines),
        ("ndjson", Self::JsonLines),
        ("pq", Self::Parquet),
        ("feather", Self::ArrowFile),
        ("ipc", Self::ArrowFile),
    ];

    /// By the extension, or by the one before `.gz` or `.zst`.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        let path = Compression::of_path(path).and(path.file_stem()).map_or(path, Path::new);
        let extension = path.extension()?;
        let mut known = Self::NAMES.iter().chain(Self::OTHER_EXTENSIONS);
        known.find(|(name, _)| extension.eq_ignore_ascii_case(name)).map(|(_, format)| *format)
    }

    pub(crate) fn of_magic(start: &[u8]) -> Option<Self> {
        match start {
            // The byte after it opens a Thrift structure, which tells it from a column named PAR1.
            [b'P', b'A', b'R', b'1', 0x15, ..] => Some(Self::Parquet),
            [b'A', b'R', b'R', b'O', b'W', b'1', 0, ..] => Some(Self::ArrowFile),
            [0xff, 0xff, 0xff, 0xff, ..] => Some(Self::ArrowStream),
            _ => None,
        }
    }

    pub(crate) fn is_delimited(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv)
    }

    pub(crate) fn is_text(self) -> bool {
        self.is_delimited() || self == Self::JsonLines
    }
}

/// Whether the path is `-`, which stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Of a whole file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compression {
    Gzip,
    Zstd,
}

impl Compression {
    /// Twice as fast as gzip's usual 6, for files a tenth larger.
    const GZIP_LEVEL: u32 = 3;

    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "gz" | "gzip" => Some(Self::Gzip),
            "zst" | "zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    pub fn of_magic(start: &[u8]) -> Option<Self> {
        match start {
            [0x1f, 0x8b, ..] => Some(Self::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    /// Reads every member of the file.
    pub fn reader(self, packed: impl Read + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
        let packed = BufReader::with_capacity(128 << 10, packed);
        Ok(match self {
            Self::Gzip => Box::new(flate2::bufread::MultiGzDecoder::new(packed)),
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(packed)?),
        })
    }

    /// One member. Members can be made in parallel, and then joined.
    pub fn pack(self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        match self {
            Self::Gzip => {
                let level = flate2::Compression::new(Self::GZIP_LEVEL);
                let packed = Vec::with_capacity(bytes.len() / 2);
                let mut member = flate2::write::GzEncoder::new(packed, level);
                member.write_all(bytes)?;
                member.finish()
            }
            Self::Zstd => zstd::bulk::compress(bytes, zstd::DEFAULT_COMPRESSION_LEVEL),
        }
    }
}
