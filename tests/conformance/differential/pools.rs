//! The files under `pools/`: named lists of lines. `README.md` says what the names mean.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::Result;

pub struct Pools(BTreeMap<String, Vec<String>>);

impl Pools {
    /// Lists of one name are joined, also across files.
    pub fn read(folder: &Path) -> Result<Self> {
        let mut paths =
            fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<Result<Vec<_>>>()?;
        paths.sort();
        let mut pools = BTreeMap::<_, Vec<_>>::new();
        for path in paths {
            let mut name = String::new();
            for line in fs::read_to_string(path)?.lines() {
                if let Some(heading) = line.strip_prefix("== ") {
                    name = heading.to_owned();
                } else if !line.is_empty() && !line.starts_with("# ") {
                    pools
                        .entry(name.clone())
                        .or_default()
                        .extend(line.split(" ¦ ").map(String::from));
                }
            }
        }
        Ok(Self(pools))
    }

    pub fn get(&self, name: &str) -> Option<&[String]> {
        self.0.get(name).map(Vec::as_slice)
    }

    /// The lists whose names start with `prefix`, by the rest of their names.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a [String])> {
        self.0
            .iter()
            .filter_map(move |(name, lines)| Some((name.strip_prefix(prefix)?, &lines[..])))
    }
}
