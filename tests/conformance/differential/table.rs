//! The rows that both sides evaluate, in the form of `table.json`.

use serde::Serialize;

use crate::Result;
use crate::pools::Pools;

/// More than one word of 64 rows, and not a whole number of them.
pub const ROWS: usize = 101;

#[derive(Serialize)]
pub struct Table {
    pub fields: Vec<Field>,
    pub rows: Vec<Vec<Option<String>>>,
}

#[derive(Serialize)]
pub struct Field {
    pub name: String,
    /// Hop's name for it.
    #[serde(rename = "type")]
    pub ty: String,
}

impl Table {
    /// Each column repeats its cells, in an order of its own.
    pub fn draw(pools: &Pools, seed: u64) -> Result<Self> {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut table = Self { fields: Vec::new(), rows: vec![Vec::new(); ROWS] };
        for (heading, cells) in pools.under("column ") {
            let (name, ty) = heading.split_once(' ').ok_or("a column needs a name and a type")?;
            table.fields.push(Field { name: name.into(), ty: ty.into() });
            let mut cells: Vec<_> = cells.iter().cycle().take(cells.len().max(ROWS)).collect();
            random.shuffle(&mut cells);
            for (row, cell) in table.rows.iter_mut().zip(cells) {
                let is_json = cell == "null" || cell.starts_with('"');
                row.push(if is_json { serde_json::from_str(cell)? } else { Some(cell.clone()) });
            }
        }
        Ok(table)
    }

    /// The cells of one row that an expression seems to read.
    pub fn describe(&self, row: usize, expression: &str) -> String {
        let words: Vec<_> =
            expression.split(|it: char| !it.is_alphanumeric() && it != '_').collect();
        let cells =
            self.fields.iter().zip(&self.rows[row]).filter(|(it, _)| words.contains(&&*it.name));
        cells.map(|(field, cell)| format!("{}={} ", field.name, serde_json::json!(cell))).collect()
    }
}

pub fn from_hex(cell: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&cell[at..at + 2], 16).unwrap();
    (0..cell.len()).step_by(2).map(byte).collect()
}
