//! What Java calls each zone in `en-US`. `tests/conformance/ZoneNames.java` writes the table.

use std::sync::LazyLock;

#[derive(Debug)]
pub struct Names {
    /// Long and short for standard time, then for daylight saving time.
    pub names: [&'static str; 4],
    /// In milliseconds, of the first zone that has these names.
    pub standard_offset: i64,
    zones: &'static str,
}

/// In the order in which Java tries them on a text.
pub static ALL: LazyLock<Vec<Names>> =
    LazyLock::new(|| include_str!("zone_names.tsv").lines().filter_map(read).collect());

impl Names {
    pub fn first_region(&self) -> &'static str {
        self.zones.split(' ').find(|it| it.contains('/')).unwrap_or(self.zones)
    }
}

pub fn of(zone: &str) -> Option<&'static Names> {
    ALL.iter().find(|it| it.zones.split(' ').any(|it| it == zone))
}

fn read(line: &'static str) -> Option<Names> {
    let mut cells = line.split('\t');
    Some(Names {
        names: [cells.next()?, cells.next()?, cells.next()?, cells.next()?],
        standard_offset: cells.next()?.parse::<i64>().ok()? * 60_000,
        zones: cells.next()?,
    })
}
