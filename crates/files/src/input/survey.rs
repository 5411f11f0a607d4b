//! Finds the keys and the types of text inputs, for an output that must declare its columns.
//!
//! Files are read to their ends, so the result holds for every row. A stream shows only its start.

use std::collections::HashMap;

use arrow_array::cast::AsArray;
use rowsplit::{Dialect, Options};

use super::source::Rows;
use super::{Content, Inputs, Pace};
use crate::chunk::{Body, Chunk, Position, Purpose};
use crate::json::Keys;
use crate::{Result, Run, pipeline};

/// The narrowest type that holds some values without changing one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Null,
    Boolean,
    /// Whole numbers that a double holds too.
    SmallInteger,
    LargeInteger,
    Number,
    Date,
    Timestamp,
    Text,
    /// Objects and arrays, or values of several kinds.
    Mixed,
}

impl Kind {
    /// Hop's name for it, unless it stays text.
    pub fn type_name(self) -> Option<&'static str> {
        match self {
            Self::Boolean => Some("Boolean"),
            Self::SmallInteger | Self::LargeInteger => Some("Integer"),
            Self::Number => Some("Number"),
            Self::Date => Some("Date"),
            Self::Timestamp => Some("Timestamp"),
            Self::Null | Self::Text | Self::Mixed => None,
        }
    }

    fn and(self, other: Self) -> Self {
        use Kind::*;
        match (self, other) {
            _ if self == other => self,
            (Null, kind) | (kind, Null) => kind,
            (SmallInteger, kind @ (LargeInteger | Number))
            | (kind @ (LargeInteger | Number), SmallInteger) => kind,
            (Date, Timestamp) | (Timestamp, Date) => Timestamp,
            _ => Mixed,
        }
    }

    fn of_json(value: &str) -> Self {
        match value.as_bytes() {
            [b'"', ..] => Self::Text,
            [b't' | b'f', ..] => Self::Boolean,
            [b'n', ..] => Self::Null,
            _ => Self::of_number(value).unwrap_or(Self::Mixed),
        }
    }

    fn of_cell(cell: &str) -> Self {
        let cell = cell.trim_ascii();
        match cell.as_bytes() {
            [] => Self::Null,
            [b'0'..=b'9', _, _, _, b'-', _, _, b'-', _, _] => Self::Date,
            [b'0'..=b'9', _, _, _, b'-', _, _, b'-', _, _, b'T' | b' ', ..] => Self::Timestamp,
            _ if ["true", "false"].iter().any(|it| cell.eq_ignore_ascii_case(it)) => Self::Boolean,
            _ => Self::of_number(cell).unwrap_or(Self::Text),
        }
    }

    /// `None` where a number would lose leading zeros, a plus sign or digits.
    fn of_number(text: &str) -> Option<Self> {
        const DOUBLE_DIGITS: usize = 17;
        let unsigned = text.strip_prefix('-').unwrap_or(text).as_bytes();
        if matches!(unsigned, [b'0', b'0'..=b'9', ..]) || !unsigned.first()?.is_ascii_digit() {
            return None;
        }
        if unsigned.iter().all(u8::is_ascii_digit) {
            let is_small = text.parse::<i64>().ok()?.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS;
            return Some(if is_small { Self::SmallInteger } else { Self::LargeInteger });
        }
        let mantissa = unsigned.iter().take_while(|byte| !b"eE".contains(byte));
        let digits =
            mantissa.filter(|it| it.is_ascii_digit()).skip_while(|it| **it == b'0').count();
        let is_numeral = unsigned.iter().all(|it| it.is_ascii_digit() || b".,eE+-".contains(it));
        let overflows = || text.contains(['e', 'E']) && text.parse().is_ok_and(f64::is_infinite);
        (is_numeral && digits <= DOUBLE_DIGITS && !overflows()).then_some(Self::Number)
    }
}

/// Columns by name, in the order in which they first appear.
type Findings = Vec<(String, Kind)>;

