//! The files that paths name, with the values of their `key=value` folders.

use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use walkdir::{DirEntry, WalkDir};

use crate::error::Locate;
use crate::{Error, Result, is_standard_stream};

/// Hive's spelling of null.
const NULL_PARTITION: &str = "__HIVE_DEFAULT_PARTITION__";

pub struct Listing {
    pub keys: Vec<String>,
    pub entries: Vec<Entry>,
}

pub struct Entry {
    pub path: PathBuf,
    /// A value for each key.
    pub partition: Vec<Option<String>>,
}

pub fn list(paths: &[PathBuf]) -> Result<Listing> {
    if paths.iter().filter(|path| is_standard_stream(path)).count() > 1 {
        return Err(Error::Usage("standard input can be read only once".to_owned()));
    }
    let mut listing = Listing { keys: Vec::new(), entries: Vec::new() };
    if paths.is_empty() {
        listing.add("-".into(), Path::new(""))?;
    }
    for path in paths {
        if is_standard_stream(path) || !path.is_dir() {
            listing.add(path.clone(), Path::new(""))?;
            continue;
        }
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name().min_depth(1);
        for entry in walk.into_iter().filter_entry(is_data) {
            let entry = entry.in_file(&path.display().to_string())?;
            if let Some(folders) = entry.path().strip_prefix(path).ok().and_then(Path::parent)
                && !entry.file_type().is_dir()
            {
                listing.add(entry.path().to_owned(), folders)?;
            }
        }
        if path.join("_delta_log").is_dir() {
            let problem = "it is a Delta table, whose files also hold rows that have been deleted";
            return Err(problem).in_file(&path.display().to_string());
        }
    }
    Ok(listing)
}

/// Not one of the markers and checksums that writers leave, such as `_SUCCESS`.
fn is_data(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    !name.starts_with('.') && (!name.starts_with('_') || name.contains('='))
}

impl Listing {
    fn add(&mut self, path: PathBuf, folders: &Path) -> Result<()> {
        let name = path.display().to_string();
        let decoded =
            |text| percent_decode_str(text).decode_utf8().map(String::from).in_file(&name);
        let (mut keys, mut partition) = (Vec::new(), Vec::new());
        for (key, value) in folders.iter().filter_map(|folder| folder.to_str()?.split_once('=')) {
            keys.push(decoded(key)?);
            partition.push((value != NULL_PARTITION).then_some(decoded(value)?));
        }
        match self.entries.first() {
            None => self.keys = keys,
            Some(first) if keys != self.keys => {
                let (known, first) = (&self.keys, first.path.display());
                return Err(format!(
                    "its folders give the columns {keys:?}, but {known:?} for {first}"
                ))
                .in_file(&name);
            }
            Some(_) => {}
        }
        self.entries.push(Entry { path, partition });
        Ok(())
    }
}
