//! Picks each side's entries from a column's pages.

use std::borrow::Cow;
use std::iter::repeat_n;

use parquet::basic::Encoding;
use parquet::column::page::{Page, PageReader};
use parquet::schema::types::ColumnDescPtr;

use super::draft::{Dictionary, Draft, can_compress};
use super::plain::{Plain, Values};
use super::{DAMAGED, Side, hybrid};
use crate::error::Cause;
use crate::parquet::{Codec, Column};

/// `None` if the column's type, compression or encoding is one that only the library knows.
pub(super) fn copy(
    mut pages: impl PageReader,
    codec: Codec,
    leaf: &ColumnDescPtr,
    sides: &[Side],
) -> Result<Option<Vec<Column>>, Cause> {
    let Some(plain) = Plain::of(leaf).filter(|_| can_compress(codec)) else { return Ok(None) };
    let mut drafts: Vec<_> = sides.iter().map(|_| Draft::default()).collect();
    let (mut dictionary, mut next_row, rows) = (None, 0, sides[0].mask.len());
    while let Some(next) = pages.peek_next_page()? {
        if let (Some(count), false, 0) = (next.num_levels, next.is_dict, leaf.max_rep_level())
            && sides.iter().all(|side| side.within(next_row, count).is_empty())
        {
            pages.skip_next_page()?;
            next_row += count;
            continue;
        }
        let page = pages.get_next_page()?.ok_or(DAMAGED)?;
        match page.encoding() {
            Encoding::PLAIN | Encoding::PLAIN_DICTIONARY if page.is_dictionary_page() => {
                dictionary = Some(page);
                continue;
            }
            Encoding::PLAIN | Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY => {}
            _ => return Ok(None),
        }
        let Some(parts) = Parts::of(&page, leaf)? else { return Ok(None) };
        next_row = parts.pick(plain, leaf, next_row, sides, &mut drafts).ok_or(DAMAGED)?;
    }
    if next_row != rows {
        return Err(DAMAGED.into());
    }
    let (bytes, count) =
        dictionary.as_ref().map_or((&[][..], 0), |it| (it.buffer(), it.num_values() as usize));
    let dictionary = Dictionary { values: Values::new(plain, bytes, count).ok_or(DAMAGED)?, count };
    let finish = |(draft, side): (Draft, &Side)| {
        draft.finish(&dictionary, plain, leaf, codec, side.rows.len())
    };
    drafts.into_iter().zip(sides).map(finish).collect::<Result<_, _>>().map(Some)
}

impl Side<'_> {
    fn within(&self, first: usize, count: usize) -> &[u32] {
        let before = |end: usize| self.rows.partition_point(|&row| (row as usize) < end);
        &self.rows[before(first)..before(first.saturating_add(count))]
    }
}

/// Of a data page. An entry is a value, a null, or an empty list.
struct Parts<'a> {
    entries: usize,
    repetitions: &'a [u8],
    definitions: &'a [u8],
    values: &'a [u8],
    is_plain: bool,
}

impl<'a> Parts<'a> {
    /// `None` if its levels are in the oldest encoding.
    fn of(page: &'a Page, leaf: &ColumnDescPtr) -> Result<Option<Self>, Cause> {
        let (mut values, mut levels) = (&page.buffer()[..], [&[][..]; 2]);
        let largest = [leaf.max_rep_level(), leaf.max_def_level()];
        for (kind, levels) in levels.iter_mut().enumerate() {
            let length = match *page {
                Page::DataPageV2 { rep_levels_byte_len, def_levels_byte_len, .. } => {
                    [rep_levels_byte_len, def_levels_byte_len][kind]
                }
                _ if largest[kind] == 0 => 0,
                Page::DataPage { rep_level_encoding, def_level_encoding, .. }
                    if [rep_level_encoding, def_level_encoding][kind] == Encoding::RLE =>
                {
                    let length;
                    (length, values) = values.split_first_chunk().ok_or(DAMAGED)?;
                    u32::from_le_bytes(*length)
                }
                _ => return Ok(None),
            };
            (*levels, values) = values.split_at_checked(length as usize).ok_or(DAMAGED)?;
        }
        let (entries, is_plain) = (page.num_values() as usize, page.encoding() == Encoding::PLAIN);
        Ok(Some(Self { entries, repetitions: levels[0], definitions: levels[1], values, is_plain }))
    }

    /// Gives the number of the next page's first row, or `None` if this page is damaged.
    fn pick(
        &self,
        plain: Plain,
        leaf: &ColumnDescPtr,
        first_row: usize,
        sides: &[Side],
        drafts: &mut [Draft],
    ) -> Option<usize> {
        let [repeated, defined] = [leaf.max_rep_level(), leaf.max_def_level()].map(|it| it as u32);
        let decode =
            |bytes, largest| hybrid::decode(bytes, hybrid::width_of(largest), self.entries);
        let repetitions =
            if repeated > 0 { decode(self.repetitions, repeated)? } else { Vec::new() };
        let starts = repetitions.iter().filter(|level| **level == 0).count();
        let next_row = first_row + if repeated > 0 { starts } else { self.entries };
        if next_row > sides[0].mask.len() {
            return None;
        }
        let is_dense = defined == 0
            || hybrid::repeats(self.definitions, hybrid::width_of(defined), defined, self.entries);
        let definitions = if is_dense { Vec::new() } else { decode(self.definitions, defined)? };
        // Each entry's place among the values.
        let mut count = if is_dense { self.entries as u32 } else { 0 };
        let rank = |level: &u32| {
            count += u32::from(*level == defined);
            count - u32::from(*level == defined)
        };
        let ranks: Vec<u32> = definitions.iter().map(rank).collect();
        let values = if self.is_plain {
            Some(Values::new(plain, self.values, count as usize)?)
        } else {
            None
        };

        for (side, draft) in sides.iter().zip(drafts) {
            let (mut places, mut base) = match repeated {
                0 => (Cow::from(side.within(first_row, self.entries)), first_row as u32),
                _ => (entries_of(side, &repetitions, first_row)?.into(), 0),
            };
            if places.is_empty() {
                continue;
            }
            let page = draft.page(self.is_plain);
            page.entries += places.len();
            if repeated > 0 {
                page.repetitions.extend(places.iter().map(|&entry| repetitions[entry as usize]));
            }
            if !is_dense {
                let entries = places.iter().map(|entry| (entry - base) as usize);
                page.definitions.extend(entries.clone().map(|entry| definitions[entry]));
                let present = entries.filter(|&entry| definitions[entry] == defined);
                (places, base) = (present.map(|entry| ranks[entry]).collect(), 0);
            } else if defined > 0 {
                page.definitions.extend(repeat_n(defined, places.len()));
            }
            page.values += places.len();
            match (&values, self.values) {
                _ if places.is_empty() => {}
                (Some(values), _) => values.pick(&places, base, &mut page.plain),
                (None, [width, indices @ ..]) => {
                    hybrid::pick(indices, usize::from(*width), &places, base, &mut page.indices)?;
                }
                (None, []) => return None,
            }
        }
        Some(next_row)
    }
}

/// The entries of a side's rows, in a page that may start in the middle of a row.
fn entries_of(side: &Side, repetitions: &[u32], mut next_row: usize) -> Option<Vec<u32>> {
    let mut entries = Vec::new();
    for (entry, level) in repetitions.iter().enumerate() {
        next_row += usize::from(*level == 0);
        if side.mask.value(next_row.checked_sub(1)?) {
            entries.push(entry as u32);
        }
    }
    Some(entries)
}