impl Inputs {
    /// The kinds of the columns of text. The schema of JSON Lines gains every key that is found.
    pub(crate) fn survey(&mut self, options: &Options, run: &Run) -> Result<HashMap<String, Kind>> {
        let mut checks = Vec::new();
        let cells: Vec<usize> = match self.content {
            Content::Csv { .. } => (0..self.schema.fields().len()).collect(),
            _ => Vec::new(),
        };
        for kind in [Kind::Number, Kind::Date, Kind::Timestamp] {
            if let (Some(&first), Some(name)) = (cells.first(), kind.type_name()) {
                checks.push((kind, rowsplit::read_as(self.schema.field(first), name, options)?));
            }
        }
        let inspect = |chunk: &Chunk| -> Result<Findings> {
            if let Body::Json(lines) = &chunk.body {
                return Ok(json_kinds(lines));
            }
            let batch = chunk.read(&cells, None, Purpose::Output)?.batch;
            let mut findings = Vec::new();
            for (field, array) in batch.schema_ref().fields().iter().zip(batch.columns()) {
                let mut kinds = array.as_string_view().iter().flatten().map(Kind::of_cell);
                let widen = |all: Kind, kind| {
                    Some(all.and(kind)).filter(|it| it.type_name().is_some() || *it == Kind::Null)
                };
                let mut kind = kinds.try_fold(Kind::Null, widen).unwrap_or(Kind::Text);
                // The shape of a cell says little: 2024-02-30 is no date.
                if let Some((_, check)) = checks.iter().find(|(checked, _)| *checked == kind)
                    && check.convert(array)?.failed().has_true()
                {
                    kind = Kind::Text;
                }
                findings.push((field.name().clone(), kind));
            }
            Ok(findings)
        };
        let (mut names, mut kinds) = (Vec::new(), HashMap::<String, Kind>::new());
        self.inspect(run, inspect, |findings| {
            for (name, kind) in findings {
                let known = kinds.entry(name).or_insert_with_key(|name| {
                    names.push(name.clone());
                    kind
                });
                *known = known.and(kind);
            }
        })?;
        self.add_keys(names);
        self.change_keys(|keys| keys.is_closed = true);
        Ok(kinds)
    }

    /// Whether a JSON line has this key.
    pub(super) fn has_key(&mut self, name: &str) -> Result<bool> {
        let inspect = |chunk: &Chunk| match &chunk.body {
            Body::Json(lines) => Ok(json_kinds(lines).iter().any(|(key, _)| key == name)),
            _ => Ok(false),
        };
        let mut is_found = false;
        self.inspect(&Run::default(), inspect, |in_chunk| is_found |= in_chunk)?;
        Ok(is_found)
    }

    fn inspect<T: Send>(
        &mut self,
        run: &Run,
        inspect: impl Fn(&Chunk) -> Result<T> + Sync,
        mut gather: impl FnMut(T) + Send,
    ) -> Result<()> {
        let dialect = Dialect::default();
        if self.total_bytes().is_some() {
            let pace = Pace { bytes: self.options.chunk_bytes, rows: usize::MAX, is_eager: false };
            let deliver = |found| {
                gather(found);
                Ok(())
            };
            return pipeline::run(self.reader(pace, dialect), run, inspect, deliver).map(drop);
        }
        let grammar = self.grammar(dialect);
        for file in &mut self.files {
            if let (Some(Rows::Text(text)), Some(grammar)) =
                (file.source.as_mut().map(|source| &mut source.rows), &grammar)
            {
                let (body, origin) =
                    (text.preview(grammar, self.options.group_bytes), file.origin.clone());
                gather(inspect(&Chunk {
                    body,
                    origin,
                    schema: &self.schema,
                    start: &Position::default,
                })?);
            }
        }
        Ok(())
    }
}

fn json_kinds(lines: &crate::json::Lines) -> Findings {
    let (mut keys, mut kinds) = (Keys::default(), Vec::new());
    lines.for_each_value(&mut keys, |key, value| {
        kinds.resize(kinds.len().max(key + 1), Kind::Null);
        kinds[key] = kinds[key].and(Kind::of_json(value));
    });
    keys.names().iter().cloned().zip(kinds).collect()
}
